//! `gen analyze`: the experiments, one table each.

mod corpus;
mod enumerate;
mod exact_cover;
mod merge;
mod sampled;
mod spool;

use clap::{Args, Subcommand};
use pipsmith::Format;
use serde::Serialize;

use crate::console::Console;
use crate::delivery::Sink;
use crate::status::{Failure, Status};

/// Run one experiment and print its table
#[derive(Args)]
#[command(after_help = "Examples:
  gen analyze enumerate --size 4
  gen analyze kl --size 3 --samples 100000
  gen analyze uniqueness pipes --sizes 5,10,20 --samples 1000")]
pub struct Analyze {
    #[command(subcommand)]
    analysis: Analysis,
}

#[derive(Subcommand)]
enum Analysis {
    Enumerate(enumerate::Enumerate),
    Kl(sampled::Kl),
    Crosses(sampled::Crosses),
    Uniqueness(sampled::Uniqueness),
    Difficulty(sampled::Difficulty),
    Effort(sampled::Effort),
    Corpus(corpus::Corpus),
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
