//! Changes a small board of hexagons until it needs a long what-if.
//!
//! Such places are too rare for a plain [climb](super::climb), which has nothing to go by until it meets one. This
//! search goes by how hard the short what-ifs have to work, and spends no deduction on swaps that seldom help.
//! Its numbers were tuned together, for the mean time of a 30x30.

use std::collections::VecDeque;

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::Tile;
use pipsmith_solvers::Ungraded;

use super::repair::Workshop;
use super::tree::{Edge, Swap};
use crate::Stream;

/// The draws for a swap before giving up.
const DRAWS: u32 = 40_000;
/// The chances, in percent, that a swap is near the cells that a level's rules leave open. They are tried in turn.
const FOCUS: [(Level, usize); 3] = [(Level::Expert, 38), (Level::Hard, 72), (Level::Medium, 55)];
/// A swap that loses this many points more is half as likely to be kept.
const POINTS_PER_HALVING: usize = 72;
/// The bar sinks by this much with each refusal, so that the search does not stay on a low peak.
const SINKING: i64 = 11;
/// A swap whose tiles are this much tamer is half as likely to be judged.
const TAMENESS_PER_HALVING: usize = 10;
/// A tile that the easy rules decide counts as this much tamer.
const TAMENESS_OF_DECIDED: i64 = 6;
/// So many of the latest refusals are not judged again.
const REFUSALS_REMEMBERED: usize = 40;
/// A swap is refused unfinished if the easy or the medium rules leave less than this percentage of what they did.
const LEAST_PERCENT_OPEN: usize = 68;
/// That limit gives way by one cell for this many refusals in a row.
const REFUSALS_PER_CELL: usize = 42;

/// How seldom a tile of this shape is part of a hard place. One that looks the same when turned has few ways to
/// lie, and hardly ever is.
fn tameness(shape: Tile) -> i64 {
    match shape.bits() {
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

/// A random allowance, of which each further `halving` is half as likely.
fn luck(halving: usize, random: &mut Stream) -> i64 {
    (halving * random.word().trailing_zeros() as usize + random.below(halving)) as i64
}

/// How far deduction gets on a board.
#[derive(Default)]
struct Stalls {
    /// The cells that the rules of each level leave open, in order.
    open: [Vec<u32>; Level::ALL.len()],
    short_what_if_nodes: u64,
}

impl Stalls {
    fn open(&self, level: Level) -> &[u32] {
        &self.open[level as usize]
    }

    fn needs_a_long_what_if(&self) -> bool {
        self.open(Level::Expert).is_empty() && !self.open(Level::Hard).is_empty()
    }

    /// An ambiguity costs little, since one whose other way comes to close a loop is just what is sought.
    fn points(&self) -> i64 {
        let [easy, medium, hard, ambiguous] = self.open.each_ref().map(|cells| cells.len() as i64);
        let for_cells = 33 * easy + 22 * medium + 100 * (hard - ambiguous).min(13);
        let for_work = 33 * (100 * self.short_what_if_nodes).isqrt() as i64;
        let for_ambiguity = if ambiguous > 0 { 300 + 70 * ambiguous } else { 0 };
        for_cells + for_work - for_ambiguity
    }

    fn focus(&self, random: &mut Stream) -> Option<usize> {
        let mut stalled = FOCUS.into_iter().filter(|&(level, _)| !self.open(level).is_empty());
        let (level, _) = stalled.find(|&(_, chance)| random.percent(chance))?;
        random.pick(self.open(level)).map(|cell| cell as usize)
    }
}

/// The two cells of the pipe that a swap adds, and those of the one that it removes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ends([[usize; 2]; 2]);

impl Ends {
    /// Each once.
    fn cells(self) -> impl Iterator<Item = usize> {
        let [added, removed] = self.0;
        added.into_iter().chain(removed.into_iter().filter(move |cell| !added.contains(cell)))
    }
}

impl Workshop<'_> {
    /// Returns whether the board came to need exactly the expert rules.
    pub fn anneal(&mut self) -> Result<bool, Ungraded> {
        let mut kept = Stalls::default();
        let mut tried = Stalls::default();
        let mut bar = i64::MIN;
        let mut refusals = 0;
        let mut refused = VecDeque::with_capacity(REFUSALS_REMEMBERED);
        for _ in 0..DRAWS {
            self.meter.charge(1)?;
            let Some(swap) = self.draw_swap(&kept) else { continue };
            let ends = self.ends(swap);
            if refused.contains(&ends) {
                // A tiny board has so few swaps that all of them could be remembered.
                refused.pop_back();
                continue;
            }
            let tameness_before = self.tameness(ends);
            if !self.tree.swap(swap.added, swap.nth) {
                continue;
            }
            let tangle = kept.open(Level::Easy);
            let decided = ends.cells().filter(|&cell| tangle.binary_search(&(cell as u32)).is_err()).count();
            // A swap among tiles that the easy rules decide hardly ever does harm.
            if !tangle.is_empty() && decided == ends.cells().count() {
                continue;
            }
            let tamer = self.tameness(ends) - 2 * tameness_before / 3 + TAMENESS_OF_DECIDED * decided as i64;
            if tamer > luck(TAMENESS_PER_HALVING, self.random) {
                self.tree.take_back(swap);
                continue;
            }
            let is_judged = self.judge(&mut tried, &kept, refusals / REFUSALS_PER_CELL)?;
            if is_judged && tried.needs_a_long_what_if() {
                return Ok(true);
            }
            if is_judged && tried.points() + luck(POINTS_PER_HALVING, self.random) >= bar {
                std::mem::swap(&mut kept, &mut tried);
                bar = kept.points();
                refusals = 0;
                refused.clear();
            } else {
                self.tree.take_back(swap);
                bar -= SINKING;
                refusals += 1;
                refused.truncate(REFUSALS_REMEMBERED - 1);
                refused.push_front(ends);
            }
        }
        Ok(false)
    }

    /// One draw for a swap, most often a step or two from where the rules stall. It is not made yet.
    fn draw_swap(&mut self, stalls: &Stalls) -> Option<Swap> {
        let (cell, steps) = match stalls.focus(self.random) {
            Some(cell) => (cell, 1 + self.random.below(2)),
            None => (self.random.below(self.tree.tiles.len()), 0),
        };
        let (added, length) = self.tree.cycle_near(cell, steps, self.walls.as_ref(), self.random)?;
        // To remove an edge at either end of the cycle changes three tiles, and not four.
        let nth = match self.random.below(4) {
            0 => 0,
            1 => length - 1,
            _ => self.random.below(length),
        };
        Some(Swap { added, removed: self.tree.cycle_edge(nth), nth })
    }

    fn ends(&self, swap: Swap) -> Ends {
        let cells = |edge: Edge| {
            let other = self.tree.across(edge).cell;
            [edge.cell.min(other), edge.cell.max(other)]
        };
        Ends([swap.added, swap.removed].map(cells))
    }

    fn tameness(&self, ends: Ends) -> i64 {
        let shape = |cell| self.tree.adjacency.polygon(cell).shape(self.tree.tiles[cell]);
        ends.cells().map(shape).map(tameness).sum()
    }

    /// Makes `stalls` those of the board. Gives up, and returns false, once it proves far easier than the board
    /// `before`, even with so many cells of `grace`.
    fn judge(&mut self, stalls: &mut Stalls, before: &Stalls, grace: usize) -> Result<bool, Ungraded> {
        self.deduce(Some(Level::Easy))?;
        for &level in Level::ALL {
            let spent = self.meter.spent();
            self.deducer.continue_to(level, &self.tree.tiles, self.meter)?;
            let open = self.deducer.open_cells();
            if level < Level::Hard
                && 100 * (open.len() + grace) < LEAST_PERCENT_OPEN * before.open(level).len()
            {
                return Ok(false);
            }
            if level == Level::Hard {
                stalls.short_what_if_nodes = self.meter.spent() - spent;
            }
            open.clone_into(&mut stalls.open[level as usize]);
        }
        Ok(true)
    }
}
