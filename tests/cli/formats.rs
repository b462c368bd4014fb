//! Puzzles survive conversion between formats and encodings, and their text is escaped.

use crate::{AMBIGUOUS, TestDir, UNIQUE};

#[test]
fn whatever_holds_a_puzzle_reads_back() {
    let dir = TestDir::new();
    dir.write("odd.txt", format!("{UNIQUE}\n3x3:0101f1010\n9x1w:1555v55554\n1x3:8a2\n3x3:000010040\n"));
    dir.write("apart.txt", "AB\n..\n..\nBA\nA 1234\nB <3\n12 34\n");
    dir.write("gap.txt", ".AB\n...\n...\n.-.\n.C.\nA <100\nB >1\nC 4\n12 34\n");
    dir.write("free.txt", "AABB\nA *\nB 3\n12 34\n");
    let cases = [
        ("pipes -s 7x4 -w -n 30 --seed 1", "text json jsonl csv net hexapipes"),
        ("pipes -s 2 -n 30 --seed 1", "text task"),
        ("pipes -s 6x5 --grid hex -w -n 30 --seed 1", "text json jsonl csv hexapipes"),
        ("pipes -s 3x2 --grid hex -n 30 --seed 1", "text"),
        ("pips --raw -n 60 --seed 1", "text json jsonl csv nyt pips-text"),
        ("convert odd.txt", "text jsonl csv net"),
        ("convert apart.txt gap.txt free.txt", "text jsonl csv nyt pips-text"),
    ];
    for (command, formats) in cases {
        let ids = dir.run(&format!("gen {command} -f jsonl")).exits(0).column("id");
        for (format, flag) in formats.split(' ').flat_map(|format| [(format, ""), (format, "--solutions")]) {
            let script = format!("gen {command} -f {format} {flag} | gen convert - -f jsonl");
            let output = dir.run(&script).exits(0);
            assert!(
                output.column("id") == ids && !output.stderr.contains("wrong"),
                "{script}: {}",
                output.stderr
            );
        }
    }
}

#[test]
fn records_survive_json_and_csv_whole() {
    let dir = TestDir::new();
    dir.stdout_of(
        "(gen pipes -d hard --seed 18446744073709551615 -f jsonl; gen pips --seed 1 -f jsonl) > mixed.jsonl",
    );
    for format in ["json", "csv"] {
        dir.stdout_of(&format!(
            "gen convert mixed.jsonl -f {format} | gen convert - -f jsonl | cmp - mixed.jsonl"
        ));
    }
}

#[test]
fn encodings_make_no_difference() {
    let dir = TestDir::new();
    let text = dir.stdout_of("gen pips --seed 1").replace('\n', "\r\n");
    let utf16_units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    dir.write("little.txt", utf16_units().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    dir.write("big.txt", utf16_units().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    dir.write("marked.txt", format!("\u{feff}{text}"));
    dir.write("README.md", "# Notes");
    dir.write("LICENSE", "Some words.");
    dir.run("gen check .").exits(0).says("3 puzzles: 3 unique").says("LICENSE: not a puzzle");
}

#[test]
fn convert_refuses_to_lose_part_of_a_puzzle() {
    let dir = TestDir::new();
    dir.run(&format!("gen convert {UNIQUE} -f hexapipes")).exits(2).says("walls");
    dir.run("gen pipes --grid hex -f net").exits(2).says("hexagonal");
    dir.run("gen convert 4x4w:e642b83981de6326 -f task").exits(2).says("wraps");
    dir.run(&format!("gen convert {UNIQUE} -f nyt")).exits(2).says("Pipes");
}

#[test]
fn names_from_files_are_escaped_in_every_output() {
    let dir = TestDir::new();
    let name = r#"=1+1</script><img src=x>&\"\u001b[31m"#;
    dir.write(
        "evil.json",
        format!(
            r#"{{"name":"{name}","comment":"{name}","grid":"square","width":2,"height":1,"tiles":[1,1]}}"#
        ),
    );
    for format in ["svg", "html"] {
        let page = dir.stdout_of(&format!(
            "gen convert evil.json -f {format}; gen convert evil.json -f {format} --title '<img src=y>'"
        ));
        assert!(
            !page.contains("<img")
                && !page.contains('\u{1b}')
                && page.contains("img src=x")
                && page.contains("img src=y")
        );
    }
    assert!(
        !dir.stdout_of(
            "for command in check solve count grade explain hint fix; do gen $command evil.json; done"
        )
        .contains('\u{1b}')
    );
    assert!(dir.stdout_of("gen check evil.json -f csv").contains("\n\"'=1+1"));
    assert_eq!(
        dir.stdout_of("gen convert evil.json -f csv | gen check - -f jsonl"),
        dir.stdout_of("gen check evil.json -f jsonl")
    );
}

#[test]
fn several_pictures_get_numbers_and_one_does_not() {
    let dir = TestDir::new();
    dir.stdout_of(&format!("gen pips -n 2 --seed 1 -o a.png; gen pipes --grid hex -o b.svg; gen check {AMBIGUOUS} -o c.svg || true"));
    assert_eq!(dir.stdout_of("ls -A"), "a-001.png\na-002.png\nb.svg\nc.svg\n");
    dir.run("head -c 4 a-002.png; cat c.svg").says("PNG").says("10 ambiguous cells");
    dir.run(&format!("gen convert {AMBIGUOUS} -o book.pdf; head -c 4 book.pdf"))
        .exits(0)
        .says("not unique")
        .says("%PDF");
}

#[test]
fn a_model_names_its_puzzle_and_cover_can_be_left_unpruned() {
    let dir = TestDir::new();
    for kind in ["pipes", "pips"] {
        let id =
            &dir.run(&format!("gen {kind} -d easy --seed 1 -f jsonl | tee puzzle.jsonl")).column("id")[0];
        for format in ["cnf", "smt2", "mzn"] {
            dir.run(&format!("gen convert puzzle.jsonl -o model.{format}; head -1 model.{format}")).says(id);
        }
    }
    let [pruned, whole] = ["", "--no-passes"].map(|flag| {
        dir.run(&format!("gen convert puzzle.jsonl {flag} -o x.cover; gen count x.cover"))
            .says(": 1 solution");
        dir.stdout_of("cat x.cover").lines().count()
    });
    assert!(pruned < whole);
    dir.run("gen pips --no-passes").exits(2).says("cover");
}
