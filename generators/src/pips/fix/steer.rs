//! Steers a unique puzzle to a level by a beam search that changes one clue at a time and keeps the solution.

use std::collections::BTreeSet;

use pipsmith_puzzles::Level;
use pipsmith_solvers::{Grade, Ungraded, pips};

use super::cost::{Distance, clues_of};
use super::fixer::{Fixer, NODES_PER_TRY, UniqueBoard};
use crate::GenerateError;

/// How many puzzles are carried from one round to the next.
const BEAM_WIDTH: usize = 4;
const MAX_ROUNDS: usize = 12;
/// The most changes that are tried on one puzzle, the mildest first.
const CHANGES_TRIED: usize = 150;

impl Fixer<'_> {
    fn grade(&mut self, unique: &UniqueBoard) -> Result<Grade, GenerateError> {
        let grade =
            pips::grade(&unique.board, self.meter.share(u64::MAX)).map_err(|_| Ungraded::OutOfBudget)?;
        // Grading takes about a node for each unit of effort.
        self.meter.charge(grade.effort as u64)?;
        Ok(grade)
    }

    /// Puzzles of this level, as close to the original as were found, starting from the unique puzzles `starts`.
    pub fn steer(
        &mut self,
        starts: Vec<UniqueBoard>,
        level: Level,
        wanted: usize,
    ) -> Result<Vec<UniqueBoard>, GenerateError> {
        let mut on_level = Vec::new();
        let outcome = self.beam_search(starts, level, wanted, &mut on_level);
        self.rank(&mut on_level);
        if !on_level.is_empty() {
            return Ok(on_level);
        }
        let remedy = if self.kept == 0 { "another level" } else { "another level, or keep fewer regions" };
        let advice = format!("no change of clues was found that makes it {level}; try {remedy}");
        Err(if outcome.is_ok() { GenerateError::Impossible(advice) } else { GenerateError::NotFound(advice) })
    }

    fn beam_search(
        &mut self,
        mut round: Vec<UniqueBoard>,
        level: Level,
        wanted: usize,
        on_level: &mut Vec<UniqueBoard>,
    ) -> Result<(), GenerateError> {
        let mut seen: BTreeSet<_> = round.iter().map(|unique| clues_of(&unique.board)).collect();
        for _ in 0..MAX_ROUNDS {
            let mut off_level = Vec::new();
            for unique in round {
                let grade = self.grade(&unique)?;
                let is_unchanged = Distance::between(self.original, &unique.board).clues == 0;
                if grade.level != level {
                    let toward = if grade.level < level { -grade.effort } else { grade.effort };
                    off_level.push(((grade.level as u8).abs_diff(level as u8), toward, unique));
                    continue;
                }
                on_level.push(
                    self.restore_clues(unique, |fixer, nearer| Ok(fixer.grade(nearer)?.level == level))?,
                );
                self.rank(on_level);
                if is_unchanged || on_level.len() >= wanted {
                    return Ok(());
                }
            }
            off_level.sort_by(|first, second| first.0.cmp(&second.0).then(first.1.total_cmp(&second.1)));
            round = Vec::new();
            for (.., from) in off_level.into_iter().take(BEAM_WIDTH) {
                let changes = self.changes(&from.board, &from.board.faces(&from.solution), true);
                for change in changes.iter().take(CHANGES_TRIED) {
                    let board = self.changed(&from.board, [change])?;
                    if seen.insert(clues_of(&board)) {
                        round.extend(self.if_unique(board, NODES_PER_TRY)?);
                    }
                }
            }
            self.rank(&mut round);
        }
        Ok(())
    }
}
