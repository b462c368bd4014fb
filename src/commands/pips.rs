use std::path::PathBuf;

use clap::Args;
use pipsmith_generators::pips::Request;
use pipsmith_puzzles::Cell;
use pipsmith_puzzles::formats::parse_outline;

use super::generate::GenerateArgs;
use crate::console::Console;
use crate::input::read_text;
use crate::options::any_whole;
use crate::output::Kind;
use crate::status::{Failure, Status};

/// Generate Pips puzzles
#[derive(Args)]
#[command(after_help = "Examples:
  gen pips --difficulty hard
  gen pips --difficulty easy,medium,hard --count 60 --solutions --title \"Pips\" -o book.pdf
  gen pips --difficulty easy,medium,hard --count 1095 --distinct --seed 2027 -o year.jsonl")]
pub struct Pips {
    /// How many dominoes, up to 28 [default: easy 4-5, medium 6-8, hard 10-16, expert 12-18, else 8-12]
    #[arg(long, value_name = "N", value_parser = any_whole::<usize>)]
    dominoes: Option<usize>,
    /// Use the outline typed in this file: # for a cell, . or a space for none
    #[arg(long, value_name = "FILE")]
    shape: Option<PathBuf>,
    /// A random board, which may have many solutions
    #[arg(long, conflicts_with = "difficulty")]
    raw: bool,
    #[command(flatten)]
    generate: GenerateArgs,
}

/// An outline on one line, with `/` between rows, so that a record says which shape was used.
fn spell(cells: &[Cell]) -> String {
    let row = |row| {
        let width =
            cells.iter().filter(|cell| cell.row == row).map(|cell| cell.column + 1).max().unwrap_or(1);
        (0..width)
            .map(|column| if cells.contains(&Cell::new(row, column)) { '#' } else { '.' })
            .collect::<String>()
    };
    (0..=cells.iter().map(|cell| cell.row).max().unwrap_or(0)).map(row).collect::<Vec<_>>().join("/")
}

impl Pips {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let (mut request, mut flags) = (Request::default().budget(self.generate.budget.budget()), Vec::new());
        if let Some(dominoes) = self.dominoes {
            request = request.dominoes(dominoes);
            flags.push(format!("--dominoes {dominoes}"));
        }
        request.admit()?;
        if let Some(path) = &self.shape {
            let name = path.to_string_lossy();
            let cells = parse_outline(&read_text(path)?)
                .map_err(|problem| Failure::Usage(problem.to_string()).of(&name))?;
            request = request.shape(cells.clone());
            request.admit().map_err(|error| Failure::from(error).of(&name))?;
            flags.push(format!("--shape <{}>", spell(&cells)));
        }
        if self.raw {
            request = request.raw();
            flags.push("--raw".to_owned());
        }
        let with_level = |level: Option<_>| level.into_iter().fold(request.clone(), Request::level);
        self.generate.run(
            Kind::Pips,
            self.shape.as_slice(),
            flags,
            |level, random| with_level(level).generate(random),
            console,
        )
    }
}
