//! Changes a tree where deduction stalls, until deduction from the bare tiles finishes.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::{Board, Direction, Tile};
use pipsmith_solvers::pipes::Deducer;
use pipsmith_solvers::{Meter, Ungraded};

use super::samplers::STEPS_PER_NODE;
use super::tree::{Edge, Tree};
use crate::Stream;

/// A cluster gets one swap, and one more for each time that it has this many cells.
const CELLS_PER_SWAP: usize = 12;

pub(super) struct Workshop<'a> {
    pub tree: Tree,
    pub deducer: Deducer,
    /// The board whose walls apply, if there are any.
    pub walls: Option<&'a Board>,
    pub random: &'a mut Stream,
    pub meter: &'a mut Meter,
}

impl Workshop<'_> {
    /// Deduces from the bare tiles with the rules up to `level`.
    pub fn deduce(&mut self, level: Level) -> Result<(), Ungraded> {
        self.meter.charge(4 + 4 * self.tree.tiles.len() as u64 / STEPS_PER_NODE)?;
        self.deducer.start(&self.tree.tiles, self.walls)?;
        self.deducer.continue_to(level, &self.tree.tiles, self.meter)
    }

    /// Ends only when a deduction from scratch leaves nothing open, which is the proof of uniqueness.
    pub fn repair(&mut self, level: Level) -> Result<(), Ungraded> {
        loop {
            self.deduce(level)?;
            if self.deducer.open_cells().is_empty() {
                return Ok(());
            }
            for mut cluster in self.deducer.clusters() {
                // Deduction can only advance from what it knows, so the rim is where a change helps.
                let all_open = Tile::full(self.tree.layout.grid());
                let first = cluster[0] as usize;
                cluster.retain(|&cell| self.deducer.open_sides(cell as usize) != all_open);
                if cluster.is_empty() {
                    self.plant_foothold(first);
                }
                for _ in 0..cluster.len().div_ceil(CELLS_PER_SWAP) {
                    let cell = cluster[self.random.below(cluster.len())];
                    self.swap_near(cell as usize);
                }
            }
        }
    }

    fn random_side(&mut self) -> Direction {
        Direction::new(self.random.below(self.tree.layout.grid().sides().into()) as u8)
    }

    /// Swaps two edges close to a cell. Draws that fail widen the search, since the cell itself may
    /// have no swap that avoids a cross.
    pub fn swap_near(&mut self, centre: usize) {
        for draw in 0..48 {
            let mut cell = centre;
            for _ in 0..draw / 8 {
                let side = self.random_side();
                cell = self.tree.adjacency.step(cell, side);
            }
            let spare = Edge { cell, side: self.random_side() };
            if self.tree.is_spare(spare, self.walls)
                && let Some(length) = self.tree.trace_cycle(spare, usize::MAX)
            {
                let near = [0, length - 1, 1.min(length - 1), length.saturating_sub(2)];
                if self.tree.swap(spare, near[self.random.below(near.len())]) {
                    return;
                }
            }
        }
    }

    /// A torus has no border to start from. An end among ends gives one: it has a single way to lie.
    fn plant_foothold(&mut self, centre: usize) {
        let (tree, grid) = (&self.tree, self.tree.layout.grid());
        let around = grid.directions().skip(1).map(|side| tree.adjacency.step(centre, side));
        let ends: Vec<usize> = around.chain([centre]).collect();
        let pipes = |tree: &Tree| ends.iter().map(|&cell| tree.tiles[cell].degree()).sum::<u32>();
        for _ in 0..2000 {
            let before = pipes(&self.tree);
            if before as usize == ends.len() {
                return;
            }
            let mut cell = centre;
            for _ in 0..self.random.below(4) {
                let side = self.random_side();
                cell = self.tree.adjacency.step(cell, side);
            }
            let spare = Edge { cell, side: self.random_side() };
            if self.tree.is_spare(spare, self.walls)
                && let Some(length) = self.tree.trace_cycle(spare, usize::MAX)
            {
                let nth = (length + self.random.below(6) + 3 * length - 3) % length;
                let removed = self.tree.cycle_edge(nth);
                if self.tree.swap(spare, nth) && pipes(&self.tree) > before {
                    self.tree.unswap(spare, removed);
                }
            }
        }
    }
}
