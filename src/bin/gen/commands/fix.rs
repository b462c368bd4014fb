//! `gen fix`: makes puzzles unique by a small change.

use clap::Args;
use pipsmith::write::Intent;
use pipsmith::{ErrorKind, FixOptions, Format, Limits, Writer};

use super::batch::{Batch, Outcome};
use crate::console::Console;
use crate::delivery::{OutputArgs, PresentationArgs, Sink};
use crate::input::{InputArgs, NamedPuzzle};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

/// Make puzzles unique by a small change, and say what changed
#[derive(Args)]
#[command(after_help = "Examples:
  gen fix 4x3:89c83eb61634
  gen pips --raw | gen fix - --format pips-text
  gen fix examples/ambiguous.txt --keep A --alternatives 3
  gen pips --difficulty hard --seed 1 | gen fix - --difficulty medium")]
pub struct Fix {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    options: FixOptions,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    presentation: PresentationArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl Fix {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let writer =
            self.presentation.writer(self.output.format(), &self.output, &self.input.inputs, console)?;
        let intent = Intent { changes_boards: true, ..self.presentation.intent() };
        let sink = Sink::for_read_puzzles(&self.output, &writer, intent, console)?;
        let mut batch = Batch::new(&self.input, sink, self.budget.limits(), console);
        batch.run(|named, limits| self.fix(named, limits, &writer), drop)?;
        batch.finish()
    }

    fn fix(&self, named: &NamedPuzzle, limits: &Limits, writer: &Writer) -> Result<Outcome, Failure> {
        writer.validate(&named.puzzle)?;
        let wanted = self.options.alternatives.map_or(1, |count| count.0 as usize);
        let fixes = named.puzzle.fixes(&self.options, limits).map_err(|error| {
            match (error.kind() == ErrorKind::Impossible).then(|| named.wrap_hint(limits)).flatten() {
                Some(hint) => Failure::Unfinished(format!("{error}; {hint}")),
                None => self.budget.failure(error),
            }
        })?;
        let pieces = fixes.iter().map(|fix| writer.fix_piece(fix, limits));
        let mut outcome = Outcome::new(pieces.collect::<Result<Vec<_>, _>>()?, ());
        // The changes are also printed as notes, unless they already appear on standard output.
        let output_shows_changes = self.output.path().is_none()
            && matches!(writer.format(), Format::Text | Format::PipsText | Format::Json | Format::Jsonl);
        let is_unchanged = fixes.iter().any(|fix| fix.changed_cells.is_empty());
        if fixes.len() < wanted && !is_unchanged {
            outcome.notes.push(format!("{}: only {} of {} fixes turned up", named.name, fixes.len(), wanted));
        }
        for (number, fix) in (1..).zip(&fixes).filter(|_| !output_shows_changes) {
            let which = if fixes.len() > 1 { format!(", fix {number}") } else { String::new() };
            outcome.notes.extend(fix.story().iter().map(|line| format!("{}{which}: {line}", named.name)));
        }
        Ok(outcome)
    }
}
