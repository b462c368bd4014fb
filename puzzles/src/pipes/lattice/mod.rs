//! Lattices as data: a unit of polygons that repeats over the plane.

mod isometry;
mod plane;
mod polygon;
mod tables;

pub(super) use self::isometry::Isometry;
pub(super) use self::plane::Place;
pub use self::plane::Point;
pub use self::polygon::{COMPASS, Polygon};
pub use self::tables::Numbering;
pub(super) use self::tables::{OutlineCell, Table};
use super::Direction;

crate::named_enum! {
    /// The pattern of cells that tiles sit on. Each is numbered as in hexapipes.
    #[derive(Default)]
    #[non_exhaustive]
    #[schemars(rename = "Grid")]
    pub enum Lattice {
        /// Squares.
        #[default]
        Square = "square",
        /// Pointy-top hexagons, with odd rows shifted right.
        Hex = "hex" | "hexagonal",
        /// Octagons, with small squares between them.
        Octagonal = "octagonal",
        /// Rows of squares and rows of triangles, by turns.
        Etrat = "etrat",
        /// Rhombs, like the faces of stacked cubes.
        Cube = "cube",
        /// Hexagons, with triangles between them.
        Trihexagonal = "trihexagonal",
        /// Tilted squares and pairs of triangles.
        SnubSquare = "snubsquare",
        /// Hexagons, each in a ring of squares and triangles.
        Rhombitrihexagonal = "rhombitrihexagonal",
        /// Triangles.
        Triangular = "triangular",
    }
}

impl Lattice {
    #[inline]
    pub(super) const fn table(self) -> &'static Table {
        match self {
            Self::Square => &tables::SQUARE,
            Self::Hex => &tables::HEX,
            Self::Octagonal => &tables::OCTAGONAL,
            Self::Etrat => &tables::ETRAT,
            Self::Cube => &tables::CUBE,
            Self::Trihexagonal => &tables::TRIHEXAGONAL,
            Self::SnubSquare => &tables::SNUB_SQUARE,
            Self::Rhombitrihexagonal => &tables::RHOMBITRIHEXAGONAL,
            Self::Triangular => &tables::TRIANGULAR,
        }
    }

    /// How the cells of a board are numbered.
    #[inline]
    pub const fn numbering(self) -> Numbering {
        self.table().numbering
    }

    /// The cells of one unit.
    #[inline]
    pub const fn unit(self) -> &'static [Polygon] {
        self.table().unit
    }

    /// The first cell of a unit. On squares and hexagons, every cell is like this one.
    #[inline]
    pub const fn first_polygon(self) -> &'static Polygon {
        &self.unit()[0]
    }

    /// Whether a unit is one cell, as on squares and hexagons. A size then counts cells.
    #[inline]
    pub const fn has_one_cell_unit(self) -> bool {
        self.unit().len() == 1
    }

    /// How many cells meet at a corner, on average: 3 for hexagons, 6 for triangles. The cells at a corner
    /// form the shortest loops.
    pub fn cells_per_corner(self) -> u32 {
        let cells = self.unit().len() as u32;
        let sides: u32 = self.unit().iter().map(|polygon| u32::from(polygon.side_count())).sum();
        // Each side of a cell begins at a corner, so a unit has `sides` pairs of a cell and a corner. By
        // Euler's formula, its number of corners is its number of edges minus its number of cells.
        sides / (sides / 2 - cells)
    }

    /// The number of bits in a tile code: 4, 6 or 8. A cell may use only some of them.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.table().bits
    }

    /// The side by which a neighbour faces back.
    #[inline]
    pub const fn opposite(self, side: Direction) -> Direction {
        self.table().opposites[side.as_usize() & 7]
    }

    /// The lattice's name in records and in hexapipes.
    pub const fn record_name(self) -> &'static str {
        if matches!(self, Self::Hex) { "hexagonal" } else { self.name() }
    }
}
