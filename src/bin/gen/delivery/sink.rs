//! Takes a command's pieces to their file, and decides whether that file may replace what is there.

use std::path::{Path, PathBuf};

use pipsmith::write::{Caveat, Document, Piece};
use pipsmith::{Format, Writer};

use super::series::Series;
use super::{Destination, OutputArgs, TABLES};
use crate::console::Console;
use crate::input::would_read;
use crate::status::{Failure, Status};

pub struct Sink<'a> {
    console: &'a Console,
    writer: Writer,
    document: Document,
    destination: Destination,
    /// Whether what is written are the puzzles themselves, in a form that can be read again.
    keeps_puzzles: bool,
    /// The file that is written, unless the output is a stream.
    path: Option<PathBuf>,
    on_terminal: bool,
    count: u64,
    /// In a format that holds one puzzle: the first file, until we know whether it needs a number.
    first_file: Vec<u8>,
    series: Option<Series>,
    lacks_hints: bool,
}

impl<'a> Sink<'a> {
    /// A sink for puzzles.
    pub fn new(output: &OutputArgs, writer: &Writer, console: &'a Console) -> Result<Self, Failure> {
        let format = writer.format();
        if format.is_binary() && output.is_terminal() {
            return Err(Failure::Usage(format!("{format} is not for a terminal; name a file with -o")));
        }
        let series = output.folder_of_days().map(Series::in_folder).transpose()?;
        let destination = Destination::open(output.path().filter(|_| series.is_none()))?;
        if destination.is_file() {
            output.warn_of_extension(format, console);
        }
        Ok(Self {
            console,
            writer: writer.clone(),
            document: writer.document(),
            keeps_puzzles: format.reads_back(),
            path: output.path().filter(|_| destination.is_file()).map(Path::to_owned),
            on_terminal: output.is_terminal(),
            destination,
            count: 0,
            first_file: Vec::new(),
            series,
            lacks_hints: false,
        })
    }

    /// A sink for results about puzzles, in one of the `allowed` formats.
    pub fn for_results(
        output: &OutputArgs,
        allowed: &[Format],
        console: &'a Console,
    ) -> Result<Self, Failure> {
        Self::for_results_by(output, &output.writer_among(allowed)?, console)
    }

    /// The same, with a writer that has options of its own.
    pub fn for_results_by(
        output: &OutputArgs,
        writer: &Writer,
        console: &'a Console,
    ) -> Result<Self, Failure> {
        Ok(Self { keeps_puzzles: false, ..Self::new(output, writer, console)? })
    }

    /// A sink for a command whose results are a table.
    pub fn for_table(output: &OutputArgs, console: &'a Console) -> Result<Self, Failure> {
        Self::for_results(output, TABLES, console)
    }

    /// The writer whose pieces it takes.
    pub fn writer(&self) -> Writer {
        self.writer.clone()
    }

    /// Fails if the output would take the place of an input, and its puzzles would be lost.
    pub fn spare_puzzles(&self, inputs: &[PathBuf]) -> Result<(), Failure> {
        if self.keeps_puzzles { Ok(()) } else { self.spare(inputs) }
    }

    /// Fails if the output would take the place of an input.
    pub fn spare(&self, inputs: &[PathBuf]) -> Result<(), Failure> {
        match self.path.as_ref().filter(|path| would_read(inputs, path)) {
            Some(path) => Err(Failure::Usage(format!(
                "{} is also an input, which the output would destroy; give -o another name",
                path.display()
            ))),
            None => Ok(()),
        }
    }

    /// Fails if the output cannot take this many puzzles.
    pub fn admit(&self, count: u64) -> Result<(), Failure> {
        let format = self.writer.format();
        if format.holds_one() && count > 1 && self.path.is_none() {
            return Err(Failure::Usage(format!(
                "{format} holds one puzzle; name a file with -o to get numbered files"
            )));
        }
        Ok(self.writer.admit_count(count)?)
    }

    /// Writes a piece.
    pub fn put(&mut self, piece: Piece) -> Result<(), Failure> {
        self.count += 1;
        for caveat in piece.caveats() {
            self.lacks_hints |= *caveat == Caveat::NoHints;
            tell_once(caveat, self.console);
        }
        let bytes = self.document.push(piece)?;
        if self.writer.format().holds_one() {
            self.put_file(bytes)
        } else if let Some(days) = &mut self.series {
            days.add_day(&bytes, self.console)
        } else if self.is_second_day_in_one_file(&bytes) {
            Err(Failure::Usage(
                "a .json file holds one day; name a folder, as in -o days/, or a .jsonl file".to_owned(),
            ))
        } else if self.on_terminal {
            self.console.aside(|| self.destination.write(&bytes).and_then(|()| self.destination.flush()))
        } else {
            self.destination.write(&bytes)
        }
    }

    /// A day is closed, and so has bytes, only when the next begins.
    fn is_second_day_in_one_file(&self, bytes: &[u8]) -> bool {
        let is_json = self.path.as_ref().and_then(Format::of_path) == Some(Format::Json);
        self.writer.format() == Format::NytDay && is_json && !bytes.is_empty()
    }

    fn put_file(&mut self, bytes: Vec<u8>) -> Result<(), Failure> {
        self.admit(self.count)?;
        if self.count == 1 {
            self.first_file = bytes;
            return Ok(());
        }
        if let (None, Some(path)) = (&self.series, &self.path) {
            self.series.insert(Series::new(path)?).add_numbered(&std::mem::take(&mut self.first_file))?;
        }
        self.series.iter_mut().try_for_each(|series| series.add_numbered(&bytes))
    }

    /// Completes the output of a run in which nothing failed.
    pub fn finish(self) -> Result<Status, Failure> {
        self.finish_after(Status::Done, 0)
    }

    /// Completes the output, and returns how the run went. If a puzzle gave an error or ran out of
    /// budget, an existing file is left as it was.
    pub fn finish_after(mut self, status: Status, errors: u64) -> Result<Status, Failure> {
        if let Some(days) = self.series.as_mut().filter(|_| self.writer.format() == Format::NytDay) {
            let last = std::mem::replace(&mut self.document, self.writer.document()).finish()?;
            days.add_day(&last, self.console)?;
        }
        let status = status.max(if self.lacks_hints { Status::Unfinished } else { Status::Done });
        let whole = errors == 0 && status <= Status::NotUnique;
        let existing = match &self.series {
            Some(series) => series.existing(),
            None => self.path.clone().filter(|path| path.exists()),
        };
        if let Some(path) = existing.filter(|_| !whole) {
            self.console
                .warn(&format!("{} was left as it was, since not every puzzle went through", path.display()));
            return Ok(status);
        }
        if self.count == 0 && !(whole && self.writer.format().reads_back()) {
            return Ok(status);
        }
        match self.commit() {
            Err(failure) if !failure.is_closed_pipe() => Err(failure),
            _ => Ok(status),
        }
    }

    fn commit(mut self) -> Result<(), Failure> {
        if let Some(series) = self.series {
            return series.commit();
        }
        self.destination.write(&self.first_file)?;
        let end = self.document.close()?;
        end.caveats.iter().for_each(|(_, caveat)| tell_once(caveat, self.console));
        self.destination.write(&end.bytes)?;
        self.destination.commit()
    }
}

/// Tells a caveat that may be true of a whole batch. The others are told by a command, with the puzzle's name.
fn tell_once(caveat: &Caveat, console: &Console) {
    match caveat {
        Caveat::MissingCharacters(_) => console.warn_once(format!("{caveat}, with --font FILE")),
        Caveat::NoHints | Caveat::OneAnswerOfSeveral | Caveat::Unportable(_) | Caveat::Layout(_) => {
            console.warn_once(caveat.to_string())
        }
        _ => {}
    }
}
