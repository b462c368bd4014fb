//! A puzzle's solutions, one by one.

use std::ops::ControlFlow;

use pipsmith_puzzles::{Puzzle as Board, pipes};
use pipsmith_solvers::{Options, Ungraded, Verdict};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::engine::Solver;
use crate::of::Marker;
use crate::options::Whole;
use crate::{Error, ErrorKind, Limits, Puzzle, Search};

/// The options for listing solutions.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Give up to this many solutions. The default is one.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub limit: Option<Whole<1, { u64::MAX }>>,
    /// The engine and its rules.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: Search,
}

impl<K: Marker> Puzzle<K> {
    /// Returns the puzzle with a solution stored. There may be other solutions; use [`check`](Self::check) to
    /// find out.
    pub fn solve(&self, limits: &Limits) -> Result<Self, Error> {
        let mut first = None;
        self.for_each_solution(Search::default(), limits, |solved| {
            first = Some(solved);
            ControlFlow::Break(())
        })?;
        first.ok_or_else(|| limits.error(Ungraded::Unsolvable))
    }

    /// Calls `visit` with a solved copy of the puzzle for each solution, until `visit` breaks. Fails if there is
    /// no solution, or if the budget runs out first.
    pub fn for_each_solution(
        &self,
        search: Search,
        limits: &Limits,
        mut visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        limits.require_wanted()?;
        let mut pool = limits.to_budget().pool();
        let mut found_any = false;
        let (finished, effort) =
            Solver::new(&self.entry.puzzle, search)?.for_each_solution(pool.rest(), &mut |solved| {
                found_any = true;
                visit(self.with_board(solved))
            });
        pool.spend(effort);
        if !finished {
            return Err(limits.error(Ungraded::OutOfBudget));
        }
        if found_any {
            return Ok(());
        }
        let checked =
            pipsmith_solvers::check(&self.entry.puzzle, &Options::default().with_budget(pool.rest()));
        let reason = checked
            .reason
            .map(|obstacle| {
                format!("; {}", pipsmith_wording::describe_obstacle(&obstacle, &self.entry.labels))
            })
            .unwrap_or_default();
        Err(Error::new(ErrorKind::Unsolvable, format!("no solution{reason}")))
    }

    /// Whether the board was probably meant to wrap: its format did not say, it has no solution unwrapped, and it
    /// may have a solution wrapped. If so, read it again with [`Reader::wrap`](crate::Reader::wrap).
    pub fn may_need_wrap(&self, limits: &Limits) -> bool {
        /// Enough to solve a wrapped board of any published size, without a noticeable wait.
        const NODES: u64 = 200_000;
        let Board::Pipes(board, _) = &self.entry.puzzle else { return false };
        let verdict = |board: &pipes::Board| {
            let options = Options::default().with_budget(limits.to_budget().start(NODES).share(NODES));
            pipsmith_solvers::pipes::solve(board, 1, &options).verdict()
        };
        self.entry.wrap_assumed
            && !board.layout().wraps()
            && verdict(board) == Verdict::None
            && wrapped(board).is_ok_and(|wrapped| verdict(&wrapped) != Verdict::None)
    }
}

fn wrapped(board: &pipes::Board) -> Result<pipes::Board, pipes::BoardError> {
    let mut wrapped = pipes::Board::new(board.layout().with_wrap(true), board.tiles().to_vec())?;
    board.walls().try_for_each(|(cell, side)| wrapped.add_wall(cell, side))?;
    Ok(wrapped)
}
