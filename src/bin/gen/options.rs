//! Flags and value parsers that several commands share.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pipsmith::{Engine, ErrorKind, Grid, Limits, RuleSet, Search, Shape};

use crate::console::Console;
use crate::status::Failure;

/// A clap parser for an enum that has `ALL`, `name` and `from_name`.
macro_rules! enum_parser {
    ($type:ty) => {{
        use clap::builder::TypedValueParser;
        clap::builder::PossibleValuesParser::new(<$type>::ALL.iter().map(|value| value.name()))
            .try_map(|name| <$type>::from_name(&name).ok_or("unknown name"))
    }};
}
pub(crate) use enum_parser;

/// A clap parser for a lattice. It also accepts `hexagonal`, the name that records use for `hex`.
pub fn grid_parser() -> impl TypedValueParser<Value = Grid> {
    let value =
        |grid: &Grid| PossibleValue::new(grid.name()).aliases((*grid == Grid::Hex).then_some("hexagonal"));
    PossibleValuesParser::new(Grid::ALL.iter().map(value))
        .map(|name| Grid::from_name(&name).unwrap_or(Grid::Hex))
}

pub fn shape_help() -> String {
    format!(
        "Give the board the outline typed in a file, with # for a cell, or one of: {}",
        Shape::names().join(", ")
    )
}

/// A clap parser for an integer in a range.
pub fn integer_in<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("write a whole number from {} to {}", range.start(), range.end()))
    }
}

/// A clap parser for an integer whose range is checked later, where the error can be more specific.
pub fn any_integer<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.trim().parse().map_err(|_| "write a whole number of a few digits, such as 12")
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Work")]
pub struct BudgetArgs {
    /// The most search nodes for one puzzle [default: a few seconds' worth]
    #[arg(long, value_name = "NODES", value_parser = integer_in(0..=u64::MAX))]
    budget: Option<u64>,
    /// The most time for one puzzle; on its own, it lifts the default node budget
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    #[arg(from_global)]
    threads: Option<u16>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write seconds, such as 10 or 0.5")
}

impl BudgetArgs {
    pub fn limits(self) -> Limits {
        let mut limits = Limits::default().threads(self.threads.map_or(0, usize::from));
        if let Some(nodes) = self.budget {
            limits = limits.budget(nodes);
        }
        if let Some(timeout) = self.timeout {
            limits = limits.timeout(timeout);
        }
        limits
    }

    /// Says which flag to raise. Only a limit that is in force is named, since raising the other cannot help.
    fn advice(self) -> &'static str {
        match (self.budget, self.timeout) {
            (Some(_), None) => "raise --budget",
            (None, Some(_)) => "raise --timeout",
            (None, None) => "allow more with --budget or --timeout",
            (Some(_), Some(_)) => "raise --budget and --timeout",
        }
    }

    /// A message that says that the budget ran out, and which flag to raise.
    pub fn exhausted_message(self) -> String {
        let limit = if self.budget.is_none() && self.timeout.is_some() { "time" } else { "budget" };
        format!("the {limit} ran out; {}", self.advice())
    }

    /// Converts an error from work that ran under these limits, and adds advice if the budget ran out.
    pub fn failure(self, error: pipsmith::Error) -> Failure {
        if error.kind() == ErrorKind::OutOfBudget {
            return Failure::Unfinished(format!("{error}. To search for longer, {}", self.advice()));
        }
        error.into()
    }
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Work")]
pub struct SearchArgs {
    /// The deduction rules to use; basic is plain backtracking, for comparison
    #[arg(long, default_value = "full", value_parser = enum_parser!(RuleSet))]
    pub rules: RuleSet,
    /// The solver: main, or a second one, which is cover for Pips and sat for Pipes
    #[arg(long, default_value = "main", value_parser = enum_parser!(Engine))]
    pub engine: Engine,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

impl SearchArgs {
    pub fn search(self) -> Search {
        Search::default().engine(self.engine).rules(self.rules)
    }
}

#[derive(Args, Clone, Copy)]
pub struct SeedArgs {
    /// The random seed [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = integer_in(0..=u64::MAX))]
    seed: Option<u64>,
}

impl SeedArgs {
    /// Returns the given seed or a random one, which is printed if `announce` is set. A random seed has at most ten
    /// digits, so that it is easy to copy.
    pub fn seed(self, console: &Console, announce: bool) -> u64 {
        let seed = self.seed.unwrap_or_else(|| rand::random::<u32>().into());
        if self.seed.is_none() && announce {
            console.note(&format!("seed {seed}"));
        }
        seed
    }
}
