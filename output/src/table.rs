//! Tables of results, as JSON, as CSV and for reading.

use pipsmith_puzzles::formats::{self, to_cell};
use pipsmith_puzzles::harmless_json;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::printable;

/// The fields of one result, in order.
#[derive(Clone, Debug, Default)]
pub struct Row(Map<String, Value>);

impl Row {
    /// The fields of a struct. Anything else has none.
    pub fn of(result: &impl Serialize) -> Self {
        match serde_json::to_value(result) {
            Ok(Value::Object(fields)) => Self(fields),
            _ => Self::default(),
        }
    }

    fn of_record(record: &str) -> Self {
        Self(serde_json::from_str(record).unwrap_or_default())
    }

    fn field(&self, name: &str) -> &Value {
        self.0.get(name).unwrap_or(&Value::Null)
    }

    /// The names of its fields.
    pub fn columns(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    /// A line of CSV. Lists stay JSON. Text that a spreadsheet would run as a formula gets an
    /// apostrophe in front, and control characters become their pictures; the reader undoes both.
    pub fn to_csv(&self, columns: &[impl AsRef<str>]) -> String {
        csv_line(columns.iter().map(|column| match self.field(column.as_ref()) {
            Value::Null => String::new(),
            Value::String(text) => to_cell(text),
            value => to_json(value),
        }))
    }
}

/// A row as one line of JSON.
///
/// # Panics
/// If the row cannot be JSON, as with a map whose keys are not strings.
pub fn to_json(row: &impl Serialize) -> String {
    harmless_json(serde_json::to_string(row).expect("a table row serialises to JSON"))
}

/// One line of CSV, without its line end.
pub fn csv_line<T: AsRef<[u8]>>(cells: impl IntoIterator<Item = T>) -> String {
    formats::csv_line(cells)
}

/// [`Row::columns`] of a line of JSON.
pub fn columns(record: &str) -> Vec<String> {
    Row::of_record(record).columns()
}

/// [`Row::to_csv`] of a line of JSON.
pub fn csv_row(record: &str, columns: &[impl AsRef<str>]) -> String {
    Row::of_record(record).to_csv(columns)
}

/// [`rows_to_csv`] of lines of JSON.
pub fn to_csv(records: &[String]) -> String {
    rows_to_csv(&Vec::from_iter(records.iter().map(|record| Row::of_record(record))))
}

/// [`rows_to_text`] of lines of JSON.
pub fn to_text(records: &[String], columns: &[&str]) -> String {
    rows_to_text(&Vec::from_iter(records.iter().map(|record| Row::of_record(record))), columns)
}

/// A whole table as CSV, with a header.
pub fn rows_to_csv(rows: &[Row]) -> String {
    let columns = rows.first().map(Row::columns).unwrap_or_default();
    let lines = rows.iter().map(|row| row.to_csv(&columns) + "\n");
    [csv_line(&columns) + "\n"].into_iter().chain(lines).collect()
}

/// A number to three significant digits, but never fewer than its whole part.
pub(crate) fn short(number: f64) -> String {
    match number.abs() {
        0.0 => "0".to_owned(),
        size if size < 1e-4 => format!("{number:.1e}"),
        size => format!("{number:.*}", (2 - size.log10().floor() as i32).max(0) as usize),
    }
}

/// The header and cells of a table for reading. Columns that are empty throughout are left out.
pub(crate) fn display_cells(rows: &[Row], columns: &[&str]) -> Vec<Vec<String>> {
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
pub fn rows_to_text(rows: &[Row], columns: &[&str]) -> String {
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
