//! Simulated annealing on a small board of hexagons, until the board needs a long what-if.
//!
//! Such places are too rare for plain [hill climbing](super::hill_climb), whose score gives no guidance until it
//! meets one. This search also scores the work that the short what-ifs do, and skips deduction for swaps that
//! seldom help. The constants were tuned together, for the mean time to make a 30x30 board.

use std::collections::VecDeque;

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::Tile;
use pipsmith_solvers::Ungraded;

use super::repair::Repairer;
use super::tree::{Edge, Swap};
use crate::Stream;

/// How many swaps are drawn before giving up.
const DRAWS: u32 = 40_000;
/// For each level in turn, the chance in percent that a swap is drawn near the cells that its rules leave
/// undecided.
const FOCUS: [(Level, usize); 3] = [(Level::Expert, 38), (Level::Hard, 72), (Level::Medium, 55)];
/// The temperature: each loss of this many points halves the chance that a swap is kept.
const POINTS_PER_HALVING: usize = 72;
/// The threshold falls by this much with each rejected swap, so that the search can leave a local maximum.
const THRESHOLD_DECAY: i64 = 11;
/// Each rise of this much in the [`easiness`] of a swap's tiles halves the chance that the swap is evaluated.
const EASINESS_PER_HALVING: usize = 10;
/// The easiness that is added for each tile that the easy rules decide.
const EASINESS_OF_DECIDED: i64 = 6;
/// This many recently rejected swaps are remembered, so that they are not evaluated again.
const REJECTIONS_REMEMBERED: usize = 40;
/// A swap is rejected early if the easy or the medium rules leave less than this percentage of the cells that they
/// left undecided before.
const LEAST_PERCENT_UNDECIDED: usize = 68;
/// `LEAST_PERCENT_UNDECIDED` is relaxed by one cell for every this many rejections in a row.
const REJECTIONS_PER_CELL: usize = 42;

/// How unlikely a tile of this shape is to be part of a hard place. A tile with rotational symmetry has few
/// rotations, and hardly ever is.
fn easiness(shape: Tile) -> i64 {
    match shape.code() {
        0b011011 => 39,
        0b010101 => 35,
        0b001001 => 31,
        0b000111 => 15,
        0b000011 => 5,
        0b001111 | 0b010111 => 3,
        0b011111 => -8,
        _ => 0,
    }
}

/// A random tolerance with a geometric tail: each further `halving` is half as likely.
fn random_tolerance(halving: usize, random: &mut Stream) -> i64 {
    (halving * random.word().trailing_zeros() as usize + random.below(halving)) as i64
}

/// How far deduction gets on a board.
#[derive(Default)]
struct DeductionResult {
    /// For each level, the cells that its rules leave undecided, sorted.
    undecided: [Vec<u32>; Level::ALL.len()],
    short_what_if_nodes: u64,
}

impl DeductionResult {
    fn undecided(&self, level: Level) -> &[u32] {
        &self.undecided[level as usize]
    }

    fn needs_a_long_what_if(&self) -> bool {
        self.undecided(Level::Expert).is_empty() && !self.undecided(Level::Hard).is_empty()
    }

    /// The score that the annealing maximises. An ambiguity costs little, because it becomes a long what-if if a
    /// later swap makes its second solution close a loop.
    fn points(&self) -> i64 {
        let [easy, medium, hard, ambiguous] = self.undecided.each_ref().map(|cells| cells.len() as i64);
        let for_cells = 33 * easy + 22 * medium + 100 * (hard - ambiguous).min(13);
        let for_work = 33 * (100 * self.short_what_if_nodes).isqrt() as i64;
        let for_ambiguity = if ambiguous > 0 { 300 + 70 * ambiguous } else { 0 };
        for_cells + for_work - for_ambiguity
    }

    fn focus(&self, random: &mut Stream) -> Option<usize> {
        let mut stalled = FOCUS.into_iter().filter(|&(level, _)| !self.undecided(level).is_empty());
        let (level, _) = stalled.find(|&(_, chance)| random.percent(chance))?;
        random.pick(self.undecided(level)).map(|cell| cell as usize)
    }
}

/// The two cells of the edge that a swap adds, and the two cells of the edge that it removes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct SwapCells([[usize; 2]; 2]);

impl SwapCells {
    /// The three or four different cells.
    fn cells(self) -> impl Iterator<Item = usize> {
        let [added, removed] = self.0;
        added.into_iter().chain(removed.into_iter().filter(move |cell| !added.contains(cell)))
    }
}

impl Repairer<'_> {
    /// Anneals the board, and returns whether it now needs exactly the expert rules.
    pub fn anneal(&mut self) -> Result<bool, Ungraded> {
        let mut kept = DeductionResult::default();
        let mut tried = DeductionResult::default();
        let mut threshold = i64::MIN;
        let mut rejections = 0;
        let mut rejected = VecDeque::with_capacity(REJECTIONS_REMEMBERED);
        for _ in 0..DRAWS {
            self.meter.charge(1)?;
            let Some(swap) = self.draw_swap(&kept) else { continue };
            let swap_cells = self.swap_cells(swap);
            if rejected.contains(&swap_cells) {
                // A tiny board has so few swaps that all of them could be on the list, so the oldest is forgotten.
                rejected.pop_back();
                continue;
            }
            let easiness_before = self.easiness(swap_cells);
            if !self.tree.swap(swap.added, swap.index) {
                continue;
            }
            let left_by_easy = kept.undecided(Level::Easy);
            let decided = swap_cells
                .cells()
                .filter(|&cell| left_by_easy.binary_search(&(cell as u32)).is_err())
                .count();
            // A swap among tiles that the easy rules decide hardly ever does harm, so it is kept without
            // evaluation.
            if !left_by_easy.is_empty() && decided == swap_cells.cells().count() {
                continue;
            }
            let easier_by =
                self.easiness(swap_cells) - 2 * easiness_before / 3 + EASINESS_OF_DECIDED * decided as i64;
            if easier_by > random_tolerance(EASINESS_PER_HALVING, self.random) {
                self.tree.undo_swap(swap);
                continue;
            }
            let is_evaluated = self.evaluate(&mut tried, &kept, rejections / REJECTIONS_PER_CELL)?;
            if is_evaluated && tried.needs_a_long_what_if() {
                return Ok(true);
            }
            if is_evaluated && tried.points() + random_tolerance(POINTS_PER_HALVING, self.random) >= threshold
            {
                std::mem::swap(&mut kept, &mut tried);
                threshold = kept.points();
                rejections = 0;
                rejected.clear();
            } else {
                self.tree.undo_swap(swap);
                threshold -= THRESHOLD_DECAY;
                rejections += 1;
                rejected.truncate(REJECTIONS_REMEMBERED - 1);
                rejected.push_front(swap_cells);
            }
        }
        Ok(false)
    }

    /// Draws a swap without making it, usually a step or two from where the rules stall.
    fn draw_swap(&mut self, result: &DeductionResult) -> Option<Swap> {
        let (cell, steps) = match result.focus(self.random) {
            Some(cell) => (cell, 1 + self.random.below(2)),
            None => (self.random.below(self.tree.tiles.len()), 0),
        };
        let (added, length) = self.tree.cycle_near(cell, steps, self.walls.as_ref(), self.random)?;
        // Removing an edge at either end of the cycle changes three tiles instead of four, so those edges are
        // favoured.
        let index = match self.random.below(4) {
            0 => 0,
            1 => length - 1,
            _ => self.random.below(length),
        };
        Some(Swap { added, removed: self.tree.cycle_edge(index), index })
    }

    fn swap_cells(&self, swap: Swap) -> SwapCells {
        let cells = |edge: Edge| {
            let other = self.tree.across(edge).cell;
            [edge.cell.min(other), edge.cell.max(other)]
        };
        SwapCells([swap.added, swap.removed].map(cells))
    }

    fn easiness(&self, swap_cells: SwapCells) -> i64 {
        let shape = |cell| self.tree.adjacency.polygon(cell).shape(self.tree.tiles[cell]);
        swap_cells.cells().map(shape).map(easiness).sum()
    }

    /// Deduces at each level, and stores the outcome in `result`. Returns false as soon as the board proves far
    /// easier than it was `before`, allowing `tolerance` cells.
    fn evaluate(
        &mut self,
        result: &mut DeductionResult,
        before: &DeductionResult,
        tolerance: usize,
    ) -> Result<bool, Ungraded> {
        self.deduce(Some(Level::Easy))?;
        for &level in Level::ALL {
            let spent = self.meter.spent();
            self.deducer.continue_to(level, &self.tree.tiles, self.meter)?;
            let undecided = self.deducer.undecided_cells();
            if level < Level::Hard
                && 100 * (undecided.len() + tolerance)
                    < LEAST_PERCENT_UNDECIDED * before.undecided(level).len()
            {
                return Ok(false);
            }
            if level == Level::Hard {
                result.short_what_if_nodes = self.meter.spent() - spent;
            }
            undecided.clone_into(&mut result.undecided[level as usize]);
        }
        Ok(true)
    }
}
