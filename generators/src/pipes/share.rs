//! The share of a board's edges that are walls, or of its cells that are holes.

/// A fraction from 0 to 1, kept in billionths so that 0.29 of 100 is exactly 29.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share(u32);

const WHOLE: u32 = 1_000_000_000;

impl Share {
    /// `None` unless `fraction` is from 0 to 1.
    pub fn new(fraction: f64) -> Option<Self> {
        (0.0..=1.0).contains(&fraction).then(|| Self((fraction * f64::from(WHOLE)).round() as u32))
    }

    pub(super) fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// This share of `count`, rounded down.
    pub fn of(self, count: usize) -> usize {
        (count as u64 * u64::from(self.0) / u64::from(WHOLE)) as usize
    }
}
