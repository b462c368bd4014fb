//! The analyses that draw samples, and so can be split into shards.

use clap::Args;
use pipsmith::analysis::{
    BoardsOptions, CrossesOptions, DifficultyOptions, SamplingOptions, ScalingOptions, Shard, Study, Table,
};
use pipsmith::{Format, Kind, Writer};
use pipsmith_output::report::columns;

use super::table_output::{TableOutput, put_sampled};
use crate::console::Console;
use crate::delivery::{ANALYSIS_FORMATS, Contents, Destination, OutputArgs, Sink, list_formats};
use crate::options::{BudgetArgs, choose_seed};
use crate::status::{Failure, Status};

#[derive(Args)]
#[command(mut_arg("format", list_formats(|format| ANALYSIS_FORMATS.contains(&format))))]
pub struct StudyArgs {
    /// Draw only part K of N, and write it as JSON for gen analyze merge
    #[arg(long, value_name = "K/N", requires = "seed")]
    shard: Option<Shard>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

impl StudyArgs {
    /// Runs a study against size, in the way that its options ask.
    fn run_scaling<R>(
        &self,
        study: Study<R>,
        options: &ScalingOptions,
        as_table: fn(Vec<R>) -> Table,
        console: &Console,
    ) -> Result<Status, Failure> {
        warn_of_ignored_flags(&options.boards, options.kind, console);
        if self.shard.is_some() && (options.per_sample || options.fit) {
            let why =
                if options.fit { "give --fit to gen analyze merge" } else { "--per-sample is run whole" };
            return Err(Failure::Usage(format!("a shard holds only tallies; {why}")));
        }
        if !options.per_sample {
            return self.run(study, options.boards.sampling, options.fit, as_table, console);
        }
        let mut sink = Sink::for_table(&self.output, console)?;
        let seed = choose_seed(options.boards.sampling.seed, console, true);
        let limits = console.with_progress(self.budget.limits());
        let rows = study.run_per_sample(seed, &limits).map_err(|error| self.budget.failure(error))?;
        put_sampled(&mut sink, &rows, &study.conditions(seed, &limits)?, &[columns::SAMPLES])?;
        sink.finish()
    }

    /// Runs a study, or one shard of it, and writes the result. `as_table` is the variant of `Table` for the study's
    /// rows.
    pub fn run<R>(
        &self,
        study: Study<R>,
        sampling: SamplingOptions,
        fit: bool,
        as_table: fn(Vec<R>) -> Table,
        console: &Console,
    ) -> Result<Status, Failure> {
        let seed = choose_seed(sampling.seed, console, true);
        let limits = console.with_progress(self.budget.limits());
        let failure = |error| self.budget.failure(error);
        if let Some(shard) = self.shard {
            let mut destination = Destination::open(self.output.path())?;
            let partial = study.run_shard(seed, shard, &limits).map_err(failure)?;
            let writer = Writer::new(Format::Jsonl);
            destination.write(&writer.file(writer.row(&partial)?)?)?;
            return destination.commit(Contents::Other).map(|()| Status::Done);
        }
        let mut sink = Sink::for_analysis(&self.output, console)?;
        let table = as_table(study.run(seed, &limits).map_err(failure)?);
        let has_ungraded =
            matches!(&table, Table::Difficulty(rows) if rows.iter().any(|row| row.ungraded > 0));
        let random_seed = sampling.seed.seed.is_none().then_some(seed);
        TableOutput { conditions: &study.conditions(seed, &limits)?, fit, random_seed, console }
            .put(&mut sink, table)?;
        if has_ungraded {
            console.warn(
                "the levels leave out puzzles on which the time ran out; the field ungraded counts them",
            );
            return sink.finish_with_status(Status::Unfinished, false);
        }
        sink.finish()
    }
}

/// Measure the share of all spanning trees that have no cross, against size
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze crosses --sizes 3,6,9,12 --samples 5000")]
#[command(mut_arg("sampler", |sampler| sampler.hide(true)))]
pub struct Crosses {
    #[command(flatten)]
    options: CrossesOptions,
    #[command(flatten)]
    study: StudyArgs,
}

impl Crosses {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        self.study.run(self.options.study(), self.options.sampling, false, Table::Crosses, console)
    }
}

pub fn warn_of_ignored_flags(options: &BoardsOptions, kind: Option<Kind>, console: &Console) {
    for option in options.ignored(kind) {
        console.warn(&format!("--{option} is only for Pipes, and changes nothing here"));
    }
}

/// Measure the share of raw boards that are unique, against size
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze uniqueness pipes --sizes 5,10,20 --samples 1000
  gen analyze uniqueness pipes --sizes 10,20x10 --grid square,hex --walls 0,0.3 -o factors.svg
  gen analyze uniqueness pips --sizes 3,5,8 --samples 500 --format csv")]
pub struct Uniqueness {
    #[command(flatten)]
    options: ScalingOptions,
    #[command(flatten)]
    study: StudyArgs,
}

impl Uniqueness {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        self.study.run_scaling(self.options.uniqueness()?, &self.options, Table::Uniqueness, console)
    }
}

/// Measure backtracks and the mix of levels, against size
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze difficulty pipes --sizes 10,20,30 --samples 200
  gen analyze difficulty pipes --sizes 15,20,25,30 --rules basic --fit
  gen analyze difficulty pipes --sizes 20 --per-sample -o boards.csv
  gen analyze difficulty pips --sizes 4,8 --samples 50 --rules full")]
pub struct Difficulty {
    #[command(flatten)]
    options: DifficultyOptions,
    #[command(flatten)]
    study: StudyArgs,
}

impl Difficulty {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        self.study.run_scaling(self.options.study()?, &self.options.scaling, Table::Difficulty, console)
    }
}

/// Measure the effort of puzzles made at each level, against size
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze effort pipes --sizes 7,12 --samples 30
  gen analyze effort pips --sizes 8 --samples 10")]
pub struct Effort {
    #[command(flatten)]
    options: ScalingOptions,
    #[command(flatten)]
    study: StudyArgs,
}

impl Effort {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        self.study.run_scaling(self.options.effort()?, &self.options, Table::Effort, console)
    }
}
