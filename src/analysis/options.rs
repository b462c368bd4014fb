//! The options of the experiments.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BiasRow, CrossRow, DifficultyRow, EffortRow, Study, UniquenessRow};
use crate::options::{AnyWhole, MAX_INDEX, OneOrMany, SeedOptions, Size, Whole, non_empty_list};
use crate::{Error, Grid, Kind, Pipes, PipesRecipe, RuleSet, Sampler};

/// The layout of the Pipes boards to study.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct LayoutOptions {
    /// A side length, or WIDTHxHEIGHT. The default is 3.
    #[cfg_attr(feature = "cli", arg(long, short))]
    pub size: Option<Size>,
    /// Join opposite borders.
    #[cfg_attr(feature = "cli", arg(long, short))]
    pub wrap: bool,
    /// The lattice.
    #[cfg_attr(feature = "cli", arg(long, default_value_t, value_parser = crate::options::choice::<Grid>(), ignore_case = true))]
    pub grid: Grid,
}

impl LayoutOptions {
    /// A recipe for boards of this layout.
    pub fn boards(self) -> PipesRecipe {
        let size = self.size.unwrap_or(Size { width: 3, height: 3 });
        Pipes::recipe().width(size.width).height(size.height).grid(self.grid).wrap(self.wrap)
    }
}

/// How an experiment draws its samples.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct SamplingOptions {
    /// The number of boards to draw for each row of the table.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub samples: Option<Whole<1, MAX_INDEX>>,
    /// Draw Pipes boards with this sampler. The default is wilson, and for kl each sampler in turn.
    #[cfg_attr(feature = "cli", arg(long, value_parser = crate::options::choice::<Sampler>()))]
    pub sampler: Option<Sampler>,
    /// The seed of the samples.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub seed: SeedOptions,
}

impl SamplingOptions {
    fn apply<R>(self, study: Study<R>) -> Study<R> {
        let study = self.samples.into_iter().fold(study, |study, samples| study.samples(samples.0));
        self.sampler.into_iter().fold(study, Study::sampler)
    }
}

/// The options of the study of the samplers' bias.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct KlOptions {
    /// The boards to draw.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub layout: LayoutOptions,
    /// Measure repair and rejection, against uniform over the unique puzzles.
    #[cfg_attr(feature = "cli", arg(long))]
    pub unique: bool,
    /// How to draw them.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub sampling: SamplingOptions,
}

impl KlOptions {
    /// The study that these options ask for.
    pub fn study(self) -> Study<BiasRow> {
        self.sampling.apply(super::bias(&self.layout.boards().unique(self.unique)))
    }
}

fn sizes_or(sizes: &[AnyWhole], default: &[u32]) -> Vec<u32> {
    if sizes.is_empty() { default.to_vec() } else { sizes.iter().map(|size| size.0).collect() }
}

/// The options of the study of trees with no cross.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct CrossesOptions {
    /// The side lengths of the boards. The default is 3,4,6,8,10,12,14; hardly any larger tree has no cross.
    #[serde(deserialize_with = "non_empty_list::<AnyWhole, _, _>")]
    #[schemars(with = "OneOrMany<AnyWhole>")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "A,B", value_delimiter = ','))]
    pub sizes: Vec<AnyWhole>,
    /// The lattice.
    #[cfg_attr(feature = "cli", arg(long, default_value_t, value_parser = crate::options::choice::<Grid>(), ignore_case = true))]
    pub grid: Grid,
    /// How to draw the trees.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub sampling: SamplingOptions,
}

impl CrossesOptions {
    /// The study that these options ask for.
    pub fn study(&self) -> Study<CrossRow> {
        self.sampling.apply(super::crosses(&sizes_or(&self.sizes, &[3, 4, 6, 8, 10, 12, 14])).grid(self.grid))
    }
}

/// The options of a study of either puzzle against size.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct ScalingOptions {
    /// The kind of puzzle. It is required.
    #[cfg_attr(feature = "cli", arg(value_name = "PUZZLE", required = true, value_parser = crate::options::choice::<Kind>()))]
    pub kind: Option<Kind>,
    /// Side lengths for Pipes, or numbers of dominoes for Pips. The default is 5,10,15,20,30 or 4,6,8,10,12.
    #[serde(deserialize_with = "non_empty_list::<AnyWhole, _, _>")]
    #[schemars(with = "OneOrMany<AnyWhole>")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "A,B", value_delimiter = ','))]
    pub sizes: Vec<AnyWhole>,
    /// The lattice of Pipes boards.
    #[cfg_attr(feature = "cli", arg(long, default_value_t, value_parser = crate::options::choice::<Grid>(), ignore_case = true))]
    pub grid: Grid,
    /// How to draw the boards.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub sampling: SamplingOptions,
}

impl ScalingOptions {
    /// The options that were given but change nothing, since they are only for Pipes and the study is of Pips.
    pub fn ignored(&self) -> impl Iterator<Item = &'static str> {
        let given = [("grid", self.grid != Grid::Square), ("sampler", self.sampling.sampler.is_some())];
        given
            .into_iter()
            .filter(|&(_, is_given)| is_given && self.kind == Some(Kind::Pips))
            .map(|(name, _)| name)
    }

    fn study<R>(&self, new: impl FnOnce(Kind, &[u32]) -> Study<R>) -> Result<Study<R>, Error> {
        let kind = self.kind.ok_or_else(|| Error::refused("give pipes or pips").with_option("kind"))?;
        let usual_sizes = match kind {
            Kind::Pipes => [5, 10, 15, 20, 30],
            Kind::Pips => [4, 6, 8, 10, 12],
        };
        Ok(self.sampling.apply(new(kind, &sizes_or(&self.sizes, &usual_sizes)).grid(self.grid)))
    }

    /// The study of the share of unique boards.
    pub fn uniqueness(&self) -> Result<Study<UniquenessRow>, Error> {
        self.study(super::uniqueness)
    }

    /// The study of effort at each level.
    pub fn effort(&self) -> Result<Study<EffortRow>, Error> {
        self.study(super::effort)
    }
}

/// The options of the study of backtracks and levels.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct DifficultyOptions {
    /// The boards to draw.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub scaling: ScalingOptions,
    /// The rule sets to measure. The default is both.
    #[serde(deserialize_with = "non_empty_list::<RuleSet, _, _>")]
    #[schemars(with = "OneOrMany<RuleSet>")]
    #[cfg_attr(feature = "cli", arg(long, value_delimiter = ',', value_parser = crate::options::choice::<RuleSet>()))]
    pub rules: Vec<RuleSet>,
}

impl DifficultyOptions {
    /// The study that these options ask for.
    pub fn study(&self) -> Result<Study<DifficultyRow>, Error> {
        let rules = if self.rules.is_empty() { RuleSet::ALL } else { &self.rules };
        self.scaling.study(|kind, sizes| super::difficulty(kind, sizes, rules))
    }
}
