//! Judges a player's position: by the plain checker if the position is whole, and by search if it is not.

mod assess;
mod attempt;
mod faults;
mod pipes;
mod pips;

use pipsmith_puzzles::{Cell, Position, Puzzle, named_enum};

pub(crate) use self::assess::{Assessment, assess};
pub(crate) use self::attempt::Attempt;
use self::faults::{Faults, find_faults};
pub(crate) use self::pipes::PipesAttempt;
pub(crate) use self::pips::PipsAttempt;
use crate::Budget;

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

/// Why an answer is not a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Why {
    /// The answer is for another board.
    OtherBoard,
    /// This many claims are still to be made.
    Unfinished(usize),
    /// The tiles plainly break a rule.
    PipesFlaw(pipsmith_puzzles::pipes::Flaw),
    /// The dominoes or numbers plainly break a rule.
    PipsFlaw(pipsmith_puzzles::pips::Flaw),
    /// The numbers meet every clue, but the dominoes cannot show them.
    NotByDominoes,
    /// The answer breaks no rule yet, but is in no solution.
    DeadEnd,
    /// The puzzle has no solution.
    Unsolvable,
    /// The budget ran out.
    OutOfBudget,
}

/// The judgement of an answer, before it is put into words.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// How the answer stands.
    pub result: Standing,
    /// Why the answer does not solve the puzzle.
    pub why: Option<Why>,
    /// If the answer is wrong, the cells at fault, in row order. Empty if the budget ran out before they were found.
    pub cells: Vec<Cell>,
    /// The number of tiles, dominoes or numbers on those cells.
    pub faults: usize,
    /// The share of the board that is settled and right: 1 only if solved, and 0 if that is not known.
    pub progress: f64,
    /// From -1 to 1. See `earned_share` and `wrong`.
    pub reward: f64,
}

impl Judgement {
    fn new(result: Standing, why: Why) -> Self {
        Self { result, why: Some(why), cells: Vec::new(), faults: 0, progress: 0.0, reward: 0.0 }
    }
}

/// Judges a position on a puzzle.
pub fn verify(puzzle: &Puzzle, position: &Position, budget: Budget) -> Judgement {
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
        _ => Judgement::new(Standing::Unreadable, Why::OtherBoard),
    }
}

fn judge<A: Attempt>(attempt: &A, budget: Budget) -> Judgement {
    let unscored = Judgement::new(Standing::Solved, Why::Unfinished(0));
    let solved = Judgement { why: None, progress: 1.0, reward: 1.0, ..unscored };
    let left = attempt.size() - attempt.claims().len();
    if let Some(flaw) = attempt.flaw() {
        return wrong(attempt, flaw, budget);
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
        (true, true) if left == 0 => wrong(attempt, Why::NotByDominoes, pool.rest()),
        (true, true) => wrong(attempt, Why::DeadEnd, pool.rest()),
        (true, false) => Judgement::new(Standing::Unknown, Why::OutOfBudget),
        (false, _) if left == 0 => solved,
        (false, _) => Judgement {
            progress: share(attempt.claims().len(), attempt.size()),
            reward: earned_share(attempt, &[]),
            ..Judgement::new(Standing::Unfinished, Why::Unfinished(left))
        },
    }
}

/// The share of the board that is settled and not at fault. What the puzzle itself shows is left out, since copying
/// that is no work.
fn earned_share<A: Attempt>(attempt: &A, faults: &[A::Claim]) -> f64 {
    let not_shown = |claims: &[A::Claim]| claims.iter().filter(|&&claim| !attempt.is_shown(claim)).count();
    let earned = not_shown(attempt.claims()) - not_shown(faults);
    // Where only what is shown is missing, the answer is still no solution, and must stay under 1.
    share(earned, (attempt.size() - attempt.shown_count()).max(earned + 1))
}

/// `part / whole` to four decimals, rounded down so that the result is 1 only if the two are equal.
fn share(part: usize, whole: usize) -> f64 {
    (10_000 * part as u64 / whole.max(1) as u64) as f64 / 10_000.0
}

/// The judgement of a position that is known to be wrong. Its reward is minus the share of the board that is not right.
/// So one wrong guess costs more than all the right guesses beside it can earn, but a nearer miss still scores higher.
fn wrong<A: Attempt>(attempt: &A, why: Why, budget: Budget) -> Judgement {
    let reward = if attempt.claims().is_empty() { 0.0 } else { -1.0 };
    let faults = match find_faults(attempt, budget) {
        Faults::Claims(faults) => faults,
        Faults::Puzzle => return Judgement { reward, ..Judgement::new(Standing::Wrong, Why::Unsolvable) },
        Faults::OutOfBudget => return Judgement { reward, ..Judgement::new(Standing::Wrong, why) },
    };
    let mut cells: Vec<Cell> = faults.iter().flat_map(|&claim| attempt.cells(claim)).collect();
    cells.sort_unstable();
    cells.dedup();
    Judgement {
        cells,
        faults: faults.len(),
        progress: share(attempt.claims().len() - faults.len(), attempt.size()),
        reward: (10_000.0 * (earned_share(attempt, &faults) - 1.0)).round() / 10_000.0,
        ..Judgement::new(Standing::Wrong, why)
    }
}
