//! Prunes the decided pipes down to those that say which undecided cells are joined.
//!
//! A decided tile with one pipe, a leaf, lies on no path between two other cells, and on no loop. Removing
//! leaves repeatedly therefore changes no such path and no loop. It leaves a fraction of the board, so the
//! propagator has far fewer pipes to join into networks.

use std::ops::{Shl, Shr};

use fearless_simd::{Level as Instructions, Simd, SimdBase, dispatch, u32x8};

use super::Run;
use super::bands::{Bands, LANES, RUN};
use super::rules::{EAST, NORTH, Plane, SOUTH, WEST, array_of, for_sides};

/// The most sweeps. A further sweep would remove fewer pipes than could be joined in the same time. A small
/// board reaches that point sooner, after about as many sweeps as its longer side has cells.
const SWEEPS: usize = 64;

/// The cells of a run that pruning kept, with a bit for each.
pub(in crate::pipes) struct KeptRun {
    pub first: usize,
    pub kept: u32,
    /// For each side, the kept cells whose pipe there leads to another kept cell.
    pub links: [u32; 4],
}

/// Each plane is stored one column of runs after another. A sweep down a column then does the same to every
/// word, so a vector can take several rows at once.
pub(in crate::pipes) struct Pruner {
    bands: Bands,
    instructions: Instructions,
    piped: [Vec<u32>; 4],
    /// The cells with an undecided side, which are always kept.
    undecided: Vec<u32>,
    /// The cells that are still kept. Each column has a copy of its last row above it, and a copy of its
    /// first row below.
    kept: Vec<u32>,
}

/// The planes that a sweep down one column of runs reads. Each word is one row.
struct Column<'a> {
    piped: [&'a [u32]; 4],
    undecided: &'a [u32],
    same_row: &'a [u32],
    /// The kept cells of the runs on each side.
    around: [&'a [u32]; 4],
    last_bit: u32,
    last_bit_before: u32,
}

impl Column<'_> {
    /// For each side, the cells whose pipe there leads to a kept cell. `read` loads the wanted rows of a
    /// plane.
    #[inline(always)]
    fn links<P>(&self, read: impl Fn(&[u32]) -> P) -> [P; 4]
    where
        P: Plane + Shl<u32, Output = P> + Shr<u32, Output = P>,
    {
        let same_row = read(self.same_row);
        [
            read(self.piped[EAST]) & (same_row >> 1 | read(self.around[EAST]) << self.last_bit),
            read(self.piped[NORTH]) & read(self.around[NORTH]),
            read(self.piped[WEST]) & (same_row << 1 | read(self.around[WEST]) >> self.last_bit_before),
            read(self.piped[SOUTH]) & read(self.around[SOUTH]),
        ]
    }

    /// Writes the cells of each row that are kept: the undecided cells, and the cells with at least two
    /// links.
    #[inline(always)]
    fn prune_into<S: Simd>(&self, simd: S, left: &mut [u32]) {
        let Some(last_top) = left.len().checked_sub(LANES) else {
            for (row, left) in left.iter_mut().enumerate() {
                *left = self.undecided[row] | at_least_two(self.links(|plane| plane[row]));
            }
            return;
        };
        // The last vector may overlap the one before, and then writes the same values to those rows again.
        for nth in 0..left.len().div_ceil(LANES) {
            let top = (nth * LANES).min(last_top);
            let read = |plane: &[u32]| u32x8::from_slice(simd, &plane[top..top + LANES]);
            (read(self.undecided) | at_least_two(self.links(read))).store_slice(&mut left[top..top + LANES]);
        }
    }
}

/// The cells that are in two or more of four planes.
#[inline(always)]
fn at_least_two<P: Plane>([east, north, west, south]: [P; 4]) -> P {
    east & west | north & south | (east | west) & (north | south)
}

impl Pruner {
    pub(super) fn new(bands: Bands, instructions: Instructions) -> Self {
        let plane = || vec![0; bands.across * bands.height];
        let kept = vec![0; bands.across * (bands.height + 2)];
        Self { bands, instructions, piped: [plane(), plane(), plane(), plane()], undecided: plane(), kept }
    }

    #[inline]
    pub fn add(&mut self, run: &Run) {
        let height = self.bands.height;
        let word = run.column * height + run.row;
        for_sides!(side in [0, 1, 2, 3] {
            self.piped[side][word] = run.piped[side];
        });
        self.undecided[word] = run.undecided_cells();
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
            undecided: &self.undecided[run * height..][..height],
            same_row: kept(run, 1),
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
    fn copy_wrapped_rows(&mut self, run: usize) {
        let height = self.bands.height;
        let column = self.padded(run);
        column[0] = column[height];
        column[height + 1] = column[1];
    }

    pub fn prune(&mut self) {
        dispatch!(self.instructions, simd => self.run_sweeps(simd));
    }

    #[inline(always)]
    fn run_sweeps<S: Simd>(&mut self, simd: S) {
        let Bands { across, width, height, .. } = self.bands;
        let mut left = vec![0; height];
        (0..across).for_each(|run| self.copy_wrapped_rows(run));
        for _ in 0..SWEEPS.min(width.max(height)) {
            for run in 0..across {
                let left = &mut left[..height];
                self.column(run).prune_into(simd, left);
                self.padded(run)[1..=height].copy_from_slice(left);
                self.copy_wrapped_rows(run);
            }
        }
    }

    /// The kept cells of each run, in row order.
    pub fn kept_runs(&self) -> Vec<KeptRun> {
        let Bands { across, width, height, .. } = self.bands;
        let columns: Vec<Column> = (0..across).map(|run| self.column(run)).collect();
        let mut kept_runs = Vec::with_capacity(across * height);
        for row in 0..height {
            for (run, column) in columns.iter().enumerate() {
                let kept = column.same_row[row];
                let links = column.links(|plane| plane[row]);
                let links = array_of!(side => links[side] & kept);
                kept_runs.push(KeptRun { first: row * width + RUN * run, kept, links });
            }
        }
        kept_runs
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn a_cell_stays_if_it_is_undecided_or_has_two_links_at_any_height() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for height in 1..=3 * LANES + 1 {
            let planes: [Vec<u32>; 10] = from_fn(|_| (0..height).map(|_| random.random()).collect());
            let column = Column {
                piped: from_fn(|side| &planes[side][..]),
                around: from_fn(|side| &planes[4 + side][..]),
                undecided: &planes[8],
                same_row: &planes[9],
                last_bit: 31,
                last_bit_before: 5,
            };
            let mut left = vec![0; height];
            dispatch!(Instructions::new(), simd => column.prune_into(simd, &mut left));
            for (row, bit) in (0..height).flat_map(|row| (0..RUN).map(move |bit| (row, bit))) {
                let has_cell = |plane: u32| plane >> bit & 1 == 1;
                let links =
                    column.links(|plane| plane[row]).into_iter().filter(|&side| has_cell(side)).count();
                assert_eq!(
                    has_cell(left[row]),
                    has_cell(column.undecided[row]) || links >= 2,
                    "{row} of {height}"
                );
            }
        }
    }
}
