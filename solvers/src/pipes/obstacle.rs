//! Reasons why a Pipes board has no solution, in a player's terms.

use pipsmith_puzzles::pipes::Board;
use pipsmith_puzzles::{Cell, counted};

use super::propagator::Conflict;

/// A simple reason why a Pipes board has no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Obstacle {
    /// One network of n tiles with no loop has n - 1 joins, each using two ends.
    #[error(
        "the pipe ends do not add up: the board has {ends}, and one network of {} needs {}",
        counted(*tiles, "tile"),
        2 * (tiles - 1)
    )]
    Ends { ends: usize, tiles: usize },
    /// However it is turned, a tile points at a border, a wall or a hole.
    #[error("the tile at {0} cannot fit: however it is turned, it points at a border, wall or hole")]
    Cramped(Cell),
    /// Once its neighbours have their forced rotations, a tile cannot agree with them all.
    #[error("the tile at {0} cannot fit with what its neighbours are forced to do")]
    NoFit(Cell),
    /// Forced pipes close a loop.
    #[error("the pipes are forced into a loop at {0}")]
    Loop(Cell),
    /// Forced pipes seal off a part of the board.
    #[error("the pipes around {0} are forced into an island")]
    Island(Cell),
}

impl Obstacle {
    /// The simplest reason to give for a board on which deduction found `conflict`.
    pub(super) fn of(board: &Board, conflict: Conflict) -> Self {
        let layout = board.layout();
        let fits = |cell: usize| {
            let mut rotations = layout.polygon(cell).rotations(board.tiles()[cell]);
            rotations.any(|rotation| rotation.sides().all(|side| board.reach(cell, side).is_some()))
        };
        let cramped = (0..layout.area()).find(|&cell| !fits(cell));
        match (cramped, conflict) {
            (Some(cell), _) => Self::Cramped(layout.cell(cell)),
            (None, Conflict::NoFit(cell)) => Self::NoFit(layout.cell(cell as usize)),
            (None, Conflict::Loop(cell)) => Self::Loop(layout.cell(cell as usize)),
            (None, Conflict::Island(cell)) => Self::Island(layout.cell(cell as usize)),
        }
    }
}

/// Checks that the board has as many pipe ends as a spanning tree. Every search starts with this check,
/// because with the right number of ends, a board with no loop is one network.
pub(super) fn count_ends(board: &Board) -> Result<(), Obstacle> {
    let ends = board.tiles().iter().map(|tile| tile.degree() as usize).sum();
    let tiles = board.tiles().iter().filter(|tile| tile.degree() > 0).count();
    if ends == 2 * tiles.saturating_sub(1) { Ok(()) } else { Err(Obstacle::Ends { ends, tiles }) }
}
