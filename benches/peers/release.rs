//! Today's `gen` against that of an earlier commit, which is built from git history. `BASELINE` names the commit.

use std::path::{Path, PathBuf};
use std::process::Command;

use pipsmith_puzzles::formats;
use pipsmith_puzzles::pipes::Lattice;

use super::{GEN, hard_puzzles, heading, ms, time_program};

const LATEST_RELEASE: &str = "8cc6423";
/// As many as there are sizes of hard Pips from 10 to 16 dominoes, the release's default range.
const ROUNDS: u32 = 7;

fn baseline() -> String {
    std::env::var("BASELINE").unwrap_or_else(|_| LATEST_RELEASE.to_owned())
}

/// The baseline's binary. Cargo keeps it from run to run.
fn build() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(baseline());
    std::fs::create_dir_all(&folder).ok()?;
    let archive = folder.join("source.tar");
    let succeeds = |command: &mut Command| command.status().ok()?.success().then_some(());
    let repository = env!("CARGO_MANIFEST_DIR");
    succeeds(Command::new("git").args(["-C", repository, "archive", &baseline(), "--output"]).arg(&archive))?;
    succeeds(Command::new("tar").arg("-xf").arg(&archive).current_dir(&folder))?;
    let arguments = ["build", "--quiet", "--release", "--locked", "--target-dir", "target"];
    succeeds(Command::new(env!("CARGO")).args(arguments).current_dir(&folder))?;
    Some(folder.join("target/release/gen"))
}

/// Prints the mean time of each binary for one of `count` items, given the arguments of each round. `like_then`
/// are the flags with which today's binary does the work that the release did by default.
fn compare(release: &Path, work: &str, count: u32, like_then: &str, arguments: impl Fn(u32) -> String) {
    let mut means = [0.0; 2];
    for round in 0..ROUNDS {
        for (mean, (program, flags)) in means.iter_mut().zip([(release, ""), (Path::new(GEN), like_then)]) {
            let time = time_program(program, &format!("{} --threads 1 {flags}", arguments(round)));
            *mean += time / f64::from(count * ROUNDS);
        }
    }
    let [then, now] = means;
    println!("| {work} | {} | {} | {:.2}x |", ms(then), ms(now), then / now);
}

pub fn against_release() -> Option<()> {
    let release = build()?;
    heading(&["Work", &baseline(), "Now", "Ratio"]);
    let make = |work: &str, count: u32, options: &str, like_then: &str| {
        compare(&release, work, count, like_then, |round| format!("{options} -n {count} --seed {round}"));
    };
    make("Unique wrapped 30x30", 2000, "pipes -s 30 -w -u -f net", "");
    make("Unique wrapped 100x100", 200, "pipes -s 100 -w -u -f net", "");
    make("Unique wrapped 1000x1000", 2, "pipes -s 1000 -w -u -f net", "");
    make("Unique wrapped hexagonal 30x30", 1000, "pipes -s 30 --grid hex -w -u -f jsonl", "");
    for lattice in Lattice::ALL.iter().filter(|lattice| !lattice.has_one_cell_unit()) {
        make(
            &format!("Unique wrapped {lattice} 30x30"),
            200,
            &format!("pipes -s 30 --grid {lattice} -w -u -f jsonl"),
            "",
        );
    }
    make("Expert Pips", 30, "pips -d expert -f jsonl", "--max-steps none");
    make("Expert hexagonal 30x30", 50, "pipes -s 30 --grid hex -d expert -f jsonl", "--density 0");
    compare(&release, "Hard Pips of 10 to 16 dominoes", 100, "--max-steps none", |round| {
        format!("pips -d hard --dominoes {} -f jsonl -n 100 --seed {round}", 10 + round)
    });
    make("Hard Pips of 28 dominoes", 6, "pips -d hard --dominoes 28 -f jsonl", "");

    let scratch = tempfile::tempdir().ok()?;
    let [days, pipes, pips] =
        ["days", "pipes", "pips"].map(|name| scratch.path().join(name).display().to_string());
    let records: Vec<String> = hard_puzzles()?.iter().map(formats::to_record).collect();
    std::fs::write(&days, records.join("\n")).ok()?;
    time_program(&release, &format!("pipes -s 30 -w -u -n 1000 --seed 1 -f jsonl -o {pipes}"));
    time_program(&release, &format!("pips -d easy,medium,hard -n 150 --seed 1 -f jsonl -o {pips}"));
    for (work, command) in [
        (
            &*format!("Cover engine, counting {} hard Pips", records.len()),
            format!("count {days} --engine cover"),
        ),
        ("`check` of 1,000 30x30", format!("check {pipes}")),
        ("`convert` of those to CSV", format!("convert {pipes} -f csv")),
        ("`explain` of 150 Pips", format!("explain {pips}")),
        ("A book of those", format!("convert {pips} --solutions -f pdf")),
    ] {
        compare(&release, work, 1, "", |_| command.clone());
    }
    time_program(&release, &format!("pipes -s 1000 -w -u --seed 1 -f net -o {pipes}"));
    let [then, now] =
        [&release, Path::new(GEN)].map(|program| time_program(program, &format!("explain {pipes}")));
    println!("| `explain` of a 1000x1000, once | {} | {} | {:.2}x |", ms(then), ms(now), then / now);
    Some(())
}
