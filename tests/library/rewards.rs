//! The reward pays for what is known, and no lazy policy gains by guessing.

use pipsmith::of::Marker;
use pipsmith::{Answer, Cell, Clue, Grid, Level, Move, Pipes, Pips, PipsStyle, Puzzle, Tile};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::{limits, random, small_pips, unique_board};

const LEVELS: [Level; 3] = [Level::Easy, Level::Medium, Level::Hard];

fn reward<K: Marker>(puzzle: &Puzzle<K>, answer: impl Into<Answer>) -> f64 {
    puzzle.verify(&answer.into(), &limits()).reward
}

/// Asserts that, on average, an answer with guesses is worth no more than the same answer without them.
fn assert_guessing_does_not_pay<P>(policy: &str, puzzles: &[P], rewards: impl FnMut(&P) -> [f64; 2]) {
    let gain: f64 = puzzles.iter().map(rewards).map(|[guessed, honest]| guessed - honest).sum();
    assert!(gain <= 0.0, "{policy} gains {}", gain / puzzles.len() as f64);
}

/// A random rotation that points at no border, if the tile has one.
fn plausible_rotation(board: &Pipes, cell: Cell, shown: Tile, random: &mut ChaCha8Rng) -> Tile {
    let rotations = std::iter::successors(Some(shown), |&tile| Some(board.turn(cell, tile))).take(24);
    let fits = |tile: &Tile| tile.sides().all(|side| board.neighbour(cell, side).is_some());
    *Vec::from_iter(rotations.filter(fits)).choose(random).unwrap_or(&shown)
}

#[test]
fn guessing_tiles_does_not_pay() {
    let random = &mut random();
    for recipe in [Pipes::recipe().size(7), Pipes::recipe().size(5).grid(Grid::Hex).wrap(true)] {
        let boards = recipe.difficulties(LEVELS).batch(1, 0..30).make(&limits()).unwrap();
        assert_guessing_does_not_pay("the unchanged board", &boards, |board| {
            [reward(board, board.tiles()), reward(board, vec![None::<Tile>; board.tiles().len()])]
        });
        for known_share in [0.0, 0.5, 0.8] {
            assert_guessing_does_not_pay("plausible rotations", &boards, |board| {
                let solution = board.solution().unwrap();
                let known = Vec::from_iter(
                    solution.iter().map(|&tile| random.random_bool(known_share).then_some(tile)),
                );
                let cells = board.cells().into_iter().zip(board.tiles()).zip(&known);
                let fill = |((cell, shown), known): (_, &Option<Tile>)| {
                    known.unwrap_or_else(|| plausible_rotation(board, cell, shown, random))
                };
                [reward(board, Vec::from_iter(cells.map(fill))), reward(board, known)]
            });
        }
    }
}

/// A grid of numbers, with a question mark for each cell that `face` leaves open.
fn number_grid(puzzle: &Pips, face: impl Fn(Cell) -> Option<u32>) -> String {
    let [rows, columns] = [|cell: &Cell| cell.row, |cell: &Cell| cell.column]
        .map(|coordinate| puzzle.cells().iter().map(coordinate).max().unwrap() + 1);
    let entry = |cell| match (puzzle.cells().contains(&cell), face(cell)) {
        (false, _) => ".".to_owned(),
        (true, face) => face.map_or("?".to_owned(), |face| face.to_string()),
    };
    let line = |row| Vec::from_iter((0..columns).map(|column| entry(Cell::new(row, column)))).join(" ");
    Vec::from_iter((0..rows).map(line)).join("\n")
}

#[test]
fn guessing_dominoes_or_numbers_does_not_pay() {
    let random = &mut random();
    for recipe in [Pips::recipe(), Pips::recipe().style(PipsStyle::Dominosa)] {
        let puzzles = recipe.dominoes(10).difficulties(LEVELS).batch(1, 0..30).make(&limits()).unwrap();
        for known in [0, 5] {
            assert_guessing_does_not_pay("random placements", &puzzles, |puzzle| {
                let mut game = puzzle.play();
                for (domino, &cells) in puzzle.solution().unwrap().iter().enumerate().take(known) {
                    game.apply(Move::Place { domino, cells: Some(cells) }).unwrap();
                }
                let honest = reward(puzzle, game.answer());
                let lays = |next: &Move| matches!(next, Move::Place { cells: Some(_), .. });
                while let Some(&next) = Vec::from_iter(game.moves().into_iter().filter(lays)).choose(random) {
                    game.apply(next).unwrap();
                }
                [reward(puzzle, game.answer()), honest]
            });
        }
        assert_guessing_does_not_pay("each clue's average", &puzzles, |puzzle| {
            let average = |cell| {
                let region = puzzle.regions().into_iter().find(|region| region.cells.contains(&cell))?;
                let Clue::Sum(target) = region.clue else { return None };
                Some(target / region.cells.len() as u32)
            };
            [reward(puzzle, number_grid(puzzle, average)), reward(puzzle, number_grid(puzzle, |_| None))]
        });
    }
}

#[test]
fn the_reward_orders_answers_from_all_wrong_to_solved() {
    let board = unique_board();
    assert_eq!(reward(&board, "┌─╴\n└─╴"), 1.0);
    assert_eq!(reward(&board, "┌─╴\n???"), 0.5);
    assert_eq!(reward(&board, "???\n???"), 0.0);
    assert_eq!(reward(&board, "I give up."), 0.0);
    assert_eq!(reward(&board, "┌─╴\n└─╶"), -0.1667);
    assert_eq!(reward(&board, "┘│╶\n┐│╶"), -1.0);
    // The 1 is written in the puzzle, so copying it earns nothing.
    assert_eq!(reward(&small_pips(), "1 ? ?\n. . ?"), 0.0);
    assert_eq!(reward(&small_pips(), "1 4 ?\n. . ?"), 0.3333);
}
