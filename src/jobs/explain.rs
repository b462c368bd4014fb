//! How to solve a unique puzzle, step by step.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::of::Marker;
use crate::{Cell, Error, Fact, Grade, Level, Limits, Puzzle, Rule};

/// One reason, a move with all its reasons, or a run of trivial moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Step {
    /// The rule used.
    pub rule: Rule,
    /// The level of that rule.
    pub level: Level,
    /// The cells to look at.
    pub cells: Vec<Cell>,
    /// The reasoning, for a player.
    pub text: String,
    /// What is now known.
    pub facts: Vec<Fact>,
}

impl Step {
    pub(super) fn from_solver(step: pipsmith_solvers::Step) -> Self {
        Self { rule: step.rule, level: step.level, cells: step.cells, text: step.text, facts: step.facts }
    }
}

/// The options of an explanation.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// Give each reason and each trivial move a step of its own.
    #[cfg_attr(feature = "cli", arg(long))]
    pub unfolded: bool,
}

/// The moves that solve a unique puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Explanation {
    /// The puzzle's level, score and effort.
    pub grade: Grade,
    /// The moves in order. They use no rule above the puzzle's level.
    pub steps: Vec<Step>,
}

impl Explanation {
    fn new(grade: Grade, steps: Vec<pipsmith_solvers::Step>) -> Self {
        Self { grade, steps: steps.into_iter().map(Step::from_solver).collect() }
    }
}

impl<K: Marker> Puzzle<K> {
    /// Explains how to solve the puzzle from the start, in words and as data. There is one step for each move,
    /// but a run of trivial moves is folded into one step. Fails unless the puzzle is unique.
    pub fn explain(&self, limits: &Limits) -> Result<Explanation, Error> {
        self.explain_with(ExplainOptions::default(), limits)
    }

    /// Like [`explain`](Self::explain), with a step for every move and for each of its reasons.
    pub fn explain_unfolded(&self, limits: &Limits) -> Result<Explanation, Error> {
        self.explain_with(ExplainOptions { unfolded: true }, limits)
    }

    /// Like [`explain`](Self::explain), with options.
    pub fn explain_with(&self, options: ExplainOptions, limits: &Limits) -> Result<Explanation, Error> {
        let (grade, steps) =
            limits.run(|budget| pipsmith_solvers::walk_through(&self.entry.puzzle, budget))?;
        Ok(Explanation::new(
            grade,
            if options.unfolded { steps } else { pipsmith_solvers::fold_trivial(&steps) },
        ))
    }
}
