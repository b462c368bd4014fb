//! How to solve a unique puzzle, step by step.

use pipsmith_wording::{HintText, next_folded_step};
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
        let mut steps = Vec::new();
        let grade = self.for_each_step(language, unfolded, limits, |step| {
            steps.push(step);
            Ok::<(), Error>(())
        })?;
        Ok(Explanation { grade, steps })
    }

    /// Like [`explain_in`](Self::explain_in), but hands over each step as it is found, and returns only the grade. On a
    /// huge board, that takes far less memory.
    pub fn for_each_step<E: From<Error>>(
        &self,
        language: &Language,
        unfolded: bool,
        limits: &Limits,
        mut visit: impl FnMut(Step) -> Result<(), E>,
    ) -> Result<Grade, E> {
        let (grade, mut moves) =
            limits.run(|budget| pipsmith_solvers::walk_through(&self.entry.puzzle, budget))?;
        if unfolded {
            for hint in moves {
                let hint = hint.map_err(|cause| limits.error(cause))?;
                HintText::new(&hint, language).steps().into_iter().try_for_each(&mut visit)?;
            }
        } else {
            while let Some(step) =
                next_folded_step(&mut moves, language).map_err(|cause| limits.error(cause))?
            {
                visit(step)?;
            }
        }
        Ok(grade)
    }
}
