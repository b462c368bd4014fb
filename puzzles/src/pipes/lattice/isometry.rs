//! The rotations and reflections that map a lattice onto itself.

use std::sync::OnceLock;

use super::{Lattice, Place};
use crate::pipes::{Direction, Tile};

/// A rotation or a reflection of a lattice. It says where each cell and side of an image comes from, up to a
/// shift by whole units.
#[derive(Debug)]
pub(in crate::pipes) struct Isometry {
    unit: Vec<Place>,
    right: [i32; 2],
    down: [i32; 2],
    /// For each cell of the unit, the image of each tile on its source.
    images: Vec<[Tile; 256]>,
}

impl Isometry {
    /// The isometry that mirrors if `mirror`, turns by `degrees`, and takes the first cell of the unit from
    /// cell `first`. `None` if that does not map the lattice onto itself.
    fn new(lattice: Lattice, degrees: u16, mirror: bool, first: usize) -> Option<Self> {
        let unit = lattice.unit();
        let source_side = |cell: usize, source: usize, side: Direction| {
            let angle = unit[cell].side(side)?.angle;
            let alike = unit[cell].side_count() == unit[source].side_count();
            unit[source].facing(degrees + if mirror { 360 - angle } else { angle }).filter(|_| alike)
        };
        let sources = lattice.sample(Place::first_unit(first), |source, place, side| {
            lattice.across(source, source_side(place.cell, source.cell, side)?)
        })?;
        let images = sources.unit.iter().enumerate().map(|(cell, source)| {
            std::array::from_fn(|code| {
                let is_piped = |&side: &Direction| {
                    source_side(cell, source.cell, side).is_some_and(|side| Tile::new(code as u8).has(side))
                };
                unit[cell].directions().filter(is_piped).fold(Tile::HOLE, Tile::with)
            })
        });
        Some(Self {
            images: images.collect(),
            right: sources.right.offset_from(sources.unit[0]),
            down: sources.down.offset_from(sources.unit[0]),
            unit: sources.unit,
        })
    }

    /// Every isometry of a lattice, the identity first.
    pub fn all(lattice: Lattice) -> &'static [Self] {
        static ISOMETRIES: [OnceLock<Vec<Isometry>>; Lattice::ALL.len()] =
            [const { OnceLock::new() }; Lattice::ALL.len()];
        ISOMETRIES[lattice as usize].get_or_init(|| {
            let turns = (0..360).step_by(15).flat_map(|degrees| [(degrees, false), (degrees, true)]);
            let fitting = turns.filter_map(|(degrees, mirror)| {
                (0..lattice.unit().len()).find_map(|first| Self::new(lattice, degrees, mirror, first))
            });
            fitting.collect()
        })
    }

    /// The offset between two source units, given the offset between their images.
    #[inline]
    pub fn step(&self, [right, down]: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| right * self.right[axis] + down * self.down[axis])
    }

    /// Where a cell of the image comes from.
    #[inline]
    pub fn source(&self, place: Place) -> Place {
        self.unit[place.cell].shifted(self.step([place.x, place.y]))
    }

    /// The image at `place` of a tile that lies on the source of that place.
    #[inline]
    pub fn image(&self, place: Place, tile: Tile) -> Tile {
        self.images[place.cell][usize::from(tile.code())]
    }

    /// Where a cell goes in the image: the inverse of [`Isometry::source`].
    pub fn destination(&self, source: Place) -> Place {
        let cell = self.unit.iter().position(|place| place.cell == source.cell).unwrap_or(0);
        let [x, y] = source.offset_from(self.unit[cell]);
        // The determinant is 1 or -1, and so its own inverse.
        let determinant = self.right[0] * self.down[1] - self.right[1] * self.down[0];
        let right = x * self.down[1] - y * self.down[0];
        let down = y * self.right[0] - x * self.right[1];
        Place::first_unit(cell).shifted([right * determinant, down * determinant])
    }
}
