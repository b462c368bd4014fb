//! Chooses as few reasons as it can to show that a set of placements are all ruled out.

use std::cmp::Reverse;

use super::knowledge::{COST_OF_A_LINK, Knowledge};
use super::note::{Claim, NoteId, Reason};
use crate::pips::model::EdgePlacement;

/// The extra cost of a note outside the [`Focus`] of an argument.
const COST_OUTSIDE_FOCUS: u32 = 4;

/// The notes that an argument prefers, because the narrator can say them all in one clause.
#[derive(Clone, Copy)]
pub(super) enum Focus {
    Any,
    /// "No 6 fits there."
    Face(u8),
    /// "This cell takes only a 4."
    Cell(usize),
}

impl Focus {
    fn includes(self, claim: Claim) -> bool {
        match (self, claim) {
            (Self::Face(own), Claim::NotFace { face, .. }) => face == own,
            (Self::Cell(own), Claim::NotFace { cell, .. }) => cell == own,
            (Self::Face(_) | Self::Cell(_), Claim::KindNotOnEdge { .. }) => false,
            _ => true,
        }
    }
}

/// The notes that each rule out one particular placement.
type Exclusions = [Option<NoteId>; 4];

impl Knowledge<'_> {
    /// Adds to `premises` as little as it can to rule out all these placements. Returns `None` unless the
    /// resulting proof is new and might cost less than `cost_limit`.
    pub fn rule_out(
        &self,
        placements: impl Iterator<Item = EdgePlacement>,
        premises: Vec<NoteId>,
        cost_limit: u32,
        focus: Focus,
    ) -> Option<Vec<NoteId>> {
        let mut cases = Vec::new();
        for placement in placements {
            let exclusions = self
                .exclusions(placement)
                .map(|note| note.filter(|&note| self[note].cost + COST_OF_A_LINK < cost_limit));
            cases.push((exclusions.iter().flatten().map(|&note| self[note].cost).min()?, exclusions));
        }
        let candidates = cases.iter().flat_map(|(_, exclusions)| exclusions.iter().flatten());
        if !self.is_new(candidates.chain(&premises).copied()) {
            return None;
        }
        // Placements with only one note against them come first, and then the costliest. The notes that these
        // need may then serve for other placements too.
        cases.sort_by_key(|&(least, exclusions)| (exclusions.iter().flatten().count() > 1, Reverse(least)));
        let cases: Vec<Exclusions> = cases.into_iter().map(|(_, exclusions)| exclusions).collect();
        let chosen = self.choose_greedily(&cases, premises.clone(), focus, |_| true)?;
        let mut reasons: Vec<Reason> = Vec::new();
        for reason in chosen.iter().map(|&note| self[note].reason) {
            reasons.extend((!reasons.contains(&reason)).then_some(reason));
        }
        // A reason that was chosen early may be redundant beside the reasons that were chosen later.
        let count = reasons.len();
        for nth in (0..count).rev() {
            let dropped = reasons.remove(nth);
            let is_met =
                |case: &Exclusions| case.iter().flatten().any(|&note| reasons.contains(&self[note].reason));
            if !cases.iter().all(is_met) {
                reasons.insert(nth, dropped);
            }
        }
        if reasons.len() == count {
            return Some(chosen);
        }
        self.choose_greedily(&cases, premises, focus, |note| reasons.contains(&self[note].reason))
    }

    /// For each placement in turn, adds to `premises` the `usable` note that adds the least cost.
    fn choose_greedily(
        &self,
        cases: &[Exclusions],
        mut premises: Vec<NoteId>,
        focus: Focus,
        usable: impl Fn(NoteId) -> bool,
    ) -> Option<Vec<NoteId>> {
        let mut proof_reasons = self.proof_reasons_of(&premises);
        for case in cases {
            let exclusions = case.iter().flatten().copied();
            if exclusions.clone().any(|note| premises.contains(&note)) {
                continue;
            }
            let added_cost = |&note: &NoteId| {
                let focus_penalty = if focus.includes(self[note].claim) { 0 } else { COST_OUTSIDE_FOCUS };
                (proof_reasons.added_by(&self[note].proof_reasons) + focus_penalty, self[note].cost)
            };
            let chosen = exclusions.filter(|&note| usable(note)).min_by_key(added_cost)?;
            proof_reasons.absorb(&self[chosen].proof_reasons);
            premises.push(chosen);
        }
        Some(premises)
    }
}
