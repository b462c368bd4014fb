//! Counts the spanning trees with no fully connected tile by the transfer-matrix method, one cell at a time.
//!
//! The frontier is the set of edges from processed cells to unprocessed cells. A state gives each of these
//! edges a label. The label is 0 if the edge has no pipe, and pipes in the same network share a label.

use num_bigint::BigUint;
use pipsmith_puzzles::pipes::{Lattice, Layout};
use pipsmith_solvers::Budget;
use rustc_hash::FxHashMap;

use crate::{AnalysisError, Progress, Study};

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
    let polygon = given.lattice().first_polygon();
    // The frontier is about as long as a row, so make the rows the shorter side.
    let transpose = given.lattice() == Lattice::Square && given.width() > given.height();
    let layout = if transpose {
        Layout::new(given.lattice(), given.height(), given.width(), given.wraps())?
    } else {
        given
    };
    let later = |cell: usize| {
        polygon
            .directions()
            .filter_map(move |side| layout.neighbour(cell, side))
            .filter(move |&other| other > cell)
    };
    // The frontier before each cell, as the cells that its edges lead to.
    let mut frontiers: Vec<Vec<usize>> = vec![Vec::new()];
    for cell in 0..layout.area().min(MAX_CELLS) {
        frontiers.push(frontiers[cell].iter().copied().filter(|&to| to != cell).chain(later(cell)).collect());
    }
    if layout.area() > MAX_CELLS || frontiers.iter().any(|frontier| frontier.len() > MAX_FRONTIER_EDGES) {
        return Err(AnalysisError::Refused(format!(
            "{given} is too large to count: the limit is {MAX_CELLS} cells and a shorter side of 11, or 5 when wrapped (less on hexagons)"
        )));
    }
    let meter = &mut budget.start(u64::MAX);
    let mut counts = FxHashMap::from_iter([(0_u64, BigUint::from(1_u32))]);
    for (cell, frontier) in frontiers.iter().enumerate().take(layout.area()) {
        meter.charge(counts.len() as u64)?;
        let step = Step {
            cell,
            frontier,
            onward_edges: later(cell).count(),
            sides: polygon.side_count().into(),
            is_last: cell + 1 == layout.area(),
        };
        let mut next: FxHashMap<u64, BigUint> =
            FxHashMap::with_capacity_and_hasher(counts.len(), Default::default());
        for (state, count) in counts {
            step.for_each_successor(state, |successor| *next.entry(successor).or_default() += &count);
        }
        counts = next;
        progress(Study::PROGRESS_UNITS / layout.area() as u64);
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
    sides: u32,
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
            let is_fully_connected = pipes + leaving.count_ones() >= self.sides;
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
