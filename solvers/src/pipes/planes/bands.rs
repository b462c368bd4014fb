//! The memory layout of the planes. A row is cut into runs of 32 cells, and each vector lane has its own band
//! of rows. A huge board has several groups of bands, which can be swept on separate threads.

use pipsmith_puzzles::pipes::Layout;

use super::rules::{AFTER, Alignment, BEFORE, PlaneRules, Regular};
use super::unrolled::array_of;

/// The number of bands in a group. It is the same with every instruction set, so that every machine deduces the
/// same in a given number of sweeps.
pub(super) const LANES: usize = 8;
/// The number of cells in a full run.
pub(super) const RUN: usize = u32::BITS as usize;
/// A group has at least this many cells, so that its work outweighs starting a thread.
const MIN_GROUP_CELLS: usize = 250_000;
/// Deduction on a board with fewer cells than this uses one thread.
pub const MIN_CELLS_FOR_THREADS: usize = 2 * MIN_GROUP_CELLS;
/// A group has at least this many rows, so that few of its rows are copies.
const MIN_GROUP_ROWS: usize = 128;

/// How a board is cut into bands and runs. Every board is stored as a torus, on which a border is a wall. The cut
/// depends on the board alone, and never on the number of threads.
#[derive(Clone, Copy)]
pub(super) struct Bands {
    pub width: usize,
    pub height: usize,
    /// The number of runs in a row.
    pub across: usize,
    /// A power of two, so that the groups divide evenly among a usual number of threads.
    pub groups: usize,
    /// The number of rows in a band. If the bands together have more rows than the board, the last bands
    /// overlap.
    pub depth: usize,
    wraps: bool,
}

/// Where a row of cells is stored: the word of its first run, and the lane of that word.
#[derive(Clone, Copy)]
pub(super) struct RowAddress {
    pub word: usize,
    pub lane: usize,
}

/// Whether the hexagons of a row lean east toward the row above, and toward the row below, as all ones or all
/// zeros. Odd rows are shifted east, but the last row always leans west toward the first, which twists the seam.
pub(super) fn leans_east(row: usize, height: usize) -> [u32; 2] {
    let is_odd = row % 2 == 1;
    [is_odd || row == 0, is_odd && row + 1 != height].map(|leans| if leans { u32::MAX } else { 0 })
}

impl Bands {
    pub fn new(layout: Layout) -> Self {
        let (width, height) = (layout.width() as usize, layout.height() as usize);
        let groups = 1 << (layout.area() / MIN_GROUP_CELLS).min(height / MIN_GROUP_ROWS).max(1).ilog2();
        let depth = height.div_ceil(groups * LANES);
        Self { width, height, across: width.div_ceil(RUN), groups, depth, wraps: layout.wraps() }
    }

    /// The number of words in a group. Each band has an extra row above and below, for copies of the rows that it
    /// touches.
    pub fn group_words(self) -> usize {
        (self.depth + 2) * self.across
    }

    /// The first row of a band. Bands are numbered through all the groups.
    pub fn top(self, band: usize) -> usize {
        (band * self.depth).min(self.height - self.depth)
    }

    /// The address of a band's row at `slot`. Slot 0 is the copy of the row above the band.
    pub fn slot_address(self, band: usize, slot: usize) -> RowAddress {
        RowAddress { word: band / LANES * self.group_words() + slot * self.across, lane: band % LANES }
    }

    /// The address of a row, in the first band that has it.
    pub fn address(self, row: usize) -> RowAddress {
        let band = row / self.depth;
        self.slot_address(band, 1 + row - self.top(band))
    }

    /// The row above a row, the row itself, and the row below.
    #[inline]
    pub fn rows_around(self, row: usize) -> [usize; 3] {
        around(row, self.height)
    }

    /// The run to the west of a run, the run itself, and the run to its east.
    #[inline(always)]
    pub fn runs_around(self, run: usize) -> [usize; 3] {
        around(run, self.across)
    }

    /// The bit of a run's last cell.
    #[inline(always)]
    pub fn last_bit(self, run: usize) -> u32 {
        ((self.width - RUN * run).min(RUN) - 1) as u32
    }

    /// A bit for each cell of a run.
    #[inline(always)]
    pub fn cells(self, run: usize) -> u32 {
        u32::MAX >> (u32::BITS - 1 - self.last_bit(run))
    }

    #[inline(always)]
    pub fn alignment<P>(self, run: usize, leans_east: [P; 2]) -> Alignment<P> {
        let last_bit_before = self.last_bit(self.runs_around(run)[BEFORE]);
        Alignment { last_bit: self.last_bit(run), last_bit_before, leans_east }
    }

    /// For each side, the cells of a run that have a border there.
    #[inline(always)]
    pub fn borders<const N: usize>(self, row: usize, run: usize) -> [u32; N]
    where
        Regular<N>: PlaneRules<N>,
    {
        if self.wraps {
            return [0; N];
        }
        let is_outside =
            |offset, at, size| (offset == BEFORE && at == 0) || (offset == AFTER && at + 1 == size);
        let inside = |row_offset, run_offset| {
            let is_beyond =
                is_outside(row_offset, row, self.height) || is_outside(run_offset, run, self.across);
            if is_beyond { 0 } else { self.cells(self.runs_around(run)[run_offset]) }
        };
        let alignment = self.alignment(run, leans_east(row, self.height));
        array_of!(side in ..N => !Regular::across(side, &alignment, inside))
    }
}

/// An index with the one before and the one after, in a ring of `count`.
#[inline(always)]
fn around(index: usize, count: usize) -> [usize; 3] {
    [index.checked_sub(1).unwrap_or(count - 1), index, if index + 1 == count { 0 } else { index + 1 }]
}
