//! The one error type.

use pipsmith_generators::GenerateError;
use pipsmith_generators::pips::Refusal;
use pipsmith_puzzles::formats::{DayFileError, Lossy, Problem, ReadError};
use pipsmith_puzzles::pipes::BoardError;
use pipsmith_puzzles::{DateError, named_enum};
use pipsmith_solvers::Ungraded;
use serde::{Deserialize, Serialize};

named_enum! {
    /// What sort of thing went wrong.
    #[non_exhaustive]
    pub enum ErrorKind {
        /// The input is something else, and may never have been meant as a puzzle.
        NotAPuzzle = "not-a-puzzle",
        /// The input is a broken puzzle, or one of a kind that is not handled.
        Unreadable = "unreadable",
        /// The system failed to read the source.
        Io = "io",
        /// An option is past its limit, or does not go with the rest.
        Refused = "refused",
        /// The format has no place for part of the puzzle.
        Lossy = "lossy",
        /// No such puzzle exists.
        Impossible = "impossible",
        /// The puzzle has no solution.
        Unsolvable = "unsolvable",
        /// The puzzle has more than one solution.
        Ambiguous = "ambiguous",
        /// The budget or the time ran out. A puzzle that was not found by then may not exist.
        OutOfBudget = "out-of-budget",
        /// The work was cancelled.
        Cancelled = "cancelled",
    }
}

/// Why a job gave no result, in words for the person who asked for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error(
    "{}{}{message}",
    .line.map(|line| format!("line {line}: ")).unwrap_or_default(),
    .name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default()
)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    option: Option<String>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    conflicts: Box<[String]>,
    line: Option<usize>,
    name: Option<String>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self {
            kind,
            message: message.to_string(),
            option: None,
            conflicts: Box::default(),
            line: None,
            name: None,
        }
    }

    pub(crate) fn refused(message: impl ToString) -> Self {
        Self::new(ErrorKind::Refused, message)
    }

    pub(crate) fn of_option(self, option: &str) -> Self {
        Self { option: Some(option.to_owned()), ..self }
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause, without the line and the name.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The option to change, such as `size`, if one is at fault.
    pub fn option(&self) -> Option<&str> {
        self.option.as_deref()
    }

    /// The other options that [`option`](Self::option) does not go with. To change one of them may do too.
    pub fn conflicts(&self) -> &[String] {
        &self.conflicts
    }

    /// The line of the input, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The name of the puzzle that could not be read, if its record has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub(crate) fn of_problem(problem: &Problem) -> Self {
        let kind = match problem {
            Problem::Io(_) => ErrorKind::Io,
            _ if problem.is_foreign() => ErrorKind::NotAPuzzle,
            _ => ErrorKind::Unreadable,
        };
        Self::new(kind, problem)
    }

    pub(crate) fn of_reading(error: &ReadError) -> Self {
        Self { line: Some(error.line), name: error.name.clone(), ..Self::of_problem(&error.problem) }
    }
}

/// An error of one of the crates below. Unlike `From`, this keeps their types out of the interface.
pub(crate) trait Cause {
    fn into_error(self) -> Error;
}

impl Cause for GenerateError {
    fn into_error(self) -> Error {
        let kind = match self {
            Self::Impossible(_) => ErrorKind::Impossible,
            Self::NotFound(_) => ErrorKind::OutOfBudget,
            _ => ErrorKind::Refused,
        };
        Error::new(kind, self)
    }
}

impl Cause for Refusal {
    fn into_error(self) -> Error {
        let mut options = self.options.iter().map(|&option| option.to_owned());
        Error { option: options.next(), conflicts: options.collect(), ..Error::refused(&self) }
    }
}

impl Cause for Ungraded {
    fn into_error(self) -> Error {
        let kind = match self {
            Self::Unsolvable => ErrorKind::Unsolvable,
            Self::Ambiguous => ErrorKind::Ambiguous,
            _ => ErrorKind::OutOfBudget,
        };
        Error::new(kind, self)
    }
}

impl Cause for BoardError {
    fn into_error(self) -> Error {
        Error::refused(self).of_option("size")
    }
}

impl Cause for DateError {
    fn into_error(self) -> Error {
        Error::refused(self)
    }
}

impl Cause for DayFileError {
    fn into_error(self) -> Error {
        Error::new(ErrorKind::Lossy, self)
    }
}

impl Cause for Lossy {
    fn into_error(self) -> Error {
        Error::new(ErrorKind::Lossy, self).of_option("format")
    }
}

#[cfg(feature = "text")]
impl Cause for pipsmith_output::DrawError {
    fn into_error(self) -> Error {
        Error::refused(self)
    }
}

#[cfg(feature = "analysis")]
impl Cause for pipsmith_analysis::AnalysisError {
    fn into_error(self) -> Error {
        match self {
            Self::Generate(error) => error.into_error(),
            error => Error::refused(error),
        }
    }
}
