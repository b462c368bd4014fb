//! Takes a unique puzzle to a level, one changed clue at a time, with its solution as it is.

use std::collections::BTreeSet;

use pipsmith_puzzles::Level;
use pipsmith_solvers::{Grade, Ungraded, pips};

use super::bench::{Bench, Mended, NODES_PER_TRY, clues_of};
use super::change::Distance;
use crate::GenerateError;

/// The puzzles that go on from one round to the next.
const BEAM: usize = 4;
const MOST_ROUNDS: usize = 12;
/// The most changes that are tried on one puzzle, the least first.
const CHANGES_TRIED: usize = 150;

impl Bench<'_> {
    fn grade(&mut self, mended: &Mended) -> Result<Grade, GenerateError> {
        let grade =
            pips::grade(&mended.board, self.meter.share(u64::MAX)).map_err(|_| Ungraded::OutOfBudget)?;
        // Grading takes about a node for each unit of effort.
        self.meter.charge(grade.effort as u64)?;
        Ok(grade)
    }

    /// Puzzles of this level that are as near the original as were found, from some that are `unique`.
    pub fn steer(
        &mut self,
        unique: Vec<Mended>,
        level: Level,
        wanted: usize,
    ) -> Result<Vec<Mended>, GenerateError> {
        let mut arrived = Vec::new();
        let outcome = self.climb(unique, level, wanted, &mut arrived);
        self.rank(&mut arrived);
        if !arrived.is_empty() {
            return Ok(arrived);
        }
        let remedy = if self.kept == 0 { "another level" } else { "another level, or keep fewer regions" };
        let advice = format!("no change of clues was found that makes it {level}; try {remedy}");
        Err(if outcome.is_ok() { GenerateError::Impossible(advice) } else { GenerateError::NotFound(advice) })
    }

    fn climb(
        &mut self,
        mut round: Vec<Mended>,
        level: Level,
        wanted: usize,
        arrived: &mut Vec<Mended>,
    ) -> Result<(), GenerateError> {
        let mut seen: BTreeSet<_> = round.iter().map(|mended| clues_of(&mended.board)).collect();
        for _ in 0..MOST_ROUNDS {
            let mut astray = Vec::new();
            for mended in round {
                let grade = self.grade(&mended)?;
                let is_unchanged = Distance::between(self.original, &mended.board).clues == 0;
                if grade.level != level {
                    let toward = if grade.level < level { -grade.effort } else { grade.effort };
                    astray.push(((grade.level as u8).abs_diff(level as u8), toward, mended));
                    continue;
                }
                arrived.push(self.restored(mended, |bench, nearer| Ok(bench.grade(nearer)?.level == level))?);
                self.rank(arrived);
                if is_unchanged || arrived.len() >= wanted {
                    return Ok(());
                }
            }
            astray.sort_by(|first, second| first.0.cmp(&second.0).then(first.1.total_cmp(&second.1)));
            round = Vec::new();
            for (.., from) in astray.into_iter().take(BEAM) {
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
