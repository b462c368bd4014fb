use clap::Args;
use pipsmith_solvers::{Options, Pool, Step, Ungraded};

use super::each::{Each, Outcome};
use super::grade::why_not;
use crate::console::Console;
use crate::input::{InputArgs, Named};
use crate::options::BudgetArgs;
use crate::output::{Encoder, Format, OutputArgs, PresentationArgs, Sink};
use crate::status::{Failure, Status};

/// Write puzzles in another format, or refuse if part of a puzzle would be lost
#[derive(Args)]
#[command(after_help = "Examples:
  gen convert 6a5175a2da58c5a1 --format hexapipes
  gen convert 4x4w:e642b83981de6326 --solutions -o puzzle.png
  gen pips | gen convert - --format smt2")]
pub struct Convert {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    presentation: PresentationArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl Convert {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let encoder = Encoder::new(&self.output, &self.presentation, console);
        let mut each =
            Each::new(Sink::new(&self.output, encoder.format, &self.presentation, console)?, console);
        each.run(&self.input, |named| self.convert(named, &encoder), drop)?;
        each.finish()
    }

    fn convert(&self, mut named: Named, encoder: &Encoder) -> Result<Outcome, Failure> {
        encoder.admit(&named.entry)?;
        let mut pool = self.budget.budget().pool();
        let mut outcome = Outcome::new([], ());
        let stored = named.entry.puzzle.verify();
        if let Some(Err(flaw)) = &stored {
            outcome.warn(&named.name, &format!("the stored solution is wrong: {flaw}"), Status::Done);
        }
        let wants_solution = self.presentation.solutions && !matches!(stored, Some(Ok(())));
        // Where no solution is found, grading would only fail for the same reason.
        let solvable = !wants_solution || self.attach_solution(&mut named, &mut pool, &mut outcome);
        let piece = if encoder.format.is_collection() {
            named.entry.level = None;
            named.entry.score = None;
            let steps = if solvable {
                self.regrade(&mut named, encoder.format, &pool, &mut outcome)
            } else {
                Vec::new()
            };
            Encoder::kept(*named.entry, &steps)
        } else {
            encoder.encode(*named.entry, pool.rest())?
        };
        outcome.pieces.push(piece);
        Ok(outcome)
    }

    /// Returns whether one was found.
    fn attach_solution(&self, named: &mut Named, pool: &mut Pool, outcome: &mut Outcome) -> bool {
        let mut first =
            pipsmith_solvers::solve(&named.entry.puzzle, 1, &Options::default().with_budget(pool.rest()));
        pool.spend(first.effort);
        if let Some(solved) = first.found.pop() {
            named.entry.puzzle = solved;
            return true;
        }
        named.entry.puzzle.forget_solution();
        if first.finished {
            outcome.warn(&named.name, &why_not(named, Ungraded::Unsolvable, self.budget, pool), Status::Done);
        } else {
            outcome.warn(
                &named.name,
                &format!("no solution is shown: {}", self.budget.ran_out()),
                Status::Unfinished,
            );
        }
        false
    }

    /// What goes before players is graded afresh, whatever level its file claims. Returns the steps
    /// that a page takes its hints from.
    fn regrade(&self, named: &mut Named, format: Format, pool: &Pool, outcome: &mut Outcome) -> Vec<Step> {
        let graded = match format {
            Format::Html => pipsmith_solvers::walk_through(&named.entry.puzzle, pool.rest()),
            _ => pipsmith_solvers::grade(&named.entry.puzzle, pool.rest()).map(|grade| (grade, Vec::new())),
        };
        let (message, status) = match graded {
            Ok((grade, steps)) => {
                named.entry.level = Some(grade.level);
                named.entry.score = Some(grade.score);
                return steps;
            }
            Err(Ungraded::Ambiguous) => {
                ("not unique; gen check shows the ambiguous cells".to_owned(), Status::Done)
            }
            Err(Ungraded::OutOfBudget) => {
                (format!("not known to be unique: {}", self.budget.ran_out()), Status::Unfinished)
            }
            Err(reason) => (why_not(named, reason, self.budget, pool), Status::Done),
        };
        outcome.warn(&named.name, &message, status);
        Vec::new()
    }
}
