//! Ambiguities that follow from the regions and the tiling alone, whatever is dealt.

use super::brief::ClueType;
use super::draft::{Cells, Frame, Patch};

/// Sets of cells within which no clue cares where a face lies: each region, and all cells with no clue together.
pub(super) struct Areas<'a> {
    frame: &'a Frame,
    patches: &'a [Patch],
    /// The cells with no clue.
    pub blanks: Cells,
}

impl<'a> Areas<'a> {
    pub fn of(frame: &'a Frame, patches: &'a [Patch]) -> Self {
        let unclued = patches.iter().filter(|patch| patch.kind == ClueType::Empty);
        Self { frame, patches, blanks: unclued.fold(0, |blanks, patch| blanks | patch.cells) }
    }

    /// The area that holds a cell. It is empty if no patch does.
    fn around(&self, cell: usize) -> Cells {
        self.each().find(|area| area >> cell & 1 != 0).unwrap_or(0)
    }

    fn each(&self) -> impl Iterator<Item = Cells> {
        let clued = self.patches.iter().filter(|patch| patch.kind != ClueType::Empty);
        std::iter::once(self.blanks).chain(clued.map(|patch| patch.cells))
    }

    /// The cells of dominoes that lie within one area. Unless it is a double, such a domino can be turned round.
    pub fn within(&self) -> Cells {
        self.each().fold(0, |within, area| within | area & self.frame.partners(area))
    }

    /// The ends of each of the frame's diagonals that lies within one area.
    pub fn diagonals(&self) -> Cells {
        let inside = self.frame.diagonals.iter().filter(|&&[a, b]| self.around(a) >> b & 1 != 0);
        inside.fold(0, |ends, &[a, b]| ends | 1 << a | 1 << b)
    }

    /// Each set of cells in one area whose dominoes, being several, all end in one area. They can be exchanged.
    pub fn twins(&self) -> impl Iterator<Item = Cells> {
        // Twins need several cells at each end.
        let roomy = || self.each().filter(|area| area & area.wrapping_sub(1) != 0);
        roomy().enumerate().flat_map(move |(nth, area)| {
            let far_ends = self.frame.partners(area);
            let ends = roomy().skip(nth).map(move |other| far_ends & other);
            // A domino within the area has both its ends there.
            ends.filter(move |&ends| ends.count_ones() > if ends & area == 0 { 1 } else { 2 })
        })
    }

    /// The cells that would give a domino a twin, or complete a diagonal, if they joined these in an area.
    pub fn spoiling(&self, cells: Cells) -> Cells {
        let far_ends = self.frame.partners(cells);
        let linked = self.each().filter(|area| area & far_ends != 0).fold(0, |all, area| all | area);
        self.frame.partners(linked) | self.frame.opposites(cells)
    }
}
