//! The result row of the bias analysis.

use pipsmith_puzzles::pipes::Lattice;
use schemars::JsonSchema;
use serde::Serialize;

/// The bias of one sampler. Divergences are in nats, and are `None` where there are too many trees to list.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BiasRow {
    /// The sampler, or `input` for boards that were read. It comes with `+repair` or `+reject` where uniqueness was asked for.
    pub sampler: String,
    /// The board's width and height, such as `3x3`.
    pub size: String,
    /// Whether the boards wrap.
    pub wrap: bool,
    /// Boards drawn.
    pub samples: u64,
    /// The number of trees that a uniform sampler would choose among.
    pub trees: Option<u64>,
    /// The KL divergence of the sample from uniform: the sampler's divergence plus sampling noise.
    pub kl: Option<f64>,
    /// The mean `kl` of a perfectly uniform sampler, with this many samples.
    pub noise_floor: Option<f64>,
    /// The bias-corrected estimate of the sampler's divergence; `None` with fewer than `samples_needed` samples.
    /// If the true divergence is 0, the estimate is as likely to be negative as positive.
    pub kl_corrected: Option<f64>,
    /// The low end of the 95% interval of `kl_corrected`.
    pub low: Option<f64>,
    /// The high end of the 95% interval of `kl_corrected`.
    pub high: Option<f64>,
    /// Pearson's statistic against uniform.
    pub chi_squared: Option<f64>,
    /// The p-value of `chi_squared` for a uniform sampler; `None` if there are too few samples.
    pub p_value: Option<f64>,
    /// Like `kl`, but over puzzles. A puzzle with k solutions is drawn k times as often as a unique puzzle.
    pub kl_puzzles: Option<f64>,
    /// Like `kl_puzzles`, but with each sample weighted by 1 / k.
    pub kl_reweighted: Option<f64>,
    /// The share of tiles with one pipe.
    pub ends: f64,
    /// The share of tiles with two opposite pipes.
    pub straights: f64,
    /// The share of tiles with two pipes that are not opposite.
    pub corners: f64,
    /// The share of tiles with three or more pipes.
    pub tees: f64,
    /// The largest difference between one of the four tile shares and the same share for the `chain` sampler.
    pub share_gap: Option<f64>,
    /// The p-value of the most significant difference from `chain`, Bonferroni-corrected for the four shares.
    pub share_p_value: Option<f64>,
    /// The share of tiles whose shape repair changed.
    pub changed: Option<f64>,
    /// The fewest samples that give a `kl_corrected`: five for each tree.
    pub samples_needed: Option<u64>,
    /// The bias-corrected `kl_puzzles`; `None` with fewer than five samples for each puzzle.
    pub puzzles_corrected: Option<f64>,
    /// The low end of the 95% interval of `puzzles_corrected`.
    pub puzzles_low: Option<f64>,
    /// The high end of the 95% interval of `puzzles_corrected`.
    pub puzzles_high: Option<f64>,
    /// The bias-corrected `kl_reweighted`.
    pub reweighted_corrected: Option<f64>,
    /// The low end of the 95% interval of `reweighted_corrected`.
    pub reweighted_low: Option<f64>,
    /// The high end of the 95% interval of `reweighted_corrected`.
    pub reweighted_high: Option<f64>,
    /// The half-width of the widest 95% interval among the four tile shares.
    pub share_margin: Option<f64>,
    /// The lattice.
    pub grid: Lattice,
    /// Whether uniform means over the unique puzzles alone.
    pub unique: bool,
}

impl BiasRow {
    /// The `sampler` of boards that were read.
    pub const INPUT: &str = "input";
}
