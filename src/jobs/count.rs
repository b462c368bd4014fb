//! The number of a puzzle's solutions.

use std::fmt;
use std::str::FromStr;

use pipsmith_puzzles::{Puzzle as Board, text_value};
use pipsmith_solvers::{BigUint, pips};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::engine::Solver;
use crate::of::Marker;
use crate::{Error, Limits, Puzzle, RuleSet, Search};

/// A whole number of any size. It compares with a `u64`, and serialises as a string of digits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(BigUint);

impl Number {
    /// The number as a `u64`, or `None` if it is too large.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

impl PartialEq<u64> for Number {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl PartialOrd<u64> for Number {
    fn partial_cmp(&self, other: &u64) -> Option<std::cmp::Ordering> {
        self.0.partial_cmp(&BigUint::from(*other))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Number {
    type Err = &'static str;

    fn from_str(digits: &str) -> Result<Self, Self::Err> {
        digits.parse().map(Self).map_err(|_| "write a whole number in digits")
    }
}

text_value!(Number, { "type": "string", "pattern": "^[0-9]+$" });

/// The options of a count.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct CountOptions {
    /// For Pips, count the different grids of numbers.
    #[cfg_attr(feature = "cli", arg(long))]
    pub pip_grids: bool,
    /// The engine and its rules.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: Search,
}

impl CountOptions {
    /// The argument for [`Puzzle::count_with`].
    pub fn search(self) -> Search {
        self.search.pip_grids(self.pip_grids)
    }
}

/// The number of a puzzle's solutions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Count {
    /// The number of solutions.
    pub solutions: Number,
    /// False if the budget ran out, in which case `solutions` is a lower bound.
    pub exact: bool,
    /// The number of different pip grids, for Pips and if [`Search::pip_grids`] was set.
    pub pip_grids: Option<Number>,
    /// False if the budget ran out, in which case `pip_grids` is a lower bound.
    pub pip_grids_exact: bool,
    /// The search nodes used to count the solutions.
    pub nodes: u64,
}

impl Count {
    pub(crate) fn new(count: pipsmith_solvers::Count, grids: Option<pipsmith_solvers::Count>) -> Self {
        Self {
            solutions: Number(count.solutions),
            exact: count.exact,
            pip_grids_exact: grids.as_ref().is_none_or(|grids| grids.exact),
            pip_grids: grids.map(|grids| Number(grids.solutions)),
            nodes: count.effort.nodes,
        }
    }
}

impl<K: Marker> Puzzle<K> {
    /// Counts the puzzle's solutions without listing them.
    pub fn count(&self, limits: &Limits) -> Count {
        Count::new(Solver::Main(&self.entry.puzzle, RuleSet::Full).count(limits.to_budget()), None)
    }

    /// Like [`count`](Self::count), with another engine or other rules, or counting pip grids too. Fails if the
    /// engine cannot handle this puzzle.
    pub fn count_with(&self, search: Search, limits: &Limits) -> Result<Count, Error> {
        let mut pool = limits.to_budget().pool();
        let count = Solver::new(&self.entry.puzzle, search)?.count(pool.rest());
        pool.spend(count.effort);
        let grids = match &self.entry.puzzle {
            Board::Pips(board, _) if search.pip_grids => Some(pips::count_pip_grids(board, pool.rest())),
            _ => None,
        };
        Ok(Count::new(count, grids))
    }
}
