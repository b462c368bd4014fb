//! PDF booklets, which are laid out from all their puzzles at once.

use pipsmith_output::booklet::{self, PRINTABLE_PAGES, Printed, Warning};
use pipsmith_output::picture::Walkthrough;
use pipsmith_puzzles::Entry;
use pipsmith_puzzles::pipes::Layout;

use super::{Encoder, Joiner, wrong_content};
use crate::error::IntoError;
use crate::write::piece::Content;
use crate::write::prepare::{Analysis, Needs, Prepared};
use crate::write::{Caveat, Written, examples};
use crate::{Error, Writer};

pub(super) struct Pdf;

impl Encoder for Pdf {
    fn encode(&self, _: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        Ok(Content::Entry(Box::new(puzzle.entry.as_ref().clone())))
    }

    fn needs(&self, writer: &Writer, _: &Entry) -> Needs {
        Needs { solution: writer.options.shows_solutions(), analysis: Analysis::Grade }
    }

    fn joiner(&self, _: &Writer) -> Box<dyn Joiner> {
        Box::new(Booklet::default())
    }

    fn validate_layout(&self, layout: Layout) -> Result<(), Error> {
        pipsmith_output::validate_booklet_size(layout).map_err(IntoError::into_error)
    }

    fn validate_options(&self, writer: &Writer) -> Result<(), Error> {
        writer.booklet_options().map(drop)
    }
}

#[derive(Default)]
struct Booklet {
    entries: Vec<Entry>,
    walkthroughs: Vec<Walkthrough>,
}

impl Joiner for Booklet {
    fn push(&mut self, content: Content) -> Result<Vec<u8>, Error> {
        match content {
            Content::Entry(entry) => self.entries.push(*entry),
            Content::Moves(walkthrough) => self.walkthroughs.push(*walkthrough),
            _ => return Err(wrong_content()),
        }
        Ok(Vec::new())
    }

    fn close(self: Box<Self>, writer: &Writer) -> Result<Written, Error> {
        let mut options = writer.booklet_options()?;
        if !self.walkthroughs.is_empty() {
            if !self.entries.is_empty() {
                return Err(Error::refused("one pdf holds either puzzles or their moves"));
            }
            let pdf = Walkthrough::to_pdf(&self.walkthroughs, options.trim.unwrap_or_default());
            return pdf.map(Written::new).map_err(IntoError::into_error);
        }
        options.examples = examples::worked(&writer.language)?;
        if options.has_title_page() && !writer.book.no_tips {
            options.tips = examples::tips(&writer.language)?;
        }
        let Printed { interior, cover, cover_size, warnings } =
            booklet::print(&self.entries, &options).map_err(IntoError::into_error)?;
        let caveats = warnings.into_iter().map(|warning| caveat(warning, &options)).collect();
        Ok(Written { bytes: interior, caveats, cover, cover_size })
    }
}

/// Converts a layout warning to a caveat, with the position of the first puzzle that it concerns. A warning about
/// the whole book gets position 0.
fn caveat(warning: Warning, options: &booklet::Options) -> (usize, Caveat) {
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
        Warning::PageCount(pages) => (0, page_count_advice(pages, options)),
        Warning::PageSize => {
            let [wide, high] = booklet::PRINTABLE_INCHES.map(|sides| format!("{} to {}", sides.start(), sides.end()));
            (0, format!("Amazon KDP prints pages of {wide} inches wide and {high} high; choose another --paper"))
        }
        Warning::Repeat { position, number, earlier_number, others } => {
            let more = if others == 0 { String::new() } else { format!(", and {others} more are repeats") };
            (position, format!("puzzle {number} of the book is the same as puzzle {earlier_number}{more}"))
        }
        Warning::NarrowMargin { name, least, pages } => {
            (0, format!("the {name} is under {least}, the least that Amazon KDP takes for {pages} pages"))
        }
    };
    (position, Caveat::Layout(words))
}

/// Names the limit that a book's length breaks, and an option that would move it the right way.
fn page_count_advice(pages: usize, options: &booklet::Options) -> String {
    let (least, most) = (PRINTABLE_PAGES.start(), PRINTABLE_PAGES.end());
    if pages < *least {
        let remedy = match (options.per_page, options.answers_per_page) {
            (None | Some(2..), _) => "use --per-page 1",
            (_, None | Some(2..)) => "use --answers-per-page 1",
            _ => "add pages with --front or --back",
        };
        return format!(
            "the book has {pages} pages, and Amazon KDP takes at least {least}; {remedy}, or add puzzles"
        );
    }
    let remedy = match (options.per_page, options.answers_per_page) {
        (Some(..6), _) => "raise --per-page",
        (_, Some(..12)) => "raise --answers-per-page",
        _ => "use a larger --paper",
    };
    format!("the book has {pages} pages, and Amazon KDP takes at most {most}; {remedy}, or make two volumes")
}
