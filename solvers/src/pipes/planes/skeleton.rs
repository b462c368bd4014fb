//! The decided pipes that tell which open cells are joined.
//!
//! A decided tile with one pipe lies on no path between two other cells, and on no loop. Peeling those off again
//! and again leaves a fraction of the board, and changes neither.

use super::Run;
use super::bands::{Bands, RUN};
use super::rules::{EAST, NORTH, SOUTH, WEST};

/// A further sweep peels off fewer pipes than could be joined in its time.
const SWEEPS: usize = 32;

#[derive(Clone, Copy)]
struct Strip {
    piped: [u32; 4],
    /// The cells with an open side, which always stay.
    open: u32,
}

/// The cells of a run that are kept, with a bit for each.
pub(in crate::pipes) struct Bones {
    pub first: usize,
    pub kept: u32,
    /// For each side, those with a pipe to another.
    pub links: [u32; 4],
}

pub(in crate::pipes) struct Skeleton {
    bands: Bands,
    strips: Vec<Strip>,
    kept: Vec<u32>,
}

impl Skeleton {
    pub(super) fn new(bands: Bands) -> Self {
        let runs = bands.across * bands.height;
        Self { bands, strips: Vec::with_capacity(runs), kept: Vec::with_capacity(runs) }
    }

    /// Adds the next run in row order.
    #[inline]
    pub fn push(&mut self, run: &Run) {
        self.strips.push(Strip { piped: run.piped, open: run.open_cells() });
        self.kept.push(run.cells());
    }

    /// Visits each run of a row with, for each side, its cells whose pipe there leads to one that is kept.
    #[inline(always)]
    fn along(&self, row: usize, mut visit: impl FnMut(usize, Strip, [u32; 4])) {
        let Bands { across, .. } = self.bands;
        let [above, level, below] = [self.bands.row_above(row), row, self.bands.row_below(row)]
            .map(|row| &self.kept[row * across..][..across]);
        let strips = &self.strips[row * across..][..across];
        let last_bit = self.bands.last_bit(across - 1);
        let mut from_west = level[across - 1] >> last_bit;
        for run in 0..across {
            let from_east = level.get(run + 1).map_or(level[0] << last_bit, |after| after << (RUN - 1));
            let Strip { piped, .. } = strips[run];
            let links = [
                piped[EAST] & (level[run] >> 1 | from_east),
                piped[NORTH] & above[run],
                piped[WEST] & (level[run] << 1 | from_west),
                piped[SOUTH] & below[run],
            ];
            from_west = level[run] >> (RUN - 1);
            visit(run, strips[run], links);
        }
    }

    /// Sweeps down and up in turn.
    pub fn peel(&mut self) {
        let Bands { across, height, .. } = self.bands;
        let mut left = vec![0; across];
        for sweep in 0..SWEEPS {
            for nth in 0..height {
                let row = if sweep % 2 == 0 { nth } else { height - 1 - nth };
                self.along(row, |run, strip, [east, north, west, south]| {
                    let has_two = east & west | north & south | (east | west) & (north | south);
                    left[run] = strip.open | has_two;
                });
                self.kept[row * across..].iter_mut().zip(&left).for_each(|(kept, &left)| *kept = left);
            }
        }
    }

    /// What is left of each run, in row order.
    pub fn bones(&self) -> Vec<Bones> {
        let Bands { across, width, height, .. } = self.bands;
        let mut bones = Vec::with_capacity(self.kept.len());
        for row in 0..height {
            self.along(row, |run, _, links| {
                let kept = self.kept[row * across + run];
                bones.push(Bones {
                    first: row * width + RUN * run,
                    kept,
                    links: links.map(|links| links & kept),
                });
            });
        }
        bones
    }
}
