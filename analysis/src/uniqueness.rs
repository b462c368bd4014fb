//! The share of raw boards that are unique, against size.

use pipsmith_generators::Stream;
use pipsmith_solvers::{Options, RuleSet, Verdict, check};
use schemars::JsonSchema;
use serde::Serialize;

use crate::experiment::{Experiment, Group, Sampling};
use crate::growth::usable_points;
use crate::regression::{LogValue, Regression};
use crate::statistics::{Estimate, binomial_interval, rounded};
use crate::tally::Tally;
use crate::{
    AnalysisError, BoardDetails, Boards, GrowthRow, Measure, PuzzleKind, SampleRow, SizedRow, Subject,
};

/// With fewer unique boards than this, or fewer others, the logarithm of their share is far from normal.
const MIN_BOARDS_EITHER_WAY: u64 = 5;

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
    /// For Pipes: d in share = exp(a + b x (width + height) - d x tiles), fitted over the rows that differ only in size.
    /// A wrapped board has no border, so its b is 0. `None` unless the sizes fix d to within a half.
    pub decay_per_cell: Option<f64>,
    /// The other factors.
    #[serde(flatten)]
    pub details: BoardDetails,
    /// The low end of the 95% interval of `decay_per_cell`.
    pub decay_low: Option<f64>,
    /// The high end of the 95% interval of `decay_per_cell`.
    pub decay_high: Option<f64>,
}

impl GrowthRow for UniquenessRow {
    fn subject(&self) -> Subject {
        Subject { measure: Measure::UniqueShare, rules: None, level: None }
    }

    fn log_value(&self) -> Option<LogValue> {
        let is_usable =
            self.unknown == 0 && self.unique.min(self.samples - self.unique) >= MIN_BOARDS_EITHER_WAY;
        is_usable.then(|| LogValue {
            value: self.share.ln(),
            error: ((1.0 - self.share) / self.unique as f64).sqrt(),
        })
    }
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
        tally.record(
            0,
            check(&self.sampling.raw(self.groups[group], random)?, &self.options()).verdict as u32,
        );
        Ok(())
    }

    fn sample_rows(&self, group: usize, random: &Stream) -> Result<Vec<SampleRow>, AnalysisError> {
        let puzzle = self.sampling.raw(self.groups[group], random)?;
        let checked = check(&puzzle, &self.options());
        Ok(vec![SampleRow {
            rules: Some(RuleSet::Full),
            backtracks: Some(checked.effort.backtracks),
            censored: checked.verdict == Verdict::Unknown,
            verdict: Some(checked.verdict),
            ..SampleRow::new(self.groups[group].boards, Some(&puzzle))
        }])
    }
}

impl Uniqueness {
    fn options(&self) -> Options {
        Options::default().with_budget(self.sampling.budget.clone())
    }

    pub fn rows(&self, tallies: &[Tally]) -> Vec<UniquenessRow> {
        let row = |(group, tally): (&Group, &Tally)| {
            let verdicts =
                [Verdict::Unique, Verdict::Unknown].map(|verdict| tally.get(0).times(verdict as u32));
            UniquenessRow::new(group.boards, self.sampling.samples, verdicts)
        };
        let rows: Vec<UniquenessRow> = self.groups.iter().zip(tallies).map(row).collect();
        let with_decay = |row: &UniquenessRow| {
            let decay = fit_decay(&Vec::from_iter(
                rows.iter().filter(|other| other.boards().is_same_series(row.boards())),
            ));
            UniquenessRow {
                decay_per_cell: decay.map(|decay| decay.value),
                decay_low: decay.map(|decay| decay.low),
                decay_high: decay.map(|decay| decay.high),
                ..row.clone()
            }
        };
        rows.iter().map(with_decay).collect()
    }
}

impl UniquenessRow {
    fn new(Boards { kind, size, wrap, details }: Boards, samples: u64, [unique, unknown]: [u64; 2]) -> Self {
        Self {
            kind,
            size,
            wrap,
            samples,
            unique,
            unknown,
            share: rounded(unique as f64 / samples as f64),
            low: binomial_interval(unique, samples).0,
            high: binomial_interval(unique + unknown, samples).1,
            decay_per_cell: None,
            details,
            decay_low: None,
            decay_high: None,
        }
    }
}

/// Fits `decay_per_cell` to the rows of one curve. A tile near the border is less often ambiguous, so without the term
/// for the border the decay would seem to rise with the sizes chosen.
fn fit_decay(curve: &[&UniquenessRow]) -> Option<Estimate> {
    /// A smaller wrapped board has extra ambiguities that reach right round it, more on even sides than on odd ones.
    const MIN_WRAPPED_SIDE: u32 = 10;
    let height = |boards: Boards| boards.details.height.unwrap_or(boards.size);
    let points = usable_points(curve).into_iter();
    let regression = match curve.first()?.wrap? {
        true => {
            let large = points.filter(|&(boards, _)| boards.size.min(height(boards)) >= MIN_WRAPPED_SIDE);
            Regression::fit(&Vec::from_iter(large.map(|(boards, log)| ([-boards.area()], log))))
        }
        false => {
            let with_border = |(boards, log): (Boards, LogValue)| {
                ([f64::from(boards.size + height(boards)), -boards.area()], log)
            };
            Regression::fit(&Vec::from_iter(points.map(with_border)))
        }
    };
    Some(regression?.estimate()).filter(|decay| decay.low > decay.value / 2.0)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    const DECAY: f64 = 0.007;

    /// The decay that is fitted to boards on which ambiguities fall independently, away from a border 1.5 tiles wide.
    fn simulate(sizes: &[[u32; 2]], samples: u64, seed: u64) -> Option<Estimate> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let row = |&[size, height]: &[u32; 2]| {
            let share = (-DECAY * f64::from((size - 3) * (height - 3))).exp();
            let details = BoardDetails {
                tiles: Some((size * height).into()),
                height: Some(height),
                ..BoardDetails::default()
            };
            let unique = (0..samples).filter(|_| random.random_bool(share)).count() as u64;
            UniquenessRow::new(
                Boards { kind: PuzzleKind::Pipes, size, wrap: Some(false), details },
                samples,
                [unique, 0],
            )
        };
        let rows: Vec<UniquenessRow> = sizes.iter().map(row).collect();
        fit_decay(&Vec::from_iter(&rows))
    }

    #[test]
    fn the_interval_covers_the_decay_whichever_sizes_are_chosen() {
        let choices: [&[[u32; 2]]; 3] = [
            &[[5, 5], [10, 10], [15, 15]],
            &[[10, 10], [15, 15], [20, 20], [25, 25], [40, 40]],
            &[[30, 5], [20, 10], [12, 12], [20, 20]],
        ];
        for sizes in choices {
            let covers = |&seed: &u64| {
                simulate(sizes, 3000, seed).is_some_and(|decay| (decay.low..=decay.high).contains(&DECAY))
            };
            let covered = (0..300).filter(covers).count();
            assert!((275..=298).contains(&covered), "{sizes:?}: {covered} of 300");
        }
    }

    #[test]
    fn the_interval_covers_the_decay_of_wrapped_boards_despite_a_small_anomalous_size() {
        let covers = |&seed: &u64| {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            // The second number is the rate of the ambiguities that reach round the board.
            let rows = [(6, 0.3), (10, 0.0), (15, 0.0), (20, 0.0)].map(|(size, around): (u32, f64)| {
                let share = (-DECAY * f64::from(size * size) - around).exp();
                let details = BoardDetails {
                    tiles: Some((size * size).into()),
                    height: Some(size),
                    ..BoardDetails::default()
                };
                let unique = (0..3000).filter(|_| random.random_bool(share)).count() as u64;
                UniquenessRow::new(
                    Boards { kind: PuzzleKind::Pipes, size, wrap: Some(true), details },
                    3000,
                    [unique, 0],
                )
            });
            fit_decay(&rows.each_ref()).is_some_and(|decay| (decay.low..=decay.high).contains(&DECAY))
        };
        let covered = (0..300).filter(covers).count();
        assert!((275..=298).contains(&covered), "{covered} of 300");
    }

    #[test]
    fn sizes_that_cannot_support_a_decay_give_none() {
        assert!(simulate(&[[5, 5], [10, 10], [10, 10]], 3000, 1).is_none());
        assert!(simulate(&[[10, 8], [20, 8], [30, 8], [40, 8]], 3000, 1).is_none());
        assert!(simulate(&[[10, 10], [11, 11], [12, 12]], 300, 1).is_none());
    }
}
