//! One puzzle or result, encoded and waiting for its place in a file.

use pipsmith_puzzles::Entry;
use pipsmith_solvers::Step;

use super::Format;

/// What the user of a file should know about a puzzle in it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, thiserror::Error)]
#[serde(tag = "caveat", content = "reason", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Caveat {
    /// Its stored solution has this flaw.
    #[error("the stored solution is wrong: {0}")]
    WrongSolution(String),
    /// It has no solution.
    #[error("it has no solution")]
    Unsolvable,
    /// It goes before players, and has several solutions.
    #[error("not unique")]
    Ambiguous,
    /// The budget ran out before a solution to show was found.
    #[error("no solution is shown")]
    NotSolved,
    /// The budget ran out before it was graded.
    #[error("not known to be unique")]
    NotGraded,
    /// The budget ran out before its hints.
    #[error("the budget ran out before the hints, so a puzzle on the page has none")]
    NoHints,
    /// It is written rightly, and a reader of this format will not take it, for this reason.
    #[error("{0}")]
    Unportable(String),
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    /// One line, without its end.
    Line(String),
    /// Whole lines, set off from their neighbours by blank ones.
    Block(String),
    /// A line of JSON.
    Record(String),
    /// A puzzle as a line of CSV.
    PuzzleRow(String),
    /// A result for CSV. The first gives the columns.
    #[cfg(feature = "text")]
    Row(pipsmith_output::table::Row),
    /// A puzzle for a slot in a day.
    Slot(Box<Entry>),
    /// A file of its own.
    File(Vec<u8>),
    /// A puzzle for a booklet or a page, with the steps that its hints come from.
    #[cfg_attr(not(any(feature = "pdf", feature = "page")), expect(dead_code))]
    Kept(Box<Entry>, Vec<Step>),
    /// The drawn moves of a puzzle, for a PDF.
    #[cfg(feature = "pdf")]
    Moves(Box<pipsmith_output::picture::Walkthrough>),
}

/// One puzzle or result, encoded by a [`Writer`](super::Writer) for a [`Document`](super::Document).
#[derive(Clone, Debug)]
pub struct Piece {
    pub(super) format: Format,
    pub(super) content: Content,
    pub(super) caveats: Vec<Caveat>,
}

impl Piece {
    pub(super) fn new(format: Format, content: Content) -> Self {
        Self { format, content, caveats: Vec::new() }
    }

    /// A line of your own, without its end.
    #[doc(hidden)]
    pub fn line(text: String) -> Self {
        Self::new(Format::Text, Content::Line(text))
    }

    /// Whole lines of your own, to be set off by blank ones.
    #[doc(hidden)]
    pub fn block(text: String) -> Self {
        Self::new(Format::Text, Content::Block(text))
    }

    /// What the user of the file should know about it.
    pub fn caveats(&self) -> &[Caveat] {
        &self.caveats
    }
}
