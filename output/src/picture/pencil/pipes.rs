//! A Pipes board for a pencil: empty cells, each with a dot to draw from and the sign of its shape.

use std::collections::BTreeMap;

use pipsmith_puzzles::pipes::{Adjacency, Board, Direction, Lattice, Point, Polygon, Tile};
use pipsmith_puzzles::{Cell, Position};
use tiny_skia_path::PathBuilder;

use super::signs::Nook;
use super::{Footprint, HAIRLINE, Pen, RULER, SMALL, Sketch, Stage, dot, heavy};
use crate::picture::drawing::{Colour, Drawing, line};
use crate::picture::plan::Plan;
use crate::picture::tiles::{Spot, pixels};

/// The names of the sides that join across a wrapped border. Letters that look like others are left out.
const SEAM_NAMES: &str = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789abdefghkmnqrty";
const WET_PIPE: Colour = Colour(0x0b69a3);
const WALL: Colour = Colour(0xb91c1c);

/// The width of the smallest cell, in the units of a plan.
fn cell_width(board: &Board, plan: &Plan) -> f32 {
    let inradius =
        board.layout().lattice().unit().iter().map(Polygon::inradius).fold(f64::INFINITY, f64::min);
    (2.0 * inradius * plan.scale) as f32
}

/// The dashes along a side of this many points, as shares of it. Both of its corners are inked.
fn dashes(length: f64) -> Vec<[f64; 2]> {
    /// The most points from one dash to the next, so that a large cell still reads as closed.
    const PERIOD: f64 = 7.0;
    const INKED: f64 = 0.56;
    let gaps = (length / PERIOD).ceil().max(2.0);
    let dash = |nth: u32| [-0.5, 0.5].map(|end| ((f64::from(nth) + end * INKED) / gaps).clamp(0.0, 1.0));
    (0..=gaps as u32).map(dash).collect()
}

pub(super) fn footprint(board: &Board, stage: Stage) -> Footprint {
    let plan = Plan::new(board, false, 0.0);
    let cell = cell_width(board, &plan);
    let margin = match stage {
        Stage::Worked(..) => RULER,
        Stage::Blank if board.layout().wraps() => 10.0,
        _ => 2.5,
    };
    Footprint { across: plan.size.x as f32 / cell, down: plan.size.y as f32 / cell, margin, dominoes: 0 }
}

pub(super) fn draw(board: &Board, solution: Option<&[Tile]>, stage: Stage, pen: Pen) -> Option<Drawing> {
    let layout = board.layout();
    let plan = Plan::new(board, false, 0.0);
    let spot = |index: usize| Spot::new(&plan, layout, index, board.tiles()[index], plan.centre(index));
    let spots: Vec<Spot> = (0..layout.area()).filter_map(spot).collect();
    let sketch = Sketch::new(pen.cell / cell_width(board, &plan));
    let mut figure = Figure { board, spots: &spots, side: plan.scale, pen, sketch };
    match stage {
        Stage::Blank => {
            figure.cells();
            figure.borders(heavy(pen.cell));
            figure.seam_names();
        }
        Stage::Answer => {
            let solution = solution?;
            // A network on plain squares is plainest alone. Elsewhere a reader needs the cells to find their place.
            if layout.lattice() != Lattice::Square || board.has_walls() {
                figure.grid();
            }
            figure.borders(0.8 * heavy(pen.cell));
            figure.pipes((0.24 * pen.cell).min(4.0), |spot| solution.get(spot.index).copied());
        }
        Stage::Worked(position, newest) => {
            figure.cells();
            figure.borders(heavy(pen.cell));
            figure.work(position, newest);
        }
    }
    Some(figure.sketch.drawing)
}

struct Figure<'a> {
    board: &'a Board,
    spots: &'a [Spot],
    /// The length of a cell's side, in the sketch's units.
    side: f64,
    pen: Pen,
    sketch: Sketch,
}

impl Figure<'_> {
    fn colour(&self, colour: Colour) -> Colour {
        if self.pen.mono { Colour::BLACK } else { colour }
    }

    /// Strokes these stretches, as shares of their length, of the sides that pass a test.
    fn sides(
        &mut self,
        colour: Colour,
        width: f32,
        stretches: &[[f64; 2]],
        test: impl Fn(usize, Direction) -> bool,
    ) {
        self.sketch.stroke(colour, width, |path| {
            for spot in self.spots {
                for side in spot.polygon.directions().filter(|&side| test(spot.index, side)) {
                    stretches.iter().for_each(|&stretch| spot.edge(path, side, stretch));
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
        self.sides(Colour::BLACK, HAIRLINE.min(0.08 * self.pen.cell), &[[0.0, 1.0]], is_inner_once);
    }

    /// With their dots and signs.
    fn cells(&mut self) {
        self.grid();
        let board = self.board;
        let cell = self.pen.cell;
        let adjacency = Adjacency::new(board.layout());
        let nooks: Vec<Nook> = board.layout().lattice().unit().iter().map(Nook::of).collect();
        let mut known = BTreeMap::new();
        let mut arms = PathBuilder::new();
        let mut dots = PathBuilder::new();
        for spot in self.spots {
            let kind = adjacency.kind(spot.index);
            let (hub, tips) =
                known.entry((kind, spot.tile)).or_insert_with(|| nooks[kind].sign(spot.polygon, spot.tile));
            let place = |point: Point| pixels(spot.centre + point * self.side);
            tips.iter().for_each(|&tip| line(&mut arms, place(*hub), place(tip)));
            dot(&mut dots, pixels(spot.centre));
            if tips.len() == 1 {
                dot(&mut dots, place(*hub));
            }
        }
        let arm_width = (0.045 * cell).min(2.0);
        self.sketch.stroke(Colour::BLACK, arm_width, |path| *path = arms);
        self.sketch.stroke(Colour::BLACK, 2.4 * arm_width, |path| *path = dots);
    }

    fn is_seam(board: &Board, index: usize, side: Direction) -> bool {
        board.layout().crosses_seam(index, side) && board.reach(index, side).is_some()
    }

    fn borders(&mut self, width: f32) {
        let dashes = dashes(self.side * f64::from(self.sketch.points_per_unit));
        let board = self.board;
        let is_wall = |index, side| board.walls_at(index).has(side);
        let is_border = |index, side| board.reach(index, side).is_none() && !is_wall(index, side);
        self.sides(Colour::BLACK, width, &[[0.0, 1.0]], is_border);
        self.sides(self.colour(WALL), width, &[[0.0, 1.0]], is_wall);
        self.sides(Colour::BLACK, HAIRLINE.min(width), &dashes, |index, side| {
            Self::is_seam(board, index, side)
        });
    }

    /// Writes one name outside both of the sides that join.
    fn seam_names(&mut self) {
        let board = self.board;
        let lattice = board.layout().lattice();
        let mut joins = Vec::new();
        for spot in self.spots {
            for side in spot.polygon.directions().filter(|&side| Self::is_seam(board, spot.index, side)) {
                let other =
                    (board.reach(spot.index, side).unwrap_or(spot.index), lattice.opposite(side).index());
                joins.push(((spot.index, side.index()).min(other), spot, side));
            }
        }
        // Along the top, and then down the side.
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
        // Elsewhere two names can share a notch of the border, and keep apart by keeping close to their sides.
        let clearance = if lattice == Lattice::Square { 5.5 } else { 4.2 };
        for (pair, name) in joins.chunk_by(|a, b| a.0 == b.0).zip(SEAM_NAMES.chars().cycle()) {
            for &(_, spot, side) in pair {
                let middle = spot.polygon.middle(side);
                let beyond = f64::from(clearance / self.sketch.points_per_unit) / middle.length();
                self.sketch.label(
                    pixels(spot.centre + middle * (self.side + beyond)),
                    SMALL,
                    &name.to_string(),
                );
            }
        }
    }

    fn pipes(&mut self, width: f32, tile_of: impl Fn(Spot) -> Option<Tile>) {
        let colour = self.colour(WET_PIPE);
        let tiles = || self.spots.iter().filter_map(|&spot| Some((spot, tile_of(spot)?)));
        self.sketch.stroke(colour, width, |path| {
            for (spot, tile) in tiles() {
                tile.sides().for_each(|side| spot.pipe(path, side, 0.0));
            }
        });
        self.sketch.stroke(colour, 2.0 * width, |path| {
            tiles()
                .filter(|(_, tile)| tile.degree() == 1)
                .for_each(|(spot, _)| dot(path, pixels(spot.centre)));
        });
    }

    fn work(&mut self, position: &Position, newest: &[Cell]) {
        let Position::Tiles(tiles) = position else { return };
        let tile_of = |spot: Spot| tiles.get(spot.index).copied().flatten();
        self.pipes(1.8, tile_of);
        self.pipes(3.6, |spot| tile_of(spot).filter(|_| newest.contains(&spot.cell)));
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
