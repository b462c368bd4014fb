//! Hill climbing by edge swaps on a small board, until the board needs the rules of a given level.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::Lattice;
use pipsmith_solvers::Ungraded;

use super::repair::Repairer;
use super::tree::Swap;

/// The chance, in percent, that a swap is tried near the cells where the rules stall.
const CHANCE_OF_FOCUS: usize = 55;
/// The fewest hexagons on which annealing is used. On fewer, its score guides worse than plain hill climbing does.
const LEAST_ANNEALED: usize = 25;
/// The swaps that are tried before giving up.
const SWAPS: u32 = 4000;
/// The points for each cell that the easy, the medium and the hard rules leave undecided.
const GAINS: [i64; 3] = [1, 2, 8];
/// The points lost for each cell that the requested level's rules leave undecided. The loss is less than the sum of
/// the gains, because an ambiguity is often one swap from a long what-if: its second solution only has to close a
/// loop.
const LOSS: i64 = 6;

impl Repairer<'_> {
    /// Tries random swaps, and keeps each that makes the board no easier. Returns whether the board now needs
    /// exactly `level`.
    pub fn hill_climb(&mut self, level: Level) -> Result<bool, Ungraded> {
        let layout = self.tree.layout;
        if level == Level::Expert && layout.lattice() == Lattice::Hex && layout.area() >= LEAST_ANNEALED {
            return self.anneal();
        }
        let mut threshold = i64::MIN;
        let mut focus: Vec<u32> = Vec::new();
        let mut stalled = Vec::new();
        for _ in 0..SWAPS {
            let near = if self.random.percent(CHANCE_OF_FOCUS) { self.random.pick(&focus) } else { None };
            let cell = near.map_or_else(|| self.random.below(self.tree.tiles.len()), |cell| cell as usize);
            self.meter.charge(1)?;
            let Some((unused, length)) = self.tree.cycle_near(cell, 0, self.walls.as_ref(), self.random)
            else {
                continue;
            };
            let index = self.random.below(length);
            let removed = self.tree.cycle_edge(index);
            if !self.tree.swap(unused, index) {
                continue;
            }
            let undecided = self.undecided_at_each_level(level, &mut stalled)?;
            let below = &undecided[..level as usize];
            let own = undecided[level as usize];
            if own == 0 && below.iter().all(|&undecided| undecided > 0) {
                return Ok(true);
            }
            let gains: i64 = below.iter().zip(GAINS).map(|(undecided, gain)| undecided * gain).sum();
            let points = gains - LOSS * own;
            if points >= threshold {
                threshold = points;
                std::mem::swap(&mut focus, &mut stalled);
            } else {
                self.tree.undo_swap(Swap { added: unused, removed, index });
                // The threshold falls with each rejected swap, so that the search can leave a local maximum.
                threshold -= 1;
            }
        }
        Ok(false)
    }

    /// How many cells the rules of each level up to `top` leave undecided. `stalled` is set to the cells that the
    /// easy rules leave undecided.
    fn undecided_at_each_level(&mut self, top: Level, stalled: &mut Vec<u32>) -> Result<[i64; 4], Ungraded> {
        self.deduce(Some(Level::Easy))?;
        self.deducer.undecided_cells().clone_into(stalled);
        let mut undecided = [0; 4];
        for &level in Level::ALL.iter().filter(|&&level| level <= top) {
            self.deducer.continue_to(level, &self.tree.tiles, self.meter)?;
            undecided[level as usize] = self.deducer.undecided_cells().len() as i64;
        }
        Ok(undecided)
    }
}
