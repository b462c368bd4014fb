//! A small change that makes an ambiguous puzzle unique.

use pipsmith_generators::{GenerateError, pipes, pips};
use pipsmith_puzzles::pips::{Clue, Region};
use pipsmith_puzzles::{Puzzle as Board, counted};
use pipsmith_solvers::Budget;
use serde::{Deserialize, Serialize};

use crate::of::{self, Marker};
use crate::{Cell, Error, Limits, Puzzle};

/// The changed tiles that one line of words lists.
const CELLS_PER_LINE: usize = 12;

/// The result of [`Puzzle::fix`]. It serialises as the puzzle's record with two more fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Fix<K: Marker = of::Any> {
    /// The unique puzzle, with its solution.
    #[serde(flatten)]
    pub puzzle: Puzzle<K>,
    /// The cells whose tile or clue changed, in row order. There are none if it was unique already.
    pub changed_cells: Vec<Cell>,
    /// The same in words, or that nothing changed.
    pub changes: Vec<String>,
}

impl<K: Marker> Puzzle<K> {
    /// A unique puzzle near this one: a few tiles differ in Pipes, and only clues in Pips. A stored
    /// Pips solution is kept if clues can single it out.
    pub fn fix(&self, limits: &Limits) -> Result<Fix<K>, Error> {
        let mut fix = limits.run(|budget| self.mend(budget))?;
        fix.changed_cells.sort_unstable();
        if fix.changed_cells.is_empty() {
            fix.changes.push("unchanged: it is already unique".to_owned());
        } else {
            let entry = &mut fix.puzzle.entry;
            entry.origin = None;
            entry.forget_grade();
            entry.answer = None;
        }
        Ok(fix)
    }

    fn mend(&self, budget: Budget) -> Result<Fix<K>, GenerateError> {
        Ok(match &self.entry.puzzle {
            Board::Pipes(board, _) => {
                let fixed = pipes::fix(board, budget)?;
                let tell =
                    |cells: &[Cell]| format!("changed {}: {}", counted(cells.len(), "tile"), spell(cells));
                Fix {
                    puzzle: self.with_board(Board::Pipes(fixed.board, Some(fixed.solution))),
                    changes: fixed.changed.chunks(CELLS_PER_LINE).map(tell).collect(),
                    changed_cells: fixed.changed,
                }
            }
            Board::Pips(board, stored) => {
                let fixed = pips::fix(board, stored.as_deref(), budget)?;
                Fix {
                    puzzle: self.with_board(Board::Pips(fixed.board, Some(fixed.solution))),
                    changes: fixed.removed.iter().map(|old| tell_change(old, &fixed.added)).collect(),
                    changed_cells: fixed.removed.iter().flat_map(|old| old.cells.iter().copied()).collect(),
                }
            }
        })
    }
}

fn spell(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

fn describe(region: &Region) -> String {
    let clue = if region.clue == Clue::Empty { "no rule".to_owned() } else { region.clue.to_string() };
    format!("{clue} on {}", spell(&region.cells))
}

fn tell_change(old: &Region, added: &[Region]) -> String {
    let successors = added.iter().filter(|new| new.cells.iter().any(|cell| old.cells.contains(cell)));
    format!("changed {} to {}", describe(old), successors.map(describe).collect::<Vec<_>>().join(", and "))
}
