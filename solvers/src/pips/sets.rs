//! Bit sets of faces, cells and edges.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use pipsmith_puzzles::pips::MAX_FACE;
use pipsmith_puzzles::walk::ones;

pub(super) const FACES: usize = MAX_FACE as usize + 1;

/// The faces that a cell may still show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Faces(pub u16);

impl Faces {
    pub const ALL: Self = Self((1 << FACES) - 1);

    #[inline]
    pub fn only(face: u8) -> Self {
        Self(1 << face)
    }

    /// The faces from `low` to `high`. Either bound may be out of range.
    #[inline]
    pub fn between(low: i32, high: i32) -> Self {
        let below = |bound: i32| (1_u16 << bound.clamp(0, FACES as i32)) - 1;
        Self(below(high + 1) & !below(low))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether more than one face is left.
    #[inline]
    pub fn is_undecided(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub fn contains(self, face: u8) -> bool {
        self.0 >> face & 1 != 0
    }

    #[inline]
    pub fn lowest(self) -> i32 {
        self.0.trailing_zeros() as i32
    }

    #[inline]
    pub fn highest(self) -> i32 {
        (self.0 | 1).ilog2() as i32
    }

    /// The faces that make `total` when added to some member of `others`, which is a bit set of totals.
    #[inline]
    pub fn completing(others: u32, total: i32) -> Self {
        // Face f is wanted if `others` has bit total - f, so the result is `others` reversed and shifted.
        Self(others.reverse_bits().unbounded_shr((31 - total) as u32) as u16) & Self::ALL
    }

    /// The face, if exactly one is left.
    pub fn single(self) -> Option<u8> {
        self.0.is_power_of_two().then(|| self.lowest() as u8)
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u8> {
        ones(self.0).map(|face| face as u8)
    }

    pub fn to_vec(self) -> Vec<u8> {
        self.iter().collect()
    }
}

impl FromIterator<u8> for Faces {
    fn from_iter<I: IntoIterator<Item = u8>>(faces: I) -> Self {
        faces.into_iter().fold(Self::default(), |all, face| all | Self::only(face))
    }
}

impl BitAnd for Faces {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Faces {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Faces {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(!self.0) & Self::ALL
    }
}

/// A set of cells, edges or regions in `N` words. Every New York Times puzzle fits in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct BitSet<const N: usize>(pub [u64; N]);

impl<const N: usize> BitSet<N> {
    pub const EMPTY: Self = Self([0; N]);

    #[inline]
    pub fn only(member: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(N == 1 || word == member / 64) << (member % 64)))
    }

    /// The set of the members from 0 to `count - 1`.
    #[inline]
    pub fn first_n(count: usize) -> Self {
        Self(std::array::from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32)))
    }

    /// This set if `condition` holds, and otherwise the empty set. It is computed without a branch.
    #[inline]
    pub fn only_if(self, condition: bool) -> Self {
        Self(self.0.map(|word| word & u64::from(condition).wrapping_neg()))
    }

    /// Converts a set of cells. A board has at most 128 cells.
    #[inline]
    pub fn of_bits(bits: u128) -> Self {
        Self(std::array::from_fn(|word| bits.checked_shr(64 * word as u32).unwrap_or(0) as u64))
    }

    /// The inverse of [`Self::of_bits`].
    #[inline]
    pub fn low_bits(self) -> u128 {
        self.0.iter().take(2).rev().fold(0, |bits, &word| bits << 64 | u128::from(word))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn contains(self, member: usize) -> bool {
        self.intersects(Self::only(member))
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there are more than `count` members. Quicker than [`BitSet::len`] for small counts.
    #[inline]
    pub fn has_more_than(self, count: usize) -> bool {
        if N == 1 && count == 1 { self.0[0] & self.0[0].wrapping_sub(1) != 0 } else { self.len() > count }
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        ones(self.0)
    }
}

impl<const N: usize> FromIterator<usize> for BitSet<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::only(member))
    }
}

impl<const N: usize> BitAnd for BitSet<N> {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> BitOr for BitSet<N> {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> Not for BitSet<N> {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

impl<const N: usize> BitAndAssign for BitSet<N> {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const N: usize> BitOrAssign for BitSet<N> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
