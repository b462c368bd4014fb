//! Intervals and tests. Every interval is 95%.

use statrs::distribution::{Beta, Binomial, ChiSquared, ContinuousCDF, DiscreteCDF, Normal};

use crate::tally::Histogram;

pub(crate) const Z_95: f64 = 1.959_964;
const TAIL: f64 = 0.025;

/// Six significant digits: more than any sample supports, and the same on every platform.
pub(crate) fn rounded(value: f64) -> f64 {
    format!("{value:.5e}").parse().unwrap_or(value)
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

/// The ranks, from 1, of a quantile and of the order statistics that bracket it.
pub(crate) fn quantile_ranks(share: f64, samples: u64) -> [u64; 3] {
    let rank = (share * samples as f64).ceil() as u64;
    let Ok(below) = Binomial::new(share, samples) else { return [rank; 3] };
    let first_past = |p| {
        let (mut low, mut high) = (0, samples);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if below.cdf(middle) < p { (middle + 1, high) } else { (low, middle) };
        }
        low
    };
    [rank.max(1), first_past(TAIL).clamp(1, rank.max(1)), first_past(1.0 - TAIL) + 1]
}

/// The chance of a statistic at least this large.
pub(crate) fn chi_squared_tail(statistic: f64, freedom: f64) -> Option<f64> {
    ChiSquared::new(freedom).ok().map(|distribution| rounded(distribution.sf(statistic.max(0.0))))
}

/// The two-sided chance of a standard normal value this far out.
pub(crate) fn normal_tails(z: f64) -> f64 {
    rounded(2.0 * Normal::standard().sf(z.abs()))
}

/// Mann-Whitney: the chance that a draw from `first` beats one from `second`, ties counting half, and
/// the two-sided p-value of that differing from one half.
pub(crate) fn rank_test(first: &Histogram, second: &Histogram) -> (f64, f64) {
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
        if variance > 1e-9 { normal_tails((wins - m * n / 2.0) / variance.sqrt()) } else { 1.0 },
    )
}

/// The slope of a weighted least-squares line through `(x, y, weight)` points.
pub(crate) fn slope(points: &[(f64, f64, f64)]) -> Option<f64> {
    let sum = |term: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(x, y, weight)| weight * term(x, y)).sum::<f64>()
    };
    let mean_x = sum(&|x, _| x) / sum(&|_, _| 1.0);
    let mean_y = sum(&|_, y| y) / sum(&|_, _| 1.0);
    let spread = sum(&|x, _| (x - mean_x).powi(2));
    (spread > 1e-9).then(|| rounded(sum(&|x, y| (x - mean_x) * (y - mean_y)) / spread))
}

#[cfg(test)]
mod tests {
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
        assert_eq!(quantile_ranks(0.5, 100), [50, 40, 61]);
    }

    #[test]
    fn the_rank_test_counts_ties_as_half() {
        assert_eq!(rank_test(&histogram(&[1, 2]), &histogram(&[1, 0])).0, 0.875);
        assert_eq!(rank_test(&histogram(&[3, 3]), &histogram(&[3, 3])), (0.5, 1.0));
    }
}
