//! Simple reasons why a Pips board has no solution, and whether a shape can be tiled.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, Domino, MAX_DOMINOES};

use super::matching::Matching;
use super::model::Model;
use super::propagator::Propagator;
use super::state::{Conflict, State};
use crate::Rules;
use crate::words::list;

/// A simple reason why a Pips board has no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Obstacle {
    /// Some `cells`, no two of which touch, have too few `neighbours` to pair with.
    #[error("no dominoes can tile this shape: {}", describe_shortage(cells, neighbours))]
    Untileable { cells: Vec<Cell>, neighbours: Vec<Cell> },
    /// The shape is too large to try.
    #[error("the shape has {0} cells, past the limit of {MAX_DOMINOES} dominoes")]
    TooLarge(usize),
    /// No halves in the tray give a region its total.
    #[error(
        "the total of the {clue} region at {cell} is out of reach: the tray gives it from {least} to {most}"
    )]
    OutOfReach { clue: Clue, cell: Cell, least: u32, most: u32 },
    /// The exact sums ask for more pips than the tray has or, covering the board, for fewer.
    #[error("the totals are out of reach: the exact sums ask for {asked} pips, and the tray has {held}")]
    Totals { asked: u32, held: u32 },
    /// Deduction alone ends in a conflict.
    #[error("after the forced steps, {0}")]
    Forced(String),
}

fn describe_shortage(cells: &[Cell], neighbours: &[Cell]) -> String {
    match neighbours {
        [] => format!("{} has no neighbour", list(cells, "and")),
        _ => format!(
            "the {} cells {} can pair only with the {} at {}",
            cells.len(),
            list(cells, "and"),
            if neighbours.len() == 1 { "one".to_owned() } else { neighbours.len().to_string() },
            list(neighbours, "and")
        ),
    }
}

fn match_cells(cells: &[Cell]) -> Result<Matching, Obstacle> {
    if cells.len() > 2 * MAX_DOMINOES {
        return Err(Obstacle::TooLarge(cells.len()));
    }
    let pairs = (0..cells.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
    Ok(Matching::new(cells.len(), pairs.filter(|&[a, b]| cells[a].touches(cells[b]))))
}

/// How far a shape is from one that dominoes can tile.
#[derive(Clone, Debug)]
pub struct Unpaired {
    /// The number of cells that stay uncovered when as many dominoes as fit are placed.
    pub count: usize,
    /// Every cell that can be among those uncovered cells, in row order.
    pub candidates: Vec<Cell>,
}

/// The cells of a shape that dominoes must leave uncovered. The `cells` must all differ.
pub fn unpaired(cells: &[Cell]) -> Result<Unpaired, Obstacle> {
    let matching = match_cells(cells)?;
    let mut candidates: Vec<Cell> = matching.unmatchable().into_iter().map(|index| cells[index]).collect();
    candidates.sort();
    Ok(Unpaired { count: (0..cells.len()).filter(|&cell| matching.mate(cell).is_none()).count(), candidates })
}

/// One way to tile a shape, or a group of cells that shows there is none. The order of `cells`, which
/// must all differ, decides which tiling is found.
pub fn tile_shape(cells: &[Cell]) -> Result<Vec<[Cell; 2]>, Obstacle> {
    let matching = match_cells(cells)?;
    let mates =
        (0..cells.len()).filter_map(|a| matching.mate(a).filter(|&b| a < b).map(|b| [cells[a], cells[b]]));
    let tiling = mates.collect();
    let places = |indices: Vec<usize>| indices.into_iter().map(|index| cells[index]).collect();
    match matching.hall_violator() {
        Some((group, neighbours)) => {
            Err(Obstacle::Untileable { cells: places(group), neighbours: places(neighbours) })
        }
        None => Ok(tiling),
    }
}

impl Obstacle {
    /// The simplest reason that applies, if any does.
    pub(super) fn find<const N: usize>(model: &Model<N>) -> Option<Self> {
        let forced =
            || Propagator::new(model, Rules::FULL).propagate_by_level(&mut State::boxed(model)).err();
        let arithmetic = || Self::in_totals(model.board);
        tile_shape(model.board.cells())
            .err()
            .or_else(arithmetic)
            .or_else(|| Some(Self::Forced(model.describe(forced()?))))
    }

    fn in_totals(board: &Board) -> Option<Self> {
        let mut halves: Vec<u32> =
            board.dominoes().iter().flat_map(|&Domino(a, b)| [a.into(), b.into()]).collect();
        halves.sort_unstable();
        let mut asked = 0;
        let mut all_exact = true;
        for region in board.regions() {
            let clue = region.clue;
            let size = region.cells.len();
            let least = halves[..size].iter().sum();
            let most = halves[halves.len() - size..].iter().sum();
            let reachable = match clue {
                Clue::Sum(target) => (least..=most).contains(&target),
                Clue::Less(target) => least < target,
                Clue::Greater(target) => most > target,
                _ => true,
            };
            if !reachable {
                return Some(Self::OutOfReach { clue, cell: region.cells[0], least, most });
            }
            match clue {
                Clue::Sum(target) => asked += target,
                _ => all_exact = false,
            }
        }
        let held = halves.iter().sum();
        (asked > held || (all_exact && asked < held)).then_some(Self::Totals { asked, held })
    }
}

impl<const N: usize> Model<'_, N> {
    /// The name of a region, such as `the 12 region at (0,3)`.
    pub fn region_name(&self, region_index: usize) -> String {
        let region = &self.regions[region_index];
        let first =
            region.cells.iter().next().map(|cell| self.coordinates(cell).to_string()).unwrap_or_default();
        format!(
            "the {} {} at {first}",
            region.clue,
            if region.cells.has_more_than(1) { "region" } else { "clue" }
        )
    }

    /// Describes a conflict, as a clause.
    pub fn describe(&self, conflict: Conflict) -> String {
        match conflict {
            Conflict::Cell(cell) => format!("no domino can cover {} without a clash", self.coordinates(cell)),
            Conflict::Kind(kind) => {
                format!("the {} is either needed twice or has nowhere to go", self.kinds[kind].0)
            }
            Conflict::Region(region_index) => format!("{} cannot hold", self.region_name(region_index)),
            Conflict::Face(face) => {
                format!("the {face}s in the tray do not match the cells that can take them")
            }
            Conflict::Leftover => format!("the cells outside the exact sums cannot total {}", self.leftover),
            Conflict::Tiling => "the remaining cells cannot be tiled".to_owned(),
        }
    }
}
