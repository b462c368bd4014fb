//! The deductions that tie a domino to a cell before its other cell is known. The grader finds the same by a what-if,
//! so these shorten hints and change no level.

use super::exclusions::Focus;
use super::knowledge::{Conclusion, Knowledge};
use super::note::{Claim, Reason};
use crate::pips::model::EdgePlacement;

impl Knowledge<'_> {
    pub fn deduce_reservations(&mut self) {
        let position = self.position;
        for &cell in &position.uncovered {
            if self.has_changed(&position.edges_of_cell[cell]) {
                self.deduce_kind_needed(cell);
            }
        }
        for &kind in &position.tray {
            self.deduce_must_cover(kind);
        }
    }

    /// If only one domino can cover a cell, rules that domino out of the edges of all other cells.
    fn deduce_kind_needed(&mut self, cell: usize) {
        let position = self.position;
        let mut possible = position.placements_over(cell).filter(|&placement| self.is_possible(placement));
        let Some(EdgePlacement { kind, edge, .. }) = possible.next() else { return };
        let has_choice_of_edges =
            possible.try_fold(false, |has, other| (other.kind == kind).then_some(has || other.edge != edge));
        if has_choice_of_edges != Some(true) || position.copies[kind] > 1 {
            return;
        }
        let others = position.placements_over(cell).filter(|other| other.kind != kind);
        let Some(premises) =
            self.rule_out(others, Vec::new(), self.cost_limit(Conclusion::Goal), Focus::Cell(cell))
        else {
            return;
        };
        for &edge in
            position.uncovered_edges.iter().filter(|edge| !position.edges_of_cell[cell].contains(edge))
        {
            if position.orientations(kind, edge).any(|placement| self.is_possible(placement)) {
                self.record_if_cheaper(
                    Claim::KindNotOnEdge { kind, edge },
                    Reason::KindNeeded { kind, cell },
                    premises.clone(),
                );
            }
        }
    }

    /// If every place of a domino includes one cell, limits that cell to the domino's faces and places.
    fn deduce_must_cover(&mut self, kind: usize) {
        /// A cell has at most this many edges.
        const SIDES: usize = 4;
        let position = self.position;
        let fits =
            |&edge: &usize| position.orientations(kind, edge).any(|placement| self.is_possible(placement));
        let places: Vec<usize> =
            position.uncovered_edges.iter().copied().filter(fits).take(SIDES + 1).collect();
        let [first, _, ..] = places[..] else { return };
        let is_shared = |cell: &usize| places.iter().all(|&edge| position.edges[edge].contains(cell));
        let Some(cell) = position.edges[first].into_iter().find(is_shared) else { return };
        let elsewhere = position.uncovered_edges.iter().filter(|edge| !places.contains(edge));
        let elsewhere = elsewhere.flat_map(|&edge| position.orientations(kind, edge));
        let Some(premises) =
            self.rule_out(elsewhere, Vec::new(), self.cost_limit(Conclusion::Goal), Focus::Any)
        else {
            return;
        };
        let reason = Reason::MustCover { kind, cell };
        for face in (self.faces(cell) & !position.faces_of(kind)).iter() {
            self.record_if_cheaper(Claim::NotFace { cell, face }, reason, premises.clone());
        }
        for &edge in position.edges_of_cell[cell].iter().filter(|edge| !places.contains(edge)) {
            self.record_if_cheaper(Claim::NotPair(edge), reason, premises.clone());
        }
    }
}
