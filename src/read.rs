//! Reads puzzles from text, in any mix of formats.

use std::io::BufRead;

use pipsmith_puzzles::formats;

use crate::{CoverProblem, Error, ErrorKind, Puzzle};

/// Reads every puzzle in a UTF-8 text, and stops at the first error. Use a [`Reader`] to continue past a bad
/// puzzle.
pub fn read(text: impl AsRef<[u8]>) -> Result<Vec<Puzzle>, Error> {
    let mut puzzles = Vec::new();
    for item in Reader::new(text.as_ref()) {
        match item? {
            Item::Puzzle { puzzle, .. } => puzzles.push(puzzle),
            Item::EmptySlot { .. } => {}
            Item::Cover { .. } => {
                return Err(Error::new(ErrorKind::NotAPuzzle, "an exact cover problem is not a puzzle"));
            }
        }
    }
    Ok(puzzles)
}

/// An item that a [`Reader`] has found. `line` is its line in the input, counted from 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Item {
    /// A puzzle.
    #[non_exhaustive]
    Puzzle { line: usize, puzzle: Puzzle },
    /// A place in a list, or in a day of the Times, that holds no puzzle.
    #[non_exhaustive]
    EmptySlot { line: usize, name: Option<String> },
    /// A weighted exact cover problem, which runs to the end of the input.
    #[non_exhaustive]
    Cover { line: usize, problem: CoverProblem },
}

/// A problem in the input that did not stop the puzzle from being read.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Warning {
    /// The problem, in words.
    pub message: String,
    /// What could not be read as it was written: a field such as `score`, or `text` for the encoding of the
    /// input. `None` for a warning about the board.
    pub field: Option<String>,
}

impl Warning {
    fn from_reader(warning: formats::Warning) -> Self {
        let field = match warning {
            formats::Warning::NotUtf8 => Some("text"),
            formats::Warning::Unreadable(field) => Some(field),
            formats::Warning::UnclearDate => Some("date"),
            _ => None,
        };
        Self { message: warning.to_string(), field: field.map(str::to_owned) }
    }
}

/// Reads a stream of UTF-8 text, with one puzzle in memory at a time. A bad puzzle yields an error with its line
/// number, and reading continues with the next puzzle.
pub struct Reader<R>(formats::Reader<R>);

impl<R: BufRead> Reader<R> {
    /// Creates a reader of `source`.
    pub fn new(source: R) -> Self {
        Self(formats::Reader::new(source))
    }

    /// Sets whether boards wrap when their format does not say. By default they do not.
    #[must_use]
    pub fn wrap(self, wrap: bool) -> Self {
        Self(self.0.assume_wrap(wrap))
    }

    /// Sets whether other text above a puzzle is read as its title, as it is by default. Otherwise each such line
    /// is an error, so that a list of records yields one item for each line.
    #[must_use]
    pub fn titles(self, titles: bool) -> Self {
        Self(self.0.allow_titles(titles))
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Item, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.0.next()? {
            Ok(formats::ReadItem::Puzzle { line, entry, warnings }) => Ok(Item::Puzzle {
                line,
                puzzle: Puzzle::new(entry, warnings.into_iter().map(Warning::from_reader).collect()),
            }),
            Ok(formats::ReadItem::EmptySlot { line, name }) => Ok(Item::EmptySlot { line, name }),
            Ok(formats::ReadItem::Cover { line, text }) => {
                Ok(Item::Cover { line, problem: CoverProblem::new(line, &text) })
            }
            Err(error) => Err(Error::from_read_error(&error)),
        })
    }
}
