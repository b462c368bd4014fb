//! PDF booklets, which are laid out from all their puzzles at once.

use pipsmith_output::booklet::{Example, Warning};
use pipsmith_output::picture::Walkthrough;
use pipsmith_puzzles::Entry;

use super::{Caveat, Length, Trim, Writer, Written};
use crate::error::IntoError;
use crate::{Error, Limits, Puzzle};

/// The worked examples. Each has one solution, and is solved in a few short moves.
const EXAMPLES: [&str; 2] = ["3x2:1dc162", "AAB\nC-B\n\nA 9\nB =\nC <2\n\n14 35 32"];
const MAX_PER_PAGE: usize = 24;
const MAX_ANSWERS_PER_PAGE: usize = 48;
/// The limit in bytes on one text of front matter: about sixty pages.
const MAX_FRONT_BYTES: usize = 200_000;

impl Writer {
    /// Sets the page size of a booklet: a [`Paper`](super::Paper), or any [`Trim`].
    pub fn paper(mut self, paper: impl Into<Trim>) -> Self {
        self.booklet.trim = Some(paper.into());
        self
    }

    /// Sets the most puzzles on a page of a booklet, from 1 to 24. The default is as many as fit well.
    pub fn per_page(mut self, puzzles: usize) -> Self {
        self.booklet.per_page = Some(puzzles);
        self
    }

    /// Sets the most answers on a page of a booklet, from 1 to 48. The default is as many as stay legible.
    pub fn answers_per_page(mut self, answers: usize) -> Self {
        self.booklet.answers_per_page = Some(answers);
        self
    }

    /// Sets a booklet's top, bottom and outer margins. The default is half an inch.
    pub fn margin(mut self, margin: Length) -> Self {
        self.booklet.margin = Some(margin);
        self
    }

    /// Sets a booklet's margin at the spine. By default this margin grows with the number of pages.
    pub fn gutter(mut self, gutter: Length) -> Self {
        self.booklet.gutter = Some(gutter);
        self
    }

    /// Sets whether a booklet has a section for each kind and level, and a table of contents. Each section starts
    /// on a right-hand page.
    pub fn sections(mut self, sections: bool) -> Self {
        self.booklet.sections = sections;
        self
    }

    /// Sets the author shown on a booklet's title page.
    pub fn author(mut self, name: impl Into<String>) -> Self {
        self.booklet.author = Some(name.into());
        self
    }

    /// Adds a text, such as a copyright notice, after a booklet's title page. Each text starts a new page.
    pub fn front(mut self, text: impl Into<String>) -> Self {
        self.booklet.front.push(text.into());
        self
    }

    /// Fails if no booklet can have this writer's options.
    pub(super) fn validate_booklet(&self) -> Result<(), Error> {
        let counts = [
            ("per_page", self.booklet.per_page, MAX_PER_PAGE, "puzzles"),
            ("answers_per_page", self.booklet.answers_per_page, MAX_ANSWERS_PER_PAGE, "answers"),
        ];
        for (option, count, most, what) in counts {
            if count.is_some_and(|count| !(1..=most).contains(&count)) {
                return Err(Error::refused(format!("a page holds 1 to {most} {what}")).with_option(option));
            }
        }
        if self.booklet.front.iter().any(|text| text.len() > MAX_FRONT_BYTES) {
            return Err(
                Error::refused(format!("the limit is {MAX_FRONT_BYTES} bytes of text")).with_option("front")
            );
        }
        self.booklet.validate().map_err(IntoError::into_error)
    }
}

#[derive(Default)]
pub(super) struct Booklet {
    pub entries: Vec<Entry>,
    pub walkthroughs: Vec<Walkthrough>,
}

impl Booklet {
    pub fn to_pdf(&self, writer: &Writer) -> Result<Written, Error> {
        if !self.walkthroughs.is_empty() {
            if !self.entries.is_empty() {
                return Err(Error::refused("one pdf holds either puzzles or their moves"));
            }
            let pdf = Walkthrough::to_pdf(&self.walkthroughs, writer.booklet.trim.unwrap_or_default());
            return pdf.map(Written::new).map_err(IntoError::into_error);
        }
        let mut options = writer.booklet.clone();
        options.title.clone_from(&writer.view.title);
        options.fonts = writer.view.fonts.clone();
        options.mono = writer.view.mono;
        options.solutions = writer.solutions;
        options.examples = EXAMPLES.into_iter().map(example).collect::<Result<_, _>>()?;
        let (bytes, warnings) =
            pipsmith_output::booklet::print(&self.entries, &options).map_err(IntoError::into_error)?;
        Ok(Written { bytes, caveats: warnings.into_iter().map(caveat).collect() })
    }
}

fn example(text: &str) -> Result<Example, Error> {
    let puzzle = text.parse::<Puzzle>()?.entry.puzzle;
    let limits = Limits::default();
    let mut walk = limits.run(|budget| pipsmith_solvers::moves(&puzzle, budget))?;
    let mut moves = Vec::new();
    while let Some(hint) = walk.next() {
        let hint = hint.map_err(|cause| limits.error(cause))?;
        moves.push((hint.text, hint.cells, walk.position().clone()));
    }
    Ok(Example { puzzle: puzzle.clone(), moves })
}

/// Converts a layout warning to a caveat, with the position of the first puzzle that it concerns. A warning about
/// the whole book gets position 0.
fn caveat(warning: Warning) -> (usize, Caveat) {
    let (position, words) = match warning {
        Warning::MissingCharacters(missing) => {
            return (0, Caveat::MissingCharacters(missing.into_iter().collect()));
        }
        Warning::SmallCells { position, number, millimetres, others } => (
            position,
            format!(
                "even alone on a page, puzzle {number} has cells of {:.1} mm{}; a pencil needs 7 mm, so use larger paper \
                 or smaller puzzles",
                (millimetres * 10.0).floor() / 10.0,
                if others == 0 {
                    String::new()
                } else {
                    format!(", and {others} more have cells that are too small")
                },
            ),
        ),
        Warning::FewerOnPage { position, are_answers: false } => (
            position,
            "some pages have fewer puzzles than were asked for, so that their cells are large enough to write in".to_owned(),
        ),
        Warning::FewerOnPage { position, are_answers: true } => (
            position,
            "some pages have fewer answers than were asked for, so that they can be read".to_owned(),
        ),
        Warning::NarrowMargin { name, least, pages } => {
            (0, format!("the {name} is under {least}, the least that Amazon KDP takes for {pages} pages"))
        }
    };
    (position, Caveat::Layout(words))
}
