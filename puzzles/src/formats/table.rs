//! Reads our CSV back, by turning each row into the JSON record that it stands for.

use std::io::BufRead;

use serde_json::value::RawValue;

use super::error::quote;
use super::lines::Lines;
use super::{Problem, RECORD_COLUMNS};

const TEXT_COLUMNS: [&str; 9] =
    ["kind", "id", "name", "comment", "seed", "generator", "options", "level", "grid"];

/// The header of a table of puzzle records.
pub(super) struct Table {
    delimiter: u8,
    columns: Vec<String>,
}

fn split(text: &str, delimiter: u8) -> csv::StringRecord {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).delimiter(delimiter).trim(csv::Trim::All);
    reader.from_reader(text.as_bytes()).records().find_map(Result::ok).unwrap_or_default()
}

impl Table {
    /// The table that this line is the header of. Spreadsheets may have changed the delimiter.
    pub fn from_header(text: &str) -> Option<Self> {
        if text.len() > 4096 || !text.contains([',', ';', '\t']) {
            return None;
        }
        let text = text.to_lowercase();
        if !text.contains("tiles") && !text.contains("regions") {
            return None;
        }
        b",;\t".iter().find_map(|&delimiter| {
            let columns: Vec<String> = split(&text, delimiter).iter().map(str::to_owned).collect();
            let has = |names: [&str; 2]| names.iter().all(|name| columns.iter().any(|column| column == name));
            (has(["width", "tiles"]) || has(["dominoes", "regions"])).then_some(Self { delimiter, columns })
        })
    }

    /// Whether a line is a row of this table, and not the start of something else.
    pub fn continues(&self, text: &str) -> bool {
        let delimiters = text.matches(char::from(self.delimiter)).count();
        // A spreadsheet error such as #REF! starts a row, not a comment.
        let comment = text.starts_with('#') && delimiters + 1 < self.columns.len();
        delimiters > 0 && !comment && !text.starts_with(['{', '[']) && Self::from_header(text).is_none()
    }

    /// The next row as JSON, or `None` if all its cells are empty.
    pub fn take_row(&self, lines: &mut Lines<impl BufRead>) -> Result<Option<String>, Problem> {
        let (mut text, mut quotes) = (String::new(), 0);
        // A quoted cell may hold line breaks.
        while let Some(line) = lines.next() {
            quotes += line.text.matches('"').count();
            text = text + &line.text + "\n";
            if quotes % 2 == 0 {
                break;
            }
        }
        let row = split(&text, self.delimiter);
        let mut fields = Vec::new();
        for (column, cell) in self.columns.iter().zip(&row) {
            if cell.is_empty() || !RECORD_COLUMNS.contains(&&**column) {
                continue;
            }
            let value = if TEXT_COLUMNS.contains(&&**column) {
                // The writer puts an apostrophe before text that a spreadsheet would run.
                let guarded = cell
                    .strip_prefix('\'')
                    .filter(|rest| rest.starts_with(['=', '+', '-', '@', '\'', '\t', '\r']));
                serde_json::Value::from(guarded.unwrap_or(cell)).to_string()
            } else {
                // A column with gaps comes back from a data frame with 4.0 for 4.
                let whole = cell.strip_suffix(".0").unwrap_or(cell);
                let value = if column == "score" { cell.replace(',', ".") } else { whole.to_lowercase() };
                if serde_json::from_str::<&RawValue>(&value).is_err() {
                    return Err(Problem::Syntax(format!("column {column}: cannot read {}", quote(cell))));
                }
                value
            };
            fields.push(format!("\"{column}\":{value}"));
        }
        Ok((!fields.is_empty()).then(|| format!("{{{}}}", fields.join(","))))
    }
}
