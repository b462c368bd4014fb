//! Inputs that are easy to misread, lose or refuse for the wrong reason. Most are files in `tests/faults`.

use crate::{CommandOutput, TestDir, UNIQUE};

fn dir_with_fixtures() -> TestDir {
    let dir = TestDir::new();
    dir.stdout_of("cp $ROOT/tests/faults/* .");
    dir
}

fn run(script: &str) -> CommandOutput {
    dir_with_fixtures().run(script)
}

#[test]
fn a_typo_gives_one_error_and_the_other_puzzles_are_still_read() {
    let output = run("gen check typo-middle.pips -f jsonl").exits(2).says("line 9: cell (0,3): '*'");
    assert_eq!(output.column("verdict"), ["unique", "unique"]);
    assert_eq!(output.stderr.matches("error:").count(), 1);
    assert_eq!(
        run("gen check link-without-scheme.txt -f jsonl").exits(1).column("verdict"),
        ["multiple", "unique"]
    );
    let rows = run("gen check stray-quote.csv -f jsonl").exits(0).column("name");
    assert_eq!((rows.len(), &*rows[0]), (3, "5\" tiles"));
}

#[test]
fn cover_problems_count_as_their_format_says() {
    let output = run("gen count hash-item.cover no-bar.cover secondary-only.cover -f jsonl").exits(0);
    assert_eq!(output.column("solutions"), ["1", "2", "1"]);
    run(r"printf '#a #b\n#a\n#b\n#a #b\n' | gen count -").exits(0).says(": 2 solutions");
    run(r"printf 'a b |\na\n\n\nc\n' | gen count -").exits(2).says("line 5");
}

#[test]
fn ordinary_files_give_the_puzzle_that_they_mean() {
    let id = |input: &str| run(&format!("gen convert {input} -f jsonl")).exits(0).column("id");
    assert_eq!(id("comma-dominoes.pips"), id("reference.pips"));
    assert_eq!(id("net-save.sgtp"), id("4x4w:86b12839217b7a59"));
    run("gen check target-2.0.json net-save.sgtp").exits(0);
}

#[test]
fn a_refusal_is_one_error_that_names_the_cause() {
    let cases = [
        ("all-holes.json", "there is no tile"),
        ("digit-labels.pips", "regions are named by letters"),
        ("drawn-4-wide.txt", "the width of cells"),
        ("dot-as-free-cell.pips", ". is no cell, and - is a cell with no rule"),
        ("json-domino-objects.json", "a domino must be a pair such as [1, 2]"),
        ("json-foreign-grid-key.json", "JSON in no layout that we know"),
        ("one-cell.pips", "has 1 cell, but the 1 domino covers 2"),
        ("missing.json", "no such file"),
        ("6a5175a2da58c5a1.txt", "no such file"),
    ];
    for (file, cause) in cases {
        assert_eq!(
            run(&format!("gen check {file}")).exits(2).says(cause).stderr.lines().count(),
            1,
            "{file}"
        );
    }
    run("gen check empty-solution.json -f jsonl").exits(2).says(r#""stored_solution":"invalid""#);
    run("gen pipes -n many").exits(2).says("write a whole number from 0");
}

#[test]
fn suspect_fields_give_warnings_and_the_puzzles_are_kept() {
    run("gen check excel-cp1252.csv").exits(0).says("not UTF-8").says("3 unique");
    let dated = run("gen convert score-as-date.csv -f jsonl").exits(0).says("the score cannot be read");
    assert_eq!(dated.column("score"), ["null"; 3]);
    assert_eq!(dated.column("level"), ["easy"; 3]);
    run("sed s/18446744073709551615/1.84467E+19/ stray-quote.csv | gen check -")
        .exits(0)
        .says("the seed cannot be read");
    for format in ["text", "svg", "jsonl"] {
        let output = run(&format!("gen convert stale-level.jsonl -f {format}"))
            .exits(0)
            .says("no longer matches its id");
        assert!(!output.stdout.contains("hard"), "{}", output.stdout);
    }
}

#[test]
fn a_region_in_pieces_is_one_region_with_its_clue_on_each() {
    run("gen count split-region.pips").exits(0).says("separate pieces").says(": 2 solutions");
    assert_eq!(run("gen convert split-region.pips -f svg").stdout.matches("<title>=</title>").count(), 2);
    let explained =
        run(r"printf 'ABBA\nA =\nB 3\n41 42\n' | sed 's/ABBA/ABCA/; s/B 3/B 1\nC 2/' | gen explain -");
    assert_eq!(explained.exits(0).stdout.matches("│ =  ").count(), 2);
}

#[test]
fn text_survives_csv_and_control_characters_are_not_printed() {
    let dir = dir_with_fixtures();
    let names =
        [" =1+1", "'quoted", "  padded  ", "two\n\n  lines \r\n# end\n", "a\rb\u{1b}[31m", "a\u{a0}b", "```"];
    for name in names {
        let record = serde_json::json!({"name": name, "comment": name, "grid": "square", "width": 2, "height": 1, "tiles": [1, 1]});
        dir.write("named.json", record.to_string());
        let back = dir.run("gen convert named.json named.json -f csv | gen convert - -f jsonl").exits(0);
        assert_eq!([back.column("name"), back.column("comment")], [[name; 2]; 2]);
    }
    dir.write("c1.json", r#"{"name":"\u009b31m\u202e","grid":"square","width":2,"height":1,"tiles":[1,1]}"#);
    for script in ["check {} -f csv", "convert {} -f csv", "convert {} -f jsonl", "grade {} -f json"] {
        let shown = dir.run(&format!("gen {}", script.replace("{}", "escape-name.jsonl c1.json"))).stdout;
        assert!(!shown.is_empty() && !shown.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{script}");
    }
}

#[test]
fn a_score_is_the_same_when_the_puzzle_is_turned() {
    let scores = run("gen grade score-turned.jsonl -f jsonl").exits(0).column("score");
    assert!(scores.len() == 2 && scores[0] == scores[1], "{scores:?}");
}

#[test]
fn very_ambiguous_pips_get_a_verdict_on_a_small_budget() {
    let output =
        run("gen check pips28-mix.json pips40-loose.json pips55-mix.json --budget 100000 -f jsonl").exits(1);
    let ambiguous = output.records().into_iter().map(|row| row["ambiguous_cells"].as_array().unwrap().len());
    assert_eq!(ambiguous.collect::<Vec<_>>(), [56, 80, 110]);
    run("gen solve pips40-loose.json -f jsonl | gen check - -f jsonl").says(r#""stored_solution":"valid""#);
}

#[test]
fn advice_is_given_only_where_it_can_help() {
    for board in ["hex1x2w.json", "2x2w:94v61"] {
        let output = run(&format!("gen fix {board}")).exits(3).says("no unique board exists");
        assert!(!output.stderr.contains("budget"));
    }
    for command in ["check", "solve", "count", "grade", "explain", "hint", "fix"] {
        let output = run(&format!("gen {command} wrap-hint-end-count.txt"));
        assert!(!(output.stdout + &output.stderr).contains("--wrap"), "{command}");
        run(&format!("gen {command} e642b83981de6326")).says("pass --wrap");
    }
    assert!(
        !run("gen count pips40-loose.json --timeout 0.01")
            .exits(3)
            .says("--timeout")
            .stderr
            .contains("--budget")
    );
    assert!(!run("gen pips -d hard --budget 1").exits(3).says("--budget").stderr.contains("--timeout"));
}

#[test]
fn a_folder_skips_other_files_but_reports_broken_puzzles() {
    let dir = TestDir::new();
    dir.stdout_of(&format!(
        "mkdir in; cd in; echo {UNIQUE} > good.txt; cp $ROOT/LICENSE-APACHE $ROOT/package.json .
         for format in txt csv json jsonl; do gen check {UNIQUE} {UNIQUE} -o results.$format; done
         gen convert {UNIQUE} -o play.html"
    ));
    assert_eq!(dir.run("gen check in").exits(0).stderr.matches("skipped").count(), 7);
    let broken = [
        ("a.pips", "nothing here"),
        ("a.txt", "3x2;6ah1ca8"),
        ("a.txt", "A 1\nB =\n14 42"),
        ("a.json", r#"{"grid":"square","width":2,"tile"#),
        ("a.json", r#"{"puzzles":[{"width":2,"height":1,"tiles":[1,1]}]}"#),
        ("a.csv", "widht,height,tiles\n2,1,\"[1,1]\""),
    ];
    for (name, content) in broken {
        dir.write(&format!("in/{name}"), content);
        dir.run("gen check in").exits(2).says(&format!("error: in/{name}")).says("1 unique");
        dir.stdout_of(&format!("rm in/{name}"));
    }
}

#[test]
fn nothing_about_a_board_is_guessed() {
    run("gen check no-grid.json").exits(2).says("\"grid\" is missing");
    run("gen check wrapped-key.json").exits(2).says("\"wrapped\" is not a field");
    run("gen check cube-wall.json").exits(2).says("its sides are north, south-west, south, north-east");
    run("gen check hash-hole.pips").exits(2).says("lines 2 and 3 were read as comments");
    run("sed s/AB/#A/ hash-hole.pips | sed 's/#-/B-/; s/#C/.C/' | gen check -")
        .exits(2)
        .says("line 1 was read as a comment");
    let dir = dir_with_fixtures();
    for name in ["wraps", "is_wrapped", "torus", "warp"] {
        dir.write("a.csv", format!("grid,width,height,tiles,{name}\nsquare,3,1,\"[10,1,1]\",TRUE\n"));
        dir.run("gen convert a.csv -f net").exits(2).says(&format!("\"{name}\" is not a field"));
    }
    assert_eq!(dir.stdout_of("sed s/wrapped/Wrap/ wrapped-key.json | gen convert - -f net"), "3x1w:a11\n");
    dir.run(r#"sed 's/"walls"/"wall"/' cube-wall.json | gen check -"#)
        .exits(2)
        .says("rename it to \"walls\"");
    dir.run(r#"sed 's/"equals"/&,"target":8/' date-slashes.json | gen check -"#)
        .exits(2)
        .says("takes no target");
    dir.write("old.json", r#"{"width":2,"height":2,"tiles":[33,8,4,0]}"#);
    assert_eq!(dir.run("gen convert old.json -f jsonl").exits(0).column("grid"), ["hexagonal"]);
}

#[test]
fn a_shape_file_gives_the_cells_that_a_reader_sees() {
    let heart = "<.##/####/####/.##>";
    let shapes = [
        ("letters.txt", "<####/.##/.##>"),
        ("hearts.txt", heart),
        ("fenced.txt", heart),
        ("spreadsheet.csv", heart),
        ("spreadsheet.tsv", heart),
    ];
    for (file, shape) in shapes {
        run(&format!("gen pipes --shape shape-{file} -f jsonl")).exits(0).says(&format!("--shape {shape}"));
    }
    run("gen pipes --shape shape-emoji.txt").exits(2).says("unclear whether \"⬛\" or \"⬜\" is a cell");
}

#[test]
fn what_goes_to_players_with_several_solutions_gets_a_warning() {
    let dir = TestDir::new();
    for format in ["html", "svg", "png", "pdf"] {
        dir.run(&format!("gen pipes -s 30 --wrap --seed 1 -o raw.{format}"))
            .exits(0)
            .says("several solutions");
        dir.run(&format!("gen convert 4x3:89c83eb61634 -o raw.{format}")).exits(0).says("not unique");
        assert_eq!(dir.run(&format!("gen pipes -s 6 --unique --seed 1 -o a.{format}")).exits(0).stderr, "");
    }
    let hexapipes = |size| {
        dir.run(&format!("gen pipes --grid rhombitrihexagonal -s {size} -w --seed 1 -f hexapipes")).exits(0)
    };
    hexapipes(3).says("touch on more than one side");
    assert_eq!(hexapipes(12).stderr, "");
}

#[test]
fn a_very_ambiguous_puzzle_is_fixed_by_the_greedy_search() {
    run("gen fix fix-loose.json -f jsonl | gen check --cross-check -").exits(0);
}

#[test]
fn every_sampled_row_carries_its_conditions() {
    let dir = TestDir::new();
    let studies =
        ["difficulty pipes --sizes 4", "effort pipes --sizes 4", "uniqueness pipes --sizes 4", "kl --size 2"];
    for study in studies {
        let command =
            format!("gen analyze {study} --grid hex --sampler dfs --samples 4 --seed 7 --budget 5000");
        let rows = dir.run(&format!("{command} -f jsonl")).exits(0);
        for (field, value) in [("grid", "hex"), ("sampler", "dfs"), ("seed", "7"), ("budget", "5000")] {
            assert!(
                rows.column(field).iter().all(|own| own == value) && !rows.stdout.is_empty(),
                "{field} of {study}"
            );
        }
        assert_eq!(
            dir.stdout_of(&format!("{command} --shard 1/1 | gen analyze merge - -f jsonl")),
            rows.stdout
        );
    }
}
