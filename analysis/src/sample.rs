//! The row of a single board.

use pipsmith_puzzles::{Level, Puzzle};
use pipsmith_solvers::{RuleSet, Verdict};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Boards;

/// One board of an experiment. A field that the experiment does not measure is `None`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SampleRow {
    /// The conditions of the board.
    #[serde(flatten)]
    pub boards: Boards,
    /// The number of the board among those with these conditions, from 0.
    pub index: u64,
    /// The rules of the search.
    pub rules: Option<RuleSet>,
    /// The backtracks: to the first solution in `difficulty`, and to the verdict in `uniqueness`.
    pub backtracks: Option<u64>,
    /// Whether the budget ran out. The `backtracks` are then a lower bound.
    pub censored: bool,
    /// Whether the board is unique.
    pub verdict: Option<Verdict>,
    /// The level that was asked for.
    pub level: Option<Level>,
    /// The effort of the puzzle, if one was made.
    pub effort: Option<f64>,
    /// The `id` of the puzzle.
    pub id: Option<String>,
    /// For a raw board, the seed from which `gen pipes` or `gen pips --raw` makes it again, at this `index`.
    pub board_seed: Option<String>,
}

impl SampleRow {
    pub(crate) fn new(boards: Boards, puzzle: Option<&Puzzle>) -> Self {
        Self {
            boards,
            index: 0,
            rules: None,
            backtracks: None,
            censored: false,
            verdict: None,
            level: None,
            effort: None,
            id: puzzle.map(|puzzle| puzzle.id().to_string()),
            board_seed: None,
        }
    }
}
