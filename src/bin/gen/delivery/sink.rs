//! Writes a command's output to its destination, and decides whether the run went well enough to replace a file.

use std::path::Path;

use pipsmith::report::Results;
use pipsmith::write::{Caveat, Document, Intent, Piece};
use pipsmith::{Format, Writer};

use super::csv_buffer::CsvBuffer;
use super::days::DayOutput;
use super::guard::{self, Contents};
use super::staging::is_same_target;
use super::{ANALYSIS_FORMATS, Destination, OutputArgs, TABLE_FORMATS};
use crate::console::Console;
use crate::status::{Failure, Status};

/// Turns pieces of output into bytes.
enum Encoder {
    Document(Box<Document>),
    Days(Box<DayOutput>),
    CsvBuffer(CsvBuffer),
    /// The command writes a whole file of its own.
    WholeFile,
}

/// The output of one command. It takes one [`Piece`] at a time: a puzzle, a row or a block of text.
pub struct Sink<'a> {
    console: &'a Console,
    writer: Writer,
    encoder: Encoder,
    destination: Destination,
    /// Where a book's cover goes.
    cover: Option<Destination>,
    contents: Contents,
    on_terminal: bool,
    count: u64,
    /// Whether a puzzle was written without its hints, which makes the run unfinished.
    lacks_hints: bool,
}

impl<'a> Sink<'a> {
    fn open(
        output: &OutputArgs,
        writer: &Writer,
        contents: Contents,
        console: &'a Console,
    ) -> Result<Self, Failure> {
        let format = writer.format();
        if format.is_binary() && output.is_terminal() {
            return Err(Failure::Usage(format!("{format} is not for a terminal; name a file with -o")));
        }
        let (encoder, destination) = if format == Format::NytDay {
            DayOutput::open(output.path(), writer)
                .map(|(days, destination)| (Encoder::Days(Box::new(days)), destination))?
        } else {
            (Encoder::Document(Box::new(writer.document())), Destination::open(output.path())?)
        };
        if destination.path().is_some() {
            output.warn_of_extension(format, console);
        }
        let cover = writer.cover_path().map(|path| open_cover(path, output)).transpose()?;
        let on_terminal = output.is_terminal();
        let sink = Self {
            console,
            writer: writer.clone(),
            encoder,
            destination,
            cover,
            contents,
            on_terminal,
            count: 0,
            lacks_hints: false,
        };
        sink.check_known_inputs().map(|()| sink)
    }

    /// A sink for puzzles that are made in this run.
    pub fn for_new_puzzles(
        output: &OutputArgs,
        writer: &Writer,
        console: &'a Console,
    ) -> Result<Self, Failure> {
        Self::open(output, writer, Contents::Other, console)
    }

    /// A sink for puzzles that were read, and are changed only as `intent` says. The output may replace their input
    /// file.
    pub fn for_read_puzzles(
        output: &OutputArgs,
        writer: &Writer,
        intent: Intent,
        console: &'a Console,
    ) -> Result<Self, Failure> {
        let contents = if writer.format().reads_back() { Contents::Puzzles(intent) } else { Contents::Other };
        Self::open(output, writer, contents, console)
    }

    /// A sink for results about puzzles, in one of the `allowed` formats.
    pub fn for_results(
        output: &OutputArgs,
        allowed: &[Format],
        console: &'a Console,
    ) -> Result<Self, Failure> {
        Self::for_results_with_writer(output, &output.results_writer(allowed)?, console)
    }

    /// Like `for_results`, for a writer that the command has configured itself.
    pub fn for_results_with_writer(
        output: &OutputArgs,
        writer: &Writer,
        console: &'a Console,
    ) -> Result<Self, Failure> {
        Self::open(output, writer, Contents::Other, console)
    }

    /// A sink for a command whose results are a table.
    pub fn for_table(output: &OutputArgs, console: &'a Console) -> Result<Self, Failure> {
        Self::for_results(output, TABLE_FORMATS, console)
    }

    /// A sink for an analysis, which writes a table with `put`, or charts with `put_charts`.
    pub fn for_analysis(output: &OutputArgs, console: &'a Console) -> Result<Self, Failure> {
        let sink = Self::for_results(output, ANALYSIS_FORMATS, console)?;
        Ok(if TABLE_FORMATS.contains(&output.format()) {
            sink
        } else {
            Self { encoder: Encoder::WholeFile, ..sink }
        })
    }

    /// Whether the output is charts.
    pub fn takes_charts(&self) -> bool {
        matches!(self.encoder, Encoder::WholeFile)
    }

    /// Writes the charts of some results as the whole output.
    pub fn put_charts(&mut self, results: &Results) -> Result<(), Failure> {
        let bytes = match self.writer.format() {
            Format::Pdf => results.to_pdf(),
            Format::Svg => results.to_svg().map(String::into_bytes),
            _ => results.to_html().map(String::into_bytes),
        };
        self.count += 1;
        self.destination.write(&bytes.map_err(|error| Failure::Unfinished(error.to_string()))?)
    }

    /// The writer that makes the pieces for this sink.
    pub fn writer(&self) -> Writer {
        self.writer.clone()
    }

    /// Fails early, before any work, if the output is an input that the guard would refuse to replace. Only the inputs
    /// recorded so far are checked; `commit` checks again.
    pub fn check_known_inputs(&self) -> Result<(), Failure> {
        let file = self.destination.path().filter(|path| path.is_file());
        file.map_or(Ok(()), |path| guard::check_kind(path, self.contents).map(drop))
    }

    /// Fails if the output cannot take this many puzzles.
    pub fn validate(&self, count: u64) -> Result<(), Failure> {
        let format = self.writer.format();
        if format.holds_one() && count > 1 && self.destination.path().is_none() {
            return Err(Failure::Usage(format!(
                "{format} holds one puzzle; name a file with -o to get numbered files"
            )));
        }
        Ok(self.writer.validate_count(count)?)
    }

    /// Writes a piece.
    pub fn put(&mut self, piece: Piece) -> Result<(), Failure> {
        self.count += 1;
        for caveat in piece.caveats() {
            self.lacks_hints |= *caveat == Caveat::NoHints;
            warn_once_about(caveat, self.console);
        }
        if self.writer.format().holds_one() && self.count > 1 {
            self.validate(self.count)?;
            if let Destination::Files(staging) = &mut self.destination {
                staging.start_numbered_file()?;
            }
        }
        // Generated puzzles all have the same CSV columns, so only puzzles that were read need buffering.
        if self.count == 1 && piece.csv_row().is_some() && matches!(self.contents, Contents::Puzzles(_)) {
            self.encoder = Encoder::CsvBuffer(CsvBuffer::new()?);
        }
        let bytes = match &mut self.encoder {
            Encoder::Document(document) => document.push(piece)?,
            Encoder::WholeFile => return Err(Failure::Usage("a chart cannot hold rows".into())),
            Encoder::Days(days) => return days.put(piece, &mut self.destination, self.console),
            Encoder::CsvBuffer(rows) => {
                let mixed = || {
                    Failure::Usage("one table holds either puzzles or the solutions of cover problems".into())
                };
                return rows.add(piece.csv_row().ok_or_else(mixed)?);
            }
        };
        if self.on_terminal {
            self.console.suspend(|| self.destination.write(&bytes).and_then(|()| self.destination.flush()))
        } else {
            self.destination.write(&bytes)
        }
    }

    /// Completes the output of a run in which nothing failed.
    pub fn finish(self) -> Result<Status, Failure> {
        self.finish_with_status(Status::Done, true)
    }

    /// Completes the output, and returns the final status. An existing file is left unchanged if `is_complete` is
    /// false, or if the status is worse than `NotUnique`, as when a puzzle ran out of budget.
    pub fn finish_with_status(mut self, status: Status, is_complete: bool) -> Result<Status, Failure> {
        if let Encoder::Days(days) = &mut self.encoder {
            days.finish(&mut self.destination, self.console)?;
        }
        let status = status.max(if self.lacks_hints { Status::Unfinished } else { Status::Done });
        let is_complete = is_complete && status <= Status::NotUnique;
        if let Some(path) =
            self.destination.existing().or_else(|| self.cover.as_ref()?.existing()).filter(|_| !is_complete)
        {
            self.console
                .warn(&format!("{} was left as it was, since not every puzzle was finished", path.display()));
            return Ok(status);
        }
        if self.count == 0 && !(is_complete && self.writer.format().reads_back()) {
            return Ok(status);
        }
        match self.commit() {
            Err(failure) if !failure.is_closed_pipe() => Err(failure),
            _ => Ok(status),
        }
    }

    fn commit(self) -> Result<(), Failure> {
        let Self { encoder, mut destination, cover, contents, console, .. } = self;
        match encoder {
            Encoder::Document(document) => {
                let end = document.close()?;
                end.caveats.iter().for_each(|(_, caveat)| warn_once_about(caveat, console));
                destination.write(&end.bytes)?;
                destination.commit(contents)?;
                if let Some((mut destination, bytes)) = cover.zip(end.cover) {
                    destination.write(&bytes)?;
                    destination.commit(Contents::Other)?;
                }
                end.cover_size.iter().for_each(|size| console.note(&size.to_string()));
                Ok(())
            }
            Encoder::WholeFile => destination.commit(contents),
            Encoder::Days(days) => destination.commit(contents).map(|()| days.report_changes(console)),
            Encoder::CsvBuffer(mut rows) => {
                rows.write_to(&mut destination).and_then(|()| destination.commit(contents))
            }
        }
    }
}

/// Opens the file for a cover. Fails before any work if that would replace the book or an input.
fn open_cover(path: &Path, output: &OutputArgs) -> Result<Destination, Failure> {
    if output.path().is_some_and(|book| is_same_target(book, path)) {
        return Err(Failure::Usage("--cover and -o name the same file; give the cover its own".to_owned()));
    }
    guard::check_kind(path, Contents::Other)?;
    Destination::open(Some(path))
}

/// Warns once about a caveat that may apply to a whole batch. Commands report the other caveats themselves, with the
/// puzzle's name.
fn warn_once_about(caveat: &Caveat, console: &Console) {
    match caveat {
        Caveat::MissingCharacters(_) => console.warn_once(format!("{caveat}, with --font FILE")),
        Caveat::NoHints | Caveat::OneAnswerOfSeveral | Caveat::Unportable(_) | Caveat::Layout(_) => {
            console.warn_once(caveat.to_string())
        }
        _ => {}
    }
}
