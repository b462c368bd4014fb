//! The boards that an experiment draws: their kind, their size, and the factors that can be varied.

use pipsmith_puzzles::named_enum;
use pipsmith_puzzles::pipes::Lattice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

named_enum! {
    /// Which puzzle an experiment is about.
    pub enum PuzzleKind {
        /// A size is the number of tiles along each side.
        Pipes = "pipes",
        /// A size is the number of dominoes.
        Pips = "pips",
    }
}

/// One size to study. This is part of the shard file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum BoardSize {
    /// The side of a Pipes board, or a number of dominoes.
    Side(u32),
    /// The width and the height of a Pipes board.
    Rectangle([u32; 2]),
}

impl BoardSize {
    pub(crate) fn sides(self) -> [u32; 2] {
        match self {
            Self::Side(side) => [side; 2],
            Self::Rectangle(sides) => sides,
        }
    }
}

/// What sets a Pipes board apart, besides its size and its wrapping. Every field is `None` for Pips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Factors {
    /// The lattice.
    pub grid: Option<Lattice>,
    /// The share of the unused edges that have a wall.
    pub walls: Option<f64>,
    /// The share of the cells that are holes.
    pub holes: Option<f64>,
    /// The share of straights, if one was asked for.
    pub straights: Option<f64>,
    /// The share of tees, if one was asked for.
    pub tees: Option<f64>,
}

/// The values of each factor to study. Every combination is run, and an empty list means the default. This is part of
/// the shard file format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct FactorValues {
    pub grids: Vec<Lattice>,
    pub walls: Vec<f64>,
    pub holes: Vec<f64>,
    pub straights: Vec<f64>,
    pub tees: Vec<f64>,
}

impl FactorValues {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn combination_count(&self) -> usize {
        let lengths =
            [self.grids.len(), self.walls.len(), self.holes.len(), self.straights.len(), self.tees.len()];
        lengths.into_iter().fold(1, |count: usize, length| count.saturating_mul(length.max(1)))
    }

    /// Every combination of the values.
    pub fn combinations(&self, default_grid: Lattice) -> Vec<Factors> {
        fn vary<T: Copy>(
            all: Vec<Factors>,
            values: &[T],
            field: fn(&mut Factors) -> &mut Option<T>,
        ) -> Vec<Factors> {
            let with = |mut factors: Factors, value: T| {
                *field(&mut factors) = Some(value);
                factors
            };
            match values {
                [] => all,
                _ => all
                    .iter()
                    .flat_map(|&factors| values.iter().map(move |&value| with(factors, value)))
                    .collect(),
            }
        }
        let plain =
            Factors { grid: Some(default_grid), walls: Some(0.0), holes: Some(0.0), ..Factors::default() };
        let all = vary(vec![plain], &self.grids, |factors| &mut factors.grid);
        let all = vary(all, &self.walls, |factors| &mut factors.walls);
        let all = vary(all, &self.holes, |factors| &mut factors.holes);
        let all = vary(all, &self.straights, |factors| &mut factors.straights);
        vary(all, &self.tees, |factors| &mut factors.tees)
    }
}

/// The fields that describe a row's boards, after its `kind`, `size` and `wrap`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BoardDetails {
    /// The lattice, the walls, the holes and the mix of tiles.
    #[serde(flatten)]
    pub factors: Factors,
    /// For Pipes, the number of tiles on a board.
    pub tiles: Option<u64>,
    /// For Pipes, the height of a board. Its width is the `size`.
    pub height: Option<u32>,
}

/// All that is fixed about the boards of one row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Boards {
    /// Pipes or Pips.
    pub kind: PuzzleKind,
    /// The number of tiles along the top, or of dominoes.
    pub size: u32,
    /// For Pipes, whether the boards wrap.
    pub wrap: Option<bool>,
    /// The other factors.
    #[serde(flatten)]
    pub details: BoardDetails,
}

impl Boards {
    /// The number of tiles, or of dominoes.
    pub fn area(self) -> f64 {
        self.details.tiles.map_or(self.size.into(), |tiles| tiles as f64)
    }

    /// The side of a square board of this size. Where a size is rounded to whole units of a lattice, and for Pips, it is
    /// the square root of the area.
    pub fn side(self) -> f64 {
        let is_exact = self.details.factors.grid.is_some_and(Lattice::has_one_cell_unit);
        self.details
            .height
            .filter(|_| is_exact)
            .map_or(self.area(), |height| f64::from(self.size * height))
            .sqrt()
    }

    /// Whether two rows differ in nothing but size, so that they lie on one curve.
    pub fn is_same_series(self, other: Self) -> bool {
        (self.kind, self.wrap, self.details.factors) == (other.kind, other.wrap, other.details.factors)
    }
}

/// A row about boards of one size.
pub trait SizedRow {
    /// The boards that the row is about.
    fn boards(&self) -> Boards;
}

/// Implements [`SizedRow`] for rows that have the fields of [`Boards`].
macro_rules! sized_rows {
    ($($row:ty),*) => {$(
        impl SizedRow for $row {
            fn boards(&self) -> Boards {
                Boards { kind: self.kind, size: self.size, wrap: self.wrap, details: self.details }
            }
        }
    )*};
}

sized_rows!(crate::UniquenessRow, crate::DifficultyRow, crate::LevelRow, crate::EffortRow);

/// Sorts items into groups by `is_alike`. The groups, and the items of each, keep their order.
pub fn group_by<T>(items: impl IntoIterator<Item = T>, is_alike: impl Fn(&T, &T) -> bool) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|group| is_alike(&group[0], &item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}
