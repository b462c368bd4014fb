//! The fewest turns that solve a Pipes board.

use std::ops::ControlFlow;

use pipsmith_puzzles::Puzzle as Board;
use pipsmith_puzzles::pipes::{self, Tile};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::of::Marker;
use crate::{Error, Limits, Puzzle, Search};

/// The options of a par.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct ParOptions {
    /// Allow only clockwise turns, as in a game that has only a tap.
    pub clockwise: bool,
}

fn turns_to(board: &pipes::Board, solution: &[Tile], options: ParOptions) -> usize {
    let turns = |(index, (&shown, &solved)): (usize, (&Tile, &Tile))| {
        // Rotations are listed anticlockwise, so those from the solved tile count clockwise turns towards it.
        let steps = |from, to| board.layout().polygon(index).rotations(from).position(|tile| tile == to);
        let anticlockwise = steps(shown, solved).filter(|_| !options.clockwise);
        steps(solved, shown).into_iter().chain(anticlockwise).min().unwrap_or(0)
    };
    board.tiles().iter().zip(solution).enumerate().map(turns).sum()
}

impl<K: Marker> Puzzle<K> {
    /// The fewest turns, each of one step either way, that solve a Pipes board as it is shown. For Pips it is the
    /// number of dominoes. Every solution is tried, so a board with very many runs out of budget.
    pub fn par(&self, limits: &Limits) -> Result<usize, Error> {
        self.par_with(ParOptions::default(), limits)
    }

    /// Like [`par`](Self::par), with options.
    pub fn par_with(&self, options: ParOptions, limits: &Limits) -> Result<usize, Error> {
        let mut fewest = usize::MAX;
        self.for_each_solution(Search::default(), limits, |solved| match &solved.entry.puzzle {
            Board::Pipes(board, solution) => {
                fewest = solution
                    .iter()
                    .map(|solution| turns_to(board, solution, options))
                    .fold(fewest, usize::min);
                ControlFlow::Continue(())
            }
            Board::Pips(board, _) => {
                fewest = board.dominoes().len();
                ControlFlow::Break(())
            }
        })?;
        Ok(fewest)
    }
}
