//! Changes a tree where deduction stalls, until deduction from the bare tiles finishes.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::{Board, Direction, Grid, Layout, Tile};
use pipsmith_solvers::pipes::Deducer;
use pipsmith_solvers::{Meter, Ungraded};

use super::samplers::STEPS_PER_NODE;
use super::tree::{Edge, Tree};
use crate::Stream;

/// A cluster gets one swap, and one more for each time that it has this many cells.
const CELLS_PER_SWAP: usize = 12;

/// The side of the window in which a swap is tried out, and how many swaps are tried at most.
const WINDOW: u32 = 7;
const TRIALS: u32 = 8;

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
        let mut probe = None;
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
                    self.swap_well(cell as usize, &mut probe, level)?;
                }
            }
        }
    }

    pub fn random_side(&mut self) -> Direction {
        Direction::new(self.random.below(self.tree.layout.grid().sides().into()) as u8)
    }

    /// Swaps near a cell until deduction finishes a window around it. This only saves whole passes:
    /// the window takes its rim as solved, so it proves nothing.
    fn swap_well(
        &mut self,
        centre: usize,
        probe: &mut Option<Deducer>,
        level: Level,
    ) -> Result<(), Ungraded> {
        let layout = self.tree.layout;
        let window = Layout::new(layout.grid(), WINDOW, WINDOW, false)
            .ok()
            .filter(|_| layout.width().min(layout.height()) > WINDOW);
        let slides = layout.wraps() && layout.grid() == Grid::Square;
        let start = |at: u32, size: u32| {
            if slides {
                at + size - WINDOW / 2
            } else {
                at.saturating_sub(WINDOW / 2).min(size.saturating_sub(WINDOW))
            }
        };
        // Hexagons need the window to start on an even row.
        let top = start(layout.cell(centre).row, layout.height()) & !u32::from(layout.grid() == Grid::Hex);
        let left = start(layout.cell(centre).column, layout.width());
        let rows: [u32; WINDOW as usize] =
            std::array::from_fn(|n| (top + n as u32) % layout.height() * layout.width());
        let columns: [u32; WINDOW as usize] = std::array::from_fn(|n| (left + n as u32) % layout.width());
        for trial in 1..=TRIALS {
            let (Some((added, removed)), Some(window)) = (self.swap_near(centre), window) else { break };
            let tiles = rows.map(|row| columns.map(|column| self.tree.tiles[(row + column) as usize]));
            let probe = probe.get_or_insert_with(|| Deducer::new(window));
            probe.start_within_rim(tiles.as_flattened())?;
            probe.continue_to(level, tiles.as_flattened(), self.meter)?;
            if probe.open_cells().is_empty() || trial == TRIALS {
                break;
            }
            self.tree.unswap(added, removed);
        }
        Ok(())
    }

    /// Swaps two edges close to a cell, and returns the one added and the one removed. Draws that fail
    /// widen the search, since the cell itself may have no swap that avoids a cross.
    pub fn swap_near(&mut self, centre: usize) -> Option<(Edge, Edge)> {
        (0..48).find_map(|draw| self.try_swap(centre, draw / 8))
    }

    /// One draw: a spare edge some random steps from a cell, for an edge at either end of its cycle.
    fn try_swap(&mut self, mut cell: usize, steps: usize) -> Option<(Edge, Edge)> {
        for _ in 0..steps {
            let side = self.random_side();
            cell = self.tree.adjacency.step(cell, side);
        }
        let spare = Edge { cell, side: self.random_side() };
        let length =
            self.tree.is_spare(spare, self.walls).then(|| self.tree.trace_cycle(spare, usize::MAX))??;
        let nth = self.random.pick(&[0, length - 1, 1.min(length - 1), length.saturating_sub(2)])?;
        let removed = self.tree.cycle_edge(nth);
        self.tree.swap(spare, nth).then_some((spare, removed))
    }

    /// A torus has no border to start from. An end among ends gives one: it has a single way to lie.
    fn plant_foothold(&mut self, centre: usize) {
        let tree = &self.tree;
        let grid = self.tree.layout.grid();
        let around = grid.directions().skip(1).map(|side| tree.adjacency.step(centre, side));
        let ends: Vec<usize> = around.chain([centre]).collect();
        let pipes = |tree: &Tree| ends.iter().map(|&cell| tree.tiles[cell].degree()).sum::<u32>();
        for _ in 0..2000 {
            let before = pipes(&self.tree);
            if before as usize == ends.len() {
                return;
            }
            let steps = self.random.below(4);
            if let Some((added, removed)) =
                self.try_swap(centre, steps).filter(|_| pipes(&self.tree) > before)
            {
                self.tree.unswap(added, removed);
            }
        }
    }
}
