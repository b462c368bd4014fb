//! What the reader knows at each sentence. A proof uses as few premises as it can, but the figures in its text
//! must be the figures that the reader would work out from everything said so far.

use rustc_hash::FxHashSet;

use super::faces::FaceStatement;
use super::statement::Said;
use super::{Narrator, NoteGroup, Statement};
use crate::collect::grouped;
use crate::pips::model::EdgePlacement;
use crate::pips::sets::Faces;
use crate::pips::tutor::knowledge::Conclusion;
use crate::pips::tutor::note::{Bound, Claim, NoteId};
use crate::pips::tutor::position::PositionView;
use crate::reason::pips::PipsClause;

#[derive(Clone)]
pub(super) struct ReaderKnowledge {
    /// The faces that the reader still thinks possible on each cell.
    pub faces: Vec<Faces>,
    /// Like `faces`, but using only statements that rest on no supposition and no other deduction.
    pub unconditional_faces: Vec<Faces>,
    /// Everything else that has been said, or is obvious from what has been said.
    pub conclusions: FxHashSet<Conclusion>,
    pub narrated: FxHashSet<NoteId>,
    /// The number of suppositions that are in force.
    pub depth: usize,
    /// The notes of the last step that had a text. The next step may continue from them with "so".
    pub last_step_notes: Vec<NoteId>,
    /// Each face that a region has been said to refuse, with that region.
    pub refusals: Vec<(u8, usize)>,
    /// Cells that are down to one face, though no sentence has said so.
    pub unnamed_decided_cells: Vec<usize>,
    pub said: Said,
    /// Whether the reader has been shown a conflict, so that the rest of its proof needs no text.
    pub has_seen_conflict: bool,
}

impl ReaderKnowledge {
    /// A reader who has read the evident clues and the written numbers.
    pub fn new(position: &PositionView) -> Self {
        let seen = |cell: usize| match position.written[cell] {
            Some(face) => Faces::only(face),
            None if position.is_clue_evident(position.region(cell)) => position.faces_by_clue_alone(cell),
            None => position.faces,
        };
        let faces: Vec<Faces> = (0..position.cell_count()).map(seen).collect();
        Self {
            unconditional_faces: faces.clone(),
            faces,
            conclusions: FxHashSet::default(),
            narrated: FxHashSet::default(),
            depth: 0,
            last_step_notes: Vec::new(),
            refusals: Vec::new(),
            unnamed_decided_cells: Vec::new(),
            said: Said::default(),
            has_seen_conflict: false,
        }
    }

    /// Ends a what-if, keeping what was said `within` it that does not depend on its supposition.
    pub fn leave_what_if(&mut self, within: Self) {
        self.faces
            .iter_mut()
            .zip(&within.unconditional_faces)
            .for_each(|(faces, &unconditional_faces)| *faces = *faces & unconditional_faces);
        self.unconditional_faces = within.unconditional_faces;
        self.said.leave_what_if(within.said);
    }
}

impl Narrator<'_> {
    pub(super) fn learn(&mut self, note: NoteId) {
        let claim = self.knowledge[note].claim;
        self.knowledge.narrow(&mut self.reader.faces, claim);
        if matches!(claim, Claim::Nowhere(_)) {
            self.knowledge.narrow(&mut self.reader.unconditional_faces, claim);
        }
        // A known edge narrows the faces of its cells. That is skipped for the move itself, whose orientation has
        // yet to be explained.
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

    /// Whether the reader already knows all that a note claims. A note that can be read from the board never
    /// counts as known: it gets a step with no text, so that its cells are cited.
    pub(super) fn is_already_known(&self, note: NoteId) -> bool {
        let is_known = |conclusion: Conclusion| match conclusion {
            Conclusion::NotFace { cell, face } => !self.reader.faces[cell].contains(face),
            Conclusion::Goal | Conclusion::Move(_) => false,
            _ => self.reader.conclusions.contains(&conclusion),
        };
        !self.is_on_board(note)
            && self.knowledge.conclusions_of(self.knowledge[note].claim).into_iter().all(is_known)
    }

    /// Tells the reader that some faces are `removed` from a cell, by a reason that leaves the `allowed` faces.
    pub(super) fn announce(&mut self, cell: usize, allowed: Faces, removed: Faces) -> FaceStatement {
        let left = self.reader.faces[cell] & allowed & !removed;
        // If no face is left, stating what the reason itself requires shows the conflict best.
        let statement = FaceStatement::of(
            if left.is_empty() { self.position.faces & allowed & !removed } else { left },
            removed,
        );
        self.reader.faces[cell] = self.reader.faces[cell] & statement.faces();
        self.reader.unnamed_decided_cells.retain(|&other| other != cell);
        statement
    }

    /// Like [`Self::announce`], as a clause. It speaks of the whole region if the cell is in an `=` region.
    pub(super) fn tell(&mut self, cell: usize, allowed: Faces, removed: Faces) -> PipsClause {
        if let Some(region) = self.equals_region(cell) {
            return self.announce_for_equals(region, removed | !allowed);
        }
        let statement = self.announce(cell, allowed, removed);
        self.describe_faces(cell, statement)
    }

    pub(super) fn describe_faces(&self, cell: usize, statement: FaceStatement) -> PipsClause {
        match statement {
            FaceStatement::Not(faces) => {
                PipsClause::Avoids { cell: self.names.cell(cell), faces: faces.to_vec() }
            }
            _ => PipsClause::Shows { cells: vec![self.names.cell(cell)], limit: statement.limit() },
        }
    }

    /// The faces of each cell according to a group's premises and all that the reader knows. Where the two
    /// contradict each other, a conflict has yet to be pointed out, and only the premises are used.
    pub(super) fn known_domains(&self, group: &NoteGroup) -> Vec<Faces> {
        let domains = self.knowledge.domains_given(group.premises.iter().copied());
        let narrowed =
            |(faces, &known): (Faces, &Faces)| if (faces & known).is_empty() { faces } else { faces & known };
        domains.into_iter().zip(&self.reader.faces).map(narrowed).collect()
    }

    /// The edges on which a cell may still pair, according to a group's premises and what the reader knows.
    pub(super) fn possible_edges(&self, cell: usize, group: &NoteGroup) -> Vec<usize> {
        let ruled_out = self.knowledge.edges_ruled_out_by(&group.premises);
        let is_possible = |edge: &usize| {
            !ruled_out.contains(edge) && !self.reader.conclusions.contains(&Conclusion::NotPair(*edge))
        };
        self.position.edges_of_cell[cell].iter().copied().filter(is_possible).collect()
    }

    /// A clause for a conflict in what the reader already knows, with the cells to look at.
    pub(super) fn visible_conflict(&self) -> Option<(PipsClause, Vec<usize>)> {
        let position = self.position;
        let faces = &self.reader.faces;
        if let Some(&cell) = position.uncovered.iter().find(|&&cell| faces[cell].is_empty()) {
            return Some((PipsClause::NoFace { cell: self.names.cell(cell) }, vec![cell]));
        }
        let broken =
            (0..position.regions.len()).find(|&region| Bound::Clue(region).fails(position, faces))?;
        Some((self.describe_broken_clue(broken, faces), position.regions[broken].cells.clone()))
    }

    /// Gives the face of each cell that a group relies on, and that is decided though no sentence has said so.
    pub(super) fn name_decided_cells(&mut self, group: &NoteGroup) -> Vec<Statement> {
        let domains = self.knowledge.domains_given(group.premises.iter().copied());
        let relied_on =
            self.reader.unnamed_decided_cells.extract_if(.., |cell| !domains[*cell].is_undecided());
        let by_face = grouped(relied_on.map(|cell| (FaceStatement::Is(self.reader.faces[cell]), cell)));
        let shows = |(statement, cells): (FaceStatement, Vec<usize>)| {
            let cells = cells.into_iter().map(|cell| self.names.cell(cell)).collect();
            Statement::from(PipsClause::Shows { cells, limit: statement.limit() }).so_if(true)
        };
        by_face.into_iter().map(shows).collect()
    }
}
