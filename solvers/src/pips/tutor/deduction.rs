//! The tutor's main loop: tries every reason until none finds anything new, or any cheaper proof.

use rustc_hash::FxHashSet;

use super::knowledge::{Conclusion, Knowledge};
use super::note::{Claim, NoteId, Reason};
use super::plan::PlannedWhatIf;
use crate::pips::supposition::Supposition;
use crate::{Meter, OutOfBudget, Rule, Rules};

/// One pass over all reasons is charged a node for every this many placements, which takes about as long as a
/// node of search.
const PLACEMENTS_PER_NODE: usize = 16;

/// The claim that a supposition makes, and the claim that holds if the supposition fails.
fn claims(supposition: Supposition) -> (Claim, Claim) {
    match supposition {
        Supposition::Face(cell, face) => (Claim::Shows { cell, face }, Claim::NotFace { cell, face }),
        Supposition::Pair(edge) => (Claim::Paired(edge), Claim::NotPair(edge)),
        Supposition::Placement(placement) => (Claim::Placed(placement), Claim::NotPlacement(placement)),
    }
}

impl Knowledge<'_> {
    /// Returns the cheapest move, or the cheapest conflict if something is supposed. The loop ends because a note
    /// is replaced only by a cheaper note.
    pub fn deduce(&mut self, rules: Rules, meter: &mut Meter) -> Result<Option<NoteId>, OutOfBudget> {
        let mut last_whole_board_pass = self.first_new_note;
        let mut is_first = true;
        loop {
            meter.charge(
                (1 + self.position.tray.len() * self.position.uncovered_edges.len() / PLACEMENTS_PER_NODE)
                    as u64,
            )?;
            let start = self.next_id();
            self.deduce_from_clues();
            self.deduce_from_dominoes();
            if rules.has(Rule::Tray) {
                self.deduce_from_tray();
                self.deduce_faces_used_up();
                self.deduce_share_out();
                self.deduce_reservations();
            }
            if rules.has(Rule::WhatIf) {
                self.deduce_from_scarce_faces();
            }
            // Leftover and parity look at the whole board and are slow, so they wait until the other reasons find
            // nothing.
            if self.next_id() == start && (last_whole_board_pass < start || is_first) {
                is_first = false;
                self.first_new_note = std::mem::replace(&mut last_whole_board_pass, start);
                if rules.has(Rule::Leftover) {
                    self.deduce_from_leftover();
                }
                if rules.has(Rule::Parity) && !self.proofs.is_supposing {
                    self.deduce_from_parity();
                }
            }
            self.first_new_note = start;
            if self.next_id() == start {
                return Ok(self.get(Conclusion::Goal));
            }
        }
    }

    /// Rules out each supposition of a plan, and draws the consequences, until there is a move or a conflict.
    pub fn follow_plan(&mut self, plan: &[PlannedWhatIf], meter: &mut Meter) -> Result<(), OutOfBudget> {
        for what_if in plan {
            let (claim, denial) = claims(what_if.supposition);
            let is_unproved =
                self.conclusions_of(denial).into_iter().any(|conclusion| self.get(conclusion).is_none());
            if is_unproved
                && self.get(Conclusion::Goal).is_none()
                && let Some(refutation @ Refutation { supposition, conflict }) =
                    self.refute(claim, &what_if.cases, meter)?
            {
                let reason = Reason::WhatIf { supposition, conflict, rule: what_if.rule() };
                self.record_if_cheaper(denial, reason, self.outside_premises(refutation));
                self.deduce(Rules::FULL, meter)?;
            }
        }
        Ok(())
    }

    /// Supposes a claim, rules out its `cases`, and returns the cheapest conflict that follows. The notes of that
    /// proof are kept, but what is known afterwards is the same as before.
    pub fn refute(
        &mut self,
        claim: Claim,
        cases: &[PlannedWhatIf],
        meter: &mut Meter,
    ) -> Result<Option<Refutation>, OutOfBudget> {
        let proofs = self.proofs.clone();
        let first_new_note = self.first_new_note;
        let supposition = self.next_id();
        self.proofs.is_supposing = true;
        self.record_if_cheaper(claim, Reason::Supposed, Vec::new());
        let outcome = self.deduce(Rules::FULL, meter).and_then(|_| self.follow_plan(cases, meter));
        let conflict = self.get(Conclusion::Goal);
        self.proofs = proofs;
        self.first_new_note = first_new_note;
        outcome.map(|()| conflict.map(|conflict| Refutation { supposition, conflict }))
    }

    /// The premises of a refutation that hold without its supposition.
    pub fn outside_premises(&self, Refutation { supposition, conflict }: Refutation) -> Vec<NoteId> {
        let mut seen = FxHashSet::default();
        let mut stack = vec![conflict];
        let mut known = Vec::new();
        while let Some(dependent) = stack.pop() {
            for &note in self[dependent].premises.iter().filter(|&&note| seen.insert(note)) {
                if note >= supposition { stack.push(note) } else { known.push(note) }
            }
        }
        known
    }
}

/// The note that supposes something, and the note of the conflict that follows.
#[derive(Clone, Copy)]
pub(super) struct Refutation {
    pub supposition: NoteId,
    pub conflict: NoteId,
}
