//! Everything that has been deduced from a position, with the cheapest proof of each conclusion.

use std::ops::Index;

use super::note::{Bound, Claim, Note, NoteId, ProofReasons, Reason};
use super::position::PositionView;
use crate::pips::model::EdgePlacement;
use crate::pips::sets::{FACES, Faces};

/// What each step of a proof's longest chain adds to its cost, besides the weights of the reasons.
pub(super) const COST_OF_A_LINK: u32 = 2;

/// For each [`Conclusion`], the cheapest note that proves it. A note also proves what is obvious from its claim:
/// the note that a cell shows 4 is the proof against each other face.
#[derive(Clone)]
pub(super) struct BestProofs {
    best: Vec<Option<NoteId>>,
    /// For each edge, the last note that affects what may lie there.
    last_change: Vec<NoteId>,
    /// Whether something is supposed, so that the goal is a conflict and not a move.
    pub is_supposing: bool,
}

/// One elementary thing that a note can prove.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Conclusion {
    /// The cheapest move, or the cheapest conflict.
    Goal,
    /// The cheapest move on this edge.
    Move(usize),
    NotFace {
        cell: usize,
        face: u8,
    },
    NotPair(usize),
    Paired(usize),
    KindOnEdge {
        kind: usize,
        edge: usize,
    },
    NotPlacement(EdgePlacement),
}

#[derive(Clone)]
pub(super) struct Knowledge<'a> {
    pub position: &'a PositionView<'a>,
    pub proofs: BestProofs,
    notes: Vec<Note>,
    /// The notes before this one have already been tried with every reason.
    pub first_new_note: NoteId,
}

impl Index<NoteId> for Knowledge<'_> {
    type Output = Note;

    fn index(&self, id: NoteId) -> &Note {
        &self.notes[id.0 as usize]
    }
}

impl<'a> Knowledge<'a> {
    /// Starts with the numbers that the player wrote, and the faces that the tray lacks.
    pub fn new(position: &'a PositionView<'a>) -> Self {
        let slots =
            1 + position.cell_count() * FACES + position.edges.len() * (3 + 3 * position.dominoes.len());
        let proofs = BestProofs {
            best: vec![None; slots],
            last_change: vec![NoteId(0); position.edges.len()],
            is_supposing: false,
        };
        let mut this = Self { position, proofs, notes: Vec::new(), first_new_note: NoteId(0) };
        for &cell in &position.uncovered {
            if let Some(face) = position.written[cell] {
                this.record_if_cheaper(Claim::Shows { cell, face }, Reason::Written, Vec::new());
            }
        }
        for face in position.faces.iter().filter(|&face| position.supply[usize::from(face)] == 0) {
            this.record_if_cheaper(Claim::Nowhere(face), Reason::Absent(face), Vec::new());
        }
        this
    }

    pub fn next_id(&self) -> NoteId {
        NoteId(self.notes.len() as u32)
    }

    /// The index of a conclusion in [`BestProofs::best`].
    fn slot(&self, conclusion: Conclusion) -> usize {
        let edges = self.position.edges.len();
        let by_edge = |row: usize, edge: usize| 1 + self.position.cell_count() * FACES + row * edges + edge;
        match conclusion {
            Conclusion::Goal => 0,
            Conclusion::NotFace { cell, face } => 1 + cell * FACES + usize::from(face),
            Conclusion::NotPair(edge) => by_edge(0, edge),
            Conclusion::Paired(edge) => by_edge(1, edge),
            Conclusion::KindOnEdge { kind, edge } => by_edge(3 + 3 * kind, edge),
            Conclusion::Move(edge) => by_edge(2, edge),
            Conclusion::NotPlacement(EdgePlacement { kind, orientation, edge }) => {
                by_edge(4 + 3 * kind + orientation, edge)
            }
        }
    }

    pub fn get(&self, conclusion: Conclusion) -> Option<NoteId> {
        self.proofs.best[self.slot(conclusion)]
    }

    /// The faces of a cell that no note rules out.
    pub fn faces(&self, cell: usize) -> Faces {
        self.position
            .faces
            .iter()
            .filter(|&face| self.get(Conclusion::NotFace { cell, face }).is_none())
            .collect()
    }

    /// The notes that rule out these faces of a cell. A face that is still possible has no note.
    pub fn notes_ruling_out(&self, cell: usize, faces: Faces) -> impl Iterator<Item = NoteId> {
        (faces & self.position.faces)
            .iter()
            .filter_map(move |face| self.get(Conclusion::NotFace { cell, face }))
    }

    /// The faces that each cell may show, if only these notes are known.
    pub fn domains_given(&self, notes: impl IntoIterator<Item = NoteId>) -> Vec<Faces> {
        let mut domains = vec![self.position.faces; self.position.cell_count()];
        notes.into_iter().for_each(|note| self.narrow(&mut domains, self[note].claim));
        domains
    }

    /// Removes from `domains` the faces that a claim rules out.
    pub fn narrow(&self, domains: &mut [Faces], claim: Claim) {
        match claim {
            Claim::Nowhere(face) => domains.iter_mut().for_each(|faces| *faces = *faces & !Faces::only(face)),
            Claim::NotFace { cell, face } => domains[cell] = domains[cell] & !Faces::only(face),
            Claim::Shows { cell, face } => domains[cell] = domains[cell] & Faces::only(face),
            Claim::Placed(placement) => {
                for (cell, face) in self.position.halves(placement) {
                    self.narrow(domains, Claim::Shows { cell, face });
                }
            }
            _ => {}
        }
    }

    /// The cost that a new proof of a conclusion has to beat to be of any use.
    pub fn cost_limit(&self, conclusion: Conclusion) -> u32 {
        let cost = |conclusion| self.get(conclusion).map_or(u32::MAX, |note| self[note].cost);
        // A cost is only a rough count of words, so moves that cost up to a third more than the best are kept, to
        // be compared once they are narrated.
        let goal = cost(Conclusion::Goal);
        let goal = if self.proofs.is_supposing { goal } else { goal.saturating_add(goal / 3) };
        if matches!(conclusion, Conclusion::Goal) { goal } else { cost(conclusion).min(goal) }
    }

    /// Whether a proof from these premises would be new, and could be cheaper than `cost_limit`.
    pub fn is_promising(&self, premises: &[NoteId], cost_limit: u32) -> bool {
        self.is_new(premises.iter().copied())
            && premises.iter().all(|&note| self[note].cost + COST_OF_A_LINK < cost_limit)
    }

    pub fn is_new(&self, mut notes: impl Iterator<Item = NoteId>) -> bool {
        self.first_new_note == NoteId(0) || notes.any(|note| note >= self.first_new_note)
    }

    /// The notes that each rule out a placement.
    pub fn exclusions(&self, placement: EdgePlacement) -> [Option<NoteId>; 4] {
        let [first, second] =
            self.position.halves(placement).map(|(cell, face)| Conclusion::NotFace { cell, face });
        [first, second, Conclusion::NotPair(placement.edge), Conclusion::NotPlacement(placement)]
            .map(|conclusion| self.get(conclusion))
    }

    pub fn is_possible(&self, placement: EdgePlacement) -> bool {
        self.exclusions(placement) == [None; 4]
    }

    /// Whether anything has been learnt about one of these edges since every reason was last tried.
    pub fn has_changed(&self, edges: &[usize]) -> bool {
        self.is_new(edges.iter().map(|&edge| self.proofs.last_change[edge]))
    }

    /// Drops, costliest first, each of `notes` without which the rest are still `enough`.
    pub fn minimal_premises(
        &self,
        mut notes: Vec<NoteId>,
        enough: impl Fn(&[NoteId]) -> bool,
    ) -> Vec<NoteId> {
        if enough(&[]) {
            return Vec::new();
        }
        notes.sort_by_key(|&note| (self[note].cost, note));
        notes.dedup();
        for nth in (0..notes.len()).rev() {
            let dropped = notes.remove(nth);
            if !enough(&notes) {
                notes.insert(nth, dropped);
            }
        }
        notes
    }

    pub fn proof_reasons_of(&self, premises: &[NoteId]) -> ProofReasons {
        let mut proof_reasons = ProofReasons::default();
        premises.iter().for_each(|&note| proof_reasons.absorb(&self[note].proof_reasons));
        proof_reasons
    }

    /// Records a deduction as a note, if it is the cheapest proof of some conclusion.
    pub fn record_if_cheaper(&mut self, claim: Claim, reason: Reason, mut premises: Vec<NoteId>) {
        let conclusions = self.conclusions_of(claim);
        // Most deductions are no cheaper than a known one, which the premises alone show.
        let least = premises.iter().map(|&note| self[note].cost + COST_OF_A_LINK).max().unwrap_or(0);
        let may_improve =
            |&conclusion: &Conclusion| self.get(conclusion).is_none_or(|old| least < self[old].cost);
        if reason != Reason::Supposed && !conclusions.iter().any(may_improve) {
            return;
        }
        premises.sort();
        premises.dedup();
        let mut proof_reasons = self.proof_reasons_of(&premises);
        let weight = match reason {
            // A player reads an evident clue, and has nothing to work out.
            Reason::ClueAlone(region) if self.position.is_clue_evident(&self.position.regions[region]) => 1,
            // A broken clue is the easiest conflict to see.
            Reason::Bound(Bound::Clue(_)) if claim == Claim::Conflict => 2,
            // The deductions inside a what-if cannot be shared with any other proof, so their cost goes into its
            // weight.
            Reason::WhatIf { conflict, .. } => {
                reason.weight(0) + self[conflict].cost.saturating_sub(proof_reasons.weight())
            }
            _ => reason.weight(premises.len()),
        };
        proof_reasons.add(reason, weight);
        let depth = premises.iter().map(|&note| self[note].depth + 1).max().unwrap_or(0);
        let cost = proof_reasons.weight() + COST_OF_A_LINK * depth;
        if cost >= self.cost_limit(Conclusion::Goal) {
            return;
        }
        let id = self.next_id();
        let mut is_useful = reason == Reason::Supposed;
        for conclusion in conclusions {
            if self.get(conclusion).is_none_or(|old| cost < self[old].cost) {
                let slot = self.slot(conclusion);
                self.proofs.best[slot] = Some(id);
                self.mark_changed(conclusion, id);
                is_useful = true;
            }
        }
        if is_useful {
            self.notes.push(Note { claim, reason, premises, proof_reasons, depth, cost });
        }
    }

    fn mark_changed(&mut self, conclusion: Conclusion, note: NoteId) {
        match conclusion {
            Conclusion::NotFace { cell, .. } => self.position.edges_of_cell[cell]
                .iter()
                .for_each(|&edge| self.proofs.last_change[edge] = note),
            Conclusion::NotPair(edge)
            | Conclusion::Paired(edge)
            | Conclusion::KindOnEdge { edge, .. }
            | Conclusion::NotPlacement(EdgePlacement { edge, .. }) => {
                self.proofs.last_change[edge] = note;
            }
            Conclusion::Goal | Conclusion::Move(_) => {}
        }
    }

    /// All the conclusions that follow directly from a claim.
    pub fn conclusions_of(&self, claim: Claim) -> Vec<Conclusion> {
        let position = self.position;
        match claim {
            Claim::Conflict => vec![Conclusion::Goal],
            Claim::Nowhere(face) => {
                position.uncovered.iter().map(|&cell| Conclusion::NotFace { cell, face }).collect()
            }
            Claim::NotFace { cell, face } => vec![Conclusion::NotFace { cell, face }],
            Claim::Shows { cell, face } => (position.faces & !Faces::only(face))
                .iter()
                .map(|face| Conclusion::NotFace { cell, face })
                .collect(),
            Claim::NotPair(edge) => vec![Conclusion::NotPair(edge)],
            Claim::Paired(edge) => position
                .overlapping(edge)
                .map(Conclusion::NotPair)
                .chain([Conclusion::Paired(edge)])
                .collect(),
            Claim::KindNotOnEdge { kind, edge } => {
                position.orientations(kind, edge).map(Conclusion::NotPlacement).collect()
            }
            Claim::NotPlacement(placement) => vec![Conclusion::NotPlacement(placement)],
            Claim::KindOnEdge { kind, edge } => {
                let mut conclusions = self.conclusions_of(Claim::Paired(edge));
                conclusions.push(Conclusion::KindOnEdge { kind, edge });
                conclusions.extend(
                    position
                        .placements_on(edge)
                        .filter(|other| other.kind != kind)
                        .map(Conclusion::NotPlacement),
                );
                if position.copies[kind] == 1 {
                    let elsewhere = position.uncovered_edges.iter().filter(|&&other| other != edge);
                    conclusions.extend(
                        elsewhere
                            .flat_map(|&other| position.orientations(kind, other))
                            .map(Conclusion::NotPlacement),
                    );
                }
                conclusions
            }
            Claim::Placed(placement) if !self.proofs.is_supposing => {
                vec![Conclusion::Goal, Conclusion::Move(placement.edge)]
            }
            Claim::Placed(placement @ EdgePlacement { kind, edge, .. }) => {
                let shown = position.halves(placement).map(|(cell, face)| Claim::Shows { cell, face });
                shown
                    .into_iter()
                    .chain([Claim::KindOnEdge { kind, edge }])
                    .flat_map(|part| self.conclusions_of(part))
                    .collect()
            }
        }
    }
}
