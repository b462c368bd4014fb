//! Estimates the KL divergence of a sampler from the uniform distribution, given a finite sample.

use statrs::distribution::{Binomial, Discrete};
use statrs::function::gamma::digamma;

use crate::statistics::{Estimate, Z_95, chi_squared_p_value};

/// With fewer samples per outcome, too many outcomes are never seen for an estimate to mean anything.
pub(super) const MIN_SAMPLES_PER_OUTCOME: u64 = 5;
/// Pearson's statistic is approximately chi-squared once samples² / outcomes reaches this value.
const CHI_SQUARED_THRESHOLD: f64 = 100.0;
/// Above this many samples per outcome, two terms of a series give the noise floor to six digits.
const SERIES_THRESHOLD: f64 = 10_000.0;

/// A tree or a puzzle that a sampler can draw.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    /// How many times the outcome was drawn.
    pub seen: u64,
    /// The weight of each of those draws.
    pub weight: f64,
}

/// The observed count of every possible outcome, including the outcomes that were never drawn.
pub(super) struct Sample {
    outcomes: Vec<Outcome>,
    size: f64,
    total_weight: f64,
}

impl Sample {
    pub fn of(outcomes: impl Iterator<Item = Outcome>) -> Self {
        let outcomes: Vec<Outcome> = outcomes.collect();
        let size = outcomes.iter().map(|outcome| outcome.seen as f64).sum();
        let total_weight = outcomes.iter().map(|outcome| outcome.seen as f64 * outcome.weight).sum();
        Self { outcomes, size, total_weight }
    }

    pub fn unweighted(counts: impl Iterator<Item = u64>) -> Self {
        Self::of(counts.map(|seen| Outcome { seen, weight: 1.0 }))
    }

    fn outcome_count(&self) -> f64 {
        self.outcomes.len() as f64
    }

    /// An outcome's weight, scaled so that the mean weight of a draw is 1.
    fn relative_weight(&self, outcome: &Outcome) -> f64 {
        outcome.weight * self.size / self.total_weight
    }

    fn share(&self, outcome: &Outcome) -> f64 {
        outcome.seen as f64 * outcome.weight / self.total_weight
    }

    fn seen(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| outcome.seen > 0)
    }

    /// The plug-in estimate: the divergence of the sample itself, which is the sampler's plus sampling noise.
    pub fn divergence(&self) -> f64 {
        self.seen()
            .map(|outcome| self.share(outcome))
            .map(|share| share * (share * self.outcome_count()).ln())
            .sum()
    }

    /// The bias-corrected divergence of the sampler, or `None` if there are too few samples.
    ///
    /// This is Grassberger's estimator, which replaces the logarithm of each count with its digamma. In N
    /// samples, an outcome with probability p still adds a bias between 0 and exp(-Np) / N, where exp(-Np)
    /// is the probability that the outcome is never seen. So 1 / 2N is subtracted for each unseen outcome,
    /// and the interval is widened by the same amount.
    pub fn estimate(&self) -> Option<Estimate> {
        if self.size < MIN_SAMPLES_PER_OUTCOME as f64 * self.outcome_count() {
            return None;
        }
        let term = |outcome: &Outcome| {
            let log_chance = digamma(outcome.seen as f64) - digamma(self.size);
            self.share(outcome) * (log_chance + (self.relative_weight(outcome) * self.outcome_count()).ln())
        };
        let unseen = self.outcomes.iter().filter(|outcome| outcome.seen == 0);
        let unseen_bias =
            unseen.map(|outcome| self.relative_weight(outcome)).sum::<f64>() / (2.0 * self.size);
        let value = self.seen().map(term).sum::<f64>() - unseen_bias;
        Some(Estimate::with_margin(value, Z_95 * self.variance().sqrt() + unseen_bias))
    }

    /// The variance of the estimate, by the delta method. The second-order term is included because the
    /// first-order term vanishes for a uniform sampler.
    fn variance(&self) -> f64 {
        let divergence = self.divergence();
        let deviation = |outcome: &Outcome| {
            let log_ratio = (self.share(outcome) * self.outcome_count()).ln() - divergence;
            outcome.seen as f64 / self.size * (self.relative_weight(outcome) * log_ratio).powi(2)
        };
        let squares: f64 = self.outcomes.iter().map(|outcome| self.relative_weight(outcome).powi(2)).sum();
        let freedom = (squares - 1.0).max(0.0);
        // Noise alone spreads the shares by freedom / N, which must not be counted twice.
        let spread = (self.seen().map(deviation).sum::<f64>() - freedom / self.size).max(0.0);
        spread / self.size + freedom / (2.0 * self.size * self.size)
    }

    /// The mean of [`Self::divergence`] over unweighted samples of this size from a uniform sampler.
    pub fn noise_floor(&self) -> f64 {
        let outcome_count = self.outcome_count();
        let expected = self.size / outcome_count;
        if outcome_count < 2.0 || expected > SERIES_THRESHOLD {
            return (outcome_count - 1.0) / (2.0 * self.size)
                * (1.0 + (outcome_count + 1.0) / (6.0 * self.size));
        }
        let Ok(counts) = Binomial::new(1.0 / outcome_count, self.size as u64) else { return 0.0 };
        // Subtracting ratio - 1, whose mean is 0, makes every term non-negative. That avoids cancellation.
        let term = |count: u64| {
            let ratio = count as f64 / expected;
            let entropy = if count == 0 { 0.0 } else { ratio * ratio.ln() };
            counts.pmf(count) * (entropy - (ratio - 1.0))
        };
        let max_count = expected + 12.0 * expected.sqrt() + 30.0;
        (0..=max_count.min(self.size) as u64).map(term).sum()
    }

    /// Pearson's statistic against uniform.
    pub fn chi_squared(&self) -> f64 {
        let squares: f64 = self.seen().map(|outcome| (outcome.seen as f64).powi(2)).sum();
        squares * self.outcome_count() / self.size - self.size
    }

    /// The p-value of [`Self::chi_squared`] for a uniform sampler, or `None` if there are too few samples.
    pub fn p_value(&self) -> Option<f64> {
        let is_reliable = self.size * self.size >= CHI_SQUARED_THRESHOLD * self.outcome_count();
        chi_squared_p_value(self.chi_squared(), self.outcome_count() - 1.0).filter(|_| is_reliable)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// Draws a sample in which outcome i has a probability proportional to `odds[i]`.
    fn draw(odds: &[usize], weights: &[f64], size: usize, random: &mut ChaCha8Rng) -> Sample {
        let urn: Vec<usize> = odds.iter().enumerate().flat_map(|(nth, &odds)| vec![nth; odds]).collect();
        let mut seen = vec![0; odds.len()];
        (0..size).for_each(|_| seen[urn[random.random_range(0..urn.len())]] += 1);
        Sample::of(seen.into_iter().zip(weights).map(|(seen, &weight)| Outcome { seen, weight }))
    }

    fn coverage(odds: &[usize], weights: &[f64], size: usize) -> f64 {
        const RUNS: u64 = 1000;
        let masses: Vec<f64> = odds.iter().zip(weights).map(|(&odds, weight)| odds as f64 * weight).collect();
        let shares = masses.iter().map(|mass| mass / masses.iter().sum::<f64>()).filter(|&share| share > 0.0);
        let truth: f64 = shares.map(|share| share * (share * odds.len() as f64).ln()).sum();
        let covers = |&run: &u64| {
            let estimate = draw(odds, weights, size, &mut ChaCha8Rng::seed_from_u64(run)).estimate().unwrap();
            (estimate.low..=estimate.high).contains(&truth)
        };
        (0..RUNS).filter(covers).count() as f64 / RUNS as f64
    }

    fn repeated<T: Copy>(pattern: &[T]) -> Vec<T> {
        pattern.iter().copied().cycle().take(180).collect()
    }

    #[test]
    fn intervals_cover_the_truth_about_95_times_in_100() {
        let cases: [(&[usize], &[f64]); 6] = [
            (&[1], &[1.0]),
            (&[9, 10, 11], &[1.0]),
            (&[1, 2, 6], &[1.0]),
            (&[1, 2, 4], &[1.0, 0.5, 0.25]),
            (&[2, 3, 9], &[1.0, 0.5, 0.25]),
            (&[49, 50, 51], &[1.0]),
        ];
        for (odds, weights) in cases {
            for size in [4000, 20_000] {
                let share = coverage(&repeated(odds), &repeated(weights), size);
                assert!((0.93..0.975).contains(&share), "{odds:?}, {weights:?}, {size}: {share}");
            }
        }
    }

    #[test]
    fn unseen_outcomes_make_an_interval_wider_and_never_wrong() {
        for odds in [&[1][..], &[1, 2, 6], &[1, 1, 30], &[0, 1, 1]] {
            let share = coverage(&repeated(odds), &repeated(&[1.0]), 900);
            assert!(share > 0.93, "{odds:?}: {share}");
        }
        assert!(
            draw(&repeated(&[1]), &repeated(&[1.0]), 899, &mut ChaCha8Rng::seed_from_u64(0))
                .estimate()
                .is_none()
        );
    }

    #[test]
    fn the_noise_floor_is_what_a_uniform_sampler_shows() {
        let (odds, weights) = (repeated(&[1]), repeated(&[1.0]));
        for size in [1, 20, 180, 3000] {
            let samples =
                (0..2000).map(|run| draw(&odds, &weights, size, &mut ChaCha8Rng::seed_from_u64(run)));
            let ratios = samples.map(|sample| sample.divergence() / sample.noise_floor());
            let mean = ratios.sum::<f64>() / 2000.0;
            assert!((mean - 1.0).abs() < 0.01, "{size}: {mean}");
        }
        let floor = |each: u64| Sample::unweighted([each; 4].into_iter()).noise_floor() * each as f64;
        assert!((floor(10_000) / floor(10_001) - 1.0).abs() < 1e-6);
    }
}
