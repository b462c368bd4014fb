//! The order of telling: each point after all that it rests on, and notes of one reason together.

use std::mem::discriminant;

use super::{Point, Teller};
use crate::pips::tutor::note::{Bound, Claim, NoteId, Reason};
use crate::words::distinct;

impl Teller<'_> {
    /// Whether `note` is told in passing, in the sentence of the `user` that needs it.
    fn is_aside(&self, note: NoteId, user: NoteId) -> bool {
        let user = &self.notes[user];
        let note = &self.notes[note];
        let is_about = |cell: usize| matches!(note.claim, Claim::NotFace { cell: own, .. } if own == cell);
        match (note.reason, user.reason) {
            (Reason::Inside(_), _) => true,
            // It is told within the what-if, where it is used.
            (Reason::Glance(_) | Reason::Absent(_), Reason::WhatIf { .. }) => true,
            (Reason::Glance(_), Reason::OnePlace(_) | Reason::Wanted(_) | Reason::Turn) => true,
            (Reason::Absent(_), Reason::Bound(Bound::Clue(_))) => {
                user.claim != Claim::Clash
                    && user.needs.iter().all(|&other| matches!(self.notes[other].reason, Reason::Absent(_)))
            }
            (Reason::Glance(_), Reason::Covers(cell)) => !is_about(cell),
            _ => false,
        }
    }

    /// The notes that have to be told before one, the dearest first: a short one is then still in mind.
    fn premises(&self, user: NoteId) -> Vec<NoteId> {
        let mut premises = Vec::new();
        for &note in &self.notes[user].needs {
            if self.is_aside(note, user) { premises.extend(self.premises(note)) } else { premises.push(note) }
        }
        // What places the domino comes last, and leads into the move.
        premises.sort_by_key(|&note| (Some(note) == self.placing, std::cmp::Reverse(self.notes[note].cost)));
        premises
    }

    /// The notes that lead to `last` and that the reader lacks, each after its premises.
    fn untold(&self, last: NoteId) -> Vec<Untold> {
        // A proof can be a long chain, so this depth-first walk keeps its own stack.
        enum Task {
            Visit(NoteId),
            Emit(Untold),
        }
        let mut untold = Vec::new();
        let mut seen = self.reader.told.clone();
        let mut tasks = vec![Task::Visit(last)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Visit(note) if seen.insert(note) => {
                    let mut premises = self.premises(note);
                    premises
                        .retain(|&premise| !self.reader.told.contains(&premise) && !self.is_no_news(premise));
                    tasks.push(Task::Emit(Untold { note, is_ready: premises.is_empty() }));
                    tasks.extend(premises.into_iter().rev().map(Task::Visit));
                }
                Task::Visit(_) => {}
                Task::Emit(item) => untold.push(item),
            }
        }
        untold
    }

    /// Whether the proof of a note has another among its premises.
    pub(super) fn rests_on(&self, note: NoteId, premise: NoteId) -> bool {
        note != premise && self.untold(note).iter().any(|untold| untold.note == premise)
    }

    fn go_together(&self, first: NoteId, second: NoteId) -> bool {
        let [first, second] = [first, second].map(|note| &self.notes[note]);
        match (first.reason, second.reason) {
            (Reason::Absent(_), Reason::Absent(_)) | (Reason::Alike(_), Reason::Alike(_)) => true,
            _ => first.reason == second.reason && discriminant(&first.claim) == discriminant(&second.claim),
        }
    }

    /// The next point on the way to `last`. A reason waits if more of its notes will soon be ready.
    pub(super) fn next_point(&self, last: NoteId) -> Option<Point> {
        let untold = self.untold(last);
        let is_ready = |item: &&Untold| item.is_ready;
        let is_whole = |item: &&Untold| {
            untold
                .iter()
                .filter(|other| self.go_together(item.note, other.note))
                .all(|other| is_ready(&other))
        };
        let mut ready = untold.iter().filter(is_ready);
        let first = ready.clone().find(is_whole).or_else(|| ready.clone().next())?.note;
        let notes: Vec<NoteId> =
            ready.by_ref().map(|item| item.note).filter(|&note| self.go_together(first, note)).collect();
        let links =
            || notes.iter().flat_map(|&user| self.notes[user].needs.iter().map(move |&note| (note, user)));
        let asides =
            distinct(links().filter(|&(note, user)| self.is_aside(note, user)).map(|(note, _)| note));
        let needs = distinct(links().map(|(note, _)| note));
        Some(Point { reason: self.notes[first].reason, notes, needs, asides })
    }
}

struct Untold {
    note: NoteId,
    /// Whether the reader has all its premises.
    is_ready: bool,
}
