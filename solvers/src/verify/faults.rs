//! Finds the claims at fault in a wrong position, by looking for the solution that is nearest to the
//! position.
//!
//! The search keeps the claims that hold of one solution, and moves to any other solution of which more
//! claims hold. So the kept claims can always be completed, and at the end they could not be completed with
//! any one claim more.

use pipsmith_puzzles::Cell;

use super::attempt::Attempt;
use crate::{Budget, Meter, OutOfBudget};

/// The default budget, not counting the cost of setting up searches. If it runs out, more claims are reported
/// as faults than is necessary.
const DEFAULT_NODES: u64 = 500_000;

pub(super) enum Faults<C> {
    /// The position can be completed without these claims.
    Claims(Vec<C>),
    /// The puzzle itself has no solution.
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
    // The kept claims can be completed at every moment, so running out of budget only ends the search for a
    // nearer solution.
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
    /// Tries to keep each claim that is not kept, until a whole pass gains nothing.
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

    /// Whether all the cells of a claim are among `cells`. `None` stands for the whole board.
    fn is_within(&self, claim: A::Claim, cells: Option<&[Cell]>) -> bool {
        cells.is_none_or(|cells| {
            self.attempt.cells(claim).iter().all(|cell| cells.binary_search(cell).is_ok())
        })
    }

    /// Tries to keep the `nth` claim together with all the kept claims. If that fails, tries it in place of
    /// the kept claims that depend on it: one slip may happen to agree with a solution that the rest of its
    /// part of the board contradicts.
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

    /// Looks for a solution of the `nth` claim and of the kept claims that `stays` accepts. Moves to that
    /// solution, and returns `true`, if more claims hold of it than of the nearest solution so far.
    fn try_keeping(
        &mut self,
        nth: usize,
        stays: impl Fn(&Self, A::Claim) -> bool,
        meter: &mut Meter,
    ) -> Result<bool, OutOfBudget> {
        let claims = self.attempt.claims();
        let staying = claims.iter().zip(&self.kept).filter(|&(&claim, &kept)| kept && stays(self, claim));
        let trial: Vec<A::Claim> = staying.map(|(&claim, _)| claim).chain([claims[nth]]).collect();
        let search = self.attempt.solve_from_position(&trial, meter.share(u64::MAX));
        meter.charge(search.effort.nodes + self.attempt.setup_cost())?;
        let held = search.found.first().map(|solution| self.attempt.agreement(solution));
        let Some(better) = held.filter(|held| count(held) > count(&self.kept)) else { return Ok(false) };
        self.kept = better;
        Ok(true)
    }
}
