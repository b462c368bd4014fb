//! Reads our CSV back, by turning each row into the JSON record that it stands for.

use std::io::{self, BufRead, Cursor, Read};

use serde_json::value::RawValue;

use super::cell_text::from_cell;
use super::lines::Lines;
use super::{Problem, RECORD_COLUMNS, pattern};
use crate::counted;

const TEXT_COLUMNS: [&str; 8] = ["kind", "id", "name", "comment", "generator", "options", "level", "grid"];
/// A table with two of these is meant to hold puzzles.
const BOARD_COLUMNS: [&str; 6] = ["schema", "height", "tiles", "dominoes", "regions", "solution"];
/// A header of every column, each in quotes, is a twentieth of this.
const LONGEST_HEADER: usize = 4096;

/// The header of a table.
pub(super) struct Table {
    delimiter: u8,
    columns: Vec<String>,
    /// Whether the cells have spaces around them that are no part of their text.
    padded: bool,
}

/// Gives the csv crate one line at a time, so that it takes no more than its record needs.
struct Feed<'a, R> {
    lines: &'a mut Lines<R>,
    line: Option<Cursor<String>>,
    ran_dry: bool,
}

impl<R: BufRead> Read for Feed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(length @ 1..) = self.line.as_mut().map(|line| line.read(buffer)).transpose()? {
            return Ok(length);
        }
        let Some(mut line) = self.lines.next() else {
            self.ran_dry = true;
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

impl Table {
    fn split(header: &str, delimiter: u8) -> Self {
        let cells = first_record(header.as_bytes(), delimiter);
        Self {
            delimiter,
            columns: cells.iter().map(|cell| cell.trim().to_lowercase()).collect(),
            padded: cells.iter().any(|cell| cell != cell.trim()),
        }
    }

    fn has(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column == name)
    }

    /// The table of puzzles that this line is the header of. Spreadsheets may have changed the delimiter.
    pub fn from_header(text: &str) -> Option<Self> {
        // A list in a header means that a row has run into it.
        if text.len() > LONGEST_HEADER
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

    /// The table that these lines start, if it is one but [`Table::from_header`] did not take it.
    pub fn other(header: &str, row: &str) -> Option<Self> {
        let delimiter = header.bytes().find(|byte| b",;\t".contains(byte))?;
        if header.len() > LONGEST_HEADER || !pattern!(r#"^"?\w+"?([,;\t]"?\w+"?){2,}$"#).is_match(header) {
            return None;
        }
        let table = Self::split(header, delimiter);
        (table.is_full(row) && !row.starts_with('{')).then_some(table)
    }

    /// Passes over a table that holds no puzzles, and says what is wrong with it.
    pub fn refuse(&self, lines: &mut Lines<impl BufRead>) -> Problem {
        lines.skip_while(|line| self.is_full(&line.text) && !line.trimmed().starts_with('{'));
        let message = "no puzzle found in this table: it needs the columns width, height and tiles, \
                       or dominoes and regions";
        match BOARD_COLUMNS.iter().filter(|name| self.has(name)).count() {
            0 | 1 => Problem::Foreign(message.into()),
            _ => Problem::Syntax(message.into()),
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

    /// The next row as JSON, or `None` if all its cells are empty.
    pub fn take_row(&self, lines: &mut Lines<impl BufRead>) -> Result<Option<String>, Problem> {
        let mut feed = Feed { lines, line: None, ran_dry: false };
        let row = first_record(&mut feed, self.delimiter);
        if feed.ran_dry {
            return Err(Problem::Syntax("a quote opens a cell of this row, and never closes".into()));
        }
        if row.iter().skip(self.columns.len()).any(|cell| !cell.trim().is_empty()) {
            return Err(Problem::Syntax(format!(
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
        let known = self.columns.iter().zip(&row).filter(|(column, _)| RECORD_COLUMNS.contains(&&***column));
        let fields: Vec<String> = known
            .filter_map(|(column, cell)| Some(format!("\"{column}\":{}", self.value(column, cell)?)))
            .collect();
        let has_board = self.columns.iter().zip(&row).any(|(column, cell)| {
            matches!(&**column, "tiles" | "regions" | "dominoes") && !cell.trim().is_empty()
        });
        if !has_board && !fields.is_empty() {
            return Err(Problem::Syntax("this row has no board: no tiles, regions or dominoes".into()));
        }
        Ok((!fields.is_empty()).then(|| format!("{{{}}}", fields.join(","))))
    }

    /// A cell as JSON. One that is not what its column holds goes on as text, for the record to refuse.
    fn value(&self, column: &str, cell: &str) -> Option<String> {
        let keeps_spaces = matches!(column, "name" | "comment" | "answer") && !self.padded;
        let cell = Some(if keeps_spaces { cell } else { cell.trim() }).filter(|cell| !cell.is_empty())?;
        let is_text = TEXT_COLUMNS.contains(&column) || (column == "answer" && !cell.starts_with('['));
        if !is_text {
            // A column with gaps comes back from a data frame with 4.0 for 4.
            let whole = cell.strip_suffix(".0").unwrap_or(cell);
            let value = if matches!(column, "score" | "effort") {
                cell.replace(',', ".")
            } else {
                whole.to_lowercase()
            };
            if serde_json::from_str::<&RawValue>(&value).is_ok() {
                return Some(value);
            }
        }
        Some(serde_json::Value::from(from_cell(cell)).to_string())
    }
}
