//! Proofs that no choice of tiles makes a board unique, so that no budget is spent on looking for one.

use pipsmith_puzzles::pipes::{Board, Direction, Lattice, Layout, Tile};
use pipsmith_solvers::{Options, Verdict, pipes};

use crate::GenerateError;
use crate::tile_mask::TileMask;

/// Up to this many edges, every network is tried: at most 48,620 sets of edges.
const EDGES_TRIED_IN_FULL: usize = 18;

/// Whether two cells can share several edges, which happens only across a wrapped side of 1 or 2 units.
///
/// Every other connected outline has a unique board. Give the cells weights such that no two edges have the same
/// total, and take the heaviest spanning tree. No other tree has the same number of pipes on every tile, because it
/// would have the same weight.
fn is_narrow(layout: Layout) -> bool {
    layout.wraps() && layout.least_units() <= 2
}

/// Fails if no board with this outline and no walls is unique.
pub(super) fn validate_mask(mask: &TileMask) -> Result<(), GenerateError> {
    if !is_narrow(mask.layout()) {
        return Ok(());
    }
    let advice = if mask.layout().lattice().has_one_cell_unit() {
        "make each side 3 or more"
    } else {
        "use a larger size"
    };
    validate_board(&mask.to_board()?).map_err(|error| GenerateError::Impossible(format!("{error}; {advice}")))
}

/// Fails if no board with the same layout, walls and holes as `board` is unique.
pub(super) fn validate_board(board: &Board) -> Result<(), GenerateError> {
    let layout = board.layout();
    let walled = if board.has_walls() { " with these walls" } else { "" };
    let why = if !is_narrow(layout) {
        return Ok(());
    } else if mirrors_every_solution(board) {
        "across a side of 2, every pipe could as well go round the other way"
    } else if no_network_is_unique(board) {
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
fn mirrors_every_solution(board: &Board) -> bool {
    let layout = board.layout();
    let tiles = || (0..layout.area()).filter(|&cell| board.tiles()[cell] != Tile::HOLE);
    let mirrors = |side: Direction, line: &dyn Fn(usize) -> u32| {
        let must_cross = [0, 1].iter().all(|&wanted| tiles().any(|cell| line(cell) == wanted));
        must_cross
            && tiles()
                .all(|cell| board.reach(cell, side) == board.reach(cell, Lattice::Square.opposite(side)))
    };
    layout.lattice() == Lattice::Square
        && ((layout.width() == 2 && mirrors(Direction::EAST, &|cell| layout.cell(cell).column))
            || (layout.height() == 2 && mirrors(Direction::SOUTH, &|cell| layout.cell(cell).row)))
}

/// True if the board is small enough to try every network on it, and none of them is unique.
fn no_network_is_unique(board: &Board) -> bool {
    let layout = board.layout();
    let tiles = || (0..board.tiles().len()).filter(|&cell| board.tiles()[cell] != Tile::HOLE);
    let edges_from = |cell: usize| {
        layout
            .polygon(cell)
            .directions()
            .filter_map(move |side| Some((cell, side, board.reach(cell, side).filter(|&to| to > cell)?)))
    };
    let edges: Vec<_> = tiles().flat_map(edges_from).take(EDGES_TRIED_IN_FULL + 1).collect();
    if edges.len() > EDGES_TRIED_IN_FULL {
        return false;
    }
    let may_be_unique = |chosen: u32| {
        let mut network = vec![Tile::HOLE; board.tiles().len()];
        for (_, &(from, side, to)) in edges.iter().enumerate().filter(|(index, _)| chosen >> index & 1 == 1) {
            network[from] = network[from].with(side);
            network[to] = network[to].with(layout.lattice().opposite(side));
        }
        let reaches_all = tiles().all(|cell| network[cell] != Tile::HOLE);
        reaches_all
            && board.with_tiles(network).is_ok_and(|solved| {
                solved.verify(solved.tiles()).is_ok()
                    && pipes::solve(&solved, 2, &Options::default()).verdict() != Verdict::Multiple
            })
    };
    let joins = tiles().count().saturating_sub(1) as u32;
    !(0..1_u32 << edges.len()).filter(|chosen| chosen.count_ones() == joins).any(may_be_unique)
}
