//! The values of the options that steer a puzzle beyond its level.

use std::fmt::{self, Display};
use std::str::FromStr;

use pipsmith_puzzles::text_value;

use crate::options::from_text_or_list;

/// The least and the most effort: `80..120`, `80..`, `..120`, or in JSON a pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EffortRange {
    /// The least effort, or 0.
    pub least: f64,
    /// The most effort, or infinity.
    pub most: f64,
}

impl EffortRange {
    pub(super) fn checked([least, most]: [f64; 2]) -> Result<Self, &'static str> {
        let is_valid = least.is_finite() && 0.0 <= least && least <= most;
        is_valid
            .then_some(Self { least, most })
            .ok_or("write two efforts from 0 up, the smaller first, such as 80..120")
    }
}

impl FromStr for EffortRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let end = |text: &str, open: f64| if text.is_empty() { Some(open) } else { text.parse().ok() };
        let ends = text.split_once("..").and_then(|(least, most)| {
            Some([end(least.trim(), 0.0)?, end(most.trim_start_matches('=').trim(), f64::INFINITY)?])
        });
        Self::checked(ends.ok_or("write a range, such as 80..120, 80.. or ..120")?)
    }
}

impl Display for EffortRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..", self.least)?;
        if self.most.is_finite() { self.most.fmt(f) } else { Ok(()) }
    }
}

text_value!(
    EffortRange,
    { "type": ["string", "array"], "items": { "type": "number" }, "minItems": 2, "maxItems": 2 },
    deserialize = |source| from_text_or_list(source, Self::checked)
);

/// The most steps in a move: a number, or `none` for no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepLimit(pub Option<usize>);

impl FromStr for StepLimit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self(None));
        }
        text.trim().parse().map(|most| Self(Some(most))).map_err(|_| "write a whole number, or none")
    }
}

impl Display for StepLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(most) => most.fmt(f),
            None => f.write_str("none"),
        }
    }
}

text_value!(StepLimit, { "anyOf": [{ "type": "integer", "minimum": 1 }, { "const": "none" }] });

/// A number of moves in each 100 tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Density(pub f64);

impl FromStr for Density {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim().parse().map(Self).map_err(|_| "write a number of moves in 100 tiles, such as 4 or 2.5")
    }
}

impl Display for Density {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

text_value!(Density, { "type": "number", "minimum": 0 });
