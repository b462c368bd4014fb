//! Levels are exact, are properties of the puzzle, and come with explanations that are true.

use pipsmith_generators::{Stream, pipes, pips};
use pipsmith_puzzles::pipes::{Lattice, Layout};
use pipsmith_puzzles::pips::{Board, Domino, Placement, Symmetry};
use pipsmith_puzzles::{Cell, Entry, Level, Puzzle};
use pipsmith_solvers::pipes::Deducer;
use pipsmith_solvers::pips::workbench::workbench;
use pipsmith_solvers::{Budget, Deduction, Fact, Options, Rules, Verdict, grade, solve, walk_through};

fn pipes_at_every_level(sizes: &[(u32, u32)], count: u64) -> impl Iterator<Item = (Level, Entry)> {
    let kinds =
        [(Lattice::Square, false), (Lattice::Square, true), (Lattice::Hex, false), (Lattice::Hex, true)];
    let layouts = sizes.iter().flat_map(move |&(width, height)| {
        kinds.map(|(grid, wrap)| Layout::new(grid, width, height, wrap).unwrap())
    });
    let requests = layouts.flat_map(|layout| {
        Level::ALL.iter().map(move |&level| (level, pipes::Request::new(layout).level(level)))
    });
    requests.flat_map(move |(level, request)| {
        (0..count).map(move |index| (level, request.generate(&mut Stream::new(1, index)).unwrap()))
    })
}

fn pips_at_every_level(count: u64) -> impl Iterator<Item = (Level, Entry)> {
    Level::ALL.iter().flat_map(move |&level| {
        let count = if level == Level::Expert { count / 5 } else { count };
        (0..count).map(move |index| {
            (level, pips::Request::default().level(level).generate(&mut Stream::new(1, index)).unwrap())
        })
    })
}

fn grade_summary(puzzle: &Puzzle) -> (Option<Level>, Option<f64>, Option<f64>) {
    let grade = grade(puzzle, Budget::default()).unwrap();
    (Some(grade.level), Some(grade.score), Some(grade.effort))
}

#[test]
fn a_pipes_level_is_exact_and_survives_every_symmetry() {
    for (level, entry) in pipes_at_every_level(&[(7, 7), (12, 10)], 3) {
        let Puzzle::Pipes(board, Some(solution)) = &entry.puzzle else { panic!() };
        let finishes = |level| {
            let mut deducer = Deducer::new(board.layout());
            deducer.start(solution, None).unwrap();
            deducer.continue_to(level, solution, &mut Budget::default().start(u64::MAX)).unwrap();
            deducer.undecided_cells().is_empty()
        };
        assert!(finishes(level) && !level.below().is_some_and(finishes));
        assert_eq!(
            solve(&entry.puzzle, 2, &Options::default().with_rules(Rules::BASIC)).verdict(),
            Verdict::Unique
        );
        let rescrambled = board.with_tiles(solution.clone()).unwrap();
        let step = if board.layout().wraps() { 37 } else { 1 };
        for symmetry in pipsmith_puzzles::pipes::Symmetry::all(board.layout()).step_by(step) {
            let image = Puzzle::Pipes(symmetry.apply_to_board(&rescrambled).unwrap(), None);
            assert_eq!(grade_summary(&image), (Some(level), entry.score, entry.effort), "{board:?}");
            assert_eq!(image.symmetry_class(), entry.puzzle.symmetry_class());
        }
    }
}

#[test]
fn the_smallest_boards_of_hexagons_reach_expert_within_the_usual_budget() {
    for (width, height) in [(4, 4), (5, 5), (3, 9)] {
        let layout = Layout::new(Lattice::Hex, width, height, false).unwrap();
        for index in 0..40 {
            let entry = pipes::Request::new(layout).level(Level::Expert).generate(&mut Stream::new(1, index));
            assert_eq!(grade_summary(&entry.unwrap().puzzle).0, Some(Level::Expert), "{layout} {index}");
        }
    }
}

#[test]
fn a_board_whose_only_window_is_blocked_still_reaches_its_level() {
    let request =
        pipes::Request::new(Layout::new(Lattice::Square, 10, 10, false).unwrap()).level(Level::Expert);
    for index in [65, 208] {
        assert_eq!(request.generate(&mut Stream::new(9, index)).unwrap().level, Some(Level::Expert));
    }
}

fn steps_of(puzzle: &Puzzle) -> Vec<Deduction> {
    walk_through(puzzle, Budget::default()).unwrap().1.flat_map(|hint| hint.unwrap().steps).collect()
}

#[test]
fn a_large_board_needs_its_level_several_times() {
    for (level, entry) in pipes_at_every_level(&[(30, 30)], 1) {
        let steps = steps_of(&entry.puzzle);
        assert!(steps.iter().filter(|step| step.rule.level() == level).count() >= 3);
        assert!(steps.iter().all(|step| step.rule.level() <= level));
    }
}

/// Whether the rules up to `level`, short of long what-ifs, place every domino. It does not use the grader.
fn rules_solve(board: &Board, level: Level) -> bool {
    let bit_set = |cells: &[Cell]| cells.iter().fold(0, |set, &cell| set | 1 << board.index(cell).unwrap());
    let regions: Vec<_> =
        board.regions().iter().map(|region| (bit_set(&region.cells), region.clue)).collect();
    let mut workbench = workbench(board);
    workbench.load(&regions, board.dominoes());
    let is_solved = workbench.deduce(level.min(Level::Medium), usize::MAX).unwrap().uncovered == 0;
    if is_solved || level < Level::Hard {
        return is_solved;
    }
    let meter = &mut Budget::default().start(u64::MAX);
    assert_eq!(workbench.count(1, u64::MAX, meter).unwrap().unwrap().solutions, 1);
    workbench.apply_what_ifs(meter).unwrap().uncovered == 0
}

#[test]
fn a_pips_level_is_exact_and_survives_turning_and_reordering() {
    for (level, entry) in pips_at_every_level(25) {
        let Puzzle::Pips(board, _) = &entry.puzzle else { panic!() };
        let finishes = |level| rules_solve(board, level);
        assert!((level == Level::Expert || finishes(level)) && !level.below().is_some_and(finishes));
        for (nth, symmetry) in Symmetry::all().enumerate() {
            let image = symmetry.apply(board);
            let mut regions = image.regions().to_vec();
            regions.reverse();
            regions.rotate_left(nth % image.regions().len());
            let dominoes = image.dominoes().iter().rev().map(|domino| Domino(domino.1, domino.0)).collect();
            let image = Puzzle::Pips(Board::new(regions, dominoes).unwrap(), None);
            assert_eq!(grade_summary(&image), (Some(level), entry.score, entry.effort), "{board:?}");
            assert_eq!(image.symmetry_class(), entry.puzzle.symmetry_class());
        }
    }
}

/// Whether a fact is true of the solution, and whether it fixes a tile or a domino.
fn check_fact(fact: Fact, puzzle: &Puzzle) -> (bool, bool) {
    match puzzle {
        Puzzle::Pipes(board, solution) => {
            let at = |cell| solution.as_ref().unwrap()[board.layout().index(cell).unwrap()];
            match fact {
                Fact::Tile { cell, tile } => (at(cell) == tile, true),
                Fact::NotTile { cell, tile } => (at(cell) != tile, false),
                other => panic!("{other:?}"),
            }
        }
        Puzzle::Pips(board, solution) => {
            let solution = solution.as_ref().unwrap();
            let face = |cell| board.faces(solution)[board.index(cell).unwrap()];
            let paired = |[a, b]: [Cell; 2]| {
                solution.contains(&Placement(a, b)) || solution.contains(&Placement(b, a))
            };
            let lies =
                |domino: Domino, cells: [Cell; 2]| paired(cells) && cells.map(face) == [domino.0, domino.1];
            match fact {
                Fact::Domino { domino, cells } => (lies(domino, cells), true),
                Fact::NotDomino { domino, cells } => (!lies(domino, cells), false),
                Fact::NotFace { cell, face: excluded } => (face(cell) != excluded, false),
                Fact::NotPair { cells } => (!paired(cells), false),
                other => panic!("{other:?}"),
            }
        }
    }
}

#[test]
fn every_step_is_true_of_the_solution_and_together_they_give_all_of_it() {
    let (mut puzzles, mut at_their_level) = (0, 0);
    for (level, entry) in pipes_at_every_level(&[(8, 7)], 3).chain(pips_at_every_level(25)) {
        let steps = steps_of(&entry.puzzle);
        let mut fixed = 0;
        for step in &steps {
            assert!(
                !step.cells.is_empty() && !step.facts.is_empty() && !step.reason.sentences.is_empty(),
                "{step:?}"
            );
            for (holds, fixes) in step.facts.iter().map(|&fact| check_fact(fact, &entry.puzzle)) {
                assert!(holds, "{step:?}");
                fixed += usize::from(fixes);
            }
        }
        let pieces = match &entry.puzzle {
            Puzzle::Pipes(board, _) => board.tiles().len(),
            Puzzle::Pips(board, _) => board.dominoes().len(),
        };
        assert_eq!(fixed, pieces);
        // Hints know shortcuts that the grader does not, so the hardest step may be below the level.
        let hardest = steps.iter().map(|step| step.rule.level()).max().unwrap();
        assert!(hardest <= level, "{steps:?}");
        (puzzles, at_their_level) = (puzzles + 1, at_their_level + usize::from(hardest == level));
    }
    assert!(at_their_level * 10 > puzzles * 8, "{at_their_level} of {puzzles}");
}
