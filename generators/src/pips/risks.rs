//! Ambiguities that follow from the regions and the tiling alone, whatever is dealt.

use super::cells::{Cells, are_several};
use super::constraints::ClueType;
use super::geometry::Geometry;
use super::region::CandidateRegion;

/// Sets of cells within which no clue cares where a face lies: each region, and all cells with no clue together.
#[derive(Clone, Default)]
pub(super) struct RegionGroups {
    /// The cells with no clue.
    pub free_cells: Cells,
    /// The regions that have a clue and several cells.
    multi_cell: Vec<Group>,
}

#[derive(Clone, Copy)]
struct Group {
    cells: Cells,
    /// The other halves of the dominoes on them.
    other_halves: Cells,
}

impl Group {
    fn new(geometry: &Geometry, cells: Cells) -> Self {
        Self { cells, other_halves: geometry.partners(cells) }
    }
}

impl RegionGroups {
    /// Forgets all regions, and keeps its room.
    pub fn clear(&mut self) {
        self.free_cells = 0;
        self.multi_cell.clear();
    }

    pub fn add(&mut self, geometry: &Geometry, region: CandidateRegion) {
        if region.clue_type == ClueType::Empty {
            self.free_cells |= region.cells;
        } else if region.size() > 1 {
            self.multi_cell.push(Group::new(geometry, region.cells));
        }
    }

    /// All but those of one clued cell, which hold no two of anything.
    fn groups(&self, geometry: &Geometry) -> impl Iterator<Item = Group> + Clone {
        std::iter::once(Group::new(geometry, self.free_cells)).chain(self.multi_cell.iter().copied())
    }

    /// The cells that would give a domino a twin, or complete a diagonal, if they joined these in an area.
    pub fn risky_additions(&self, geometry: &Geometry, cells: Cells) -> Cells {
        let linked = |group: Group| if group.other_halves & cells != 0 { group.other_halves } else { 0 };
        self.groups(geometry).map(linked).fold(geometry.opposites(cells), |all, ends| all | ends)
    }

    /// Makes `risks` those of these areas.
    pub fn find_risks(&self, geometry: &Geometry, risks: &mut AmbiguityRisks) {
        risks.enclosed = 0;
        risks.diagonals = 0;
        risks.swappable.clear();
        let mut later = self.groups(geometry);
        while let Some(group) = later.next() {
            let enclosed = group.cells & group.other_halves;
            risks.enclosed |= enclosed;
            risks.diagonals |= group.cells & geometry.opposites(group.cells);
            // A domino within the area has both its ends there, and their number is even.
            if are_several(enclosed & enclosed.wrapping_sub(1)) {
                risks.swappable.push(enclosed);
            }
            let ends = later.clone().map(|other| group.other_halves & other.cells);
            risks.swappable.extend(ends.filter(|&ends| are_several(ends)));
        }
    }
}

/// Where some areas allow a second solution.
#[derive(Clone, Default)]
pub(super) struct AmbiguityRisks {
    /// The cells of dominoes that lie within one area. Unless it is a double, such a domino can be turned round.
    pub enclosed: Cells,
    /// The ends of each of the frame's diagonals that lies within one area.
    pub diagonals: Cells,
    /// Each set of cells in one area whose dominoes, being several, all end in one area. They can be exchanged.
    pub swappable: Vec<Cells>,
}
