//! The share of spanning trees that have no cross, against size.

use pipsmith_generators::Stream;
use pipsmith_generators::pipes::draws_no_cross;
use pipsmith_puzzles::pipes::{Lattice, Layout};
use schemars::JsonSchema;
use serde::Serialize;

use crate::experiment::{Experiment, Group, Sampling, tile_count};
use crate::statistics::{binomial_interval, rounded};
use crate::tally::Tally;
use crate::{AnalysisError, BoardDetails, Boards, Factors, PuzzleKind, SizedRow};

/// Statistics of uniformly drawn spanning trees of one size. A cross is a tile with a pipe on every side, unless
/// the tile is a triangle.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CrossRow {
    /// The number of tiles along each side.
    pub size: u32,
    /// Whether the boards wrap.
    pub wrap: bool,
    /// The lattice.
    pub grid: Lattice,
    /// The number of tiles on a board.
    pub tiles: u64,
    /// Trees drawn.
    pub samples: u64,
    /// Trees that had no cross.
    pub no_cross: u64,
    /// `no_cross` over `samples`.
    pub share: f64,
    /// The low end of the 95% interval of `share`.
    pub low: f64,
    /// The high end of the 95% interval of `share`.
    pub high: f64,
}

impl SizedRow for CrossRow {
    fn boards(&self) -> Boards {
        let factors = Factors { grid: Some(self.grid), ..Factors::default() };
        let details = BoardDetails { factors, tiles: Some(self.tiles), height: Some(self.size) };
        Boards { kind: PuzzleKind::Pipes, size: self.size, wrap: Some(self.wrap), details }
    }
}

pub(crate) struct Crosses {
    sampling: Sampling,
    groups: Vec<(Group, Layout)>,
}

impl Experiment for Crosses {
    fn salts(&self) -> Vec<u64> {
        self.groups.iter().map(|(group, _)| group.salt()).collect()
    }

    fn observe(&self, group: usize, _: u64, random: &Stream, tally: &mut Tally) -> Result<(), AnalysisError> {
        let is_free =
            draws_no_cross(self.groups[group].1, &mut random.clone(), self.sampling.budget.clone())?;
        tally.record(0, is_free.into());
        Ok(())
    }
}

impl Crosses {
    pub fn new(sampling: Sampling, groups: Vec<Group>) -> Result<Self, AnalysisError> {
        if sampling.sampler.is_some() {
            let why =
                "this analysis draws among all spanning trees, which no sampler does; leave the sampler out";
            return Err(AnalysisError::Refused(why.into()));
        }
        let groups = groups.into_iter().filter_map(|group| Some((group, group.layout?))).collect();
        Ok(Self { sampling, groups })
    }

    pub fn rows(&self, tallies: &[Tally]) -> Vec<CrossRow> {
        let samples = self.sampling.samples;
        let row = |(&(group, layout), tally): (&(Group, Layout), &Tally)| {
            let no_cross = tally.get(0).times(true.into());
            let (low, high) = binomial_interval(no_cross, samples);
            CrossRow {
                size: group.boards.size,
                wrap: layout.wraps(),
                grid: layout.lattice(),
                tiles: tile_count(layout) as u64,
                samples,
                no_cross,
                share: rounded(no_cross as f64 / samples as f64),
                low,
                high,
            }
        };
        self.groups.iter().zip(tallies).map(row).collect()
    }
}
