//! Makes a board need the reasoning of one level, in several places.
//!
//! The board is cut into blocks. Each round, every block makes one swap whose cycle lies inside it, so
//! that it can be taken back whatever the others did. One deduction then scores all blocks at once,
//! and each keeps its swap if it got harder.

use pipsmith_puzzles::pipes::{Board, Direction};
use pipsmith_puzzles::{Cell, Level};
use pipsmith_solvers::{Grade, Ungraded, pipes};

use super::repair::Workshop;
use super::tree::Edge;

const BLOCK_SIDE: u32 = 7;
const LONGEST_CYCLE: usize = 16;

#[derive(Clone, Default)]
struct Block {
    cells: Vec<u32>,
    score: i64,
    /// Whether the wanted level, and no lower one, decides some of its cells.
    on_level: bool,
    /// The edges added and removed in this round.
    swap: Option<(Edge, Edge)>,
}

/// How many times a board of this area should need the rules of its level.
fn uses_wanted(area: usize, level: Level) -> u64 {
    let side = area.isqrt() as u64;
    (side / if level == Level::Expert { 10 } else { 7 }).max(1)
}

impl Workshop<'_> {
    /// Ends when the rules of `level` finish the board and are needed often enough.
    pub fn steer(&mut self, level: Level) -> Result<Grade, Ungraded> {
        let wanted = uses_wanted(self.tree.tiles.len(), level);
        let mut blocks = Vec::new();
        loop {
            self.repair(level)?;
            let board =
                Board::new(self.tree.layout, self.tree.tiles.clone()).map_err(|_| Ungraded::Unsolvable)?;
            let grade = pipes::grade(&board, self.meter.share(u64::MAX))?;
            let uses: u64 =
                grade.rules.iter().filter(|(rule, _)| rule.level() == level).map(|(_, uses)| uses).sum();
            if grade.level == level && (uses >= wanted || level == Level::Easy) {
                return Ok(grade);
            }
            if blocks.is_empty() {
                blocks = self.blocks();
            }
            self.harden(&mut blocks, level, (wanted - uses.min(wanted - 1)) as usize)?;
        }
    }

    fn block_of(&self, cell: usize) -> usize {
        let (layout, Cell { row, column }) = (self.tree.layout, self.tree.layout.cell(cell));
        let (across, down) = ((layout.width() / BLOCK_SIDE).max(1), (layout.height() / BLOCK_SIDE).max(1));
        (row * down / layout.height() * across + column * across / layout.width()) as usize
    }

    fn blocks(&self) -> Vec<Block> {
        let area = self.tree.tiles.len();
        let mut blocks = vec![Block::default(); self.block_of(area - 1) + 1];
        (0..area).for_each(|cell| blocks[self.block_of(cell)].cells.push(cell as u32));
        blocks
    }

    /// Climbs until `more` further blocks are on the level.
    fn harden(&mut self, blocks: &mut [Block], level: Level, more: usize) -> Result<(), Ungraded> {
        let on_level = |blocks: &[Block]| blocks.iter().filter(|block| block.on_level).count();
        let scores = self.score_blocks(blocks.len(), level)?;
        blocks.iter_mut().zip(scores).for_each(|(block, score)| (block.score, block.on_level) = score);
        let goal = (on_level(blocks) + more).min(blocks.len());
        let crowded = goal == on_level(blocks);
        loop {
            for (number, block) in blocks.iter_mut().enumerate() {
                block.swap =
                    if block.on_level && !crowded { None } else { self.swap_within(number, &block.cells) };
            }
            let scores = self.score_blocks(blocks.len(), level)?;
            for (block, (score, on_level)) in blocks.iter_mut().zip(scores) {
                match block.swap.filter(|_| score < block.score) {
                    Some((added, removed)) => {
                        self.tree.unswap(added, removed);
                        // The bar sinks with each refusal, so that no block stays on a low peak.
                        block.score -= 1;
                    }
                    None => (block.score, block.on_level) = (score, on_level),
                }
            }
            if on_level(blocks) >= goal {
                return Ok(());
            }
        }
    }

    fn swap_within(&mut self, block: usize, cells: &[u32]) -> Option<(Edge, Edge)> {
        (0..32).find_map(|_| {
            let side = Direction::new(self.random.below(self.tree.layout.grid().sides().into()) as u8);
            let spare = Edge { cell: self.random.pick(cells)? as usize, side };
            let length =
                self.tree.is_spare(spare, None).then(|| self.tree.trace_cycle(spare, LONGEST_CYCLE))??;
            let nth = self.random.below(length);
            let inside = |edge: Edge| {
                [edge, self.tree.across(edge)].iter().all(|end| self.block_of(end.cell) == block)
            };
            let removed = (0..length)
                .all(|nth| inside(self.tree.cycle_edge(nth)))
                .then(|| self.tree.cycle_edge(nth))?;
            self.tree.swap(spare, nth).then_some((spare, removed))
        })
    }

    /// A cell scores more the more levels leave it open, but counts against if `level` does too.
    fn score_blocks(&mut self, count: usize, level: Level) -> Result<Vec<(i64, bool)>, Ungraded> {
        let mut open = vec![[0_i64; 4]; count];
        self.deduce(Level::Easy)?;
        for &stage in Level::ALL.iter().filter(|&&stage| stage <= level) {
            self.deducer.continue_to(stage, &self.tree.tiles, self.meter)?;
            self.deducer
                .open_cells()
                .iter()
                .for_each(|&cell| open[self.block_of(cell as usize)][stage as usize] += 1);
        }
        let top = level as usize;
        let score = |open: [i64; 4]| {
            let gained: i64 = (0..top).map(|stage| (open[stage] - open[top]) << (2 * stage)).sum();
            (gained - 2 * open[top], top > 0 && open[top - 1] > 0 && open[top] == 0)
        };
        Ok(open.into_iter().map(score).collect())
    }
}
