//! One encoder for each format. An encoder never searches: it says what it needs, and gets a prepared puzzle.

#[cfg(feature = "pdf")]
mod booklet;
mod exchange;
mod lines;
mod models;
mod nyt_day;
#[cfg(feature = "page")]
mod page;
#[cfg(feature = "svg")]
mod picture;
mod records;
#[cfg(feature = "text")]
mod text;

use pipsmith_puzzles::Entry;
use pipsmith_puzzles::pipes::Layout;

use super::piece::Content;
use super::prepare::{Analysis, Needs, Prepared};
use super::{Format, Writer, Written};
use crate::Error;

/// Turns puzzles into one format.
pub(super) trait Encoder: Sync {
    /// Encodes one puzzle, and adds any caveats to `puzzle`.
    fn encode(&self, writer: &Writer, puzzle: &mut Prepared) -> Result<Content, Error>;

    /// What must be worked out about a puzzle before it is encoded.
    fn needs(&self, writer: &Writer, _: &Entry) -> Needs {
        Needs { solution: writer.options.shows_solutions(), analysis: Analysis::None }
    }

    /// Starts a file.
    fn joiner(&self, _: &Writer) -> Box<dyn Joiner> {
        Box::new(lines::Lines::default())
    }

    /// Fails if the format cannot hold a Pipes board of this layout.
    fn validate_layout(&self, _: Layout) -> Result<(), Error> {
        Ok(())
    }

    /// Fails if one file cannot hold Pipes boards with this many cells in all.
    fn validate_cells(&self, _: u64) -> Result<(), Error> {
        Ok(())
    }

    /// Fails if no file can have the writer's options.
    fn validate_options(&self, _: &Writer) -> Result<(), Error> {
        Ok(())
    }
}

/// Joins encoded puzzles or results into one file, with the header and separators that their format needs.
pub(super) trait Joiner: Send + Sync {
    /// Adds the next content, and returns the bytes that can be written now.
    fn push(&mut self, content: Content) -> Result<Vec<u8>, Error>;

    /// Returns the bytes that end the file.
    fn close(self: Box<Self>, _: &Writer) -> Result<Written, Error> {
        Ok(Written::new(Vec::new()))
    }

    /// Hears of a puzzle that will be added later, before any content is.
    fn announce(&mut self, _: &Entry) {}
}

/// The error for content that a joiner cannot take, such as a result among the puzzles of a booklet.
fn wrong_content() -> Error {
    Error::refused("this piece cannot be part of a file of its format")
}

impl Writer {
    /// The encoder of the writer's format. Fails if that needs a Cargo feature that is off.
    pub(super) fn encoder(&self) -> Result<&'static dyn Encoder, Error> {
        Ok(match self.format {
            Format::Json => &records::Json,
            Format::Jsonl => &records::JsonLines,
            Format::Csv => &records::Csv,
            Format::Net => &exchange::Net,
            Format::Task => &exchange::Task,
            Format::Hexapipes => &exchange::Hexapipes,
            Format::Nyt => &exchange::Nyt,
            Format::PipsText => &exchange::PipsText,
            Format::Cover => &models::Cover,
            Format::Smt2 => &models::SMT2,
            Format::Mzn => &models::MINIZINC,
            Format::Cnf => &models::CNF,
            Format::NytDay => &nyt_day::NytDay,
            #[cfg(feature = "text")]
            Format::Text => &text::Text,
            #[cfg(feature = "svg")]
            Format::Svg => &picture::SVG,
            #[cfg(feature = "pictures")]
            Format::Png => &picture::png::PNG,
            #[cfg(feature = "pdf")]
            Format::Pdf => &booklet::Pdf,
            #[cfg(feature = "page")]
            Format::Html => &page::Html,
            #[allow(unreachable_patterns, reason = "with every feature on, each format has its arm")]
            format => return Err(missing_feature(format)),
        })
    }
}

fn missing_feature(format: Format) -> Error {
    let feature = match format {
        Format::Png => "pictures",
        Format::Html => "page",
        _ => format.name(),
    };
    Error::refused(format!("the {format} format needs the feature \"{feature}\" of pipsmith"))
        .with_option("format")
}
