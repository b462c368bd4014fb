//! Recipes, batches, and making a puzzle again from its record.

use pipsmith::{ErrorKind, Format, Grid, Level, Method, Pipes, Pips, Puzzle, Sampler};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use crate::limits;

#[test]
fn every_record_regenerates_from_its_own_fields() {
    let hexagons = Pipes::recipe()
        .width(4)
        .height(3)
        .grid(Grid::Hex)
        .wrap(true)
        .sampler(Sampler::Chain)
        .method(Method::Reject);
    let shaped =
        Pips::recipe().shape(".##\n###\n#..".parse().unwrap()).difficulties([Level::Easy, Level::Medium]);
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for recipe in [Pipes::recipe().size(3).distinct(true), hexagons] {
        puzzles.extend(recipe.batch(5, 0..15).make(&limits()).unwrap().into_iter().map(Puzzle::into_any));
    }
    for recipe in [Pips::recipe().dominoes(1).raw(true).distinct(true), shaped] {
        puzzles.extend(recipe.batch(5, 0..30).make(&limits()).unwrap().into_iter().map(Puzzle::into_any));
    }
    assert!(puzzles.iter().filter(|puzzle| puzzle.origin().unwrap().redraw > Some(0)).count() > 5);
    for puzzle in puzzles {
        for format in [Format::Jsonl, Format::Csv] {
            let stored: Puzzle = puzzle.write(format).unwrap().parse().unwrap();
            assert_eq!(stored.regenerate(&limits()).unwrap(), puzzle);
        }
        // The first release wrote no redraw.
        let mut record = serde_json::to_value(&puzzle).unwrap();
        record.as_object_mut().unwrap().remove("redraw");
        assert_eq!(serde_json::from_value::<Puzzle>(record).unwrap().regenerate(&limits()).unwrap(), puzzle);
    }
}

#[test]
fn a_puzzle_is_the_same_alone_in_a_batch_and_in_a_shard() {
    for distinct in [false, true] {
        let recipe = Pipes::recipe().size(3).distinct(distinct);
        let all = recipe.batch(2, 0..12).make(&limits().threads(1)).unwrap();
        assert_eq!(recipe.batch(2, 0..12).make(&limits().threads(5)).unwrap(), all);
        assert_eq!(recipe.make_nth(2, 11, &limits()).unwrap(), all[11]);
        let shard = recipe.batch(2, 1..12).step_by(4).make(&limits()).unwrap();
        assert_eq!(shard, [1, 5, 9].map(|index| all[index].clone()));
    }
}

#[test]
fn a_callers_generator_decides_the_puzzle() {
    let mut random = ChaCha20Rng::seed_from_u64(1);
    let [first, second] = [(); 2].map(|()| Pipes::recipe().make_with(&mut random, &limits()).unwrap());
    assert_ne!(first.id(), second.id());
    assert_eq!(Pipes::recipe().make_with(&mut ChaCha20Rng::seed_from_u64(1), &limits()).unwrap(), first);
    assert_eq!(first.regenerate(&limits()).unwrap(), first);
}

#[test]
fn errors_name_options_and_never_flags() {
    let pipes = |recipe: pipsmith::PipesRecipe| recipe.make(1, &limits());
    let errors = [
        (pipes(Pipes::recipe().size(0)).unwrap_err(), "size"),
        (pipes(Pipes::recipe().size(1)).unwrap_err(), "size"),
        (pipes(Pipes::recipe().size(100).sampler(Sampler::WilsonExact)).unwrap_err(), "sampler"),
        (pipes(Pipes::recipe().size(301).wrap(true).sampler(Sampler::DfsRows)).unwrap_err(), "sampler"),
        (Pipes::recipe().size(2).distinct(true).make_nth(1, 9, &limits()).unwrap_err(), "count"),
        (Pipes::recipe().make_nth(1, u64::MAX, &limits()).unwrap_err(), "index"),
        (Pipes::recipe().make_nth(1, 1 << 48, &limits()).unwrap_err(), "index"),
        (Pipes::recipe().make_redraw(1, 0, 5001, &limits()).unwrap_err(), "redraw"),
        (Pips::recipe().dominoes(29).validate().unwrap_err(), "dominoes"),
        (Pips::recipe().shape("###".parse().unwrap()).validate().unwrap_err(), "shape"),
        (Pips::recipe().theme(99).validate().unwrap_err(), "theme"),
        (Pips::recipe().dominoes(9).max_size(4, 4).validate().unwrap_err(), "dominoes"),
        (Pips::recipe().raw(true).difficulty(Level::Easy).validate().unwrap_err(), "raw"),
        (crate::small_pips().write(Format::Net).unwrap_err(), "format"),
    ];
    for (error, option) in errors {
        assert!(error.option() == Some(option) && !error.to_string().contains("--"), "{error:?}");
    }
    let rejecting = Pipes::recipe().size(60).wrap(true).method(Method::Reject);
    let error = rejecting.make(1, &limits().budget(1000)).unwrap_err();
    assert!(error.kind() == ErrorKind::OutOfBudget && !error.to_string().contains("--"), "{error}");
}

#[test]
fn the_levels_of_one_seed_are_unrelated() {
    let [easy, medium] = [Level::Easy, Level::Medium]
        .map(|level| Pipes::recipe().size(12).difficulty(level).batch(1, 0..300).make(&limits()).unwrap());
    for (easy, medium) in easy.iter().zip(&medium) {
        let (easy, medium) = (easy.solution().unwrap(), medium.solution().unwrap());
        // Two unrelated trees agree on about an eighth of their tiles.
        assert!(3 * easy.iter().zip(&medium).filter(|(a, b)| a == b).count() < easy.len());
    }
}
