//! Figures, words and drawings as the outlines of boards.

use std::collections::BTreeSet;

use pipsmith_generators::Stream;
use pipsmith_generators::pipes::Request;
use pipsmith_generators::shapes::{Figure, Shape};
use pipsmith_puzzles::pipes::{Board, Lattice, Layout, Tile};
use pipsmith_puzzles::pips::pieces;
use pipsmith_puzzles::{Cell, Level, Puzzle};
use pipsmith_solvers::{Budget, Verdict, sat};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-+";

fn text(words: &str) -> Shape {
    Shape::Text(words.parse().unwrap())
}

fn squares(width: u32, height: u32) -> Layout {
    Layout::new(Lattice::Square, width, height, false).unwrap()
}

#[track_caller]
fn board(request: Request, shape: &Shape) -> Board {
    let entry = request.clone().shape(shape.clone()).generate(&mut Stream::new(1, 0));
    let entry = entry.unwrap_or_else(|error| panic!("{shape:?} {request:?}: {error}"));
    entry.puzzle.verify().unwrap().unwrap();
    let Puzzle::Pipes(board, _) = entry.puzzle else { panic!() };
    board
}

fn cells(shape: &Shape, layout: Layout) -> Vec<Cell> {
    let board = board(Request::new(layout), shape);
    (0..layout.area())
        .filter(|&cell| board.tiles()[cell] != Tile::HOLE)
        .map(|cell| layout.cell(cell))
        .collect()
}

/// How many groups of holes the tiles enclose, corners not counting as a way out.
fn enclosed_holes(shape: &Shape, layout: Layout) -> usize {
    let tiles: BTreeSet<Cell> =
        cells(shape, layout).iter().map(|cell| Cell::new(cell.row + 1, cell.column + 1)).collect();
    let rows = 0..layout.height() + 2;
    let padded = rows.flat_map(|row| (0..layout.width() + 2).map(move |column| Cell::new(row, column)));
    pieces(&padded.filter(|cell| !tiles.contains(cell)).collect::<Vec<_>>(), Cell::touches).len() - 1
}

#[test]
fn every_figure_and_a_word_are_unique_on_every_lattice() {
    let shapes = Figure::ALL.iter().map(|&figure| Shape::Named(figure)).chain([text("GO 4")]);
    for (shape, &lattice) in shapes.flat_map(|shape| Lattice::ALL.iter().map(move |l| (shape.clone(), l))) {
        for wrap in [false, true] {
            let board = board(Request::new(shape.layout(lattice, wrap).unwrap()).unique(), &shape);
            let verdict = sat::Encoding::new(&Puzzle::Pipes(board.clone(), None))
                .unwrap()
                .solve(2, Budget::default())
                .verdict();
            assert_eq!(verdict, Verdict::Unique, "{shape:?} {lattice}");
        }
    }
}

#[test]
fn at_its_own_size_a_figure_or_word_has_every_level() {
    for shape in [Shape::Named(Figure::Ring), Shape::Named(Figure::Star), text("OK")] {
        for (&lattice, &level) in Lattice::ALL.iter().flat_map(|l| Level::ALL.iter().map(move |d| (l, d))) {
            let board = board(Request::new(shape.layout(lattice, false).unwrap()).level(level), &shape);
            assert_eq!(pipsmith_solvers::pipes::grade(&board, Budget::default()).unwrap().level, level);
        }
    }
}

#[test]
fn a_figure_fills_its_size_and_keeps_its_symmetry() {
    for (&figure, side) in Figure::ALL.iter().flat_map(|figure| (11..40).map(move |side| (figure, side))) {
        let tiles = cells(&Shape::Named(figure), squares(side, side));
        let spread = |along: fn(&Cell) -> u32| tiles.iter().map(along).collect::<BTreeSet<_>>().len() as u32;
        assert!(spread(|cell| cell.row).max(spread(|cell| cell.column)) + 1 >= side, "{figure} {side}");
        let mirrored = |cell: &Cell| match figure {
            Figure::Arrow | Figure::Moon => Cell::new(side - 1 - cell.row, cell.column),
            _ => Cell::new(cell.row, side - 1 - cell.column),
        };
        // The fish has its eye to one side.
        let is_symmetric = figure == Figure::Fish || tiles.iter().all(|cell| tiles.contains(&mirrored(cell)));
        assert!(is_symmetric, "{figure} {side}");
    }
    for side in 5..40 {
        assert_eq!(enclosed_holes(&Shape::Named(Figure::Ring), squares(side, side)), 1, "{side}");
    }
}

#[test]
fn letters_enclose_the_right_number_of_holes_at_every_size() {
    for letter in ALPHABET.chars() {
        let expected = usize::from("ADOPQR069".contains(letter)) + 2 * usize::from("B8".contains(letter));
        for height in 5..36 {
            assert_eq!(
                enclosed_holes(&text(&letter.to_string()), squares(40, height)),
                expected,
                "{letter} {height}"
            );
        }
    }
}

#[test]
fn a_size_that_is_too_small_names_one_that_will_do() {
    for &lattice in Lattice::ALL {
        let request = |width, height| Request::new(Layout::new(lattice, width, height, false).unwrap());
        let error = request(6, 6).shape(text("WIDE")).validate().unwrap_err().to_string();
        let (width, rest) = error.split("a size of ").nth(1).unwrap().split_once('x').unwrap();
        let height = rest.split(',').next().unwrap();
        board(request(width.parse().unwrap(), height.parse().unwrap()).unique(), &text("WIDE"));
    }
}

#[test]
fn a_drawing_is_kept_cell_for_cell_or_is_refused_with_the_cause() {
    let drawn = |rows: &str| Shape::Drawn(pipsmith_puzzles::formats::parse_outline(rows).unwrap());
    let plus = drawn(".#.\n###\n.#.");
    assert_eq!(Shape::Drawn(cells(&plus, squares(3, 3))), plus);
    assert_eq!(cells(&plus, squares(9, 9)).len(), 45);

    let refusal = |shape: Shape, request: Request| request.shape(shape).validate().unwrap_err().to_string();
    assert!(refusal(drawn("#.\n.#"), Request::new(squares(2, 2))).contains("2 pieces"));
    assert!(refusal(plus, Request::new(squares(3, 3)).level(Level::Hard)).contains("every board is easy"));
    let narrow = Request::new(squares(2, 3).with_wrap(true)).unique();
    assert!(refusal(drawn("##\n##\n#."), narrow).contains("never unique"));
}
