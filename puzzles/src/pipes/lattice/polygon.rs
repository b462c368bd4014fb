//! One cell of a unit: its sides, its outline, and how a tile turns on it.

use super::Point;
use crate::pipes::{Direction, Tile};

/// A side of a cell, and what lies across it.
#[derive(Clone, Copy, Debug)]
pub(in crate::pipes) struct Side {
    pub direction: Direction,
    /// Which way the side faces, in degrees anticlockwise from east: a multiple of 15.
    pub angle: u16,
    /// The offset to the neighbour's unit, right and down from this cell's unit.
    pub step: [i32; 2],
    /// The neighbour's index within its unit.
    pub cell: usize,
}

/// A cell of a lattice. Its sides are 1 long, and their bits rise anticlockwise.
#[derive(Debug)]
pub struct Polygon {
    sides: [Option<Side>; 8],
    /// Where each side starts and ends, going anticlockwise, as seen from the centre.
    ends: [[Point; 2]; 8],
    full: Tile,
    side_count: u8,
    /// Each tile after 0 to 7 turns.
    turns: [[Tile; 8]; 256],
    /// The least rotation of each tile.
    shapes: [Tile; 256],
}

/// The points of the compass, anticlockwise.
pub const COMPASS: [&str; 8] =
    ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];

impl Polygon {
    pub(super) const fn new(sides: &[Side]) -> Self {
        let mut this = Self {
            sides: [None; 8],
            ends: outline(sides),
            full: Tile::HOLE,
            side_count: sides.len() as u8,
            turns: [[Tile::HOLE; 8]; 256],
            shapes: [Tile::new(u8::MAX); 256],
        };
        let mut nth = 0;
        while nth < sides.len() {
            this.sides[sides[nth].direction.as_usize()] = Some(sides[nth]);
            this.full = this.full.with(sides[nth].direction);
            nth += 1;
        }
        let mut nth = 0;
        while nth < 256 * 8 {
            let code = nth / 8;
            let turned = turn(sides, Tile::new(code as u8), nth % 8);
            this.turns[code][nth % 8] = turned;
            if turned.code() < this.shapes[code].code() {
                this.shapes[code] = turned;
            }
            nth += 1;
        }
        this
    }

    #[inline]
    pub(in crate::pipes) const fn side(&self, direction: Direction) -> Option<Side> {
        self.sides[direction.as_usize() & 7]
    }

    /// What lies across a side: the offset to its unit, right and down, and its index within that unit.
    pub fn across(&self, side: Direction) -> Option<([i32; 2], usize)> {
        self.side(side).map(|side| (side.step, side.cell))
    }

    /// The side that faces this way.
    pub(in crate::pipes) const fn facing(&self, angle: u16) -> Option<Direction> {
        let mut nth = 0;
        while nth < 8 {
            if let Some(side) = self.sides[nth]
                && side.angle == angle % 360
            {
                return Some(side.direction);
            }
            nth += 1;
        }
        None
    }

    /// The tile with a pipe on every side.
    #[inline]
    pub const fn full(&self) -> Tile {
        self.full
    }

    /// The number of sides.
    #[inline]
    pub const fn side_count(&self) -> u8 {
        self.side_count
    }

    /// The sides, anticlockwise.
    #[inline]
    pub fn directions(&self) -> impl Iterator<Item = Direction> + use<> {
        self.full.sides()
    }

    /// Whether a tile has pipes only on sides of this cell.
    #[inline]
    pub const fn holds(&self, tile: Tile) -> bool {
        tile.code() & !self.full.code() == 0
    }

    /// A tile turned anticlockwise by `turns` sides.
    #[inline]
    pub const fn turned(&self, tile: Tile, turns: u8) -> Tile {
        let turns = if turns < 8 { turns } else { turns % self.side_count() };
        self.turns[tile.code() as usize][turns as usize]
    }

    /// A tile after each number of turns, starting with none. Rotations that look alike are repeated.
    pub fn rotations(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        self.turns[usize::from(tile.code())].into_iter().take(self.side_count().into())
    }

    /// The least of a tile's rotations: equal for two tiles exactly when one turns into the other.
    #[inline]
    pub const fn shape(&self, tile: Tile) -> Tile {
        self.shapes[tile.code() as usize]
    }

    /// Whether a tile has two pipes, on opposite sides.
    pub const fn is_straight(&self, tile: Tile) -> bool {
        tile.degree() == 2 && self.turned(tile, self.side_count / 2).code() == tile.code()
    }

    /// The two corners of a side, anticlockwise, as seen from the centre.
    pub const fn corners(&self, side: Direction) -> [Point; 2] {
        self.ends[side.as_usize() & 7]
    }

    /// The middle of a side, where a pipe leaves, as seen from the centre.
    pub fn middle(&self, side: Direction) -> Point {
        let [from, to] = self.corners(side);
        (from + to) * 0.5
    }

    /// The distance from the centre to the nearest side.
    pub fn inradius(&self) -> f64 {
        let distance = |side: &Side| self.middle(side.direction).dot(Point::toward(side.angle));
        self.sides.iter().flatten().map(distance).fold(f64::INFINITY, f64::min)
    }

    /// The point of the compass nearest to the way that a pipe on this side runs, such as `"north-east"`.
    pub fn name(&self, side: Direction) -> &'static str {
        let nearness = |point: &u16| self.middle(side).dot(Point::toward(45 * point));
        let nearest = (0..8).max_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        COMPASS[usize::from(nearest.unwrap_or(0))]
    }
}

const fn turn(sides: &[Side], tile: Tile, turns: usize) -> Tile {
    let mut turned = Tile::HOLE;
    let mut nth = 0;
    while nth < sides.len() {
        if tile.has(sides[nth].direction) {
            turned = turned.with(sides[(nth + turns) % sides.len()].direction);
        }
        nth += 1;
    }
    turned
}

/// The corners of each side. It walks round the polygon, along each side at right angles to the way that the
/// side faces, and then centres the result.
const fn outline(sides: &[Side]) -> [[Point; 2]; 8] {
    let mut corners = [Point::ZERO; 9];
    let mut sum = Point::ZERO;
    let mut nth = 0;
    while nth < sides.len() {
        sum = sum.plus(corners[nth]);
        corners[nth + 1] = corners[nth].plus(Point::toward(sides[nth].angle + 90));
        nth += 1;
    }
    let shift = sum.times(-1.0 / sides.len() as f64);
    let mut ends = [[Point::ZERO; 2]; 8];
    while nth > 0 {
        nth -= 1;
        ends[sides[nth].direction.as_usize()] = [corners[nth].plus(shift), corners[nth + 1].plus(shift)];
    }
    ends
}
