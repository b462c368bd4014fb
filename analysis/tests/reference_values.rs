//! The experiments against values found independently.

use pipsmith_analysis::{BiasRow, Enumeration, Study, Subject, Table, ambiguous_boards};
use pipsmith_puzzles::Puzzle;
use pipsmith_puzzles::pipes::{Grid, Layout};
use pipsmith_solvers::{Budget, RuleSet};

fn square(width: u32, height: u32, wrap: bool) -> Layout {
    Layout::new(Grid::Square, width, height, wrap).unwrap()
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
fn enumeration_of_large_tori() {
    assert_eq!(counts(4, true), "27409728 15436640 8247616 214457");
    assert_eq!(counts(5, true), "697343709600");
}

#[test]
fn only_the_exact_samplers_pass_for_uniform() {
    for row in bias(&Study::sampler_bias(square(3, 3, false), 60_000, 1)) {
        let (low, high, p_value) = (row.low.unwrap(), row.high.unwrap(), row.p_value.unwrap());
        match &*row.sampler {
            "wilson" => assert!(low < 0.0082 && 0.0082 < high && p_value < 1e-9, "{row:?}"),
            "dfs" => assert!(low > 0.005 && p_value < 1e-9, "{row:?}"),
            _ => assert!(high < 0.001 && p_value > 0.001, "{row:?}"),
        }
    }
}

#[test]
fn the_chain_is_uniform_on_a_torus_on_hexagons_and_among_unique_puzzles() {
    let studies = [
        Study::sampler_bias(square(3, 3, true), 60_000, 1),
        Study::sampler_bias(Layout::new(Grid::Hex, 3, 3, false).unwrap(), 30_000, 1),
        Study::repair_bias(square(3, 3, true), 15_000, 1),
    ];
    for study in studies {
        let chain = bias(&study).pop().unwrap();
        assert!(chain.sampler.starts_with("chain") && chain.p_value.unwrap() > 0.001, "{chain:?}");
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
        Study::uniqueness(Subject::Pipes, &[5, 10, 15], 4000, 1).run(&|_| ()).unwrap()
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
    let run = |budget| match Study::difficulty(Subject::Pipes, &[20], &[RuleSet::Basic], 200, 1)
        .budget(budget)
        .run(&|_| ())
        .unwrap()
    {
        Table::Difficulty(mut rows) => rows.pop().unwrap(),
        _ => panic!(),
    };
    let (whole, cut) = (run(Budget::default()), run(Budget::nodes(600)));
    assert!((6..=13).contains(&whole.p50.unwrap()) && whole.p_value.unwrap() < 1e-6, "{whole:?}");
    assert!(cut.censored > 2 && cut.p99.is_none() && cut.p50 >= whole.p50 && cut.samples == 200, "{cut:?}");
}
