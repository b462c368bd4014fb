//! Counts trees with no fully connected tile by transfer matrix, one cell at a time.
//!
//! The frontier is the edges from the cells done to the cells to come. A state gives each a label: 0
//! if it has no pipe, and otherwise the same number for pipes that the cells done connect.

use num_bigint::BigUint;
use pipsmith_puzzles::pipes::{Grid, Layout};
use pipsmith_solvers::Budget;
use rustc_hash::FxHashMap;

use crate::{AnalysisError, Progress, Study};

/// The most edges on the frontier. That allows 11 columns, or 5 when wrapped.
const MAX_FRONTIER_EDGES: usize = 12;
const MAX_CELLS: usize = 400;

/// Packs labels four bits each, renumbered by first appearance so that equal states look equal.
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
    let grid = given.grid();
    let turn = grid == Grid::Square && given.width() > given.height();
    let layout = if turn { Layout::new(grid, given.height(), given.width(), given.wraps())? } else { given };
    let later = |cell: usize| {
        grid.directions()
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
        let onward = later(cell).count();
        let last = cell + 1 == layout.area();
        let mut next: FxHashMap<u64, BigUint> =
            FxHashMap::with_capacity_and_hasher(counts.len(), Default::default());
        for (state, count) in counts {
            let slots = || {
                frontier
                    .iter()
                    .enumerate()
                    .map(move |(slot, &to)| (to == cell, (state >> (4 * slot) & 15) as u8))
            };
            let arriving = slots().filter(|&(here, label)| here && label != 0);
            let (pipes, networks) =
                arriving.fold((0, 0_u16), |(pipes, networks), (_, label)| (pipes + 1, networks | 1 << label));
            if networks.count_ones() < pipes {
                continue; // Two pipes of one network would close a loop.
            }
            const OWN: u8 = 15;
            let passing = || {
                slots()
                    .filter(|&(here, _)| !here)
                    .map(|(_, label)| if networks >> label & 1 != 0 { OWN } else { label })
            };
            let goes_on = passing().any(|label| label == OWN);
            for leaving in 0..1_u32 << onward {
                let sealed = leaving == 0 && !goes_on && !last;
                if !sealed && pipes + leaving.count_ones() < grid.sides().into() {
                    *next
                        .entry(pack(
                            passing().chain((0..onward).map(|edge| OWN * (leaving >> edge & 1) as u8)),
                        ))
                        .or_default() += &count;
                }
            }
        }
        counts = next;
        progress(Study::WORK / layout.area() as u64);
    }
    Ok(counts.into_values().sum())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Enumeration;

    #[test]
    fn agrees_with_listing_by_the_solver() {
        let cases = [(Grid::Square, 4, 3), (Grid::Square, 2, 5), (Grid::Square, 1, 4), (Grid::Hex, 2, 3)];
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
