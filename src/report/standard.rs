//! The standard report: every experiment on generated puzzles.

use serde_json::json;

use super::{Experiment, ReportOptions, Results, Runner, empty_results};
use crate::analysis::{self, PassRow};
use crate::{Error, Grid, Level, Limits, Pipes, Pips, PipsRecipe};

/// The number of experiments, which count equally toward progress. Those of the exact cover engine count as one.
const EXPERIMENTS: usize = 17;
/// The smallest unwrapped board with two solutions.
const AMBIGUOUS_BOARD: &str = "4x3:89c83eb61634";
/// The pictures that show the rules are the same in every report.
const EXAMPLE_SEED: u64 = 1;

pub(super) fn run(is_full: bool, seed: u64, limits: &Limits) -> Result<Results, Error> {
    let runner = Runner::new(seed, EXPERIMENTS, limits);
    let samples = |usual: u64| if is_full { 10 * usual } else { usual };
    let sizes =
        |usual: &str, further: &str| if is_full { format!("{usual},{further}") } else { usual.to_owned() };
    let against_size =
        |kind: &str, sizes: String, usual| json!({"kind": kind, "sizes": sizes, "samples": samples(usual)});
    let options = ReportOptions { full: is_full, ..ReportOptions::default() };
    let mut results = empty_results(
        "Pipes and Pips, measured",
        runner.command("gen report", &options, Some(seed)) + " -o report",
    );

    let mut pipes = against_size("pipes", sizes("5,10,15,20,25,30,40,50", "60"), 200);
    pipes["fit"] = true.into();
    results.difficulty = vec![
        runner.difficulty("difficulty-pipes", pipes)?,
        runner.difficulty("difficulty-pips", against_size("pips", sizes("3,4,6,8,10,12", "14,16"), 100))?,
    ];
    results.effort = vec![
        runner.effort("effort-pipes", against_size("pipes", sizes("7,10,15,20", "30"), 20))?,
        runner.effort("effort-pips", against_size("pips", sizes("7,10,14", "18"), 20))?,
    ];
    let lattices = json!({"kind": "pipes", "sizes": 12, "grid": Grid::ALL, "samples": samples(2000)});
    results.uniqueness = vec![
        runner.uniqueness(
            "uniqueness-pipes",
            against_size("pipes", sizes("5,8,10,12,15,20,25,30", "35,40"), 4000),
        )?,
        runner
            .uniqueness("uniqueness-pips", against_size("pips", sizes("3,4,5,6,8,10,12", "14,16"), 2000))?,
        runner.uniqueness("uniqueness-lattices", lattices)?,
    ];
    results.patterns =
        vec![runner.patterns("patterns", json!({"size": 30, "wrap": true, "samples": samples(600)}))?];
    results.enumeration = vec![
        runner.enumeration("enumeration", json!({"sizes": sizes("2,3,4x3,4,5x4,5,6,7,8", "9")}))?,
        runner.enumeration(
            "enumeration-wrapped",
            json!({"sizes": sizes("3,4x3,5x3,5x4", "4,5"), "wrap": true}),
        )?,
    ];
    results.crosses =
        vec![runner.crosses(
            "crosses",
            json!({"sizes": sizes("3,4,6,8,10,12,14", "16"), "samples": samples(40_000)}),
        )?];
    // 20x20 is the largest size at which repair is still compared with rejection.
    let biases = [
        ("kl", 3, false, false, 200_000),
        ("kl-puzzles", 3, true, false, 200_000),
        ("tile-shares", 30, true, false, 300),
        ("repair", 3, true, true, 40_000),
        ("repair-shares", 20, true, true, 400),
    ];
    for (name, size, wrap, unique, usual) in biases {
        results.bias.push(
            runner.bias(
                name,
                json!({"size": size, "wrap": wrap, "unique": unique, "samples": samples(usual)}),
            )?,
        );
    }
    add_exact_cover(&mut results, &runner, [samples(30), samples(100)])?;
    add_examples(&mut results, &runner.limits)?;
    runner.limits.report_progress(1.0);
    Ok(results)
}

fn add_exact_cover(
    results: &mut Results,
    runner: &Runner,
    [hard_count, raw_count]: [u64; 2],
) -> Result<(), Error> {
    let command = |flags: String, analysis: &str| {
        format!(
            "gen pips {flags} --dominoes 10 --seed {} --format jsonl | gen analyze {analysis} - -o {analysis}.svg",
            runner.seed
        )
    };
    let hard = Pips::recipe().difficulty(Level::Hard).dominoes(10);
    let each = measure_each(&hard, hard_count, runner, analysis::passes)?;
    // Draw the median puzzle, by its search nodes when no pass is used.
    let mut by_nodes: Vec<(u64, u64)> = each.iter().map(|rows| rows[0].nodes).zip(0..).collect();
    by_nodes.sort_unstable();
    let (_, index) = by_nodes[by_nodes.len() / 2];
    let median = hard.make_nth(runner.seed, index, &runner.limits)?;
    let trees = analysis::tree("A typical hard Pips of 10 dominoes", &median, &runner.limits);
    results.trees.push(Experiment::new(
        "tree",
        command(format!("--difficulty hard --index {index}"), "tree"),
        vec![trees],
    ));

    let mut passes = each.into_iter().fold(Vec::new(), PassRow::combine);
    // Times would differ from run to run.
    for row in &mut passes {
        row.milliseconds = None;
        row.typical_milliseconds = None;
    }
    results.passes.push(Experiment::new(
        "passes",
        command(format!("--difficulty hard --count {hard_count}"), "passes"),
        passes,
    ));

    let hardness = |puzzle: &Pips, limits: &Limits| {
        analysis::hardness(
            &format!("index {}", puzzle.origin().map_or(0, |origin| origin.index)),
            puzzle,
            limits,
        )
    };
    let rows = measure_each(&Pips::recipe().raw(true).dominoes(10), raw_count, runner, hardness)?;
    results.hardness.push(Experiment::new(
        "hardness",
        command(format!("--raw --count {raw_count}"), "hardness"),
        rows,
    ));
    Ok(())
}

fn measure_each<T: Send>(
    recipe: &PipsRecipe,
    count: u64,
    runner: &Runner,
    measure: impl Fn(&Pips, &Limits) -> T + Sync,
) -> Result<Vec<T>, Error> {
    let mut results = Vec::new();
    let keep = |result| {
        results.push(result);
        runner.limits.require_wanted()
    };
    recipe.batch(runner.seed, 0..count).for_each(
        &runner.limits,
        |puzzle, limits| measure(&puzzle, limits),
        keep,
    )?;
    Ok(results)
}

fn add_examples(results: &mut Results, limits: &Limits) -> Result<(), Error> {
    let pipes = Pipes::recipe().size(4).unique(true);
    results.examples = vec![
        *pipes.make(EXAMPLE_SEED, limits)?.entry,
        *pipes.wrap(true).make(EXAMPLE_SEED, limits)?.entry,
        *Pips::recipe().difficulty(Level::Easy).dominoes(4).make(EXAMPLE_SEED, limits)?.entry,
    ];
    for &grid in Grid::ALL {
        // These two lattices have more tiles for their size.
        let size = if matches!(grid, Grid::Octagonal | Grid::Etrat) { 3 } else { 4 };
        results
            .lattice_examples
            .push(*Pipes::recipe().grid(grid).size(size).make(EXAMPLE_SEED, limits)?.entry);
    }
    let check = AMBIGUOUS_BOARD.parse::<Pipes>()?.check(limits);
    results.ambiguous = check.solutions.into_iter().map(|solved| *solved.entry).collect();
    results.ambiguous_cells = check.ambiguous_cells;
    Ok(())
}
