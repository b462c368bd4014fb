//! Chooses which notes a reader must be told, and in which order.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::Narrator;
use crate::pipes::tutor::note::{Note, NoteId, Premise, Reason};

/// An entry on the stack of the depth-first walk over premises.
enum Task {
    /// Visits a note's premises. `supposition` belongs to the earliest what-if on the path to the note, if any.
    Visit { note: NoteId, supposition: Option<NoteId> },
    /// Appends a note to the order, now that its premises are there.
    Emit(NoteId),
}

impl Narrator<'_> {
    /// Whether the reader knows a note's claim. A note about a tile that has since been settled is visible on
    /// the board, and need not be told.
    pub(super) fn is_known(&self, note: NoteId) -> bool {
        self.told.contains(&note) || self.view.settled[self.knowledge[note].cell].is_some()
    }

    /// The notes that `note` rests on directly and that the reader lacks, in the order of telling. A what-if
    /// rests on the premises of its conflict.
    pub(super) fn untold_premises(&self, note: &Note) -> Vec<NoteId> {
        let note = match note.reason {
            Reason::WhatIf { conflict, .. } => &self.knowledge[conflict],
            _ => note,
        };
        let notes = note.premises.iter().filter_map(|&premise| match premise {
            Premise::Note(note) => Some(note),
            Premise::Observed(..) => None,
        });
        let mut premises: Vec<NoteId> = notes.filter(|&note| !self.is_known(note)).collect();
        // The costliest premises come first, so that the short ones are still in mind when they are used.
        // Premises about the note's own tile come last.
        premises.sort_by_cached_key(|&premise| {
            (self.knowledge[premise].cell == note.cell, Reverse(self.knowledge[premise].cost))
        });
        premises
    }

    /// All the notes that `last` rests on and that the reader lacks, each after its own premises. Notes that
    /// were made inside a what-if are left out, because they are told as part of that what-if.
    ///
    /// A chain of premises can be as long as the board is large, so this depth-first walk keeps its own stack.
    pub(super) fn untold_ancestors(&self, last: &Note) -> Vec<NoteId> {
        let visit_premises = |note: &Note, outer: Option<NoteId>| {
            let own = match note.reason {
                Reason::WhatIf { supposition, .. } => Some(supposition),
                _ => None,
            };
            let supposition = outer.into_iter().chain(own).min();
            self.untold_premises(note).into_iter().rev().map(move |note| Task::Visit { note, supposition })
        };
        let mut order = Vec::new();
        let mut seen = FxHashSet::default();
        let mut stack: Vec<Task> = visit_premises(last, None).collect();
        while let Some(task) = stack.pop() {
            match task {
                Task::Emit(note) => order.push(note),
                Task::Visit { note, supposition } if seen.insert(note) => {
                    // Notes are numbered as they are made, so the notes inside a what-if start at its supposition.
                    if supposition.is_none_or(|supposition| note < supposition) {
                        stack.push(Task::Emit(note));
                    }
                    stack.extend(visit_premises(&self.knowledge[note], supposition));
                }
                Task::Visit { .. } => {}
            }
        }
        order
    }
}

#[cfg(test)]
mod tests {
    use pipsmith_puzzles::pipes::Board;

    use super::*;
    use crate::pipes::tutor::knowledge::Knowledge;
    use crate::pipes::tutor::note::Claim;
    use crate::pipes::tutor::view::BoardView;

    #[test]
    fn a_long_chain_of_what_ifs_is_ordered_on_a_small_stack() {
        let job = || {
            let board: Board = "3x2:954354".parse().unwrap();
            let view = BoardView::new(&board, vec![None; 6]);
            let mut knowledge = Knowledge::default();
            let note = |claim, reason, premises: &[NoteId]| {
                let premises = premises.iter().copied().map(Premise::Note).collect();
                Note { cell: 0, claim, reason, premises, cost: 0 }
            };
            let tile = board.tiles()[0];
            // The conflict of each what-if rests on the outcome of the what-if before.
            let mut what_ifs: Vec<NoteId> = Vec::new();
            for _ in 0..20_000 {
                let supposition = knowledge.propose(note(Claim::Rotation(tile), Reason::Supposed, &[]));
                let premises: Vec<NoteId> =
                    what_ifs.last().copied().into_iter().chain([supposition]).collect();
                let conflict = knowledge.propose(note(Claim::Conflict, Reason::Constraints, &premises));
                let reason = Reason::WhatIf { supposition, conflict, rule: crate::Rule::WhatIf };
                what_ifs.push(knowledge.propose(note(Claim::NotAllOf(tile), reason, &[])));
            }
            let last = note(Claim::Rotation(tile), Reason::Constraints, &what_ifs[what_ifs.len() - 1..]);
            assert_eq!(Narrator::new(&view, &knowledge).untold_ancestors(&last), what_ifs);
        };
        std::thread::Builder::new().stack_size(256 << 10).spawn(job).unwrap().join().unwrap();
    }
}
