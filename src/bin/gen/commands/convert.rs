//! `gen convert`: writes puzzles in another format.

use clap::Args;
use pipsmith::write::Caveat;
use pipsmith::{Limits, Writer};

use super::batch::{Batch, Outcome};
use super::grade::{ADVICE_IF_AMBIGUOUS, advice_if_unsolvable};
use crate::console::Console;
use crate::delivery::{OutputArgs, PresentationArgs, Sink};
use crate::input::{InputArgs, NamedPuzzle};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

/// Write puzzles in another format, or refuse if part of a puzzle would be lost
#[derive(Args)]
#[command(after_help = "Examples:
  gen convert 6a5175a2da58c5a1 --format hexapipes
  gen convert 4x4w:e642b83981de6326 --solutions -o puzzle.png
  gen pips | gen convert - --format smt2")]
pub struct Convert {
    #[command(flatten)]
    input: InputArgs,
    /// Leave out each puzzle's solution, seed, answer and unknown fields, which could give the solution away
    #[arg(long, conflicts_with_all = ["solutions", "answers_per_page"])]
    for_player: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    presentation: PresentationArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl Convert {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let writer = self
            .presentation
            .writer(self.output.format(), &self.output, &self.input.inputs, console)?
            .warn_if_ambiguous(true);
        // The hints of a playable page spell out its solution.
        let writer = if self.for_player { writer.hints(false) } else { writer };
        let sink = Sink::for_read_puzzles(&self.output, &writer, self.presentation.intent(), console)?;
        let mut batch = Batch::new(&self.input, sink, self.budget.limits(), console);
        batch.run(|named, limits| self.convert(named, limits, &writer), drop)?;
        batch.finish()
    }

    fn convert(&self, named: &NamedPuzzle, limits: &Limits, writer: &Writer) -> Result<Outcome, Failure> {
        let stripped = self.for_player.then(|| named.puzzle.clone().for_player());
        let piece = writer.piece(stripped.as_ref().unwrap_or(&named.puzzle), limits)?;
        let mut outcome = Outcome::new([], ());
        for caveat in piece.caveats() {
            let (advice, status) = match caveat {
                Caveat::WrongSolution(_) => (String::new(), Status::Done),
                Caveat::Unsolvable => (format!("; {}", advice_if_unsolvable(named, limits)), Status::Done),
                Caveat::Ambiguous => (format!("; {ADVICE_IF_AMBIGUOUS}"), Status::Done),
                Caveat::NotSolved | Caveat::NotGraded => {
                    (format!(": {}", self.budget.exhausted_message()), Status::Unfinished)
                }
                _ => continue,
            };
            outcome.warn(&named.name, &format!("{caveat}{advice}"), status);
        }
        outcome.pieces.push(piece);
        Ok(outcome)
    }
}
