//! The decided pipes that tell which open cells are joined.
//!
//! A decided tile with one pipe lies on no path between two other cells, and on no loop. Peeling those off again
//! and again leaves a fraction of the board, and changes neither.

use fearless_simd::{Level as Instructions, dispatch};

use super::Run;
use super::bands::{Bands, RUN};
use super::rules::{EAST, NORTH, SOUTH, WEST};

/// A further sweep peels off fewer pipes than could be joined in its time. On a small board that is so sooner, after
/// about as many sweeps as it is long.
const SWEEPS: usize = 64;

/// The cells of a run that are kept, with a bit for each.
pub(in crate::pipes) struct Bones {
    pub first: usize,
    pub kept: u32,
    /// For each side, those with a pipe to another.
    pub links: [u32; 4],
}

/// Each plane lies a column of runs at a time, so that a sweep down one does the same to every word, and the
/// compiler makes vectors of them.
pub(in crate::pipes) struct Skeleton {
    bands: Bands,
    instructions: Instructions,
    piped: [Vec<u32>; 4],
    /// The cells with an open side, which always stay.
    open: Vec<u32>,
    /// Each column has a copy of its last row above it, and of its first below.
    kept: Vec<u32>,
}

/// What a sweep down one column of runs reads, a row to each word.
struct Column<'a> {
    piped: [&'a [u32]; 4],
    level: &'a [u32],
    /// The kept cells of the runs on each side.
    around: [&'a [u32]; 4],
    last_bit: u32,
    last_bit_before: u32,
}

impl Column<'_> {
    /// For each side, the cells of a row whose pipe there leads to one that is kept.
    #[inline(always)]
    fn links(&self, row: usize) -> [u32; 4] {
        let level = self.level[row];
        [
            self.piped[EAST][row] & (level >> 1 | self.around[EAST][row] << self.last_bit),
            self.piped[NORTH][row] & self.around[NORTH][row],
            self.piped[WEST][row] & (level << 1 | self.around[WEST][row] >> self.last_bit_before),
            self.piped[SOUTH][row] & self.around[SOUTH][row],
        ]
    }
}

impl Skeleton {
    pub(super) fn new(bands: Bands, instructions: Instructions) -> Self {
        let plane = || vec![0; bands.across * bands.height];
        let kept = vec![0; bands.across * (bands.height + 2)];
        Self { bands, instructions, piped: [plane(), plane(), plane(), plane()], open: plane(), kept }
    }

    #[inline]
    pub fn add(&mut self, run: &Run) {
        let height = self.bands.height;
        let word = run.column * height + run.row;
        self.piped.iter_mut().zip(run.piped).for_each(|(plane, piped)| plane[word] = piped);
        self.open[word] = run.open_cells();
        self.kept[run.column * (height + 2) + 1 + run.row] = run.cells();
    }

    #[inline(always)]
    fn column(&self, run: usize) -> Column<'_> {
        let bands = self.bands;
        let height = bands.height;
        let kept = |run: usize, top: usize| &self.kept[run * (height + 2) + top..][..height];
        let piped = |side: usize| &self.piped[side][run * height..][..height];
        Column {
            piped: [piped(EAST), piped(NORTH), piped(WEST), piped(SOUTH)],
            level: kept(run, 1),
            around: [
                kept(bands.run_after(run), 1),
                kept(run, 0),
                kept(bands.run_before(run), 1),
                kept(run, 2),
            ],
            last_bit: bands.last_bit(run),
            last_bit_before: bands.last_bit(bands.run_before(run)),
        }
    }

    /// The words of a column, with the copies at its ends.
    #[inline(always)]
    fn padded(&mut self, run: usize) -> &mut [u32] {
        let length = self.bands.height + 2;
        &mut self.kept[run * length..][..length]
    }

    #[inline(always)]
    fn wrap_round(&mut self, run: usize) {
        let height = self.bands.height;
        let column = self.padded(run);
        column[0] = column[height];
        column[height + 1] = column[1];
    }

    pub fn peel(&mut self) {
        dispatch!(self.instructions, _simd => self.sweep_often());
    }

    #[inline(always)]
    fn sweep_often(&mut self) {
        let Bands { across, width, height, .. } = self.bands;
        let mut left = vec![0; height];
        (0..across).for_each(|run| self.wrap_round(run));
        for _ in 0..SWEEPS.min(width.max(height)) {
            for run in 0..across {
                let column = self.column(run);
                let open = &self.open[run * height..][..height];
                let left = &mut left[..height];
                for row in 0..height {
                    let [east, north, west, south] = column.links(row);
                    let has_two = east & west | north & south | (east | west) & (north | south);
                    left[row] = open[row] | has_two;
                }
                self.padded(run)[1..=height].copy_from_slice(left);
                self.wrap_round(run);
            }
        }
    }

    /// What is left of each run, in row order.
    pub fn bones(&self) -> Vec<Bones> {
        let Bands { across, width, height, .. } = self.bands;
        let columns: Vec<Column> = (0..across).map(|run| self.column(run)).collect();
        let mut bones = Vec::with_capacity(across * height);
        for row in 0..height {
            for (run, column) in columns.iter().enumerate() {
                let kept = column.level[row];
                let links = column.links(row).map(|links| links & kept);
                bones.push(Bones { first: row * width + RUN * run, kept, links });
            }
        }
        bones
    }
}
