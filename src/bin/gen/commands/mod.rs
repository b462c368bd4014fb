//! One file for each command.

mod analyze;
mod batch;
mod check;
mod convert;
mod count;
mod explain;
mod fix;
mod generate;
mod grade;
mod hint;
mod manual;
mod pipes;
mod pips;
mod prove;
mod report;
mod schema;
mod solve;
mod verify;

use clap::Subcommand;

use crate::console::Console;
use crate::status::{Failure, Status};

#[derive(Subcommand)]
pub enum Command {
    Pipes(pipes::Pipes),
    Pips(pips::Pips),
    Check(check::Check),
    Prove(prove::Prove),
    Solve(solve::Solve),
    Count(count::Count),
    Grade(grade::Grade),
    Explain(explain::Explain),
    Hint(hint::Hint),
    Verify(verify::Verify),
    Fix(fix::Fix),
    Convert(convert::Convert),
    Analyze(analyze::Analyze),
    Report(report::Report),
    Schema(schema::Schema),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        match self {
            Self::Pipes(command) => command.run(console),
            Self::Pips(command) => command.run(console),
            Self::Check(command) => command.run(console),
            Self::Prove(command) => command.run(console),
            Self::Solve(command) => command.run(console),
            Self::Count(command) => command.run(console),
            Self::Grade(command) => command.run(console),
            Self::Explain(command) => command.run(console),
            Self::Hint(command) => command.run(console),
            Self::Verify(command) => command.run(console),
            Self::Fix(command) => command.run(console),
            Self::Convert(command) => command.run(console),
            Self::Analyze(command) => command.run(console),
            Self::Report(command) => command.run(console),
            Self::Schema(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(_) => manual::Man::run(),
        }
    }
}
