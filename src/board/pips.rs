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

    /// Its cells, in row order.
    pub fn cells(&self) -> &[Cell] {
        self.parts().0.cells()
    }

    /// Its regions, which hold each cell once.
    pub fn regions(&self) -> Vec<Region> {
        self.parts().0.regions().to_vec()
    }

    /// The letter of each of its [`regions`](Self::regions) in Pips text, by which a fix names them. A cell with
    /// no rule has `-`.
    pub fn labels(&self) -> Vec<String> {
        region_labels(self.parts().0, &self.entry.labels)
    }

    /// The tray.
    pub fn dominoes(&self) -> &[Domino] {
        self.parts().0.dominoes()
    }

    /// The stored solution: where each domino of the tray lies. [`solve`](Self::solve) finds one.
    pub fn solution(&self) -> Option<&[Placement]> {
        self.parts().1
    }
}
