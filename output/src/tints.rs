//! Which of a few tints each Pips region gets, the same in a terminal, a picture and the page.

use pipsmith_puzzles::pips::{Board, Clue};

pub(crate) const TINT_COUNT: usize = 6;

/// A tint for each region with a rule, different from its neighbours'.
///
/// Regions are set aside fewest neighbours first, and tinted in reverse. A planar map always has a
/// region with at most five neighbours, so six tints are enough.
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
