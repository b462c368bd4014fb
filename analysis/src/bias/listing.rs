//! Lists every tree of a small layout, to measure how far a sample of trees is from uniform.

use std::collections::BTreeMap;

use pipsmith_puzzles::pipes::{Layout, Tile};
use pipsmith_solvers::{Budget, pipes};
use rustc_hash::FxHashMap;

use super::divergence::{MIN_SAMPLES_PER_OUTCOME, Outcome, Sample};
use super::row::BiasRow;
use crate::experiment::{tile_cells, tile_count};
use crate::statistics::rounded;
use crate::tally::Histogram;

/// The node budget for listing the trees of a layout. It allows about a million trees.
const MAX_LISTING_NODES: u64 = 3_000_000;
/// No layout with more tiles is listed.
const MAX_LISTED_TILES: usize = 21;

/// The tiles of a board, with a bit for each side of each tile. A shard numbers the trees in the order of this value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct PackedTiles(u128);

impl PackedTiles {
    fn fits(layout: Layout) -> bool {
        tile_count(layout) <= MAX_LISTED_TILES
            && tile_cells(layout).map(|cell| u32::from(layout.polygon(cell).side_count())).sum::<u32>()
                <= u128::BITS
    }

    fn of(layout: Layout, tile_at: impl Fn(usize) -> Tile) -> Self {
        let append = |code: u128, cell| {
            let (polygon, tile) = (layout.polygon(cell), tile_at(cell));
            let bits = polygon.directions().enumerate().map(|(nth, side)| u128::from(tile.has(side)) << nth);
            code << polygon.side_count() | bits.sum::<u128>()
        };
        Self(tile_cells(layout).fold(0, append))
    }
}

#[derive(Clone, Copy)]
struct Tree {
    tiles: PackedTiles,
    /// The shapes of the tiles, which identify the puzzle that this tree solves.
    puzzle: PackedTiles,
}

/// Every tree in the sample space, sorted.
pub(super) struct TreeList {
    layout: Layout,
    trees: Vec<Tree>,
    /// The number of solutions of each puzzle.
    solutions: FxHashMap<PackedTiles, u32>,
}

impl TreeList {
    /// Lists the trees, or returns `None` if there are too many.
    pub fn of(layout: Layout, unique_only: bool) -> Option<Self> {
        if !PackedTiles::fits(layout) {
            return None;
        }
        let mut trees = Vec::new();
        let visit = |tiles: &[Tile]| {
            trees.push(Tree {
                tiles: PackedTiles::of(layout, |cell| tiles[cell]),
                puzzle: PackedTiles::of(layout, |cell| layout.polygon(cell).shape(tiles[cell])),
            });
        };
        pipes::for_each_tree(layout, &[], &mut Budget::default().start(MAX_LISTING_NODES), visit).ok()?;
        let mut solutions = FxHashMap::default();
        trees.iter().for_each(|tree| *solutions.entry(tree.puzzle).or_default() += 1);
        solutions.retain(|_, count| *count == 1 || !unique_only);
        trees.retain(|tree| solutions.contains_key(&tree.puzzle));
        trees.sort_unstable_by_key(|tree| tree.tiles);
        Some(Self { layout, trees, solutions })
    }

    /// The index of a tree in the list.
    pub fn position(&self, tiles: &[Tile]) -> Option<usize> {
        self.trees
            .binary_search_by_key(&PackedTiles::of(self.layout, |cell| tiles[cell]), |tree| tree.tiles)
            .ok()
    }

    /// Fills in a row's divergences. `seen` holds how often the tree at each index was drawn.
    pub fn measure(&self, seen: &Histogram, row: &mut BiasRow) {
        self.measure_trees(seen, row);
        self.measure_puzzles(seen, row);
    }

    fn measure_trees(&self, seen: &Histogram, row: &mut BiasRow) {
        let sample = Sample::unweighted((0..self.trees.len() as u32).map(|position| seen.times(position)));
        let estimate = sample.estimate();
        row.trees = Some(self.trees.len() as u64);
        row.samples_needed = Some(MIN_SAMPLES_PER_OUTCOME * self.trees.len() as u64);
        row.kl = Some(rounded(sample.divergence()));
        row.noise_floor = Some(rounded(sample.noise_floor()));
        row.kl_corrected = estimate.map(|estimate| estimate.value);
        row.low = estimate.map(|estimate| estimate.low);
        row.high = estimate.map(|estimate| estimate.high);
        row.chi_squared = Some(rounded(sample.chi_squared()));
        row.p_value = sample.p_value();
    }

    fn measure_puzzles(&self, seen: &Histogram, row: &mut BiasRow) {
        let mut by_puzzle = BTreeMap::<PackedTiles, u64>::new();
        for (position, tree) in (0..).zip(&self.trees) {
            *by_puzzle.entry(tree.puzzle).or_default() += seen.times(position);
        }
        let plain = Sample::unweighted(by_puzzle.values().copied());
        let estimate = plain.estimate();
        row.kl_puzzles = Some(rounded(plain.divergence()));
        row.puzzles_corrected = estimate.map(|estimate| estimate.value);
        row.puzzles_low = estimate.map(|estimate| estimate.low);
        row.puzzles_high = estimate.map(|estimate| estimate.high);

        let outcome = |(puzzle, &seen)| Outcome { seen, weight: 1.0 / f64::from(self.solutions[puzzle]) };
        let reweighted = Sample::of(by_puzzle.iter().map(outcome));
        let estimate = reweighted.estimate();
        row.kl_reweighted = Some(rounded(reweighted.divergence()));
        row.reweighted_corrected = estimate.map(|estimate| estimate.value);
        row.reweighted_low = estimate.map(|estimate| estimate.low);
        row.reweighted_high = estimate.map(|estimate| estimate.high);
    }
}
