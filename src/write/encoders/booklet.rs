//! PDF booklets, which are laid out from all their puzzles at once.

use pipsmith_output::booklet::{self, Example, Warning};
use pipsmith_output::picture::Walkthrough;
use pipsmith_puzzles::Entry;
use pipsmith_puzzles::pipes::Layout;
use pipsmith_solvers::reason::Clause;
use pipsmith_solvers::reason::pipes::PipesClause;
use pipsmith_wording::HintText;

use super::{Encoder, Joiner, wrong_content};
use crate::error::IntoError;
use crate::write::piece::Content;
use crate::write::prepare::{Analysis, Needs, Prepared};
use crate::write::{Caveat, Written};
use crate::{Error, Language, Limits, Puzzle, Writer};

/// The worked examples. Each has one solution, and is solved in a few short moves.
const EXAMPLES: [&str; 2] = ["3x2:1dc162", "AAB\nC-B\n\nA 9\nB =\nC <2\n\n14 35 32"];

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
        options.examples =
            EXAMPLES.into_iter().map(|text| example(text, &writer.language)).collect::<Result<_, _>>()?;
        let (bytes, warnings) = booklet::print(&self.entries, &options).map_err(IntoError::into_error)?;
        Ok(Written { bytes, caveats: warnings.into_iter().map(caveat).collect() })
    }
}

fn example(text: &str, language: &Language) -> Result<Example, Error> {
    let puzzle = text.parse::<Puzzle>()?.entry.puzzle;
    let limits = Limits::default();
    let mut walk = limits.run(|budget| pipsmith_solvers::moves(&puzzle, budget))?;
    let mut moves = Vec::new();
    while let Some(hint) = walk.next() {
        let mut hint = hint.map_err(|cause| limits.error(cause))?;
        // On a screen a tile is set, and on paper it is drawn.
        if let Clause::Pipes(PipesClause::SetTile { tile, directions }) = hint.headline {
            hint.headline = PipesClause::DrawTile { tile, directions }.into();
        }
        moves.push((HintText::new(&hint, language).text(), hint.cells, walk.position().clone()));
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
