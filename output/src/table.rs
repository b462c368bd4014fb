//! Writes tables of results as CSV, or as aligned text for a terminal.

use pipsmith_puzzles::formats::{csv_line, to_cell};
use pipsmith_puzzles::{escape_hidden_json, printable};
use serde::Serialize;
use serde_json::{Map, Value};

/// The fields of one result, in order.
#[derive(Clone, Debug, Default)]
pub struct ResultFields(Map<String, Value>);

impl ResultFields {
    /// Takes the fields of a struct. A value that is not a struct or a map gives an empty row.
    pub fn of(result: &impl Serialize) -> Self {
        match serde_json::to_value(result) {
            Ok(Value::Object(fields)) => Self(fields),
            _ => Self::default(),
        }
    }

    fn field(&self, name: &str) -> &Value {
        self.0.get(name).unwrap_or(&Value::Null)
    }

    /// The names of the row's fields.
    pub fn columns(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    /// The row as a line of CSV. Lists are written as JSON. Text that a spreadsheet would run as a formula gets a
    /// leading apostrophe, and control characters become Unicode control pictures. The CSV reader undoes both.
    pub fn to_csv(&self, columns: &[impl AsRef<str>]) -> String {
        csv_line(columns.iter().map(|column| match self.field(column.as_ref()) {
            Value::Null => String::new(),
            Value::String(text) => to_cell(text),
            value => to_json(value),
        }))
    }
}

fn to_json(value: &Value) -> String {
    escape_hidden_json(value.to_string())
}

/// A whole table as CSV, with a header.
pub fn rows_to_csv(rows: &[ResultFields]) -> String {
    let columns = rows.first().map(ResultFields::columns).unwrap_or_default();
    let lines = rows.iter().map(|row| row.to_csv(&columns) + "\n");
    [csv_line(&columns) + "\n"].into_iter().chain(lines).collect()
}

/// Formats a number to three significant digits, without rounding away any digit of its whole part.
pub(crate) fn short(number: f64) -> String {
    match number.abs() {
        0.0 => "0".to_owned(),
        size if size < 1e-4 => format!("{number:.1e}"),
        size => format!("{number:.*}", (2 - size.log10().floor() as i32).max(0) as usize),
    }
}

/// The header and cells of a table, formatted for people. Columns that are empty in every row are left out.
pub(crate) fn display_cells(rows: &[ResultFields], columns: &[&str]) -> Vec<Vec<String>> {
    let cell = |value: &Value| match value {
        Value::String(text) => printable(text),
        Value::Bool(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        Value::Number(number) if number.is_f64() => short(number.as_f64().unwrap_or_default()),
        Value::Null => "-".to_owned(),
        value => to_json(value),
    };
    let is_used = |column: &&str| rows.iter().any(|row| !row.field(column).is_null());
    let used: Vec<&str> = columns.iter().copied().filter(is_used).collect();
    let body = rows.iter().map(|row| used.iter().map(|column| cell(row.field(column))).collect());
    [used.iter().map(|&column| column.to_owned()).collect()].into_iter().chain(body).collect()
}

/// Some columns of a table, aligned for a terminal.
pub fn rows_to_text(rows: &[ResultFields], columns: &[&str]) -> String {
    let rows = display_cells(rows, columns);
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate();
        let padded = cells.map(|(nth, (cell, &width))| {
            let gap = " ".repeat(width - cell.chars().count());
            if nth == 0 { format!("{cell}{gap}") } else { format!("  {gap}{cell}") }
        });
        padded.collect::<String>() + "\n"
    };
    rows.iter().map(line).collect()
}
