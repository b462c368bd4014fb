//! Studies of one's own: factors, rows for each board, fits, patterns, saved charts and reports.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{TestDir, UNIQUE};

/// The words of an SVG file that a reader can see.
fn visible_text(dir: &TestDir, file: &str) -> String {
    let svg = dir.stdout_of(&format!("cat {file}"));
    let picture = roxmltree::Document::parse(&svg).unwrap();
    let texts = picture.descendants().filter(|node| node.has_tag_name("text"));
    Vec::from_iter(texts.filter_map(|node| node.text())).join(" ")
}

#[test]
fn a_row_is_the_same_whichever_other_factors_are_run_with_it() {
    let dir = TestDir::new();
    let study = "gen analyze uniqueness pipes --samples 60 --seed 1 -f jsonl";
    let all = dir
        .run(&format!("{study} --sizes 6,9x5 --grid square,hex --walls 0,30% --holes 0.1"))
        .exits(0)
        .records();
    assert_eq!(all.len(), 16);
    let alone = dir.run(&format!("{study} --sizes 9x5 --grid hex --walls 0.3 --holes 0.1")).records();
    assert_eq!(alone, all[14..]);
    assert_eq!([&alone[0]["size"], &alone[0]["height"], &alone[0]["tiles"]], [9, 5, 41]);
    dir.run("gen analyze uniqueness pipes --sizes 6,9x5 --walls 0,0.3 --samples 5")
        .says("walls  height  size");
    dir.run("gen analyze uniqueness pips --sizes 4x3").exits(2).says("number of dominoes");
}

#[test]
fn shards_with_factors_merge_and_can_be_fitted() {
    let dir = TestDir::new();
    let study =
        "gen analyze uniqueness pipes --sizes 8,12x9,14,18 --straights 0.1,0.2 --samples 100 --seed 1";
    dir.stdout_of(&format!("for k in 1 2; do {study} --shard $k/2 -o $k.json; done"));
    for flags in ["-f csv", "-f csv --fit"] {
        assert_eq!(
            dir.stdout_of(&format!("gen analyze merge 1.json 2.json {flags}")),
            dir.stdout_of(&format!("{study} {flags}"))
        );
    }
}

#[test]
fn the_rows_of_each_board_add_up_to_the_summary_and_make_the_board_again() {
    let dir = TestDir::new();
    let study = "gen analyze difficulty pipes --sizes 16 --walls 0.05 --rules basic --samples 51 --budget 70 --seed 1 -f jsonl";
    let summary = dir.run(study).records().remove(1);
    let boards = dir.run(&format!("{study} --per-sample")).exits(0).records().split_off(51);
    let mut runs =
        Vec::from_iter(boards.iter().map(|row| (row["censored"] == true, row["backtracks"].as_u64())));
    runs.sort_unstable();
    let mut reached = Vec::from_iter(runs.iter().map(|run| run.1));
    reached.sort_unstable();
    assert_eq!(summary["p50"].as_u64(), runs[25].1.filter(|_| runs[25].1 == reached[25]));
    assert!(summary["censored"] == runs.iter().filter(|run| run.0).count() && runs[50].0, "{summary}");
    let again =
        format!("gen pipes -s 16 -w --walls 0.05 --seed {} --index 7 -f jsonl", boards[7]["board_seed"]);
    assert_eq!(dir.run(&again).records()[0]["id"], boards[7]["id"]);
    dir.run(&format!("{study} --per-sample --fit")).exits(2).says("--per-sample and --fit");
    dir.run(&format!("{study} --fit")).exits(3).says("three sizes");
}

#[test]
fn clusters_are_the_connected_groups_of_ambiguous_cells_and_patterns_counts_them() {
    let dir = TestDir::new();
    let rows = dir.run("gen pipes -s 20 -w -n 40 --seed 1 -f jsonl | gen check - -f jsonl").records();
    let cells = |list: &Value| -> BTreeSet<[i64; 2]> { serde_json::from_value(list.clone()).unwrap() };
    let touch = |a: &[i64; 2], b: &[i64; 2]| {
        let apart =
            [0, 1].map(|axis| (a[axis] - b[axis]).rem_euclid(20).min((b[axis] - a[axis]).rem_euclid(20)));
        apart[0] + apart[1] == 1
    };
    let mut count = 0;
    for row in &rows {
        let clusters = Vec::from_iter(row["clusters"].as_array().unwrap().iter().map(cells));
        assert_eq!(BTreeSet::from_iter(clusters.iter().flatten().copied()), cells(&row["ambiguous_cells"]));
        for (nth, cluster) in clusters.iter().enumerate() {
            assert!(cluster.iter().all(|cell| cluster.iter().any(|other| touch(cell, other))));
            assert!(
                !clusters[..nth].iter().flatten().any(|other| cluster.iter().any(|cell| touch(cell, other)))
            );
        }
        count += clusters.len();
    }
    let patterns = dir.run("gen analyze patterns -s 20 -w --samples 40 --seed 1 -f jsonl").exits(0).records();
    assert!(patterns[0]["count"] == count && count > 50, "{}", patterns[0]);
    let example = &rows[patterns[1]["example_index"].as_u64().unwrap() as usize]["clusters"];
    assert!(example.as_array().unwrap().iter().any(|cluster| cluster[0] == patterns[1]["example_cell"]));
}

#[test]
fn your_own_boards_are_scored_as_our_samplers_are() {
    let dir = TestDir::new();
    let kl = |boards: &str| dir.run(&format!("{boards} | gen analyze kl - --seed 1 -f jsonl"));
    let biased =
        kl("gen pipes -s 3 --sampler dfs-rows -n 5000 --seed 1 -f jsonl").exits(0).records().remove(0);
    assert!(
        biased["sampler"] == "input"
            && biased["low"].as_f64() < Some(0.2133)
            && biased["high"].as_f64() > Some(0.2133),
        "{biased}"
    );
    // Each tree once is as uniform as a sample can be, even as Net IDs with no solution stored.
    let each_once = kl("gen analyze enumerate -s 3 -w --list -f net").exits(0).records().remove(0);
    assert!(each_once["samples"] == 9936 && each_once["kl"].as_f64().unwrap().abs() < 1e-9, "{each_once}");
    kl("gen pipes -s 3 -w -n 50 --seed 1 -f net").exits(2).says("several solutions");
    kl("(gen pipes -s 3 -f net; gen pipes -s 4 -u -f net)").exits(2).says("all must be alike");
}

#[test]
fn every_analysis_saves_charts_with_a_caption_and_its_command() {
    let dir = TestDir::new();
    dir.stdout_of("gen pips -d easy,medium -n 12 --dominoes 5 --seed 1 -o '<a&b>.jsonl'");
    dir.write("results.csv", "id,level,effort,seconds\na,easy,30,41\nb,hard,95,260\n");
    let analyses = [
        ("enumerate --sizes 2,3 --grid triangular", "These counts are exact"),
        ("kl --samples 1000 --seed 1", "Each made 1,000 draws"),
        ("kl --size 8 --samples 20 --seed 1", "The yardstick is chain"),
        ("crosses --sizes 3,5 --samples 50 --seed 1", "50 trees"),
        ("uniqueness pipes --sizes 8,12,16 --samples 200 --fit --seed 1", "chi-squared"),
        ("uniqueness pipes --sizes 6 --grid square,cube --samples 20 --seed 1", "20 random boards"),
        ("difficulty pipes --sizes 4,6x5 --walls 0,0.1 --samples 12 --seed 1", "12 boards"),
        ("difficulty pips --sizes 3 --samples 2 --seed 1", "2 boards"),
        ("effort pips --sizes 5 --samples 2 --seed 1", "2 puzzles"),
        ("patterns --size 10 --wrap --grid snubsquare --samples 40 --seed 1", "The commonest kinds"),
        ("corpus '<a&b>.jsonl'", "12 puzzles"),
        ("passes '<a&b>.jsonl'", "geometric means"),
        ("hardness '<a&b>.jsonl'", "Each dot is a puzzle"),
        ("times results.csv", "2 wins by 1 player"),
    ];
    for (analysis, caption) in analyses {
        let command = format!("gen analyze {analysis} -o chart");
        dir.stdout_of(&format!(
            "{command}.svg && {command}.pdf && {command}.html && head -c 5 chart.pdf | grep -q PDF"
        ));
        let text = visible_text(&dir, "chart.svg");
        assert!(text.contains(caption) && text.ends_with(&format!("{command}.svg")), "{text}");
        let page = dir.stdout_of("cat chart.html");
        assert!(page.contains(caption) && page.contains("<svg") && !page.contains("<a&b>"), "{analysis}");
    }
    dir.stdout_of("gen analyze tree '<a&b>.jsonl' -o trees.pdf; gen analyze crosses --sizes 3 --samples 9 -o random.svg");
    assert!(visible_text(&dir, "random.svg").contains("random.svg --seed "));
}

#[test]
fn a_report_on_your_own_study_has_just_that_and_each_chart_has_its_command() {
    let dir = TestDir::new();
    dir.stdout_of("gen report pipes --grid hex --sizes 5,7 --samples 30 --seed 1 -o hex");
    let table = dir.stdout_of("cat hex/uniqueness.csv");
    assert!(
        table.lines().count() == 5 && table.lines().skip(1).all(|line| line.contains(",hex,")),
        "{table}"
    );
    assert!(!dir.path("hex/kl.svg").exists());
    let text = visible_text(&dir, "hex/uniqueness.svg");
    dir.stdout_of(&text[text.find("gen analyze").unwrap()..]);
    assert_eq!(visible_text(&dir, "uniqueness.svg"), text);
    dir.run("gen report --sizes 5").exits(2).says("say pipes or pips");
}

#[test]
fn a_report_on_a_collection_draws_its_hardest_and_its_most_ambiguous() {
    let dir = TestDir::new();
    dir.stdout_of(&format!("gen pips -d medium -n 3 --seed 1 -f jsonl | sed '1s/{{/{{\"name\":\"<b>\",/' > pack.txt; echo {UNIQUE} >> pack.txt"));
    dir.run("gen report pack.txt 4x3:89c83eb61634 -o pack").exits(0).says("pack/index.html");
    let page = dir.stdout_of("cat pack/index.html");
    assert!(
        page.contains("4 of 5 puzzles have exactly one solution")
            && page.contains("4x3:89c83eb61634 (2 solutions)")
    );
    assert!(page.matches("<img").count() == 5 && !page.contains("<b>\u{20}("));
    dir.stdout_of("mkdir own; gen pips -o own/collection.csv; echo mine > own/index.html");
    dir.run("gen report own/collection.csv -o own").exits(2).says("is also an input");
    assert_eq!(dir.stdout_of("cat own/index.html"), "mine\n");
    dir.run("gen report pack.txt --samples 5").exits(2).says("--samples");
    dir.run("gen report missing.jsonl -o none").exits(2).says("no such file");
    assert!(!dir.path("none").exists());
}

#[test]
fn times_says_when_it_has_too_few_rows_and_reads_files_as_spreadsheets_save_them() {
    let dir = TestDir::new();
    let wins = |pace: f64| {
        String::from_iter(
            (1..=15).map(|nth| format!("p{nth},easy,{},{},0,0\r\n", 10 * nth, pace * f64::from(nth))),
        )
    };
    dir.write("a.csv", format!("\u{feff}id,level,effort,seconds,hints,mistakes\r\n{}", wins(7.0)));
    dir.write("b.csv", format!("id,level,effort,seconds,hints,mistakes\n{}", wins(30.0)));
    assert_eq!(
        dir.run("gen analyze times a.csv -f jsonl").says("too few rows").column("factor"),
        ["null"; 3]
    );
    assert_eq!(
        dir.run("gen analyze times a.csv b.csv -f jsonl").exits(0).column("factor"),
        ["2.0", "null", "null"]
    );
    let resaved = "tr , ';' < a.csv | sed 1s/id/ID/ | gen analyze times - b.csv b.csv -f jsonl";
    assert_eq!(dir.stdout_of(resaved), dir.stdout_of("gen analyze times a.csv b.csv -f jsonl"));
    dir.run("(cat a.csv; tail -n +2 b.csv) | gen analyze times -").exits(2).says("add a column player");
    dir.run("sed 3s/,14,/,1:23,/ a.csv | gen analyze times -").exits(2).says("row 3: seconds is \"1:23\"");
}
