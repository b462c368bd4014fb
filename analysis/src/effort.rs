//! The effort of puzzles made at each level, against size.

use pipsmith_generators::{GenerateError, Stream};
use pipsmith_puzzles::{Entry, Level};
use schemars::JsonSchema;
use serde::Serialize;

use crate::experiment::{Experiment, Group, Sampling};
use crate::regression::LogValue;
use crate::statistics::{Quantile, log_median};
use crate::tally::{Histogram, Tally};
use crate::{AnalysisError, BoardDetails, Boards, GrowthRow, Measure, PuzzleKind, SampleRow, Subject};

/// Effort has two decimals, so it is tallied in hundredths.
const HUNDREDTHS: f64 = 100.0;
/// The measures of a tally: whether a puzzle was generated, and its effort if so.
const MADE: usize = 0;
const EFFORT: usize = 1;

/// The effort of puzzles generated at one size and level.
///
/// `p10`, `p50` and `p90` are quantiles of the effort, and the median has a 95% interval. A value is `None` if
/// there are too few puzzles to estimate it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct EffortRow {
    pub kind: PuzzleKind,
    /// The number of tiles along each side, or of dominoes.
    pub size: u32,
    pub wrap: Option<bool>,
    pub level: Level,
    /// Puzzles asked for.
    pub samples: u64,
    /// Puzzles generated. For the rest, the level does not exist at this size, or the budget ran out.
    pub made: u64,
    pub p10: Option<f64>,
    pub p50: Option<f64>,
    pub p90: Option<f64>,
    pub p50_low: Option<f64>,
    pub p50_high: Option<f64>,
    #[serde(flatten)]
    pub details: BoardDetails,
    #[serde(skip)]
    log_median: Option<LogValue>,
}

impl GrowthRow for EffortRow {
    fn subject(&self) -> Subject {
        Subject { measure: Measure::Effort, rules: None, level: Some(self.level) }
    }

    /// The puzzles that were not made may be the hardest, so a row that lacks any has no value.
    fn log_value(&self) -> Option<LogValue> {
        self.log_median.filter(|_| self.made == self.samples)
    }
}

pub(crate) struct Effort {
    sampling: Sampling,
    groups: Vec<(Group, Level)>,
}

impl Experiment for Effort {
    fn salts(&self) -> Vec<u64> {
        self.groups
            .iter()
            .map(|&(group, level)| Level::ALL.len() as u64 * group.salt() + level as u64)
            .collect()
    }

    fn observe(&self, group: usize, _: u64, random: &Stream, tally: &mut Tally) -> Result<(), AnalysisError> {
        let effort = self.make(group, random)?.and_then(|entry| entry.effort);
        tally.record(MADE, effort.is_some().into());
        if let Some(effort) = effort {
            tally.record(EFFORT, encode_effort(effort));
        }
        Ok(())
    }

    fn sample_rows(&self, group: usize, random: &Stream) -> Result<Vec<SampleRow>, AnalysisError> {
        let entry = self.make(group, random)?;
        let (group, level) = self.groups[group];
        Ok(vec![SampleRow {
            censored: entry.is_none(),
            level: Some(level),
            effort: entry.as_ref().and_then(|entry| entry.effort),
            ..SampleRow::new(group.boards, entry.as_ref().map(|entry| &entry.puzzle))
        }])
    }
}

/// Encodes an effort, in hundredths, as the bits of an `f32`. A `u32` of hundredths would overflow on the largest
/// board. The bits sort as efforts do, are exact up to an effort of 167,772, and keep seven digits above that.
pub(crate) fn encode_effort(effort: f64) -> u32 {
    ((HUNDREDTHS * effort).round() as f32).to_bits()
}

pub(crate) fn decode_effort(bits: u32) -> f64 {
    f64::from(f32::from_bits(bits)) / HUNDREDTHS
}

impl Effort {
    pub fn new(sampling: Sampling, groups: &[Group]) -> Self {
        let at_each_level = |&group| Level::ALL.iter().map(move |&level| (group, level));
        Self { sampling, groups: groups.iter().flat_map(at_each_level).collect() }
    }

    /// `None` if the level does not exist at this size, or the budget ran out.
    fn make(&self, group: usize, random: &Stream) -> Result<Option<Entry>, AnalysisError> {
        let (group, level) = self.groups[group];
        let budget = self.sampling.budget.clone();
        let random = &mut random.clone();
        let entry = match self.sampling.pipes(group) {
            Some(request) => request.level(level).budget(budget).generate(random),
            None => group.pips().level(level).budget(budget).generate(random),
        };
        match entry {
            Err(GenerateError::Impossible(_) | GenerateError::NotFound(_)) => Ok(None),
            entry => Ok(Some(entry?)),
        }
    }

    pub fn rows(&self, tallies: &[Tally]) -> Vec<EffortRow> {
        let row = |(&(group, level), tally): (&(Group, Level), &Tally)| {
            let efforts: &Histogram = tally.get(EFFORT);
            let median = Quantile::of(efforts, 0.5);
            let Boards { kind, size, wrap, details } = group.boards;
            EffortRow {
                kind,
                size,
                wrap,
                level,
                samples: self.sampling.samples,
                made: efforts.total(),
                p10: Quantile::of(efforts, 0.1).value.map(decode_effort),
                p50: median.value.map(decode_effort),
                p90: Quantile::of(efforts, 0.9).value.map(decode_effort),
                p50_low: median.low.map(decode_effort),
                p50_high: median.high.map(decode_effort),
                details,
                log_median: log_median(efforts, |bits| decode_effort(bits.round() as u32)),
            }
        };
        self.groups.iter().zip(tallies).map(row).collect()
    }
}
