//! `gen analyze enumerate`: counts every Pipes board of a size, or lists the ambiguous ones.

use clap::Args;
use pipsmith::analysis::{self, LayoutOptions};
use pipsmith::{Kind, Limits};
use pipsmith_output::report::columns;
use pipsmith_puzzles::counted;

use super::put_rows;
use crate::console::Console;
use crate::delivery::{OutputArgs, PresentationArgs, Sink, list_formats};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

/// Count every Pipes board of a size: solutions, puzzles, unique puzzles and symmetry classes
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze enumerate --size 3 --wrap
  gen analyze enumerate --size 4x3 --ambiguous --format net
  gen analyze enumerate --size 7")]
#[command(mut_arg("format", list_formats(|format| format.holds(Kind::Pipes))))]
pub struct Enumerate {
    #[command(flatten)]
    layout: LayoutOptions,
    /// List the puzzles with more than one solution, in place of the counts; only these can be
    /// written in the formats of puzzles
    #[arg(long)]
    ambiguous: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl Enumerate {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let limits = console.with_progress(self.budget.limits());
        if self.ambiguous {
            return self.list_ambiguous(&limits, console);
        }
        let mut sink = Sink::for_table(&self.output, console)?;
        let counts = analysis::enumerate(&self.layout.boards(), &limits)
            .map_err(|error| self.budget.failure(error))?;
        put_rows(&mut sink, &[counts], &[columns::ENUMERATION])?;
        sink.finish()
    }

    fn list_ambiguous(&self, limits: &Limits, console: &Console) -> Result<Status, Failure> {
        let boards = self.layout.boards();
        let writer = PresentationArgs::default()
            .writer(self.output.format(), &self.output, &[], console)?
            .as_given(true);
        let mut sink = Sink::for_new_puzzles(&self.output, &writer, console)?;
        writer.validate_recipe(&boards)?;
        let mut count = 0;
        for board in
            analysis::ambiguous_boards(&boards, limits).map_err(|error| self.budget.failure(error))?
        {
            sink.put(writer.piece(&board, limits)?)?;
            count += 1;
        }
        console.note(&format!("this size has {}", counted(count, "ambiguous puzzle")));
        sink.finish()
    }
}
