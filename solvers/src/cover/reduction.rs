//! Pips as weighted exact cover. This engine shares no deduction with the main engine.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use pipsmith_puzzles::pips::{Board, Clue, Domino, Placement};

use super::passes::{BoardSummary, Candidate, Pass};
use super::problem::{Colour, CoverOption, OptionId, Primary, Problem, Secondary};
use crate::pips::{Checked, in_tray_order};
use crate::{Budget, Effort, Options, Solutions};

/// How a region appears in the problem.
enum RegionEncoding {
    /// No item. Either the region has no clue, or all its faces must be 0, which a pruning pass enforces.
    Absent,
    Total(Primary),
    /// One item, coloured with the face.
    Equal(Secondary),
    /// One uncoloured item for each face.
    Unequal(BTreeMap<u8, Secondary>),
}

/// The items that stand for the parts of a board.
struct BoardItems {
    cells: Vec<Primary>,
    kinds: BTreeMap<Domino, Primary>,
    regions: Vec<RegionEncoding>,
    /// The total of the cells outside the exact sums, if [`Pass::Leftover`] is on.
    leftover: Option<Primary>,
}

impl BoardItems {
    /// Adds the items to an empty problem.
    fn declare(problem: &mut Problem, summary: &BoardSummary, passes: &[Pass]) -> Self {
        let board = summary.board;
        let cell_names = board.cells().iter().map(|cell| format!("p_{}_{}", cell.row, cell.column));
        let cells = cell_names.map(|name| problem.add_primary(name, 1..=1)).collect();
        let mut kinds = BTreeMap::new();
        for (nth, domino) in board.dominoes().iter().map(|domino| domino.sorted()).enumerate() {
            let copies = board.dominoes().iter().filter(|other| other.sorted() == domino).count() as u32;
            kinds.entry(domino).or_insert_with(|| problem.add_primary(format!("d_{nth}"), copies..=copies));
        }
        let regions: Vec<RegionEncoding> = (0..board.regions().len())
            .map(|region| encode_region(problem, summary, region, passes))
            .collect();
        let leftover = u32::try_from(summary.leftover)
            .ok()
            .filter(|&total| total > 0 && passes.contains(&Pass::Leftover));
        let leftover =
            leftover.map(|total| problem.add_primary(format!("R_{}", 999 + regions.len()), total..=total));
        Self { cells, kinds, regions, leftover }
    }

    /// The option that places one domino: it covers its kind and two cells, and gives its faces to their regions.
    fn option_for(&self, Candidate { domino, cells }: Candidate, summary: &BoardSummary) -> CoverOption {
        let mut weights =
            vec![(self.kinds[&domino], 1), (self.cells[cells[0]], 1), (self.cells[cells[1]], 1)];
        let mut colours = Vec::new();
        let mut add_pips =
            |item: Primary, face: u8| match weights.iter_mut().find(|(known, _)| *known == item) {
                Some((_, weight)) => *weight += u32::from(face),
                None => weights.extend((face > 0).then_some((item, face.into()))),
            };
        for (cell, face) in cells.into_iter().zip([domino.0, domino.1]) {
            match &self.regions[summary.region_of[cell]] {
                RegionEncoding::Absent => {}
                RegionEncoding::Total(item) => add_pips(*item, face),
                RegionEncoding::Equal(item) => colours.push((*item, Some(Colour(face.into())))),
                RegionEncoding::Unequal(items) => colours.push((items[&face], None)),
            }
            if let Some(item) = self.leftover.filter(|_| !summary.in_exact_sum(cell)) {
                add_pips(item, face);
            }
        }
        // A double inside an `equals` region gives one item the same colour twice.
        colours.dedup_by(|a, b| a == b && a.1.is_some());
        CoverOption { weights, colours }
    }
}

/// A Pips board as a [`Problem`] with exactly one solution for each solution of the board.
///
/// An option is one placement of one kind of domino. A kind is one item, to be covered once for each copy, so
/// equal dominoes do not multiply the count.
#[derive(Clone, Debug)]
pub struct Reduction<'a> {
    board: &'a Board,
    problem: Problem,
    option_placements: Vec<(Domino, Placement)>,
}

impl<'a> Reduction<'a> {
    /// Reduces a board, after pruning with `passes`; [`Pass::ALL`] is the best choice.
    pub fn new(board: &'a Board, passes: &[Pass]) -> Self {
        let summary = BoardSummary::new(board);
        let mut problem = Problem::default();
        let items = BoardItems::declare(&mut problem, &summary, passes);
        let mut option_placements = Vec::new();
        for candidate @ Candidate { domino, cells } in summary.candidates(passes) {
            let CoverOption { weights, colours } = items.option_for(candidate, &summary);
            // An option that contradicts itself names an item twice, and is refused here.
            if problem.add_option(&weights, &colours).is_ok() {
                option_placements.push((domino, Placement(board.cells()[cells[0]], board.cells()[cells[1]])));
            }
        }
        Self { board, problem, option_placements }
    }

    /// The exact cover problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    fn placements(&self, options: &[OptionId]) -> Vec<Placement> {
        in_tray_order(self.board, options.iter().map(|option| self.option_placements[option.0]).collect())
    }

    /// Calls `visit` with one solution of the board after another. Returns whether the budget held.
    pub fn for_each_solution(
        &self,
        budget: Budget,
        mut visit: impl FnMut(Vec<Placement>) -> ControlFlow<()>,
    ) -> (bool, Effort) {
        self.problem.for_each_solution(budget, |options| visit(self.placements(&options)))
    }

    /// Up to `limit` solutions of the board, and at least one if there is any.
    pub fn solve(&self, limit: usize, budget: Budget) -> Solutions<Vec<Placement>> {
        Solutions::collect(limit, |visit| self.for_each_solution(budget, visit))
    }

    /// This engine's verdict and solutions. Ambiguous cells and reasons come from the main engine.
    pub fn check(&self, budget: Budget) -> Checked {
        let details = |rest| crate::pips::check(self.board, &Options::default().with_budget(rest));
        Checked::from_search_and_details(budget, |all| self.solve(2, all), details)
    }
}

fn encode_region(
    problem: &mut Problem,
    summary: &BoardSummary,
    region: usize,
    passes: &[Pass],
) -> RegionEncoding {
    let name = format!("R_{region}");
    let clue = summary.board.regions()[region].clue;
    let range = match clue {
        Clue::Empty => return RegionEncoding::Absent,
        Clue::Sum(0) | Clue::Less(1) if passes.contains(&Pass::Zero) => return RegionEncoding::Absent,
        Clue::Equals => return RegionEncoding::Equal(problem.add_secondary(name)),
        Clue::Unequal => {
            let mut faces = summary.halves.clone();
            faces.dedup();
            return RegionEncoding::Unequal(
                faces
                    .into_iter()
                    .map(|face| (face, problem.add_secondary(format!("{name}W_{face}"))))
                    .collect(),
            );
        }
        Clue::Sum(target) => target..=target,
        // No total is below 0, so this clue gets an item that no option covers.
        Clue::Less(0) => {
            problem.add_primary(name, 1..=1);
            return RegionEncoding::Absent;
        }
        Clue::Less(target) => 0..=target - 1,
        Clue::Greater(target) => {
            let most: u32 =
                summary.halves.iter().rev().take(summary.region_size(region)).copied().map(u32::from).sum();
            target + 1..=most.max(target + 1)
        }
    };
    RegionEncoding::Total(problem.add_primary(name, range))
}
