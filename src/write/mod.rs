//! Writing puzzles in any [`Format`].
//!
//! [`Writer::write`] makes a whole file. To write more than fits in memory, make each [`Piece`] on any
//! thread, and put them in order through a [`Document`].

#[cfg(feature = "pdf")]
mod booklet;
mod dates;
mod days;
mod document;
mod encode;
mod format;
#[cfg(feature = "page")]
mod hints;
#[cfg(feature = "svg")]
mod moves;
mod piece;
mod prepare;
#[cfg(feature = "text")]
mod results;
mod validate;

#[cfg(feature = "pdf")]
pub use pipsmith_output::booklet::{Length, Paper, SizeError, Trim};

pub use pipsmith_puzzles::formats::{
    CsvColumns, CsvRow, Day, DayChange, DayFile, DayFileError, Intent, Loss, Omission, loss_by_replacing,
};
pub use pipsmith_puzzles::{DateError, date_in_name, slot_in_name};

pub use self::dates::Calendar;
pub use self::days::DayBuilder;
pub use self::document::Document;
pub use self::format::Format;
pub use self::piece::{Caveat, Piece};
use crate::of::Marker;
use crate::{Error, Limits, Puzzle};

/// A format, and how puzzles are to look in it.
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
pub struct Writer {
    format: Format,
    solutions: bool,
    as_given: bool,
    warns_if_ambiguous: bool,
    first_day: Option<jiff::civil::Date>,
    today: Option<jiff::civil::Date>,
    slot: Option<crate::Level>,
    editor: Option<String>,
    #[cfg(feature = "text")]
    colour: bool,
    #[cfg(feature = "svg")]
    view: pipsmith_output::picture::View,
    #[cfg(feature = "svg")]
    answer: Option<crate::Answer>,
    #[cfg(feature = "pdf")]
    booklet: pipsmith_output::booklet::Options,
}

/// A whole file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// Its content. That is UTF-8 unless the format [`is_binary`](Format::is_binary).
    pub bytes: Vec<u8>,
    /// What its user should know, each with the position of its puzzle, from 0.
    pub caveats: Vec<(usize, Caveat)>,
}

impl Written {
    fn of(bytes: Vec<u8>) -> Self {
        Self { bytes, caveats: Vec::new() }
    }
}

impl Writer {
    /// A writer of this format.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            solutions: false,
            as_given: false,
            warns_if_ambiguous: false,
            first_day: None,
            today: None,
            slot: None,
            editor: None,
            #[cfg(feature = "text")]
            colour: false,
            #[cfg(feature = "svg")]
            view: Default::default(),
            #[cfg(feature = "svg")]
            answer: None,
            #[cfg(feature = "pdf")]
            booklet: Default::default(),
        }
    }

    /// Its format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether text, pictures and booklets show solutions. Records always carry a stored one.
    pub fn solutions(self, solutions: bool) -> Self {
        Self { solutions, ..self }
    }

    /// Whether to trust what a puzzle carries, as one that was just made deserves. By default a stored
    /// solution is checked, a missing one is found if it is to be shown, and whatever goes into a
    /// booklet or a page is graded afresh.
    pub fn as_given(self, as_given: bool) -> Self {
        Self { as_given, ..self }
    }

    /// Whether a picture of a puzzle with several solutions gets a [`Caveat`], as a booklet or a page always does.
    /// That takes a search, which a game that draws every move does not want.
    pub fn warn_if_ambiguous(self, warns_if_ambiguous: bool) -> Self {
        Self { warns_if_ambiguous, ..self }
    }

    /// Whether text has a terminal's colours.
    #[cfg(feature = "text")]
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// The title of a booklet, a page or a picture.
    #[cfg(feature = "svg")]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.view.title = Some(title.into());
        self
    }

    /// Whether a picture numbers its rows and columns: on each tile of Pipes, and along the edges of Pips.
    #[cfg(feature = "svg")]
    pub fn labels(mut self, labels: bool) -> Self {
        self.view.labels = labels;
        self
    }

    /// Whether a picture has the solution alone, and not beside the puzzle. It implies [`solutions`](Self::solutions).
    #[cfg(feature = "svg")]
    pub fn solved(mut self, solved: bool) -> Self {
        self.view.hide_puzzle = solved;
        self.solutions |= solved;
        self
    }

    /// Cells that a picture highlights, such as those of a hint. Any that the puzzle lacks are ignored.
    #[cfg(feature = "svg")]
    pub fn marked(mut self, cells: impl IntoIterator<Item = crate::Cell>) -> Self {
        self.view.marked = cells.into_iter().collect();
        self.view.marked.sort_unstable();
        self
    }

    /// A game in progress for a picture to show: the tiles as they are turned, the dominoes that are laid, or a grid
    /// of numbers. Where some tiles are not settled, those that are show blue.
    #[cfg(feature = "svg")]
    pub fn answer(self, answer: crate::Answer) -> Self {
        Self { answer: Some(answer).filter(|answer| !answer.0.is_blank()), ..self }
    }

    /// Whether booklets and pictures are black line art, for a pencil.
    #[cfg(feature = "pictures")]
    pub fn mono(mut self, mono: bool) -> Self {
        self.view.mono = mono;
        self
    }

    /// Adds the bytes of a TrueType or OpenType font, for the characters that the fonts before it lack.
    #[cfg(feature = "pictures")]
    pub fn font(mut self, file: Vec<u8>) -> Result<Self, Error> {
        self.view.fonts =
            self.view.fonts.with(file).map_err(|error| Error::refused(error).of_option("font"))?;
        Ok(self)
    }

    /// These puzzles as one file. The limits hold for each.
    pub fn write<K: Marker>(&self, puzzles: &[Puzzle<K>], limits: &Limits) -> Result<Written, Error> {
        self.validate_count(puzzles.len() as u64)?;
        self.validate_together(puzzles)?;
        if self.format.holds_one() && puzzles.len() != 1 {
            return Err(Error::refused(format!("{} holds one puzzle", self.format)).of_option("format"));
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
        let end = document.close()?;
        bytes.extend(end.bytes);
        caveats.extend(end.caveats);
        Ok(Written { bytes, caveats })
    }

    /// Encodes puzzles on all cores, and hands on the pieces in order. Returns their caveats.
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
    /// It as the text of a file. A [`Writer`] has options, takes several puzzles, and makes PNG and PDF.
    pub fn write(&self, format: Format) -> Result<String, Error> {
        if format.is_binary() {
            return Err(Error::refused(format!("{format} is not text; use a Writer")).of_option("format"));
        }
        let written = Writer::new(format).write(std::slice::from_ref(self), &Limits::default())?;
        Ok(String::from_utf8_lossy(&written.bytes).into_owned())
    }
}

/// As [`Format::Text`], without its solution.
#[cfg(feature = "text")]
impl<K: Marker> std::fmt::Display for Puzzle<K> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(pipsmith_output::text::TextRenderer::new(false).puzzle(&self.entry, false).trim_end())
    }
}
