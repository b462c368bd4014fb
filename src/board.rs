//! What is on the board of each kind of puzzle.

use pipsmith_puzzles::{Puzzle as Board, named_enum, pipes, pips};
use serde::{Deserialize, Serialize};

use crate::{Cell, Domino, Pipes, Pips, Placement, Tile};

named_enum! {
    /// The lattice of a Pipes board.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Grid {
        /// Squares.
        #[default]
        Square = "square",
        /// Hexagons, with odd rows shifted right.
        Hex = "hex",
    }
}

impl Grid {
    pub(crate) fn inner(self) -> pipes::Grid {
        match self {
            Self::Square => pipes::Grid::Square,
            Self::Hex => pipes::Grid::Hex,
        }
    }
}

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

impl Pipes {
    fn parts(&self) -> (&pipes::Board, Option<&[Tile]>) {
        match &self.entry.puzzle {
            Board::Pipes(board, solution) => (board, solution.as_deref()),
            Board::Pips(..) => unreachable!("a Pipes value is made only from a Pipes board"),
        }
    }

    /// Its lattice.
    pub fn grid(&self) -> Grid {
        match self.parts().0.layout().grid() {
            pipes::Grid::Square => Grid::Square,
            pipes::Grid::Hex => Grid::Hex,
        }
    }

    /// Its columns.
    pub fn width(&self) -> u32 {
        self.parts().0.layout().width()
    }

    /// Its rows.
    pub fn height(&self) -> u32 {
        self.parts().0.layout().height()
    }

    /// Whether opposite borders join.
    pub fn wraps(&self) -> bool {
        self.parts().0.layout().wraps()
    }

    /// The tiles as they are dealt, row by row. [`Tile::bits`] has a bit for each side with a pipe,
    /// anticlockwise from east.
    pub fn tiles(&self) -> &[Tile] {
        self.parts().0.tiles()
    }

    /// Each wall once, as a cell and one of its sides, such as `south`.
    pub fn walls(&self) -> Vec<(Cell, &'static str)> {
        let (board, _) = self.parts();
        board.walls().map(|(cell, side)| (cell, side.name(board.layout().grid()))).collect()
    }

    /// The stored solution: the tiles as they lie when solved. [`solve`](Self::solve) finds one.
    pub fn solution(&self) -> Option<&[Tile]> {
        self.parts().1
    }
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

    /// The tray.
    pub fn dominoes(&self) -> &[Domino] {
        self.parts().0.dominoes()
    }

    /// The stored solution: where each domino of the tray lies. [`solve`](Self::solve) finds one.
    pub fn solution(&self) -> Option<&[Placement]> {
        self.parts().1
    }
}
