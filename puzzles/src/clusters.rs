//! Splits some cells of a board into connected groups.

use crate::{Cell, Puzzle};

impl Puzzle {
    /// Groups these cells, which are in row order, into clusters. Two cells that share a side with no wall on it are
    /// in one cluster. Each cluster is in row order, and so are their first cells.
    pub fn clusters(&self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let mut is_taken = vec![false; cells.len()];
        let mut clusters = Vec::new();
        for first in 0..cells.len() {
            let mut cluster = Vec::new();
            let mut pending = vec![first];
            while let Some(nth) = pending.pop() {
                if !std::mem::replace(&mut is_taken[nth], true) {
                    cluster.push(cells[nth]);
                    pending.extend(
                        self.neighbours(cells[nth]).iter().filter_map(|cell| cells.binary_search(cell).ok()),
                    );
                }
            }
            cluster.sort_unstable();
            clusters.extend((!cluster.is_empty()).then_some(cluster));
        }
        clusters
    }

    /// For Pips, these may be off the board.
    fn neighbours(&self, cell: Cell) -> Vec<Cell> {
        let Self::Pipes(board, _) = self else {
            let step = |(down, right)| {
                Cell::new(cell.row.wrapping_add_signed(down), cell.column.wrapping_add_signed(right))
            };
            return [(-1, 0), (1, 0), (0, -1), (0, 1)].map(step).into();
        };
        let layout = board.layout();
        let reached =
            |index| layout.polygon(index).directions().filter_map(move |side| board.reach(index, side));
        layout.index(cell).into_iter().flat_map(reached).map(|index| layout.cell(index)).collect()
    }
}
