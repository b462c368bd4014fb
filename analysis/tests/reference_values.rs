//! Checks the experiments against values that were found independently.

use pipsmith_analysis::{BiasRow, Enumeration, PuzzleKind, Study, Table, ambiguous_boards};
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
        assert!((0.004..0.008).contains(&row.decay_per_cell.unwrap()));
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
