//! The tiles of a Pipes board, and who neighbours whom.

use pipsmith_puzzles::Puzzle as Board;
use pipsmith_puzzles::pipes::{self, Point};

use crate::{Cell, Grid, Pipes, Side, Tile};

fn coordinates(point: Point) -> [f64; 2] {
    [point.x, point.y]
}

impl Pipes {
    fn parts(&self) -> (&pipes::Board, Option<&[Tile]>) {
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
        self.layout().lattice()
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
        let index = self.index_with_side(cell, side)?;
        let corners = self.layout().polygon(index).corners(side);
        Some(corners.map(|corner| coordinates(self.layout().centre(index) + corner)))
    }

    /// The cell's number, if the cell has that side.
    fn index_with_side(&self, cell: Cell, side: Side) -> Option<usize> {
        self.index(cell).filter(|&index| self.layout().polygon(index).full().has(side))
    }

    /// Whether opposite borders join.
    pub fn wraps(&self) -> bool {
        self.layout().wraps()
    }

    /// The tiles as they are dealt, row by row.
    pub fn tiles(&self) -> Vec<Tile> {
        self.parts().0.tiles().to_vec()
    }

    /// The stored solution: the tiles as they lie when solved. [`solve`](Self::solve) finds one.
    pub fn solution(&self) -> Option<Vec<Tile>> {
        Some(self.parts().1?.to_vec())
    }

    /// The place of a cell in [`tiles`](Self::tiles); `None` if it is off the board.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        self.layout().index(cell)
    }

    /// The sides of a cell, anticlockwise. One that is off the board has none.
    pub fn sides(&self, cell: Cell) -> Vec<Side> {
        self.index(cell).into_iter().flat_map(|index| self.layout().polygon(index).directions()).collect()
    }

    /// The cell that a pipe on this side would reach, also across a wrapped border; `None` at any
    /// other border, at a wall and at a hole.
    pub fn neighbour(&self, cell: Cell, side: Side) -> Option<Cell> {
        let index = self.index_with_side(cell, side)?;
        Some(self.layout().cell(self.parts().0.reach(index, side)?))
    }

    /// A tile after one turn clockwise on this cell.
    pub fn turn(&self, cell: Cell, tile: Tile) -> Tile {
        let polygon = self.index(cell).map(|index| self.layout().polygon(index));
        polygon.map_or(tile, |polygon| polygon.turned(tile, polygon.side_count() - 1))
    }

    /// Each wall once, as a cell and one of its sides.
    pub fn walls(&self) -> Vec<(Cell, Side)> {
        self.parts().0.walls().collect()
    }
}
