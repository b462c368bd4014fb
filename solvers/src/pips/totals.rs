//! The arithmetic of totals, which the propagator and the tutor share.

use std::iter::Sum;
use std::ops::{Add, Sub};

use super::sets::Faces;

/// The least and the most that some cells can total, or may total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct TotalRange {
    pub least: i32,
    pub most: i32,
}

impl TotalRange {
    /// The totals of one cell that may show these faces.
    #[inline]
    pub fn of_cell(faces: Faces) -> Self {
        Self { least: faces.lowest(), most: faces.highest() }
    }

    /// If a group must total from `low` to `high`, and some of its cells total `self`, the totals that this
    /// leaves for the group's other cells.
    #[inline]
    pub fn remainder(self, low: i32, high: i32) -> Self {
        Self { least: low - self.most, most: high - self.least }
    }

    /// The part of this range that lies from `low` to `high`.
    #[inline]
    pub fn limited_to(self, low: i32, high: i32) -> Self {
        Self { least: self.least.max(low), most: self.most.min(high) }
    }

    #[inline]
    pub fn contains(self, total: i32) -> bool {
        (self.least..=self.most).contains(&total)
    }

    /// The faces with which one cell has a total in this range.
    #[inline]
    pub fn faces(self) -> Faces {
        Faces::between(self.least, self.most)
    }

    /// The faces with which `count` cells that all show the same face have a total in this range.
    #[inline]
    pub fn equal_faces(self, count: i32) -> Faces {
        Faces::between((self.least + count - 1).div_euclid(count), self.most.div_euclid(count))
    }
}

impl Add for TotalRange {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { least: self.least + other.least, most: self.most + other.most }
    }
}

/// Takes some cells out of a group again, which undoes [`Add`].
impl Sub for TotalRange {
    type Output = Self;

    #[inline]
    fn sub(self, part: Self) -> Self {
        Self { least: self.least - part.least, most: self.most - part.most }
    }
}

impl Sum for TotalRange {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Self::add)
    }
}

/// The faces with which a cell and at most two `others` can total exactly `target`.
#[inline]
pub(super) fn faces_for_exact_total(others: impl Iterator<Item = Faces>, target: i32) -> Faces {
    // Bit t is set if the cells so far can total t.
    let add_cell = |totals: u32, faces: Faces| faces.iter().fold(0, |sums, face| sums | totals << face);
    Faces::completing(others.fold(1, add_cell), target)
}
