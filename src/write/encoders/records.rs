//! Our records, and rows of results, as JSON and CSV.

use pipsmith_puzzles::Entry;
use pipsmith_puzzles::formats::{CsvColumns, CsvRow, to_record};

use super::lines::surround;
use super::{Encoder, Joiner, wrong_content};
use crate::write::Written;
use crate::write::piece::Content;
use crate::write::prepare::Prepared;
use crate::{Error, ErrorKind, Writer};

pub(super) struct JsonLines;

impl Encoder for JsonLines {
    fn encode(&self, _: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        Ok(Content::Line(to_record(&puzzle.entry)))
    }
}

pub(super) struct Json;

impl Encoder for Json {
    fn encode(&self, writer: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        JsonLines.encode(writer, puzzle)
    }

    fn joiner(&self, _: &Writer) -> Box<dyn Joiner> {
        Box::new(JsonArray { is_open: false })
    }
}

struct JsonArray {
    is_open: bool,
}

impl Joiner for JsonArray {
    fn push(&mut self, content: Content) -> Result<Vec<u8>, Error> {
        let Content::Line(record) = content else { return Err(wrong_content()) };
        Ok(surround(if std::mem::replace(&mut self.is_open, true) { ",\n" } else { "[\n" }, record, ""))
    }

    fn close(self: Box<Self>, _: &Writer) -> Result<Written, Error> {
        Ok(Written::new(if self.is_open { "\n]\n" } else { "[]\n" }.into()))
    }
}

pub(super) struct Csv;

impl Encoder for Csv {
    fn encode(&self, _: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        Ok(Content::PuzzleRow(CsvRow::new(&puzzle.entry)))
    }

    fn joiner(&self, _: &Writer) -> Box<dyn Joiner> {
        Box::new(CsvTable::default())
    }
}

#[derive(Default)]
struct CsvTable {
    has_header: bool,
    record_columns: CsvColumns,
    /// The first row of results determines these.
    #[cfg(feature = "text")]
    result_columns: Vec<String>,
}

impl CsvTable {
    fn record(&mut self, row: CsvRow, is_first: bool) -> Result<Vec<u8>, Error> {
        let columns = &mut self.record_columns;
        if is_first {
            columns.add_for_row(&row);
        }
        if let Some(field) = columns.missing_for(&row) {
            let message =
                format!("the header has no column for the field \"{field}\"; add it before the first piece");
            return Err(Error::new(ErrorKind::Lossy, message));
        }
        Ok(surround(&if is_first { columns.header() } else { String::new() }, columns.line(row), ""))
    }

    #[cfg(feature = "text")]
    fn result(&mut self, row: &pipsmith_output::table::ResultFields, is_first: bool) -> Vec<u8> {
        let mut header = String::new();
        if is_first {
            self.result_columns = row.columns();
            header = pipsmith_puzzles::formats::csv_line(&self.result_columns) + "\n";
        }
        surround(&header, row.to_csv(&self.result_columns), "\n")
    }
}

impl Joiner for CsvTable {
    fn push(&mut self, content: Content) -> Result<Vec<u8>, Error> {
        let is_first = !std::mem::replace(&mut self.has_header, true);
        match content {
            Content::PuzzleRow(row) => self.record(row, is_first),
            #[cfg(feature = "text")]
            Content::ResultRow(row) => Ok(self.result(&row, is_first)),
            _ => Err(wrong_content()),
        }
    }

    fn announce(&mut self, entry: &Entry) {
        self.record_columns.add_for_entry(entry);
    }
}
