//! Makes a puzzle unique by greedily making one change at a time, and then undoes the changes that proved needless.

use pipsmith_puzzles::pips::{Board, Clue, Placement};
use pipsmith_solvers::{OutOfBudget, Verdict};

use super::cost::{Change, Distance, clues_of};
use super::fixer::{Fixer, NODES_PER_TRY, UniqueBoard};
use crate::GenerateError;

/// How many solutions are sampled to choose each change.
const SOLUTIONS_SAMPLED: usize = 200;
/// The fewest nodes for one question. A board with a clue on every cell needs fewer.
const LEAST_NODES_PER_QUESTION: u64 = 100;

impl Fixer<'_> {
    /// The nodes for the next question to the solver. A large board needs a question or two for each cell, so
    /// each gets only a small part of what is left. A short budget then costs more changes, and not the fix.
    fn nodes_per_question(&self) -> u64 {
        let left = self.meter.share(u64::MAX).node_limit().unwrap_or(u64::MAX);
        (left / self.original.cells().len() as u64).clamp(LEAST_NODES_PER_QUESTION, NODES_PER_TRY)
    }

    /// A fix whose only solution is `goal`. The loop ends, because each change turns a looser clue into a sum or
    /// splits a region.
    pub fn greedy_fix(&mut self, goal: &[Placement]) -> Result<UniqueBoard, GenerateError> {
        let faces = self.original.faces(goal);
        let broken = self.original.regions().iter().filter(|region| !self.holds(region, &faces));
        let repairs: Vec<Change> =
            broken.map(|region| self.change(vec![self.sum_region(region.cells.clone(), &faces)])).collect();
        let mut board = self.changed(self.original, &repairs)?;
        loop {
            let sample = self.solve(&board, SOLUTIONS_SAMPLED, self.nodes_per_question())?;
            if sample.verdict() == Verdict::Unique {
                return self.restore_clues(UniqueBoard { board, solution: goal.to_vec() }, |_, _| Ok(true));
            }
            let others: Vec<Vec<u8>> = sample.found.iter().map(|solution| board.faces(solution)).collect();
            let change = self.best_change(&board, &faces, &others).ok_or(OutOfBudget)?;
            board = self.changed(&board, [&change])?;
        }
    }

    /// The change that rules out the most of the `others` per changed clue. Among equals, the mildest wins.
    fn best_change(&self, board: &Board, faces: &[u8], others: &[Vec<u8>]) -> Option<Change> {
        let mut changes = self.changes(board, faces, false);
        changes.retain(|change| change.parts.iter().all(|part| matches!(part.clue, Clue::Sum(_))));
        let worth = |change: &Change| {
            let refuted =
                others.iter().filter(|other| !change.parts.iter().all(|part| self.holds(part, other)));
            // A split changes two or three clues, and 6 is divisible by both.
            6 * refuted.count() / change.distance.clues
        };
        changes.into_iter().rev().max_by_key(worth)
    }

    /// Puts back each original clue that the puzzle can have again, and stay unique and `acceptable`.
    /// The puzzle is already a fix, so if the budget runs out it is returned as it then is.
    pub fn restore_clues(
        &mut self,
        mut unique: UniqueBoard,
        mut acceptable: impl FnMut(&mut Self, &UniqueBoard) -> Result<bool, GenerateError>,
    ) -> Result<UniqueBoard, GenerateError> {
        let old = clues_of(self.original);
        for new in clues_of(&unique.board).iter().filter(|new| !old.contains(new)) {
            let under = self
                .original
                .regions()
                .iter()
                .filter(|region| region.cells.iter().any(|cell| new.cells.contains(cell)));
            let board = self.changed(&unique.board, [&self.change(under.cloned().collect())])?;
            let is_nearer =
                Distance::between(self.original, &board) < Distance::between(self.original, &unique.board);
            if is_nearer
                && board.verify(&unique.solution).is_ok()
                && let Ok(Some(nearer)) = self.if_unique(board, self.nodes_per_question())
                && acceptable(self, &nearer) == Ok(true)
            {
                unique = nearer;
            }
        }
        Ok(unique)
    }
}
