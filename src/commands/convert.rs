use clap::Args;
use pipsmith_solvers::{Options, Ungraded};

use super::each::{Each, Outcome};
use super::grade::why_not;
use crate::console::Console;
use crate::input::{InputArgs, Named};
use crate::options::BudgetArgs;
use crate::output::{Encoder, OutputArgs, PresentationArgs, Sink};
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
        let encoder = Encoder::new(&self.output, &self.presentation);
        let mut each =
            Each::new(Sink::new(&self.output, encoder.format, &self.presentation, console)?, console);
        each.run(&self.input, |named| self.convert(named, &encoder), drop)?;
        each.finish()
    }

    fn convert(&self, mut named: Named, encoder: &Encoder) -> Result<Outcome, Failure> {
        let (mut outcome, budget) = (Outcome::new([], ()), self.budget.budget());
        let stored = named.entry.puzzle.verify();
        if let Some(Err(flaw)) = &stored {
            outcome.warn(&named.name, &format!("the stored solution is wrong: {flaw}"), Status::Done);
        }
        // What goes before players is graded afresh, whatever level its file claims.
        if encoder.format.is_collection() {
            let graded = pipsmith_solvers::grade(&named.entry.puzzle, budget);
            (named.entry.level, named.entry.score) =
                graded.as_ref().ok().map(|grade| (grade.level, grade.score)).unzip();
            if let Err(reason) = graded {
                let doubt =
                    if reason == Ungraded::OutOfBudget { "not known to be unique" } else { "not unique" };
                outcome.warn(&named.name, &format!("{doubt}: {}", why_not(&named, reason)), Status::Done);
            }
        }
        if self.presentation.solutions && !matches!(stored, Some(Ok(()))) {
            match pipsmith_solvers::solve(&named.entry.puzzle, 1, &Options::default().with_budget(budget))
                .found
                .pop()
            {
                Some(solved) => named.entry.puzzle = solved,
                None => {
                    named.entry.puzzle.forget_solution();
                    outcome.warn(&named.name, "no solution was found to show", Status::Done);
                }
            }
        }
        outcome.pieces.push(encoder.encode(*named.entry)?);
        Ok(outcome)
    }
}
