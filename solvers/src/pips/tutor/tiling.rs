//! Why the uncovered cells cannot be tiled once a domino lies on some edge.

use pipsmith_puzzles::walk::flood;

use super::position::PositionView;
use crate::pips::Matching;

pub(super) enum Obstruction {
    /// These cells are cut off from the rest, and their number is odd.
    Odd(Vec<usize>),
    /// These cells outnumber all their neighbours.
    Crowded { cells: Vec<usize>, neighbours: Vec<usize> },
}

/// What prevents a tiling that has a domino on `edge` and none on the `ruled_out` edges; `None` if nothing does.
pub(super) fn obstruction(position: &PositionView, ruled_out: &[usize], edge: usize) -> Option<Obstruction> {
    let rest: Vec<usize> =
        position.uncovered.iter().copied().filter(|cell| !position.edges[edge].contains(cell)).collect();
    let renumber = |edge: &usize| {
        let [first, second] = position.edges[*edge].map(|cell| rest.binary_search(&cell).ok());
        Some([first?, second?])
    };
    let pairs: Vec<[usize; 2]> = position
        .uncovered_edges
        .iter()
        .filter(|edge| !ruled_out.contains(edge))
        .filter_map(renumber)
        .collect();
    let (crowded, neighbours) = Matching::new(rest.len(), pairs.iter().copied()).hall_violator()?;
    let on_board = |cells: Vec<usize>| cells.into_iter().map(|cell| rest[cell]).collect();
    Some(
        match pieces(rest.len(), &pairs).into_iter().filter(|piece| piece.len() % 2 == 1).min_by_key(Vec::len)
        {
            Some(piece) => Obstruction::Odd(on_board(piece)),
            None => Obstruction::Crowded { cells: on_board(crowded), neighbours: on_board(neighbours) },
        },
    )
}

fn pieces(cells: usize, pairs: &[[usize; 2]]) -> Vec<Vec<usize>> {
    let mut seen = vec![false; cells];
    let mut pieces = Vec::new();
    for first in 0..cells {
        if std::mem::replace(&mut seen[first], true) {
            continue;
        }
        pieces.push(flood(first, |cell, piece| {
            let others = pairs.iter().filter(|pair| pair.contains(&cell)).map(|[a, b]| a + b - cell);
            piece.extend(others.filter(|&other| !std::mem::replace(&mut seen[other], true)));
        }));
    }
    pieces
}
