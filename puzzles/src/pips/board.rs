use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Region;
use crate::{Cell, counted};

/// The most dominoes in a puzzle.
pub const MAX_DOMINOES: usize = 64;
/// The highest face.
pub const MAX_FACE: u8 = 9;
/// Rows and columns are below this.
pub const MAX_EXTENT: u32 = 256;
/// The highest target. It is far above any total that a board can reach, and short enough to draw.
const MAX_TARGET: u32 = 9999;

/// The two faces of a domino.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Domino(pub u8, pub u8);

impl Domino {
    /// The same domino with its lower face first.
    #[must_use]
    pub fn sorted(self) -> Self {
        Self(self.0.min(self.1), self.0.max(self.1))
    }
}

impl fmt::Display for Domino {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}|{}]", self.0, self.1)
    }
}

/// Where a domino lies: the cell of its first face, then the cell of its second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Placement(pub Cell, pub Cell);

/// Why a Pips board cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// The number of dominoes is out of range.
    #[error("{0} dominoes: the limit is 1 to {MAX_DOMINOES}")]
    Dominoes(usize),
    /// A face is too high.
    #[error("domino {0}: faces run from 0 to the limit of {MAX_FACE}")]
    Face(Domino),
    /// A cell is too far from the origin.
    #[error("cell {0}: the limit is {MAX_EXTENT} rows and columns")]
    Extent(Cell),
    /// A cell is in two regions, or twice in one.
    #[error("regions overlap: cell {0} is listed twice")]
    Overlap(Cell),
    /// The region at this position in the list is empty.
    #[error("region {0} has no cells")]
    NoCells(usize),
    /// A target is too high.
    #[error("target {0} is past the limit of {MAX_TARGET}")]
    Target(u32),
    /// The number of cells, given first, is not twice the number of dominoes.
    #[error(
        "the board has {}, but the {} {} {}",
        counted(.0, "cell"),
        counted(.1, "domino"),
        if *.1 == 1 { "covers" } else { "cover" },
        2 * .1
    )]
    CellCount(usize, usize),
}

/// A Pips puzzle: regions that make up the board, and the dominoes that must cover it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    regions: Vec<Region>,
    dominoes: Vec<Domino>,
    cells: Vec<Cell>,
}

impl Board {
    /// A board whose regions do not overlap and have two cells for each domino.
    pub fn new(regions: Vec<Region>, dominoes: Vec<Domino>) -> Result<Self, BoardError> {
        if !(1..=MAX_DOMINOES).contains(&dominoes.len()) {
            return Err(BoardError::Dominoes(dominoes.len()));
        }
        if let Some(&domino) = dominoes.iter().find(|domino| domino.sorted().1 > MAX_FACE) {
            return Err(BoardError::Face(domino));
        }
        if let Some(index) = regions.iter().position(|region| region.cells.is_empty()) {
            return Err(BoardError::NoCells(index));
        }
        if let Some(target) = regions.iter().filter_map(|r| r.clue.target()).find(|&t| t > MAX_TARGET) {
            return Err(BoardError::Target(target));
        }
        let mut cells: Vec<Cell> = regions.iter().flat_map(|region| region.cells.iter().copied()).collect();
        cells.sort_unstable();
        if let Some(&cell) = cells.iter().find(|cell| cell.row.max(cell.column) >= MAX_EXTENT) {
            return Err(BoardError::Extent(cell));
        }
        if let Some(pair) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(BoardError::Overlap(pair[0]));
        }
        if cells.len() != 2 * dominoes.len() {
            return Err(BoardError::CellCount(cells.len(), dominoes.len()));
        }
        Ok(Self { regions, dominoes, cells })
    }

    /// The regions, as given.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The tray, as given.
    pub fn dominoes(&self) -> &[Domino] {
        &self.dominoes
    }

    /// Every cell, in row order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The position of a cell in [`Board::cells`].
    pub fn index(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    /// The position in [`Board::regions`] of the region that holds a cell.
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        self.regions.iter().position(|region| region.cells.contains(&cell))
    }

    /// Whether both cells of a placement are on the board and touch each other.
    pub fn has_room_for(&self, Placement(first, second): Placement) -> bool {
        self.index(first).is_some() && self.index(second).is_some() && first.touches(second)
    }

    /// The number of rows and of columns from the origin to the farthest cells.
    pub fn extent(&self) -> (u32, u32) {
        self.cells.iter().fold((0, 0), |(rows, columns), c| (rows.max(c.row + 1), columns.max(c.column + 1)))
    }

    /// Every pair of touching cells, as positions in [`Board::cells`], the earlier first.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.cells.iter().enumerate().flat_map(move |(index, cell)| {
            let later = [Cell::new(cell.row, cell.column + 1), Cell::new(cell.row + 1, cell.column)];
            later.into_iter().filter_map(move |other| Some((index, self.index(other)?)))
        })
    }

    /// The face that a solution shows on each of [`Board::cells`].
    pub fn faces(&self, solution: &[Placement]) -> Vec<u8> {
        let mut faces = vec![0; self.cells.len()];
        for (domino, place) in self.dominoes.iter().zip(solution) {
            for (cell, face) in [(place.0, domino.0), (place.1, domino.1)] {
                if let Some(index) = self.index(cell) {
                    faces[index] = face;
                }
            }
        }
        faces
    }

    pub(super) fn moved(&self, to: impl Fn(Cell) -> Cell) -> Self {
        let mut image = self.clone();
        let cells = image.regions.iter_mut().flat_map(|region| &mut region.cells).chain(&mut image.cells);
        cells.for_each(|cell| *cell = to(*cell));
        image.cells.sort_unstable();
        image
    }
}
