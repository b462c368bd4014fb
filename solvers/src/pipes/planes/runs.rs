//! Reads what the planes have deduced, one run of cells at a time.

use std::ops::Range;

use pipsmith_puzzles::pipes::Tile;

use super::bands::{RUN, RowAddress, leans_east};
use super::pruner::Pruner;
use super::rules::{AFTER, NeighbourBits, PlaneRules, Regular, SAME};
use super::sweeps::{BoardPlanes, Lanes};
use super::unrolled::{array_of, for_sides};

/// The results for a run of up to 32 cells of one row. Each plane has a bit for each cell.
pub(in crate::pipes) struct Run<const N: usize> {
    pub(super) row: usize,
    /// The index of the run within its row.
    pub(super) column: usize,
    /// The number of the run's first cell.
    pub first: usize,
    pub length: usize,
    /// For each side, the cells that may have a pipe there.
    pub may_have: [u32; N],
    /// For each side, the cells that agree with their neighbour there that a pipe joins them.
    pub(super) piped: [u32; N],
    /// For each side, the cells that do not yet agree with their neighbour on either a pipe or a gap.
    pub undecided: [u32; N],
    /// The tiles that have no rotation left.
    pub no_fit: u32,
    first_rotation: [u32; N],
    rotations: [u32; N],
}

/// The cells that are in any of these planes.
#[inline(always)]
fn union<const N: usize>(planes: [u32; N]) -> u32 {
    let mut any = 0;
    for_sides!(side in ..N => { any |= planes[side] });
    any
}

/// One cell's bits from a plane for each side.
#[inline(always)]
pub(in crate::pipes) fn sides_at<const N: usize>(planes: [u32; N], bit: usize) -> u32 {
    union(array_of!(side in ..N => (planes[side] >> bit & 1) << side))
}

impl<const N: usize> Run<N> {
    /// The cells with an undecided side.
    #[inline]
    pub fn undecided_cells(&self) -> u32 {
        union(self.undecided)
    }

    /// Each rotation of the cell at this bit, and whether that rotation is still possible.
    #[inline]
    pub fn rotations(&self, bit: usize) -> [(Tile, bool); N] {
        let first = sides_at(self.first_rotation, bit);
        array_of!(rotation in ..N => {
            let turned = (first << rotation | first << rotation >> N) & ((1 << N) - 1);
            (Tile::new(turned as u8), self.rotations[rotation] >> bit & 1 != 0)
        })
    }
}

impl<const N: usize> BoardPlanes<N>
where
    Regular<N>: PlaneRules<N>,
{
    /// The number of rows in a strip: a part of the board whose results one thread reads.
    pub fn strip_height(&self) -> usize {
        self.bands.height.div_ceil(self.bands.groups)
    }

    /// An empty pruner for some rows, to which their runs must then be added.
    pub fn pruner(&self, rows: Range<usize>) -> Pruner<N> {
        Pruner::new(self.bands, rows, self.instructions)
    }

    /// Visits the results for some rows, in order. A row that is in two bands is always read from the first, so the
    /// two cells of an edge agree about that edge.
    #[inline]
    pub fn for_each_run(&self, rows: Range<usize>, mut visit: impl FnMut(&Run<N>)) {
        let bands = self.bands;
        let [above, first, _] = bands.rows_around(rows.start);
        let (mut above, mut own) = (bands.address(above), bands.address(first));
        for row in rows {
            let below = bands.address(bands.rows_around(row)[AFTER]);
            (0..bands.across).for_each(|run| visit(&self.run(row, run, [above, own, below])));
            (above, own) = (own, below);
        }
    }

    #[inline(always)]
    fn run(&self, row: usize, run: usize, addresses: [RowAddress; 3]) -> Run<N> {
        let bands = self.bands;
        let runs = bands.runs_around(run);
        let word_at = |row: usize, run: usize| &self.words[addresses[row].word + runs[run]];
        let load = |row: usize, lanes: &Lanes| lanes.0[addresses[row].lane % lanes.0.len()];
        let alignment = bands.alignment(run, leans_east(row, bands.height));
        let theirs = NeighbourBits::around(&alignment, |row, run| &word_at(row, run).side_bits, load);
        let word = word_at(SAME, SAME);
        let own = |lanes: &Lanes| load(SAME, lanes);
        let may_have = array_of!(side in ..N => own(&word.side_bits[side].may_have));
        let either_lacks =
            array_of!(side in ..N => own(&word.side_bits[side].may_lack) | theirs[side].may_lack);
        let rotations = array_of!(rotation in ..N => own(&word.rotations[rotation]));
        let cells = bands.cells(run);
        Run {
            row,
            column: run,
            first: row * bands.width + RUN * run,
            length: bands.last_bit(run) as usize + 1,
            may_have,
            piped: array_of!(side in ..N => cells & !either_lacks[side]),
            undecided: array_of!(side in ..N => cells & either_lacks[side] & (may_have[side] | theirs[side].may_have)),
            no_fit: cells & !(own(&word.shapes.hole) | union(rotations)),
            first_rotation: array_of!(side in ..N => own(&word.shapes.pipes[side])),
            rotations,
        }
    }
}
