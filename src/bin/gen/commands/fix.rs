use clap::Args;
use pipsmith::{ErrorKind, Format, Limits, Writer};

use super::each::{Each, Outcome};
use crate::console::Console;
use crate::delivery::{OutputArgs, PresentationArgs, Sink};
use crate::input::{InputArgs, Named};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

/// Make ambiguous puzzles unique by a small change, and say what changed
#[derive(Args)]
#[command(after_help = "Examples:
  gen fix 4x3:89c83eb61634
  gen pips --raw | gen fix - --format pips-text")]
pub struct Fix {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    presentation: PresentationArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl Fix {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let writer = self.presentation.writer(self.output.format(), &self.output);
        let sink = Sink::new(&self.output, &writer, console)?;
        let mut each = Each::new(&self.input, sink, self.budget.limits(), console)?;
        each.run(|named, limits| self.fix(named, limits, &writer), drop)?;
        each.finish()
    }

    fn fix(&self, named: &Named, limits: &Limits, writer: &Writer) -> Result<Outcome, Failure> {
        writer.admit(&named.puzzle)?;
        let fix = named.puzzle.fix(limits).map_err(|error| {
            match (error.kind() == ErrorKind::Impossible).then(|| named.wrap_hint(limits)).flatten() {
                Some(hint) => Failure::Unfinished(format!("{error}; {hint}")),
                None => self.budget.failure(error),
            }
        })?;
        let mut outcome = Outcome::new([writer.fix_piece(&fix, limits)?], ());
        let tells_changes =
            matches!(writer.format(), Format::Text | Format::PipsText | Format::Json | Format::Jsonl);
        if !tells_changes {
            outcome.notes.extend(fix.changes.iter().map(|change| format!("{}: {change}", named.name)));
        }
        Ok(outcome)
    }
}
