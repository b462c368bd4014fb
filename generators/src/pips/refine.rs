//! Walks from a planted draft to one with one solution at the right level, straying as little as it can.

use pipsmith_solvers::Meter;

use super::cells::Cells;
use super::draft::Draft;
use super::gap::{Gap, Gauge, Measured};
use super::plan::Idea;
use super::plant::plant;
use super::style::Style;
use super::vary::vary;
use crate::{GenerateError, Stream};

/// Changes tried without gain, for each domino, before the walk may stray further.
const PATIENCE_PER_DOMINO: usize = 4;
/// How much further it may then stray. Cutting a region in two costs 3.
const CONCESSION: usize = 2;
/// Changes tried for each domino, once the puzzle is sound, to win back some style.
const POLISH_PER_DOMINO: usize = 8;
/// Changes tried to add to a theme, times the dominoes. On a large board each costs far more to judge.
const POLISH_OF_A_THEME: usize = 14_000;

pub(super) struct Walk<'a> {
    pub draft: Draft<'a>,
    /// The change that is being tried.
    varied: Draft<'a>,
    idea: &'a Idea,
    pub gauge: Gauge<'a>,
    planted: Style,
    measured: Measured,
    distance: usize,
}

impl<'a> Walk<'a> {
    /// Starts from the nearest of a few drafts: the `first`, and more that are planted while none is promising.
    pub fn new(
        first: Draft<'a>,
        idea: &'a Idea,
        mut gauge: Gauge<'a>,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<Self, GenerateError> {
        let Draft { frame, brief, .. } = first;
        let mut measured = gauge.measure(&first, Gap::Open(usize::MAX), meter)?;
        let mut draft = first;
        for _ in 1..brief.tactics.plantings {
            if measured.gap <= Gap::Open(brief.tactics.promising_layings * frame.tiling.len()) {
                break;
            }
            let other = plant(frame, brief, idea, random);
            let others = gauge.measure(&other, measured.gap, meter)?;
            if others.gap < measured.gap {
                (draft, measured) = (other, others);
            }
        }
        let planted = Style::of(&draft);
        let distance = planted.distance(&planted);
        Ok(Self { varied: draft.clone(), draft, idea, gauge, planted, measured, distance })
    }

    pub fn gap(&self) -> Gap {
        self.measured.gap
    }

    /// Varies the draft, and returns how far that strays from the planted style, if no further than `reach`.
    fn try_change(&mut self, focus: Cells, reach: usize, random: &mut Stream) -> Option<usize> {
        // Mending takes longer than the rest, and seldom brings regions back to the plan.
        let is_in_reach = |varied: &Draft| Style::recut(varied, &self.planted) <= reach;
        vary(&self.draft, &mut self.varied, is_in_reach, self.idea, focus, random)?;
        Some(Style::of(&self.varied).distance(&self.planted)).filter(|&distance| distance <= reach)
    }

    fn keep_change(&mut self, distance: usize) {
        std::mem::swap(&mut self.draft, &mut self.varied);
        self.distance = distance;
    }

    /// Tries one change, and keeps it if it is no worse. To narrow the gap, it may stray as far as `reach`.
    /// Returns whether the gap narrowed.
    fn step(&mut self, reach: usize, random: &mut Stream, meter: &mut Meter) -> Result<bool, GenerateError> {
        meter.charge(1)?;
        let Some(distance) = self.try_change(self.measured.focus, reach.max(self.distance), random) else {
            return Ok(false);
        };
        let bar = self.gap();
        let measured = self.gauge.measure(&self.varied, bar, meter)?;
        if (measured.gap, distance) <= (bar, self.distance) {
            self.keep_change(distance);
            self.measured = measured;
        }
        Ok(measured.gap < bar)
    }

    /// Walks until the gap is closed, or it is stuck at `leeway` from the planted style.
    pub fn close(
        &mut self,
        leeway: usize,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<(), GenerateError> {
        let dominoes = self.draft.frame.tiling.len();
        let furthest = self.distance + leeway;
        // A large board always needs many more clues, so it need not be stuck to get some.
        let concession = CONCESSION.max(leeway / 6);
        let mut reach = self.distance;
        let mut idle = 0;
        while self.gap() != Gap::Closed && reach <= furthest {
            idle = if self.step(reach, random, meter)? { 0 } else { idle + 1 };
            if idle == PATIENCE_PER_DOMINO * dominoes {
                if self.is_hopeless(furthest - reach) {
                    break;
                }
                idle = 0;
                reach += concession;
            }
        }
        Ok(())
    }

    /// For a walk that is stuck, and may stray so much further.
    fn is_hopeless(&self, leeway: usize) -> bool {
        let Draft { frame, brief, .. } = self.draft;
        let hopeless = brief.tactics.hopeless_layings.map(|layings| (layings + leeway) * frame.tiling.len());
        matches!((self.gap(), hopeless), (Gap::Open(layings), Some(most)) if layings > most)
    }

    /// Wins back what style it can without widening the gap.
    pub fn polish(&mut self, random: &mut Stream, meter: &mut Meter) -> Result<(), GenerateError> {
        let dominoes = self.draft.frame.tiling.len();
        let has_theme = self.draft.brief.theme.is_some();
        let steps =
            if has_theme { POLISH_OF_A_THEME / dominoes.max(10) } else { POLISH_PER_DOMINO * dominoes };
        for _ in 0..steps {
            if self.distance == 0 {
                break;
            }
            // Few changes add to a theme, so those that merely keep it are taken too, to open the way.
            let reach = self.distance - usize::from(!has_theme);
            if let Some(distance) = self.try_change(0, reach, random)
                && self.gauge.measure(&self.varied, self.measured.gap, meter)?.gap <= self.gap()
            {
                self.keep_change(distance);
            }
        }
        Ok(())
    }
}
