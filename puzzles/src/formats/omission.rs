//! Input that a reader skips. A file that holds any of it cannot be rebuilt from its puzzles alone.

/// Something in a file that no entry keeps.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Omission {
    /// A comment that states no field of a puzzle.
    #[error("a comment")]
    Comment,
    /// Text that is not a puzzle's name.
    #[error("some text")]
    Text,
    /// What the heading of a drawn board says after its size.
    #[error("the level or the seed in a heading")]
    Heading,
    /// Everything in a Net save file except its board.
    #[error("a saved game")]
    SavedGame,
    /// The address around a Net ID.
    #[error("a link")]
    Link,
    /// The page or the script around a task string.
    #[error("a web page")]
    WebPage,
    /// A cell of CSV that a spreadsheet would run. It is written back as plain text.
    #[error("a formula")]
    Formula,
    /// A field that is dropped, or is kept only under another name.
    #[error("the field \"{0}\"")]
    Field(String),
}

/// What a reader has skipped so far.
#[derive(Debug, Default)]
pub(super) struct Omissions {
    /// The earliest omission, with its line.
    pub first: Option<(usize, Omission)>,
    /// Whether any puzzle was inside a day of the Times.
    pub has_days: bool,
}

impl Omissions {
    pub fn add(&mut self, line: usize, omission: Omission) {
        if self.first.as_ref().is_none_or(|&(first, _)| line < first) {
            self.first = Some((line, omission));
        }
    }
}
