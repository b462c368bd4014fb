//! One encoded puzzle or result, ready to be added to a file.

use pipsmith_puzzles::Entry;
use pipsmith_puzzles::formats::CsvRow;

use super::Format;

/// A warning about a puzzle that was written anyway.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, thiserror::Error)]
#[serde(tag = "caveat", content = "reason", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Caveat {
    /// The stored solution has the given flaw.
    #[error("the stored solution is wrong: {0}")]
    WrongSolution(String),
    /// The puzzle has no solution.
    #[error("it has no solution")]
    Unsolvable,
    /// The output is meant for players, but the puzzle has several solutions.
    #[error("not unique")]
    Ambiguous,
    /// The budget ran out before a solution to show was found.
    #[error("no solution is shown")]
    NotSolved,
    /// The budget ran out before the puzzle was graded.
    #[error("not known to be unique")]
    NotGraded,
    /// The budget ran out before the puzzle's hints were found.
    #[error("the budget ran out before the hints, so a puzzle on the page has none")]
    NoHints,
    /// The output is valid, but a program that reads this format will reject it, for the given reason.
    #[error("{0}")]
    Unportable(String),
    /// The puzzle was generated for players without requiring uniqueness, and has several solutions.
    #[error("a puzzle has several solutions; ask for unique ones, or for a difficulty")]
    OneAnswerOfSeveral,
    /// No font has these characters.
    #[error("no font has {}, so a box stands for each; add a font that has them", list_characters(.0))]
    MissingCharacters(String),
    /// A booklet's layout is not what was requested, or not what a reader or a printer needs.
    #[error("{0}")]
    Layout(String),
}

impl Caveat {
    #[cfg(feature = "svg")]
    pub(super) fn from_missing_characters(characters: std::collections::BTreeSet<char>) -> Option<Self> {
        (!characters.is_empty()).then(|| Self::MissingCharacters(characters.into_iter().collect()))
    }
}

/// Lists the first few characters with their code points, since the terminal's font may lack them too.
fn list_characters(characters: &str) -> String {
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
    /// One line, without its line ending.
    Line(String),
    /// Whole lines, separated from neighbouring pieces by blank lines.
    Block(String),
    /// A puzzle as a row of CSV.
    PuzzleRow(CsvRow),
    /// A result as a row of CSV.
    #[cfg(feature = "text")]
    ResultRow(pipsmith_output::table::ResultFields),
    /// A puzzle for a day or a booklet, which are made from several puzzles at once.
    Entry(Box<Entry>),
    /// A complete file.
    File(Vec<u8>),
    /// A puzzle for a page, with its hints.
    #[cfg(feature = "page")]
    Playable(pipsmith_output::play::EncodedPuzzle),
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

    /// A line of the caller's text, without its line ending.
    pub fn line(text: String) -> Self {
        Self::new(Format::Text, Content::Line(text))
    }

    /// Whole lines of the caller's text, to be separated from other pieces by blank lines.
    pub fn block(text: String) -> Self {
        Self::new(Format::Text, Content::Block(text))
    }

    /// The piece's cells, if it is a puzzle in CSV. With [`CsvColumns`](super::CsvColumns), a caller can buffer
    /// rows until the columns of all rows are known.
    pub fn csv_row(&self) -> Option<&CsvRow> {
        if let Content::PuzzleRow(row) = &self.content { Some(row) } else { None }
    }

    /// Warnings for the user about this piece.
    pub fn caveats(&self) -> &[Caveat] {
        &self.caveats
    }
}
