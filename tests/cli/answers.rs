//! `gen verify` writes one row for each input, even for a broken input.

use crate::{TestDir, UNIQUE};

const BOARD: &str = r#""grid":"square","width":3,"height":2,"wrap":false,"tiles":[6,10,1,12,10,8]"#;

fn record(answer: &str) -> String {
    format!(r#"{{{BOARD},"answer":{answer}}}"#)
}

#[test]
fn the_exit_code_is_0_only_if_all_are_solved() {
    let dir = TestDir::new();
    let cases = [
        ("[9,5,4,3,5,4]", "solved", 0),
        ("[9,null,4,3,5,4]", "unfinished", 1),
        ("[6,5,4,3,5,4]", "wrong", 1),
        ("null", "unreadable", 2),
    ];
    for (answer, result, code) in cases {
        dir.write("a.jsonl", format!("{}\n{}\n", record("[9,5,4,3,5,4]"), record(answer)));
        assert_eq!(dir.run("gen verify a.jsonl -f jsonl").exits(code).column("result"), ["solved", result]);
    }
    dir.stdout_of(r#"gen convert $ROOT/examples/ambiguous.txt -f jsonl | sed 's/}$/,"answer":[null,null,null,null,null]}/' > b.jsonl"#);
    dir.run("gen verify b.jsonl --budget 0").exits(3).says("unknown: the budget ran out");
    dir.run(&format!("gen verify {UNIQUE}")).exits(2).says("there is no answer");
    dir.run(&format!("gen solve {UNIQUE} | gen verify {UNIQUE} --answer -")).exits(0).says("solved");
}

#[test]
fn every_input_line_gets_one_row_even_if_it_is_broken() {
    let good = record("[9,5,4,3,5,4]");
    let named = good.replacen('{', r#"{"name":"x","#, 1);
    let mut broken: Vec<String> = [
        "hello",
        "null",
        "{}",
        "[]",
        "42",
        "\"text\"",
        "[1, 2]",
        "error: timeout",
        r#"{"error":"refused"}"#,
        "ABB",
    ]
    .map(String::from)
    .into();
    broken.extend((2..named.len()).map(|cut| named[..cut].to_owned()));
    broken.push(good.replace("\"width\":3", "\"width\":4"));
    let dir = TestDir::new();
    let lines: Vec<&str> = broken.iter().flat_map(|line| [line, "oops", &good, line, &good]).collect();
    dir.write("a.jsonl", lines.join("\n"));
    let results = dir.run("gen verify a.jsonl -f jsonl").exits(2).column("result");
    for (line, result) in lines.iter().zip(&results) {
        assert_eq!(result, if *line == good { "solved" } else { "unreadable" }, "{line}");
    }
    assert_eq!(results.len(), lines.len());
}

#[test]
fn results_replace_older_ones_unless_an_input_is_missing() {
    let dir = TestDir::new();
    dir.write("a.jsonl", record("\"no idea\""));
    dir.write("out.csv", "old\n");
    dir.run("gen verify a.jsonl gone.jsonl -o out.csv").exits(2).says("left as it was");
    dir.run("gen verify a.jsonl -o out.csv").exits(2);
    assert!(
        dir.stdout_of("cat out.csv").starts_with("name,id,result,cells,reason,progress,reward\na.jsonl,")
    );
    dir.run("gen verify a.jsonl -o a.jsonl").exits(2).says("also an input");
}

#[test]
fn a_table_of_answers_is_read_too() {
    let dir = TestDir::new();
    let row = "square,3,2,\"[6,10,1,12,10,8]\"";
    dir.write(
        "a.csv",
        format!("grid,width,height,tiles,answer\n{row},\"┌─╴\n└─╴\"\n{row},\n{row},\"[9,null,4,3,5,4]\"\n"),
    );
    assert_eq!(
        dir.run("gen verify a.csv -f jsonl").exits(2).column("result"),
        ["solved", "unreadable", "unfinished"]
    );
}

#[test]
fn a_reply_is_judged_by_its_last_answer() {
    let dir = TestDir::new();
    dir.stdout_of("cp $ROOT/tests/faults/* .");
    let cases = [
        (UNIQUE, "last-id.txt", "wrong"),
        (UNIQUE, "echo-then-id.txt", "solved"),
        (UNIQUE, "unclosed-tag.txt", "wrong"),
        (UNIQUE, "wrong-size-id.txt", "unreadable"),
        (UNIQUE, "reasoning-after.txt", "solved"),
        (UNIQUE, "open-last-row.txt", "unfinished"),
        ("net-won.sav", "net-won.sav", "solved"),
        ("empty-first-column.pips", "empty-first-column.txt", "unfinished"),
    ];
    for (puzzle, answer, result) in cases {
        assert_eq!(
            dir.run(&format!("gen verify {puzzle} --answer {answer} -f jsonl")).column("result"),
            [result],
            "{answer}"
        );
    }
    dir.run("sed 's/STATEPOS:1:7/STATEPOS:1:6/' net-won.sav | gen verify net-won.sav --answer -")
        .exits(1)
        .says("wrong");
    let results = dir.run("gen verify replies.jsonl -f jsonl").column("result");
    assert_eq!(results, [["unreadable"; 3], ["solved"; 3]].concat());
}

#[test]
fn strict_takes_only_the_answer_block_of_a_text() {
    let dir = TestDir::new();
    let answers = [r#""<answer>┌─╴\n└─╴</answer>""#, r#""┌─╴\n└─╴""#, "[9,5,4,3,5,4]"];
    dir.write("a.jsonl", answers.map(record).join("\n"));
    let output = dir.run("gen verify --strict a.jsonl -f jsonl").exits(2).says("no <answer> block");
    assert_eq!(output.column("result"), ["solved", "unreadable", "solved"]);
}

#[test]
fn the_rows_of_hint_can_be_fed_back_until_the_puzzle_is_solved() {
    let dir = TestDir::new();
    for format in ["json", "jsonl", "csv"] {
        dir.stdout_of(&format!("cp $ROOT/tests/faults/hint-loop.json a; gen hint a -f {format} > last"));
        dir.stdout_of(&format!(
            "for move in $(seq 9); do gen hint a --answer last -f {format} > next; mv next last; done"
        ));
        dir.run("gen verify a --answer last").exits(0);
    }
}
