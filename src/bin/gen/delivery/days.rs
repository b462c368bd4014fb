//! Writes the `nyt-day` format. A day is merged into its existing file, which keeps the slots that are not replaced.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use pipsmith::write::{Day, DayBuilder, DayChange, DayFile, DayFileError, Piece, date_in_name};
use pipsmith::{Format, Writer};

use super::Destination;
use super::destination::is_folder_path;
use super::staging::{Staging, write_failure};
use crate::console::Console;
use crate::input::decode_to_utf8;
use crate::status::Failure;

enum Layout {
    /// One day on each line, written as soon as the day is complete.
    Stream,
    /// A file for each day, named by its date.
    Folder(PathBuf),
    /// One file, with the days that it will hold.
    File(PathBuf, DayFile),
}

pub struct DayOutput {
    builder: DayBuilder,
    layout: Layout,
    count: u64,
    /// The changes to days that already existed. They are reported once the files are in place.
    changes: Vec<DayChange>,
    /// Whether the note that today's date is the default has been printed.
    has_used_today: bool,
}

fn holds_one_day(path: &Path) -> bool {
    Format::of_path(path) == Some(Format::Json)
}

fn refusal(path: &Path, error: &DayFileError) -> Failure {
    let flag = if matches!(error, DayFileError::Filled(..)) { ", with --from" } else { "" };
    write_failure(path, io::Error::other(format!("{error}{flag}")))
}

/// Reads the days that a file already has. An unreadable file is an error: it may hold puzzles, so it must not be
/// overwritten.
fn existing_days(path: &Path) -> Result<DayFile, Failure> {
    let mut text = String::new();
    match File::open(path).and_then(|file| decode_to_utf8(file).read_to_string(&mut text)) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(write_failure(path, error)),
        _ => DayFile::parse(&text, holds_one_day(path)).map_err(|error| refusal(path, &error)),
    }
}

impl DayOutput {
    pub fn open(path: Option<&Path>, writer: &Writer) -> Result<(Self, Destination), Failure> {
        let folder = path.filter(|path| is_folder_path(path));
        let destination = match folder {
            Some(folder) => Destination::Files(Staging::for_folder(folder)?),
            None => Destination::open(path)?,
        };
        let layout = match (folder, destination.path()) {
            (Some(folder), _) => Layout::Folder(folder.to_owned()),
            (None, Some(file)) => Layout::File(file.to_owned(), existing_days(file)?),
            (None, None) => Layout::Stream,
        };
        let builder = writer.day_builder();
        Ok((Self { builder, layout, count: 0, changes: Vec::new(), has_used_today: false }, destination))
    }

    pub fn put(
        &mut self,
        piece: Piece,
        destination: &mut Destination,
        console: &Console,
    ) -> Result<(), Failure> {
        self.builder.add(piece)?.map_or(Ok(()), |day| self.write(&day, destination, console))
    }

    fn write(&mut self, day: &Day, destination: &mut Destination, console: &Console) -> Result<(), Failure> {
        self.count += 1;
        if !day.is_date_given && !std::mem::replace(&mut self.has_used_today, true) {
            console.note(&format!(
                "no date was given, so the first day is today, {}; --from gives another",
                day.date
            ));
        }
        match (&mut self.layout, destination) {
            (Layout::File(path, _), _) if self.count > 1 && holds_one_day(path) => Err(Failure::Usage(
                "a .json file holds one day; name a folder, as in -o days/, or a .jsonl file".to_owned(),
            )),
            (Layout::File(path, file), _) => {
                let named = path.file_stem().and_then(|name| date_in_name(name.to_str()?).ok()?);
                if holds_one_day(path) && named.is_some_and(|named| named != day.date) {
                    console.warn(&format!("{} gets the day {}, despite its name", path.display(), day.date));
                }
                self.changes.extend(file.add(day).map_err(|error| refusal(path, &error))?);
                Ok(())
            }
            (Layout::Folder(folder), Destination::Files(staging)) => {
                let path = folder.join(format!("{}.json", day.date));
                let mut file = existing_days(&path)?;
                self.changes.extend(file.add(day).map_err(|error| refusal(&path, &error))?);
                staging.start_file(path)?;
                staging.write(file.to_string().as_bytes())
            }
            (_, stream) => {
                let mut file = DayFile::default();
                file.add(day).map_err(|error| Failure::Usage(error.to_string()))?;
                stream.write(file.to_string().as_bytes())
            }
        }
    }

    /// Writes the remaining days and, for a single output file, its buffered content.
    pub fn finish(&mut self, destination: &mut Destination, console: &Console) -> Result<(), Failure> {
        self.builder.finish().iter().try_for_each(|day| self.write(day, destination, console))?;
        match &self.layout {
            Layout::File(_, file) => destination.write(file.to_string().as_bytes()),
            _ => Ok(()),
        }
    }

    /// Reports the changes to existing days. A replaced puzzle is a warning, so that `--quiet` does not hide it.
    pub fn report_changes(&self, console: &Console) {
        for change in &self.changes {
            match change {
                DayChange::Replaced(..) => console.warn(&change.to_string()),
                DayChange::Kept(..) => console.note(&change.to_string()),
            }
        }
    }
}
