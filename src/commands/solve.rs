use std::ops::ControlFlow;

use clap::Args;
use pipsmith_puzzles::{Entry, Puzzle, counted, formats};
use pipsmith_solvers::{Budget, Options};

use super::each::{Each, Outcome};
use crate::console::Console;
use crate::engine::Solver;
use crate::input::{InputArgs, Named};
use crate::options::{SearchArgs, whole};
use crate::output::{Encoder, Format, OutputArgs, Piece, PresentationArgs, Sink};
use crate::status::{Failure, Status};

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
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole(1..=u64::MAX))]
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
        let mut encoder = Encoder::new(&self.output, &presentation, console);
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
        encoder.admit(&named.entry)?;
        let mut pool = self.search.limits.budget().pool();
        let solver = Solver::new(&named.entry.puzzle, self.search.engine, self.search.rules)?;
        let mut found = 0;
        let mut written = Ok(());
        let visit = |puzzle: Puzzle| {
            found += 1;
            written = encode(named, puzzle, encoder).and_then(&mut put);
            if written.is_ok() && (self.all || found < self.limit) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let (finished, effort) = solver.for_each_solution(pool.rest(), visit);
        pool.spend(effort);
        written?;
        let mut outcome = Outcome::new([], ());
        if !finished {
            let when = if found == 0 {
                "before any solution".into()
            } else {
                format!("after {}", counted(found, "solution"))
            };
            outcome.warn(
                &named.name,
                &format!("{when} {}", self.search.limits.ran_out()),
                Status::Unfinished,
            );
        } else if found == 0 {
            let checked =
                pipsmith_solvers::check(&named.entry.puzzle, &Options::default().with_budget(pool.rest()));
            pool.spend(checked.effort);
            let parts = checked.reason.as_deref().into_iter().chain(named.wrap_hint(pool.rest()));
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
        (Format::Net | Format::Task | Format::Hexapipes, Some(turned)) => {
            encoder.encode(turned, Budget::default())
        }
        (Format::Text, Some(turned)) if turned.wrap_assumed => {
            let task = formats::to_task(&turned).map(|task| format!("# as a task string: {task}\n"));
            Ok(Piece::Block(encoder.pen.puzzle(&with(solved), true) + &task.unwrap_or_default()))
        }
        _ => encoder.encode(with(solved), Budget::default()),
    }
}
