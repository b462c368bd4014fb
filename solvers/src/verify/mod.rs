//! Judges a player's position: by the plain checker if it is whole, and by search if it is not.

mod pipes;
mod pips;

use pipsmith_puzzles::{Cell, Position, Puzzle, counted, named_enum};
use serde::{Deserialize, Serialize};

use crate::step::some_of;
use crate::{Budget, Effort, Solutions};

/// Finding the cells at fault may take this many nodes by default. With fewer, it blames more cells.
const NODES_TO_BLAME: u64 = 500_000;

named_enum! {
    /// How an answer stands.
    #[non_exhaustive]
    pub enum Standing {
        /// It is whole and obeys the rules, whatever solution is stored.
        Solved = "solved",
        /// It can still be completed.
        Unfinished = "unfinished",
        /// It cannot be completed.
        Wrong = "wrong",
        /// It is missing, or cannot be laid on the board.
        Unreadable = "unreadable",
        /// The search ended before it could tell.
        Unknown = "unknown",
    }
}

/// The judgement of an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verification {
    /// How it stands.
    pub result: Standing,
    /// If it is wrong, the cells at fault, in row order. With these cleared, it can be completed.
    pub cells: Vec<Cell>,
    /// Why it is not solved.
    pub reason: Option<String>,
    /// The share of the board that is settled and right: 1 only if solved, and 0 if that is not known.
    pub progress: f64,
}

impl Verification {
    /// An answer that cannot be laid on its board, for this reason.
    pub fn unreadable(reason: impl Into<String>) -> Self {
        Self::without_progress(Standing::Unreadable, reason.into())
    }

    fn without_progress(result: Standing, reason: String) -> Self {
        Self { result, cells: Vec::new(), reason: Some(reason), progress: 0.0 }
    }
}

/// A position as the separate things that it claims of the solution: each a tile, a domino or a face.
trait Attempt {
    type Claim: Copy;
    type Solution;

    /// What a claim is about, such as `tile`.
    fn noun(&self) -> &'static str;
    fn claims(&self) -> &[Self::Claim];
    /// The number of claims in a whole answer.
    fn size(&self) -> usize;
    fn cells(&self, claim: Self::Claim) -> Vec<Cell>;
    /// The rule that the position breaks as it lies.
    fn flaw(&self) -> Option<String>;
    /// Whether a whole position with no flaw is a solution. Faces are not, as dominoes must bring them.
    fn is_proof(&self) -> bool;
    /// One solution of which all these claims hold.
    fn finish_from(&self, claims: &[Self::Claim], budget: Budget) -> Solutions<Self::Solution>;
    /// For each claim, whether it holds of a solution.
    fn agreement(&self, solution: &Self::Solution) -> Vec<bool>;
    fn survey(&self, budget: Budget) -> Survey<Self::Solution>;
    /// The nodes to charge for setting up one search.
    fn setup_cost(&self) -> u64;
}

/// What is known of the solutions of the bare puzzle.
struct Survey<S> {
    solution: Option<S>,
    /// Whether it is proved that there is none.
    unsolvable: bool,
    /// The only cells in which other solutions may differ, in row order, if that is known.
    varying: Option<Vec<Cell>>,
    effort: Effort,
}

/// Judges a position on a puzzle.
pub fn verify(puzzle: &Puzzle, position: &Position, budget: Budget) -> Verification {
    match (puzzle, position) {
        (Puzzle::Pipes(board, _), Position::Tiles(tiles)) if tiles.len() == board.tiles().len() => {
            judge(&pipes::Turned::new(board, tiles), budget)
        }
        (Puzzle::Pips(board, _), Position::Dominoes(places)) if places.len() == board.dominoes().len() => {
            judge(&pips::Laid::of_dominoes(board, places), budget)
        }
        (Puzzle::Pips(board, _), Position::Faces(faces)) if faces.len() == board.cells().len() => {
            judge(&pips::Laid::of_faces(board, faces), budget)
        }
        _ => Verification::unreadable("the answer is for another board"),
    }
}

fn judge<A: Attempt>(attempt: &A, budget: Budget) -> Verification {
    let solved = Verification { result: Standing::Solved, cells: Vec::new(), reason: None, progress: 1.0 };
    let left = attempt.size() - attempt.claims().len();
    if let Some(flaw) = attempt.flaw() {
        return blame(attempt, Some(flaw), budget);
    }
    if left == 0 && attempt.is_proof() {
        return solved;
    }
    let mut pool = budget.pool();
    let search = attempt.finish_from(attempt.claims(), pool.rest());
    pool.spend(search.effort);
    match (search.found.is_empty(), search.finished) {
        (true, true) => blame(attempt, None, pool.rest()),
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

/// Four decimals, rounded down so that only the whole is 1.
fn share(part: usize, whole: usize) -> f64 {
    (10_000 * part as u64 / whole.max(1) as u64) as f64 / 10_000.0
}

/// Finds the claims at fault in a position that is known to be wrong.
///
/// It starts from those that hold of one solution, and adds each other claim that some solution has
/// along with them. So what is kept can be completed, and could not be with one more.
fn blame<A: Attempt>(attempt: &A, flaw: Option<String>, budget: Budget) -> Verification {
    let mut meter = budget.start(NODES_TO_BLAME + attempt.setup_cost());
    let survey = attempt.survey(meter.share(u64::MAX));
    let Some(solution) = &survey.solution else {
        let reason = match flaw {
            _ if survey.unsolvable => "the puzzle has no solution".to_owned(),
            Some(flaw) => flaw,
            None => "it cannot be completed; the budget ran out before the fault was found".to_owned(),
        };
        return Verification::without_progress(Standing::Wrong, reason);
    };
    let claims = attempt.claims();
    let may_vary =
        |cell: &Cell| survey.varying.as_ref().is_none_or(|cells| cells.binary_search(cell).is_ok());
    let mut kept = attempt.agreement(solution);
    let mut effort = survey.effort;
    for nth in 0..claims.len() {
        if kept[nth] || !attempt.cells(claims[nth]).iter().all(may_vary) {
            continue;
        }
        if meter.charge(effort.nodes + attempt.setup_cost()).is_err() {
            break;
        }
        let trial: Vec<_> = (0..claims.len()).filter(|&n| kept[n] || n == nth).map(|n| claims[n]).collect();
        let search = attempt.finish_from(&trial, meter.share(u64::MAX));
        effort = search.effort;
        if let Some(solution) = search.found.first() {
            kept = attempt.agreement(solution);
        }
    }
    let faults: Vec<_> = claims.iter().zip(&kept).filter(|(_, kept)| !**kept).collect();
    let mut cells: Vec<Cell> = faults.iter().flat_map(|&(&claim, _)| attempt.cells(claim)).collect();
    cells.sort_unstable();
    cells.dedup();
    let reason = flaw.unwrap_or_else(|| {
        format!(
            "it cannot be completed without changing {} at {}",
            counted(faults.len(), attempt.noun()),
            some_of(&cells)
        )
    });
    let progress = share(claims.len() - faults.len(), attempt.size());
    Verification { result: Standing::Wrong, cells, reason: Some(reason), progress }
}
