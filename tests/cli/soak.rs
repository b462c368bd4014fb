//! Soak tests against a false `unique`. Many puzzles are generated, and each is checked from its written form by code
//! other than the code that proved it unique.

use std::fs::File;
use std::io::BufReader;

use pipsmith_puzzles::Puzzle;
use pipsmith_puzzles::formats::{ReadItem, Reader};
use pipsmith_puzzles::pipes::Lattice;
use pipsmith_solvers::{Options, Verdict, pipes};

use crate::TestDir;

/// Generates `scale` times about 1000 puzzles, and checks their written form by full search.
fn soak_both_puzzles(scale: u64) {
    let dir = TestDir::new();
    let mut runs = vec![
        ("pips -d easy".to_owned(), 150),
        ("pips -d medium".to_owned(), 40),
        ("pips -d hard".to_owned(), 5),
    ];
    for kind in ["", "-w", "--grid hex", "--grid hex -w"] {
        let sizes = [
            ("3 -u", 30),
            ("4x5 -u", 50),
            ("8 -u", 50),
            ("13x9 -u", 30),
            ("16 -u", 15),
            ("8 -d easy,medium,hard", 27),
        ];
        runs.extend(sizes.map(|(options, count)| (format!("pipes {kind} -s {options}"), count)));
    }
    let mut runs: Vec<(String, u64)> = runs.into_iter().map(|(run, count)| (run, count * scale)).collect();
    runs.extend(
        ["pips", "pipes", "pipes -w", "pipes --grid hex -w"]
            .map(|run| (format!("{run} -d expert"), 2 + scale / 4)),
    );
    for (seed, (run, count)) in runs.iter().enumerate() {
        let checked = dir.run(&format!(
            "gen {run} -n {count} --seed {seed} | gen check - --cross-check --budget 4000000000 | tail -n 1"
        ));
        checked.exits(0).says(&format!("{count} puzzles: {count} unique"));
    }
}

#[test]
fn both_puzzles_soak_slice() {
    soak_both_puzzles(3);
}

#[test]
#[ignore = "a million puzzles: run by hand with --release"]
fn both_puzzles_soak_in_full() {
    soak_both_puzzles(1000);
}

/// Makes `scale` times 1000 small boards of squares and hexagons, which the generator proves unique with bit planes, and checks each
/// with the scalar solver.
fn soak_planes(scale: usize) {
    let dir = TestDir::new();
    let sizes = ["3", "4", "5", "6x4", "7", "8", "9x5", "12", "33x3", "4x17"];
    let kinds = [
        ("", 20),
        ("-w", 40),
        ("--holes 0.1", 10),
        ("-w --walls 0.1", 10),
        ("--grid hex --holes 0.1", 5),
        ("--grid hex -w", 15),
    ];
    let runs = sizes.iter().flat_map(|size| kinds.map(|(kind, count)| (size, kind, count * scale)));
    for (seed, (size, kind, count)) in runs.enumerate() {
        dir.stdout_of(&format!(
            "gen pipes -u -s {size} {kind} -n {count} --seed {seed} -f jsonl -o boards.jsonl"
        ));
        let file = BufReader::new(File::open(dir.0.path().join("boards.jsonl")).unwrap());
        let mut judged = 0;
        for item in Reader::new(file) {
            let ReadItem::Puzzle { entry, .. } = item.unwrap() else { continue };
            let Puzzle::Pipes(board, _) = &entry.puzzle else { continue };
            let verdict = pipes::solve(board, 2, &Options::default()).verdict();
            assert_eq!(verdict, Verdict::Unique, "board {judged} of -s {size} {kind} --seed {seed}");
            judged += 1;
        }
        assert_eq!(judged, count);
    }
}

#[test]
fn planes_soak_slice() {
    soak_planes(20);
}

#[test]
#[ignore = "ten million boards: run by hand with --release"]
fn planes_soak_in_full() {
    soak_planes(10_000);
}

/// Makes `scale` times 1000 boards of many sizes, half of them square, and has the SAT engine judge each.
fn soak_lattices(scale: usize) {
    let dir = TestDir::new();
    let squares = [("6", 50), ("11x7", 30), ("16", 25), ("31x9", 8), ("33x12", 8), ("30", 3), ("65x20", 1)];
    let others = [("7", 8), ("12x9", 5), ("18", 3)];
    let kinds = ["", "-w", "--holes 0.1", "-w --walls 0.1"];
    let mut seed = 0;
    for &lattice in Lattice::ALL {
        let sizes = if lattice == Lattice::Square { &squares[..] } else { &others[..] };
        for (size, count, kind) in
            sizes.iter().flat_map(|(size, count)| kinds.map(|kind| (size, count * scale, kind)))
        {
            seed += 1;
            let make =
                format!("gen pipes -u --grid {lattice} -s {size} {kind} -n {count} --seed {seed} -f jsonl");
            let checked =
                dir.run(&format!("{make} | gen check - --engine sat --budget 4000000000 | tail -n 1"));
            checked.exits(0).says(&format!("{count} puzzles: {count} unique"));
        }
    }
}

#[test]
fn lattices_soak_slice() {
    soak_lattices(2);
}

#[test]
#[ignore = "200,000 boards: run by hand with --release"]
fn lattices_soak_in_full() {
    soak_lattices(200);
}
