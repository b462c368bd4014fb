//! One deduction about one tile as data: what it claims, by which reason, and on what grounds.

use pipsmith_puzzles::pipes::{Direction, Tile};

use super::scene::{Scene, Sight, Turns};
use crate::Rule;

/// What a sentence adds to the cost of a proof, besides its grounds.
pub(super) const COST_OF_A_SENTENCE: u32 = 10;

/// A note's place in its [`Notebook`](super::notebook::Notebook). It rests only on earlier ones.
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
    Avoids(Tile),
    Lies(Tile),
    /// What was supposed cannot be.
    Clash,
}

impl Claim {
    pub fn holds_of(self, tile: Tile) -> bool {
        match self {
            Self::Side { side, piped } => tile.has(side) == piped,
            Self::Avoids(sides) => tile.bits() & sides.bits() != sides.bits(),
            Self::Lies(way) => tile == way,
            Self::Clash => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// Its grounds leave the tile no other ways.
    Fit,
    Supposed,
    /// The other tiles of the loop that it would close, in order; none if they are too many to trace.
    Loop(Vec<u32>),
    /// The other tiles that would be sealed off with it; likewise.
    Island(Vec<u32>),
    WhatIf {
        supposition: NoteId,
        clash: NoteId,
        rule: Rule,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    Seen(Direction, Sight),
    Note(NoteId),
}

#[derive(Clone)]
pub(super) struct Note {
    pub cell: usize,
    pub claim: Claim,
    pub reason: Reason,
    pub grounds: Vec<Ground>,
    /// How hard it is to see, with all that it rests on.
    pub cost: u32,
}

/// Something that limits the ways of one tile.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub ground: Ground,
    /// Of the tile's [`Turns`].
    pub allows: u8,
    pub cost: u32,
}

/// All that limits one tile.
pub(super) struct Limits {
    pub cell: usize,
    pub turns: Turns,
    pub limits: Vec<Limit>,
}

impl Limits {
    /// Those that are plain to see.
    pub fn seen(scene: &Scene, cell: usize) -> Self {
        let turns = scene.turns(cell);
        let limit = |side| {
            let sight = scene.sight(cell, side)?;
            let allows = turns.those(|tile| tile.has(side) == sight.is_piped());
            Some(Limit { ground: Ground::Seen(side, sight), allows, cost: sight.cost() })
        };
        Self { cell, turns, limits: scene.sides(cell).filter_map(limit).collect() }
    }

    fn allowed_by(&self, limits: &[Limit]) -> u8 {
        limits.iter().fold(self.turns.all(), |ways, limit| ways & limit.allows)
    }

    pub fn ways(&self) -> u8 {
        self.allowed_by(&self.limits)
    }

    /// A note of a claim that these limits prove, on as few and as plain of them as will do.
    pub fn prove(&self, claim: Claim) -> Note {
        let contrary = self.turns.those(|tile| !claim.holds_of(tile));
        let mut kept = self.limits.clone();
        kept.sort_by_key(|limit| limit.cost);
        for nth in (0..kept.len()).rev() {
            let dropped = kept.remove(nth);
            if self.allowed_by(&kept) & contrary != 0 {
                kept.insert(nth, dropped);
            }
        }
        let cost = kept.iter().fold(COST_OF_A_SENTENCE, |cost, limit| cost.saturating_add(limit.cost));
        let grounds = kept.iter().map(|limit| limit.ground).collect();
        Note { cell: self.cell, claim, reason: Reason::Fit, grounds, cost }
    }
}
