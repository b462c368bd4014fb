//! A second engine for Pipes, on the SAT solver `batsat`. It shares no deduction and no search with
//! [`crate::pipes`], so each is a check on the other.
//!
//! ```
//! use pipsmith_solvers::{Budget, Verdict, sat};
//!
//! let board = "4x3:89c83eb61634".parse()?;
//! assert_eq!(sat::Encoding::new(&board)?.solve(2, Budget::default()).verdict(), Verdict::Multiple);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod formula;

use std::ops::ControlFlow;

use pipsmith_puzzles::pipes::{Board, Tile};

use self::formula::Formula;
use crate::pipes::Checked;
use crate::{Budget, Count, Effort, Options, Solutions};

/// The most tiles on a board for this engine, which needs about two kilobytes for each.
pub const MAX_TILES: usize = 1_000_000;

/// The default budget is a few seconds' worth of nodes, plus enough for adding each tile's clauses.
const DEFAULT_NODES: u64 = 3_000_000;
const DEFAULT_NODES_PER_TILE: u64 = 5;

/// A board has more than [`MAX_TILES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board is too large for the SAT engine: the limit is {MAX_TILES} tiles")]
pub struct TooLarge;

/// A Pipes board, to be solved as clauses.
#[derive(Clone, Copy, Debug)]
pub struct Encoding<'a> {
    board: &'a Board,
}

impl<'a> Encoding<'a> {
    /// Takes a board of up to [`MAX_TILES`].
    pub fn new(board: &'a Board) -> Result<Self, TooLarge> {
        if board.tiles().len() <= MAX_TILES { Ok(Self { board }) } else { Err(TooLarge) }
    }

    /// Calls `visit` with one solution after another until `visit` breaks. Returns `false` if the budget ran
    /// out, and the work done.
    pub fn for_each_solution(
        &self,
        budget: Budget,
        visit: impl FnMut(Vec<Tile>) -> ControlFlow<()>,
    ) -> (bool, Effort) {
        let meter = budget.start(DEFAULT_NODES + DEFAULT_NODES_PER_TILE * self.board.tiles().len() as u64);
        let mut formula = Formula::new(self.board, meter);
        (formula.list_trees(visit).is_ok(), formula.effort())
    }

    /// Up to `limit` solutions, and at least one if there is any.
    pub fn solve(&self, limit: usize, budget: Budget) -> Solutions<Vec<Tile>> {
        Solutions::collect(limit, |visit| self.for_each_solution(budget, visit))
    }

    /// The number of solutions, by listing them.
    pub fn count(&self, budget: Budget) -> Count {
        Count::by_listing(|visit| self.for_each_solution(budget, visit))
    }

    /// This engine's verdict and solutions. Ambiguous cells and reasons come from the main engine.
    pub fn check(&self, budget: Budget) -> Checked {
        let details = |rest| crate::pipes::check(self.board, &Options::default().with_budget(rest));
        Checked::from_search_and_details(budget, |all| self.solve(2, all), details)
    }
}
