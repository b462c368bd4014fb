//! Output files: a failed run keeps the existing file, and whatever is written can be read back.

use crate::{AMBIGUOUS, TestDir, UNIQUE};

#[test]
fn an_existing_file_stays_if_any_puzzle_runs_out_of_budget() {
    let dir = TestDir::new();
    dir.stdout_of("cp $ROOT/tests/faults/two-puzzles.jsonl two.jsonl; cp two.jsonl copy.jsonl");
    dir.run("gen solve copy.jsonl --budget 100 -o copy.jsonl").exits(3).says("left as it was");
    for command in
        ["check", "count", "grade", "explain", "hint", "fix", "convert --solutions", "analyze corpus"]
    {
        let output = dir.run(&format!("gen {command} two.jsonl --budget 100 -o copy.jsonl"));
        assert_eq!(output.says("left as it was").code, 3, "{command}");
    }
    dir.stdout_of("cmp two.jsonl copy.jsonl");
    dir.stdout_of("gen solve copy.jsonl -o copy.jsonl; test $(wc -l < copy.jsonl) = 2");
}

#[test]
fn a_deep_search_fits_the_stack_of_every_thread() {
    let dir = TestDir::new();
    dir.stdout_of("for copy in 1 2; do tail -n 1 $ROOT/tests/faults/two-puzzles.jsonl; done > deep.jsonl");
    let solved = dir.run("ulimit -s 512; RUST_MIN_STACK=262144 gen solve deep.jsonl --threads 2 -f jsonl");
    assert_eq!(solved.exits(0).records().len(), 2);
}

#[test]
fn existing_numbered_files_stay_if_any_puzzle_fails() {
    let dir = TestDir::new();
    dir.write("a-001.svg", "precious");
    dir.run(&format!("gen convert {UNIQUE} {UNIQUE} 3x2:bad -o a.svg")).exits(2).says("a-001.svg was left");
    assert_eq!(dir.stdout_of("ls -A; cat a-001.svg"), "a-001.svg\nprecious");
    dir.run(&format!("gen convert {UNIQUE} {UNIQUE} 3x2:bad -o b.svg; ")).exits(2);
    assert_eq!(dir.stdout_of("ls b*; tail -qn 1 b*"), "b-001.svg\nb-002.svg\n</svg>\n</svg>\n");
}

#[test]
fn results_never_take_the_place_of_their_input() {
    let dir = TestDir::new();
    dir.stdout_of(
        "mkdir in; gen pips --seed 1 -o in/a.jsonl; cp in/a.jsonl kept; ln -s in/a.jsonl link.jsonl",
    );
    let scripts = [
        "check in/a.jsonl",
        "grade link.jsonl",
        "count - < in/a.jsonl",
        "explain in",
        "analyze corpus ./in/../in/a.jsonl",
        "convert in/a.jsonl -f svg",
        "pips --shape in/a.jsonl",
    ];
    for script in scripts {
        dir.run(&format!("gen {script} -o in/a.jsonl")).exits(2);
        dir.stdout_of("cmp kept in/a.jsonl");
    }
    dir.run("cp $ROOT/examples/heart.txt .; gen pips --shape heart.txt -o heart.txt")
        .exits(2)
        .says("also an input");
    dir.stdout_of("gen check in -o in/results.csv; gen check in -o in/results.csv");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /dev/fd")]
fn read_only_files_descriptors_and_unknown_extensions_are_handled() {
    let dir = TestDir::new();
    dir.stdout_of("echo precious > locked.txt; chmod a-w locked.txt; echo first > log");
    dir.run("gen pipes -o locked.txt").exits(2).says("read-only");
    assert_eq!(dir.stdout_of("cat locked.txt"), "precious\n");
    dir.stdout_of(&format!(
        "gen convert {UNIQUE} -f net -o /dev/stdout >> log; gen convert {UNIQUE} -f net -o /dev/fd/3 3>> log"
    ));
    assert_eq!(dir.stdout_of("cat log"), format!("first\n{UNIQUE}\n{UNIQUE}\n"));
    dir.run("gen pipes -o nowhere/a.txt").exits(2).says("there is no folder nowhere");
    dir.run("gen pipes -o a.xlsx").exits(0).says("warning: .xlsx is not a format");
    assert_eq!(dir.run("gen pipes -o a.txt; gen pipes -f csv -o a.dat").exits(0).stderr, "");
}

#[test]
#[cfg_attr(not(unix), ignore = "sends signals")]
fn an_interrupt_while_the_file_is_put_in_place_leaves_nothing_behind() {
    let dir = TestDir::new();
    // With job control on, a background job does not ignore Ctrl-C.
    let script = "set -m; shopt -s nullglob; echo precious > kept.jsonl
        gen pipes -s 100 -n 2000 --seed 1 -o kept.jsonl & job=$!
        while kill -0 $job 2> /dev/null; do for name in .tmp*; do kill -INT $job; break 2; done; done
        wait $job || true";
    dir.run(script);
    assert_eq!(dir.stdout_of("ls -A"), "kept.jsonl\n");
    assert!(["1\n", "2000\n"].contains(&&*dir.stdout_of("wc -l < kept.jsonl")));
}

#[test]
fn a_request_that_must_fail_fails_before_the_work() {
    // With a budget of 0, any work would end in exit code 3.
    let requests = [
        "pipes -s 4096 -u -o x.png",
        "pipes -s 301 -u -o x.pdf",
        "pipes -s 101 -u -o x.html",
        "pipes -u -f nyt",
        "pipes -u -w -f task",
        "pipes -u --grid hex -f net",
        "pips -f hexapipes",
        "solve 4x4w:e642b83981de6326 -f nyt",
        "fix 4x4w:e642b83981de6326 -f cover",
    ];
    for request in requests {
        TestDir::new().run(&format!("gen {request} --budget 0")).exits(2);
    }
}

#[test]
fn the_exit_code_is_kept_when_the_output_pipe_closes() {
    let dir = TestDir::new();
    dir.write("many.txt", format!("{AMBIGUOUS}\n") + &format!("{UNIQUE}\n").repeat(50_000));
    let output = dir.run("gen check many.txt | head -n 1").exits(1).says("multiple");
    assert_eq!(output.stderr, "");
}

#[test]
fn output_that_its_target_program_would_reject_gets_one_warning() {
    let dir = TestDir::new();
    assert_eq!(
        dir.run("gen pipes -s 2x4 -w -n 3 --seed 1 -f hexapipes")
            .exits(0)
            .says("on more than one side")
            .stderr
            .lines()
            .count(),
        1
    );
    dir.run("gen convert 1x1:1 -f net").exits(0).says("warning: Net refuses");
    dir.run("gen convert 2x2:1400 -f task").exits(0).says("will not read it back");
}

#[test]
#[ignore = "writes 600 MB"]
fn the_largest_files_are_read_a_puzzle_at_a_time() {
    let dir = TestDir::new();
    for name in ["big.json", "big.csv"] {
        dir.stdout_of(&format!(
            "gen pipes -s 60 -n 17000 --seed 1 -o {name}; test $(wc -c < {name}) -gt $((256 << 20))"
        ));
        let script =
            format!("ulimit -v 200000; MALLOC_ARENA_MAX=1 gen convert {name} -f net --threads 2 | wc -l");
        assert_eq!(dir.stdout_of(&script).trim(), "17000");
    }
}
