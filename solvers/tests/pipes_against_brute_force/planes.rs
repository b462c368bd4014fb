//! The bit planes, at the sizes where a run or a band ends.

use std::collections::BTreeSet;

use pipsmith_puzzles::pipes::{Lattice, Layout};
use pipsmith_solvers::{Options, Rule, Rules, pipes};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::assert_agrees;
use crate::boards::regular_board;
use crate::naive::brute_force_by_columns;

/// The planes store 32 cells to a run, in 8 bands of rows.
const WIDTHS_NEAR_A_RUN: [u32; 12] = [1, 2, 3, 30, 31, 32, 33, 34, 63, 64, 65, 97];

#[test]
fn the_bit_planes_match_brute_force_at_each_width_near_the_end_of_a_run() {
    let mut random = ChaCha8Rng::seed_from_u64(16);
    let mut verdicts = [0; 3];
    for width in WIDTHS_NEAR_A_RUN {
        // Two rows that wrap are joined twice over, and have too many solutions to list.
        for (height, wrap) in [(1, false), (1, true), (2, false), (3, false), (3, true)].repeat(6) {
            let board =
                regular_board(Layout::new(Lattice::Square, width, height, wrap).unwrap(), &mut random);
            let truth = brute_force_by_columns(&board);
            verdicts[truth.len().min(2)] += 1;
            assert_agrees(&board, &truth, Rules::FULL);
        }
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}

#[test]
fn the_bit_planes_match_the_propagator_at_each_size_near_the_end_of_a_run_or_a_band() {
    let mut random = ChaCha8Rng::seed_from_u64(17);
    // The planes run only under the full rules, so with one rule off, the propagator does all the work.
    let scalar = Options::default().with_rules(Rules::FULL.without(Rule::TwoEnds));
    let mut verdicts = BTreeSet::new();
    for (width, lattice) in
        WIDTHS_NEAR_A_RUN.into_iter().flat_map(|width| [(width, Lattice::Square), (width, Lattice::Hex)])
    {
        for height in [4, 7, 8, 9, 15, 16, 17, 25, 33] {
            for wrap in [false, true, true] {
                let board = regular_board(Layout::new(lattice, width, height, wrap).unwrap(), &mut random);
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
