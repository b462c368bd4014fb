//! `gen analyze enumerate`: counts every Pipes board of a size, or lists them.

use clap::Args;
use pipsmith::analysis::{self, EnumerateOptions};
use pipsmith::{Error, Kind, Limits, Pipes};
use pipsmith_output::report::columns;
use pipsmith_puzzles::counted;

use super::{put_charts, put_rows};
use crate::console::Console;
use crate::delivery::{OutputArgs, PresentationArgs, Sink, list_formats};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

/// Count every Pipes board of a size: solutions, puzzles, unique puzzles and symmetry classes
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze enumerate --size 3 --wrap
  gen analyze enumerate --size 4x3 --ambiguous --format net
  gen analyze enumerate --size 3 --list --format jsonl
  gen analyze enumerate --sizes 3,5,7 -o counts.svg")]
#[command(mut_arg("format", list_formats(|format| format.holds(Kind::Pipes))))]
pub struct Enumerate {
    #[command(flatten)]
    options: EnumerateOptions,
    /// List the puzzles with more than one solution, in place of the counts, in any format of puzzles
    #[arg(long, conflicts_with = "sizes")]
    ambiguous: bool,
    /// List every solved board, in place of the counts, in any format of puzzles
    #[arg(long, conflicts_with_all = ["sizes", "ambiguous"])]
    list: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl Enumerate {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let limits = console.with_progress(self.budget.limits());
        let boards = self.options.layout.boards();
        if self.ambiguous {
            return self.put_boards(
                "ambiguous puzzle",
                || Ok(analysis::ambiguous_boards(&boards, &limits)?.map(Ok)),
                &limits,
                console,
            );
        }
        if self.list {
            return self.put_boards("solved board", || analysis::trees(&boards, &limits), &limits, console);
        }
        let mut sink = Sink::for_analysis(&self.output, console)?;
        let rows = self.options.run(&limits).map_err(|error| self.budget.failure(error))?;
        if sink.takes_charts() {
            put_charts(&mut sink, "enumeration", rows, None, |all, own| all.enumeration.push(own))?;
        } else {
            put_rows(&mut sink, &rows, &[columns::ENUMERATION])?;
        }
        sink.finish()
    }

    /// `find` is called only once the output is known to be usable.
    fn put_boards<I: Iterator<Item = Result<Pipes, Error>>>(
        &self,
        noun: &str,
        find: impl FnOnce() -> Result<I, Error>,
        limits: &Limits,
        console: &Console,
    ) -> Result<Status, Failure> {
        let writer = PresentationArgs::default()
            .writer(self.output.format(), &self.output, &[], console)?
            .as_given(true);
        let mut sink = Sink::for_new_puzzles(&self.output, &writer, console)?;
        writer.validate_recipe(&self.options.layout.boards())?;
        let failure = |error| self.budget.failure(error);
        let mut count = 0;
        for board in find().map_err(failure)? {
            sink.put(writer.piece(&board.map_err(failure)?, limits)?)?;
            count += 1;
        }
        console.note(&format!("this size has {}", counted(count, noun)));
        sink.finish()
    }
}
