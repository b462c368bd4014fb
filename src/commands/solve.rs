use std::ops::ControlFlow;

use clap::Args;
use pipsmith_puzzles::{Entry, Puzzle, formats};
use pipsmith_solvers::{pipes, pips};

use super::counted;
use super::each::{Each, Outcome, reduce};
use crate::console::Console;
use crate::input::{InputArgs, Named};
use crate::options::{Engine, SearchArgs};
use crate::output::{Encoder, Format, OutputArgs, Piece, PresentationArgs, Sink};
use crate::status::{Failure, RAISE_BUDGET, Status};

/// Print a solution of each puzzle, or several
#[derive(Args)]
#[command(after_help = "Examples:
  gen solve 3x2:6ah1ca8
  gen solve 6a5175a2da58c5a1 --format task
  gen solve 4x3:89c83eb61634 --all --format net")]
pub struct Solve {
    #[command(flatten)]
    input: InputArgs,
    /// Every solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// Up to this many solutions
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    presentation: PresentationArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Solve {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let presentation = PresentationArgs { solutions: true, ..self.presentation.clone() };
        let mut encoder = Encoder::new(&self.output, &presentation);
        encoder.view.hide_puzzle = true;
        if matches!(encoder.format, Format::Html | Format::Cover | Format::Smt2 | Format::Mzn) {
            return Err(Failure::Usage(
                "this format has no place for a solution; gen convert writes it".into(),
            ));
        }
        let mut each = Each::new(Sink::new(&self.output, encoder.format, &presentation, console)?, console);
        if self.all || self.limit > 1 {
            // One puzzle may have millions of solutions, so they are written as they are found.
            each.run_serially(&self.input, |named, sink| {
                self.solve(&named, &encoder, |piece| sink.put(piece))
            })?;
        } else {
            let work = |named| {
                let mut pieces = Vec::new();
                let outcome = self.solve(&named, &encoder, |piece| {
                    pieces.push(piece);
                    Ok(())
                })?;
                Ok(Outcome { pieces, ..outcome })
            };
            each.run(&self.input, work, drop)?;
        }
        each.finish()
    }

    fn solve(
        &self,
        named: &Named,
        encoder: &Encoder,
        mut put: impl FnMut(Piece) -> Result<(), Failure>,
    ) -> Result<Outcome, Failure> {
        let (options, mut found, mut written) = (self.search.options(), 0, Ok(()));
        let mut visit = |puzzle: Puzzle| {
            found += 1;
            written = encode(named, puzzle, encoder).and_then(&mut put);
            if written.is_ok() && (self.all || found < self.limit) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let reduction =
            (self.search.engine == Engine::Cover).then(|| reduce(&named.entry.puzzle)).transpose()?;
        let (finished, _) = match &named.entry.puzzle {
            Puzzle::Pipes(board, _) => {
                pipes::for_each_solution(board, &options, |s| visit(Puzzle::Pipes(board.clone(), Some(s))))
            }
            Puzzle::Pips(board, _) => {
                let visit = |solution| visit(Puzzle::Pips(board.clone(), Some(solution)));
                match reduction {
                    Some(reduction) => reduction.for_each_solution(options.budget, visit),
                    None => pips::for_each_solution(board, &options, visit),
                }
            }
        };
        written?;
        let mut outcome = Outcome::new([], ());
        if !finished {
            outcome.warn(
                &named.name,
                &format!("after {} {RAISE_BUDGET}", counted(found, "solution")),
                Status::Unfinished,
            );
        } else if found == 0 {
            let reason = pipsmith_solvers::check(&named.entry.puzzle, &options).reason;
            let parts = reason.as_deref().into_iter().chain(named.wrap_hint());
            return Err(Failure::NotUnique(
                parts.fold("no solution".to_owned(), |message, part| message + "; " + part),
            ));
        }
        Ok(outcome)
    }
}

/// Formats with no place for a solution get the solved board itself.
fn encode(named: &Named, solved: Puzzle, encoder: &Encoder) -> Result<Piece, Failure> {
    let with = |puzzle| {
        let mut entry = Entry::clone(&named.entry);
        (entry.puzzle, entry.name) = (puzzle, Some(named.name.clone()));
        entry
    };
    let turned = match &solved {
        Puzzle::Pipes(board, Some(tiles)) => {
            Some(with(Puzzle::Pipes(board.with_tiles(tiles.clone())?, None)))
        }
        _ => None,
    };
    match (encoder.format, turned) {
        (Format::Net | Format::Task | Format::Hexapipes, Some(turned)) => encoder.encode(turned),
        (Format::Text, Some(turned)) if turned.wrap_assumed => {
            let task = formats::to_task(&turned).map(|task| format!("# as a task string: {task}\n"));
            Ok(Piece::Block(encoder.pen.puzzle(&with(solved), true) + &task.unwrap_or_default()))
        }
        _ => encoder.encode(with(solved)),
    }
}
