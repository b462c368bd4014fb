//! Steers a board to a range of effort, to needing certain rules or to short moves, by hill climbing.

use pipsmith_puzzles::{Level, Puzzle};
use pipsmith_solvers::{Grade, Rule, Ungraded, pipes};

use super::repair::Repairer;
use crate::targets::GradeTargets;
use crate::{Refusal, refuse};

/// The search ends after this many changes in a row that come no nearer.
const PATIENCE: usize = 1000;
/// A change is one swap for every this many tiles, while the targets are far off.
const TILES_PER_SWAP: usize = 300;

const RULES: [Rule; 7] = [
    Rule::Edges,
    Rule::TwoEnds,
    Rule::Loop,
    Rule::Island,
    Rule::WhatIf,
    Rule::LongWhatIf,
    Rule::NestedWhatIf,
];

/// Refuses targets that no board of this many tiles and this level can meet.
pub(super) fn validate(targets: &GradeTargets, tiles: usize, level: Option<Level>) -> Result<(), Refusal> {
    targets.validate(&RULES, level)?;
    let bounds = pipes::effort_bounds(tiles, level.unwrap_or(Level::Expert));
    match &targets.effort {
        Some(effort) if effort.end() < bounds.start() => refuse(
            &["effort", "size"],
            format!("a board of {tiles} tiles has an effort of at least {}", bounds.start()),
        ),
        Some(effort) if effort.start() > bounds.end() => {
            let options: &[&str] =
                if level.is_some() { &["effort", "size", "difficulty"] } else { &["effort", "size"] };
            refuse(
                options,
                format!("such a board of {tiles} tiles has an effort of at most {}", bounds.end()),
            )
        }
        _ => Ok(()),
    }
}

impl Repairer<'_> {
    /// The grade, or `None` if the board is not unique. Grading proves uniqueness afresh.
    pub fn grade(&mut self) -> Result<Option<Grade>, Ungraded> {
        self.meter.charge(self.tree.tiles.len() as u64)?;
        match pipes::grade(&self.board().map_err(|_| Ungraded::Unsolvable)?, self.meter.share(u64::MAX)) {
            Err(Ungraded::Ambiguous) => Ok(None),
            grade => grade.map(Some),
        }
    }

    /// How far a unique board with this grade is from the targets.
    fn distance(&mut self, targets: &GradeTargets, grade: &Grade) -> Result<usize, Ungraded> {
        let puzzle = Puzzle::Pipes(self.board().map_err(|_| Ungraded::Unsolvable)?, None);
        Ok(targets.grade_miss(grade) + targets.steps_miss(&puzzle, grade.level, self.meter)?)
    }

    /// Changes a unique board until it meets the targets, at `level` if there is one. No change is kept that loses one of
    /// the first `least_uses` uses of that level's rules. Returns the nearest grade, and whether the targets are met.
    pub fn steer_to_targets(
        &mut self,
        targets: &GradeTargets,
        level: Option<Level>,
        least_uses: u64,
    ) -> Result<(Grade, bool), Ungraded> {
        let mut best = self.grade()?.ok_or(Ungraded::Ambiguous)?;
        let mut nearest = self.distance(targets, &best)?;
        let is_allowed = |grade: &Grade| {
            level.is_none_or(|level| grade.level == level && grade.uses_at(level) >= least_uses)
        };
        let mut failures = 0;
        while nearest > 0 && failures < PATIENCE {
            failures += 1;
            let before = self.tree.clone();
            self.make_a_few_swaps()?;
            if let Some(grade) = self.grade()?.filter(is_allowed)
                && let distance = self.distance(targets, &grade)?
                && distance <= nearest
            {
                failures = if distance < nearest { 0 } else { failures };
                (best, nearest) = (grade, distance);
            } else {
                self.tree = before;
            }
        }
        Ok((best, nearest == 0))
    }

    /// Most swaps are where the easy rules stall, since a swap elsewhere seldom changes which rules are needed.
    fn make_a_few_swaps(&mut self) -> Result<(), Ungraded> {
        let area = self.tree.tiles.len();
        self.deduce(Some(Level::Easy))?;
        let stalled = self.deducer.undecided_cells().to_vec();
        for _ in 0..=self.random.below(area.div_ceil(TILES_PER_SWAP)) {
            let near = self.random.pick(&stalled).filter(|_| self.random.percent(60));
            let cell = near.map_or_else(|| self.random.below(area), |cell| cell as usize);
            self.swap_near(cell);
        }
        Ok(())
    }
}
