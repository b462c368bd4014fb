use super::{Direction, Layout, Tile};

/// [`Layout::neighbour`] for inner loops: a table look-up, at one byte a cell.
///
/// The step to a neighbour depends only on which borders the cell lies on and on the parity of its
/// row, so cells fall into 32 classes that each share one row of offsets.
#[derive(Clone, Debug)]
pub struct Adjacency {
    class: Vec<u8>,
    offsets: [[i32; 8]; 32],
    inner_sides: [Tile; 32],
}

impl Adjacency {
    /// The table for a layout.
    pub fn new(layout: Layout) -> Self {
        let width = layout.width() as usize;
        let mut table =
            Self { class: vec![0; layout.area()], offsets: [[0; 8]; 32], inner_sides: [Tile::HOLE; 32] };
        let mut measured = [false; 32];
        for (row, classes) in table.class.chunks_mut(width).enumerate() {
            let last_row = row + 1 == layout.height() as usize;
            classes.fill((row % 2) as u8 | u8::from(row == 0) << 1 | u8::from(last_row) << 2);
            classes[0] |= 8;
            classes[width - 1] |= 16;
            for column in [0, width / 2, width - 1] {
                let class = usize::from(classes[column]);
                let cell = row * width + column;
                if std::mem::replace(&mut measured[class], true) {
                    continue;
                }
                for side in layout.grid().directions() {
                    if let Some(other) = layout.neighbour(cell, side) {
                        table.offsets[class][side.index()] = other as i32 - cell as i32;
                        table.inner_sides[class] = table.inner_sides[class].with(side);
                    }
                }
            }
        }
        table
    }

    /// The cell across `side`; at the border of an unwrapped board, `cell` itself.
    #[inline]
    pub fn step(&self, cell: usize, side: Direction) -> usize {
        cell.wrapping_add_signed(self.offsets[usize::from(self.class[cell] & 31)][side.index() & 7] as isize)
    }

    /// [`Adjacency::step`] for several sides of one cell, with one look-up.
    #[inline]
    pub fn steps(&self, cell: usize) -> impl Fn(Direction) -> usize + use<> {
        let offsets = self.offsets[usize::from(self.class[cell] & 31)];
        move |side| cell.wrapping_add_signed(offsets[side.index() & 7] as isize)
    }

    /// The sides of `cell` that have a neighbour.
    #[inline]
    pub fn inner_sides(&self, cell: usize) -> Tile {
        self.inner_sides[usize::from(self.class[cell] & 31)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pipes::Grid;

    #[test]
    fn agrees_with_the_layout_and_every_step_leads_back() {
        for (&grid, wrap) in Grid::ALL.iter().flat_map(|grid| [(grid, false), (grid, true)]) {
            for (width, height) in (1..=6).flat_map(|width| (1..=6).map(move |height| (width, height))) {
                let layout = Layout::new(grid, width, height, wrap).unwrap();
                let table = Adjacency::new(layout);
                for (cell, side) in (0..layout.area()).flat_map(|c| grid.directions().map(move |s| (c, s))) {
                    let found = table.inner_sides(cell).has(side).then(|| table.step(cell, side));
                    assert_eq!(found, layout.neighbour(cell, side), "{layout} {cell}");
                    if let Some(other) = found {
                        assert_eq!(layout.neighbour(other, side.opposite(grid)), Some(cell));
                    }
                }
            }
        }
    }
}
