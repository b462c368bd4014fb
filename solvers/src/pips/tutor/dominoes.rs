//! The deductions that rest on every cell being covered, and on every domino being placed.
//!
//! Each finds a conflict when no possibility is left at all.

use super::exclusions::Focus;
use super::knowledge::{Conclusion, Knowledge};
use super::note::{Claim, NoteId, Reason};
use crate::pips::model::EdgePlacement;
use crate::pips::sets::Faces;

impl Knowledge<'_> {
    pub fn deduce_from_dominoes(&mut self) {
        let position = self.position;
        for &cell in &position.uncovered {
            if self.has_changed(&position.edges_of_cell[cell]) {
                self.deduce_no_face_left(cell);
                self.deduce_one_partner(cell);
                self.deduce_only_cover(cell);
            }
        }
        for &edge in &position.uncovered_edges {
            if self.has_changed(&[edge]) {
                self.deduce_only_kind(edge);
                let placements = position.placements_on(edge);
                self.prove_by_exclusion(
                    Claim::NotPair(edge),
                    Conclusion::NotPair(edge),
                    Reason::NoFit(edge),
                    placements,
                );
            }
        }
        for &kind in &position.tray {
            self.deduce_one_place(kind);
            self.deduce_kind_used_up(kind);
        }
        if !self.proofs.is_supposing {
            self.deduce_moves();
        }
        for &cell in &position.uncovered {
            if self.has_changed(&position.edges_of_cell[cell]) {
                self.deduce_unreachable_faces(cell);
            }
        }
    }

    /// Records a claim that holds once all these placements are ruled out.
    fn prove_by_exclusion(
        &mut self,
        claim: Claim,
        conclusion: Conclusion,
        reason: Reason,
        placements: impl Iterator<Item = EdgePlacement>,
    ) {
        let cost_limit = self.cost_limit(conclusion);
        let focus = if let Reason::OnlyCover(cell) = reason { Focus::Cell(cell) } else { Focus::Any };
        if reason.weight(0) < cost_limit
            && let Some(premises) = self.rule_out(placements, Vec::new(), cost_limit, focus)
        {
            self.record_if_cheaper(claim, reason, premises);
        }
    }

    fn deduce_one_partner(&mut self, cell: usize) {
        let edges = &self.position.edges_of_cell[cell];
        let choices = edges.iter().map(|&edge| (Some(edge), Claim::Paired(edge), Conclusion::Paired(edge)));
        let stranded = self.proofs.is_supposing.then_some((None, Claim::Conflict, Conclusion::Goal));
        for (kept, claim, conclusion) in stranded.into_iter().chain(choices) {
            let others = edges.iter().filter(|&&edge| Some(edge) != kept);
            let premises: Option<Vec<NoteId>> =
                others.map(|&edge| self.get(Conclusion::NotPair(edge))).collect();
            if let Some(premises) =
                premises.filter(|premises| self.is_promising(premises, self.cost_limit(conclusion)))
            {
                self.record_if_cheaper(claim, Reason::OnePartner(cell), premises);
            }
        }
    }

    fn deduce_only_cover(&mut self, cell: usize) {
        let position = self.position;
        if self.faces(cell).is_empty() {
            return;
        }
        let Some(EdgePlacement { kind, edge, .. }) =
            position.placements_over(cell).find(|&placement| self.is_possible(placement))
        else {
            return self.prove_by_exclusion(
                Claim::Conflict,
                Conclusion::Goal,
                Reason::OnlyCover(cell),
                position.placements_over(cell),
            );
        };
        // For a cell with one neighbour it is clearer to say that the two pair up, and then which domino fits the
        // pair.
        if position.edges_of_cell[cell].len() > 1 {
            let others =
                position.placements_over(cell).filter(|other| (other.kind, other.edge) != (kind, edge));
            self.prove_by_exclusion(
                Claim::KindOnEdge { kind, edge },
                Conclusion::KindOnEdge { kind, edge },
                Reason::OnlyCover(cell),
                others,
            );
        }
    }

    fn deduce_only_kind(&mut self, edge: usize) {
        let position = self.position;
        let Some(paired) = self.get(Conclusion::Paired(edge)) else { return };
        if position.edges[edge].iter().any(|&cell| self.faces(cell).is_empty()) {
            return;
        }
        let fitting = position
            .placements_on(edge)
            .find(|&placement| self.is_possible(placement))
            .map(|placement| placement.kind);
        let (claim, conclusion) = match fitting {
            Some(kind) => (Claim::KindOnEdge { kind, edge }, Conclusion::KindOnEdge { kind, edge }),
            None => (Claim::Conflict, Conclusion::Goal),
        };
        let others = position.placements_on(edge).filter(|other| Some(other.kind) != fitting);
        if let Some(premises) = self.rule_out(others, vec![paired], self.cost_limit(conclusion), Focus::Any) {
            self.record_if_cheaper(claim, Reason::OnlyKind(edge), premises);
        }
    }

    fn deduce_one_place(&mut self, kind: usize) {
        let position = self.position;
        let copies = position.copies[kind];
        let fits =
            |&edge: &usize| position.orientations(kind, edge).any(|placement| self.is_possible(placement));
        let places: Vec<usize> =
            position.uncovered_edges.iter().copied().filter(fits).take(copies + 1).collect();
        if places.len() > copies {
            return;
        }
        let findings: Vec<(Claim, Conclusion)> = if places.len() < copies {
            vec![(Claim::Conflict, Conclusion::Goal)]
        } else {
            places
                .iter()
                .map(|&edge| (Claim::KindOnEdge { kind, edge }, Conclusion::KindOnEdge { kind, edge }))
                .collect()
        };
        for favoured in position.faces_of(kind).iter() {
            for &(claim, conclusion) in &findings {
                let elsewhere = position.uncovered_edges.iter().filter(|edge| !places.contains(edge));
                let placements = elsewhere.flat_map(|&edge| position.orientations(kind, edge));
                if let Some(premises) =
                    self.rule_out(placements, Vec::new(), self.cost_limit(conclusion), Focus::Face(favoured))
                {
                    self.record_if_cheaper(claim, Reason::OnePlace(kind), premises);
                }
            }
        }
    }

    /// Rules a kind out of all other edges once each of its copies has an edge. For a kind with one copy, the
    /// note that places the kind already implies this.
    fn deduce_kind_used_up(&mut self, kind: usize) {
        let position = self.position;
        if position.copies[kind] == 1 {
            return;
        }
        let held = |&edge: &usize| Some((edge, self.get(Conclusion::KindOnEdge { kind, edge })?));
        let (edges, premises): (Vec<usize>, Vec<NoteId>) =
            position.uncovered_edges.iter().filter_map(held).take(position.copies[kind]).unzip();
        if edges.len() == position.copies[kind] && self.is_new(premises.iter().copied()) {
            for &edge in position.uncovered_edges.iter().filter(|edge| !edges.contains(edge)) {
                self.record_if_cheaper(
                    Claim::KindNotOnEdge { kind, edge },
                    Reason::KindUsedUp(kind),
                    premises.clone(),
                );
            }
        }
    }

    /// Makes a move of each domino whose edge is known, and which fits that edge only one way round.
    fn deduce_moves(&mut self) {
        let position = self.position;
        for placement in position.uncovered_edges.iter().flat_map(|&edge| position.placements_on(edge)) {
            let EdgePlacement { kind, edge, .. } = placement;
            let Some(holds) =
                self.get(Conclusion::KindOnEdge { kind, edge }).filter(|_| position.is_progress(placement))
            else {
                continue;
            };
            let reversed = position.orientations(kind, edge).filter(|&other| other != placement);
            if let Some(premises) =
                self.rule_out(reversed, vec![holds], self.cost_limit(Conclusion::Move(edge)), Focus::Any)
            {
                self.record_if_cheaper(Claim::Placed(placement), Reason::Orientation, premises);
            }
        }
    }

    fn deduce_unreachable_faces(&mut self, cell: usize) {
        let position = self.position;
        for face in position.faces.iter() {
            let bringing = position
                .placements_over(cell)
                .filter(|&placement| position.halves(placement).contains(&(cell, face)));
            self.prove_by_exclusion(
                Claim::NotFace { cell, face },
                Conclusion::NotFace { cell, face },
                Reason::UnreachableFace(cell),
                bringing,
            );
        }
    }

    fn deduce_no_face_left(&mut self, cell: usize) {
        if self.proofs.is_supposing && self.faces(cell).is_empty() {
            self.record_if_cheaper(
                Claim::Conflict,
                Reason::NoFaceLeft(cell),
                self.notes_ruling_out(cell, Faces::ALL).collect(),
            );
        }
    }
}
