//! Reads our CSV back, by turning each row into the JSON record that it stands for.

use std::io::{self, Cursor, Read};

use serde_json::value::RawValue;

use super::cell_text::from_cell;
use super::lines::Lines;
use super::record::is_record_field;
use super::{Omission, ReadProblem, pattern};
use crate::counted;

const TEXT_COLUMNS: [&str; 14] = [
    "kind",
    "id",
    "name",
    "comment",
    "generator",
    "options",
    "level",
    "grid",
    "date",
    "slot",
    "editor",
    "constructors",
    "backend_id",
    "backendid",
];
/// A table with two of these is meant to hold puzzles.
const BOARD_COLUMNS: [&str; 6] = ["schema", "height", "tiles", "dominoes", "regions", "solution"];
/// A longer line is not tried as a header, so that a huge record is not split three times over.
const MAX_HEADER_BYTES: usize = 1 << 16;

/// The header of a table.
pub(super) struct Table {
    delimiter: u8,
    /// Known columns are in lower case, and unknown columns are as they were written.
    columns: Vec<String>,
    /// Whether the cells have spaces around them that are not part of their text.
    padded: bool,
}

/// Gives the csv crate one line at a time, so that it takes no more than its record needs.
struct LineFeeder<'a, 'source> {
    lines: &'a mut Lines<'source>,
    line: Option<Cursor<String>>,
    reached_end: bool,
}

impl Read for LineFeeder<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(length @ 1..) = self.line.as_mut().map(|line| line.read(buffer)).transpose()? {
            return Ok(length);
        }
        let Some(mut line) = self.lines.next() else {
            self.reached_end = true;
            return Ok(0);
        };
        // Blank lines count only inside a cell.
        let gap = if self.line.is_some() { std::mem::take(&mut line.gap) } else { String::new() };
        self.line.insert(Cursor::new(gap + &line.verbatim())).read(buffer)
    }
}

fn first_record(source: impl Read, delimiter: u8) -> csv::StringRecord {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(source);
    reader.records().next().and_then(Result::ok).unwrap_or_default()
}

fn column_name(cell: &str) -> String {
    let name = from_cell(cell.trim());
    if is_record_field(&name) { name.to_lowercase() } else { name }
}

/// Converts a cell of an unknown column to JSON. A number, a list or the like stays exactly as it was written.
fn unknown_value(cell: &str) -> String {
    // JavaScript would round a number of more than 15 digits, so that is text, as a seed is.
    let is_json = serde_json::from_str::<&RawValue>(cell).is_ok_and(|json| json.get() == cell)
        && !pattern!("^[0-9]{16,}$").is_match(cell);
    match cell {
        "" => "null".to_owned(),
        _ if is_json && cell != "null" && !cell.starts_with('"') && !cell.contains(['\r', '\n']) => {
            cell.to_owned()
        }
        _ => serde_json::Value::from(from_cell(cell)).to_string(),
    }
}

impl Table {
    fn split(header: &str, delimiter: u8) -> Self {
        let cells = first_record(header.as_bytes(), delimiter);
        Self {
            delimiter,
            columns: cells.iter().map(column_name).collect(),
            padded: cells.iter().any(|cell| cell != cell.trim()),
        }
    }

    fn has(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column == name)
    }

    /// The table of puzzles that this line is the header of. Spreadsheets may have changed the delimiter.
    pub fn from_header(text: &str) -> Option<Self> {
        // A list in a header means that a row has run into it.
        if text.len() > MAX_HEADER_BYTES
            || !text.contains([',', ';', '\t'])
            || !pattern!("(?i)tiles|regions").is_match(text)
            || pattern!(r"\[[0-9]+,").is_match(text)
        {
            return None;
        }
        b",;\t".iter().map(|&delimiter| Self::split(text, delimiter)).find(|table| {
            (table.has("width") && table.has("tiles")) || (table.has("dominoes") && table.has("regions"))
        })
    }

    /// The table that these lines start, if they look like a table that [`Table::from_header`] did not accept.
    pub fn other(header: &str, row: &str) -> Option<Self> {
        let delimiter = header.bytes().find(|byte| b",;\t".contains(byte))?;
        if header.len() > MAX_HEADER_BYTES || !pattern!(r#"^"?\w+"?([,;\t]"?\w+"?){2,}$"#).is_match(header) {
            return None;
        }
        let table = Self::split(header, delimiter);
        (table.is_full(row) && !row.starts_with('{')).then_some(table)
    }

    /// Skips a table that holds no puzzles, and returns its error.
    pub fn refuse(&self, lines: &mut Lines) -> ReadProblem {
        lines.skip_while(|line| self.is_full(&line.text) && !line.trimmed().starts_with('{'));
        let message = "no puzzle found in this table: it needs the columns width, height and tiles, \
                       or dominoes and regions";
        match BOARD_COLUMNS.iter().filter(|name| self.has(name)).count() {
            0 | 1 => ReadProblem::NotAPuzzle(message.into()),
            _ => ReadProblem::Syntax(message.into()),
        }
    }

    fn is_full(&self, text: &str) -> bool {
        text.matches(char::from(self.delimiter)).count() + 1 >= self.columns.len()
    }

    /// Whether a line is a row of this table, and not the start of something else.
    pub fn continues(&self, text: &str) -> bool {
        // A spreadsheet error such as #REF! starts a row, not a comment.
        let comment = text.starts_with('#') && !self.is_full(text);
        let opens_a_row = text.contains(char::from(self.delimiter)) || text.starts_with('"');
        opens_a_row && !comment && Self::from_header(text).is_none()
    }

    /// The next row, which starts on `line`, as JSON; or `None` if all its cells are empty.
    pub fn take_row(&self, lines: &mut Lines, line: usize) -> Result<Option<String>, ReadProblem> {
        let mut feeder = LineFeeder { lines, line: None, reached_end: false };
        let row = first_record(&mut feeder, self.delimiter);
        if feeder.reached_end {
            return Err(ReadProblem::Syntax("a quote opens a cell of this row, and never closes".into()));
        }
        if row.iter().skip(self.columns.len()).any(|cell| !cell.trim().is_empty()) {
            return Err(ReadProblem::Syntax(format!(
                "this row has {}, but the header has {}; a cell that holds a {} needs quotes around it",
                counted(row.len(), "cell"),
                self.columns.len(),
                match self.delimiter {
                    b',' => "comma",
                    b';' => "semicolon",
                    _ => "tab",
                }
            )));
        }
        let filled = || self.columns.iter().zip(&row).filter(|(_, cell)| !cell.trim().is_empty());
        if !filled().any(|(column, _)| matches!(&**column, "tiles" | "regions" | "dominoes")) {
            if filled().any(|(column, _)| is_record_field(column)) {
                return Err(ReadProblem::Syntax(
                    "this row has no board: no tiles, regions or dominoes".into(),
                ));
            }
            filled().take(1).for_each(|_| lines.omissions.add(line, Omission::Text));
            return Ok(None);
        }
        if row.iter().any(|cell| cell.starts_with('=')) {
            lines.omissions.add(line, Omission::Formula);
        }
        // A row may stop before its last empty cells.
        let cells = self.columns.iter().zip(row.iter().chain(std::iter::repeat("")));
        let fields = cells.filter_map(|(column, cell)| {
            let value = match is_record_field(column) {
                true => self.value(column, cell)?,
                false => unknown_value(if self.padded { cell.trim() } else { cell }),
            };
            Some(format!("{}:{value}", serde_json::Value::from(column.as_str())))
        });
        Ok(Some(format!("{{{}}}", fields.collect::<Vec<_>>().join(","))))
    }

    /// Converts a cell of a known column to JSON. An invalid cell becomes a string, which the record's parser
    /// then rejects.
    fn value(&self, column: &str, cell: &str) -> Option<String> {
        let keeps_spaces =
            matches!(column, "name" | "comment" | "answer" | "editor" | "constructors") && !self.padded;
        let cell = Some(if keeps_spaces { cell } else { cell.trim() }).filter(|cell| !cell.is_empty())?;
        let is_text = TEXT_COLUMNS.contains(&column) || (column == "answer" && !cell.starts_with('['));
        if !is_text {
            // A column with gaps comes back from a data frame with 4.0 for 4.
            let whole = cell.strip_suffix(".0").unwrap_or(cell);
            let value = match column {
                "score" | "effort" => cell.replace(',', "."),
                "day_fields" | "answer" => cell.to_owned(),
                _ => whole.to_lowercase(),
            };
            if serde_json::from_str::<&RawValue>(&value).is_ok() {
                return Some(value);
            }
        }
        Some(serde_json::Value::from(from_cell(cell)).to_string())
    }
}
