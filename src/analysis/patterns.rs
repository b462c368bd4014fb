//! The count of the kinds of ambiguous cluster.

use pipsmith_analysis::PatternStudy;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Conditions, FactorOptions, PatternRow, SamplingOptions, run};
use crate::options::{Size, Whole};
use crate::{Error, Limits, Pipes};

const USUAL_SIZE: Size = Size { width: 30, height: 30 };
const USUAL_SAMPLES: u64 = 500;
const USUAL_PICTURES: usize = 8;

/// The options of the study of ambiguous clusters. Each factor takes one value.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct PatternOptions {
    /// A side length, or WIDTHxHEIGHT. The default is 30.
    #[cfg_attr(feature = "cli", arg(long, short))]
    pub size: Option<Size>,
    /// Join opposite borders.
    #[cfg_attr(feature = "cli", arg(long, short))]
    pub wrap: bool,
    /// The other factors of the boards.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub factors: FactorOptions,
    /// How to draw the boards.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub sampling: SamplingOptions,
    /// How many of the commonest kinds a chart draws. The default is 8. Tables have every kind.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub pictures: Option<Whole<1, 1000>>,
}

impl PatternOptions {
    /// Counts the clusters. Returns the row `all` and a row for each kind, with the conditions of the run.
    pub fn run(&self, seed: u64, limits: &Limits) -> Result<(Vec<PatternRow>, Conditions), Error> {
        if let Some((option, _)) = self.factors.lengths().into_iter().find(|&(_, values)| values > 1) {
            return Err(Error::refused(format!("patterns are counted for one value of {option} at a time"))
                .with_option(option));
        }
        let Size { width, height } = self.size.unwrap_or(USUAL_SIZE);
        let layout = Pipes::recipe()
            .width(width)
            .height(height)
            .grid(self.factors.first_grid())
            .wrap(self.wrap)
            .pipes
            .layout()?;
        let samples = self.sampling.samples.map_or(USUAL_SAMPLES, |samples| samples.0);
        let study = PatternStudy::new(
            layout,
            &self.factors.values(),
            self.sampling.sampler,
            samples,
            seed,
            limits.to_budget(),
        );
        let pictures = self.pictures.map_or(USUAL_PICTURES, |pictures| pictures.0 as usize);
        Ok((run(limits, |progress| study.run(pictures, progress))?, study.conditions()))
    }
}
