//! Writes encoded results in order, with the headers, separators and file names that their format needs.

use std::path::{Path, PathBuf};

use pipsmith_output::play::Hint;
use pipsmith_output::{booklet, play, table};
use pipsmith_puzzles::Entry;
use pipsmith_puzzles::formats::RECORD_COLUMNS;

use super::{Destination, Format, OutputArgs, PresentationArgs};
use crate::console::Console;
use crate::status::Failure;

/// The most puzzles in a booklet or on a playable page, which are built in memory.
const LARGEST_COLLECTION: usize = 10_000;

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
    /// A puzzle for a booklet or a page, with its hints.
    Kept(Box<Entry>, Vec<Hint>),
}

pub struct Sink<'a> {
    console: &'a Console,
    format: Format,
    path: Option<PathBuf>,
    on_terminal: bool,
    presentation: PresentationArgs,
    destination: Destination,
    count: u64,
    after_block: bool,
    columns: Vec<String>,
    /// The first file, held until we know whether it needs a number.
    first_file: Option<Vec<u8>>,
    kept: (Vec<Entry>, Vec<Vec<Hint>>),
}

fn numbered(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number:03}"));
    path.extension().into_iter().for_each(|extension| name.extend([".".as_ref(), extension]));
    path.with_file_name(name)
}

impl<'a> Sink<'a> {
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
        Ok(Self {
            console,
            format,
            path: output.path().map(Path::to_owned),
            on_terminal: output.is_terminal(),
            presentation: presentation.clone(),
            destination: Destination::open(output.path())?,
            count: 0,
            after_block: false,
            columns: Vec::new(),
            first_file: None,
            kept: Default::default(),
        })
    }

    /// A sink for a command whose results are a table.
    pub fn for_table(output: &OutputArgs, console: &'a Console) -> Result<Self, Failure> {
        Self::new(output, output.format_among(Format::TABLES)?, &PresentationArgs::default(), console)
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Fails if the format cannot take this many puzzles.
    pub fn admit(&self, count: u64) -> Result<(), Failure> {
        let format = self.format.name();
        if self.format.is_collection() && count > LARGEST_COLLECTION as u64 {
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
            (Piece::File(bytes), _) => {
                self.admit(self.count)?;
                let files =
                    self.first_file.take().map(|bytes| (1, bytes)).into_iter().chain([(self.count, bytes)]);
                files.into_iter().try_for_each(|(n, bytes)| {
                    Destination::save(self.path.as_ref().map(|p| numbered(p, n)).as_deref(), &bytes)
                })
            }
            (Piece::Kept(entry, hints), _) => {
                self.kept.0.push(*entry);
                self.kept.1.push(hints);
                self.admit(self.count)
            }
        }
    }

    /// Completes the output. After an error, which `whole` denies, an existing file is left as it was.
    pub fn finish(mut self, whole: bool) -> Result<(), Failure> {
        let existing = self.path.as_ref().filter(|path| path.is_file());
        if let Some(path) = existing.filter(|_| !whole && self.count > 0) {
            self.console.warn(&format!("{} was left as it was, because of the errors above", path.display()));
        }
        let numbered_instead = self.format.holds_one() && self.first_file.is_none();
        let no_book = self.format.is_collection() && self.count == 0;
        if (!whole && (existing.is_some() || self.count == 0)) || numbered_instead || no_book {
            return Ok(());
        }
        let (title, (entries, hints)) = (self.presentation.title.clone(), &self.kept);
        let tail = match self.format {
            Format::Json => if self.count == 0 { "[]\n" } else { "\n]\n" }.into(),
            Format::Html => play::to_html(title.as_deref(), entries, hints)?.into_bytes(),
            Format::Pdf => {
                let mut options = booklet::Options::default();
                (options.title, options.paper, options.solutions) =
                    (title, self.presentation.paper, self.presentation.solutions);
                options.per_page = self.presentation.per_page.map(usize::from);
                booklet::to_pdf(entries, &options)?
            }
            _ => self.first_file.take().unwrap_or_default(),
        };
        self.destination.write(&tail)?;
        self.destination.commit()
    }
}
