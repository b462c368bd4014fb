//! Writing puzzles in any [`Format`].
//!
//! [`Writer::write`] makes a whole file. To write more than fits in memory, make each [`Piece`] on any thread,
//! and push the pieces in order into a [`Document`].
//!
//! A piece is made in two steps. The puzzle is first prepared, which does any solving and grading that its format
//! needs, and then the format's encoder turns it into text or bytes.

#[cfg(feature = "pdf")]
pub(crate) mod book_options;
mod dates;
mod days;
mod document;
mod encoders;
#[cfg(feature = "pdf")]
mod examples;
mod format;
#[cfg(feature = "svg")]
mod moves;
pub(crate) mod options;
mod piece;
mod prepare;
#[cfg(feature = "text")]
mod results;
mod validate;

#[cfg(feature = "pdf")]
pub use pipsmith_output::booklet::{CoverSize, Length, Paper, SizeError, Stock, Trim};

pub use pipsmith_puzzles::formats::{
    CsvColumns, CsvRow, Day, DayChange, DayFile, DayFileError, Intent, Loss, Omission, loss_by_replacing,
};
pub use pipsmith_puzzles::{DateError, date_in_name, slot_in_name};

pub use self::dates::Calendar;
pub use self::days::DayBuilder;
pub use self::document::Document;
pub use self::format::Format;
use self::options::WriteOptions;
pub use self::piece::{Caveat, Piece};
use self::prepare::Prepared;
use crate::of::Marker;
use crate::{Error, Limits, Puzzle};

/// Writes puzzles in one [`Format`], with options for how they look.
///
/// ```
/// use pipsmith::{Format, Limits, Pips, Writer};
///
/// let limits = Limits::default();
/// let puzzles = Pips::recipe().batch(1, 0..3).make(&limits)?;
/// let written = Writer::new(Format::Csv).write(&puzzles, &limits)?;
/// assert_eq!(pipsmith::read(&written.bytes)?.len(), 3);
/// # Ok::<(), pipsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[cfg_attr(
    not(feature = "svg"),
    allow(dead_code, reason = "only the formats of some features use each setting")
)]
pub struct Writer {
    format: Format,
    options: WriteOptions,
    as_given: bool,
    warns_if_ambiguous: bool,
    colour: bool,
    language: crate::Language,
    today: Option<pipsmith_puzzles::Date>,
    slot: Option<crate::Level>,
    /// The settings of a picture that are not among the `options`, such as its fonts.
    #[cfg(feature = "svg")]
    base_view: pipsmith_output::picture::View,
    #[cfg(feature = "pdf")]
    book: book_options::BookOptions,
    #[cfg(feature = "pdf")]
    makes_cover: bool,
    #[cfg(feature = "page")]
    page_engine: Option<String>,
}

/// The output of a [`Writer`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Written {
    /// The content, which is UTF-8 unless the format [`is_binary`](Format::is_binary).
    pub bytes: Vec<u8>,
    /// Warnings for the user, each with the position of its puzzle, counted from 0.
    pub caveats: Vec<(usize, Caveat)>,
    /// A booklet's cover as a PDF, if [`Writer::cover`] asked for one.
    #[cfg(feature = "pdf")]
    pub cover: Option<Vec<u8>>,
    /// The page count and the size of the cover, for a booklet that is for print or has a cover.
    #[cfg(feature = "pdf")]
    pub cover_size: Option<CoverSize>,
}

impl Written {
    fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, ..Self::default() }
    }
}

impl Writer {
    /// Creates a writer of this format, with default options.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            options: WriteOptions::default(),
            as_given: false,
            warns_if_ambiguous: false,
            colour: false,
            language: crate::Language::default(),
            today: None,
            slot: None,
            #[cfg(feature = "svg")]
            base_view: Default::default(),
            #[cfg(feature = "pdf")]
            book: Default::default(),
            #[cfg(feature = "pdf")]
            makes_cover: false,
            #[cfg(feature = "page")]
            page_engine: None,
        }
    }

    /// The output format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Encodes one puzzle, solving or grading it first if the format and the options need that.
    pub fn piece<K: Marker>(&self, puzzle: &Puzzle<K>, limits: &Limits) -> Result<Piece, Error> {
        self.validate(puzzle)?;
        let encoder = self.encoder()?;
        let mut needs = encoder.needs(self, &puzzle.entry);
        needs.solution &= self.options.shows_solutions() || !puzzle.entry.is_for_player;
        let mut prepared = Prepared::new(&puzzle.entry, needs, self.as_given, limits.to_budget());
        let content = encoder.encode(self, &mut prepared)?;
        limits.require_wanted()?;
        Ok(Piece { format: self.format, content, caveats: prepared.caveats })
    }

    /// Writes the puzzles as one file. The limits apply to each puzzle separately.
    pub fn write<K: Marker>(&self, puzzles: &[Puzzle<K>], limits: &Limits) -> Result<Written, Error> {
        self.validate_puzzles(puzzles)?;
        if self.format.holds_one() && puzzles.len() != 1 {
            return Err(Error::refused(format!("{} holds one puzzle", self.format)).with_option("format"));
        }
        let dated = self.calendar().map(|mut calendar| {
            puzzles.iter().map(|puzzle| calendar.date_next(puzzle.clone())).collect::<Result<Vec<_>, _>>()
        });
        let dated = dated.transpose()?;
        let puzzles = dated.as_deref().unwrap_or(puzzles);
        let mut document = self.document();
        puzzles.iter().for_each(|puzzle| document.add_columns_for(puzzle));
        let mut bytes = Vec::new();
        let mut caveats = self
            .for_each_piece(puzzles, limits, |piece| document.push(piece).map(|more| bytes.extend(more)))?;
        let mut end = document.close()?;
        bytes.append(&mut end.bytes);
        caveats.append(&mut end.caveats);
        (end.bytes, end.caveats) = (bytes, caveats);
        Ok(end)
    }

    /// Encodes puzzles in parallel, and passes the pieces to `consume` in order. Returns their caveats.
    fn for_each_piece<K: Marker>(
        &self,
        puzzles: &[Puzzle<K>],
        limits: &Limits,
        mut consume: impl FnMut(Piece) -> Result<(), Error> + Send,
    ) -> Result<Vec<(usize, Caveat)>, Error> {
        let mut caveats = Vec::new();
        let encode = |(position, puzzle)| (position, self.piece(puzzle, limits));
        crate::in_order(puzzles.iter().enumerate(), limits, encode, |(position, piece)| {
            let piece = piece?;
            caveats.extend(piece.caveats().iter().map(|caveat| (position, caveat.clone())));
            consume(piece)
        })?;
        Ok(caveats)
    }
}

impl<K: Marker> Puzzle<K> {
    /// Returns the puzzle as the text of a file in this format. Use a [`Writer`] to set options, to write several
    /// puzzles, or for PNG and PDF.
    pub fn write(&self, format: Format) -> Result<String, Error> {
        if format.is_binary() {
            return Err(Error::refused(format!("{format} is not text; use a Writer")).with_option("format"));
        }
        let written = Writer::new(format).write(std::slice::from_ref(self), &Limits::default())?;
        Ok(String::from_utf8_lossy(&written.bytes).into_owned())
    }
}

/// Displays the puzzle as [`Format::Text`], without its solution.
#[cfg(feature = "text")]
impl<K: Marker> std::fmt::Display for Puzzle<K> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(pipsmith_output::text::TextRenderer::new(false).puzzle(&self.entry, false).trim_end())
    }
}
