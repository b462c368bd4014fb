//! Reads the puzzles in a folder. Other files are skipped with a note, but a broken puzzle is an error.

use std::iter::once;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::file::PuzzleFile;
use super::registry::{self, Purpose};
use super::text::read_failure;
use super::{InputItem, ItemStream, ReaderSettings};
use crate::status::Failure;

/// Files with these extensions are skipped without being opened.
const SKIPPED_EXTENSIONS: &[&str] = &[
    "md", "svg", "png", "jpg", "jpeg", "gif", "pdf", "zip", "gz", "py", "rs", "js", "sh", "toml", "ipynb",
    "smt2", "mzn",
];
/// Files with these extensions always count as puzzle files, so unreadable content is an error.
const PUZZLE_EXTENSIONS: &[&str] = &["pips", "net", "sgtp", "task", "nyt", "hexapipes"];

/// The items of one file in a folder, or `None` if it is not a puzzle file.
fn open_puzzle_file(path: &Path, options: ReaderSettings) -> Option<ItemStream> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    // A dangling symbolic link may have pointed to a puzzle, so it is not skipped: opening it reports the error.
    if SKIPPED_EXTENSIONS.contains(&&*extension) || (path.exists() && !path.is_file()) {
        return None;
    }
    match PuzzleFile::open(path, options) {
        Ok(mut file) => {
            let is_input = PUZZLE_EXTENSIONS.contains(&&*extension) || file.holds_puzzles();
            is_input.then(|| {
                registry::record(path, Purpose::Puzzles);
                Box::new(file) as _
            })
        }
        Err(failure) => Some(Box::new(once(InputItem::Failed(failure)))),
    }
}

fn visit(entry: walkdir::Result<DirEntry>, options: ReaderSettings) -> ItemStream {
    let item = match entry {
        Ok(entry) if entry.file_type().is_dir() || entry.depth() == 0 => return Box::new(std::iter::empty()),
        Ok(entry) => match open_puzzle_file(entry.path(), options) {
            Some(stream) => return stream,
            None => InputItem::Skipped(format!("{}: not a puzzle file, skipped", entry.path().display())),
        },
        Err(error) => {
            let path = error.path().map(Path::to_owned).unwrap_or_default();
            InputItem::Failed(read_failure(
                &path,
                error.into_io_error().unwrap_or_else(|| std::io::Error::other("a loop of links")),
            ))
        }
    };
    Box::new(once(item))
}

pub fn stream(path: &Path, options: ReaderSettings) -> ItemStream {
    let is_visible =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible);
    let mut items = walk.flat_map(move |entry| visit(entry, options));
    // A folder with no puzzle is an error. Otherwise its exit code would say that all its puzzles are unique.
    let mut no_puzzle_error =
        Some(Failure::Usage("no puzzle found in this folder".into()).context(&path.to_string_lossy()));
    Box::new(std::iter::from_fn(move || {
        let next = items.next().or_else(|| no_puzzle_error.take().map(InputItem::Failed))?;
        no_puzzle_error.take_if(|_| !matches!(next, InputItem::Skipped(_)));
        Some(next)
    }))
}
