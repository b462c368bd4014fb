//! The notes about unsettled tiles, deduced cheapest first as in Dijkstra's algorithm.
//!
//! A note is first proposed, which puts it in a priority queue. When it is the cheapest in the queue it is
//! accepted: it then constrains a tile, and the consequences are proposed in their turn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Index;

use pipsmith_puzzles::pipes::{Direction, Tile};
use smallvec::SmallVec;

use super::note::{COST_OF_A_SENTENCE, Claim, Constraint, Constraints, Note, NoteId, Premise, Reason};
use super::view::BoardView;
use crate::pipes::networks::{Joined, Networks, NetworksMark};
use crate::{Meter, OutOfBudget};

/// An accepted note, and its claim about the tile that it constrains. For a note about a side, that tile is
/// the neighbour.
#[derive(Clone, Copy)]
struct AcceptedClaim {
    note: NoteId,
    claim: Claim,
}

/// A side on which it is known whether a pipe crosses.
#[derive(Clone, Copy)]
pub(super) struct DecidedSide {
    pub piped: bool,
    /// The note that decided the side, or `None` if a player can see it directly.
    pub note: Option<NoteId>,
}

/// A supposition, and the conflict that it leads to.
#[derive(Clone, Copy)]
pub(super) struct Refutation {
    pub supposition: NoteId,
    pub conflict: NoteId,
}

#[derive(Default)]
pub(super) struct Knowledge {
    notes: Vec<Note>,
    /// The queue of proposed notes, cheapest first.
    waiting: BinaryHeap<Reverse<(u32, NoteId)>>,
    /// For each cell, the accepted claims that constrain it, oldest first.
    accepted: Vec<SmallVec<[AcceptedClaim; 2]>>,
    /// The networks that the settled tiles and the accepted notes form.
    pub networks: Networks,
    /// `Some` inside a what-if: the cell of each claim that was accepted since the supposition, as an undo
    /// log.
    supposed: Option<Vec<usize>>,
    excluded: Vec<(usize, Tile)>,
}

/// The state before a supposition, for [`Knowledge::retract`].
pub(super) struct SuppositionMark {
    pub supposition: NoteId,
    networks: NetworksMark,
    excluded: usize,
    supposed: Option<Vec<usize>>,
}

impl Index<NoteId> for Knowledge {
    type Output = Note;

    fn index(&self, id: NoteId) -> &Note {
        &self.notes[id.0 as usize]
    }
}

impl Knowledge {
    /// Starts with the settled pipes joined, and no notes.
    pub fn new(view: &BoardView) -> Self {
        let mut this = Self { accepted: vec![SmallVec::new(); view.settled.len()], ..Self::default() };
        this.networks.reset(view.board.tiles().iter().map(|tile| tile.degree()));
        for (cell, tile) in view.settled.iter().enumerate() {
            for side in tile.unwrap_or(Tile::HOLE).sides() {
                let other = view.adjacency.step(cell, side);
                if cell < other || view.settled[other].is_none() {
                    this.networks.join(cell, other, false);
                }
            }
        }
        this
    }

    /// Joins the pipes of a tile that is about to be settled.
    pub fn join_settled_tile(&mut self, view: &BoardView, cell: usize, tile: Tile) {
        for side in tile.sides() {
            if self.decided(view, cell, side).is_none() {
                self.networks.join(cell, view.adjacency.step(cell, side), false);
            }
        }
    }

    fn accepted_about(&self, cell: usize) -> &[AcceptedClaim] {
        &self.accepted[cell]
    }

    /// Whether a pipe crosses a side, if that is visible or an accepted note says so.
    pub fn decided(&self, view: &BoardView, cell: usize, side: Direction) -> Option<DecidedSide> {
        let observed = view.settled[cell].map(|tile| tile.has(side));
        if let Some(piped) =
            observed.or_else(|| view.observe(cell, side).map(|observation| observation.is_piped()))
        {
            return Some(DecidedSide { piped, note: None });
        }
        let accepted_side = |cell: usize, wanted: Direction| {
            self.accepted_about(cell).iter().find_map(|accepted_claim| match accepted_claim.claim {
                Claim::Side { side, piped } if side == wanted => {
                    Some(DecidedSide { piped, note: Some(accepted_claim.note) })
                }
                _ => None,
            })
        };
        accepted_side(cell, side)
            .or_else(|| accepted_side(view.adjacency.step(cell, side), view.adjacency.opposite(side)))
    }

    /// The visible constraints on a tile, and the constraints from accepted notes.
    pub fn constraints(&self, view: &BoardView, cell: usize) -> Constraints {
        let mut constraints = Constraints::observed(view, cell);
        let rotations = constraints.rotations;
        constraints.items.extend(self.accepted_about(cell).iter().map(|accepted_claim| Constraint {
            premise: Premise::Note(accepted_claim.note),
            allows: rotations.agreeing_with(accepted_claim.claim),
            cost: self[accepted_claim.note].cost,
        }));
        constraints
    }

    /// The rotations that what-ifs have ruled out, and the rotations that contradict a current supposition.
    pub fn excluded(&self) -> &[(usize, Tile)] {
        &self.excluded
    }

    /// Stores a note, and queues it to be accepted.
    pub fn propose(&mut self, note: Note) -> NoteId {
        let id = NoteId(self.notes.len() as u32);
        self.waiting.push(Reverse((note.cost, id)));
        if let (Claim::NotAllOf(tile), Reason::WhatIf { .. }) = (note.claim, &note.reason) {
            self.excluded.push((note.cell, tile));
        }
        self.notes.push(note);
        id
    }

    /// Proposes everything that follows from the constraints on one tile.
    pub fn examine(&mut self, view: &BoardView, cell: usize) {
        if view.settled[cell].is_some() {
            return;
        }
        let constraints = self.constraints(view, cell);
        let allowed = constraints.allowed();
        if allowed == 0 {
            self.propose(constraints.prove(Claim::Conflict));
            return;
        }
        if let Some(tile) = constraints.rotations.single(allowed).filter(|_| self.supposed.is_none()) {
            self.propose(constraints.prove(Claim::Rotation(tile)));
        }
        for side in view.sides(cell) {
            let piped = constraints.rotations.facing(side, true) & allowed;
            if (piped == 0 || piped == allowed) && self.decided(view, cell, side).is_none() {
                let mut note = constraints.prove(Claim::Side { side, piped: piped != 0 });
                if self.restates_supposition(&note) {
                    note.cost -= COST_OF_A_SENTENCE;
                }
                self.propose(note);
            }
        }
    }

    /// Whether a note only says what the supposed rotation shows on one side. Such a note needs no sentence.
    pub fn restates_supposition(&self, note: &Note) -> bool {
        match (note.claim, &note.premises[..]) {
            (Claim::Side { .. }, &[Premise::Note(only)]) => self[only].reason == Reason::Supposed,
            _ => false,
        }
    }

    /// Accepts notes, cheapest first, until one settles a tile or is a conflict, and returns that note.
    /// Returns `None` if the queue runs out, or if the next note costs more than `max_cost`.
    pub fn propagate(
        &mut self,
        view: &BoardView,
        max_cost: u32,
        meter: &mut Meter,
    ) -> Result<Option<NoteId>, OutOfBudget> {
        while let Some(Reverse((_, id))) = self.waiting.pop().filter(|&Reverse((cost, _))| cost <= max_cost) {
            meter.charge(1)?;
            let Note { cell, claim, .. } = self[id];
            match claim {
                _ if view.settled[cell].is_some() && claim != Claim::Conflict => {}
                Claim::Side { side, piped } => self.accept_side(view, id, side, piped),
                Claim::Rotation(_) if self[id].reason == Reason::Supposed => {
                    self.accept(view, cell, AcceptedClaim { note: id, claim })
                }
                Claim::NotAllOf(_) => self.accept(view, cell, AcceptedClaim { note: id, claim }),
                Claim::Rotation(_) | Claim::Conflict => return Ok(Some(id)),
            }
        }
        Ok(None)
    }

    fn accept(&mut self, view: &BoardView, cell: usize, accepted_claim: AcceptedClaim) {
        self.accepted[cell].push(accepted_claim);
        self.supposed.iter_mut().for_each(|log| log.push(cell));
        self.examine(view, cell);
    }

    /// Passes a note about one side of a tile on to the neighbour there, and joins their networks if the side
    /// has a pipe.
    fn accept_side(&mut self, view: &BoardView, note: NoteId, side: Direction, piped: bool) {
        let cell = self[note].cell;
        if self.decided(view, cell, side).is_some() {
            return;
        }
        let other = view.adjacency.step(cell, side);
        let facing = view.adjacency.opposite(side);
        // If the neighbour cannot meet the pipe, the conflict is found at the neighbour, which has no loose
        // end to join.
        let is_met = || {
            let constraints = self.constraints(view, other);
            constraints.rotations.facing(facing, true) & constraints.allowed() != 0
        };
        let joined = if piped && is_met() {
            self.networks.join(cell, other, self.supposed.is_some())
        } else {
            Joined::Unfinished
        };
        // A loop must be traced before its last pipe is accepted, or the trace would take that pipe as a
        // short cut.
        if matches!(joined, Joined::Loop) {
            self.propose(self.closed_loop(view, note, other));
        }
        self.accept(view, other, AcceptedClaim { note, claim: Claim::Side { side: facing, piped } });
        if matches!(joined, Joined::Sealed) {
            self.propose(self.sealed_island(view, cell));
        }
    }

    /// Supposes a rotation, examines the `others` tiles too, and returns the cheapest conflict that costs at
    /// most `max_cost`. The queue must be empty. The supposition is retracted before this returns.
    pub fn refute(
        &mut self,
        view: &BoardView,
        (cell, tile): (usize, Tile),
        others: impl Iterator<Item = usize>,
        max_cost: u32,
        meter: &mut Meter,
    ) -> Result<Option<Refutation>, OutOfBudget> {
        let mark = self.suppose(view, cell, tile);
        let supposition = mark.supposition;
        others.filter(|&other| other != cell).for_each(|other| self.examine(view, other));
        let conflict = self.propagate(view, max_cost, meter);
        self.retract(mark);
        Ok(conflict?.map(|conflict| Refutation { supposition, conflict }))
    }

    /// Proposes that a tile has this rotation, until [`Self::retract`] is called. The queue must be empty.
    pub fn suppose(&mut self, view: &BoardView, cell: usize, tile: Tile) -> SuppositionMark {
        let note = Note {
            cell,
            claim: Claim::Rotation(tile),
            reason: Reason::Supposed,
            premises: SmallVec::new(),
            cost: 0,
        };
        let mark = SuppositionMark {
            supposition: self.propose(note),
            networks: self.networks.mark(),
            excluded: self.excluded.len(),
            supposed: self.supposed.replace(Vec::new()),
        };
        let rotations = view.rotations(cell);
        self.excluded
            .extend(rotations.tiles(rotations.matching(|other| other != tile)).map(|other| (cell, other)));
        mark
    }

    /// Undoes everything that was accepted since a supposition. The notes themselves are kept, for the
    /// narrator.
    pub fn retract(&mut self, mark: SuppositionMark) {
        for cell in std::mem::replace(&mut self.supposed, mark.supposed).unwrap_or_default() {
            self.accepted[cell].pop();
        }
        self.waiting.clear();
        self.networks.undo(mark.networks);
        self.excluded.truncate(mark.excluded);
    }
}
