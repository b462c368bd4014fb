//! The tiles and the geometry of a Pipes board.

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

    /// The board's lattice.
    pub fn grid(&self) -> Grid {
        self.layout().lattice()
    }

    /// The width that the board was made with. On squares and hexagons, this is the number of columns.
    pub fn width(&self) -> u32 {
        self.layout().width()
    }

    /// The height that the board was made with. On squares and hexagons, this is the number of rows.
    pub fn height(&self) -> u32 {
        self.layout().height()
    }

    /// Every cell, including holes, in the order of [`tiles`](Self::tiles).
    pub fn cells(&self) -> Vec<Cell> {
        (0..self.layout().area()).map(|index| self.layout().cell(index)).collect()
    }

    /// The tile from which the flow is drawn. It affects neither the solutions nor the ID.
    pub fn source(&self) -> Cell {
        self.entry.flow_source().unwrap_or(Cell::new(0, 0))
    }

    /// The position of a cell's centre for drawing, as `[x, y]`: rightward and downward, in side lengths. `None`
    /// if the cell is off the board.
    pub fn centre(&self, cell: Cell) -> Option<[f64; 2]> {
        Some(coordinates(self.layout().centre(self.index(cell)?)))
    }

    /// The positions of the two ends of a cell's side, in anticlockwise order. A pipe runs from the cell's
    /// [`centre`](Self::centre) to their midpoint. `None` if the cell is off the board or has no such side.
    pub fn corners(&self, cell: Cell, side: Side) -> Option<[[f64; 2]; 2]> {
        let index = self.index_with_side(cell, side)?;
        let corners = self.layout().polygon(index).corners(side);
        Some(corners.map(|corner| coordinates(self.layout().centre(index) + corner)))
    }

    /// The cell's index, if the cell has that side.
    fn index_with_side(&self, cell: Cell, side: Side) -> Option<usize> {
        self.index(cell).filter(|&index| self.layout().polygon(index).full().has(side))
    }

    /// Whether opposite borders join.
    pub fn wraps(&self) -> bool {
        self.layout().wraps()
    }

    /// The tiles as the player first sees them, row by row.
    pub fn tiles(&self) -> Vec<Tile> {
        self.parts().0.tiles().to_vec()
    }

    /// The stored solution: each tile in its solved rotation. If none is stored, [`solve`](Self::solve) finds a
    /// solution.
    pub fn solution(&self) -> Option<Vec<Tile>> {
        Some(self.parts().1?.to_vec())
    }

    /// The index of a cell in [`tiles`](Self::tiles), or `None` if the cell is off the board.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        self.layout().index(cell)
    }

    /// The sides of a cell, in anticlockwise order. Empty if the cell is off the board.
    pub fn sides(&self, cell: Cell) -> Vec<Side> {
        self.index(cell).into_iter().flat_map(|index| self.layout().polygon(index).directions()).collect()
    }

    /// The cell that a pipe on this side would reach, also across a wrapped border; `None` at any
    /// other border, at a wall, and to or from a hole.
    pub fn neighbour(&self, cell: Cell, side: Side) -> Option<Cell> {
        let index = self.index_with_side(cell, side).filter(|_| self.parts().0.has_tile(cell))?;
        Some(self.layout().cell(self.parts().0.reach(index, side)?))
    }

    /// Returns `tile` turned one step clockwise on `cell`.
    pub fn turn(&self, cell: Cell, tile: Tile) -> Tile {
        let polygon = self.index(cell).map(|index| self.layout().polygon(index));
        polygon.map_or(tile, |polygon| polygon.turned(tile, polygon.side_count() - 1))
    }

    /// Each wall once, as a cell and one of its sides.
    pub fn walls(&self) -> Vec<(Cell, Side)> {
        self.parts().0.walls().collect()
    }
}
