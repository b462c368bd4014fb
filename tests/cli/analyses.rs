//! The analyses, each compared with what other commands report for the same puzzles.

use serde_json::Value;

use crate::{TestDir, UNIQUE};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn kl_says_how_many_samples_an_estimate_needs() {
    let output =
        TestDir::new().run("gen analyze kl --size 4 --sampler wilson-exact --seed 1 -f jsonl").exits(0);
    let row = &output.says("use --samples 382320 or more").records()[0];
    assert!(row["kl_corrected"].is_null() && row["low"].is_null() && row["high"].is_null(), "{row}");
    assert!((number(&row["kl"]) / number(&row["noise_floor"]) - 1.0).abs() < 0.01, "{row}");
}

#[test]
fn a_pipes_flag_given_for_pips_is_ignored_with_a_warning() {
    for study in ["uniqueness", "difficulty", "effort"] {
        let plain = format!("gen analyze {study} pips --sizes 3 --samples 2 --seed 1 -f jsonl");
        let output = TestDir::new().run(&format!("{plain} --grid hex --sampler dfs")).exits(0);
        let output = output.says("--grid is only for Pipes").says("--sampler is only for Pipes");
        assert_eq!(output.records(), TestDir::new().run(&plain).records());
    }
}

#[test]
fn too_few_samples_give_no_bounds_and_no_test() {
    let output =
        TestDir::new().run("gen analyze difficulty pipes --sizes 9 --samples 5 --seed 1 -f jsonl").exits(0);
    assert_eq!(
        [output.column("p50_low"), output.column("p50_high"), output.column("p90_high")],
        [["null"; 4]; 3]
    );
    assert_eq!(output.column("p_value"), ["null"; 4]);
    let two = TestDir::new().run("gen analyze kl --samples 2 --seed 1 -f jsonl").exits(0);
    assert_eq!([two.column("p_value"), two.column("share_p_value")], [["null"; 5]; 2]);
}

#[test]
fn effort_rises_with_level_and_a_level_that_does_not_exist_gets_a_warning() {
    let dir = TestDir::new();
    let rows =
        dir.run("gen analyze effort pipes --sizes 7 --samples 30 --seed 1 -f jsonl").exits(0).records();
    for row in &rows[..4] {
        let made = dir.run(&format!("gen pipes -s 7 -d {} -n 41 --seed 2 -f jsonl", row["level"])).records();
        let mut efforts: Vec<f64> = made.iter().map(|puzzle| number(&puzzle["effort"])).collect();
        efforts.sort_by(f64::total_cmp);
        assert!((number(&row["p10"])..number(&row["p90"])).contains(&efforts[20]), "{row}");
    }
    assert!(rows[..4].is_sorted_by_key(|row| number(&row["p50"])));
    let tiny =
        dir.run("gen analyze effort pipes --sizes 2 --samples 2 --budget 20000 --seed 1 -f jsonl").exits(0);
    assert_eq!(tiny.says("not every puzzle was made").column("made")[..4], ["2", "0", "0", "0"]);
}

#[test]
fn the_gain_of_a_pass_is_the_geometric_mean_of_each_puzzles_own() {
    let dir = TestDir::new();
    dir.stdout_of("gen pips -d hard --dominoes 9 -n 5 --seed 1 -o five.jsonl");
    let table =
        |source: &str| dir.run(&format!("{source} | gen analyze passes - -f jsonl")).exits(0).records();
    let each: Vec<_> = (1..=5).map(|line| table(&format!("sed -n {line}p five.jsonl"))).collect();
    let all = table("cat five.jsonl");
    for pass in 1..all.len() {
        let gains = each.iter().map(|rows| number(&rows[pass - 1]["nodes"]) / number(&rows[pass]["nodes"]));
        let mean = gains.product::<f64>().powf(0.2);
        assert!((number(&all[pass]["gain"]) / mean - 1.0).abs() < 1e-5, "{}", all[pass]);
    }
    assert!(all[0]["gain"].is_null() && all.iter().any(|row| row["gain"].as_f64() > Some(1.2)));
    let cut = dir.run("gen analyze passes five.jsonl --budget 20 -f jsonl").says("leave those puzzles out");
    assert!(cut.records().iter().all(|row| row["compared"] == 0 && row["gain"].is_null()));
}

#[test]
fn hardness_has_the_counts_of_both_engines() {
    let dir = TestDir::new();
    dir.stdout_of("gen pips --raw --dominoes 7 -n 20 --seed 1 -o raw.jsonl");
    let rows = dir.run("gen analyze hardness raw.jsonl -f jsonl").exits(0).says("over 20 puzzles, the rank");
    let cover = dir.run("gen count raw.jsonl --engine cover -f jsonl");
    assert_eq!(rows.column("solutions"), cover.column("solutions"));
    assert_eq!(rows.column("nodes"), cover.column("nodes"));
    assert_eq!(rows.column("main_nodes"), dir.run("gen count raw.jsonl -f jsonl").column("nodes"));
}

#[test]
fn a_tree_is_drawn_with_a_branch_for_each_node_and_a_path_to_its_solution() {
    let dir = TestDir::new();
    dir.stdout_of("gen pips -d medium --dominoes 6 --seed 1 -o puzzle.jsonl");
    let stages = dir.run("gen analyze tree puzzle.jsonl -f jsonl").exits(0).records();
    let passes = dir.run("gen analyze passes puzzle.jsonl -f jsonl").records();
    for (stage, pass) in stages.iter().zip([&passes[0], &passes[passes.len() - 1]]) {
        assert_eq!(
            [&stage["nodes"], &stage["options"], &stage["solutions"]],
            [&pass["nodes"], &pass["options"], &1.into()]
        );
    }
    let svg = dir.stdout_of("gen analyze tree puzzle.jsonl -o tree.svg; cat tree.svg");
    let picture = roxmltree::Document::parse(&svg).unwrap();
    let lines = |colour, width: Option<&str>| -> Vec<usize> {
        let is_styled = |path: &roxmltree::Node| {
            path.attribute("stroke") == Some(colour)
                && width.is_none_or(|_| path.attribute("stroke-width") == width)
        };
        picture
            .descendants()
            .filter(is_styled)
            .map(|path| path.attribute("d").unwrap().matches('M').count())
            .collect()
    };
    assert_eq!(lines("#0072b2", Some("3")), [6, 6]);
    let dead: f64 = stages.iter().map(|stage| number(&stage["nodes"]) - 6.0).sum();
    assert!(dead > 10.0 && lines("#7b8794", None).iter().sum::<usize>() as f64 == dead);
    assert!(svg.contains(&format!("The matrix before the passes: {} options", stages[0]["options"])));
    dir.stdout_of("gen analyze tree puzzle.jsonl -o tree.png; head -c 4 tree.png | grep -aq PNG");
}

#[test]
fn a_tree_that_is_cut_short_empty_or_of_pipes_says_so() {
    let dir = TestDir::new();
    let huge = "gen pips --raw --dominoes 28 --seed 1 | gen analyze tree - --budget 200000 -o tree.svg; cat tree.svg";
    let output = dir.run(huge).exits(0).says("a tree is cut short").says("; cut short");
    assert!(output.stdout.len() < 3_000_000);
    dir.run(r"printf 'A.B\nA 1\nB 1\n11' | gen analyze tree - -f svg")
        .exits(0)
        .says("0 nodes, 0 dead ends, 0 solutions");
    dir.run(r"printf '# name: 象\nAA\nA 2\n11' | gen analyze tree - -o named.png")
        .exits(0)
        .says("with --font FILE");
    dir.run(&format!("gen analyze tree {UNIQUE} -o pipes.svg")).exits(2).says("is for Pips");
}

#[test]
fn solve_lists_the_chosen_options_of_a_cover_problem_as_they_were_typed() {
    let dir = TestDir::new();
    dir.write("coins.cover", "# Pay 5.\npay[5:5] | purse\n\npurse:red\npay=2 purse:red\npay=3 purse:blue\npay=3 purse:red\npay=5\n");
    let all = dir.run("gen solve coins.cover --all -f jsonl").exits(0);
    let mut lines = all.column("lines");
    lines.sort();
    assert_eq!(lines, ["[5,7]", "[8]"]);
    assert_eq!(all.column("solution"), ["1", "2"]);
    dir.run("gen solve coins.cover --all")
        .exits(0)
        .says("2 options\nline 5: pay=2 purse:red\nline 7: pay=3 purse:red\n");
    assert_eq!(dir.run("gen solve coins.cover -f jsonl").records().len(), 1);
    dir.run("sed s/5:5/4:4/ coins.cover > four.cover; gen solve four.cover").exits(1).says("no solution");
    dir.run("gen solve coins.cover -f svg").exits(2).says("text, json, jsonl or csv");
    dir.run("gen pips -d hard --seed 1 -f cover | gen solve - --budget 2")
        .exits(3)
        .says("before any solution");
}
