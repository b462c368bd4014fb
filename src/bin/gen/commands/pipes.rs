//! `gen pipes`.

use clap::Args;
use pipsmith::Kind;
use pipsmith::options::PipesOptions;

use super::generate::GenerateArgs;
use crate::console::Console;
use crate::delivery::list_formats;
use crate::input::shape_from_file;
use crate::status::{Failure, Status};

/// Generate Pipes boards
#[derive(Args)]
#[command(after_help = "Examples:
  gen pipes --size 30 --wrap --unique
  gen pipes --size 12x8 --grid hex --difficulty hard --solutions
  gen pipes --size 12 --grid octagonal --walls 0.2 --difficulty medium -o board.png
  gen pipes --size 15 --difficulty hard --density 7 --straights 30%
  gen pipes --size 21 --shape heart --difficulty hard -o heart.svg
  gen pipes --text HELLO --unique -o hello.png
  gen pipes --size 4..12 --ramp --count 100 -o pack.jsonl
  gen pipes --size 9 --difficulty easy,medium,hard --count 12 -o play.html")]
#[command(mut_arg("format", list_formats(|format| format.holds(Kind::Pipes))))]
#[command(mut_arg("shape", shape_from_file))]
pub struct Pipes {
    #[command(flatten)]
    options: PipesOptions,
    #[command(flatten)]
    generate: GenerateArgs,
}

impl Pipes {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut options = self.options.clone();
        options.run.exclude = self.generate.excluded_ids(options.board.wrap, console)?;
        self.generate.run(options.run()?, &options.run, console)
    }
}
