//! Our speed as ratios to peers, all measured in one run. It prints the tables of docs/performance.md.
//!
//! `cargo bench` runs every section; `cargo bench -- net levels` runs some. A section whose peer or
//! data is missing says so. Rivals take turns in short rounds, so a busy machine slows both alike.

mod hints;
mod outside;
mod proofs;
mod release;
mod wrappers;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use pipsmith_generators::{Stream, pipes, pips};
use pipsmith_puzzles::formats::{ReadItem, Reader};
use pipsmith_puzzles::pipes::{Lattice, Layout};
use pipsmith_puzzles::{Entry, Level, Puzzle};
use pipsmith_solvers::cover::{Pass, Reduction};
use pipsmith_solvers::{Budget, Options, Verdict, sat};

use self::outside::{cp_sat, minizinc, z3};

const GEN: &str = env!("CARGO_BIN_EXE_gen");
const NET: &str = "/usr/games/sgt-net";

fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

/// The time and output of a program, or `None` if it is not installed.
fn run(program: &str, arguments: &str) -> Option<(f64, String)> {
    let (time, output) =
        seconds(|| Command::new(program).args(arguments.split(' ')).stderr(Stdio::null()).output());
    Some((time, String::from_utf8_lossy(&output.ok()?.stdout).into_owned()))
}

/// The time of a run that must succeed. Its output is thrown away.
fn time_program(program: &Path, arguments: &str) -> f64 {
    let (time, status) =
        seconds(|| Command::new(program).args(arguments.split_whitespace()).stdout(Stdio::null()).status());
    assert!(status.is_ok_and(|status| status.success()), "{} {arguments} failed", program.display());
    time
}

fn time_gen(arguments: &str) -> f64 {
    time_program(Path::new(GEN), arguments)
}

fn ms(seconds: f64) -> String {
    format!("{:.*} ms", if seconds < 0.01 { 2 } else { 0 }, 1e3 * seconds)
}

fn heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn against_net() -> Option<()> {
    heading(&["Unique, wrapped", "gen", "sgt-net", "Ratio"]);
    for (side, ours, theirs, rounds) in [(30, 2000, 60, 10), (100, 150, 3, 20)] {
        let mut own = 0.0;
        let mut peer = 0.0;
        for round in 0..rounds {
            own += time_gen(&format!("pipes -s {side} -w -u -n {ours} --seed {round} --threads 1 -f net"))
                / f64::from(ours * rounds);
            peer += run(NET, &format!("--generate {theirs} {side}x{side}w#{round}"))?.0
                / f64::from(theirs * rounds);
        }
        println!("| {side}x{side} | {} | {} | {:.0}x |", ms(own), ms(peer), peer / own);
    }
    Some(())
}

fn scaling() -> Option<()> {
    let mut totals = [0.0; 8];
    let scratch = tempfile::tempdir().ok()?;
    let raw = scratch.path().join("raw.net").display().to_string();
    for round in 0..5 {
        let pipes = |options: &str, threads: u32| {
            time_gen(&format!("pipes -w {options} --seed {round} --threads {threads} -f net"))
        };
        pipes(&format!("-s 1000 -o {raw}"), 1);
        let times = [
            pipes("-s 100 -n 100", 1),
            pipes("-s 100 -n 100 -u", 1),
            pipes("-s 1000 -u", 1),
            pipes("-s 30 -n 4000 -u", 1),
            pipes("-s 30 -n 4000 -u", 2),
            pipes("-s 2000 -u", 1),
            pipes("-s 2000 -u", 2),
        ];
        let times = times.into_iter().chain([run(GEN, &format!("check {raw} --threads 1"))?.0]);
        totals.iter_mut().zip(times).for_each(|(total, time)| *total += time / 5.0);
    }
    let [raw, unique, large, one, two, huge_on_one, huge_on_two, check] = totals;
    heading(&["Wrapped Pipes", "Measured"]);
    println!("| unique against raw `wilson`, 100x100 | {:.1}x the cost |", unique / raw);
    println!("| time per tile, unique 1000x1000 ({}) against 100x100 | {:.1}x |", ms(large), large / unique);
    println!("| a batch on 2 threads against 1 | {:.2}x |", one / two);
    println!(
        "| one unique 2000x2000 ({}) on 2 threads against 1 | {:.2}x |",
        ms(huge_on_one),
        huge_on_one / huge_on_two
    );
    println!("| `gen check` of a raw 1000x1000 | {} |", ms(check));
    let [peak, unique] = ["peak", "unique.net"].map(|name| scratch.path().join(name).display().to_string());
    for (work, arguments) in [
        ("unique 1000x1000", format!("pipes -w -s 1000 -u --seed 0 -f net -o {unique}")),
        ("`gen explain` of that", format!("explain {unique}")),
    ] {
        run("/usr/bin/time", &format!("-f %M -o {peak} {GEN} {arguments}"))?;
        let kibibytes: f64 = std::fs::read_to_string(&peak).ok()?.trim().parse().ok()?;
        println!("| peak memory, {work} | {:.0} MB |", kibibytes * 1024.0 / 1e6);
    }
    Some(())
}

/// The time for each tile that the SAT engine takes to judge wrapped boards, within its default budget.
fn sat_scaling() -> Option<()> {
    heading(&["Wrapped, by `--engine sat`", "A tile at 60x60", "At 300x300", "Ratio"]);
    for (name, is_unique) in [("unique", true), ("raw", false)] {
        let mut per_tile = [0.0; 2];
        for (round, (nth, side, boards)) in
            (0..3).flat_map(|round| [(0, 60, 10), (1, 300, 1)].map(|size| (round, size)))
        {
            let raw = pipes::Request::new(Layout::new(Lattice::Square, side, side, true).ok()?);
            let request = if is_unique { raw.unique() } else { raw };
            for index in 0..boards {
                let puzzle = request.generate(&mut Stream::new(round, index)).ok()?.puzzle;
                let encoding = sat::Encoding::new(&puzzle).ok()?;
                let (time, found) = seconds(|| encoding.solve(2, Budget::default()));
                assert_ne!(found.verdict(), Verdict::Unknown, "the budget ran out");
                per_tile[nth] += time / (3.0 * boards as f64 * f64::from(side * side));
            }
        }
        let [small, large] = per_tile;
        println!("| {name} | {:.1} µs | {:.1} µs | {:.1}x |", 1e6 * small, 1e6 * large, large / small);
    }
    Some(())
}

/// The time for each tile of these unique boards, and the worst time for one board.
fn per_tile(layout: Layout, indices: std::ops::Range<u64>) -> (f64, f64) {
    let request = pipes::Request::new(layout).unique();
    let time = |index| seconds(|| request.generate(&mut Stream::new(1, index)).expect("a unique board")).0;
    let times: Vec<f64> = indices.map(time).collect();
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    (mean / layout.area() as f64, times.into_iter().fold(0.0, f64::max))
}

fn lattices() -> Option<()> {
    const ROUNDS: u64 = 10;
    heading(&[
        "Unique, wrapped",
        "A tile at 30x30",
        "Against squares",
        "Worst board",
        "300x300 against 30x30",
    ]);
    let squares = Layout::new(Lattice::Square, 30, 30, true).ok()?;
    for &lattice in Lattice::ALL {
        let small = Layout::new(lattice, 30, 30, true).ok()?;
        let large = Layout::new(lattice, 300, 300, true).ok()?;
        let [mut on_squares, mut on_small, mut on_large, mut worst] = [0.0_f64; 4];
        for round in 0..ROUNDS {
            let indices = 200 * round..200 * (round + 1);
            on_squares += per_tile(squares, indices.clone()).0;
            let (mean, slowest) = per_tile(small, indices);
            on_small += mean;
            worst = worst.max(slowest);
            on_large += per_tile(large, 2 * round..2 * (round + 1)).0;
        }
        println!(
            "| {lattice} | {:.0} ns | {:.2}x | {} | {:.1}x |",
            1e9 * on_small / ROUNDS as f64,
            on_small / on_squares,
            ms(worst),
            on_large / on_small
        );
    }
    Some(())
}

/// The mean and the worst time to make a puzzle.
fn spread(count: u64, make: impl Fn(&mut Stream) -> bool) -> String {
    let times: Vec<(f64, bool)> =
        (0..count).map(|index| seconds(|| make(&mut Stream::new(1, index)))).collect();
    assert!(times.iter().all(|&(_, made)| made), "a puzzle could not be made");
    let (total, worst) =
        times.iter().fold((0.0, 0.0_f64), |(total, worst), &(time, _)| (total + time, worst.max(time)));
    format!("{} ({})", ms(total / count as f64), ms(worst))
}

fn levels() -> Option<()> {
    heading(&["Mean (worst)", "easy", "medium", "hard", "expert"]);
    let row = |name: &str, cell: &dyn Fn(Level) -> String| {
        println!(
            "| {name} | {} |",
            Level::ALL.iter().map(|&level| cell(level)).collect::<Vec<_>>().join(" | ")
        );
    };
    let kinds = Lattice::ALL.iter().flat_map(|&lattice| [(lattice, false), (lattice, true)]);
    for (lattice, wrap) in kinds.filter(|&(lattice, wrap)| wrap || lattice.has_one_cell_unit()) {
        let layout = Layout::new(lattice, 30, 30, wrap).ok()?;
        row(&format!("Pipes {layout}"), &|level| {
            spread(5, |random| pipes::Request::new(layout).level(level).generate(random).is_ok())
        });
    }
    for (side, density) in [(15, None), (30, Some(0.0))] {
        let plain = pipes::Request::new(Layout::new(Lattice::Square, side, side, false).ok()?);
        let request = density.into_iter().fold(plain, pipes::Request::density);
        row(
            &format!("Pipes {side}x{side}{}", if density.is_some() { ", `--density 0`" } else { "" }),
            &|level| spread(40, |random| request.clone().level(level).generate(random).is_ok()),
        );
    }
    row("Pips, `--max-steps none`", &|level| {
        spread(100, |random| pips::Request::default().level(level).allow_any_steps().generate(random).is_ok())
    });
    row("Pips, default sizes", &|level| {
        spread(100, |random| pips::Request::default().level(level).generate(random).is_ok())
    });
    row("Pips, 28 dominoes", &|level| {
        spread(10, |random| pips::Request::default().level(level).dominoes(28).generate(random).is_ok())
    });
    Some(())
}

fn making_against_proving() -> Option<()> {
    let scratch = tempfile::tempdir().ok()?;
    let mut making = 0.0;
    let mut proving = 0.0;
    for index in 0..100 {
        let (time, entry) =
            seconds(|| pips::Request::default().level(Level::Hard).generate(&mut Stream::new(2, index)));
        let (peer, found) = minizinc(&entry.ok()?, Some(2), scratch.path())?;
        assert!(found.is_none_or(|found| found == 1), "MiniZinc finds another solution");
        making += time / 100.0;
        proving += peer / 100.0;
    }
    heading(&["Hard Pips", "We make one", "MiniZinc proves it unique", "Ratio"]);
    println!("| mean of 100 | {} | {} | {:.1}x |", ms(making), ms(proving), proving / making);
    Some(())
}

/// The Times' hard puzzles to 2025-11-13, from the folder in `PIPS_DAYS`.
fn hard_puzzles() -> Option<Vec<Entry>> {
    let folder = std::env::var("PIPS_DAYS")
        .unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/pips/nyt").into());
    let mut by_name = BTreeMap::new();
    for file in std::fs::read_dir(folder).ok()? {
        for item in Reader::new(&std::fs::read(file.ok()?.path()).ok()?[..]) {
            if let ReadItem::Puzzle { entry, .. } = item.ok()? {
                by_name.insert(entry.name.clone()?, *entry);
            }
        }
    }
    Some(
        by_name
            .into_iter()
            .filter(|(name, _)| name.ends_with("/hard") && **name < *"2025-11-14")
            .map(|(_, entry)| entry)
            .collect(),
    )
}

fn engines(outside: bool) -> Option<()> {
    let puzzles = hard_puzzles()?;
    let scratch = tempfile::tempdir().ok()?;
    heading(&[
        &format!("{} hard puzzles", puzzles.len()),
        "Main (nodes)",
        "Cover (nodes)",
        "Cover / main",
        "Cover wins",
        "Z3",
        "MiniZinc",
        "CP-SAT",
    ]);
    for (task, limit) in [("first solution", Some(1)), ("uniqueness", Some(2)), ("count", None)] {
        let mut times = [0.0; 5];
        let mut nodes = [0; 2];
        let mut timeouts = [0; 3];
        let mut cover_wins = 0;
        for entry in &puzzles {
            let Puzzle::Pips(board, _) = &entry.puzzle else { continue };
            let listed =
                |found: pipsmith_solvers::Solutions<_>| (found.found.len().into(), found.effort.nodes);
            let counted = |count: pipsmith_solvers::Count| (count.solutions, count.effort.nodes);
            let main = seconds(|| match limit {
                Some(limit) => listed(pipsmith_solvers::pips::solve(board, limit, &Options::default())),
                None => counted(pipsmith_solvers::pips::count(board, &Options::default())),
            });
            let cover = seconds(|| match (Reduction::new(board, Pass::ALL), limit) {
                (reduction, Some(limit)) => listed(reduction.solve(limit, Budget::default())),
                (reduction, None) => counted(reduction.problem().count(Budget::default())),
            });
            assert_eq!(main.1.0, cover.1.0, "the engines disagree");
            cover_wins += usize::from(cover.0 < main.0);
            (times[0], times[1], nodes[0], nodes[1]) =
                (times[0] + main.0, times[1] + cover.0, nodes[0] + main.1.1, nodes[1] + cover.1.1);
            for (nth, peer) in [z3, minizinc, cp_sat].into_iter().enumerate().filter(|_| outside) {
                let (time, found) = peer(entry, limit, scratch.path())?;
                assert!(found.is_none_or(|found| main.1.0 == found.into()), "an outside solver disagrees");
                times[2 + nth] += time;
                timeouts[nth] += usize::from(found.is_none());
            }
        }
        let [main, cover] = [0, 1].map(|nth| format!("{} ({})", ms(times[nth]), nodes[nth]));
        let [z3, minizinc, cp_sat] = [0, 1, 2].map(|nth| {
            if outside { format!("{:.1} s, {} cut off", times[2 + nth], timeouts[nth]) } else { "-".into() }
        });
        println!(
            "| {task} | {main} | {cover} | {:.0}x | {cover_wins} | {z3} | {minizinc} | {cp_sat} |",
            times[1] / times[0]
        );
    }
    Some(())
}

fn main() {
    type Section = (&'static str, fn() -> Option<()>);
    let sections: [Section; 13] = [
        ("net", against_net),
        ("release", release::against_release),
        ("proofs", proofs::prove_and_check),
        ("gym", wrappers::gymnasium),
        ("scaling", scaling),
        ("sat", sat_scaling),
        ("lattices", lattices),
        ("levels", levels),
        ("making", making_against_proving),
        ("hints", hints::speed_and_length),
        ("effort", hints::effort),
        ("wrappers", wrappers::against_gen),
        ("engines", || engines(true)),
    ];
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let asked = |name: &str| wanted.iter().any(|wanted| wanted == name);
    let quick: Option<Section> = asked("own-engines").then_some(("own-engines", || engines(false)));
    for (name, section) in
        sections.into_iter().filter(|(name, _)| wanted.is_empty() || asked(name)).chain(quick)
    {
        if section().is_none() {
            println!("\nSection {name} is incomplete: a peer program or its data is missing.");
        }
    }
}
