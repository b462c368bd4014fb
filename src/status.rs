//! Exit codes, and the failures that lead to them.

use std::io;
use std::process::ExitCode;

use pipsmith_analysis::{AnalysisError, MergeError};
use pipsmith_generators::GenerateError;
use pipsmith_output::DrawError;
use pipsmith_puzzles::formats::Lossy;
use pipsmith_puzzles::pipes::BoardError;
use pipsmith_puzzles::system_reason;
use pipsmith_solvers::sat::TooLarge;

/// How a run went. Of several, the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done,
    NotUnique,
    Unfinished,
    BadInput,
    EnginesDisagree,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Done => 0,
            Status::NotUnique => 1,
            Status::BadInput => 2,
            Status::Unfinished => 3,
            Status::EnginesDisagree => 4,
        })
    }
}

/// Why a puzzle, or a whole run, gave no result.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Unfinished(String),
    #[error("{0}")]
    NotUnique(String),
    #[error("cannot write {target}: {}", system_reason(.error))]
    Write { target: String, error: io::Error },
    #[error("{name}: {failure}")]
    Of { name: String, failure: Box<Failure> },
}

impl Failure {
    pub fn status(&self) -> Status {
        match self {
            _ if self.is_closed_pipe() => Status::Done,
            Self::Usage(_) | Self::Write { .. } => Status::BadInput,
            Self::Unfinished(_) => Status::Unfinished,
            Self::NotUnique(_) => Status::NotUnique,
            Self::Of { failure, .. } => failure.status(),
        }
    }

    /// Whether the reader of our output has had enough, as `head` does.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Write { error, .. } if error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// The same failure, said of a puzzle or a file.
    pub fn of(self, name: &str) -> Self {
        Self::Of { name: name.to_owned(), failure: Box::new(self) }
    }
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Refused(message) => Self::Usage(message),
            error => Self::Unfinished(error.to_string()),
        }
    }
}

impl From<AnalysisError> for Failure {
    fn from(error: AnalysisError) -> Self {
        match error {
            AnalysisError::Generate(error) => error.into(),
            error => Self::Usage(error.to_string()),
        }
    }
}

macro_rules! usage_errors {
    ($($error:ty),+) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::Usage(error.to_string())
            }
        }
    )+};
}
usage_errors!(BoardError, DrawError, Lossy, MergeError, TooLarge);
