//! The order of narration: each note comes after its premises, and notes with one reason come together.

use std::mem::discriminant;

use super::{Narrator, NoteGroup};
use crate::collect::distinct;
use crate::pips::tutor::note::{Bound, Claim, NoteId, Reason};

impl Narrator<'_> {
    /// Whether `note` is mentioned within the sentence of the `dependent` note that uses it, and gets no step of
    /// its own.
    fn is_inline(&self, note: NoteId, dependent: NoteId) -> bool {
        let dependent = &self.knowledge[dependent];
        let note = &self.knowledge[note];
        let is_about = |cell: usize| matches!(note.claim, Claim::NotFace { cell: own, .. } if own == cell);
        match (note.reason, dependent.reason) {
            (Reason::Inside(_), _) => true,
            // The note is narrated inside the what-if, where it is used.
            (Reason::ClueAlone(_) | Reason::Absent(_), Reason::WhatIf { .. }) => true,
            (
                Reason::ClueAlone(_),
                Reason::OnePlace(_) | Reason::MustCover { .. } | Reason::FaceForced(_) | Reason::Orientation,
            ) => true,
            // Whoever counts the tray sees what it lacks.
            (Reason::Absent(_), reason) if reason.counts_halves() => true,
            (Reason::Absent(_), Reason::Bound(Bound::Clue(_))) => {
                dependent.claim != Claim::Conflict
                    && dependent
                        .premises
                        .iter()
                        .all(|&other| matches!(self.knowledge[other].reason, Reason::Absent(_)))
            }
            (Reason::ClueAlone(_), Reason::OnlyCover(cell) | Reason::KindNeeded { cell, .. }) => {
                !is_about(cell)
            }
            _ => false,
        }
    }

    /// The notes that must be narrated before `dependent`, the costliest first, so that the reader still has the
    /// short proofs in mind at the end.
    fn premises_to_narrate(&self, dependent: NoteId) -> Vec<NoteId> {
        let mut premises = Vec::new();
        for &note in &self.knowledge[dependent].premises {
            if self.is_inline(note, dependent) {
                premises.extend(self.premises_to_narrate(note))
            } else {
                premises.push(note)
            }
        }
        // The note that places the domino comes last, and leads into the move.
        premises.sort_by_key(|&note| {
            (Some(note) == self.placing_note, std::cmp::Reverse(self.knowledge[note].cost))
        });
        premises
    }

    /// The notes in the proof of `last` that the reader does not know yet, each after its premises.
    fn pending_notes(&self, last: NoteId) -> Vec<PendingNote> {
        // A proof can be a long chain, so this depth-first walk keeps its own stack.
        enum Task {
            Visit(NoteId),
            Emit(PendingNote),
        }
        let mut pending = Vec::new();
        let mut seen = self.reader.narrated.clone();
        let mut tasks = vec![Task::Visit(last)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Visit(note) if seen.insert(note) => {
                    let mut premises = self.premises_to_narrate(note);
                    premises.retain(|&premise| {
                        !self.reader.narrated.contains(&premise) && !self.is_already_known(premise)
                    });
                    tasks.push(Task::Emit(PendingNote { note, is_ready: premises.is_empty() }));
                    tasks.extend(premises.into_iter().rev().map(Task::Visit));
                }
                Task::Visit(_) => {}
                Task::Emit(entry) => pending.push(entry),
            }
        }
        pending
    }

    /// Whether the proof of `note` uses `premise`, directly or not.
    pub(super) fn rests_on(&self, note: NoteId, premise: NoteId) -> bool {
        note != premise && self.pending_notes(note).iter().any(|pending| pending.note == premise)
    }

    fn belong_in_one_group(&self, first: NoteId, second: NoteId) -> bool {
        let [first, second] = [first, second].map(|note| &self.knowledge[note]);
        match (first.reason, second.reason) {
            (Reason::Absent(_), Reason::Absent(_))
            | (Reason::TooFewForEquals(_), Reason::TooFewForEquals(_)) => true,
            _ => first.reason == second.reason && discriminant(&first.claim) == discriminant(&second.claim),
        }
    }

    /// The next group to narrate in the proof of `last`. A reason is put off while some of its notes are not
    /// ready, so that they can all share one step.
    pub(super) fn next_group(&self, last: NoteId) -> Option<NoteGroup> {
        let pending = self.pending_notes(last);
        let is_ready = |entry: &&PendingNote| entry.is_ready;
        let is_whole = |entry: &&PendingNote| {
            pending
                .iter()
                .filter(|other| self.belong_in_one_group(entry.note, other.note))
                .all(|other| is_ready(&other))
        };
        let mut ready = pending.iter().filter(is_ready);
        let first = ready.clone().find(is_whole).or_else(|| ready.clone().next())?.note;
        let notes: Vec<NoteId> = ready
            .by_ref()
            .map(|entry| entry.note)
            .filter(|&note| self.belong_in_one_group(first, note))
            .collect();
        let links = || {
            notes.iter().flat_map(|&dependent| {
                self.knowledge[dependent].premises.iter().map(move |&note| (note, dependent))
            })
        };
        let inline_notes = distinct(
            links().filter(|&(note, dependent)| self.is_inline(note, dependent)).map(|(note, _)| note),
        );
        let premises = distinct(links().map(|(note, _)| note));
        Some(NoteGroup { reason: self.knowledge[first].reason, notes, premises, inline_notes })
    }
}

struct PendingNote {
    note: NoteId,
    /// Whether the reader knows all the note's premises.
    is_ready: bool,
}
