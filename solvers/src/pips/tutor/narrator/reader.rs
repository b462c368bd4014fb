//! What the reader knows at each sentence. A proof rests on as little as it can, but its figures are those that
//! the reader would work out, from all that they have been told.

use rustc_hash::FxHashSet;

use super::faces::FaceStatement;
use super::{Narrator, NoteGroup};
use crate::pips::model::EdgePlacement;
use crate::pips::sets::Faces;
use crate::pips::tutor::knowledge::Conclusion;
use crate::pips::tutor::note::{Bound, Claim, NoteId};
use crate::pips::tutor::position::PositionView;
use crate::words::{clauses, grouped};

#[derive(Clone)]
pub(super) struct ReaderKnowledge {
    pub faces: Vec<Faces>,
    /// The same, by only those things told that rest on nothing supposed or worked out.
    pub unconditional_faces: Vec<Faces>,
    /// All else that has been said, or is obvious from it.
    pub conclusions: FxHashSet<Conclusion>,
    pub narrated: FxHashSet<NoteId>,
    /// How many suppositions they hold in mind.
    pub depth: usize,
    /// Whether they have been through a what-if since the last of those.
    pub has_finished_what_if: bool,
    /// The notes of the last sentence, from which the next may go on with "so".
    pub last_step_notes: Vec<NoteId>,
    /// Each face that a zone has been said to refuse.
    pub refusals: Vec<(u8, usize)>,
    /// Cells that are down to one face, though no sentence has said so.
    pub unnamed_decided_cells: Vec<usize>,
    /// The sentences about the rest of a zone that they have heard.
    pub reminders: Vec<String>,
    pub knows_leftover: bool,
    /// Whether a contradiction has been put before them, so that the rest of its proof needs no telling.
    pub has_seen_conflict: bool,
}

impl ReaderKnowledge {
    /// One who has read the clues of one cell, and the numbers that are written.
    pub fn new(position: &PositionView) -> Self {
        let seen = |cell: usize| match position.written[cell] {
            Some(face) => Faces::only(face),
            None if position.region(cell).is_one_cell_total() => position.faces_by_clue_alone(cell),
            None => position.faces,
        };
        let faces: Vec<Faces> = (0..position.cell_count()).map(seen).collect();
        Self {
            unconditional_faces: faces.clone(),
            faces,
            conclusions: FxHashSet::default(),
            narrated: FxHashSet::default(),
            depth: 0,
            has_finished_what_if: false,
            last_step_notes: Vec::new(),
            refusals: Vec::new(),
            unnamed_decided_cells: Vec::new(),
            reminders: Vec::new(),
            knows_leftover: false,
            has_seen_conflict: false,
        }
    }

    /// Returns from a supposition, with what was said `within` it that does not rest on it.
    pub fn leave_what_if(&mut self, within: Self) {
        self.faces
            .iter_mut()
            .zip(&within.unconditional_faces)
            .for_each(|(faces, &unconditional_faces)| *faces = *faces & unconditional_faces);
        self.unconditional_faces = within.unconditional_faces;
        self.knows_leftover = within.knows_leftover;
        self.has_finished_what_if = true;
    }
}

impl Narrator<'_> {
    pub(super) fn learn(&mut self, note: NoteId) {
        let claim = self.knowledge[note].claim;
        self.knowledge.narrow(&mut self.reader.faces, claim);
        if matches!(claim, Claim::Nowhere(_)) {
            self.knowledge.narrow(&mut self.reader.unconditional_faces, claim);
        }
        // Why the move lies the way round that it does has yet to be told.
        if let Claim::KindOnEdge { kind, edge } = claim
            && Some(note) != self.placing_note
        {
            let faces = &mut self.reader.faces;
            let is_possible =
                |halves: &[(usize, u8); 2]| halves.iter().all(|&(cell, face)| faces[cell].contains(face));
            let ways: Vec<_> = self
                .position
                .orientations(kind, edge)
                .map(|placement| self.position.halves(placement))
                .filter(is_possible)
                .collect();
            for cell in self.position.edges[edge].into_iter().filter(|_| !ways.is_empty()) {
                faces[cell] =
                    ways.iter().flatten().filter(|&&(at, _)| at == cell).map(|&(_, face)| face).collect();
            }
        }
        self.reader.conclusions.extend(self.knowledge.conclusions_of(match claim {
            Claim::Placed(EdgePlacement { kind, edge, .. }) => Claim::KindOnEdge { kind, edge },
            _ => claim,
        }));
        self.reader.narrated.insert(note);
    }

    /// Whether the reader knows all that a note claims. What is on the board is told in silence, and so cited.
    pub(super) fn is_already_known(&self, note: NoteId) -> bool {
        let is_known = |conclusion: Conclusion| match conclusion {
            Conclusion::NotFace { cell, face } => !self.reader.faces[cell].contains(face),
            Conclusion::Goal | Conclusion::Move(_) => false,
            _ => self.reader.conclusions.contains(&conclusion),
        };
        !self.is_on_board(note)
            && self.knowledge.conclusions_of(self.knowledge[note].claim).into_iter().all(is_known)
    }

    /// Tells the reader that a cell has `removed` some faces, by a reason that leaves it those `allowed`.
    pub(super) fn announce(&mut self, cell: usize, allowed: Faces, removed: Faces) -> FaceStatement {
        let left = self.reader.faces[cell] & allowed & !removed;
        // Where none is left, what the reason itself asks for shows the contradiction best.
        let statement = FaceStatement::of(
            if left.is_empty() { self.position.faces & allowed & !removed } else { left },
            removed,
        );
        self.reader.faces[cell] = self.reader.faces[cell] & statement.faces();
        self.reader.unnamed_decided_cells.retain(|&other| other != cell);
        statement
    }

    /// The faces of each cell by a point's premises and all that the reader knows. Where those two clash, which
    /// is a contradiction yet to be pointed out, it goes by the premises.
    pub(super) fn known_domains(&self, group: &NoteGroup) -> Vec<Faces> {
        let domains = self.knowledge.domains_given(group.premises.iter().copied());
        let narrowed =
            |(faces, &known): (Faces, &Faces)| if (faces & known).is_empty() { faces } else { faces & known };
        domains.into_iter().zip(&self.reader.faces).map(narrowed).collect()
    }

    /// The edges on which a cell may still pair, as far as a point's premises or the reader know.
    pub(super) fn possible_edges(&self, cell: usize, group: &NoteGroup) -> Vec<usize> {
        let ruled_out = self.knowledge.edges_ruled_out_by(&group.premises);
        let is_possible = |edge: &usize| {
            !ruled_out.contains(edge) && !self.reader.conclusions.contains(&Conclusion::NotPair(*edge))
        };
        self.position.edges_of_cell[cell].iter().copied().filter(is_possible).collect()
    }

    /// A contradiction in what the reader knows already, with the cells to look at.
    pub(super) fn visible_conflict(&self) -> Option<(String, Vec<usize>)> {
        let position = self.position;
        let faces = &self.reader.faces;
        if let Some(&cell) = position.uncovered.iter().find(|&&cell| faces[cell].is_empty()) {
            return Some((self.describe_no_face_left(cell), vec![cell]));
        }
        let broken =
            (0..position.regions.len()).find(|&region| Bound::Clue(region).fails(position, faces))?;
        Some((self.describe_broken_clue(broken, faces), position.regions[broken].cells.clone()))
    }

    pub(super) fn describe_no_partner(&self, cell: usize) -> String {
        format!("{} would have no neighbour left to pair with", self.names.cell(cell))
    }

    pub(super) fn describe_no_face_left(&self, cell: usize) -> String {
        format!("that leaves no number for {}", self.names.cell(cell))
    }

    /// Says of each cell that has come down to one face unremarked, which face that is.
    pub(super) fn name_decided_cells(&mut self) -> Option<String> {
        let unnamed_decided_cells = std::mem::take(&mut self.reader.unnamed_decided_cells);
        let by_face = grouped(
            unnamed_decided_cells.into_iter().map(|cell| (FaceStatement::Is(self.reader.faces[cell]), cell)),
        );
        let clause = |(statement, cells): (FaceStatement, Vec<usize>)| {
            format!("{} for {}", statement.amount(), self.names.cells(&cells))
        };
        let left: Vec<String> = by_face.into_iter().map(clause).collect();
        (!left.is_empty()).then(|| format!("by now, that leaves only {}", clauses(&left)))
    }
}
