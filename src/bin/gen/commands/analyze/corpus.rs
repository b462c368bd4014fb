//! `gen analyze corpus`: summarises a collection of puzzles.

use clap::Args;
use pipsmith::analysis::{self, CorpusRow};
use pipsmith::report::collection_results;
use pipsmith::{Format, Limits};

use super::put_rows;
use crate::command_line::command_line;
use crate::commands::batch::{Batch, Outcome};
use crate::console::Console;
use crate::delivery::{ANALYSIS_FORMATS, OutputArgs, Sink, list_formats};
use crate::input::{InputArgs, NamedPuzzle};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

/// Summarise a collection: verdicts, counts, sizes, clue mix and levels by label
#[derive(Args)]
#[command(after_help = "Examples:
  gen pips --difficulty easy,medium --count 40 --format jsonl | gen analyze corpus -")]
#[command(mut_arg("format", list_formats(|format| ANALYSIS_FORMATS.contains(&format))))]
pub struct Corpus {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl Corpus {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let sink = Sink::for_analysis(&self.output, console)?;
        let mut batch = Batch::new(&self.input, sink, self.budget.limits(), console);
        let corpus = observe_collection(&mut batch, self.budget)?;
        if batch.sink.takes_charts() {
            if !corpus.is_empty() {
                batch.sink.put_charts(&collection_results(
                    &corpus,
                    command_line(None),
                    command_line(None),
                    &self.budget.limits(),
                ))?;
            }
            return batch.finish();
        }
        let mut rows = corpus.rows();
        rows.retain(|row| row.puzzles > 0);
        if self.output.format() == Format::Text {
            rows.iter_mut().for_each(mark_lower_bounds);
        }
        let views: [&[&str]; 3] = [
            &[
                "label",
                "puzzles",
                "unique",
                "multiple",
                "none",
                "unknown",
                "median_solutions",
                "max_solutions",
            ],
            &[
                "label",
                "min_size",
                "median_size",
                "max_size",
                "easy",
                "medium",
                "hard",
                "expert",
                "ungraded",
                "effort_p50",
            ],
            &["label", "sum", "equals", "empty", "less", "greater", "unequal"],
        ];
        put_rows(
            &mut batch.sink,
            &rows,
            &views[..if rows.iter().any(|row| row.sum.is_some()) { 3 } else { 2 }],
        )?;
        if let Some(all) = rows.last().filter(|_| self.output.format() == Format::Text) {
            put_rows(&mut batch.sink, &all.most_ambiguous, &[&["name", "solutions", "exact"]])?;
        }
        batch.finish()
    }
}

/// Puts "at least" before inexact counts, because the text table has no `median_exact` and `max_exact` columns.
fn mark_lower_bounds(row: &mut CorpusRow) {
    for (count, exact) in
        [(&mut row.median_solutions, row.median_exact), (&mut row.max_solutions, row.max_exact)]
    {
        if !exact {
            count.insert_str(0, "at least ");
        }
    }
}

/// Counts and grades every puzzle of a batch.
pub fn observe_collection(batch: &mut Batch, budget: BudgetArgs) -> Result<analysis::Corpus, Failure> {
    let mut corpus = analysis::Corpus::default();
    let observe = |named: &NamedPuzzle, limits: &Limits| {
        let observation = analysis::observe(&named.name, &named.puzzle, limits);
        let shortfall = match (observation.is_counted(), observation.is_ungraded()) {
            (false, _) => Some("its count is only a lower bound"),
            (_, true) => Some("it is unique, but has no level"),
            _ => None,
        };
        let mut outcome = Outcome::new([], observation);
        if let Some(shortfall) = shortfall {
            outcome.warn(
                &named.name,
                &format!("{shortfall}: {}", budget.exhausted_message()),
                Status::Unfinished,
            );
        }
        Ok(outcome)
    };
    batch.run(observe, |observation| corpus.add(&observation))?;
    Ok(corpus)
}
