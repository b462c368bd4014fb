use serde::{Deserialize, Serialize};

use super::Grid;
use crate::walk::ones;

/// A side of a cell, as the number of its bit in a tile. On a [`Grid`] they count anticlockwise from east.
///
/// What takes a `Grid`, here and in [`Tile`], is for squares and hexagons. [`Polygon`](super::Polygon) does
/// the same for any cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Direction(u8);

impl Direction {
    /// East, on both grids.
    pub const EAST: Self = Self(0);
    /// South on the square grid.
    pub const SOUTH: Self = Self(3);

    /// The side with this number. Only the low three bits count.
    #[inline]
    pub const fn new(index: u8) -> Self {
        Self(index & 7)
    }

    /// The number of this side.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) const fn modulo(self, sides: u8) -> Self {
        Self(if self.0 < sides { self.0 } else { self.0 - sides })
    }

    /// The side facing the other way.
    #[inline]
    pub const fn opposite(self, grid: Grid) -> Self {
        Self((self.0 + grid.sides() / 2) % grid.sides())
    }

    /// The compass name, such as `"north-east"`.
    pub fn name(self, grid: Grid) -> &'static str {
        let names: &[&str] = match grid {
            Grid::Square => &["east", "north", "west", "south"],
            Grid::Hex => &["east", "north-east", "north-west", "west", "south-west", "south-east"],
        };
        names[self.index() % names.len()]
    }
}

/// A set of sides, one bit each: the pipes of a tile in its current rotation. The empty set is a hole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tile(u8);

/// The box-drawing character of each square tile.
const GLYPHS: [char; 16] = ['·', '╶', '╵', '└', '╴', '─', '┘', '┴', '╷', '┌', '│', '├', '┐', '┬', '┤', '┼'];

const HEAVY_GLYPHS: &str = " ╺╹┗╸━┛┻╻┏┃┣┓┳┫╋";

impl Tile {
    /// A cell that is not part of the puzzle.
    pub const HOLE: Self = Self(0);

    /// The tile with these bits; bit `i` is [`Direction`] `i`.
    #[inline]
    pub const fn new(bits: u8) -> Self {
        Self(bits)
    }

    /// The tile with a pipe on every side.
    #[inline]
    pub const fn full(grid: Grid) -> Self {
        Self((1 << grid.sides()) - 1)
    }

    /// One bit for each side with a pipe.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether a pipe leaves by this side.
    #[inline]
    pub const fn has(self, side: Direction) -> bool {
        self.0 >> side.0 & 1 != 0
    }

    /// This tile with a pipe added on `side`.
    #[inline]
    #[must_use]
    pub const fn with(self, side: Direction) -> Self {
        Self(self.0 | 1 << side.0)
    }

    /// This tile with no pipe on `side`.
    #[inline]
    #[must_use]
    pub const fn without(self, side: Direction) -> Self {
        Self(self.0 & !(1 << side.0))
    }

    /// The number of pipes.
    #[inline]
    pub const fn degree(self) -> u32 {
        self.0.count_ones()
    }

    /// The sides that have a pipe.
    #[inline]
    pub fn sides(self) -> impl Iterator<Item = Direction> {
        ones(self.0).map(|side| Direction::new(side as u8))
    }

    /// This tile turned anticlockwise by `turns` sides.
    #[inline]
    #[must_use]
    pub const fn turned(self, grid: Grid, turns: u8) -> Self {
        let wide = (self.0 as u16) << (turns % grid.sides());
        Self((wide | wide >> grid.sides()) as u8 & Self::full(grid).0)
    }

    /// The least of this tile's rotations: equal for two tiles exactly when one turns into the other.
    #[inline]
    #[must_use]
    pub fn shape(self, grid: Grid) -> Self {
        (1..grid.sides()).map(|turns| self.turned(grid, turns)).fold(self, Ord::min)
    }

    /// The box-drawing character of a square tile.
    pub fn glyph(self) -> char {
        GLYPHS[usize::from(self.0 & 15)]
    }

    /// The box-drawing character of a square tile, in heavy lines.
    pub fn heavy_glyph(self) -> char {
        HEAVY_GLYPHS.chars().nth(usize::from(self.0 & 15)).unwrap_or(' ')
    }

    /// The square tile that a light, heavy, double or rounded box-drawing character shows.
    pub fn from_glyph(glyph: char) -> Option<Self> {
        const OTHER_STYLES: [&str; 3] = [HEAVY_GLYPHS, ".╞╨╚╡═╝╩╥╔║╠╗╦╣╬", "·╶╵╰╴─╯┴╷╭│├╮"];
        let light = GLYPHS.iter().position(|&known| known == glyph);
        let bits = light.or_else(|| OTHER_STYLES.iter().find_map(|s| s.chars().position(|c| c == glyph)));
        bits.map(|bits| Self(bits as u8))
    }
}
