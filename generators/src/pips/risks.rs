//! Finds the second solutions that the regions and the tiling allow, whichever dominoes are dealt.

use super::cells::{Cells, are_several};
use super::constraints::ClueType;
use super::geometry::Geometry;
use super::region::CandidateRegion;

/// The groups of cells within which faces can be permuted without breaking a clue. Each region is a group, and all
/// the free cells together are another.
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
    /// The cells that share a domino with one of `cells`.
    other_halves: Cells,
}

impl Group {
    fn new(geometry: &Geometry, cells: Cells) -> Self {
        Self { cells, other_halves: geometry.partners(cells) }
    }
}

impl RegionGroups {
    /// Removes all regions, and keeps the allocation.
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

    /// Every group except single cells with a clue, in which nothing can be permuted.
    fn groups(&self, geometry: &Geometry) -> impl Iterator<Item = Group> + Clone {
        std::iter::once(Group::new(geometry, self.free_cells)).chain(self.multi_cell.iter().copied())
    }

    /// The cells that should not join `cells` in one group, because two dominoes could then be exchanged, or both
    /// ends of a diagonal would be in the group.
    pub fn risky_additions(&self, geometry: &Geometry, cells: Cells) -> Cells {
        let linked = |group: Group| if group.other_halves & cells != 0 { group.other_halves } else { 0 };
        self.groups(geometry).map(linked).fold(geometry.opposites(cells), |all, ends| all | ends)
    }

    /// Overwrites `risks` with the risks of these groups.
    pub fn find_risks(&self, geometry: &Geometry, risks: &mut AmbiguityRisks) {
        risks.enclosed = 0;
        risks.diagonals = 0;
        risks.swappable.clear();
        let mut later = self.groups(geometry);
        while let Some(group) = later.next() {
            let enclosed = group.cells & group.other_halves;
            risks.enclosed |= enclosed;
            risks.diagonals |= group.cells & geometry.opposites(group.cells);
            // An enclosed domino has both its cells in `enclosed`, so three cells or more mean two dominoes or
            // more.
            if are_several(enclosed & enclosed.wrapping_sub(1)) {
                risks.swappable.push(enclosed);
            }
            let ends = later.clone().map(|other| group.other_halves & other.cells);
            risks.swappable.extend(ends.filter(|&ends| are_several(ends)));
        }
    }
}

/// Where the [`RegionGroups`] of a candidate allow a second solution.
#[derive(Clone, Default)]
pub(super) struct AmbiguityRisks {
    /// The cells of the dominoes that lie wholly inside one group. Such a domino can be turned round, unless it is
    /// a double.
    pub enclosed: Cells,
    /// The two cells of each of [`Geometry::diagonals`] that lies inside one group.
    pub diagonals: Cells,
    /// Sets of cells in one group that belong to several dominoes whose other halves also share a group. Those
    /// dominoes can be exchanged.
    pub swappable: Vec<Cells>,
}
