//! The regions and the tray of a Pips puzzle.

use pipsmith_puzzles::formats::region_labels;
use pipsmith_puzzles::{Puzzle as Board, pips};

use crate::{Cell, Domino, Pips, Placement, Region};

impl Pips {
    pub(crate) fn parts(&self) -> (&pips::Board, Option<&[Placement]>) {
        match &self.entry.puzzle {
            Board::Pips(board, solution) => (board, solution.as_deref()),
            Board::Pipes(..) => unreachable!("a Pips value is made only from a Pips board"),
        }
    }

    /// The board's cells, in row order.
    pub fn cells(&self) -> &[Cell] {
        self.parts().0.cells()
    }

    /// The board's regions. Each cell is in exactly one region.
    pub fn regions(&self) -> Vec<Region> {
        self.parts().0.regions().to_vec()
    }

    /// The letter that each of the [`regions`](Self::regions) has in Pips text. Fixes name regions by these
    /// letters. A free cell has `-`.
    pub fn labels(&self) -> Vec<String> {
        region_labels(self.parts().0, &self.entry.labels)
    }

    /// The dominoes of the tray.
    pub fn dominoes(&self) -> &[Domino] {
        self.parts().0.dominoes()
    }

    /// The stored solution: a placement for each of the [`dominoes`](Self::dominoes). If none is stored,
    /// [`solve`](Self::solve) finds a solution.
    pub fn solution(&self) -> Option<&[Placement]> {
        self.parts().1
    }
}
