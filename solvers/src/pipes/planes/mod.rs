//! Deduction on a whole square board at once. Each property of a cell is one bit, in a plane for that
//! property.
//!
//! The planes decide nine tiles in ten in a small part of the time that the propagator would take, and leave
//! the rest to the propagator. `bands` describes the memory layout, and `rules` the deductions.

mod bands;
mod bits;
mod pruner;
mod rules;
#[cfg(test)]
mod tests;
mod window;

use std::array::from_fn;
use std::ops::{Shl, Shr};

use fearless_simd::{Level as Instructions, Simd, SimdBase, SimdInt, dispatch, u32x4, u32x8};
use pipsmith_puzzles::pipes::{Board, Lattice, Layout, Tile};

use self::bands::{Bands, LANES, RUN, RunAddress};
pub(super) use self::bits::nibbles_of;
use self::bits::planes_of;
pub(super) use self::pruner::KeptRun;
use self::pruner::Pruner;
pub(super) use self::rules::array_of;
use self::rules::{EAST, NORTH, NeighbourBits, Plane, SOUTH, Shapes, SideBits, WEST, for_sides};
pub use self::window::{WINDOW_SIDE, undecided_in_window};

/// The number of sweeps over the board. Later sweeps would decide so few tiles that the propagator finds them
/// more cheaply.
const SWEEPS: usize = 32;

/// One SIMD vector of a plane: a run of 32 cells from each band.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Lanes([u32; LANES]);

/// Every plane, for one run of cells in each band.
#[derive(Clone, Copy, Default)]
struct Word {
    shapes: Shapes<Lanes>,
    rotations: [Lanes; 4],
    side_bits: [SideBits<Lanes>; 4],
}

pub(super) struct Planes {
    bands: Bands,
    words: Vec<Word>,
    instructions: Instructions,
}

/// The results for a run of up to 32 cells of one row. Each plane has a bit for each cell.
pub(super) struct Run {
    row: usize,
    /// The index of the run within its row.
    column: usize,
    /// The number of the run's first cell.
    pub first: usize,
    pub length: usize,
    /// For each side, the cells that may have a pipe there.
    pub may_have: [u32; 4],
    /// For each side, the cells that agree with their neighbour there that a pipe joins them.
    pub piped: [u32; 4],
    /// For each side, the cells that do not yet agree with their neighbour on either a pipe or a gap.
    pub undecided: [u32; 4],
    /// The tiles that have no rotation left.
    pub no_fit: u32,
    shapes: [u32; 3],
    rotations: [u32; 4],
}

impl Run {
    #[inline]
    fn cells(&self) -> u32 {
        u32::MAX >> (RUN - self.length)
    }

    /// The cells with an undecided side.
    #[inline]
    pub fn undecided_cells(&self) -> u32 {
        self.undecided[EAST] | self.undecided[NORTH] | self.undecided[WEST] | self.undecided[SOUTH]
    }

    /// Each rotation of the cell at this bit, and whether that rotation is still possible.
    #[inline]
    pub fn rotations(&self, bit: usize) -> [(Tile, bool); 4] {
        let [bends, runs_through, cross] = array_of!(nth in [0, 1, 2] => (self.shapes[nth] >> bit & 1) as u8);
        let first = 1 | bends << 1 | runs_through << 2 | cross << 3;
        array_of!(rotation => (Tile::new((first << rotation | first >> (4 - rotation)) & 0xF), self.rotations[rotation] >> bit & 1 != 0))
    }
}

/// The bits of a run's neighbours on each side, shifted to line up with the run's own cells. They come from
/// the run's `own` word and the four words `around` it. `read` loads a plane, given the side that it is for.
#[inline(always)]
fn neighbour_bits<P>(
    bands: Bands,
    run: usize,
    own: &Word,
    around: [&Word; 4],
    read: impl Fn(usize, &Lanes) -> P,
) -> [NeighbourBits<P>; 4]
where
    P: Plane + Shl<u32, Output = P> + Shr<u32, Output = P>,
{
    let last = bands.last_bit(run);
    let last_before = bands.last_bit(bands.run_before(run));
    let east = NeighbourBits::from(EAST, &own.side_bits, |lanes| read(EAST, lanes));
    let after = NeighbourBits::from(EAST, &around[EAST].side_bits, |lanes| read(EAST, lanes));
    let west = NeighbourBits::from(WEST, &own.side_bits, |lanes| read(WEST, lanes));
    let before = NeighbourBits::from(WEST, &around[WEST].side_bits, |lanes| read(WEST, lanes));
    [
        east.zip(after, |here, after| here >> 1 | after << last),
        NeighbourBits::from(NORTH, &around[NORTH].side_bits, |lanes| read(NORTH, lanes)),
        west.zip(before, |here, before| here << 1 | before >> last_before),
        NeighbourBits::from(SOUTH, &around[SOUTH].side_bits, |lanes| read(SOUTH, lanes)),
    ]
}

impl Planes {
    /// `None` unless the tiles are squares.
    pub fn new(layout: Layout) -> Option<Self> {
        let is_square = layout.lattice() == Lattice::Square;
        is_square.then(|| Self {
            bands: Bands::new(layout),
            words: Vec::new(),
            instructions: Instructions::new(),
        })
    }

    /// Deduces from the shapes of these tiles, never from their rotations, and from the walls of `walled`.
    pub fn deduce(&mut self, tiles: &[Tile], walled: Option<&Board>) {
        self.load(tiles, walled.filter(|board| board.has_walls()));
        dispatch!(self.instructions, simd => self.run_sweeps(simd, SWEEPS));
    }

    #[inline(never)] // Keeping this out of the sweeps lets a browser compile them sooner.
    fn load(&mut self, tiles: &[Tile], walled: Option<&Board>) {
        let bands = self.bands;
        let root = tiles.iter().position(|&tile| tile != Tile::HOLE).unwrap_or(0);
        self.words.resize(bands.words(), Word::default());
        for (slot, words) in self.words.chunks_mut(bands.across).skip(1).take(bands.depth).enumerate() {
            for (run, word) in words.iter_mut().enumerate() {
                for lane in 0..LANES {
                    let row = bands.top(lane) + slot;
                    let first = row * bands.width + RUN * run;
                    let span = first..=first + bands.last_bit(run) as usize;
                    let mut closed = bands.borders(row, run);
                    if let Some(board) = walled {
                        let walls: [Tile; RUN] =
                            from_fn(|nth| board.walls_at((first + nth).min(*span.end())));
                        let walls = planes_of(&walls);
                        closed = array_of!(side => closed[side] | walls[side] as u32);
                    }
                    let root = if span.contains(&root) { 1 << (root - first) } else { 0 };
                    let pipes = planes_of(&tiles[span]).map(|plane| plane as u32);
                    word.load(lane, Shapes::of(pipes, bands.cells(run), root), bands.cells(run), closed);
                }
            }
        }
    }

    /// Sweeps down and up in turn. Updates are made in place, so that a deduction can travel the length of a
    /// band in one sweep.
    #[inline(always)]
    fn run_sweeps<S: Simd>(&mut self, simd: S, sweeps: usize) {
        let Bands { across, depth, .. } = self.bands;
        let touched = from_fn(|lane| self.bands.rows_touched_by(lane));
        for sweep in 0..sweeps {
            self.copy_rows_between_bands(&touched);
            for nth in 0..depth {
                let slot = if sweep % 2 == 0 { 1 + nth } else { depth - nth };
                for run in 0..across {
                    // Lanes are independent within a sweep. Where a register holds only half of them, each
                    // half is done separately, because whole words would not fit in the registers.
                    if S::u32s::LEN >= LANES {
                        self.narrow::<S, u32x8<S>, 0>(simd, slot * across, run);
                    } else {
                        self.narrow::<S, u32x4<S>, 0>(simd, slot * across, run);
                        self.narrow::<S, u32x4<S>, { LANES / 2 }>(simd, slot * across, run);
                    }
                }
            }
        }
    }

    /// Applies the rules to one word of the row that starts at word `row`: to as many lanes as `V` holds,
    /// starting at lane `FIRST`.
    #[inline(always)]
    fn narrow<S: Simd, V, const FIRST: usize>(&mut self, simd: S, row: usize, run: usize)
    where
        V: SimdInt<S, Element = u32>,
    {
        let bands = self.bands;
        let load = |lanes: &Lanes| V::from_slice(simd, &lanes.0[FIRST..FIRST + V::LEN]);
        let store = |vector: V, lanes: &mut Lanes| vector.store_slice(&mut lanes.0[FIRST..FIRST + V::LEN]);
        let here = row + run;
        let around = [
            &self.words[row + bands.run_after(run)],
            &self.words[here - bands.across],
            &self.words[row + bands.run_before(run)],
            &self.words[here + bands.across],
        ];
        let neighbours = neighbour_bits(bands, run, &self.words[here], around, |_, lanes| load(lanes));
        let word = &mut self.words[here];
        let Shapes { other_pipes: [bends, runs_through, cross], hole, root } = &word.shapes;
        let other_pipes = [load(bends), load(runs_through), load(cross)];
        let shapes = Shapes { other_pipes, hole: load(hole), root: load(root) };
        let mut rotations = [
            load(&word.rotations[0]),
            load(&word.rotations[1]),
            load(&word.rotations[2]),
            load(&word.rotations[3]),
        ];
        let side_bits = shapes.narrow(&mut rotations, &neighbours);
        for_sides!(side in [0, 1, 2, 3] {
            store(rotations[side], &mut word.rotations[side]);
            store(side_bits[side].may_have, &mut word.side_bits[side].may_have);
            store(side_bits[side].may_lack, &mut word.side_bits[side].may_lack);
            store(side_bits[side].may_lead, &mut word.side_bits[side].may_lead);
        });
    }

    /// Gives each band the latest side bits of the rows just above and below it.
    #[inline(always)]
    fn copy_rows_between_bands(&mut self, touched: &[[RunAddress; 2]; LANES]) {
        let bands = self.bands;
        for (lane, &[above, below]) in touched.iter().enumerate() {
            for run in 0..bands.across {
                self.copy_side_bits(above.along(run), RunAddress { word: run, lane }, SOUTH);
                self.copy_side_bits(
                    below.along(run),
                    RunAddress { word: (bands.depth + 1) * bands.across + run, lane },
                    NORTH,
                );
            }
        }
    }

    /// Copies the planes of a run that its neighbours on `side` read.
    #[inline(always)]
    fn copy_side_bits(&mut self, from: RunAddress, to: RunAddress, side: usize) {
        let Ok([source, copy]) = self.words.get_disjoint_mut([from.word, to.word]) else { return };
        let (from, to) = (from.lane % LANES, to.lane % LANES);
        copy.side_bits[side].may_have.0[to] = source.side_bits[side].may_have.0[from];
        copy.side_bits[side].may_lead.0[to] = source.side_bits[side].may_lead.0[from];
        copy.side_bits[side].may_lack.0[to] = source.side_bits[side].may_lack.0[from];
        copy.side_bits[EAST].may_lack.0[to] = source.side_bits[EAST].may_lack.0[from];
        copy.side_bits[WEST].may_lack.0[to] = source.side_bits[WEST].may_lack.0[from];
    }

    /// An empty pruner for this board, to which the runs must then be added.
    pub fn pruner(&self) -> Pruner {
        Pruner::new(self.bands, self.instructions)
    }

    /// Visits the results in row order. A row that is in two bands is always read from the first, so the two
    /// cells of an edge agree about that edge.
    #[inline]
    pub fn for_each_run(&self, mut visit: impl FnMut(&Run)) {
        let bands = self.bands;
        for row in 0..bands.height {
            let addresses = [bands.row_above(row), row, bands.row_below(row)].map(|row| bands.address(row));
            (0..bands.across).for_each(|run| visit(&self.run(row, run, addresses)));
        }
    }

    #[inline(always)]
    fn run(&self, row: usize, run: usize, [above, same_row, below]: [RunAddress; 3]) -> Run {
        let bands = self.bands;
        let address = same_row.along(run);
        let around = [
            same_row.along(bands.run_after(run)),
            above.along(run),
            same_row.along(bands.run_before(run)),
            below.along(run),
        ];
        let word = &self.words[address.word];
        let read = |lanes: &Lanes| lanes.0[address.lane % LANES];
        let words = array_of!(side => &self.words[around[side].word]);
        let theirs =
            neighbour_bits(bands, run, word, words, |side, lanes| lanes.0[around[side].lane % LANES]);
        let may_have: [u32; 4] = array_of!(side => read(&word.side_bits[side].may_have));
        let either_lacks: [u32; 4] =
            array_of!(side => read(&word.side_bits[side].may_lack) | theirs[side].may_lack);
        let rotations = array_of!(rotation => read(&word.rotations[rotation]));
        let cells = bands.cells(run);
        Run {
            row,
            column: run,
            first: row * bands.width + RUN * run,
            length: bands.last_bit(run) as usize + 1,
            may_have,
            piped: array_of!(side => cells & !either_lacks[side]),
            undecided: array_of!(side => cells & either_lacks[side] & (may_have[side] | theirs[side].may_have)),
            no_fit: cells
                & !(read(&word.shapes.hole) | rotations[0] | rotations[1] | rotations[2] | rotations[3]),
            shapes: array_of!(nth in [0, 1, 2] => read(&word.shapes.other_pipes[nth])),
            rotations,
        }
    }
}

impl Word {
    /// Fills one lane. No cell offers a pipe across a `closed` side, so the cells on both sides of that edge
    /// lose every rotation with a pipe there.
    fn load(&mut self, lane: usize, shapes: Shapes<u32>, cells: u32, closed: [u32; 4]) {
        self.shapes.hole.0[lane] = shapes.hole;
        self.shapes.root.0[lane] = shapes.root;
        for_sides!(nth in [0, 1, 2] {
            self.shapes.other_pipes[nth].0[lane] = shapes.other_pipes[nth];
        });
        let rotations = shapes.all_rotations(cells);
        for_sides!(side in [0, 1, 2, 3] {
            self.rotations[side].0[lane] = rotations[side];
            self.side_bits[side].may_have.0[lane] = cells & !shapes.hole & !closed[side];
            self.side_bits[side].may_lack.0[lane] = cells;
            self.side_bits[side].may_lead.0[lane] = cells;
        });
    }
}
