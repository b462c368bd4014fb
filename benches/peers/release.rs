//! Today's `gen` against that of the first release, which is built from git history.

use std::path::{Path, PathBuf};
use std::process::Command;

use pipsmith_puzzles::formats;

use super::{GEN, hard_puzzles, heading, ms, time_program};

const RELEASE: &str = "68d52d1";
/// As many as there are sizes of hard Pips from 10 to 16 dominoes, the release's default range.
const ROUNDS: u32 = 7;

/// The release's binary. Cargo keeps it from run to run.
fn build() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(RELEASE);
    std::fs::create_dir_all(&folder).ok()?;
    let archive = folder.join("source.tar");
    let succeeds = |command: &mut Command| command.status().ok()?.success().then_some(());
    let repository = env!("CARGO_MANIFEST_DIR");
    succeeds(Command::new("git").args(["-C", repository, "archive", RELEASE, "--output"]).arg(&archive))?;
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
    println!("| {work} | {} | {} | {:.1}x |", ms(then), ms(now), then / now);
}

pub fn against_release() -> Option<()> {
    let release = build()?;
    heading(&["Work", RELEASE, "Now", "Ratio"]);
    let make = |work: &str, count: u32, options: &str, like_then: &str| {
        compare(&release, work, count, like_then, |round| format!("{options} -n {count} --seed {round}"));
    };
    make("Unique wrapped 30x30", 2000, "pipes -s 30 -w -u -f net", "");
    make("Unique wrapped 100x100", 200, "pipes -s 100 -w -u -f net", "");
    make("Unique wrapped 1000x1000", 2, "pipes -s 1000 -w -u -f net", "");
    make("Expert hexagonal 30x30", 50, "pipes -s 30 --grid hex -d expert -f jsonl", "--density 0");
    compare(&release, "Hard Pips of 10 to 16 dominoes", 100, "--max-steps none", |round| {
        format!("pips -d hard --dominoes {} -f jsonl -n 100 --seed {round}", 10 + round)
    });
    make("Hard Pips of 28 dominoes", 6, "pips -d hard --dominoes 28 -f jsonl", "");

    let scratch = tempfile::tempdir().ok()?;
    let days = scratch.path().join("hard.jsonl");
    let records: Vec<String> = hard_puzzles()?.iter().map(formats::to_record).collect();
    std::fs::write(&days, records.join("\n")).ok()?;
    let work = format!("Cover engine, counting {} hard puzzles", records.len());
    compare(&release, &work, 1, "", |_| format!("count {} --engine cover", days.display()));
    Some(())
}

/// Books with their answers, from the same records.
pub fn books() -> Option<()> {
    let release = build()?;
    let scratch = tempfile::tempdir().ok()?;
    let records = scratch.path().join("puzzles.jsonl");
    let book = scratch.path().join("book.pdf");
    heading(&["1,000 puzzles", RELEASE, "Now", "Ratio of times", "Ratio of sizes"]);
    for (work, options) in
        [("Pips, easy to hard", "pips -d easy,medium,hard"), ("Pipes 9x9", "pipes -s 9 -u")]
    {
        time_program(Path::new(GEN), &format!("{options} -n 1000 --seed 1 -o {}", records.display()));
        let arguments =
            format!("convert {} --solutions --threads 1 -o {}", records.display(), book.display());
        let measure = |program: &Path| {
            let time = time_program(program, &arguments);
            Some((time, std::fs::metadata(&book).ok()?.len() as f64 / 1e6))
        };
        let then = measure(&release)?;
        let now = measure(Path::new(GEN))?;
        let [before, after] = [then, now].map(|(time, megabytes)| format!("{}, {megabytes:.1} MB", ms(time)));
        println!("| {work} | {before} | {after} | {:.1}x | {:.1}x |", then.0 / now.0, then.1 / now.1);
    }
    Some(())
}
