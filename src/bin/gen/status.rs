//! Exit codes, and the failures that lead to them.

use std::io;
use std::process::ExitCode;

use pipsmith::ErrorKind;
use pipsmith_puzzles::system_reason;

/// The result of a run, in order of severity. A batch exits with the most severe status of its puzzles.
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
    Context { name: String, failure: Box<Failure> },
}

impl Failure {
    pub fn status(&self) -> Status {
        match self {
            _ if self.is_closed_pipe() => Status::Done,
            Self::Usage(_) | Self::Write { .. } => Status::BadInput,
            Self::Unfinished(_) => Status::Unfinished,
            Self::NotUnique(_) => Status::NotUnique,
            Self::Context { failure, .. } => failure.status(),
        }
    }

    /// Whether the program that reads our output has closed the pipe, as `head` does.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Write { error, .. } if error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Prefixes the message with the name of a puzzle, a file or a flag.
    pub fn context(self, name: &str) -> Self {
        Self::Context { name: name.to_owned(), failure: Box::new(self) }
    }
}

/// Most messages name their option, and those of these options do not.
const UNNAMED_IN_MESSAGES: [&str; 8] =
    ["shape", "ramp", "density", "straights", "tees", "effort", "needs", "max-steps"];

impl From<pipsmith::Error> for Failure {
    fn from(error: pipsmith::Error) -> Self {
        if let (Some(first), [others @ .., last]) = (error.option(), error.conflicts()) {
            let others: String = others.iter().map(|option| format!(", --{option}")).collect();
            return Self::Usage(format!("--{first}{others} and --{last} conflict: {error}"));
        }
        match error.kind() {
            ErrorKind::Unsolvable | ErrorKind::Ambiguous => Self::NotUnique(error.to_string()),
            ErrorKind::Impossible | ErrorKind::OutOfBudget => Self::Unfinished(error.to_string()),
            _ => match error.option().filter(|option| UNNAMED_IN_MESSAGES.contains(option)) {
                Some(option) => Self::Usage(format!("--{option}: {error}")),
                None => Self::Usage(error.to_string()),
            },
        }
    }
}
