//! The memory layout of the planes. A row is cut into runs of 32 cells, and each vector lane has its own band
//! of rows.

use pipsmith_puzzles::pipes::Layout;

use super::rules::{EAST, NORTH, SOUTH, WEST};

/// The number of bands. It is the same with every instruction set, so that every machine deduces the same in
/// a given number of sweeps.
pub(super) const LANES: usize = 8;
/// The number of cells in a full run.
pub(super) const RUN: usize = u32::BITS as usize;

/// How a board is cut into bands and runs. Every board is stored as a torus, on which a border is a wall.
#[derive(Clone, Copy)]
pub(super) struct Bands {
    pub width: usize,
    pub height: usize,
    /// The number of runs in a row.
    pub across: usize,
    /// The number of rows in a band. If the bands together have more rows than the board, the last bands
    /// overlap.
    pub depth: usize,
    wraps: bool,
}

/// Where a run of cells is stored.
#[derive(Clone, Copy)]
pub(super) struct RunAddress {
    pub word: usize,
    pub lane: usize,
}

impl Bands {
    pub fn new(layout: Layout) -> Self {
        let (width, height) = (layout.width() as usize, layout.height() as usize);
        Self {
            width,
            height,
            across: width.div_ceil(RUN),
            depth: height.div_ceil(LANES),
            wraps: layout.wraps(),
        }
    }

    /// The number of words. Each band has an extra row above and below, for copies of the rows that it
    /// touches.
    pub fn words(self) -> usize {
        (self.depth + 2) * self.across
    }

    /// The first row of a lane's band.
    pub fn top(self, lane: usize) -> usize {
        (lane * self.depth).min(self.height - self.depth)
    }

    /// The first run of a row, in the first band that has it.
    pub fn address(self, row: usize) -> RunAddress {
        let lane = row / self.depth;
        RunAddress { word: (1 + row - self.top(lane)) * self.across, lane }
    }

    /// The first runs of the rows above and below a lane's band.
    pub fn rows_touched_by(self, lane: usize) -> [RunAddress; 2] {
        let top = self.top(lane);
        [self.row_above(top), self.row_below(top + self.depth - 1)].map(|row| self.address(row))
    }

    pub fn row_above(self, row: usize) -> usize {
        row.checked_sub(1).unwrap_or(self.height - 1)
    }

    pub fn row_below(self, row: usize) -> usize {
        if row + 1 == self.height { 0 } else { row + 1 }
    }

    #[inline(always)]
    pub fn run_before(self, run: usize) -> usize {
        run.checked_sub(1).unwrap_or(self.across - 1)
    }

    #[inline(always)]
    pub fn run_after(self, run: usize) -> usize {
        if run + 1 == self.across { 0 } else { run + 1 }
    }

    /// The bit of a run's last cell.
    #[inline(always)]
    pub fn last_bit(self, run: usize) -> u32 {
        ((self.width - RUN * run).min(RUN) - 1) as u32
    }

    /// A bit for each cell of a run.
    pub fn cells(self, run: usize) -> u32 {
        u32::MAX >> (u32::BITS - 1 - self.last_bit(run))
    }

    /// For each side, the cells of a run that have a border there. A side on which a cell would be its own
    /// neighbour counts as a border.
    pub fn borders(self, row: usize, run: usize) -> [u32; 4] {
        let mut borders = [0; 4];
        if !self.wraps || self.width == 1 {
            borders[WEST] = u32::from(run == 0);
            borders[EAST] = u32::from(run + 1 == self.across) << self.last_bit(run);
        }
        if !self.wraps || self.height == 1 {
            borders[NORTH] = if row == 0 { u32::MAX } else { 0 };
            borders[SOUTH] = if row + 1 == self.height { u32::MAX } else { 0 };
        }
        borders
    }
}

impl RunAddress {
    pub fn along(self, runs: usize) -> Self {
        Self { word: self.word + runs, ..self }
    }
}
