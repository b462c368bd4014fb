//! Deductions as data, for explanations and hints.

use pipsmith_puzzles::pipes::Tile;
use pipsmith_puzzles::pips::Domino;
use pipsmith_puzzles::{Cell, Level};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Rule;
use crate::words::{distinct, short_list};

/// Something that a step proves about the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "fact", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Fact {
    /// Pipes: the cell's tile has this rotation.
    Tile { cell: Cell, tile: Tile },
    /// Pipes: the cell's tile does not have this rotation.
    NotTile { cell: Cell, tile: Tile },
    /// Pips: the cell does not show this face.
    NotFace { cell: Cell, face: u8 },
    /// Pips: no domino covers both cells.
    NotPair { cells: [Cell; 2] },
    /// Pips: this domino lies here, with its first face on the first cell.
    Domino { domino: Domino, cells: [Cell; 2] },
    /// Pips: this domino does not lie this way here.
    NotDomino { domino: Domino, cells: [Cell; 2] },
}

/// One reason, a move with all its reasons, or a run of trivial moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
    #[serde(skip)]
    pub(crate) folding: Folding,
}

/// How [`fold_trivial`] treats a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Folding {
    /// The step is a whole move.
    Alone,
    /// The step is a whole move that a player would see at a glance.
    Trivial,
    /// The step is a reason that leads up to a move.
    Reason,
    /// The step ends a move. The text is that of the whole move.
    Conclusion(String),
}

impl Step {
    pub(crate) fn new(rule: Rule, cells: Vec<Cell>, text: String, facts: Vec<Fact>) -> Self {
        Self { rule, level: rule.level(), cells, text, facts, folding: Folding::Alone }
    }

    /// Merges the next step into this one, which takes the harder of the two rules.
    pub(crate) fn absorb(&mut self, next: Self) {
        if next.level > self.level {
            self.rule = next.rule;
            self.level = next.level;
        }
        self.text = format!("{} {}", self.text, next.text).trim().to_owned();
        self.cells = distinct(self.cells.iter().copied().chain(next.cells));
        self.facts = distinct(self.facts.iter().copied().chain(next.facts));
    }

    pub(crate) fn trivial(self) -> Self {
        Self { folding: Folding::Trivial, ..self }
    }
}

/// Merges each move and its reasons into one step. Also merges each run of trivial moves into one step, which
/// explains only the first of them.
pub fn fold_trivial(steps: &[Step]) -> Vec<Step> {
    let go_together = |first: &Step, second: &Step| {
        first.folding == Folding::Reason
            || (first.folding == Folding::Trivial && second.folding == Folding::Trivial)
    };
    steps.chunk_by(go_together).map(fold).collect()
}

fn fold(run: &[Step]) -> Step {
    let last = &run[run.len() - 1];
    let settled: Vec<Cell> = run[1..].iter().filter_map(|step| step.cells.first().copied()).collect();
    let (rule, text) = match &last.folding {
        Folding::Conclusion(whole) => {
            (run.iter().max_by_key(|step| step.level).unwrap_or(last).rule, whole.clone())
        }
        Folding::Trivial if run.len() > 1 => (
            run[0].rule,
            format!(
                "{} Next come these tiles, each settled by its sides alone: {}.",
                run[0].text,
                short_list(&settled)
            ),
        ),
        _ => (last.rule, run.iter().map(|step| &*step.text).collect::<Vec<_>>().join(" ")),
    };
    let cells = distinct(run.iter().flat_map(|step| step.cells.iter().copied()));
    Step::new(rule, cells, text, run.iter().flat_map(|step| step.facts.iter().copied()).collect())
}

/// Merges each step that has no text, no fact or no cell into the step after it. The last step is always
/// kept.
pub(crate) fn merge_empty_steps(steps: Vec<Step>) -> Vec<Step> {
    let mut merged: Vec<Step> = Vec::with_capacity(steps.len());
    for step in steps {
        match merged.last_mut() {
            Some(last) if last.text.is_empty() || last.facts.is_empty() || last.cells.is_empty() => {
                last.rule = if step.level >= last.level { step.rule } else { last.rule };
                last.absorb(step);
            }
            _ => merged.push(step),
        }
    }
    merged
}
