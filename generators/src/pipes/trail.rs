//! The ground that Wilson's walks cross, at one byte a cell, since on a large board they are bound by the cache.

use pipsmith_puzzles::pipes::{Adjacency, Direction, Lattice, Layout, Tile};

use super::tree::{Parent, Tree};

/// All that a walk needs to know of a cell.
#[derive(Clone, Copy)]
pub(super) struct Spot(u8);

impl Spot {
    /// The side by which a walk last left it. Once it is reached, that leads to its parent.
    const EXIT: u8 = 0b111;
    /// How many cells hang from it, as far as three bits count.
    const CHILDREN: u8 = 0b111 << 3;
    /// Whether a step from it must be looked up.
    const IRREGULAR: u8 = 1 << 6;
    /// Whether it stops a walk: it is in the tree, or is a hole.
    const REACHED: u8 = 1 << 7;

    #[inline]
    pub fn is_reached(self) -> bool {
        self.0 & Self::REACHED != 0
    }

    #[inline]
    pub fn exit(self) -> Direction {
        Direction::new(self.0 & Self::EXIT)
    }

    #[inline]
    pub fn children(self) -> u8 {
        (self.0 & Self::CHILDREN) >> 3
    }

    /// Of a cell that is not reached.
    #[inline]
    pub fn left_by(self, side: Direction) -> Self {
        Self(self.0 & Self::IRREGULAR | side.index() as u8)
    }

    #[inline]
    pub fn reached(self) -> Self {
        Self(self.0 | Self::REACHED)
    }

    #[inline]
    pub fn with_children(self, children: u8) -> Self {
        Self(self.0 & !Self::CHILDREN | children.min(7) << 3)
    }
}

/// Steps from cell to cell.
#[derive(Clone, Copy)]
pub(super) struct Stride<'a> {
    adjacency: &'a Adjacency,
    /// The steps from a square that is on no border. Looking them up would put two loads in each link of a walk.
    regular: [isize; 4],
}

impl<'a> Stride<'a> {
    pub fn new(layout: Layout, adjacency: &'a Adjacency) -> Self {
        let width = layout.columns() as isize;
        Self { adjacency, regular: [1, -width, -1, width] }
    }

    #[inline(always)]
    pub fn step(&self, cell: usize, spot: Spot, side: Direction) -> usize {
        if spot.0 & Spot::IRREGULAR == 0 {
            cell.wrapping_add_signed(self.regular[side.index() % 4])
        } else {
            self.adjacency.step(cell, side)
        }
    }
}

/// A spot for each cell, none of them reached.
pub(super) fn untrodden(layout: Layout) -> Vec<Spot> {
    let mut spots = vec![Spot(Spot::IRREGULAR); layout.area()];
    if layout.lattice() == Lattice::Square {
        let inner_rows = spots.chunks_mut(layout.columns() as usize).take(layout.rows() as usize - 1).skip(1);
        for row in inner_rows {
            if let [_, inner @ .., _] = row {
                inner.fill(Spot(0));
            }
        }
    }
    spots
}

impl Tree {
    /// Becomes the tree in which each cell that `has_parent` hangs by its exit.
    pub fn follow(&mut self, spots: &[Spot], has_parent: impl Fn(usize) -> bool) {
        let stride = Stride::new(self.layout, &self.adjacency);
        self.tiles.fill(Tile::HOLE);
        for (cell, (&spot, parent)) in spots.iter().zip(&mut self.parent).enumerate() {
            *parent = Parent::NONE;
            if has_parent(cell) {
                let side = spot.exit();
                let above = stride.step(cell, spot, side);
                *parent = Parent::across(side);
                self.tiles[cell] = self.tiles[cell].with(side);
                self.tiles[above] = self.tiles[above].with(self.adjacency.opposite(side));
            }
        }
    }
}
