//! Walks from a planted draft to one with one solution at the right level, straying as little as it can.

use pipsmith_solvers::Meter;

use super::draft::Draft;
use super::gap::{Gap, Measured, measure};
use super::plan::Idea;
use super::style::Style;
use super::vary::vary;
use crate::{GenerateError, Stream};

/// Changes tried without gain, for each domino, before the walk may stray further.
const PATIENCE_PER_DOMINO: usize = 6;
/// How much further it may then stray. Cutting a region in two costs 3.
const CONCESSION: usize = 2;
/// Now and then, in percent, a change may add this many solutions. That leaves dead ends, and saves a quarter
/// of the time.
const CHANCE_OF_A_RETREAT: usize = 15;
const RETREAT: usize = 3;
/// Changes tried for each domino, once the puzzle is sound, to win back some style.
const POLISH_PER_DOMINO: usize = 10;
/// Changes tried to add to a theme, times the dominoes. On a large board each costs far more to judge.
const POLISH_OF_A_THEME: usize = 14_000;

pub(super) struct Walk<'a> {
    pub draft: Draft<'a>,
    idea: &'a Idea,
    planted: Style,
    measured: Measured,
    /// The narrowest that the gap has been.
    best: Gap,
    distance: usize,
}

impl<'a> Walk<'a> {
    pub fn new(draft: Draft<'a>, idea: &'a Idea, meter: &mut Meter) -> Result<Self, GenerateError> {
        let planted = Style::of(&draft);
        let measured = measure(&draft, Gap::Open(usize::MAX), meter)?;
        Ok(Self { draft, idea, planted, measured, best: measured.gap, distance: planted.distance(&planted) })
    }

    pub fn gap(&self) -> Gap {
        self.measured.gap
    }

    /// Tries one change, and keeps it if it is no worse. To narrow the gap, it may stray as far as `reach`.
    /// Returns whether the gap narrowed.
    fn step(&mut self, reach: usize, random: &mut Stream, meter: &mut Meter) -> Result<bool, GenerateError> {
        meter.charge(1)?;
        let Some(varied) = vary(&self.draft, self.idea, self.measured.focus, random) else {
            return Ok(false);
        };
        let distance = Style::of(&varied).distance(&self.planted);
        if distance > reach.max(self.distance) {
            return Ok(false);
        }
        let bar = match self.gap() {
            Gap::Ambiguous(solutions) if distance <= self.distance && random.percent(CHANCE_OF_A_RETREAT) => {
                Gap::Ambiguous(solutions + RETREAT)
            }
            gap => gap,
        };
        let measured = measure(&varied, bar, meter)?;
        let is_nearer = measured.gap < self.best;
        self.best = self.best.min(measured.gap);
        if (measured.gap, distance) <= (bar, self.distance) {
            (self.draft, self.measured, self.distance) = (varied, measured, distance);
        }
        Ok(is_nearer)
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
                idle = 0;
                reach += concession;
            }
        }
        Ok(())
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
            let Some(varied) = vary(&self.draft, self.idea, 0, random) else { continue };
            let distance = Style::of(&varied).distance(&self.planted);
            // Few changes add to a theme, so those that merely keep it are taken too, to open the way.
            let is_promising = distance < self.distance || (distance == self.distance && has_theme);
            if is_promising && measure(&varied, self.gap(), meter)?.gap <= self.gap() {
                (self.draft, self.distance) = (varied, distance);
            }
        }
        Ok(())
    }
}
