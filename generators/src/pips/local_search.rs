//! Walks from a planted draft to one with one solution at the right level, straying as little as it can.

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

/// Changes tried without gain, for each domino, before the walk may stray further.
const PATIENCE_PER_DOMINO: usize = 4;
/// How much further it may then stray. Cutting a region in two costs 3.
const DRIFT_STEP: usize = 2;
/// Changes tried for each domino, once the puzzle is sound, to win back some style.
const POLISH_PER_DOMINO: usize = 8;
/// Changes tried to add to a theme, times the dominoes. On a large board each costs far more to judge.
const POLISH_OF_A_THEME: usize = 14_000;

pub(super) struct LocalSearch<'a> {
    pub candidate: Candidate<'a>,
    /// The change that is being tried.
    mutated: Candidate<'a>,
    plan: &'a CluePlan,
    pub scorer: CandidateScorer<'a>,
    planted: Style,
    evaluation: Evaluation,
    distance: usize,
}

impl<'a> LocalSearch<'a> {
    /// Starts from the nearest of a few drafts: the `first`, and more that are planted while none is promising.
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

    /// Varies the draft, and returns how far that strays from the planted style, if no further than `allowed`.
    fn try_change(&mut self, focus: Cells, allowed: usize, random: &mut Stream) -> Option<usize> {
        // Mending takes longer than the rest, and seldom brings regions back to the plan.
        let is_allowed = |mutated: &Candidate| Style::region_distance(mutated, &self.planted) <= allowed;
        mutate(&self.candidate, &mut self.mutated, is_allowed, self.plan, focus, random)?;
        Some(Style::of(&self.mutated).distance(&self.planted)).filter(|&distance| distance <= allowed)
    }

    fn keep_change(&mut self, distance: usize) {
        std::mem::swap(&mut self.candidate, &mut self.mutated);
        self.distance = distance;
    }

    /// Tries one change, and keeps it if it is no worse. To narrow the gap, it may stray as far as `allowed`.
    /// Returns whether the gap narrowed.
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

    /// Walks until the gap is closed, or it is stuck at `max_drift` from the planted style.
    pub fn run(
        &mut self,
        max_drift: usize,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<(), GenerateError> {
        let dominoes = self.candidate.geometry.tiling.len();
        let furthest = self.distance + max_drift;
        // A large board always needs many more clues, so it need not be stuck to get some.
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

    /// For a walk that is stuck, and may stray so much further.
    fn is_hopeless(&self, max_drift: usize) -> bool {
        let Candidate { geometry, constraints, .. } = self.candidate;
        let hopeless = constraints
            .tuning
            .hopeless_placements
            .map(|placements| (placements + max_drift) * geometry.tiling.len());
        matches!((self.score(), hopeless), (CandidateScore::Undecided(placements), Some(most)) if placements > most)
    }

    /// Wins back what style it can without widening the gap.
    pub fn polish(&mut self, random: &mut Stream, meter: &mut Meter) -> Result<(), GenerateError> {
        let dominoes = self.candidate.geometry.tiling.len();
        let has_theme = self.candidate.constraints.theme.is_some();
        let steps =
            if has_theme { POLISH_OF_A_THEME / dominoes.max(10) } else { POLISH_PER_DOMINO * dominoes };
        for _ in 0..steps {
            if self.distance == 0 {
                break;
            }
            // Few changes add to a theme, so those that merely keep it are taken too, to open the way.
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
