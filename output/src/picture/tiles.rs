//! Paints Pipes tiles layer by layer, on any lattice.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::{Board, Direction, Layout, Point, Polygon, Tile};
use tiny_skia_path::PathBuilder;

use super::drawing::{Colour, Drawing, Paint, TextStyle, line, round_rect};
use super::geometry::BoardGeometry;

const SHADES: [Colour; 3] = [Colour(0xf5f7fa), Colour(0xe6ebf1), Colour(0xd9e0e8)];
const CELL_BORDER: Colour = Colour(0xb4bec9);
const MARKED_TILE: Colour = Colour(0xfed7aa);
const PREMISE_TILE: Colour = Colour(0xfdf3b4);
const SOURCE: Colour = Colour(0xf0b429);
const WALL: Colour = Colour(0xb91c1c);

/// A tile with its position in the picture.
#[derive(Clone, Copy)]
pub(super) struct PlacedTile {
    pub index: usize,
    pub cell: Cell,
    pub tile: Tile,
    pub polygon: &'static Polygon,
    pub centre: Point,
    scale: f64,
    /// See [`BoardGeometry::detail_scale`].
    pub detail_scale: f64,
    shade: usize,
}

pub(super) fn pixels(point: Point) -> (f32, f32) {
    (point.x as f32, point.y as f32)
}

impl PlacedTile {
    /// `None` for a hole.
    pub fn new(
        geometry: &BoardGeometry,
        layout: Layout,
        index: usize,
        tile: Tile,
        centre: Point,
    ) -> Option<Self> {
        let polygon = layout.polygon(index);
        (tile != Tile::HOLE && polygon.holds(tile)).then(|| Self {
            index,
            cell: layout.cell(index),
            tile,
            polygon,
            centre,
            scale: geometry.scale,
            detail_scale: geometry.detail_scale(polygon),
            shade: geometry.shade(polygon),
        })
    }

    pub fn corners(self, side: Direction) -> [Point; 2] {
        self.polygon.corners(side).map(|corner| self.centre + corner * self.scale)
    }

    pub fn all_corners(self) -> impl Iterator<Item = Point> {
        self.polygon.directions().map(move |side| self.corners(side)[0])
    }

    pub fn outline(self, path: &mut PathBuilder) {
        for (nth, side) in self.polygon.directions().enumerate() {
            let (x, y) = pixels(self.corners(side)[1]);
            if nth == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.close();
    }

    /// Adds the part of a side that lies between two shares of its length.
    pub fn edge(self, path: &mut PathBuilder, side: Direction, shares: [f64; 2]) {
        let [from, to] = self.corners(side);
        let [from, to] = shares.map(|share| pixels(from + (to - from) * share));
        line(path, from, to);
    }

    /// Adds a pipe from the centre to `overshoot` pixels past a side.
    pub fn pipe(self, path: &mut PathBuilder, side: Direction, overshoot: f64) {
        let middle = self.polygon.middle(side);
        line(
            path,
            pixels(self.centre),
            pixels(self.centre + middle * (self.scale + overshoot / middle.length())),
        );
    }

    /// Where the tile's label goes: toward the highest corner, but not into the sharp corner of a rhombus. With more
    /// than four sides there is no room in a corner between pipes, so corners with fewer pipes are preferred.
    fn label_position(self) -> Point {
        let polygon = self.polygon;
        let sides = polygon.side_count();
        let corners = polygon.directions().map(|side| polygon.corners(side)[0]);
        let usable = corners.filter(|corner| sides == 3 || sides > 4 || corner.length() < 0.8);
        let pipes_beside = |corner: Point| {
            let meets = |side| polygon.corners(side).iter().any(|&end| (end - corner).length() < 1e-3);
            polygon.directions().filter(|&side| sides > 4 && self.tile.has(side) && meets(side)).count()
        };
        let rank = |corner: &Point| (pipes_beside(*corner), (1e3 * corner.y + 1e2 * corner.x) as i64);
        let corner = usable.min_by_key(rank).unwrap_or_default();
        let share = if sides == 3 { 0.42 } else { 0.6 };
        self.centre + corner * (share * self.scale)
    }

    fn disc(self, path: &mut PathBuilder, radius: f64) {
        path.push_circle(self.centre.x as f32, self.centre.y as f32, (radius * self.detail_scale) as f32);
    }
}

/// Paints a set of tiles onto a drawing.
pub(super) struct TilePainter<'a> {
    pub drawing: &'a mut Drawing,
    pub placed_tiles: &'a [PlacedTile],
}

impl TilePainter<'_> {
    /// Paints one layer. It makes one path for each row, which keeps files small and rasterising fast.
    pub fn add(&mut self, paint: Paint, trace: impl Fn(&mut PathBuilder, PlacedTile)) {
        for row in self.placed_tiles.chunk_by(|a, b| a.cell.row == b.cell.row) {
            self.drawing.shape(paint, |path| row.iter().for_each(|&placed| trace(path, placed)));
        }
    }

    pub fn cells(&mut self, marked: &[Cell], premises: &[Cell]) {
        let if_marked = |path: &mut _, placed: PlacedTile| {
            if marked.binary_search(&placed.cell).is_ok() {
                placed.outline(path);
            }
        };
        for (shade, colour) in SHADES.into_iter().enumerate() {
            self.add(Paint::Fill(colour), |path, placed| {
                if placed.shade == shade {
                    placed.outline(path);
                }
            });
        }
        self.add(Paint::Fill(PREMISE_TILE), |path, placed| {
            if premises.contains(&placed.cell) {
                placed.outline(path);
            }
        });
        self.add(Paint::Fill(MARKED_TILE), if_marked);
        self.add(Paint::Line(CELL_BORDER, 1.0), |path, placed| placed.outline(path));
        self.add(Paint::Line(Colour::ALERT, 2.0), if_marked);
    }

    pub fn borders(&mut self, board: &Board) {
        self.add(Paint::Line(Colour::INK, 2.5), |path, placed| {
            let shut = placed.polygon.directions().filter(|&side| board.reach(placed.index, side).is_none());
            shut.for_each(|side| placed.edge(path, side, [0.0, 1.0]));
        });
        self.add(Paint::Line(Colour::INK, 2.0), |path, placed| {
            let is_seam = |&side: &_| {
                board.layout().crosses_seam(placed.index, side) && board.reach(placed.index, side).is_some()
            };
            for side in placed.polygon.directions().filter(is_seam) {
                [[0.12, 0.36], [0.64, 0.88]].into_iter().for_each(|dash| placed.edge(path, side, dash));
            }
        });
        self.add(Paint::Line(WALL, 5.0), |path, placed| {
            board.walls_at(placed.index).sides().for_each(|side| placed.edge(path, side, [0.0, 1.0]));
        });
    }

    pub fn pipes(&mut self, colour: Colour, overshoot: impl Fn(PlacedTile, Direction) -> f64) {
        self.add(Paint::Line(colour, 6.5), |path, placed| {
            placed.tile.sides().for_each(|side| placed.pipe(path, side, overshoot(placed, side)));
        });
        for (paint, radius) in [(colour, 8.0), (Colour::PAPER, 3.5)] {
            self.add(Paint::Fill(paint), |path, placed| {
                if placed.tile.degree() == 1 {
                    placed.disc(path, radius);
                }
            });
        }
    }

    pub fn source(&mut self, colour: Colour, source: Option<Cell>) {
        for (paint, radius) in [(colour, 9.5), (SOURCE, 6.5)] {
            self.add(Paint::Fill(paint), |path, placed| {
                if Some(placed.cell) == source {
                    placed.disc(path, radius);
                }
            });
        }
    }

    /// Writes each tile's row and column, on a white patch that keeps them legible over a pipe.
    pub fn labels(&mut self, style: TextStyle) {
        for placed in self.placed_tiles {
            let (x, y) = pixels(placed.label_position());
            let text = format!("{},{}", placed.cell.row, placed.cell.column);
            let (across, down) = (style.width(&text) / 2.0 + 0.5, 0.5 * style.size);
            let patch = [x - across, y - down, x + across, y + down];
            self.drawing.shape(Paint::Fill(Colour::PAPER), |path| round_rect(path, patch, 2.0));
            self.drawing.text((x, y + 2.5), 0.5, style, &text);
        }
    }
}
