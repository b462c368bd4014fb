//! Wilson's algorithm: a spanning tree grown by loop-erased random walks.

use pipsmith_puzzles::pipes::Direction;
use pipsmith_solvers::pipes::banned_tile;
use pipsmith_solvers::{Meter, OutOfBudget};

use super::frame::Frame;
use super::samplers::STEPS_PER_NODE;
use super::trail::{Spot, Stride, untrodden};
use super::tree::Tree;
use crate::Stream;

/// Steps that are taken before the meter hears of them.
const STEPS_UNCHARGED: u64 = 1 << 12;
/// After this many dropped walks in a row, the cells that are left count as stranded.
const PATIENCE: u32 = 64;
/// Starts are drawn this many at a time while more than that many times eight are left. The cache misses of
/// a batch overlap, and those that are reached are dropped without a branch.
const STARTS_AT_ONCE: usize = 32;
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
    spots: Vec<Spot>,
    stride: Stride<'a>,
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

    /// Walks from an unreached cell to the tree, and returns the cell that it meets. Each cell remembers only
    /// its last exit, which erases loops.
    #[inline]
    fn walk(&mut self, mut cell: usize) -> Result<usize, OutOfBudget> {
        loop {
            // Locals stay in registers, where fields would be read again after each store.
            let spots = &mut self.spots[..];
            let mut sides = self.sides;
            let mut steps = self.steps;
            let mut spot = spots[cell];
            let met = loop {
                let side = sides.next(self.random);
                spots[cell] = spot.left_by(side);
                let next = self.stride.step(cell, spot, side);
                steps += 1;
                spot = spots[next];
                if spot.is_reached() {
                    break next;
                }
                cell = next;
            };
            self.sides = sides;
            self.steps = steps;
            if !self.frame.is_hole(met) {
                return Ok(met);
            }
            // Along the corridors of a thin shape, one walk can be very long.
            if steps > STEPS_UNCHARGED {
                self.charge()?;
            }
        }
    }

    /// Joins the last walk to the tree, and returns how many cells that reached.
    #[inline]
    fn lay(&mut self, mut cell: usize, end: usize) -> usize {
        let mut laid = 0;
        while cell != end {
            let spot = self.spots[cell];
            self.spots[cell] = spot.reached().with_children(u8::from(laid > 0));
            cell = self.stride.step(cell, spot, spot.exit());
            laid += 1;
        }
        self.spots[end] = self.spots[end].with_children(self.spots[end].children() + 1);
        laid
    }

    /// Keeps the cells that are not reached. Which those are is a coin toss, so it does not branch.
    #[inline]
    fn keep_unreached(&self, cells: &mut Vec<u32>) {
        let mut kept = 0;
        for nth in 0..cells.len() {
            cells[kept] = cells[nth];
            kept += usize::from(!self.spots[cells[nth] as usize].is_reached());
        }
        cells.truncate(kept);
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
    let layout = tree.layout;
    let patience = if frame.is_plain() { u32::MAX } else { PATIENCE };
    let root = frame.nth_tile(random.below(frame.tile_count()));
    let mut spots = untrodden(layout);
    frame.holes().chain([root]).for_each(|cell| spots[cell] = spots[cell].reached());

    let sides = Sides { bits: 0, left: 0, width: layout.lattice().bits().next_power_of_two().ilog2() };
    let stride = Stride::new(layout, &tree.adjacency);
    let mut walker = Walker { spots, stride, frame, random, meter, sides, steps: 0 };
    let mut starts: Vec<u32> = (0..layout.area() as u32).collect();
    let mut batch = Vec::new();
    let mut unreached = frame.tile_count() - 1;
    let mut dropped = 0;
    let mut crosses = Vec::new();
    while unreached > 0 {
        let Some(start) = batch.pop().map(|start: u32| start as usize) else {
            if starts.len() > 2 * unreached {
                walker.keep_unreached(&mut starts);
            }
            let draws = if unreached > 8 * STARTS_AT_ONCE { STARTS_AT_ONCE } else { 1 };
            batch.extend((0..draws).map(|_| starts[walker.random.below(starts.len())]));
            walker.keep_unreached(&mut batch);
            continue;
        };
        if walker.spots[start].is_reached() {
            continue;
        }
        let end = walker.walk(start)?;
        if walker.steps > STEPS_UNCHARGED || unreached == 1 {
            walker.charge()?;
        }
        let pipes = walker.spots[end].children() + u8::from(end != root) + 1;
        let polygon = tree.adjacency.polygon(end);
        if pipes == polygon.side_count() && banned_tile(polygon).is_some() {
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
    }
    let spots = walker.spots;
    tree.follow(&spots, |cell| cell != root && !frame.is_hole(cell));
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
