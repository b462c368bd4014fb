use super::{Direction, Layout, Polygon, Tile};

/// The number of classes for each cell of a unit. A class is five bits: whether the row of units is odd, and
/// whether the unit is on the top, bottom, left and right border.
const CLASSES_PER_KIND: u8 = 32;

/// [`Layout::neighbour`] for inner loops: a table look-up, at one byte a cell.
///
/// The step to a neighbour is the same for all cells of a class, so they share one row of offsets.
#[derive(Clone, Debug)]
pub struct Adjacency {
    class: Vec<u8>,
    offsets: Box<[[i32; 8]; 256]>,
    inner_sides: [Tile; 256],
    opposites: [Direction; 8],
    unit: &'static [Polygon],
}

impl Adjacency {
    /// The table for a layout.
    pub fn new(layout: Layout) -> Self {
        let lattice = layout.lattice();
        let mut table = Self {
            class: vec![0; layout.area()],
            offsets: Box::new([[0; 8]; 256]),
            inner_sides: [Tile::HOLE; 256],
            opposites: lattice.table().opposites,
            unit: lattice.unit(),
        };
        let mut is_filled = [false; 256];
        let columns = layout.columns() as usize;
        let per_unit = layout.cells_per_unit_in_row() as usize;
        let last = columns - per_unit;
        for first in (0..layout.area()).step_by(columns) {
            let start = layout.address(first);
            let row = start.unit.row;
            let of_row =
                (row % 2) as u8 | u8::from(row == 0) << 1 | u8::from(row + 1 == layout.units_down()) << 2;
            for nth in 0..per_unit {
                let classes = &mut table.class[first + nth..first + columns];
                let of_kind = (start.cell + nth) as u8 * CLASSES_PER_KIND;
                match per_unit {
                    1 => classes.fill(of_kind | of_row),
                    _ => classes.iter_mut().step_by(per_unit).for_each(|class| *class = of_kind | of_row),
                }
                classes[0] |= 8;
                classes[last] |= 16;
                for cell in [0, per_unit.min(last), last].map(|column| first + nth + column) {
                    if !std::mem::replace(&mut is_filled[usize::from(table.class[cell])], true) {
                        table.fill_class(layout, cell);
                    }
                }
            }
        }
        table
    }

    /// Fills in the offsets and inner sides of a class, from one cell of that class.
    fn fill_class(&mut self, layout: Layout, cell: usize) {
        let class = usize::from(self.class[cell]);
        let place = layout.place(cell);
        for side in self.polygon(cell).directions() {
            if let Some(other) = layout.lattice().across(place, side).and_then(|place| layout.at(place)) {
                self.offsets[class][side.as_usize()] = other as i32 - cell as i32;
                self.inner_sides[class] = self.inner_sides[class].with(side);
            }
        }
    }

    /// The cell across `side`; at the border of an unwrapped board, or with no such side, `cell` itself.
    #[inline]
    pub fn step(&self, cell: usize, side: Direction) -> usize {
        cell.wrapping_add_signed(self.offsets[usize::from(self.class[cell])][side.as_usize() & 7] as isize)
    }

    /// [`Adjacency::step`] for several sides of one cell, with one look-up.
    #[inline]
    pub fn steps(&self, cell: usize) -> impl Fn(Direction) -> usize + use<> {
        let offsets = self.offsets[usize::from(self.class[cell])];
        move |side| cell.wrapping_add_signed(offsets[side.as_usize() & 7] as isize)
    }

    /// The side by which a neighbour faces back.
    #[inline]
    pub fn opposite(&self, side: Direction) -> Direction {
        self.opposites[side.as_usize() & 7]
    }

    /// The sides of `cell` that have a neighbour.
    #[inline]
    pub fn inner_sides(&self, cell: usize) -> Tile {
        self.inner_sides[usize::from(self.class[cell])]
    }

    /// The index of `cell` within its unit.
    #[inline]
    pub fn kind(&self, cell: usize) -> usize {
        usize::from(self.class[cell] / CLASSES_PER_KIND)
    }

    /// [`Layout::polygon`].
    #[inline]
    pub fn polygon(&self, cell: usize) -> &'static Polygon {
        &self.unit[self.kind(cell)]
    }
}
