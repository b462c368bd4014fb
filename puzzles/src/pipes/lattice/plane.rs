//! A lattice over the whole plane: its cells, and where they lie.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_1_SQRT_2;
use std::ops::{Add, Mul, Sub};
use std::sync::LazyLock;

use super::Lattice;
use crate::pipes::Direction;
use crate::walk::flood;

/// A point of a drawing, in lengths of a cell's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Point {
    /// Rightward.
    pub x: f64,
    /// Downward.
    pub y: f64,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The point with these coordinates.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The unit vector at an angle anticlockwise from east. The angle is rounded down to a multiple of 15°.
    /// The values come from a table, because a library's sine may differ between platforms, and the cells of
    /// a shape must not.
    pub const fn toward(degrees: u16) -> Self {
        const COSINES: [f64; 7] = [
            1.0,
            0.965_925_826_289_068_3,
            0.866_025_403_784_438_6,
            FRAC_1_SQRT_2,
            0.5,
            0.258_819_045_102_520_74,
            0.0,
        ];
        let step = (degrees % 90 / 15) as usize;
        let cosine = COSINES[step];
        let sine = COSINES[6 - step];
        match degrees / 90 % 4 {
            0 => Self::new(cosine, -sine),
            1 => Self::new(-sine, -cosine),
            2 => Self::new(-cosine, sine),
            _ => Self::new(sine, cosine),
        }
    }

    pub(super) const fn plus(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }

    pub(super) const fn times(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The distance from the origin.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.plus(other)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.plus(other.times(-1.0))
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        self.times(factor)
    }
}

/// A cell of the infinite lattice: its unit, in steps down and right from the first unit, and its index
/// within that unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::pipes) struct Place {
    pub y: i32,
    pub x: i32,
    pub cell: usize,
}

impl Place {
    pub const fn first_unit(cell: usize) -> Self {
        Self { y: 0, x: 0, cell }
    }

    #[inline]
    pub const fn shifted(self, [right, down]: [i32; 2]) -> Self {
        Self { y: self.y + down, x: self.x + right, cell: self.cell }
    }

    /// The offset from the unit of another place to the unit of this place.
    pub const fn offset_from(self, other: Self) -> [i32; 2] {
        [self.x - other.x, self.y - other.y]
    }
}

/// A value for each cell of the first unit, and for the first cell of the units to its right and below it.
/// That is enough to extend a periodic property to the whole lattice.
pub(super) struct Sample<T> {
    pub unit: Vec<T>,
    pub right: T,
    pub down: T,
}

impl Lattice {
    /// The cell across a side, if the cell has such a side.
    #[inline]
    pub(in crate::pipes) fn across(self, place: Place, side: Direction) -> Option<Place> {
        let side = self.unit()[place.cell].side(side)?;
        Some(Place { cell: side.cell, ..place.shifted(side.step) })
    }

    /// Gives the first cell the value `first`, and spreads values across every side until the units around
    /// the first unit have theirs. `carry` computes a neighbour's value from a cell's. Returns `None` if
    /// `carry` fails anywhere.
    pub(super) fn sample<T: Copy>(
        self,
        first: T,
        carry: impl Fn(T, Place, Direction) -> Option<T>,
    ) -> Option<Sample<T>> {
        let mut values = BTreeMap::from([(Place::first_unit(0), Some(first))]);
        let mut failed = false;
        flood(Place::first_unit(0), |place, reached| {
            for side in self.unit()[place.cell].directions() {
                let value = values[&place].and_then(|value| carry(value, place, side));
                failed |= value.is_none();
                let is_new = |next: &Place| next.x.abs().max(next.y.abs()) <= 1 && !values.contains_key(next);
                if let Some(next) = self.across(place, side).filter(is_new) {
                    values.insert(next, value);
                    reached.push(next);
                }
            }
        });
        let at = |place| values.get(&place).copied().flatten().filter(|_| !failed);
        Some(Sample {
            unit: (0..self.unit().len()).map(|cell| at(Place::first_unit(cell))).collect::<Option<_>>()?,
            right: at(Place::first_unit(0).shifted([1, 0]))?,
            down: at(Place::first_unit(0).shifted([0, 1]))?,
        })
    }

    /// The vector from the centre of a cell of the unit to the centre of its neighbour across `side`.
    pub(in crate::pipes) fn centre_offset(self, cell: usize, side: Direction) -> Option<Point> {
        let own = &self.unit()[cell];
        let other = &self.unit()[own.side(side)?.cell];
        Some(own.middle(side) - other.middle(self.opposite(side)))
    }

    fn centres(self) -> &'static Sample<Point> {
        static CENTRES: LazyLock<Vec<Sample<Point>>> = LazyLock::new(|| {
            let centres = |&lattice: &Lattice| {
                lattice.sample(Point::ZERO, |centre, place, side| {
                    Some(centre + lattice.centre_offset(place.cell, side)?)
                })
            };
            Lattice::ALL
                .iter()
                .map(centres)
                .collect::<Option<_>>()
                .expect("the cells of each table are joined")
        });
        &CENTRES[self as usize]
    }

    pub(in crate::pipes) fn centre(self, place: Place) -> Point {
        let centres = self.centres();
        centres.unit[place.cell] + centres.right * place.x.into() + centres.down * place.y.into()
    }

    /// Where the centre of a cell of the first unit is drawn.
    pub fn centre_in_unit(self, cell: usize) -> Point {
        self.centre(Place::first_unit(cell))
    }

    /// The vectors from a unit to the unit on its right, and to the unit below it.
    pub fn translations(self) -> [Point; 2] {
        [self.centres().right, self.centres().down]
    }

    /// The side of a square whose area is that of the average cell.
    pub fn pitch(self) -> f64 {
        let Sample { unit, right, down } = self.centres();
        ((right.x * down.y - right.y * down.x) / unit.len() as f64).sqrt()
    }
}
