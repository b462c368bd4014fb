//! Applies a hint to a position.

use pipsmith_puzzles::pipes::{self, Tile};
use pipsmith_puzzles::pips::{self, Placement};
use pipsmith_puzzles::{Position, Puzzle};

use crate::pips::Given;
use crate::{Fact, Hint};

fn hole_or_nothing(shown: Tile) -> Option<Tile> {
    (shown == Tile::HOLE).then_some(shown)
}

/// The position before any move. Holes are settled from the start.
pub(super) fn empty(puzzle: &Puzzle) -> Position {
    match puzzle {
        Puzzle::Pipes(board, _) => {
            Position::Tiles(board.tiles().iter().copied().map(hole_or_nothing).collect())
        }
        Puzzle::Pips(board, _) => Position::Dominoes(vec![None; board.dominoes().len()]),
    }
}

/// A copy of the position with its holes settled, or the empty position if the given one is for another
/// board.
pub(super) fn normalised(puzzle: &Puzzle, position: &Position) -> Position {
    match (puzzle, position) {
        (Puzzle::Pipes(board, _), Position::Tiles(tiles)) if tiles.len() == board.tiles().len() => {
            Position::Tiles(
                tiles
                    .iter()
                    .zip(board.tiles())
                    .map(|(tile, &shown)| tile.or(hole_or_nothing(shown)))
                    .collect(),
            )
        }
        (Puzzle::Pips(board, _), Position::Dominoes(places)) if places.len() == board.dominoes().len() => {
            position.clone()
        }
        (Puzzle::Pips(board, _), Position::Faces(faces)) if faces.len() == board.cells().len() => {
            position.clone()
        }
        _ => empty(puzzle),
    }
}

/// Clears the wrong tiles of a Pipes position.
pub(super) fn unsettle(board: &pipes::Board, tiles: &mut [Option<Tile>], faults: &[(usize, Tile)]) {
    faults.iter().for_each(|&(cell, _)| tiles[cell] = hole_or_nothing(board.tiles()[cell]));
}

/// Removes the wrong dominoes or faces from a Pips position.
pub(super) fn take_back(board: &pips::Board, position: &mut Position, faults: &[Given]) {
    for &fault in faults {
        match (fault, &mut *position) {
            (Given::Face(cell, _), Position::Faces(faces)) => {
                board.index(cell).into_iter().for_each(|cell| faces[cell] = None)
            }
            // If two equal dominoes are on the same cells, the second is at fault.
            (Given::Domino(domino, place), Position::Dominoes(places)) => {
                let mut placed = places.iter_mut().zip(board.dominoes()).rev();
                placed
                    .find(|(at, own)| **own == domino && **at == Some(place))
                    .into_iter()
                    .for_each(|(at, _)| *at = None);
            }
            _ => {}
        }
    }
}

/// Makes the move of a hint. Does nothing if the hint is not a move.
pub(super) fn make_move(puzzle: &Puzzle, position: &mut Position, hint: &Hint) {
    for &fact in hint.steps.last().into_iter().flat_map(|step| &step.facts) {
        match (fact, puzzle, &mut *position) {
            (Fact::Tile { cell, tile }, Puzzle::Pipes(board, _), Position::Tiles(tiles)) => {
                board.layout().index(cell).into_iter().for_each(|cell| tiles[cell] = Some(tile));
            }
            (Fact::Domino { domino, cells }, Puzzle::Pips(board, _), Position::Faces(faces)) => {
                for (cell, face) in cells.into_iter().zip([domino.0, domino.1]) {
                    board.index(cell).into_iter().for_each(|cell| faces[cell] = Some(face));
                }
            }
            (
                Fact::Domino { domino, cells: [low, high] },
                Puzzle::Pips(board, _),
                Position::Dominoes(places),
            ) => {
                let mut tray = places.iter_mut().zip(board.dominoes());
                if let Some((place, &own)) =
                    tray.find(|(place, own)| place.is_none() && own.sorted() == domino)
                {
                    *place = Some(if own == domino { Placement(low, high) } else { Placement(high, low) });
                }
            }
            _ => {}
        }
    }
}
