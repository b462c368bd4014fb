use clap::Args;
use pipsmith::analysis::{self, CorpusRow};
use pipsmith::{Format, Limits};

use super::put_rows;
use crate::commands::each::{Each, Outcome};
use crate::console::Console;
use crate::delivery::{OutputArgs, Sink, TABLES, listing};
use crate::input::{InputArgs, Named};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

/// Summarise a collection: verdicts, counts, sizes, clue mix and levels by label
#[derive(Args)]
#[command(after_help = "Examples:
  gen pips --difficulty easy,medium --count 40 --format jsonl | gen analyze corpus -")]
#[command(mut_arg("format", listing(|format| TABLES.contains(&format))))]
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
        let sink = Sink::for_table(&self.output, console)?;
        let mut each = Each::new(&self.input, sink, self.budget.limits(), console);
        let mut corpus = analysis::Corpus::default();
        let observe = |named: &Named, limits: &Limits| {
            let seen = analysis::observe(&named.name, &named.puzzle, limits);
            let lack = match (seen.is_counted(), seen.is_ungraded()) {
                (false, _) => Some("its count is only a lower bound"),
                (_, true) => Some("it is unique, but has no level"),
                _ => None,
            };
            let mut outcome = Outcome::new([], seen);
            if let Some(lack) = lack {
                outcome.warn(&named.name, &format!("{lack}: {}", self.budget.ran_out()), Status::Unfinished);
            }
            Ok(outcome)
        };
        each.run(observe, |seen| corpus.add(&seen))?;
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
            &["label", "min_size", "median_size", "max_size", "easy", "medium", "hard", "expert", "ungraded"],
            &["label", "sum", "equals", "empty", "less", "greater", "unequal"],
        ];
        put_rows(
            &mut each.sink,
            &rows,
            &views[..if rows.iter().any(|row| row.sum.is_some()) { 3 } else { 2 }],
        )?;
        if let Some(all) = rows.last().filter(|_| self.output.format() == Format::Text) {
            put_rows(&mut each.sink, &all.most_ambiguous, &[&["name", "solutions", "exact"]])?;
        }
        each.finish()
    }
}

/// A table for reading has no columns for `median_exact` and `max_exact`, so the numbers say it.
fn mark_lower_bounds(row: &mut CorpusRow) {
    for (count, exact) in
        [(&mut row.median_solutions, row.median_exact), (&mut row.max_solutions, row.max_exact)]
    {
        if !exact {
            count.insert_str(0, "at least ");
        }
    }
}
