//! Counts from runs of which some were cut off.

use crate::statistics::{Quantile, mann_whitney_test};
use crate::tally::Histogram;

/// The count that is recorded for a run that was cut off. It sorts after every finished run.
pub(crate) const CENSORED: u32 = u32::MAX;

/// A run that was cut off would have ended with at least the count that it had reached. The budget is in nodes and not in
/// backtracks, so that count may be small. A statistic is given only if it is the same at both extremes.
pub(crate) struct CensoredCounts<'a> {
    /// Each run that was cut off counts as endless.
    pub at_most: &'a Histogram,
    /// Each counts as if it had ended where it was cut off.
    at_least: Histogram,
}

impl<'a> CensoredCounts<'a> {
    /// `reached` has the counts of the runs that were cut off. It is empty in the shards of older releases.
    pub fn new(at_most: &'a Histogram, reached: &Histogram) -> Self {
        let mut at_least = reached.clone();
        let is_kept = |&(count, _): &(u32, u64)| count != CENSORED || reached.total() == 0;
        at_most.iter().filter(is_kept).for_each(|(count, times)| at_least.add(count, times));
        Self { at_most, at_least }
    }

    pub fn quantile(&self, share: f64) -> Quantile {
        let (least, most) = (Quantile::of(&self.at_least, share), Quantile::of(self.at_most, share));
        let finished = |count: Option<u32>| count.filter(|&count| count != CENSORED);
        Quantile {
            value: finished(most.value).filter(|_| least.value == most.value),
            low: finished(least.low),
            high: finished(most.high),
        }
    }

    /// Whether the chance that one of these runs exceeds one of `other` is known, however the cut runs would have ended.
    pub fn is_comparable_with(&self, other: &Self) -> bool {
        const TOLERANCE: f64 = 0.03;
        mann_whitney_test(self.at_most, &other.at_least).0
            - mann_whitney_test(&self.at_least, other.at_most).0
            <= TOLERANCE
    }
}
