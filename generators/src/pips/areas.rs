//! Ambiguities that follow from the regions and the tiling alone, whatever is dealt.

use super::brief::ClueType;
use super::draft::{Cells, Frame, Patch};

/// Sets of cells within which no clue cares where a face lies: each region, and all cells with no clue together.
pub(super) struct Areas<'a> {
    frame: &'a Frame,
    /// The cells with no clue come first.
    areas: Vec<Cells>,
}

impl<'a> Areas<'a> {
    pub fn of(frame: &'a Frame, patches: &[Patch]) -> Self {
        let mut areas = Self { frame, areas: Vec::with_capacity(1 + patches.len()) };
        areas.areas.push(0);
        patches.iter().for_each(|&patch| areas.add(patch));
        areas
    }

    pub fn add(&mut self, patch: Patch) {
        match patch.kind {
            ClueType::Empty => self.areas[0] |= patch.cells,
            _ => self.areas.push(patch.cells),
        }
    }

    pub fn blanks(&self) -> Cells {
        self.areas[0]
    }

    /// The cells of dominoes that lie within one area. Unless it is a double, such a domino can be turned round.
    pub fn within(&self) -> Cells {
        self.areas.iter().fold(0, |within, &area| within | area & self.frame.partners(area))
    }

    /// The ends of each of the frame's diagonals that lies within one area.
    pub fn diagonals(&self) -> Cells {
        let ends = self.frame.diagonals.iter().map(|&[a, b]| 1 << a | 1 << b);
        ends.filter(|&ends| self.areas.iter().any(|&area| area & ends == ends))
            .fold(0, |all, ends| all | ends)
    }

    /// Each set of cells in one area whose dominoes, being several, all end in one area. They can be exchanged.
    pub fn twins(&self) -> impl Iterator<Item = Cells> {
        self.areas.iter().enumerate().flat_map(move |(nth, &area)| {
            let far_ends = self.frame.partners(area);
            let ends = self.areas[nth..].iter().map(move |&other| far_ends & other);
            // A domino within the area has both its ends there.
            ends.filter(move |&ends| ends.count_ones() > if ends & area == 0 { 1 } else { 2 })
        })
    }

    /// The cells that would give a domino a twin, or complete a diagonal, if they joined these in an area.
    pub fn spoiling(&self, cells: Cells) -> Cells {
        let far_ends = self.frame.partners(cells);
        let linked = self.areas.iter().filter(|&area| area & far_ends != 0).fold(0, |all, area| all | area);
        self.frame.partners(linked) | self.frame.opposites(cells)
    }
}
