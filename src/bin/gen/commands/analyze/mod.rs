//! `gen analyze`: the experiments, one table each.

mod corpus;
mod enumerate;
mod exact_cover;
mod kl;
mod merge;
mod patterns;
mod sampled;
mod spool;
mod table_output;
mod times;

use clap::{Args, Subcommand};
use pipsmith::Format;
use pipsmith::report::{Experiment, Results, empty_results};
use serde::Serialize;

pub use self::corpus::observe_collection;
pub use self::sampled::warn_of_ignored_flags;
use crate::command_line::command_line;
use crate::console::Console;
use crate::delivery::Sink;
use crate::status::{Failure, Status};

/// Run one experiment and print its table, or draw its charts with -o x.svg, x.pdf or x.html
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze enumerate --size 4
  gen analyze kl --size 3 --samples 100000
  gen analyze uniqueness pipes --sizes 5,10,20 --samples 1000
  gen analyze difficulty pipes --sizes 15,20,25,30 --rules basic --fit -o growth.pdf")]
pub struct Analyze {
    #[command(subcommand)]
    analysis: Analysis,
}

#[derive(Subcommand)]
enum Analysis {
    Enumerate(enumerate::Enumerate),
    Kl(kl::Kl),
    Crosses(sampled::Crosses),
    Uniqueness(sampled::Uniqueness),
    Difficulty(sampled::Difficulty),
    Effort(sampled::Effort),
    Patterns(patterns::Patterns),
    Corpus(corpus::Corpus),
    Times(times::Times),
    Passes(exact_cover::Passes),
    Hardness(exact_cover::Hardness),
    Tree(exact_cover::Tree),
    Merge(merge::Merge),
}

impl Analyze {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        match &self.analysis {
            Analysis::Enumerate(analysis) => analysis.run(console),
            Analysis::Kl(analysis) => analysis.run(console),
            Analysis::Crosses(analysis) => analysis.run(console),
            Analysis::Uniqueness(analysis) => analysis.run(console),
            Analysis::Difficulty(analysis) => analysis.run(console),
            Analysis::Effort(analysis) => analysis.run(console),
            Analysis::Corpus(analysis) => analysis.run(console),
            Analysis::Patterns(analysis) => analysis.run(console),
            Analysis::Times(analysis) => analysis.run(console),
            Analysis::Passes(analysis) => analysis.run(console),
            Analysis::Hardness(analysis) => analysis.run(console),
            Analysis::Tree(analysis) => analysis.run(console),
            Analysis::Merge(analysis) => analysis.run(console),
        }
    }
}

/// Writes rows as JSON or CSV, or in text as one table for each view. A view is a list of column names.
fn put_rows(sink: &mut Sink, rows: &[impl Serialize], views: &[&[&str]]) -> Result<(), Failure> {
    let writer = sink.writer();
    if writer.format() != Format::Text {
        return rows.iter().try_for_each(|row| sink.put(writer.row(row)?));
    }
    views.iter().filter(|_| !rows.is_empty()).try_for_each(|columns| sink.put(writer.table(rows, columns)))
}

/// Writes the charts of one analysis. `add` puts the experiment in its place among the results. `random_seed` is the seed,
/// if the user gave none.
fn put_charts<R>(
    sink: &mut Sink,
    name: &str,
    rows: Vec<R>,
    random_seed: Option<u64>,
    add: impl FnOnce(&mut Results, Experiment<R>),
) -> Result<(), Failure> {
    let command = command_line(random_seed);
    let mut results = empty_results(&format!("pipsmith: {name}"), command.clone());
    add(&mut results, Experiment::new(name, command, rows));
    sink.put_charts(&results)
}
