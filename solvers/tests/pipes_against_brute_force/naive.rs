//! The naive search, which shares no logic with the engines.

use std::collections::BTreeSet;

use pipsmith_puzzles::pipes::{Board, Tile};

pub fn brute_force(board: &Board) -> BTreeSet<Vec<Tile>> {
    solutions(board, &Vec::from_iter(0..board.layout().area()))
}

/// Like [`brute_force`], but column by column, which is fast enough for a wide board of squares with few
/// rows.
pub fn brute_force_by_columns(board: &Board) -> BTreeSet<Vec<Tile>> {
    let layout = board.layout();
    let mut order = Vec::from_iter(0..layout.area());
    order.sort_by_key(|&cell| layout.cell(cell).column);
    solutions(board, &order)
}

fn solutions(board: &Board, order: &[usize]) -> BTreeSet<Vec<Tile>> {
    let mut found = BTreeSet::new();
    try_rotations(board, order, &mut vec![None; order.len()], &mut found);
    found
}

/// Tries every rotation of every tile, skipping only direct mismatches with a neighbour, and lets the plain
/// checker judge each full board.
fn try_rotations(
    board: &Board,
    order: &[usize],
    placed: &mut [Option<Tile>],
    found: &mut BTreeSet<Vec<Tile>>,
) {
    let Some((&cell, rest)) = order.split_first() else {
        let tiles: Vec<Tile> = placed.iter().flatten().copied().collect();
        found.extend(board.verify(&tiles).is_ok().then_some(tiles));
        return;
    };
    let layout = board.layout();
    let polygon = layout.polygon(cell);
    for tile in polygon.rotations(board.tiles()[cell]).collect::<BTreeSet<_>>() {
        placed[cell] = Some(tile);
        let agrees = |side| match layout.neighbour(cell, side) {
            None => !tile.has(side),
            Some(other) if board.tiles()[other] == Tile::HOLE => !tile.has(side),
            Some(other) => {
                let back = layout.lattice().opposite(side);
                placed[other].is_none_or(|other| other.has(back) == tile.has(side))
            }
        };
        if polygon.directions().all(agrees) {
            try_rotations(board, rest, placed, found);
        }
    }
    placed[cell] = None;
}
