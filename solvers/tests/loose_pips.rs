//! Large Pips boards with a planted solution and weak clues, on which a plain search thrashes.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, Domino, Region};
use pipsmith_solvers::{Options, Verdict, pips};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const WIDTH: usize = 8;

/// The planted dominoes lie end to end along the rows, and the regions run down the columns. About `exact_share`
/// of the regions are exact sums.
fn loose_board(dominoes: usize, exact_share: f64, random: &mut ChaCha8Rng) -> Board {
    let set = (0..=9).flat_map(|low| (low..=9).map(move |high| Domino(low, high)));
    let mut tray: Vec<Domino> = set.cycle().take(dominoes.max(55)).collect();
    tray.shuffle(random);
    tray.truncate(dominoes);
    let faces: Vec<u32> = tray.iter().flat_map(|domino| [domino.0, domino.1]).map(u32::from).collect();
    let mut order: Vec<usize> = (0..faces.len()).collect();
    order.sort_by_key(|&cell| cell % WIDTH);
    let regions = order.chunks(3).map(|cells| {
        let total: u32 = cells.iter().map(|&cell| faces[cell]).sum();
        let clue = match random.random_range(0..3) {
            _ if random.random_bool(exact_share) => Clue::Sum(total),
            0 => Clue::Less(total + random.random_range(1..4)),
            1 if total > 3 => Clue::Greater(total - random.random_range(1..4)),
            _ => Clue::Empty,
        };
        Region::new(
            cells.iter().map(|&cell| Cell::new((cell / WIDTH) as u32, (cell % WIDTH) as u32)).collect(),
            clue,
        )
    });
    Board::new(regions.collect(), tray).unwrap()
}

#[test]
fn loose_boards_get_a_verdict_and_valid_solutions_on_the_default_budget() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for dominoes in [40, 48, 56, 64].repeat(6) {
        for exact_share in [0.0, 0.3] {
            let board = loose_board(dominoes, exact_share, &mut random);
            let checked = pips::check(&board, &Options::default());
            assert_eq!(checked.verdict, Verdict::Multiple, "{board:?}");
            assert!(checked.solutions.iter().all(|solution| board.verify(solution).is_ok()));
            assert!(checked.ambiguous.len() > dominoes, "{board:?}");
            assert_eq!(pips::solve(&board, 3, &Options::default()).found.len(), 3);
        }
    }
}
