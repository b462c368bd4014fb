//! Tables of records. A record is one line of JSON; CSV and text are made from it.

use indexmap::IndexMap;
use pipsmith_puzzles::formats::to_cell;
use pipsmith_puzzles::harmless_json;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::printable;

/// A row as one line of JSON.
///
/// # Panics
/// If the row cannot be JSON, as with a map whose keys are not strings.
pub fn to_json(row: &impl Serialize) -> String {
    harmless_json(serde_json::to_string(row).expect("a table row serialises to JSON"))
}

fn fields(record: &str) -> IndexMap<String, &RawValue> {
    serde_json::from_str(record).unwrap_or_default()
}

/// The names of a record's fields, in order.
pub fn columns(record: &str) -> Vec<String> {
    fields(record).into_keys().collect()
}

/// One line of CSV, without its line end.
pub fn csv_line<T: AsRef<[u8]>>(cells: impl IntoIterator<Item = T>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let bytes = writer.write_record(cells).ok().and_then(|()| writer.into_inner().ok()).unwrap_or_default();
    String::from_utf8_lossy(bytes.strip_suffix(b"\n").unwrap_or(&bytes)).into_owned()
}

/// A record as a line of CSV. Lists stay JSON. Text that a spreadsheet would run as a formula gets an
/// apostrophe in front, and control characters become their pictures; the reader undoes both.
pub fn csv_row(record: &str, columns: &[impl AsRef<str>]) -> String {
    let fields = fields(record);
    csv_line(columns.iter().map(
        |column| match fields.get(column.as_ref()).map_or("null", |value| value.get()) {
            "null" => String::new(),
            json => {
                serde_json::from_str::<String>(json).map_or_else(|_| json.to_owned(), |text| to_cell(&text))
            }
        },
    ))
}

/// A whole table as CSV, with a header.
pub fn to_csv(records: &[String]) -> String {
    let columns = records.first().map(|record| columns(record)).unwrap_or_default();
    let rows = records.iter().map(|record| csv_row(record, &columns) + "\n");
    [csv_line(&columns) + "\n"].into_iter().chain(rows).collect()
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
pub(crate) fn readable(records: &[String], columns: &[&str]) -> Vec<Vec<String>> {
    let cell = |json: &str| match serde_json::from_str(json) {
        Ok(serde_json::Value::String(text)) => printable(&text),
        Ok(serde_json::Value::Bool(flag)) => if flag { "yes" } else { "no" }.to_owned(),
        Ok(serde_json::Value::Number(number)) if number.is_f64() => {
            short(number.as_f64().unwrap_or_default())
        }
        Ok(serde_json::Value::Null) => "-".to_owned(),
        _ => json.to_owned(),
    };
    let rows: Vec<_> = records.iter().map(|record| fields(record)).collect();
    let used: Vec<&str> = columns
        .iter()
        .copied()
        .filter(|&c| rows.iter().any(|row| row.get(c).is_some_and(|v| v.get() != "null")))
        .collect();
    let body = rows
        .iter()
        .map(|row| used.iter().map(|&c| cell(row.get(c).map_or("null", |value| value.get()))).collect());
    [used.iter().map(|&column| column.to_owned()).collect()].into_iter().chain(body).collect()
}

/// Some columns of a table, aligned for a terminal.
pub fn to_text(records: &[String], columns: &[&str]) -> String {
    let rows = readable(records, columns);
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
