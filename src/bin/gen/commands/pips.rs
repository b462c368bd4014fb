//! `gen pips`: turns its flags into a Pips recipe.

use std::path::PathBuf;

use clap::Args;
use pipsmith::values::{Size, Span, parse_dominoes, span};
use pipsmith::{ClueType, Domino, DominoSet, Kind, PipsRecipe, Shape, Symmetry};

use super::generate::GenerateArgs;
use crate::console::Console;
use crate::delivery::list_formats;
use crate::input::load_shape;
use crate::options::{any_integer, enum_parser, shape_help};
use crate::status::{Failure, Status};

/// Generate Pips puzzles
#[derive(Args)]
#[command(after_help = "Examples:
  gen pips --difficulty hard
  gen pips --text 2027 --difficulty medium -o new-year.png
  gen pips --shape heart --theme 14 --difficulty hard -o heart.svg
  gen pips --symmetry mirror --max-size 6x6 --clues sum,equals --difficulty medium
  gen pips --tray \"66 66 61 15 53 30\"
  gen pips --dominoes 4..10 --ramp --count 20 -o pack.html
  gen pips --difficulty easy,medium,hard --count 60 --solutions --title \"Pips\" -o book.pdf
  gen pips --difficulty easy,medium,hard --count 1095 --distinct --seed 2027 -o year.jsonl")]
#[command(mut_arg("format", list_formats(|format| format.holds(Kind::Pips))))]
pub struct Pips {
    /// How many dominoes, up to 28, or 40 with --set 9; with --ramp, a range such as 4..14 [default: easy 4-6, medium 5-12, hard 8-16, expert 12-18, else 8-12]
    #[arg(long, value_name = "N", value_parser = span(any_integer::<usize>))]
    dominoes: Option<Span<usize>>,
    #[arg(long, value_name = "FILE|NAME", help = shape_help())]
    shape: Option<PathBuf>,
    /// Give the board the outline of these words: A to Z, digits, spaces, - and +; a letter takes 3 to 10 dominoes
    #[arg(long, value_name = "WORD", conflicts_with = "shape", allow_hyphen_values = true)]
    text: Option<String>,
    /// The outline has a mirror line, looks the same upside down, or has no symmetry
    #[arg(long, value_parser = enum_parser!(Symmetry), ignore_case = true)]
    symmetry: Option<Symmetry>,
    /// The most columns and rows of the outline [default: 9x10, and more past 18 dominoes]
    #[arg(long, value_name = "WxH")]
    max_size: Option<Size>,
    /// Only these types of clue, with commas between: sum, equals, less, greater, unequal; a cell may always have none
    #[arg(long, value_name = "TYPES", value_delimiter = ',', value_parser = parse_clue_type)]
    clues: Option<Vec<ClueType>>,
    /// Use as many sum clues with this target as possible
    #[arg(long, value_name = "N", value_parser = any_integer::<u32>)]
    theme: Option<u32>,
    /// Deal from a double-six or a double-nine set [default: 6]
    #[arg(long, value_parser = enum_parser!(DominoSet))]
    set: Option<DominoSet>,
    /// Use exactly these dominoes, which may repeat, such as "66 66 61 15"
    #[arg(long, value_name = "DOMINOES", value_parser = parse_tray)]
    tray: Option<Tray>,
    /// Make a random board, which may have many solutions
    #[arg(long, conflicts_with_all = ["difficulty", "ramp"])]
    raw: bool,
    #[command(flatten)]
    generate: GenerateArgs,
}

/// The value of `--tray`. clap would treat a bare `Vec` as a flag that is given many times.
#[derive(Clone)]
struct Tray(Vec<Domino>);

fn parse_tray(text: &str) -> Result<Tray, String> {
    parse_dominoes(text).map(Tray)
}

fn parse_clue_type(name: &str) -> Result<ClueType, String> {
    name.trim().parse()
}

impl Pips {
    /// The recipe with the Pips options, except the shape and the text.
    fn recipe(&self) -> PipsRecipe {
        let mut recipe = pipsmith::Pips::recipe().raw(self.raw);
        if let Some(dominoes) = self.dominoes {
            recipe = recipe.dominoes(dominoes.first);
        }
        if let Some(symmetry) = self.symmetry {
            recipe = recipe.symmetry(symmetry);
        }
        if let Some(size) = self.max_size {
            recipe = recipe.max_size(size.width, size.height);
        }
        if let Some(types) = &self.clues {
            recipe = recipe.clues(types.iter().copied());
        }
        if let Some(theme) = self.theme {
            recipe = recipe.theme(theme);
        }
        if let Some(set) = self.set {
            recipe = recipe.set(set);
        }
        if let Some(Tray(dominoes)) = &self.tray {
            recipe = recipe.tray(dominoes.iter().copied());
        }
        recipe
    }

    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        self.dominoes.map_or(Ok(()), |dominoes| dominoes.require_rising(|count| count))?;
        let mut recipe = self.recipe();
        if let Some(words) = &self.text {
            recipe = recipe.shape(Shape::text(words)?);
        }
        if let Some(path) = &self.shape {
            recipe = recipe.shape(load_shape(path)?);
            if let Some(error) = recipe.validate().err().filter(|error| error.option() == Some("shape")) {
                return Err(Failure::from(error).context(&path.to_string_lossy()));
            }
        }
        let recipe = self.generate.add_shared_options(recipe);
        let range = self.dominoes.and_then(|dominoes| dominoes.last).map(|last| recipe.ramp_to(last));
        self.generate.run(recipe, range, console)
    }
}
