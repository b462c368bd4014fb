//! The narrator: puts a proof into words, and keeps track of what the reader has been told so far.

mod citing;
mod clues;
mod covering;
mod dominoes;
mod faces;
mod fitting;
mod leftover;
mod moves;
mod order;
mod reader;
mod refusals;
mod totals;
mod tray;
mod unreachable;

use pipsmith_puzzles::Cell;

use self::reader::ReaderKnowledge;
use super::knowledge::Knowledge;
use super::names::Names;
use super::note::{Bound, Claim, NoteId, Reason};
use super::position::PositionView;
use crate::pips::sets::Faces;
use crate::words::{distinct, grouped, sentence};
use crate::{Fact, Step};

pub(super) struct Narrator<'a> {
    position: &'a PositionView<'a>,
    knowledge: &'a Knowledge<'a>,
    names: Names<'a>,
    reader: ReaderKnowledge,
    /// The note that gives the edge of the move's domino. The hint opens with the move, so the reader already has
    /// this note's conclusion.
    placing_note: Option<NoteId>,
    /// Each edge whose cells have been said to pair, with the cell that was the subject of that sentence.
    pair_subjects: Vec<(usize, usize)>,
}

/// Notes with one reason, which are narrated together as one step.
struct NoteGroup {
    reason: Reason,
    notes: Vec<NoteId>,
    /// The direct premises of all the notes.
    premises: Vec<NoteId>,
    /// The premises that are simple enough to be mentioned within the step, and get no step of their own.
    inline_notes: Vec<NoteId>,
}

/// The faces that are removed from any of the cells.
fn all_removed(removed_faces: &[(usize, Faces)]) -> Faces {
    removed_faces.iter().fold(Faces::default(), |all, &(_, removed)| all | removed)
}

impl<'a> Narrator<'a> {
    pub fn new(knowledge: &'a Knowledge<'a>) -> Self {
        let position = knowledge.position;
        Self {
            position,
            knowledge,
            names: Names::new(position),
            reader: ReaderKnowledge::new(position),
            placing_note: None,
            pair_subjects: Vec::new(),
        }
    }

    /// A step for each group of notes in the proof of `last`. A step with nothing to say has an empty text.
    pub fn narrate_up_to(&mut self, last: NoteId) -> Vec<Step> {
        let mut steps = Vec::new();
        while let Some(group) = self.next_group(last) {
            steps.push(self.narrate(&group));
        }
        steps
    }

    /// Makes the step for one group of notes, and records what the reader learns from that step.
    fn narrate(&mut self, group: &NoteGroup) -> Step {
        let faces_before = self.reader.faces.clone();
        let mut cells = self.cited_cells(group);
        let text = self.text_of(group, &mut cells);
        self.remember_refusals(group);
        group.notes.iter().for_each(|&note| self.learn(note));
        self.remember_unnamed_cells(group, &faces_before);
        if !text.is_empty() {
            self.reader.last_step_notes.clone_from(&group.notes);
        }
        Step::new(group.reason.rule(), distinct(cells), text, self.facts_of_step(group, &faces_before))
    }

    /// The text of a step, which is empty if there is nothing to say. Adds any further cells that the text
    /// speaks of to `cells`.
    fn text_of(&mut self, group: &NoteGroup, cells: &mut Vec<Cell>) -> String {
        if self.reader.has_seen_conflict {
            return String::new();
        }
        let is_conflict = self.knowledge[group.notes[0]].claim == Claim::Conflict;
        // A what-if ends at the first conflict that the reader can see, even if its proof goes on.
        if self.reader.depth > 0
            && !is_conflict
            && let Some((clause, conflict_cells)) = self.visible_conflict()
        {
            self.reader.has_seen_conflict = true;
            cells.extend(conflict_cells.into_iter().map(|cell| self.position.coordinates(cell)));
            return sentence(&clause);
        }
        match group.reason {
            Reason::WhatIf { supposition, conflict, .. } => {
                self.describe_what_if(group.notes[0], supposition, conflict, cells)
            }
            _ => self.sentences(group, is_conflict),
        }
    }

    /// Records the faces that a step has said a region refuses, so that they are not said again. The inline notes
    /// of a what-if are left out, since those are narrated inside the what-if, where they are used.
    fn remember_refusals(&mut self, group: &NoteGroup) {
        if !matches!(group.reason, Reason::WhatIf { .. }) {
            let refusals: Vec<_> = group.inline_notes.iter().filter_map(|&note| self.refusal(note)).collect();
            self.reader.refusals.extend(refusals);
        }
    }

    /// Some reasons speak of a face, and do not name the cells that lose it. Records the cells that such a step
    /// has left with one face, so that a later step can name them before it relies on them.
    fn remember_unnamed_cells(&mut self, group: &NoteGroup, faces_before: &[Faces]) {
        if matches!(
            group.reason,
            Reason::FaceUsedUp(_)
                | Reason::NeedsAllSpare { .. }
                | Reason::TooFewForPair(_)
                | Reason::Absent(_)
        ) {
            let ReaderKnowledge { faces, unnamed_decided_cells, .. } = &mut self.reader;
            let is_newly_decided =
                |&&cell: &&usize| faces_before[cell].is_undecided() && faces[cell].single().is_some();
            unnamed_decided_cells.extend(self.position.uncovered.iter().filter(is_newly_decided));
        }
    }

    /// What the notes of a step claim, and every other face that its text has ruled out.
    fn facts_of_step(&self, group: &NoteGroup, faces_before: &[Faces]) -> Vec<Fact> {
        let notes = group.inline_notes.iter().chain(&group.notes);
        let claimed = notes.flat_map(|&note| self.facts(self.knowledge[note].claim));
        distinct(claimed.chain(self.learnt_since(faces_before)))
    }

    /// A group's own sentence, after any sentences that give the figures that it uses.
    fn sentences(&mut self, group: &NoteGroup, is_conflict: bool) -> String {
        let counts_halves = matches!(
            group.reason,
            Reason::FaceUsedUp(_)
                | Reason::TooFewForEquals(_)
                | Reason::TooFewForPair(_)
                | Reason::NeedsAllSpare { .. }
                | Reason::Bound(Bound::TrayHalves(_))
        );
        let mut clauses: Vec<String> =
            counts_halves.then(|| self.name_decided_cells()).flatten().into_iter().collect();
        clauses.extend(self.remind_of_region_totals(group));
        clauses.push(self.clause(group, is_conflict));
        clauses.retain(|clause| !clause.is_empty());
        clauses.iter().map(|clause| sentence(clause)).collect::<Vec<_>>().join(" ")
    }

    fn clause(&mut self, group: &NoteGroup, is_conflict: bool) -> String {
        match group.reason {
            Reason::Written
            | Reason::Supposed
            | Reason::KindUsedUp(_)
            | Reason::Inside(_)
            | Reason::WhatIf { .. } => String::new(),
            Reason::Absent(_) => self.describe_absent(&group.notes),
            Reason::ClueAlone(region) => self.describe_clue_alone(region, group),
            Reason::Bound(Bound::Clue(region)) if is_conflict => {
                self.describe_broken_clue(region, &self.known_domains(group))
            }
            Reason::Bound(Bound::Clue(region)) => self.describe_clue(region, group),
            Reason::Bound(Bound::TrayHalves(region)) => self.describe_tray_halves(region, group),
            Reason::Bound(Bound::Leftover) => self.describe_leftover(group, is_conflict),
            Reason::TooFewForEquals(_) => self.describe_too_few_for_equals(group),
            Reason::TooFewForPair(region) => self.describe_too_few_for_pair(region, group),
            Reason::NeedsAllSpare { region, face } => self.describe_needs_all_spare(region, face, group),
            Reason::FaceUsedUp(face) => self.describe_face_used_up(face, group, is_conflict),
            Reason::FaceForced(face) => self.describe_face_forced(face, group),
            Reason::Parity(edge) => self.describe_parity(edge, group),
            Reason::UnreachableFace(cell) => self.describe_unreachable_faces(cell, group),
            Reason::NoFit(edge) => self.describe_no_fit(edge, group),
            Reason::OnePartner(cell) => self.describe_one_partner(cell, group),
            Reason::OnlyKind(edge) => self.describe_only_kind(edge, group),
            Reason::OnlyCover(cell) => self.describe_only_cover(cell, group),
            Reason::OnePlace(kind) => self.describe_one_place(kind, group),
            Reason::Orientation => self.describe_orientation(group),
            Reason::NoFaceLeft(cell) => self.describe_no_face_left(cell),
        }
    }

    /// Whether a group rests on the last step, and on nothing else that had to be narrated.
    fn follows_from_last_step(&self, group: &NoteGroup) -> bool {
        let mut derived = group
            .premises
            .iter()
            .filter(|&&note| !self.is_on_board(note) && !group.inline_notes.contains(&note))
            .peekable();
        derived.peek().is_some() && derived.all(|note| self.reader.last_step_notes.contains(note))
    }

    /// Whether the player can read a note's claim directly from the board.
    fn is_on_board(&self, note: NoteId) -> bool {
        match self.knowledge[note].reason {
            Reason::ClueAlone(region) => self.position.regions[region].is_one_cell_total(),
            reason => reason == Reason::Written,
        }
    }

    /// The cells of an edge, in the order in which the reader has met them.
    fn ordered_cells(&self, edge: usize) -> [usize; 2] {
        match self.pair_subjects.iter().find(|&&(anchored, _)| anchored == edge) {
            Some(&(_, cell)) => [cell, self.position.other_cell(edge, cell)],
            None => self.names.ordered_cells(edge),
        }
    }

    /// The name of an edge, such as `the 4 and the cell below`.
    fn pair(&self, edge: usize) -> String {
        let [first, second] = self.ordered_cells(edge);
        let by_cells = || format!("{} and {}", self.names.cell(first), self.names.partner(first, second));
        self.names.region_filled_by(edge).unwrap_or_else(by_cells)
    }

    /// The faces that these notes rule out, for each cell.
    fn removed_faces(&self, notes: &[NoteId]) -> Vec<(usize, Faces)> {
        let loss = |&note: &NoteId| match self.knowledge[note].claim {
            Claim::NotFace { cell, face } => Some((cell, face)),
            _ => None,
        };
        let by_cell = grouped(notes.iter().filter_map(loss));
        by_cell.into_iter().map(|(cell, faces)| (cell, faces.into_iter().collect())).collect()
    }
}
