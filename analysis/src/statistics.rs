//! Confidence intervals and significance tests. Every interval is at the 95% level.

use statrs::distribution::{Beta, Binomial, ChiSquared, ContinuousCDF, DiscreteCDF, Normal, StudentsT};

use crate::censoring::CENSORED;
use crate::regression::LogValue;
use crate::tally::Histogram;

/// The two-sided 95% critical value of the standard normal distribution.
pub(crate) const Z_95: f64 = 1.959_964;
/// The probability in each tail outside an interval.
const TAIL: f64 = 0.025;
/// With fewer samples, a p-value from a normal approximation is too often far too small.
pub(crate) const MIN_SAMPLES_TO_TEST: u64 = 10;

/// Rounds to six significant digits. No sample supports more, and rounding hides differences between platforms.
pub(crate) fn rounded(value: f64) -> f64 {
    format!("{value:.5e}").parse().unwrap_or(value)
}

/// A value with its interval, all rounded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn with_margin(value: f64, margin: f64) -> Self {
        Self::back_transformed(|same| same, value, margin)
    }

    /// Takes a value and a margin on a transformed scale, and maps them back with the increasing function `inverse`.
    pub fn back_transformed(inverse: impl Fn(f64) -> f64, value: f64, margin: f64) -> Self {
        let [value, low, high] = [value, value - margin, value + margin].map(|end| rounded(inverse(end)));
        Self { value, low, high }
    }
}

/// The Clopper-Pearson interval for a share.
pub(crate) fn binomial_interval(hits: u64, samples: u64) -> (f64, f64) {
    let quantile = |a: u64, b: u64, p| {
        let beta = Beta::new(a as f64, b as f64).ok()?;
        let halve = |(low, high): (f64, f64), _| {
            let middle = low.midpoint(high);
            if beta.cdf(middle) < p { (middle, high) } else { (low, middle) }
        };
        Some(rounded((0..64).fold((0.0, 1.0), halve).0))
    };
    let misses = samples.saturating_sub(hits);
    (quantile(hits, misses + 1, TAIL).unwrap_or(0.0), quantile(hits + 1, misses, 1.0 - TAIL).unwrap_or(1.0))
}

/// A quantile, and the order statistics that bracket it. An end that would lie beyond the sample is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quantile {
    pub value: Option<u32>,
    pub low: Option<u32>,
    pub high: Option<u32>,
}

impl Quantile {
    pub fn of(values: &Histogram, share: f64) -> Self {
        let samples = values.total();
        let below = Binomial::new(share, samples).ok();
        let binomial_quantile = |p| {
            let (mut low, mut high) = (0, samples);
            while low < high {
                let middle = low.midpoint(high);
                let is_short = below.is_some_and(|below| below.cdf(middle) < p);
                (low, high) = if is_short { (middle + 1, high) } else { (low, middle) };
            }
            low
        };
        let at = |rank: u64| values.at_rank(rank).filter(|_| rank > 0);
        Self {
            value: at((share * samples as f64).ceil() as u64),
            low: at(binomial_quantile(TAIL)),
            high: at(binomial_quantile(1.0 - TAIL).saturating_add(1)),
        }
    }
}

/// The half-width, in standard errors, of the interval of a mean of this many samples. `None` for one sample.
pub(crate) fn t_critical_value(samples: u64) -> Option<f64> {
    Some(student(samples)?.inverse_cdf(1.0 - TAIL))
}

/// The two-sided p-value of a mean of this many samples that is `errors` standard errors from its expectation.
pub(crate) fn t_test_p_value(errors: f64, samples: u64) -> Option<f64> {
    Some(rounded(2.0 * student(samples)?.sf(errors.abs())))
}

fn student(samples: u64) -> Option<StudentsT> {
    // With more degrees of freedom the distribution is normal to four digits, and `statrs` loses accuracy.
    const MAX_DEGREES_OF_FREEDOM: u64 = 100_000;
    StudentsT::new(0.0, 1.0, samples.saturating_sub(1).min(MAX_DEGREES_OF_FREEDOM) as f64).ok()
}

/// The probability of a chi-squared statistic at least this large, with `freedom` degrees of freedom.
pub(crate) fn chi_squared_p_value(statistic: f64, freedom: f64) -> Option<f64> {
    ChiSquared::new(freedom).ok().map(|distribution| rounded(distribution.sf(statistic.max(0.0))))
}

/// The two-sided p-value of a standard normal statistic.
pub(crate) fn normal_p_value(z: f64) -> f64 {
    rounded(2.0 * Normal::standard().sf(z.abs()))
}

/// The Mann-Whitney U test. Returns the probability that a draw from `first` exceeds a draw from `second`, with
/// ties counting half, and the two-sided p-value for the hypothesis that this probability is one half.
pub(crate) fn mann_whitney_test(first: &Histogram, second: &Histogram) -> (f64, f64) {
    let m = first.total() as f64;
    let n = second.total() as f64;
    let mut both = second.clone();
    first.iter().for_each(|(value, times)| both.add(value, times));
    let mut wins = 0.0;
    let mut passed = 0.0;
    let mut ties = 0.0;
    for (value, times) in both.iter() {
        let own = first.times(value) as f64;
        let other = second.times(value) as f64;
        wins += own * (passed + other / 2.0);
        passed += other;
        ties += (times as f64).powi(3) - times as f64;
    }
    let variance = m * n / 12.0 * (m + n + 1.0 - ties / ((m + n) * (m + n - 1.0)));
    (
        rounded(wins / (m * n)),
        if variance > 1e-9 { normal_p_value((wins - m * n / 2.0) / variance.sqrt()) } else { 1.0 },
    )
}

/// The probability that [`mann_whitney_test`] gives, with DeLong's interval computed on the logit scale. `None` if
/// the estimated variance is 0, as when all samples are equal.
pub(crate) fn probability_of_superiority(first: &Histogram, second: &Histogram) -> Option<Estimate> {
    // The moments of DeLong's placement values: for each value of `own`, the share of `other` that it exceeds.
    let placements = |own: &Histogram, other: &Histogram| {
        let mut others = other.iter().peekable();
        let mut passed = 0;
        let mut moments = Moments::default();
        for (value, times) in own.iter() {
            while let Some((_, lower)) = others.next_if(|&(other_value, _)| other_value < value) {
                passed += lower;
            }
            moments.add((passed as f64 + other.times(value) as f64 / 2.0) / other.total() as f64, times);
        }
        moments
    };
    let wins = placements(first, second);
    let chance = wins.mean()?;
    let variance = wins.variance_of_mean()? + placements(second, first).variance_of_mean()?;
    let margin = Z_95 * variance.sqrt() / (chance * (1.0 - chance));
    let logistic = |logit: f64| 1.0 / (1.0 + (-logit).exp());
    (variance > 1e-15).then(|| Estimate::back_transformed(logistic, (chance / (1.0 - chance)).ln(), margin))
}

/// Running sums, for a mean and its interval.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    pub count: u64,
    sum: f64,
    squares: f64,
}

impl Moments {
    pub fn add(&mut self, value: f64, times: u64) {
        self.count += times;
        self.sum += value * times as f64;
        self.squares += value * value * times as f64;
    }

    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    pub fn mean(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    fn variance_of_mean(self) -> Option<f64> {
        let count = self.count as f64;
        let squared_deviations = (self.squares - self.sum * self.mean()?).max(0.0);
        (self.count > 1).then(|| squared_deviations / (count - 1.0) / count)
    }

    /// The half-width of the interval of the mean.
    pub fn margin(self) -> Option<f64> {
        Some(t_critical_value(self.count)? * self.variance_of_mean()?.sqrt())
    }
}

/// Spearman's correlation, with Bonett and Wright's interval. `None` if the pairs are too few, or one side is constant.
pub(crate) fn rank_correlation(pairs: &[[u64; 2]]) -> Option<Estimate> {
    let count = pairs.len() as f64;
    let [xs, ys] = [0, 1].map(|side| {
        let mut sorted: Vec<u64> = pairs.iter().map(|pair| pair[side]).collect();
        sorted.sort_unstable();
        let centred_rank = |pair: &[u64; 2]| {
            let below = sorted.partition_point(|&other| other < pair[side]);
            let up_to = sorted.partition_point(|&other| other <= pair[side]);
            ((below + up_to) as f64 - count) / 2.0
        };
        pairs.iter().map(centred_rank).collect::<Vec<f64>>()
    });
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let scale = (product(&xs, &xs) * product(&ys, &ys)).sqrt();
    (pairs.len() as u64 >= MIN_SAMPLES_TO_TEST && scale > 0.0).then(|| {
        let rho = (product(&xs, &ys) / scale).clamp(-1.0, 1.0);
        Estimate::back_transformed(
            f64::tanh,
            rho.atanh(),
            Z_95 * ((1.0 + rho * rho / 2.0) / (count - 3.0)).sqrt(),
        )
    })
}

/// The median of whole numbers as a logarithm, after `decode`, with Woodruff's standard error. Each number stands for
/// the unit interval around it, so that small counts give a smooth estimate. Censored values only
/// count as large. `None` if the median is 0, or too near the censored values, or the samples are too few.
pub(crate) fn log_median(values: &Histogram, decode: impl Fn(f64) -> f64) -> Option<LogValue> {
    /// The error is read off this many standard errors either side of the median. A wide window makes it steadier.
    const WINDOW: f64 = 2.5;
    const MIN_SAMPLES: u64 = 20;
    let samples = Some(values.total()).filter(|&samples| samples >= MIN_SAMPLES)? as f64;
    let at = |errors: f64| {
        let mut rank = samples / 2.0 + errors * samples.sqrt() / 2.0;
        let (value, times) = values.iter().find(|&(_, times)| {
            rank -= times as f64;
            rank <= 0.0
        })?;
        (value != CENSORED).then(|| f64::from(value) + 0.5 + rank / times as f64)
    };
    let log = |number: f64| decode(number).ln();
    let median = at(0.0).filter(|&median| median > 0.5)?;
    let sampling_error = (log(at(WINDOW)?) - log(at(-WINDOW)?)) / (2.0 * WINDOW);
    // Where a count lies within its unit interval is a convention, whose standard deviation is part of the error.
    let rounding_error = log(median + 12_f64.sqrt().recip()) - log(median);
    Some(LogValue { value: log(median), error: sampling_error.hypot(rounding_error) })
        .filter(|log| log.error.is_normal())
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn histogram(values: &[u32]) -> Histogram {
        let mut histogram = Histogram::default();
        values.iter().for_each(|&value| histogram.add(value, 1));
        histogram
    }

    #[test]
    fn intervals_match_closed_forms_and_tables() {
        let (low, high) = binomial_interval(0, 10);
        assert_eq!(low, 0.0);
        assert!((high - (1.0 - 0.025_f64.powf(0.1))).abs() < 1e-5);
        assert_eq!(binomial_interval(10, 10).1, 1.0);
        assert!((t_critical_value(10).unwrap() - 2.262_157).abs() < 1e-5);
        assert_eq!(t_critical_value(1), None);
    }

    #[test]
    fn a_quantile_has_no_bound_that_its_sample_cannot_give() {
        let of_ranks = |samples, share| {
            let quantile = Quantile::of(&histogram(&Vec::from_iter(1..=samples)), share);
            [quantile.low, quantile.value, quantile.high]
        };
        assert_eq!(of_ranks(100, 0.5), [Some(40), Some(50), Some(61)]);
        // All five lie above the median once in 32 times, which is more than 2.5 in 100.
        assert_eq!(of_ranks(5, 0.5), [None, Some(3), None]);
        assert_eq!(of_ranks(6, 0.5), [Some(1), Some(3), Some(6)]);
        assert_eq!(of_ranks(1, 0.9), [None, Some(1), None]);
        assert_eq!(of_ranks(0, 0.5), [None; 3]);
    }

    /// The share of 1,000 simulated experiments in which `covers` holds.
    fn coverage(covers: impl Fn(&mut ChaCha8Rng) -> bool) -> f64 {
        (0..1000).filter(|&run| covers(&mut ChaCha8Rng::seed_from_u64(run))).count() as f64 / 1000.0
    }

    fn draws(count: usize, below: usize, random: &mut ChaCha8Rng) -> Vec<u32> {
        (0..count).map(|_| random.random_range(0..below) as u32).collect()
    }

    #[test]
    fn each_kind_of_interval_covers_the_truth_about_95_times_in_100() {
        let holds = |estimate: Estimate, truth| (estimate.low..=estimate.high).contains(&truth);
        let share = coverage(|random| {
            let hits = draws(400, 10, random).iter().filter(|&&draw| draw < 3).count();
            let (low, high) = binomial_interval(hits as u64, 400);
            (low..=high).contains(&0.3)
        });
        let quantile = coverage(|random| {
            let quantile = Quantile::of(&histogram(&draws(400, 1_000_000, random)), 0.9);
            (quantile.low..=quantile.high).contains(&Some(900_000))
        });
        // A draw below 10 beats one below 5 with a chance of 0.75, ties counting half.
        let chance = coverage(|random| {
            let (first, second) = (histogram(&draws(100, 10, random)), histogram(&draws(100, 5, random)));
            holds(probability_of_superiority(&first, &second).unwrap(), 0.75)
        });
        let mean = coverage(|random| {
            let mut moments = Moments::default();
            draws(12, 101, random).into_iter().for_each(|draw| moments.add(draw.into(), 1));
            (moments.mean().unwrap() - 50.0).abs() <= moments.margin().unwrap()
        });
        // For uniform x and y, the rank correlation of x with x + y is 0.7.
        let correlation = coverage(|random| {
            let terms = draws(80, 1 << 20, random).into_iter().zip(draws(80, 1 << 20, random));
            let pairs: Vec<_> = terms.map(|(x, y)| [x.into(), (x + y).into()]).collect();
            holds(rank_correlation(&pairs).unwrap(), 0.7)
        });
        let all = [share, quantile, chance, mean, correlation];
        assert!(all.iter().all(|covered| (0.93..0.985).contains(covered)), "{all:?}");
    }

    #[test]
    fn the_rank_test_counts_ties_as_half() {
        assert_eq!(mann_whitney_test(&histogram(&[1, 2]), &histogram(&[1, 0])).0, 0.875);
        assert_eq!(mann_whitney_test(&histogram(&[3, 3]), &histogram(&[3, 3])), (0.5, 1.0));
    }
}
