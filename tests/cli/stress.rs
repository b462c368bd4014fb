//! Degenerate, huge and hostile requests. Time limits here only catch hangs.

use crate::TestDir;

/// Runs a script under a limit on address space, in MiB.
fn run_with_memory_limit(dir: &TestDir, mebibytes: u32, script: &str) -> crate::CommandOutput {
    dir.write("script.sh", script);
    dir.run(&format!(
        "ulimit -v {}; MALLOC_ARENA_MAX=1 RAYON_NUM_THREADS=2 timeout 900 bash -o pipefail -e script.sh",
        mebibytes * 1024
    ))
}

#[test]
fn degenerate_requests_end_with_a_puzzle_or_a_reason() {
    let cases = [
        ("pipes -s 1", 3, "single tile"),
        ("pipes -s 1x9 -u", 0, "Pipes 1x9"),
        ("pipes -s 2 -u", 0, "Pipes 2x2"),
        ("pipes -s 1x9 -w -u", 0, "Pipes 1x9 wrapped"),
        ("pipes -s 2x5 -w -u", 3, "never unique"),
        ("pipes -s 0", 2, "1 to 4096"),
        ("pipes -s 4097x2", 2, "4096"),
        ("pipes -s 99999999999", 2, "4096"),
        ("pipes -n 0 -f json", 0, "[]"),
        ("pipes -s 2 -d hard", 3, "no hard"),
        ("pipes -s 3 -d expert", 3, "no expert"),
        ("pipes -s 1x9 -d medium", 3, "no medium"),
        ("pipes -s 30 --sampler wilson-exact", 2, "chain"),
        ("pipes -s 60 -w --method reject --budget 100000", 3, "repair"),
        ("pipes -s 301 -f svg", 2, "limit is 300"),
        ("pips --dominoes 0", 2, "1 to 28"),
        ("pips --dominoes 1", 0, "Pips 1 domino"),
        ("pips --dominoes 1 -d hard", 3, "no hard"),
        ("pips --dominoes 29", 2, "1 to 28"),
        ("check 99999x99999:1", 2, "4096"),
        ("check - < /dev/null", 2, "no puzzle"),
        ("check /dev/zero", 2, "limit"),
        ("analyze enumerate -s 40", 2, "too large"),
        ("analyze uniqueness pipes --sizes 5000", 2, "4096"),
    ];
    for (arguments, code, words) in cases {
        TestDir::new().run(&format!("timeout 60 gen {arguments}")).exits(code).says(words);
    }
}

/// The Net ID of a wrapped board filled with one tile, except for two end tiles that make the pipe ends add up.
fn hostile_torus(side: usize, tile: &str) -> String {
    format!("{side}x{side}w:11{}\n", tile.repeat(side * side - 2))
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "limits address space")]
fn hostile_puzzles_end_within_the_default_budget() {
    let dir = TestDir::new();
    let tray: Vec<String> = (0..64).map(|n| format!("{}{}", n % 10, n / 7)).collect();
    dir.write("open.txt", "----------------\n".repeat(8) + &tray.join(" "));
    dir.write(
        "tori.txt",
        [hostile_torus(40, "5"), hostile_torus(40, "3"), format!("40x40w:{}", "5".repeat(1600))].concat(),
    );
    run_with_memory_limit(&dir, 600, "gen check open.txt -q").exits(1).says("multiple");
    run_with_memory_limit(&dir, 600, "gen count open.txt").exits(3).says("at least");
    let verdicts = run_with_memory_limit(&dir, 600, "gen check tori.txt -f jsonl").column("verdict");
    assert!(verdicts.len() == 3 && !verdicts.contains(&"unique".to_owned()), "{verdicts:?}");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /dev/full")]
fn output_is_written_whole_or_not_at_all() {
    let dir = TestDir::new();
    dir.run("gen pipes -o /dev/full").exits(2).says("No space");
    dir.run("gen pipes -o nowhere/a.txt").exits(2).says("nowhere/a.txt");
    let closed = dir.run("gen pipes -n 100000000 --seed 1 | head -n 1").exits(0);
    assert_eq!(closed.stderr, "");
    dir.write("kept.jsonl", "precious");
    dir.run("gen convert 3x2:6a1ca8 3x2:bad -o kept.jsonl").exits(2).says("left as it was");
    dir.run("trap '' XFSZ; ulimit -f 8; gen pipes -n 1000 -o kept.jsonl").exits(2).says("cannot write");
    dir.run("timeout -s INT 0.3 gen pipes -n 100000000 -o kept.jsonl").exits(124);
    assert_eq!(dir.stdout_of("ls -A; cat kept.jsonl"), "kept.jsonl\nprecious");
}

#[test]
#[ignore = "takes a minute"]
fn the_largest_sizes_and_long_streams_fit_in_bounded_memory() {
    let dir = TestDir::new();
    run_with_memory_limit(&dir, 100, "gen pipes -s 4 -u -n 1000000 | gen check - | tail -n 1")
        .exits(0)
        .says("1000000 unique");
    run_with_memory_limit(&dir, 150, "gen pipes -s 1000 -w -u -o big.net; gen check big.net").exits(0);
    run_with_memory_limit(&dir, 1200, "gen pipes -s 4096 -w -u -o huge.net; gen check huge.net").exits(0);
    run_with_memory_limit(
        &dir,
        200,
        "gen pips --dominoes 28 -d easy,medium,hard,expert -n 4 --seed 1 | gen check -",
    )
    .exits(0)
    .says("4 unique");
    run_with_memory_limit(&dir, 100, "truncate -s 257M over.txt; gen check over.txt")
        .exits(2)
        .says("256 MiB");
}
