//! What a request demands of the way that a puzzle is solved, beyond its level.

use std::ops::RangeInclusive;

use pipsmith_puzzles::{Level, Puzzle};
use pipsmith_solvers::{Grade, Meter, Rule, Ungraded, moves, walk_through};

use crate::{Refusal, refuse};

/// A missing rule counts as much as an effort that is off by this many thousandths.
const MISS_OF_A_RULE: usize = 300;
/// While a rule is missing, this over the effort is added, since a harder puzzle needs more rules.
const PULL_TO_HARDER: f64 = 1e7;
/// The same as `MISS_OF_A_RULE` for each step by which a move is too long.
const MISS_OF_A_STEP: usize = 50;

/// The effort, the rules and the length of moves that a puzzle must have. The default demands nothing.
#[derive(Clone, Debug, Default)]
pub struct GradeTargets {
    /// The least and the most effort.
    pub effort: Option<RangeInclusive<f64>>,
    /// Rules that the grade must list.
    pub needs: Vec<Rule>,
    /// The most steps in any move of the walkthrough.
    pub max_steps: Option<usize>,
}

/// The number of steps by which the moves of a unique puzzle at `level` exceed `max_steps`, in total. Counting stops
/// once the total reaches `enough`.
pub(crate) fn excess_steps(
    puzzle: &Puzzle,
    level: Level,
    max_steps: usize,
    enough: usize,
    meter: &mut Meter,
) -> Result<usize, Ungraded> {
    // Explaining a step takes about as long as this many nodes of search.
    let nodes_per_step: u64 = if matches!(puzzle, Puzzle::Pips(..)) { 200 } else { 40 };
    let mut excess = 0;
    let mut hardest = Level::Easy;
    for keeps_to_level in [false, true] {
        // Hints may use a harder rule where that is shorter. Then `explain`, which may not, has moves of its own.
        let budget = meter.share(u64::MAX);
        let hints = match keeps_to_level {
            false => moves(puzzle, budget)?,
            true if hardest > level => walk_through(puzzle, budget)?.1,
            true => break,
        };
        for hint in hints {
            let hint = hint?;
            meter.charge(nodes_per_step * hint.length_in_steps() as u64)?;
            hardest = hint.steps.iter().map(|step| step.rule.level()).fold(hardest, Level::max);
            excess += hint.length_in_steps().saturating_sub(max_steps);
            if excess >= enough {
                return Ok(excess);
            }
        }
    }
    Ok(excess)
}

/// The lowest limit on steps that a level may have. Below it, searches ran for seconds and found nothing.
fn least_step_limit(level: Level, is_pips: bool) -> usize {
    match level {
        Level::Easy => 1,
        Level::Medium => 2,
        Level::Hard => 4,
        _ if is_pips => 10,
        _ => 6,
    }
}

/// How far an effort is outside a range, in thousandths of the nearer end. It is 0 only inside the range.
fn effort_miss(effort: f64, range: &RangeInclusive<f64>) -> usize {
    let nearest = effort.min(*range.end()).max(*range.start());
    (1000.0 * (effort - nearest).abs() / nearest.max(1.0)).ceil() as usize
}

impl GradeTargets {
    pub(crate) fn is_empty(&self) -> bool {
        self.options().next().is_none()
    }

    /// The lowest level of a puzzle that needs the rules; `None` if no rule is needed.
    pub(crate) fn least_level(&self) -> Option<Level> {
        self.needs.iter().map(|rule| rule.level()).max()
    }

    /// How far a grade is from the effort and the rules. It is 0 only if they are met.
    pub(crate) fn grade_miss(&self, grade: &Grade) -> usize {
        let missing = self.needs.iter().filter(|rule| !grade.rules.contains_key(rule)).count();
        let by_effort = match &self.effort {
            Some(range) => effort_miss(grade.effort, range),
            None => missing * (PULL_TO_HARDER / grade.effort) as usize,
        };
        MISS_OF_A_RULE * missing + by_effort
    }

    /// How far a puzzle's moves are from being short enough. This takes far longer than grading.
    pub(crate) fn steps_miss(
        &self,
        puzzle: &Puzzle,
        level: Level,
        meter: &mut Meter,
    ) -> Result<usize, Ungraded> {
        self.max_steps
            .map_or(Ok(0), |most| Ok(MISS_OF_A_STEP * excess_steps(puzzle, level, most, usize::MAX, meter)?))
    }

    /// The names of the options that are given.
    pub(crate) fn options(&self) -> impl Iterator<Item = &'static str> + use<> {
        let given = [
            ("effort", self.effort.is_some()),
            ("needs", !self.needs.is_empty()),
            ("max-steps", self.max_steps.is_some()),
        ];
        given.into_iter().filter_map(|(option, is_given)| is_given.then_some(option))
    }

    /// Refuses what no puzzle of this `level` can meet, whatever its size. Its kind of puzzle has only its `own_rules`.
    pub(crate) fn validate(&self, own_rules: &[Rule], level: Option<Level>) -> Result<(), Refusal> {
        if self.max_steps == Some(0) {
            return refuse(&["max-steps"], "every move has a step; for no limit, write none");
        }
        if let (Some(most), Some(level)) = (self.max_steps, level.or(self.least_level())) {
            let least = least_step_limit(level, own_rules.contains(&Rule::Domino));
            if most < least {
                return refuse(
                    &["max-steps"],
                    format!("the reasoning of {level} puzzles needs a limit of {least} or more"),
                );
            }
        }
        if let Some(rule) = self.needs.iter().find(|rule| !own_rules.contains(rule)) {
            let names: Vec<&str> = own_rules.iter().map(|rule| rule.name()).collect();
            return refuse(
                &["needs"],
                format!("this kind of puzzle has no rule {rule}; its rules are {}", names.join(", ")),
            );
        }
        match self.needs.iter().find(|rule| level.is_some_and(|level| rule.level() > level)) {
            Some(rule) => refuse(
                &["needs", "difficulty"],
                format!("a puzzle that needs {rule} is {} or harder", rule.level()),
            ),
            None => Ok(()),
        }
    }
}
