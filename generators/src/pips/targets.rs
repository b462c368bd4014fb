//! The targets of a Pips request: their defaults, their limits, and the sizes that suit them.

use std::ops::RangeInclusive;

use pipsmith_puzzles::{Level, counted};
use pipsmith_solvers::Rule;

use super::constraints::PipsStyle;
use super::request::Request;
use crate::{GradeTargets, Refusal, refuse};

/// The effort of a hard puzzle about which nothing else is asked. It spans a factor of two around the usual effort.
const USUAL_HARD_EFFORT: RangeInclusive<f64> = 62.0..=130.0;
/// The walkthrough of a larger puzzle takes longer than making it, so its moves are limited only on request.
const MAX_DOMINOES_WITH_USUAL_STEPS: usize = 20;
/// The grader charges this for placing a domino, whatever else it takes.
const LEAST_EFFORT_PER_DOMINO: f64 = 3.0;

/// A low effort does not shrink a puzzle below the Times' smallest, since its level would then mean little.
const FEWEST_DOMINOES_FOR_AN_EFFORT: usize = 4;

const RULES: [Rule; 9] = [
    Rule::Region,
    Rule::Cell,
    Rule::Domino,
    Rule::Tray,
    Rule::Leftover,
    Rule::Parity,
    Rule::WhatIf,
    Rule::LongWhatIf,
    Rule::NestedWhatIf,
];

/// The effort for each domino that the search reaches quickly.
fn usual_effort_per_domino(level: Option<Level>) -> RangeInclusive<f64> {
    match level {
        Some(Level::Easy) => 3.2..=4.0,
        Some(Level::Medium) => 4.8..=6.5,
        Some(Level::Hard) => 7.0..=18.0,
        Some(_) => 20.0..=100.0,
        None => 4.0..=18.0,
    }
}

impl Request {
    pub(super) fn targets_with_defaults(&self) -> GradeTargets {
        let has_size = self.dominoes.is_some() || self.shape.is_some() || self.limits.max_size.is_some();
        let is_plain = !has_size && self.restrictive_options().is_empty() && self.style == PipsStyle::Times;
        if is_plain && self.level == Some(Level::Hard) {
            return GradeTargets { effort: Some(USUAL_HARD_EFFORT), ..GradeTargets::default() };
        }
        self.targets.clone()
    }

    pub(super) fn usual_max_steps(&self, dominoes: usize) -> Option<usize> {
        let applies = !self.allows_any_steps
            && self.targets.max_steps.is_none()
            // No move with cases inside cases is short.
            && !self.targets.needs.contains(&Rule::NestedWhatIf)
            && dominoes <= MAX_DOMINOES_WITH_USUAL_STEPS;
        self.level.filter(|_| applies).map(|level| match level {
            Level::Easy => 5,
            Level::Medium => 8,
            Level::Hard => 11,
            _ => 60,
        })
    }

    /// The number nearest to `dominoes` that suits the requested effort, if there is one.
    pub(super) fn dominoes_for_effort(&self, dominoes: usize) -> usize {
        let Some(effort) = &self.targets.effort else { return dominoes };
        let usual = usual_effort_per_domino(self.level);
        let [fewest, most] =
            [(effort.start() / usual.end()).ceil(), effort.end() / usual.start()].map(|count| count as usize);
        dominoes.max(fewest).min(most).max(FEWEST_DOMINOES_FOR_AN_EFFORT).min(self.most_dominoes())
    }

    pub(super) fn check_targets(&self, dominoes: usize) -> Result<(), Refusal> {
        if let Some(option) = self.targets.options().next().filter(|_| self.raw) {
            return refuse(&[option, "raw"], "a raw puzzle is not graded");
        }
        self.targets.validate(&RULES, self.level)?;
        let least = LEAST_EFFORT_PER_DOMINO * dominoes as f64;
        if self.targets.effort.as_ref().is_some_and(|effort| *effort.end() < least) {
            let options: Vec<&str> =
                ["effort"].into_iter().chain(self.requested_count().map(|(_, option)| option)).collect();
            return refuse(
                &options,
                format!("a puzzle of {} has an effort of at least {least}", counted(dominoes, "domino")),
            );
        }
        Ok(())
    }
}
