use std::ops::ControlFlow;

use clap::Args;
use pipsmith::wording::counted;
use pipsmith::write::Piece;
use pipsmith::{ErrorKind, Format, Limits, Puzzle, Writer};

use super::each::{Each, Outcome};
use crate::console::Console;
use crate::delivery::{OutputArgs, PresentationArgs, Sink, listing};
use crate::input::{InputArgs, Named};
use crate::options::{SearchArgs, whole};
use crate::status::{Failure, Status};

/// Print a solution of each puzzle, or several
#[derive(Args)]
#[command(after_help = "Examples:
  gen solve 3x2:6ah1ca8
  gen solve 6a5175a2da58c5a1 --format task
  gen solve 4x3:89c83eb61634 --all --format net")]
#[command(mut_arg("format", listing(Format::holds_solutions)))]
pub struct Solve {
    #[command(flatten)]
    input: InputArgs,
    /// Every solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// Up to this many solutions
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole(1..=u64::MAX))]
    limit: u64,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    presentation: PresentationArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Solve {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let writer = self.presentation.writer(self.output.format(), &self.output)?.solutions(true);
        if !writer.format().holds_solutions() {
            return Err(Failure::Usage(
                "this format has no place for a solution; gen convert writes it".into(),
            ));
        }
        let sink = Sink::new(&self.output, &writer, console)?;
        let mut each = Each::new(&self.input, sink, self.search.budget.limits(), console)?;
        if self.all || self.limit > 1 {
            // One puzzle may have millions of solutions, so they are written as they are found.
            each.run_serially(|named, limits, sink| {
                self.solve(named, limits, &writer, |piece| sink.put(piece))
            })?;
        } else {
            let work = |named: &Named, limits: &Limits| {
                let mut pieces = Vec::new();
                let outcome = self.solve(named, limits, &writer, |piece| {
                    pieces.push(piece);
                    Ok(())
                })?;
                Ok(Outcome { pieces, ..outcome })
            };
            each.run(work, drop)?;
        }
        each.finish()
    }

    fn solve(
        &self,
        named: &Named,
        limits: &Limits,
        writer: &Writer,
        mut put: impl FnMut(Piece) -> Result<(), Failure>,
    ) -> Result<Outcome, Failure> {
        writer.admit(&named.puzzle)?;
        let mut found = 0;
        let mut written = Ok(());
        let visit = |solved: Puzzle| {
            found += 1;
            written = writer
                .solution_piece(&solved.named(&named.name), limits)
                .map_err(Failure::from)
                .and_then(&mut put);
            if written.is_ok() && (self.all || found < self.limit) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let listed = named.puzzle.for_each_solution(self.search.search(), limits, visit);
        written?;
        let mut outcome = Outcome::new([], ());
        match listed {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::OutOfBudget => {
                let when = match found {
                    0 => "before any solution".to_owned(),
                    _ => format!("after {}", counted(found, "solution")),
                };
                outcome.warn(
                    &named.name,
                    &format!("{when} {}", self.search.budget.ran_out()),
                    Status::Unfinished,
                );
            }
            Err(error) if error.kind() == ErrorKind::Unsolvable => {
                let hint = named.wrap_hint(limits).map(|hint| format!("; {hint}")).unwrap_or_default();
                return Err(Failure::NotUnique(format!("{error}{hint}")));
            }
            Err(error) => return Err(error.into()),
        }
        Ok(outcome)
    }
}
