use clap::Args;
use pipsmith_generators::pipes::{Method, Request, Sampler};
use pipsmith_puzzles::pipes::{Grid, Layout};

use super::generate::GenerateArgs;
use crate::console::Console;
use crate::options::{Size, named};
use crate::output::Kind;
use crate::status::{Failure, Status};

/// Generate Pipes boards
#[derive(Args)]
#[command(after_help = "Examples:
  gen pipes --size 30 --wrap --unique
  gen pipes --size 12x8 --grid hex --difficulty hard --solutions
  gen pipes --size 9 --difficulty easy,medium,hard --count 12 -o play.html")]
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
        let Size(width, height) = self.size;
        let (layout, method) =
            (Layout::new(self.grid, width, height, self.wrap)?, self.method.unwrap_or_default());
        let unique = self.unique || self.method.is_some() || !self.generate.difficulty.is_empty();
        let raw =
            Request::new(layout).sampler(self.sampler).method(method).budget(self.generate.budget.budget());
        let request = if unique { raw.unique() } else { raw };
        request.admit()?;
        let flags = [
            Some(format!("--size {width}x{height}")),
            (self.grid != Grid::default()).then(|| format!("--grid {}", self.grid)),
            self.wrap.then(|| "--wrap".to_owned()),
            (self.sampler != Sampler::default()).then(|| format!("--sampler {}", self.sampler)),
            unique.then(|| "--unique".to_owned()),
            (method != Method::default()).then(|| format!("--method {method}")),
        ];
        let flags = flags.into_iter().flatten().collect();
        self.generate.run(
            Kind::Pipes(layout),
            &[],
            flags,
            |level, random| level.map_or(request, |level| request.level(level)).generate(random),
            console,
        )
    }
}
