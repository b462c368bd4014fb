//! The default style of Pips. The Times' shares are over their puzzles from 2025-08-18 to 2025-12-01.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use pipsmith_generators::{Stream, pips::Request};
use pipsmith_puzzles::pips::{Board, Clue, Region, Symmetry, pieces};
use pipsmith_puzzles::{Cell, Level, Puzzle};
use pipsmith_solvers::cover::{Pass, Reduction};
use pipsmith_solvers::{Budget, Rule, Verdict, pips};

const LEVELS: [Level; 3] = [Level::Easy, Level::Medium, Level::Hard];

fn generated(request: &Request, index: u64) -> Board {
    match request.generate(&mut Stream::new(1, index)).unwrap().puzzle {
        Puzzle::Pips(board, _) => board,
        Puzzle::Pipes(..) => panic!(),
    }
}

static BOARDS: LazyLock<BTreeMap<Level, Vec<Board>>> = LazyLock::new(|| {
    let boards = |level| (0..300).map(|index| generated(&Request::default().level(level), index)).collect();
    LEVELS.into_iter().map(|level| (level, boards(level))).collect()
});

fn percent_of_boards(level: Level, test: impl Fn(&Board) -> bool) -> usize {
    100 * BOARDS[&level].iter().filter(|board| test(board)).count() / BOARDS[&level].len()
}

fn clues(board: &Board) -> impl Iterator<Item = &Region> {
    board.regions().iter().filter(|region| region.clue != Clue::Empty)
}

#[test]
fn every_puzzle_is_unique_and_well_formed() {
    for board in BOARDS.values().flatten() {
        assert_eq!(Reduction::new(board, Pass::ALL).solve(2, Budget::default()).verdict(), Verdict::Unique);
        let different: BTreeSet<_> = board.dominoes().iter().map(|domino| domino.sorted()).collect();
        assert_eq!(different.len(), board.dominoes().len());
        for Region { cells, clue, .. } in board.regions() {
            assert_eq!(pieces(cells, Cell::touches).len(), 1);
            let size = cells.len();
            let trials = [vec![0; size], vec![6; size], (0..size as u8).collect()];
            assert!(
                trials.iter().any(|faces| !clue.holds(faces)) || *clue == Clue::Empty,
                "{clue} on {size}"
            );
        }
    }
}

#[test]
fn the_types_of_region_have_about_the_shares_of_the_times() {
    let shares = [[43, 19, 28, 5, 5, 1], [37, 21, 25, 7, 8, 2], [52, 18, 17, 5, 6, 2]];
    for (level, times) in LEVELS.into_iter().zip(shares) {
        let regions: Vec<&Region> = BOARDS[&level].iter().flat_map(Board::regions).collect();
        for (kind, share) in times.into_iter().enumerate() {
            let count = regions.iter().filter(|region| region.clue.type_index() == kind).count();
            assert!(count > 0 && (100 * count / regions.len()).abs_diff(share) < 10, "{level} {kind}");
        }
        let with_clues: Vec<&Region> = BOARDS[&level].iter().flat_map(clues).collect();
        let single_cell = with_clues.iter().filter(|region| region.cells.len() == 1).count();
        assert!(100 * single_cell <= 42 * with_clues.len(), "{level}");
    }
}

#[test]
fn hard_puzzles_follow_a_clue_plan() {
    let is_wide_bound =
        |region: &Region| matches!(region.clue, Clue::Less(_) | Clue::Greater(_)) && region.cells.len() > 1;
    let types =
        |board: &Board| BTreeSet::from_iter(clues(board).map(|region| region.clue.type_index())).len();
    // The Times have 49, 34 and 18.
    let shares = [
        percent_of_boards(Level::Hard, |board| clues(board).any(|region| region.cells.len() >= 5)),
        percent_of_boards(Level::Hard, |board| types(board) <= 2),
        percent_of_boards(Level::Hard, |board| clues(board).any(is_wide_bound)),
    ];
    assert!(shares[0] >= 35 && shares[1] >= 22 && shares[2] <= 28, "{shares:?}");
}

#[test]
fn hard_openings_and_the_leftover_rule_are_about_as_rare_as_in_the_times() {
    let needs_leftover =
        |board: &Board| pips::grade(board, Budget::default()).unwrap().rules.contains_key(&Rule::Leftover);
    let opens_with_a_what_if = |board: &Board| {
        let puzzle = Puzzle::Pips(board.clone(), None);
        let (_, mut moves) = pipsmith_solvers::walk_through(&puzzle, Budget::default()).unwrap();
        moves.next().unwrap().unwrap().steps.iter().any(|step| step.rule.level() >= Level::Hard)
    };
    let shares = [
        percent_of_boards(Level::Hard, opens_with_a_what_if),
        percent_of_boards(Level::Hard, needs_leftover),
        percent_of_boards(Level::Medium, needs_leftover),
    ];
    assert!(shares[0] <= 15 && shares[1] <= 15 && shares[2] <= 9, "{shares:?}");
}

#[test]
fn outlines_are_thin_and_some_are_symmetric_or_in_islands() {
    let is_symmetric =
        |board: &Board| Symmetry::all().skip(1).any(|view| view.apply(board).cells() == board.cells());
    for level in LEVELS {
        assert!((20..56).contains(&percent_of_boards(level, is_symmetric)), "{level}");
    }
    let in_islands = percent_of_boards(Level::Hard, |board| pieces(board.cells(), Cell::touches).len() > 1);
    assert!((8..30).contains(&in_islands), "{in_islands}");
    let neighbours = |board: &Board| {
        let around = |cell: &Cell| board.cells().iter().filter(|other| other.touches(*cell)).count();
        board.cells().iter().map(around).collect::<Vec<_>>()
    };
    let counts: Vec<usize> = BOARDS[&Level::Hard].iter().flat_map(neighbours).collect();
    assert!(100 * counts.iter().filter(|&&count| count == 4).count() <= 13 * counts.len());
}

#[test]
fn up_to_18_dominoes_fit_ten_cells_each_way() {
    for (dominoes, index) in (1..=18).flat_map(|dominoes| (0..60).map(move |index| (dominoes, index))) {
        let board = generated(&Request::default().raw().dominoes(dominoes), index);
        assert_eq!(board.dominoes().len(), dominoes);
        assert!(board.cells().iter().all(|cell| cell.row < 10 && cell.column < 10), "{board:?}");
    }
}
