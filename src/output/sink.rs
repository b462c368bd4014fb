//! Writes encoded results in order, with the headers, separators and file names that their format needs.

use std::path::{Path, PathBuf};

use pipsmith_output::play::Hint;
use pipsmith_output::table;
use pipsmith_puzzles::Entry;
use pipsmith_puzzles::formats::{MAX_INPUT_BYTES, RECORD_COLUMNS};

use super::collection::{Collection, LARGEST_COLLECTION};
use super::series::Series;
use super::{Destination, Format, OutputArgs, PresentationArgs};
use crate::console::Console;
use crate::input::would_read;
use crate::status::{Failure, Status};

/// One encoded result.
pub enum Piece {
    /// One line, without its end.
    Line(String),
    /// Whole lines, set off from their neighbours by blank ones.
    Block(String),
    /// A line of JSON, for `json`, `jsonl` or `csv`.
    Record(String),
    /// A puzzle as a line of CSV.
    PuzzleRow(String),
    /// A file of its own.
    File(Vec<u8>),
    /// A puzzle for a booklet or a page, with its hints unless the budget ran out before them.
    Kept(Box<Entry>, Option<Vec<Hint>>),
}

pub struct Sink<'a> {
    console: &'a Console,
    format: Format,
    /// Whether what is written are the puzzles themselves, in a form that can be read again.
    keeps_puzzles: bool,
    /// The file that is written, unless the output is a stream.
    path: Option<PathBuf>,
    on_terminal: bool,
    presentation: PresentationArgs,
    destination: Destination,
    count: u64,
    after_block: bool,
    columns: Vec<String>,
    /// The first file, held until we know whether it needs a number.
    first_file: Option<Vec<u8>>,
    series: Option<Series>,
    collection: Collection,
    lacks_hints: bool,
}

impl<'a> Sink<'a> {
    /// A sink for puzzles.
    pub fn new(
        output: &OutputArgs,
        format: Format,
        presentation: &PresentationArgs,
        console: &'a Console,
    ) -> Result<Self, Failure> {
        if matches!(format, Format::Png | Format::Pdf) && output.is_terminal() {
            return Err(Failure::Usage(format!(
                "{} is not for a terminal; name a file with -o",
                format.name()
            )));
        }
        let destination = Destination::open(output.path())?;
        if destination.is_file() {
            output.warn_of_extension(format, console);
        }
        Ok(Self {
            console,
            format,
            keeps_puzzles: format.reads_back(),
            path: output.path().filter(|_| destination.is_file()).map(Path::to_owned),
            on_terminal: output.is_terminal(),
            presentation: presentation.clone(),
            destination,
            count: 0,
            after_block: false,
            columns: Vec::new(),
            first_file: None,
            series: None,
            collection: Collection::default(),
            lacks_hints: false,
        })
    }

    /// A sink for results about puzzles, in one of the `allowed` formats.
    pub fn for_results(
        output: &OutputArgs,
        allowed: &[Format],
        console: &'a Console,
    ) -> Result<Self, Failure> {
        let sink = Self::new(output, output.format_among(allowed)?, &PresentationArgs::default(), console)?;
        Ok(Self { keeps_puzzles: false, ..sink })
    }

    /// A sink for a command whose results are a table.
    pub fn for_table(output: &OutputArgs, console: &'a Console) -> Result<Self, Failure> {
        Self::for_results(output, Format::TABLES, console)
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

    pub fn format(&self) -> Format {
        self.format
    }

    /// Fails if the format cannot take this many puzzles.
    pub fn admit(&self, count: u64) -> Result<(), Failure> {
        let format = self.format.name();
        if self.format.is_collection() && count > LARGEST_COLLECTION {
            Err(Failure::Usage(format!("the limit for one {format} file is {LARGEST_COLLECTION} puzzles")))
        } else if self.format.holds_one() && count > 1 && self.path.is_none() {
            Err(Failure::Usage(format!(
                "{format} holds one puzzle; name a file with -o to get numbered files"
            )))
        } else {
            Ok(())
        }
    }

    fn write(&mut self, parts: &[&str]) -> Result<(), Failure> {
        if self.keeps_puzzles && parts.iter().any(|part| part.len() as u64 > MAX_INPUT_BYTES) {
            self.console
                .warn_once("in this format the puzzle is too long for gen to read back; jsonl is shorter");
        }
        let Self { destination, on_terminal, .. } = self;
        let mut write_all = || {
            parts.iter().try_for_each(|part| destination.write(part.as_bytes()))?;
            if *on_terminal { destination.flush() } else { Ok(()) }
        };
        if *on_terminal { self.console.aside(write_all) } else { write_all() }
    }

    pub fn put(&mut self, piece: Piece) -> Result<(), Failure> {
        self.count += 1;
        let first = self.count == 1;
        let is_block = matches!(piece, Piece::Block(_));
        let gap = if (std::mem::replace(&mut self.after_block, is_block) || is_block) && !first {
            "\n"
        } else {
            ""
        };
        match (piece, self.format) {
            (Piece::Block(text), _) => self.write(&[gap, &text]),
            (Piece::Record(record), Format::Json) => {
                self.write(&[if first { "[\n" } else { ",\n" }, &record])
            }
            (Piece::Record(record), Format::Csv) => {
                if first {
                    self.columns = table::columns(&record);
                    self.write(&[&table::csv_line(&self.columns), "\n"])?;
                }
                self.write(&[&table::csv_row(&record, &self.columns), "\n"])
            }
            (Piece::PuzzleRow(row), _) if first => {
                self.write(&[&table::csv_line(RECORD_COLUMNS), "\n", &row, "\n"])
            }
            (Piece::Line(line) | Piece::Record(line) | Piece::PuzzleRow(line), _) => {
                self.write(&[gap, &line, "\n"])
            }
            (Piece::File(bytes), _) if first => {
                self.first_file = Some(bytes);
                Ok(())
            }
            (Piece::File(bytes), _) => self.put_numbered(&bytes),
            (Piece::Kept(entry, hints), _) => {
                if hints.is_none() {
                    self.lacks_hints = true;
                    self.console
                        .warn_once("the budget ran out before the hints, so a puzzle on the page has none");
                }
                self.collection.add(*entry, hints.unwrap_or_default());
                self.admit(self.count)
            }
        }
    }

    fn put_numbered(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.admit(self.count)?;
        if let (Some(first), Some(path)) = (self.first_file.take(), &self.path) {
            self.series.insert(Series::new(path)?).add(&first)?;
        }
        self.series.iter_mut().try_for_each(|series| series.add(bytes))
    }

    /// Completes the output of a run in which nothing failed.
    pub fn finish(self) -> Result<Status, Failure> {
        self.finish_after(Status::Done, 0)
    }

    /// Completes the output, and returns how the run went. If a puzzle gave an error or ran out of
    /// budget, an existing file is left as it was.
    pub fn finish_after(self, status: Status, errors: u64) -> Result<Status, Failure> {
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
        if self.count == 0 && !(whole && self.format.reads_back()) {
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
        let tail = match self.format {
            Format::Json => if self.count == 0 { "[]\n" } else { "\n]\n" }.into(),
            Format::Html => self.collection.to_html(&self.presentation)?,
            Format::Pdf => self.collection.to_pdf(&self.presentation)?,
            _ => self.first_file.take().unwrap_or_default(),
        };
        self.destination.write(&tail)?;
        self.destination.commit()
    }
}
