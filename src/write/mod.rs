//! Writing puzzles in any [`Format`].
//!
//! [`Writer::write`] makes a whole file. To write more than fits in memory, make each [`Piece`] on any thread,
//! and push the pieces in order into a [`Document`].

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

/// The output of a [`Writer`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The content, which is UTF-8 unless the format [`is_binary`](Format::is_binary).
    pub bytes: Vec<u8>,
    /// Warnings for the user, each with the position of its puzzle, counted from 0.
    pub caveats: Vec<(usize, Caveat)>,
}

impl Written {
    fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, caveats: Vec::new() }
    }
}

impl Writer {
    /// Creates a writer of this format, with default options.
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

    /// The output format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Sets whether text, pictures and booklets show solutions. Records always include a stored solution.
    pub fn solutions(self, solutions: bool) -> Self {
        Self { solutions, ..self }
    }

    /// Sets whether to trust a puzzle's stored solution and level, which is safe for a puzzle that was just
    /// generated. By default a stored solution is checked, a missing solution is found if it is to be shown, and
    /// every puzzle in a booklet or a page is graded again.
    pub fn as_given(self, as_given: bool) -> Self {
        Self { as_given, ..self }
    }

    /// Sets whether a picture of an ambiguous puzzle gets a [`Caveat`], as a booklet or a page always does. The
    /// test needs a search, so leave it off in a game that draws every move.
    pub fn warn_if_ambiguous(self, warns_if_ambiguous: bool) -> Self {
        Self { warns_if_ambiguous, ..self }
    }

    /// Sets whether text uses terminal colours.
    #[cfg(feature = "text")]
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Sets the title of a booklet, a page or a picture.
    #[cfg(feature = "svg")]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.view.title = Some(title.into());
        self
    }

    /// Sets whether a picture numbers its rows and columns: on each tile in Pipes, and along the borders in Pips.
    #[cfg(feature = "svg")]
    pub fn labels(mut self, labels: bool) -> Self {
        self.view.labels = labels;
        self
    }

    /// Sets whether a picture shows only the solution, without the puzzle beside it. This implies
    /// [`solutions`](Self::solutions).
    #[cfg(feature = "svg")]
    pub fn solved(mut self, solved: bool) -> Self {
        self.view.hide_puzzle = solved;
        self.solutions |= solved;
        self
    }

    /// Sets the cells that a picture highlights, such as a hint's cells. Cells that are not on the board are
    /// ignored.
    #[cfg(feature = "svg")]
    pub fn marked(mut self, cells: impl IntoIterator<Item = crate::Cell>) -> Self {
        self.view.marked = cells.into_iter().collect();
        self.view.marked.sort_unstable();
        self
    }

    /// Sets a game in progress for a picture to show: the turned tiles, the placed dominoes, or a grid of
    /// numbers. If only some tiles are settled, the settled tiles are blue.
    #[cfg(feature = "svg")]
    pub fn answer(self, answer: crate::Answer) -> Self {
        Self { answer: Some(answer).filter(|answer| !answer.0.is_blank()), ..self }
    }

    /// Sets whether booklets and pictures are black line art, for solving with a pencil.
    #[cfg(feature = "pictures")]
    pub fn mono(mut self, mono: bool) -> Self {
        self.view.mono = mono;
        self
    }

    /// Adds a fallback font, as the bytes of a TrueType or OpenType file. It is used for characters that earlier
    /// fonts lack.
    #[cfg(feature = "pictures")]
    pub fn font(mut self, file: Vec<u8>) -> Result<Self, Error> {
        self.view.fonts =
            self.view.fonts.with(file).map_err(|error| Error::refused(error).with_option("font"))?;
        Ok(self)
    }

    /// Writes the puzzles as one file. The limits apply to each puzzle separately.
    pub fn write<K: Marker>(&self, puzzles: &[Puzzle<K>], limits: &Limits) -> Result<Written, Error> {
        self.validate_count(puzzles.len() as u64)?;
        self.validate_total_cells(puzzles)?;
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
        let end = document.close()?;
        bytes.extend(end.bytes);
        caveats.extend(end.caveats);
        Ok(Written { bytes, caveats })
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
