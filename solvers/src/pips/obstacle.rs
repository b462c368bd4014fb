//! Simple reasons why a Pips board has no solution, and whether a shape can be tiled.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, Domino, MAX_DOMINOES, Region};

use super::matching::Matching;
use super::model::Model;
use super::propagator::Propagator;
use super::state::{Conflict, State};
use crate::{Obstacle, Rules};

/// Why no tiling of a shape was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TilingError {
    /// The shape has no tiling.
    Untileable(Obstacle),
    /// The shape has this many cells, which is too many to try.
    TooLarge(usize),
}

fn match_cells(cells: &[Cell]) -> Result<Matching, TilingError> {
    if cells.len() > 2 * MAX_DOMINOES {
        return Err(TilingError::TooLarge(cells.len()));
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
pub fn unpaired(cells: &[Cell]) -> Result<Unpaired, TilingError> {
    let matching = match_cells(cells)?;
    let mut candidates: Vec<Cell> = matching.unmatchable().into_iter().map(|index| cells[index]).collect();
    candidates.sort();
    Ok(Unpaired { count: (0..cells.len()).filter(|&cell| matching.mate(cell).is_none()).count(), candidates })
}

/// One way to tile a shape, or a group of cells that shows there is none. The order of `cells`, which
/// must all differ, decides which tiling is found.
pub fn tile_shape(cells: &[Cell]) -> Result<Vec<[Cell; 2]>, TilingError> {
    let matching = match_cells(cells)?;
    let mates =
        (0..cells.len()).filter_map(|a| matching.mate(a).filter(|&b| a < b).map(|b| [cells[a], cells[b]]));
    let tiling = mates.collect();
    let places = |indices: Vec<usize>| indices.into_iter().map(|index| cells[index]).collect();
    match matching.hall_violator() {
        Some((group, neighbours)) => Err(TilingError::Untileable(Obstacle::Untileable {
            cells: places(group),
            neighbours: places(neighbours),
        })),
        None => Ok(tiling),
    }
}

impl Obstacle {
    /// The simplest reason that applies, if any does.
    pub(super) fn of_pips<const N: usize>(model: &Model<N>) -> Option<Self> {
        if let Err(TilingError::Untileable(obstacle)) = tile_shape(model.board.cells()) {
            return Some(obstacle);
        }
        Self::in_totals(model.board).or_else(|| Self::by_deduction(model))
    }

    fn by_deduction<const N: usize>(model: &Model<N>) -> Option<Self> {
        Some(
            match Propagator::new(model, Rules::FULL).propagate_by_level(&mut State::boxed(model)).err()? {
                Conflict::Cell(cell) => Self::UncoveredCell { cell: model.coordinates(cell) },
                Conflict::Kind(kind) => Self::UnplacedDomino { domino: model.kinds[kind].0 },
                Conflict::Region(region) => {
                    let region = &model.regions[region];
                    let cells = region.cells.iter().map(|cell| model.coordinates(cell)).collect();
                    Self::BrokenClue { region: Region::new(cells, region.clue) }
                }
                Conflict::Face(face) => Self::FaceCount { face },
                Conflict::Leftover => Self::Leftover { total: model.leftover.into() },
                Conflict::Tiling => Self::NoTiling,
            },
        )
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
                return Some(Self::OutOfReach { region: region.clone(), least, most });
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
