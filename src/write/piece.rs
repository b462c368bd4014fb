//! One puzzle or result, encoded and waiting for its place in a file.

use pipsmith_puzzles::Entry;
use pipsmith_puzzles::formats::CsvRow;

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
    /// It was made for players without being asked to be unique, and has several solutions.
    #[error("a puzzle has several solutions; ask for unique ones, or for a difficulty")]
    OneAnswerOfSeveral,
    /// No font has these characters.
    #[error("no font has {}, so a box stands for each; add a font that has them", spelled_out(.0))]
    MissingCharacters(String),
    /// A booklet is not laid out as it was asked to be, or as a reader or a printer needs.
    #[error("{0}")]
    Layout(String),
}

impl Caveat {
    #[cfg(feature = "svg")]
    pub(super) fn of_missing(characters: std::collections::BTreeSet<char>) -> Option<Self> {
        (!characters.is_empty()).then(|| Self::MissingCharacters(characters.into_iter().collect()))
    }
}

/// The first few, with their code points, since a terminal may lack them too.
fn spelled_out(characters: &str) -> String {
    const SHOWN: usize = 6;
    let name = |symbol: char| format!("{symbol} (U+{:04X})", u32::from(symbol));
    let names = characters.chars().take(SHOWN).map(name).collect::<Vec<_>>().join(", ");
    match characters.chars().skip(SHOWN).count() {
        0 => names,
        more => format!("{names} or {more} more"),
    }
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    /// One line, without its end.
    Line(String),
    /// Whole lines, set off from their neighbours by blank ones.
    Block(String),
    /// A line of JSON.
    Record(String),
    /// A puzzle as a row of CSV.
    PuzzleRow(CsvRow),
    /// A result for CSV. The first gives the columns.
    #[cfg(feature = "text")]
    Row(pipsmith_output::table::ResultFields),
    /// A puzzle for a slot in a day.
    Slot(Box<Entry>),
    /// A file of its own.
    File(Vec<u8>),
    /// A puzzle for a page, with its hints.
    #[cfg(feature = "page")]
    Playable(pipsmith_output::play::EncodedPuzzle),
    /// A puzzle for a booklet.
    #[cfg(feature = "pdf")]
    Printable(Box<Entry>),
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

    /// Its cells, if it is a puzzle in CSV. With [`CsvColumns`](super::CsvColumns), rows can wait somewhere until
    /// the columns of all are known.
    pub fn csv_row(&self) -> Option<&CsvRow> {
        if let Content::PuzzleRow(row) = &self.content { Some(row) } else { None }
    }

    /// What the user of the file should know about it.
    pub fn caveats(&self) -> &[Caveat] {
        &self.caveats
    }
}
