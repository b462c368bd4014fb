//! Draws a Pipes board to be solved with a pencil: empty cells, each with a centre dot and a sign of its shape.

use std::collections::BTreeMap;

use pipsmith_puzzles::pipes::{Adjacency, Board, Direction, Lattice, Point, Polygon, Tile};
use pipsmith_puzzles::{Cell, Position};
use tiny_skia_path::PathBuilder;

use super::signs::SignArea;
use super::{FigureOptions, Footprint, HAIRLINE, RULER, SMALL, ScaledCanvas, Stage, border_width, dot};
use crate::picture::drawing::{Colour, Drawing, line};
use crate::picture::geometry::BoardGeometry;
use crate::picture::tiles::{PlacedTile, pixels};

/// Labels for the pairs of sides that join across a wrapped border. Easily confused characters are left out.
const SEAM_NAMES: &str = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789abdefghkmnqrty";
const SOLVED_PIPE: Colour = Colour(0x0b69a3);
const WALL: Colour = Colour(0xb91c1c);

/// The width of the smallest cell, in the units of a [`BoardGeometry`].
fn cell_width(board: &Board, geometry: &BoardGeometry) -> f32 {
    let inradius =
        board.layout().lattice().unit().iter().map(Polygon::inradius).fold(f64::INFINITY, f64::min);
    (2.0 * inradius * geometry.scale) as f32
}

/// The dashes along a side that is `length` points long, as shares of the side. Both corners get a dash.
fn dashes(length: f64) -> Vec<[f64; 2]> {
    /// The longest distance in points from one dash to the next, so that a large cell still looks closed.
    const PERIOD: f64 = 7.0;
    const INKED: f64 = 0.56;
    let gaps = (length / PERIOD).ceil().max(2.0);
    let dash = |nth: u32| [-0.5, 0.5].map(|end| ((f64::from(nth) + end * INKED) / gaps).clamp(0.0, 1.0));
    (0..=gaps as u32).map(dash).collect()
}

pub(super) fn footprint(board: &Board, stage: Stage) -> Footprint {
    let geometry = BoardGeometry::new(board, false, 0.0);
    let cell = cell_width(board, &geometry);
    let margin = match stage {
        Stage::Worked(..) => RULER,
        Stage::Blank if board.layout().wraps() => 10.0,
        _ => 2.5,
    };
    Footprint {
        across: geometry.size.x as f32 / cell,
        down: geometry.size.y as f32 / cell,
        margin,
        dominoes: 0,
    }
}

pub(super) fn draw(
    board: &Board,
    solution: Option<&[Tile]>,
    stage: Stage,
    options: FigureOptions,
) -> Option<Drawing> {
    let layout = board.layout();
    let geometry = BoardGeometry::new(board, false, 0.0);
    let placed = |index: usize| {
        PlacedTile::new(&geometry, layout, index, board.tiles()[index], geometry.centre(index))
    };
    let placed_tiles: Vec<PlacedTile> = (0..layout.area()).filter_map(placed).collect();
    let canvas = ScaledCanvas::new(options.cell / cell_width(board, &geometry));
    let mut figure = Figure { board, placed_tiles: &placed_tiles, side: geometry.scale, options, canvas };
    match stage {
        Stage::Blank => {
            figure.cells();
            figure.borders(border_width(options.cell));
            figure.seam_names();
        }
        Stage::Answer => {
            let solution = solution?;
            // A network on plain squares is clearest without a grid. Other boards need one to show where cells are.
            if layout.lattice() != Lattice::Square || board.has_walls() {
                figure.grid();
            }
            figure.borders(0.8 * border_width(options.cell));
            figure.pipes((0.24 * options.cell).min(4.0), |placed| solution.get(placed.index).copied());
        }
        Stage::Worked(position, newest) => {
            figure.cells();
            figure.borders(border_width(options.cell));
            figure.worked_pipes(position, newest);
        }
    }
    Some(figure.canvas.drawing)
}

struct Figure<'a> {
    board: &'a Board,
    placed_tiles: &'a [PlacedTile],
    /// The length of a cell's side, in the units of the canvas.
    side: f64,
    options: FigureOptions,
    canvas: ScaledCanvas,
}

impl Figure<'_> {
    fn colour(&self, colour: Colour) -> Colour {
        if self.options.mono { Colour::BLACK } else { colour }
    }

    /// Strokes the sides that pass `test`. `stretches` are the parts of a side to draw, as shares of its length.
    fn sides(
        &mut self,
        colour: Colour,
        width: f32,
        stretches: &[[f64; 2]],
        test: impl Fn(usize, Direction) -> bool,
    ) {
        self.canvas.stroke(colour, width, |path| {
            for placed in self.placed_tiles {
                for side in placed.polygon.directions().filter(|&side| test(placed.index, side)) {
                    stretches.iter().for_each(|&stretch| placed.edge(path, side, stretch));
                }
            }
        });
    }

    fn grid(&mut self) {
        let board = self.board;
        let is_inner_once = |index, side| {
            board.reach(index, side).is_some_and(|other| other > index)
                && !board.layout().crosses_seam(index, side)
        };
        self.sides(Colour::BLACK, HAIRLINE.min(0.08 * self.options.cell), &[[0.0, 1.0]], is_inner_once);
    }

    /// Draws the grid, and each cell's dot and sign.
    fn cells(&mut self) {
        self.grid();
        let board = self.board;
        let cell = self.options.cell;
        let adjacency = Adjacency::new(board.layout());
        let sign_areas: Vec<SignArea> = board.layout().lattice().unit().iter().map(SignArea::of).collect();
        let mut sign_cache = BTreeMap::new();
        let mut arms = PathBuilder::new();
        let mut dots = PathBuilder::new();
        for placed in self.placed_tiles {
            let kind = adjacency.kind(placed.index);
            let (hub, tips) = sign_cache
                .entry((kind, placed.tile))
                .or_insert_with(|| sign_areas[kind].sign(placed.polygon, placed.tile));
            let place = |point: Point| pixels(placed.centre + point * self.side);
            tips.iter().for_each(|&tip| line(&mut arms, place(*hub), place(tip)));
            dot(&mut dots, pixels(placed.centre));
            if tips.len() == 1 {
                dot(&mut dots, place(*hub));
            }
        }
        let arm_width = (0.045 * cell).min(2.0);
        self.canvas.stroke(Colour::BLACK, arm_width, |path| *path = arms);
        self.canvas.stroke(Colour::BLACK, 2.4 * arm_width, |path| *path = dots);
    }

    fn is_seam(board: &Board, index: usize, side: Direction) -> bool {
        board.layout().crosses_seam(index, side) && board.reach(index, side).is_some()
    }

    fn borders(&mut self, width: f32) {
        let dashes = dashes(self.side * f64::from(self.canvas.points_per_unit));
        let board = self.board;
        let is_wall = |index, side| board.walls_at(index).has(side);
        let is_border = |index, side| board.reach(index, side).is_none() && !is_wall(index, side);
        self.sides(Colour::BLACK, width, &[[0.0, 1.0]], is_border);
        self.sides(self.colour(WALL), width, &[[0.0, 1.0]], is_wall);
        self.sides(Colour::BLACK, HAIRLINE.min(width), &dashes, |index, side| {
            Self::is_seam(board, index, side)
        });
    }

    /// Writes the same label beside both sides of each pair that joins across a wrapped border.
    fn seam_names(&mut self) {
        let board = self.board;
        let lattice = board.layout().lattice();
        let mut joins = Vec::new();
        for placed in self.placed_tiles {
            for side in placed.polygon.directions().filter(|&side| Self::is_seam(board, placed.index, side)) {
                let other = (
                    board.reach(placed.index, side).unwrap_or(placed.index),
                    lattice.opposite(side).as_usize(),
                );
                joins.push(((placed.index, side.as_usize()).min(other), placed, side));
            }
        }
        // Labels run along the top, and then down the side.
        let order = |&((index, side), ..): &((usize, usize), _, _)| {
            let centre = board.layout().centre(index);
            let is_upright = board.layout().polygon(index).middle(Direction::new(side as u8)).y.abs() < 0.1;
            let is_down_side = is_upright || board.layout().cell(index).row > 0;
            (
                is_down_side,
                if is_down_side { (centre.y * 100.0) as i64 } else { 0 },
                index,
                std::cmp::Reverse(side),
            )
        };
        joins.sort_by_cached_key(order);
        // On other lattices two labels can share a notch of the border, so they must stay close to their sides.
        let clearance = if lattice == Lattice::Square { 5.5 } else { 4.2 };
        for (pair, name) in joins.chunk_by(|a, b| a.0 == b.0).zip(SEAM_NAMES.chars().cycle()) {
            for &(_, placed, side) in pair {
                let middle = placed.polygon.middle(side);
                let overshoot = f64::from(clearance / self.canvas.points_per_unit) / middle.length();
                self.canvas.label(
                    pixels(placed.centre + middle * (self.side + overshoot)),
                    SMALL,
                    &name.to_string(),
                );
            }
        }
    }

    fn pipes(&mut self, width: f32, tile_of: impl Fn(PlacedTile) -> Option<Tile>) {
        let colour = self.colour(SOLVED_PIPE);
        let tiles = || self.placed_tiles.iter().filter_map(|&placed| Some((placed, tile_of(placed)?)));
        self.canvas.stroke(colour, width, |path| {
            for (placed, tile) in tiles() {
                tile.sides().for_each(|side| placed.pipe(path, side, 0.0));
            }
        });
        self.canvas.stroke(colour, 2.0 * width, |path| {
            tiles()
                .filter(|(_, tile)| tile.degree() == 1)
                .for_each(|(placed, _)| dot(path, pixels(placed.centre)));
        });
    }

    fn worked_pipes(&mut self, position: &Position, newest: &[Cell]) {
        let Position::Tiles(tiles) = position else { return };
        let tile_of = |placed: PlacedTile| tiles.get(placed.index).copied().flatten();
        self.pipes(1.8, tile_of);
        self.pipes(3.6, |placed| tile_of(placed).filter(|_| newest.contains(&placed.cell)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dashed_side_of_any_length_has_its_corners_and_only_short_gaps() {
        for length in [4.0, 20.0, 45.0, 300.0] {
            let dashes = dashes(length);
            let gaps: Vec<f64> = dashes.windows(2).map(|pair| (pair[1][0] - pair[0][1]) * length).collect();
            assert!(
                gaps.len() >= 2 && gaps.iter().all(|&gap| gap > HAIRLINE.into() && gap < 3.5),
                "{gaps:?}"
            );
            assert_eq!((dashes[0][0], dashes[gaps.len()][1]), (0.0, 1.0));
        }
    }
}
