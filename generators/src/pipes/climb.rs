//! Changes a small board swap by swap, until it needs the reasoning of one level.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::Lattice;
use pipsmith_solvers::Ungraded;

use super::repair::Workshop;
use super::tree::Swap;

/// The chance, in percent, that a swap is tried near the cells where the rules stall.
const CHANCE_OF_FOCUS: usize = 55;

/// How a climb to one level goes.
struct Slope {
    /// The swaps that are tried before giving up.
    swaps: u32,
    /// The points for each cell that the easy, the medium and the hard rules leave open.
    gains: [i64; 3],
    /// The points lost for each that the level's own rules leave open. It is less than the gains together, since
    /// an ambiguity whose other way comes to close a loop is just what a long what-if needs.
    loss: i64,
    /// The rules whose stalling shows where to swap, and the random steps that are taken from there.
    focus: Level,
    steps: usize,
}

impl Slope {
    fn to(level: Level, lattice: Lattice) -> Self {
        match (level, lattice) {
            // Here a long what-if turns up only after thousands of swaps, so the bar sinks slowly and fresh starts
            // are rare. That saves a fifth of the time, and nothing on the other lattices.
            (Level::Expert, Lattice::Hex) => {
                Self { swaps: 20_000, gains: [4, 4, 64], loss: 56, focus: Level::Hard, steps: 2 }
            }
            _ => Self { swaps: 4000, gains: [1, 2, 8], loss: 6, focus: Level::Easy, steps: 0 },
        }
    }
}

impl Workshop<'_> {
    /// Keeps each swap that makes the board no easier. Returns whether it came to need exactly `level`.
    pub fn climb(&mut self, level: Level) -> Result<bool, Ungraded> {
        let slope = Slope::to(level, self.tree.layout.lattice());
        let mut bar = i64::MIN;
        let mut tangle: Vec<u32> = Vec::new();
        let mut stalled = Vec::new();
        for _ in 0..slope.swaps {
            let near = if self.random.percent(CHANCE_OF_FOCUS) { self.random.pick(&tangle) } else { None };
            let (cell, steps) = match near {
                Some(cell) => (cell as usize, slope.steps),
                None => (self.random.below(self.tree.tiles.len()), 0),
            };
            self.meter.charge(1)?;
            let Some((spare, length)) = self.tree.cycle_near(cell, steps, self.walls.as_ref(), self.random)
            else {
                continue;
            };
            let nth = self.random.below(length);
            let removed = self.tree.cycle_edge(nth);
            if !self.tree.swap(spare, nth) {
                continue;
            }
            let open = self.open_at_each_level(level, slope.focus, &mut stalled)?;
            let below = &open[..level as usize];
            let own = open[level as usize];
            if own == 0 && below.iter().all(|&open| open > 0) {
                return Ok(true);
            }
            let gains: i64 = below.iter().zip(slope.gains).map(|(open, gain)| open * gain).sum();
            let points = gains - slope.loss * own;
            if points >= bar {
                bar = points;
                std::mem::swap(&mut tangle, &mut stalled);
            } else {
                self.tree.take_back(Swap { added: spare, removed, nth });
                // The bar sinks with each refusal, so that the climb does not stay on a low peak.
                bar -= 1;
            }
        }
        Ok(false)
    }

    /// How many cells the rules of each level up to `top` leave open. `stalled` becomes those of the highest level
    /// up to `focus` that leaves any.
    fn open_at_each_level(
        &mut self,
        top: Level,
        focus: Level,
        stalled: &mut Vec<u32>,
    ) -> Result<[i64; 4], Ungraded> {
        self.deduce(Some(Level::Easy))?;
        stalled.clear();
        let mut open = [0; 4];
        for &level in Level::ALL.iter().filter(|&&level| level <= top) {
            self.deducer.continue_to(level, &self.tree.tiles, self.meter)?;
            let cells = self.deducer.open_cells();
            open[level as usize] = cells.len() as i64;
            if level <= focus && !cells.is_empty() {
                cells.clone_into(stalled);
            }
        }
        Ok(open)
    }
}
