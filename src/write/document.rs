//! Puts pieces in order, with the headers and separators that their format needs.

use pipsmith_puzzles::formats::{RECORD_COLUMNS, csv_line};

use super::days::Days;
use super::piece::Content;
use super::{Format, Piece, Writer, Written};
use crate::Error;

/// A file that is being written. It holds back only the puzzles of a booklet or of one day.
pub struct Document {
    writer: Writer,
    count: u64,
    after_block: bool,
    days: Days,
    #[cfg(feature = "text")]
    columns: Vec<String>,
    #[cfg(feature = "pdf")]
    booklet: super::booklet::Booklet,
    #[cfg(feature = "page")]
    page: pipsmith_output::play::Page,
}

impl Writer {
    /// A whole file with just this piece.
    pub fn file(&self, piece: Piece) -> Result<Vec<u8>, Error> {
        let mut document = self.document();
        let mut bytes = document.push(piece)?;
        bytes.extend(document.finish()?);
        Ok(bytes)
    }

    /// An empty file for this writer's pieces.
    pub fn document(&self) -> Document {
        Document {
            writer: self.clone(),
            count: 0,
            after_block: false,
            days: Days::new(self),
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
    /// Adds a piece, and returns the bytes that come next. In a format that
    /// [`holds_one`](Format::holds_one), they are a whole file of their own.
    pub fn push(&mut self, piece: Piece) -> Result<Vec<u8>, Error> {
        if piece.format != self.writer.format {
            return Err(Error::refused(format!(
                "a piece of {} is no part of {}",
                piece.format, self.writer.format
            )));
        }
        self.count += 1;
        self.writer.admit_count(self.count)?;
        let first = self.count == 1;
        let is_block = matches!(piece.content, Content::Block(_));
        let after_block = std::mem::replace(&mut self.after_block, is_block);
        let gap = if (after_block || is_block) && !first { "\n" } else { "" };
        Ok(match piece.content {
            Content::Block(text) => framed(gap, text, ""),
            Content::Record(record) if self.writer.format == Format::Json => {
                framed(if first { "[\n" } else { ",\n" }, record, "")
            }
            Content::PuzzleRow(row) if first => framed(&(csv_line(RECORD_COLUMNS) + "\n"), row, "\n"),
            Content::Line(line) | Content::Record(line) | Content::PuzzleRow(line) => framed(gap, line, "\n"),
            #[cfg(feature = "text")]
            Content::Row(row) if first => {
                self.columns = row.columns();
                framed(&(csv_line(&self.columns) + "\n"), row.to_csv(&self.columns), "\n")
            }
            #[cfg(feature = "text")]
            Content::Row(row) => framed("", row.to_csv(&self.columns), "\n"),
            Content::Slot(entry) => self.days.add(*entry)?,
            Content::File(bytes) => bytes,
            #[cfg(feature = "page")]
            Content::Playable(section) => {
                self.page.push(section).map_err(crate::error::Cause::into_error)?.into_bytes()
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

    /// The bytes that end the file: all of them, for a booklet.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        self.close().map(|end| end.bytes)
    }

    /// The same, with what is known only then: the caveats of a booklet's layout and letters.
    pub fn close(mut self) -> Result<Written, Error> {
        self.writer.require_feature()?;
        Ok(Written::of(match self.writer.format {
            Format::Json if self.count == 0 => b"[]\n".into(),
            Format::Json => b"\n]\n".into(),
            Format::NytDay => self.days.close()?,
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

fn framed(before: &str, mut text: String, after: &str) -> Vec<u8> {
    text.insert_str(0, before);
    (text + after).into_bytes()
}
