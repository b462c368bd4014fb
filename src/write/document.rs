//! A file being written, one piece at a time.

use super::encoders::Joiner;
use super::{Piece, Writer, Written};
use crate::of::Marker;
use crate::{Error, Puzzle};

/// A file being written. Bytes are returned as pieces are added; only the puzzles of a booklet, and days that may
/// not be full yet, are buffered.
pub struct Document {
    writer: Writer,
    count: u64,
    /// An error if the format's Cargo feature is off.
    joiner: Result<Box<dyn Joiner>, Error>,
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
            joiner: self.encoder().map(|encoder| encoder.joiner(self)),
        }
    }
}

impl Document {
    /// Adds CSV columns for the fields of a puzzle that will be written later. The header is written with the
    /// first piece, so call this before that piece, for every puzzle with fields that the first puzzle lacks.
    pub fn add_columns_for<K: Marker>(&mut self, puzzle: &Puzzle<K>) {
        if let (Ok(joiner), 0) = (&mut self.joiner, self.count) {
            joiner.announce(&puzzle.entry);
        }
    }

    /// Adds a piece, and returns the next bytes of the file. In a format that
    /// [`holds_one`](super::Format::holds_one) puzzle, those bytes are a complete file.
    pub fn push(&mut self, piece: Piece) -> Result<Vec<u8>, Error> {
        if piece.format != self.writer.format {
            let message = format!("a piece of {} is no part of {}", piece.format, self.writer.format);
            return Err(Error::refused(message));
        }
        self.count += 1;
        self.writer.validate_count(self.count)?;
        self.joiner.as_mut().map_err(|error| error.clone())?.push(piece.content)
    }

    /// Returns the bytes that end the file. For a booklet, this is the whole file.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        self.close().map(|end| end.bytes)
    }

    /// Like [`finish`](Self::finish), but also returns the caveats that are known only at the end: problems with
    /// a booklet's layout and fonts.
    pub fn close(self) -> Result<Written, Error> {
        let joiner = self.joiner?;
        if self.count == 0 && self.writer.format.is_collection() {
            return Err(Error::refused("there is no puzzle to write"));
        }
        joiner.close(&self.writer)
    }
}
