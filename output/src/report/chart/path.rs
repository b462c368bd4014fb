//! The lines and shapes of a chart, as data from which both SVG and PDF are made.

use std::fmt;
use std::ops::AddAssign;

pub(in crate::report) type Position = (f64, f64);

const CIRCLE_RADIUS: f64 = 3.4;

/// The mark of a point.
#[derive(Clone, Copy)]
pub(super) enum Marker {
    Circle,
    /// The corners, as seen from the centre.
    Polygon(&'static [Position]),
}

#[derive(Clone)]
enum Part {
    Line(Vec<Position>),
    Polygon(Vec<Position>),
    Marker(Position, Marker),
}

#[derive(Clone, Default)]
pub(super) struct Path(Vec<Part>);

impl Path {
    pub fn line(positions: impl IntoIterator<Item = Position>) -> Self {
        let positions = Vec::from_iter(positions);
        Self(Vec::from_iter((positions.len() > 1).then_some(Part::Line(positions))))
    }

    pub fn polygon(corners: impl IntoIterator<Item = Position>) -> Self {
        Self(vec![Part::Polygon(corners.into_iter().collect())])
    }

    pub fn rectangle((left, top): Position, (right, bottom): Position) -> Self {
        Self::polygon([(left, top), (right, top), (right, bottom), (left, bottom)])
    }

    pub fn marker(centre: Position, marker: Marker) -> Self {
        Self(vec![Part::Marker(centre, marker)])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[cfg(feature = "pdf")]
    pub fn to_drawn_path(&self) -> Option<tiny_skia_path::Path> {
        let mut path = tiny_skia_path::PathBuilder::new();
        for part in &self.0 {
            let (points, (left, top)) = match *part {
                Part::Line(ref points) | Part::Polygon(ref points) => (&points[..], (0.0, 0.0)),
                Part::Marker(centre, Marker::Polygon(corners)) => (corners, centre),
                Part::Marker((x, y), Marker::Circle) => {
                    path.push_circle(x as f32, y as f32, CIRCLE_RADIUS as f32);
                    continue;
                }
            };
            let mut points = points.iter().map(|(x, y)| ((left + x) as f32, (top + y) as f32));
            points.by_ref().take(1).for_each(|(x, y)| path.move_to(x, y));
            points.for_each(|(x, y)| path.line_to(x, y));
            if !matches!(part, Part::Line(_)) {
                path.close();
            }
        }
        path.finish()
    }
}

impl AddAssign for Path {
    fn add_assign(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}

/// SVG path data. A marker starts with a move to its centre, so that a program can read a chart's values back.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let through = |f: &mut fmt::Formatter<'_>, points: &[Position]| {
            let mut steps = points.iter().enumerate();
            steps.try_for_each(|(nth, (x, y))| write!(f, "{}{x:.2} {y:.2}", if nth == 0 { 'M' } else { 'L' }))
        };
        self.0.iter().try_for_each(|part| match *part {
            Part::Line(ref points) => through(f, points),
            Part::Polygon(ref points) => through(f, points).and_then(|()| f.write_str("Z")),
            Part::Marker(centre, Marker::Circle) => {
                through(f, &[centre])?;
                write!(
                    f,
                    "m-{0} 0a{0} {0} 0 1 0 {1} 0a{0} {0} 0 1 0-{1} 0",
                    CIRCLE_RADIUS,
                    2.0 * CIRCLE_RADIUS
                )
            }
            Part::Marker(centre, Marker::Polygon(corners)) => {
                through(f, &[centre])?;
                let mut last = (0.0, 0.0);
                for (nth, &(x, y)) in corners.iter().enumerate() {
                    write!(f, "{}{:.1} {:.1}", if nth == 0 { 'm' } else { 'l' }, x - last.0, y - last.1)?;
                    last = (x, y);
                }
                f.write_str("z")
            }
        })
    }
}
