//! A local search from a planted candidate to a unique one at the requested level.
//!
//! The search departs from the planted style only when it stalls. That departure is its **drift**, measured by
//! [`Style::distance`]. A last pass restores as much of the style as it can.

use pipsmith_solvers::Meter;

use super::candidate::Candidate;
use super::cells::Cells;
use super::clue_plan::CluePlan;
use super::mutate::mutate;
use super::plant::plant;
use super::score::{CandidateScore, Evaluation};
use super::scorer::CandidateScorer;
use super::style::Style;
use crate::{GenerateError, Stream};

/// How many mutations per domino may fail to improve the score before more drift is allowed.
const PATIENCE_PER_DOMINO: usize = 4;
/// How much more drift is then allowed. Cutting a region in two costs 3.
const DRIFT_STEP: usize = 2;
/// How many mutations per domino are tried on a finished puzzle, to restore some of its style.
const POLISH_PER_DOMINO: usize = 8;
/// Divided by the number of dominoes, how many mutations are tried to add sums to a theme. A large board gets
/// fewer, because each costs far more to score.
const POLISH_OF_A_THEME: usize = 14_000;

pub(super) struct LocalSearch<'a> {
    pub candidate: Candidate<'a>,
    /// The mutated copy of `candidate` that is being tried.
    mutated: Candidate<'a>,
    plan: &'a CluePlan,
    pub scorer: CandidateScorer<'a>,
    planted: Style,
    evaluation: Evaluation,
    distance: usize,
}

impl<'a> LocalSearch<'a> {
    /// Starts from the best of a few candidates: `first`, and more that are planted until one is promising.
    pub fn new(
        first: Candidate<'a>,
        plan: &'a CluePlan,
        mut scorer: CandidateScorer<'a>,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<Self, GenerateError> {
        let Candidate { geometry, constraints, .. } = first;
        let mut evaluation = scorer.evaluate(&first, CandidateScore::Undecided(usize::MAX), meter)?;
        let mut candidate = first;
        for _ in 1..constraints.tuning.starting_candidates {
            if evaluation.score
                <= CandidateScore::Undecided(constraints.tuning.promising_placements * geometry.tiling.len())
            {
                break;
            }
            let other = plant(geometry, constraints, plan, random);
            let other_evaluation = scorer.evaluate(&other, evaluation.score, meter)?;
            if other_evaluation.score < evaluation.score {
                (candidate, evaluation) = (other, other_evaluation);
            }
        }
        let planted = Style::of(&candidate);
        let distance = planted.distance(&planted);
        Ok(Self { mutated: candidate.clone(), candidate, plan, scorer, planted, evaluation, distance })
    }

    pub fn score(&self) -> CandidateScore {
        self.evaluation.score
    }

    /// Writes a mutation of the candidate to `mutated`, and returns its drift. `None` if the mutation does not
    /// apply, or drifts further than `allowed`.
    fn try_change(&mut self, focus: Cells, allowed: usize, random: &mut Stream) -> Option<usize> {
        // Redealing is the slowest part of a mutation and seldom reduces the drift, so the regions are checked
        // first.
        let is_allowed = |mutated: &Candidate| Style::region_distance(mutated, &self.planted) <= allowed;
        mutate(&self.candidate, &mut self.mutated, is_allowed, self.plan, focus, random)?;
        Some(Style::of(&self.mutated).distance(&self.planted)).filter(|&distance| distance <= allowed)
    }

    fn keep_change(&mut self, distance: usize) {
        std::mem::swap(&mut self.candidate, &mut self.mutated);
        self.distance = distance;
    }

    /// Tries one mutation, and keeps it if it is no worse. A mutation that improves the score may drift as far as
    /// `allowed`. Returns whether the score improved.
    fn step(
        &mut self,
        allowed: usize,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<bool, GenerateError> {
        meter.charge(1)?;
        let Some(distance) = self.try_change(self.evaluation.focus, allowed.max(self.distance), random)
        else {
            return Ok(false);
        };
        let to_beat = self.score();
        let evaluation = self.scorer.evaluate(&self.mutated, to_beat, meter)?;
        if (evaluation.score, distance) <= (to_beat, self.distance) {
            self.keep_change(distance);
            self.evaluation = evaluation;
        }
        Ok(evaluation.score < to_beat)
    }

    /// Searches until the candidate is finished, or the search has stalled at `max_drift`.
    pub fn run(
        &mut self,
        max_drift: usize,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<(), GenerateError> {
        let dominoes = self.candidate.geometry.tiling.len();
        let furthest = self.distance + max_drift;
        // A large board always needs many more clues than planned, so its drift is allowed in larger steps.
        let drift_step = DRIFT_STEP.max(max_drift / 6);
        let mut allowed = self.distance;
        let mut steps_without_gain = 0;
        while self.score() != CandidateScore::Finished && allowed <= furthest {
            steps_without_gain = if self.step(allowed, random, meter)? { 0 } else { steps_without_gain + 1 };
            if steps_without_gain == PATIENCE_PER_DOMINO * dominoes {
                if self.is_hopeless(furthest - allowed) {
                    break;
                }
                steps_without_gain = 0;
                allowed += drift_step;
            }
        }
        Ok(())
    }

    /// Whether a stalled search is too far from a unique puzzle to get there with `max_drift` more drift.
    fn is_hopeless(&self, max_drift: usize) -> bool {
        let Candidate { geometry, constraints, .. } = self.candidate;
        let hopeless = constraints
            .tuning
            .hopeless_placements
            .map(|placements| (placements + max_drift) * geometry.tiling.len());
        matches!((self.score(), hopeless), (CandidateScore::Undecided(placements), Some(most)) if placements > most)
    }

    /// Restores as much of the planted style as it can without making the score worse.
    pub fn polish(&mut self, random: &mut Stream, meter: &mut Meter) -> Result<(), GenerateError> {
        let dominoes = self.candidate.geometry.tiling.len();
        let has_theme = self.candidate.constraints.theme.is_some();
        let steps =
            if has_theme { POLISH_OF_A_THEME / dominoes.max(10) } else { POLISH_PER_DOMINO * dominoes };
        for _ in 0..steps {
            if self.distance == 0 {
                break;
            }
            // Few mutations add to a theme, so mutations that only keep it are accepted too, to cross plateaus.
            let allowed = self.distance - usize::from(!has_theme);
            if let Some(distance) = self.try_change(0, allowed, random)
                && self.scorer.evaluate(&self.mutated, self.evaluation.score, meter)?.score <= self.score()
            {
                self.keep_change(distance);
            }
        }
        Ok(())
    }
}
