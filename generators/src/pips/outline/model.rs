//! An outline, its measurements and symmetries, and the limits that a request puts on them.

use std::fmt;

use pipsmith_puzzles::pips::{Symmetry as Transform, pieces};
use pipsmith_puzzles::{Cell, named_enum};
use pipsmith_solvers::pips::tile_shape;

/// Right, down, left and up.
pub(super) const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

pub(super) fn step(cell: Cell, (down, right): (i32, i32)) -> Option<Cell> {
    Some(Cell::new(cell.row.checked_add_signed(down)?, cell.column.checked_add_signed(right)?))
}

named_enum! {
    /// The symmetry of an outline.
    #[non_exhaustive]
    pub enum Symmetry {
        /// One half is the mirror image of the other.
        Mirror = "mirror",
        /// It looks the same upside down.
        Turn = "turn",
        /// No mirror or turn leaves it the same.
        None = "none",
    }
}

/// The columns and rows that an outline spans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::pips) struct Extent {
    pub width: u32,
    pub height: u32,
}

impl Extent {
    pub fn area(self) -> usize {
        (self.width as usize).saturating_mul(self.height as usize)
    }

    pub fn holds(self, other: Self) -> bool {
        other.width <= self.width && other.height <= self.height
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// What a request demands of an outline, besides its number of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::pips) struct OutlineLimits {
    pub symmetry: Option<Symmetry>,
    pub max_size: Option<Extent>,
    /// Whether a random outline should be nearly a square, which has many tilings, and not a figure.
    pub is_compact: bool,
}

impl OutlineLimits {
    pub fn allow(self, outline: &Outline) -> bool {
        self.max_size.is_none_or(|most| most.holds(outline.extent()))
            && self.symmetry.is_none_or(|symmetry| outline.has(symmetry))
    }
}

/// Distinct cells in row order, moved so that the top row and the left column are 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::pips) struct Outline(Vec<Cell>);

impl Outline {
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        let to_origin = Transform::IDENTITY.on(&cells);
        cells.iter_mut().for_each(|cell| *cell = to_origin(*cell));
        cells.sort_unstable();
        cells.dedup();
        Self(cells)
    }

    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub fn extent(&self) -> Extent {
        self.0.iter().fold(Extent { width: 0, height: 0 }, |extent, cell| Extent {
            width: extent.width.max(cell.column.saturating_add(1)),
            height: extent.height.max(cell.row.saturating_add(1)),
        })
    }

    pub fn is_tileable(&self) -> bool {
        tile_shape(&self.0).is_ok()
    }

    /// How many cells have another cell at every one of these (row, column) offsets.
    fn count_with(&self, steps: &[(i32, i32)]) -> usize {
        let extent @ Extent { width, height } = self.extent();
        let place = |cell: Cell| (cell.row * width + cell.column) as usize;
        let mut filled = vec![false; extent.area()];
        self.0.iter().for_each(|&cell| filled[place(cell)] = true);
        let has = |cell: Cell, way| {
            step(cell, way)
                .is_some_and(|other| other.row < height && other.column < width && filled[place(other)])
        };
        self.0.iter().filter(|&&cell| steps.iter().all(|&way| has(cell, way))).count()
    }

    /// The number of 2x2 squares of cells.
    pub(super) fn blocks(&self) -> usize {
        self.count_with(&[(0, 1), (1, 0), (1, 1)])
    }

    /// The number of cells with four neighbours.
    pub(super) fn interior_cells(&self) -> usize {
        self.count_with(&STEPS)
    }

    /// The number of holes, by Euler's formula: each face of the graph of neighbours is either a 2x2 block or a
    /// hole.
    pub(super) fn holes(&self) -> usize {
        let edges = self.count_with(&[(0, 1)]) + self.count_with(&[(1, 0)]);
        edges + pieces(&self.0, Cell::touches).len() - self.0.len() - self.blocks()
    }

    pub(super) fn transformed(&self, transform: Transform) -> Self {
        Self::new(self.0.iter().copied().map(transform.on(&self.0)))
    }

    /// The outline with left and right exchanged.
    pub(super) fn mirrored(&self) -> Self {
        let width = self.extent().width;
        Self::new(self.0.iter().map(|cell| Cell::new(cell.row, width - 1 - cell.column)))
    }

    /// The outline with top and bottom exchanged.
    pub(super) fn flipped(&self) -> Self {
        let height = self.extent().height;
        Self::new(self.0.iter().map(|cell| Cell::new(height - 1 - cell.row, cell.column)))
    }

    pub fn has(&self, symmetry: Symmetry) -> bool {
        match symmetry {
            Symmetry::Mirror => self.mirrored() == *self || self.flipped() == *self,
            Symmetry::Turn => self.mirrored() == self.flipped(),
            Symmetry::None => Transform::all().skip(1).all(|transform| self.transformed(transform) != *self),
        }
    }

    /// The cells, moved down and to the right.
    pub(super) fn shifted(&self, rows: u32, columns: u32) -> impl Iterator<Item = Cell> {
        self.0.iter().map(move |cell| Cell::new(cell.row + rows, cell.column + columns))
    }
}
