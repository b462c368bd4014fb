//! How to solve a unique puzzle, step by step.

use pipsmith_wording::{HintText, folded_steps};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::of::Marker;
use crate::options::LanguageOptions;
use crate::{Error, Grade, Language, Limits, Puzzle, Step};

/// The options of an explanation.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// Give each reason and each trivial move a step of its own.
    #[cfg_attr(feature = "cli", arg(long))]
    pub unfolded: bool,
    /// The language.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub language: LanguageOptions,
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

impl<K: Marker> Puzzle<K> {
    /// Explains how to solve the puzzle from the start, in words and as data. There is one step for each move,
    /// but a run of trivial moves is folded into one step. Fails unless the puzzle is unique.
    pub fn explain(&self, limits: &Limits) -> Result<Explanation, Error> {
        self.explain_in(&Language::default(), false, limits)
    }

    /// Like [`explain`](Self::explain), with a step for every move and for each of its reasons.
    pub fn explain_unfolded(&self, limits: &Limits) -> Result<Explanation, Error> {
        self.explain_in(&Language::default(), true, limits)
    }

    /// Like [`explain`](Self::explain), or if `unfolded` like [`explain_unfolded`](Self::explain_unfolded), in any
    /// language.
    pub fn explain_in(
        &self,
        language: &Language,
        unfolded: bool,
        limits: &Limits,
    ) -> Result<Explanation, Error> {
        limits.run(|budget| {
            let (grade, moves) = pipsmith_solvers::walk_through(&self.entry.puzzle, budget)?;
            if !unfolded {
                return Ok::<_, pipsmith_solvers::Ungraded>(Explanation {
                    grade,
                    steps: folded_steps(moves, language)?,
                });
            }
            let mut steps = Vec::new();
            for hint in moves {
                steps.extend(HintText::new(&hint?, language).steps());
            }
            Ok(Explanation { grade, steps })
        })
    }
}
