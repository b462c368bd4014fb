//! The tiles of a Pipes board, and who neighbours whom.

use pipsmith_puzzles::pipes::{self, Direction, Lattice, Point};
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
        /// Octagons, with small squares between them.
        Octagonal = "octagonal",
        /// Rows of squares and rows of triangles, by turns.
        Etrat = "etrat",
        /// Rhombs, like the faces of stacked cubes.
        Cube = "cube",
        /// Hexagons, with triangles between them.
        Trihexagonal = "trihexagonal",
        /// Tilted squares and pairs of triangles.
        SnubSquare = "snubsquare",
        /// Hexagons, each in a ring of squares and triangles.
        Rhombitrihexagonal = "rhombitrihexagonal",
        /// Triangles.
        Triangular = "triangular",
    }
}

// The two list the same lattices in the same order.
const _: () = assert!(Grid::ALL.len() == Lattice::ALL.len());

impl Grid {
    pub(crate) fn inner(self) -> Lattice {
        Lattice::ALL[self as usize]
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

    /// The number of its bit in a [`Tile`]. On squares and hexagons they run anticlockwise from 0 for east.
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

fn coordinates(point: Point) -> [f64; 2] {
    [point.x, point.y]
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
        Grid::ALL[self.layout().lattice() as usize]
    }

    /// The width that it was made with. On squares and hexagons, that is its columns.
    pub fn width(&self) -> u32 {
        self.layout().width()
    }

    /// The height that it was made with. On squares and hexagons, that is its rows.
    pub fn height(&self) -> u32 {
        self.layout().height()
    }

    /// Every cell, holes too, in the order of [`tiles`](Self::tiles).
    pub fn cells(&self) -> Vec<Cell> {
        (0..self.layout().area()).map(|index| self.layout().cell(index)).collect()
    }

    /// The tile from which the flow is drawn. It is no part of the puzzle, nor of its ID.
    pub fn source(&self) -> Cell {
        self.entry.flow_source().unwrap_or(Cell::new(0, 0))
    }

    /// Where to draw a cell's centre: rightward and downward, in lengths of a side. `None` if it is off the board.
    pub fn centre(&self, cell: Cell) -> Option<[f64; 2]> {
        Some(coordinates(self.layout().centre(self.index(cell)?)))
    }

    /// Where to draw the two ends of a side, anticlockwise. A pipe runs from the centre to midway between them.
    pub fn corners(&self, cell: Cell, side: Side) -> Option<[[f64; 2]; 2]> {
        let (index, direction) = self.locate(cell, side)?;
        let corners = self.layout().polygon(index).corners(direction);
        Some(corners.map(|corner| coordinates(self.layout().centre(index) + corner)))
    }

    /// The cell's number and the side's direction, if the cell has that side.
    fn locate(&self, cell: Cell, side: Side) -> Option<(usize, Direction)> {
        let index = self.index(cell)?;
        Some((
            index,
            self.layout().polygon(index).directions().find(|&direction| Side::of(direction) == side)?,
        ))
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

    /// The sides of a cell, anticlockwise. One that is off the board has none.
    pub fn sides(&self, cell: Cell) -> Vec<Side> {
        self.index(cell)
            .into_iter()
            .flat_map(|index| self.layout().polygon(index).directions())
            .map(Side::of)
            .collect()
    }

    /// The cell that a pipe on this side would reach, also across a wrapped border; `None` at any
    /// other border, at a wall and at a hole.
    pub fn neighbour(&self, cell: Cell, side: Side) -> Option<Cell> {
        let (index, direction) = self.locate(cell, side)?;
        Some(self.layout().cell(self.parts().0.reach(index, direction)?))
    }

    /// A tile after one turn clockwise on this cell.
    pub fn turn(&self, cell: Cell, tile: Tile) -> Tile {
        let polygon = self.index(cell).map(|index| self.layout().polygon(index));
        polygon.map_or(tile, |polygon| Tile::of(polygon.turned(tile.inner(), polygon.side_count() - 1)))
    }

    /// Each wall once, as a cell and one of its sides.
    pub fn walls(&self) -> Vec<(Cell, Side)> {
        self.parts().0.walls().map(|(cell, direction)| (cell, Side::of(direction))).collect()
    }
}
