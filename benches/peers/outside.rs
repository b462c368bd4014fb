//! Other people's solvers, run on our exports.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use pipsmith_puzzles::{Entry, Puzzle, formats};
use pipsmith_solvers::cover::{Pass, Reduction};

use crate::run;

/// The time that an outside solver gets for one puzzle, in seconds.
const PATIENCE: u32 = 5;

/// The time for MiniZinc to find up to `limit` solutions, and their number unless it ran out of time.
pub fn minizinc(entry: &Entry, limit: Option<usize>, folder: &Path) -> Option<(f64, Option<usize>)> {
    let model = folder.join("model.mzn");
    std::fs::write(&model, formats::to_minizinc(&entry.puzzle)).ok()?;
    let how_many = limit.map_or("-a".to_owned(), |limit| format!("-n {limit}"));
    let (time, output) = run(
        "minizinc",
        &format!("--solver gecode --time-limit {PATIENCE}000 {how_many} {}", model.display()),
    )?;
    let found = output.matches("----------").count();
    Some((time, (Some(found) == limit || output.contains("==========")).then_some(found)))
}

/// The same for Z3, in one process, forbidding each solution in turn.
pub fn z3(entry: &Entry, limit: Option<usize>, _: &Path) -> Option<(f64, Option<usize>)> {
    use std::io::{BufRead, BufReader, Write};
    let model = formats::to_smt2(&entry.puzzle).replace("(get-model)", "");
    let names: Vec<&str> =
        model.lines().filter_map(|line| line.strip_prefix("(declare-const ")?.split(' ').next()).collect();
    let start = Instant::now();
    let mut child = Command::new("z3")
        .args(["-in", &format!("-T:{PATIENCE}")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .ok()?;
    let mut input = child.stdin.take()?;
    let mut output = BufReader::new(child.stdout.take()?).lines().map_while(Result::ok);
    let mut converse = || {
        writeln!(input, "{model}").ok()?;
        for found in 0.. {
            match &*output.next()? {
                "unsat" => return Some(found),
                "sat" if Some(found + 1) == limit => return limit,
                "sat" => writeln!(input, "(get-value ({}))", names.join(" ")).ok()?,
                _ => break,
            }
            let values: String = output.by_ref().take(names.len()).collect();
            writeln!(
                input,
                "(assert (not (and {}))(check-sat)",
                values.strip_prefix('(')?.replace('(', "(= ")
            )
            .ok()?;
        }
        None
    };
    let found = converse();
    let time = start.elapsed().as_secs_f64();
    child.kill().and_then(|()| child.wait()).ok()?;
    Some((time, found))
}

/// The same for CP-SAT, on the exact cover problem. It times itself, since Python takes long to start.
pub fn cp_sat(entry: &Entry, limit: Option<usize>, folder: &Path) -> Option<(f64, Option<usize>)> {
    const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/cp_sat.py");
    let Puzzle::Pips(board, _) = &entry.puzzle else { return None };
    let problem = folder.join("problem.cover");
    std::fs::write(&problem, Reduction::new(board, Pass::ALL).problem().to_string()).ok()?;
    let limit = limit.map(|limit| format!(" --limit {limit}")).unwrap_or_default();
    let (_, output) = run("python3", &format!("{SCRIPT} {} --seconds {PATIENCE}{limit}", problem.display()))?;
    let [found, state, time] = output.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    Some((time.parse().ok()?, found.parse().ok().filter(|_| state == "finished")))
}
