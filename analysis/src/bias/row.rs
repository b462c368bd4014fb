//! What is reported of one sampler.

use serde::Serialize;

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
    /// The KL divergence of the sample from uniform: that of the sampler, plus noise.
    pub kl: Option<f64>,
    /// The `kl` that a perfect sampler shows on average, in so many samples.
    pub noise_floor: Option<f64>,
    /// The divergence of the sampler, with the noise taken out; `None` with fewer than `samples_needed`.
    /// An estimate of 0 is as likely to fall below it as above.
    pub kl_corrected: Option<f64>,
    /// The low end of the 95% interval of `kl_corrected`.
    pub low: Option<f64>,
    /// The high end.
    pub high: Option<f64>,
    /// Pearson's statistic against uniform.
    pub chi_squared: Option<f64>,
    /// The chance that a uniform sampler would give a larger one; `None` if the samples are too few.
    pub p_value: Option<f64>,
    /// As `kl`, but over puzzles, where one with k solutions is drawn k times as often.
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
    /// The fewest samples that give a `kl_corrected`: five for each tree.
    pub samples_needed: Option<u64>,
    /// `kl_puzzles` with the noise taken out; `None` with fewer than five samples for each puzzle.
    pub puzzles_corrected: Option<f64>,
    /// The low end of its 95% interval.
    pub puzzles_low: Option<f64>,
    /// The high end.
    pub puzzles_high: Option<f64>,
    /// `kl_reweighted` with the noise taken out.
    pub reweighted_corrected: Option<f64>,
    /// The low end of its 95% interval.
    pub reweighted_low: Option<f64>,
    /// The high end.
    pub reweighted_high: Option<f64>,
    /// How far the 95% interval of a tile share reaches on each side, for the least certain of the four.
    pub share_margin: Option<f64>,
}
