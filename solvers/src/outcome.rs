//! What the solvers of both puzzles return.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use num_bigint::BigUint;
use pipsmith_puzzles::{Cell, Level, named_enum};

use crate::{Budget, Obstacle, OutOfBudget, Rule};
use schemars::JsonSchema;

named_enum! {
    /// How many solutions a puzzle has.
    pub enum Verdict {
        /// Exactly one. This is a proof.
        Unique = "unique",
        /// At least two.
        Multiple = "multiple",
        /// None.
        None = "none",
        /// The search ended before it could tell.
        Unknown = "unknown",
    }
}

impl Verdict {
    /// The verdict when `found` solutions are known. `complete` says that there are no others.
    pub(crate) fn of(found: usize, complete: bool) -> Self {
        match (found, complete) {
            (2.., _) => Self::Multiple,
            (_, false) => Self::Unknown,
            (1, true) => Self::Unique,
            (0, true) => Self::None,
        }
    }
}

/// Work done, in units that do not depend on the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// Branches and what-ifs tried.
    pub nodes: u64,
    /// Branches that ended in a contradiction.
    pub backtracks: u64,
}

/// Solutions of type `S`, up to some limit.
#[derive(Clone, Debug)]
pub struct Solutions<S> {
    /// The solutions that were found, all different.
    pub found: Vec<S>,
    /// False if the budget ran out before the limit or the last solution was reached.
    pub finished: bool,
    /// The work done.
    pub effort: Effort,
    /// Whether the search stopped at the limit, and so never looked for another solution.
    at_limit: bool,
}

/// A callback that receives each solution, and can stop the search by breaking. It is `dyn` so that each search is
/// compiled once, and not again for each caller.
pub type Visitor<'a, S> = &'a mut dyn FnMut(S) -> ControlFlow<()>;

impl<S> Solutions<S> {
    /// Collects the first `limit` solutions of a search. The search returns `false` if its budget ran out,
    /// and the work done.
    pub(crate) fn collect(limit: usize, search: impl FnOnce(Visitor<S>) -> (bool, Effort)) -> Self {
        let mut found = Vec::new();
        let (finished, effort) = search(&mut |solution| {
            found.push(solution);
            if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        Self { at_limit: found.len() >= limit.max(1), found, finished, effort }
    }

    /// The verdict. One solution is `Unique` only if the search went on to find that there is no other,
    /// so with a limit of 1 it is `Unknown`.
    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.found.len(), self.finished && !self.at_limit)
    }

    /// The same result with each solution converted.
    pub fn map<T>(self, convert: impl FnMut(S) -> T) -> Solutions<T> {
        Solutions {
            found: self.found.into_iter().map(convert).collect(),
            finished: self.finished,
            effort: self.effort,
            at_limit: self.at_limit,
        }
    }
}

/// Whether a puzzle is unique and, if not, where or why. `S` is a solution.
#[derive(Clone, Debug)]
pub struct Check<S> {
    /// The verdict.
    pub verdict: Verdict,
    /// Up to two different solutions.
    pub solutions: Vec<S>,
    /// The cells that are not the same in all solutions, in row order.
    pub ambiguous: Vec<Cell>,
    /// False if the budget ran out, so that more cells may be ambiguous.
    pub ambiguous_exact: bool,
    /// Why there is no solution, where a simple reason exists.
    pub reason: Option<Obstacle>,
    /// The work done.
    pub effort: Effort,
}

impl<S> Check<S> {
    /// Checks a puzzle in two runs that share a budget. The verdict and the solutions come from `two`, a
    /// search for two solutions. If the puzzle is not unique, `full_check` then supplies the ambiguous cells
    /// or the reason.
    pub(crate) fn from_search_and_details(
        budget: Budget,
        two: impl FnOnce(Budget) -> Solutions<S>,
        full_check: impl FnOnce(Budget) -> Self,
    ) -> Self {
        let mut pool = budget.pool();
        let two = two(pool.rest());
        let verdict = two.verdict();
        let mut effort = two.effort;
        if matches!(verdict, Verdict::Multiple | Verdict::None) {
            pool.spend(effort);
            let details = full_check(pool.rest());
            effort.nodes += details.effort.nodes;
            let ambiguous_exact = details.ambiguous_exact || verdict == Verdict::None;
            return Self { verdict, solutions: two.found, ambiguous_exact, effort, ..details };
        }
        let ambiguous_exact = two.finished;
        Self { verdict, solutions: two.found, ambiguous: Vec::new(), ambiguous_exact, reason: None, effort }
    }

    /// The same result with each solution converted.
    pub fn map<T>(self, convert: impl FnMut(S) -> T) -> Check<T> {
        let Self { verdict, solutions, ambiguous, ambiguous_exact, reason, effort } = self;
        let solutions = solutions.into_iter().map(convert).collect();
        Check { verdict, solutions, ambiguous, ambiguous_exact, reason, effort }
    }
}

/// A number of solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    /// The number, or a lower bound.
    pub solutions: BigUint,
    /// False if the budget ran out, so that there may be more.
    pub exact: bool,
    /// The work done.
    pub effort: Effort,
}

impl Count {
    /// Counts the solutions of a search one by one. The search returns `false` if its budget ran out, and the
    /// work done.
    pub(crate) fn by_listing<S>(search: impl FnOnce(Visitor<S>) -> (bool, Effort)) -> Self {
        let mut found = 0_u64;
        let (exact, effort) = search(&mut |_| {
            found += 1;
            ControlFlow::Continue(())
        });
        Self { solutions: found.into(), exact, effort }
    }
}

/// How hard a unique puzzle is.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Grade {
    /// The hardest reasoning needed.
    pub level: Level,
    /// From 0 to 100, a band of 25 for each level. It orders puzzles of one size.
    pub score: f64,
    /// The work of solving the puzzle, which rises with size and with harder reasoning. It is above 0.
    #[serde(default)]
    #[schemars(!default)]
    pub effort: f64,
    /// How often each rule was used. Unlike the other fields, this depends on the order of work.
    pub rules: BTreeMap<Rule, u64>,
}

/// The totals that a grader adds up while it solves. Only exactly rounded operations go into either sum, so
/// both are the same on every platform.
#[derive(Clone, Copy, Default)]
pub(crate) struct GradeTotals {
    /// Sets the score within the band of the level. It is at least 0, and about 1 for an average puzzle of
    /// its level.
    pub strain: f64,
    pub effort: f64,
}

impl Grade {
    pub(crate) fn new(rules: BTreeMap<Rule, u64>, GradeTotals { strain, effort }: GradeTotals) -> Self {
        let level = rules.keys().map(|rule| rule.level()).max().unwrap_or(Level::Easy);
        let hundredths = (2500.0 * strain / (1.0 + strain)).floor().min(2499.0);
        let score = (2500.0 * f64::from(level as u8) + hundredths) / 100.0;
        Self { level, score, effort: (100.0 * effort).round().max(1.0) / 100.0, rules }
    }

    /// How often the rules of one level were used.
    pub fn uses_at(&self, level: Level) -> u64 {
        self.rules.iter().filter(|(rule, _)| rule.level() == level).map(|(_, uses)| uses).sum()
    }

    /// Copies the level, score and effort to an entry.
    pub fn copy_to(&self, entry: &mut pipsmith_puzzles::Entry) {
        entry.level = Some(self.level);
        entry.score = Some(self.score);
        entry.effort = Some(self.effort);
    }
}

/// Why a puzzle has no level and no explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ungraded {
    /// The puzzle has no solution.
    #[error("it has no solution")]
    Unsolvable,
    /// The puzzle has several solutions.
    #[error("it has multiple solutions")]
    Ambiguous,
    /// The budget ran out.
    #[error("the budget ran out")]
    OutOfBudget,
    /// A deducer was asked to continue before it was given a board.
    #[error("deduction has not been started")]
    NotStarted,
}

impl Ungraded {
    /// The only solution, given the verdict and the solutions of a search for two. Any other verdict becomes
    /// an error.
    pub fn require_unique<S>(verdict: Verdict, mut solutions: Vec<S>) -> Result<S, Self> {
        match verdict {
            Verdict::Unique => solutions.pop().ok_or(Self::Unsolvable),
            Verdict::Multiple => Err(Self::Ambiguous),
            Verdict::None => Err(Self::Unsolvable),
            Verdict::Unknown => Err(Self::OutOfBudget),
        }
    }
}

impl From<OutOfBudget> for Ungraded {
    fn from(_: OutOfBudget) -> Self {
        Self::OutOfBudget
    }
}
