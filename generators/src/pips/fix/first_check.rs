//! Finds out whether a puzzle needs a fix.
//!
//! On a large loose board the solver may search for seconds without finding any solution. If one solution is known,
//! a second can usually be found close to it at once.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, Placement, Region};
use pipsmith_solvers::pips::{self, Checked};
use pipsmith_solvers::{Budget, Options, Pool, Verdict};

/// The nodes for a first try at the verdict. It also bounds the search for ambiguous cells, which would use all
/// that it is given.
const NODES_FOR_A_QUICK_CHECK: u64 = 100_000;
/// The nodes for seeking a second solution in one part of the board.
const NODES_PER_NEIGHBOURHOOD: u64 = 500;
/// The radii of those parts, in steps from a cell. Small parts are tried first, because they are quick to search.
const RADII: [u32; 3] = [2, 4, 6];

/// Checks a puzzle, which may have a `stored` solution. Each search may use at most half of what is left in `pool`.
pub(super) fn first_check(board: &Board, stored: Option<&[Placement]>, pool: &mut Pool) -> Checked {
    let mut checked =
        pips::check(board, &Options::default().with_budget(half_up_to(pool, NODES_FOR_A_QUICK_CHECK)));
    pool.spend(checked.effort);
    if checked.verdict != Verdict::Unknown {
        return checked;
    }
    let stored = stored.filter(|stored| board.verify(stored).is_ok());
    let known = stored.or(checked.solutions.first().map(Vec::as_slice));
    if let Some(two) = known.and_then(|known| two_solutions_near(board, known, pool)) {
        checked.verdict = Verdict::Multiple;
        checked.solutions = two;
        checked.ambiguous_exact = false;
        return checked;
    }
    checked = pips::check(board, &Options::default().with_budget(pool.part(2)));
    pool.spend(checked.effort);
    checked
}

/// Half of what is left in the pool, but no more than `most` nodes.
fn half_up_to(pool: &Pool, most: u64) -> Budget {
    let half = pool.part(2);
    half.clone().with_node_limit(Some(half.node_limit().map_or(most, |nodes| nodes.min(most))))
}

/// Two solutions that have the faces of the `known` solution outside some small part of the board. Those faces obey
/// the clues that they replace, so both are solutions of `board`.
fn two_solutions_near(board: &Board, known: &[Placement], pool: &mut Pool) -> Option<Vec<Vec<Placement>>> {
    let faces = board.faces(known);
    let pinned = |&cell: &Cell| Some(Region::new(vec![cell], Clue::Sum(faces[board.index(cell)?].into())));
    let mut meter = pool.part(2).start(u64::MAX);
    for radius in RADII {
        for centre in board.cells() {
            let is_near =
                |cell: &Cell| cell.row.abs_diff(centre.row) + cell.column.abs_diff(centre.column) <= radius;
            let regions = board.regions().iter().flat_map(|region| match region.cells.iter().any(is_near) {
                true => vec![region.clone()],
                false => region.cells.iter().filter_map(pinned).collect(),
            });
            let part = Board::new(regions.collect(), board.dominoes().to_vec()).ok()?;
            let solved =
                pips::solve(&part, 2, &Options::default().with_budget(meter.share(NODES_PER_NEIGHBOURHOOD)));
            pool.spend(solved.effort);
            if solved.verdict() == Verdict::Multiple {
                return Some(solved.found);
            }
            meter.charge(solved.effort.nodes).ok()?;
        }
    }
    None
}
