//! The loop of every command that reads puzzles: one bad puzzle does not stop the others.

use pipsmith::wording::{Emphasis, TextRenderer};
use pipsmith::write::Piece;
use pipsmith::{Format, Limits};

use crate::console::Console;
use crate::delivery::Sink;
use crate::input::{Found, InputArgs, Named};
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

/// What came of one thing in the input.
pub enum Report<T> {
    Done(Outcome<T>),
    Warning(String),
    Skipped(String),
    Failed(Failure),
}

impl<T> Report<T> {
    /// Of work on the thing with this name.
    pub fn of(name: &str, outcome: Result<Outcome<T>, Failure>) -> Self {
        match outcome {
            Ok(outcome) => Self::Done(outcome),
            Err(failure @ Failure::Write { .. }) => Self::Failed(failure),
            Err(failure) => Self::Failed(failure.of(name)),
        }
    }

    /// Works on a puzzle, and tells of anything else as most commands do.
    pub fn usual(found: Found, work: impl FnOnce(&Named) -> Result<Outcome<T>, Failure>) -> Self {
        match found {
            Found::Puzzle(named) => Self::of(&named.name, work(&named)),
            Found::Cover(name, _) => {
                let message = "an exact cover problem is not a puzzle; only gen count and gen solve read one";
                Self::Failed(Failure::Usage(message.into()).of(&name))
            }
            Found::EmptySlot(name) => Self::Skipped(format!("{name}: an empty slot, skipped")),
            Found::Unreadable(source, error) => Self::Failed(Failure::from(error).of(&source)),
            Found::Warning(warning) => Self::Warning(warning),
            Found::Skipped(note) => Self::Skipped(note),
            Found::Bad(failure) => Self::Failed(failure),
        }
    }
}

/// A batch in progress.
pub struct Each<'a> {
    pub sink: Sink<'a>,
    input: &'a InputArgs,
    limits: Limits,
    console: &'a Console,
    status: Status,
    /// Puzzles that gave an error in place of a result.
    pub errors: u64,
    /// Whether the inputs held any puzzle. If not, the wrong file was named, and no earlier output is replaced.
    has_puzzles: bool,
    /// Whether the reader of the output has gone away.
    cut_off: bool,
}

impl<'a> Each<'a> {
    pub fn new(input: &'a InputArgs, sink: Sink<'a>, limits: Limits, console: &'a Console) -> Self {
        console.expect(None);
        Self {
            sink,
            input,
            limits,
            console,
            status: Status::Done,
            errors: 0,
            has_puzzles: false,
            cut_off: false,
        }
    }

    /// The stream with the dates of `--from`. Fails at once if the output cannot replace one of the files in it.
    fn dated<S: Iterator<Item = Found>>(
        &self,
        stream: S,
    ) -> Result<impl Iterator<Item = Found> + use<S>, Failure> {
        self.sink.refuse_known_input()?;
        let mut calendar = self.sink.writer().calendar();
        Ok(stream.map(move |found| match (found, &mut calendar) {
            (Found::Puzzle(Named { name, puzzle }), Some(calendar)) => match calendar.date_next(puzzle) {
                Ok(puzzle) => Found::Puzzle(Named { name, puzzle }),
                Err(error) => Found::Bad(Failure::from(error).of(&name)),
            },
            (found, _) => found,
        }))
    }

    /// Works on every puzzle in parallel, each with a clock of its own. `add` gets the values in input order.
    pub fn run<T: Send>(
        &mut self,
        work: impl Fn(&Named, &Limits) -> Result<Outcome<T>, Failure> + Sync,
        add: impl FnMut(T) + Send,
    ) -> Result<(), Failure> {
        let attend = |found, limits: &Limits| Report::usual(found, |named| work(named, limits));
        self.run_on(self.input.stream(true), attend, add)
    }

    /// The same, for a command that also attends to what is no puzzle.
    pub fn run_on<T: Send>(
        &mut self,
        stream: impl Iterator<Item = Found> + Send,
        attend: impl Fn(Found, &Limits) -> Report<T> + Sync,
        mut add: impl FnMut(T) + Send,
    ) -> Result<(), Failure> {
        let stream = self.dated(stream)?;
        let limits = self.limits.clone();
        let console = self.console;
        let work = |found: Found| {
            console.start();
            (found.is_puzzle(), attend(found, &limits.started()))
        };
        let outcome = pipsmith::in_order(stream, &limits, work, |(is_puzzle, report)| {
            self.has_puzzles |= is_puzzle;
            self.deliver(report, &mut add)
        });
        self.unless_cut_off(outcome)
    }

    /// Works on one puzzle after another, for a command that writes while it works.
    pub fn run_serially(
        &mut self,
        attend: impl Fn(Found, &Limits, &mut Sink) -> Report<()>,
    ) -> Result<(), Failure> {
        let outcome = self.dated(self.input.stream(true))?.try_for_each(|found| {
            self.console.start();
            self.has_puzzles |= found.is_puzzle();
            let report = attend(found, &self.limits.started(), &mut self.sink);
            self.deliver(report, drop)
        });
        self.unless_cut_off(outcome)
    }

    /// After several results, says how many had each label. The first label is told even if none had it.
    pub fn sum_up(
        &mut self,
        things: &str,
        tally: &[(u64, &str)],
        renderer: TextRenderer,
    ) -> Result<(), Failure> {
        let total: u64 = tally.iter().map(|(count, _)| count).sum();
        if total <= 1 || self.cut_off {
            return Ok(());
        }
        let told = tally.iter().enumerate().filter(|&(nth, &(count, _))| count > 0 || nth == 0);
        let parts: Vec<String> = told.map(|(_, (count, label))| format!("{count} {label}")).collect();
        let summary = format!("{total} {things}: {}", parts.join(", "));
        if self.sink.writer().format() != Format::Text {
            self.console.note(&summary);
            return Ok(());
        }
        let written = self.sink.put(Piece::block(renderer.styled(Emphasis::Strong, &summary) + "\n"));
        self.unless_cut_off(written)
    }

    /// A reader that has had enough is no failure, and does not erase how the puzzles so far went.
    fn unless_cut_off(&mut self, outcome: Result<(), Failure>) -> Result<(), Failure> {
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
                add(outcome.value);
                outcome.pieces.into_iter().try_for_each(|piece| self.sink.put(piece))?;
                outcome.notes.iter().for_each(|note| self.console.note(note));
                outcome.warnings.iter().for_each(|warning| self.console.warn(warning));
                self.console.advance(1);
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Status, Failure> {
        self.sink.finish_after(self.status, self.errors == 0 && self.has_puzzles)
    }
}
