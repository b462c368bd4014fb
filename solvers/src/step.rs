//! Deductions as data, for explanations and hints.

use pipsmith_puzzles::pipes::Tile;
use pipsmith_puzzles::pips::Domino;
use pipsmith_puzzles::{Cell, Level};
use serde::Serialize;

use crate::Rule;

/// Something that a step proves about the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "fact", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Fact {
    /// Pipes: the cell's tile lies like this.
    Tile { cell: Cell, tile: Tile },
    /// Pipes: the cell's tile does not lie like this.
    NotTile { cell: Cell, tile: Tile },
    /// Pips: the cell does not show this face.
    NotFace { cell: Cell, face: u8 },
    /// Pips: no domino covers both cells.
    NotPair { cells: [Cell; 2] },
    /// Pips: this domino lies here, its first face on the first cell.
    Domino { domino: Domino, cells: [Cell; 2] },
    /// Pips: this domino does not lie this way here.
    NotDomino { domino: Domino, cells: [Cell; 2] },
}

/// One deduction, or a run of trivial ones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
    /// Whether a player would see it at a glance.
    #[serde(skip)]
    pub(crate) trivial: bool,
}

impl Step {
    pub(crate) fn new(rule: Rule, cells: Vec<Cell>, text: String, facts: Vec<Fact>) -> Self {
        Self { rule, level: rule.level(), cells, text, facts, trivial: false }
    }

    pub(crate) fn trivial(self) -> Self {
        Self { trivial: true, ..self }
    }
}

/// Joins each run of trivial steps of one rule into a single step, which spells out only the first.
pub fn fold_trivial(steps: &[Step]) -> Vec<Step> {
    let fold = |run: &[Step]| {
        let mut folded = run[0].clone();
        let more: Vec<Cell> = run[1..].iter().flat_map(|step| step.cells.iter().copied()).collect();
        if !more.is_empty() {
            let likewise = match folded.rule {
                Rule::Edges => "Borders and neighbours then fix",
                Rule::TwoEnds => "The same goes for the ends at",
                _ => "The same kind of check narrows",
            };
            folded.text += &format!(" {likewise} {}.", some_of(&more));
        }
        folded.cells.extend(more);
        folded.facts.extend(run[1..].iter().flat_map(|step| &step.facts));
        folded
    };
    steps.chunk_by(|a, b| a.trivial && b.trivial && a.rule == b.rule).map(fold).collect()
}

/// `a`, `a and b`, `a, b and c`, with any conjunction.
pub(crate) fn list<T: ToString>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A list of cells, cut short if it is long.
pub(crate) fn some_of(cells: &[Cell]) -> String {
    const SHOWN: usize = 5;
    if cells.len() <= SHOWN + 1 {
        return list(cells, "and");
    }
    list(cells[..SHOWN].iter().map(Cell::to_string).chain([format!("{} more", cells.len() - SHOWN)]), "and")
}
