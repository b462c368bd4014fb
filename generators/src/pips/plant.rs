//! Plants a solution: deals dominoes that make the planned clues true, by a min-conflicts search.

use std::hint::select_unpredictable;

use pipsmith_puzzles::walk::{ones, only};

use super::candidate::Candidate;
use super::cells::Cells;
use super::clue_plan::CluePlan;
use super::constraints::{ClueType, Constraints};
use super::cut::cut_regions;
use super::geometry::Geometry;
use super::pip_grid::PipGrid;
use super::region::CandidateRegion;
use super::stock::MAX_DOUBLE_NINE_DOMINOES;
use crate::Stream;

/// Enough redeals to satisfy most of the plans that can be satisfied.
const REDEALS_PER_DOMINO: usize = 30;

const MAX_REGIONS: usize = 2 * MAX_DOUBLE_NINE_DOMINOES;

/// How far a candidate's faces are from satisfying its planned clues.
#[derive(Clone, Copy)]
struct Violations {
    /// About how many faces must change.
    count: u32,
    cells: Cells,
    /// How much each constrained region adds to `count`.
    by_region: [u8; MAX_REGIONS],
}

impl Candidate<'_> {
    /// About how many cells of a region must change for its clue to be as planned.
    fn violations_in(&self, region: CandidateRegion) -> u32 {
        match (region.clue_type, region.planned_sum) {
            (ClueType::Sum, Some(planned_sum)) => {
                let half_a_face = u32::from(self.constraints.stock.top_face / 2).max(1);
                self.faces.total(region.cells).abs_diff(planned_sum).div_ceil(half_a_face)
            }
            (ClueType::Sum | ClueType::Empty, _) => 0,
            (ClueType::Equals, _) => {
                // `counts` has four bits for each face, which count the cells that show that face.
                let mut counts: u64 = 0;
                let mut most = 0;
                for place in ones(region.cells).map(|cell| 4 * self.faces[cell]) {
                    counts += 1 << place;
                    most = most.max(counts >> place & 0xF);
                }
                region.size() as u32 - most as u32
            }
            _ => u32::from(!self.holds(region)),
        }
    }

    /// Updates the violations after the `touched` cells have changed. `by_region` has the earlier counts for the
    /// first `constrained` regions, which are the only ones that can be violated.
    fn violations(&self, constrained: usize, by_region: [u8; MAX_REGIONS], touched: Cells) -> Violations {
        let doubles = self.faces.doubles;
        let reversible = self.risks.enclosed & !doubles | self.matching_diagonals();
        let mut violations = Violations { count: reversible.count_ones(), cells: reversible, by_region };
        if self.faces.double_count() > self.most_doubles {
            violations.count += (self.faces.double_count() - self.most_doubles) as u32;
            violations.cells |= doubles;
        }
        for (&region, count) in self.regions[..constrained].iter().zip(&mut violations.by_region) {
            // Whether a bound is informative depends on the whole tray, so bounds are always checked again.
            if region.cells & touched != 0 || matches!(region.clue_type, ClueType::Less | ClueType::Greater) {
                *count = self.violations_in(region) as u8;
            }
            violations.count += u32::from(*count);
            violations.cells |= select_unpredictable(*count > 0, region.cells, 0);
        }
        violations
    }

    /// A face that might suit a cell better.
    fn better_face(&self, cell: usize, random: &mut Stream) -> u8 {
        let region = self.region_at(cell);
        let partner = self.geometry.partner[cell];
        let stock = &self.constraints.stock;
        match (region.clue_type, region.planned_sum) {
            _ if random.percent(15) => stock.any_face(random),
            (ClueType::Equals, _) => {
                self.faces[random.random_cell(region.cells & !only(cell)).unwrap_or(cell)]
            }
            _ if region.cells & only(partner) != 0 && self.faces[partner] != self.faces[cell] => {
                self.faces[partner]
            }
            (ClueType::Sum, Some(planned_sum)) => {
                let others = self.faces.total(region.cells & !only(cell));
                planned_sum.saturating_sub(others).min(stock.top_face.into()) as u8
            }
            _ => stock.any_face(random),
        }
    }

    /// Moves the regions that constrain their faces to the front, and returns how many there are. A free cell, or a
    /// sum with no planned target, fits any faces.
    fn put_constrained_first(&mut self) -> usize {
        let mut constrained = 0;
        for index in 0..self.regions.len() {
            let region = self.regions[index];
            if region.planned_sum.is_some() || !matches!(region.clue_type, ClueType::Sum | ClueType::Empty) {
                self.regions.swap(constrained, index);
                constrained += 1;
            }
        }
        constrained
    }

    /// Redeals dominoes to make the clues true again after the `touched` cells have changed. Any clue that is still
    /// false after `tries` redeals is replaced by a true one.
    pub fn redeal_to_fit(&mut self, touched: Cells, tries: usize, random: &mut Stream) {
        self.update_risks();
        let constrained = self.put_constrained_first();
        let mut violations = self.violations(constrained, [0; _], touched);
        for _ in 0..tries {
            let Some(cell) = random.random_cell(violations.cells) else { break };
            let before = self.faces;
            let dealt = self.set_face(cell, self.better_face(cell, random), random);
            match self.violations(constrained, violations.by_region, dealt) {
                nearer if nearer.count <= violations.count => violations = nearer,
                _ => self.faces = before,
            }
        }
        for index in (0..self.regions.len()).rev() {
            let region = self.regions[index];
            let is_unfit = || !self.constraints.allows(region.clue_type) || !self.holds(region);
            if region.cells & violations.cells != 0 || (region.cells & touched != 0 && is_unfit()) {
                self.make_true(index);
            }
        }
        self.update_risks();
    }
}

/// A candidate whose clues are all true. It has a solution, and may have many.
pub(super) fn plant<'a>(
    geometry: &'a Geometry,
    constraints: &'a Constraints,
    plan: &CluePlan,
    random: &mut Stream,
) -> Candidate<'a> {
    let faces = PipGrid::new(geometry.tiling.iter().copied().zip(plan.deck(constraints, random)));
    let mut candidate = Candidate::new(
        geometry,
        constraints,
        plan.doubles,
        faces,
        cut_regions(geometry, constraints, plan, random),
    );
    candidate.redeal_to_fit(geometry.all(), REDEALS_PER_DOMINO * geometry.tiling.len(), random);
    candidate
}
