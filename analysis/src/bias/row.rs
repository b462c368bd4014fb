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
