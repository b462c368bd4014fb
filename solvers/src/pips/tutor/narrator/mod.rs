//! The narrator: chooses the sentences that tell a proof, and keeps track of what the reader has been told so far.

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
mod statement;
mod totals;
mod tray;
mod unreachable;

use pipsmith_puzzles::Cell;

use self::reader::ReaderKnowledge;
use self::statement::{Statement, push_step};
use super::knowledge::Knowledge;
use super::names::{NameStyle, Names};
use super::note::{Bound, Claim, NoteId, Reason};
use super::position::PositionView;
use crate::collect::{distinct, grouped};
use crate::pips::sets::Faces;
use crate::reason::pips::{Name, PipsClause};
use crate::reason::{Argument, Sentence};
use crate::{Deduction, Rule};

pub(super) struct Narrator<'a> {
    position: &'a PositionView<'a>,
    knowledge: &'a Knowledge<'a>,
    names: Names<'a>,
    reader: ReaderKnowledge,
    /// The note that gives the edge of the move's domino. It is narrated last, and leads into the move.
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
    pub fn new(knowledge: &'a Knowledge<'a>, style: NameStyle) -> Self {
        let position = knowledge.position;
        Self {
            position,
            knowledge,
            names: Names::new(position, style),
            reader: ReaderKnowledge::new(position),
            placing_note: None,
            pair_subjects: Vec::new(),
        }
    }

    /// A step for each group of notes in the proof of `last`. A step with nothing to say has no sentence.
    pub fn narrate_up_to(&mut self, last: NoteId) -> Vec<Deduction> {
        let mut steps = Vec::new();
        while let Some(group) = self.next_group(last) {
            push_step(&mut steps, self.narrate(&group));
        }
        steps
    }

    /// Makes the step for one group of notes, and records what the reader learns from that step.
    fn narrate(&mut self, group: &NoteGroup) -> Deduction {
        let faces_before = self.reader.faces.clone();
        let parted_before = self.parted_edges();
        let mut cells = self.cited_cells(group);
        let (rule, sentences) = self.sentences(group, &mut cells);
        self.remember_refusals(group);
        group.notes.iter().for_each(|&note| self.learn(note));
        self.remember_unnamed_cells(group, &faces_before);
        if !sentences.is_empty() {
            self.reader.last_step_notes.clone_from(&group.notes);
        }
        let claims = group.inline_notes.iter().chain(&group.notes).map(|&note| self.knowledge[note].claim);
        let facts = claims
            .flat_map(|claim| self.facts(claim))
            .chain(self.learnt_since(&faces_before, &parted_before));
        Deduction::new(rule, group.reason.argument(), distinct(cells), sentences, distinct(facts))
    }

    /// The rule and the sentences of a step. Adds any further cells that the sentences speak of to `cells`.
    fn sentences(&mut self, group: &NoteGroup, cells: &mut Vec<Cell>) -> (Rule, Vec<Sentence>) {
        let is_conflict = self.knowledge[group.notes[0]].claim == Claim::Conflict;
        // A what-if ends at the first conflict that the reader can see, even if its proof goes on.
        let visible_conflict =
            (self.reader.depth > 0 && !is_conflict).then(|| self.visible_conflict()).flatten();
        let (argument, statements) = match (group.reason, visible_conflict) {
            _ if self.reader.has_seen_conflict => return (group.reason.rule(), Vec::new()),
            (_, Some((clause, conflict_cells))) => {
                self.reader.has_seen_conflict = true;
                cells.extend(conflict_cells.into_iter().map(|cell| self.position.coordinates(cell)));
                (Argument::Conflict, vec![clause.into()])
            }
            (Reason::WhatIf { supposition, conflict, .. }, None) => {
                return self.describe_what_if(group.notes[0], supposition, conflict, cells);
            }
            (reason, None) => {
                let mut statements =
                    if reason.counts_halves() { self.name_decided_cells(group) } else { Vec::new() };
                statements.extend(self.statements(group, is_conflict));
                (reason.argument(), statements)
            }
        };
        let depth = self.reader.depth;
        let sentences = statements
            .into_iter()
            .filter_map(|statement| statement.into_sentence(argument, &mut self.reader.said));
        (group.reason.rule(), sentences.map(|sentence| Sentence { depth, ..sentence }).collect())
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
            Reason::FacesUsedUp(_)
                | Reason::ShareOut(_)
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

    fn statements(&mut self, group: &NoteGroup, is_conflict: bool) -> Vec<Statement> {
        let statement = match group.reason {
            Reason::Bound(Bound::Leftover) => return self.describe_leftover(group, is_conflict),
            Reason::TooFewForEquals(_) => return self.describe_too_few_for_equals(group),
            Reason::ShareOut(faces) => return self.describe_share_out(faces, group, is_conflict),
            Reason::OnlyCover(cell) => return self.describe_only_cover(cell, group),
            Reason::Written
            | Reason::Supposed
            | Reason::KindUsedUp(_)
            | Reason::Inside(_)
            | Reason::WhatIf { .. } => None,
            Reason::Absent(_) => self.describe_absent(&group.notes).map(Statement::from),
            Reason::ClueAlone(region) => self.describe_clue_alone(region, group),
            Reason::Bound(Bound::Clue(region)) if is_conflict => {
                Some(self.describe_broken_clue(region, &self.known_domains(group)).into())
            }
            Reason::Bound(Bound::Clue(region)) => Some(self.describe_clue(region, group)),
            Reason::Bound(Bound::TrayHalves(region)) => self.describe_tray_halves(region, group),
            Reason::TooFewForPair(region) => Some(self.describe_too_few_for_pair(region, group)),
            Reason::NeedsAllSpare { region, face } => self.describe_needs_all_spare(region, face, group),
            Reason::FacesUsedUp(faces) => Some(self.describe_faces_used_up(faces, group, is_conflict)),
            Reason::FaceForced(face) => Some(self.describe_face_forced(face, group, is_conflict)),
            Reason::Parity(edge) => Some(self.describe_parity(edge, group)),
            Reason::UnreachableFace(cell) => Some(self.describe_unreachable_faces(cell, group)),
            Reason::NoFit(edge) => Some(self.describe_no_fit(edge, group)),
            Reason::OnePartner(cell) => Some(self.describe_one_partner(cell, group)),
            Reason::OnlyKind(edge) => Some(self.describe_only_kind(edge, group)),
            Reason::OnePlace(kind) => Some(self.describe_one_place(kind, group)),
            Reason::KindNeeded { kind, cell } => Some(self.describe_kind_needed(kind, cell, group)),
            Reason::MustCover { kind, cell } => Some(self.describe_must_cover(kind, cell, group)),
            Reason::Orientation => self.describe_orientation(group),
            Reason::NoFaceLeft(cell) => Some(PipsClause::NoFace { cell: self.names.cell(cell) }.into()),
        };
        Vec::from_iter(statement)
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

    /// Whether a group rests on the last step, perhaps among other things. Only then may it begin with "so".
    fn uses_last_step(&self, group: &NoteGroup) -> bool {
        let is_from_last_step = |note: &NoteId| self.reader.last_step_notes.contains(note);
        let indirect = group.premises.iter().flat_map(|&note| &self.knowledge[note].premises);
        group.premises.iter().chain(indirect).any(is_from_last_step)
    }

    /// Whether the player can read a note's claim directly from the board.
    fn is_on_board(&self, note: NoteId) -> bool {
        match self.knowledge[note].reason {
            Reason::ClueAlone(region) => self.position.is_clue_evident(&self.position.regions[region]),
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

    /// The name of an edge, such as `region 4 and the cell below`.
    fn pair(&self, edge: usize) -> Name {
        let [first, second] = self.ordered_cells(edge);
        let by_cells =
            || Name::Cells { cells: vec![self.names.cell(first), self.names.partner(first, second)] };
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
