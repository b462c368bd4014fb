//! Running out of budget is told, and the second engines give a second opinion.

use crate::{AMBIGUOUS, Desk, UNIQUE, UNSOLVABLE};

const NESTED: &str = "6x6w:752884d2c9996e6aa8c54a82dc7b86b13b6b";
const LOOSE: &str = "$ROOT/tests/faults/pips40-loose.json";

#[test]
fn a_corpus_marks_lower_bounds_and_counts_what_it_could_not_grade() {
    let desk = Desk::new();
    let ran =
        desk.run(&format!("gen analyze corpus {LOOSE} {UNIQUE} {UNIQUE} --budget 50000 -f jsonl")).exits(3);
    assert_eq!([ran.column("median_exact"), ran.column("max_exact")], [["true"], ["false"]]);
    desk.run(&format!("gen analyze corpus {LOOSE} --budget 50000")).exits(3).says("at least");

    let mut ungraded = 0;
    for budget in (0..40).map(|step| 1.3_f64.powi(step) as u64) {
        let ran = desk.run(&format!("gen analyze corpus {NESTED} --budget {budget} -f jsonl"));
        let number = |field: &str| ran.records()[0][field].as_u64().unwrap();
        assert_eq!(number("expert") + number("ungraded") + number("unknown"), 1);
        assert_eq!(ran.code, if number("expert") == 1 { 0 } else { 3 });
        ungraded += number("ungraded");
    }
    assert!(ungraded > 0);
}

#[test]
fn a_page_says_when_the_budget_left_it_without_hints() {
    let desk = Desk::new();
    let ran =
        desk.run(&format!("gen convert {NESTED} --budget 5 -f html")).exits(3).says("not known to be unique");
    assert!(ran.out.contains(r#""moves":null"#));
    assert!(!desk.out(&format!("gen convert {NESTED} -f html")).contains(r#""moves":null"#));
}

#[test]
fn a_page_that_is_too_large_to_open_is_refused_before_any_work() {
    let desk = Desk::new();
    // With no budget, the first puzzle to be tried would end the run with code 3.
    desk.run("gen pipes -s 100 -u -n 301 --budget 0 -o x.html").exits(2).says("up to 3000000 cells in all");
    desk.run("gen pipes -s 100 -u -n 300 --budget 0 -o x.html").exits(3);
    desk.run("test -e x.html").exits(1);
}

#[test]
fn pip_grids_share_the_budget_of_the_count() {
    let desk = Desk::new();
    desk.write("open.txt", "----\n----\n12 34 56 11\n");
    let nodes = &desk.run("gen count open.txt -f jsonl").exits(0).column("nodes")[0];
    desk.run(&format!("gen count open.txt --budget {nodes}")).exits(0);
    desk.run(&format!("gen count open.txt --budget {nodes} --pip-grids"))
        .exits(3)
        .says("at least 0 pip grids");
}

#[test]
fn the_sat_engine_checks_solves_and_counts() {
    let desk = Desk::new();
    let boards = format!("{UNIQUE} {AMBIGUOUS} {UNSOLVABLE} {NESTED} --engine sat");
    let checked = desk.run(&format!("gen check {boards} --cross-check -f jsonl")).exits(1);
    assert_eq!(checked.column("verdict"), ["unique", "multiple", "none", "unique"]);
    assert_eq!(checked.column("rules"), ["sat"; 4]);
    assert_eq!(desk.run(&format!("gen count {boards} -f jsonl")).column("solutions"), ["1", "2", "0", "1"]);
    let all =
        |engine: &str| desk.out(&format!("gen solve {AMBIGUOUS} --all --engine {engine} -f net | sort"));
    assert_eq!(all("sat"), all("main"));
    desk.run(&format!("gen check {NESTED} --engine sat --budget 10")).exits(3).says("unknown");
    desk.run("gen pips | gen check - --engine sat").exits(2).says("is for Pipes");
    desk.run("gen pipes -s 30 -w -u -n 5 | gen check - --cross-check").exits(0).says("5 unique");
}
