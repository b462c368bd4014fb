//! Flags and value parsers that several commands share.

use std::time::Duration;

use clap::Args;
use pipsmith_puzzles::pipes::MAX_SIDE;
use pipsmith_solvers::{Budget, Options, RuleSet};

use crate::console::Console;

/// A clap parser for an enum with fixed names.
macro_rules! named {
    ($type:ty) => {{
        use clap::builder::TypedValueParser;
        clap::builder::PossibleValuesParser::new(<$type>::ALL.iter().map(|value| value.name()))
            .try_map(|name| <$type>::from_name(&name).ok_or("unknown name"))
    }};
}
pub(crate) use named;

/// A width and a height, not yet checked against the limits.
#[derive(Clone, Copy, Debug)]
pub struct Size(pub u32, pub u32);

impl std::str::FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let size = width.trim().parse().and_then(|width| Ok(Self(width, height.trim().parse()?)));
        size.map_err(|_| {
            format!("write a side or WIDTHxHEIGHT, such as 30 or 40x25; the limit is {MAX_SIDE} a side")
        })
    }
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Work")]
pub struct BudgetArgs {
    /// The most search nodes for one puzzle [default: a few seconds' worth]
    #[arg(long, value_name = "NODES")]
    budget: Option<u64>,
    /// The most time for one puzzle; on its own, it lifts the default node budget
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write seconds, such as 10 or 0.5")
}

impl BudgetArgs {
    pub fn budget(self) -> Budget {
        let budget =
            self.budget.or(self.timeout.map(|_| u64::MAX)).map_or_else(Budget::default, Budget::nodes);
        self.timeout.map_or(budget, |timeout| budget.with_timeout(timeout))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Engine {
    /// Propagation and search
    Main,
    /// Weighted exact cover, for Pips only
    Cover,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Work")]
pub struct SearchArgs {
    /// The rules to deduce with; basic is plain backtracking, as a yardstick
    #[arg(long, default_value = "full", value_parser = named!(RuleSet))]
    pub rules: RuleSet,
    /// The solver
    #[arg(long, value_enum, default_value = "main")]
    pub engine: Engine,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl SearchArgs {
    pub fn options(self) -> Options {
        Options::default().with_rules(self.rules).with_budget(self.budget.budget())
    }
}

#[derive(Args, Clone, Copy)]
pub struct SeedArgs {
    /// The seed [default: drawn at random, and shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SeedArgs {
    /// A drawn seed is kept to ten digits, for people to copy.
    pub fn seed(self, console: &Console, announce: bool) -> u64 {
        let seed = self.seed.unwrap_or_else(|| rand::random::<u32>().into());
        if self.seed.is_none() && announce {
            console.note(&format!("seed {seed}"));
        }
        seed
    }
}
