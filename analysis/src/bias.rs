//! How far samplers, and the ways to reach uniqueness, are from uniform.

use pipsmith_generators::pipes::{Method, Request, Sampler};
use pipsmith_generators::{GenerateError, Stream};
use pipsmith_puzzles::pipes::{Grid, Layout, Tile};
use pipsmith_solvers::{Budget, pipes};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::statistics::{Z_95, chi_squared_tail, normal_tails, rounded};
use crate::study::Experiment;
use crate::tally::{Histogram, Tally};
use crate::{AnalysisError, Study, Table};

/// Listing the trees of a layout may take this many nodes, which allows about a million trees.
const NODES_TO_LIST: u64 = 3_000_000;
/// A tree is packed into six bits a cell.
const LARGEST_LISTED: usize = 21;
/// Past this area, rejection takes too long to be sampled many times.
const LARGEST_REJECTED: usize = 400;

/// Measures 0 to 3 count a board's ends, straights, corners and junctions.
const TILE_CLASSES: usize = 4;
const TREE: usize = 4;
const CHANGED: usize = 5;

/// One sampler. Divergences are in nats, and `None` where the trees are too many to list.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct BiasRow {
    /// The sampler, with `+repair` or `+reject` where uniqueness was asked for.
    pub sampler: String,
    /// Such as `3x3`.
    pub size: String,
    /// Whether the boards wrap.
    pub wrap: bool,
    /// Boards drawn.
    pub samples: u64,
    /// The number of trees that a uniform sampler would choose among.
    pub trees: Option<u64>,
    /// The KL divergence of the sample from uniform.
    pub kl: Option<f64>,
    /// What a perfect sampler would show: (trees - 1) / (2 x samples).
    pub noise_floor: Option<f64>,
    /// `kl` less the Miller-Madow estimate of its bias.
    pub kl_corrected: Option<f64>,
    /// The low end of the 95% interval of `kl_corrected`.
    pub low: Option<f64>,
    /// The high end.
    pub high: Option<f64>,
    /// Pearson's statistic against uniform.
    pub chi_squared: Option<f64>,
    /// The chance that a uniform sampler would give a larger one.
    pub p_value: Option<f64>,
    /// The divergence from uniform over puzzles, where one with k solutions is drawn k times as often.
    pub kl_puzzles: Option<f64>,
    /// The same after weighting each sample by 1 / k.
    pub kl_reweighted: Option<f64>,
    /// The share of tiles with one pipe.
    pub ends: f64,
    /// The share with two opposite pipes.
    pub straights: f64,
    /// The share with two other pipes.
    pub corners: f64,
    /// The share with three or more.
    pub tees: f64,
    /// The largest difference of a tile share from that of `chain`.
    pub share_gap: Option<f64>,
    /// The chance of so large a difference by luck, corrected for the four shares.
    pub share_p_value: Option<f64>,
    /// The share of tiles whose shape repair changed.
    pub changed: Option<f64>,
}

fn pack(tiles: impl Iterator<Item = Tile>) -> u128 {
    tiles.fold(0, |code, tile| code << 6 | u128::from(tile.bits()))
}

/// Every tree in the sample space, in order, with the puzzle that it solves.
struct Listing {
    trees: Vec<(u128, u128)>,
    solutions: FxHashMap<u128, u32>,
}

impl Listing {
    fn of(layout: Layout, unique_only: bool) -> Option<Self> {
        let (mut trees, mut solutions) = (Vec::new(), FxHashMap::default());
        let meter =
            &mut Budget::nodes(if layout.area() <= LARGEST_LISTED { NODES_TO_LIST } else { return None })
                .start(0);
        let visit = |tiles: &[Tile]| {
            trees.push((pack(tiles.iter().copied()), pack(tiles.iter().map(|t| t.shape(layout.grid())))))
        };
        pipes::for_each_tree(layout, &[], meter, visit).ok()?;
        trees.iter().for_each(|&(_, puzzle)| *solutions.entry(puzzle).or_default() += 1);
        solutions.retain(|_, count| *count == 1 || !unique_only);
        trees.retain(|(_, puzzle)| solutions.contains_key(puzzle));
        trees.sort_unstable();
        Some(Self { trees, solutions })
    }

    fn measure(&self, seen: &Histogram, row: &mut BiasRow) {
        let (n, k) = (seen.total() as f64, self.trees.len() as f64);
        let frequencies = || seen.iter().map(|(_, times)| times as f64);
        let kl = divergence(frequencies(), k);
        let corrected = kl - (frequencies().count() as f64 - 1.0) / (2.0 * n);
        // The delta method, with the second-order term that remains for a uniform sampler.
        let spread = frequencies().map(|f| f / n * (f / n * k).ln().powi(2)).sum::<f64>() - kl * kl;
        let margin = Z_95 * ((spread - (k - 1.0) / n).max(0.0) / n + (k - 1.0) / (2.0 * n * n)).sqrt();
        let chi_squared = frequencies().map(|f| f * f).sum::<f64>() * k / n - n;
        let mut by_puzzle = std::collections::BTreeMap::<u128, f64>::new();
        for (&(_, puzzle), times) in
            seen.iter().filter_map(|(tree, times)| Some((self.trees.get(tree as usize)?, times)))
        {
            *by_puzzle.entry(puzzle).or_default() += times as f64;
        }
        let puzzles = self.solutions.len() as f64;
        let reweighted = by_puzzle.iter().map(|(puzzle, times)| times / f64::from(self.solutions[puzzle]));
        let some = |value| Some(rounded(value));
        row.trees = Some(self.trees.len() as u64);
        (row.kl, row.noise_floor, row.kl_corrected) =
            (some(kl), some((k - 1.0) / (2.0 * n)), some(corrected));
        (row.low, row.high) = (some(corrected - margin), some(corrected + margin));
        (row.chi_squared, row.p_value) = (some(chi_squared), chi_squared_tail(chi_squared, k - 1.0));
        row.kl_puzzles = some(divergence(by_puzzle.values().copied(), puzzles));
        row.kl_reweighted = some(divergence(reweighted, puzzles));
    }
}

/// The KL divergence of positive weights from the uniform distribution on `outcomes`.
fn divergence(weights: impl Iterator<Item = f64> + Clone, outcomes: f64) -> f64 {
    let total: f64 = weights.clone().sum();
    weights.map(|weight| weight / total * (weight / total * outcomes).ln()).sum()
}

pub(crate) struct Bias<'a> {
    study: &'a Study,
    layout: Layout,
    contenders: Vec<(Sampler, Option<Method>)>,
    listing: Option<Listing>,
}

impl<'a> Bias<'a> {
    pub fn new(study: &'a Study, layout: Layout, unique: bool) -> Result<Self, AnalysisError> {
        let raw = |sampler| (sampler, None);
        let contenders = match (unique, study.sampler) {
            (false, None) => Sampler::ALL.iter().copied().map(raw).collect(),
            (false, Some(sampler)) => vec![raw(sampler)],
            (true, sampler) => {
                let mut all = vec![(sampler.unwrap_or_default(), Some(Method::Repair))];
                let rejecting = [sampler.unwrap_or_default(), Sampler::Chain]
                    .map(|sampler| (sampler, Some(Method::Reject)));
                all.extend(if layout.area() <= LARGEST_REJECTED {
                    rejecting
                } else {
                    [raw(Sampler::Chain); 2]
                });
                all.dedup();
                all
            }
        };
        let mut bias = Self { study, layout, contenders, listing: None };
        bias.request(bias.contenders[0]).admit()?;
        // Whole-tree rejection is left out where thousands of draws would take minutes.
        let slow = layout.area() > if layout.grid() == Grid::Square { 144 } else { 2500 };
        bias.contenders
            .retain(|&(sampler, _)| !slow || sampler != Sampler::WilsonExact || study.sampler.is_some());
        bias.listing = Listing::of(layout, unique);
        Ok(bias)
    }

    fn request(&self, (sampler, method): (Sampler, Option<Method>)) -> Request {
        let raw = Request::new(self.layout).sampler(sampler).budget(self.study.budget_or(None));
        method.map_or(raw, |method| raw.unique().method(method))
    }
}

impl Experiment for Bias<'_> {
    fn salts(&self) -> Vec<u64> {
        self.contenders
            .iter()
            .map(|&(sampler, method)| 4 * sampler as u64 + method.map_or(0, |m| 1 + m as u64))
            .collect()
    }

    fn observe(&self, group: usize, _: u64, random: &Stream, tally: &mut Tally) -> Result<(), AnalysisError> {
        let (grid, (sampler, method)) = (self.layout.grid(), self.contenders[group]);
        let board = self.request((sampler, method)).generate_solved(&mut random.clone())?;
        let mut classes = [0; TILE_CLASSES];
        for &tile in board.tiles() {
            let bent = tile.turned(grid, grid.sides() / 2) != tile;
            classes[match tile.degree() {
                1 => 0,
                2 => 1 + usize::from(bent),
                _ => 3,
            }] += 1;
        }
        classes.into_iter().enumerate().for_each(|(class, count)| tally.record(class, count));
        if let Some(listing) = &self.listing {
            let tree =
                listing.trees.binary_search_by_key(&pack(board.tiles().iter().copied()), |&(tree, _)| tree);
            let stray = |_| {
                GenerateError::Impossible(format!("{sampler} drew a board that enumeration does not list"))
            };
            tally.record(TREE, tree.map_err(stray)? as u32);
        }
        if method == Some(Method::Repair) {
            // The same stream gives the tree that repair started from.
            let raw = self.request((sampler, None)).generate_solved(&mut random.clone())?;
            let changed =
                raw.tiles().iter().zip(board.tiles()).filter(|(a, b)| a.shape(grid) != b.shape(grid));
            tally.record(CHANGED, changed.count() as u32);
        }
        Ok(())
    }

    fn table(&self, tallies: &[Tally]) -> Table {
        let area = self.layout.area() as f64;
        let reference = self.contenders.iter().rposition(|&(sampler, _)| sampler == Sampler::Chain);
        let row = |(group, (&(sampler, method), tally)): (usize, (&(Sampler, Option<Method>), &Tally))| {
            let share = |measure| rounded(tally.get(measure).mean().0 / area);
            let mut row = BiasRow {
                sampler: method.map_or(sampler.to_string(), |method| format!("{sampler}+{method}")),
                size: format!("{}x{}", self.layout.width(), self.layout.height()),
                wrap: self.layout.wraps(),
                samples: self.study.samples,
                ends: share(0),
                straights: share(1),
                corners: share(2),
                tees: share(3),
                changed: (method == Some(Method::Repair)).then(|| share(CHANGED)),
                ..BiasRow::default()
            };
            if let Some(reference) = reference.filter(|&reference| reference != group) {
                let (mut gap, mut z) = (0.0_f64, 0.0_f64);
                for class in 0..TILE_CLASSES {
                    let ((own, own_variance), (other, other_variance)) =
                        (tally.get(class).mean(), tallies[reference].get(class).mean());
                    gap = gap.max((own - other).abs());
                    z = z.max((own - other).abs() / (own_variance + other_variance).sqrt().max(1e-9));
                }
                (row.share_gap, row.share_p_value) =
                    (Some(rounded(gap / area)), Some((normal_tails(z) * 4.0).min(1.0)));
            }
            self.listing.iter().for_each(|listing| listing.measure(tally.get(TREE), &mut row));
            row
        };
        Table::Bias(self.contenders.iter().zip(tallies).enumerate().map(row).collect())
    }
}
