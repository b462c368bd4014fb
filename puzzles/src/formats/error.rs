use super::MAX_INPUT_BYTES;
use crate::{pipes, pips};

/// What is wrong with some input.
#[derive(Debug, thiserror::Error)]
pub enum ReadProblem {
    /// Nothing in the input looks like a puzzle.
    #[error("no puzzle found: expected a Net ID, a task string, JSON, CSV, a box-drawing board or Pips text")]
    NoPuzzle,
    /// Part of the input does not look like a puzzle at all.
    #[error("{0}")]
    NotAPuzzle(String),
    /// The text breaks the rules of its format.
    #[error("{0}")]
    Syntax(String),
    /// The input is understood, but is of a kind that is not supported.
    #[error("{0}")]
    Unsupported(String),
    /// One puzzle is longer than [`MAX_INPUT_BYTES`].
    #[error("the limit for one puzzle is {} MiB of text", MAX_INPUT_BYTES >> 20)]
    TooLarge,
    /// The text describes no valid Pipes board.
    #[error(transparent)]
    Pipes(#[from] pipes::BoardError),
    /// The text describes no valid Pips board.
    #[error(transparent)]
    Pips(#[from] pips::BoardError),
    /// The source could not be read.
    #[error("{}", crate::system_reason(.0))]
    Io(#[from] std::io::Error),
}

impl ReadProblem {
    /// Whether the input is not a puzzle at all, as opposed to a malformed puzzle.
    pub fn is_not_a_puzzle(&self) -> bool {
        matches!(self, Self::NoPuzzle | Self::NotAPuzzle(_))
    }

    /// The error for this problem on a line, counted from 1.
    pub fn at(self, line: usize) -> ReadError {
        ReadError { line, name: None, problem: self }
    }
}

/// A [`ReadProblem`] and where it is.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {}{problem}", .name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default())]
pub struct ReadError {
    /// The line, from 1.
    pub line: usize,
    /// The puzzle's name, if it has one.
    pub name: Option<String>,
    /// The cause.
    pub problem: ReadProblem,
}

/// A format cannot represent part of a puzzle, so nothing was written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {format} format cannot hold {lost}; json keeps everything")]
#[non_exhaustive]
pub struct Lossy {
    /// The format asked for.
    pub format: &'static str,
    /// What would be lost.
    pub lost: &'static str,
}

impl Lossy {
    /// `format` has no place for `lost`.
    pub fn new(format: &'static str, lost: &'static str) -> Self {
        Self { format, lost }
    }
}

/// The start of a piece of input, quoted for a message.
pub(super) fn quote(text: &str) -> String {
    let mut shown: String = text.chars().take(40).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    shown = shown.replace(crate::is_hidden, " ");
    format!("\"{shown}\"{more}")
}

/// Names one character of the input for a message. An invisible character is given by its code point.
pub(super) fn symbol(symbol: char) -> String {
    if symbol.escape_debug().len() > 2 || symbol.is_control() {
        format!("the invisible character U+{:04X}", u32::from(symbol))
    } else {
        format!("'{symbol}'")
    }
}
