use std::path::PathBuf;

use clap::Args;
use pipsmith::Kind;

use super::generate::GenerateArgs;
use crate::console::Console;
use crate::delivery::listing;
use crate::input::any_shape;
use crate::options::{Span, any_whole, span};
use crate::status::{Failure, Status};

/// Generate Pips puzzles
#[derive(Args)]
#[command(after_help = "Examples:
  gen pips --difficulty hard
  gen pips --dominoes 4..10 --ramp --count 20 -o pack.html
  gen pips --difficulty easy,medium,hard --count 60 --solutions --title \"Pips\" -o book.pdf
  gen pips --difficulty easy,medium,hard --count 1095 --distinct --seed 2027 -o year.jsonl")]
#[command(mut_arg("format", listing(|format| format.holds(Kind::Pips))))]
pub struct Pips {
    /// How many dominoes, up to 28; with --ramp, a range such as 4..14 [default: easy 4-5, medium 6-8, hard 10-16, expert 12-18, else 8-12]
    #[arg(long, value_name = "N", value_parser = span(any_whole::<usize>))]
    dominoes: Option<Span<usize>>,
    /// Use the outline typed in this file: # for a cell, . or a space for none
    #[arg(long, value_name = "FILE")]
    shape: Option<PathBuf>,
    /// A random board, which may have many solutions
    #[arg(long, conflicts_with_all = ["difficulty", "ramp"])]
    raw: bool,
    #[command(flatten)]
    generate: GenerateArgs,
}

impl Pips {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        self.dominoes.map_or(Ok(()), |dominoes| dominoes.require_rising(|count| count))?;
        let mut recipe = pipsmith::Pips::recipe().raw(self.raw);
        if let Some(dominoes) = self.dominoes {
            recipe = recipe.dominoes(dominoes.first);
        }
        recipe.validate()?;
        if let Some(path) = &self.shape {
            let in_file = |error: pipsmith::Error| Failure::from(error).of(&path.to_string_lossy());
            recipe = recipe.shape(any_shape(path, console)?);
            recipe.validate().map_err(in_file)?;
        }
        let recipe = self.generate.complete(recipe);
        let range = self.dominoes.and_then(|dominoes| dominoes.last).map(|last| recipe.ramp_to(last));
        self.generate.run(recipe, range, self.shape.as_slice(), console)
    }
}
