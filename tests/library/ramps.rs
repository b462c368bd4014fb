//! Effort, and the ramps that are built on it.

use pipsmith::of::Marker;
use pipsmith::{ErrorKind, Level, Pipes, Pips, Puzzle, Recipe};

use crate::limits;

fn efforts<K: Marker>(puzzles: &[Puzzle<K>]) -> Vec<f64> {
    puzzles.iter().map(|puzzle| puzzle.effort().unwrap()).collect()
}

fn median_effort<K: Marker>(recipe: Recipe<K>) -> f64 {
    let mut efforts = efforts(&recipe.batch(1, 0..11).make(&limits()).unwrap());
    efforts.sort_by(f64::total_cmp);
    efforts[5]
}

fn rises(efforts: impl IntoIterator<Item = f64>) -> bool {
    efforts.into_iter().is_sorted_by(|first, second| first < second)
}

#[test]
fn effort_rises_with_level_and_with_size() {
    let pipes = |size, level| median_effort(Pipes::recipe().size(size).difficulty(level));
    let pips = |dominoes, level| median_effort(Pips::recipe().dominoes(dominoes).difficulty(level));
    assert!(rises(Level::ALL.iter().map(|&level| pipes(10, level))));
    assert!(rises(Level::ALL.iter().map(|&level| pips(10, level))));
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        assert!(rises([7, 12, 30].map(|size| pipes(size, level))), "{level}");
        assert!(rises([6, 9, 14].map(|dominoes| pips(dominoes, level))), "{level}");
    }
}

#[track_caller]
fn assert_smooth<K: Marker>(pack: &[Puzzle<K>]) {
    let efforts = efforts(pack);
    assert!(efforts.len() == 100 && efforts[99] >= 10.0 * efforts[0], "{efforts:?}");
    assert!(efforts.is_sorted_by(|first, second| first < second && *second <= 1.25 * first), "{efforts:?}");
    assert_eq!(pack[0].level(), Some(Level::Easy));
    for &level in Level::ALL {
        assert_eq!(pack.iter().filter(|puzzle| puzzle.level() == Some(level)).count(), 25, "{level}");
    }
    for puzzle in pack.iter().step_by(9) {
        assert_eq!(&puzzle.regenerate(&limits()).unwrap(), puzzle);
        assert_eq!(Some(puzzle.grade(&limits()).unwrap().effort), puzzle.effort());
    }
}

#[test]
fn a_ramp_climbs_far_in_small_steps() {
    for seed in 0..4 {
        assert_smooth(&Pipes::recipe().size(4).ramp_to(12, 12).make(seed, 100, &limits()).unwrap());
    }
    assert_smooth(&Pips::recipe().dominoes(4).ramp_to(14).make(1, 100, &limits()).unwrap());
}

#[test]
fn the_seed_alone_fixes_a_ramp() {
    let ramp = Pipes::recipe().size(4).difficulties([Level::Medium, Level::Easy]).ramp_to(9, 6);
    let pack = |seed, threads| ramp.make(seed, 30, &limits().threads(threads)).unwrap();
    assert!(pack(1, 1) == pack(1, 3) && pack(1, 1) != pack(2, 1));
    assert!(pack(1, 1).iter().all(|board| board.level() <= Some(Level::Medium) && board.tiles().len() <= 54));
}

#[test]
fn a_ramp_that_cannot_be_made_says_why() {
    let kind = |ramp: pipsmith::Ramp<_>, count| ramp.make(1, count, &limits()).unwrap_err().kind();
    let from = |size| Pipes::recipe().size(size).difficulty(Level::Easy);
    assert_eq!(kind(from(2).ramp(), 5), ErrorKind::Impossible);
    assert_eq!(kind(from(4).ramp_to(5000, 5000), 5), ErrorKind::Refused);
    assert_eq!(kind(from(4).ramp_to(9, 9), 10_001), ErrorKind::Refused);
    let starved = from(9).difficulty(Level::Hard).ramp().make(1, 5, &limits().budget(1));
    assert_eq!(starved.unwrap_err().kind(), ErrorKind::OutOfBudget);
}
