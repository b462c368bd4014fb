//! Puts a proof into words, keeping track of what the reader has been told so far.

mod clues;
mod covering;
mod dominoes;
mod faces;
mod fitting;
mod misfits;
mod moves;
mod order;
mod reach;
mod totals;
mod tray;

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Clue, Domino};
use rustc_hash::FxHashSet;

use self::faces::Fate;
use super::knowledge::{Item, Knowledge};
use super::names::Names;
use super::note::{Bound, Claim, NoteId, Reason};
use super::table::Table;
use crate::pips::model::Laying;
use crate::pips::sets::Faces;
use crate::words::{distinct, grouped, sentence};
use crate::{Fact, Step};

pub(super) struct Teller<'a> {
    table: &'a Table<'a>,
    notes: &'a Knowledge<'a>,
    names: Names<'a>,
    reader: Reader,
    /// The note that places the domino of the move, whose conclusion the reader has been given first.
    placing: Option<NoteId>,
    /// For each edge whose cells have been said to pair, the one that the sentence began from.
    anchors: Vec<(usize, usize)>,
}

/// What the reader knows.
#[derive(Clone)]
struct Reader {
    faces: Vec<Faces>,
    /// The same, by only those things told that rest on nothing supposed or worked out.
    evident: Vec<Faces>,
    /// All else that has been said, or is obvious from it.
    items: FxHashSet<Item>,
    told: FxHashSet<NoteId>,
    /// How many suppositions they hold in mind.
    depth: usize,
    /// Whether they have been through a what-if since the last of those.
    has_supposed: bool,
    /// The notes of the last sentence, from which the next may go on with "so".
    latest: Vec<NoteId>,
    /// Each face that a zone has been said to refuse.
    refusals: Vec<(u8, usize)>,
    has_leftover: bool,
    /// Whether a contradiction has been put before them, so that the rest of its proof needs no telling.
    is_stuck: bool,
}

/// Notes of one reason that are told in one breath.
struct Point {
    reason: Reason,
    notes: Vec<NoteId>,
    /// All that they rest on directly.
    needs: Vec<NoteId>,
    /// Those of them that are plain enough to be told in passing.
    asides: Vec<NoteId>,
}

impl<'a> Teller<'a> {
    pub fn new(notes: &'a Knowledge<'a>) -> Self {
        let table = notes.table;
        let blank = notes.view([]);
        let seen = |cell: usize| match table.written[cell] {
            Some(face) => Faces::only(face),
            None if table.zone(cell).is_label() => {
                table.faces & Bound::Clue(table.zone_of[cell]).allows(table, &blank, cell)
            }
            None => table.faces,
        };
        let faces: Vec<Faces> = (0..table.cell_count()).map(seen).collect();
        let reader = Reader {
            evident: faces.clone(),
            faces,
            items: FxHashSet::default(),
            depth: 0,
            has_supposed: false,
            told: FxHashSet::default(),
            latest: Vec::new(),
            refusals: Vec::new(),
            has_leftover: false,
            is_stuck: false,
        };
        Self { table, notes, names: Names::new(table), reader, placing: None, anchors: Vec::new() }
    }

    /// A step for each point on the way to `last`. Some have no text, where there is nothing to say.
    pub fn tell_up_to(&mut self, last: NoteId) -> Vec<Step> {
        let mut steps = Vec::new();
        while let Some(point) = self.next_point(last) {
            steps.push(self.tell(&point));
        }
        steps
    }

    fn tell(&mut self, point: &Point) -> Step {
        let mut cells = self.cited(point);
        let text = match point.reason {
            Reason::WhatIf { supposition, clash, .. } => {
                self.what_if(point.notes[0], supposition, clash, &mut cells)
            }
            _ => Some(self.clause(point))
                .filter(|clause| !clause.is_empty())
                .map_or(String::new(), |clause| sentence(&clause)),
        };
        if !matches!(point.reason, Reason::WhatIf { .. }) {
            let refusals: Vec<_> = point.asides.iter().filter_map(|&note| self.refusal(note)).collect();
            self.reader.refusals.extend(refusals);
        }
        point.notes.iter().for_each(|&note| self.learn(note));
        if !text.is_empty() {
            self.reader.latest.clone_from(&point.notes);
        }
        let facts =
            point.asides.iter().chain(&point.notes).flat_map(|&note| self.facts(self.notes[note].claim));
        Step::new(point.reason.rule(), distinct(cells), text, distinct(facts))
    }

    fn learn(&mut self, note: NoteId) {
        let claim = self.notes[note].claim;
        self.notes.narrow(&mut self.reader.faces, claim);
        if matches!(claim, Claim::Nowhere(_)) {
            self.notes.narrow(&mut self.reader.evident, claim);
        }
        if let Claim::Holds { kind, edge } = claim {
            let Domino(low, high) = self.table.dominoes[kind];
            if low == high {
                self.notes.narrow(&mut self.reader.faces, Claim::Lies(Laying { kind, turn: 0, edge }));
            }
        }
        self.reader.items.extend(self.notes.items_of(match claim {
            Claim::Lies(Laying { kind, edge, .. }) => Claim::Holds { kind, edge },
            _ => claim,
        }));
        self.reader.told.insert(note);
    }

    /// Whether the reader knows all that a note claims. What is on the board is told in silence, and so cited.
    fn is_no_news(&self, note: NoteId) -> bool {
        let is_known = |item: Item| match item {
            Item::NotFace { cell, face } => !self.reader.faces[cell].contains(face),
            Item::Goal | Item::Move(_) => false,
            _ => self.reader.items.contains(&item),
        };
        !self.is_seen(note) && self.notes.items_of(self.notes[note].claim).into_iter().all(is_known)
    }

    fn clause(&mut self, point: &Point) -> String {
        let is_clash = self.notes[point.notes[0]].claim == Claim::Clash;
        match point.reason {
            _ if self.reader.is_stuck => String::new(),
            Reason::Written
            | Reason::Supposed
            | Reason::UsedUp(_)
            | Reason::Inside(_)
            | Reason::WhatIf { .. } => String::new(),
            Reason::Absent(_) => self.absent(&point.notes),
            Reason::Glance(zone) => self.glance(zone, point),
            Reason::Bound(Bound::Clue(zone)) if is_clash => self.broken_clue(zone, point),
            Reason::Bound(Bound::Clue(zone)) => self.clue(zone, point),
            Reason::Bound(Bound::Halves(zone)) => self.halves(zone, point, is_clash),
            Reason::Bound(Bound::Leftover) => self.leftover(point, is_clash),
            Reason::Alike(_) => self.alike(point),
            Reason::Twins(zone) => self.twins(zone, point),
            Reason::Demand { zone, face } => self.demand(zone, face, point),
            Reason::Spent(face) => self.spent(face, point, is_clash),
            Reason::Wanted(face) => self.wanted(face, point),
            Reason::Parity(edge) => self.parity(edge, point),
            Reason::Reach(cell) => self.reach(cell, point),
            Reason::NoFit(edge) => self.no_fit(edge, point),
            Reason::OnePartner(cell) => self.one_partner(cell, point),
            Reason::Fills(edge) => self.fills(edge, point),
            Reason::Covers(cell) => self.covers(cell, point),
            Reason::OnePlace(kind) => self.one_place(kind, point),
            Reason::Turn => self.turn(point),
            Reason::Blank(cell) => format!("that leaves no number for {}", self.names.cell(cell)),
        }
    }

    /// Whether a point rests on the last sentence, and on nothing else that had to be told.
    fn follows_on(&self, point: &Point) -> bool {
        let mut worked = point
            .needs
            .iter()
            .filter(|&&note| !self.is_seen(note) && !point.asides.contains(&note))
            .peekable();
        worked.peek().is_some() && worked.all(|note| self.reader.latest.contains(note))
    }

    /// Whether it is there to be read on the board.
    fn is_seen(&self, note: NoteId) -> bool {
        match self.notes[note].reason {
            Reason::Glance(zone) => self.table.zones[zone].is_label(),
            reason => reason == Reason::Written,
        }
    }

    /// The cells of an edge, in the order in which the reader has met them.
    fn ends(&self, edge: usize) -> [usize; 2] {
        match self.anchors.iter().find(|&&(anchored, _)| anchored == edge) {
            Some(&(_, cell)) => [cell, self.table.across(edge, cell)],
            None => self.names.ends(edge),
        }
    }

    /// Such as `the 4 and the cell below`.
    fn pair(&self, edge: usize) -> String {
        let [first, second] = self.ends(edge);
        let by_cells = || format!("{} and {}", self.names.cell(first), self.names.partner(first, second));
        self.names.zone_filled_by(edge).unwrap_or_else(by_cells)
    }

    /// The faces that these notes rule out, for each cell.
    fn losses(&self, notes: &[NoteId]) -> Vec<(usize, Faces)> {
        let loss = |&note: &NoteId| match self.notes[note].claim {
            Claim::NotFace { cell, face } => Some((cell, face)),
            _ => None,
        };
        let by_cell = grouped(notes.iter().filter_map(loss));
        by_cell.into_iter().map(|(cell, faces)| (cell, faces.into_iter().collect())).collect()
    }

    /// Tells the reader that a cell has `lost` some faces, by a reason that leaves it those `allowed`.
    fn announce(&mut self, cell: usize, allowed: Faces, lost: Faces) -> Fate {
        let left = self.reader.faces[cell] & allowed & !lost;
        // Where none is left, what the reason itself asks for shows the contradiction best.
        let fate = Fate::of(if left.is_empty() { self.table.faces & allowed & !lost } else { left }, lost);
        self.reader.faces[cell] = self.reader.faces[cell] & fate.faces();
        fate
    }

    /// What the reader knows of a cell, or `None` if nothing.
    fn recall(&self, cell: usize) -> Option<Fate> {
        let faces = self.reader.faces[cell];
        (faces != self.table.faces).then(|| Fate::of(faces, self.table.faces & !faces))
    }

    /// The cells that a point is about, with every zone whose clue it uses.
    fn cited(&self, point: &Point) -> Vec<Cell> {
        let table = self.table;
        let mut cells = Vec::new();
        for note in point.notes.iter().chain(&point.asides).map(|&note| &self.notes[note]) {
            match note.reason {
                Reason::Glance(zone)
                | Reason::Inside(zone)
                | Reason::Alike(zone)
                | Reason::Twins(zone)
                | Reason::Demand { zone, .. }
                | Reason::Bound(Bound::Clue(zone) | Bound::Halves(zone)) => {
                    cells.extend(&table.zones[zone].cells)
                }
                Reason::Bound(Bound::Leftover) => {
                    let unfinished = table.zones.iter().filter(|zone| !zone.free.is_empty());
                    cells.extend(
                        unfinished.filter(|zone| zone.clue != Clue::Empty).flat_map(|zone| &zone.cells),
                    );
                }
                Reason::Reach(cell) => {
                    let parted = self.notes.parted_by(&point.needs);
                    let open = table.around[cell].iter().filter(|edge| !parted.contains(edge));
                    cells.push(cell);
                    cells.extend(open.map(|&edge| table.across(edge, cell)));
                }
                Reason::OnePartner(cell) | Reason::Covers(cell) | Reason::Blank(cell) => {
                    cells.push(cell);
                }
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

    fn facts(&self, claim: Claim) -> Vec<Fact> {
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
