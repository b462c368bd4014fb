//! Cuts an outline into regions that suit a clue plan, before any domino is dealt.

use pipsmith_puzzles::walk::only;

use super::cells::{Cells, are_several};
use super::clue_plan::CluePlan;
use super::constraints::ClueType::{self, Empty, Equals, Greater, Less, Sum, Unequal};
use super::constraints::Constraints;
use super::geometry::Geometry;
use super::region::CandidateRegion;
use super::risks::{AmbiguityRisks, RegionGroups};
use crate::Stream;

struct Cutter<'a> {
    geometry: &'a Geometry,
    constraints: &'a Constraints,
    plan: &'a CluePlan,
    regions: Vec<CandidateRegion>,
    groups: RegionGroups,
    risks: AmbiguityRisks,
    /// The cells that are in no region yet.
    unassigned: Cells,
    /// How many more dominoes may lie wholly inside a region. Each such domino has to be a double.
    doubles: usize,
}

impl Cutter<'_> {
    /// Makes a new random cut, replacing the last.
    fn cut(&mut self, random: &mut Stream) {
        self.regions.clear();
        self.groups.clear();
        self.unassigned = self.geometry.all();
        self.doubles = self.plan.doubles;
        if let Some((clue_type, size)) = self.plan.large_region(random).filter(|_| self.plan.has_large_region)
        {
            let cells = self.largest_of_several(clue_type, size, random);
            self.add_region(cells, clue_type, random);
        }
        while let Some(start) = self.next_start(random) {
            let (clue_type, cells) = self.draw_region(start, random);
            self.add_region(cells, clue_type, random);
        }
        self.groups.find_risks(self.geometry, &mut self.risks);
    }

    /// The cell from which the next region grows. Cells with few unassigned neighbours are preferred, so that few
    /// are left isolated.
    fn next_start(&self, random: &mut Stream) -> Option<usize> {
        let unassigned_neighbours =
            |&cell: &usize| (self.geometry.border(only(cell)) & self.unassigned).count_ones();
        (0..3).filter_map(|_| random.random_cell(self.unassigned)).min_by_key(unassigned_neighbours)
    }

    /// Draws a type of clue, and grows a region for it from `start`.
    fn draw_region(&self, start: usize, random: &mut Stream) -> (ClueType, Cells) {
        const TRIES: usize = 8;
        let may_be_free = || {
            let free_cells = self.groups.free_cells;
            (self.geometry.partners(free_cells) | self.groups.risky_additions(self.geometry, free_cells))
                & only(start)
                == 0
        };
        for index in 1..=TRIES {
            let (clue_type, size) = self.plan.any_region(self.constraints, random);
            let cells = self.grow(start, clue_type, size, random);
            let is_stranded = size > 1 && !are_several(cells);
            let is_usable = match clue_type {
                Equals | Unequal => !is_stranded,
                Empty => may_be_free(),
                Sum | Less | Greater => !is_stranded || 2 * index > TRIES,
            };
            if is_usable {
                return (clue_type, cells);
            }
        }
        (if may_be_free() || !self.constraints.allows(Sum) { Empty } else { Sum }, only(start))
    }

    /// Grows a region from `start` to at most `size` cells, avoiding cells that would allow a second solution.
    fn grow(&self, start: usize, clue_type: ClueType, size: usize, random: &mut Stream) -> Cells {
        let chance_of_a_double = match (clue_type, size) {
            _ if self.doubles == 0 => 0,
            (Empty | Unequal, _) => 0,
            (Equals, ..=2) => 40,
            (_, ..=2) => 12,
            (Equals, _) | (_, 5..) => 100,
            _ => 60,
        };
        let may_hold_a_double = random.percent(chance_of_a_double);
        let mut cells = only(start);
        for _ in 1..size {
            let other_halves = self.geometry.partners(cells);
            let no_more_doubles =
                if may_hold_a_double && other_halves & cells == 0 { 0 } else { other_halves };
            let allowed = self.geometry.border(cells)
                & self.unassigned
                & !no_more_doubles
                & !self.groups.risky_additions(self.geometry, cells);
            let Some(cell) = random.random_cell(allowed) else { break };
            cells |= only(cell);
        }
        cells
    }

    /// The largest of several regions grown from random cells. A thin outline has few places where a large region
    /// fits.
    fn largest_of_several(&self, clue_type: ClueType, size: usize, random: &mut Stream) -> Cells {
        const TRIES: usize = 4;
        let grown = (0..TRIES).filter_map(|_| {
            random.random_cell(self.unassigned).map(|start| self.grow(start, clue_type, size, random))
        });
        grown.max_by_key(|cells| cells.count_ones()).unwrap_or(0)
    }

    fn add_region(&mut self, cells: Cells, clue_type: ClueType, random: &mut Stream) {
        let region = self.plan.region(cells, clue_type, self.constraints, random);
        self.regions.push(region);
        self.groups.add(self.geometry, region);
        self.unassigned &= !cells;
        self.doubles = self.doubles.saturating_sub(self.geometry.whole_dominoes(cells));
    }

    /// How far the cut is from the clue plan, plus a penalty for dominoes that could be exchanged. Lower is better.
    fn penalty(&self) -> usize {
        let clues = || self.regions.iter().filter(|region| region.clue_type != Empty);
        let swappable: usize = self.risks.swappable.iter().map(|ends| ends.count_ones() as usize).sum();
        if let Some(theme) = self.constraints.theme {
            return swappable + self.geometry.cells.len()
                - clues().filter(|region| region.planned_sum == Some(theme)).count();
        }
        let lacks_large_region = self.plan.has_large_region && clues().all(|region| region.size() < 5);
        let single_cell_clues = clues().filter(|region| region.size() == 1).count();
        let miscounted = clues().count().abs_diff(self.plan.clues)
            + single_cell_clues.abs_diff(self.plan.single_cell_clues)
            + (self.groups.free_cells.count_ones() as usize).abs_diff(self.plan.free_cells);
        2 * swappable + miscounted + 3 * usize::from(lacks_large_region)
    }
}

/// The best of several random cuts of the outline. Dominoes that make the clues true are dealt afterwards.
pub(super) fn cut_regions(
    geometry: &Geometry,
    constraints: &Constraints,
    plan: &CluePlan,
    random: &mut Stream,
) -> Vec<CandidateRegion> {
    let buffer = || Vec::with_capacity(geometry.cells.len());
    let mut cutter = Cutter {
        geometry,
        constraints,
        plan,
        regions: buffer(),
        groups: RegionGroups::default(),
        risks: AmbiguityRisks::default(),
        unassigned: 0,
        doubles: 0,
    };
    let mut best = buffer();
    let mut least_penalty = usize::MAX;
    for _ in 0..constraints.tuning.cuts {
        cutter.cut(random);
        let penalty = cutter.penalty();
        if penalty < least_penalty {
            least_penalty = penalty;
            std::mem::swap(&mut best, &mut cutter.regions);
        }
    }
    best
}
