//! `--input-format` reads one format strictly, and a title is told from a map by its form alone.

use crate::TestDir;

#[test]
fn each_format_reads_under_its_own_name_and_under_no_other() {
    let dir = TestDir::new();
    let pipes = ["text", "jsonl", "csv", "net", "task", "hexapipes"].map(|format| ("pipes -u", format));
    let pips = ["text", "json", "nyt", "nyt-day", "pips-text"].map(|format| ("pips -d easy", format));
    for (make, format) in pipes.into_iter().chain(pips) {
        dir.run(&format!("gen {make} -n 2 --seed 1 -f {format} > in")).exits(0);
        let named = dir.run(&format!("gen check in --input-format {format} -f jsonl")).exits(0);
        assert_eq!(named.column("id"), dir.run("gen check in -f jsonl").column("id"), "{format}");
        let other = if format == "net" { "csv" } else { "net" };
        assert_eq!(
            dir.run(&format!("gen check in --input-format {other} -f jsonl")).exits(2).records().len(),
            0
        );
    }
    dir.run("gen pips -d easy -f cover | gen count - --input-format cover").exits(0).says("1 solution");
    dir.run("gen pips -d easy -f nyt | gen check - --input-format hexapipes")
        .exits(2)
        .says("not in the format");
}

#[test]
fn a_named_format_has_no_titles_but_has_comments() {
    let dir = TestDir::new();
    dir.write("titled.pips", "Sunday\nABB\n..-\n\nA 1\nB =\n\n14 42\n");
    dir.write("named.pips", "# name: Sunday\nABB\n..-\n\nA 1\nB =\n\n14 42\n");
    dir.run("gen check titled.pips").exits(0).says("Sunday: unique");
    dir.run("gen check titled.pips --input-format pips-text").exits(2).says("# name:");
    dir.run("gen check named.pips --input-format pips-text").exits(0).says("Sunday: unique");
    dir.run("echo 1bb1 | gen count - --input-format net").exits(2);
    dir.run("echo 1bb1 | gen count - --input-format task").exits(0);
}

#[test]
fn a_row_with_no_rules_is_never_dropped_to_make_the_board_fit() {
    let dir = TestDir::new();
    // The rules of X and Y and one domino are missing, and the rest is a valid puzzle.
    dir.write("a.pips", "XXYY\nAABB\n\nA 3\nB 7\n\n12 34\n");
    dir.run("gen check a.pips").exits(2).says("region X has no rule").says("# name:");
}
