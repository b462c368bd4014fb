//! Both Pips engines against a naive search that shares none of their logic.

use std::collections::{BTreeMap, BTreeSet};

use pipsmith_puzzles::pips::{Board, Clue, Domino, Placement, Region};
use pipsmith_puzzles::{Cell, Position, Puzzle};
use pipsmith_solvers::cover::{Pass, Problem, Reduction};
use pipsmith_solvers::{Budget, Options, Rule, Rules, Standing, Verdict, pips, verify};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Each cell's face and partner. This forgets which of two equal dominoes lies where.
type Arrangement = BTreeMap<Cell, (u8, Cell)>;

fn arrangement(board: &Board, solution: &[Placement]) -> Arrangement {
    let halves = board.dominoes().iter().zip(solution);
    halves
        .flat_map(|(domino, place)| [(place.0, (domino.0, place.1)), (place.1, (domino.1, place.0))])
        .collect()
}

/// Places each domino in turn on every pair of uncovered neighbours, and lets the plain checker judge the result.
fn brute_force(board: &Board, placed: &mut Vec<Placement>, found: &mut BTreeSet<Arrangement>) {
    if placed.len() == board.dominoes().len() {
        found.extend(board.verify(placed).is_ok().then(|| arrangement(board, placed)));
        return;
    }
    let uncovered: Vec<Cell> = board
        .cells()
        .iter()
        .copied()
        .filter(|&cell| placed.iter().all(|p| p.0 != cell && p.1 != cell))
        .collect();
    for (&a, &b) in
        uncovered.iter().flat_map(|a| uncovered.iter().map(move |b| (a, b))).filter(|(a, b)| a.touches(**b))
    {
        placed.push(Placement(a, b));
        brute_force(board, placed, found);
        placed.pop();
    }
}

/// Up to `most` dominoes at random places on a small grid, with clues that are mostly true of them.
/// Regions need not be connected.
fn random_board(most: usize, random: &mut ChaCha8Rng) -> Board {
    let top_face = *[1, 2, 3, 6, 9].choose(random).unwrap();
    let wanted = random.random_range(1..=most);
    let side = (2 * most).isqrt() as u32;
    let mut shown = BTreeMap::new();
    let mut dominoes = Vec::new();
    for _ in 0..200 {
        let a = Cell::new(random.random_range(0..side), random.random_range(0..side));
        let down = random.random_range(0..2);
        // Now and then the halves do not touch, which can make a shape that has no tiling.
        let b = Cell::new(a.row + down, a.column + 1 - down + u32::from(random.random_bool(0.02)));
        if dominoes.len() < wanted && !shown.contains_key(&a) && !shown.contains_key(&b) {
            let domino = Domino(random.random_range(0..=top_face), random.random_range(0..=top_face));
            shown.extend([(a, domino.0), (b, domino.1)]);
            dominoes.push(domino);
        }
    }
    let mut cells: Vec<Cell> = shown.keys().copied().collect();
    let mut regions = Vec::new();
    if random.random_bool(0.3) {
        cells.shuffle(random);
    }
    while !cells.is_empty() {
        let group =
            cells.split_off(cells.len().saturating_sub(*[1, 1, 2, 2, 3, 4, 5].choose(random).unwrap()));
        let faces: Vec<u8> = group.iter().map(|cell| shown[cell]).collect();
        let total: u32 = faces.iter().copied().map(u32::from).sum();
        let slack = random.random_range(0..3);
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

fn assert_same_solutions(board: &Board, found: &[Vec<Placement>], expected: &BTreeSet<Arrangement>) {
    assert!(
        found.len() == expected.len() && found.iter().all(|solution| board.verify(solution).is_ok()),
        "{board:?}"
    );
    assert_eq!(
        &found.iter().map(|solution| arrangement(board, solution)).collect::<BTreeSet<_>>(),
        expected,
        "{board:?}"
    );
}

fn assert_agrees(board: &Board, expected: &BTreeSet<Arrangement>, rules: Rules) {
    let options = Options::default().with_rules(rules);
    assert_same_solutions(board, &pips::solve(board, usize::MAX, &options).found, expected);
    let count = pips::count(board, &options);
    let checked = pips::check(board, &options);
    assert_eq!((count.solutions, count.exact), (expected.len().into(), true), "{board:?} {rules:?}");
    assert_eq!(checked.verdict, [Verdict::None, Verdict::Unique, Verdict::Multiple][expected.len().min(2)]);
    let varies =
        |cell: &Cell| expected.iter().any(|arrangement| arrangement[cell] != expected.first().unwrap()[cell]);
    assert_eq!(
        checked.ambiguous,
        board.cells().iter().copied().filter(varies).collect::<Vec<_>>(),
        "{board:?}"
    );
    let grids: BTreeSet<Vec<u8>> =
        expected.iter().map(|arrangement| arrangement.values().map(|half| half.0).collect()).collect();
    assert_eq!(pips::count_pip_grids(board, Budget::default()).solutions, grids.len().into(), "{board:?}");
}

#[test]
fn whole_solution_sets_match_with_each_rule_and_each_pass_off_in_turn() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut verdicts = [0; 3];
    let mut repeats = 0;
    let with_one_rule_off =
        [Rule::Region, Rule::Cell, Rule::Domino, Rule::Tray, Rule::Leftover, Rule::Parity]
            .map(|rule| Rules::FULL.without(rule));
    for _ in 0..2000 {
        let board = random_board(5, &mut random);
        let mut expected = BTreeSet::new();
        brute_force(&board, &mut Vec::new(), &mut expected);
        verdicts[expected.len().min(2)] += 1;
        repeats += usize::from(
            board.dominoes().iter().map(|d| d.sorted()).collect::<BTreeSet<_>>().len()
                < board.dominoes().len(),
        );
        with_one_rule_off
            .into_iter()
            .chain([Rules::FULL, Rules::BASIC])
            .for_each(|rules| assert_agrees(&board, &expected, rules));
        let all_but = |skipped| Pass::ALL.iter().copied().filter(|&pass| pass != skipped).collect::<Vec<_>>();
        for passes in
            Pass::ALL.iter().flat_map(|&pass| [all_but(pass), vec![pass]]).chain([vec![], Pass::ALL.to_vec()])
        {
            assert_same_solutions(
                &board,
                &Reduction::new(&board, &passes).solve(usize::MAX, Budget::default()).found,
                &expected,
            );
        }
        let exported: Problem = Reduction::new(&board, Pass::ALL).problem().to_string().parse().unwrap();
        assert_eq!(exported.count(Budget::default()).solutions, expected.len().into());
    }
    assert!(verdicts.iter().all(|&count| count > 200) && repeats > 300, "{verdicts:?} {repeats}");
}

#[test]
fn the_engines_agree_on_boards_too_large_for_brute_force() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut compared = 0;
    for _ in 0..400 {
        let board = random_board(12, &mut random);
        let listed = Reduction::new(&board, Pass::ALL)
            .solve(usize::MAX, Budget::default().with_node_limit(Some(50_000)));
        if listed.finished {
            assert_agrees(
                &board,
                &listed.found.iter().map(|solution| arrangement(&board, solution)).collect(),
                Rules::FULL,
            );
            compared += usize::from(board.dominoes().len() > 6);
        }
    }
    assert!(compared > 80, "{compared}");
}

/// These boards need bit sets of several words, and have more than 2^64 solutions.
#[test]
fn a_strip_without_clues_has_its_tilings_times_its_orientations() {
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
            Err(pips::TilingError::Untileable(pipsmith_solvers::Obstacle::Untileable {
                cells,
                neighbours,
            })) => {
                let touching: Vec<Cell> =
                    shape.iter().copied().filter(|&other| cells.iter().any(|c| c.touches(other))).collect();
                assert!(touching == neighbours && neighbours.len() < cells.len());
                refused += 1;
            }
            Err(other) => panic!("{other:?}"),
        }
    }
    assert!((100..290).contains(&refused), "{refused}");
}

fn expected_standing(can_be_completed: bool, is_whole: bool) -> Standing {
    match (can_be_completed, is_whole) {
        (false, _) => Standing::Wrong,
        (true, false) => Standing::Unfinished,
        (true, true) => Standing::Solved,
    }
}

/// Makes random positions on one board, and compares their verification with the board's whole solution set.
struct PositionTest<'a> {
    board: &'a Board,
    all: &'a BTreeSet<Arrangement>,
    /// The solutions from which the parts of a position are copied.
    sources: &'a [Vec<Placement>],
    /// The share of dominoes or cells that a position fills in.
    filled_share: f64,
    /// The share of dominoes or cells that are chosen at random, and not copied from a solution.
    wrong_share: f64,
}

impl PositionTest<'_> {
    fn check_dominoes(&self, random: &mut ChaCha8Rng) -> Standing {
        let Self { board, all, sources, filled_share, wrong_share } = *self;
        let places: Vec<Option<Placement>> = (0..board.dominoes().len())
            .map(|nth| {
                let any =
                    Placement(*board.cells().choose(random).unwrap(), *board.cells().choose(random).unwrap());
                let source = sources.choose(random).filter(|_| !random.random_bool(wrong_share));
                random.random_bool(filled_share).then_some(source.map_or(any, |solution| solution[nth]))
            })
            .collect();
        let completes = |places: &[Option<Placement>]| {
            let placed: Vec<_> =
                board.dominoes().iter().zip(places).filter_map(|(d, &p)| Some((d, p?))).collect();
            let covered: BTreeSet<Cell> = placed.iter().flat_map(|(_, place)| [place.0, place.1]).collect();
            let fits = |right: &Arrangement| {
                placed.iter().all(|(d, p)| right[&p.0] == (d.0, p.1) && right[&p.1] == (d.1, p.0))
            };
            covered.len() == 2 * placed.len() && all.iter().any(fits)
        };
        let judged = verify(
            &Puzzle::Pips(board.clone(), None),
            &Position::Dominoes(places.clone()),
            Budget::default(),
        );
        assert_eq!(
            judged.result,
            expected_standing(completes(&places), !places.contains(&None)),
            "{board:?} {places:?}"
        );
        let is_cleared =
            |place: &Placement| judged.cells.contains(&place.0) && judged.cells.contains(&place.1);
        let cleared: Vec<_> = places.iter().map(|place| place.filter(|place| !is_cleared(place))).collect();
        assert_eq!(completes(&cleared), !all.is_empty(), "{board:?} {places:?}");
        judged.result
    }

    fn check_faces(&self, random: &mut ChaCha8Rng) -> Standing {
        let Self { board, all, sources, filled_share, wrong_share } = *self;
        let faces: Vec<Option<u8>> = (0..board.cells().len())
            .map(|nth| {
                let source = sources.choose(random).filter(|_| !random.random_bool(wrong_share));
                let face = source.map_or(random.random_range(0..4), |solution| board.faces(solution)[nth]);
                random.random_bool(filled_share).then_some(face)
            })
            .collect();
        let shows = |right: &Arrangement| {
            right.values().zip(&faces).all(|(half, face)| face.is_none_or(|f| f == half.0))
        };
        let judged =
            verify(&Puzzle::Pips(board.clone(), None), &Position::Faces(faces.clone()), Budget::default());
        assert_eq!(
            judged.result,
            expected_standing(all.iter().any(shows), !faces.contains(&None)),
            "{board:?} {faces:?}"
        );
        judged.result
    }
}

#[test]
fn positions_are_judged_as_the_whole_solution_set_says() {
    let mut random = ChaCha8Rng::seed_from_u64(12);
    let mut standings = BTreeSet::new();
    for _ in 0..3000 {
        let board = random_board(4, &mut random);
        let mut all = BTreeSet::new();
        brute_force(&board, &mut Vec::new(), &mut all);
        let test = PositionTest {
            board: &board,
            all: &all,
            sources: &pips::solve(&board, 3, &Options::default()).found,
            filled_share: [1.0, 0.5][random.random_range(0..2)],
            wrong_share: [0.0, 0.3][random.random_range(0..2)],
        };
        standings.insert(("dominoes", test.check_dominoes(&mut random)));
        standings.insert(("faces", test.check_faces(&mut random)));
    }
    assert_eq!(standings.len(), 6);
}
