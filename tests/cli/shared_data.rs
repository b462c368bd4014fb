//! Published puzzles with known counts, which live beside the checkout in `shared/data`.

use std::collections::{BTreeMap, BTreeSet};

use crate::TestDir;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data");

fn table(name: &str) -> Vec<csv::StringRecord> {
    csv::Reader::from_path(format!("{DATA}/{name}")).unwrap().records().map(Result::unwrap).collect()
}

#[test]
#[ignore = "reads the shared data"]
fn both_engines_reproduce_every_pips_count() {
    let counted = |flags: &str, field: &str| {
        let output = TestDir::new().run(&format!("gen count {DATA}/pips/nyt {flags} -f jsonl")).exits(0);
        output.column("name").into_iter().zip(output.column(field)).collect::<BTreeSet<_>>()
    };
    let known = |column| {
        table("pips/counts.csv")
            .iter()
            .map(|row| (format!("{}/{}", &row[0], &row[1]), row[column].to_owned()))
            .collect()
    };
    assert_eq!(counted("", "solutions"), known(3));
    assert_eq!(counted("--engine cover", "solutions"), known(3));
    assert_eq!(counted("--pip-grids", "pip_grids"), known(4));
}

/// The Times' puzzles with at most this many solutions, each with its count.
pub fn pips_with_few_solutions(most: usize) -> Vec<(String, usize)> {
    let counts = table("pips/counts.csv");
    let counts = counts.iter().map(|row| (format!("{}/{}", &row[0], &row[1]), row[3].parse().unwrap()));
    let counts = BTreeMap::<String, usize>::from_iter(counts);
    let records = TestDir::new().run(&format!("gen convert {DATA}/pips/nyt -f jsonl")).exits(0).records();
    let counted = records.iter().map(|record| (record.to_string(), counts[record["name"].as_str().unwrap()]));
    counted.filter(|&(_, count)| count <= most).collect()
}

/// The Pipes boards of every lattice with at most this many solutions, each with its count.
pub fn pipes_with_few_solutions(most: usize) -> Vec<(String, usize)> {
    let squares =
        table("pipes/counts.csv").into_iter().map(|row| (row[1].to_owned(), row[0].parse().unwrap()));
    let others = TestDir::new().run(&format!("cat {DATA}/pipes/hexapipes/lattice-counts.jsonl")).records();
    let others =
        others.iter().map(|board| (board.to_string(), board["solutions"].as_u64().unwrap() as usize));
    squares.chain(others).filter(|&(_, count)| count <= most).collect()
}

#[test]
#[ignore = "reads the shared data"]
fn the_sat_engine_reproduces_the_small_pips_counts() {
    let (dir, known) = (TestDir::new(), pips_with_few_solutions(20));
    assert!(known.len() > 200);
    dir.write("puzzles.jsonl", known.iter().map(|(record, _)| format!("{record}\n")).collect::<String>());
    let counted = dir.run("gen count puzzles.jsonl --engine sat -f jsonl").exits(0).column("solutions");
    assert_eq!(counted, Vec::from_iter(known.iter().map(|(_, count)| count.to_string())));
}

#[test]
#[ignore = "reads the shared data"]
fn every_pipes_count_is_reproduced_under_both_rule_sets() {
    let (dir, rows) = (TestDir::new(), table("pipes/counts.csv"));
    dir.write("ids.txt", rows.iter().map(|row| format!("{}\n", &row[1])).collect::<String>());
    for rules in ["full", "basic"] {
        let counted = dir
            .run(&format!("gen count ids.txt --rules {rules} --budget 2000000000 -f jsonl"))
            .exits(0)
            .column("solutions");
        assert_eq!(counted, rows.iter().map(|row| &row[0]).collect::<Vec<_>>());
    }
}

#[test]
#[ignore = "reads the shared data"]
fn the_sat_engine_reproduces_every_pipes_count() {
    let (dir, rows) = (TestDir::new(), table("pipes/counts.csv"));
    dir.write("ids.txt", rows.iter().map(|row| format!("{}\n", &row[1])).collect::<String>());
    let counted = dir.run("gen count ids.txt --engine sat -f jsonl").exits(0).column("solutions");
    assert_eq!(counted, rows.iter().map(|row| &row[0]).collect::<Vec<_>>());
}

#[test]
#[ignore = "reads the shared data"]
fn every_count_on_the_other_lattices_is_reproduced_by_each_engine() {
    let dir = TestDir::new();
    let boards = format!("{DATA}/pipes/hexapipes/lattice-counts.jsonl");
    let known = dir.run(&format!("cat {boards}")).column("solutions");
    assert_eq!(known.len(), 210);
    for flags in ["", "--rules basic", "--engine sat"] {
        let counted = dir.run(&format!("gen count {boards} {flags} -f jsonl")).exits(0);
        assert_eq!(counted.column("solutions"), known, "{flags}");
    }
}

#[test]
#[ignore = "reads the shared data"]
fn published_collections_get_their_known_verdicts() {
    let dir = TestDir::new();
    dir.run(&format!("gen check {DATA}/pips/nyt --cross-check"))
        .exits(1)
        .says("316 puzzles: 212 unique, 104 multiple");
    dir.run(&format!("cd {DATA}/pipes; gen check puzzle-pipes-tasks.txt hexapipes/hexagonal")).exits(0);
    dir.run(&format!("gen check {DATA}/pipes/hexapipes/hexagonal-wrap --wrap")).exits(0).says("15 unique");
    dir.run(&format!("gen check {DATA}/pipes/hexapipes/daily")).exits(0).says("16 unique");
    let corpus = dir
        .run(&format!("cd {DATA}/pips/nyt; gen analyze corpus $(ls | sed /2025-10-17/q) -f jsonl"))
        .exits(0);
    assert_eq!(corpus.column("unique"), ["50", "44", "37", "131"]);
    assert_eq!(corpus.column("puzzles")[3], "183");
}

#[test]
#[ignore = "reads the shared data"]
fn published_puzzles_survive_our_text_formats() {
    let dir = TestDir::new();
    for (folder, format) in
        [("pips/nyt", "text"), ("pips/nyt", "pips-text"), ("pipes/hexapipes/daily", "text")]
    {
        let ids = |middle: &str| {
            dir.run(&format!("gen convert {DATA}/{folder} {middle} -f jsonl")).exits(0).column("id")
        };
        assert_eq!(ids(&format!("-f {format} --solutions | gen convert -")), ids(""));
    }
}

#[test]
#[ignore = "reads the shared data"]
fn the_longest_move_of_a_hard_times_puzzle_is_short() {
    let dir = TestDir::new();
    let graded = dir.run(&format!("gen grade {DATA}/pips/nyt -f jsonl")).records();
    let is_wanted = |row: &&serde_json::Value| {
        row["name"].as_str().unwrap().ends_with("/hard") && !row["level"].is_null()
    };
    let mut longest: BTreeMap<String, usize> =
        graded.iter().filter(is_wanted).map(|row| (row["id"].to_string(), 0)).collect();
    for row in dir.run(&format!("gen explain {DATA}/pips/nyt --moves -f jsonl")).records() {
        let words = row["text"].as_str().unwrap().split(' ').count();
        longest.entry(row["id"].to_string()).and_modify(|most| *most = words.max(*most));
    }
    let mut words: Vec<usize> = longest.into_values().collect();
    words.sort_unstable();
    assert!(
        words.len() > 50 && words[words.len() / 2] <= 81 && words[words.len() * 9 / 10] <= 190,
        "{words:?}"
    );
}
