//! Both Pipes engines against a naive search that shares none of their logic.

use std::collections::BTreeSet;

use pipsmith_puzzles::pipes::{Board, Direction, Grid, Lattice, Layout, Tile};
use pipsmith_puzzles::{Cell, Level};
use pipsmith_solvers::{Budget, Options, Rule, Rules, Ungraded, Verdict, pipes, sat};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Tries every rotation of every tile, skipping only plain mismatches, and lets the checker judge.
fn brute_force(board: &Board, tiles: &mut Vec<Tile>, found: &mut BTreeSet<Vec<Tile>>) {
    let layout = board.layout();
    let cell = tiles.len();
    if cell == layout.area() {
        found.extend(board.verify(tiles).is_ok().then(|| tiles.clone()));
        return;
    }
    let polygon = layout.polygon(cell);
    for tile in polygon.rotations(board.tiles()[cell]).collect::<BTreeSet<_>>() {
        tiles.push(tile);
        let agrees = |side| match layout.neighbour(cell, side) {
            None => !tile.has(side),
            Some(other) if board.tiles()[other] == Tile::HOLE => !tile.has(side),
            Some(other) => {
                let back = layout.lattice().opposite(side);
                tiles.get(other).is_none_or(|other| other.has(back) == tile.has(side))
            }
        };
        if polygon.directions().all(agrees) {
            brute_force(board, tiles, found);
        }
        tiles.pop();
    }
}

/// Every side of every cell.
fn sides(layout: Layout) -> impl Iterator<Item = (usize, Direction)> {
    (0..layout.area()).flat_map(move |cell| layout.polygon(cell).directions().map(move |side| (cell, side)))
}

/// A spanning forest by Kruskal's method, crosses and all, around some holes.
fn random_tree(layout: Layout, holes: f64, random: &mut ChaCha8Rng) -> Vec<Tile> {
    let area = layout.area();
    let mut group: Vec<Option<usize>> =
        (0..area).map(|cell| (!random.random_bool(holes)).then_some(cell)).collect();
    let mut edges: Vec<_> = sides(layout).collect();
    edges.shuffle(random);
    let mut tiles = vec![Tile::HOLE; area];
    for (cell, side) in edges {
        let Some(other) = layout.neighbour(cell, side) else { continue };
        if let (Some(a), Some(b)) = (group[cell], group[other])
            && a != b
        {
            group.iter_mut().filter(|group| **group == Some(a)).for_each(|group| *group = Some(b));
            tiles[cell] = tiles[cell].with(side);
            tiles[other] = tiles[other].with(layout.lattice().opposite(side));
        }
    }
    tiles
}

fn small_board(random: &mut ChaCha8Rng) -> Board {
    let (grid, most) = if random.random_bool(0.3) { (Grid::Hex, 4) } else { (Grid::Square, 6) };
    let layout = Layout::new(
        grid,
        random.random_range(1..=most),
        random.random_range(1..most),
        random.random_bool(0.6),
    )
    .unwrap();
    let mut tiles = random_tree(layout, if random.random_bool(0.2) { 0.15 } else { 0.0 }, random);
    if random.random_bool(0.25) {
        // Trading two tiles keeps the number of ends, so only real deduction can refute the board.
        tiles.swap(random.random_range(0..layout.area()), random.random_range(0..layout.area()));
    }
    tiles.iter_mut().for_each(|tile| *tile = tile.turned(grid, random.random_range(0..6)));
    let mut board = Board::new(layout, tiles).unwrap();
    if random.random_bool(0.2) {
        let (cell, side) = (random.random_range(0..layout.area()), random.random_range(0..grid.sides()));
        board.add_wall(layout.cell(cell), Direction::new(side)).unwrap();
    }
    board
}

fn varying(layout: Layout, solutions: &BTreeSet<Vec<Tile>>) -> Vec<Cell> {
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
    assert_eq!(checked.ambiguous, varying(board.layout(), truth), "{board:?} {rules:?}");
}

fn assert_sat_agrees(board: &Board, truth: &BTreeSet<Vec<Tile>>) {
    let listed = sat::Encoding::new(board).unwrap().solve(usize::MAX, Budget::default());
    assert!(listed.finished && listed.found.len() == truth.len(), "{board:?}");
    assert_eq!(&BTreeSet::from_iter(listed.found), truth, "{board:?}");
}

#[test]
fn whole_solution_sets_match_with_each_rule_off_in_turn() {
    let (mut random, mut verdicts) = (ChaCha8Rng::seed_from_u64(1), [0; 3]);
    let lesser = [Rule::TwoEnds, Rule::Loop, Rule::Island, Rule::WhatIf, Rule::LongWhatIf]
        .map(|rule| Rules::FULL.without(rule));
    for _ in 0..4000 {
        let (board, mut truth) = (small_board(&mut random), BTreeSet::new());
        brute_force(&board, &mut Vec::new(), &mut truth);
        verdicts[truth.len().min(2)] += 1;
        assert_sat_agrees(&board, &truth);
        for rules in lesser.into_iter().chain([Rules::FULL, Rules::BASIC]) {
            assert_agrees(&board, &truth, rules);
        }
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

/// Narrow tori and a bare rule set leave many clusters that only connectivity couples.
#[test]
fn counting_by_pieces_matches_brute_force_where_distant_clusters_are_coupled() {
    let (mut random, mut coupled) = (ChaCha8Rng::seed_from_u64(2), 0);
    for (width, height, wrap) in [(2, 12, true), (3, 14, true), (4, 12, true), (9, 12, false)].repeat(800) {
        let layout = Layout::new(Grid::Square, width, height, wrap).unwrap();
        let (board, mut truth) =
            (Board::new(layout, random_tree(layout, 0.0, &mut random)).unwrap(), BTreeSet::new());
        brute_force(&board, &mut Vec::new(), &mut truth);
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
        let layout = Layout::new(Grid::Square, 22, 18, wrap).unwrap();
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
        let (board, mut truth) = (small_board(&mut random), BTreeSet::new());
        brute_force(&board, &mut Vec::new(), &mut truth);
        let options = Options::default().with_budget(Budget::nodes(random.random_range(0..60)));
        let (verdict, count) = (pipes::check(&board, &options).verdict, pipes::count(&board, &options));
        unknown += usize::from(verdict == Verdict::Unknown);
        let honest =
            [Verdict::Unknown, [Verdict::None, Verdict::Unique, Verdict::Multiple][truth.len().min(2)]];
        assert!(honest.contains(&verdict));
        assert!(honest.contains(&sat::Encoding::new(&board).unwrap().check(options.budget).verdict));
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
        let (grid, most) = if round % 3 == 0 { (Grid::Hex, 4) } else { (Grid::Square, 5) };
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
        let mut truth = BTreeSet::new();
        brute_force(&board, &mut Vec::new(), &mut truth);
        verdicts[truth.len().min(2)] += 1;
        assert_agrees(&board, &truth, Rules::FULL);
        assert_agrees(&board, &truth, Rules::BASIC);
        assert_sat_agrees(&board, &truth);
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

/// A scrambled board that often has holes and walls, and now and then no solution.
fn lattice_board(lattice: Lattice, random: &mut ChaCha8Rng) -> Board {
    // All the octagons are numbered before the squares, so the naive search learns late of a mismatch.
    let most_cells = if lattice == Lattice::Octagonal { 18 } else { 40 };
    let layout = std::iter::repeat_with(|| {
        let [width, height] = [(); 2].map(|()| random.random_range(1..=7));
        Layout::on(lattice, width, height, random.random_bool(0.6)).unwrap()
    })
    .find(|layout| layout.area() <= most_cells)
    .unwrap();
    let tree = random_tree(layout, [0.0, 0.12][random.random_range(0..2)], random);
    let turned = |(cell, &tile)| layout.polygon(cell).turned(tile, random.random_range(0..8));
    let mut tiles: Vec<Tile> = tree.iter().enumerate().map(turned).collect();
    let [first, second] = [(); 2].map(|()| random.random_range(0..layout.area()));
    if layout.polygon(first).full() == layout.polygon(second).full() && random.random_bool(0.3) {
        tiles.swap(first, second);
    }
    let mut board = Board::new(layout, tiles).unwrap();
    let share = [0.0, 0.05, 0.25][random.random_range(0..3)];
    for (cell, side) in sides(layout) {
        if random.random_bool(if tree[cell].has(side) { share / 50.0 } else { share }) {
            board.add_wall(layout.cell(cell), side).unwrap();
        }
    }
    board
}

#[test]
fn whole_solution_sets_match_on_every_lattice_with_walls_and_holes() {
    let mut random = ChaCha8Rng::seed_from_u64(6);
    for &lattice in Lattice::ALL {
        let mut verdicts = [0; 3];
        let mut walled_and_holed = [0; 3];
        for _ in 0..1500 {
            let board = lattice_board(lattice, &mut random);
            let mut truth = BTreeSet::new();
            brute_force(&board, &mut Vec::new(), &mut truth);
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
    let board: Board = "6x6w:752884d2c9996e6aa8c54a82dc7b86b13b6b".parse().unwrap();
    let mut truth = BTreeSet::new();
    brute_force(&board, &mut Vec::new(), &mut truth);
    assert_eq!(truth.len(), 1);
    assert_agrees(&board, &truth, Rules::FULL);
    assert_sat_agrees(&board, &truth);
    assert_eq!(pipes::grade(&board, Budget::default()).unwrap().level, Level::Expert);
    let steps = pipes::explain(&board, Budget::default()).unwrap();
    assert!(steps.iter().any(|step| step.text.contains("No single chain fails")));
}

#[test]
fn a_search_that_stops_at_one_solution_proves_nothing() {
    let ambiguous: Board = "4x3:89c83eb61634".parse().unwrap();
    let first = pipes::solve(&ambiguous, 1, &Options::default());
    assert_eq!((first.found.len(), first.finished, first.verdict()), (1, true, Verdict::Unknown));
    let encoding = sat::Encoding::new(&ambiguous).unwrap();
    assert_eq!(encoding.solve(1, Budget::default()).verdict(), Verdict::Unknown);
}

#[test]
fn a_deducer_that_has_not_started_or_has_failed_leaves_every_cell_open() {
    let unique: Board = "3x2:954354".parse().unwrap();
    let mut deducer = pipes::Deducer::new(unique.layout());
    let meter = &mut Budget::default().start(1000);
    assert_eq!(deducer.open_cells().len(), 6);
    assert_eq!(deducer.continue_to(Level::Expert, unique.tiles(), meter), Err(Ungraded::NotStarted));

    deducer.start(unique.tiles(), None).unwrap();
    deducer.continue_to(Level::Expert, unique.tiles(), meter).unwrap();
    assert!(deducer.open_cells().is_empty());

    assert!(deducer.start(&[Tile::new(15); 6], None).is_err());
    assert_eq!(deducer.open_cells().len(), 6);
    assert!(deducer.continue_to(Level::Expert, unique.tiles(), meter).is_err());
}

#[test]
fn positions_are_judged_as_the_whole_solution_set_says() {
    use pipsmith_puzzles::{Position, Puzzle};
    use pipsmith_solvers::{Standing, verify};

    let mut random = ChaCha8Rng::seed_from_u64(12);
    let mut standings = BTreeSet::new();
    for &lattice in Lattice::ALL.iter().cycle().take(9000) {
        let board =
            if lattice.is_plain() { small_board(&mut random) } else { lattice_board(lattice, &mut random) };
        let layout = board.layout();
        let mut all = BTreeSet::new();
        brute_force(&board, &mut Vec::new(), &mut all);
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

/// One tree, with holes at some of its ends and walls on some of its unused edges, and now and then spoilt.
fn board_of(layout: Layout, random: &mut ChaCha8Rng) -> Board {
    let mut tiles = random_tree(layout, 0.0, random);
    let is_plain = random.random_bool(0.4);
    for (cell, side) in sides(layout).filter(|_| !is_plain) {
        let other = layout.neighbour(cell, side).filter(|&other| tiles[other].degree() > 1);
        if let Some(other) = other.filter(|_| tiles[cell] == Tile::HOLE.with(side) && random.random_bool(0.2))
        {
            tiles[cell] = Tile::HOLE;
            tiles[other] = tiles[other].without(side.opposite(Grid::Square));
        }
    }
    let unused: Vec<_> = sides(layout).filter(|&(cell, side)| !is_plain && !tiles[cell].has(side)).collect();
    if random.random_bool(0.25) {
        tiles.swap(random.random_range(0..layout.area()), random.random_range(0..layout.area()));
    }
    tiles.iter_mut().for_each(|tile| *tile = tile.turned(Grid::Square, random.random_range(0..4)));
    let mut board = Board::new(layout, tiles).unwrap();
    for (cell, side) in unused.into_iter().filter(|_| random.random_bool(0.05)) {
        board.add_wall(layout.cell(cell), side).unwrap();
    }
    board
}

/// Squares are held 32 to a run, in 8 bands of rows.
const WIDTHS_NEAR_A_RUN: [u32; 12] = [1, 2, 3, 30, 31, 32, 33, 34, 63, 64, 65, 97];

#[test]
fn the_bit_planes_match_brute_force_at_each_width_near_the_end_of_a_run() {
    let mut random = ChaCha8Rng::seed_from_u64(16);
    let mut verdicts = [0; 3];
    for width in WIDTHS_NEAR_A_RUN {
        // Two rows that wrap are joined twice over, and have too many solutions to list.
        for (height, wrap) in [(1, false), (1, true), (2, false), (3, false), (3, true)].repeat(6) {
            let board = board_of(Layout::new(Grid::Square, width, height, wrap).unwrap(), &mut random);
            let mut truth = BTreeSet::new();
            brute_force_by_columns(&board, &mut vec![None; board.tiles().len()], 0, &mut truth);
            verdicts[truth.len().min(2)] += 1;
            assert_agrees(&board, &truth, Rules::FULL);
        }
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}

/// The naive search again, in an order that can finish a long, low board.
fn brute_force_by_columns(
    board: &Board,
    laid: &mut [Option<Tile>],
    nth: usize,
    found: &mut BTreeSet<Vec<Tile>>,
) {
    let layout = board.layout();
    if nth == layout.area() {
        let tiles: Vec<Tile> = laid.iter().flatten().copied().collect();
        found.extend(board.verify(&tiles).is_ok().then_some(tiles));
        return;
    }
    let height = layout.height() as usize;
    let cell = nth % height * layout.width() as usize + nth / height;
    for tile in layout.polygon(cell).rotations(board.tiles()[cell]).collect::<BTreeSet<_>>() {
        laid[cell] = Some(tile);
        let agrees = |side: Direction| match board.reach(cell, side) {
            None => !tile.has(side),
            Some(other) => {
                laid[other].is_none_or(|other| other.has(side.opposite(Grid::Square)) == tile.has(side))
            }
        };
        if Grid::Square.directions().all(agrees) {
            brute_force_by_columns(board, laid, nth + 1, found);
        }
    }
    laid[cell] = None;
}

#[test]
fn the_bit_planes_match_the_propagator_at_each_size_near_the_end_of_a_run_or_a_band() {
    let mut random = ChaCha8Rng::seed_from_u64(17);
    // Without one of the rules, the propagator does all the work.
    let scalar = Options::default().with_rules(Rules::FULL.without(Rule::TwoEnds));
    let mut verdicts = BTreeSet::new();
    for width in WIDTHS_NEAR_A_RUN {
        for height in [4, 7, 8, 9, 15, 16, 17, 25, 33] {
            for wrap in [false, true, true] {
                let board = board_of(Layout::new(Grid::Square, width, height, wrap).unwrap(), &mut random);
                let [quick, slow] = [&Options::default(), &scalar].map(|options| {
                    let checked = pipes::check(&board, options);
                    assert!(
                        checked.solutions.iter().all(|solution| board.verify(solution).is_ok()),
                        "{board:?}"
                    );
                    (checked.verdict.name(), checked.ambiguous, pipes::count(&board, options).solutions)
                });
                assert_eq!(quick, slow, "{board:?}");
                verdicts.insert(quick.0);
            }
        }
    }
    assert_eq!(verdicts, BTreeSet::from(["multiple", "none", "unique"]));
}
