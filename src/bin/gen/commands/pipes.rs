//! `gen pipes`: turns its flags into a Pipes recipe.

use std::path::PathBuf;

use clap::Args;
use pipsmith::values::{Size, Span, share, span};
use pipsmith::{Grid, Kind, Method, Sampler, Shape};

use super::generate::GenerateArgs;
use crate::console::Console;
use crate::delivery::list_formats;
use crate::input::load_shape;
use crate::options::{enum_parser, grid_parser, shape_help};
use crate::status::{Failure, Status};

/// Generate Pipes boards
#[derive(Args)]
#[command(after_help = "Examples:
  gen pipes --size 30 --wrap --unique
  gen pipes --size 12x8 --grid hex --difficulty hard --solutions
  gen pipes --size 12 --grid octagonal --walls 0.2 --difficulty medium -o board.png
  gen pipes --size 21 --shape heart --difficulty hard -o heart.svg
  gen pipes --text HELLO --unique -o hello.png
  gen pipes --size 4..12 --ramp --count 100 -o pack.jsonl
  gen pipes --size 9 --difficulty easy,medium,hard --count 12 -o play.html")]
#[command(mut_arg("format", list_formats(|format| format.holds(Kind::Pipes))))]
pub struct Pipes {
    /// A side length, or WIDTHxHEIGHT; with --ramp, a range such as 4..12 [default: 10, or what suits the shape or
    /// text]
    #[arg(long, short, value_parser = span(str::parse::<Size>))]
    size: Option<Span<Size>>,
    /// Join opposite borders
    #[arg(long, short)]
    wrap: bool,
    /// Make boards with exactly one solution; without this or --difficulty, a board may have several
    #[arg(long, short)]
    unique: bool,
    /// The lattice
    #[arg(long, default_value = "square", value_parser = grid_parser(), ignore_case = true)]
    grid: Grid,
    /// Put walls on this share of the edges that the solution leaves unused, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value = "0", value_parser = share, allow_negative_numbers = true)]
    walls: f64,
    /// Turn this share of the cells into holes; the tiles stay connected
    #[arg(long, value_name = "SHARE", default_value = "0", value_parser = share, allow_negative_numbers = true)]
    holes: f64,
    #[arg(long, value_name = "FILE|NAME", help = shape_help())]
    shape: Option<PathBuf>,
    /// Give the board the outline of these words: A to Z, digits, spaces, - and +
    #[arg(long, value_name = "WORD", conflicts_with = "shape", allow_hyphen_values = true)]
    text: Option<String>,
    /// The algorithm that draws the random tree; wilson-exact and chain are uniform
    #[arg(long, default_value = "wilson", value_parser = enum_parser!(Sampler))]
    sampler: Sampler,
    /// Reach uniqueness by local repair, or by drawing again; implies --unique [default: repair]
    #[arg(long, value_parser = enum_parser!(Method))]
    method: Option<Method>,
    #[command(flatten)]
    generate: GenerateArgs,
}

impl Pipes {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        self.size.map_or(Ok(()), |size| size.require_rising(Size::area))?;
        let unsized_boards = || pipsmith::Pipes::recipe().grid(self.grid).wrap(self.wrap);
        let boards = self.size.map_or_else(unsized_boards, |size| size.first.boards(self.grid, self.wrap));
        let mut recipe = boards.walls(self.walls).holes(self.holes).sampler(self.sampler).unique(self.unique);
        if let Some(method) = self.method {
            recipe = recipe.method(method);
        }
        if let Some(path) = &self.shape {
            recipe = recipe.shape(load_shape(path)?);
        }
        if let Some(words) = &self.text {
            recipe = recipe.shape(Shape::text(words)?);
        }
        let recipe = self.generate.add_shared_options(recipe);
        let range = self.size.and_then(|size| size.last).map(|last| recipe.ramp_to(last.width, last.height));
        self.generate.run(recipe, range, console)
    }
}
