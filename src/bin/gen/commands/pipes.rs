use clap::Args;
use pipsmith::{Grid, Kind, Method, Sampler};

use super::generate::GenerateArgs;
use crate::console::Console;
use crate::delivery::listing;
use crate::options::{Size, named};
use crate::status::{Failure, Status};

/// Generate Pipes boards
#[derive(Args)]
#[command(after_help = "Examples:
  gen pipes --size 30 --wrap --unique
  gen pipes --size 12x8 --grid hex --difficulty hard --solutions
  gen pipes --size 9 --difficulty easy,medium,hard --count 12 -o play.html")]
#[command(mut_arg("format", listing(|format| format.holds(Kind::Pipes))))]
pub struct Pipes {
    /// A side, or WIDTHxHEIGHT
    #[arg(long, short, default_value = "10")]
    size: Size,
    /// Opposite borders join
    #[arg(long, short)]
    wrap: bool,
    /// Exactly one solution; without this or --difficulty, the sampler's raw board
    #[arg(long, short)]
    unique: bool,
    /// The lattice
    #[arg(long, default_value = "square", value_parser = named!(Grid))]
    grid: Grid,
    /// How the tree is drawn; wilson-exact and chain are uniform
    #[arg(long, default_value = "wilson", value_parser = named!(Sampler))]
    sampler: Sampler,
    /// Reach uniqueness by local repair, or by drawing again; implies --unique [default: repair]
    #[arg(long, value_parser = named!(Method))]
    method: Option<Method>,
    #[command(flatten)]
    generate: GenerateArgs,
}

impl Pipes {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut recipe = self.size.boards(self.grid, self.wrap).sampler(self.sampler).unique(self.unique);
        if let Some(method) = self.method {
            recipe = recipe.method(method);
        }
        self.generate.run(recipe, &[], console)
    }
}
