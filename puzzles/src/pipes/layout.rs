use std::fmt;

use super::{BoardError, Direction};
use crate::Cell;

/// The most tiles along one side of a board.
pub const MAX_SIDE: u32 = 4096;

crate::named_enum! {
    /// The lattice that tiles sit on.
    #[derive(Default)]
    pub enum Grid {
        /// Squares.
        #[default]
        Square = "square",
        /// Pointy-top hexagons, odd rows shifted half a cell to the right.
        Hex = "hex",
    }
}

impl Grid {
    /// The number of sides of a cell.
    #[inline]
    pub const fn sides(self) -> u8 {
        match self {
            Self::Square => 4,
            Self::Hex => 6,
        }
    }

    /// Every side, anticlockwise from east.
    #[inline]
    pub fn directions(self) -> impl Iterator<Item = Direction> + Clone {
        (0..self.sides()).map(Direction::new)
    }
}

/// The geometry of a board. Cells are numbered row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layout {
    grid: Grid,
    width: u32,
    height: u32,
    wrap: bool,
}

impl Layout {
    /// A layout with sides from 1 to [`MAX_SIDE`]. With `wrap`, opposite borders join.
    pub fn new(grid: Grid, width: u32, height: u32, wrap: bool) -> Result<Self, BoardError> {
        if [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            Ok(Self { grid, width, height, wrap })
        } else {
            Err(BoardError::Size(format!("{width}x{height}")))
        }
    }

    /// The lattice.
    #[inline]
    pub const fn grid(self) -> Grid {
        self.grid
    }

    /// The number of columns.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// Whether opposite borders join.
    pub const fn wraps(self) -> bool {
        self.wrap
    }

    /// The same cells with wrapping switched on or off.
    #[must_use]
    pub const fn with_wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    pub(super) const fn transposed(self) -> Self {
        Self { width: self.height, height: self.width, ..self }
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The row and column of the cell with this number.
    #[inline]
    pub const fn cell(self, index: usize) -> Cell {
        Cell::new(index as u32 / self.width, index as u32 % self.width)
    }

    /// The number of a cell, if it is on the board.
    #[inline]
    pub fn index(self, cell: Cell) -> Option<usize> {
        (cell.row < self.height && cell.column < self.width)
            .then(|| (cell.row * self.width + cell.column) as usize)
    }

    /// The cell across `side`, or `None` at the border of an unwrapped board.
    pub fn neighbour(self, index: usize, side: Direction) -> Option<usize> {
        let cell = self.cell(index);
        let (row, column) = (i64::from(cell.row), i64::from(cell.column));
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        let (down, right) = match self.grid {
            Grid::Square => [(0, 1), (-1, 0), (0, -1), (1, 0)][side.index() % 4],
            Grid::Hex => {
                let (down, right) = [(0, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0)][side.index() % 6];
                // Whatever the height, hexapipes crosses the seam upward as from an odd row and
                // downward as from an even one.
                let odd = row + down < 0 || (row + down < height && row % 2 == 1);
                (down, right + i64::from(odd && down != 0))
            }
        };
        let (row, column) = (row + down, column + right);
        let inside = (0..height).contains(&row) && (0..width).contains(&column);
        (inside || self.wrap).then(|| (row.rem_euclid(height) * width + column.rem_euclid(width)) as usize)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hex = if self.grid == Grid::Hex { " hex" } else { "" };
        write!(f, "{}x{}{hex}{}", self.width, self.height, if self.wrap { " wrapped" } else { "" })
    }
}
