//! Writes our records as CSV.

use serde::{Deserialize, Serialize};

use super::record::{RECORD_COLUMNS, metadata_fields, record_fields};
use super::{csv_line, to_cell};
use crate::Entry;

/// One record as cells of CSV. Text is made safe for a spreadsheet, and any other value stays JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CsvRow {
    /// The cells of the standard columns, as a line without its line ending.
    start: String,
    /// The name and the cell of each further field.
    further: Vec<(String, String)>,
}

impl CsvRow {
    /// The row of an entry.
    pub fn new(entry: &Entry) -> Self {
        let cell = |json: &str| match serde_json::from_str::<Option<String>>(json) {
            Ok(text) => to_cell(&text.unwrap_or_default()),
            Err(_) => json.to_owned(),
        };
        let fields = record_fields(entry);
        let further = fields.iter().filter(|(name, _)| !RECORD_COLUMNS.contains(name));
        Self {
            start: csv_line(
                RECORD_COLUMNS.iter().map(|column| fields.get(column).map(cell).unwrap_or_default()),
            ),
            further: further.map(|(name, json)| (name.to_owned(), cell(json))).collect(),
        }
    }
}

/// The columns of one table: the standard columns, and then each further field of any of its records.
#[derive(Clone, Debug, Default)]
pub struct CsvColumns {
    further: Vec<String>,
}

impl CsvColumns {
    fn add<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        for name in names {
            if !RECORD_COLUMNS.contains(&name) && !self.further.iter().any(|known| known == name) {
                self.further.push(name.to_owned());
            }
        }
    }

    /// Adds the columns that an entry's row will need.
    pub fn add_for_entry(&mut self, entry: &Entry) {
        self.add(metadata_fields(entry).iter().map(|(name, _)| name));
    }

    /// Adds the columns that a row needs.
    pub fn add_for_row(&mut self, row: &CsvRow) {
        self.add(row.further.iter().map(|(name, _)| name.as_str()));
    }

    /// The first field of a row that has no column.
    pub fn missing_for<'a>(&self, row: &'a CsvRow) -> Option<&'a str> {
        row.further.iter().map(|(name, _)| name).find(|name| !self.further.contains(name)).map(String::as_str)
    }

    /// The header, with its line end.
    pub fn header(&self) -> String {
        let names = RECORD_COLUMNS.iter().copied().chain(self.further.iter().map(String::as_str));
        csv_line(names.map(to_cell)) + "\n"
    }

    /// A row under this header, with its line end.
    pub fn line(&self, row: CsvRow) -> String {
        if self.further.is_empty() {
            return row.start + "\n";
        }
        let cell = |column| row.further.iter().find(|(name, _)| name == column).map_or("", |(_, cell)| cell);
        // The empty first cell gives the comma that joins the two parts.
        let further = csv_line([""].into_iter().chain(self.further.iter().map(cell)));
        row.start + &further + "\n"
    }
}
