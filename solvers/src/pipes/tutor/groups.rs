//! Loops and islands, each with the tiles that make it up and the notes that join them.

use std::collections::VecDeque;

use pipsmith_puzzles::pipes::{Direction, Tile};
use rustc_hash::FxHashMap;

use super::note::{COST_OF_A_SENTENCE, Claim, Ground, Note, NoteId, Reason};
use super::notebook::Notebook;
use super::scene::Scene;

/// A walk gives up after this many tiles, so that no move costs as much as a large board.
pub(super) const MOST_TILES_TRACED: usize = 4096;
/// What spotting a loop or an island adds to the cost of a sentence, besides 1 for each of its tiles.
const COST_OF_SPOTTING: u32 = 6;

/// Tiles, and the notes of the pipes between them.
#[derive(Default)]
struct Trace {
    cells: Vec<u32>,
    notes: Vec<NoteId>,
}

/// How a walk came to a tile.
#[derive(Clone, Copy)]
struct Arrival {
    from: usize,
    note: Option<NoteId>,
}

impl Notebook {
    /// Follows known pipes outward from the `starts`, until it meets `goal`. `None` if that takes too long.
    fn walk(
        &self,
        scene: &Scene,
        starts: &[usize],
        goal: Option<usize>,
    ) -> Option<FxHashMap<usize, Arrival>> {
        let mut reached: FxHashMap<usize, Arrival> =
            starts.iter().map(|&from| (from, Arrival { from, note: None })).collect();
        let mut queue: VecDeque<usize> = starts.iter().copied().collect();
        while let Some(from) = queue.pop_front().filter(|&cell| Some(cell) != goal) {
            for side in scene.sides(from) {
                let Some(pipe) = self.decided(scene, from, side).filter(|decided| decided.piped) else {
                    continue;
                };
                reached.entry(scene.adjacency.step(from, side)).or_insert_with_key(|&other| {
                    queue.push_back(other);
                    Arrival { from, note: pipe.note }
                });
            }
            if reached.len() > MOST_TILES_TRACED {
                return None;
            }
        }
        Some(reached)
    }

    /// The way between two tiles of one network.
    fn route(&self, scene: &Scene, first: usize, last: usize) -> Trace {
        let mut trace = Trace::default();
        let Some(reached) = self.walk(scene, &[last], Some(first)) else { return trace };
        let mut cell = first;
        while let Some(arrival) = reached.get(&cell) {
            trace.cells.push(cell as u32);
            trace.notes.extend(arrival.note);
            if cell == last {
                break;
            }
            cell = arrival.from;
        }
        trace
    }

    /// The networks of these tiles, in row order.
    fn group(&self, scene: &Scene, members: &[usize]) -> Trace {
        let mut reached: Vec<_> = self.walk(scene, members, None).into_iter().flatten().collect();
        reached.sort_by_key(|&(cell, _)| cell);
        Trace {
            cells: reached.iter().map(|&(cell, _)| cell as u32).collect(),
            notes: reached.iter().filter_map(|(_, arrival)| arrival.note).collect(),
        }
    }

    fn note_of(&self, cell: usize, claim: Claim, reason: fn(Vec<u32>) -> Reason, mut trace: Trace) -> Note {
        let length = if trace.cells.is_empty() { MOST_TILES_TRACED } else { trace.cells.len() };
        let own = COST_OF_A_SENTENCE + COST_OF_SPOTTING + length as u32;
        let cost = trace.notes.iter().fold(own, |cost, &note| cost.saturating_add(self[note].cost));
        trace.cells.retain(|&other| other as usize != cell);
        Note {
            cell,
            claim,
            reason: reason(trace.cells),
            grounds: trace.notes.into_iter().map(Ground::Note).collect(),
            cost,
        }
    }

    /// The clash of a note whose pipe to `other` closes a loop.
    pub fn closed_loop(&self, scene: &Scene, closing: NoteId, other: usize) -> Note {
        let cell = self[closing].cell;
        let mut trace = self.route(scene, other, cell);
        trace.notes.push(closing);
        self.note_of(cell, Claim::Clash, Reason::Loop, trace)
    }

    pub fn sealed_island(&self, scene: &Scene, cell: usize) -> Note {
        self.note_of(cell, Claim::Clash, Reason::Island, self.group(scene, &[cell]))
    }

    /// Proposes a note against each way for a tile to close a loop or seal an island, and says if it found one.
    pub fn examine_networks(&mut self, scene: &Scene, cell: usize) -> bool {
        let limits = self.limits(scene, cell);
        let mut ways = limits.ways();
        let open = scene
            .sides(cell)
            .filter(|&side| self.decided(scene, cell, side).is_none())
            .fold(Tile::HOLE, Tile::with);
        let before = ways;
        for tile in limits.turns.tiles(before).filter(|_| !before.is_power_of_two()) {
            let loose = Tile::new(tile.bits() & open.bits());
            let is_left = limits.turns.those(|other| other == tile) & ways != 0;
            let found = || {
                self.against_loop(scene, cell, loose)
                    .or_else(|| self.against_island(scene, cell, tile, loose))
            };
            if let Some(note) = is_left.then(found).flatten() {
                ways &= limits.turns.those(|tile| note.claim.holds_of(tile));
                self.propose(note);
            }
        }
        ways != before
    }

    /// A `loose` pipe closes a loop if it leads to the tile's own network, or to the same as another does.
    fn against_loop(&self, scene: &Scene, cell: usize, loose: Tile) -> Option<Note> {
        let across = |side: Direction| scene.adjacency.step(cell, side);
        let root = |side: Direction| self.networks.root(across(side));
        let alone = loose.sides().find(|&side| root(side) == self.networks.root(cell));
        let twins = || {
            loose.sides().find_map(|first| {
                Some((first, loose.sides().find(|&second| second > first && root(second) == root(first))?))
            })
        };
        let (sides, trace) = match alone {
            Some(side) => (Tile::HOLE.with(side), self.route(scene, across(side), cell)),
            None => twins().map(|(first, second)| {
                (Tile::HOLE.with(first).with(second), self.route(scene, across(first), across(second)))
            })?,
        };
        Some(self.note_of(cell, Claim::Avoids(sides), Reason::Loop, trace))
    }

    /// The `loose` pipes seal an island if they are their network's last, and each meets another's last.
    fn against_island(&self, scene: &Scene, cell: usize, tile: Tile, loose: Tile) -> Option<Note> {
        let networks = &self.networks;
        let ends = |cell: usize| networks.loose(networks.root(cell));
        let met = || loose.sides().map(|side| scene.adjacency.step(cell, side));
        let seals = ends(cell) == loose.degree()
            && met().all(|other| ends(other) == 1)
            && networks.count() > loose.degree() as usize + 1;
        seals.then(|| {
            let members: Vec<usize> = met().chain([cell]).collect();
            self.note_of(cell, Claim::Avoids(tile), Reason::Island, self.group(scene, &members))
        })
    }
}
