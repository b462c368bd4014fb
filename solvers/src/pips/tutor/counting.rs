//! The reasons that count: a clue's total, the halves in the tray, and the cells that a domino cuts off.

use pipsmith_puzzles::pips::Clue;

use super::knowledge::{Item, Knowledge};
use super::note::{Bound, Claim, NoteId, Reason};
use super::tiling::obstruction;
use crate::pips::sets::Faces;

impl Knowledge<'_> {
    pub fn weigh_clues(&mut self) {
        for (nth, zone) in self.table.zones.iter().enumerate().filter(|(_, zone)| zone.clue != Clue::Empty) {
            let notes = self.notes_on(&zone.free);
            if self.is_new(notes.iter().copied()) {
                self.apply(Bound::Clue(nth), &notes);
                self.bar_inside(nth, &notes);
            }
        }
    }

    pub fn weigh_tray(&mut self) {
        let table = self.table;
        for face in table.faces.iter().filter(|&face| table.supply[usize::from(face)] > 0) {
            let owed = self.owed(face);
            self.spent(face, &owed);
            self.alike(face, &owed);
            self.wanted(face);
        }
        let known = self.known_cells();
        for (nth, zone) in table.zones.iter().enumerate() {
            if zone.has_total() && zone.free.len() > 1 {
                self.apply(Bound::Halves(nth), &self.notes_on(&[&zone.free[..], &known].concat()));
            }
        }
    }

    /// What the totals of zones ask of a tray that is short of some face.
    pub fn weigh_demands(&mut self) {
        let table = self.table;
        let known = self.known_cells();
        for (nth, zone) in table.zones.iter().enumerate().filter(|(_, zone)| zone.has_total()) {
            if zone.free.len() == 2 && zone.low == zone.high && zone.low % 2 == 0 {
                let half =
                    u8::try_from(zone.low / 2).ok().filter(|&face| table.faces.iter().any(|own| own == face));
                half.into_iter()
                    .for_each(|face| self.bar_alike(nth, face, &self.owed(face), Reason::Twins(nth)));
            }
            if zone.free.len() > 1 {
                self.demand(nth, &self.notes_on(&[&zone.free[..], &known].concat()));
            }
        }
    }

    /// Takes each face that a zone cannot do without from all other cells.
    fn demand(&mut self, nth: usize, notes: &[NoteId]) {
        let table = self.table;
        let zone = &table.zones[nth];
        let view = self.view(notes.iter().copied());
        if !self.is_new(notes.iter().copied()) || zone.free.iter().any(|&cell| view[cell].is_empty()) {
            return;
        }
        for face in table.faces.iter().filter(|&face| table.needs_every(zone, face, &view)) {
            let is_needed =
                |notes: &[NoteId]| table.needs_every(zone, face, &self.view(notes.iter().copied()));
            let needs = self.fewest(notes.to_vec(), is_needed);
            let owing = self.view(needs.iter().copied());
            for &cell in
                table.free.iter().filter(|&&cell| table.zone_of[cell] != nth && owing[cell].is_open())
            {
                self.offer_not_face(cell, face, Reason::Demand { zone: nth, face }, needs.clone());
            }
        }
    }

    fn known_cells(&self) -> Vec<usize> {
        self.table.free.iter().copied().filter(|&cell| !self.faces(cell).is_open()).collect()
    }

    pub fn weigh_leftover(&mut self) {
        self.apply(Bound::Leftover, &self.notes_on(&Bound::Leftover.cells(self.table)));
    }

    pub fn weigh_parity(&mut self) {
        let table = self.table;
        let notes: Vec<NoteId> =
            table.open_edges.iter().filter_map(|&edge| self.get(Item::NotPair(edge))).collect();
        for &edge in &table.open_edges {
            let reason = Reason::Parity(edge);
            let blocks = |notes: &[NoteId]| obstruction(table, &self.parted_by(notes), edge).is_some();
            if self.get(Item::NotPair(edge)).is_none()
                && reason.weight(0) < self.ceiling(Item::Goal)
                && blocks(&notes)
            {
                self.offer(Claim::NotPair(edge), reason, self.fewest(notes.clone(), blocks));
            }
        }
    }

    /// The edges that these notes show to hold no domino.
    pub fn parted_by(&self, notes: &[NoteId]) -> Vec<usize> {
        let mut parted = Vec::new();
        for &note in notes {
            match self[note].claim {
                Claim::NotPair(edge) => parted.push(edge),
                Claim::Paired(edge) | Claim::Holds { edge, .. } => parted.extend(self.table.rivals(edge)),
                Claim::Lies(laying) => parted.extend(self.table.rivals(laying.edge)),
                _ => {}
            }
        }
        parted
    }

    fn notes_on(&self, cells: &[usize]) -> Vec<NoteId> {
        cells.iter().flat_map(|&cell| self.against(cell, Faces::ALL)).collect()
    }

    /// Offers what a bound rules out, each thing from as few of `notes` as will do.
    fn apply(&mut self, bound: Bound, notes: &[NoteId]) {
        let table = self.table;
        let view = self.view(notes.iter().copied());
        let cells = bound.cells(table);
        let reason = Reason::Bound(bound);
        // A cell with no face left is a clash already, and would make nonsense of the sums.
        if cells.iter().any(|&cell| view[cell].is_empty()) || !self.is_new(notes.iter().copied()) {
            return;
        }
        if bound.fails(table, &view) {
            let fails = |notes: &[NoteId]| bound.fails(table, &self.view(notes.iter().copied()));
            return self.offer(Claim::Clash, reason, self.fewest(notes.to_vec(), fails));
        }
        for cell in cells {
            for face in (table.faces & !bound.allows(table, &view, cell)).iter() {
                let ceiling = self.ceiling(Item::NotFace { cell, face });
                let excludes = |notes: &[NoteId]| {
                    !bound.allows(table, &self.view(notes.iter().copied()), cell).contains(face)
                };
                let claim = Claim::NotFace { cell, face };
                match bound {
                    Bound::Clue(zone) if excludes(&[]) => self.offer(claim, Reason::Glance(zone), Vec::new()),
                    _ if reason.weight(0) >= ceiling => {}
                    _ => {
                        let cheap: Vec<NoteId> =
                            notes.iter().copied().filter(|&note| self[note].cost < ceiling).collect();
                        if excludes(&cheap) {
                            self.offer(claim, reason, self.fewest(cheap, excludes));
                        }
                    }
                }
            }
        }
    }

    fn bar_inside(&mut self, nth: usize, notes: &[NoteId]) {
        let table = self.table;
        let zone = &table.zones[nth];
        let view = self.view(notes.iter().copied());
        if zone.free.iter().any(|&cell| view[cell].is_empty()) {
            return;
        }
        for &edge in &table.open_edges {
            let pair = table.edges[edge];
            if pair.iter().any(|&cell| table.zone_of[cell] != nth) {
                continue;
            }
            for &kind in table.tray.iter().filter(|&&kind| !zone.admits(&view, pair, table.dominoes[kind])) {
                let bars = |notes: &[NoteId]| {
                    !zone.admits(&self.view(notes.iter().copied()), pair, table.dominoes[kind])
                };
                self.offer(
                    Claim::Barred { kind, edge },
                    Reason::Inside(nth),
                    self.fewest(notes.to_vec(), bars),
                );
            }
        }
    }

    /// The cells that are known to show a face, each with the notes that say so, the plainest first.
    fn owed(&self, face: u8) -> Vec<(usize, Vec<NoteId>)> {
        let cells = self.table.free.iter().filter(|&&cell| self.faces(cell) == Faces::only(face));
        let mut owed: Vec<(usize, Vec<NoteId>)> = cells.map(|&cell| (cell, self.notes_on(&[cell]))).collect();
        owed.sort_by_cached_key(|(_, notes)| notes.iter().map(|&note| self[note].cost).max());
        owed
    }

    fn spent(&mut self, face: u8, owed: &[(usize, Vec<NoteId>)]) {
        let table = self.table;
        let supply = table.supply[usize::from(face)];
        let needs =
            |count: usize| owed[..count].iter().flat_map(|(_, notes)| notes).copied().collect::<Vec<_>>();
        if owed.len() > supply {
            self.offer(Claim::Clash, Reason::Spent(face), needs(supply + 1));
        } else if owed.len() == supply {
            for &cell in table.free.iter().filter(|&&cell| owed.iter().all(|&(other, _)| other != cell)) {
                self.offer_not_face(cell, face, Reason::Spent(face), needs(supply));
            }
        }
    }

    fn alike(&mut self, face: u8, owed: &[(usize, Vec<NoteId>)]) {
        for (nth, zone) in self.table.zones.iter().enumerate() {
            if zone.clue == Clue::Equals && zone.free.len() > 1 {
                self.bar_alike(nth, face, owed, Reason::Alike(nth));
            }
        }
    }

    /// Takes a face from a zone that would need it on every free cell, if the tray has too few.
    fn bar_alike(&mut self, nth: usize, face: u8, owed: &[(usize, Vec<NoteId>)], reason: Reason) {
        let table = self.table;
        let zone = &table.zones[nth];
        let excess = (table.supply[usize::from(face)] + 1).saturating_sub(zone.free.len());
        let elsewhere: Vec<_> =
            owed.iter().filter(|(cell, _)| table.zone_of[*cell] != nth).take(excess).collect();
        if elsewhere.len() == excess {
            let needs: Vec<NoteId> = elsewhere.iter().flat_map(|(_, notes)| notes).copied().collect();
            zone.free.iter().for_each(|&cell| self.offer_not_face(cell, face, reason, needs.clone()));
        }
    }

    fn offer_not_face(&mut self, cell: usize, face: u8, reason: Reason, needs: Vec<NoteId>) {
        let ceiling = self.ceiling(Item::NotFace { cell, face });
        if reason.weight(0) < ceiling && self.is_promising(&needs, ceiling) {
            self.offer(Claim::NotFace { cell, face }, reason, needs);
        }
    }

    fn wanted(&mut self, face: u8) {
        let table = self.table;
        let supply = table.supply[usize::from(face)];
        let against = |&cell: &usize| self.get(Item::NotFace { cell, face });
        let takers: Vec<usize> = table.free.iter().copied().filter(|cell| against(cell).is_none()).collect();
        let needs: Vec<NoteId> = table.free.iter().filter_map(against).collect();
        if takers.len() > supply || !self.is_promising(&needs, self.ceiling(Item::Goal)) {
            return;
        }
        if takers.len() < supply {
            return self.offer(Claim::Clash, Reason::Wanted(face), needs);
        }
        for cell in takers {
            self.offer(Claim::Shows { cell, face }, Reason::Wanted(face), needs.clone());
        }
    }
}
