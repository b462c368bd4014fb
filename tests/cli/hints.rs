//! `gen hint`, `gen explain --moves`, and `--ramp`.

use crate::{TestDir, UNIQUE};

#[test]
fn the_hint_of_explain_is_its_first_step_and_lays_a_domino() {
    let dir = TestDir::new();
    dir.stdout_of("gen pips -d hard --seed 1 -o hard.json");
    let steps = dir.stdout_of("gen explain hard.json -f jsonl");
    assert_eq!(dir.stdout_of("gen explain hard.json --hint -f jsonl").trim(), steps.lines().next().unwrap());
    dir.run("gen explain hard.json --hint").exits(0).says("Lay [");
    assert!(
        dir.stdout_of("gen explain hard.json --unfolded -f jsonl").lines().count() > steps.lines().count()
    );
}

#[test]
fn each_hint_continues_from_the_answer_of_the_previous_hint() {
    let dir = TestDir::new();
    dir.stdout_of("gen pips -d medium --seed 1 -o a.jsonl; echo > answer.json");
    let moves = dir.stdout_of("gen explain a.jsonl --moves -f jsonl");
    for row in moves.lines() {
        assert_eq!(dir.stdout_of("gen hint a.jsonl --answer answer.json -f jsonl").trim(), row);
        dir.write(
            "answer.json",
            serde_json::from_str::<serde_json::Value>(row).unwrap()["answer"].to_string(),
        );
    }
    assert_eq!(dir.run("gen hint a.jsonl --answer answer.json -f jsonl").exits(0).column("type"), ["solved"]);
}

#[test]
fn every_way_to_write_the_empty_board_gets_the_first_move() {
    let dir = TestDir::new();
    dir.stdout_of("gen convert $ROOT/examples/easy.txt -o a.jsonl");
    for answer in ["", "[]", "[null,null,null,null]", "? ? ?\n? . ?\n? ? ?"] {
        dir.write("answer.txt", answer);
        dir.run("gen hint a.jsonl --answer answer.txt").exits(0).says("Lay [6|3]");
    }
    dir.run("echo '[null,null]' | gen hint a.jsonl --answer -")
        .exits(2)
        .says("lists 2 dominoes, but the tray has 4");
}

#[test]
fn a_long_move_has_a_line_for_each_reason_and_loses_no_word() {
    let dir = TestDir::new();
    dir.stdout_of("gen convert $ROOT/tests/faults/long-first-move.pips -o a.jsonl");
    let text = dir.stdout_of("gen hint a.jsonl");
    assert!(text.lines().count() > 5, "{text}");
    let row = dir.run("gen hint a.jsonl -f jsonl").column("text").remove(0);
    assert_eq!(text.trim().replace("\n  - ", " "), format!("a.jsonl: {row}"));
}

#[test]
fn every_move_is_drawn() {
    let dir = TestDir::new();
    dir.stdout_of("gen explain $ROOT/examples/easy.txt --moves -o steps.svg");
    let picture = dir.stdout_of("cat steps.svg");
    assert_eq!(picture.matches("Lay [").count(), 4, "{picture}");
    assert_eq!(
        dir.stdout_of(&format!("gen explain {UNIQUE} --moves -o steps.pdf; head -c 5 steps.pdf")),
        "%PDF-"
    );
    dir.run(&format!("gen explain {UNIQUE} -o steps.pdf")).exits(2).says("add --moves");
}

#[test]
fn a_ramp_has_rising_efforts_that_convert_and_grade_agree_on() {
    let dir = TestDir::new();
    dir.run("gen pipes --size 4..8 --ramp -n 12 --seed 1 -o pack.csv").exits(0).says("effort rises from");
    let efforts = dir.run("gen convert pack.csv -f jsonl").column("effort");
    assert_eq!(dir.run("gen grade pack.csv -f jsonl").column("effort"), efforts);
    assert!(efforts.len() == 12 && efforts.iter().map(|effort| effort.parse::<f64>().unwrap()).is_sorted());
    dir.run("gen pips --dominoes 4..8").exits(2).says("--ramp: a range of sizes needs");
    dir.run("gen pips --dominoes 4..40 --ramp").exits(2).says("the limit is 1 to 28");
    dir.run("gen pipes --size 9..4 --ramp").exits(2).says("smaller end");
    dir.run("gen pips --ramp --seed 1 --shard 1/2").exits(2);
}

#[test]
fn a_language_is_a_name_or_a_file() {
    let dir = TestDir::new();
    assert!(dir.stdout_of("gen hint $ROOT/examples/easy.txt --lang es").contains("Coloca [6|3]"));
    assert!(dir.stdout_of("gen explain 3x2:6ah1ca8 --lang es --format csv").contains("Coloca la"));
    dir.write("de.ftl", "lay = lege { $domino }\n");
    let own = "gen explain $ROOT/examples/easy.txt --moves --lang de.ftl";
    assert!(dir.stdout_of(own).contains("Lege [6|3]. "));
    dir.run(own).exits(0).says("warning: the language lacks these messages");
    dir.write("bad.ftl", "lay = {\n");
    dir.run("gen pips --lang bad.ftl -o book.pdf")
        .exits(2)
        .says("bad.ftl: it is not valid Fluent")
        .says("line 2");
    dir.write("tag.ftl", "locale = not a tag\n");
    dir.run("gen hint 3x2:6ah1ca8 --lang tag.ftl").exits(2).says("is not a language tag");
    dir.run("gen hint 3x2:6ah1ca8 --lang fr").exits(2).says("use en, es");
}
