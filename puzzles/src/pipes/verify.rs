use super::{Board, Direction, Tile};
use crate::{Cell, counted};

/// Why a claimed Pipes solution is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The number of tiles differs from the board's.
    #[error("it has {}, which is not the size of the board", counted(.0, "tile"))]
    Length(usize),
    /// A tile is not a rotation of the board's tile.
    #[error("cell {0} holds a different tile from the puzzle's")]
    WrongTile(Cell),
    /// A pipe meets no other pipe.
    #[error("cell {0} has an open pipe end")]
    OpenEnd(Cell),
    /// A tile is not connected to the first tile.
    #[error("cell {0} is cut off from the rest")]
    CutOff(Cell),
    /// The pipes form a loop.
    #[error("the pipes form a loop through cell {0}")]
    Loop(Cell),
}

impl Board {
    /// Checks that each settled tile is a rotation of the board's tile, and that each of its pipes can meet
    /// another pipe. `settled` gives the tile of any cell, or `None` if the cell is unsettled.
    pub fn verify_tiles(&self, settled: impl Fn(usize) -> Option<Tile>) -> Result<(), Flaw> {
        let layout = self.layout();
        let lattice = layout.lattice();
        for index in 0..layout.area() {
            let Some(tile) = settled(index) else { continue };
            if !self.is_rotation(index, tile) {
                return Err(Flaw::WrongTile(layout.cell(index)));
            }
            let meets = |side: Direction| {
                let faces_back = |other| settled(other).is_none_or(|tile| tile.has(lattice.opposite(side)));
                self.reach(index, side).is_some_and(faces_back)
            };
            if !tile.sides().all(meets) {
                return Err(Flaw::OpenEnd(layout.cell(index)));
            }
        }
        Ok(())
    }

    /// Checks a claimed solution against the rules, by a plain traversal that shares no code with any solver.
    pub fn verify(&self, solution: &[Tile]) -> Result<(), Flaw> {
        if solution.len() != self.layout().area() {
            return Err(Flaw::Length(solution.len()));
        }
        // A wrong tile or an open end anywhere is reported before a loop or a part that is cut off.
        self.traverse(solution)
            .or_else(|flaw| self.verify_tiles(|index| Some(solution[index])).and(Err(flaw)))
    }

    /// Follows every pipe from the first tile. Each tile must be reached exactly once, through a pipe of its own.
    fn traverse(&self, solution: &[Tile]) -> Result<(), Flaw> {
        let layout = self.layout();
        let is_hole = |(&own, &shown): (&Tile, &Tile)| (own == Tile::HOLE) & (shown == Tile::HOLE);
        let mut reached: Vec<bool> = solution.iter().zip(self.tiles()).map(is_hole).collect();
        let first = reached.iter().position(|&reached| !reached);
        let mut pending = Vec::from_iter(first.map(|index| (index, solution[index])));
        while let Some((index, onward)) = pending.pop() {
            if std::mem::replace(&mut reached[index], true) {
                return Err(Flaw::Loop(layout.cell(index)));
            }
            if !self.is_rotation(index, solution[index]) {
                return Err(Flaw::WrongTile(layout.cell(index)));
            }
            for side in onward.sides() {
                let back = layout.lattice().opposite(side);
                let next = self.reach(index, side).filter(|&next| solution[next].has(back));
                let next = next.ok_or_else(|| Flaw::OpenEnd(layout.cell(index)))?;
                pending.push((next, solution[next].without(back)));
            }
        }
        reached.iter().position(|&reached| !reached).map_or(Ok(()), |i| Err(Flaw::CutOff(layout.cell(i))))
    }

    fn is_rotation(&self, index: usize, tile: Tile) -> bool {
        let polygon = self.layout().polygon(index);
        polygon.holds(tile) && polygon.shape(tile) == polygon.shape(self.tiles()[index])
    }
}
