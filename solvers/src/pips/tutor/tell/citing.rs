//! The cells and the facts of a step.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::Clue;

use super::{Point, Teller};
use crate::Fact;
use crate::pips::sets::Faces;
use crate::pips::tutor::knowledge::Item;
use crate::pips::tutor::note::{Bound, Claim, Reason};

impl Teller<'_> {
    /// The cells that a point is about, with every zone whose clue it uses.
    pub(super) fn cited(&self, point: &Point) -> Vec<Cell> {
        let table = self.table;
        let mut cells = Vec::new();
        for note in point.notes.iter().chain(&point.asides).map(|&note| &self.notes[note]) {
            match note.reason {
                Reason::Glance(zone)
                | Reason::Inside(zone)
                | Reason::Alike(zone)
                | Reason::Twins(zone)
                | Reason::Bound(Bound::Clue(zone)) => cells.extend(&table.zones[zone].cells),
                Reason::Demand { zone, .. } | Reason::Bound(Bound::Halves(zone)) => {
                    cells.extend(&table.zones[zone].cells);
                    cells.extend(self.served(zone, &self.stocktaking(point)));
                }
                Reason::Bound(Bound::Leftover) => {
                    let unfinished = table.zones.iter().filter(|zone| !zone.free.is_empty());
                    cells.extend(
                        unfinished.filter(|zone| zone.clue != Clue::Empty).flat_map(|zone| &zone.cells),
                    );
                }
                Reason::Reach(cell) => {
                    cells.push(cell);
                    cells.extend(
                        self.open_edges(cell, point).into_iter().map(|edge| table.across(edge, cell)),
                    );
                }
                Reason::Covers(cell) if !self.lists_takers(cell) => {
                    cells.push(cell);
                    let partners =
                        self.open_edges(cell, point).into_iter().map(|edge| table.across(edge, cell));
                    cells.extend(partners.flat_map(|partner| &table.zone(partner).cells));
                }
                Reason::OnePartner(cell) | Reason::Covers(cell) | Reason::Blank(cell) => cells.push(cell),
                Reason::Fills(edge) => cells.extend(table.edges[edge]),
                _ => {}
            }
            match note.claim {
                Claim::NotFace { cell, .. } | Claim::Shows { cell, .. } => cells.push(cell),
                Claim::NotPair(edge) | Claim::Paired(edge) | Claim::Holds { edge, .. } => {
                    cells.extend(table.edges[edge])
                }
                Claim::Lies(laying) | Claim::NotLaying(laying) => cells.extend(table.edges[laying.edge]),
                Claim::Nowhere(_) | Claim::Barred { .. } | Claim::Clash => {}
            }
        }
        cells.into_iter().map(|cell| table.place(cell)).collect()
    }

    /// The faces that the reader has ruled out since they knew `before`. A sentence often says more than its
    /// proof needs, and the facts of its step are all that it says.
    pub(super) fn learnt_since(&self, before: &[Faces]) -> Vec<Fact> {
        let lost = |&cell: &usize| {
            let faces = before[cell] & !self.reader.faces[cell];
            faces.iter().map(move |face| Fact::NotFace { cell: self.table.place(cell), face })
        };
        self.table.free.iter().flat_map(lost).collect()
    }

    pub(super) fn facts(&self, claim: Claim) -> Vec<Fact> {
        let table = self.table;
        let laid = |laying| {
            let [(low, _), (high, _)] = table.halves(laying);
            (table.dominoes[laying.kind], [table.place(low), table.place(high)])
        };
        if let Claim::Lies(laying) = claim {
            let (domino, cells) = laid(laying);
            return vec![Fact::Domino { domino, cells }];
        }
        let fact = |item| match item {
            Item::NotFace { cell, face } => Some(Fact::NotFace { cell: table.place(cell), face }),
            Item::NotPair(edge) => {
                let [first, second] = table.edges[edge].map(|cell| table.place(cell));
                Some(Fact::NotPair { cells: [first.min(second), first.max(second)] })
            }
            // That a placed domino is nowhere else goes without saying.
            Item::NotLaying(laying) if !matches!(claim, Claim::Holds { edge, .. } if edge != laying.edge) => {
                let (domino, cells) = laid(laying);
                Some(Fact::NotDomino { domino, cells })
            }
            _ => None,
        };
        self.notes.items_of(claim).into_iter().filter_map(fact).collect()
    }
}
