//! A common interface to the solving engines.

use std::ops::ControlFlow;

use pipsmith_puzzles::{Puzzle, named_enum, pipes, pips};
use pipsmith_solvers::cover::{Pass, Reduction};
use pipsmith_solvers::sat::Encoding;
use pipsmith_solvers::{Budget, Check, Count, Effort, Options, RuleSet, Solutions};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Error;

named_enum! {
    /// A solver.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Engine {
        /// Propagation and search.
        #[default]
        Main = "main",
        /// Weighted exact cover, for Pips only.
        Cover = "cover",
        /// A SAT solver.
        Sat = "sat",
    }
}

/// Options for checking, counting and solving. The default is the main engine with all its rules.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct Search {
    /// The deduction rules to use. The basic rules are plain backtracking, for comparison.
    #[cfg_attr(feature = "cli", arg(long, default_value = "full", value_parser = crate::options::choice::<RuleSet>()))]
    pub rules: RuleSet,
    /// The solver: main, or a second one: sat, or for Pips also cover.
    #[cfg_attr(feature = "cli", arg(long, default_value_t, value_parser = crate::options::choice::<Engine>()))]
    pub engine: Engine,
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) cross_check: bool,
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) pip_grids: bool,
}

impl Default for Search {
    fn default() -> Self {
        Self { engine: Engine::Main, rules: RuleSet::Full, cross_check: false, pip_grids: false }
    }
}

impl Search {
    /// Sets the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the rules that the main engine deduces with.
    pub fn rules(self, rules: RuleSet) -> Self {
        Self { rules, ..self }
    }

    /// Sets whether a check also runs a second, independent engine and compares the results.
    pub fn cross_check(self, cross_check: bool) -> Self {
        Self { cross_check, ..self }
    }

    /// Sets whether a count of Pips also counts the different pip grids (the face on every cell).
    pub fn pip_grids(self, pip_grids: bool) -> Self {
        Self { pip_grids, ..self }
    }
}

/// A puzzle in the form that one engine works on.
pub(super) enum Solver<'a> {
    Main(&'a Puzzle, RuleSet),
    Cover(&'a pips::Board, Reduction<'a>),
    Sat(Encoding<'a>),
}

fn options(rules: RuleSet, budget: Budget) -> Options {
    Options::default().with_rules(rules).with_budget(budget)
}

fn solved_pipes(board: &pipes::Board) -> impl Fn(Vec<pipes::Tile>) -> Puzzle {
    |solution| Puzzle::Pipes(board.clone(), Some(solution))
}

fn solved_pips(board: &pips::Board) -> impl Fn(Vec<pips::Placement>) -> Puzzle {
    |solution| Puzzle::Pips(board.clone(), Some(solution))
}

impl<'a> Solver<'a> {
    pub fn new(puzzle: &'a Puzzle, Search { engine, rules, .. }: Search) -> Result<Self, Error> {
        let refusal = |message: &str| Error::refused(message).with_option("engine");
        match (engine, puzzle) {
            (Engine::Main, _) => Ok(Self::Main(puzzle, rules)),
            (Engine::Cover, Puzzle::Pips(board, _)) => {
                Ok(Self::Cover(board, Reduction::new(board, Pass::ALL)))
            }
            (Engine::Sat, _) => {
                Encoding::new(puzzle).map(Self::Sat).map_err(|error| refusal(&error.to_string()))
            }
            (Engine::Cover, _) => {
                Err(refusal("the engine cover is for Pips; the second engine for Pipes is sat"))
            }
        }
    }

    /// The solver that is independent of `engine`, for a cross-check.
    pub fn other_than(puzzle: &'a Puzzle, engine: Engine) -> Result<Self, Error> {
        let other = match (engine, puzzle) {
            (Engine::Main, Puzzle::Pipes(..)) => Engine::Sat,
            (Engine::Main, Puzzle::Pips(..)) => Engine::Cover,
            _ => Engine::Main,
        };
        Self::new(puzzle, Search::default().engine(other))
    }

    pub fn check(&self, budget: Budget) -> Check<Puzzle> {
        match self {
            Self::Main(puzzle, rules) => pipsmith_solvers::check(puzzle, &options(*rules, budget)),
            Self::Cover(board, reduction) => reduction.check(budget).map(solved_pips(board)),
            Self::Sat(encoding) => encoding.check(budget),
        }
    }

    pub fn first_two(&self, budget: Budget) -> Solutions<Puzzle> {
        match self {
            Self::Main(puzzle, rules) => pipsmith_solvers::solve(puzzle, 2, &options(*rules, budget)),
            Self::Cover(board, reduction) => reduction.solve(2, budget).map(solved_pips(board)),
            Self::Sat(encoding) => encoding.solve(2, budget),
        }
    }

    pub fn count(&self, budget: Budget) -> Count {
        match self {
            Self::Main(puzzle, rules) => pipsmith_solvers::count(puzzle, &options(*rules, budget)),
            Self::Cover(_, reduction) => reduction.problem().count(budget),
            Self::Sat(encoding) => encoding.count(budget),
        }
    }

    /// Calls `visit` with each solution until `visit` breaks. The flag returned is false if the budget ran out.
    pub fn for_each_solution(
        &self,
        budget: Budget,
        visit: &mut dyn FnMut(Puzzle) -> ControlFlow<()>,
    ) -> (bool, Effort) {
        use pipsmith_solvers::{pipes, pips};
        match self {
            Self::Main(Puzzle::Pipes(board, _), rules) => {
                pipes::for_each_solution(board, &options(*rules, budget), &mut |s| {
                    visit(solved_pipes(board)(s))
                })
            }
            Self::Main(Puzzle::Pips(board, _), rules) => {
                pips::for_each_solution(board, &options(*rules, budget), &mut |s| {
                    visit(solved_pips(board)(s))
                })
            }
            Self::Cover(board, reduction) => {
                reduction.for_each_solution(budget, |s| visit(solved_pips(board)(s)))
            }
            Self::Sat(encoding) => encoding.for_each_solution(budget, visit),
        }
    }
}
