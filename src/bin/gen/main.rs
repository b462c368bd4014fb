//! `gen`: generates and analyses Pipes and Pips puzzles.

mod command_line;
mod commands;
mod console;
mod delivery;
mod help;
mod input;
mod options;
mod status;

use std::process::ExitCode;
use std::sync::LazyLock;

use clap::{FromArgMatches, Parser};
use pipsmith::options::Threads;

use self::commands::Command;
use self::console::Console;

/// Generate Pipes and Pips puzzles that have exactly one solution, and check, grade and print puzzles of your own
#[derive(Parser)]
#[command(name = "gen", version, long_version = LONG_VERSION.as_str(), max_term_width = 110, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The number of worker threads; results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", help_heading = "Work")]
    threads: Option<Threads>,
    /// No progress bar, notes or pictures of ambiguities
    #[arg(long, short, global = true, help_heading = "Output")]
    quiet: bool,
}

static LONG_VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{}\ngenerator {}", env!("CARGO_PKG_VERSION"), pipsmith::GENERATOR_VERSION));

const AFTER_HELP: &str = "Examples:
  gen pipes --size 30 --wrap --unique
  gen pips --difficulty hard
  gen check 4x3:89c83eb61634
  gen report -o report

Exit codes: 0 done; 1 a puzzle is not unique or has no solution, or an answer is not solved;
2 bad usage or input; 3 the budget ran out, or no such puzzle could be made; 4 two engines disagree.";

fn main() -> ExitCode {
    // Windows leaves wildcards to the program. `wild` expands them there, as a Unix shell would.
    let matches = help::command().get_matches_from(wild::args_os());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let console = Console::new(cli.quiet);
    let outcome = cli.command.run(&console);
    console.finish();
    ExitCode::from(outcome.unwrap_or_else(|failure| console.report_failure(&failure)))
}
