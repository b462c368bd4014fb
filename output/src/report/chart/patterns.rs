//! Draws kinds of ambiguous cluster, each in two of its solutions.

use pipsmith_analysis::PatternTile;
use pipsmith_puzzles::pipes::Point;

use super::canvas::{Anchor, Canvas, LINE_HEIGHT, Layer, Role, SeriesStyle, WIDTH};
use super::path::Path;

const COLUMNS: usize = 2;
/// The side of the square that one solution is fitted into.
const BOX: f64 = 62.0;
const GAP: f64 = 8.0;
/// The room for the word between two solutions.
const BETWEEN: f64 = 22.0;
/// The most pixels for the width of a cell, so that a small cluster does not look large.
const MAX_CELL: f64 = 28.0;

/// Each pattern has its tiles, and two lines of text.
pub(in crate::report) fn draw(patterns: &[(&[PatternTile], [String; 2])]) -> Canvas {
    let mut canvas = Canvas::default();
    let mut layer = Layer::new(SeriesStyle { nth: 0, is_level: false });
    let pitch = BOX + 2.0 * LINE_HEIGHT + 2.0 * GAP;
    for (nth, (tiles, lines)) in patterns.iter().enumerate() {
        let middle = WIDTH * ((nth % COLUMNS) as f64 + 0.5) / COLUMNS as f64;
        let top = pitch * (nth / COLUMNS) as f64;
        for (solution, aside) in [-0.5, 0.5].into_iter().enumerate() {
            let centre = Point::new(middle + aside * (BOX + BETWEEN), top + BOX / 2.0);
            draw_solution(tiles, solution, centre, &mut canvas.grid, &mut layer);
        }
        for (line, (role, words)) in
            [0.7, 1.7].into_iter().zip([Role::Label, Role::Value].into_iter().zip(lines))
        {
            canvas.write(role, (middle, top + BOX + line * LINE_HEIGHT), Anchor::Middle, words);
        }
        canvas.write(Role::Value, (middle, top + BOX / 2.0), Anchor::Middle, "or");
        canvas.height = top + pitch - GAP;
    }
    canvas.layers.push(layer);
    canvas
}

fn corners(tile: &PatternTile) -> impl Iterator<Item = Point> {
    tile.polygon.directions().map(|side| tile.centre + tile.polygon.corners(side)[0])
}

fn draw_solution(
    tiles: &[PatternTile],
    solution: usize,
    centre: Point,
    outlines: &mut Path,
    pipes: &mut Layer,
) {
    let bound = |pick: fn(f64, f64) -> f64| {
        tiles
            .iter()
            .flat_map(corners)
            .reduce(|a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y)))
            .unwrap_or(Point::ZERO)
    };
    let (least, most) = (bound(f64::min), bound(f64::max));
    let widest_cell = 2.0 * tiles.iter().map(|tile| tile.polygon.inradius()).fold(0.0, f64::max);
    let scale = (BOX / (most.x - least.x).max(most.y - least.y)).min(MAX_CELL / widest_cell);
    let place = |point: Point| {
        let placed = centre + (point - (least + most) * 0.5) * scale;
        (placed.x, placed.y)
    };
    for tile in tiles {
        for side in tile.polygon.directions() {
            *outlines += Path::line(tile.polygon.corners(side).map(|corner| place(tile.centre + corner)));
        }
        let own = tile.solutions[solution];
        for side in own.sides() {
            pipes.line += Path::line([tile.centre, tile.centre + tile.polygon.middle(side)].map(place));
        }
        if own.degree() == 1 {
            pipes.marks += pipes.style.marker(place(tile.centre));
        }
    }
}
