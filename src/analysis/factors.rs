//! The options that say which boards a study compares.

use std::fmt;
use std::str::FromStr;

use pipsmith_analysis::{BoardSize, FactorValues};
use pipsmith_puzzles::text_value;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Grid;
use crate::options::{OneOrMany, Share, Size, non_empty_list};

/// One size of a study: a side, `WIDTHxHEIGHT`, or a number of dominoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StudySize(pub Size);

impl FromStr for StudySize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().map(Self)
    }
}

impl fmt::Display for StudySize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.width == self.0.height { self.0.width.fmt(f) } else { self.0.fmt(f) }
    }
}

text_value!(StudySize, { "type": ["integer", "string"] });

impl From<StudySize> for BoardSize {
    fn from(StudySize(Size { width, height }): StudySize) -> Self {
        if width == height { Self::Side(width) } else { Self::Rectangle([width, height]) }
    }
}

/// The factors of Pipes boards to compare. Every combination of their values is studied.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct FactorOptions {
    /// The lattice of Pipes boards, or several to compare. The default is square.
    #[serde(deserialize_with = "non_empty_list::<Grid, _, _>")]
    #[schemars(with = "OneOrMany<Grid>")]
    #[cfg_attr(feature = "cli", arg(long, value_delimiter = ',', value_parser = crate::options::choice::<Grid>(), ignore_case = true))]
    pub grid: Vec<Grid>,
    /// The share of the unused edges that have a wall, or several to compare, such as 0,0.3.
    #[serde(deserialize_with = "non_empty_list::<Share, _, _>")]
    #[schemars(with = "OneOrMany<Share>")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHARE", value_delimiter = ','))]
    pub walls: Vec<Share>,
    /// The share of the cells that are holes, or several to compare.
    #[serde(deserialize_with = "non_empty_list::<Share, _, _>")]
    #[schemars(with = "OneOrMany<Share>")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHARE", value_delimiter = ','))]
    pub holes: Vec<Share>,
    /// The share of the tiles that are straights, or several to compare.
    #[serde(deserialize_with = "non_empty_list::<Share, _, _>")]
    #[schemars(with = "OneOrMany<Share>")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHARE", value_delimiter = ','))]
    pub straights: Vec<Share>,
    /// The share of the tiles that are tees, or several to compare.
    #[serde(deserialize_with = "non_empty_list::<Share, _, _>")]
    #[schemars(with = "OneOrMany<Share>")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHARE", value_delimiter = ','))]
    pub tees: Vec<Share>,
}

impl FactorOptions {
    /// The name of each option, and how many values it has.
    pub(crate) fn lengths(&self) -> [(&'static str, usize); 5] {
        [
            ("grid", self.grid.len()),
            ("walls", self.walls.len()),
            ("holes", self.holes.len()),
            ("straights", self.straights.len()),
            ("tees", self.tees.len()),
        ]
    }

    /// The first lattice.
    pub(crate) fn first_grid(&self) -> Grid {
        self.grid.first().copied().unwrap_or_default()
    }

    /// The values to study. A lone lattice is left to [`first_grid`](Self::first_grid), as shards have always had it.
    pub(crate) fn values(&self) -> FactorValues {
        let [walls, holes, straights, tees] = [&self.walls, &self.holes, &self.straights, &self.tees]
            .map(|shares| shares.iter().map(|share| share.0).collect());
        FactorValues {
            grids: if self.grid.len() > 1 { self.grid.clone() } else { Vec::new() },
            walls,
            holes,
            straights,
            tees,
        }
    }
}
