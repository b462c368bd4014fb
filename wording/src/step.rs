//! Steps in words, and the folding of moves into the steps of an explanation.

use pipsmith_puzzles::{Cell, Level};
use pipsmith_solvers::reason::pipes::{PipesClause, SHORT_LIST, truncated};
use pipsmith_solvers::reason::{Argument, Reason, Sentence};
use pipsmith_solvers::{Deduction, Fact, Hint, Rule, distinct};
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
    let hardest = steps.iter().max_by_key(|step| step.level);
    let argument = hardest.map_or(Argument::Conflict, |step| step.reason.argument);
    let sentences = steps.iter().flat_map(|step| step.reason.sentences.iter().cloned()).collect();
    let merged = Deduction {
        rule: hardest.map_or(easiest, |step| step.rule),
        cells: distinct(steps.iter().flat_map(|step| step.cells.iter().copied())),
        reason: Reason::new(argument, sentences),
        facts: steps.iter().flat_map(|step| step.facts.iter().copied()).collect(),
    };
    Step::new(merged, text)
}

/// A step for each move. A run of trivial moves is one step, which explains only the first of them.
pub fn folded_steps<E>(
    moves: impl Iterator<Item = Result<Hint, E>>,
    language: &Language,
) -> Result<Vec<Step>, E> {
    let is_trivial = |next: &Result<Hint, E>| next.as_ref().is_ok_and(|hint| hint.is_trivial);
    let mut moves = moves.peekable();
    let mut steps = Vec::new();
    while let Some(hint) = moves.next().transpose()? {
        let words = HintText::new(&hint, language);
        let mut step = merge_steps(&words.steps(), words.text(), Rule::Choice);
        let mut settled = Vec::new();
        while let Some(next) = moves.next_if(|next| hint.is_trivial && is_trivial(next)).transpose()? {
            settled.extend(next.cells);
            for deduction in next.steps {
                step.cells.extend(deduction.cells);
                step.facts.extend(deduction.facts);
            }
        }
        if !settled.is_empty() {
            let (cells, more) = truncated(&settled, SHORT_LIST);
            let mut rest =
                Sentence::stating(Argument::Sides, PipesClause::NextTiles { cells: cells.clone(), more });
            rest.cells = cells;
            step.text = format!("{} {}", step.text, language.sentence(&rest));
            step.reason.sentences.push(rest);
            step.cells = distinct(step.cells);
        }
        steps.push(step);
    }
    Ok(steps)
}
