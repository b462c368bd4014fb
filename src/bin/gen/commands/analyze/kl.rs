//! `gen analyze kl`: the bias of our samplers, or of the user's own.

use std::path::PathBuf;

use clap::Args;
use pipsmith::Limits;
use pipsmith::analysis::{KlOptions, SamplerScore, Table};

use super::sampled::StudyArgs;
use super::table_output::TableOutput;
use crate::commands::batch::{Batch, Outcome};
use crate::console::Console;
use crate::delivery::Sink;
use crate::input::{InputArgs, NamedPuzzle};
use crate::options::choose_seed;
use crate::status::{Failure, Status};

/// Measure how far each Pipes sampler is from uniform, or how far your own boards are
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze kl --size 3 --samples 100000
  gen analyze kl --size 3 --wrap --unique --samples 20000
  gen analyze kl --size 30 --wrap --samples 100
  gen pipes --size 3 --sampler dfs --count 5000 --format jsonl | gen analyze kl -")]
pub struct Kl {
    /// Boards from your own sampler, all of one layout: solved, or with their solutions, or unique
    #[arg(value_name = "INPUT", conflicts_with_all = ["size", "grid", "samples", "sampler", "shard"])]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    options: KlOptions,
    #[command(flatten)]
    study: StudyArgs,
}

impl Kl {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        if self.inputs.is_empty() {
            return self.study.run(self.options.study(), self.options.sampling, false, Table::Bias, console);
        }
        let input = InputArgs::new(self.inputs.clone(), self.options.layout.wrap);
        let (unique, limits) = (self.options.unique, self.study.budget.limits());
        let mut batch =
            Batch::new(&input, Sink::for_analysis(&self.study.output, console)?, limits.clone(), console);
        let mut score = SamplerScore::new(unique);
        // A sample that lacks some of its boards would be biased by that, so the first fault ends the count.
        let mut fault: Option<Failure> = None;
        let tree_of = |named: &NamedPuzzle, limits: &Limits| {
            Ok(Outcome::new([], (named.name.clone(), SamplerScore::tree_of(&named.puzzle, unique, limits))))
        };
        batch.run(tree_of, |(name, tree)| {
            if fault.is_none() {
                fault = tree
                    .and_then(|tree| score.add(&tree))
                    .err()
                    .map(|error| Failure::from(error).context(&name));
            }
        })?;
        fault.map_or(Ok(()), Err)?;
        if batch.errors == 0 {
            let seed = choose_seed(self.options.sampling.seed, console, true);
            let rows = score.rows(seed, &limits)?;
            let conditions = &self.options.study().conditions(seed, &limits)?;
            let random_seed = self.options.sampling.seed.seed.is_none().then_some(seed);
            TableOutput { conditions, fit: false, random_seed, console }
                .put(&mut batch.sink, Table::Bias(rows))?;
        }
        batch.finish()
    }
}
