//! The ground that Wilson's walks cross, at one byte a cell, since on a large board they are bound by the cache.

use pipsmith_puzzles::pipes::{Adjacency, Direction, Lattice, Layout};

/// All that a walk needs to know of a cell.
#[derive(Clone, Copy)]
pub(super) struct WalkState(u8);

impl WalkState {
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
pub(super) trait WalkAdjacency {
    /// The random bits that choose a side.
    fn side_bits(&self) -> u32;

    fn step(&self, cell: usize, state: WalkState, side: Direction) -> usize;
}

/// For any board. It needs no memory of its own.
pub(super) struct ComputedAdjacency<'a> {
    adjacency: &'a Adjacency,
    /// The steps from a square that is on no border. Looking them up would put two loads in each link of a walk.
    regular: [isize; 4],
    side_bits: u32,
}

impl<'a> ComputedAdjacency<'a> {
    pub fn new(layout: Layout, adjacency: &'a Adjacency) -> Self {
        let width = layout.columns() as isize;
        let side_bits = layout.lattice().bits().next_power_of_two().ilog2();
        Self { adjacency, regular: [1, -width, -1, width], side_bits }
    }
}

impl WalkAdjacency for ComputedAdjacency<'_> {
    #[inline(always)]
    fn side_bits(&self) -> u32 {
        self.side_bits
    }

    #[inline(always)]
    fn step(&self, cell: usize, state: WalkState, side: Direction) -> usize {
        if state.0 & WalkState::IRREGULAR == 0 {
            cell.wrapping_add_signed(self.regular[side.index() % 4])
        } else {
            self.adjacency.step(cell, side)
        }
    }
}

/// The neighbours of each square of a small board. There, whether a walk is on a border cannot be foreseen.
pub(super) struct TabulatedAdjacency(Vec<[u16; 4]>);

impl TabulatedAdjacency {
    /// Up to here the list stays in the nearest cache.
    const MOST_CELLS: usize = 2048;

    pub fn new(layout: Layout, adjacency: &Adjacency) -> Option<Self> {
        if layout.lattice() != Lattice::Square || layout.area() > Self::MOST_CELLS {
            return None;
        }
        let (width, area) = (layout.columns() as u16, layout.area() as u16);
        let interior = |cell: u16| [cell + 1, cell.wrapping_sub(width), cell.wrapping_sub(1), cell + width];
        let mut list: Vec<[u16; 4]> = (0..area).map(interior).collect();
        let row_ends = (0..area).step_by(width.into()).flat_map(|first| [first, first + width - 1]);
        for cell in (0..width).chain(area - width..area).chain(row_ends).map(usize::from) {
            list[cell] = [0, 1, 2, 3].map(|side| adjacency.step(cell, Direction::new(side)) as u16);
        }
        Some(Self(list))
    }
}

impl WalkAdjacency for TabulatedAdjacency {
    #[inline(always)]
    fn side_bits(&self) -> u32 {
        2
    }

    #[inline(always)]
    fn step(&self, cell: usize, _: WalkState, side: Direction) -> usize {
        self.0[cell][side.index() % 4].into()
    }
}

/// A spot for each cell, none of them reached.
pub(super) fn initial_states(layout: Layout) -> Vec<WalkState> {
    let mut states = vec![WalkState(WalkState::IRREGULAR); layout.area()];
    if layout.lattice() == Lattice::Square {
        let inner_rows =
            states.chunks_mut(layout.columns() as usize).take(layout.rows() as usize - 1).skip(1);
        for row in inner_rows {
            if let [_, inner @ .., _] = row {
                inner.fill(WalkState(0));
            }
        }
    }
    states
}

#[cfg(test)]
mod tests {
    use pipsmith_puzzles::pipes::Grid;

    use super::*;

    #[test]
    fn both_adjacencies_step_to_the_neighbours_of_the_layout() {
        let sides = [1, 2, 3, 4, 30, 45];
        for (width, height) in sides.into_iter().flat_map(|width| sides.map(|height| (width, height))) {
            let layouts = [false, true].map(|wraps| Layout::new(Grid::Square, width, height, wraps));
            for layout in layouts.into_iter().flatten() {
                let adjacency = Adjacency::new(layout);
                let tabulated = TabulatedAdjacency::new(layout, &adjacency).unwrap();
                let computed = ComputedAdjacency::new(layout, &adjacency);
                for (cell, state) in initial_states(layout).into_iter().enumerate() {
                    for side in layout.polygon(cell).directions() {
                        let neighbour = layout.neighbour(cell, side).unwrap_or(cell);
                        assert_eq!(tabulated.step(cell, state, side), neighbour, "{layout}");
                        assert_eq!(computed.step(cell, state, side), neighbour, "{layout}");
                    }
                }
            }
        }
    }
}
