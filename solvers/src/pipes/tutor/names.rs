//! Names for tiles, their sides and their neighbours.

use pipsmith_puzzles::pipes::{Direction, Lattice, Tile};

use super::view::{BoardView, Observation};
use crate::reason::pipes::{Barrier, SideName, TileName, TileShape};

/// The sides of a square as people say them, in the order in which they list them.
const SQUARE_SIDES: [(Direction, &str); 4] = [
    (Direction::new(1), "up"),
    (Direction::SOUTH, "down"),
    (Direction::new(2), "left"),
    (Direction::EAST, "right"),
];

impl BoardView<'_> {
    fn is_square(&self) -> bool {
        self.layout.lattice() == Lattice::Square
    }

    fn shape(&self, cell: usize) -> TileShape {
        let polygon = self.adjacency.polygon(cell);
        let sides = polygon.side_count();
        let tile = self.board.tiles()[cell];
        let spans = |steps| polygon.turned(tile, steps).code() & tile.code() != 0;
        match (tile.degree(), sides) {
            (0, _) => TileShape::Hole,
            (1, _) => TileShape::End,
            _ if polygon.is_straight(tile) => TileShape::Straight,
            (2, 3) => TileShape::Bend,
            (2, _) if sides.is_multiple_of(4) && spans(sides / 4) => TileShape::Corner,
            (2, _) if spans(1) => TileShape::SharpBend,
            (2, _) => TileShape::WideBend,
            (3, 4) => TileShape::Tee,
            (4, 4) => TileShape::Cross,
            (3, _) => TileShape::Fork,
            _ => TileShape::Junction,
        }
    }

    /// A tile by its shape and its cell.
    pub fn name(&self, cell: usize) -> TileName {
        TileName::At { shape: self.shape(cell), cell: self.layout.cell(cell) }
    }

    /// A tile that has just been named.
    pub fn short_name(&self, cell: usize) -> TileName {
        TileName::Same { shape: self.shape(cell), cell: self.layout.cell(cell) }
    }

    fn side_keyword(&self, cell: usize, side: Direction) -> String {
        let on_square = SQUARE_SIDES.iter().find(|&&(own, _)| self.is_square() && own == side);
        on_square.map_or_else(|| self.adjacency.polygon(cell).name(side), |&(_, keyword)| keyword).to_owned()
    }

    /// The directions in which some pipes of a tile point.
    pub fn directions(&self, cell: usize, sides: Tile) -> Vec<SideName> {
        let mut sides: Vec<Direction> = sides.sides().collect();
        if self.is_square() {
            sides.sort_by_key(|&side| SQUARE_SIDES.iter().position(|&(own, _)| own == side));
        }
        sides.into_iter().map(|side| SideName::Direction { side: self.side_keyword(cell, side) }).collect()
    }

    /// Where a barrier is.
    pub fn place(&self, cell: usize, side: Direction) -> SideName {
        SideName::Place { side: self.side_keyword(cell, side), across_edge: false }
    }

    /// Where a neighbour is, which may be on the far side of a wrapped board.
    pub fn place_of_neighbour(&self, cell: usize, side: Direction) -> SideName {
        SideName::Place {
            side: self.side_keyword(cell, side),
            across_edge: self.layout.crosses_seam(cell, side),
        }
    }

    pub fn neighbour(&self, cell: usize, side: Direction) -> TileName {
        let other = self.adjacency.step(cell, side);
        TileName::Neighbour {
            shape: self.shape(other),
            cell: self.layout.cell(other),
            settled: self.settled[other].is_some(),
            place: self.place_of_neighbour(cell, side),
        }
    }
}

impl Observation {
    /// What blocks a pipe, or `None` if the observation is about another tile.
    pub fn barrier(self) -> Option<Barrier> {
        match self {
            Self::Border => Some(Barrier::Border),
            Self::Wall => Some(Barrier::Wall),
            Self::Hole => Some(Barrier::Hole),
            Self::Itself => Some(Barrier::Itself),
            Self::Pipe | Self::NoPipe | Self::End => None,
        }
    }
}
