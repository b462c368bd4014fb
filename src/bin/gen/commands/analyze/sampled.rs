//! The analyses that draw samples, and so can be split into shards.

use clap::Args;
use pipsmith::analysis::{
    BiasRow, Conditions, CrossesOptions, DifficultyOptions, KlOptions, SamplingOptions, ScalingOptions,
    Shard, Study, Table,
};
use pipsmith::{Format, Writer};
use pipsmith_output::report::columns;
use pipsmith_puzzles::counted;
use serde::Serialize;

use super::put_rows;
use crate::console::Console;
use crate::delivery::{Contents, Destination, OutputArgs, Sink, TABLE_FORMATS, list_formats};
use crate::options::{BudgetArgs, choose_seed};
use crate::status::{Failure, Status};

#[derive(Args)]
struct StudyArgs {
    /// Draw only part K of N, and write it as JSON for gen analyze merge
    #[arg(long, value_name = "K/N", requires = "seed")]
    shard: Option<Shard>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl StudyArgs {
    /// Runs a study, or one shard of it, and writes the result. `as_table` is the variant of `Table` for the study's
    /// rows.
    fn run<R>(
        &self,
        study: Study<R>,
        sampling: SamplingOptions,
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
        let mut sink = Sink::for_table(&self.output, console)?;
        let table = as_table(study.run(seed, &limits).map_err(failure)?);
        put_table(&mut sink, &table, &study.conditions(seed, &limits)?, console)?;
        if matches!(&table, Table::Difficulty(rows) if rows.iter().any(|row| row.ungraded > 0)) {
            console.warn(
                "the levels leave out puzzles on which the time ran out; the field ungraded counts them",
            );
            return sink.finish_with_status(Status::Unfinished, false);
        }
        sink.finish()
    }
}

fn put_sampled(
    sink: &mut Sink,
    rows: &[impl Serialize],
    conditions: &Conditions,
    views: &[&[&str]],
) -> Result<(), Failure> {
    put_rows(sink, &Vec::from_iter(rows.iter().map(|row| conditions.added_to(row))), views)
}

pub fn put_table(
    sink: &mut Sink,
    table: &Table,
    conditions: &Conditions,
    console: &Console,
) -> Result<(), Failure> {
    match table {
        Table::Bias(rows) => put_bias(sink, rows, conditions, console),
        Table::Crosses(rows) => put_sampled(sink, rows, conditions, &[columns::CROSSES]),
        Table::Uniqueness(rows) => put_sampled(sink, rows, conditions, &[columns::UNIQUENESS]),
        Table::Difficulty(rows) => put_sampled(sink, rows, conditions, &[columns::DIFFICULTY]),
        Table::Effort(rows) => {
            if rows.iter().any(|row| row.made < row.samples) {
                console.warn(
                    "not every puzzle was made: a level does not exist at some size, or the budget ran out",
                );
            }
            put_sampled(sink, rows, conditions, &[columns::EFFORT])
        }
        _ => Ok(()),
    }
}

fn put_bias(
    sink: &mut Sink,
    rows: &[BiasRow],
    conditions: &Conditions,
    console: &Console,
) -> Result<(), Failure> {
    let Some((row, (trees, needed))) =
        rows.first().and_then(|row| Some((row, row.trees.zip(row.samples_needed)?)))
    else {
        return put_sampled(sink, rows, conditions, &[columns::TILE_SHARES]);
    };
    if row.kl_corrected.is_none() {
        console.warn(&format!(
            "{} among {} give no estimate of a divergence, and kl is mostly noise; use --samples {needed} or more",
            counted(row.samples, "sample"),
            counted(trees, "tree")
        ));
    }
    // If every tree is a different puzzle, the table over puzzles would repeat the table over trees.
    let views = [columns::TREE_DIVERGENCE, columns::PUZZLE_DIVERGENCE, columns::TILE_SHARES];
    let differs = rows.iter().any(|row| row.kl_puzzles != row.kl);
    put_sampled(sink, rows, conditions, &if differs { views.to_vec() } else { vec![views[0], views[2]] })
}

/// Measure how far each Pipes sampler is from uniform
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze kl --size 3 --samples 100000
  gen analyze kl --size 3 --wrap --unique --samples 20000
  gen analyze kl --size 30 --wrap --samples 100")]
#[command(mut_arg("format", list_formats(|format| TABLE_FORMATS.contains(&format))))]
pub struct Kl {
    #[command(flatten)]
    options: KlOptions,
    #[command(flatten)]
    study: StudyArgs,
}

impl Kl {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        self.study.run(self.options.study(), self.options.sampling, Table::Bias, console)
    }
}

/// Measure the share of all spanning trees that have no cross, against size
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze crosses --sizes 3,6,9,12 --samples 5000")]
#[command(mut_arg("format", list_formats(|format| TABLE_FORMATS.contains(&format))))]
#[command(mut_arg("sampler", |sampler| sampler.hide(true)))]
pub struct Crosses {
    #[command(flatten)]
    options: CrossesOptions,
    #[command(flatten)]
    study: StudyArgs,
}

impl Crosses {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        self.study.run(self.options.study(), self.options.sampling, Table::Crosses, console)
    }
}

fn warn_of_ignored_flags(options: &ScalingOptions, console: &Console) {
    for option in options.ignored() {
        console.warn(&format!("--{option} is only for Pipes, and changes nothing here"));
    }
}

/// Measure the share of raw boards that are unique, against size
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze uniqueness pipes --sizes 5,10,20 --samples 1000
  gen analyze uniqueness pips --sizes 3,5,8 --samples 500 --format csv")]
#[command(mut_arg("format", list_formats(|format| TABLE_FORMATS.contains(&format))))]
pub struct Uniqueness {
    #[command(flatten)]
    options: ScalingOptions,
    #[command(flatten)]
    study: StudyArgs,
}

impl Uniqueness {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        warn_of_ignored_flags(&self.options, console);
        self.study.run(self.options.uniqueness()?, self.options.sampling, Table::Uniqueness, console)
    }
}

/// Measure backtracks and the mix of levels, against size
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze difficulty pipes --sizes 10,20,30 --samples 200
  gen analyze difficulty pips --sizes 4,8 --samples 50 --rules full")]
#[command(mut_arg("format", list_formats(|format| TABLE_FORMATS.contains(&format))))]
pub struct Difficulty {
    #[command(flatten)]
    options: DifficultyOptions,
    #[command(flatten)]
    study: StudyArgs,
}

impl Difficulty {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        warn_of_ignored_flags(&self.options.scaling, console);
        self.study.run(self.options.study()?, self.options.scaling.sampling, Table::Difficulty, console)
    }
}

/// Measure the effort of puzzles made at each level, against size
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze effort pipes --sizes 7,12 --samples 30
  gen analyze effort pips --sizes 8 --samples 10")]
#[command(mut_arg("format", list_formats(|format| TABLE_FORMATS.contains(&format))))]
pub struct Effort {
    #[command(flatten)]
    options: ScalingOptions,
    #[command(flatten)]
    study: StudyArgs,
}

impl Effort {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        warn_of_ignored_flags(&self.options, console);
        self.study.run(self.options.effort()?, self.options.sampling, Table::Effort, console)
    }
}
