//! Tries every reason until none finds anything new, or any cheaper proof.

use rustc_hash::FxHashSet;

use super::knowledge::{Item, Knowledge};
use super::note::{Claim, NoteId, Reason};
use super::plan::Trial;
use crate::pips::supposition::Supposition;
use crate::{Meter, OutOfBudget, Rule, Rules};

/// A sweep takes about as long as a node of search for every so many layings.
const LAYINGS_PER_NODE: usize = 16;

/// What a question supposes, and what is known if that fails.
fn claims(question: Supposition) -> (Claim, Claim) {
    match question {
        Supposition::Face(cell, face) => (Claim::Shows { cell, face }, Claim::NotFace { cell, face }),
        Supposition::Pair(edge) => (Claim::Paired(edge), Claim::NotPair(edge)),
        Supposition::Laying(laying) => (Claim::Lies(laying), Claim::NotLaying(laying)),
    }
}

impl Knowledge<'_> {
    /// Returns the cheapest move, or the cheapest clash if something is supposed. It ends because a note
    /// is replaced only by a cheaper one.
    pub fn sweep(&mut self, rules: Rules, meter: &mut Meter) -> Result<Option<NoteId>, OutOfBudget> {
        let mut surveyed = self.fresh;
        let mut is_first = true;
        loop {
            meter.charge(
                (1 + self.table.tray.len() * self.table.open_edges.len() / LAYINGS_PER_NODE) as u64,
            )?;
            let start = self.next_id();
            self.weigh_clues();
            self.weigh_dominoes();
            if rules.has(Rule::Tray) {
                self.weigh_tray();
            }
            if rules.has(Rule::WhatIf) {
                self.weigh_demands();
            }
            // The reasons that take in the whole board are slow, so they wait until the others are spent.
            if self.next_id() == start && (surveyed < start || is_first) {
                is_first = false;
                self.fresh = std::mem::replace(&mut surveyed, start);
                if rules.has(Rule::Leftover) {
                    self.weigh_leftover();
                }
                if rules.has(Rule::Parity) && !self.ledger.is_supposing {
                    self.weigh_parity();
                }
            }
            self.fresh = start;
            if self.next_id() == start {
                return Ok(self.get(Item::Goal));
            }
        }
    }

    /// Rules out each supposition of a plan, and draws the consequences, until there is a move or a clash.
    pub fn follow(&mut self, plan: &[Trial], meter: &mut Meter) -> Result<(), OutOfBudget> {
        for trial in plan {
            let (claim, denial) = claims(trial.question);
            let is_open = self.items_of(denial).into_iter().any(|item| self.get(item).is_none());
            if is_open
                && self.get(Item::Goal).is_none()
                && let Some(refutation @ Refutation { supposition, clash }) =
                    self.refute(claim, &trial.cases, meter)?
            {
                let reason = Reason::WhatIf { supposition, clash, rule: trial.rule() };
                self.offer(denial, reason, self.drawn_on(refutation));
                self.sweep(Rules::FULL, meter)?;
            }
        }
        Ok(())
    }

    /// The cheapest clash that follows from a claim once its `cases` are ruled out, and the note that supposes
    /// it. What is known stays as it was.
    pub fn refute(
        &mut self,
        claim: Claim,
        cases: &[Trial],
        meter: &mut Meter,
    ) -> Result<Option<Refutation>, OutOfBudget> {
        let ledger = self.ledger.clone();
        let fresh = self.fresh;
        let supposition = self.next_id();
        self.ledger.is_supposing = true;
        self.offer(claim, Reason::Supposed, Vec::new());
        let outcome = self.sweep(Rules::FULL, meter).and_then(|_| self.follow(cases, meter));
        let clash = self.get(Item::Goal);
        self.ledger = ledger;
        self.fresh = fresh;
        outcome.map(|()| clash.map(|clash| Refutation { supposition, clash }))
    }

    /// What the proof of a clash draws on that is true without its supposition.
    pub fn drawn_on(&self, Refutation { supposition, clash }: Refutation) -> Vec<NoteId> {
        let mut seen = FxHashSet::default();
        let mut stack = vec![clash];
        let mut known = Vec::new();
        while let Some(user) = stack.pop() {
            for &note in self[user].needs.iter().filter(|&&note| seen.insert(note)) {
                if note >= supposition { stack.push(note) } else { known.push(note) }
            }
        }
        known
    }
}

#[derive(Clone, Copy)]
pub(super) struct Refutation {
    pub supposition: NoteId,
    pub clash: NoteId,
}
