//! The loop that every command that reads puzzles shares. One bad puzzle does not stop the others.

use pipsmith::write::Piece;
use pipsmith::{Format, Limits};
use pipsmith_output::text::{Emphasis, TextRenderer};

use crate::console::Console;
use crate::delivery::Sink;
use crate::input::{InputArgs, InputItem, NamedPuzzle};
use crate::status::{Failure, Status};

/// A command's output for one puzzle. `T` is a value that the command accumulates over the batch.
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

    /// Adds a warning about a puzzle, and raises the status to at least `status`.
    pub fn warn(&mut self, name: &str, message: &str, status: Status) {
        self.warnings.push(format!("{name}: {message}"));
        self.status = self.status.max(status);
    }
}

/// The result of processing one item of the input.
pub enum ItemResult<T> {
    Done(Outcome<T>),
    Warning(String),
    Skipped(String),
    Failed(Failure),
}

impl<T> ItemResult<T> {
    /// Wraps the outcome for the item called `name`. A failure gets that name as a prefix, unless it is a write error.
    pub fn from_outcome(name: &str, outcome: Result<Outcome<T>, Failure>) -> Self {
        match outcome {
            Ok(outcome) => Self::Done(outcome),
            Err(failure @ Failure::Write { .. }) => Self::Failed(failure),
            Err(failure) => Self::Failed(failure.context(name)),
        }
    }

    /// Runs `work` on a puzzle. Any other item becomes the error, warning or note that most commands give for it.
    pub fn from_item(
        item: InputItem,
        work: impl FnOnce(&NamedPuzzle) -> Result<Outcome<T>, Failure>,
    ) -> Self {
        match item {
            InputItem::Puzzle(named) => Self::from_outcome(&named.name, work(&named)),
            InputItem::Cover(name, _) => {
                let message = "an exact cover problem is not a puzzle; only gen count and gen solve read one";
                Self::Failed(Failure::Usage(message.into()).context(&name))
            }
            InputItem::EmptySlot(name) => Self::Skipped(format!("{name}: an empty slot, skipped")),
            InputItem::Unreadable(source, error) => Self::Failed(Failure::from(error).context(&source)),
            InputItem::Warning(warning) => Self::Warning(warning),
            InputItem::Skipped(note) => Self::Skipped(note),
            InputItem::Failed(failure) => Self::Failed(failure),
        }
    }
}

/// One command's pass over its inputs.
pub struct Batch<'a> {
    pub sink: Sink<'a>,
    input: &'a InputArgs,
    limits: Limits,
    console: &'a Console,
    status: Status,
    /// The number of items that gave an error in place of a result.
    pub errors: u64,
    /// Whether the inputs held any puzzle. If not, the wrong file was probably named, so no existing output is
    /// replaced.
    has_puzzles: bool,
    /// Whether the program that reads the output has closed the pipe.
    is_pipe_closed: bool,
}

impl<'a> Batch<'a> {
    pub fn new(input: &'a InputArgs, sink: Sink<'a>, limits: Limits, console: &'a Console) -> Self {
        console.set_total(None);
        Self {
            sink,
            input,
            limits,
            console,
            status: Status::Done,
            errors: 0,
            has_puzzles: false,
            is_pipe_closed: false,
        }
    }

    /// Gives the puzzles in the stream their dates from `--from`. Fails at once if the output is an input that it may
    /// not replace.
    fn with_dates<S: Iterator<Item = InputItem>>(
        &self,
        stream: S,
    ) -> Result<impl Iterator<Item = InputItem> + use<S>, Failure> {
        self.sink.check_known_inputs()?;
        let mut calendar = self.sink.writer().calendar();
        Ok(stream.map(move |item| match (item, &mut calendar) {
            (InputItem::Puzzle(NamedPuzzle { name, puzzle }), Some(calendar)) => {
                match calendar.date_next(puzzle) {
                    Ok(puzzle) => InputItem::Puzzle(NamedPuzzle { name, puzzle }),
                    Err(error) => InputItem::Failed(Failure::from(error).context(&name)),
                }
            }
            (item, _) => item,
        }))
    }

    /// Runs `work` on every puzzle in parallel, each with its own timeout. `accumulate` gets the values in input
    /// order.
    pub fn run<T: Send>(
        &mut self,
        work: impl Fn(&NamedPuzzle, &Limits) -> Result<Outcome<T>, Failure> + Sync,
        accumulate: impl FnMut(T) + Send,
    ) -> Result<(), Failure> {
        let process = |item, limits: &Limits| ItemResult::from_item(item, |named| work(named, limits));
        self.run_items(self.input.stream(true), process, accumulate)
    }

    /// Like `run`, for a command that also processes items that are not puzzles.
    pub fn run_items<T: Send>(
        &mut self,
        stream: impl Iterator<Item = InputItem> + Send,
        process: impl Fn(InputItem, &Limits) -> ItemResult<T> + Sync,
        mut accumulate: impl FnMut(T) + Send,
    ) -> Result<(), Failure> {
        let stream = self.with_dates(stream)?;
        let limits = self.limits.clone();
        let console = self.console;
        let work = |item: InputItem| {
            console.start();
            (item.is_puzzle(), process(item, &limits.started()))
        };
        let outcome = pipsmith::in_order(stream, &limits, work, |(is_puzzle, result)| {
            self.has_puzzles |= is_puzzle;
            self.handle_result(result, &mut accumulate)
        });
        self.ignore_closed_pipe(outcome)
    }

    /// Processes one item at a time, for a command that writes to the sink while it works.
    pub fn run_serially(
        &mut self,
        process: impl Fn(InputItem, &Limits, &mut Sink) -> ItemResult<()>,
    ) -> Result<(), Failure> {
        let outcome = self.with_dates(self.input.stream(true))?.try_for_each(|item| {
            self.console.start();
            self.has_puzzles |= item.is_puzzle();
            let result = process(item, &self.limits.started(), &mut self.sink);
            self.handle_result(result, drop)
        });
        self.ignore_closed_pipe(outcome)
    }

    /// If there were several results, says how many had each label. A count of 0 is shown only for the first label.
    pub fn write_summary(
        &mut self,
        plural_noun: &str,
        tally: &[(u64, &str)],
        renderer: TextRenderer,
    ) -> Result<(), Failure> {
        let total: u64 = tally.iter().map(|(count, _)| count).sum();
        if total <= 1 || self.is_pipe_closed {
            return Ok(());
        }
        let shown = tally.iter().enumerate().filter(|&(nth, &(count, _))| count > 0 || nth == 0);
        let parts: Vec<String> = shown.map(|(_, (count, label))| format!("{count} {label}")).collect();
        let summary = format!("{total} {plural_noun}: {}", parts.join(", "));
        if self.sink.writer().format() != Format::Text {
            self.console.note(&summary);
            return Ok(());
        }
        let written = self.sink.put(Piece::block(renderer.styled(Emphasis::Strong, &summary) + "\n"));
        self.ignore_closed_pipe(written)
    }

    /// Treats a closed pipe as success, so that the exit code still reflects the puzzles processed so far.
    fn ignore_closed_pipe(&mut self, outcome: Result<(), Failure>) -> Result<(), Failure> {
        self.is_pipe_closed |= outcome.as_ref().is_err_and(Failure::is_closed_pipe);
        if self.is_pipe_closed { Ok(()) } else { outcome }
    }

    fn handle_result<T>(&mut self, result: ItemResult<T>, accumulate: impl FnOnce(T)) -> Result<(), Failure> {
        match result {
            ItemResult::Warning(warning) => self.console.warn(&warning),
            ItemResult::Skipped(note) => self.console.note(&note),
            ItemResult::Failed(failure @ Failure::Write { .. }) => return Err(failure),
            ItemResult::Failed(failure) => {
                self.status = self.status.max(self.console.report_failure(&failure));
                self.errors += 1;
            }
            ItemResult::Done(outcome) => {
                self.status = self.status.max(outcome.status);
                accumulate(outcome.value);
                outcome.pieces.into_iter().try_for_each(|piece| self.sink.put(piece))?;
                outcome.notes.iter().for_each(|note| self.console.note(note));
                outcome.warnings.iter().for_each(|warning| self.console.warn(warning));
                self.console.advance(1);
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Status, Failure> {
        self.sink.finish_with_status(self.status, self.errors == 0 && self.has_puzzles)
    }
}
