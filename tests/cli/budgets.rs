//! Commands report when the budget runs out, and the SAT engine agrees with the main engine.

use crate::{AMBIGUOUS, TestDir, UNIQUE, UNSOLVABLE};

const EXPERT: &str = "6x6w:752884d2c9996e6aa8c54a82dc7b86b13b6b";
const MANY_SOLUTIONS: &str = "$ROOT/tests/faults/pips40-loose.json";

#[test]
fn a_corpus_marks_lower_bounds_and_counts_what_it_could_not_grade() {
    let dir = TestDir::new();
    let output = dir
        .run(&format!("gen analyze corpus {MANY_SOLUTIONS} {UNIQUE} {UNIQUE} --budget 50000 -f jsonl"))
        .exits(3);
    assert_eq!([output.column("median_exact"), output.column("max_exact")], [["true"], ["false"]]);
    dir.run(&format!("gen analyze corpus {MANY_SOLUTIONS} --budget 50000")).exits(3).says("at least");

    let mut ungraded = 0;
    for budget in (0..40).map(|step| 1.3_f64.powi(step) as u64) {
        let output = dir.run(&format!("gen analyze corpus {EXPERT} --budget {budget} -f jsonl"));
        let number = |field: &str| output.records()[0][field].as_u64().unwrap();
        assert_eq!(number("expert") + number("ungraded") + number("unknown"), 1);
        assert_eq!(output.code, if number("expert") == 1 { 0 } else { 3 });
        ungraded += number("ungraded");
    }
    assert!(ungraded > 0);
}

#[test]
fn a_page_says_when_the_budget_left_it_without_hints() {
    let dir = TestDir::new();
    let output =
        dir.run(&format!("gen convert {EXPERT} --budget 5 -f html")).exits(3).says("not known to be unique");
    assert!(output.stdout.contains(r#""moves":null"#));
    assert!(!dir.stdout_of(&format!("gen convert {EXPERT} -f html")).contains(r#""moves":null"#));
}

#[test]
fn a_page_that_is_too_large_to_open_is_refused_before_any_work() {
    let dir = TestDir::new();
    // With a budget of 0, trying even one puzzle would end the run with exit code 3.
    dir.run("gen pipes -s 100 -u -n 301 --budget 0 -o x.html").exits(2).says("up to 3000000 cells in all");
    dir.run("gen pipes -s 100 -u -n 300 --budget 0 -o x.html").exits(3);
    dir.run("test -e x.html").exits(1);
}

#[test]
fn pip_grids_share_the_budget_of_the_count() {
    let dir = TestDir::new();
    dir.write("open.txt", "----\n----\n12 34 56 11\n");
    let nodes = &dir.run("gen count open.txt -f jsonl").exits(0).column("nodes")[0];
    dir.run(&format!("gen count open.txt --budget {nodes}")).exits(0);
    dir.run(&format!("gen count open.txt --budget {nodes} --pip-grids"))
        .exits(3)
        .says("at least 0 pip grids");
}

#[test]
fn the_sat_engine_checks_solves_and_counts() {
    let dir = TestDir::new();
    let boards = format!("{UNIQUE} {AMBIGUOUS} {UNSOLVABLE} {EXPERT} --engine sat");
    let checked = dir.run(&format!("gen check {boards} --cross-check -f jsonl")).exits(1);
    assert_eq!(checked.column("verdict"), ["unique", "multiple", "none", "unique"]);
    assert_eq!(checked.column("rules"), ["sat"; 4]);
    assert_eq!(dir.run(&format!("gen count {boards} -f jsonl")).column("solutions"), ["1", "2", "0", "1"]);
    let all =
        |engine: &str| dir.stdout_of(&format!("gen solve {AMBIGUOUS} --all --engine {engine} -f net | sort"));
    assert_eq!(all("sat"), all("main"));
    dir.run(&format!("gen check {EXPERT} --engine sat --budget 10")).exits(3).says("unknown");
    dir.run("gen pips -d hard -n 5 --seed 1 | gen check - --engine sat --cross-check")
        .exits(0)
        .says("5 unique");
    let loose = dir.stdout_of("gen pips --raw --dominoes 5 -n 30 --seed 1 -o loose.jsonl; gen count loose.jsonl -f csv | cut -d, -f2");
    assert_eq!(dir.stdout_of("gen count loose.jsonl --engine sat -f csv | cut -d, -f2"), loose);
    dir.run("gen pipes -s 30 -w -u -n 5 | gen check - --cross-check").exits(0).says("5 unique");
}
