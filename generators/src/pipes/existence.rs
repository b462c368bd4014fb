//! Proofs that no choice of tiles makes a board unique, so that no budget is spent on looking for one.

use pipsmith_puzzles::pipes::{Board, Direction, Grid, Lattice, Layout, Tile};
use pipsmith_solvers::{Options, Verdict, pipes};

use super::frame::Frame;
use crate::GenerateError;

/// Up to this many edges, every network is tried: at most 48,620 sets of edges.
const EDGES_TRIED_IN_FULL: usize = 18;

/// Only across a wrapped side of 1 or 2 units can two cells share several edges. Any other outline in one
/// piece has a unique board: weigh cells so that no two edges have the same total, and take the heaviest
/// network. No other has as many pipes on every tile, since it would weigh the same.
fn is_narrow(layout: Layout) -> bool {
    layout.wraps() && layout.least_units() <= 2
}

/// Fails if no board with this outline and no walls is unique.
pub(super) fn admit_outline(frame: &Frame) -> Result<(), GenerateError> {
    if !is_narrow(frame.layout()) {
        return Ok(());
    }
    let advice =
        if frame.layout().lattice().is_plain() { "use a side of 3 or more" } else { "use a larger size" };
    admit_frame(&frame.to_board()?).map_err(|error| GenerateError::Impossible(format!("{error}; {advice}")))
}

/// Fails if no board with the layout, walls and holes of this one is unique.
pub(super) fn admit_frame(frame: &Board) -> Result<(), GenerateError> {
    let layout = frame.layout();
    let walled = if frame.has_walls() { " with these walls" } else { "" };
    let why = if !is_narrow(layout) {
        return Ok(());
    } else if mirrors_every_solution(frame) {
        "across a side of 2, every pipe could as well go round the other way"
    } else if tried_all_in_vain(frame) {
        "neighbours touch on more than one side, and each network that fits can also be laid another way"
    } else {
        return Ok(());
    };
    Err(GenerateError::Impossible(format!(
        "no unique board exists: {layout}{walled} is never unique, since {why}"
    )))
}

/// Across a wrapped side of 2, two cells share two edges. If no wall tells the two apart, moving every
/// pipe to the other edge mirrors every tile, and a square tile's mirror image is one of its rotations.
/// That is another solution as long as some pipe crosses, since pipes on both edges would be a loop.
fn mirrors_every_solution(frame: &Board) -> bool {
    let layout = frame.layout();
    let tiles = || (0..layout.area()).filter(|&cell| frame.tiles()[cell] != Tile::HOLE);
    let mirrors = |side: Direction, lane: &dyn Fn(usize) -> u32| {
        let must_cross = [0, 1].iter().all(|&wanted| tiles().any(|cell| lane(cell) == wanted));
        must_cross
            && tiles().all(|cell| frame.reach(cell, side) == frame.reach(cell, side.opposite(Grid::Square)))
    };
    layout.lattice() == Lattice::Square
        && ((layout.width() == 2 && mirrors(Direction::EAST, &|cell| layout.cell(cell).column))
            || (layout.height() == 2 && mirrors(Direction::SOUTH, &|cell| layout.cell(cell).row)))
}

/// Whether the board is small enough to try every network on it, and none is unique.
fn tried_all_in_vain(frame: &Board) -> bool {
    let layout = frame.layout();
    let tiles = || (0..frame.tiles().len()).filter(|&cell| frame.tiles()[cell] != Tile::HOLE);
    let edges_from = |cell: usize| {
        layout
            .polygon(cell)
            .directions()
            .filter_map(move |side| Some((cell, side, frame.reach(cell, side).filter(|&to| to > cell)?)))
    };
    let edges: Vec<_> = tiles().flat_map(edges_from).take(EDGES_TRIED_IN_FULL + 1).collect();
    if edges.len() > EDGES_TRIED_IN_FULL {
        return false;
    }
    let may_be_unique = |chosen: u32| {
        let mut network = vec![Tile::HOLE; frame.tiles().len()];
        for (_, &(from, side, to)) in edges.iter().enumerate().filter(|(nth, _)| chosen >> nth & 1 == 1) {
            network[from] = network[from].with(side);
            network[to] = network[to].with(layout.lattice().opposite(side));
        }
        let reaches_all = tiles().all(|cell| network[cell] != Tile::HOLE);
        reaches_all
            && frame.with_tiles(network).is_ok_and(|board| {
                board.verify(board.tiles()).is_ok()
                    && pipes::solve(&board, 2, &Options::default()).verdict() != Verdict::Multiple
            })
    };
    let joins = tiles().count().saturating_sub(1) as u32;
    !(0..1_u32 << edges.len()).filter(|chosen| chosen.count_ones() == joins).any(may_be_unique)
}
