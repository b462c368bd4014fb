//! Geometry of polylines, which both figures and letters are drawn with.

use pipsmith_puzzles::pipes::Point;

/// The distance from a point to the polyline `path`.
pub(super) fn distance(point: Point, path: &[Point]) -> f64 {
    let to_segment = |ends: &[Point]| {
        let along = ends[1] - ends[0];
        let share = ((point - ends[0]).dot(along) / along.dot(along)).clamp(0.0, 1.0);
        (point - ends[0] - along * share).length()
    };
    path.windows(2).map(to_segment).fold(f64::INFINITY, f64::min)
}

/// Whether a point is inside a closed path, by the even-odd rule.
pub(super) fn encloses(path: &[Point], point: Point) -> bool {
    let crosses = |ends: &&[Point]| {
        let share = (point.y - ends[0].y) / (ends[1].y - ends[0].y);
        (ends[0].y > point.y) != (ends[1].y > point.y)
            && point.x < ends[0].x + share * (ends[1].x - ends[0].x)
    };
    path.windows(2).filter(crosses).count() % 2 == 1
}
