//! Every Pips job runs on the largest boards from a thread with a small stack.
//!
//! A stack overflow aborts the whole test program. Frames are largest without optimisation, so after a change to a
//! search also run this with `--config profile.dev.opt-level=0`.

use std::thread;

use pipsmith_puzzles::formats::{ReadItem, Reader};
use pipsmith_puzzles::pips::{Board, Clue, Domino, MAX_DOMINOES, Placement, Region};
use pipsmith_puzzles::{Cell, Level, Position, Puzzle};
use pipsmith_solvers::cover::{Pass, Problem, Reduction};
use pipsmith_solvers::pips::workbench::workbench;
use pipsmith_solvers::{Budget, HintKind, Options, Rules, Standing, Verdict, hint, moves, pips, verify};

const STACK_BYTES: usize = 256 << 10;

fn on_small_stack(job: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(job).unwrap().join().unwrap();
}

fn budget(nodes: u64) -> Budget {
    Budget::default().with_node_limit(Some(nodes))
}

/// The 128 cells of a board of 8 rows and 16 columns.
fn all_cells() -> impl Iterator<Item = Cell> {
    (0..8).flat_map(|row| (0..16).map(move |column| Cell::new(row, column)))
}

/// A whole double-nine set, and its first nine dominoes again.
fn largest_tray() -> Vec<Domino> {
    let set = (0..=9).flat_map(|low| (low..=9).map(move |high| Domino(low, high)));
    set.cycle().take(MAX_DOMINOES).collect()
}

/// No rule can place a domino here, so a search goes one level deeper for each domino.
fn board_without_clues() -> Board {
    Board::new(vec![Region::new(all_cells().collect(), Clue::Empty)], largest_tray()).unwrap()
}

/// A search thrashes on this board, and so starts a second search from deep inside the first.
fn loose_board() -> Board {
    let record = include_str!("../../tests/faults/two-puzzles.jsonl").lines().last().unwrap();
    let Some(Ok(ReadItem::Puzzle { entry, .. })) = Reader::new(record.as_bytes()).next() else { panic!() };
    let Puzzle::Pips(board, _) = entry.puzzle else { panic!() };
    assert_eq!(board.dominoes().len(), MAX_DOMINOES);
    board
}

/// A unique board that needs what-ifs. Each digit is a sum of one cell, and the dot is a free cell.
fn expert_board() -> Board {
    let rows = [
        "3395807870105622",
        "8013609192520154",
        "1703273863037670",
        "3423156474829835",
        "5020998800122461",
        "2049413955.79057",
        "6011008469666844",
        "8126375085400477",
    ];
    let clues =
        rows.iter().flat_map(|row| row.chars()).map(|c| c.to_digit(10).map_or(Clue::Empty, Clue::Sum));
    let regions = all_cells().zip(clues).map(|(cell, clue)| Region::new(vec![cell], clue));
    Board::new(regions.collect(), largest_tray()).unwrap()
}

#[test]
fn solve_and_check_find_solutions_and_ambiguous_cells() {
    on_small_stack(|| {
        let options = Options::default().with_budget(budget(20_000));
        for board in [board_without_clues(), loose_board()] {
            assert_eq!(pips::solve(&board, 3, &options).found.len(), 3);
            let checked = pips::check(&board, &options);
            assert_eq!(checked.verdict, Verdict::Multiple);
            assert!(checked.solutions.iter().all(|solution| board.verify(solution).is_ok()));
            assert!(checked.ambiguous.len() > MAX_DOMINOES);
        }
    });
}

#[test]
fn check_gives_a_reason_for_a_board_with_no_solution() {
    on_small_stack(|| {
        let board =
            Board::new(vec![Region::new(all_cells().collect(), Clue::Equals)], largest_tray()).unwrap();
        let checked = pips::check(&board, &Options::default());
        assert_eq!(checked.verdict, Verdict::None);
        assert!(checked.reason.is_some());
    });
}

#[test]
fn the_basic_rules_solve_and_count() {
    on_small_stack(|| {
        let board = board_without_clues();
        let options = Options::default().with_rules(Rules::BASIC).with_budget(budget(2000));
        assert_eq!(pips::check(&board, &options).verdict, Verdict::Multiple);
        assert!(pips::count(&board, &options).solutions > 1_u32.into());
    });
}

#[test]
fn counts_reach_the_last_cell() {
    on_small_stack(|| {
        let board = board_without_clues();
        let options = Options::default().with_budget(budget(50_000));
        for count in [pips::count(&board, &options), pips::count_pip_grids(&board, options.budget.clone())] {
            assert!(!count.exact && count.solutions > 1_u32.into());
        }
        let count = pips::count(&expert_board(), &options);
        assert_eq!((count.solutions, count.exact), (1_u32.into(), true));
    });
}

#[test]
fn an_expert_board_is_graded_and_solved_move_by_move() {
    on_small_stack(|| {
        let board = expert_board();
        assert_eq!(pips::grade(&board, Budget::default()).unwrap().level, Level::Expert);
        let puzzle = Puzzle::Pips(board, None);
        let mut walkthrough = moves(&puzzle, budget(u64::MAX)).unwrap();
        let hints: Vec<_> = walkthrough.by_ref().map(Result::unwrap).collect();
        assert_eq!(hints.len(), MAX_DOMINOES);
        assert!(hints.iter().flat_map(|hint| &hint.steps).any(|step| step.rule.level() >= Level::Hard));
        assert_eq!(verify(&puzzle, walkthrough.position(), Budget::default()).result, Standing::Solved);
    });
}

#[test]
fn positions_are_verified_and_get_hints() {
    on_small_stack(|| {
        let mut places = vec![None; MAX_DOMINOES];
        places[1] = Some(Placement(Cell::new(0, 0), Cell::new(0, 1)));
        let position = Position::Dominoes(places);
        for (board, standing, kind) in [
            (board_without_clues(), Standing::Unfinished, HintKind::Move),
            (expert_board(), Standing::Wrong, HintKind::Mistake),
        ] {
            let puzzle = Puzzle::Pips(board, None);
            assert_eq!(verify(&puzzle, &position, Budget::default()).result, standing);
            assert_eq!(hint(&puzzle, Some(&position), Budget::default()).unwrap().0.kind, kind);
        }
    });
}

#[test]
fn the_workbench_deduces_counts_and_supposes() {
    on_small_stack(|| {
        let outline = board_without_clues();
        let mut bench = workbench(&outline);
        let mut meter = Budget::default().start(u64::MAX);
        bench.load(&[(u128::MAX, Clue::Empty)], outline.dominoes());
        assert_eq!(bench.deduce(Level::Medium, usize::MAX).unwrap().uncovered, u128::MAX);
        assert!(bench.count(5, 10_000, &mut meter).unwrap().is_none());
        assert!(meter.spent() < 10_000, "the count should stop at its sixth solution");

        let expert = expert_board();
        let regions: Vec<_> =
            (0..).zip(expert.regions()).map(|(cell, region)| (1 << cell, region.clue)).collect();
        bench.load(&regions, expert.dominoes());
        bench.deduce(Level::Medium, usize::MAX).unwrap();
        assert_eq!(bench.count(5, 10_000, &mut meter).unwrap().unwrap().solutions, 1);
        assert_ne!(bench.apply_what_ifs(&mut meter).unwrap().uncovered, 0);
    });
}

#[test]
fn the_exact_cover_engine_solves_the_largest_board() {
    on_small_stack(|| {
        let board = board_without_clues();
        let found = Reduction::new(&board, Pass::ALL).solve(2, Budget::default()).found;
        assert_eq!(found.len(), 2);
        assert!(found.iter().all(|solution| board.verify(solution).is_ok()));
    });
}

/// The last 128 options are chosen by the search on bit sets, at its greatest depth.
#[test]
fn an_exact_cover_may_take_thousands_of_options() {
    on_small_stack(|| {
        const OPTIONS: u32 = 20_000;
        let mut problem = Problem::default();
        let total = problem.add_primary("total", OPTIONS..=OPTIONS);
        for _ in 0..OPTIONS {
            problem.add_option(&[(total, 1)], &[]).unwrap();
        }
        let solved = problem.solve(2, Budget::default());
        assert_eq!(solved.verdict(), Verdict::Unique);
        assert_eq!(solved.found[0].len(), OPTIONS as usize);
    });
}
