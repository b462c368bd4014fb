//! Turns the INPUT arguments into one stream of named puzzles.

mod file;
mod folder;
mod registry;
mod shape;
mod text;

use std::io::{self, BufRead, ErrorKind};
use std::iter::once;
use std::path::{Path, PathBuf};

use clap::Args;
use pipsmith::options::ReadOptions;
use pipsmith::{CoverProblem, Item, Limits, Puzzle, Reader};
use pipsmith_puzzles::system_reason;
pub use registry::{Purpose, purpose_of};
pub use shape::shape_from_file;
pub use text::{decode_to_utf8, open_text, read_bytes, read_failure, read_text};

use self::file::PuzzleFile;
use crate::status::Failure;

#[derive(Args)]
pub struct InputArgs {
    /// A file, a folder, - for standard input, or a Net ID, link or task string
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub options: ReadOptions,
}

/// How every input is read.
#[derive(Clone, Copy)]
struct ReaderSettings {
    options: ReadOptions,
    titles: bool,
}

impl ReaderSettings {
    fn reader<R: BufRead>(self, source: R) -> Reader<R> {
        self.options.reader(source).titles(self.titles)
    }
}

/// A puzzle, with the name that results and messages use for it.
pub struct NamedPuzzle {
    pub name: String,
    pub puzzle: Puzzle,
}

impl NamedPuzzle {
    /// For a puzzle with no solution: advice to pass `--wrap`, or `None` if wrapping cannot give it a solution.
    pub fn wrap_hint(&self, limits: &Limits) -> Option<&'static str> {
        let hint = "its format does not say whether it wraps: if it does, pass --wrap";
        self.puzzle.may_need_wrap(limits).then_some(hint)
    }
}

/// One item of the input stream: a puzzle, or something to report in its place.
pub enum InputItem {
    Puzzle(NamedPuzzle),
    /// An exact cover problem, with its name.
    Cover(String, CoverProblem),
    /// The name of a slot that holds no puzzle.
    EmptySlot(String),
    /// A file's name, and why part of that file could not be read as a puzzle.
    Unreadable(String, pipsmith::Error),
    /// A warning about the next puzzle, or about the file.
    Warning(String),
    /// A note about a file that was skipped.
    Skipped(String),
    /// An input that cannot be read at all.
    Failed(Failure),
}

impl InputItem {
    /// Whether this item is a puzzle or an exact cover problem.
    pub fn is_puzzle(&self) -> bool {
        matches!(self, Self::Puzzle(_) | Self::Cover(..))
    }
}

type ItemStream = Box<dyn Iterator<Item = InputItem> + Send>;

impl InputArgs {
    /// Inputs for a command that has a `--wrap` of its own.
    pub fn new(inputs: Vec<PathBuf>, wrap: bool) -> Self {
        let mut options = ReadOptions::default();
        options.wrap = wrap;
        Self { inputs, options }
    }

    /// Streams the items of all inputs. With `titles`, a line of other text may be taken for a puzzle's title.
    /// Without, each such line is reported as unreadable.
    pub fn stream(&self, titles: bool) -> impl Iterator<Item = InputItem> + Send + '_ {
        // Files are opened lazily, but all are recorded now, so that an output that would destroy one of them is
        // refused before any work.
        self.inputs.iter().for_each(|path| registry::record(path, Purpose::Puzzles));
        let options = ReaderSettings { options: self.options, titles };
        self.inputs.iter().flat_map(move |path| -> ItemStream {
            match path.metadata() {
                Ok(metadata) if metadata.is_dir() => folder::stream(path, options),
                Err(error) if path != Path::new("-") => parse_inline(&path.to_string_lossy(), error, options),
                _ => match PuzzleFile::open(path, options) {
                    Ok(file) => Box::new(file),
                    Err(failure) => Box::new(once(InputItem::Failed(failure))),
                },
            }
        })
    }
}

/// Parses an argument that names no file as a puzzle. `path_error` says why it could not be used as a path.
fn parse_inline(text: &str, path_error: io::Error, options: ReaderSettings) -> ItemStream {
    let name = match text.char_indices().nth(100) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    };
    let is_link = text.contains("://") || text.contains('#');
    let is_file_name = Path::new(text).is_absolute()
        || (!text.contains([':', '#', '%', '{', '\n'])
            && (text.contains('.') || text.contains(std::path::is_separator)));
    let mut items = Vec::new();
    for item in options.reader(text.as_bytes()) {
        let message = match item {
            Ok(Item::Puzzle { puzzle, .. }) => {
                items.extend(
                    puzzle.warnings().iter().map(|warning| InputItem::Warning(format!("{name}: {warning}"))),
                );
                items.push(InputItem::Puzzle(NamedPuzzle {
                    name: puzzle.name().unwrap_or(&name).to_owned(),
                    puzzle,
                }));
                continue;
            }
            Err(error) if !is_file_name && (is_link || error.kind() != pipsmith::ErrorKind::NotAPuzzle) => {
                error.message().to_owned()
            }
            _ if matches!(path_error.kind(), ErrorKind::PermissionDenied) => system_reason(&path_error),
            _ if is_file_name => "no such file or folder".to_owned(),
            _ => "no such file or folder; nor is it a Net ID such as 3x2:6a1ca8, or a task string".to_owned(),
        };
        items.push(InputItem::Failed(Failure::Usage(message).context(&name)));
    }
    Box::new(items.into_iter())
}
