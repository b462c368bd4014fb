//! Names for tiles, their sides and their neighbours.

use pipsmith_puzzles::pipes::{Direction, Lattice, Tile};

use super::view::{BoardView, Observation};
use crate::words::list;

/// The sides of a square as people say them, in the order in which they list them.
const SQUARE_SIDES: [SquareSide; 4] = [
    SquareSide { side: Direction::new(1), pointing: "up", place: "above" },
    SquareSide { side: Direction::SOUTH, pointing: "down", place: "below" },
    SquareSide { side: Direction::new(2), pointing: "left", place: "on its left" },
    SquareSide { side: Direction::EAST, pointing: "right", place: "on its right" },
];

struct SquareSide {
    side: Direction,
    pointing: &'static str,
    place: &'static str,
}

impl BoardView<'_> {
    fn is_square(&self) -> bool {
        self.layout.lattice() == Lattice::Square
    }

    /// The name of a tile's shape, such as `corner`.
    pub fn shape(&self, cell: usize) -> &'static str {
        let polygon = self.adjacency.polygon(cell);
        let sides = polygon.side_count();
        let tile = self.board.tiles()[cell];
        let spans = |steps| polygon.turned(tile, steps).code() & tile.code() != 0;
        match (tile.degree(), sides) {
            (0, _) => "hole",
            (1, _) => "end",
            (2, _) if polygon.turned(tile, sides / 2) == tile => "straight",
            (2, 3) => "bend",
            (2, _) if sides.is_multiple_of(4) && spans(sides / 4) => "corner",
            (2, _) if spans(1) => "sharp bend",
            (2, _) => "wide bend",
            (3, 4) => "tee",
            (4, 4) => "cross",
            (3, _) => "fork",
            _ => "junction",
        }
    }

    /// The name of a tile, such as `the corner at (2,3)`.
    pub fn name(&self, cell: usize) -> String {
        format!("the {} at {}", self.shape(cell), self.layout.cell(cell))
    }

    /// A list of directions, such as `up and left`, or `east or south-west`.
    pub fn pointing(&self, cell: usize, sides: Tile, conjunction: &str) -> String {
        if self.is_square() {
            return list(
                SQUARE_SIDES.iter().filter(|named| sides.has(named.side)).map(|named| named.pointing),
                conjunction,
            );
        }
        list(sides.sides().map(|side| self.adjacency.polygon(cell).name(side)), conjunction)
    }

    /// Where a side is, such as `above`, or `to the north-east`.
    pub fn place(&self, cell: usize, side: Direction) -> String {
        match SQUARE_SIDES.iter().find(|named| self.is_square() && named.side == side) {
            Some(named) => named.place.to_owned(),
            None => format!("to the {}", self.adjacency.polygon(cell).name(side)),
        }
    }

    /// The name of a neighbour, such as `the settled tee above`.
    pub fn neighbour(&self, cell: usize, side: Direction) -> String {
        let other = self.adjacency.step(cell, side);
        let settled = if self.settled[other].is_some() { "settled " } else { "" };
        let name = format!("the {settled}{} {}", self.shape(other), self.place(cell, side));
        match self.layout.crosses_seam(cell, side) {
            true => format!("{name} (across the edge)"),
            false => name,
        }
    }

    /// The name of what blocks a pipe, such as `a wall`. `None` if the observation is about another tile.
    pub fn obstacle(observation: Observation) -> Option<&'static str> {
        match observation {
            Observation::Border => Some("the border"),
            Observation::Wall => Some("a wall"),
            Observation::Hole => Some("a hole"),
            Observation::Itself => Some("its own far side"),
            Observation::Pipe | Observation::NoPipe | Observation::End => None,
        }
    }
}
