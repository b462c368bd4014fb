//! The options of the experiments.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    BiasRow, CrossRow, DifficultyRow, EffortRow, Enumeration, FactorOptions, Study, StudySize, UniquenessRow,
};
use crate::options::{AnyWhole, MAX_INDEX, OneOrMany, SeedOptions, Size, Whole, non_empty_list};
use crate::{Error, Grid, Kind, Limits, Pipes, PipesRecipe, RuleSet, Sampler};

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

/// The options of an enumeration.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct EnumerateOptions {
    /// The boards to count.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub layout: LayoutOptions,
    /// Several sizes to count, in place of one, such as 2,3,4x3.
    #[serde(deserialize_with = "non_empty_list::<StudySize, _, _>")]
    #[schemars(with = "OneOrMany<StudySize>")]
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "size")
    )]
    pub sizes: Vec<StudySize>,
}

impl EnumerateOptions {
    /// Counts the boards of each size.
    pub fn run(&self, limits: &Limits) -> Result<Vec<Enumeration>, Error> {
        let sizes = if self.sizes.is_empty() {
            vec![self.layout.size]
        } else {
            self.sizes.iter().map(|size| Some(size.0)).collect()
        };
        let limits = &limits.for_one_of(sizes.len());
        sizes
            .into_iter()
            .map(|size| super::enumerate(&LayoutOptions { size, ..self.layout }.boards(), limits))
            .collect()
    }
}

/// How an experiment draws its samples.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct SamplingOptions {
    /// The number of boards to draw for each row of the table. The default suits the experiment, and each row states it.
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
        let given: Vec<u32> = self.sizes.iter().map(|size| size.0).collect();
        let sizes = if given.is_empty() { &[3, 4, 6, 8, 10, 12, 14] } else { &given[..] };
        self.sampling.apply(super::crosses(sizes).grid(self.grid))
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
    /// The boards to draw.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub boards: BoardsOptions,
    /// Give a row for each board, with its conditions, in place of the summary.
    #[cfg_attr(feature = "cli", arg(long))]
    pub per_sample: bool,
    /// Fit three laws of growth with size: exponential in the side, exponential in the area, and a power.
    #[cfg_attr(feature = "cli", arg(long))]
    pub fit: bool,
}

/// The boards of a study against size.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct BoardsOptions {
    /// Sides or WIDTHxHEIGHT for Pipes, or numbers of dominoes for Pips. The default is 5,10,15,20,30 or 4,6,8,10,12.
    #[serde(deserialize_with = "non_empty_list::<StudySize, _, _>")]
    #[schemars(with = "OneOrMany<StudySize>")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "A,B", value_delimiter = ','))]
    pub sizes: Vec<StudySize>,
    /// The other factors of Pipes boards.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub factors: FactorOptions,
    /// How to draw the boards.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub sampling: SamplingOptions,
}

impl BoardsOptions {
    /// The options that were given but change nothing, since they are only for Pipes and the study is of Pips.
    pub fn ignored(&self, kind: Option<Kind>) -> impl Iterator<Item = &'static str> + use<> {
        let mut lengths = self.factors.lengths();
        lengths[0].1 = self.factors.grid.iter().filter(|&&grid| grid != Grid::Square).count();
        let given = lengths.into_iter().chain([("sampler", usize::from(self.sampling.sampler.is_some()))]);
        given.filter(move |&(_, values)| values > 0 && kind == Some(Kind::Pips)).map(|(name, _)| name)
    }

    pub(crate) fn sizes_or_default(&self, kind: Kind) -> Vec<StudySize> {
        let usual = match kind {
            Kind::Pipes => [5, 10, 15, 20, 30],
            Kind::Pips => [4, 6, 8, 10, 12],
        };
        let usual = usual.map(|side| StudySize(Size { width: side, height: side }));
        if self.sizes.is_empty() { usual.into() } else { self.sizes.clone() }
    }
}

impl ScalingOptions {
    fn study<R>(&self, new: impl FnOnce(Kind, &[u32]) -> Study<R>) -> Result<Study<R>, Error> {
        let kind = self.kind.ok_or_else(|| Error::refused("give pipes or pips").with_option("kind"))?;
        if self.per_sample && self.fit {
            return Err(Error::conflict(
                "per-sample",
                "fit",
                "each gives rows of its own; run one at a time",
            ));
        }
        let study = new(kind, &[]).sizes(self.boards.sizes_or_default(kind)).factors(&self.boards.factors);
        Ok(self.boards.sampling.apply(study))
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
