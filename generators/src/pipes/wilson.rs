//! Wilson's algorithm: a spanning tree grown by loop-erased random walks.

use pipsmith_puzzles::pipes::{Direction, Tile};
use pipsmith_solvers::{Meter, OutOfBudget};

use super::frame::Frame;
use super::samplers::STEPS_PER_NODE;
use super::tree::{Parent, Tree};
use crate::Stream;

/// Makes a hole or the first root stop a walk, as a cell with pipes does.
const MARK: Tile = Tile::new(1);
/// Steps that are taken before the meter hears of them.
const STEPS_UNCHARGED: u64 = 1 << 12;
/// After this many dropped walks in a row, the cells that are left count as stranded.
const PATIENCE: u32 = 64;
/// Swaps tried around a cross to be rid of it.
const UNCROSSING_DRAWS: usize = 400;

/// What becomes of a walk that would make a cross.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnCross {
    DropWalk,
    GiveUp,
}

/// Draws sides a few bits at a time.
#[derive(Clone, Copy)]
struct Sides {
    bits: u64,
    left: u32,
    width: u32,
}

impl Sides {
    /// The cell may have no such side, which then leads nowhere; a step that stays put changes no walk.
    #[inline]
    fn next(&mut self, random: &mut Stream) -> Direction {
        if self.left < self.width {
            self.bits = random.word();
            self.left = 64;
        }
        let side = self.bits & ((1 << self.width) - 1);
        self.bits >>= self.width;
        self.left -= self.width;
        Direction::new(side as u8)
    }
}

struct Walker<'a> {
    tree: &'a mut Tree,
    frame: &'a Frame,
    random: &'a mut Stream,
    meter: &'a mut Meter,
    sides: Sides,
    /// Those that are not charged yet.
    steps: u64,
}

impl Walker<'_> {
    fn charge(&mut self) -> Result<(), OutOfBudget> {
        self.meter.charge(std::mem::take(&mut self.steps) / STEPS_PER_NODE + 1)
    }

    /// Walks from an unreached cell to the tree, and returns the cell that it meets and the side that it
    /// enters by. Each cell remembers only its last exit, which erases loops.
    #[inline]
    fn walk(&mut self, mut cell: usize) -> Result<(usize, Direction), OutOfBudget> {
        loop {
            // Locals stay in registers, where fields would be read again after each store.
            let Tree { tiles, parent, adjacency, .. } = &mut *self.tree;
            let (tiles, parent) = (&tiles[..], &mut parent[..]);
            let mut sides = self.sides;
            let mut steps = self.steps;
            let (met, side) = loop {
                let side = sides.next(self.random);
                parent[cell] = Parent::across(side);
                let next = adjacency.step(cell, side);
                steps += 1;
                if tiles[next] != Tile::HOLE {
                    break (next, side);
                }
                cell = next;
            };
            self.sides = sides;
            self.steps = steps;
            if !self.frame.is_hole(met) {
                return Ok((met, adjacency.opposite(side)));
            }
            // Along the corridors of a thin shape, one walk can be very long.
            if steps > STEPS_UNCHARGED {
                self.charge()?;
            }
        }
    }

    /// Lays the pipes of the last walk, short of its end, and returns how many cells that reached.
    #[inline]
    fn lay(&mut self, mut cell: usize, end: usize) -> usize {
        let mut entry = Tile::HOLE;
        let mut laid = 0;
        while cell != end {
            let side = self.tree.parent[cell].side();
            self.tree.tiles[cell] = entry.with(side);
            cell = self.tree.adjacency.step(cell, side);
            entry = Tile::HOLE.with(self.tree.adjacency.opposite(side));
            laid += 1;
        }
        laid
    }
}

/// Grows a tree over a frame, in place of any that was there. Returns false if it gave up.
///
/// On whole boards of squares or hexagons, dropping walks cannot strand a cell. If every tile around a
/// group of unreached cells had all its other pipes, those tiles would be joined in a ring, and a tree has
/// none. Elsewhere it can, so there a cross is made as a last resort, and swapped away if possible.
pub(super) fn grow(
    tree: &mut Tree,
    frame: &Frame,
    on_cross: OnCross,
    random: &mut Stream,
    meter: &mut Meter,
) -> Result<bool, OutOfBudget> {
    let area = tree.layout.area();
    let patience = if frame.is_plain() { u32::MAX } else { PATIENCE };
    tree.tiles.fill(Tile::HOLE);
    frame.holes().for_each(|hole| tree.tiles[hole] = MARK);
    let root = frame.nth_tile(random.below(frame.tile_count()));
    tree.tiles[root] = MARK;
    tree.parent[root] = Parent::NONE;

    let sides = Sides { bits: 0, left: 0, width: tree.layout.lattice().bits().next_power_of_two().ilog2() };
    let mut walker = Walker { tree, frame, random, meter, sides, steps: 0 };
    let mut starts: Vec<u32> = (0..area as u32).collect();
    let mut unreached = frame.tile_count() - 1;
    let mut dropped = 0;
    let mut crosses = Vec::new();
    while unreached > 0 {
        if starts.len() > 2 * unreached {
            starts.retain(|&cell| walker.tree.tiles[cell as usize] == Tile::HOLE);
        }
        let start = starts[walker.random.below(starts.len())] as usize;
        let met = (walker.tree.tiles[start] == Tile::HOLE).then(|| walker.walk(start)).transpose()?;
        if walker.steps > STEPS_UNCHARGED || unreached == 1 {
            walker.charge()?;
        }
        let Some((end, entry)) = met else { continue };
        let is_first = unreached + 1 == frame.tile_count();
        let joined = if is_first { Tile::HOLE } else { walker.tree.tiles[end] }.with(entry);
        if walker.tree.is_cross(end, joined) {
            if on_cross == OnCross::GiveUp {
                return walker.charge().map(|()| false);
            }
            if dropped < patience {
                dropped += 1;
                continue;
            }
            crosses.push(end);
        }
        dropped = 0;
        unreached -= walker.lay(start, end);
        walker.tree.tiles[end] = joined;
    }
    frame.holes().for_each(|hole| tree.tiles[hole] = Tile::HOLE);
    for cross in crosses {
        meter.charge(UNCROSSING_DRAWS as u64 / 8)?;
        uncross(tree, cross, random);
    }
    Ok(true)
}

/// Looks for a cycle through a cross, and swaps out one of its pipes.
fn uncross(tree: &mut Tree, cross: usize, random: &mut Stream) {
    for draw in 0..UNCROSSING_DRAWS {
        let Some((spare, length)) = tree.cycle_near(cross, 1 + draw / 32, None, random) else { continue };
        let is_at_cross = |&nth: &usize| {
            let edge = tree.cycle_edge(nth);
            edge.cell == cross || tree.across(edge).cell == cross
        };
        if let Some(nth) = (0..length).find(is_at_cross) {
            tree.swap(spare, nth);
        } else if length <= 16 {
            // Stirring the tiles around it makes room for a swap that would now only move the cross.
            tree.swap(spare, random.below(length));
        }
        if !tree.is_cross(cross, tree.tiles[cross]) {
            return;
        }
    }
}
