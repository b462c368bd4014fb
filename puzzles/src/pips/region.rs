use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cell;
use crate::walk::flood;

/// The rule of a Pips region. It serialises as a record's `type` and `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", content = "target", rename_all = "lowercase")]
pub enum Clue {
    /// The pips total exactly this.
    Sum(u32),
    /// All cells show the same face.
    Equals,
    /// No rule.
    Empty,
    /// The pips total less than this.
    Less(u32),
    /// The pips total more than this.
    Greater(u32),
    /// No two cells show the same face.
    Unequal,
}

impl Clue {
    /// The Times' names for the six types, in the order of [`Clue::type_index`].
    pub const TYPE_NAMES: [&str; 6] = ["sum", "equals", "empty", "less", "greater", "unequal"];

    /// The number of this clue's type, from 0 to 5.
    pub fn type_index(self) -> usize {
        match self {
            Self::Sum(_) => 0,
            Self::Equals => 1,
            Self::Empty => 2,
            Self::Less(_) => 3,
            Self::Greater(_) => 4,
            Self::Unequal => 5,
        }
    }

    /// The number that the total is compared with.
    pub fn target(self) -> Option<u32> {
        match self {
            Self::Sum(target) | Self::Less(target) | Self::Greater(target) => Some(target),
            Self::Equals | Self::Empty | Self::Unequal => None,
        }
    }

    /// Whether a region whose cells show `faces` obeys this clue.
    pub fn holds(self, faces: &[u8]) -> bool {
        let total: u32 = faces.iter().copied().map(u32::from).sum();
        match self {
            Self::Sum(target) => total == target,
            Self::Less(target) => total < target,
            Self::Greater(target) => total > target,
            Self::Equals => faces.windows(2).all(|pair| pair[0] == pair[1]),
            Self::Unequal => faces.iter().enumerate().all(|(i, face)| !faces[..i].contains(face)),
            Self::Empty => true,
        }
    }
}

/// As on the board: `7`, `<3`, `>4`, `=`, `≠`, and `*` for no rule.
impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sum(target) => f.pad(&target.to_string()),
            Self::Less(target) => f.pad(&format!("<{target}")),
            Self::Greater(target) => f.pad(&format!(">{target}")),
            Self::Equals => f.pad("="),
            Self::Unequal => f.pad("≠"),
            Self::Empty => f.pad("*"),
        }
    }
}

crate::named_enum! {
    /// How a region stands, by the faces that are on it so far.
    pub enum RegionStatus {
        /// It has an empty cell, and nothing on it breaks its clue yet.
        Open = "open",
        /// It is covered, and its clue holds.
        Holds = "holds",
        /// The faces on it break its clue, whatever is added.
        Broken = "broken",
    }
}

/// Cells that share a clue.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Region {
    /// The cells, which need not touch.
    #[serde(rename = "indices")]
    pub cells: Vec<Cell>,
    /// The rule that the cells must obey.
    #[serde(flatten)]
    pub clue: Clue,
}

impl Region {
    /// The region's name in a message: `region B` if one of `letters` is attached to a cell of the region, and
    /// otherwise such as `the 12 region at (0,3)`.
    pub fn name(&self, letters: &[(String, Cell)]) -> String {
        match (letters.iter().find(|(_, cell)| self.cells.contains(cell)), self.cells.first()) {
            (Some((letter, _)), _) => format!("region {letter}"),
            (None, Some(first)) => format!("the {} region at {first}", self.clue),
            (None, None) => format!("the {} region", self.clue),
        }
    }

    /// How the region stands when some of its cells show these faces.
    pub fn status(&self, faces: &[u8]) -> RegionStatus {
        let is_full = faces.len() == self.cells.len();
        // More faces can only raise a total, so one that is too low may still be mended.
        let is_broken = match self.clue {
            Clue::Sum(target) if !is_full => Clue::Greater(target).holds(faces),
            Clue::Greater(_) if !is_full => false,
            clue => !clue.holds(faces),
        };
        match (is_broken, is_full) {
            (true, _) => RegionStatus::Broken,
            (false, true) => RegionStatus::Holds,
            (false, false) => RegionStatus::Open,
        }
    }

    /// A region of these cells.
    pub fn new(cells: Vec<Cell>, clue: Clue) -> Self {
        Self { cells, clue }
    }
}

/// Splits cells into connected components, where `joined` says which cells are adjacent. Each component is in
/// row order.
pub fn pieces(cells: &[Cell], joined: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
    let mut rest = cells.to_vec();
    let mut found = Vec::new();
    while let Some(first) = rest.pop() {
        let mut piece = flood(first, |cell, piece| {
            piece.extend(rest.extract_if(.., |&mut other| joined(cell, other)));
        });
        piece.sort_unstable();
        found.push(piece);
    }
    found.sort();
    found
}
