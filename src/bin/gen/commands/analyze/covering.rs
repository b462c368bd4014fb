//! The analyses of the exact cover engine, on Pips puzzles that are read.

use clap::Args;
use pipsmith::analysis::{self, HardnessRow, MAX_TREE_NODES, PassRow};
use pipsmith::wording::columns;
use pipsmith::{Format, Limits, Pips};

use super::put_rows;
use crate::commands::each::{Each, Outcome};
use crate::console::Console;
use crate::delivery::{FontArgs, OutputArgs, Sink, TABLES, listing};
use crate::input::{InputArgs, Named};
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
    fn each<'a>(&'a self, formats: &[Format], console: &'a Console) -> Result<Each<'a>, Failure> {
        let sink = Sink::for_results(&self.output, formats, console)?;
        Ok(Each::new(&self.input, sink, self.budget.limits(), console))
    }
}

fn pips(named: &Named) -> Result<Pips, Failure> {
    Pips::try_from(named.puzzle.clone())
        .map_err(|_| Failure::Usage("this analysis is for Pips, and this is a Pipes board".into()))
}

/// Show what each pruning pass saves the exact cover engine, in all and on a typical puzzle
#[derive(Args)]
#[command(after_help = "Examples:
  gen pips --difficulty medium --count 10 | gen analyze passes -")]
#[command(mut_arg("format", listing(|format| TABLES.contains(&format))))]
pub struct Passes {
    #[command(flatten)]
    collection: CollectionArgs,
}

impl Passes {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut each = self.collection.each(TABLES, console)?;
        let mut table = Vec::new();
        let measure =
            |named: &Named, limits: &Limits| Ok(Outcome::new([], analysis::passes(&pips(named)?, limits)));
        each.run(measure, |rows| table = PassRow::combine(std::mem::take(&mut table), rows))?;
        if table.iter().any(|row| row.censored > 0) {
            console.warn(&format!(
                "a row with censored puzzles has only lower bounds, and the gains leave those puzzles out: {}",
                self.collection.budget.ran_out()
            ));
        }
        put_rows(&mut each.sink, &table, &[columns::PASSES, columns::GAINS])?;
        each.finish()
    }
}

/// Show the search nodes that each puzzle takes, against its number of solutions
#[derive(Args)]
#[command(after_help = "Examples:
  gen pips --raw --dominoes 8 --count 20 | gen analyze hardness -")]
#[command(mut_arg("format", listing(|format| TABLES.contains(&format))))]
pub struct Hardness {
    #[command(flatten)]
    collection: CollectionArgs,
}

impl Hardness {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut each = self.collection.each(TABLES, console)?;
        let mut rows = Vec::new();
        let measure = |named: &Named, limits: &Limits| {
            Ok(Outcome::new([], analysis::hardness(&named.name, &pips(named)?, limits)))
        };
        each.run(measure, |row| rows.push(row))?;
        put_rows(&mut each.sink, &rows, &[columns::HARDNESS])?;
        if rows.iter().any(|row| row.censored || !row.exact) {
            let ran_out = self.collection.budget.ran_out();
            console.warn(&format!("a row that is censored, or not exact, has only lower bounds: {ran_out}"));
        }
        if let Some(found) = HardnessRow::correlation(&rows) {
            console.note(&format!(
                "over {} puzzles, the rank correlation of nodes with solutions is {:.2} (95% interval {:.2} to {:.2})",
                found.puzzles, found.rho, found.low, found.high
            ));
        }
        each.finish()
    }
}

/// Draw the search tree and the exact cover matrix of a Pips puzzle, before and after the pruning passes
#[derive(Args)]
#[command(after_help = "Examples:
  gen pips --difficulty medium --seed 1 | gen analyze tree - -o tree.svg
  gen pips --difficulty easy --count 3 | gen analyze tree -")]
#[command(mut_arg("format", listing(|format| TREE_FORMATS.contains(&format))))]
pub struct Tree {
    #[command(flatten)]
    collection: CollectionArgs,
    #[command(flatten)]
    fonts: FontArgs,
}

impl Tree {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut each = self.collection.each(TREE_FORMATS, console)?;
        let writer = self.fonts.add_to(each.sink.writer())?;
        let is_table = TABLES.contains(&writer.format());
        let measure = |named: &Named, limits: &Limits| {
            let trees = analysis::tree(&named.name, &pips(named)?, limits);
            let picture = (!is_table).then(|| writer.tree_piece(&trees)).transpose()?;
            let mut outcome = Outcome::new(picture, trees.rows().map(Clone::clone));
            if let Some(cut) = trees.rows().into_iter().find(|row| row.censored) {
                let why = match cut.nodes {
                    ..MAX_TREE_NODES => self.collection.budget.ran_out(),
                    _ => format!("the limit is {MAX_TREE_NODES} nodes"),
                };
                // What was searched is still worth seeing, and says that it is cut short.
                outcome.warn(&named.name, &format!("a tree is cut short: {why}"), Status::Done);
            }
            Ok(outcome)
        };
        let mut rows = Vec::new();
        each.run(measure, |both| rows.extend(both))?;
        if is_table {
            put_rows(&mut each.sink, &rows, &[columns::TREE])?;
        }
        if writer.format() == Format::Text && !rows.is_empty() {
            console.note("for the picture, add -o tree.svg");
        }
        each.finish()
    }
}
