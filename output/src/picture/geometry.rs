//! The positions of a Pipes board's cells, in pixels.

use std::collections::BTreeSet;

use pipsmith_puzzles::pipes::{Board, Lattice, Layout, Point, Polygon, Tile};

/// The minimum distance from the centre to the sides of a lattice's largest cell.
const LARGE_INRADIUS: f64 = 20.0;
/// The same minimum for its smallest cell, in which an end must still show which way it points.
const SMALL_INRADIUS: f64 = 16.0;

/// A faded copy of a tile, drawn outside a wrapped border to show what lies across it.
pub(crate) struct Echo {
    pub cell: usize,
    pub centre: Point,
}

pub(crate) struct BoardGeometry {
    layout: Layout,
    /// The length of a cell's side, in pixels.
    pub scale: f64,
    origin: Point,
    /// The size of the tiles and echoes, plus the margin. Holes around the outside take no space.
    pub size: Point,
    pub echoes: Vec<Echo>,
}

impl BoardGeometry {
    pub fn new(board: &Board, with_echoes: bool, margin: f64) -> Self {
        let layout = board.layout();
        let scale = side_length(layout.lattice());
        let tiles = || (0..layout.area()).filter(|&cell| board.tiles()[cell] != Tile::HOLE);
        let mut echoes = if with_echoes { echoes(board, tiles(), scale) } else { Vec::new() };

        let drawn = tiles().map(|cell| (cell, layout.centre(cell) * scale));
        let drawn = drawn.chain(echoes.iter().map(|echo| (echo.cell, echo.centre)));
        let corners = drawn.flat_map(|(cell, centre)| {
            let polygon = layout.polygon(cell);
            polygon.directions().map(move |side| centre + polygon.corners(side)[0] * scale)
        });
        let [least, most] = Self::bounds(corners);
        let margin = Point::new(margin, margin);
        let origin = margin - least;
        echoes.iter_mut().for_each(|echo| echo.centre = echo.centre + origin);
        Self { layout, scale, origin, size: most + origin + margin, echoes }
    }

    /// The top left and bottom right of the rectangle around some points.
    pub fn bounds(points: impl Iterator<Item = Point>) -> [Point; 2] {
        let widen = |[least, most]: [Point; 2], [point, _]: [Point; 2]| {
            [
                Point::new(least.x.min(point.x), least.y.min(point.y)),
                Point::new(most.x.max(point.x), most.y.max(point.y)),
            ]
        };
        points.map(|point| [point; 2]).reduce(widen).unwrap_or_default()
    }

    pub fn centre(&self, cell: usize) -> Point {
        self.origin + self.layout.centre(cell) * self.scale
    }

    pub fn shade(&self, polygon: &Polygon) -> usize {
        shade(self.layout.lattice(), polygon)
    }

    pub fn detail_scale(&self, polygon: &Polygon) -> f64 {
        detail_scale(polygon, self.scale)
    }
}

/// The length of a cell's side on a lattice, in pixels.
pub(crate) fn side_length(lattice: Lattice) -> f64 {
    let inradii = || lattice.unit().iter().map(Polygon::inradius);
    let smallest = inradii().fold(f64::INFINITY, f64::min);
    (LARGE_INRADIUS / inradii().fold(0.0, f64::max)).max(SMALL_INRADIUS / smallest)
}

/// The background shade of a cell, from 0 (lightest) to 2. Cells of different shapes get different shades, so
/// that they are easy to tell apart. If all cells have one shape, their orientation decides the shade.
pub(crate) fn shade(lattice: Lattice, polygon: &Polygon) -> usize {
    let unit = lattice.unit();
    let counts = unit.iter().fold(0_u16, |counts, other| counts | 1 << other.side_count());
    match counts.count_ones() {
        1 => unit.iter().position(|other| std::ptr::eq(other, polygon)).unwrap_or(0),
        _ => (counts >> (polygon.side_count() + 1)).count_ones() as usize,
    }
    .min(2)
}

/// The scale of the details drawn on a cell, such as the disc of an end, relative to those on a square.
pub(crate) fn detail_scale(polygon: &Polygon, side_length: f64) -> f64 {
    (polygon.inradius() * side_length / LARGE_INRADIUS).min(1.0)
}

fn echoes(board: &Board, tiles: impl Iterator<Item = usize>, scale: f64) -> Vec<Echo> {
    let layout = board.layout();
    let mut taken = BTreeSet::new();
    let mut echoes = Vec::new();
    for own in tiles {
        for side in layout.polygon(own).directions().filter(|&side| layout.crosses_seam(own, side)) {
            let centre = layout.centre_across(own, side) * scale;
            // Centres often lie on half pixels, where rounding errors could split one place in two. Adding a
            // quarter avoids that.
            let key = [centre.x, centre.y].map(|along| (along + 0.25).round() as i64);
            echoes.extend(
                board.reach(own, side).filter(|_| taken.insert(key)).map(|cell| Echo { cell, centre }),
            );
        }
    }
    echoes
}
