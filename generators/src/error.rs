//! The error of every generator and fixer.

use pipsmith_solvers::Obstacle;
use pipsmith_wording::describe_obstacle;

use pipsmith_puzzles::{pipes, pips};
use pipsmith_solvers::{OutOfBudget, Ungraded};

/// Why no puzzle was made. Each message says what to change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The request is past a limit, or its input is unusable.
    #[error("{0}")]
    Refused(String),
    /// No such puzzle exists.
    #[error("{0}")]
    Impossible(String),
    /// None was found within the budget.
    #[error("{0}")]
    NotFound(String),
}

impl From<OutOfBudget> for GenerateError {
    fn from(_: OutOfBudget) -> Self {
        Self::NotFound("the budget ran out".to_owned())
    }
}

impl From<pipes::BoardError> for GenerateError {
    fn from(error: pipes::BoardError) -> Self {
        Self::Refused(error.to_string())
    }
}

impl From<pips::BoardError> for GenerateError {
    fn from(error: pips::BoardError) -> Self {
        Self::Refused(error.to_string())
    }
}

impl From<Ungraded> for GenerateError {
    fn from(reason: Ungraded) -> Self {
        match reason {
            Ungraded::OutOfBudget => OutOfBudget.into(),
            reason => Self::Impossible(format!("the puzzle cannot be used: {reason}")),
        }
    }
}

impl GenerateError {
    /// Replaces the message of a `NotFound` error, such as "the budget ran out", with more specific advice.
    pub(crate) fn or_advise(self, advice: impl FnOnce() -> String) -> Self {
        if matches!(self, Self::NotFound(_)) { Self::NotFound(advice()) } else { self }
    }

    /// The error for a Pipes board with no solution. A fix starts from a solution, so it needs one.
    pub(crate) fn unfixable(reason: Option<Obstacle>) -> Self {
        let reason =
            reason.map(|reason| format!(" ({})", describe_obstacle(&reason, &[]))).unwrap_or_default();
        Self::Impossible(format!("it has no solution{reason}; only a puzzle with too many can be fixed"))
    }
}

/// Why no puzzle can meet a request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Refusal {
    /// The option at fault, or the options that conflict, by their names on the command line.
    pub options: Vec<&'static str>,
    /// The cause, and what to do about it.
    pub reason: String,
}

pub(crate) fn refuse<T>(options: &[&'static str], reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal { options: options.to_vec(), reason: reason.into() })
}

impl From<Refusal> for GenerateError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.reason)
    }
}
