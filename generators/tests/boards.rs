//! What generated and fixed puzzles are like.

use pipsmith_generators::pipes::Sampler;
use pipsmith_generators::{GenerateError, Stream, pipes, pips};
use pipsmith_puzzles::pipes::{Lattice, Layout, Tile};
use pipsmith_puzzles::pips::{Board, Clue, Domino, Region};
use pipsmith_puzzles::{Cell, Puzzle};
use pipsmith_solvers::cover::Reduction;
use pipsmith_solvers::{Budget, Options, Rules, Verdict, solve};

fn small_layouts() -> impl Iterator<Item = Layout> {
    let sizes = [(1, 2), (1, 9), (9, 1), (2, 2), (2, 7), (3, 3), (5, 4), (13, 8)];
    let kinds =
        [(Lattice::Square, false), (Lattice::Square, true), (Lattice::Hex, false), (Lattice::Hex, true)];
    sizes.into_iter().flat_map(move |(width, height)| {
        kinds.map(|(grid, wrap)| Layout::new(grid, width, height, wrap).unwrap())
    })
}

fn plain_verdict(puzzle: &Puzzle) -> Verdict {
    solve(puzzle, 2, &Options::default().with_rules(Rules::BASIC)).verdict()
}

#[test]
fn every_sampler_draws_scrambled_trees_with_no_full_tile() {
    for (layout, &sampler, index) in
        small_layouts().flat_map(|l| Sampler::ALL.iter().flat_map(move |s| (0..20).map(move |i| (l, s, i))))
    {
        let entry =
            pipes::Request::new(layout).sampler(sampler).generate(&mut Stream::new(1, index)).unwrap();
        let Puzzle::Pipes(board, Some(solution)) = &entry.puzzle else { panic!() };
        assert_eq!(board.verify(solution), Ok(()), "{layout} {sampler}");
        assert!(board.verify(board.tiles()).is_err());
        assert!(
            !solution.contains(&layout.lattice().first_polygon().full()) && !solution.contains(&Tile::HOLE)
        );
    }
}

#[test]
fn unique_boards_are_unique_by_plain_search_or_are_refused() {
    for (layout, index) in small_layouts().flat_map(|layout| {
        (0..if layout.wraps() && layout.area() < 15 { 3 } else { 20 }).map(move |index| (layout, index))
    }) {
        match pipes::Request::new(layout).unique().generate(&mut Stream::new(1, index)) {
            Ok(entry) => assert!(
                plain_verdict(&entry.puzzle) == Verdict::Unique && entry.puzzle.verify().unwrap().is_ok(),
                "{layout}"
            ),
            Err(GenerateError::Impossible(_) | GenerateError::NotFound(_))
                if layout.wraps() && layout.width().min(layout.height()) <= 2 => {}
            Err(error) => panic!("{layout}: {error}"),
        }
    }
}

#[test]
fn a_pipes_fix_changes_a_few_tiles_and_leaves_a_unique_board_alone() {
    let mut fixed_count = 0;
    for (grid, index) in (0..40).flat_map(|index| [(Lattice::Square, index), (Lattice::Hex, index)]) {
        let board = pipes::Request::new(Layout::new(grid, 14, 12, true).unwrap())
            .generate_solved(&mut Stream::new(2, index))
            .unwrap();
        let fixed = pipes::fix(&board, Budget::default()).unwrap();
        assert_eq!(plain_verdict(&Puzzle::Pipes(fixed.board.clone(), None)), Verdict::Unique);
        assert_eq!(fixed.board.verify(&fixed.solution), Ok(()));
        let differing = board.tiles().iter().zip(fixed.board.tiles()).filter(|(a, b)| a != b).count();
        assert!(differing == fixed.changed.len() && differing <= 12);
        assert_eq!(differing == 0, plain_verdict(&Puzzle::Pipes(board, None)) == Verdict::Unique);
        fixed_count += usize::from(differing > 0);
    }
    assert!(fixed_count > 15);
}

#[test]
fn a_pips_fix_changes_only_clues_or_says_that_none_can_do_it() {
    for index in 0..60 {
        let entry = pips::Request::default().raw().dominoes(8).generate(&mut Stream::new(3, index)).unwrap();
        let Puzzle::Pips(board, _) = &entry.puzzle else { panic!() };
        let fixed = pips::fixes(board, &pips::FixRequest::default()).unwrap().remove(0);
        assert_eq!((fixed.board.cells(), fixed.board.dominoes()), (board.cells(), board.dominoes()));
        assert_eq!(Reduction::new(&fixed.board, &[]).solve(2, Budget::default()).verdict(), Verdict::Unique);
        assert_eq!(fixed.board.verify(&fixed.solution), Ok(()));
        assert!(fixed.removed.len() < board.regions().len());
    }
    let square = (0..4).map(|n| Cell::new(n / 2, n % 2)).collect();
    let unfixable =
        Board::new(vec![Region::new(square, Clue::Empty)], vec![Domino(1, 1), Domino(1, 2)]).unwrap();
    assert!(
        pips::fixes(&unfixable, &pips::FixRequest::default())
            .unwrap_err()
            .to_string()
            .contains("two tilings")
    );
}
