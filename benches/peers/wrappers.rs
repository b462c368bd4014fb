//! Generating from Python and from Node, against `gen`. Each makes the same puzzles, one call at a time.
//!
//! `python3` must have the package installed, and `npm run build` must have been run in `bindings/js`.

use std::process::Command;

use super::{heading, ms, time_gen};

const ROUNDS: u32 = 7;

// Each is given a command, its options as JSON, a seed and a count, and prints the seconds that those took.
// Node compiles a function well only once it has run for a while, so it does the work twice and prints both.
const PYTHON: &str = "
import json, sys, time, pipsmith
make, options = getattr(pipsmith, sys.argv[1]), json.loads(sys.argv[2])
start = time.perf_counter()
for index in range(int(sys.argv[4])):
    make(seed=int(sys.argv[3]), index=index, **options)
print(time.perf_counter() - start)";
const NODE: &str = "
import * as pipsmith from './bindings/js/dist/pipsmith.js';
const [command, json, seed, count] = process.argv.slice(1);
const options = { ...JSON.parse(json), seed };
pipsmith.pipes({ size: 2 });
for (let pass = 0; pass < 2; pass++) {
  const start = performance.now();
  for (options.index = 0; options.index < count; options.index++) pipsmith[command](options);
  console.log((performance.now() - start) / 1000);
}";

fn time_script<const PASSES: usize>(
    program: &str,
    script: &[&str],
    arguments: [&str; 4],
) -> Option<[f64; PASSES]> {
    let mut command = Command::new(program);
    let output =
        command.args(script).args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).output().ok()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    printed.lines().map(|line| line.parse().ok()).collect::<Option<Vec<f64>>>()?.try_into().ok()
}

pub fn against_gen() -> Option<()> {
    heading(&["One puzzle", "gen", "Python", "Node, first pass", "Node, second pass"]);
    for (work, count, command, flags, json) in [
        ("Unique wrapped 30x30", 4000, "pipes", "-s 30 -w -u", r#"{"size":30,"wrap":true,"unique":true}"#),
        ("Unique wrapped 100x100", 400, "pipes", "-s 100 -w -u", r#"{"size":100,"wrap":true,"unique":true}"#),
        ("Hard 30x30", 4, "pipes", "-s 30 -d hard", r#"{"size":30,"difficulty":"hard"}"#),
        ("Medium Pips", 80, "pips", "-d medium", r#"{"difficulty":"medium"}"#),
        ("Hard Pips", 25, "pips", "-d hard", r#"{"difficulty":"hard"}"#),
    ] {
        let [mut native, mut python, mut cold, mut warm] = [0.0; 4];
        for seed in 0..ROUNDS {
            let arguments = [command, json, &seed.to_string(), &count.to_string()];
            native += time_gen(&format!("{command} {flags} -n {count} --seed {seed} --threads 1 -f jsonl"));
            let [only] = time_script("python3", &["-c", PYTHON], arguments)?;
            let [first, second] = time_script("node", &["--input-type=module", "-e", NODE], arguments)?;
            python += only;
            cold += first;
            warm += second;
        }
        let each = ms(native / f64::from(count * ROUNDS));
        let ratios = [python, cold, warm].map(|time| format!("{:.2}x", time / native));
        println!("| {work} | {each} | {} |", ratios.join(" | "));
    }
    Some(())
}

/// Prints the steps a second of our environment, and of one that calls `verify` after each turn. They take turns.
const GYMNASIUM: &str = "
import time, gymnasium, numpy, pipsmith.envs
env = gymnasium.make('pipsmith/Pipes-v0', size=15)
env.reset(seed=1)
puzzle = env.unwrapped.puzzle
tiles = puzzle.to_dict()['tiles']
def ours(action):
    if any(env.step(action)[2:4]): env.reset()
def by_verify(action):
    tiles[action // 2] = (tiles[action // 2] << 1 | tiles[action // 2] >> 3) & 15
    puzzle.verify(tiles)
for step, count in [(ours, 90000), (by_verify, 3000)] * 3:
    actions = numpy.random.default_rng(1).integers(450, size=count)
    start = time.perf_counter()
    for action in actions: step(action)
    print(count / (time.perf_counter() - start))";

/// `python3` must have the package with its extra `gymnasium`.
pub fn gymnasium() -> Option<()> {
    let rates: [f64; 6] = time_script("python3", &["-c", GYMNASIUM], [""; 4])?;
    let [ours, by_verify] = [0, 1].map(|first| rates.iter().skip(first).step_by(2).sum::<f64>() / 3.0);
    heading(&["Steps a second", "Ours, with its resets", "By `verify`", "Ratio"]);
    println!("| Pipes 15x15 | {ours:.0} | {by_verify:.0} | {:.0}x |", ours / by_verify);
    Some(())
}
