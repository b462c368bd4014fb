//! Puts pieces in order, with the headers and separators that their format needs.

use pipsmith_puzzles::formats::{CsvColumns, CsvRow, Day, to_nyt_day};

use super::piece::Content;
use super::{DayBuilder, Format, Piece, Writer, Written};
use crate::error::IntoError;
use crate::of::Marker;
use crate::{Error, ErrorKind, Puzzle};

/// A file being written. Bytes are returned as pieces are added; only the puzzles of a booklet, and days that may
/// not be full yet, are buffered.
pub struct Document {
    writer: Writer,
    count: u64,
    after_block: bool,
    days: DayBuilder,
    record_columns: CsvColumns,
    #[cfg(feature = "text")]
    columns: Vec<String>,
    #[cfg(feature = "pdf")]
    booklet: super::booklet::Booklet,
    #[cfg(feature = "page")]
    page: pipsmith_output::play::Page,
}

impl Writer {
    /// Returns a complete file that holds only this piece.
    pub fn file(&self, piece: Piece) -> Result<Vec<u8>, Error> {
        let mut document = self.document();
        let mut bytes = document.push(piece)?;
        bytes.extend(document.finish()?);
        Ok(bytes)
    }

    /// Starts an empty file for this writer's pieces.
    pub fn document(&self) -> Document {
        Document {
            writer: self.clone(),
            count: 0,
            after_block: false,
            days: self.day_builder(),
            record_columns: CsvColumns::default(),
            #[cfg(feature = "text")]
            columns: Vec::new(),
            #[cfg(feature = "pdf")]
            booklet: Default::default(),
            #[cfg(feature = "page")]
            page: Default::default(),
        }
    }
}

impl Document {
    /// Adds CSV columns for the fields of a puzzle that will be written later. The header is written with the
    /// first piece, so call this before that piece, for every puzzle with fields that the first puzzle lacks.
    pub fn add_columns_for<K: Marker>(&mut self, puzzle: &Puzzle<K>) {
        if self.writer.format == Format::Csv && self.count == 0 {
            self.record_columns.add_for_entry(&puzzle.entry);
        }
    }

    fn csv_record(&mut self, row: CsvRow, is_first: bool) -> Result<Vec<u8>, Error> {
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

    /// Adds a piece, and returns the next bytes of the file. In a format that [`holds_one`](Format::holds_one)
    /// puzzle, those bytes are a complete file.
    pub fn push(&mut self, piece: Piece) -> Result<Vec<u8>, Error> {
        if piece.format != self.writer.format {
            return Err(Error::refused(format!(
                "a piece of {} is no part of {}",
                piece.format, self.writer.format
            )));
        }
        self.count += 1;
        self.writer.validate_count(self.count)?;
        let first = self.count == 1;
        let is_block = matches!(piece.content, Content::Block(_));
        let after_block = std::mem::replace(&mut self.after_block, is_block);
        let gap = if (after_block || is_block) && !first { "\n" } else { "" };
        Ok(match piece.content {
            Content::Block(text) => surround(gap, text, ""),
            Content::Record(record) if self.writer.format == Format::Json => {
                surround(if first { "[\n" } else { ",\n" }, record, "")
            }
            Content::PuzzleRow(row) => self.csv_record(row, first)?,
            Content::Line(line) | Content::Record(line) => surround(gap, line, "\n"),
            #[cfg(feature = "text")]
            Content::Row(row) if first => {
                self.columns = row.columns();
                surround(
                    &(pipsmith_puzzles::formats::csv_line(&self.columns) + "\n"),
                    row.to_csv(&self.columns),
                    "\n",
                )
            }
            #[cfg(feature = "text")]
            Content::Row(row) => surround("", row.to_csv(&self.columns), "\n"),
            Content::Slot(_) => day_lines(self.days.add(piece)?)?,
            Content::File(bytes) => bytes,
            #[cfg(feature = "page")]
            Content::Playable(section) => {
                self.page.push(section).map_err(IntoError::into_error)?.into_bytes()
            }
            #[cfg(feature = "pdf")]
            Content::Printable(entry) => {
                self.booklet.entries.push(*entry);
                Vec::new()
            }
            #[cfg(feature = "pdf")]
            Content::Moves(walkthrough) => {
                self.booklet.walkthroughs.push(*walkthrough);
                Vec::new()
            }
        })
    }

    /// Returns the bytes that end the file. For a booklet, this is the whole file.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        self.close().map(|end| end.bytes)
    }

    /// Like [`finish`](Self::finish), but also returns the caveats that are known only at the end: problems with
    /// a booklet's layout and fonts.
    pub fn close(mut self) -> Result<Written, Error> {
        self.writer.require_feature()?;
        Ok(Written::new(match self.writer.format {
            Format::Json if self.count == 0 => b"[]\n".into(),
            Format::Json => b"\n]\n".into(),
            Format::NytDay => day_lines(self.days.finish())?,
            Format::Html | Format::Pdf if self.count == 0 => {
                return Err(Error::refused("there is no puzzle to write"));
            }
            #[cfg(feature = "page")]
            Format::Html => self.page.finish(self.writer.view.title.as_deref()).into_bytes(),
            #[cfg(feature = "pdf")]
            Format::Pdf => return self.booklet.to_pdf(&self.writer),
            _ => Vec::new(),
        }))
    }
}

fn surround(before: &str, mut text: String, after: &str) -> Vec<u8> {
    text.insert_str(0, before);
    (text + after).into_bytes()
}

fn day_lines(days: impl IntoIterator<Item = Day>) -> Result<Vec<u8>, Error> {
    let lines = days.into_iter().map(|day| Ok(to_nyt_day(&day).map_err(IntoError::into_error)? + "\n"));
    lines.collect::<Result<String, Error>>().map(String::into_bytes)
}
