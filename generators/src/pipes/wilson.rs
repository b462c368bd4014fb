//! Wilson's algorithm: a spanning tree grown by loop-erased random walks.

use pipsmith_puzzles::pipes::{Adjacency, Direction, Tile};
use pipsmith_puzzles::walk::ones;
use pipsmith_solvers::pipes::banned_tile;
use pipsmith_solvers::{Meter, OutOfBudget};

use super::tree::{Parent, Tree};
use super::walk_state::{ComputedAdjacency, TabulatedAdjacency, WalkAdjacency, WalkState, initial_states};
use super::work::STEPS_PER_NODE;
use crate::Stream;
use crate::tile_mask::TileMask;

/// Steps are charged to the meter in batches of about this many, to keep the meter out of the inner loop.
const STEPS_UNCHARGED: u64 = 1 << 12;
/// After this many dropped walks in a row, the remaining cells are assumed to be unreachable without a cross.
const MAX_DROPPED_WALKS: u32 = 64;
/// Starting cells are drawn in batches of this size, while more than eight batches of cells are unreached. The
/// cache misses of a batch overlap, and reached cells are filtered out without a branch.
const STARTS_AT_ONCE: usize = 32;
/// How many swaps are drawn around a cross to remove it.
const UNCROSSING_DRAWS: usize = 400;

/// What happens when a walk would make a cross.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnCross {
    DropWalk,
    GiveUp,
}

/// Draws random sides, using only a few bits of a random word for each.
#[derive(Clone, Copy)]
struct SideSampler {
    bits: u64,
    left: u32,
}

impl SideSampler {
    /// A random side of `width` bits. If the cell has no such side the walk stays where it is, which does not
    /// change the distribution of walks.
    #[inline]
    fn next(&mut self, width: u32, random: &mut Stream) -> Direction {
        if self.left < width {
            self.bits = random.word();
            self.left = 64;
        }
        let side = self.bits & ((1 << width) - 1);
        self.bits >>= width;
        self.left -= width;
        Direction::new(side as u8)
    }
}

struct Walker<'a, S> {
    states: Vec<WalkState>,
    neighbours: S,
    adjacency: &'a Adjacency,
    root: usize,
    mask: &'a TileMask,
    random: &'a mut Stream,
    meter: &'a mut Meter,
    sides: SideSampler,
    /// The steps that have not been charged to the meter yet.
    steps: u64,
}

impl<'a, S: WalkAdjacency> Walker<'a, S> {
    /// Starts a tree that consists of a random root.
    fn new(
        neighbours: S,
        adjacency: &'a Adjacency,
        mask: &'a TileMask,
        random: &'a mut Stream,
        meter: &'a mut Meter,
    ) -> Self {
        let layout = mask.layout();
        let root = mask.nth_tile(random.below(mask.tile_count()));
        let mut states = initial_states(layout);
        mask.holes().chain([root]).for_each(|cell| states[cell] = states[cell].reached());
        let sides = SideSampler { bits: 0, left: 0 };
        Self { states, neighbours, adjacency, root, mask, random, meter, sides, steps: 0 }
    }

    fn charge(&mut self) -> Result<(), OutOfBudget> {
        self.meter.charge(std::mem::take(&mut self.steps) / STEPS_PER_NODE + 1)
    }

    /// Walks from an unreached cell to the tree, and returns the cell that it meets. Each cell remembers only
    /// its last exit, which erases loops.
    #[inline]
    fn walk(&mut self, mut cell: usize) -> Result<usize, OutOfBudget> {
        loop {
            // Locals stay in registers, whereas fields would be loaded again after each store.
            let states = &mut self.states[..];
            let mut sides = self.sides;
            let mut steps = self.steps;
            let mut state = states[cell];
            let met = loop {
                let side = sides.next(self.neighbours.side_bits(), self.random);
                states[cell] = state.left_by(side);
                let next = self.neighbours.step(cell, state, side);
                steps += 1;
                state = states[next];
                if state.is_reached() {
                    break next;
                }
                cell = next;
            };
            self.sides = sides;
            self.steps = steps;
            if !self.mask.is_hole(met) {
                return Ok(met);
            }
            // Along the corridors of a thin shape, one walk can be very long.
            if steps > STEPS_UNCHARGED {
                self.charge()?;
            }
        }
    }

    /// Adds the last walk to the tree, and returns how many cells it added.
    #[inline]
    fn join_walk(&mut self, mut cell: usize, end: usize, tiles: &mut [Tile]) -> usize {
        let mut joined = 0;
        let mut entrance = Tile::HOLE;
        while cell != end {
            let state = self.states[cell];
            self.states[cell] = state.reached();
            tiles[cell] = entrance.with(state.exit());
            entrance = Tile::HOLE.with(self.adjacency.opposite(state.exit()));
            cell = self.neighbours.step(cell, state, state.exit());
            joined += 1;
        }
        tiles[end] = Tile::new(tiles[end].code() | entrance.code());
        joined
    }

    /// Keeps only the unreached cells. A branch on each cell would be unpredictable, so 64 cells are looked up into
    /// a bit mask before any is moved. The lookups are then also independent of each other.
    #[inline]
    fn keep_unreached(&self, cells: &mut Vec<u32>) {
        let mut kept = 0;
        for first in (0..cells.len()).step_by(64) {
            let run = &cells[first..cells.len().min(first + 64)];
            let is_unreached = |cell: u32| !self.states[cell as usize].is_reached();
            let unreached = run.iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(is_unreached(cell)));
            for index in ones(unreached) {
                cells[kept] = cells[first + index];
                kept += 1;
            }
        }
        cells.truncate(kept);
    }

    /// Walks until every cell is reached, and returns the crosses that it had to make. `None` if it gave up.
    fn reach_all(
        &mut self,
        on_cross: OnCross,
        tiles: &mut [Tile],
    ) -> Result<Option<Vec<usize>>, OutOfBudget> {
        let most_dropped = if self.mask.is_plain() { u32::MAX } else { MAX_DROPPED_WALKS };
        let mut starts: Vec<u32> = (0..self.states.len() as u32).collect();
        let mut batch = Vec::new();
        let mut unreached = self.mask.tile_count() - 1;
        let mut dropped = 0;
        let mut crosses = Vec::new();
        while unreached > 0 {
            if batch.is_empty() && starts.len() > 2 * unreached {
                self.keep_unreached(&mut starts);
            }
            let start = match batch.pop() {
                Some(start) => start,
                None if unreached <= 8 * STARTS_AT_ONCE => starts[self.random.below(starts.len())],
                None => {
                    batch.extend((0..STARTS_AT_ONCE).map(|_| starts[self.random.below(starts.len())]));
                    self.keep_unreached(&mut batch);
                    continue;
                }
            } as usize;
            if self.states[start].is_reached() {
                continue;
            }
            let end = self.walk(start)?;
            if self.steps > STEPS_UNCHARGED || unreached == 1 {
                self.charge()?;
            }
            let polygon = self.adjacency.polygon(end);
            let gaps = polygon.full().code() ^ tiles[end].code();
            if gaps & gaps.wrapping_sub(1) == 0 && banned_tile(polygon).is_some() {
                if on_cross == OnCross::GiveUp {
                    return self.charge().map(|()| None);
                }
                if dropped < most_dropped {
                    dropped += 1;
                    continue;
                }
                crosses.push(end);
            }
            dropped = 0;
            unreached -= self.join_walk(start, end, tiles);
        }
        Ok(Some(crosses))
    }

    /// Runs [`Self::reach_all`], and then writes the parents from each cell's last exit.
    #[inline(never)] // Apart from its callers, the walk keeps its variables in registers.
    fn grow(
        mut self,
        on_cross: OnCross,
        tiles: &mut [Tile],
        parents: &mut [Parent],
    ) -> Result<Option<Vec<usize>>, OutOfBudget> {
        tiles.fill(Tile::HOLE);
        let Some(crosses) = self.reach_all(on_cross, tiles)? else { return Ok(None) };
        parents
            .iter_mut()
            .zip(&self.states)
            .for_each(|(parent, state)| *parent = Parent::across(state.exit()));
        self.mask.holes().chain([self.root]).for_each(|cell| parents[cell] = Parent::NONE);
        Ok(Some(crosses))
    }
}

/// Grows a spanning tree over the tiles of `mask`, replacing the contents of `tree`. Returns false if it gave up at
/// a cross.
///
/// On full boards of squares or hexagons, dropping walks cannot strand a cell. If every tile around a group of
/// unreached cells had all its other pipes, those tiles would be joined in a cycle, and a tree has none. On other
/// boards a cell can be stranded, so a cross is made as a last resort, and is then swapped away if possible.
pub(super) fn grow(
    tree: &mut Tree,
    mask: &TileMask,
    on_cross: OnCross,
    random: &mut Stream,
    meter: &mut Meter,
) -> Result<bool, OutOfBudget> {
    let Tree { layout, ref adjacency, ref mut tiles, ref mut parent, .. } = *tree;
    let grown = if let Some(table) = TabulatedAdjacency::<4>::new(layout, adjacency) {
        Walker::new(table, adjacency, mask, random, meter).grow(on_cross, tiles, parent)
    } else if let Some(table) = TabulatedAdjacency::<8>::new(layout, adjacency) {
        Walker::new(table, adjacency, mask, random, meter).grow(on_cross, tiles, parent)
    } else {
        Walker::new(ComputedAdjacency::new(layout, adjacency), adjacency, mask, random, meter)
            .grow(on_cross, tiles, parent)
    };
    let Some(crosses) = grown? else { return Ok(false) };
    for cross in crosses {
        meter.charge(UNCROSSING_DRAWS as u64 / 8)?;
        remove_cross(tree, cross, random);
    }
    Ok(true)
}

/// Looks for a cycle through a cross, and swaps out one of its pipes.
fn remove_cross(tree: &mut Tree, cross: usize, random: &mut Stream) {
    for draw in 0..UNCROSSING_DRAWS {
        let Some((unused, length)) = tree.cycle_near(cross, 1 + draw / 32, None, random) else { continue };
        let is_at_cross = |&index: &usize| {
            let edge = tree.cycle_edge(index);
            edge.cell == cross || tree.across(edge).cell == cross
        };
        if let Some(index) = (0..length).find(is_at_cross) {
            tree.swap(unused, index);
        } else if length <= 16 {
            // A random swap nearby can make room, where a swap at the cross would only move the cross.
            tree.swap(unused, random.below(length));
        }
        if !tree.is_cross(cross, tree.tiles[cross]) {
            return;
        }
    }
}
