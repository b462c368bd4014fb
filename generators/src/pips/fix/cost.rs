//! A change of clues, and how much a setter would mind it.

use std::ops::Add;

use pipsmith_puzzles::pips::{Board, Clue, Region};

use crate::pips::cells::Cells;

/// How far one set of clues is from another. The fields compare in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    /// The clues that are new, changed or dropped.
    pub clues: usize,
    cost: u32,
    /// How far the targets of those clues moved, in total.
    target_shift: u32,
}

/// How much a change alters the look of a puzzle, from least to most.
#[derive(Clone, Copy)]
enum ChangeCost {
    NewTarget = 0,
    BoundMadeExact = 1,
    NewType = 2,
    Dropped = 3,
    /// A new region outweighs several changes that leave the regions as they are.
    NewRegion = 12,
    /// A clue on a single cell gives away that cell's face.
    NewSingleCellClue = 18,
}

impl Add for Distance {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            clues: self.clues + other.clues,
            cost: self.cost + other.cost,
            target_shift: self.target_shift + other.target_shift,
        }
    }
}

impl Distance {
    fn of(cost: ChangeCost, target_shift: u32) -> Self {
        Self { clues: 1, cost: cost as u32, target_shift }
    }

    /// Whether this is the distance of a single new clue on an existing region.
    pub fn is_in_place(self) -> bool {
        self.clues == 1 && self.cost < ChangeCost::NewRegion as u32
    }

    /// The distance that one new region adds.
    pub fn of_region(original: &Board, new: &Region) -> Self {
        let old = original.regions().iter().find(|old| old.cells == new.cells).map(|old| old.clue);
        let cost = match (old, new.clue) {
            (None | Some(Clue::Empty), _) if new.cells.len() == 1 => ChangeCost::NewSingleCellClue,
            (None, _) => ChangeCost::NewRegion,
            (Some(old), new) if old.type_index() == new.type_index() => ChangeCost::NewTarget,
            (Some(Clue::Less(_) | Clue::Greater(_)), Clue::Sum(_)) => ChangeCost::BoundMadeExact,
            _ => ChangeCost::NewType,
        };
        let targets = old.and_then(Clue::target).zip(new.clue.target());
        Self::of(cost, targets.map_or(0, |(old, new)| old.abs_diff(new)))
    }

    pub fn between(original: &Board, changed: &Board) -> Self {
        let (old, new) = (clues_of(original), clues_of(changed));
        let added =
            new.iter().filter(|region| !old.contains(region)).map(|region| Self::of_region(original, region));
        let is_dropped =
            |old: &&Region| !new.iter().flat_map(|new| &new.cells).any(|cell| old.cells.contains(cell));
        let dropped = old.iter().filter(is_dropped).map(|_| Self::of(ChangeCost::Dropped, 0));
        added.chain(dropped).fold(Self::default(), Add::add)
    }
}

/// New regions for some cells, which were one region or were all free.
pub(super) struct Change {
    pub cells: Cells,
    pub parts: Vec<Region>,
    pub distance: Distance,
}

/// The regions that have a clue, sorted.
pub(super) fn clues_of(board: &Board) -> Vec<Region> {
    let mut clues: Vec<Region> =
        board.regions().iter().filter(|region| region.clue != Clue::Empty).cloned().collect();
    clues.sort();
    clues
}
