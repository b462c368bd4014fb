//! Chooses, for a set of layings that are all ruled out, as few reasons as will say so.

use std::cmp::Reverse;

use super::knowledge::{COST_OF_A_LINK, Knowledge};
use super::note::{Claim, NoteId, Reason};
use crate::pips::model::Laying;

/// What it costs to stray from the [`Focus`] of an argument.
const COST_OF_ANOTHER_THOUGHT: u32 = 4;

/// The objections that an argument would rather use, because together they are one thought.
#[derive(Clone, Copy)]
pub(super) enum Focus {
    Any,
    /// "No 6 fits there."
    Face(u8),
    /// "This cell takes only a 4."
    Cell(usize),
}

impl Focus {
    fn takes_in(self, claim: Claim) -> bool {
        match (self, claim) {
            (Self::Face(own), Claim::NotFace { face, .. }) => face == own,
            (Self::Cell(own), Claim::NotFace { cell, .. }) => cell == own,
            (Self::Face(_) | Self::Cell(_), Claim::Barred { .. }) => false,
            _ => true,
        }
    }
}

/// The notes of which any one rules out some laying.
type Objections = [Option<NoteId>; 4];

impl Knowledge<'_> {
    /// Adds to `needs` as little as rules out all these layings, if that is new and might beat `ceiling`.
    pub fn rule_out(
        &self,
        layings: impl Iterator<Item = Laying>,
        needs: Vec<NoteId>,
        ceiling: u32,
        focus: Focus,
    ) -> Option<Vec<NoteId>> {
        let mut cases = Vec::new();
        for laying in layings {
            let objections = self
                .objections(laying)
                .map(|note| note.filter(|&note| self[note].cost + COST_OF_A_LINK < ceiling));
            cases.push((objections.iter().flatten().map(|&note| self[note].cost).min()?, objections));
        }
        let candidates = cases.iter().flat_map(|(_, objections)| objections.iter().flatten());
        if !self.is_new(candidates.chain(&needs).copied()) {
            return None;
        }
        // Those that leave no choice come first, and then the dearest: what they must tell may serve for others.
        cases.sort_by_key(|&(least, objections)| (objections.iter().flatten().count() > 1, Reverse(least)));
        let cases: Vec<Objections> = cases.into_iter().map(|(_, objections)| objections).collect();
        let chosen = self.choose(&cases, needs.clone(), focus, |_| true)?;
        let mut reasons: Vec<Reason> = Vec::new();
        for reason in chosen.iter().map(|&note| self[note].reason) {
            reasons.extend((!reasons.contains(&reason)).then_some(reason));
        }
        // A reason that was taken early may be needless beside those that had to follow.
        let count = reasons.len();
        for nth in (0..count).rev() {
            let dropped = reasons.remove(nth);
            let is_met =
                |case: &Objections| case.iter().flatten().any(|&note| reasons.contains(&self[note].reason));
            if !cases.iter().all(is_met) {
                reasons.insert(nth, dropped);
            }
        }
        if reasons.len() == count {
            return Some(chosen);
        }
        self.choose(&cases, needs, focus, |note| reasons.contains(&self[note].reason))
    }

    /// Takes for each case in turn the `usable` objection that adds least.
    fn choose(
        &self,
        cases: &[Objections],
        mut needs: Vec<NoteId>,
        focus: Focus,
        usable: impl Fn(NoteId) -> bool,
    ) -> Option<Vec<NoteId>> {
        let mut support = self.support_of(&needs);
        for case in cases {
            let objections = case.iter().flatten().copied();
            if objections.clone().any(|note| needs.contains(&note)) {
                continue;
            }
            let price = |&note: &NoteId| {
                let stray = if focus.takes_in(self[note].claim) { 0 } else { COST_OF_ANOTHER_THOUGHT };
                (support.added_by(&self[note].support) + stray, self[note].cost)
            };
            let chosen = objections.filter(|&note| usable(note)).min_by_key(price)?;
            support.absorb(&self[chosen].support);
            needs.push(chosen);
        }
        Some(needs)
    }
}
