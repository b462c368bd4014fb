//! The tables of the report's page, and their CSV files.

use pipsmith_analysis::Conditions;
use serde::Serialize;

use super::Experiment;
use crate::table::{ResultFields, rows_to_csv};

/// A heading, and the text of a row's cell under it.
pub(super) type Column<R> = (&'static str, fn(&R) -> Option<String>);

/// How the rows of one kind of experiment are shown.
pub(super) struct TableLayout<R: 'static> {
    pub title: &'static str,
    pub label: fn(&R) -> String,
    /// The result comes first, and then what it rests on.
    pub columns: &'static [Column<R>],
    /// The end of the sentence "A dash means …".
    pub dash_means: &'static str,
}

pub(super) struct Table {
    pub name: String,
    pub csv: String,
    pub title: &'static str,
    pub headings: Vec<&'static str>,
    /// Each row's label, and its cells.
    pub rows: Vec<(String, Vec<Option<String>>)>,
    /// What an empty cell means, if there is one.
    pub dash_means: Option<&'static str>,
}

impl<R: Serialize> TableLayout<R> {
    /// The CSV gets every field of the rows. The page leaves out any column that is empty, and all but the first rows.
    pub fn table(&self, name: &str, rows: &[R], conditions: Option<&Conditions>) -> Table {
        const MAX_ROWS_SHOWN: usize = 200;
        let shown = &rows[..rows.len().min(MAX_ROWS_SHOWN)];
        let columns = Vec::from_iter(
            self.columns.iter().filter(|(_, cell)| shown.iter().any(|row| cell(row).is_some())),
        );
        let cells = |row| ((self.label)(row), Vec::from_iter(columns.iter().map(|(_, cell)| cell(row))));
        let cells: Vec<_> = shown.iter().map(cells).collect();
        let fields = |row| {
            conditions.map_or_else(
                || ResultFields::of(row),
                |conditions| ResultFields::of(&conditions.added_to(row)),
            )
        };
        Table {
            name: name.to_owned(),
            csv: rows_to_csv(&Vec::from_iter(rows.iter().map(fields))),
            title: self.title,
            headings: columns.iter().map(|&&(heading, _)| heading).collect(),
            dash_means: cells.iter().any(|(_, cells)| cells.contains(&None)).then_some(self.dash_means),
            rows: cells,
        }
    }

    pub fn tables<'a>(&self, experiments: impl IntoIterator<Item = &'a Experiment<R>>) -> Vec<Table> {
        experiments
            .into_iter()
            .map(|experiment| self.table(&experiment.name, &experiment.rows, experiment.conditions.as_ref()))
            .collect()
    }
}
