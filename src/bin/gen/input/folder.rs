//! The puzzles in a folder. Files of other things are passed over with a note; broken puzzles are errors.

use std::iter::once;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::file::PuzzleFile;
use super::opened::{self, Purpose};
use super::text::unreadable;
use super::{Found, Reading, Stream};
use crate::status::Failure;

/// Files that are not even opened.
const NOT_PUZZLES: &[&str] = &[
    "md", "svg", "png", "jpg", "jpeg", "gif", "pdf", "zip", "gz", "py", "rs", "js", "sh", "toml", "ipynb",
    "smt2", "mzn",
];
/// Files that are meant as puzzles, whatever is in them.
const ONLY_PUZZLES: &[&str] = &["pips", "net", "sgtp", "task", "nyt", "hexapipes"];

/// What a file gives as a member of a folder, or `None` if it is no puzzle file.
fn member(path: &Path, reading: Reading) -> Option<Stream> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    // A link that leads nowhere may have led to a puzzle, so opening it is left to fail.
    if NOT_PUZZLES.contains(&&*extension) || (path.exists() && !path.is_file()) {
        return None;
    }
    match PuzzleFile::open(path, reading) {
        Ok(mut file) => {
            let is_input = ONLY_PUZZLES.contains(&&*extension) || file.holds_puzzles();
            is_input.then(|| {
                opened::record(path, Purpose::Puzzles);
                Box::new(file) as _
            })
        }
        Err(failure) => Some(Box::new(once(Found::Bad(failure)))),
    }
}

fn visit(entry: walkdir::Result<DirEntry>, reading: Reading) -> Stream {
    let found = match entry {
        Ok(entry) if entry.file_type().is_dir() || entry.depth() == 0 => return Box::new(std::iter::empty()),
        Ok(entry) => match member(entry.path(), reading) {
            Some(stream) => return stream,
            None => Found::Skipped(format!("{}: not a puzzle file, passed over", entry.path().display())),
        },
        Err(error) => {
            let path = error.path().map(Path::to_owned).unwrap_or_default();
            Found::Bad(unreadable(
                &path,
                error.into_io_error().unwrap_or_else(|| std::io::Error::other("a loop of links")),
            ))
        }
    };
    Box::new(once(found))
}

pub fn stream(path: &Path, reading: Reading) -> Stream {
    let shown =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(shown);
    let mut found = walk.flat_map(move |entry| visit(entry, reading));
    // A folder with no puzzle in it would otherwise pass for one whose puzzles are all unique.
    let mut barren =
        Some(Failure::Usage("no puzzle found in this folder".into()).of(&path.to_string_lossy()));
    Box::new(std::iter::from_fn(move || {
        let next = found.next().or_else(|| barren.take().map(Found::Bad))?;
        barren.take_if(|_| !matches!(next, Found::Skipped(_)));
        Some(next)
    }))
}
