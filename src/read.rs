//! Reads puzzles from text, in any mix of formats.

use std::io::BufRead;

use pipsmith_puzzles::formats::{self, Syntax};
use pipsmith_puzzles::pips::Region;
use pipsmith_puzzles::{Entry, named_enum};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{CoverProblem, Error, ErrorKind, Format, Puzzle};

named_enum! {
    /// A format that can be read. Each has the name of the [`Format`] that writes it.
    #[non_exhaustive]
    pub enum InputFormat {
        /// Boards in box drawing, or listed.
        Text = "text",
        /// Records, or any other JSON of a puzzle.
        Json = "json",
        /// The same as `json`.
        Jsonl = "jsonl",
        /// Records under a header.
        Csv = "csv",
        /// IDs, links and save files of Net.
        Net = "net",
        /// Task strings of puzzle-pipes.com.
        Task = "task" | "puzzle-pipes",
        /// JSON of Pipes boards.
        Hexapipes = "hexapipes",
        /// JSON of Pips puzzles.
        Nyt = "nyt",
        /// The same as `nyt`.
        NytDay = "nyt-day",
        /// Pips text.
        PipsText = "pips-text",
        /// A weighted exact cover problem.
        Cover = "cover",
    }
}

impl InputFormat {
    fn syntax(self) -> Syntax {
        match self {
            Self::Text => Syntax::Drawing,
            Self::Json | Self::Jsonl | Self::Hexapipes | Self::Nyt | Self::NytDay => Syntax::Json,
            Self::Csv => Syntax::Csv,
            Self::Net => Syntax::Net,
            Self::Task => Syntax::Task,
            Self::PipsText => Syntax::PipsText,
            Self::Cover => Syntax::Cover,
        }
    }
}

/// The options for reading puzzles.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Assume that Pipes boards wrap if their format does not say.
    #[cfg_attr(feature = "cli", arg(long))]
    pub wrap: bool,
    /// Read only this format. Every line must then be a comment or part of a puzzle. By default the format of each
    /// puzzle is recognised by its content.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FORMAT", value_parser = crate::options::choice::<InputFormat>(), ignore_case = true))]
    pub input_format: Option<InputFormat>,
}

impl ReadOptions {
    /// A reader of `source` with these options.
    pub fn reader<R: BufRead>(self, source: R) -> Reader<R> {
        self.input_format.into_iter().fold(Reader::new(source).wrap(self.wrap), Reader::format)
    }
}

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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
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
    fn from_reader(warning: formats::Warning, entry: &Entry) -> Self {
        let field = match warning {
            formats::Warning::NotUtf8 => Some("text"),
            formats::Warning::Unreadable(field) => Some(field),
            formats::Warning::UnclearDate => Some("date"),
            _ => None,
        };
        let message = match warning {
            formats::Warning::SplitRegion(clue, first, other) if !entry.labels.is_empty() => {
                let name = Region::new(vec![first], clue).name(&entry.labels);
                format!("{name} is in separate pieces, at {first} and {other}; it counts as one region")
            }
            _ => warning.to_string(),
        };
        Self { message, field: field.map(str::to_owned) }
    }
}

/// Reads a stream of UTF-8 text, with one puzzle in memory at a time. A bad puzzle yields an error with its line
/// number, and reading continues with the next puzzle.
pub struct Reader<R> {
    items: formats::Reader<R>,
    format: Option<InputFormat>,
}

impl<R: BufRead> Reader<R> {
    /// Creates a reader of `source`.
    pub fn new(source: R) -> Self {
        Self { items: formats::Reader::new(source), format: None }
    }

    /// Sets whether boards wrap when their format does not say. By default they do not.
    #[must_use]
    pub fn wrap(self, wrap: bool) -> Self {
        Self { items: self.items.assume_wrap(wrap), ..self }
    }

    /// Reads only this format. Every line must then be a comment or part of a puzzle, so there are no titles.
    #[must_use]
    pub fn format(self, format: InputFormat) -> Self {
        Self { items: self.items.only(format.syntax()), format: Some(format) }
    }

    /// Sets whether other text above a puzzle is read as its title, as it is by default. Otherwise each such line
    /// is an error, so that a list of records yields one item for each line.
    #[must_use]
    pub fn titles(self, titles: bool) -> Self {
        Self { items: self.items.allow_titles(titles), ..self }
    }

    /// Fails if the puzzle is of a kind that the named format does not hold.
    fn item(&self, line: usize, puzzle: Puzzle) -> Result<Item, Error> {
        match self.format.and_then(|format| Format::from_name(format.name())) {
            Some(format) if !format.holds(puzzle.kind()) => {
                let message =
                    format!("this is a {} puzzle, which is not in the format {format}", puzzle.kind());
                Err(Error::from_read_error(&formats::ReadProblem::Syntax(message).at(line)))
            }
            _ => Ok(Item::Puzzle { line, puzzle }),
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Item, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.items.next()? {
            Ok(formats::ReadItem::Puzzle { line, entry, warnings }) => {
                let warnings =
                    warnings.into_iter().map(|warning| Warning::from_reader(warning, &entry)).collect();
                self.item(line, Puzzle::new(entry, warnings))
            }
            Ok(formats::ReadItem::EmptySlot { line, name }) => Ok(Item::EmptySlot { line, name }),
            Ok(formats::ReadItem::Cover { line, text }) => {
                Ok(Item::Cover { line, problem: CoverProblem::new(line, &text) })
            }
            Err(error) => Err(Error::from_read_error(&error)),
        })
    }
}
