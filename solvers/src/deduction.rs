//! One step of a hint, as data.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::Tile;
use pipsmith_puzzles::pips::Domino;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Rule;
use crate::collect::distinct;
use crate::reason::{Argument, Reason, Sentence};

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

/// One reason of a hint, before it is put into words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    /// The rule used.
    pub rule: Rule,
    /// The cells to look at.
    pub cells: Vec<Cell>,
    /// The argument.
    pub reason: Reason,
    /// What is now known.
    pub facts: Vec<Fact>,
}

impl Deduction {
    /// A sentence that has no cells of its own gets the deduction's.
    pub(crate) fn new(
        rule: Rule,
        argument: Argument,
        cells: Vec<Cell>,
        mut sentences: Vec<Sentence>,
        facts: Vec<Fact>,
    ) -> Self {
        for sentence in sentences.iter_mut().filter(|sentence| sentence.cells.is_empty()) {
            sentence.cells.clone_from(&cells);
        }
        Self { rule, cells, reason: Reason { argument, sentences }, facts }
    }

    pub(crate) fn of_sentence(rule: Rule, cells: Vec<Cell>, sentence: Sentence, facts: Vec<Fact>) -> Self {
        Self::new(rule, sentence.argument, cells, vec![sentence], facts)
    }

    pub(crate) fn is_silent(&self) -> bool {
        self.reason.sentences.is_empty()
    }

    /// Merges the next deduction into this one, which takes the harder of the two rules.
    pub fn absorb(&mut self, next: Self) {
        let is_harder = next.rule.level() > self.rule.level();
        if !next.is_silent() && (is_harder || self.is_silent()) {
            self.reason.argument = next.reason.argument;
        }
        if is_harder || (self.is_silent() && next.rule.level() == self.rule.level()) {
            self.rule = next.rule;
        }
        self.reason.sentences.extend(next.reason.sentences);
        self.cells = distinct(self.cells.iter().copied().chain(next.cells));
        self.facts = distinct(self.facts.iter().copied().chain(next.facts));
    }
}

/// The sentences of some deductions, in order.
pub(crate) fn sentences(deductions: &[Deduction]) -> impl Iterator<Item = &Sentence> + Clone {
    deductions.iter().flat_map(|deduction| &deduction.reason.sentences)
}

/// Roughly the number of words that some deductions take.
pub(crate) fn size(deductions: &[Deduction]) -> usize {
    sentences(deductions).map(Sentence::size).sum()
}

/// Merges each deduction that has no sentence, no fact or no cell into the one after it. A last deduction with no
/// sentence goes into the one before.
pub(crate) fn merge_empty(deductions: Vec<Deduction>) -> Vec<Deduction> {
    let count = deductions.len();
    let mut merged: Vec<Deduction> = Vec::with_capacity(count);
    for (number, deduction) in (1..).zip(deductions) {
        let is_silent_end = number == count && deduction.is_silent();
        match merged.last_mut() {
            Some(last)
                if is_silent_end || last.is_silent() || last.facts.is_empty() || last.cells.is_empty() =>
            {
                last.absorb(deduction);
            }
            _ => merged.push(deduction),
        }
    }
    merged
}
