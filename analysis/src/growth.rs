//! Fits laws of growth to a measure against size.

use pipsmith_puzzles::{Level, named_enum};
use pipsmith_solvers::RuleSet;
use schemars::JsonSchema;
use serde::Serialize;

use crate::regression::{LogValue, Regression};
use crate::statistics::{chi_squared_p_value, rounded};
use crate::{Boards, Factors, PuzzleKind, SizedRow, group_by};

/// With two sizes every law fits exactly.
const MIN_SIZES: usize = 3;

named_enum! {
    /// How a measure depends on size. The area is the number of tiles, or of dominoes.
    pub enum Law {
        /// scale x exp(rate x side)
        ExponentialSide = "exponential-side",
        /// scale x exp(rate x area)
        ExponentialArea = "exponential-area",
        /// scale x area ^ rate
        Power = "power",
    }
}

impl Law {
    /// The quantity that the logarithm of the measure is linear in.
    fn predictor(self, boards: Boards) -> f64 {
        match self {
            Self::ExponentialSide => boards.side(),
            Self::ExponentialArea => boards.area(),
            Self::Power => boards.area().ln(),
        }
    }
}

named_enum! {
    /// What a law is fitted to.
    pub enum Measure {
        /// The median of the backtracks to the first solution.
        Backtracks = "backtracks",
        /// The median effort.
        Effort = "effort",
        /// The share of raw boards that are unique.
        UniqueShare = "unique-share",
    }
}

/// What one curve measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Subject {
    /// The quantity.
    pub measure: Measure,
    /// For backtracks, the rules of the search.
    pub rules: Option<RuleSet>,
    /// For effort, the level of the puzzles.
    pub level: Option<Level>,
}

/// A row that is one point of a curve against size.
pub trait GrowthRow: SizedRow {
    /// What the row measures.
    fn subject(&self) -> Subject;
    /// The row's value, or `None` if its samples cannot give one with a known error.
    fn log_value(&self) -> Option<LogValue>;
}

/// One law, fitted to one curve by weighted least squares on the logarithms.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FitRow {
    /// Pipes or Pips.
    pub kind: PuzzleKind,
    /// For Pipes, whether the boards wrap.
    pub wrap: Option<bool>,
    /// What was fitted.
    #[serde(flatten)]
    pub subject: Subject,
    /// The law.
    pub law: Law,
    /// The rate or the power in the law.
    pub rate: f64,
    /// The low end of the 95% interval of `rate`. The interval is widened where the law fits badly.
    pub low: f64,
    /// The high end of the 95% interval of `rate`.
    pub high: f64,
    /// The constant factor in the law.
    pub scale: f64,
    /// The sum of the squared residuals, each in standard errors.
    pub chi_squared: f64,
    /// The number of sizes used, less two.
    pub degrees_of_freedom: usize,
    /// The chance of so bad a fit if the law were true. A small value rejects the law.
    pub p_value: f64,
    /// Whether this law has the least `chi_squared` of the three.
    pub best: bool,
    /// The sizes that were used.
    pub sizes: Vec<u32>,
    /// The sizes that were left out, because too many runs were censored, or the measure was too near 0.
    pub sizes_left_out: Vec<u32>,
    /// The other factors of the curve.
    #[serde(flatten)]
    pub factors: Factors,
}

impl FitRow {
    /// What the law predicts for these boards.
    pub fn predict(&self, boards: Boards) -> f64 {
        self.scale * (self.rate * self.law.predictor(boards)).exp()
    }

    /// Whether a row is a point of the curve that was fitted.
    pub fn is_about(&self, row: &impl GrowthRow) -> bool {
        let Boards { kind, wrap, details, .. } = row.boards();
        (kind, wrap, details.factors, row.subject()) == (self.kind, self.wrap, self.factors, self.subject)
    }
}

/// The rows that have a value, smallest first. Rows of one size come from the same boards, so only one is kept.
pub(crate) fn usable_points<R: GrowthRow>(curve: &[&R]) -> Vec<(Boards, LogValue)> {
    let mut points: Vec<_> = curve.iter().filter_map(|row| Some((row.boards(), row.log_value()?))).collect();
    points.sort_by_key(|(boards, _)| (boards.details.tiles, boards.size));
    points.dedup_by_key(|(boards, _)| *boards);
    points
}

/// Fits each law to each curve among the rows. A curve with fewer than three usable sizes gets no fit.
pub fn fit_growth<R: GrowthRow>(rows: &[R]) -> Vec<FitRow> {
    let curves = group_by(rows, |a, b| a.boards().is_same_series(b.boards()) && a.subject() == b.subject());
    curves.iter().flat_map(|curve| fit_curve(curve)).collect()
}

fn fit_curve<R: GrowthRow>(curve: &[&R]) -> Vec<FitRow> {
    let points = usable_points(curve);
    let fit = |&law: &Law| {
        let predicted: Vec<_> = points.iter().map(|&(boards, log)| ([law.predictor(boards)], log)).collect();
        let regression = Regression::fit(&predicted).filter(|_| points.len() >= MIN_SIZES)?;
        let rate = regression.estimate();
        let weights = predicted.iter().map(|(_, log)| log.error.powi(-2));
        let offsets = predicted.iter().map(|([x], log)| (log.value - rate.value * x) * log.error.powi(-2));
        let boards = curve[0].boards();
        Some(FitRow {
            kind: boards.kind,
            wrap: boards.wrap,
            subject: curve[0].subject(),
            law,
            rate: rate.value,
            low: rate.low,
            high: rate.high,
            scale: rounded((offsets.sum::<f64>() / weights.sum::<f64>()).exp()),
            chi_squared: rounded(regression.chi_squared),
            degrees_of_freedom: regression.degrees_of_freedom,
            p_value: chi_squared_p_value(regression.chi_squared, regression.degrees_of_freedom as f64)?,
            best: false,
            sizes: points.iter().map(|(boards, _)| boards.size).collect(),
            sizes_left_out: curve
                .iter()
                .filter(|row| row.log_value().is_none())
                .map(|row| row.boards().size)
                .collect(),
            factors: boards.details.factors,
        })
    };
    let mut fits: Vec<FitRow> = Law::ALL.iter().filter_map(fit).collect();
    if let Some(best) = fits.iter_mut().min_by(|a, b| a.chi_squared.total_cmp(&b.chi_squared)) {
        best.best = true;
    }
    fits
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::statistics::log_median;
    use crate::tally::Histogram;
    use crate::{BoardDetails, PuzzleKind};

    struct Simulated(Boards, Option<LogValue>);

    impl SizedRow for Simulated {
        fn boards(&self) -> Boards {
            self.0
        }
    }

    impl GrowthRow for Simulated {
        fn subject(&self) -> Subject {
            Subject { measure: Measure::Backtracks, rules: None, level: None }
        }

        fn log_value(&self) -> Option<LogValue> {
            self.1
        }
    }

    /// Whole numbers with a log-logistic tail that grows heavier with size, cut off at 3,000.
    fn simulate(law: Law, scale: f64, rate: f64, seed: u64) -> Vec<FitRow> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let rows = [15, 20, 25, 30, 40, 50, 70].map(|size: u32| {
            let details = BoardDetails {
                tiles: Some((size * size).into()),
                height: Some(size),
                ..BoardDetails::default()
            };
            let boards = Boards { kind: PuzzleKind::Pipes, size, wrap: Some(true), details };
            let median = scale * (rate * law.predictor(boards)).exp();
            let mut runs = Histogram::default();
            for _ in 0..300 {
                let rank: f64 = random.random();
                let run = median * (rank / (1.0 - rank)).powf(0.3 + f64::from(size) / 60.0);
                runs.add(if run > 3000.0 { u32::MAX } else { run.round() as u32 }, 1);
            }
            Simulated(boards, log_median(&runs, |value| value))
        });
        fit_growth(&rows)
    }

    #[test]
    fn the_true_law_wins_and_its_interval_covers_its_rate_despite_censoring() {
        for (law, scale, rate) in [
            (Law::ExponentialSide, 0.7, 0.13),
            (Law::ExponentialArea, 3.0, 0.0024),
            (Law::Power, 0.0001, 2.0),
        ] {
            let fits: Vec<FitRow> = (0..300)
                .flat_map(|seed| simulate(law, scale, rate, seed))
                .filter(|fit| fit.law == law)
                .collect();
            let share =
                |holds: &dyn Fn(&FitRow) -> bool| fits.iter().filter(|fit| holds(fit)).count() as f64 / 300.0;
            let covered = share(&|fit| (fit.low..=fit.high).contains(&rate));
            assert!((0.92..0.995).contains(&covered), "{law}: {covered}");
            assert!(share(&|fit| fit.best) > 0.95 && share(&|fit| fit.p_value < 0.05) < 0.1, "{law}");
            assert!(share(&|fit| (fit.scale / scale).ln().abs() < 0.7) > 0.9, "{law}");
            assert!(law == Law::Power || share(&|fit| fit.sizes_left_out == [70]) > 0.95, "{law}");
        }
    }
}
