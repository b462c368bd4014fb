//! Sets of tiles as bit masks.

use std::fmt::Debug;

use pipsmith_puzzles::pipes::Tile;
use pipsmith_puzzles::walk::{Bits, ones};

/// A mask with one bit for each tile code.
pub(super) trait Mask: Bits + Debug + Default + Eq + Send + Sync {
    /// Truncates the widest mask to this width.
    fn cut_from(wide: &[u64; 4]) -> Self;
    fn words(&self) -> &[u64];
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self;
    fn only(code: u8) -> Self;
    fn has_several(self) -> bool;
    fn lowest(self) -> u8;
}

impl Mask for u64 {
    #[inline]
    fn cut_from(wide: &[u64; 4]) -> Self {
        wide[0]
    }

    #[inline]
    fn words(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    #[inline]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        operation(self, other)
    }

    #[inline]
    fn only(code: u8) -> Self {
        1 << (code & 63)
    }

    #[inline]
    fn has_several(self) -> bool {
        self & self.wrapping_sub(1) != 0
    }

    #[inline]
    fn lowest(self) -> u8 {
        self.trailing_zeros() as u8
    }
}

impl Mask for [u64; 4] {
    #[inline]
    fn cut_from(wide: &[u64; 4]) -> Self {
        *wide
    }

    #[inline]
    fn words(&self) -> &[u64] {
        self
    }

    #[inline]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        std::array::from_fn(|nth| operation(self[nth], other[nth]))
    }

    #[inline]
    fn only(code: u8) -> Self {
        std::array::from_fn(|nth| u64::from(usize::from(code / 64) == nth) << (code % 64))
    }

    #[inline]
    fn has_several(self) -> bool {
        let within_a_word = self.iter().fold(0, |rest, word| rest | word & word.wrapping_sub(1));
        let words_in_use: u32 = self.iter().map(|&word| u32::from(word != 0)).sum();
        (within_a_word != 0) | (words_in_use > 1)
    }

    #[inline]
    fn lowest(self) -> u8 {
        let nth = self.iter().position(|&word| word != 0).unwrap_or(0);
        (64 * nth as u32 + self[nth].trailing_zeros()) as u8
    }
}

/// The rotations that a cell may still have: bit `t` is set if the tile with code `t` is possible.
///
/// Rotations that look alike have the same code, so a straight has two rotations and a cross has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Domain<M>(pub M);

impl<M: Mask> Domain<M> {
    #[inline]
    pub fn empty() -> Self {
        Self::default()
    }

    #[inline]
    pub fn only(tile: Tile) -> Self {
        Self(M::only(tile.code()))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.words().iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether more than one rotation is left.
    #[inline]
    pub fn is_undecided(self) -> bool {
        self.0.has_several()
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.words().iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn first(self) -> Tile {
        Tile::new(self.0.lowest())
    }

    #[inline]
    pub fn contains(self, tile: Tile) -> bool {
        !self.and(Self::only(tile)).is_empty()
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0.combine(other.0, |a, b| a & b))
    }

    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self(self.0.combine(other.0, |a, b| a | b))
    }

    #[inline]
    pub fn minus(self, other: Self) -> Self {
        Self(self.0.combine(other.0, |a, b| a & !b))
    }

    /// Every tile that is not in this set.
    #[inline]
    pub fn complement(self) -> Self {
        self.complement_unless(false)
    }

    /// This set if `keep`, and otherwise its complement. Branch-free.
    #[inline]
    pub fn complement_unless(self, keep: bool) -> Self {
        Self(self.0.combine(self.0, |word, _| word ^ u64::from(keep).wrapping_sub(1)))
    }

    /// This set if `keep`, and otherwise the empty set. Branch-free.
    #[inline]
    pub fn only_if(self, keep: bool) -> Self {
        Self(self.0.combine(self.0, |word, _| word & u64::from(keep).wrapping_neg()))
    }

    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        ones(self.0).map(|code| Tile::new(code as u8))
    }
}
