//! The analyses of the exact cover engine, which take Pips puzzles as input.

use clap::Args;
use pipsmith::analysis::{self, HardnessRow, MAX_TREE_NODES, PassRow};
use pipsmith::options::FontOptions;
use pipsmith::{Format, Limits, Pips};
use pipsmith_output::report::columns;

use super::put_rows;
use crate::commands::batch::{Batch, Outcome};
use crate::console::Console;
use crate::delivery::{OutputArgs, Sink, TABLE_FORMATS, add_fonts, list_formats};
use crate::input::{InputArgs, NamedPuzzle};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

const TREE_FORMATS: &[Format] =
    &[Format::Text, Format::Json, Format::Jsonl, Format::Csv, Format::Svg, Format::Png];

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
    fn batch<'a>(&'a self, formats: &[Format], console: &'a Console) -> Result<Batch<'a>, Failure> {
        let sink = Sink::for_results(&self.output, formats, console)?;
        Ok(Batch::new(&self.input, sink, self.budget.limits(), console))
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
#[command(mut_arg("format", list_formats(|format| TABLE_FORMATS.contains(&format))))]
pub struct Passes {
    #[command(flatten)]
    collection: CollectionArgs,
}

impl Passes {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut batch = self.collection.batch(TABLE_FORMATS, console)?;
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
        put_rows(&mut batch.sink, &table, &[columns::PASSES, columns::GAINS])?;
        batch.finish()
    }
}

/// Show the search nodes that each puzzle takes, against its number of solutions
#[derive(Args)]
#[command(after_help = "Examples:
  gen pips --raw --dominoes 8 --count 20 | gen analyze hardness -")]
#[command(mut_arg("format", list_formats(|format| TABLE_FORMATS.contains(&format))))]
pub struct Hardness {
    #[command(flatten)]
    collection: CollectionArgs,
}

impl Hardness {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut batch = self.collection.batch(TABLE_FORMATS, console)?;
        let mut rows = Vec::new();
        let measure = |named: &NamedPuzzle, limits: &Limits| {
            Ok(Outcome::new([], analysis::hardness(&named.name, &require_pips(named)?, limits)))
        };
        batch.run(measure, |row| rows.push(row))?;
        put_rows(&mut batch.sink, &rows, &[columns::HARDNESS])?;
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
        let mut batch = self.collection.batch(TREE_FORMATS, console)?;
        let writer = add_fonts(batch.sink.writer(), &self.fonts)?;
        let is_table = TABLE_FORMATS.contains(&writer.format());
        let measure = |named: &NamedPuzzle, limits: &Limits| {
            let trees = analysis::tree(&named.name, &require_pips(named)?, limits);
            let picture = (!is_table).then(|| writer.tree_piece(&trees)).transpose()?;
            let mut outcome = Outcome::new(picture, trees.rows().map(Clone::clone));
            if let Some(cut) = trees.rows().into_iter().find(|row| row.censored) {
                let why = match cut.nodes {
                    ..MAX_TREE_NODES => self.collection.budget.exhausted_message(),
                    _ => format!("the limit is {MAX_TREE_NODES} nodes"),
                };
                // This is no failure: a partial tree is still useful, and is labelled as cut short.
                outcome.warn(&named.name, &format!("a tree is cut short: {why}"), Status::Done);
            }
            Ok(outcome)
        };
        let mut rows = Vec::new();
        batch.run(measure, |both| rows.extend(both))?;
        if is_table {
            put_rows(&mut batch.sink, &rows, &[columns::TREE])?;
        }
        if writer.format() == Format::Text && !rows.is_empty() {
            console.note("for the picture, add -o tree.svg");
        }
        batch.finish()
    }
}
