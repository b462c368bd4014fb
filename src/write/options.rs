//! The options for writing puzzles.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Format, Writer};
use crate::options::{Date, LanguageOptions};
use crate::{Answer, Cell, Error, Language};

/// The options for writing puzzles, apart from those of a book.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct WriteOptions {
    /// Show solutions in text, pictures and booklets. Records always carry a known one.
    #[cfg_attr(feature = "cli", arg(long))]
    pub solutions: bool,
    /// The title of a booklet, page or picture.
    #[cfg_attr(feature = "cli", arg(long, allow_hyphen_values = true))]
    pub title: Option<String>,
    /// In a picture, number the rows and columns, as hints do.
    #[cfg_attr(feature = "cli", arg(long))]
    pub labels: bool,
    /// Draw a picture with no title, caption or margin.
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_caption: bool,
    /// Draw a picture on a transparent background.
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_background: bool,
    /// Give a playable page no Hint and no Check, so that the file holds nothing of the solution.
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_hints: bool,
    /// In the exact cover format, keep every placement that the rules allow. By default the pruning passes drop some.
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_passes: bool,
    /// Date the puzzles that have no date from this day on, such as 2027-01-31.
    #[cfg_attr(feature = "cli", arg(long, value_name = "DATE"))]
    pub from: Option<Date>,
    /// The editor of each day in nyt-day. The first of those days is today, unless a date is given.
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub editor: Option<String>,
    /// The language, which the caller loads and passes to [`Writer::language`].
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub language: LanguageOptions,
    /// Draw the solution alone, and not beside the puzzle.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub solved: bool,
    /// Cells for a picture to highlight, such as those of a hint.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub marked: Vec<Cell>,
    /// A game in progress, or a model's reply, for a picture to show.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub answer: Option<Answer>,
    /// Draw one puzzle's walkthrough, in place of the puzzle.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub moves: bool,
}

impl WriteOptions {
    /// A writer with these options. Fails if one of them does not apply to the format, and would be missed.
    pub fn writer(self, format: Format) -> Result<Writer, Error> {
        if self.no_hints && format != Format::Html {
            return Err(Error::refused("it is for a playable page, such as x.html").with_option("no_hints"));
        }
        if self.no_passes && format != Format::Cover {
            return Err(Error::refused("it is for the format cover").with_option("no_passes"));
        }
        for (option, is_given) in [("no_caption", self.no_caption), ("no_background", self.no_background)] {
            if is_given && !matches!(format, Format::Svg | Format::Png) {
                return Err(Error::refused("it is for a picture, in svg or png").with_option(option));
            }
        }
        let from = self.from;
        let writer = Writer { options: self, ..Writer::new(format) };
        from.into_iter().try_fold(writer, Writer::dated_from)
    }

    pub(super) fn shows_solutions(&self) -> bool {
        self.solutions || self.solved
    }
}

impl Writer {
    /// Sets whether text, pictures and booklets show solutions. Records always include a stored solution.
    pub fn solutions(mut self, solutions: bool) -> Self {
        self.options.solutions = solutions;
        self
    }

    /// Sets whether to trust a puzzle's stored solution and level, which is safe for a puzzle that was just
    /// generated. By default a stored solution is checked, a missing solution is found if it is to be shown, and
    /// every puzzle in a booklet or a page is graded again.
    pub fn as_given(self, as_given: bool) -> Self {
        Self { as_given, ..self }
    }

    /// Sets whether a picture of an ambiguous puzzle gets a [`Caveat`](super::Caveat), as a booklet or a page always
    /// does. The test needs a search, so leave it off in a game that draws every move.
    pub fn warn_if_ambiguous(self, warns_if_ambiguous: bool) -> Self {
        Self { warns_if_ambiguous, ..self }
    }

    /// Sets whether text uses terminal colours.
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Sets whether a page has hints, as it does by default. Without them it holds nothing of the solution.
    pub fn hints(mut self, hints: bool) -> Self {
        self.options.no_hints = !hints;
        self
    }

    /// Sets whether the pruning passes drop placements before `cover` is written, as they do by default.
    pub fn passes(mut self, passes: bool) -> Self {
        self.options.no_passes = !passes;
        self
    }

    /// Sets the language of a booklet, a page or a picture.
    pub fn language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Sets the title of a booklet, a page or a picture.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.options.title = Some(title.into());
        self
    }

    /// Sets whether a picture numbers its rows and columns: on each tile in Pipes, and along the borders in Pips.
    pub fn labels(mut self, labels: bool) -> Self {
        self.options.labels = labels;
        self
    }

    /// Sets whether a picture has a title, a caption and a margin, as it does by default.
    pub fn caption(mut self, caption: bool) -> Self {
        self.options.no_caption = !caption;
        self
    }

    /// Sets whether a picture has a white background, as it does by default. Without one it is transparent.
    pub fn background(mut self, background: bool) -> Self {
        self.options.no_background = !background;
        self
    }

    /// Sets whether a picture shows only the solution, without the puzzle beside it. This implies
    /// [`solutions`](Self::solutions).
    pub fn solved(mut self, solved: bool) -> Self {
        self.options.solved = solved;
        self
    }

    /// Sets the cells that a picture highlights, such as a hint's cells. Cells that are not on the board are
    /// ignored.
    pub fn marked(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.options.marked = cells.into_iter().collect();
        self
    }

    /// Sets a game in progress for a picture to show: the turned tiles, the placed dominoes, or a grid of
    /// numbers. If only some tiles are settled, the settled tiles are blue.
    pub fn answer(mut self, answer: Answer) -> Self {
        self.options.answer = Some(answer);
        self
    }
}
