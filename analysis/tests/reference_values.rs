//! Checks the experiments against values that were found independently.

use std::collections::{HashMap, HashSet};

use pipsmith_analysis::{
    BiasRow, Enumeration, FactorValues, Law, PatternStudy, PuzzleKind, Study, Table, ambiguous_boards, trees,
};
use pipsmith_generators::pipes::Sampler;
use pipsmith_puzzles::Puzzle;
use pipsmith_puzzles::pipes::{Lattice, Layout, Tile};
use pipsmith_solvers::{Budget, RuleSet};

fn square(width: u32, height: u32, wrap: bool) -> Layout {
    Layout::new(Lattice::Square, width, height, wrap).unwrap()
}

fn counts(side: u32, wrap: bool) -> String {
    let row = Enumeration::of(square(side, side, wrap), Budget::default(), &|_| ()).unwrap();
    [Some(row.solutions), row.puzzles, row.unique, row.classes]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

fn bias(study: &Study) -> Vec<BiasRow> {
    let Table::Bias(rows) = study.run(&|_| ()).unwrap() else { panic!() };
    rows
}

#[test]
fn enumeration() {
    assert_eq!(counts(2, false), "4 4 4 1");
    assert_eq!(counts(3, false), "176 176 176 24");
    assert_eq!(counts(4, false), "76464 76308 76152 9607");
    assert_eq!(counts(5, false), "321377024");
    assert_eq!(counts(6, false), "13010540239488");
    assert_eq!(counts(3, true), "9936 5688 1944 143");
    let ambiguous = ambiguous_boards(square(4, 3, false), Budget::default(), &|_| ()).unwrap();
    let ids: Vec<_> = ambiguous.map(|board| Puzzle::Pipes(board, None).id()).collect();
    assert_eq!(ids, [Puzzle::Pipes("4x3:89c83eb61634".parse().unwrap(), None).id()]);
}

#[test]
#[ignore = "takes half a minute"]
fn enumeration_of_the_largest_tori() {
    assert_eq!(counts(4, true), "27409728 15436640 8247616 214457");
    assert_eq!(counts(5, true), "697343709600");
}

#[test]
fn only_the_exact_samplers_pass_for_uniform() {
    for row in bias(&Study::sampler_bias(square(3, 3, false), 60_000, 1)) {
        let (low, high, p_value) = (row.low.unwrap(), row.high.unwrap(), row.p_value.unwrap());
        match &*row.sampler {
            "wilson" => assert!(low < 0.0082 && 0.0082 < high && p_value < 1e-9, "{row:?}"),
            "dfs-rows" => assert!(low < 0.2133 && 0.2133 < high, "{row:?}"),
            "dfs" => assert!(low > 0.005 && p_value < 1e-9, "{row:?}"),
            _ => assert!(high < 0.001 && p_value > 0.001, "{row:?}"),
        }
    }
}

#[test]
fn the_chain_is_uniform_on_a_torus_on_hexagons_and_among_unique_puzzles() {
    let studies = [
        Study::sampler_bias(square(3, 3, true), 60_000, 1),
        Study::sampler_bias(Layout::new(Lattice::Hex, 3, 3, false).unwrap(), 30_000, 1),
        Study::repair_bias(square(3, 3, true), 15_000, 1),
    ];
    for study in studies {
        let chain = bias(&study).into_iter().find(|row| row.sampler.starts_with("chain")).unwrap();
        assert!(chain.p_value.unwrap() > 0.001, "{chain:?}");
    }
}

#[test]
fn at_10x10_the_chain_has_the_tile_shares_of_the_exact_sampler_and_wilson_does_not() {
    let rows = bias(&Study::sampler_bias(square(10, 10, false), 4000, 1));
    let p_value = |name: &str| rows.iter().find(|row| row.sampler == name).unwrap().share_p_value.unwrap();
    assert!(p_value("wilson-exact") > 0.01 && p_value("wilson") < 1e-6, "{rows:?}");
}

#[test]
fn uniqueness_of_raw_boards() {
    let Table::Uniqueness(rows) =
        Study::uniqueness(PuzzleKind::Pipes, &[5, 10, 15], 4000, 1).run(&|_| ()).unwrap()
    else {
        panic!()
    };
    for (row, reference) in rows.iter().zip([0.975, 0.744, 0.722, 0.445, 0.360, 0.182]) {
        assert!(row.low - 0.015 < reference && reference < row.high + 0.015, "{row:?}");
        assert!(row.decay_low < Some(0.0075) && row.decay_high > Some(0.0069), "{row:?}");
    }
}

#[test]
fn censored_runs_stay_in_the_sample() {
    let run = |budget| match Study::difficulty(PuzzleKind::Pipes, &[20], &[RuleSet::Basic], 200, 1)
        .budget(budget)
        .run(&|_| ())
        .unwrap()
    {
        Table::Difficulty(mut rows) => rows.pop().unwrap(),
        _ => panic!(),
    };
    let (whole, cut) = (run(Budget::default()), run(Budget::default().with_node_limit(Some(600))));
    assert!((6..=13).contains(&whole.p50.unwrap()) && whole.p_value.unwrap() < 1e-6, "{whole:?}");
    assert!(cut.censored > 2 && cut.p99.is_none() && cut.p50 >= whole.p50 && cut.samples == 200, "{cut:?}");
}

#[test]
fn too_few_samples_give_the_true_noise_floor_and_no_estimate() {
    let row = &bias(&Study::sampler_bias(square(4, 4, false), 5000, 1).sampler(Sampler::WilsonExact))[0];
    assert!(
        (row.noise_floor.unwrap() - 2.77).abs() < 0.005 && (row.kl.unwrap() - 2.77).abs() < 0.02,
        "{row:?}"
    );
    assert_eq!(
        [row.kl_corrected, row.low, row.high, row.puzzles_corrected, row.reweighted_corrected],
        [None; 5]
    );
    assert_eq!(row.samples_needed, Some(5 * 76464));
}

#[test]
fn over_many_seeds_the_intervals_of_real_samplers_cover_their_exact_divergence() {
    for (sampler, truth) in [(Sampler::WilsonExact, 0.0), (Sampler::DfsRows, 0.2133)] {
        let covers = |&seed: &u64| {
            let row = &bias(&Study::sampler_bias(square(3, 3, false), 3000, seed).sampler(sampler))[0];
            (row.low.unwrap()..=row.high.unwrap()).contains(&truth)
        };
        let covered = (0..300).filter(covers).count();
        assert!((275..=296).contains(&covered), "{sampler}: {covered} of 300");
    }
}

/// The exact divergence of `dfs-rows`, which picks uniformly among the tiles that can be completed to a tree, one
/// cell at a time. `trees` share their tiles before `cell`, and `chance` is the probability of that prefix.
fn divergence_by_rows(trees: &[Vec<u8>], cell: usize, chance: f64, all: f64) -> f64 {
    if trees.len() == 1 {
        return chance * (chance * all).ln();
    }
    let groups: Vec<_> = trees.chunk_by(|a, b| a[cell] == b[cell]).collect();
    groups.iter().map(|group| divergence_by_rows(group, cell + 1, chance / groups.len() as f64, all)).sum()
}

#[test]
fn dfs_rows_has_the_chances_of_its_definition_where_it_meets_dead_ends_too() {
    let hexagons = Layout::new(Lattice::Hex, 3, 3, false).unwrap();
    for layout in [square(3, 3, false), square(4, 3, false), square(3, 3, true), hexagons] {
        let mut trees = Vec::new();
        let list = |tiles: &[Tile]| trees.push(Vec::from_iter(tiles.iter().map(|tile| tile.code())));
        pipsmith_solvers::pipes::for_each_tree(layout, &[], &mut Budget::default().start(u64::MAX), list)
            .unwrap();
        trees.sort_unstable();
        let truth = divergence_by_rows(&trees, 0, 1.0, trees.len() as f64);
        let row = &bias(&Study::sampler_bias(layout, 400_000, 1).sampler(Sampler::DfsRows))[0];
        assert!((row.kl_corrected.unwrap() - truth).abs() < 0.005, "{layout}: {truth}, {row:?}");
    }
}

#[test]
fn the_share_of_trees_with_no_cross_is_that_of_the_exact_counts() {
    let Table::Crosses(rows) = Study::crosses(&[3, 4, 5], 50_000, 1).run(&|_| ()).unwrap() else { panic!() };
    let no_cross = [176.0, 9936.0, 76464.0, 27409728.0, 321377024.0, 697343709600.0];
    let all = [192.0, 11664.0, 100352.0, 42467328.0, 557568000.0, 1562500000000.0];
    assert_eq!(rows.len(), 6);
    for ((row, no_cross), all) in rows.iter().zip(no_cross).zip(all) {
        assert!((row.share - no_cross / all).abs() < row.high - row.low, "{row:?}");
    }
}

/// The smallest boards of each lattice that have a choice of trees, unwrapped and wrapped.
fn small_layouts(lattice: Lattice) -> Vec<Layout> {
    let of_wrap = |wrap| {
        let layouts = (1..6).flat_map(move |side| {
            [side, side + 1].map(|width| Layout::new(lattice, width, side, wrap).unwrap())
        });
        let tree_count =
            |&layout: &Layout| trees(layout, Budget::default()).map_or(0, |trees| trees.take(30_001).count());
        layouts.filter(|layout| layout.area() <= 40).find(|layout| (6..=30_000).contains(&tree_count(layout)))
    };
    let layouts: Vec<Layout> = [false, true].into_iter().filter_map(of_wrap).collect();
    assert!(!layouts.is_empty(), "{lattice}");
    layouts
}

#[test]
fn on_every_lattice_the_counts_are_those_of_the_listed_trees() {
    for layout in Lattice::ALL.iter().flat_map(|&lattice| small_layouts(lattice)) {
        let mut solutions = HashMap::new();
        let mut distinct = HashSet::new();
        for board in trees(layout, Budget::default()).unwrap().map(Result::unwrap) {
            assert!(board.verify(board.tiles()).is_ok() && distinct.insert(board.tiles().to_vec()));
            *solutions.entry(Puzzle::Pipes(board, None).id()).or_insert(0) += 1;
        }
        let row = Enumeration::of(layout, Budget::default(), &|_| ()).unwrap();
        let unique = solutions.values().filter(|&&count| count == 1).count();
        let counted = [Some(row.solutions), row.puzzles, row.unique]
            .map(|count| count.unwrap().parse::<usize>().unwrap());
        assert_eq!(counted, [distinct.len(), solutions.len(), unique], "{layout}");
        // Each class of solved boards lies within one class of puzzles, and a class of unique puzzles holds just one.
        let puzzle_classes: HashSet<_> = trees(layout, Budget::default())
            .unwrap()
            .map(|board| Puzzle::Pipes(board.unwrap(), None).symmetry_class())
            .collect();
        let classes: usize = row.classes.unwrap().parse().unwrap();
        assert!(
            if unique == distinct.len() {
                classes == puzzle_classes.len()
            } else {
                classes >= puzzle_classes.len()
            },
            "{layout}"
        );
    }
}

#[test]
fn on_every_lattice_the_exact_sampler_passes_for_uniform() {
    for layout in Lattice::ALL.iter().map(|&lattice| small_layouts(lattice)[0]) {
        let row = &bias(&Study::sampler_bias(layout, 20_000, 1).sampler(Sampler::WilsonExact))[0];
        assert!(row.p_value.unwrap() > 0.001, "{row:?}");
        assert!((row.ends + row.straights + row.corners + row.tees - 1.0).abs() < 1e-4, "{row:?}");
    }
}

#[test]
fn walls_and_holes_make_more_boards_unique() {
    let wrapped_share = |factors| {
        let study = Study::uniqueness(PuzzleKind::Pipes, &[20], 1000, 1).factors(factors);
        let Table::Uniqueness(rows) = study.run(&|_| ()).unwrap() else { panic!() };
        Vec::from_iter(rows.iter().filter(|row| row.wrap == Some(true)).map(|row| row.share))
    };
    let shares = [
        wrapped_share(FactorValues { walls: vec![0.0, 0.3], ..FactorValues::default() }),
        wrapped_share(FactorValues { holes: vec![0.3], ..FactorValues::default() }),
    ];
    for (share, reference) in shares.concat().into_iter().zip([0.04, 0.30, 0.86]) {
        assert!((share - reference).abs() < 0.06, "{shares:?}");
    }
}

#[test]
fn backtracks_grow_at_about_a_tenth_for_each_tile_of_the_side() {
    let study =
        Study::difficulty(PuzzleKind::Pipes, &[15, 20, 25, 30, 35, 40, 45], &[RuleSet::Basic], 300, 1);
    let fits = study.budget(Budget::default().with_node_limit(Some(50_000))).run(&|_| ()).unwrap().fits();
    let fit = |wrap, law| fits.iter().find(|fit| fit.wrap == Some(wrap) && fit.law == law).unwrap();
    for (wrap, reference) in [(false, 0.103), (true, 0.108)] {
        let side = fit(wrap, Law::ExponentialSide);
        assert!((side.low..side.high).contains(&reference), "{side:?}");
    }
    assert!(fit(false, Law::ExponentialArea).p_value < 0.001);
    assert!(fit(true, Law::ExponentialSide).chi_squared < fit(true, Law::Power).chi_squared);
}

#[test]
fn a_small_budget_never_gives_a_wrong_quantile_or_a_false_difference() {
    let run = |nodes| {
        let study = Study::difficulty(PuzzleKind::Pipes, &[6, 20], RuleSet::ALL, 60, 1);
        let Table::Difficulty(rows) =
            study.budget(Budget::default().with_node_limit(nodes)).run(&|_| ()).unwrap()
        else {
            panic!()
        };
        rows
    };
    let whole = run(None);
    for (cut, whole) in [1, 30, 100].into_iter().flat_map(|nodes| run(Some(nodes)).into_iter().zip(&whole)) {
        assert!(
            cut.p50.is_none_or(|_| cut.p50 == whole.p50) && cut.p90.is_none_or(|_| cut.p90 == whole.p90),
            "{cut:?}"
        );
        assert!(cut.p50_low <= whole.p50_low && cut.p90_low <= whole.p90_low, "{cut:?}");
        assert!(
            cut.wrapped_harder.zip(whole.wrapped_harder).is_none_or(|(a, b)| (a - b).abs() < 0.03),
            "{cut:?}"
        );
    }
}

#[test]
fn the_commonest_ambiguity_is_a_square_of_ends_and_tees() {
    let study =
        PatternStudy::new(square(30, 30, true), &FactorValues::default(), None, 600, 1, Budget::default());
    let [all, first, second, ..] = &study.run(2, &|_| ()).unwrap()[..] else { panic!() };
    assert!(all.low < 0.0067 && all.high > 0.0065, "{all:?}");
    assert!(
        [first.end_count, first.tee_count] == [Some(2); 2] && (first.share.unwrap() - 0.37).abs() < 0.03,
        "{first:?}"
    );
    assert!(
        [second.end_count, second.tee_count] == [Some(1), Some(3)]
            && (second.share.unwrap() - 0.1).abs() < 0.02,
        "{second:?}"
    );
    assert!(
        first.picture.len() == 4 && first.picture.iter().all(|tile| tile.solutions[0] != tile.solutions[1])
    );
}
