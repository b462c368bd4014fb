//! The options that order a puzzle by feel: density, effort, needed rules, the length of moves, the mix and the style.

use pipsmith::of::Marker;
use pipsmith::{
    Clue, Error, ErrorKind, Grid, Hint, Level, Pipes, Pips, PipsStyle, Puzzle, Recipe, Rule, Verdict,
};

use crate::limits;

fn make<K: Marker>(recipe: &Recipe<K>, count: u64) -> Vec<Puzzle<K>> {
    let puzzles =
        recipe.batch(1, 0..count).make(&limits()).unwrap_or_else(|error| panic!("{recipe:?}: {error}"));
    for puzzle in &puzzles {
        assert_eq!(puzzle.check(&limits()).verdict, Verdict::Unique);
        assert_eq!(puzzle.level(), Some(puzzle.grade(&limits()).unwrap().level));
    }
    assert_eq!(puzzles[0].regenerate(&limits()).unwrap(), puzzles[0]);
    puzzles
}

fn walkthrough<K: Marker>(puzzle: &Puzzle<K>) -> Vec<Hint> {
    puzzle.moves(&limits()).unwrap().map(Result::unwrap).collect()
}

/// For each move that needs the board's level, the share of the tiles that are settled before it.
fn hard_moves(board: &Pipes) -> Vec<f64> {
    let moves = walkthrough(board);
    let settled_before = |nth: usize| moves[..nth].iter().map(|hint| hint.cells.len()).sum::<usize>() as f64;
    let is_hard = |&nth: &usize| moves[nth].steps.iter().any(|step| Some(step.rule.level()) == board.level());
    (0..moves.len()).filter(is_hard).map(|nth| settled_before(nth) / settled_before(moves.len())).collect()
}

fn named_options(error: &Error) -> Vec<&str> {
    error.option().into_iter().chain(error.conflicts().iter().map(String::as_str)).collect()
}

#[test]
fn a_default_hard_board_is_hard_early_and_often() {
    for board in make(&Pipes::recipe().size(15).difficulty(Level::Hard), 20) {
        let moves = hard_moves(&board);
        assert!(moves.len() >= 8 && moves[0] < 0.5, "{moves:?}");
    }
}

#[test]
fn a_density_is_met_on_every_lattice_and_with_walls_holes_and_shapes() {
    let lattices = Grid::ALL.iter().map(|&grid| Pipes::recipe().size(11).grid(grid));
    let plain = || Pipes::recipe().size(14);
    let others = [
        plain().wrap(true),
        plain().walls(0.1),
        plain().holes(0.08),
        plain().size(18).shape("heart".parse().unwrap()),
    ];
    for recipe in lattices.chain(others) {
        for (level, density) in [(Level::Medium, 6.0), (Level::Hard, 3.0), (Level::Expert, 1.0)] {
            let board = &make(&recipe.clone().difficulty(level).density(density), 1)[0];
            let tiles = board.tiles().iter().filter(|tile| tile.code() != 0).count();
            assert!(100.0 * hard_moves(board).len() as f64 >= density * tiles as f64, "{recipe:?} {level}");
        }
    }
}

#[test]
#[ignore = "takes half a minute"]
fn a_default_density_that_is_hard_to_reach_does_not_use_up_the_budget() {
    let triangles = Pipes::recipe().size(30).wrap(true).grid(Grid::Triangular);
    make(&triangles.difficulties([Level::Medium, Level::Hard, Level::Expert]), 6);
}

#[test]
fn a_large_board_has_no_density_unless_asked() {
    let recipe = Pipes::recipe().size(41).difficulty(Level::Hard);
    let [default, sparse] =
        [recipe.clone(), recipe.density(0.0)].map(|recipe| recipe.make(1, &limits()).unwrap());
    assert_eq!(default.tiles(), sparse.tiles());
}

#[test]
fn the_shares_of_straights_and_tees_hold_at_every_level() {
    for (straights, tees) in [(0.0, 0.3), (0.4, 0.15), (0.1, 0.35)] {
        let recipe = Pipes::recipe().size(12).straights(straights).tees(tees);
        for board in make(&recipe.difficulties([Level::Easy, Level::Medium, Level::Hard]), 3) {
            let share = |is: fn(u8) -> bool| {
                board.tiles().iter().filter(|tile| is(tile.code())).count() as f64 / 144.0
            };
            assert!((share(|code| code == 5 || code == 10) - straights).abs() < 0.015);
            assert!((share(|code| code.count_ones() == 3) - tees).abs() < 0.015);
        }
    }
}

#[test]
fn default_hard_pips_are_alike_in_effort_and_have_no_long_move() {
    let puzzles = make(&Pips::recipe().difficulty(Level::Hard), 100);
    let mut efforts: Vec<f64> = puzzles.iter().map(|puzzle| puzzle.effort().unwrap()).collect();
    efforts.sort_by(f64::total_cmp);
    assert!(efforts[90] <= 2.0 * efforts[10], "{efforts:?}");
    let longest =
        |puzzle| walkthrough(puzzle).iter().map(|hint| hint.text.split_whitespace().count()).max().unwrap();
    let mut words: Vec<usize> = puzzles.iter().map(longest).collect();
    words.sort_unstable();
    assert!(words[50] <= 150 && words[99] <= 260, "{words:?}");
}

#[test]
fn no_move_has_more_steps_than_asked_and_none_lifts_the_default() {
    fn most_steps<K: Marker>(recipe: Recipe<K>, count: u64) -> usize {
        make(&recipe, count).iter().flat_map(walkthrough).map(|hint| hint.steps.len()).max().unwrap()
    }
    let hard = || Pips::recipe().difficulty(Level::Hard);
    assert!(most_steps(hard().max_steps(5), 5) <= 5);
    assert!(most_steps(hard().max_steps(None), 30) > 11);
    assert!(most_steps(Pipes::recipe().size(8).difficulty(Level::Hard).max_steps(6), 10) <= 6);
}

#[test]
fn an_effort_is_reached_far_from_the_usual_one() {
    fn assert_reached<K: Marker>(recipe: Recipe<K>, least: f64, most: f64) {
        for puzzle in make(&recipe.effort(least..=most), 3) {
            assert!((least..=most).contains(&puzzle.grade(&limits()).unwrap().effort));
        }
    }
    assert_reached(Pips::recipe().difficulty(Level::Hard), 200.0, 210.0);
    assert_reached(Pips::recipe().difficulty(Level::Easy), 50.0, 55.0);
    assert_reached(Pips::recipe(), 15.0, 16.0);
    assert_reached(Pipes::recipe().size(10).difficulty(Level::Hard), 1400.0, 1450.0);
    assert_reached(Pipes::recipe().size(10), 200.0, 205.0);
}

fn assert_needed<K: Marker>(recipe: Recipe<K>, rule: Rule) {
    let grade = make(&recipe.needs(rule), 1)[0].grade(&limits()).unwrap();
    assert!(grade.rules.contains_key(&rule) && grade.level == rule.level(), "{rule}");
}

#[test]
fn every_rule_can_be_required() {
    let shared = [Rule::WhatIf, Rule::LongWhatIf];
    for rule in
        [Rule::Edges, Rule::TwoEnds, Rule::Loop, Rule::Island, Rule::NestedWhatIf].into_iter().chain(shared)
    {
        assert_needed(Pipes::recipe().size(9).wrap(true), rule);
    }
    for rule in [Rule::Region, Rule::Cell, Rule::Domino, Rule::Tray, Rule::Leftover, Rule::Parity]
        .into_iter()
        .chain(shared)
    {
        assert_needed(Pips::recipe(), rule);
    }
}

#[test]
#[ignore = "takes a minute"]
fn pips_can_be_required_to_need_nested_what_ifs() {
    assert_needed(Pips::recipe(), Rule::NestedWhatIf);
}

#[test]
fn a_ramp_with_a_needed_rule_starts_at_the_level_of_that_rule() {
    let ramp = Pips::recipe().dominoes(6).needs(Rule::WhatIf).ramp().make(1, 2, &limits()).unwrap();
    assert!(ramp.iter().all(|puzzle| puzzle.level() >= Some(Level::Hard)));
}

#[test]
fn dominosa_is_mostly_single_sums_at_every_level() {
    let recipe = Pips::recipe().style(PipsStyle::Dominosa).difficulties(Level::ALL.iter().copied());
    for puzzle in make(&recipe, 8) {
        let regions = puzzle.regions();
        let givens =
            regions.iter().filter(|region| region.cells.len() == 1 && matches!(region.clue, Clue::Sum(_)));
        assert!(10 * givens.count() >= 7 * 2 * puzzle.dominoes().len());
        assert!(puzzle.dominoes().iter().all(|domino| domino.0 != domino.1));
    }
}

#[test]
fn what_cannot_be_met_is_refused_by_name() {
    let pipes = |level| Pipes::recipe().size(10).difficulty(level);
    let cases = [
        (pipes(Level::Easy).density(3.0).validate(), vec!["density", "difficulty"]),
        (pipes(Level::Hard).density(50.0).validate(), vec!["density", "difficulty"]),
        (pipes(Level::Hard).density(f64::NAN).validate(), vec!["density"]),
        (pipes(Level::Hard).effort(10.0..=20.0).validate(), vec!["effort", "size"]),
        (pipes(Level::Hard).effort(900.0..=800.0).validate(), vec!["effort"]),
        (pipes(Level::Easy).needs(Rule::Loop).validate(), vec!["needs", "difficulty"]),
        (pipes(Level::Hard).needs(Rule::Parity).validate(), vec!["needs"]),
        (pipes(Level::Easy).straights(0.5).tees(0.3).validate(), vec!["straights", "tees"]),
        (Pips::recipe().dominoes(10).effort(0.0..=20.0).validate(), vec!["effort", "dominoes"]),
        (Pips::recipe().difficulty(Level::Hard).effort(0.0..=10.0).validate(), vec!["effort"]),
        (Pips::recipe().max_steps(0).validate(), vec!["max-steps"]),
        (Pips::recipe().difficulty(Level::Expert).max_steps(9).validate(), vec!["max-steps"]),
        (pipes(Level::Hard).max_steps(3).validate(), vec!["max-steps"]),
        (Pips::recipe().raw(true).needs(Rule::Tray).validate(), vec!["needs", "raw"]),
        (Pips::recipe().style(PipsStyle::Dominosa).theme(3).validate(), vec!["style", "theme"]),
    ];
    for (result, options) in cases {
        assert_eq!(named_options(&result.unwrap_err()), options);
    }
    let unreachable = pipes(Level::Hard).size(6).walls(0.3).density(15.0).make(1, &limits()).unwrap_err();
    assert!([ErrorKind::Impossible, ErrorKind::OutOfBudget].contains(&unreachable.kind()));
    assert!(unreachable.to_string().contains("density"), "{unreachable}");
}
