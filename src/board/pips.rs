//! The regions and the tray of a Pips puzzle.

use std::fmt;

use pipsmith_puzzles::formats::region_labels;
use pipsmith_puzzles::{Puzzle as Board, pips};
use serde::{Deserialize, Serialize};

use crate::{Cell, Domino, Pips, Placement};

/// The rule of a Pips region. It serialises as a record's `type` and `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", content = "target", rename_all = "lowercase")]
#[non_exhaustive]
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

/// As on a badge, such as `7`, `<5` or `≠`.
impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inner = match *self {
            Self::Sum(target) => pips::Clue::Sum(target),
            Self::Equals => pips::Clue::Equals,
            Self::Empty => pips::Clue::Empty,
            Self::Less(target) => pips::Clue::Less(target),
            Self::Greater(target) => pips::Clue::Greater(target),
            Self::Unequal => pips::Clue::Unequal,
        };
        inner.fmt(f)
    }
}

/// Some cells of a Pips board, and their rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Region {
    /// The cells.
    #[serde(rename = "indices")]
    pub cells: Vec<Cell>,
    /// The rule.
    #[serde(flatten)]
    pub clue: Clue,
}

impl Pips {
    pub(crate) fn parts(&self) -> (&pips::Board, Option<&[Placement]>) {
        match &self.entry.puzzle {
            Board::Pips(board, solution) => (board, solution.as_deref()),
            Board::Pipes(..) => unreachable!("a Pips value is made only from a Pips board"),
        }
    }

    /// Its cells, in row order.
    pub fn cells(&self) -> &[Cell] {
        self.parts().0.cells()
    }

    /// Its regions, which hold each cell once.
    pub fn regions(&self) -> Vec<Region> {
        let region = |region: &pips::Region| Region {
            cells: region.cells.clone(),
            clue: match region.clue {
                pips::Clue::Sum(target) => Clue::Sum(target),
                pips::Clue::Equals => Clue::Equals,
                pips::Clue::Empty => Clue::Empty,
                pips::Clue::Less(target) => Clue::Less(target),
                pips::Clue::Greater(target) => Clue::Greater(target),
                pips::Clue::Unequal => Clue::Unequal,
            },
        };
        self.parts().0.regions().iter().map(region).collect()
    }

    /// The letter of each of its [`regions`](Self::regions) in Pips text, by which a fix names them. A cell with
    /// no rule has `-`.
    pub fn labels(&self) -> Vec<String> {
        region_labels(self.parts().0, &self.entry.labels)
    }

    /// The tray.
    pub fn dominoes(&self) -> &[Domino] {
        self.parts().0.dominoes()
    }

    /// The stored solution: where each domino of the tray lies. [`solve`](Self::solve) finds one.
    pub fn solution(&self) -> Option<&[Placement]> {
        self.parts().1
    }
}
