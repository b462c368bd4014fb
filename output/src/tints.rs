//! Assigns a tint to each Pips region. The terminal and pictures use the same assignment.

use pipsmith_puzzles::pips::{Board, Clue};

pub(crate) const TINT_COUNT: usize = 6;

/// A tint for each region that has a clue, different from the tints of its neighbours.
///
/// This is greedy colouring in smallest-last order: repeatedly remove the region with the fewest neighbours,
/// then tint in reverse. A planar map always has a region with at most five neighbours, so six tints are enough.
pub(crate) fn region_tints(board: &Board) -> Vec<Option<usize>> {
    let regions = board.regions();
    let touch = |a: usize, b: usize| {
        a != b && regions[a].cells.iter().any(|&x| regions[b].cells.iter().any(|&y| x.touches(y)))
    };
    let mut left: Vec<usize> =
        (0..regions.len()).filter(|&region| regions[region].clue != Clue::Empty).collect();
    let mut order = Vec::new();
    while let Some(position) =
        (0..left.len()).min_by_key(|&n| left.iter().filter(|&&other| touch(left[n], other)).count())
    {
        order.push(left.remove(position));
    }
    let mut tints = vec![None; regions.len()];
    for &region in order.iter().rev() {
        let users = |tint| (0..regions.len()).filter(|&other| tints[other] == Some(tint)).collect::<Vec<_>>();
        tints[region] = (0..TINT_COUNT)
            .min_by_key(|&tint| (users(tint).iter().any(|&other| touch(region, other)), users(tint).len()));
    }
    tints
}
