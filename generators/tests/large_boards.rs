//! Boards that are large enough to be deduced in strips, or to be presolved by the SAT engine.

use pipsmith_generators::Stream;
use pipsmith_generators::pipes::{Request, Share};
use pipsmith_puzzles::Puzzle;
use pipsmith_puzzles::pipes::{Lattice, Layout};
use pipsmith_solvers::pipes::{self, MIN_CELLS_FOR_THREADS};
use pipsmith_solvers::{Budget, Options, Rule, Rules, Verdict, sat};

/// The planes run only under the full rules, so with one rule off, the propagator does all the work.
fn without_planes() -> Options {
    Options::default().with_rules(Rules::FULL.without(Rule::TwoEnds))
}

fn layouts_with_strips() -> [Layout; 3] {
    [(Lattice::Square, 700, 731, true), (Lattice::Square, 1001, 1003, false), (Lattice::Hex, 650, 782, true)]
        .map(|(lattice, width, height, wrap)| Layout::new(lattice, width, height, wrap).unwrap())
}

#[test]
fn a_huge_board_is_the_same_on_any_number_of_threads_and_is_unique_without_the_planes() {
    for layout in layouts_with_strips() {
        assert!(layout.area() >= MIN_CELLS_FOR_THREADS);
        let [one, three] = [1, 3].map(|threads| {
            let request = Request::new(layout).unique().budget(Budget::default().with_threads(threads));
            request.generate_solved(&mut Stream::new(4, 0)).unwrap()
        });
        assert!(one == three, "{layout}");
        assert_eq!(pipes::check(&one, &without_planes()).verdict, Verdict::Unique, "{layout}");
    }
}

#[test]
fn the_strips_of_a_huge_board_find_the_same_ambiguous_cells_as_the_propagator() {
    let [squares, _, hexagons] = layouts_with_strips();
    for request in [Request::new(squares).holes(Share::new(0.05).unwrap()), Request::new(hexagons)] {
        let board = request.generate_solved(&mut Stream::new(5, 0)).unwrap();
        let [quick, slow] =
            [Options::default(), without_planes()].map(|options| pipes::check(&board, &options));
        assert!(quick.ambiguous_exact && slow.ambiguous_exact && quick.ambiguous.len() > 100);
        assert!(quick.ambiguous == slow.ambiguous, "{}", board.layout());
    }
}

#[test]
fn the_sat_engine_counts_as_the_main_engine_does_on_boards_that_it_presolves() {
    let mut ambiguous = 0;
    for (&lattice, index) in Lattice::ALL.iter().flat_map(|lattice| (0..6).map(move |index| (lattice, index)))
    {
        let raw = Request::new(Layout::new(lattice, 28, 26, index % 2 == 0).unwrap());
        let request = if index < 2 { raw.unique() } else { raw };
        let board = request.generate_solved(&mut Stream::new(6, index)).unwrap();
        let expected = pipes::solve(&board, 20, &Options::default());
        let puzzle = Puzzle::Pipes(board, None);
        let listed = sat::Encoding::new(&puzzle).unwrap().solve(20, Budget::default());
        assert_eq!(
            (listed.found.len(), listed.finished),
            (expected.found.len(), expected.finished),
            "{lattice} {index}"
        );
        assert!(listed.found.iter().all(|solved| matches!(solved.verify(), Some(Ok(())))));
        ambiguous += usize::from(listed.found.len() > 1);
    }
    assert!(ambiguous > 15, "{ambiguous}");
}

#[test]
fn the_work_of_the_sat_engine_grows_only_with_the_area() {
    let nodes_per_tile = |side, is_unique| {
        let raw = Request::new(Layout::new(Lattice::Square, side, side, true).unwrap());
        let puzzle =
            if is_unique { raw.unique() } else { raw }.generate(&mut Stream::new(2, 0)).unwrap().puzzle;
        let found = sat::Encoding::new(&puzzle).unwrap().solve(2, Budget::default());
        assert_eq!(found.verdict(), if is_unique { Verdict::Unique } else { Verdict::Multiple });
        found.effort.nodes as f64 / f64::from(side * side)
    };
    for is_unique in [true, false] {
        assert!(nodes_per_tile(300, is_unique) < 2.0 * nodes_per_tile(60, is_unique));
    }
}
