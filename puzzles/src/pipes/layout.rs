use std::fmt;

use super::lattice::OutlineCell;
use super::numbering::Address;
use super::{BoardError, Direction, Lattice, Point, Polygon};
use crate::Cell;

/// The most tiles along one side of a board.
pub const MAX_SIDE: u32 = 4096;

/// The geometry of a board.
///
/// Cells are numbered row by row from the top left. Where a unit has several cells, a row holds all those
/// of one row of units. Only on the octagonal lattice do the rows of octagons come first, then those of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layout {
    lattice: Lattice,
    width: u32,
    height: u32,
    wrap: bool,
    /// The number of units across and down: first without wrapping, then with it.
    units: [[u16; 2]; 2],
}

impl Layout {
    /// A layout with sides from 1 to [`MAX_SIDE`], rounded to whole units as hexapipes rounds them. With `wrap`,
    /// opposite borders join.
    pub fn new(lattice: Lattice, width: u32, height: u32, wrap: bool) -> Result<Self, BoardError> {
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(BoardError::Size(format!("{width}x{height}")));
        }
        let units = |wrap| (lattice.table().units)([width, height], wrap).map(|count| count as u16);
        Ok(Self { lattice, width, height, wrap, units: [false, true].map(units) })
    }

    /// An unwrapped layout of this many units a side, to [cut out](Self::cut_out) of a larger one.
    pub fn window(lattice: Lattice, side: u16) -> Self {
        let side = side.clamp(1, MAX_SIDE as u16);
        Self { lattice, width: side.into(), height: side.into(), wrap: false, units: [[side; 2]; 2] }
    }

    /// The lattice.
    #[inline]
    pub const fn lattice(self) -> Lattice {
        self.lattice
    }

    /// The width that was asked for. On squares and hexagons it is the number of columns.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The height that was asked for. On squares and hexagons it is the number of rows.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// Whether opposite borders join.
    pub const fn wraps(self) -> bool {
        self.wrap
    }

    /// The same size with wrapping switched on or off. On some lattices that changes the number of cells.
    #[must_use]
    pub const fn with_wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    pub(super) fn transposed(self) -> Self {
        Self::new(self.lattice, self.height, self.width, self.wrap).unwrap_or(self)
    }

    /// The number of units in a row.
    #[inline]
    pub const fn units_across(self) -> u32 {
        self.units[self.wrap as usize][0] as u32
    }

    /// The number of rows of units.
    #[inline]
    pub const fn units_down(self) -> u32 {
        self.units[self.wrap as usize][1] as u32
    }

    /// The number of units along the shorter side.
    pub fn least_units(self) -> u32 {
        self.units_across().min(self.units_down())
    }

    /// The number of cells in a row.
    #[inline]
    pub const fn columns(self) -> u32 {
        self.units_across() * self.cells_per_unit_in_row()
    }

    /// The number of rows of cells.
    pub const fn rows(self) -> u32 {
        self.area() as u32 / self.columns()
    }

    /// The number of cells, holes included.
    #[inline]
    pub const fn area(self) -> usize {
        self.units_across() as usize * self.units_down() as usize * self.lattice.unit().len()
    }

    /// The row and column of the cell with this number.
    #[inline]
    pub const fn cell(self, index: usize) -> Cell {
        Cell::new(index as u32 / self.columns(), index as u32 % self.columns())
    }

    /// The number of a cell, if it is on the board.
    #[inline]
    pub fn index(self, cell: Cell) -> Option<usize> {
        (cell.row < self.rows() && cell.column < self.columns())
            .then(|| (cell.row * self.columns() + cell.column) as usize)
    }

    /// The sides and outline of a cell.
    #[inline(always)]
    pub fn polygon(self, index: usize) -> &'static Polygon {
        if self.lattice.has_one_cell_unit() {
            self.lattice.first_polygon()
        } else {
            self.polygon_in_unit(index)
        }
    }

    fn polygon_in_unit(self, index: usize) -> &'static Polygon {
        let unit = self.lattice.unit();
        &unit[self.address(index).cell % unit.len()]
    }

    /// The cell across `side`, or `None` at the border of an unwrapped board, or if there is no such side.
    #[inline]
    pub fn neighbour(self, index: usize, side: Direction) -> Option<usize> {
        // On squares and hexagons, a direction past the last side wraps round to the first.
        let side = if self.lattice.has_one_cell_unit() { side.modulo(self.lattice.bits()) } else { side };
        self.at(self.lattice.across(self.place(index), side)?)
    }

    /// Whether the neighbour across `side` is on the far side of a wrapped board.
    pub fn crosses_seam(self, index: usize, side: Direction) -> bool {
        self.wrap && self.lattice.across(self.place(index), side).is_some_and(|place| !self.contains(place))
    }

    /// Where the centre of a cell is drawn.
    pub fn centre(self, index: usize) -> Point {
        self.lattice.centre(self.place(index))
    }

    /// Where the centre of the cell across `side` would be drawn, if the lattice went on.
    pub fn centre_across(self, index: usize, side: Direction) -> Point {
        let place = self.place(index);
        self.lattice.centre(self.lattice.across(place, side).unwrap_or(place))
    }

    /// Whether hexapipes has no tile on this cell, whatever a file says.
    pub fn is_void(self, index: usize) -> bool {
        self.lattice == Lattice::Etrat && self.is_default_hole(index)
    }

    /// Whether this cell is a hole by default: hexapipes leaves it out to give the board a neat outline.
    pub fn is_default_hole(self, index: usize) -> bool {
        let Address { unit: Cell { row, column }, cell } = self.address(index);
        let across = self.units_across();
        let down = self.units_down();
        !self.wrap
            && (self.lattice.table().is_default_hole)(OutlineCell {
                row,
                column,
                cell,
                across,
                down,
                height: self.height,
            })
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)?;
        if self.lattice != Lattice::Square {
            write!(f, " {}", self.lattice)?;
        }
        f.write_str(if self.wrap { " wrapped" } else { "" })
    }
}
