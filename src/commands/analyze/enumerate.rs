use clap::Args;
use pipsmith_analysis::{Enumeration, Study, ambiguous_boards};
use pipsmith_output::report::columns;
use pipsmith_puzzles::pipes::{Grid, Layout};
use pipsmith_puzzles::{Puzzle, counted};

use super::put_rows;
use crate::console::Console;
use crate::options::{BudgetArgs, Size, named};
use crate::output::{Encoder, Kind, OutputArgs, PresentationArgs, Sink};
use crate::status::{Failure, Status};

#[derive(Args)]
pub struct LayoutArgs {
    /// A side, or WIDTHxHEIGHT
    #[arg(long, short, default_value = "3")]
    size: Size,
    /// Opposite borders join
    #[arg(long, short)]
    wrap: bool,
    /// The lattice
    #[arg(long, default_value = "square", value_parser = named!(Grid))]
    grid: Grid,
}

impl LayoutArgs {
    pub fn layout(&self) -> Result<Layout, Failure> {
        Ok(Layout::new(self.grid, self.size.0, self.size.1, self.wrap)?)
    }
}

/// Count every Pipes board of a size: solutions, puzzles, unique puzzles and symmetry classes
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze enumerate --size 3 --wrap
  gen analyze enumerate --size 4x3 --ambiguous --format net
  gen analyze enumerate --size 7")]
pub struct Enumerate {
    #[command(flatten)]
    layout: LayoutArgs,
    /// List the puzzles with more than one solution, in place of the counts
    #[arg(long)]
    ambiguous: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl Enumerate {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let (layout, budget, progress) =
            (self.layout.layout()?, self.budget.budget(), |work| console.advance(work));
        console.expect(Some(Study::WORK));
        let presentation = PresentationArgs::default();
        let encoder = Encoder::new(&self.output, &presentation, console);
        let mut sink = if self.ambiguous {
            Sink::new(&self.output, encoder.format, &presentation, console)?
        } else {
            Sink::for_table(&self.output, console)?
        };
        if self.ambiguous {
            encoder.admit_kind(Kind::Pipes(layout))?;
            let mut count = 0;
            for board in
                ambiguous_boards(layout, budget, &progress).map_err(|error| self.budget.failure(error))?
            {
                sink.put(encoder.encode(Puzzle::Pipes(board, None).into(), budget)?)?;
                count += 1;
            }
            console.note(&format!("{layout} has {}", counted(count, "ambiguous puzzle")));
        } else {
            put_rows(
                &mut sink,
                &[Enumeration::of(layout, budget, &progress).map_err(|error| self.budget.failure(error))?],
                &[columns::ENUMERATION],
            )?;
        }
        sink.finish()
    }
}
