//! Judges a player's position: by the plain checker if the position is whole, and by search if it is not.

mod assess;
mod attempt;
mod faults;
mod pipes;
mod pips;

use pipsmith_puzzles::{Cell, Position, Puzzle, counted, named_enum};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use self::assess::{Assessment, assess};
pub(crate) use self::attempt::Attempt;
use self::faults::{Faults, find_faults};
pub(crate) use self::pipes::PipesAttempt;
pub(crate) use self::pips::PipsAttempt;
use crate::Budget;
use crate::words::short_list;

named_enum! {
    /// How an answer stands.
    #[non_exhaustive]
    pub enum Standing {
        /// The answer is whole and obeys the rules, whatever solution is stored.
        Solved = "solved",
        /// The answer can still be completed.
        Unfinished = "unfinished",
        /// The answer cannot be completed.
        Wrong = "wrong",
        /// The answer is missing, or does not fit the board.
        Unreadable = "unreadable",
        /// The search ended before it could tell.
        Unknown = "unknown",
    }
}

/// The judgement of an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Verification {
    /// How the answer stands.
    pub result: Standing,
    /// If the answer is wrong, the cells at fault, in row order. With these cells cleared, the answer can be
    /// completed.
    pub cells: Vec<Cell>,
    /// Why the answer does not solve the puzzle.
    pub reason: Option<String>,
    /// The share of the board that is settled and right: 1 only if solved, and 0 if that is not known.
    pub progress: f64,
}

impl Verification {
    /// The judgement of an answer that does not fit its board, for the given reason.
    pub fn unreadable(reason: impl Into<String>) -> Self {
        Self::without_progress(Standing::Unreadable, reason.into())
    }

    fn without_progress(result: Standing, reason: String) -> Self {
        Self { result, cells: Vec::new(), reason: Some(reason), progress: 0.0 }
    }
}

/// Judges a position on a puzzle.
pub fn verify(puzzle: &Puzzle, position: &Position, budget: Budget) -> Verification {
    match (puzzle, position) {
        (Puzzle::Pipes(board, _), Position::Tiles(tiles)) if tiles.len() == board.tiles().len() => {
            judge(&pipes::PipesAttempt::new(board, tiles), budget)
        }
        (Puzzle::Pips(board, _), Position::Dominoes(places)) if places.len() == board.dominoes().len() => {
            judge(&pips::PipsAttempt::of_dominoes(board, places), budget)
        }
        (Puzzle::Pips(board, _), Position::Faces(faces)) if faces.len() == board.cells().len() => {
            judge(&pips::PipsAttempt::of_faces(board, faces), budget)
        }
        _ => Verification::unreadable("the answer is for another board"),
    }
}

fn judge<A: Attempt>(attempt: &A, budget: Budget) -> Verification {
    let solved = Verification { result: Standing::Solved, cells: Vec::new(), reason: None, progress: 1.0 };
    let left = attempt.size() - attempt.claims().len();
    if let Some(flaw) = attempt.flaw() {
        return wrong(attempt, Some(flaw), budget);
    }
    if left == 0 && attempt.whole_is_solution() {
        return solved;
    }
    let mut pool = budget.pool();
    let search = attempt.solve_from_position(attempt.claims(), pool.rest());
    pool.spend(search.effort);
    match (search.found.is_empty(), search.finished) {
        // Only a grid of faces can be whole without being a solution. Its clues hold, or it would have a
        // flaw, so the dominoes must be the problem.
        (true, true) if left == 0 => {
            wrong(attempt, Some("the dominoes cannot be laid to show these numbers".into()), pool.rest())
        }
        (true, true) => wrong(attempt, None, pool.rest()),
        (true, false) => Verification::without_progress(Standing::Unknown, "the budget ran out".into()),
        (false, _) if left == 0 => solved,
        (false, _) => Verification {
            result: Standing::Unfinished,
            cells: Vec::new(),
            reason: Some(format!("{} to go", counted(left, attempt.noun()))),
            progress: share(attempt.claims().len(), attempt.size()),
        },
    }
}

/// `part / whole` to four decimals, rounded down so that the result is 1 only if the two are equal.
fn share(part: usize, whole: usize) -> f64 {
    (10_000 * part as u64 / whole.max(1) as u64) as f64 / 10_000.0
}

/// The judgement of a position that is known to be wrong. `flaw` is the rule that it visibly breaks, if any.
fn wrong<A: Attempt>(attempt: &A, flaw: Option<String>, budget: Budget) -> Verification {
    let cause = flaw.unwrap_or_else(|| "it cannot be completed".to_owned());
    let faults = match find_faults(attempt, budget) {
        Faults::Claims(faults) => faults,
        Faults::Puzzle => {
            return Verification::without_progress(Standing::Wrong, "the puzzle has no solution".into());
        }
        Faults::OutOfBudget => {
            let reason = format!("{cause}; the budget ran out before the cells at fault were found");
            return Verification::without_progress(Standing::Wrong, reason);
        }
    };
    let mut cells: Vec<Cell> = faults.iter().flat_map(|&claim| attempt.cells(claim)).collect();
    cells.sort_unstable();
    cells.dedup();
    Verification {
        result: Standing::Wrong,
        reason: Some(format!(
            "{cause}; change {}, at {}",
            counted(faults.len(), attempt.noun()),
            short_list(&cells)
        )),
        cells,
        progress: share(attempt.claims().len() - faults.len(), attempt.size()),
    }
}
