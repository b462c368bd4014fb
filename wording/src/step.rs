//! Steps in words, and the folding of moves into the steps of an explanation.

use pipsmith_puzzles::{Cell, Level};
use pipsmith_solvers::reason::pipes::{PipesClause, SHORT_LIST, truncated};
use pipsmith_solvers::reason::{Argument, Reason, Sentence};
use pipsmith_solvers::{Deduction, Fact, Moves, Rule, TrivialMoves, Ungraded, distinct};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{HintText, Language};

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
    /// The argument as data, from which the text is made.
    pub reason: Reason,
}

impl Step {
    pub(crate) fn new(Deduction { rule, cells, reason, facts }: Deduction, text: String) -> Self {
        Self { rule, level: rule.level(), cells, text, facts, reason }
    }
}

/// One step for several, with the rule of the hardest. `easiest` is the rule if there are no steps.
pub fn merge_steps(steps: &[Step], text: String, easiest: Rule) -> Step {
    let deduction = |step: &Step| {
        let Step { rule, cells, facts, reason, .. } = step.clone();
        Deduction { rule, cells, reason, facts }
    };
    Step::new(merged(steps.iter().map(deduction).collect(), easiest), text)
}

fn merged(deductions: Vec<Deduction>, easiest: Rule) -> Deduction {
    let hardest = deductions.iter().max_by_key(|deduction| deduction.rule.level());
    Deduction {
        rule: hardest.map_or(easiest, |deduction| deduction.rule),
        cells: distinct(deductions.iter().flat_map(|deduction| deduction.cells.iter().copied())),
        facts: deductions.iter().flat_map(|deduction| deduction.facts.iter().copied()).collect(),
        reason: Reason::new(
            hardest.map_or(Argument::Conflict, |deduction| deduction.reason.argument),
            deductions.into_iter().flat_map(|deduction| deduction.reason.sentences).collect(),
        ),
    }
}

/// The step for the next move. A run of trivial moves is one step, which explains only the first of them.
pub fn next_folded_step(moves: &mut Moves, language: &Language) -> Result<Option<Step>, Ungraded> {
    let Some(hint) = moves.next().transpose()? else { return Ok(None) };
    let text = HintText::new(&hint, language).text();
    let run = if hint.is_trivial { moves.skip_trivial()? } else { TrivialMoves::default() };
    let mut step = Step::new(merged(hint.steps, Rule::Choice), text);
    if !run.settled.is_empty() {
        let settled: Vec<Cell> = run.settled.iter().map(|&(cell, _)| cell).collect();
        let (cells, more) = truncated(&settled, SHORT_LIST);
        let mut rest =
            Sentence::stating(Argument::Sides, PipesClause::NextTiles { cells: cells.clone(), more });
        rest.cells = cells;
        step.text = format!("{} {}", step.text, language.sentence(&rest));
        step.reason.sentences.push(rest);
        step.cells = distinct(step.cells.into_iter().chain(run.cells));
        step.facts.extend(run.settled.into_iter().map(|(cell, tile)| Fact::Tile { cell, tile }));
    }
    Ok(Some(step))
}
