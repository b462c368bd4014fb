//! `gen analyze enumerate`: counts every Pipes board of a size, or lists the ambiguous ones.

use clap::Args;
use pipsmith::values::Size;
use pipsmith::wording::{columns, counted};
use pipsmith::{Grid, Kind, Limits, PipesRecipe, analysis};

use super::put_rows;
use crate::console::Console;
use crate::delivery::{OutputArgs, PresentationArgs, Sink, list_formats};
use crate::options::{BudgetArgs, grid_parser};
use crate::status::{Failure, Status};

#[derive(Args)]
pub struct LayoutArgs {
    /// A side length, or WIDTHxHEIGHT
    #[arg(long, short, default_value = "3")]
    size: Size,
    /// Join opposite borders
    #[arg(long, short)]
    wrap: bool,
    /// The lattice
    #[arg(long, default_value = "square", value_parser = grid_parser(), ignore_case = true)]
    grid: Grid,
}

impl LayoutArgs {
    pub fn boards(&self) -> PipesRecipe {
        self.size.boards(self.grid, self.wrap)
    }
}

/// Count every Pipes board of a size: solutions, puzzles, unique puzzles and symmetry classes
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze enumerate --size 3 --wrap
  gen analyze enumerate --size 4x3 --ambiguous --format net
  gen analyze enumerate --size 7")]
#[command(mut_arg("format", list_formats(|format| format.holds(Kind::Pipes))))]
pub struct Enumerate {
    #[command(flatten)]
    layout: LayoutArgs,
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
        let writer =
            PresentationArgs::default().writer(self.output.format(), &self.output, &[])?.as_given(true);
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
