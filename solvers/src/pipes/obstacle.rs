//! Finds a simple reason why a Pipes board has no solution.

use pipsmith_puzzles::pipes::Board;

use super::propagator::Conflict;
use crate::Obstacle;

impl Obstacle {
    /// The simplest reason to give for a board on which deduction found `conflict`.
    pub(super) fn of_pipes(board: &Board, conflict: Conflict) -> Self {
        let layout = board.layout();
        let fits = |cell: usize| {
            let mut rotations = layout.polygon(cell).rotations(board.tiles()[cell]);
            rotations.any(|rotation| rotation.sides().all(|side| board.reach(cell, side).is_some()))
        };
        let cramped = (0..layout.area()).find(|&cell| !fits(cell));
        match (cramped, conflict) {
            (Some(cell), _) => Self::Cramped { cell: layout.cell(cell) },
            (None, Conflict::NoFit(cell)) => Self::NoFit { cell: layout.cell(cell as usize) },
            (None, Conflict::Loop(cell)) => Self::Loop { cell: layout.cell(cell as usize) },
            (None, Conflict::Island(cell)) => Self::Island { cell: layout.cell(cell as usize) },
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
