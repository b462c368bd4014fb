//! `canonical_id` and `exclude`, which keep a test set apart from a training set.

use std::collections::BTreeSet;

use pipsmith::of::Marker;
use pipsmith::{ErrorKind, Grid, Level, Pipes, Pips, Puzzle, Recipe};

use crate::limits;

fn canonical_ids<K: Marker>(puzzles: &[Puzzle<K>]) -> BTreeSet<String> {
    puzzles.iter().map(Puzzle::canonical_id).collect()
}

#[test]
fn turned_mirrored_and_shifted_copies_share_a_canonical_id() {
    let classes: [&[&str]; 4] = [
        &["3x2:9549d4", "3x2:45c4d9", "2x3:99e588"],
        &["3x3w:159b3e114", "3x3w:5913eb141", "3x3w:114159b3e"],
        &[
            "ABB\n..-\n\nA 1\nB =\n\n14 42",
            "XXY\n-..\n\nX =\nY 1\n\n24 41",
            "A.\nB.\nB-\n\nA 1\nB =\n\n14 42",
        ],
        &["BBA\n..-\n\nA 1\nB =\n\n14 42"],
    ];
    let mut seen = BTreeSet::new();
    for copies in classes {
        let puzzles: Vec<Puzzle> = copies.iter().map(|text| text.parse().unwrap()).collect();
        assert_eq!(BTreeSet::from_iter(puzzles.iter().map(Puzzle::id)).len(), copies.len());
        assert_eq!(canonical_ids(&puzzles).len(), 1, "{copies:?}");
        assert!(seen.insert(puzzles[0].canonical_id()));
    }
}

fn assert_kept_apart<K: Marker>(recipe: Recipe<K>, count: u64) {
    let make = |recipe: &Recipe<K>, seed| recipe.batch(seed, 0..count).make(&limits()).unwrap();
    let training = make(&recipe, 1);
    for seed in [1, 2] {
        let test = make(&recipe.clone().exclude(&training), seed);
        assert!(canonical_ids(&test).is_disjoint(&canonical_ids(&training)), "{recipe:?}");
        assert!(test.iter().all(|puzzle| puzzle.regenerate(&limits()).unwrap() == *puzzle));
    }
}

#[test]
fn no_copy_of_an_excluded_puzzle_is_made() {
    // Boards this small repeat by chance.
    let small = Pipes::recipe().size(3).unique(true);
    let [first, second] = [1, 2].map(|seed| canonical_ids(&small.batch(seed, 0..8).make(&limits()).unwrap()));
    assert!(!first.is_disjoint(&second));
    assert_kept_apart(small.clone(), 8);
    assert_kept_apart(small.distinct(true), 5);
    for &grid in Grid::ALL {
        assert_kept_apart(Pipes::recipe().size(4).grid(grid).wrap(true), 3);
    }
    assert_kept_apart(Pips::recipe().difficulty(Level::Easy), 5);
}

#[test]
fn excluding_every_board_of_a_size_is_refused() {
    let tiny = Pipes::recipe().size(2);
    let only = tiny.make(1, &limits()).unwrap();
    let error = tiny.exclude([&only]).make(2, &limits()).unwrap_err();
    assert_eq!((error.kind(), error.option()), (ErrorKind::Impossible, Some("exclude")));
}
