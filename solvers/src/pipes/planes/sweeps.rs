//! Loads a board into planes, and sweeps the rules over them.

use std::array::from_fn;

use fearless_simd::{Level as Instructions, Simd, SimdBase, SimdInt, dispatch, u32x4, u32x8};
use pipsmith_puzzles::pipes::{Board, Layout, Tile};

use super::bands::{Bands, LANES, RUN, RowAddress, leans_east};
use super::bits::planes_of;
use super::rules::{AFTER, BEFORE, NeighbourBits, PlaneRules, Regular, SAME, Shapes, SideBits, row_across};
use super::unrolled::{array_of, for_sides};
use crate::threads::map_parts;

/// The number of times that the rules sweep down and up the board. Later sweeps would decide so few tiles that the
/// propagator finds them more cheaply.
const ROUNDS: usize = 16;

/// One SIMD vector of a plane: a run of 32 cells from each band.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Lanes(pub [u32; LANES]);

/// Every plane, for one run of cells in each band of a group.
#[derive(Clone, Copy)]
pub(super) struct Word<const N: usize> {
    pub shapes: Shapes<Lanes, N>,
    pub rotations: [Lanes; N],
    pub side_bits: [SideBits<Lanes>; N],
    leans_east: [Lanes; 2],
}

/// The planes of a board whose cells have `N` sides.
pub(in crate::pipes) struct BoardPlanes<const N: usize> {
    pub(super) bands: Bands,
    pub(super) words: Vec<Word<N>>,
    pub(super) instructions: Instructions,
    /// For each band, the rows just above and below it.
    touched: Vec<[RowAddress; 2]>,
}

impl<const N: usize> BoardPlanes<N>
where
    Regular<N>: PlaneRules<N>,
{
    pub(super) fn new(layout: Layout) -> Self {
        let bands = Bands::new(layout);
        let touched_by = |band| {
            let (top, bottom) = (bands.top(band), bands.top(band) + bands.depth - 1);
            [bands.rows_around(top)[BEFORE], bands.rows_around(bottom)[AFTER]].map(|row| bands.address(row))
        };
        let zero = Lanes::default();
        let blank = Word {
            shapes: Shapes { pipes: [zero; N], hole: zero, root: zero },
            rotations: [zero; N],
            side_bits: [SideBits::default(); N],
            leans_east: [zero; 2],
        };
        Self {
            bands,
            words: vec![blank; bands.groups * bands.group_words()],
            instructions: Instructions::new(),
            touched: (0..bands.groups * LANES).map(touched_by).collect(),
        }
    }

    /// Deduces from the shapes of these tiles, never from their rotations, and from the walls of `walled`.
    pub fn deduce(&mut self, tiles: &[Tile], walled: Option<&Board>, threads: usize) {
        let Self { bands, instructions, .. } = *self;
        let walled = walled.filter(|board| board.has_walls());
        let root = tiles.iter().position(|&tile| tile != Tile::HOLE).unwrap_or(0);
        let groups = self.words.chunks_mut(bands.group_words()).enumerate();
        map_parts(threads, groups, |(group, words)| load_group(bands, group, words, tiles, walled, root));
        for _ in 0..ROUNDS {
            self.copy_rows_between_bands();
            let groups = self.words.chunks_mut(bands.group_words());
            map_parts(
                threads,
                groups,
                |words| dispatch!(instructions, simd => sweep_down_and_up(simd, bands, words)),
            );
        }
    }

    /// Gives each band the latest side bits of the rows just above and below it.
    fn copy_rows_between_bands(&mut self) {
        let bands = self.bands;
        for (band, &[above, below]) in self.touched.iter().enumerate() {
            copy_row::<N, AFTER>(&mut self.words, bands, above, bands.slot_address(band, 0));
            copy_row::<N, BEFORE>(&mut self.words, bands, below, bands.slot_address(band, bands.depth + 1));
        }
    }
}

/// Copies the planes of a row that are read by its neighbours in the row `READER`.
#[inline(always)]
fn copy_row<const N: usize, const READER: usize>(
    words: &mut [Word<N>],
    bands: Bands,
    from: RowAddress,
    to: RowAddress,
) {
    for run in 0..bands.across {
        let Ok([source, copy]) = words.get_disjoint_mut([from.word + run, to.word + run]) else { return };
        let copy_lane =
            |source: &Lanes, copy: &mut Lanes| copy.0[to.lane % LANES] = source.0[from.lane % LANES];
        for_sides!(side in ..N => {
            let (source, copy) = (&source.side_bits[side], &mut copy.side_bits[side]);
            if row_across::<N>(side) == READER {
                copy_lane(&source.may_have, &mut copy.may_have);
                copy_lane(&source.may_lead, &mut copy.may_lead);
            }
            if row_across::<N>(side) == READER || row_across::<N>(side) == SAME {
                copy_lane(&source.may_lack, &mut copy.may_lack);
            }
        });
    }
}

#[inline(never)] // Keeping this out of the sweeps lets a browser compile them sooner.
fn load_group<const N: usize>(
    bands: Bands,
    group: usize,
    words: &mut [Word<N>],
    tiles: &[Tile],
    walled: Option<&Board>,
    root: usize,
) where
    Regular<N>: PlaneRules<N>,
{
    for (slot, words) in words.chunks_mut(bands.across).skip(1).take(bands.depth).enumerate() {
        for (run, word) in words.iter_mut().enumerate() {
            for lane in 0..LANES {
                let row = bands.top(group * LANES + lane) + slot;
                let first = row * bands.width + RUN * run;
                let span = first..=first + bands.last_bit(run) as usize;
                let mut closed = bands.borders(row, run);
                if let Some(board) = walled {
                    let walls: [Tile; RUN] = from_fn(|nth| board.walls_at((first + nth).min(*span.end())));
                    let walls = planes_of::<N>(&walls);
                    closed = array_of!(side in ..N => closed[side] | walls[side] as u32);
                }
                let root = if span.contains(&root) { 1 << (root - first) } else { 0 };
                let pipes = planes_of::<N>(&tiles[span]);
                word.load(lane, array_of!(side in ..N => pipes[side] as u32), bands.cells(run), root, closed);
                [word.leans_east[0].0[lane], word.leans_east[1].0[lane]] = leans_east(row, bands.height);
            }
        }
    }
}

impl<const N: usize> Word<N>
where
    Regular<N>: PlaneRules<N>,
{
    /// Fills one lane. No cell offers a pipe across a `closed` side, so the cells on both sides of that edge
    /// lose every rotation with a pipe there.
    #[inline(always)]
    fn load(&mut self, lane: usize, pipes: [u32; N], cells: u32, root: u32, closed: [u32; N]) {
        let (shapes, rotations) = Shapes::with_rotations(pipes, cells, root);
        self.shapes.hole.0[lane] = shapes.hole;
        self.shapes.root.0[lane] = shapes.root;
        for_sides!(side in ..N => {
            self.shapes.pipes[side].0[lane] = shapes.pipes[side];
            self.rotations[side].0[lane] = rotations[side];
            self.side_bits[side].may_have.0[lane] = cells & !shapes.hole & !closed[side];
            self.side_bits[side].may_lack.0[lane] = cells;
            self.side_bits[side].may_lead.0[lane] = cells;
        });
    }
}

/// Applies the rules to each row of a group, from the top down and then back up. Updates are made in place, so that
/// a deduction can travel the length of a band in one sweep.
#[inline(always)]
fn sweep_down_and_up<S: Simd, const N: usize>(simd: S, bands: Bands, words: &mut [Word<N>])
where
    Regular<N>: PlaneRules<N>,
{
    for nth in 1..2 * bands.depth {
        let slot = nth.min(2 * bands.depth - nth);
        for run in 0..bands.across {
            // Lanes are independent within a sweep. Where a register holds only half of them, each half is done
            // separately, because whole words would not fit in the registers.
            if S::u32s::LEN >= LANES {
                narrow::<S, u32x8<S>, N>(simd, bands, words, (slot, run), 0);
            } else {
                for first_lane in [0, LANES / 2] {
                    narrow::<S, u32x4<S>, N>(simd, bands, words, (slot, run), first_lane);
                }
            }
        }
    }
}

/// Applies the rules to one word: to as many of its lanes as `V` holds, starting at `first_lane`.
#[inline(always)]
fn narrow<S: Simd, V: SimdInt<S, Element = u32>, const N: usize>(
    simd: S,
    bands: Bands,
    words: &mut [Word<N>],
    (slot, run): (usize, usize),
    first_lane: usize,
) where
    Regular<N>: PlaneRules<N>,
{
    let load = |lanes: &Lanes| V::from_slice(simd, &lanes.0[first_lane..first_lane + V::LEN]);
    let store =
        |vector: V, lanes: &mut Lanes| vector.store_slice(&mut lanes.0[first_lane..first_lane + V::LEN]);
    let runs = bands.runs_around(run);
    let index = |row: usize, run: usize| (slot + row - SAME) * bands.across + runs[run];
    let word = &words[index(SAME, SAME)];
    let alignment = bands.alignment(run, [load(&word.leans_east[0]), load(&word.leans_east[1])]);
    let neighbours = NeighbourBits::around(
        &alignment,
        |row, run| &words[index(row, run)].side_bits,
        |_, lanes| load(lanes),
    );
    let pipes = array_of!(side in ..N => load(&word.shapes.pipes[side]));
    let shapes = Shapes { pipes, hole: load(&word.shapes.hole), root: load(&word.shapes.root) };
    let mut rotations = array_of!(rotation in ..N => load(&word.rotations[rotation]));
    let side_bits = Regular::narrow(&shapes, &mut rotations, &neighbours);
    let word = &mut words[index(SAME, SAME)];
    for_sides!(side in ..N => {
        store(rotations[side], &mut word.rotations[side]);
        store(side_bits[side].may_have, &mut word.side_bits[side].may_have);
        store(side_bits[side].may_lack, &mut word.side_bits[side].may_lack);
        store(side_bits[side].may_lead, &mut word.side_bits[side].may_lead);
    });
}
