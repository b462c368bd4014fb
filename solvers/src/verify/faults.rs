//! Finds the claims at fault in a wrong position, by looking for the solution that is nearest to it.
//!
//! It keeps the claims that hold of one solution, and moves to any other solution of which more hold.
//! So what is kept can be completed, and in the end could not be with one claim more.

use pipsmith_puzzles::Cell;

use super::attempt::Attempt;
use crate::{Budget, Meter, OutOfBudget};

/// The default budget, besides setting up. If it runs out, more claims are blamed than need be.
const DEFAULT_NODES: u64 = 500_000;

pub(super) enum Faults<C> {
    Claims(Vec<C>),
    /// It has no solution.
    Puzzle,
    OutOfBudget,
}

fn count(held: &[bool]) -> usize {
    held.iter().filter(|&&holds| holds).count()
}

pub(super) fn find_faults<A: Attempt>(attempt: &A, budget: Budget) -> Faults<A::Claim> {
    let mut meter = budget.start(DEFAULT_NODES + 8 * attempt.setup_cost());
    let known = attempt.known_solutions(meter.share(u64::MAX));
    let agreements = known.solutions.iter().map(|solution| attempt.agreement(solution));
    let Some(kept) = agreements.min_by_key(|held| held.len() - count(held)) else {
        return if known.unsolvable { Faults::Puzzle } else { Faults::OutOfBudget };
    };
    let mut nearest = NearestSolution { attempt, ambiguous: known.ambiguous, kept };
    // What is kept is sound at every moment, so running out only ends the search for better.
    let _ = meter.charge(known.effort.nodes).and_then(|()| nearest.improve(&mut meter));
    let claims = attempt.claims().iter().zip(nearest.kept);
    Faults::Claims(claims.filter(|(_, kept)| !kept).map(|(&claim, _)| claim).collect())
}

struct NearestSolution<'a, A> {
    attempt: &'a A,
    ambiguous: Option<Vec<Cell>>,
    /// For each claim, whether it holds of the nearest solution so far.
    kept: Vec<bool>,
}

impl<A: Attempt> NearestSolution<'_, A> {
    fn improve(&mut self, meter: &mut Meter) -> Result<(), OutOfBudget> {
        loop {
            let before = count(&self.kept);
            for (nth, &claim) in self.attempt.claims().iter().enumerate() {
                if !self.kept[nth] && self.is_within(claim, self.ambiguous.as_deref()) {
                    self.try_claim(nth, meter)?;
                }
            }
            if count(&self.kept) == before {
                return Ok(());
            }
        }
    }

    /// Whether all a claim's cells are among these. `None` stands for all cells.
    fn is_within(&self, claim: A::Claim, cells: Option<&[Cell]>) -> bool {
        cells.is_none_or(|cells| {
            self.attempt.cells(claim).iter().all(|cell| cells.binary_search(cell).is_ok())
        })
    }

    /// Tries a claim along with all that are kept, and then in place of those that are tied to it:
    /// one slip may happen to agree with a solution that the rest of its part of the board does not.
    fn try_claim(&mut self, nth: usize, meter: &mut Meter) -> Result<(), OutOfBudget> {
        let claims = self.attempt.claims();
        if self.try_keeping(nth, |_, _| true, meter)? {
            return Ok(());
        }
        let dependent = self
            .ambiguous
            .as_ref()
            .and_then(|ambiguous| self.attempt.dependent_cells(claims[nth], ambiguous));
        self.try_keeping(nth, |this, claim| !this.is_within(claim, dependent.as_deref()), meter).map(drop)
    }

    /// Moves to a solution of the `nth` claim and the kept ones that `stay`, if more hold of it.
    fn try_keeping(
        &mut self,
        nth: usize,
        stays: impl Fn(&Self, A::Claim) -> bool,
        meter: &mut Meter,
    ) -> Result<bool, OutOfBudget> {
        let claims = self.attempt.claims();
        let staying = claims.iter().zip(&self.kept).filter(|&(&claim, &kept)| kept && stays(self, claim));
        let trial: Vec<A::Claim> = staying.map(|(&claim, _)| claim).chain([claims[nth]]).collect();
        let search = self.attempt.finish_from(&trial, meter.share(u64::MAX));
        meter.charge(search.effort.nodes + self.attempt.setup_cost())?;
        let held = search.found.first().map(|solution| self.attempt.agreement(solution));
        let Some(better) = held.filter(|held| count(held) > count(&self.kept)) else { return Ok(false) };
        self.kept = better;
        Ok(true)
    }
}
