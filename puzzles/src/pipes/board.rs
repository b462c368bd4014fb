use super::{Direction, Grid, Layout, MAX_SIDE, Tile};
use crate::{Cell, counted};

/// Why a Pipes board cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The size, as it was written, is out of range.
    #[error("size {0} is out of range: the limit is 1 to {MAX_SIDE} tiles a side")]
    Size(String),
    /// A layout, and the number of tiles given for it.
    #[error("a {} board has {}, but {} {} given", .0, counted(.0.area(), "tile"), .1, if *.1 == 1 { "is" } else { "are" })]
    TileCount(Layout, usize),
    /// A cell, and a tile code with more sides than the grid has.
    #[error("cell {0}: {1} is not a tile of this grid")]
    Tile(Cell, i64),
    /// A wall is on a cell or a side that does not exist.
    #[error("cell {0}: no such place for a wall")]
    Wall(Cell),
}

/// A Pipes puzzle: tiles as they are shown, and walls that no pipe may cross.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    layout: Layout,
    tiles: Vec<Tile>,
    /// The walled sides of each cell, marked on both cells. Empty when there is no wall.
    walls: Vec<Tile>,
}

impl Board {
    /// A board with these tiles, row by row, and no walls.
    pub fn new(layout: Layout, tiles: Vec<Tile>) -> Result<Self, BoardError> {
        if tiles.len() != layout.area() {
            return Err(BoardError::TileCount(layout, tiles.len()));
        }
        match tiles.iter().position(|&tile| tile > Tile::full(layout.grid())) {
            Some(index) => Err(BoardError::Tile(layout.cell(index), tiles[index].bits().into())),
            None => Ok(Self { layout, tiles, walls: Vec::new() }),
        }
    }

    /// The same layout and walls with other tiles.
    pub fn with_tiles(&self, tiles: Vec<Tile>) -> Result<Self, BoardError> {
        Ok(Self { walls: self.walls.clone(), ..Self::new(self.layout, tiles)? })
    }

    /// Walls one side of a cell. On the border of an unwrapped board this changes nothing.
    pub fn add_wall(&mut self, cell: Cell, side: Direction) -> Result<(), BoardError> {
        let grid = self.layout.grid();
        let index = self.layout.index(cell).filter(|_| Tile::full(grid).has(side));
        let index = index.ok_or(BoardError::Wall(cell))?;
        if let Some(other) = self.layout.neighbour(index, side) {
            self.walls.resize(self.tiles.len(), Tile::HOLE);
            self.walls[index] = self.walls[index].with(side);
            self.walls[other] = self.walls[other].with(side.opposite(grid));
        }
        Ok(())
    }

    /// The geometry.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The tiles as shown, row by row.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Whether any edge is walled.
    pub fn has_walls(&self) -> bool {
        !self.walls.is_empty()
    }

    /// The walled sides of a cell.
    #[inline]
    pub fn walls_at(&self, index: usize) -> Tile {
        self.walls.get(index).copied().unwrap_or_default()
    }

    /// Every wall once, named from the cell to its west or above it.
    pub fn walls(&self) -> impl Iterator<Item = (Cell, Direction)> {
        let west = Direction::EAST.opposite(self.layout.grid());
        self.walls.iter().enumerate().flat_map(move |(index, walls)| {
            let owned = walls.sides().filter(move |&side| side == Direction::EAST || side > west);
            owned.map(move |side| (self.layout.cell(index), side))
        })
    }

    /// The cell that a pipe on `side` would reach: `None` at a border, a wall or a hole.
    pub fn reach(&self, index: usize, side: Direction) -> Option<usize> {
        let other = self.layout.neighbour(index, side)?;
        (!self.walls_at(index).has(side) && self.tiles.get(other) != Some(&Tile::HOLE)).then_some(other)
    }

    /// Bytes that are equal for two boards exactly when they differ only in how tiles are turned.
    pub(crate) fn identity(&self) -> Vec<u8> {
        let grid = self.layout.grid();
        let shapes: Vec<u8> =
            (0..=Tile::full(grid).bits()).map(|t| Tile::new(t).shape(grid).bits()).collect();
        // Every `id` depends on this spelling, so it does not borrow the one that people are shown.
        let mut bytes = format!("pipes {}x{}", self.layout.width(), self.layout.height()).into_bytes();
        bytes.extend(match grid {
            Grid::Square => &b""[..],
            Grid::Hex => b" hex",
        });
        bytes.extend(if self.layout.wraps() { &b" wrapped;"[..] } else { b";" });
        bytes.extend(self.tiles.iter().map(|tile| shapes[usize::from(tile.bits())]));
        bytes.extend(self.walls.iter().map(|walls| walls.bits()));
        bytes
    }

    pub(super) fn from_parts(layout: Layout, tiles: Vec<Tile>, walls: Vec<Tile>) -> Self {
        Self { layout, tiles, walls }
    }

    pub(super) fn wall_sides(&self) -> &[Tile] {
        &self.walls
    }
}
