//! The tutor's loop and island rules. Each note lists the tiles of the loop or the island, and rests on the
//! notes that join them.

use std::collections::VecDeque;

use pipsmith_puzzles::pipes::{Direction, Tile};
use rustc_hash::FxHashMap;

use super::knowledge::Knowledge;
use super::note::{COST_OF_A_SENTENCE, Claim, Note, NoteId, Premise, Reason};
use super::view::BoardView;

/// Tracing a loop or an island gives up after this many tiles, so that the time for one move does not grow
/// with the board.
pub(super) const MAX_TILES_TRACED: usize = 4096;
/// What noticing a loop or an island adds to the cost of a sentence. Each of its tiles adds 1 more.
const COST_OF_SPOTTING: u32 = 6;

/// Tiles, and the notes of the pipes between them.
#[derive(Default)]
struct Trace {
    cells: Vec<u32>,
    notes: Vec<NoteId>,
}

/// The tile from which a breadth-first search reached another tile, and the note of the pipe between them, if
/// any.
#[derive(Clone, Copy)]
struct Predecessor {
    from: usize,
    note: Option<NoteId>,
}

impl Knowledge {
    /// Follows known pipes breadth first from the `starts`, until it reaches `goal`. Returns `None` after
    /// more than [`MAX_TILES_TRACED`] tiles.
    fn breadth_first(
        &self,
        view: &BoardView,
        starts: &[usize],
        goal: Option<usize>,
    ) -> Option<FxHashMap<usize, Predecessor>> {
        let mut reached: FxHashMap<usize, Predecessor> =
            starts.iter().map(|&from| (from, Predecessor { from, note: None })).collect();
        let mut queue: VecDeque<usize> = starts.iter().copied().collect();
        while let Some(from) = queue.pop_front().filter(|&cell| Some(cell) != goal) {
            for side in view.sides(from) {
                let Some(pipe) = self.decided(view, from, side).filter(|decided| decided.piped) else {
                    continue;
                };
                reached.entry(view.adjacency.step(from, side)).or_insert_with_key(|&other| {
                    queue.push_back(other);
                    Predecessor { from, note: pipe.note }
                });
            }
            if reached.len() > MAX_TILES_TRACED {
                return None;
            }
        }
        Some(reached)
    }

    /// The path between two tiles of one network. It is empty if the network is too large to trace.
    fn path_between(&self, view: &BoardView, first: usize, last: usize) -> Trace {
        let mut trace = Trace::default();
        let Some(reached) = self.breadth_first(view, &[last], Some(first)) else { return trace };
        let mut cell = first;
        while let Some(predecessor) = reached.get(&cell) {
            trace.cells.push(cell as u32);
            trace.notes.extend(predecessor.note);
            if cell == last {
                break;
            }
            cell = predecessor.from;
        }
        trace
    }

    /// All the tiles in the networks of these `members`, in row order. The list is empty if they are too many
    /// to trace.
    fn networks_of(&self, view: &BoardView, members: &[usize]) -> Trace {
        let mut reached: Vec<_> = self.breadth_first(view, members, None).into_iter().flatten().collect();
        reached.sort_by_key(|&(cell, _)| cell);
        Trace {
            cells: reached.iter().map(|&(cell, _)| cell as u32).collect(),
            notes: reached.iter().filter_map(|(_, predecessor)| predecessor.note).collect(),
        }
    }

    fn network_note(
        &self,
        cell: usize,
        claim: Claim,
        reason: fn(Vec<u32>) -> Reason,
        mut trace: Trace,
    ) -> Note {
        let length = if trace.cells.is_empty() { MAX_TILES_TRACED } else { trace.cells.len() };
        let own = COST_OF_A_SENTENCE + COST_OF_SPOTTING + length as u32;
        let cost = trace.notes.iter().fold(own, |cost, &note| cost.saturating_add(self[note].cost));
        trace.cells.retain(|&other| other as usize != cell);
        Note {
            cell,
            claim,
            reason: reason(trace.cells),
            premises: trace.notes.into_iter().map(Premise::Note).collect(),
            cost,
        }
    }

    /// The conflict that arises when the pipe of the `closing` note, which leads to `other`, closes a loop.
    pub fn closed_loop(&self, view: &BoardView, closing: NoteId, other: usize) -> Note {
        let cell = self[closing].cell;
        let mut trace = self.path_between(view, other, cell);
        trace.notes.push(closing);
        self.network_note(cell, Claim::Conflict, Reason::Loop, trace)
    }

    /// The conflict that arises when the network of `cell` has become an island.
    pub fn sealed_island(&self, view: &BoardView, cell: usize) -> Note {
        self.network_note(cell, Claim::Conflict, Reason::Island, self.networks_of(view, &[cell]))
    }

    /// Proposes a note against each rotation of a tile that would close a loop or seal an island. Returns
    /// whether it proposed any.
    pub fn examine_networks(&mut self, view: &BoardView, cell: usize) -> bool {
        let constraints = self.constraints(view, cell);
        let mut allowed = constraints.allowed();
        let undecided = view
            .sides(cell)
            .filter(|&side| self.decided(view, cell, side).is_none())
            .fold(Tile::HOLE, Tile::with);
        let before = allowed;
        for tile in constraints.rotations.tiles(before).filter(|_| !before.is_power_of_two()) {
            let loose = Tile::new(tile.code() & undecided.code());
            let is_left = constraints.rotations.matching(|other| other == tile) & allowed != 0;
            let found = || {
                self.loop_exclusion(view, cell, loose)
                    .or_else(|| self.island_exclusion(view, cell, tile, loose))
            };
            if let Some(note) = is_left.then(found).flatten() {
                allowed &= constraints.rotations.matching(|tile| note.claim.holds_of(tile));
                self.propose(note);
            }
        }
        allowed != before
    }

    /// A `loose` pipe closes a loop if it leads to the tile's own network, or to the same network as another
    /// loose pipe.
    fn loop_exclusion(&self, view: &BoardView, cell: usize, loose: Tile) -> Option<Note> {
        let across = |side: Direction| view.adjacency.step(cell, side);
        let root = |side: Direction| self.networks.root(across(side));
        let to_own_network = loose.sides().find(|&side| root(side) == self.networks.root(cell));
        let same_network_pair = || {
            loose.sides().find_map(|first| {
                Some((first, loose.sides().find(|&second| second > first && root(second) == root(first))?))
            })
        };
        let (sides, trace) = match to_own_network {
            Some(side) => (Tile::HOLE.with(side), self.path_between(view, across(side), cell)),
            None => same_network_pair().map(|(first, second)| {
                (Tile::HOLE.with(first).with(second), self.path_between(view, across(first), across(second)))
            })?,
        };
        Some(self.network_note(cell, Claim::NotAllOf(sides), Reason::Loop, trace))
    }

    /// The `loose` pipes seal an island if they are the last loose ends of their network, each meets the last
    /// loose end of another network, and those networks are not the whole board.
    fn island_exclusion(&self, view: &BoardView, cell: usize, tile: Tile, loose: Tile) -> Option<Note> {
        let networks = &self.networks;
        let ends = |cell: usize| networks.loose(networks.root(cell));
        let met = || loose.sides().map(|side| view.adjacency.step(cell, side));
        let seals = ends(cell) == loose.degree()
            && met().all(|other| ends(other) == 1)
            && networks.count() > loose.degree() as usize + 1;
        seals.then(|| {
            let members: Vec<usize> = met().chain([cell]).collect();
            self.network_note(cell, Claim::NotAllOf(tile), Reason::Island, self.networks_of(view, &members))
        })
    }
}
