//! The basic behaviour and exit codes of each command.

use crate::{AMBIGUOUS, TestDir, UNIQUE, UNSOLVABLE};

#[test]
fn exit_codes_rank_as_documented_and_one_bad_puzzle_stops_no_other() {
    let dir = TestDir::new();
    let hard = "4x4w:e642b83981de6326";
    dir.run(&format!("gen check {UNIQUE}")).exits(0);
    dir.run(&format!("gen check {UNIQUE} {AMBIGUOUS}")).exits(1).says("2 puzzles: 1 unique, 1 multiple");
    dir.run(&format!("gen check {UNSOLVABLE} {hard} --budget 1")).exits(3).says("unknown").says("--budget");
    dir.run(&format!("gen check 3x2:6a {hard} {UNIQUE} --budget 1")).exits(2).says(": unique");
    dir.run(&format!("gen solve {UNSOLVABLE}")).exits(1).says("cannot fit");
    dir.run(&format!("gen count {hard} --budget 1 -f jsonl")).exits(3).says(r#""exact":false"#);
    dir.run(&format!("gen grade {AMBIGUOUS} -f jsonl")).exits(0).says(r#""level":null"#).says("ambiguous");
    dir.run(&format!("gen explain {AMBIGUOUS}")).exits(1).says("multiple solutions");
}

#[test]
fn check_says_where_and_why() {
    let dir = TestDir::new();
    let cells =
        dir.run("gen check 5x5w:6d1b258ee934794a14cbae21c -f jsonl").exits(1).column("ambiguous_cells");
    assert_eq!(cells, ["[[0,1],[0,2],[1,1],[1,2]]"]);
    dir.run("gen check 2x2:3333").exits(1).says("ends do not add up");
    dir.run(r"printf -- '---\n.-.\n12 34' | gen check -")
        .exits(1)
        .says("can pair only with the one at (0,1)");
    dir.run(r"printf 'AA\nA 12\n12' | gen check -").exits(1).says("out of reach");
    dir.run("gen check e642b83981de6326").exits(1).says("pass --wrap");
    dir.run("gen check e642b83981de6326 --wrap").exits(0);
    dir.write(
        "wrong.json",
        r#"{"grid":"square","width":2,"height":1,"wrap":false,"tiles":[1,1],"solution":[4,1]}"#,
    );
    dir.run("gen check wrong.json").exits(2).says("the stored solution is wrong");
}

#[test]
fn a_puzzle_depends_only_on_seed_index_and_options() {
    let dir = TestDir::new();
    for command in [
        "pipes -s 9 -w -u",
        "pipes -s 8 --grid hex -d easy,hard",
        "pips -d easy,medium",
        "pipes -s 3 --distinct",
    ] {
        let run = |more: &str| dir.stdout_of(&format!("gen {command} --seed 5 -f jsonl {more}"));
        let whole = run("-n 20 --threads 1");
        assert_eq!(whole, run("-n 20 --threads 2"));
        assert!(whole.starts_with(&run("-n 7 --threads 5")));
        assert_eq!(
            Vec::from_iter(whole.lines().skip(1).step_by(3)),
            Vec::from_iter(run("-n 20 --shard 2/3").lines())
        );
    }
    let drawn = dir.run("gen pipes -f jsonl");
    assert_eq!(
        dir.stdout_of(&format!("gen pipes -f jsonl --seed {}", drawn.column("seed")[0])),
        drawn.stdout
    );
}

#[test]
fn levels_are_taken_in_turn_and_grade_agrees() {
    let dir = TestDir::new();
    for command in ["pipes", "pips"] {
        let graded = dir
            .run(&format!("gen {command} -d easy,medium,hard,expert -n 5 --seed 1 | gen grade - -f jsonl"))
            .exits(0);
        assert_eq!(graded.column("level"), ["easy", "medium", "hard", "expert", "easy"]);
    }
}

#[test]
fn distinct_says_once_when_nearly_every_draw_is_a_repeat() {
    let dir = TestDir::new();
    let skewed = dir.run("gen pipes -s 4 -d medium -n 400 --distinct --seed 4 -f net").exits(3);
    assert_eq!(skewed.stderr.matches("nearly every draw").count(), 1, "{}", skewed.stderr);
    assert_eq!(dir.run("gen pipes -s 8 -n 400 --distinct --seed 1 -f net").exits(0).stderr, "");
}

#[test]
fn the_version_names_the_generator_that_records_carry() {
    let dir = TestDir::new();
    let generator = dir.run("gen pipes -f jsonl").column("generator").remove(0);
    assert!(dir.stdout_of("gen --version").ends_with(&format!("\ngenerator {generator}\n")));
}

#[test]
fn distinct_leaves_out_repeats_and_says_when_there_are_no_more() {
    // The 176 boards of size 3x3 fall into 24 symmetry classes.
    let output = TestDir::new()
        .run("gen pipes -s 3 -n 30 --distinct --seed 1 -f net")
        .exits(3)
        .says("no more than 24");
    assert_eq!(output.stdout.lines().count(), 24);
}

#[test]
fn solve_lists_solutions_in_the_encoding_asked_for() {
    let dir = TestDir::new();
    assert_eq!(dir.stdout_of("gen solve 6a5175a2da58c5a1 -f task"), "9554b554b5543554\n");
    assert_eq!(dir.stdout_of(&format!("gen solve {AMBIGUOUS} --all -f net | sort -u")).lines().count(), 2);
    dir.write("open.txt", "--\n--\n12 34\n");
    for engine in ["main", "cover"] {
        assert_eq!(
            dir.stdout_of(&format!("gen solve open.txt --all --engine {engine} -f nyt | sort -u"))
                .lines()
                .count(),
            16
        );
        assert_eq!(
            dir.stdout_of(&format!("gen solve open.txt --limit 3 --engine {engine} -f nyt")).lines().count(),
            3
        );
    }
    dir.run("gen convert open.txt -f cover | gen count -").exits(0).says(": 16 solutions");
}

#[test]
fn fixed_puzzles_check_as_unique() {
    let dir = TestDir::new();
    dir.run(&format!("gen fix {AMBIGUOUS} > fixed.txt; cat fixed.txt; gen check fixed.txt"))
        .exits(0)
        .says("# changed");
    dir.run("gen pips --raw -n 10 --seed 1 | gen fix - -f jsonl | gen check - --cross-check")
        .exits(0)
        .says("10 unique");
    assert_eq!(dir.stdout_of(&format!("gen fix {UNIQUE} -f net")).trim(), UNIQUE);
    dir.run(r"printf -- '--\n--\n11 12' | gen fix -").exits(3).says("two tilings");
}

#[test]
fn a_typed_shape_is_kept_or_refused_with_the_reason() {
    let dir = TestDir::new();
    let puzzle = dir.run("gen pips --shape $ROOT/examples/heart.txt -d medium --seed 1 -f jsonl").exits(0);
    assert_eq!(puzzle.records()[0]["dominoes"].as_array().unwrap().len(), 12);
    dir.write("tee.txt", "###\n.#.\n");
    dir.run("gen pips --shape tee.txt").exits(2).says("no dominoes can tile");
}

#[test]
fn colour_follows_the_environment() {
    let coloured =
        |setting: &str| TestDir::new().stdout_of(&format!("{setting} gen pips --seed 1")).contains('\u{1b}');
    assert_eq!(["", "CLICOLOR_FORCE=1", "CLICOLOR_FORCE=1 NO_COLOR=1"].map(coloured), [false, true, false]);
}

#[test]
fn passes_shrink_the_problem_and_keep_the_count() {
    let output = TestDir::new()
        .run("gen pips --raw --dominoes 6 -n 10 --seed 1 | gen analyze passes - -f jsonl")
        .exits(0);
    let options: Vec<u64> = output.column("options").iter().map(|n| n.parse().unwrap()).collect();
    assert!(
        options.len() == 10 && options.is_sorted_by(|a, b| a >= b) && options[9] < options[0] / 2,
        "{options:?}"
    );
    assert!(output.column("solutions").windows(2).all(|pair| pair[0] == pair[1]));
}

#[test]
fn a_record_for_a_player_has_no_solution_and_no_seed() {
    let dir = TestDir::new();
    let commands =
        ["gen pipes --unique", "gen pips -n 3 --ramp -d easy", "gen pips -f jsonl | gen convert -"];
    for command in commands {
        for record in dir.run(&format!("{command} --for-player -f jsonl")).exits(0).records() {
            assert!(record["solution"].is_null() && record.get("seed").is_none(), "{command}: {record}");
        }
        dir.run(&format!("{command} --for-player --solutions")).exits(2);
    }
    let solved = r#"gen pips -d easy -f jsonl | sed 's/"solution":\(.*\]\]\]\)/"answer":\1,"solution":\1/'"#;
    assert!(!dir.stdout_of(&format!("{solved} | gen convert - --for-player -f jsonl")).contains("answer"));
    let day = dir.stdout_of("gen pips -d easy -f jsonl | gen convert - --for-player -f nyt-day");
    assert!(day.contains(r#""solution":null"#) && !day.contains(r#""solution":["#), "{day}");
    dir.run("gen pips --for-player --answers-per-page 4 -o book.pdf").exits(2);
    assert!(dir.run("gen pips --for-player -f jsonl").stderr.contains("seed "));
}
