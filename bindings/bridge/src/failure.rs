//! An error, as the wrappers get it.

use pipsmith::{Error, ErrorKind};
use serde_json::json;

/// How a wrapper writes the names of options.
#[derive(Clone, Copy)]
pub enum NameStyle {
    /// As `max_size`.
    Snake,
    /// As `maxSize`.
    Camel,
}

impl NameStyle {
    fn apply(self, name: &str) -> String {
        let mut words = name.split(['_', '-']);
        let first = words.next().unwrap_or_default().to_owned();
        words.fold(first, |name, word| match (self, word.split_at_checked(1)) {
            (Self::Camel, Some((initial, rest))) => name + &initial.to_uppercase() + rest,
            _ => name + "_" + word,
        })
    }
}

/// Why a job gave no result.
#[derive(Debug)]
pub struct Failure(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    reason: String,
    option: Option<String>,
    /// If `option` is unknown, the options that the job has.
    known_options: Vec<String>,
    /// The line and the name of a puzzle that could not be read.
    line: Option<usize>,
    name: Option<String>,
    /// The digits of a count that was cut short.
    at_least: Option<String>,
}

impl Failure {
    fn new(kind: ErrorKind, reason: String) -> Self {
        Self(Box::new(Details {
            kind,
            reason,
            option: None,
            known_options: Vec::new(),
            line: None,
            name: None,
            at_least: None,
        }))
    }

    pub(crate) fn refused(reason: impl Into<String>) -> Self {
        Self::new(ErrorKind::Refused, reason.into())
    }

    pub(crate) fn uncounted(at_least: String) -> Self {
        let reason = match &*at_least {
            "0" => "the count was cut short before it found a solution".to_owned(),
            found => format!("the count was cut short, and is at least {found}"),
        };
        let mut failure = Self::new(ErrorKind::OutOfBudget, reason);
        failure.0.at_least = Some(at_least);
        failure
    }

    pub(crate) fn with_option(mut self, option: &str) -> Self {
        self.0.option = Some(option.to_owned());
        self
    }

    /// An object with its `kind`, a whole `message`, the bare `reason`, and `option`, `line` and `at_least`.
    pub fn to_json(&self, style: NameStyle) -> String {
        let Details { kind, line, name, at_least, known_options, .. } = &*self.0;
        let option = self.0.option.as_ref().map(|option| style.apply(option));
        let mut reason = self.0.reason.clone();
        if !known_options.is_empty() {
            let known = Vec::from_iter(known_options.iter().map(|option| style.apply(option)));
            reason += &format!("; there are {}", known.join(", "));
        }
        let places = [option.clone(), line.map(|line| format!("line {line}")), name.clone()];
        let mut message = String::from_iter(places.into_iter().flatten().map(|place| place + ": ")) + &reason;
        if *kind == ErrorKind::OutOfBudget {
            message += "; to search for longer, give a larger budget or timeout";
        }
        json!({"kind": kind, "message": message, "reason": reason, "option": option, "line": line, "at_least": at_least})
            .to_string()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(Box::new(Details {
            kind: error.kind(),
            reason: error.message().to_owned(),
            option: error.option().map(str::to_owned),
            known_options: error.known_options().to_vec(),
            line: error.line(),
            name: error.name().map(str::to_owned),
            at_least: None,
        }))
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::refused(error.to_string())
    }
}
