//! A report on one puzzle, with the user's own sizes and factors.

use serde_json::{Map, Value, json};

use super::{ReportOptions, Results, Runner, empty_results};
use crate::analysis::BoardsOptions;
use crate::options::non_default;
use crate::{Error, Kind, Limits};

/// A puzzle made to a level takes a thousand times as long as a raw board, so effort has no more samples than this.
const MAX_EFFORT_SAMPLES: u64 = 10;

/// Some options, with others added or replaced.
fn changed(options: &Map<String, Value>, changes: Value) -> Value {
    Value::Object(
        options.clone().into_iter().chain(changes.as_object().cloned().unwrap_or_default()).collect(),
    )
}

pub(super) fn run(kind: Kind, boards: &BoardsOptions, seed: u64, limits: &Limits) -> Result<Results, Error> {
    let runner = Runner::new(seed, 4, limits);
    let options = ReportOptions { kind: Some(kind), boards: boards.clone(), ..ReportOptions::default() };
    let title = if kind == Kind::Pipes { "Pipes, measured" } else { "Pips, measured" };
    let mut results = empty_results(title, runner.command("gen report", &options, Some(seed)) + " -o report");

    let given = non_default(boards);
    let effort_samples =
        boards.sampling.samples.map_or(MAX_EFFORT_SAMPLES, |samples| samples.0.min(MAX_EFFORT_SAMPLES));
    results
        .difficulty
        .push(runner.difficulty("difficulty", changed(&given, json!({"kind": kind, "fit": true})))?);
    results.uniqueness.push(runner.uniqueness("uniqueness", changed(&given, json!({"kind": kind})))?);
    results
        .effort
        .push(runner.effort("effort", changed(&given, json!({"kind": kind, "samples": effort_samples})))?);
    if kind == Kind::Pipes {
        let largest = boards.sizes_or_default(kind).into_iter().max_by_key(|size| size.0.area());
        let combinations = boards.factors.values().combinations(boards.factors.first_grid());
        let runner = Runner::new(seed, combinations.len(), &runner.limits);
        for (nth, factors) in combinations.iter().enumerate() {
            let [walls, holes] =
                [factors.walls, factors.holes].map(|share| share.filter(|&share| share > 0.0));
            let own = json!({
                "size": largest, "wrap": true, "grid": factors.grid, "walls": walls, "holes": holes,
                "straights": factors.straights, "tees": factors.tees,
            });
            let own = changed(&non_default(&boards.sampling), own);
            let name = if nth == 0 { "patterns".to_owned() } else { format!("patterns-{}", nth + 1) };
            results.patterns.push(runner.patterns(&name, own)?);
        }
    }
    Ok(results)
}
