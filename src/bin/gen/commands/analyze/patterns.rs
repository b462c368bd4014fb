//! `gen analyze patterns`: counts the kinds of ambiguous cluster.

use clap::Args;
use pipsmith::Format;
use pipsmith::analysis::PatternOptions;
use pipsmith_output::report::columns;
use pipsmith_puzzles::counted;

use super::put_charts;
use super::table_output::put_sampled;
use crate::console::Console;
use crate::delivery::{ANALYSIS_FORMATS, OutputArgs, Sink, list_formats};
use crate::options::{BudgetArgs, choose_seed};
use crate::status::{Failure, Status};

/// The most rows in text. A run has hundreds, most of them seen once.
const MAX_TEXT_ROWS: usize = 21;

/// Count the kinds of cluster that make raw Pipes boards ambiguous, and draw the commonest
#[derive(Args)]
#[command(after_help = "Patterns are counted for one kind of board, so give each flag one value.

Examples:
  gen analyze patterns --size 30 --wrap
  gen analyze patterns --size 20 --grid triangular --pictures 12 -o patterns.svg")]
#[command(mut_arg("format", list_formats(|format| ANALYSIS_FORMATS.contains(&format))))]
pub struct Patterns {
    #[command(flatten)]
    options: PatternOptions,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl Patterns {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut sink = Sink::for_analysis(&self.output, console)?;
        let seed = choose_seed(self.options.sampling.seed, console, true);
        let limits = console.with_progress(self.budget.limits());
        let (mut rows, conditions) =
            self.options.run(seed, &limits).map_err(|error| self.budget.failure(error))?;
        let censored = rows.first().map_or(0, |all| all.censored);
        if censored > 0 {
            let why = self.budget.exhausted_message();
            console.warn(&format!("the rates leave out {}, on which {why}", counted(censored, "board")));
        }
        if self.output.format() == Format::Text && rows.len() > MAX_TEXT_ROWS {
            let more = counted(rows.len() - MAX_TEXT_ROWS, "rarer kind");
            console.note(&format!("--format csv adds {more}; for pictures, add -o patterns.svg"));
            rows.truncate(MAX_TEXT_ROWS);
        }
        if sink.takes_charts() {
            if rows.len() == 1 {
                return Err(Failure::Unfinished(
                    "no board was ambiguous, so there is no pattern to draw".into(),
                ));
            }
            let random_seed = self.options.sampling.seed.seed.is_none().then_some(seed);
            put_charts(&mut sink, "patterns", rows, random_seed, |all, own| all.patterns.push(own))?;
        } else {
            put_sampled(&mut sink, &rows, &conditions, &[columns::PATTERNS])?;
        }
        sink.finish_with_status(if censored > 0 { Status::Unfinished } else { Status::Done }, true)
    }
}
