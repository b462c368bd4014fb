//! The front door, as a program that depends on it uses it.

mod answers;
mod feel;
mod games;
mod hints;
mod jobs;
mod limits;
mod making;
mod ramps;
mod replies;
mod rewards;
mod splits;
mod wording;
mod wrapping;

use pipsmith::{Limits, Pipes, Pips};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

fn random() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(1)
}

fn limits() -> Limits {
    Limits::default()
}

/// Its solution is `┌─╴` over `└─╴`.
fn unique_board() -> Pipes {
    "3x2:6ah1ca8".parse().unwrap()
}

fn ambiguous_board() -> Pipes {
    "4x3:89c83eb61634".parse().unwrap()
}

/// Its solution shows `1 4 4` over `. . 2`.
fn small_pips() -> Pips {
    "ABB\n..-\n\nA 1\nB =\n\n14 42".parse().unwrap()
}
