//! One deduction about one tile as data: what it claims, for which reason, and from which premises.

use pipsmith_puzzles::pipes::{Direction, Tile};
use smallvec::SmallVec;

use super::knowledge::Refutation;
use super::view::{BoardView, Observation, Rotations};
use crate::Rule;

/// What each sentence adds to the cost of a proof, on top of the cost of its premises. This makes the tutor
/// prefer proofs with fewer sentences.
pub(super) const COST_OF_A_SENTENCE: u32 = 10;

/// The index of a note in its [`Knowledge`](super::knowledge::Knowledge). A note rests only on notes with a
/// lower index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NoteId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// The tile has a pipe on this side, or has none.
    Side { side: Direction, piped: bool },
    /// The tile does not have pipes on all of these sides at once.
    NotAllOf(Tile),
    /// The tile has this rotation.
    Rotation(Tile),
    /// The supposition is impossible.
    Conflict,
}

impl Claim {
    pub fn holds_of(self, tile: Tile) -> bool {
        match self {
            Self::Side { side, piped } => tile.has(side) == piped,
            Self::NotAllOf(sides) => tile.code() & sides.code() != sides.code(),
            Self::Rotation(rotation) => tile == rotation,
            Self::Conflict => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// The premises rule out every rotation that contradicts the claim.
    Constraints,
    /// The claim is the supposition of a what-if.
    Supposed,
    /// The tile would close a loop through these other tiles, in order. The list is empty if they are too
    /// many to trace.
    Loop(Vec<u32>),
    /// The tile would be sealed off with these other tiles. The list is empty if they are too many to trace.
    Island(Vec<u32>),
    /// Supposing the opposite of the claim leads to a conflict.
    WhatIf { supposition: NoteId, conflict: NoteId, rule: Rule },
}

/// Something that a note rests on: what is visible on a side of its tile, or an earlier note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Premise {
    Observed(Direction, Observation),
    Note(NoteId),
}

#[derive(Clone)]
pub(super) struct Note {
    pub cell: usize,
    pub claim: Claim,
    pub reason: Reason,
    pub premises: SmallVec<[Premise; 2]>,
    /// How hard the claim is to see, including the cost of all its premises.
    pub cost: u32,
}

impl Note {
    /// The note that rules out a rotation because supposing it leads to a conflict.
    pub fn of_what_if(cell: usize, tile: Tile, refutation: Refutation, rule: Rule, cost: u32) -> Self {
        let Refutation { supposition, conflict } = refutation;
        let reason = Reason::WhatIf { supposition, conflict, rule };
        Self { cell, claim: Claim::NotAllOf(tile), reason, premises: SmallVec::new(), cost }
    }
}

/// A premise that rules out some rotations of one tile.
#[derive(Clone, Copy)]
pub(super) struct Constraint {
    pub premise: Premise,
    /// The rotations that the premise allows, as a mask over the tile's [`Rotations`].
    pub allows: u8,
    pub cost: u32,
}

/// All the constraints on one tile.
pub(super) struct Constraints {
    pub cell: usize,
    pub rotations: Rotations,
    pub items: SmallVec<[Constraint; 8]>,
}

impl Constraints {
    /// The constraints that a player can see without deducing anything.
    pub fn observed(view: &BoardView, cell: usize) -> Self {
        let rotations = view.rotations(cell);
        let constraint = |side| {
            let observation = view.observe(cell, side)?;
            let allows = rotations.facing(side, observation.is_piped());
            Some(Constraint {
                premise: Premise::Observed(side, observation),
                allows,
                cost: observation.cost(),
            })
        };
        Self { cell, rotations, items: view.sides(cell).filter_map(constraint).collect() }
    }

    fn allowed_by(&self, constraints: &[Constraint]) -> u8 {
        constraints.iter().fold(self.rotations.all(), |allowed, constraint| allowed & constraint.allows)
    }

    /// The rotations that satisfy every constraint, as a mask over the tile's [`Rotations`].
    pub fn allowed(&self) -> u8 {
        self.allowed_by(&self.items)
    }

    pub fn allowed_tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        self.rotations.tiles(self.allowed())
    }

    /// A note for a claim that these constraints prove. It drops every constraint that the proof can spare,
    /// trying the costliest first.
    pub fn prove(&self, claim: Claim) -> Note {
        let contrary = !self.rotations.agreeing_with(claim);
        let mut kept = SmallVec::<[Constraint; 8]>::from_slice(&self.items);
        kept.sort_by_key(|constraint| constraint.cost);
        for nth in (0..kept.len()).rev() {
            let dropped = kept.remove(nth);
            if self.allowed_by(&kept) & contrary != 0 {
                kept.insert(nth, dropped);
            }
        }
        let cost =
            kept.iter().fold(COST_OF_A_SENTENCE, |cost, constraint| cost.saturating_add(constraint.cost));
        let premises = kept.iter().map(|constraint| constraint.premise).collect();
        Note { cell: self.cell, claim, reason: Reason::Constraints, premises, cost }
    }
}
