//! Each option of a Pips request is honoured, or the request is refused with the names of the options at fault.

use std::collections::BTreeSet;

use pipsmith_generators::pips::{ClueType, DominoSet, Request, Symmetry};
use pipsmith_generators::shapes::{Figure, Shape};
use pipsmith_generators::{GenerateError, Stream};
use pipsmith_puzzles::formats::parse_dominoes;
use pipsmith_puzzles::pips::{Board, Clue, Domino, pieces};
use pipsmith_puzzles::{Cell, Level, Puzzle};
use pipsmith_solvers::cover::{Pass, Reduction};
use pipsmith_solvers::{Budget, Verdict, pips};

/// Generates `count` boards, and checks with the second engine that each is unique.
#[track_caller]
fn generated(request: &Request, count: u64) -> Vec<Board> {
    let board = |index| {
        let entry = request
            .generate(&mut Stream::new(9, index))
            .unwrap_or_else(|error| panic!("{error}: {request:?}"));
        let Puzzle::Pips(board, _) = entry.puzzle else { panic!() };
        assert_eq!(Reduction::new(&board, Pass::ALL).solve(2, Budget::default()).verdict(), Verdict::Unique);
        assert_eq!(Some(pips::grade(&board, Budget::default()).unwrap().level), entry.level);
        board
    };
    (0..count).map(board).collect()
}

fn any() -> Request {
    Request::default()
}

fn text(words: &str) -> Request {
    any().outline(Shape::Text(words.parse().unwrap()))
}

fn tray(dominoes: &str) -> Request {
    any().tray(parse_dominoes(dominoes).unwrap())
}

fn drawn(rows: &str) -> Vec<Cell> {
    let marks = (0..).zip(rows.split(' ')).flat_map(|(row, marks)| {
        (0..).zip(marks.chars()).map(move |(column, mark)| (Cell::new(row, column), mark))
    });
    marks.filter(|&(_, mark)| mark == '#').map(|(cell, _)| cell).collect()
}

fn size(board: &Board) -> (u32, u32) {
    let span = |along: fn(&Cell) -> u32| 1 + board.cells().iter().map(along).max().unwrap();
    (span(|cell| cell.column), span(|cell| cell.row))
}

#[test]
fn every_letter_and_figure_is_a_board_of_its_own() {
    let symbols = ('A'..='Z').chain('0'..='9').chain(['-', '+']).map(|symbol| text(&symbol.to_string()));
    let figures = Figure::ALL.iter().map(|&figure| any().outline(Shape::Named(figure)));
    let outlines: Vec<Vec<Cell>> =
        symbols.chain(figures).map(|request| generated(&request, 1)[0].cells().to_vec()).collect();
    assert_eq!(BTreeSet::from_iter(&outlines).len(), outlines.len());
}

#[test]
fn a_word_has_an_island_for_each_letter_and_stretches_to_a_count() {
    for request in [text("2027"), text("2027").dominoes(28), text("2027").max_size(10, 12)] {
        let board = &generated(&request.level(Level::Medium), 1)[0];
        assert_eq!(pieces(board.cells(), Cell::touches).len(), 4);
    }
    for dominoes in 8..=20 {
        let board = &generated(&any().outline(Shape::Named(Figure::Heart)).dominoes(dominoes), 1)[0];
        assert_eq!((board.dominoes().len(), pieces(board.cells(), Cell::touches).len()), (dominoes, 1));
    }
}

/// How many cells are left uncovered when as many dominoes as fit are placed, by brute force.
fn uncovered(cells: &[Cell]) -> usize {
    let Some((first, rest)) = cells.split_first() else { return 0 };
    let without = |gone: &Cell| rest.iter().copied().filter(|cell| cell != gone).collect::<Vec<_>>();
    let paired = rest.iter().filter(|other| other.touches(*first)).map(|other| uncovered(&without(other)));
    paired.chain([1 + uncovered(rest)]).min().unwrap()
}

#[test]
fn the_advice_on_a_drawing_makes_it_tileable_in_the_fewest_changes() {
    let mut fixed = 0;
    for marks in (1..1_u32 << 16).step_by(37) {
        let mut cells: Vec<Cell> =
            (0..16).filter(|nth| marks >> nth & 1 != 0).map(|nth| Cell::new(nth / 4, nth % 4)).collect();
        let Some(refusal) = any().shape(cells.clone()).refusal() else {
            assert_eq!(uncovered(&cells), 0);
            continue;
        };
        let fewest = uncovered(&cells);
        let advice = refusal.reason.split_once("To mend it").unwrap().1.split_once("Why").unwrap().0;
        let edits: Vec<&str> =
            advice.split(" or ").next().unwrap().split(')').filter(|edit| edit.contains('(')).collect();
        assert_eq!(edits.len(), fewest, "{advice}");
        for edit in edits {
            let (row, column) = edit.split_once('(').unwrap().1.split_once(',').unwrap();
            let cell = Cell::new(row.parse().unwrap(), column.parse().unwrap());
            assert_eq!(cells.contains(&cell), edit.contains("drop"), "{advice}");
            if edit.contains("drop") { cells.retain(|&other| other != cell) } else { cells.push(cell) }
        }
        assert_eq!(uncovered(&cells), 0, "{advice}");
        fixed += 1;
    }
    assert!(fixed > 1000);
}

#[test]
fn an_outline_has_the_symmetry_and_fits_the_size() {
    for (&symmetry, (width, height)) in
        Symmetry::ALL.iter().flat_map(|one| [(9, 10), (5, 6), (12, 3)].map(|size| (one, size)))
    {
        for board in generated(&any().level(Level::Medium).symmetry(symmetry).max_size(width, height), 20) {
            let (columns, rows) = size(&board);
            let holds = |image: &dyn Fn(&Cell) -> Cell| {
                board.cells().iter().all(|cell| board.cells().contains(&image(cell)))
            };
            let mirrors = holds(&|cell| Cell::new(cell.row, columns - 1 - cell.column));
            let turns = holds(&|cell| Cell::new(rows - 1 - cell.row, columns - 1 - cell.column));
            let is_as_asked = match symmetry {
                Symmetry::Mirror => mirrors,
                Symmetry::Turn => turns,
                _ => !mirrors && !turns && !holds(&|cell| Cell::new(rows - 1 - cell.row, cell.column)),
            };
            assert!(is_as_asked && columns <= width && rows <= height, "{symmetry}: {board:?}");
        }
    }
}

#[test]
fn only_the_named_types_of_clue_are_used() {
    use ClueType::{Equals, Greater, Less, Sum, Unequal};
    for types in [&[Sum][..], &[Sum, Equals], &[Less, Greater], &[Equals, Less], &[Sum, Unequal]] {
        for board in generated(&any().dominoes(7).clues(types.iter().copied()), 12) {
            let is_allowed = |clue: Clue| match clue {
                Clue::Empty => true,
                Clue::Sum(_) => types.contains(&Sum),
                Clue::Equals => types.contains(&Equals),
                Clue::Less(_) => types.contains(&Less),
                Clue::Greater(_) => types.contains(&Greater),
                Clue::Unequal => types.contains(&Unequal),
            };
            assert!(board.regions().iter().all(|region| is_allowed(region.clue)), "{types:?}: {board:?}");
        }
    }
}

#[test]
fn a_theme_is_the_commonest_target_by_far() {
    for theme in [4, 7, 13] {
        for board in generated(&any().level(Level::Medium).dominoes(10).theme(theme), 4) {
            let themed = board.regions().iter().filter(|region| region.clue == Clue::Sum(theme)).count();
            assert!(themed >= 3, "{theme}: {board:?}");
        }
    }
}

#[test]
fn a_tray_is_dealt_exactly_with_its_repeats() {
    let sorted = |dominoes: &[Domino]| {
        let mut dominoes: Vec<Domino> = dominoes.iter().map(|domino| domino.sorted()).collect();
        dominoes.sort_unstable();
        dominoes
    };
    for dominoes in ["66 66 61 15 53 30", "12 21 12 34 34 00 98 77", "55"] {
        for board in generated(&tray(dominoes), 10) {
            assert_eq!(sorted(board.dominoes()), sorted(&parse_dominoes(dominoes).unwrap()));
        }
    }
}

#[test]
fn a_double_nine_set_fills_forty_dominoes() {
    let request = any().set(DominoSet::DoubleNine).dominoes(40).level(Level::Medium);
    let Puzzle::Pips(board, _) = request.generate(&mut Stream::new(9, 0)).unwrap().puzzle else { panic!() };
    // The second engine cannot always finish a board so large.
    assert_ne!(Reduction::new(&board, Pass::ALL).solve(2, Budget::default()).verdict(), Verdict::Multiple);
    assert_eq!(pips::grade(&board, Budget::default()).unwrap().level, Level::Medium);
    let different: BTreeSet<Domino> = board.dominoes().iter().map(|domino| domino.sorted()).collect();
    assert_eq!((different.len(), different.iter().map(|domino| domino.1).max()), (40, Some(9)));
}

#[test]
fn a_refusal_names_the_options_that_conflict() {
    let cat = || any().outline(Shape::Named(Figure::Cat));
    let requests: [(Request, &[&str]); 13] = [
        (any().dominoes(29), &["dominoes"]),
        (any().dominoes(41).set(DominoSet::DoubleNine), &["dominoes"]),
        (any().dominoes(9).max_size(4, 4), &["dominoes", "max-size"]),
        (tray("12 34").dominoes(3), &["tray", "dominoes"]),
        (tray("12 39").set(DominoSet::DoubleSix), &["tray", "set"]),
        (tray("12 34").shape(drawn("### ###")), &["shape", "tray"]),
        (tray("01 11").theme(9), &["theme", "tray"]),
        (any().theme(13).clues([ClueType::Equals]), &["theme", "clues"]),
        (any().clues([ClueType::Empty]), &["clues"]),
        (text("HAPPY BIRTHDAY"), &["text"]),
        (text("F").symmetry(Symmetry::Mirror), &["text", "symmetry"]),
        (cat().max_size(3, 3), &["shape", "max-size"]),
        (cat().dominoes(1), &["shape", "dominoes"]),
    ];
    for (request, options) in requests {
        assert_eq!(request.refusal().unwrap().options, options);
        assert!(matches!(request.generate(&mut Stream::new(1, 0)), Err(GenerateError::Refused(_))));
    }
}
