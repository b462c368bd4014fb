//! One deduction about one tile as data: what it claims, by which reason, and on what grounds.

use pipsmith_puzzles::pipes::{Direction, Tile};

use super::knowledge::Refutation;
use super::view::{BoardView, Observation, Rotations};
use crate::Rule;

/// What a sentence adds to the cost of a proof, besides its grounds.
pub(super) const COST_OF_A_SENTENCE: u32 = 10;

/// A note's place in its [`Knowledge`](super::notebook::Notebook). It rests only on earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NoteId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// The tile has a pipe on this side, or has none.
    Side {
        side: Direction,
        piped: bool,
    },
    /// It does not have pipes on all of these sides.
    NotAllOf(Tile),
    Rotation(Tile),
    /// What was supposed cannot be.
    Conflict,
}

impl Claim {
    pub fn holds_of(self, tile: Tile) -> bool {
        match self {
            Self::Side { side, piped } => tile.has(side) == piped,
            Self::NotAllOf(sides) => tile.bits() & sides.bits() != sides.bits(),
            Self::Rotation(rotation) => tile == rotation,
            Self::Conflict => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// Its grounds leave the tile no other ways.
    Constraints,
    Supposed,
    /// The other tiles of the loop that it would close, in order; none if they are too many to trace.
    Loop(Vec<u32>),
    /// The other tiles that would be sealed off with it; likewise.
    Island(Vec<u32>),
    WhatIf {
        supposition: NoteId,
        conflict: NoteId,
        rule: Rule,
    },
}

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
    pub premises: Vec<Premise>,
    /// How hard it is to see, with all that it rests on.
    pub cost: u32,
}

impl Note {
    /// The note that rules out a rotation because supposing it leads to a conflict.
    pub fn of_what_if(cell: usize, tile: Tile, refutation: Refutation, rule: Rule, cost: u32) -> Self {
        let Refutation { supposition, conflict } = refutation;
        let reason = Reason::WhatIf { supposition, conflict, rule };
        Self { cell, claim: Claim::NotAllOf(tile), reason, premises: Vec::new(), cost }
    }
}

/// Something that limits the ways of one tile.
#[derive(Clone, Copy)]
pub(super) struct Constraint {
    pub premise: Premise,
    /// Of the tile's [`Rotations`].
    pub allows: u8,
    pub cost: u32,
}

/// All that limits one tile.
pub(super) struct Constraints {
    pub cell: usize,
    pub rotations: Rotations,
    pub items: Vec<Constraint>,
}

impl Constraints {
    /// Those that are plain to see.
    pub fn observed(view: &BoardView, cell: usize) -> Self {
        let rotations = view.rotations(cell);
        let constraint = |side| {
            let observation = view.observe(cell, side)?;
            let allows = rotations.matching(|tile| tile.has(side) == observation.is_piped());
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

    pub fn allowed(&self) -> u8 {
        self.allowed_by(&self.items)
    }

    pub fn allowed_tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        self.rotations.tiles(self.allowed())
    }

    /// A note of a claim that these limits prove, on as few and as plain of them as will do.
    pub fn prove(&self, claim: Claim) -> Note {
        let contrary = self.rotations.matching(|tile| !claim.holds_of(tile));
        let mut kept = self.items.clone();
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
