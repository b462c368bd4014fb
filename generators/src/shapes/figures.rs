//! The named figures, each drawn in a square of 100 by 100 with its origin at the top left.

use pipsmith_puzzles::named_enum;
use pipsmith_puzzles::pipes::Point;

use super::canvas::EPSILON;
use super::strokes::{distance, encloses};

named_enum! {
    /// A figure that scales to any size.
    #[non_exhaustive]
    #[allow(missing_docs)]
    pub enum Figure {
        Arrow = "arrow",
        Cat = "cat",
        Circle = "circle",
        Cross = "cross",
        Diamond = "diamond",
        Fish = "fish",
        Frame = "frame",
        Heart = "heart",
        Hexagon = "hexagon",
        House = "house",
        Moon = "moon",
        Ring = "ring",
        Star = "star",
        Tree = "tree",
        Triangle = "triangle",
    }
}

enum Part {
    Disc {
        centre: Point,
        radius: f64,
    },
    /// A closed path: the last corner repeats the first.
    Polygon(Vec<Point>),
}

fn disc(x: u8, y: u8, radius: u8) -> Part {
    Part::Disc { centre: Point::new(x.into(), y.into()), radius: radius.into() }
}

fn polygon(corners: &[[u8; 2]]) -> Part {
    Part::Polygon(
        corners.iter().chain(corners.first()).map(|&[x, y]| Point::new(x.into(), y.into())).collect(),
    )
}

/// A polygon from the corners of its right half, top to bottom.
fn mirrored(half: &[[u8; 2]]) -> Part {
    let left = half.iter().rev().filter(|[x, _]| *x != 50).map(|&[x, y]| [100 - x, y]);
    polygon(&half.iter().copied().chain(left).collect::<Vec<_>>())
}

impl Part {
    /// Whether the part covers a point. Its boundary counts, so that rounding cannot make a symmetric figure
    /// asymmetric.
    fn covers(&self, point: Point) -> bool {
        match self {
            Self::Disc { centre, radius } => (point - *centre).length() < radius + EPSILON,
            Self::Polygon(corners) => encloses(corners, point) || distance(point, corners) < EPSILON,
        }
    }
}

/// The parts that a figure is made of, and the parts that are cut out of them.
pub(super) struct Parts {
    solid: Vec<Part>,
    cut: Vec<Part>,
}

impl Parts {
    /// Whether the figure covers a point of the square from 0 to 1.
    pub fn cover(&self, point: Point) -> bool {
        let any = |parts: &[Part]| parts.iter().any(|part| part.covers(point * 100.0));
        any(&self.solid) && !any(&self.cut)
    }
}

impl Figure {
    pub(super) fn parts(self) -> Parts {
        let solid = match self {
            Self::Arrow => {
                vec![polygon(&[[0, 31], [52, 31], [52, 0], [104, 50], [52, 100], [52, 69], [0, 69]])]
            }
            Self::Cat => vec![disc(50, 56, 46), mirrored(&[[50, 40], [60, 26], [92, 0], [97, 0], [95, 60]])],
            Self::Circle | Self::Moon | Self::Ring => vec![disc(50, 50, 50)],
            Self::Cross => vec![mirrored(&[[69, 0], [69, 31], [100, 31], [100, 69], [69, 69], [69, 100]])],
            Self::Diamond => vec![mirrored(&[[50, 0], [100, 50], [50, 100]])],
            Self::Fish => vec![
                disc(31, 50, 31),
                polygon(&[[31, 19], [50, 22], [76, 42], [100, 18], [100, 82], [76, 58], [50, 78], [31, 81]]),
            ],
            Self::Frame => vec![mirrored(&[[100, 0], [100, 100]])],
            Self::Heart => {
                vec![disc(26, 29, 27), disc(74, 29, 27), mirrored(&[[50, 29], [95, 46], [53, 99]])]
            }
            Self::Hexagon => vec![mirrored(&[[76, 6], [100, 48], [100, 52], [76, 94]])],
            Self::House => vec![mirrored(&[[52, 0], [100, 46], [100, 50], [87, 50], [87, 100]])],
            Self::Star => vec![mirrored(&[
                [52, 0],
                [66, 31],
                [100, 34],
                [100, 39],
                [76, 62],
                [84, 99],
                [79, 100],
                [50, 82],
            ])],
            Self::Tree => vec![mirrored(&[
                [52, 0],
                [76, 29],
                [66, 29],
                [88, 56],
                [76, 56],
                [100, 84],
                [61, 84],
                [61, 100],
            ])],
            Self::Triangle => vec![mirrored(&[[52, 0], [100, 96], [100, 100]])],
        };
        let cut = match self {
            Self::Cat => vec![disc(31, 52, 8), disc(69, 52, 8), mirrored(&[[59, 69], [50, 81]])],
            Self::Fish => vec![disc(21, 42, 6)],
            Self::Frame => vec![mirrored(&[[74, 26], [74, 74]])],
            Self::House => vec![mirrored(&[[61, 69], [61, 100]])],
            Self::Moon => vec![disc(80, 50, 40)],
            Self::Ring => vec![disc(50, 50, 24)],
            _ => Vec::new(),
        };
        Parts { solid, cut }
    }
}
