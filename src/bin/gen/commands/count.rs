//! `gen count`: counts the solutions of puzzles and of exact cover problems.

use clap::Args;
use pipsmith::options::CountOptions;
use pipsmith::write::Piece;
use pipsmith::{Format, Limits, Number, Puzzle, Writer};
use pipsmith_puzzles::{counted, printable};
use schemars::JsonSchema;
use serde::Serialize;

use super::batch::{Batch, ItemResult, Outcome};
use crate::console::Console;
use crate::delivery::{OutputArgs, Sink, TABLE_FORMATS, list_formats};
use crate::input::{InputArgs, InputItem, NamedPuzzle};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

/// Count solutions exactly, of puzzles or of an exact cover problem
#[derive(Args)]
#[command(after_help = "Examples:
  gen count 4x3:89c83eb61634
  gen pipes --size 100 --wrap | gen count -
  gen pips --raw --count 5 | gen count - --pip-grids --format csv")]
#[command(mut_arg("format", list_formats(|format| TABLE_FORMATS.contains(&format))))]
pub struct Count {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    options: CountOptions,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

/// A row of `gen count`.
#[derive(Serialize, JsonSchema)]
pub struct CountRow<'a> {
    name: &'a str,
    solutions: &'a Number,
    exact: bool,
    /// Present only with `--pip-grids`. It is null for anything but a Pips puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pip_grids: Option<Option<&'a Number>>,
    nodes: u64,
    /// Null for an exact cover problem.
    id: Option<String>,
}

impl Count {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let sink = Sink::for_table(&self.output, console)?;
        let writer = sink.writer();
        let mut batch = Batch::new(&self.input, sink, self.budget.limits(), console);
        let process = |item, limits: &Limits| match item {
            InputItem::Cover(name, problem) => {
                let count = problem.count(limits).map_err(Failure::from);
                ItemResult::from_outcome(
                    &name,
                    count.and_then(|count| self.outcome(&name, None, &count, &writer)),
                )
            }
            item => ItemResult::from_item(item, |named| self.count(named, limits, &writer)),
        };
        batch.run_items(self.input.stream(true), process, drop)?;
        batch.finish()
    }

    fn count(&self, named: &NamedPuzzle, limits: &Limits, writer: &Writer) -> Result<Outcome, Failure> {
        let count = named.puzzle.count_with(self.options.search(), limits)?;
        let mut outcome = self.outcome(&named.name, Some(&named.puzzle), &count, writer)?;
        let unsolvable = count.exact && count.solutions == 0;
        let hint = unsolvable.then(|| named.wrap_hint(limits)).flatten();
        outcome.notes.extend(hint.map(|hint| format!("{}: {hint}", named.name)));
        Ok(outcome)
    }

    fn outcome(
        &self,
        name: &str,
        puzzle: Option<&Puzzle>,
        count: &pipsmith::Count,
        writer: &Writer,
    ) -> Result<Outcome, Failure> {
        let exact = count.exact && count.pip_grids_exact;
        let piece = if writer.format() == Format::Text {
            let phrase = |number, exact, noun| {
                format!("{}{}", if exact { "" } else { "at least " }, counted(number, noun))
            };
            let mut line =
                format!("{}: {}", printable(name), phrase(&count.solutions, count.exact, "solution"));
            if let Some(grids) = &count.pip_grids {
                line += &format!(", {}", phrase(grids, count.pip_grids_exact, "pip grid"));
            }
            Piece::line(line)
        } else {
            let pip_grids = self.options.pip_grids.then_some(count.pip_grids.as_ref());
            writer.row(&CountRow {
                name,
                solutions: &count.solutions,
                exact,
                pip_grids,
                nodes: count.nodes,
                id: puzzle.map(Puzzle::id),
            })?
        };
        let mut outcome = Outcome::new([piece], ());
        if !exact {
            outcome.warn(
                name,
                &format!("only a lower bound: {}", self.budget.exhausted_message()),
                Status::Unfinished,
            );
        }
        Ok(outcome)
    }
}
