//! Every Pipes job runs on a thread with a small stack, however large the board is.
//!
//! A stack overflow aborts the whole test program. Stack frames are largest without optimisation, so after
//! changing the bit planes or adding a recursion, also run:
//!
//! ```text
//! cargo test -p pipsmith-solvers --test pipes_small_stack --config profile.dev.opt-level=0
//! ```

use pipsmith_puzzles::pipes::{Board, Direction, Lattice, Layout, Tile};
use pipsmith_puzzles::{Level, Position, Puzzle};
use pipsmith_solvers::{
    BigUint, Budget, Hint, HintKind, Options, Rule, Rules, Standing, Verdict, hint, moves, pipes, sat, verify,
};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

const STACK_BYTES: usize = 256 << 10;

fn on_small_stack(job: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(job).unwrap().join().unwrap();
}

fn sides(layout: Layout) -> impl Iterator<Item = (usize, Direction)> {
    (0..layout.area()).flat_map(move |cell| layout.polygon(cell).directions().map(move |side| (cell, side)))
}

/// A board whose tiles are shown solved. The solution is a random spanning tree, by Kruskal's algorithm.
fn random_board(layout: Layout, seed: u64) -> Board {
    fn root(parents: &mut [usize], mut cell: usize) -> usize {
        while parents[cell] != cell {
            parents[cell] = parents[parents[cell]];
            cell = parents[cell];
        }
        cell
    }
    let mut edges: Vec<_> = sides(layout).collect();
    edges.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    let mut parents: Vec<usize> = (0..layout.area()).collect();
    let mut tiles = vec![Tile::HOLE; layout.area()];
    for (cell, side) in edges {
        let Some(other) = layout.neighbour(cell, side) else { continue };
        let [first, second] = [cell, other].map(|cell| root(&mut parents, cell));
        if first != second {
            parents[first] = second;
            tiles[cell] = tiles[cell].with(side);
            tiles[other] = tiles[other].with(layout.lattice().opposite(side));
        }
    }
    Board::new(layout, tiles).unwrap()
}

/// [`random_board`], made unique by a wall on each unused side of each ambiguous cell.
fn unique_board(layout: Layout, seed: u64) -> Board {
    let mut board = random_board(layout, seed);
    for cell in pipes::check(&board, &Options::default()).ambiguous {
        let index = layout.index(cell).unwrap();
        let tile = board.tiles()[index];
        for side in layout.polygon(index).directions().filter(|&side| !tile.has(side)) {
            board.add_wall(cell, side).unwrap();
        }
    }
    board
}

fn square(side: u32, wrap: bool) -> Layout {
    Layout::new(Lattice::Square, side, side, wrap).unwrap()
}

/// All the moves from the empty board. Asserts that they solve it.
fn all_moves(board: &Board) -> Vec<Hint> {
    let puzzle = Puzzle::Pipes(board.clone(), None);
    let mut moves = moves(&puzzle, Budget::default()).unwrap();
    let hints = moves.by_ref().collect::<Result<_, _>>().unwrap();
    assert_eq!(verify(&puzzle, moves.position(), Budget::default()).result, Standing::Solved);
    hints
}

#[test]
fn a_large_ambiguous_board_is_solved_checked_and_counted() {
    on_small_stack(|| {
        let board = random_board(square(300, true), 1);
        let options = Options::default();
        let solutions = pipes::solve(&board, 3, &options).found;
        assert_eq!(solutions.len(), 3);
        assert!(solutions.iter().all(|solution| board.verify(solution).is_ok()));
        let checked = pipes::check(&board, &options);
        assert_eq!((checked.verdict, checked.ambiguous_exact), (Verdict::Multiple, true));
        let count = pipes::count(&board, &options);
        assert!(count.exact && count.solutions > BigUint::from(u64::MAX), "{count:?}");
    });
}

#[test]
fn every_lattice_is_checked_graded_and_explained() {
    on_small_stack(|| {
        for &lattice in Lattice::ALL {
            let board = unique_board(Layout::new(lattice, 20, 20, false).unwrap(), 2);
            assert_eq!(pipes::check(&board, &Options::default()).solutions, [board.tiles()], "{lattice}");
            assert!(pipes::grade(&board, Budget::default()).is_ok(), "{lattice}");
            all_moves(&board);
        }
    });
}

#[test]
fn a_large_hard_board_is_graded_and_explained() {
    on_small_stack(|| {
        let board = unique_board(square(100, true), 3);
        assert_eq!(pipes::grade(&board, Budget::default()).unwrap().level, Level::Hard);
        assert!(all_moves(&board).iter().flat_map(|hint| &hint.steps).any(|step| step.rule == Rule::WhatIf));
    });
}

#[test]
fn nested_what_ifs_are_explained() {
    on_small_stack(|| {
        let board: Board = "6x6w:eac7e866393383c1e96d5c68324a4998dd52".parse().unwrap();
        let mut steps = all_moves(&board).into_iter().flat_map(|hint| hint.steps);
        assert!(steps.any(|step| step.reason.sentences.iter().any(|sentence| sentence.depth > 1)));
    });
}

/// A wrapped board of three rows: a spine of tees, a row of straights and a row of ends. To rule out that a
/// straight lies along its row, a what-if must follow the row round the whole board.
fn comb(width: usize) -> Board {
    let [tees, straights, ends] = ["d".repeat(width - 2), "a".repeat(width), "2".repeat(width)];
    format!("{width}x3w:9{tees}c{straights}{ends}").parse().unwrap()
}

#[test]
fn an_expert_board_may_need_a_chain_of_reasons_as_long_as_the_board() {
    on_small_stack(|| {
        const WIDTH: usize = 700;
        let board = comb(WIDTH);
        assert_eq!(pipes::grade(&board, Budget::default()).unwrap().level, Level::Expert);
        let (hint, _) = hint(&Puzzle::Pipes(board, None), None, Budget::default()).unwrap();
        assert!(hint.steps.iter().any(|step| step.rule == Rule::LongWhatIf && step.cells.len() >= WIDTH));
    });
}

#[test]
fn positions_on_a_large_board_are_judged_and_given_hints() {
    on_small_stack(|| {
        let board = unique_board(square(200, false), 4);
        let puzzle = Puzzle::Pipes(board.clone(), None);
        let judge = |tiles: &[Option<Tile>]| {
            let position = Position::Tiles(tiles.to_vec());
            let (hint, _) = hint(&puzzle, Some(&position), Budget::default()).unwrap();
            (verify(&puzzle, &position, Budget::default()).result, hint.kind)
        };
        let mut tiles: Vec<Option<Tile>> = board.tiles().iter().copied().map(Some).collect();
        assert_eq!(judge(&tiles), (Standing::Solved, HintKind::Solved));
        tiles[board.tiles().len() / 2..].fill(None);
        assert_eq!(judge(&tiles), (Standing::Unfinished, HintKind::Move));
        tiles[0] = tiles[0].map(|tile| board.layout().polygon(0).turned(tile, 1));
        assert_eq!(judge(&tiles), (Standing::Wrong, HintKind::Mistake));
    });
}

#[test]
fn the_basic_rules_and_the_sat_engine_prove_a_board_unique() {
    on_small_stack(|| {
        let board = unique_board(square(30, false), 5);
        assert_eq!(
            pipes::check(&board, &Options::default().with_rules(Rules::BASIC)).verdict,
            Verdict::Unique
        );
        let board = unique_board(square(80, false), 5);
        let checked =
            sat::Encoding::new(&Puzzle::Pipes(board.clone(), None)).unwrap().check(Budget::default());
        assert_eq!(checked.verdict, Verdict::Unique);
        assert_eq!(checked.solutions, [Puzzle::Pipes(board.clone(), Some(board.tiles().to_vec()))]);
    });
}

#[test]
fn trees_are_listed_and_drawn() {
    on_small_stack(|| {
        let is_tree =
            |layout, tiles: &[Tile]| Board::new(layout, tiles.to_vec()).unwrap().verify(tiles).is_ok();
        let layout = square(100, false);
        let mut listed = 0;
        let meter = &mut Budget::default().with_node_limit(Some(30_000)).start(0);
        let finished = pipes::for_each_tree(layout, &[], meter, |tiles| {
            assert!(listed > 0 || is_tree(layout, tiles));
            listed += 1;
        });
        assert!(finished.is_err() && listed > 0, "{listed}");

        let meter = &mut Budget::default().start(10_000_000);
        let first = pipes::first_tree(layout, |_| false, |cell| cell, |_| 0, meter);
        assert!(is_tree(layout, &first.unwrap().unwrap()));
        assert!(is_tree(layout, &pipes::tree_by_rows(layout, |_| false, |_| 0, meter).unwrap().unwrap()));
    });
}

#[test]
fn the_deducer_of_the_generators_finishes_a_large_board() {
    on_small_stack(|| {
        let board = unique_board(square(200, false), 4);
        let mut deducer = pipes::Deducer::new(board.layout());
        let meter = &mut Budget::default().start(10_000_000);
        deducer.deduce_ungraded(board.tiles(), Some(&board), meter).unwrap();
        deducer.continue_to(Level::Expert, board.tiles(), meter).unwrap();
        assert!(deducer.undecided_cells().is_empty());
        // Every tile of this window is a hole, so none is undecided.
        let mut window = pipes::PlanesWindow::new(board.layout()).unwrap();
        window.centre_on(board.layout(), 20_100);
        assert!(window.is_decided(&vec![Tile::HOLE; board.tiles().len()]));
    });
}
