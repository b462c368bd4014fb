//! Turns the INPUT arguments into one stream of named puzzles.

mod file;
mod folder;
mod text;

use std::io::{self, ErrorKind};
use std::iter::once;
use std::path::{Path, PathBuf};

use clap::Args;
use pipsmith_puzzles::formats::{Item, Reader};
use pipsmith_puzzles::{Entry, Puzzle, pipes};
use pipsmith_solvers::{Budget, Options, Verdict};
use same_file::Handle;
pub use text::{open_text, read_text, unreadable};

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

/// A puzzle, and what to call it.
pub struct Named {
    pub name: String,
    pub entry: Box<Entry>,
}

fn wrapped(board: &pipes::Board) -> Result<pipes::Board, pipes::BoardError> {
    let mut wrapped = pipes::Board::new(board.layout().with_wrap(true), board.tiles().to_vec())?;
    board.walls().try_for_each(|(cell, side)| wrapped.add_wall(cell, side))?;
    Ok(wrapped)
}

impl Named {
    /// What to add when the puzzle turns out to have no solution, unless wrapping cannot give it one.
    pub fn wrap_hint(&self, budget: Budget) -> Option<&'static str> {
        /// Enough to solve a wrapped board of any size that is published, and too few to be waited for.
        const NODES: u64 = 200_000;
        let Puzzle::Pipes(board, _) = &self.entry.puzzle else { return None };
        if !self.entry.wrap_assumed || board.layout().wraps() {
            return None;
        }
        let options = Options::default().with_budget(budget.start(NODES).share(NODES));
        let verdict = pipsmith_solvers::pipes::solve(&wrapped(board).ok()?, 1, &options).verdict();
        (verdict != Verdict::None)
            .then_some("its format does not say whether it wraps: if it does, pass --wrap")
    }
}

pub enum Found {
    Puzzle(Named),
    /// The name and text of an exact cover problem.
    Cover(String, String),
    /// A doubt about the next puzzle, or about the file.
    Warning(String),
    /// Something that is passed over, with a note.
    Skipped(String),
    Bad(Failure),
}

type Stream = Box<dyn Iterator<Item = Found> + Send>;

impl InputArgs {
    pub fn stream(&self) -> impl Iterator<Item = Found> + Send + '_ {
        self.inputs.iter().flat_map(|path| -> Stream {
            match path.metadata() {
                Ok(metadata) if metadata.is_dir() => folder::stream(path, self.wrap),
                Err(error) if path != Path::new("-") => typed(&path.to_string_lossy(), error, self.wrap),
                _ => match PuzzleFile::open(path, self.wrap) {
                    Ok(file) => Box::new(file),
                    Err(failure) => Box::new(once(Found::Bad(failure))),
                },
            }
        })
    }
}

/// Whether reading these inputs would read puzzles from `file`, under whatever name.
pub fn would_read(inputs: &[PathBuf], file: &Path) -> bool {
    let (Ok(real_path), Ok(handle)) = (file.canonicalize(), Handle::from_path(file)) else { return false };
    inputs.iter().any(|input| {
        if input == Path::new("-") {
            Handle::stdin().is_ok_and(|stdin| stdin == handle)
        } else if input.is_dir() {
            input.canonicalize().is_ok_and(|folder| real_path.starts_with(folder))
                && folder::member(file, false).is_some()
        } else {
            input.is_file() && Handle::from_path(input).is_ok_and(|input| input == handle)
        }
    })
}

/// Reads an argument that names no file.
fn typed(text: &str, as_path: io::Error, wrap: bool) -> Stream {
    let name = match text.char_indices().nth(100) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    };
    let is_link = text.contains("://") || text.contains('#');
    let is_file_name = !text.contains([':', '#', '%', '{', '\n']) && text.contains(['.', '/']);
    let mut found = Vec::new();
    for item in Reader::new(text.as_bytes()).assume_wrap(wrap) {
        let message = match item {
            Ok(Item::Puzzle { entry, warnings, .. }) => {
                found.extend(warnings.iter().map(|warning| Found::Warning(format!("{name}: {warning}"))));
                found.push(Found::Puzzle(Named { name: entry.name.clone().unwrap_or(name.clone()), entry }));
                continue;
            }
            Err(error) if !is_file_name && (is_link || !error.problem.is_foreign()) => {
                error.problem.to_string()
            }
            _ if matches!(as_path.kind(), ErrorKind::PermissionDenied) => {
                pipsmith_puzzles::system_reason(&as_path)
            }
            _ if is_file_name => "no such file or folder".to_owned(),
            _ => "no such file or folder; nor is it a Net ID such as 3x2:6a1ca8, or a task string".to_owned(),
        };
        found.push(Found::Bad(Failure::Usage(message).of(&name)));
    }
    Box::new(found.into_iter())
}
