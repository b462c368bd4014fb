//! Prunes the decided pipes down to those that say which undecided cells are joined.
//!
//! A decided tile with one pipe, a leaf, lies on no path between two other cells, and on no loop. Removing
//! leaves repeatedly therefore changes no such path and no loop. It leaves a fraction of the board, so the
//! propagator has far fewer pipes to join into networks.

use std::ops::Range;

use fearless_simd::{Level as Instructions, Simd, SimdBase, dispatch, u32x8};

use super::bands::{Bands, LANES, RUN, leans_east};
use super::rules::{AFTER, BEFORE, Plane, PlaneRules, Regular, SAME, row_across};
use super::runs::Run;
use super::unrolled::{array_of, for_sides};

/// The most sweeps. A further sweep would remove fewer pipes than could be joined in the same time. A small
/// board reaches that point sooner, after about as many sweeps as its longer side has cells.
const SWEEPS: usize = 32;

/// The cells of a run that pruning kept, with a bit for each.
pub(in crate::pipes) struct KeptRun<const N: usize> {
    pub first: usize,
    pub kept: u32,
    /// The bit of the run's last cell.
    pub last_bit: u32,
    /// For each side, the kept cells whose pipe there leads to another kept cell.
    pub links: [u32; N],
}

/// Prunes a strip of whole rows. Each plane is stored one column of runs after another. A sweep down a column then
/// does the same to every word, so a vector can take several rows at once.
pub(in crate::pipes) struct Pruner<const N: usize> {
    bands: Bands,
    rows: Range<usize>,
    instructions: Instructions,
    piped: [Vec<u32>; N],
    /// The cells that are always kept: those with an undecided side, or with a pipe that leaves the strip.
    anchors: Vec<u32>,
    /// The cells that are still kept. Each column has an extra word at each end, for the row beyond the strip.
    kept: Vec<u32>,
    leans_east: [Vec<u32>; 2],
}

/// The planes that a sweep down one column of runs reads. Each word is one row.
struct Column<'a, const N: usize> {
    bands: Bands,
    run: usize,
    piped: [&'a [u32]; N],
    anchors: &'a [u32],
    /// The kept cells of the column to the west, of this column and of the one to the east, with their extra words.
    kept: [&'a [u32]; 3],
    leans_east: [&'a [u32]; 2],
}

impl<const N: usize> Column<'_, N>
where
    Regular<N>: PlaneRules<N>,
{
    /// For each side, the cells whose pipe there leads to a kept cell. `read` loads the wanted rows of a
    /// plane.
    #[inline(always)]
    fn links<P: Plane>(&self, read: impl Fn(&[u32]) -> P) -> [P; N] {
        let height = self.anchors.len();
        let alignment = self.bands.alignment(self.run, [read(self.leans_east[0]), read(self.leans_east[1])]);
        let kept = |row: usize, run: usize| read(&self.kept[run][row..][..height]);
        array_of!(side in ..N => read(self.piped[side]) & Regular::across(side, &alignment, kept))
    }

    /// The cells that stay: the anchors, and the cells with at least two links.
    #[inline(always)]
    fn staying<P: Plane>(&self, read: impl Fn(&[u32]) -> P) -> P {
        let anchors = read(self.anchors);
        let links = self.links(read);
        let mut earlier_links = anchors;
        let mut stays = anchors;
        for_sides!(side in ..N - 1 => {
            earlier_links = earlier_links | links[side];
            stays = stays | earlier_links & links[side + 1];
        });
        stays
    }

    /// Writes the cells of each row that stay.
    #[inline(always)]
    fn prune_into<S: Simd>(&self, simd: S, left: &mut [u32]) {
        let Some(last_top) = left.len().checked_sub(LANES) else {
            for (row, left) in left.iter_mut().enumerate() {
                *left = self.staying(|plane| plane[row]);
            }
            return;
        };
        // The last vector may overlap the one before, and then writes the same values to those rows again.
        for nth in 0..left.len().div_ceil(LANES) {
            let top = (nth * LANES).min(last_top);
            let read = |plane: &[u32]| u32x8::from_slice(simd, &plane[top..top + LANES]);
            self.staying(read).store_slice(&mut left[top..top + LANES]);
        }
    }
}

impl<const N: usize> Pruner<N>
where
    Regular<N>: PlaneRules<N>,
{
    pub(super) fn new(bands: Bands, rows: Range<usize>, instructions: Instructions) -> Self {
        let plane = || vec![0; bands.across * rows.len()];
        let mut kept = Vec::with_capacity(bands.across * (rows.len() + 2));
        (0..bands.across).for_each(|run| kept.resize(kept.len() + rows.len() + 2, bands.cells(run)));
        Self {
            bands,
            instructions,
            piped: std::array::from_fn(|_| plane()),
            anchors: plane(),
            kept,
            leans_east: [0, 1]
                .map(|toward| rows.clone().map(|row| leans_east(row, bands.height)[toward]).collect()),
            rows,
        }
    }

    fn is_whole_board(&self) -> bool {
        self.rows.len() == self.bands.height
    }

    #[inline]
    pub fn add(&mut self, run: &Run<N>) {
        let word = run.column * self.rows.len() + run.row - self.rows.start;
        let mut anchors = run.undecided_cells();
        for_sides!(side in ..N => {
            self.piped[side][word] = run.piped[side];
            let leaves_strip = match row_across::<N>(side) {
                BEFORE => run.row == self.rows.start,
                AFTER => run.row + 1 == self.rows.end,
                _ => false,
            };
            anchors |= if leaves_strip && !self.is_whole_board() { run.piped[side] } else { 0 };
        });
        self.anchors[word] = anchors;
    }

    #[inline(always)]
    fn column(&self, run: usize) -> Column<'_, N> {
        let height = self.rows.len();
        let runs = self.bands.runs_around(run);
        Column {
            bands: self.bands,
            run,
            piped: array_of!(side in ..N => &self.piped[side][run * height..][..height]),
            anchors: &self.anchors[run * height..][..height],
            kept: array_of!(nth in ..3 => &self.kept[runs[nth] * (height + 2)..][..height + 2]),
            leans_east: [&self.leans_east[0][..height], &self.leans_east[1][..height]],
        }
    }

    /// The kept cells of a column, with its extra words.
    #[inline(always)]
    fn padded(&mut self, run: usize) -> &mut [u32] {
        let length = self.rows.len() + 2;
        &mut self.kept[run * length..][..length]
    }

    /// Prunes, and returns the kept cells of each run in row order.
    pub fn prune(mut self) -> Vec<KeptRun<N>> {
        dispatch!(self.instructions, simd => self.run_sweeps(simd));
        let Bands { across, width, .. } = self.bands;
        let columns: Vec<Column<N>> = (0..across).map(|run| self.column(run)).collect();
        let mut kept_runs = Vec::with_capacity(across * self.rows.len());
        for (nth, row) in self.rows.clone().enumerate() {
            for (run, column) in columns.iter().enumerate() {
                let kept = column.kept[SAME][1 + nth];
                let links = column.links(|plane| plane[nth]);
                let links = array_of!(side in ..N => links[side] & kept);
                kept_runs.push(KeptRun {
                    first: row * width + RUN * run,
                    kept,
                    last_bit: self.bands.last_bit(run),
                    links,
                });
            }
        }
        kept_runs
    }

    #[inline(always)]
    fn run_sweeps<S: Simd>(&mut self, simd: S) {
        let Bands { across, width, .. } = self.bands;
        let height = self.rows.len();
        // Beyond a strip, every cell counts as kept. Beyond the whole board is its opposite row.
        let wraps_round = self.is_whole_board();
        let mut left = vec![0; height];
        for _ in 0..SWEEPS.min(width.max(height)) {
            for run in 0..across {
                let left = &mut left[..height];
                self.column(run).prune_into(simd, left);
                let column = self.padded(run);
                column[1..=height].copy_from_slice(left);
                if wraps_round {
                    (column[0], column[height + 1]) = (column[height], column[1]);
                }
            }
        }
    }
}
