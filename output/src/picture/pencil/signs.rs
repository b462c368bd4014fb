//! The small sign of a tile's shape, in a corner of a cell where no pipe will be drawn.

use pipsmith_puzzles::pipes::{Point, Polygon, Tile};

/// The circle that holds a sign. It is relative to the centre of the cell, and measured in lengths of a side.
#[derive(Clone, Copy)]
pub(super) struct SignArea {
    centre: Point,
    radius: f64,
}

/// The distance from a point to the line through two other points.
fn distance(point: Point, [from, to]: [Point; 2]) -> f64 {
    let along = to - from;
    let across = Point::new(-along.y, along.x);
    (point - from).dot(across).abs() / along.length()
}

impl SignArea {
    /// Finds the largest circle between two adjacent sides and their pipes. Ties go to the top left corner.
    pub fn of(polygon: &Polygon) -> Self {
        const PLACES_TRIED: u32 = 40;
        let sides: Vec<_> = polygon.directions().collect();
        let mut sign_areas = Vec::new();
        for (&before, &after) in sides.iter().zip(sides.iter().cycle().skip(1)) {
            let corner = polygon.corners(before)[1];
            let pipes = [before, after].map(|side| [Point::ZERO, polygon.middle(side)]);
            let bounds = [polygon.corners(before), polygon.corners(after), pipes[0], pipes[1]];
            for step in 1..PLACES_TRIED {
                let centre = corner * (f64::from(step) / f64::from(PLACES_TRIED));
                let radius =
                    bounds.iter().map(|&bound| distance(centre, bound)).fold(f64::INFINITY, f64::min);
                sign_areas.push(Self { centre, radius });
            }
        }
        let score = |area: &Self| area.radius - 0.001 * (area.centre.x + 1.1 * area.centre.y);
        let fallback = Self { centre: Point::ZERO, radius: 0.0 };
        sign_areas.into_iter().max_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or(fallback)
    }

    /// The hub of a tile's sign, and the tip of each arm. A shape has one sign, however its tile was turned.
    pub fn sign(self, polygon: &Polygon, tile: Tile) -> (Point, Vec<Point>) {
        let unit = |side| polygon.middle(side) * (1.0 / polygon.middle(side).length());
        let arms: Vec<Point> = polygon.shape(tile).sides().map(unit).collect();
        // A lopsided shape is centred, and so can be drawn larger.
        let points = || arms.iter().copied().chain([Point::ZERO]);
        let [least, most] = super::super::geometry::BoardGeometry::bounds(points());
        let middle = (least + most) * 0.5;
        let reach = points().map(|point| (point - middle).length()).fold(0.0, f64::max);
        let arm = self.radius * (0.7 / reach).min(1.0);
        let hub = self.centre - middle * arm;
        (hub, arms.iter().map(|&way| hub + way * arm).collect())
    }
}
