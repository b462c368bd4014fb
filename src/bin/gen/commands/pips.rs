//! `gen pips`.

use clap::Args;
use pipsmith::Kind;
use pipsmith::options::PipsOptions;

use super::generate::GenerateArgs;
use crate::console::Console;
use crate::delivery::list_formats;
use crate::input::shape_from_file;
use crate::status::{Failure, Status};

/// Generate Pips puzzles
#[derive(Args)]
#[command(after_help = "Examples:
  gen pips --difficulty hard
  gen pips --difficulty hard --effort 80..120 --max-steps 8
  gen pips --style dominosa --difficulty medium
  gen pips --text 2027 --difficulty medium -o new-year.png
  gen pips --shape heart --theme 14 --difficulty hard -o heart.svg
  gen pips --symmetry mirror --max-size 6x6 --clues sum,equals --difficulty medium
  gen pips --tray \"66 66 61 15 53 30\"
  gen pips --dominoes 4..10 --ramp --count 20 -o pack.html
  gen pips --difficulty easy,medium,hard --count 60 --solutions --title \"Pips\" -o book.pdf
  gen pips --difficulty easy,medium,hard --count 1095 --distinct --seed 2027 -o year.jsonl")]
#[command(mut_arg("format", list_formats(|format| format.holds(Kind::Pips))))]
#[command(mut_arg("shape", shape_from_file))]
pub struct Pips {
    #[command(flatten)]
    options: PipsOptions,
    #[command(flatten)]
    generate: GenerateArgs,
}

impl Pips {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut options = self.options.clone();
        options.run.exclude = self.generate.excluded_ids(false, console)?;
        self.generate.run(options.run()?, &options.run, console)
    }
}
