//! The reasons that rest on every cell being covered, and every domino being laid.
//!
//! Each finds a clash where it would otherwise be left with nothing.

use super::knowledge::{Item, Knowledge};
use super::note::{Claim, NoteId, Reason};
use super::objections::Focus;
use crate::pips::model::Laying;
use crate::pips::sets::Faces;

impl Knowledge<'_> {
    pub fn weigh_dominoes(&mut self) {
        let table = self.table;
        for &cell in &table.free {
            if self.is_stirred(&table.around[cell]) {
                self.blank(cell);
                self.one_partner(cell);
                self.covers(cell);
            }
        }
        for &edge in &table.open_edges {
            if self.is_stirred(&[edge]) {
                self.fills(edge);
                let layings = table.layings_on(edge);
                self.prove(Claim::NotPair(edge), Item::NotPair(edge), Reason::NoFit(edge), layings);
            }
        }
        for &kind in &table.tray {
            self.one_place(kind);
            self.used_up(kind);
        }
        if !self.ledger.is_supposing {
            self.turns();
        }
        for &cell in &table.free {
            if self.is_stirred(&table.around[cell]) {
                self.reach(cell);
            }
        }
    }

    /// Offers a claim that holds once all these layings are ruled out.
    fn prove(&mut self, claim: Claim, item: Item, reason: Reason, layings: impl Iterator<Item = Laying>) {
        let ceiling = self.ceiling(item);
        let focus = if let Reason::Covers(cell) = reason { Focus::Cell(cell) } else { Focus::Any };
        if reason.weight(0) < ceiling
            && let Some(needs) = self.rule_out(layings, Vec::new(), ceiling, focus)
        {
            self.offer(claim, reason, needs);
        }
    }

    fn one_partner(&mut self, cell: usize) {
        let edges = &self.table.around[cell];
        let choices = edges.iter().map(|&edge| (Some(edge), Claim::Paired(edge), Item::Paired(edge)));
        let stranded = self.ledger.is_supposing.then_some((None, Claim::Clash, Item::Goal));
        for (kept, claim, item) in stranded.into_iter().chain(choices) {
            let others = edges.iter().filter(|&&edge| Some(edge) != kept);
            let needs: Option<Vec<NoteId>> = others.map(|&edge| self.get(Item::NotPair(edge))).collect();
            if let Some(needs) = needs.filter(|needs| self.is_promising(needs, self.ceiling(item))) {
                self.offer(claim, Reason::OnePartner(cell), needs);
            }
        }
    }

    fn covers(&mut self, cell: usize) {
        let table = self.table;
        if self.faces(cell).is_empty() {
            return;
        }
        let Some(Laying { kind, edge, .. }) =
            table.layings_over(cell).find(|&laying| self.is_possible(laying))
        else {
            return self.prove(Claim::Clash, Item::Goal, Reason::Covers(cell), table.layings_over(cell));
        };
        // A cell with one neighbour is better told as that, and then what fits the pair.
        if table.around[cell].len() > 1 {
            let others = table.layings_over(cell).filter(|other| (other.kind, other.edge) != (kind, edge));
            self.prove(Claim::Holds { kind, edge }, Item::Holds { kind, edge }, Reason::Covers(cell), others);
        }
    }

    fn fills(&mut self, edge: usize) {
        let table = self.table;
        let Some(paired) = self.get(Item::Paired(edge)) else { return };
        if table.edges[edge].iter().any(|&cell| self.faces(cell).is_empty()) {
            return;
        }
        let fitting =
            table.layings_on(edge).find(|&laying| self.is_possible(laying)).map(|laying| laying.kind);
        let (claim, item) = match fitting {
            Some(kind) => (Claim::Holds { kind, edge }, Item::Holds { kind, edge }),
            None => (Claim::Clash, Item::Goal),
        };
        let others = table.layings_on(edge).filter(|other| Some(other.kind) != fitting);
        if let Some(needs) = self.rule_out(others, vec![paired], self.ceiling(item), Focus::Any) {
            self.offer(claim, Reason::Fills(edge), needs);
        }
    }

    fn one_place(&mut self, kind: usize) {
        let table = self.table;
        let copies = table.copies[kind];
        let fits = |&edge: &usize| table.turns(kind, edge).any(|laying| self.is_possible(laying));
        let places: Vec<usize> = table.open_edges.iter().copied().filter(fits).take(copies + 1).collect();
        if places.len() > copies {
            return;
        }
        let findings: Vec<(Claim, Item)> = if places.len() < copies {
            vec![(Claim::Clash, Item::Goal)]
        } else {
            places.iter().map(|&edge| (Claim::Holds { kind, edge }, Item::Holds { kind, edge })).collect()
        };
        let domino = table.dominoes[kind];
        for favoured in (Faces::only(domino.0) | Faces::only(domino.1)).iter() {
            for &(claim, item) in &findings {
                let elsewhere = table.open_edges.iter().filter(|edge| !places.contains(edge));
                let layings = elsewhere.flat_map(|&edge| table.turns(kind, edge));
                if let Some(needs) =
                    self.rule_out(layings, Vec::new(), self.ceiling(item), Focus::Face(favoured))
                {
                    self.offer(claim, Reason::OnePlace(kind), needs);
                }
            }
        }
    }

    /// Of a kind with one copy, the note that places it says this much itself.
    fn used_up(&mut self, kind: usize) {
        let table = self.table;
        if table.copies[kind] == 1 {
            return;
        }
        let held = |&edge: &usize| Some((edge, self.get(Item::Holds { kind, edge })?));
        let (edges, needs): (Vec<usize>, Vec<NoteId>) =
            table.open_edges.iter().filter_map(held).take(table.copies[kind]).unzip();
        if edges.len() == table.copies[kind] && self.is_new(needs.iter().copied()) {
            for &edge in table.open_edges.iter().filter(|edge| !edges.contains(edge)) {
                self.offer(Claim::Barred { kind, edge }, Reason::UsedUp(kind), needs.clone());
            }
        }
    }

    /// Makes a move of each domino whose place is known, and which fits it one way round.
    fn turns(&mut self) {
        let table = self.table;
        for laying in table.open_edges.iter().flat_map(|&edge| table.layings_on(edge)) {
            let Laying { kind, edge, .. } = laying;
            let Some(holds) = self.get(Item::Holds { kind, edge }).filter(|_| table.is_progress(laying))
            else {
                continue;
            };
            let reversed = table.turns(kind, edge).filter(|&other| other != laying);
            if let Some(needs) =
                self.rule_out(reversed, vec![holds], self.ceiling(Item::Move(edge)), Focus::Any)
            {
                self.offer(Claim::Lies(laying), Reason::Turn, needs);
            }
        }
    }

    fn reach(&mut self, cell: usize) {
        let table = self.table;
        for face in table.faces.iter() {
            let bringing =
                table.layings_over(cell).filter(|&laying| table.halves(laying).contains(&(cell, face)));
            self.prove(
                Claim::NotFace { cell, face },
                Item::NotFace { cell, face },
                Reason::Reach(cell),
                bringing,
            );
        }
    }

    fn blank(&mut self, cell: usize) {
        if self.ledger.is_supposing && self.faces(cell).is_empty() {
            self.offer(Claim::Clash, Reason::Blank(cell), self.against(cell, Faces::ALL).collect());
        }
    }
}
