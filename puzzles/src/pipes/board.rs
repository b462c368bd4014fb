use super::{Direction, Lattice, Layout, MAX_SIDE, Point, Tile};
use crate::{Cell, counted};

/// Why a Pipes board cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// The size is out of range. The string is the size as the user wrote it.
    #[error("size {0} is out of range: the limit is 1 to {MAX_SIDE} tiles a side")]
    Size(String),
    /// The number of tiles does not match the layout.
    #[error("a {} board has {}, but {} {} given", .0, counted(.0.area(), "tile"), .1, if *.1 == 1 { "is" } else { "are" })]
    TileCount(Layout, usize),
    /// A tile code has a pipe on a side that its cell does not have.
    #[error("cell {0}: {1} is not a tile of this grid")]
    Tile(Cell, i64),
    /// A wall is on a cell or a side that does not exist.
    #[error("cell {0}: no such place for a wall")]
    Wall(Cell),
    /// A wall names a side that its cell lacks. The string lists the sides that the cell has.
    #[error("cell {0}: no such place for a wall; its sides are {1}")]
    WallSide(Cell, String),
}

/// A Pipes puzzle: tiles as they are shown, and walls that no pipe may cross.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    layout: Layout,
    tiles: Vec<Tile>,
    /// The walled sides of each cell, marked on both cells. Empty when there is no wall.
    walls: Vec<Tile>,
}

impl Layout {
    /// The index of the first tile that has a pipe on a side which its cell lacks.
    pub(crate) fn misfit(self, tiles: &[Tile]) -> Option<usize> {
        match self.lattice().unit() {
            // Fast path: one branch-free pass shows that nearly every board is valid.
            [only] if only.holds(Tile::new(tiles.iter().fold(0, |all, tile| all | tile.code()))) => None,
            _ => (0..tiles.len()).find(|&index| !self.polygon(index).holds(tiles[index])),
        }
    }
}

impl Board {
    /// A board with these tiles, row by row, and no walls.
    pub fn new(layout: Layout, tiles: Vec<Tile>) -> Result<Self, BoardError> {
        if tiles.len() != layout.area() {
            return Err(BoardError::TileCount(layout, tiles.len()));
        }
        match layout.misfit(&tiles) {
            Some(index) => Err(BoardError::Tile(layout.cell(index), tiles[index].code().into())),
            None => Ok(Self { layout, tiles, walls: Vec::new() }),
        }
    }

    /// The same layout and walls with other tiles.
    pub fn with_tiles(&self, tiles: Vec<Tile>) -> Result<Self, BoardError> {
        Ok(Self { walls: self.walls.clone(), ..Self::new(self.layout, tiles)? })
    }

    /// Adds a wall on one side of a cell. On the border of an unwrapped board this changes nothing.
    pub fn add_wall(&mut self, cell: Cell, side: Direction) -> Result<(), BoardError> {
        let index = self.layout.index(cell).filter(|&index| self.layout.polygon(index).full().has(side));
        let index = index.ok_or(BoardError::Wall(cell))?;
        if let Some(other) = self.layout.neighbour(index, side) {
            self.walls.resize(self.tiles.len(), Tile::HOLE);
            self.walls[index] = self.walls[index].with(side);
            self.walls[other] = self.walls[other].with(self.layout.lattice().opposite(side));
        }
        Ok(())
    }

    /// Removes the walls between these cells, which must be given by number and in rising order.
    pub fn remove_walls_among(&mut self, cells: &[usize]) {
        for &index in cells {
            let is_inside = |side| {
                self.layout.neighbour(index, side).is_some_and(|other| cells.binary_search(&other).is_ok())
            };
            let kept =
                self.walls_at(index).sides().filter(|&side| !is_inside(side)).fold(Tile::HOLE, Tile::with);
            self.walls.get_mut(index).into_iter().for_each(|walls| *walls = kept);
        }
        if self.walls.iter().all(|&walls| walls == Tile::HOLE) {
            self.walls.clear();
        }
    }

    /// The geometry.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The tiles as shown, row by row.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Whether a cell is on the board and is not a hole.
    pub fn has_tile(&self, cell: Cell) -> bool {
        self.layout.index(cell).is_some_and(|index| self.tiles[index] != Tile::HOLE)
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
        self.walls.iter().enumerate().flat_map(move |(index, walls)| {
            let angle = move |side| self.layout.polygon(index).side(side).map(|side| side.angle);
            let owned = walls.sides().filter(move |&side| matches!(angle(side), Some(0 | 181..)));
            owned.map(move |side| (self.layout.cell(index), side))
        })
    }

    /// Every wall once, with the compass name of its side.
    pub fn named_walls(&self) -> impl Iterator<Item = (Cell, &'static str)> {
        self.walls()
            .filter_map(|(cell, side)| Some((cell, self.layout.polygon(self.layout.index(cell)?).name(side))))
    }

    /// The cell that a pipe on `side` would reach: `None` at a border, a wall or a hole.
    pub fn reach(&self, index: usize, side: Direction) -> Option<usize> {
        let other = self.layout.neighbour(index, side)?;
        (!self.walls_at(index).has(side) && self.tiles.get(other) != Some(&Tile::HOLE)).then_some(other)
    }

    /// The different rotations of a tile in which every pipe points at another tile, in rising order.
    pub fn fitting_rotations(&self, index: usize) -> Vec<Tile> {
        let fits = |tile: &Tile| {
            tile.sides().all(|side| self.reach(index, side).is_some_and(|other| other != index))
        };
        let mut rotations: Vec<Tile> =
            self.layout.polygon(index).rotations(self.tiles[index]).filter(fits).collect();
        rotations.sort_unstable();
        rotations.dedup();
        rotations
    }

    /// Whether the tiles have as many pipe ends as one network of them with no loop needs.
    pub fn has_pipes_for_one_tree(&self) -> bool {
        let tiles = self.tiles.iter().filter(|&&tile| tile != Tile::HOLE).count();
        self.tiles.iter().map(|tile| tile.degree() as usize).sum::<usize>() == 2 * tiles.saturating_sub(1)
    }

    /// The tile nearest the middle, from which the flow is drawn unless a record names another. `None` if
    /// there are only holes.
    pub fn central_tile(&self) -> Option<Cell> {
        let layout = self.layout;
        let middle = Cell::new(layout.height() / 2, layout.width() / 2);
        if layout.lattice().has_one_cell_unit() && self.has_tile(middle) {
            return Some(middle);
        }
        let tiles = || (0..self.tiles.len()).filter(|&index| self.tiles[index] != Tile::HOLE);
        let sum = tiles().fold(Point::ZERO, |sum, index| sum + layout.centre(index));
        let mean = sum * (1.0 / tiles().count() as f64);
        // The distance is rounded, so that floating-point error does not break a tie: the first of the
        // nearest cells wins.
        let distance = |&index: &usize| ((layout.centre(index) - mean).length() * 1e3).round() as u64;
        tiles().min_by_key(distance).map(|index| layout.cell(index))
    }

    /// Bytes that are equal for two boards exactly when they differ only in how tiles are turned.
    pub(crate) fn identity(&self) -> Vec<u8> {
        let layout = self.layout;
        // Every `id` depends on this text, so it is written here and not taken from `Display`, which may
        // change.
        let mut bytes = format!("pipes {}x{}", layout.units_across(), layout.units_down()).into_bytes();
        if layout.lattice() != Lattice::Square {
            bytes.extend(format!(" {}", layout.lattice().name()).bytes());
        }
        bytes.extend(if layout.wraps() { &b" wrapped;"[..] } else { b";" });
        match layout.lattice().unit() {
            [only] => bytes.extend(self.tiles.iter().map(|&tile| only.shape(tile).code())),
            _ => bytes.extend(
                (0..).zip(&self.tiles).map(|(index, &tile)| layout.polygon(index).shape(tile).code()),
            ),
        }
        bytes.extend(self.walls.iter().map(|walls| walls.code()));
        bytes
    }

    pub(super) fn from_parts(layout: Layout, tiles: Vec<Tile>, walls: Vec<Tile>) -> Self {
        Self { layout, tiles, walls }
    }

    pub(super) fn wall_sides(&self) -> &[Tile] {
        &self.walls
    }
}
