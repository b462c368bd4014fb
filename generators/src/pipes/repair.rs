//! Changes a tree where deduction stalls, until deduction from the bare tiles finishes.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::{Board, BoardError, Lattice, Layout, Tile};
use pipsmith_solvers::pipes::Deducer;
use pipsmith_solvers::{Meter, Ungraded};

use super::samplers::STEPS_PER_NODE;
use super::tree::{Edge, Tree};
use crate::Stream;

/// A cluster gets one swap, and one more for each time that it has this many cells.
const CELLS_PER_SWAP: usize = 12;

/// The side, in cells, of the window in which a swap is tried out, and how many swaps are tried at most.
const WINDOW: u32 = 7;
const TRIALS: u32 = 8;

/// A window of whole units with at least `side` times `side` cells.
pub(super) fn window_of(lattice: Lattice, side: u32) -> Layout {
    let units = (side * side).div_ceil(lattice.unit().len() as u32);
    Layout::window(lattice, (units - 1).isqrt() as u16 + 1)
}

/// Where swaps are tried out: a window, the cells of the board under it, and their tiles.
struct Probe {
    window: Layout,
    deducer: Deducer,
    cells: Vec<Option<usize>>,
    tiles: Vec<Tile>,
}

impl Probe {
    /// `None` if the board is no larger than a window.
    fn new(layout: Layout) -> Option<Self> {
        let window = window_of(layout.lattice(), WINDOW);
        (layout.least_units() > window.least_units()).then(|| Self {
            window,
            deducer: Deducer::new(window),
            cells: Vec::new(),
            tiles: Vec::new(),
        })
    }

    fn centre_on(&mut self, layout: Layout, centre: usize) {
        let side = self.window.least_units() as i32;
        // On hexagons it keeps clear of the seam, and to even rows. The puzzles of a seed rest on that.
        let is_hex = layout.lattice() == Lattice::Hex;
        let start = |at: u32, size: u32| {
            let start = at as i32 - side / 2;
            if layout.lattice().is_plain() && (is_hex || !layout.wraps()) {
                start.clamp(0, size as i32 - side)
            } else {
                start
            }
        };
        let top = start(layout.unit(centre).row, layout.units_down()) & !i32::from(is_hex);
        let left = start(layout.unit(centre).column, layout.units_across());
        self.cells.clear();
        self.cells.extend(layout.cut_out(self.window, top, left));
    }

    fn finishes(&mut self, tree: &Tree, level: Level, meter: &mut Meter) -> Result<bool, Ungraded> {
        self.tiles.clear();
        self.tiles.extend(self.cells.iter().map(|cell| cell.map_or(Tile::HOLE, |cell| tree.tiles[cell])));
        self.deducer.start_within_rim(&self.tiles)?;
        self.deducer.continue_to(level, &self.tiles, meter)?;
        Ok(self.deducer.open_cells().is_empty())
    }
}

pub(super) struct Workshop<'a> {
    pub tree: Tree,
    pub deducer: Deducer,
    /// The board whose walls apply, if there are any.
    pub walls: Option<Board>,
    pub random: &'a mut Stream,
    pub meter: &'a mut Meter,
}

impl<'a> Workshop<'a> {
    /// With no walls.
    pub fn new(tree: Tree, random: &'a mut Stream, meter: &'a mut Meter) -> Self {
        Self { deducer: Deducer::new(tree.layout), tree, walls: None, random, meter }
    }

    /// The board as it lies when solved.
    pub fn board(&self) -> Result<Board, BoardError> {
        let tiles = self.tree.tiles.clone();
        match &self.walls {
            Some(walled) => walled.with_tiles(tiles),
            None => Board::new(self.tree.layout, tiles),
        }
    }

    /// Deduces from the bare tiles with the rules up to `level`.
    pub fn deduce(&mut self, level: Level) -> Result<(), Ungraded> {
        self.meter.charge(4 + 4 * self.tree.tiles.len() as u64 / STEPS_PER_NODE)?;
        self.deducer.start(&self.tree.tiles, self.walls.as_ref())?;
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
                let first = cluster[0] as usize;
                let is_on_rim =
                    |cell: usize| self.deducer.open_sides(cell) != self.tree.adjacency.polygon(cell).full();
                cluster.retain(|&cell| is_on_rim(cell as usize));
                if cluster.is_empty() {
                    self.plant_foothold(first);
                }
                for _ in 0..cluster.len().div_ceil(CELLS_PER_SWAP) {
                    let cell = cluster[self.random.below(cluster.len())];
                    let probe = probe.get_or_insert_with(|| Probe::new(self.tree.layout));
                    self.swap_well(cell as usize, probe.as_mut(), level)?;
                }
            }
        }
    }

    /// Swaps near a cell until deduction finishes a window around it. This only saves whole passes:
    /// the window takes its rim as solved, so it proves nothing.
    fn swap_well(&mut self, centre: usize, probe: Option<&mut Probe>, level: Level) -> Result<(), Ungraded> {
        let Some(probe) = probe else {
            self.swap_near(centre);
            return Ok(());
        };
        probe.centre_on(self.tree.layout, centre);
        for trial in 1..=TRIALS {
            let Some((added, removed)) = self.swap_near(centre) else { break };
            if probe.finishes(&self.tree, level, self.meter)? || trial == TRIALS {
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
    fn try_swap(&mut self, cell: usize, steps: usize) -> Option<(Edge, Edge)> {
        let (spare, length) = self.tree.cycle_near(cell, steps, self.walls.as_ref(), self.random)?;
        let nth = self.random.pick(&[0, length - 1, 1.min(length - 1), length.saturating_sub(2)])?;
        let removed = self.tree.cycle_edge(nth);
        self.tree.swap(spare, nth).then_some((spare, removed))
    }

    /// A torus has no border to start from. An end among ends gives one: it has a single way to lie.
    fn plant_foothold(&mut self, centre: usize) {
        let tree = &self.tree;
        let around =
            tree.adjacency.polygon(centre).directions().skip(1).map(|side| tree.adjacency.step(centre, side));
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
