//! Changes a small board swap by swap, until it needs the reasoning of one level.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::Lattice;
use pipsmith_solvers::Ungraded;

use super::repair::Repairer;
use super::tree::Swap;

/// The chance, in percent, that a swap is tried near the cells where the rules stall.
const CHANCE_OF_FOCUS: usize = 55;
/// On fewer hexagons, what annealing goes by is a worse guide than none.
const LEAST_ANNEALED: usize = 25;
/// The swaps that are tried before giving up.
const SWAPS: u32 = 4000;
/// The points for each cell that the easy, the medium and the hard rules leave open.
const GAINS: [i64; 3] = [1, 2, 8];
/// The points lost for each that the level's own rules leave open. It is less than the gains together, since
/// an ambiguity whose other way comes to close a loop is just what a long what-if needs.
const LOSS: i64 = 6;

impl Repairer<'_> {
    /// Keeps each swap that makes the board no easier. Returns whether it came to need exactly `level`.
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
                // The bar sinks with each refusal, so that the climb does not stay on a low peak.
                threshold -= 1;
            }
        }
        Ok(false)
    }

    /// How many cells the rules of each level up to `top` leave open. `stalled` becomes those of the easy rules.
    fn undecided_at_each_level(&mut self, top: Level, stalled: &mut Vec<u32>) -> Result<[i64; 4], Ungraded> {
        self.deduce(Some(Level::Easy))?;
        self.deducer.open_cells().clone_into(stalled);
        let mut undecided = [0; 4];
        for &level in Level::ALL.iter().filter(|&&level| level <= top) {
            self.deducer.continue_to(level, &self.tree.tiles, self.meter)?;
            undecided[level as usize] = self.deducer.open_cells().len() as i64;
        }
        Ok(undecided)
    }
}
