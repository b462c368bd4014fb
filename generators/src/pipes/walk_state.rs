//! The per-cell state and the adjacency that Wilson's random walks use. The state is one byte per cell, because
//! cache misses dominate the walks on a large board.

use pipsmith_puzzles::pipes::{Adjacency, Direction, Lattice, Layout};

/// Everything that a walk needs to know about a cell, packed in a byte.
#[derive(Clone, Copy)]
pub(super) struct WalkState(u8);

impl WalkState {
    /// The side by which a walk last left the cell. Once the cell is in the tree, that side leads to its parent.
    const EXIT: u8 = 0b111;
    /// Whether the cell's neighbours must be looked up, because they are not at fixed offsets.
    const IRREGULAR: u8 = 1 << 6;
    /// Whether the cell stops a walk, because it is in the tree or is a hole.
    const REACHED: u8 = 1 << 7;

    #[inline]
    pub fn is_reached(self) -> bool {
        self.0 & Self::REACHED != 0
    }

    #[inline]
    pub fn exit(self) -> Direction {
        Direction::new(self.0 & Self::EXIT)
    }

    /// The state after a walk leaves the cell by `side`. The cell must not be reached yet.
    #[inline]
    pub fn left_by(self, side: Direction) -> Self {
        Self(self.0 & Self::IRREGULAR | side.as_usize() as u8)
    }

    #[inline]
    pub fn reached(self) -> Self {
        Self(self.0 | Self::REACHED)
    }
}

/// Finds the neighbour across a side, for a random walk.
pub(super) trait WalkAdjacency {
    /// How many random bits it takes to choose a side.
    fn side_bits(&self) -> u32;

    fn step(&self, cell: usize, state: WalkState, side: Direction) -> usize;
}

/// Computes neighbours on any board, with no table of its own.
pub(super) struct ComputedAdjacency<'a> {
    adjacency: &'a Adjacency,
    /// The index offsets of the neighbours of an interior square. Looking them up in `adjacency` would add two
    /// loads to each step of a walk.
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
            cell.wrapping_add_signed(self.regular[side.as_usize() % 4])
        } else {
            self.adjacency.step(cell, side)
        }
    }
}

/// A table of the neighbours of each cell of a small board, with room for `SIDES` sides, a power of two. It saves a
/// load in each step, and a test for the border that would often be mispredicted.
pub(super) struct TabulatedAdjacency<const SIDES: usize>(Vec<[u16; SIDES]>);

impl<const SIDES: usize> TabulatedAdjacency<SIDES> {
    /// On a larger board, the cache misses in the table cost as much as it saves.
    const MAX_CELLS: usize = 4096;

    /// `None` if the lattice has another number of sides, or if the board is too large.
    pub fn new(layout: Layout, adjacency: &Adjacency) -> Option<Self> {
        if usize::from(layout.lattice().bits().next_power_of_two()) != SIDES
            || layout.area() > Self::MAX_CELLS
        {
            return None;
        }
        let neighbours = |cell| {
            let step = adjacency.steps(cell);
            std::array::from_fn(|side| step(Direction::new(side as u8)) as u16)
        };
        Some(Self((0..layout.area()).map(neighbours).collect()))
    }
}

impl<const SIDES: usize> WalkAdjacency for TabulatedAdjacency<SIDES> {
    #[inline(always)]
    fn side_bits(&self) -> u32 {
        SIDES.ilog2()
    }

    #[inline(always)]
    fn step(&self, cell: usize, _: WalkState, side: Direction) -> usize {
        self.0[cell][side.as_usize() % SIDES].into()
    }
}

/// The state of every cell before any is reached.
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
    use pipsmith_puzzles::pipes::Lattice;

    use super::*;

    #[test]
    fn both_adjacencies_step_to_the_neighbours_of_the_layout() {
        let sides = [1, 2, 3, 4, 30, 45];
        for (width, height) in sides.into_iter().flat_map(|width| sides.map(|height| (width, height))) {
            let layouts = [false, true].map(|wraps| Layout::new(Lattice::Square, width, height, wraps));
            for layout in layouts.into_iter().flatten() {
                let adjacency = Adjacency::new(layout);
                let tabulated = TabulatedAdjacency::<4>::new(layout, &adjacency).unwrap();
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
