//! The loop of every command that reads puzzles: one bad puzzle does not stop the others.

use crate::batch;
use crate::console::Console;
use crate::input::{Found, InputArgs, Named};
use crate::output::{Piece, Sink};
use crate::status::{Failure, Status};

/// What a command made of one puzzle. `T` is whatever it adds up over the batch.
pub struct Outcome<T = ()> {
    pub pieces: Vec<Piece>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub status: Status,
    pub value: T,
}

impl<T> Outcome<T> {
    pub fn new(pieces: impl IntoIterator<Item = Piece>, value: T) -> Self {
        Self {
            pieces: pieces.into_iter().collect(),
            notes: Vec::new(),
            warnings: Vec::new(),
            status: Status::Done,
            value,
        }
    }

    /// Adds a warning about a puzzle, and what it does to the exit code.
    pub fn warn(&mut self, name: &str, message: &str, status: Status) {
        self.warnings.push(format!("{name}: {message}"));
        self.status = self.status.max(status);
    }
}

/// A batch in progress.
pub struct Each<'a> {
    pub sink: Sink<'a>,
    console: &'a Console,
    status: Status,
    /// Puzzles that gave an error in place of a result.
    pub errors: u64,
    /// Whether the reader of the output has gone away.
    pub cut_off: bool,
}

enum Report<T> {
    Done(Outcome<T>),
    Warning(String),
    Skipped(String),
    Failed(Failure),
}

fn only_count_reads<T>(_: &str, _: &str) -> Result<T, Failure> {
    Err(Failure::Usage("an exact cover problem is not a puzzle; only gen count reads one".into()))
}

impl<'a> Each<'a> {
    pub fn new(sink: Sink<'a>, console: &'a Console) -> Self {
        console.expect(None);
        Self { sink, console, status: Status::Done, errors: 0, cut_off: false }
    }

    /// Works on every puzzle in parallel. `add` gets the values in input order.
    pub fn run<T: Send>(
        &mut self,
        input: &InputArgs,
        work: impl Fn(Named) -> Result<Outcome<T>, Failure> + Sync,
        add: impl FnMut(T) + Send,
    ) -> Result<(), Failure> {
        self.run_with_cover(input, work, only_count_reads, add)
    }

    /// The same, for a command that also takes the name and text of an exact cover problem.
    pub fn run_with_cover<T: Send>(
        &mut self,
        input: &InputArgs,
        work: impl Fn(Named) -> Result<Outcome<T>, Failure> + Sync,
        cover: impl Fn(&str, &str) -> Result<Outcome<T>, Failure> + Sync,
        mut add: impl FnMut(T) + Send,
    ) -> Result<(), Failure> {
        self.sink.spare_puzzles(&input.inputs)?;
        let outcome = batch::in_order(
            input.stream(),
            |found| attend(found, &work, &cover),
            |report| self.deliver(report, &mut add),
        );
        self.unless_cut_off(outcome)
    }

    /// Works on one puzzle after another, for a command that writes while it works.
    pub fn run_serially(
        &mut self,
        input: &InputArgs,
        work: impl Fn(Named, &mut Sink) -> Result<Outcome, Failure>,
    ) -> Result<(), Failure> {
        self.sink.spare_puzzles(&input.inputs)?;
        let outcome = input.stream().try_for_each(|found| {
            let report = attend(found, |named| work(named, &mut self.sink), only_count_reads);
            self.deliver(report, drop)
        });
        self.unless_cut_off(outcome)
    }

    /// A reader that has had enough is no failure, and does not erase how the puzzles so far went.
    pub fn unless_cut_off(&mut self, outcome: Result<(), Failure>) -> Result<(), Failure> {
        self.cut_off |= outcome.as_ref().is_err_and(Failure::is_closed_pipe);
        if self.cut_off { Ok(()) } else { outcome }
    }

    fn deliver<T>(&mut self, report: Report<T>, add: impl FnOnce(T)) -> Result<(), Failure> {
        match report {
            Report::Warning(warning) => self.console.warn(&warning),
            Report::Skipped(note) => self.console.note(&note),
            Report::Failed(failure @ Failure::Write { .. }) => return Err(failure),
            Report::Failed(failure) => {
                self.status = self.status.max(self.console.report(&failure));
                self.errors += 1;
            }
            Report::Done(outcome) => {
                self.status = self.status.max(outcome.status);
                outcome.pieces.into_iter().try_for_each(|piece| self.sink.put(piece))?;
                outcome.notes.iter().for_each(|note| self.console.note(note));
                outcome.warnings.iter().for_each(|warning| self.console.warn(warning));
                add(outcome.value);
                self.console.advance(1);
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Status, Failure> {
        self.sink.finish_after(self.status, self.errors)
    }
}

fn attend<T>(
    found: Found,
    work: impl FnOnce(Named) -> Result<Outcome<T>, Failure>,
    cover: impl FnOnce(&str, &str) -> Result<Outcome<T>, Failure>,
) -> Report<T> {
    let (name, outcome) = match found {
        Found::Warning(warning) => return Report::Warning(warning),
        Found::Skipped(note) => return Report::Skipped(note),
        Found::Bad(failure) => return Report::Failed(failure),
        Found::Puzzle(named) => (named.name.clone(), work(named)),
        Found::Cover(name, text) => (name.clone(), cover(&name, &text)),
    };
    match outcome {
        Ok(outcome) => Report::Done(outcome),
        Err(failure @ Failure::Write { .. }) => Report::Failed(failure),
        Err(failure) => Report::Failed(failure.of(&name)),
    }
}
