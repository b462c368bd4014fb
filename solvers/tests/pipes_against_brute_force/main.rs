//! Both Pipes engines against a naive search that shares none of their logic.

mod boards;
mod naive;
mod planes;

use std::collections::BTreeSet;

use pipsmith_puzzles::pipes::{Board, Lattice, Layout, Tile};
use pipsmith_puzzles::{Cell, Level, Position, Puzzle};
use pipsmith_solvers::{
    Budget, Options, Rule, Rules, Standing, Ungraded, Verdict, pipes, sat, verify, walk_through,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::boards::{lattice_board, random_tree, sides, small_board};
use crate::naive::brute_force;

fn ambiguous_cells(layout: Layout, solutions: &BTreeSet<Vec<Tile>>) -> Vec<Cell> {
    let varies =
        |&cell: &usize| solutions.iter().any(|solution| solution[cell] != solutions.first().unwrap()[cell]);
    (0..layout.area()).filter(varies).map(|cell| layout.cell(cell)).collect()
}

fn assert_agrees(board: &Board, truth: &BTreeSet<Vec<Tile>>, rules: Rules) {
    let options = Options::default().with_rules(rules);
    let listed = pipes::solve(board, usize::MAX, &options);
    assert_eq!((listed.finished, listed.found.len()), (true, truth.len()), "{board:?} {rules:?}");
    assert_eq!(&BTreeSet::from_iter(listed.found), truth, "{board:?} {rules:?}");
    let count = pipes::count(board, &options);
    assert_eq!((count.solutions, count.exact), (truth.len().into(), true), "{board:?} {rules:?}");
    let checked = pipes::check(board, &options);
    assert_eq!(
        checked.verdict,
        [Verdict::None, Verdict::Unique, Verdict::Multiple][truth.len().min(2)],
        "{board:?} {rules:?}"
    );
    assert_eq!(BTreeSet::from_iter(checked.solutions).intersection(truth).count(), truth.len().min(2));
    assert_eq!(checked.ambiguous, ambiguous_cells(board.layout(), truth), "{board:?} {rules:?}");
}

fn assert_sat_agrees(board: &Board, truth: &BTreeSet<Vec<Tile>>) {
    let listed =
        sat::Encoding::new(&Puzzle::Pipes(board.clone(), None)).unwrap().solve(usize::MAX, Budget::default());
    assert!(listed.finished && listed.found.len() == truth.len(), "{board:?}");
    let tiles = |solved| if let Puzzle::Pipes(_, tiles) = solved { tiles } else { None };
    assert_eq!(&BTreeSet::from_iter(listed.found.into_iter().filter_map(tiles)), truth, "{board:?}");
}

#[test]
fn whole_solution_sets_match_with_each_rule_off_in_turn() {
    let (mut random, mut verdicts) = (ChaCha8Rng::seed_from_u64(1), [0; 3]);
    let rules_less_one = [Rule::TwoEnds, Rule::Loop, Rule::Island, Rule::WhatIf, Rule::LongWhatIf]
        .map(|rule| Rules::FULL.without(rule));
    for _ in 0..4000 {
        let board = small_board(&mut random);
        let truth = brute_force(&board);
        verdicts[truth.len().min(2)] += 1;
        assert_sat_agrees(&board, &truth);
        for rules in rules_less_one.into_iter().chain([Rules::FULL, Rules::BASIC]) {
            assert_agrees(&board, &truth, rules);
        }
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

/// Narrow wrapped boards, and a weak set of rules, leave many clusters that depend on each other only through
/// connectivity.
#[test]
fn counting_by_pieces_matches_brute_force_where_distant_clusters_are_coupled() {
    let (mut random, mut coupled) = (ChaCha8Rng::seed_from_u64(2), 0);
    for (width, height, wrap) in [(2, 12, true), (3, 14, true), (4, 12, true), (9, 12, false)].repeat(800) {
        let layout = Layout::new(Lattice::Square, width, height, wrap).unwrap();
        let board = Board::new(layout, random_tree(layout, 0.0, &mut random)).unwrap();
        let truth = brute_force(&board);
        coupled += usize::from(!truth.len().is_power_of_two());
        assert_sat_agrees(&board, &truth);
        assert_agrees(&board, &truth, Rules::FULL);
        assert_agrees(
            &board,
            &truth,
            Rules::FULL.without(Rule::WhatIf).without(Rule::Loop).without(Rule::TwoEnds),
        );
    }
    assert!(coupled > 20, "{coupled}");
}

#[test]
fn counting_by_pieces_matches_plain_listing_on_larger_boards() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for wrap in [false, true].repeat(150) {
        let layout = Layout::new(Lattice::Square, 22, 18, wrap).unwrap();
        let board = Board::new(layout, random_tree(layout, 0.0, &mut random)).unwrap();
        let listed = pipes::solve(&board, usize::MAX, &Options::default().with_rules(Rules::BASIC));
        assert!(listed.finished);
        let truth = BTreeSet::from_iter(listed.found);
        assert_agrees(&board, &truth, Rules::FULL);
        assert_sat_agrees(&board, &truth);
    }
}

#[test]
fn a_small_budget_gives_the_truth_or_says_that_it_ran_out() {
    let (mut random, mut unknown) = (ChaCha8Rng::seed_from_u64(4), 0);
    for _ in 0..1500 {
        let board = small_board(&mut random);
        let truth = brute_force(&board);
        let budget = Budget::default().with_node_limit(Some(random.random_range(0..60)));
        let options = Options::default().with_budget(budget);
        let (verdict, count) = (pipes::check(&board, &options).verdict, pipes::count(&board, &options));
        unknown += usize::from(verdict == Verdict::Unknown);
        let honest =
            [Verdict::Unknown, [Verdict::None, Verdict::Unique, Verdict::Multiple][truth.len().min(2)]];
        assert!(honest.contains(&verdict));
        assert!(honest.contains(
            &sat::Encoding::new(&Puzzle::Pipes(board.clone(), None)).unwrap().check(options.budget).verdict
        ));
        assert!(honest.contains(&pipes::solve(&board, 1, &Options::default()).verdict()));
        assert!(if count.exact {
            count.solutions == truth.len().into()
        } else {
            count.solutions <= truth.len().into()
        });
    }
    assert!(unknown > 50, "{unknown}");
}

#[test]
fn whole_solution_sets_match_on_boards_with_many_walls() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let mut verdicts = [0; 3];
    for round in 0..3000 {
        let (grid, most) = if round % 3 == 0 { (Lattice::Hex, 4) } else { (Lattice::Square, 5) };
        let [width, height] = [(); 2].map(|()| random.random_range(2..=most));
        let layout = Layout::new(grid, width, height, round % 4 != 0).unwrap();
        let tree = random_tree(layout, 0.0, &mut random);
        let mut board = Board::new(layout, tree.clone()).unwrap();
        let share = random.random_range(0.05..0.6);
        for (cell, side) in sides(layout) {
            // Now and then a wall cuts a pipe of the planted solution.
            if random.random_bool(if tree[cell].has(side) { 0.01 } else { share }) {
                board.add_wall(layout.cell(cell), side).unwrap();
            }
        }
        let truth = brute_force(&board);
        verdicts[truth.len().min(2)] += 1;
        assert_agrees(&board, &truth, Rules::FULL);
        assert_agrees(&board, &truth, Rules::BASIC);
        assert_sat_agrees(&board, &truth);
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn whole_solution_sets_match_on_every_lattice_with_walls_and_holes() {
    let mut random = ChaCha8Rng::seed_from_u64(6);
    for &lattice in Lattice::ALL {
        let mut verdicts = [0; 3];
        let mut walled_and_holed = [0; 3];
        for _ in 0..1500 {
            let board = lattice_board(lattice, &mut random);
            let truth = brute_force(&board);
            verdicts[truth.len().min(2)] += 1;
            walled_and_holed[truth.len().min(2)] +=
                usize::from(board.has_walls() && board.tiles().contains(&Tile::HOLE));
            for rules in [Rules::FULL, Rules::FULL.without(Rule::WhatIf), Rules::BASIC] {
                assert_agrees(&board, &truth, rules);
            }
            assert_sat_agrees(&board, &truth);
        }
        assert!(verdicts.iter().all(|&count| count > 50), "{lattice} {verdicts:?}");
        assert!(walled_and_holed.iter().all(|&count| count > 5), "{lattice} {walled_and_holed:?}");
    }
}

#[test]
fn a_board_that_needs_nested_what_ifs_is_solved_and_explained() {
    let board: Board = "6x6w:eac7e866393383c1e96d5c68324a4998dd52".parse().unwrap();
    let truth = brute_force(&board);
    assert_eq!(truth.len(), 1);
    assert_agrees(&board, &truth, Rules::FULL);
    assert_sat_agrees(&board, &truth);
    assert_eq!(pipes::grade(&board, Budget::default()).unwrap().level, Level::Expert);
    let puzzle = Puzzle::Pipes(board, None);
    let mut steps = walk_through(&puzzle, Budget::default()).unwrap().1.flat_map(|hint| hint.unwrap().steps);
    let nested = steps.find(|step| step.reason.sentences.iter().any(|sentence| sentence.depth > 1)).unwrap();
    assert_eq!(nested.rule, Rule::NestedWhatIf);
}

#[test]
fn a_search_that_stops_at_one_solution_proves_nothing() {
    let ambiguous: Board = "4x3:89c83eb61634".parse().unwrap();
    let first = pipes::solve(&ambiguous, 1, &Options::default());
    assert_eq!((first.found.len(), first.finished, first.verdict()), (1, true, Verdict::Unknown));
    let ambiguous = Puzzle::Pipes(ambiguous, None);
    let encoding = sat::Encoding::new(&ambiguous).unwrap();
    assert_eq!(encoding.solve(1, Budget::default()).verdict(), Verdict::Unknown);
}

#[test]
fn a_deducer_that_has_not_started_or_has_failed_leaves_every_cell_undecided() {
    let unique: Board = "3x2:954354".parse().unwrap();
    let mut deducer = pipes::Deducer::new(unique.layout());
    let meter = &mut Budget::default().start(1000);
    assert_eq!(deducer.undecided_cells().len(), 6);
    assert_eq!(deducer.continue_to(Level::Expert, unique.tiles(), meter), Err(Ungraded::NotStarted));

    deducer.start(unique.tiles(), None).unwrap();
    deducer.continue_to(Level::Expert, unique.tiles(), meter).unwrap();
    assert!(deducer.undecided_cells().is_empty());

    assert!(deducer.start(&[Tile::new(15); 6], None).is_err());
    assert_eq!(deducer.undecided_cells().len(), 6);
    assert!(deducer.continue_to(Level::Expert, unique.tiles(), meter).is_err());
}

#[test]
fn positions_are_judged_as_the_whole_solution_set_says() {
    let mut random = ChaCha8Rng::seed_from_u64(12);
    let mut standings = BTreeSet::new();
    for &lattice in Lattice::ALL.iter().cycle().take(9000) {
        let board = if lattice.has_one_cell_unit() {
            small_board(&mut random)
        } else {
            lattice_board(lattice, &mut random)
        };
        let layout = board.layout();
        let all = brute_force(&board);
        let listed = Vec::from_iter(&all);
        let (settled, turned) =
            ([1.0, 0.7, 0.2][random.random_range(0..3)], [0.0, 0.1][random.random_range(0..2)]);
        // Tiles from different solutions are each right alone, and may be wrong together.
        let tiles: Vec<Option<Tile>> = (0..layout.area())
            .map(|cell| {
                let source =
                    listed.get(random.random_range(0..2) % listed.len().max(1)).map_or(board.tiles(), |s| s);
                let tile = layout.polygon(cell).turned(source[cell], u8::from(random.random_bool(turned)));
                random.random_bool(settled).then_some(tile)
            })
            .collect();
        let completes = |tiles: &[Option<Tile>]| {
            all.iter().any(|solution| {
                solution.iter().zip(tiles).all(|(&right, tile)| tile.is_none_or(|t| t == right))
            })
        };
        let whole =
            tiles.iter().zip(board.tiles()).all(|(tile, &shown)| tile.is_some() || shown == Tile::HOLE);
        let judged =
            verify(&Puzzle::Pipes(board.clone(), None), &Position::Tiles(tiles.clone()), Budget::default());
        let expected = match (completes(&tiles), whole) {
            (false, _) => Standing::Wrong,
            (true, false) => Standing::Unfinished,
            (true, true) => Standing::Solved,
        };
        assert_eq!(judged.result, expected, "{board:?} {tiles:?}");
        assert_eq!(judged.progress == 1.0, expected == Standing::Solved);
        standings.insert(expected);

        let faults: Vec<usize> = judged.cells.iter().map(|&cell| layout.index(cell).unwrap()).collect();
        let mut cleared = tiles.clone();
        faults.iter().for_each(|&cell| cleared[cell] = None);
        assert_eq!(completes(&cleared), !all.is_empty(), "{board:?} {tiles:?}");
        for &cell in &faults {
            let mut one_more = cleared.clone();
            one_more[cell] = tiles[cell];
            assert!(!completes(&one_more), "{board:?} {tiles:?}");
        }
    }
    assert_eq!(standings.len(), 3);
}
