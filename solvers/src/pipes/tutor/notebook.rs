//! What follows about tiles that are not settled, worked out cheapest first as by Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Index;

use pipsmith_puzzles::pipes::{Direction, Tile};
use rustc_hash::FxHashMap;

use super::note::{COST_OF_A_SENTENCE, Claim, Ground, Limit, Limits, Note, NoteId, Reason};
use super::scene::Scene;
use crate::pipes::networks::{Joined, Networks, NetworksMark};
use crate::{Meter, OutOfBudget};

/// A note that has been accepted, and what it claims of the tile that it bears on.
#[derive(Clone, Copy)]
struct Bearing {
    note: NoteId,
    claim: Claim,
}

/// A side on which it is known whether a pipe crosses.
#[derive(Clone, Copy)]
pub(super) struct Decided {
    pub piped: bool,
    /// `None` if that is plain to see.
    pub note: Option<NoteId>,
}

#[derive(Clone, Copy)]
pub(super) struct Refutation {
    pub supposition: NoteId,
    pub clash: NoteId,
}

#[derive(Default)]
pub(super) struct Notebook {
    notes: Vec<Note>,
    /// Notes that are proved, and whose consequences have not been drawn.
    waiting: BinaryHeap<Reverse<(u32, NoteId)>>,
    bearings: FxHashMap<usize, Vec<Bearing>>,
    /// As joined by settled tiles and by accepted notes.
    pub networks: Networks,
    /// While something is supposed: the cell of each bearing since.
    supposed: Option<Vec<usize>>,
    excluded: Vec<(usize, Tile)>,
}

/// How things stood before a supposition.
pub(super) struct Bookmark {
    pub supposition: NoteId,
    networks: NetworksMark,
    excluded: usize,
    supposed: Option<Vec<usize>>,
}

impl Index<NoteId> for Notebook {
    type Output = Note;

    fn index(&self, id: NoteId) -> &Note {
        &self.notes[id.0 as usize]
    }
}

impl Notebook {
    /// Has the settled pipes joined, and nothing worked out.
    pub fn new(scene: &Scene) -> Self {
        let mut this = Self::default();
        this.networks.reset(scene.board.tiles().iter().map(|tile| tile.degree()));
        for (cell, tile) in scene.settled.iter().enumerate() {
            for side in tile.unwrap_or(Tile::HOLE).sides() {
                let other = scene.adjacency.step(cell, side);
                if cell < other || scene.settled[other].is_none() {
                    this.networks.join(cell, other, false);
                }
            }
        }
        this
    }

    /// Joins the pipes of a tile that is about to be settled.
    pub fn join_all(&mut self, scene: &Scene, cell: usize, tile: Tile) {
        for side in tile.sides() {
            if self.decided(scene, cell, side).is_none() {
                self.networks.join(cell, scene.adjacency.step(cell, side), false);
            }
        }
    }

    fn bearing_on(&self, cell: usize) -> &[Bearing] {
        self.bearings.get(&cell).map_or(&[], Vec::as_slice)
    }

    pub fn decided(&self, scene: &Scene, cell: usize, side: Direction) -> Option<Decided> {
        let seen = scene.settled[cell].map(|tile| tile.has(side));
        if let Some(piped) = seen.or_else(|| scene.sight(cell, side).map(|sight| sight.is_piped())) {
            return Some(Decided { piped, note: None });
        }
        let heard = |cell: usize, wanted: Direction| {
            self.bearing_on(cell).iter().find_map(|bearing| match bearing.claim {
                Claim::Side { side, piped } if side == wanted => {
                    Some(Decided { piped, note: Some(bearing.note) })
                }
                _ => None,
            })
        };
        heard(cell, side).or_else(|| heard(scene.adjacency.step(cell, side), scene.adjacency.opposite(side)))
    }

    pub fn limits(&self, scene: &Scene, cell: usize) -> Limits {
        let mut limits = Limits::seen(scene, cell);
        let turns = limits.turns;
        limits.limits.extend(self.bearing_on(cell).iter().map(|bearing| Limit {
            ground: Ground::Note(bearing.note),
            allows: turns.those(|tile| bearing.claim.holds_of(tile)),
            cost: self[bearing.note].cost,
        }));
        limits
    }

    /// The ways that what-ifs have ruled out, and those that go against what is supposed.
    pub fn excluded(&self) -> &[(usize, Tile)] {
        &self.excluded
    }

    pub fn propose(&mut self, note: Note) -> NoteId {
        let id = NoteId(self.notes.len() as u32);
        self.waiting.push(Reverse((note.cost, id)));
        if let (Claim::Avoids(tile), Reason::WhatIf { .. }) = (note.claim, &note.reason) {
            self.excluded.push((note.cell, tile));
        }
        self.notes.push(note);
        id
    }

    /// Proposes all that follows from the limits on one tile.
    pub fn examine(&mut self, scene: &Scene, cell: usize) {
        if scene.settled[cell].is_some() {
            return;
        }
        let limits = self.limits(scene, cell);
        let ways = limits.ways();
        if ways == 0 {
            self.propose(limits.prove(Claim::Clash));
            return;
        }
        if let Some(tile) = limits.turns.only(ways).filter(|_| self.supposed.is_none()) {
            self.propose(limits.prove(Claim::Lies(tile)));
        }
        for side in scene.sides(cell) {
            let piped = limits.turns.those(|tile| tile.has(side)) & ways;
            if (piped == 0 || piped == ways) && self.decided(scene, cell, side).is_none() {
                let mut note = limits.prove(Claim::Side { side, piped: piped != 0 });
                if self.restates_supposition(&note) {
                    note.cost -= COST_OF_A_SENTENCE;
                }
                self.propose(note);
            }
        }
    }

    pub fn restates_supposition(&self, note: &Note) -> bool {
        matches!((note.claim, &note.grounds[..]), (Claim::Side { .. }, &[Ground::Note(only)]) if self[only].reason == Reason::Supposed)
    }

    /// Accepts notes until one settles a tile or is a clash, or until the rest cost more than `most`.
    pub fn work(
        &mut self,
        scene: &Scene,
        most: u32,
        meter: &mut Meter,
    ) -> Result<Option<NoteId>, OutOfBudget> {
        while let Some(Reverse((_, id))) = self.waiting.pop().filter(|&Reverse((cost, _))| cost <= most) {
            meter.charge(1)?;
            let Note { cell, claim, .. } = self[id];
            match claim {
                _ if scene.settled[cell].is_some() && claim != Claim::Clash => {}
                Claim::Side { side, piped } => self.tell_neighbour(scene, id, side, piped),
                Claim::Lies(_) if self[id].reason == Reason::Supposed => {
                    self.accept(scene, cell, Bearing { note: id, claim })
                }
                Claim::Avoids(_) => self.accept(scene, cell, Bearing { note: id, claim }),
                Claim::Lies(_) | Claim::Clash => return Ok(Some(id)),
            }
        }
        Ok(None)
    }

    fn accept(&mut self, scene: &Scene, cell: usize, bearing: Bearing) {
        self.bearings.entry(cell).or_default().push(bearing);
        self.supposed.iter_mut().for_each(|log| log.push(cell));
        self.examine(scene, cell);
    }

    fn tell_neighbour(&mut self, scene: &Scene, note: NoteId, side: Direction, piped: bool) {
        let cell = self[note].cell;
        if self.decided(scene, cell, side).is_some() {
            return;
        }
        let other = scene.adjacency.step(cell, side);
        let facing = scene.adjacency.opposite(side);
        // A pipe that the neighbour cannot meet is a clash there, and has no loose end to join.
        let is_met = || {
            let limits = self.limits(scene, other);
            limits.turns.those(|tile| tile.has(facing)) & limits.ways() != 0
        };
        let joined = if piped && is_met() {
            self.networks.join(cell, other, self.supposed.is_some())
        } else {
            Joined::Open
        };
        // The way round a loop is traced before its last pipe offers a short cut.
        if matches!(joined, Joined::Loop) {
            self.propose(self.closed_loop(scene, note, other));
        }
        self.accept(scene, other, Bearing { note, claim: Claim::Side { side: facing, piped } });
        if matches!(joined, Joined::Sealed) {
            self.propose(self.sealed_island(scene, cell));
        }
    }

    /// The cheapest clash, up to a cost of `most`, that follows if a tile lies this way, once the `others`
    /// are examined too. No note may be waiting. What is accepted stays as it was.
    pub fn refute(
        &mut self,
        scene: &Scene,
        (cell, tile): (usize, Tile),
        others: impl Iterator<Item = usize>,
        most: u32,
        meter: &mut Meter,
    ) -> Result<Option<Refutation>, OutOfBudget> {
        let bookmark = self.suppose(scene, cell, tile);
        let supposition = bookmark.supposition;
        others.filter(|&other| other != cell).for_each(|other| self.examine(scene, other));
        let clash = self.work(scene, most, meter);
        self.retract(bookmark);
        Ok(clash?.map(|clash| Refutation { supposition, clash }))
    }

    /// Proposes that a tile lies this way, until that is retracted. No note may be waiting.
    pub fn suppose(&mut self, scene: &Scene, cell: usize, tile: Tile) -> Bookmark {
        let note =
            Note { cell, claim: Claim::Lies(tile), reason: Reason::Supposed, grounds: Vec::new(), cost: 0 };
        let bookmark = Bookmark {
            supposition: self.propose(note),
            networks: self.networks.mark(),
            excluded: self.excluded.len(),
            supposed: self.supposed.replace(Vec::new()),
        };
        let turns = scene.turns(cell);
        self.excluded.extend(turns.tiles(turns.those(|other| other != tile)).map(|other| (cell, other)));
        bookmark
    }

    /// Forgets all that has been accepted since a supposition. The notes stay, to be told.
    pub fn retract(&mut self, bookmark: Bookmark) {
        for cell in std::mem::replace(&mut self.supposed, bookmark.supposed).unwrap_or_default() {
            self.bearings.entry(cell).or_default().pop();
        }
        self.waiting.clear();
        self.networks.undo(bookmark.networks);
        self.excluded.truncate(bookmark.excluded);
    }
}
