//! Reading, asking and writing, and results through serde.

use std::fmt::Debug;

use pipsmith::write::Caveat;
use pipsmith::{
    Cell, Clue, Engine, ErrorKind, Format, Grid, Kind, Level, Pipes, Pips, Search, SecondOpinion, Tile,
    Verdict, Writer,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::{ambiguous_board, limits, small_pips, unique_board};

#[test]
fn a_kind_that_is_asked_for_is_given_or_refused() {
    assert_eq!((unique_board().width(), unique_board().walls().len()), (3, 1));
    assert_eq!(small_pips().regions()[1].clue, Clue::Equals);
    assert_eq!(json!(small_pips().regions()), json!(small_pips())["regions"]);
    assert_eq!("3x2:6ah1ca8".parse::<Pips>().unwrap_err().kind(), ErrorKind::Refused);
    assert!(Pipes::try_from(small_pips().into_any()).is_err());
    assert!(serde_json::from_value::<Pips>(json!(unique_board())).is_err());
    assert_eq!(pipsmith::read("3x2:6ah1ca8\n\n3x2:6ah1cz8").unwrap_err().line(), Some(3));
}

#[test]
fn each_question_gets_its_answer() {
    let board = ambiguous_board();
    let checked = board.check_with(Search::default().cross_check(true), &limits()).unwrap();
    assert_eq!((checked.verdict, checked.ambiguous_cells.len()), (Verdict::Multiple, 10));
    assert_eq!(checked.second_opinion, Some(SecondOpinion::Agrees));
    assert_eq!(board.count(&limits()).solutions, 2);
    assert_eq!(board.grade(&limits()).unwrap_err().kind(), ErrorKind::Ambiguous);
    assert_eq!(
        board.count_with(Search::default().engine(Engine::Cover), &limits()).unwrap_err().option(),
        Some("engine")
    );

    let fixed: Pipes = board.fix(&limits()).unwrap().puzzle;
    assert_eq!(fixed.check(&limits()).verdict, Verdict::Unique);
    assert_eq!(fixed.explain(&limits()).unwrap().grade, fixed.grade(&limits()).unwrap());
    assert_eq!(small_pips().grade(&limits()).unwrap().level, Level::Easy);
    assert_eq!(
        "3x2:6av1ca8".parse::<Pipes>().unwrap().solve(&limits()).unwrap_err().kind(),
        ErrorKind::Unsolvable
    );
}

#[test]
fn results_come_back_from_json_as_they_were() {
    #[track_caller]
    fn survives<T: Serialize + DeserializeOwned + PartialEq + Debug>(result: T) {
        assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&result).unwrap()).unwrap(), result);
    }
    survives(Pips::recipe().make(u64::MAX, &limits()).unwrap());
    survives(ambiguous_board().check_with(Search::default().cross_check(true), &limits()).unwrap());
    survives(small_pips().count_with(Search::default().pip_grids(true), &limits()).unwrap());
    survives(small_pips().grade(&limits()).unwrap());
    survives(ambiguous_board().fix(&limits()).unwrap());
    survives(small_pips().verify(&"4 4 1\n. . 2".into(), &limits()));
    survives(ambiguous_board().grade(&limits()).unwrap_err());
    survives(small_pips().explain(&limits()).unwrap());
    survives(unique_board().explain(&limits()).unwrap());
    survives(Pipes::recipe().make(u64::MAX, &limits()).unwrap().origin());
}

#[test]
fn every_format_is_written_or_refused_as_it_says() {
    let puzzles = [Pipes::recipe().size(4).make(1, &limits()).unwrap().into_any(), small_pips().into_any()];
    for (puzzle, kind) in puzzles.iter().zip([Kind::Pipes, Kind::Pips]) {
        for &format in Format::ALL {
            match Writer::new(format)
                .today("2027-01-01")
                .unwrap()
                .write(std::slice::from_ref(puzzle), &limits())
            {
                Err(error) => {
                    assert!(!format.holds(kind) && error.kind() == ErrorKind::Lossy, "{format}: {error}")
                }
                Ok(file) if format.reads_back() => {
                    assert_eq!(pipsmith::read(file.bytes).unwrap()[0].id(), puzzle.id())
                }
                Ok(file) => assert!(
                    !file.bytes.is_empty() && str::from_utf8(&file.bytes).is_err() == format.is_binary()
                ),
            }
        }
    }
    assert!(Writer::new(Format::Svg).write(&puzzles, &limits()).is_err());
}

#[test]
fn a_booklet_tells_of_a_puzzle_that_is_not_unique() {
    let written =
        Writer::new(Format::Pdf).solutions(true).write(&[unique_board(), ambiguous_board()], &limits());
    assert_eq!(written.unwrap().caveats, [(1, Caveat::Ambiguous)]);
}

#[test]
fn a_game_can_turn_tiles_and_follow_pipes_on_every_grid() {
    assert_eq!(unique_board().turn(Cell::new(0, 0), Tile::new(1)), Tile::new(8));
    for &grid in Grid::ALL {
        let board = Pipes::recipe().size(4).grid(grid).wrap(true).make(1, &limits()).unwrap();
        let solution = board.solution().unwrap();
        let mut reached = vec![Cell::new(0, 0)];
        for nth in 0..solution.len() {
            let cell = reached[nth];
            let piped =
                board.sides(cell).into_iter().filter(|&side| solution[board.index(cell).unwrap()].has(side));
            let next: Vec<Cell> = piped.map(|side| board.neighbour(cell, side).unwrap()).collect();
            reached.extend(Vec::from_iter(next.into_iter().filter(|other| !reached.contains(other))));
        }
        assert_eq!(reached.len(), solution.len());
    }
    let (cell, side) = unique_board().walls()[0];
    assert_eq!(unique_board().neighbour(cell, side), None);
}

#[test]
fn a_player_gets_neither_solution_nor_seed() {
    let record = json!(Pips::recipe().make(1, &limits()).unwrap().for_player());
    assert!(record["solution"].is_null() && record["seed"].is_null() && record["level"].is_string());
}

#[test]
fn a_piece_goes_only_into_its_own_format() {
    let piece = Writer::new(Format::Png).piece(&unique_board(), &limits()).unwrap();
    assert!(Writer::new(Format::Json).file(piece).is_err());
}
