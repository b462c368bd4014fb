//! Writes the tables of sampled analyses, as rows or as charts.

use pipsmith::Format;
use pipsmith::analysis::{BiasRow, Conditions, Table};
use pipsmith::report::Experiment;
use pipsmith_output::report::columns;
use pipsmith_puzzles::counted;
use serde::Serialize;
use serde_json::{Map, Value};

use super::{put_charts, put_rows};
use crate::console::Console;
use crate::delivery::Sink;
use crate::status::Failure;

/// The factors in which some rows differ, and their height if any is not square.
fn factor_columns(rows: &[Map<String, Value>]) -> Vec<&'static str> {
    let varies = |&column: &&str| rows.windows(2).any(|pair| pair[0].get(column) != pair[1].get(column));
    let is_oblong =
        |row: &Map<String, Value>| row.get("height").is_some_and(|height| Some(height) != row.get("size"));
    columns::FACTORS
        .iter()
        .copied()
        .filter(varies)
        .chain(rows.iter().any(is_oblong).then_some("height"))
        .collect()
}

/// Writes rows with the conditions of their run.
pub fn put_sampled(
    sink: &mut Sink,
    rows: &[impl Serialize],
    conditions: &Conditions,
    views: &[&[&str]],
) -> Result<(), Failure> {
    let mut rows = rows.iter().map(|row| conditions.added_to(row));
    if sink.writer().format() != Format::Text {
        return rows.try_for_each(|row| put_rows(sink, &[row], &[]));
    }
    let rows = Vec::from_iter(rows);
    let mut factors = factor_columns(&rows);
    // In a table of bias, `straights` and `tees` are results.
    factors.retain(|factor| !views.concat().contains(factor));
    views.iter().try_for_each(|view| put_rows(sink, &rows, &[&[&factors, *view].concat()]))
}

/// Writes the table of a study, as rows or as charts.
pub struct TableOutput<'a> {
    pub conditions: &'a Conditions,
    /// Whether to fit laws of growth.
    pub fit: bool,
    /// The seed, if the user gave none.
    pub random_seed: Option<u64>,
    pub console: &'a Console,
}

impl TableOutput<'_> {
    pub fn put(&self, sink: &mut Sink, table: Table) -> Result<(), Failure> {
        self.warn_of_gaps(&table);
        let fits = if self.fit { table.fits() } else { Vec::new() };
        if self.fit && fits.is_empty() {
            let why = "no law can be fitted: that takes three sizes of different areas, each with 20 samples or more, and with a \
                       median above 0 that no censored run could change, or with five boards of each verdict";
            // The other charts are still of use.
            if !sink.takes_charts() {
                return Err(Failure::Unfinished(why.into()));
            }
            self.console.warn(why);
        }
        if sink.takes_charts() {
            return self.put_as_charts(sink, table);
        }
        // A file of records holds one kind of row.
        if !self.fit || sink.writer().format() == Format::Text {
            self.put_as_rows(sink, &table)?;
        }
        put_sampled(sink, &fits, self.conditions, &[columns::FITS])
    }

    fn warn_of_gaps(&self, table: &Table) {
        match table {
            Table::Effort(rows) if rows.iter().any(|row| row.made < row.samples) => {
                self.console.warn(
                    "not every puzzle was made: a level does not exist at some size, or the budget ran out",
                );
            }
            Table::Bias(rows) => {
                if let Some(BiasRow {
                    kl_corrected: None,
                    sampler,
                    samples,
                    trees: Some(trees),
                    samples_needed: Some(needed),
                    ..
                }) = rows.first()
                {
                    let advice = if sampler == BiasRow::INPUT { "give" } else { "use --samples" };
                    self.console.warn(&format!(
                        "{} among {} give no estimate of a divergence, and kl is mostly noise; {advice} {needed} or more",
                        counted(*samples, "sample"),
                        counted(*trees, "tree")
                    ));
                }
            }
            _ => {}
        }
    }

    fn put_as_charts(&self, sink: &mut Sink, table: Table) -> Result<(), Failure> {
        let seed = self.random_seed;
        match table {
            Table::Bias(rows) => {
                put_charts(sink, "kl", rows, seed, |all, own| all.bias.push(self.completed(own)))
            }
            Table::Crosses(rows) => {
                put_charts(sink, "crosses", rows, seed, |all, own| all.crosses.push(self.completed(own)))
            }
            Table::Uniqueness(rows) => put_charts(sink, "uniqueness", rows, seed, |all, own| {
                all.uniqueness.push(self.completed(own))
            }),
            Table::Difficulty(rows) => put_charts(sink, "difficulty", rows, seed, |all, own| {
                all.difficulty.push(self.completed(own))
            }),
            Table::Effort(rows) => {
                put_charts(sink, "effort", rows, seed, |all, own| all.effort.push(self.completed(own)))
            }
            _ => Ok(()),
        }
    }

    fn completed<R>(&self, experiment: Experiment<R>) -> Experiment<R> {
        Experiment { conditions: Some(self.conditions.clone()), is_fitted: self.fit, ..experiment }
    }

    fn put_as_rows(&self, sink: &mut Sink, table: &Table) -> Result<(), Failure> {
        match table {
            Table::Bias(rows) => put_sampled(sink, rows, self.conditions, &bias_views(rows)),
            Table::Crosses(rows) => put_sampled(sink, rows, self.conditions, &[columns::CROSSES]),
            Table::Uniqueness(rows) => put_sampled(sink, rows, self.conditions, &[columns::UNIQUENESS]),
            Table::Difficulty(rows) => put_sampled(sink, rows, self.conditions, &[columns::DIFFICULTY]),
            Table::Effort(rows) => put_sampled(sink, rows, self.conditions, &[columns::EFFORT]),
            _ => Ok(()),
        }
    }
}

fn bias_views(rows: &[BiasRow]) -> Vec<&'static [&'static str]> {
    let is_listed = rows.iter().any(|row| row.trees.is_some());
    // If every tree is a different puzzle, the table over puzzles would repeat the table over trees.
    let has_ambiguous = rows.iter().any(|row| row.kl_puzzles != row.kl);
    let views = [
        (is_listed, columns::TREE_DIVERGENCE),
        (has_ambiguous, columns::PUZZLE_DIVERGENCE),
        (true, columns::TILE_SHARES),
    ];
    views.into_iter().filter_map(|(is_shown, view)| is_shown.then_some(view)).collect()
}
