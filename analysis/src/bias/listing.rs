//! Every tree of a small layout, and how far a sample of them is from uniform.

use std::collections::BTreeMap;

use pipsmith_puzzles::pipes::{Layout, Tile};
use pipsmith_solvers::{Budget, pipes};
use rustc_hash::FxHashMap;

use super::row::BiasRow;
use crate::statistics::{Z_95, chi_squared_tail, rounded};
use crate::tally::Histogram;

/// Listing the trees of a layout may take this many nodes, which allows about a million trees.
const NODES_TO_LIST: u64 = 3_000_000;
/// The most cells that fit a [`Packed`].
const LARGEST_LISTED: usize = 21;

/// The tiles of a board, in six bits each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Packed(u128);

impl Packed {
    fn of(tiles: impl Iterator<Item = Tile>) -> Self {
        Self(tiles.fold(0, |code, tile| code << 6 | u128::from(tile.bits())))
    }
}

#[derive(Clone, Copy)]
struct Tree {
    tiles: Packed,
    /// The shapes of its tiles, which are the puzzle that it solves.
    puzzle: Packed,
}

/// Every tree in the sample space, in order.
pub(super) struct Listing {
    trees: Vec<Tree>,
    solutions: FxHashMap<Packed, u32>,
}

impl Listing {
    /// `None` if the trees are too many.
    pub fn of(layout: Layout, unique_only: bool) -> Option<Self> {
        if layout.area() > LARGEST_LISTED {
            return None;
        }
        let mut trees = Vec::new();
        let visit = |tiles: &[Tile]| {
            let shapes = tiles.iter().map(|tile| tile.shape(layout.grid()));
            trees.push(Tree { tiles: Packed::of(tiles.iter().copied()), puzzle: Packed::of(shapes) });
        };
        pipes::for_each_tree(layout, &[], &mut Budget::default().start(NODES_TO_LIST), visit).ok()?;
        let mut solutions = FxHashMap::default();
        trees.iter().for_each(|tree| *solutions.entry(tree.puzzle).or_default() += 1);
        solutions.retain(|_, count| *count == 1 || !unique_only);
        trees.retain(|tree| solutions.contains_key(&tree.puzzle));
        trees.sort_unstable_by_key(|tree| tree.tiles);
        Some(Self { trees, solutions })
    }

    /// The place of a tree in the list.
    pub fn position(&self, tiles: &[Tile]) -> Option<usize> {
        self.trees.binary_search_by_key(&Packed::of(tiles.iter().copied()), |tree| tree.tiles).ok()
    }

    /// Fills in a row's divergences, from how often each position was `seen`.
    pub fn measure(&self, seen: &Histogram, row: &mut BiasRow) {
        self.measure_trees(seen, row);
        self.measure_puzzles(seen, row);
    }

    fn measure_trees(&self, seen: &Histogram, row: &mut BiasRow) {
        let n = seen.total() as f64;
        let k = self.trees.len() as f64;
        let frequencies = || seen.iter().map(|(_, times)| times as f64);
        let kl = divergence(frequencies(), k);
        let corrected = kl - (frequencies().count() as f64 - 1.0) / (2.0 * n);
        // The delta method, with the second-order term that remains for a uniform sampler.
        let spread = frequencies().map(|f| f / n * (f / n * k).ln().powi(2)).sum::<f64>() - kl * kl;
        let margin = Z_95 * ((spread - (k - 1.0) / n).max(0.0) / n + (k - 1.0) / (2.0 * n * n)).sqrt();
        let chi_squared = frequencies().map(|f| f * f).sum::<f64>() * k / n - n;
        row.trees = Some(self.trees.len() as u64);
        row.kl = Some(rounded(kl));
        row.noise_floor = Some(rounded((k - 1.0) / (2.0 * n)));
        row.kl_corrected = Some(rounded(corrected));
        row.low = Some(rounded(corrected - margin));
        row.high = Some(rounded(corrected + margin));
        row.chi_squared = Some(rounded(chi_squared));
        row.p_value = chi_squared_tail(chi_squared, k - 1.0);
    }

    fn measure_puzzles(&self, seen: &Histogram, row: &mut BiasRow) {
        let mut by_puzzle = BTreeMap::<Packed, f64>::new();
        for (position, times) in seen.iter() {
            if let Some(tree) = self.trees.get(position as usize) {
                *by_puzzle.entry(tree.puzzle).or_default() += times as f64;
            }
        }
        let puzzles = self.solutions.len() as f64;
        let reweighted = by_puzzle.iter().map(|(puzzle, times)| times / f64::from(self.solutions[puzzle]));
        row.kl_puzzles = Some(rounded(divergence(by_puzzle.values().copied(), puzzles)));
        row.kl_reweighted = Some(rounded(divergence(reweighted, puzzles)));
    }
}

/// The KL divergence of positive weights from the uniform distribution on `outcomes`.
fn divergence(weights: impl Iterator<Item = f64> + Clone, outcomes: f64) -> f64 {
    let total: f64 = weights.clone().sum();
    weights.map(|weight| weight / total * (weight / total * outcomes).ln()).sum()
}
