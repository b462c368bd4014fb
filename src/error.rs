//! The library's error type.

use pipsmith_generators::{GenerateError, Refusal};
use pipsmith_puzzles::formats::{DayFileError, Lossy, ReadError, ReadProblem};
use pipsmith_puzzles::pipes::BoardError;
use pipsmith_puzzles::{DateError, named_enum};
use pipsmith_solvers::Ungraded;
use serde::{Deserialize, Serialize};

named_enum! {
    /// The category of an [`Error`].
    #[non_exhaustive]
    pub enum ErrorKind {
        /// The input does not look like a puzzle at all.
        NotAPuzzle = "not-a-puzzle",
        /// The input is a malformed puzzle, or a kind of puzzle that is not supported.
        Unreadable = "unreadable",
        /// The operating system failed to read the input.
        Io = "io",
        /// An option is out of range, or conflicts with another option.
        Refused = "refused",
        /// The output format cannot represent part of the puzzle.
        Lossy = "lossy",
        /// No puzzle meets the request.
        Impossible = "impossible",
        /// The puzzle has no solution.
        Unsolvable = "unsolvable",
        /// The puzzle has more than one solution.
        Ambiguous = "ambiguous",
        /// The node budget or the time ran out. When generating, the requested puzzle may not exist.
        OutOfBudget = "out-of-budget",
        /// The work was cancelled.
        Cancelled = "cancelled",
    }
}

/// Why a job failed, with a message that can be shown to the user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error(
    "{}{}{message}",
    .line.map(|line| format!("line {line}: ")).unwrap_or_default(),
    .name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default()
)]
pub struct Error {
    kind: ErrorKind,
    message: Box<str>,
    option: Option<Box<str>>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    conflicts: Box<[String]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    known_options: Box<[String]>,
    line: Option<usize>,
    name: Option<Box<str>>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self {
            kind,
            message: message.to_string().into(),
            option: None,
            conflicts: Box::default(),
            known_options: Box::default(),
            line: None,
            name: None,
        }
    }

    pub(crate) fn refused(message: impl ToString) -> Self {
        Self::new(ErrorKind::Refused, message)
    }

    pub(crate) fn with_option(self, option: &str) -> Self {
        Self { option: Some(option.into()), ..self }
    }

    pub(crate) fn with_line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }

    /// The error for two options that cannot be given together.
    pub(crate) fn conflict(option: &str, other: &str, message: &str) -> Self {
        Self { conflicts: [other.to_owned()].into(), ..Self::refused(message).with_option(option) }
    }

    pub(crate) fn unknown_option(option: &str, mut known: Vec<String>) -> Self {
        known.sort_unstable();
        Self { known_options: known.into(), ..Self::refused("there is no such option").with_option(option) }
    }

    /// The category of the error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The message, without the line number and puzzle name that `Display` puts in front.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The name of the option to change, such as `size`, if an option is at fault.
    pub fn option(&self) -> Option<&str> {
        self.option.as_deref()
    }

    /// The other options that conflict with [`option`](Self::option). Changing any of them may also fix the
    /// error.
    pub fn conflicts(&self) -> &[String] {
        &self.conflicts
    }

    /// If [`option`](Self::option) is not an option of the job, the options that the job has.
    pub fn known_options(&self) -> &[String] {
        &self.known_options
    }

    /// The line of the input where the error is, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The name of the puzzle that could not be read, if its record has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub(crate) fn from_problem(problem: &ReadProblem) -> Self {
        let kind = match problem {
            ReadProblem::Io(_) => ErrorKind::Io,
            _ if problem.is_not_a_puzzle() => ErrorKind::NotAPuzzle,
            _ => ErrorKind::Unreadable,
        };
        Self::new(kind, problem)
    }

    pub(crate) fn from_read_error(error: &ReadError) -> Self {
        Self {
            line: Some(error.line),
            name: error.name.as_deref().map(Box::from),
            ..Self::from_problem(&error.problem)
        }
    }
}

/// Converts an inner crate's error to an [`Error`]. A `From` impl would expose the inner type in the public API.
pub(crate) trait IntoError {
    fn into_error(self) -> Error;
}

impl IntoError for GenerateError {
    fn into_error(self) -> Error {
        let kind = match self {
            Self::Impossible(_) => ErrorKind::Impossible,
            Self::NotFound(_) => ErrorKind::OutOfBudget,
            _ => ErrorKind::Refused,
        };
        Error::new(kind, self)
    }
}

impl IntoError for Refusal {
    fn into_error(self) -> Error {
        let mut options = self.options.iter().map(|&option| option.to_owned());
        Error { option: options.next().map(Box::from), conflicts: options.collect(), ..Error::refused(&self) }
    }
}

impl IntoError for Ungraded {
    fn into_error(self) -> Error {
        let kind = match self {
            Self::Unsolvable => ErrorKind::Unsolvable,
            Self::Ambiguous => ErrorKind::Ambiguous,
            _ => ErrorKind::OutOfBudget,
        };
        Error::new(kind, self)
    }
}

impl IntoError for BoardError {
    fn into_error(self) -> Error {
        Error::refused(self).with_option("size")
    }
}

impl IntoError for DateError {
    fn into_error(self) -> Error {
        Error::refused(self)
    }
}

impl IntoError for DayFileError {
    fn into_error(self) -> Error {
        Error::new(ErrorKind::Lossy, self)
    }
}

impl IntoError for Lossy {
    fn into_error(self) -> Error {
        Error::new(ErrorKind::Lossy, self).with_option("format")
    }
}

#[cfg(feature = "text")]
impl IntoError for pipsmith_output::DrawError {
    fn into_error(self) -> Error {
        Error::refused(self)
    }
}

#[cfg(feature = "analysis")]
impl IntoError for pipsmith_analysis::AnalysisError {
    fn into_error(self) -> Error {
        match self {
            Self::Generate(error) => error.into_error(),
            error => Error::refused(error),
        }
    }
}
