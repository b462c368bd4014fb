use clap::Args;
use pipsmith_output::{printable, table};
use pipsmith_puzzles::{Puzzle, counted};
use pipsmith_solvers::cover::Problem;
use pipsmith_solvers::{BigUint, pips};
use serde::Serialize;

use super::each::{Each, Outcome};
use crate::console::Console;
use crate::engine::Solver;
use crate::input::{InputArgs, Named};
use crate::options::SearchArgs;
use crate::output::{Format, OutputArgs, Piece, Sink};
use crate::status::{Failure, Status};

type Counted = pipsmith_solvers::Count;

/// Count solutions exactly, of puzzles or of an exact cover problem
#[derive(Args)]
#[command(after_help = "Examples:
  gen count 4x3:89c83eb61634
  gen pipes --size 100 --wrap | gen count -
  gen pips --raw --count 5 | gen count - --pip-grids --format csv")]
pub struct Count {
    #[command(flatten)]
    input: InputArgs,
    /// For Pips, also count the different grids of numbers
    #[arg(long)]
    pip_grids: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    solutions: String,
    exact: bool,
    /// Present with `--pip-grids`, and then null for anything but Pips.
    #[serde(skip_serializing_if = "Option::is_none")]
    pip_grids: Option<Option<String>>,
    nodes: u64,
}

impl Count {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut each = Each::new(Sink::for_table(&self.output, console)?, console);
        let cover = |name: &str, text: &str| {
            let problem = text.parse::<Problem>().map_err(|error| Failure::Usage(error.to_string()))?;
            Ok(self.outcome(name, &problem.count(self.search.limits.budget()), None))
        };
        each.run_with_cover(&self.input, |named| self.count(&named), cover, drop)?;
        each.finish()
    }

    fn count(&self, named: &Named) -> Result<Outcome, Failure> {
        let puzzle = &named.entry.puzzle;
        let mut pool = self.search.limits.budget().pool();
        let count = Solver::new(puzzle, self.search.engine, self.search.rules)?.count(pool.rest());
        pool.spend(count.effort);
        let grids = match puzzle {
            Puzzle::Pips(board, _) if self.pip_grids => Some(pips::count_pip_grids(board, pool.rest())),
            _ => None,
        };
        let mut outcome = self.outcome(&named.name, &count, grids.as_ref());
        let unsolvable = count.exact && count.solutions == BigUint::ZERO;
        let hint = unsolvable.then(|| named.wrap_hint(pool.rest())).flatten();
        outcome.notes.extend(hint.map(|hint| format!("{}: {hint}", named.name)));
        Ok(outcome)
    }

    fn outcome(&self, name: &str, count: &Counted, grids: Option<&Counted>) -> Outcome {
        let exact = count.exact && grids.is_none_or(|grids| grids.exact);
        let phrase = |count: &Counted, noun: &str| {
            format!("{}{}", if count.exact { "" } else { "at least " }, counted(&count.solutions, noun))
        };
        let piece = if self.output.format() == Format::Text {
            let grids = grids.map(|grids| format!(", {}", phrase(grids, "pip grid"))).unwrap_or_default();
            Piece::Line(format!("{}: {}{grids}", printable(name), phrase(count, "solution")))
        } else {
            let pip_grids = self.pip_grids.then(|| grids.map(|grids| grids.solutions.to_string()));
            Piece::Record(table::to_json(&Row {
                name,
                solutions: count.solutions.to_string(),
                exact,
                pip_grids,
                nodes: count.effort.nodes,
            }))
        };
        let mut outcome = Outcome::new([piece], ());
        if !exact {
            outcome.warn(
                name,
                &format!("only a lower bound: {}", self.search.limits.ran_out()),
                Status::Unfinished,
            );
        }
        outcome
    }
}
