//! Classifies a position for a hint: solved, unfinished or wrong.

use super::attempt::Attempt;
use super::faults::{Faults, find_faults};
use crate::{Budget, Ungraded};

pub(crate) enum Assessment<A: Attempt> {
    Solved,
    /// The position can be completed to this solution.
    Unfinished(A::Solution),
    /// The position can be completed only without these claims.
    Wrong(Vec<A::Claim>),
}

/// Classifies a position. `known` is a solution that has been checked against the rules. If the position
/// agrees with it, no search is needed.
pub(crate) fn assess<A: Attempt>(
    attempt: &A,
    known: Option<A::Solution>,
    budget: Budget,
) -> Result<Assessment<A>, Ungraded> {
    let mut pool = budget.pool();
    let is_whole = attempt.claims().len() == attempt.size();
    if attempt.flaw().is_none() {
        let mut solution = known.filter(|known| attempt.agreement(known).iter().all(|&holds| holds));
        if solution.is_none() {
            let mut search = attempt.solve_from_position(attempt.claims(), pool.rest());
            pool.spend(search.effort);
            solution = search.found.pop();
            if solution.is_none() && !search.finished {
                return Err(Ungraded::OutOfBudget);
            }
        }
        if let Some(solution) = solution {
            return Ok(if is_whole { Assessment::Solved } else { Assessment::Unfinished(solution) });
        }
    }
    match find_faults(attempt, pool.rest()) {
        Faults::Claims(faults) => Ok(Assessment::Wrong(faults)),
        Faults::Puzzle => Err(Ungraded::Unsolvable),
        Faults::OutOfBudget => Err(Ungraded::OutOfBudget),
    }
}
