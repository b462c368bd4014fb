//! Changes a tree where deduction stalls, until deduction alone solves the board.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::{Board, BoardError};
use pipsmith_solvers::pipes::Deducer;
use pipsmith_solvers::{Meter, Ungraded};

use super::tree::{Edge, Swap, Tree};
use super::window_check::WindowCheck;
use super::work::STEPS_PER_NODE;
use crate::Stream;

/// In each pass, a cluster gets one swap for every this many cells on its border, rounded up.
const CELLS_PER_SWAP: usize = 12;

/// The most swaps that are tried at one place. The last is kept even if it does not help.
const TRIALS: u32 = 12;

/// A few cycles run round much of the board, and tracing them would take most of a repair's time. So the first
/// draws for a swap reject any cycle longer than this.
const SHORT_CYCLE: usize = 32;
const DRAWS_FOR_A_SHORT_CYCLE: usize = 24;

/// A tree that is being changed, with what is needed to deduce on it. Other modules add methods for steering, walls
/// and holes.
pub(super) struct Repairer<'a> {
    pub tree: Tree,
    pub deducer: Deducer,
    /// The board whose walls apply, if there are any.
    pub walls: Option<Board>,
    pub random: &'a mut Stream,
    pub meter: &'a mut Meter,
}

impl<'a> Repairer<'a> {
    /// A repairer for a board with no walls.
    pub fn new(tree: Tree, random: &'a mut Stream, meter: &'a mut Meter) -> Self {
        Self { deducer: Deducer::new(tree.layout), tree, walls: None, random, meter }
    }

    /// The board, with its tiles in their solved rotations.
    pub fn board(&self) -> Result<Board, BoardError> {
        let tiles = self.tree.tiles.clone();
        match &self.walls {
            Some(walled) => walled.with_tiles(tiles),
            None => Board::new(self.tree.layout, tiles),
        }
    }

    /// Deduces from scratch with the rules up to `level` or, if that is `None`, with any sound rules.
    pub fn deduce(&mut self, level: Option<Level>) -> Result<(), Ungraded> {
        self.meter.charge(4 + 4 * self.tree.tiles.len() as u64 / STEPS_PER_NODE)?;
        let Some(level) = level else {
            return self.deducer.deduce_ungraded(&self.tree.tiles, self.walls.as_ref(), self.meter);
        };
        self.deducer.start(&self.tree.tiles, self.walls.as_ref())?;
        self.deducer.continue_to(level, &self.tree.tiles, self.meter)
    }

    /// Swaps edges until a deduction from scratch leaves no cell undecided. That deduction is the proof of
    /// uniqueness.
    pub fn repair(&mut self, level: Option<Level>) -> Result<(), Ungraded> {
        let mut window_check = None;
        loop {
            self.deduce(level)?;
            if self.deducer.undecided_cells().is_empty() {
                return Ok(());
            }
            for mut cluster in self.deducer.clusters() {
                // Deduction spreads from decided cells, so a change helps most on the border of a cluster.
                let first = cluster[0] as usize;
                let is_on_border = |cell: usize| {
                    self.deducer.undecided_sides(cell) != self.tree.adjacency.polygon(cell).full()
                };
                cluster.retain(|&cell| is_on_border(cell as usize));
                if cluster.is_empty() {
                    self.create_starting_point(first);
                }
                for _ in 0..cluster.len().div_ceil(CELLS_PER_SWAP) {
                    let cell = cluster[self.random.below(cluster.len())];
                    let window_check =
                        window_check.get_or_insert_with(|| WindowCheck::new(self.tree.layout, level));
                    self.swap_until_decided(cell as usize, window_check.as_mut())?;
                }
            }
        }
    }

    /// Tries swaps near a cell until deduction solves a window around the cell. This only saves passes over the
    /// whole board. It proves nothing, because the window treats its border as solved.
    fn swap_until_decided(
        &mut self,
        centre: usize,
        window_check: Option<&mut WindowCheck>,
    ) -> Result<(), Ungraded> {
        let Some(window_check) = window_check else {
            self.swap_near(centre);
            return Ok(());
        };
        window_check.centre_on(self.tree.layout, centre);
        let mut too_long = Vec::new();
        for trial in 1..=TRIALS {
            let Some(swap) = self.swap_near_skipping(centre, &mut too_long) else { break };
            if window_check.finishes(&self.tree.tiles, self.meter)? || trial == TRIALS {
                break;
            }
            self.tree.undo_swap(swap);
        }
        Ok(())
    }

    /// Makes one edge swap close to a cell. Failed draws widen the search, because every swap at the cell itself
    /// may make a cross.
    pub fn swap_near(&mut self, centre: usize) -> Option<Swap> {
        self.swap_near_skipping(centre, &mut Vec::new())
    }

    /// [`Self::swap_near`], skipping the unused edges whose cycles are known to be `too_long` in the current tree.
    fn swap_near_skipping(&mut self, centre: usize, too_long: &mut Vec<Edge>) -> Option<Swap> {
        (0..48).find_map(|draw| {
            let unused = self.tree.unused_edge_near(centre, draw / 8, self.walls.as_ref(), self.random)?;
            if draw >= DRAWS_FOR_A_SHORT_CYCLE {
                let length = self.tree.trace_cycle(unused, usize::MAX)?;
                return self.swap_at_an_end(unused, length);
            }
            if too_long.contains(&unused) {
                return None;
            }
            let Some(length) = self.tree.trace_cycle(unused, SHORT_CYCLE) else {
                too_long.extend([unused, self.tree.across(unused)]);
                return None;
            };
            self.swap_at_an_end(unused, length)
        })
    }

    /// Adds the unused edge whose cycle was just traced, and removes a random edge at or next to either end of the
    /// cycle. `None` if that would make a cross.
    fn swap_at_an_end(&mut self, unused: Edge, length: usize) -> Option<Swap> {
        let index = self.random.pick(&[0, length - 1, 1.min(length - 1), length.saturating_sub(2)])?;
        let removed = self.tree.cycle_edge(index);
        self.tree.swap(unused, index).then_some(Swap { added: unused, removed, index })
    }

    /// Gives deduction a place to start on a wrapped board, which has no border. It tries to make a tile an end,
    /// and all but one of its neighbours ends too. Two ends cannot join, so the tile then has only one possible
    /// rotation.
    fn create_starting_point(&mut self, centre: usize) {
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
            if let Some((unused, length)) =
                self.tree.cycle_near(centre, steps, self.walls.as_ref(), self.random)
                && let Some(swap) = self.swap_at_an_end(unused, length)
                && pipes(&self.tree) > before
            {
                self.tree.undo_swap(swap);
            }
        }
    }
}
