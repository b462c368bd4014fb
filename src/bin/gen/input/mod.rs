//! Turns the INPUT arguments into one stream of named puzzles.

mod file;
mod folder;
mod opened;
mod shape;
mod text;

use std::io::{self, BufRead, ErrorKind};
use std::iter::once;
use std::path::{Path, PathBuf};

use clap::Args;
pub use opened::{Purpose, purpose_of};
use pipsmith::wording::system_reason;
use pipsmith::{CoverProblem, Item, Limits, Puzzle, Reader};
pub use shape::any_shape;
pub use text::{decoded, open_text, read_bytes, read_text, unreadable};

use self::file::PuzzleFile;
use crate::status::Failure;

#[derive(Args)]
pub struct InputArgs {
    /// A file, a folder, - for standard input, or a Net ID, link or task string
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<PathBuf>,
    /// Boards wrap if their format does not say
    #[arg(long)]
    wrap: bool,
}

/// How every input is read.
#[derive(Clone, Copy)]
struct Reading {
    wrap: bool,
    titles: bool,
}

impl Reading {
    fn reader<R: BufRead>(self, source: R) -> Reader<R> {
        Reader::new(source).wrap(self.wrap).titles(self.titles)
    }
}

/// A puzzle, and what to call it.
pub struct Named {
    pub name: String,
    pub puzzle: Puzzle,
}

impl Named {
    /// What to add when the puzzle turns out to have no solution, unless wrapping cannot give it one.
    pub fn wrap_hint(&self, limits: &Limits) -> Option<&'static str> {
        let hint = "its format does not say whether it wraps: if it does, pass --wrap";
        self.puzzle.may_need_wrap(limits).then_some(hint)
    }
}

pub enum Found {
    Puzzle(Named),
    /// An exact cover problem, and what to call it.
    Cover(String, CoverProblem),
    /// The name of a place in a list that holds no puzzle.
    EmptySlot(String),
    /// A file's name, and why something in it is no puzzle.
    Unreadable(String, pipsmith::Error),
    /// A doubt about the next puzzle, or about the file.
    Warning(String),
    /// A file that is passed over, with a note.
    Skipped(String),
    /// An input that cannot be read at all.
    Bad(Failure),
}

impl Found {
    /// Whether it is a puzzle or an exact cover problem.
    pub fn is_puzzle(&self) -> bool {
        matches!(self, Self::Puzzle(_) | Self::Cover(..))
    }
}

type Stream = Box<dyn Iterator<Item = Found> + Send>;

impl InputArgs {
    /// Everything in the inputs. Without `titles`, each line of other text is unreadable.
    pub fn stream(&self, titles: bool) -> impl Iterator<Item = Found> + Send + '_ {
        // The files are opened one by one, but an output that would destroy one is refused before any work.
        self.inputs.iter().for_each(|path| opened::record(path, Purpose::Puzzles));
        let reading = Reading { wrap: self.wrap, titles };
        self.inputs.iter().flat_map(move |path| -> Stream {
            match path.metadata() {
                Ok(metadata) if metadata.is_dir() => folder::stream(path, reading),
                Err(error) if path != Path::new("-") => typed(&path.to_string_lossy(), error, reading),
                _ => match PuzzleFile::open(path, reading) {
                    Ok(file) => Box::new(file),
                    Err(failure) => Box::new(once(Found::Bad(failure))),
                },
            }
        })
    }
}

/// Reads an argument that names no file.
fn typed(text: &str, as_path: io::Error, reading: Reading) -> Stream {
    let name = match text.char_indices().nth(100) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    };
    let is_link = text.contains("://") || text.contains('#');
    let is_file_name = !text.contains([':', '#', '%', '{', '\n']) && text.contains(['.', '/']);
    let mut found = Vec::new();
    for item in reading.reader(text.as_bytes()) {
        let message = match item {
            Ok(Item::Puzzle { puzzle, .. }) => {
                found.extend(
                    puzzle.warnings().iter().map(|warning| Found::Warning(format!("{name}: {warning}"))),
                );
                found.push(Found::Puzzle(Named { name: puzzle.name().unwrap_or(&name).to_owned(), puzzle }));
                continue;
            }
            Err(error) if !is_file_name && (is_link || error.kind() != pipsmith::ErrorKind::NotAPuzzle) => {
                error.message().to_owned()
            }
            _ if matches!(as_path.kind(), ErrorKind::PermissionDenied) => system_reason(&as_path),
            _ if is_file_name => "no such file or folder".to_owned(),
            _ => "no such file or folder; nor is it a Net ID such as 3x2:6a1ca8, or a task string".to_owned(),
        };
        found.push(Found::Bad(Failure::Usage(message).of(&name)));
    }
    Box::new(found.into_iter())
}
