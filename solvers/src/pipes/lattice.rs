//! Sets of tiles as bit masks, with tables built for each lattice at compile time.

use pipsmith_puzzles::pipes::{Direction, Grid, Tile};
use pipsmith_puzzles::walk::ones;

/// The ways that a cell may still lie: bit `t` is set if the tile with code `t` is possible.
///
/// Tiles that look alike have one code, so a straight has two ways and a cross one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Domain(pub u64);

impl Domain {
    pub const EMPTY: Self = Self(0);

    #[inline]
    pub fn only(tile: Tile) -> Self {
        Self(1 << (tile.bits() & 63))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether more than one way is left.
    #[inline]
    pub fn is_open(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub fn first(self) -> Tile {
        Tile::new(self.0.trailing_zeros() as u8)
    }

    #[inline]
    pub fn contains(self, tile: Tile) -> bool {
        !self.and(Self::only(tile)).is_empty()
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        ones(self.0).map(|code| Tile::new(code as u8))
    }
}

pub(super) struct Tables {
    /// The tiles with a pipe on each side.
    having: [u64; 8],
    /// The tiles with no pipe on any of a set of sides.
    avoiding: [u64; 64],
    rotations: [u64; 64],
    /// For each byte of a domain: the sides that one of its tiles has, and above them those that one lacks.
    sides: [[u16; 256]; 8],
}

impl Tables {
    const fn new(grid: Grid) -> Self {
        let mut tables = Self { having: [0; 8], avoiding: [0; 64], rotations: [0; 64], sides: [[0; 256]; 8] };
        let full = Tile::full(grid).bits() as usize;
        let mut code = 0;
        while code <= full {
            let mut i = 0;
            while i < 256 {
                if i < grid.sides() as usize {
                    tables.having[i] |= ((code >> i & 1) as u64) << code;
                    tables.rotations[code] |= 1 << Tile::new(code as u8).turned(grid, i as u8).bits();
                }
                if i <= full && i & code == 0 {
                    tables.avoiding[i] |= 1 << code;
                }
                if i >> (code % 8) & 1 == 1 {
                    tables.sides[code / 8][i] |= (code | (full ^ code) << 8) as u16;
                }
                i += 1;
            }
            code += 1;
        }
        tables
    }
}

/// A grid as a type, so that each gets its own machine code and the narrowest storage.
pub(super) trait Lattice: 'static {
    const GRID: Grid;
    /// A what-if is short if it fails within this many rounds, of which placing the tile is the first.
    /// A round reaches more cells among hexagons, so they get fewer.
    const SHORT_WHAT_IF: u32;
    const TABLES: &'static Tables = &Tables::new(Self::GRID);
    /// A [`Domain`] as it is stored.
    type Packed: Copy + Default + Into<u64>;

    fn pack(domain: Domain) -> Self::Packed;

    #[inline]
    fn having(side: Direction) -> Domain {
        Domain(Self::TABLES.having[side.index() & 7])
    }

    /// The tiles that have a pipe on `side` if `piped`, and otherwise those that have none.
    #[inline]
    fn facing(side: Direction, piped: bool) -> Domain {
        Domain(Self::having(side).0 ^ u64::from(piped).wrapping_sub(1))
    }

    #[inline]
    fn avoiding(sides: Tile) -> Domain {
        Domain(Self::TABLES.avoiding[usize::from(sides.bits() & 63)])
    }

    #[inline]
    fn rotations(tile: Tile) -> Domain {
        Domain(Self::TABLES.rotations[usize::from(tile.bits() & 63)])
    }

    /// The sides on which some tile of the domain has a pipe, and those on which some tile has none.
    #[inline]
    fn may_have_and_lack(domain: Domain) -> (u8, u8) {
        let bytes =
            domain.0.to_le_bytes().into_iter().zip(&Self::TABLES.sides).take(size_of::<Self::Packed>());
        let both = bytes.fold(0, |both, (byte, table)| both | table[usize::from(byte)]);
        (both as u8, (both >> 8) as u8)
    }
}

pub(super) struct Square;

impl Lattice for Square {
    const GRID: Grid = Grid::Square;
    const SHORT_WHAT_IF: u32 = 3;
    type Packed = u16;

    #[inline]
    fn pack(domain: Domain) -> u16 {
        domain.0 as u16
    }
}

pub(super) struct Hex;

impl Lattice for Hex {
    const GRID: Grid = Grid::Hex;
    const SHORT_WHAT_IF: u32 = 2;
    type Packed = u64;

    #[inline]
    fn pack(domain: Domain) -> u64 {
        domain.0
    }
}

/// Evaluates `$body` with `$L` as the lattice type of `$grid`.
macro_rules! on_lattice {
    ($grid:expr, $L:ident => $body:expr) => {
        match $grid {
            pipsmith_puzzles::pipes::Grid::Square => {
                type $L = $crate::pipes::lattice::Square;
                $body
            }
            pipsmith_puzzles::pipes::Grid::Hex => {
                type $L = $crate::pipes::lattice::Hex;
                $body
            }
        }
    };
}
pub(super) use on_lattice;
