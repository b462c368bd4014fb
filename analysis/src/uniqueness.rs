//! The share of raw boards that are unique, against size.

use pipsmith_generators::Stream;
use pipsmith_puzzles::pipes::{Lattice, Layout};
use pipsmith_solvers::{Options, Verdict, check};
use schemars::JsonSchema;
use serde::Serialize;

use crate::AnalysisError;
use crate::experiment::{Experiment, Group, PuzzleKind, Sampling, tile_count};
use crate::statistics::{binomial_interval, rounded, slope};
use crate::tally::Tally;

/// The share of raw boards of one size that are unique.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct UniquenessRow {
    /// Pipes or Pips.
    pub kind: PuzzleKind,
    /// The number of tiles along each side, or of dominoes.
    pub size: u32,
    /// For Pipes, whether the boards wrap.
    pub wrap: Option<bool>,
    /// Boards drawn.
    pub samples: u64,
    /// Boards proved unique.
    pub unique: u64,
    /// Boards on which the budget ran out.
    pub unknown: u64,
    /// `unique` over `samples`.
    pub share: f64,
    /// The low end of the 95% interval, taking unknown boards as ambiguous.
    pub low: f64,
    /// The high end of the 95% interval, taking unknown boards as unique.
    pub high: f64,
    /// For Pipes: d in share = c exp(-d x tiles), fitted over all sizes with this `wrap`.
    pub decay_per_cell: Option<f64>,
    /// For Pipes, the lattice.
    pub grid: Option<Lattice>,
    /// For Pipes, the number of tiles on a board.
    pub tiles: Option<u64>,
}

pub(crate) struct Uniqueness {
    pub sampling: Sampling,
    pub groups: Vec<Group>,
}

impl Experiment for Uniqueness {
    fn salts(&self) -> Vec<u64> {
        self.groups.iter().map(|group| group.salt()).collect()
    }

    fn observe(&self, group: usize, _: u64, random: &Stream, tally: &mut Tally) -> Result<(), AnalysisError> {
        let options = Options::default().with_budget(self.sampling.budget.clone());
        let verdict = check(&self.sampling.raw(self.groups[group], random)?, &options).verdict;
        tally.record(0, verdict as u32);
        Ok(())
    }
}

impl Uniqueness {
    pub fn rows(&self, tallies: &[Tally]) -> Vec<UniquenessRow> {
        let samples = self.sampling.samples;
        let row = |(group, tally): (&Group, &Tally)| {
            let [unique, unknown] =
                [Verdict::Unique, Verdict::Unknown].map(|verdict| tally.get(0).times(verdict as u32));
            UniquenessRow {
                kind: group.kind(),
                size: group.size,
                wrap: group.wrap(),
                samples,
                unique,
                unknown,
                share: rounded(unique as f64 / samples as f64),
                low: binomial_interval(unique, samples).0,
                high: binomial_interval(unique + unknown, samples).1,
                decay_per_cell: None,
                grid: group.layout.map(Layout::lattice),
                tiles: group.layout.map(tile_count),
            }
        };
        let mut rows: Vec<UniquenessRow> = self.groups.iter().zip(tallies).map(row).collect();
        for wrap in [Some(false), Some(true)] {
            let decay = fit_decay(rows.iter().filter(|row| row.wrap == wrap));
            rows.iter_mut().filter(|row| row.wrap == wrap).for_each(|row| row.decay_per_cell = decay);
        }
        rows
    }
}

/// Fits d in share = c exp(-d x tiles), by weighted least squares on the logarithm of the share.
fn fit_decay<'a>(rows: impl Iterator<Item = &'a UniquenessRow>) -> Option<f64> {
    let point = |row: &UniquenessRow| {
        // The variance of a log share is about (1 - share) / unique, and the weight is its inverse. Small boards
        // are nearly always unique, and border effects still matter there. The cap stops them dominating the fit.
        let weight = row.unique as f64 / (1.0 - row.share).max(0.5);
        Some((row.tiles? as f64, -row.share.ln(), weight))
    };
    slope(&rows.filter(|row| row.unique > 0).filter_map(point).collect::<Vec<_>>())
}
