//! The tiles of a Pipes board, and who neighbours whom.

use pipsmith_puzzles::pipes::{self, Direction};
use pipsmith_puzzles::{Puzzle as Board, named_enum};
use serde::{Deserialize, Serialize};

use crate::{Cell, Pipes};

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

/// A side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Side(u8);

impl Side {
    fn of(direction: Direction) -> Self {
        Self(direction.index() as u8)
    }

    /// Its number, from 0 for east and anticlockwise.
    pub const fn index(self) -> u8 {
        self.0
    }
}

/// A tile as it lies. It serialises as its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tile(u8);

impl Tile {
    /// The tile with this code.
    pub const fn new(code: u8) -> Self {
        Self(code)
    }

    /// Its number in a record: a bit for each [`Side`] with a pipe. 0 is a hole.
    pub const fn code(self) -> u8 {
        self.0
    }

    /// Whether a pipe leaves by this side.
    pub fn has(self, side: Side) -> bool {
        self.0.checked_shr(side.0.into()).is_some_and(|rest| rest & 1 != 0)
    }

    pub(crate) fn of(tile: pipes::Tile) -> Self {
        Self(tile.bits())
    }

    pub(crate) fn inner(self) -> pipes::Tile {
        pipes::Tile::new(self.0)
    }
}

impl Pipes {
    fn parts(&self) -> (&pipes::Board, Option<&[pipes::Tile]>) {
        match &self.entry.puzzle {
            Board::Pipes(board, solution) => (board, solution.as_deref()),
            Board::Pips(..) => unreachable!("a Pipes value is made only from a Pipes board"),
        }
    }

    fn layout(&self) -> pipes::Layout {
        self.parts().0.layout()
    }

    /// Its lattice.
    pub fn grid(&self) -> Grid {
        match self.layout().grid() {
            pipes::Grid::Square => Grid::Square,
            pipes::Grid::Hex => Grid::Hex,
        }
    }

    /// Its columns.
    pub fn width(&self) -> u32 {
        self.layout().width()
    }

    /// Its rows.
    pub fn height(&self) -> u32 {
        self.layout().height()
    }

    /// Whether opposite borders join.
    pub fn wraps(&self) -> bool {
        self.layout().wraps()
    }

    /// The tiles as they are dealt, row by row.
    pub fn tiles(&self) -> Vec<Tile> {
        self.parts().0.tiles().iter().copied().map(Tile::of).collect()
    }

    /// The stored solution: the tiles as they lie when solved. [`solve`](Self::solve) finds one.
    pub fn solution(&self) -> Option<Vec<Tile>> {
        Some(self.parts().1?.iter().copied().map(Tile::of).collect())
    }

    /// The place of a cell in [`tiles`](Self::tiles); `None` if it is off the board.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        self.layout().index(cell)
    }

    /// The sides of a cell. One that is off the board has none.
    pub fn sides(&self, cell: Cell) -> Vec<Side> {
        self.index(cell).iter().flat_map(|_| self.layout().grid().directions()).map(Side::of).collect()
    }

    /// The cell that a pipe on this side would reach, also across a wrapped border; `None` at any
    /// other border, at a wall and at a hole.
    pub fn neighbour(&self, cell: Cell, side: Side) -> Option<Cell> {
        let direction = self.layout().grid().directions().nth(side.0.into())?;
        Some(self.layout().cell(self.parts().0.reach(self.index(cell)?, direction)?))
    }

    /// A tile after one turn clockwise on this cell.
    pub fn turn(&self, cell: Cell, tile: Tile) -> Tile {
        let grid = self.layout().grid();
        self.index(cell).map_or(tile, |_| Tile::of(tile.inner().turned(grid, grid.sides() - 1)))
    }

    /// Each wall once, as a cell and one of its sides.
    pub fn walls(&self) -> Vec<(Cell, Side)> {
        self.parts().0.walls().map(|(cell, direction)| (cell, Side::of(direction))).collect()
    }
}
