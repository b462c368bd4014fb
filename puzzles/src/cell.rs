use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A place on a board, counted from 0 at the top left. In JSON it is `[row, column]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "[u32; 2]", into = "[u32; 2]")]
pub struct Cell {
    /// Rows run downward.
    pub row: u32,
    /// Columns run rightward.
    pub column: u32,
}

impl Cell {
    /// The cell as part of a variable's name, such as `2_3`.
    pub fn in_name(self) -> impl std::fmt::Display {
        struct InName(Cell);
        impl std::fmt::Display for InName {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}_{}", self.0.row, self.0.column)
            }
        }
        InName(self)
    }

    /// The cell at this row and column.
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// Whether two cells of a square grid share a side.
    pub fn touches(self, other: Self) -> bool {
        matches!((self.row.abs_diff(other.row), self.column.abs_diff(other.column)), (0, 1) | (1, 0))
    }
}

impl From<[u32; 2]> for Cell {
    fn from([row, column]: [u32; 2]) -> Self {
        Self { row, column }
    }
}

impl From<Cell> for [u32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.row, cell.column]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.column)
    }
}
