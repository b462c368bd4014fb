//! An error, as the wrappers get it.

use pipsmith::{Error, ErrorKind};
use serde_json::json;

/// Why a job gave no result.
#[derive(Debug)]
pub struct Failure {
    kind: ErrorKind,
    reason: String,
    option: Option<String>,
    /// The line and the name of a puzzle that could not be read.
    line: Option<usize>,
    name: Option<String>,
    /// The digits of a count that was cut short.
    at_least: Option<String>,
}

impl Failure {
    fn new(kind: ErrorKind, reason: String) -> Self {
        Self { kind, reason, option: None, line: None, name: None, at_least: None }
    }

    pub(crate) fn refused(reason: impl Into<String>) -> Self {
        Self::new(ErrorKind::Refused, reason.into())
    }

    pub(crate) fn uncounted(at_least: String) -> Self {
        let reason = match &*at_least {
            "0" => "the count was cut short before it found a solution".to_owned(),
            found => format!("the count was cut short, and is at least {found}"),
        };
        Self { at_least: Some(at_least), ..Self::new(ErrorKind::OutOfBudget, reason) }
    }

    pub(crate) fn with_option(self, option: &str) -> Self {
        Self { option: Some(option.to_owned()), ..self }
    }

    /// An object with its `kind`, a whole `message`, the bare `reason`, and `option`, `line` and `at_least`.
    pub fn to_json(&self) -> String {
        let option = self.option.as_ref().map(|option| option.replace('-', "_"));
        let places = [option.clone(), self.line.map(|line| format!("line {line}")), self.name.clone()];
        let mut message: String = places.into_iter().flatten().map(|place| place + ": ").collect();
        message += &self.reason;
        if self.kind == ErrorKind::OutOfBudget && !self.reason.contains("timeout") {
            message += "; to search for longer, give a larger budget or timeout";
        }
        let Self { kind, reason, line, at_least, .. } = self;
        json!({"kind": kind, "message": message, "reason": reason, "option": option, "line": line, "at_least": at_least})
            .to_string()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self {
            option: error.option().map(str::to_owned),
            line: error.line(),
            name: error.name().map(str::to_owned),
            ..Self::new(error.kind(), error.message().to_owned())
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::refused(error.to_string())
    }
}
