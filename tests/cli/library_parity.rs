//! `gen` gives the same records as the `pipsmith` library, and leaves all solving and generating to it.

use pipsmith::{Format, Level, Limits, Pips};

use crate::{TestDir, UNIQUE};

#[test]
fn gen_calls_no_algorithm_directly() {
    TestDir::new().run("grep -rE 'pipsmith_(solvers|generators|analysis)' $ROOT/src/bin/gen").exits(1);
}

#[test]
fn flags_and_options_give_the_same_record() {
    let puzzle = Pips::recipe().difficulty(Level::Medium).make_nth(3, 2, &Limits::default()).unwrap();
    let dir = TestDir::new();
    for flags in ["-n 3 -f jsonl | tail -n 1", "--index 2 -f jsonl"] {
        assert_eq!(
            dir.stdout_of(&format!("gen pips -d medium --seed 3 {flags}")),
            puzzle.write(Format::Jsonl).unwrap()
        );
    }
}

#[test]
fn a_distinct_record_regenerates_from_its_fields() {
    let dir = TestDir::new();
    let made = dir.run("gen pipes -s 3 -n 15 --distinct --seed 1 -f jsonl").exits(0);
    assert!(made.column("redraw").iter().any(|redraw| redraw != "0"));
    for (line, record) in made.stdout.lines().zip(made.records()) {
        let command = format!(
            "gen pipes {} --seed 1 --index {} -f jsonl",
            record["options"].as_str().unwrap(),
            record["index"]
        );
        assert_eq!(dir.stdout_of(&format!("{command} --redraw {}", record["redraw"])).trim_end(), line);
        assert_eq!(dir.stdout_of(&command).trim_end(), line);
    }
}

#[test]
fn rows_about_a_puzzle_carry_its_id() {
    let dir = TestDir::new();
    let id = dir.run(&format!("gen convert {UNIQUE} -f jsonl")).column("id").remove(0);
    for command in ["check", "count", "grade", "explain", "verify", "hint"] {
        assert_eq!(dir.run(&format!("gen {command} {UNIQUE} -f jsonl")).column("id")[0], id, "{command}");
    }
}

#[test]
fn help_shows_a_flag_only_where_it_has_an_effect() {
    let dir = TestDir::new();
    for (words, shown_by, hidden_by) in [
        ("--editor", "pips", "pipes"),
        ("nyt-day", "convert", "pipes"),
        ("--no-passes", "pips", "pipes"),
        ("--no-hints", "pipes", "solve"),
        ("numbered names", "check", "count"),
        ("--solutions", "fix", "solve"),
        ("--wrap", "analyze corpus", "analyze passes"),
        ("--threads", "count", "schema"),
        ("--quiet", "count", "man"),
    ] {
        assert!(dir.stdout_of(&format!("gen {shown_by} --help")).contains(words), "{shown_by} {words}");
        assert!(!dir.stdout_of(&format!("gen {hidden_by} --help")).contains(words), "{hidden_by} {words}");
    }
    dir.stdout_of("gen schema --threads 1 --quiet");
}

#[test]
fn help_lists_just_the_formats_that_a_command_writes() {
    let dir = TestDir::new();
    dir.stdout_of("gen pipes -s 4 -u --seed 1 -o a.jsonl; gen pips -d easy --seed 1 -o b.jsonl");
    let on_each = ["check", "solve", "count", "grade", "hint", "fix", "convert"]
        .map(|command| (command, vec!["a.jsonl", "b.jsonl"]));
    let others = [
        ("explain", vec!["a.jsonl --moves"]),
        ("pipes", vec!["-s 4"]),
        ("pips", vec!["-d easy"]),
        ("analyze corpus", vec!["b.jsonl"]),
        ("analyze passes", vec!["b.jsonl"]),
        ("analyze kl", vec!["-s 2 --samples 9"]),
        ("analyze uniqueness", vec!["pipes --sizes 3 --samples 9"]),
    ];
    for (command, arguments) in on_each.into_iter().chain(others) {
        let help = dir.stdout_of(&format!("gen {command} --help"));
        let (_, rest) = help.split_once("--format <F>").unwrap().1.split_once("values:").unwrap();
        let listed: Vec<&str> = rest.split(']').next().unwrap().split(',').map(str::trim).collect();
        for format in Format::ALL {
            let writes =
                arguments.iter().any(|args| dir.run(&format!("gen {command} {args} -f {format}")).code == 0);
            assert_eq!(listed.contains(&format.name()), writes, "{command} -f {format}");
        }
    }
}
