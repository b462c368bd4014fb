//! What `gen` adds to the library's options: advice that names flags, and random seeds.

use clap::Args;
use pipsmith::options::{LimitOptions, SeedOptions};
use pipsmith::{ErrorKind, Limits};

use crate::console::Console;
use crate::status::Failure;

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Work")]
pub struct BudgetArgs {
    #[command(flatten)]
    pub options: LimitOptions,
}

impl BudgetArgs {
    pub fn limits(self) -> Limits {
        self.options.limits()
    }

    /// Says which flag to raise. Only a limit that is in force is named, since raising the other cannot help.
    fn advice(self) -> &'static str {
        match (self.options.budget, self.options.timeout) {
            (Some(_), None) => "raise --budget",
            (None, Some(_)) => "raise --timeout",
            (None, None) => "allow more with --budget or --timeout",
            (Some(_), Some(_)) => "raise --budget and --timeout",
        }
    }

    /// A message that says that the budget ran out, and which flag to raise.
    pub fn exhausted_message(self) -> String {
        let limit =
            if self.options.budget.is_none() && self.options.timeout.is_some() { "time" } else { "budget" };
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

/// Returns the given seed or a random one, which is printed if `announce` is set. A random seed has at most ten digits,
/// so that it is easy to copy.
pub fn choose_seed(options: SeedOptions, console: &Console, announce: bool) -> u64 {
    let seed = options.seed.map_or_else(|| rand::random::<u32>().into(), |seed| seed.0);
    if options.seed.is_none() && announce {
        console.note(&format!("seed {seed}"));
    }
    seed
}
