//! Ambiguities that follow from the regions and the tiling alone, whatever is dealt.

use super::brief::ClueType;
use super::cells::{Cells, are_several};
use super::draft::Patch;
use super::frame::Frame;

/// Sets of cells within which no clue cares where a face lies: each region, and all cells with no clue together.
#[derive(Clone, Default)]
pub(super) struct Areas {
    /// The cells with no clue.
    pub blanks: Cells,
    /// The regions that have a clue and several cells.
    roomy: Vec<Area>,
}

#[derive(Clone, Copy)]
struct Area {
    cells: Cells,
    /// The other halves of the dominoes on them.
    far_ends: Cells,
}

impl Area {
    fn new(frame: &Frame, cells: Cells) -> Self {
        Self { cells, far_ends: frame.partners(cells) }
    }
}

impl Areas {
    /// Forgets all regions, and keeps its room.
    pub fn clear(&mut self) {
        self.blanks = 0;
        self.roomy.clear();
    }

    pub fn add(&mut self, frame: &Frame, patch: Patch) {
        if patch.kind == ClueType::Empty {
            self.blanks |= patch.cells;
        } else if patch.size() > 1 {
            self.roomy.push(Area::new(frame, patch.cells));
        }
    }

    /// All but those of one clued cell, which hold no two of anything.
    fn each(&self, frame: &Frame) -> impl Iterator<Item = Area> + Clone {
        std::iter::once(Area::new(frame, self.blanks)).chain(self.roomy.iter().copied())
    }

    /// The cells that would give a domino a twin, or complete a diagonal, if they joined these in an area.
    pub fn spoiling(&self, frame: &Frame, cells: Cells) -> Cells {
        let linked = |area: Area| if area.far_ends & cells != 0 { area.far_ends } else { 0 };
        self.each(frame).map(linked).fold(frame.opposites(cells), |all, ends| all | ends)
    }

    /// Makes `risks` those of these areas.
    pub fn survey(&self, frame: &Frame, risks: &mut Risks) {
        risks.within = 0;
        risks.diagonals = 0;
        risks.twins.clear();
        let mut later = self.each(frame);
        while let Some(area) = later.next() {
            let within = area.cells & area.far_ends;
            risks.within |= within;
            risks.diagonals |= area.cells & frame.opposites(area.cells);
            // A domino within the area has both its ends there, and their number is even.
            if are_several(within & within.wrapping_sub(1)) {
                risks.twins.push(within);
            }
            let ends = later.clone().map(|other| area.far_ends & other.cells);
            risks.twins.extend(ends.filter(|&ends| are_several(ends)));
        }
    }
}

/// Where some areas allow a second solution.
#[derive(Clone, Default)]
pub(super) struct Risks {
    /// The cells of dominoes that lie within one area. Unless it is a double, such a domino can be turned round.
    pub within: Cells,
    /// The ends of each of the frame's diagonals that lies within one area.
    pub diagonals: Cells,
    /// Each set of cells in one area whose dominoes, being several, all end in one area. They can be exchanged.
    pub twins: Vec<Cells>,
}
