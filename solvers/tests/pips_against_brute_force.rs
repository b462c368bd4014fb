//! Both Pips engines against a naive search that shares none of their logic.

use std::collections::{BTreeMap, BTreeSet};

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, Domino, Placement, Region};
use pipsmith_solvers::cover::{Pass, Problem, Reduction};
use pipsmith_solvers::{Budget, Options, Rule, Rules, Verdict, pips};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Each cell's face and partner. This forgets which of two equal dominoes lies where.
type Layout = BTreeMap<Cell, (u8, Cell)>;

fn layout(board: &Board, solution: &[Placement]) -> Layout {
    let halves = board.dominoes().iter().zip(solution);
    halves
        .flat_map(|(domino, place)| [(place.0, (domino.0, place.1)), (place.1, (domino.1, place.0))])
        .collect()
}

/// Lays each domino in turn on every free pair of cells, and lets the checker judge.
fn brute_force(board: &Board, laid: &mut Vec<Placement>, found: &mut BTreeSet<Layout>) {
    if laid.len() == board.dominoes().len() {
        found.extend(board.verify(laid).is_ok().then(|| layout(board, laid)));
        return;
    }
    let free: Vec<Cell> = board
        .cells()
        .iter()
        .copied()
        .filter(|&cell| laid.iter().all(|p| p.0 != cell && p.1 != cell))
        .collect();
    for (&a, &b) in free.iter().flat_map(|a| free.iter().map(move |b| (a, b))).filter(|(a, b)| a.touches(**b))
    {
        laid.push(Placement(a, b));
        brute_force(board, laid, found);
        laid.pop();
    }
}

/// Dominoes dropped on a small grid, with clues that are mostly true of them. Regions need not be connected.
fn random_board(most: usize, random: &mut ChaCha8Rng) -> Board {
    let (top, wanted) = (*[1, 2, 3, 6, 9].choose(random).unwrap(), random.random_range(1..=most));
    let (mut shown, mut dominoes, side) = (BTreeMap::new(), Vec::new(), (2 * most).isqrt() as u32);
    for _ in 0..200 {
        let (a, down) = (
            Cell::new(random.random_range(0..side), random.random_range(0..side)),
            random.random_range(0..2),
        );
        let b = Cell::new(a.row + down, a.column + 1 - down + u32::from(random.random_bool(0.02)));
        if dominoes.len() < wanted && !shown.contains_key(&a) && !shown.contains_key(&b) {
            let domino = Domino(random.random_range(0..=top), random.random_range(0..=top));
            shown.extend([(a, domino.0), (b, domino.1)]);
            dominoes.push(domino);
        }
    }
    let (mut cells, mut regions): (Vec<Cell>, _) = (shown.keys().copied().collect(), Vec::new());
    if random.random_bool(0.3) {
        cells.shuffle(random);
    }
    while !cells.is_empty() {
        let group =
            cells.split_off(cells.len().saturating_sub(*[1, 1, 2, 2, 3, 4, 5].choose(random).unwrap()));
        let faces: Vec<u8> = group.iter().map(|cell| shown[cell]).collect();
        let (total, slack) = (faces.iter().copied().map(u32::from).sum::<u32>(), random.random_range(0..3));
        let sum = Clue::Sum(total);
        let clues = [
            sum,
            sum,
            Clue::Sum(total + slack),
            Clue::Less(total + slack),
            Clue::Greater(total.saturating_sub(slack)),
        ];
        let clues = clues.into_iter().chain([Clue::Equals, Clue::Equals, Clue::Unequal, Clue::Empty]);
        let clues: Vec<Clue> = clues.filter(|clue| clue.holds(&faces) || random.random_bool(0.15)).collect();
        regions.push(Region::new(group, *clues.choose(random).unwrap()));
    }
    Board::new(regions, dominoes).unwrap()
}

fn assert_lists(board: &Board, found: &[Vec<Placement>], truth: &BTreeSet<Layout>) {
    assert!(
        found.len() == truth.len() && found.iter().all(|solution| board.verify(solution).is_ok()),
        "{board:?}"
    );
    assert_eq!(
        &found.iter().map(|solution| layout(board, solution)).collect::<BTreeSet<_>>(),
        truth,
        "{board:?}"
    );
}

fn assert_agrees(board: &Board, truth: &BTreeSet<Layout>, rules: Rules) {
    let options = Options::default().with_rules(rules);
    assert_lists(board, &pips::solve(board, usize::MAX, &options).found, truth);
    let (count, checked) = (pips::count(board, &options), pips::check(board, &options));
    assert_eq!((count.solutions, count.exact), (truth.len().into(), true), "{board:?} {rules:?}");
    assert_eq!(checked.verdict, [Verdict::None, Verdict::Unique, Verdict::Multiple][truth.len().min(2)]);
    let varies = |cell: &Cell| truth.iter().any(|layout| layout[cell] != truth.first().unwrap()[cell]);
    assert_eq!(
        checked.ambiguous,
        board.cells().iter().copied().filter(varies).collect::<Vec<_>>(),
        "{board:?}"
    );
    let grids: BTreeSet<Vec<u8>> =
        truth.iter().map(|layout| layout.values().map(|half| half.0).collect()).collect();
    assert_eq!(pips::count_pip_grids(board, Budget::default()).solutions, grids.len().into(), "{board:?}");
}

#[test]
fn whole_solution_sets_match_with_each_rule_and_each_pass_off_in_turn() {
    let (mut random, mut verdicts, mut repeats) = (ChaCha8Rng::seed_from_u64(1), [0; 3], 0);
    let lesser = [Rule::Region, Rule::Cell, Rule::Domino, Rule::Tray, Rule::Leftover, Rule::Parity]
        .map(|rule| Rules::FULL.without(rule));
    for _ in 0..2000 {
        let (board, mut truth) = (random_board(5, &mut random), BTreeSet::new());
        brute_force(&board, &mut Vec::new(), &mut truth);
        verdicts[truth.len().min(2)] += 1;
        repeats += usize::from(
            board.dominoes().iter().map(|d| d.sorted()).collect::<BTreeSet<_>>().len()
                < board.dominoes().len(),
        );
        lesser
            .into_iter()
            .chain([Rules::FULL, Rules::BASIC])
            .for_each(|rules| assert_agrees(&board, &truth, rules));
        let all_but = |skipped| Pass::ALL.iter().copied().filter(|&pass| pass != skipped).collect::<Vec<_>>();
        for passes in
            Pass::ALL.iter().flat_map(|&pass| [all_but(pass), vec![pass]]).chain([vec![], Pass::ALL.to_vec()])
        {
            assert_lists(
                &board,
                &Reduction::new(&board, &passes).solve(usize::MAX, Budget::default()).found,
                &truth,
            );
        }
        let exported: Problem = Reduction::new(&board, Pass::ALL).problem().to_string().parse().unwrap();
        assert_eq!(exported.count(Budget::default()).solutions, truth.len().into());
    }
    assert!(verdicts.iter().all(|&count| count > 200) && repeats > 300, "{verdicts:?} {repeats}");
}

#[test]
fn the_engines_agree_on_boards_too_large_for_brute_force() {
    let (mut random, mut compared) = (ChaCha8Rng::seed_from_u64(2), 0);
    for _ in 0..400 {
        let board = random_board(12, &mut random);
        let listed = Reduction::new(&board, Pass::ALL)
            .solve(usize::MAX, Budget::default().with_node_limit(Some(50_000)));
        if listed.finished {
            assert_agrees(
                &board,
                &listed.found.iter().map(|solution| layout(&board, solution)).collect(),
                Rules::FULL,
            );
            compared += usize::from(board.dominoes().len() > 6);
        }
    }
    assert!(compared > 80, "{compared}");
}

/// Wide boards use the multi-word bit sets, and counts past 2^64.
#[test]
fn an_open_strip_has_its_tilings_times_its_turns() {
    for length in [20, 30, 40, 64] {
        let cells = (0..2).flat_map(|row| (0..length).map(move |column| Cell::new(row, column))).collect();
        let board =
            Board::new(vec![Region::new(cells, Clue::Empty)], vec![Domino(1, 9); length as usize]).unwrap();
        let tilings = (0..length).fold((1_u128, 1_u128), |(a, b), _| (b, a + b)).0;
        assert_eq!(pips::count(&board, &Options::default()).solutions, (tilings << length).into());
    }
}

#[test]
fn an_untileable_shape_has_a_true_witness() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let mut refused = 0;
    for _ in 0..300 {
        let shape: Vec<Cell> =
            (0..30).map(|n| Cell::new(n / 6, n % 6)).filter(|_| random.random_bool(0.8)).collect();
        match pips::tile_shape(&shape) {
            Ok(tiling) => assert!(
                tiling.iter().all(|[a, b]| a.touches(*b))
                    && BTreeSet::from_iter(tiling.concat()).len() == shape.len()
            ),
            Err(pips::Obstacle::Untileable { cells, neighbours }) => {
                let touching: Vec<Cell> =
                    shape.iter().copied().filter(|&other| cells.iter().any(|c| c.touches(other))).collect();
                assert!(touching == neighbours && neighbours.len() < cells.len());
                refused += 1;
            }
            Err(other) => panic!("{other}"),
        }
    }
    assert!((100..290).contains(&refused), "{refused}");
}

#[test]
fn positions_are_judged_as_the_whole_solution_set_says() {
    use pipsmith_puzzles::{Position, Puzzle};
    use pipsmith_solvers::{Standing, verify};

    let mut random = ChaCha8Rng::seed_from_u64(12);
    let mut standings = BTreeSet::new();
    for _ in 0..3000 {
        let board = random_board(4, &mut random);
        let puzzle = Puzzle::Pips(board.clone(), None);
        let mut all = BTreeSet::new();
        brute_force(&board, &mut Vec::new(), &mut all);
        let sources = pips::solve(&board, 3, &Options::default()).found;
        let (settled, moved) = ([1.0, 0.5][random.random_range(0..2)], [0.0, 0.3][random.random_range(0..2)]);
        let standing = |completes, whole| match (completes, whole) {
            (false, _) => Standing::Wrong,
            (true, false) => Standing::Unfinished,
            (true, true) => Standing::Solved,
        };

        let places: Vec<Option<Placement>> = (0..board.dominoes().len())
            .map(|nth| {
                let any = Placement(
                    *board.cells().choose(&mut random).unwrap(),
                    *board.cells().choose(&mut random).unwrap(),
                );
                let source = sources.choose(&mut random).filter(|_| !random.random_bool(moved));
                random.random_bool(settled).then_some(source.map_or(any, |solution| solution[nth]))
            })
            .collect();
        let completes = |places: &[Option<Placement>]| {
            let laid: Vec<_> =
                board.dominoes().iter().zip(places).filter_map(|(d, &p)| Some((d, p?))).collect();
            let covered: BTreeSet<Cell> = laid.iter().flat_map(|(_, place)| [place.0, place.1]).collect();
            let fits = |right: &Layout| {
                laid.iter().all(|(d, p)| right[&p.0] == (d.0, p.1) && right[&p.1] == (d.1, p.0))
            };
            covered.len() == 2 * laid.len() && all.iter().any(fits)
        };
        let judged = verify(&puzzle, &Position::Dominoes(places.clone()), Budget::default());
        assert_eq!(
            judged.result,
            standing(completes(&places), !places.contains(&None)),
            "{board:?} {places:?}"
        );
        let is_cleared =
            |place: &Placement| judged.cells.contains(&place.0) && judged.cells.contains(&place.1);
        let cleared: Vec<_> = places.iter().map(|place| place.filter(|place| !is_cleared(place))).collect();
        assert_eq!(completes(&cleared), !all.is_empty(), "{board:?} {places:?}");
        standings.insert((true, judged.result));

        let faces: Vec<Option<u8>> = (0..board.cells().len())
            .map(|nth| {
                let source = sources.choose(&mut random).filter(|_| !random.random_bool(moved));
                let face = source.map_or(random.random_range(0..4), |solution| board.faces(solution)[nth]);
                random.random_bool(settled).then_some(face)
            })
            .collect();
        let shows =
            |right: &Layout| right.values().zip(&faces).all(|(half, face)| face.is_none_or(|f| f == half.0));
        let judged = verify(&puzzle, &Position::Faces(faces.clone()), Budget::default());
        assert_eq!(
            judged.result,
            standing(all.iter().any(shows), !faces.contains(&None)),
            "{board:?} {faces:?}"
        );
        standings.insert((false, judged.result));
    }
    assert_eq!(standings.len(), 6);
}
