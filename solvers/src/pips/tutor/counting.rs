//! The deductions that count: a clue's total, the halves in the tray, and the cells that a domino cuts off.

use pipsmith_puzzles::pips::Clue;

use super::knowledge::{Conclusion, Knowledge};
use super::note::{Bound, Claim, NoteId, Reason};
use super::tiling::obstruction;
use crate::pips::sets::Faces;

impl Knowledge<'_> {
    pub fn deduce_from_clues(&mut self) {
        for (region_index, region) in
            self.position.regions.iter().enumerate().filter(|(_, region)| region.clue != Clue::Empty)
        {
            let notes = self.notes_on(&region.uncovered);
            if self.is_new(notes.iter().copied()) {
                self.apply_bound(Bound::Clue(region_index), &notes);
                self.forbid_inside(region_index, &notes);
            }
        }
    }

    pub fn deduce_from_tray(&mut self) {
        let position = self.position;
        for face in position.faces.iter().filter(|&face| position.supply[usize::from(face)] > 0) {
            self.deduce_too_few_for_equals(face, &self.cells_showing(face));
            self.deduce_face_forced(face);
        }
        let known = self.decided_cells();
        for (region_index, region) in position.regions.iter().enumerate() {
            if region.has_total() && region.uncovered.len() > 1 {
                self.apply_bound(
                    Bound::TrayHalves(region_index),
                    &self.notes_on(&[&region.uncovered[..], &known].concat()),
                );
            }
        }
    }

    /// Deduces what the totals of regions require when the tray is short of some face.
    pub fn deduce_from_scarce_faces(&mut self) {
        let position = self.position;
        let known = self.decided_cells();
        for (region_index, region) in
            position.regions.iter().enumerate().filter(|(_, region)| region.has_total())
        {
            if region.uncovered.len() == 2 && region.low == region.high && region.low % 2 == 0 {
                let half = u8::try_from(region.low / 2)
                    .ok()
                    .filter(|&face| position.faces.iter().any(|own| own == face));
                half.into_iter().for_each(|face| {
                    self.rule_out_scarce_face(
                        region_index,
                        face,
                        &self.cells_showing(face),
                        Reason::TooFewForPair(region_index),
                    )
                });
            }
            if region.uncovered.len() > 1 {
                self.deduce_needs_all_spare(
                    region_index,
                    &self.notes_on(&[&region.uncovered[..], &known].concat()),
                );
            }
        }
    }

    /// If a region needs every spare half with some face, rules that face out of all other cells.
    fn deduce_needs_all_spare(&mut self, region_index: usize, notes: &[NoteId]) {
        let position = self.position;
        let region = &position.regions[region_index];
        let domains = self.domains_given(notes.iter().copied());
        if !self.is_new(notes.iter().copied())
            || region.uncovered.iter().any(|&cell| domains[cell].is_empty())
        {
            return;
        }
        for face in position.faces.iter().filter(|&face| position.needs_every(region, face, &domains)) {
            let is_needed = |notes: &[NoteId]| {
                position.needs_every(region, face, &self.domains_given(notes.iter().copied()))
            };
            let premises = self.minimal_premises(notes.to_vec(), is_needed);
            let premise_domains = self.domains_given(premises.iter().copied());
            for &cell in position.uncovered.iter().filter(|&&cell| {
                position.region_of[cell] != region_index && premise_domains[cell].is_undecided()
            }) {
                self.record_not_face(
                    cell,
                    face,
                    Reason::NeedsAllSpare { region: region_index, face },
                    premises.clone(),
                );
            }
        }
    }

    pub fn decided_cells(&self) -> Vec<usize> {
        self.position.uncovered.iter().copied().filter(|&cell| !self.faces(cell).is_undecided()).collect()
    }

    pub fn deduce_from_leftover(&mut self) {
        self.apply_bound(Bound::Leftover, &self.notes_on(&Bound::Leftover.cells(self.position)));
    }

    pub fn deduce_from_parity(&mut self) {
        let position = self.position;
        let notes: Vec<NoteId> =
            position.uncovered_edges.iter().filter_map(|&edge| self.get(Conclusion::NotPair(edge))).collect();
        for &edge in &position.uncovered_edges {
            let reason = Reason::Parity(edge);
            let blocks =
                |notes: &[NoteId]| obstruction(position, &self.edges_ruled_out_by(notes), edge).is_some();
            if self.get(Conclusion::NotPair(edge)).is_none()
                && reason.weight(0) < self.cost_limit(Conclusion::Goal)
                && blocks(&notes)
            {
                self.record_if_cheaper(
                    Claim::NotPair(edge),
                    reason,
                    self.minimal_premises(notes.clone(), blocks),
                );
            }
        }
    }

    /// The edges that these notes show to hold no domino.
    pub fn edges_ruled_out_by(&self, notes: &[NoteId]) -> Vec<usize> {
        let mut ruled_out = Vec::new();
        for &note in notes {
            match self[note].claim {
                Claim::NotPair(edge) => ruled_out.push(edge),
                Claim::Paired(edge) | Claim::KindOnEdge { edge, .. } => {
                    ruled_out.extend(self.position.overlapping(edge))
                }
                Claim::Placed(placement) => ruled_out.extend(self.position.overlapping(placement.edge)),
                _ => {}
            }
        }
        ruled_out
    }

    pub fn notes_on(&self, cells: &[usize]) -> Vec<NoteId> {
        cells.iter().flat_map(|&cell| self.notes_ruling_out(cell, Faces::ALL)).collect()
    }

    /// Records the faces that a bound rules out, each with as few of `notes` as its premises as will do.
    fn apply_bound(&mut self, bound: Bound, notes: &[NoteId]) {
        let position = self.position;
        let domains = self.domains_given(notes.iter().copied());
        let cells = bound.cells(position);
        let reason = Reason::Bound(bound);
        // A cell with no face left is a conflict already, and has no lowest or highest face to add up.
        if cells.iter().any(|&cell| domains[cell].is_empty()) || !self.is_new(notes.iter().copied()) {
            return;
        }
        if bound.fails(position, &domains) {
            let fails = |notes: &[NoteId]| bound.fails(position, &self.domains_given(notes.iter().copied()));
            return self.record_if_cheaper(
                Claim::Conflict,
                reason,
                self.minimal_premises(notes.to_vec(), fails),
            );
        }
        for cell in cells {
            for face in (position.faces & !bound.allows(position, &domains, cell)).iter() {
                let cost_limit = self.cost_limit(Conclusion::NotFace { cell, face });
                let excludes = |notes: &[NoteId]| {
                    !bound.allows(position, &self.domains_given(notes.iter().copied()), cell).contains(face)
                };
                let claim = Claim::NotFace { cell, face };
                match bound {
                    Bound::Clue(region) if excludes(&[]) => {
                        self.record_if_cheaper(claim, Reason::ClueAlone(region), Vec::new())
                    }
                    _ if reason.weight(0) >= cost_limit => {}
                    _ => {
                        let cheap: Vec<NoteId> =
                            notes.iter().copied().filter(|&note| self[note].cost < cost_limit).collect();
                        if excludes(&cheap) {
                            self.record_if_cheaper(claim, reason, self.minimal_premises(cheap, excludes));
                        }
                    }
                }
            }
        }
    }

    fn forbid_inside(&mut self, region_index: usize, notes: &[NoteId]) {
        let position = self.position;
        let region = &position.regions[region_index];
        let domains = self.domains_given(notes.iter().copied());
        if region.uncovered.iter().any(|&cell| domains[cell].is_empty()) {
            return;
        }
        for &edge in &position.uncovered_edges {
            let pair = position.edges[edge];
            if pair.iter().any(|&cell| position.region_of[cell] != region_index) {
                continue;
            }
            for &kind in position
                .tray
                .iter()
                .filter(|&&kind| !region.allows_domino(&domains, pair, position.dominoes[kind]))
            {
                let forbids = |notes: &[NoteId]| {
                    !region.allows_domino(
                        &self.domains_given(notes.iter().copied()),
                        pair,
                        position.dominoes[kind],
                    )
                };
                self.record_if_cheaper(
                    Claim::KindNotOnEdge { kind, edge },
                    Reason::Inside(region_index),
                    self.minimal_premises(notes.to_vec(), forbids),
                );
            }
        }
    }

    /// The cells that are known to show a face, each with the notes that prove it, the cheapest proof first.
    fn cells_showing(&self, face: u8) -> Vec<(usize, Vec<NoteId>)> {
        let cells = self.position.uncovered.iter().filter(|&&cell| self.faces(cell) == Faces::only(face));
        let mut showing: Vec<(usize, Vec<NoteId>)> =
            cells.map(|&cell| (cell, self.notes_on(&[cell]))).collect();
        showing.sort_by_cached_key(|(_, notes)| notes.iter().map(|&note| self[note].cost).max());
        showing
    }

    fn deduce_too_few_for_equals(&mut self, face: u8, showing: &[(usize, Vec<NoteId>)]) {
        for (region_index, region) in self.position.regions.iter().enumerate() {
            if region.clue == Clue::Equals && region.uncovered.len() > 1 {
                self.rule_out_scarce_face(region_index, face, showing, Reason::TooFewForEquals(region_index));
            }
        }
    }

    /// Rules a face out of a region that would need it on every uncovered cell, if the tray has too few spare
    /// halves with that face.
    fn rule_out_scarce_face(
        &mut self,
        region_index: usize,
        face: u8,
        showing: &[(usize, Vec<NoteId>)],
        reason: Reason,
    ) {
        let position = self.position;
        let region = &position.regions[region_index];
        let excess = (position.supply[usize::from(face)] + 1).saturating_sub(region.uncovered.len());
        let elsewhere: Vec<_> = showing
            .iter()
            .filter(|(cell, _)| position.region_of[*cell] != region_index)
            .take(excess)
            .collect();
        if elsewhere.len() == excess {
            let premises: Vec<NoteId> = elsewhere.iter().flat_map(|(_, notes)| notes).copied().collect();
            region
                .uncovered
                .iter()
                .for_each(|&cell| self.record_not_face(cell, face, reason, premises.clone()));
        }
    }

    pub fn record_not_face(&mut self, cell: usize, face: u8, reason: Reason, premises: Vec<NoteId>) {
        let cost_limit = self.cost_limit(Conclusion::NotFace { cell, face });
        if reason.weight(0) < cost_limit && self.is_promising(&premises, cost_limit) {
            self.record_if_cheaper(Claim::NotFace { cell, face }, reason, premises);
        }
    }

    fn deduce_face_forced(&mut self, face: u8) {
        let position = self.position;
        let supply = position.supply[usize::from(face)];
        let notes_ruling_out = |&cell: &usize| self.get(Conclusion::NotFace { cell, face });
        let candidate_cells: Vec<usize> =
            position.uncovered.iter().copied().filter(|cell| notes_ruling_out(cell).is_none()).collect();
        let premises: Vec<NoteId> = position.uncovered.iter().filter_map(notes_ruling_out).collect();
        if candidate_cells.len() > supply || !self.is_promising(&premises, self.cost_limit(Conclusion::Goal))
        {
            return;
        }
        if candidate_cells.len() < supply {
            return self.record_if_cheaper(Claim::Conflict, Reason::FaceForced(face), premises);
        }
        for cell in candidate_cells {
            self.record_if_cheaper(Claim::Shows { cell, face }, Reason::FaceForced(face), premises.clone());
        }
    }
}
