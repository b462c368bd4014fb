//! Draws a Pipes board on either lattice.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::{Board, Direction, Grid, Tile};

use super::drawing::{Colour, Drawing, Paint, line};

/// The distance between the centres of neighbouring cells.
const PITCH: f32 = 40.0;
const TILE: Colour = Colour(0xf5f7fa);
const MARKED_TILE: Colour = Colour(0xfed7aa);
const DRY_PIPE: Colour = Colour(0x3e4c59);
const WET_PIPE: Colour = Colour(0x0b69a3);
const WALL: Colour = Colour(0xb91c1c);

type Point = (f32, f32);

struct Geometry {
    grid: Grid,
    margin: f32,
}

impl Geometry {
    /// The distance from a cell's centre to its corners.
    fn radius(&self) -> f32 {
        PITCH / 2.0 / (std::f32::consts::PI / f32::from(self.grid.sides())).cos()
    }

    fn half_height(&self) -> f32 {
        if self.grid == Grid::Hex { self.radius() } else { PITCH / 2.0 }
    }

    fn centre(&self, cell: Cell) -> Point {
        let (shift, row_pitch) = if self.grid == Grid::Hex {
            ((cell.row % 2) as f32 / 2.0, 1.5 * self.radius())
        } else {
            (0.0, PITCH)
        };
        (
            self.margin + (cell.column as f32 + 0.5 + shift) * PITCH,
            self.margin + self.half_height() + cell.row as f32 * row_pitch,
        )
    }

    /// The point `distance` from a cell's centre toward a side, or `twist` sides further anticlockwise.
    fn toward(&self, cell: Cell, side: Direction, twist: f32, distance: f32) -> Point {
        let (sin, cos) =
            ((side.index() as f32 + twist) * std::f32::consts::TAU / f32::from(self.grid.sides())).sin_cos();
        (self.centre(cell).0 + distance * cos, self.centre(cell).1 - distance * sin)
    }

    /// The stretch of a side between two shares of its length.
    fn along(&self, cell: Cell, side: Direction, shares: [f32; 2]) -> [Point; 2] {
        let [from, to] = [-0.5, 0.5].map(|twist| self.toward(cell, side, twist, self.radius()));
        shares.map(|share| (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1)))
    }
}

/// The board with these tiles on it. `marked` is in row order.
pub(super) fn draw(board: &Board, tiles: &[Tile], solved: bool, marked: &[Cell]) -> Drawing {
    let layout = board.layout();
    let grid = board.layout().grid();
    let geometry = Geometry { grid, margin: if layout.wraps() { 12.0 } else { 3.0 } };
    let right = geometry.centre(Cell::new(1.min(layout.height() - 1), layout.width() - 1)).0 + PITCH / 2.0;
    let bottom = geometry.centre(Cell::new(layout.height() - 1, 0)).1 + geometry.half_height();
    let mut drawing = Drawing::new(right + geometry.margin, bottom + geometry.margin);
    let placed: Vec<(usize, Cell, Tile)> = (0..layout.area())
        .zip(tiles)
        .map(|(i, &tile)| (i, layout.cell(i), tile))
        .filter(|t| t.2 != Tile::HOLE)
        .collect();
    // One path for each row of each layer keeps files small and rasterising quick.
    let mut layer = |paint, trace: &dyn Fn(&mut tiny_skia::PathBuilder, usize, Cell, Tile)| {
        for row in placed.chunk_by(|a, b| a.1.row == b.1.row) {
            drawing.shape(paint, |path| {
                row.iter().for_each(|&(index, cell, tile)| trace(path, index, cell, tile))
            });
        }
    };
    let outline = |path: &mut tiny_skia::PathBuilder, cell| {
        for side in grid.directions() {
            let (x, y) = geometry.toward(cell, side, 0.5, geometry.radius());
            if side == Direction::EAST { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.close();
    };
    let if_marked = |path: &mut _, cell| {
        if marked.binary_search(&cell).is_ok() {
            outline(path, cell);
        }
    };
    let on_seam = |index, side| {
        layout.with_wrap(false).neighbour(index, side).is_none() && board.reach(index, side).is_some()
    };
    let edge = |path: &mut _, cell, side, shares| {
        let [from, to] = geometry.along(cell, side, shares);
        line(path, from, to);
    };

    layer(Paint::Fill(TILE), &|path, _, cell, _| outline(path, cell));
    layer(Paint::Fill(MARKED_TILE), &|path, _, cell, _| if_marked(path, cell));
    layer(Paint::Line(Colour::RULE, 1.0), &|path, _, cell, _| outline(path, cell));
    layer(Paint::Line(Colour::ALERT, 2.0), &|path, _, cell, _| if_marked(path, cell));
    layer(Paint::Line(Colour::INK, 2.5), &|path, index, cell, _| {
        grid.directions()
            .filter(|&side| board.reach(index, side).is_none())
            .for_each(|side| edge(path, cell, side, [0.0, 1.0]));
    });
    layer(Paint::Line(Colour::INK, 2.0), &|path, index, cell, _| {
        for side in grid.directions().filter(|&side| on_seam(index, side)) {
            [[0.12, 0.36], [0.64, 0.88]].into_iter().for_each(|dash| edge(path, cell, side, dash));
        }
    });
    layer(Paint::Line(WALL, 5.0), &|path, index, cell, _| {
        board.walls_at(index).sides().for_each(|side| edge(path, cell, side, [0.0, 1.0]))
    });

    // Unsolved pipes stop short of the border, so that tiles read as separate pieces.
    let (colour, reach) = if solved { (WET_PIPE, PITCH / 2.0) } else { (DRY_PIPE, PITCH / 2.0 - 5.0) };
    layer(Paint::Line(colour, 6.5), &|path, index, cell, tile| {
        for side in tile.sides() {
            let beyond = if solved && on_seam(index, side) { 7.0 } else { 0.0 };
            line(path, geometry.centre(cell), geometry.toward(cell, side, 0.0, reach + beyond));
        }
    });
    for (paint, radius) in [(colour, 8.0), (Colour::PAPER, 3.5)] {
        layer(Paint::Fill(paint), &|path, _, cell, tile| {
            if tile.degree() == 1 {
                path.push_circle(geometry.centre(cell).0, geometry.centre(cell).1, radius);
            }
        });
    }
    drawing
}
