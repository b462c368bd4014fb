//! Which cells of a Pipes layout have tiles, and which are holes.

use pipsmith_puzzles::pipes::{Board, BoardError, Direction, Layout, Tile};
use pipsmith_puzzles::walk::flood;

/// A layout and its holes.
#[derive(Clone, Debug)]
pub(crate) struct TileMask {
    layout: Layout,
    /// Empty if there are no holes, so that a full board needs no allocation.
    holes: Vec<bool>,
    tile_count: usize,
}

impl TileMask {
    pub fn new(layout: Layout, is_hole: impl Fn(usize) -> bool) -> Self {
        let holes: Vec<bool> = (0..layout.area()).map(is_hole).collect();
        let tile_count = holes.iter().filter(|&&hole| !hole).count();
        Self { layout, holes: if tile_count == layout.area() { Vec::new() } else { holes }, tile_count }
    }

    /// The mask that hexapipes gives this layout.
    pub fn usual(layout: Layout) -> Self {
        if layout.wraps() || layout.lattice().has_one_cell_unit() {
            return Self { layout, holes: Vec::new(), tile_count: layout.area() };
        }
        Self::new(layout, |cell| layout.is_default_hole(cell))
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Whether this is a board of squares or hexagons with no holes.
    pub fn is_plain(&self) -> bool {
        self.layout.lattice().has_one_cell_unit() && self.holes.is_empty()
    }

    #[inline]
    pub fn is_hole(&self, cell: usize) -> bool {
        self.holes.get(cell) == Some(&true)
    }

    pub fn holes(&self) -> impl Iterator<Item = usize> {
        (0..self.holes.len()).filter(|&cell| self.holes[cell])
    }

    pub fn tiles(&self) -> impl Iterator<Item = usize> {
        (0..self.layout.area()).filter(|&cell| !self.is_hole(cell))
    }

    pub fn tile_count(&self) -> usize {
        self.tile_count
    }

    pub fn nth_tile(&self, index: usize) -> usize {
        if self.holes.is_empty() { index } else { self.tiles().nth(index).unwrap_or(0) }
    }

    /// The other tiles that a cell touches, once for each side.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let around =
            self.layout.polygon(cell).directions().filter_map(move |side| self.layout.neighbour(cell, side));
        around.filter(move |&other| other != cell && !self.is_hole(other))
    }

    /// How many edges between tiles a spanning tree leaves unused.
    pub fn unused_edge_count(&self) -> usize {
        let ends: usize = self.tiles().map(|cell| self.neighbours(cell).count()).sum();
        (ends / 2 + 1).saturating_sub(self.tile_count)
    }

    /// The connected groups of tiles, in the order of their first cells.
    pub fn pieces(&self) -> Vec<Vec<usize>> {
        self.pieces_joined_by(|_, _| true)
    }

    /// [`Self::pieces`] as they look when drawn, so not connected across the seam of a wrapped board.
    pub fn pieces_as_drawn(&self) -> Vec<Vec<usize>> {
        self.pieces_joined_by(|cell, side| !self.layout.crosses_seam(cell, side))
    }

    fn pieces_joined_by(&self, joins: impl Fn(usize, Direction) -> bool) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.layout.area()];
        let mut pieces = Vec::new();
        for first in self.tiles() {
            if !std::mem::replace(&mut seen[first], true) {
                pieces.push(flood(first, |cell, piece| {
                    let sides = self.layout.polygon(cell).directions().filter(|&side| joins(cell, side));
                    let around = sides.filter_map(|side| self.layout.neighbour(cell, side));
                    let tiles = around.filter(|&other| !self.is_hole(other));
                    piece.extend(tiles.filter(|&other| !std::mem::replace(&mut seen[other], true)));
                }));
            }
        }
        pieces
    }

    /// A board with these holes, and a placeholder tile on every other cell.
    pub fn to_board(&self) -> Result<Board, BoardError> {
        let tile = |cell| if self.is_hole(cell) { Tile::HOLE } else { self.layout.polygon(cell).full() };
        Board::new(self.layout, (0..self.layout.area()).map(tile).collect())
    }
}
