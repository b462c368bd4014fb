//! Converts between the number of a cell and its place on the infinite lattice.

use super::Layout;
use super::lattice::{Numbering, Place};
use crate::Cell;

/// A cell, given as the row and column of its unit and its index within that unit.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub unit: Cell,
    pub cell: usize,
}

impl Layout {
    #[inline]
    const fn numbering(self) -> Numbering {
        self.lattice().numbering()
    }

    /// How many cells of a unit follow one another in a row.
    #[inline]
    pub(super) const fn cells_per_unit_in_row(self) -> u32 {
        match self.numbering() {
            Numbering::SquaresInLayers => 1,
            _ => self.lattice().unit().len() as u32,
        }
    }

    #[inline]
    pub(super) fn address(self, index: usize) -> Address {
        let Cell { row, column } = self.cell(index);
        let size = self.lattice().unit().len() as u32;
        let (unit, cell) = match self.numbering() {
            _ if size == 1 => (Cell::new(row, column), 0),
            Numbering::SquaresInLayers => {
                (Cell::new(row % self.units_down(), column), row / self.units_down() % size)
            }
            _ => (Cell::new(row, column / size), column % size),
        };
        Address { unit, cell: cell as usize }
    }

    /// The row and column of the unit that a cell belongs to.
    pub fn unit(self, index: usize) -> Cell {
        self.address(index).unit
    }

    /// The number of the first cell of a unit of the board.
    #[inline]
    pub(super) fn first_of(self, unit: Cell) -> usize {
        ((unit.row * self.units_across() + unit.column) * self.cells_per_unit_in_row()) as usize
    }

    /// What to add to the `x` of a place to get the column of its unit.
    #[inline]
    fn column_offset(self, row: i32, cell: usize) -> i32 {
        match self.numbering() {
            Numbering::Squares | Numbering::SquaresInLayers => 0,
            Numbering::LeaningHexagons if self.wraps() => 0,
            Numbering::FacingHexagons if cell > 0 => (row + 1) >> 1,
            Numbering::Hexagons | Numbering::LeaningHexagons | Numbering::FacingHexagons => row >> 1,
        }
    }

    /// The two offsets, in units, that lead once round a wrapped board from a cell back to the same cell.
    #[inline]
    pub(super) fn periods(self) -> [[i32; 2]; 2] {
        let down = self.units_down() as i32;
        let left = match self.numbering() {
            Numbering::Squares | Numbering::SquaresInLayers | Numbering::LeaningHexagons => 0,
            Numbering::Hexagons => (down - 1) / 2,
            Numbering::FacingHexagons => (down + 1) / 2,
        };
        [[self.units_across() as i32, 0], [-left, down]]
    }

    #[inline]
    pub(super) fn place(self, index: usize) -> Place {
        let Address { unit, cell } = self.address(index);
        let y = unit.row as i32;
        Place { y, x: unit.column as i32 - self.column_offset(y, cell), cell }
    }

    /// Whether a place is on the board, with no wrapping.
    #[inline]
    pub(super) fn contains(self, place: Place) -> bool {
        let column = place.x + self.column_offset(place.y, place.cell);
        (place.y as u32) < self.units_down() && (column as u32) < self.units_across()
    }

    /// The number of the cell at a place; `None` outside an unwrapped board.
    #[inline(always)]
    pub(super) fn at(self, mut place: Place) -> Option<usize> {
        let column = |place: Place| place.x + self.column_offset(place.y, place.cell);
        if !self.contains(place) {
            if !self.wraps() {
                return None;
            }
            let [[across, _], [right, down]] = self.periods();
            let wraps_crossed = place.y.div_euclid(down);
            place = place.shifted([-wraps_crossed * right, -wraps_crossed * down]);
            place.x -= column(place).div_euclid(across) * across;
        }
        let stride = match self.numbering() {
            Numbering::SquaresInLayers => (self.units_across() * self.units_down()) as usize,
            _ => 1,
        };
        Some(self.first_of(Cell::new(place.y as u32, column(place) as u32)) + place.cell * stride)
    }

    /// For each cell of a [window](Self::window), the cell of this board that lies under it when the window's
    /// first unit is at this row and column. A cell outside an unwrapped board gives `None`.
    pub fn cut_out(self, window: Self, row: i32, column: i32) -> impl Iterator<Item = Option<usize>> {
        let corner = [column - self.column_offset(row, 0), row];
        (0..window.area()).map(move |index| self.at(window.place(index).shifted(corner)))
    }
}
