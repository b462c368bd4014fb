//! Counts the spanning trees with no fully connected tile by the transfer-matrix method, one cell at a time.
//!
//! The frontier is the set of edges from processed cells to unprocessed cells. A state gives each of these
//! edges a label. The label is 0 if the edge has no pipe, and pipes in the same network share a label.

use num_bigint::BigUint;
use pipsmith_puzzles::pipes::{Lattice, Layout};
use pipsmith_solvers::{Budget, pipes};
use rustc_hash::FxHashMap;

use crate::experiment::tile_cells;
use crate::study::report_step;
use crate::{AnalysisError, Progress};

/// The most edges on the frontier. That allows 11 columns, or 5 when wrapped.
const MAX_FRONTIER_EDGES: usize = 12;
/// The largest board that is counted.
const MAX_CELLS: usize = 400;
/// A temporary label for the network of the cell being processed. [`pack`] never assigns a label this high.
const CURRENT_NETWORK: u8 = 15;

/// Packs labels into four bits each. They are renumbered by first appearance, so equivalent states are equal.
fn pack(labels: impl Iterator<Item = u8>) -> u64 {
    let mut names = [0_u8; 16];
    let mut used = 0;
    labels.enumerate().fold(0, |state, (slot, label)| {
        let name = &mut names[usize::from(label)];
        if label != 0 && *name == 0 {
            used += 1;
            *name = used;
        }
        state | u64::from(*name) << (4 * slot)
    })
}

pub(crate) fn count_trees(
    given: Layout,
    budget: Budget,
    progress: Progress,
) -> Result<BigUint, AnalysisError> {
    // The frontier is about as long as a row, so make the rows the shorter side.
    let transpose = given.lattice() == Lattice::Square && given.width() > given.height();
    let layout = if transpose {
        Layout::new(given.lattice(), given.height(), given.width(), given.wraps())?
    } else {
        given
    };
    let too_large = || {
        AnalysisError::Refused(format!(
            "{given} is too large to count: the limit is {MAX_CELLS} tiles, and on squares a shorter side of 11, or 5 when wrapped; other grids allow less"
        ))
    };
    // From here on, a cell is its position in this order, which goes unit by unit.
    let mut order: Vec<usize> = tile_cells(layout).take(MAX_CELLS + 1).collect();
    if order.len() > MAX_CELLS {
        return Err(too_large());
    }
    order.sort_by_key(|&index| layout.unit(index));
    let later = |cell: usize| -> Vec<usize> {
        let neighbours =
            layout.polygon(order[cell]).directions().filter_map(|side| layout.neighbour(order[cell], side));
        let positions = neighbours.filter_map(|neighbour| order.iter().position(|&index| index == neighbour));
        positions.filter(|&other| other > cell).collect()
    };
    // The frontier before each cell, as the cells that its edges lead to.
    let mut frontiers: Vec<Vec<usize>> = vec![Vec::new()];
    for cell in 0..order.len() {
        frontiers.push(frontiers[cell].iter().copied().filter(|&to| to != cell).chain(later(cell)).collect());
    }
    if frontiers.iter().any(|frontier| frontier.len() > MAX_FRONTIER_EDGES) {
        return Err(too_large());
    }
    let meter = &mut budget.start(u64::MAX);
    let mut counts = FxHashMap::from_iter([(0_u64, BigUint::from(1_u32))]);
    for (cell, frontier) in frontiers.iter().enumerate().take(order.len()) {
        meter.charge(counts.len() as u64)?;
        let step = Step {
            cell,
            frontier,
            onward_edges: later(cell).len(),
            banned_pipes: pipes::banned_tile(layout.polygon(order[cell])).map(|tile| tile.degree()),
            is_last: cell + 1 == order.len(),
        };
        let mut next: FxHashMap<u64, BigUint> =
            FxHashMap::with_capacity_and_hasher(counts.len(), Default::default());
        for (state, count) in counts {
            step.for_each_successor(state, |successor| *next.entry(successor).or_default() += &count);
        }
        counts = next;
        report_step(progress, cell as u64, order.len() as u64);
    }
    Ok(counts.into_values().sum())
}

/// The processing of one cell.
struct Step<'a> {
    cell: usize,
    /// The cell that each edge of the frontier leads to, before this step.
    frontier: &'a [usize],
    /// The number of edges from `cell` to unprocessed cells.
    onward_edges: usize,
    /// The number of pipes of the tile that the cell may not have.
    banned_pipes: Option<u32>,
    is_last: bool,
}

impl Step<'_> {
    /// Visits the state that follows `state` for each legal tile on the cell.
    fn for_each_successor(&self, state: u64, mut visit: impl FnMut(u64)) {
        // For each edge of the frontier: whether it leads to this cell, and its label.
        let edges = || {
            let edge =
                move |(slot, &to): (usize, &usize)| (to == self.cell, (state >> (4 * slot) & 15) as u8);
            self.frontier.iter().enumerate().map(edge)
        };
        let arriving = edges().filter(|&(arrives, label)| arrives && label != 0);
        let (pipes, networks) =
            arriving.fold((0, 0_u16), |(pipes, networks), (_, label)| (pipes + 1, networks | 1 << label));
        if networks.count_ones() < pipes {
            return; // Two pipes of one network would close a loop.
        }
        // The cell joins all the arriving networks into one.
        let remaining = || {
            edges()
                .filter(|&(arrives, _)| !arrives)
                .map(|(_, label)| if networks >> label & 1 != 0 { CURRENT_NETWORK } else { label })
        };
        let has_other_loose_end = remaining().any(|label| label == CURRENT_NETWORK);
        for leaving in 0..1_u32 << self.onward_edges {
            let is_island = leaving == 0 && !has_other_loose_end && !self.is_last;
            let is_fully_connected = self.banned_pipes == Some(pipes + leaving.count_ones());
            if !is_island && !is_fully_connected {
                let onward = (0..self.onward_edges).map(|edge| CURRENT_NETWORK * (leaving >> edge & 1) as u8);
                visit(pack(remaining().chain(onward)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Enumeration;

    #[test]
    fn agrees_with_listing_on_every_lattice() {
        for &lattice in Lattice::ALL {
            let layouts = (2..=4)
                .flat_map(|side| [false, true].map(|wrap| Layout::new(lattice, side, 2, wrap).unwrap()));
            let mut compared = 0;
            for layout in layouts.filter(|&layout| (2..=13).contains(&tile_cells(layout).count())) {
                let Ok(counted) = count_trees(layout, Budget::default(), &|_| ()) else { continue };
                if counted < 300_000_u32.into() {
                    let listed = crate::trees(layout, Budget::default()).unwrap().count();
                    assert_eq!(counted, listed.into(), "{layout}");
                    compared += 1;
                }
            }
            assert!(compared > 0, "{lattice}");
        }
    }

    #[test]
    fn agrees_with_listing_by_the_solver() {
        let cases =
            [(Lattice::Square, 4, 3), (Lattice::Square, 2, 5), (Lattice::Square, 1, 4), (Lattice::Hex, 2, 3)];
        for ((grid, width, height), wrap) in cases.into_iter().flat_map(|case| [(case, false), (case, true)])
        {
            let layout = Layout::new(grid, width, height, wrap).unwrap();
            let listed = Enumeration::of(layout, Budget::default(), &|_| ()).unwrap();
            assert_eq!(
                count_trees(layout, Budget::default(), &|_| ()).unwrap().to_string(),
                listed.solutions,
                "{layout}"
            );
        }
    }
}
