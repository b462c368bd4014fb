//! A region of a candidate. Its clue has no stored target, because the target follows from the faces on its cells.

use super::cells::Cells;
use super::constraints::ClueType;

/// The most cells of a region.
pub(super) const LARGEST_REGION: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CandidateRegion {
    pub cells: Cells,
    /// The number of cells. It is cached, because it is often needed and slow to count.
    size: u8,
    pub clue_type: ClueType,
    /// How far the target of a `<` or `>` clue is from the true total; at least 1.
    pub slack: u32,
    /// The target that a sum should have, if the clue plan chose one.
    pub planned_sum: Option<u32>,
}

impl CandidateRegion {
    pub fn new(cells: Cells, clue_type: ClueType) -> Self {
        Self { cells, size: cells.count_ones() as u8, clue_type, slack: 1, planned_sum: None }
    }

    /// The same clue on other cells.
    pub fn on(self, cells: Cells) -> Self {
        Self { cells, size: cells.count_ones() as u8, ..self }
    }

    pub fn with_type(self, clue_type: ClueType) -> Self {
        Self { clue_type, ..self }
    }

    pub fn with_planned_sum(self, planned_sum: Option<u32>) -> Self {
        Self { planned_sum, ..self }
    }

    pub fn size(self) -> usize {
        self.size.into()
    }

    /// Whether replacing this region with `other` leaves the groups of a candidate, and so its risks, unchanged.
    pub fn is_same_group(self, other: Self) -> bool {
        self.cells == other.cells
            && (self.clue_type == ClueType::Empty) == (other.clue_type == ClueType::Empty)
    }
}
