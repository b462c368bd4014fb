use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::walk::ones;

/// A side of a cell, as the number of its bit in a [`Tile`]. On squares and hexagons they run anticlockwise from
/// 0 for east.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "u8")]
pub struct Direction(u8);

impl From<u8> for Direction {
    fn from(index: u8) -> Self {
        Self::new(index)
    }
}

impl Direction {
    /// East, on squares and hexagons.
    pub const EAST: Self = Self(0);
    /// South, on squares.
    pub const SOUTH: Self = Self(3);

    /// The side with this number. Only the low three bits count.
    #[inline]
    pub const fn new(index: u8) -> Self {
        Self(index & 7)
    }

    /// The number of this side.
    #[inline]
    pub const fn index(self) -> u8 {
        self.0
    }

    /// The number of this side, to index a table with.
    #[inline]
    pub const fn as_usize(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) const fn modulo(self, sides: u8) -> Self {
        Self(if self.0 < sides { self.0 } else { self.0 - sides })
    }
}

/// A set of sides, one bit each: the pipes of a tile in its current rotation. The empty set is a hole.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(transparent)]
pub struct Tile(u8);

/// The box-drawing character of each square tile.
const GLYPHS: [char; 16] = ['·', '╶', '╵', '└', '╴', '─', '┘', '┴', '╷', '┌', '│', '├', '┐', '┬', '┤', '┼'];

const HEAVY_GLYPHS: &str = " ╺╹┗╸━┛┻╻┏┃┣┓┳┫╋";

impl Tile {
    /// A cell that is not part of the puzzle.
    pub const HOLE: Self = Self(0);

    /// The tile with this [code](Self::code).
    #[inline]
    pub const fn new(code: u8) -> Self {
        Self(code)
    }

    /// Its number in a record: a bit for each side with a pipe. 0 is a hole.
    #[inline]
    pub const fn code(self) -> u8 {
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
