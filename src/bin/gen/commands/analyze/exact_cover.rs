//! The analyses of the exact cover engine, which take Pips puzzles as input.

use clap::Args;
use pipsmith::analysis::{self, HardnessRow, MAX_TREE_NODES, PassRow};
use pipsmith::options::FontOptions;
use pipsmith::{Format, Limits, Pips};
use pipsmith_output::report::columns;
use pipsmith_puzzles::printable;

use super::{put_charts, put_rows};
use crate::command_line::command_line;
use crate::commands::batch::{Batch, Outcome};
use crate::console::Console;
use crate::delivery::{ANALYSIS_FORMATS, OutputArgs, Sink, add_fonts, list_formats};
use crate::input::{InputArgs, NamedPuzzle};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

const TREE_FORMATS: &[Format] = &[
    Format::Text,
    Format::Json,
    Format::Jsonl,
    Format::Csv,
    Format::Svg,
    Format::Png,
    Format::Pdf,
    Format::Html,
];

#[derive(Args)]
struct CollectionArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl CollectionArgs {
    fn batch<'a>(&'a self, sink: Sink<'a>, console: &'a Console) -> Batch<'a> {
        Batch::new(&self.input, sink, self.budget.limits(), console)
    }
}

fn require_pips(named: &NamedPuzzle) -> Result<Pips, Failure> {
    Pips::try_from(named.puzzle.clone())
        .map_err(|_| Failure::Usage("this analysis is for Pips, and this is a Pipes board".into()))
}

/// Show what each pruning pass saves the exact cover engine, in all and on a typical puzzle
#[derive(Args)]
#[command(after_help = "Examples:
  gen pips --difficulty medium --count 10 | gen analyze passes -")]
#[command(mut_arg("format", list_formats(|format| ANALYSIS_FORMATS.contains(&format))))]
pub struct Passes {
    #[command(flatten)]
    collection: CollectionArgs,
}

impl Passes {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut batch = self.collection.batch(Sink::for_analysis(&self.collection.output, console)?, console);
        let mut table = Vec::new();
        let measure = |named: &NamedPuzzle, limits: &Limits| {
            Ok(Outcome::new([], analysis::passes(&require_pips(named)?, limits)))
        };
        batch.run(measure, |rows| table = PassRow::combine(std::mem::take(&mut table), rows))?;
        if table.iter().any(|row| row.censored > 0) {
            console.warn(&format!(
                "a row with censored puzzles has only lower bounds, and the gains leave those puzzles out: {}",
                self.collection.budget.exhausted_message()
            ));
        }
        if batch.sink.takes_charts() && !table.is_empty() {
            put_charts(&mut batch.sink, "passes", table, None, |all, own| all.passes.push(own))?;
        } else {
            put_rows(&mut batch.sink, &table, &[columns::PASSES, columns::GAINS])?;
        }
        batch.finish()
    }
}

/// Show the search nodes that each puzzle takes, against its number of solutions
#[derive(Args)]
#[command(after_help = "Examples:
  gen pips --raw --dominoes 8 --count 20 | gen analyze hardness -")]
#[command(mut_arg("format", list_formats(|format| ANALYSIS_FORMATS.contains(&format))))]
pub struct Hardness {
    #[command(flatten)]
    collection: CollectionArgs,
}

impl Hardness {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut batch = self.collection.batch(Sink::for_analysis(&self.collection.output, console)?, console);
        let mut rows = Vec::new();
        let measure = |named: &NamedPuzzle, limits: &Limits| {
            Ok(Outcome::new([], analysis::hardness(&named.name, &require_pips(named)?, limits)))
        };
        batch.run(measure, |row| rows.push(row))?;
        if batch.sink.takes_charts() && !rows.is_empty() {
            put_charts(&mut batch.sink, "hardness", rows.clone(), None, |all, own| all.hardness.push(own))?;
        } else {
            put_rows(&mut batch.sink, &rows, &[columns::HARDNESS])?;
        }
        if rows.iter().any(|row| row.censored || !row.exact) {
            let ran_out = self.collection.budget.exhausted_message();
            console.warn(&format!("a row that is censored, or not exact, has only lower bounds: {ran_out}"));
        }
        if let Some(correlation) = HardnessRow::correlation(&rows) {
            console.note(&format!(
                "over {} puzzles, the rank correlation of nodes with solutions is {:.2} (95% interval {:.2} to {:.2})",
                correlation.puzzles, correlation.rho, correlation.low, correlation.high
            ));
        }
        batch.finish()
    }
}

/// Draw the search tree and the exact cover matrix of a Pips puzzle, before and after the pruning passes
#[derive(Args)]
#[command(after_help = "Examples:
  gen pips --difficulty medium --seed 1 | gen analyze tree - -o tree.svg
  gen pips --difficulty easy --count 3 | gen analyze tree -")]
#[command(mut_arg("format", list_formats(|format| TREE_FORMATS.contains(&format))))]
pub struct Tree {
    #[command(flatten)]
    collection: CollectionArgs,
    #[command(flatten)]
    fonts: FontOptions,
}

impl Tree {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let output = &self.collection.output;
        // Each puzzle gets a picture of its own, while a PDF or a page holds them all.
        let is_picture = matches!(output.format(), Format::Svg | Format::Png);
        let sink = if is_picture {
            Sink::for_results(output, TREE_FORMATS, console)?
        } else {
            Sink::for_analysis(output, console)?
        };
        let takes_charts = sink.takes_charts();
        let mut batch = self.collection.batch(sink, console);
        let writer = add_fonts(batch.sink.writer(), &self.fonts)?;
        let command = printable(&command_line(None));
        let measure = |named: &NamedPuzzle, limits: &Limits| {
            let trees = analysis::tree(&named.name, &require_pips(named)?, limits);
            let picture = is_picture.then(|| writer.tree_piece(&trees, &command)).transpose()?;
            let mut outcome = Outcome::new(picture, (trees.rows().map(Clone::clone), None));
            if let Some(cut) = trees.rows().into_iter().find(|row| row.censored) {
                let why = match cut.nodes {
                    ..MAX_TREE_NODES => self.collection.budget.exhausted_message(),
                    _ => format!("the limit is {MAX_TREE_NODES} nodes"),
                };
                // This is no failure: a partial tree is still useful, and is labelled as cut short.
                outcome.warn(&named.name, &format!("a tree is cut short: {why}"), Status::Done);
            }
            outcome.value.1 = takes_charts.then_some(trees);
            Ok(outcome)
        };
        let (mut rows, mut drawn) = (Vec::new(), Vec::new());
        batch.run(measure, |(both, trees)| {
            rows.extend(both);
            drawn.extend(trees);
        })?;
        if !drawn.is_empty() {
            put_charts(&mut batch.sink, "tree", drawn, None, |all, own| all.trees.push(own))?;
        } else if !is_picture {
            put_rows(&mut batch.sink, &rows, &[columns::TREE])?;
        }
        if writer.format() == Format::Text && !rows.is_empty() {
            console.note("for the picture, add -o tree.svg");
        }
        batch.finish()
    }
}
