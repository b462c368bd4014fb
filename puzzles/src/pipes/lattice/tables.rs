//! The table of each lattice. All else about a lattice, its drawing and symmetries too, is worked out from it.
//!
//! `side(4, 150, UP, 2)` says that this side has the bit 4 in a tile code, faces 150° anticlockwise from
//! east, and meets cell 2 of the unit above. Where units lie like hexagons, `UP` leans left and `DOWN` right.

use super::polygon::{Polygon, Side};
use crate::pipes::Direction;

/// How the cells of a board are numbered, and how its top meets its bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Numbering {
    /// Units row by row, and the cells of each in turn.
    Squares,
    /// The first cell of every unit, then the second of every unit.
    SquaresInLayers,
    /// Odd rows are shifted right, and the seam is twisted.
    Hexagons,
    /// Odd rows are shifted right. On a wrapped board each row is shifted further, so that it leans.
    LeaningHexagons,
    /// Odd rows are shifted right, and in them a unit's later cells are those on its left.
    FacingHexagons,
}

/// A cell of an unwrapped board, for deciding whether it belongs to the usual outline.
#[derive(Clone, Copy)]
pub struct OutlineCell {
    /// The row and column of the cell's unit, and the cell's index within that unit.
    pub row: u32,
    pub column: u32,
    pub cell: usize,
    /// The size of the board in units.
    pub across: u32,
    pub down: u32,
    /// The height that was asked for.
    pub height: u32,
}

impl OutlineCell {
    fn is_bottom(self) -> bool {
        self.row + 1 == self.down
    }

    fn is_right(self) -> bool {
        self.column + 1 == self.across
    }

    fn is_odd(self) -> bool {
        self.row % 2 == 1
    }
}

pub struct Table {
    pub numbering: Numbering,
    pub unit: &'static [Polygon],
    /// The units across and down for a width and a height, wrapped or not.
    pub units: fn([u32; 2], bool) -> [u32; 2],
    pub is_default_hole: fn(OutlineCell) -> bool,
    pub bits: u8,
    pub opposites: [Direction; 8],
}

impl Table {
    const fn new(
        numbering: Numbering,
        unit: &'static [Polygon],
        units: fn([u32; 2], bool) -> [u32; 2],
        is_default_hole: fn(OutlineCell) -> bool,
    ) -> Self {
        let mut opposites = [Direction::EAST; 8];
        let mut used = 0;
        let mut nth = 0;
        while nth < 8 * unit.len() {
            let direction = Direction::new(nth as u8);
            if let Some(side) = unit[nth / 8].side(direction) {
                let back =
                    unit[side.cell].facing(side.angle + 180).expect("each side meets one that faces it");
                opposites[direction.as_usize()] = back;
                used |= 1_u8 << direction.as_usize();
            }
            nth += 1;
        }
        Self { numbering, unit, units, is_default_hole, bits: used.ilog2() as u8 + 1, opposites }
    }
}

const fn side(bit: u8, angle: u16, step: [i32; 2], cell: usize) -> Side {
    Side { direction: Direction::new(bit.ilog2() as u8), angle, step, cell }
}

const SAME: [i32; 2] = [0, 0];
const RIGHT: [i32; 2] = [1, 0];
const UP_RIGHT: [i32; 2] = [1, -1];
const UP: [i32; 2] = [0, -1];
const UP_LEFT: [i32; 2] = [-1, -1];
const LEFT: [i32; 2] = [-1, 0];
const DOWN_LEFT: [i32; 2] = [-1, 1];
const DOWN: [i32; 2] = [0, 1];
const DOWN_RIGHT: [i32; 2] = [1, 1];

pub static SQUARE: Table = Table::new(
    Numbering::Squares,
    &[Polygon::new(&[
        side(1, 0, RIGHT, 0),
        side(2, 90, UP, 0),
        side(4, 180, LEFT, 0),
        side(8, 270, DOWN, 0),
    ])],
    one_each,
    none,
);

pub static HEX: Table = Table::new(
    Numbering::Hexagons,
    &[Polygon::new(&[
        side(1, 0, RIGHT, 0),
        side(2, 60, UP_RIGHT, 0),
        side(4, 120, UP, 0),
        side(8, 180, LEFT, 0),
        side(16, 240, DOWN_LEFT, 0),
        side(32, 300, DOWN, 0),
    ])],
    one_each,
    none,
);

pub static OCTAGONAL: Table = Table::new(
    Numbering::SquaresInLayers,
    &[
        Polygon::new(&[
            side(1, 0, RIGHT, 0),
            side(2, 45, UP, 1),
            side(4, 90, UP, 0),
            side(8, 135, UP_LEFT, 1),
            side(16, 180, LEFT, 0),
            side(32, 225, LEFT, 1),
            side(64, 270, DOWN, 0),
            side(128, 315, SAME, 1),
        ]),
        Polygon::new(&[
            side(2, 45, RIGHT, 0),
            side(8, 135, SAME, 0),
            side(32, 225, DOWN, 0),
            side(128, 315, DOWN_RIGHT, 0),
        ]),
    ],
    one_each,
    |at| at.cell == 1 && (at.is_bottom() || at.is_right()),
);

pub static ETRAT: Table = Table::new(
    Numbering::Hexagons,
    &[
        Polygon::new(&[side(1, 30, UP_RIGHT, 2), side(4, 150, UP, 2), side(8, 270, SAME, 1)]),
        Polygon::new(&[
            side(1, 0, RIGHT, 1),
            side(2, 90, SAME, 0),
            side(4, 180, LEFT, 1),
            side(8, 270, SAME, 2),
        ]),
        Polygon::new(&[side(1, 330, DOWN, 0), side(2, 90, SAME, 1), side(4, 210, DOWN_LEFT, 0)]),
    ],
    |[width, height], _| [width, height / 2 + 1],
    |at| match at.cell {
        0 => at.row == 0,
        1 => at.is_bottom() && at.height.is_multiple_of(2),
        _ => at.is_bottom(),
    },
);

pub static CUBE: Table = Table::new(
    Numbering::Hexagons,
    &[
        Polygon::new(&[
            side(1, 120, SAME, 1),
            side(2, 180, SAME, 2),
            side(4, 300, DOWN, 1),
            side(8, 0, RIGHT, 2),
        ]),
        Polygon::new(&[
            side(1, 240, SAME, 2),
            side(2, 300, SAME, 0),
            side(4, 60, UP_RIGHT, 2),
            side(8, 120, UP, 0),
        ]),
        Polygon::new(&[
            side(1, 0, SAME, 0),
            side(2, 60, SAME, 1),
            side(4, 180, LEFT, 0),
            side(8, 240, DOWN_LEFT, 1),
        ]),
    ],
    |size, wrap| rounded(size, |side| side * if wrap { 0.58 } else { 0.67 }),
    outside_hexagon,
);

pub static TRIHEXAGONAL: Table = Table::new(
    Numbering::FacingHexagons,
    &[
        Polygon::new(&[
            side(1, 30, SAME, 1),
            side(2, 90, UP, 2),
            side(4, 150, LEFT, 1),
            side(8, 210, LEFT, 2),
            side(16, 270, DOWN_LEFT, 1),
            side(32, 330, SAME, 2),
        ]),
        Polygon::new(&[side(2, 90, UP_RIGHT, 0), side(8, 210, SAME, 0), side(32, 330, RIGHT, 0)]),
        Polygon::new(&[side(1, 30, RIGHT, 0), side(4, 150, SAME, 0), side(16, 270, DOWN, 0)]),
    ],
    |size, _| rounded(size, |side| side / 3_f64.sqrt()),
    |at| match at.cell {
        0 => false,
        1 => at.row == 0 && at.is_right(),
        _ if at.down.is_multiple_of(2) => at.is_bottom() && at.column == 0,
        // This is the last unit only if the sides are equal, but hexapipes leaves it out regardless.
        _ => at.row * at.across + at.column + 1 == at.down * at.down,
    },
);

pub static SNUB_SQUARE: Table = Table::new(
    Numbering::Squares,
    &[
        Polygon::new(&[
            side(1, 15, SAME, 1),
            side(2, 105, UP, 5),
            side(4, 195, LEFT, 2),
            side(8, 285, SAME, 4),
        ]),
        Polygon::new(&[side(1, 315, SAME, 2), side(2, 75, UP, 3), side(4, 195, SAME, 0)]),
        Polygon::new(&[side(1, 15, RIGHT, 0), side(4, 135, SAME, 1), side(8, 255, SAME, 3)]),
        Polygon::new(&[
            side(1, 345, RIGHT, 5),
            side(2, 75, SAME, 2),
            side(4, 165, SAME, 4),
            side(8, 255, DOWN, 1),
        ]),
        Polygon::new(&[side(1, 345, SAME, 3), side(2, 105, SAME, 0), side(4, 225, SAME, 5)]),
        Polygon::new(&[side(1, 45, SAME, 4), side(4, 165, LEFT, 3), side(8, 285, DOWN, 0)]),
    ],
    |size, _| rounded(size, |side| side / 6_f64.sqrt()),
    |at| at.cell == 5 && at.is_bottom() && at.column == 0,
);

pub static RHOMBITRIHEXAGONAL: Table = Table::new(
    Numbering::LeaningHexagons,
    &[
        Polygon::new(&[
            side(1, 0, SAME, 1),
            side(2, 60, SAME, 3),
            side(8, 120, SAME, 5),
            side(16, 180, LEFT, 1),
            side(32, 240, DOWN_LEFT, 3),
            side(128, 300, DOWN, 5),
        ]),
        Polygon::new(&[
            side(1, 0, RIGHT, 0),
            side(4, 90, SAME, 2),
            side(16, 180, SAME, 0),
            side(64, 270, DOWN, 4),
        ]),
        Polygon::new(&[side(2, 30, RIGHT, 5), side(8, 150, SAME, 3), side(64, 270, SAME, 1)]),
        Polygon::new(&[
            side(2, 60, UP_RIGHT, 0),
            side(8, 150, SAME, 4),
            side(32, 240, SAME, 0),
            side(128, 330, SAME, 2),
        ]),
        Polygon::new(&[side(4, 90, UP, 1), side(32, 210, SAME, 5), side(128, 330, SAME, 3)]),
        Polygon::new(&[
            side(2, 30, SAME, 4),
            side(8, 120, UP, 0),
            side(32, 210, LEFT, 2),
            side(128, 300, SAME, 0),
        ]),
    ],
    units_with_whole_rings,
    outside_whole_rings,
);

pub static TRIANGULAR: Table = Table::new(
    Numbering::LeaningHexagons,
    &[
        Polygon::new(&[side(1, 30, RIGHT, 1), side(4, 150, SAME, 1), side(8, 270, DOWN, 1)]),
        Polygon::new(&[side(1, 330, SAME, 0), side(2, 90, UP, 0), side(4, 210, LEFT, 0)]),
    ],
    |size, wrap| rounded(size, |side| side / 2_f64.sqrt()).map(|units| units + u32::from(!wrap)),
    |at| {
        if at.is_odd() { at.cell == 0 && at.is_right() } else { at.cell == 1 && at.column == 0 }
    },
);

fn one_each(size: [u32; 2], _: bool) -> [u32; 2] {
    size
}

fn none(_: OutlineCell) -> bool {
    false
}

/// Scales a size and rounds it to whole units. A result near one half could round either way, so each `scale`
/// does exactly the arithmetic that hexapipes does.
fn rounded(size: [u32; 2], scale: impl Fn(f64) -> f64) -> [u32; 2] {
    size.map(|side| (scale(side.into()).round() as u32).max(1))
}

/// Whether a cell is outside a hexagonal outline. The outline narrows from the middle row. On a tall board it
/// starts to narrow further out, so that it just comes to a point.
fn outside_hexagon(at: OutlineCell) -> bool {
    let middle = at.down / 2;
    let inset = (at.row.abs_diff(middle) + at.across).checked_sub(at.across.max(middle + 1));
    // Horizontal positions are measured in halves of a unit.
    let place = 2 * at.column + at.row % 2;
    let left = middle % 2;
    let right = left + 2 * (at.across - 1);
    inset.is_some_and(|inset| place < left + inset || place + inset > right) && at.across > 1
}

/// An unwrapped board has more units, to make up for the cells that its outline leaves out.
fn units_with_whole_rings(size: [u32; 2], wrap: bool) -> [u32; 2] {
    if wrap {
        return rounded(size, |side| side / 6_f64.sqrt());
    }
    let [width, height] = size.map(f64::from);
    let border_share = (width + height) / (4.0 * width * height);
    let scale = border_share + (1.0 / 6.0 + border_share * border_share).sqrt();
    [width, height].map(|side| ((side * scale).ceil() as u32).max(2))
}

/// Whether a cell is left out, so that only the hexagons with a whole ring remain, together with those rings.
fn outside_whole_rings(at: OutlineCell) -> bool {
    let left = at.column == 0;
    let at_side: &[usize] = match at.is_odd() {
        false if left => &[0, 3, 4, 5],
        true if left => &[5],
        true if at.is_right() => &[1, 2, 3],
        _ => &[],
    };
    let at_corner = at.cell == 2 && (at.is_right() || (left && !at.is_odd()));
    at_side.contains(&at.cell) || (at.is_bottom() && (at.cell <= 1 || at_corner))
}
