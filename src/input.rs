//! Turns the INPUT arguments into one stream of named puzzles.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufReader, Cursor, Read};
use std::iter::once;
use std::path::Path;

use clap::Args;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use pipsmith_puzzles::formats::{Item, MAX_INPUT_BYTES, Problem, ReadError, Reader};
use pipsmith_puzzles::{Entry, Puzzle};

use crate::status::Failure;

/// Files in a folder that are not even opened.
const NOT_PUZZLES: &[&str] = &[
    "md", "html", "htm", "svg", "png", "jpg", "jpeg", "gif", "pdf", "zip", "gz", "py", "rs", "js", "sh",
    "toml", "ipynb", "smt2", "mzn",
];

#[derive(Args)]
pub struct InputArgs {
    /// A file, a folder, - for standard input, or a Net ID, URL or task string
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<OsString>,
    /// Boards wrap if their format does not say
    #[arg(long)]
    wrap: bool,
}

/// A puzzle, and what to call it.
pub struct Named {
    pub name: String,
    pub entry: Box<Entry>,
}

impl Named {
    /// What to add when the puzzle turns out to have no solution.
    pub fn wrap_hint(&self) -> Option<&'static str> {
        let unwrapped = matches!(&self.entry.puzzle, Puzzle::Pipes(board, _) if !board.layout().wraps());
        (self.entry.wrap_assumed && unwrapped)
            .then_some("its format does not say whether it wraps: if it does, pass --wrap")
    }
}

pub enum Found {
    Puzzle(Named),
    /// The name and text of an exact cover problem.
    Cover(String, String),
    /// Something that is passed over, with a note.
    Skipped(String),
    Bad(Failure),
}

type Stream = Box<dyn Iterator<Item = Found> + Send>;

/// Bytes as UTF-8, from UTF-16 too if a byte-order mark says so.
fn decoded<R: Read>(bytes: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(bytes)
}

fn open(path: &Path) -> Result<Box<dyn Read + Send>, Failure> {
    if path == Path::new("-") {
        return Ok(Box::new(decoded(std::io::stdin())));
    }
    let refuse = |problem: Problem| Failure::Usage(problem.to_string()).of(&path.to_string_lossy());
    let file = File::open(path).map_err(|error| refuse(error.into()))?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_INPUT_BYTES) {
        return Err(refuse(Problem::TooLarge));
    }
    Ok(Box::new(decoded(file)))
}

/// A file, or `-`, ready to be read as text.
pub fn open_text(path: &Path) -> Result<BufReader<Box<dyn Read + Send>>, Failure> {
    open(path).map(|text| BufReader::with_capacity(1 << 16, text))
}

/// The whole of a file, or of `-`.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let problem = match open(path)?.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 <= MAX_INPUT_BYTES => {
            return Ok(String::from_utf8_lossy(&bytes).into_owned());
        }
        Ok(_) => Problem::TooLarge,
        Err(error) => error.into(),
    };
    Err(Failure::Usage(problem.to_string()).of(&path.to_string_lossy()))
}

impl InputArgs {
    pub fn stream(&self) -> impl Iterator<Item = Found> + Send + '_ {
        self.inputs.iter().flat_map(|input| {
            let path = Path::new(input);
            match path.metadata() {
                Ok(metadata) if metadata.is_dir() => folder(path, self.wrap),
                Err(error) if input != "-" => typed(&input.to_string_lossy(), &error, self.wrap),
                _ => file(path, self.wrap, false),
            }
        })
    }
}

fn typed(text: &str, as_path: &std::io::Error, wrap: bool) -> Stream {
    let name = match text.char_indices().nth(100) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    };
    let items = Reader::new(Cursor::new(text.to_owned())).assume_wrap(wrap);
    let found = items.map(|item| match item {
        Ok(Item::Puzzle { entry, .. }) => {
            Found::Puzzle(Named { name: entry.name.clone().unwrap_or(name.clone()), entry })
        }
        Err(error) if !matches!(error.problem, Problem::NoPuzzle) => {
            Found::Bad(Failure::Usage(error.problem.to_string()).of(&name))
        }
        _ => Found::Bad(
            Failure::Usage(format!("{as_path}; nor is it a Net ID such as 3x2:6a1ca8, or a task string"))
                .of(&name),
        ),
    });
    Box::new(found.collect::<Vec<_>>().into_iter())
}

fn folder(path: &Path, wrap: bool) -> Stream {
    let hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let walk =
        walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(move |entry| !hidden(entry));
    let mut found = walk.flat_map(move |entry| -> Stream {
        let path = match entry {
            Ok(entry) => entry.into_path(),
            Err(error) => return Box::new(once(Found::Bad(Failure::Usage(error.to_string())))),
        };
        match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()) {
            _ if !path.is_file() => Box::new(std::iter::empty()),
            Some(extension) if NOT_PUZZLES.contains(&&*extension) => {
                Box::new(once(not_a_puzzle(&path.to_string_lossy())))
            }
            _ => file(&path, wrap, true),
        }
    });
    // A folder with no puzzle in it would otherwise pass for one whose puzzles are all unique.
    let mut barren =
        Some(Failure::Usage("no puzzle found in this folder".into()).of(&path.to_string_lossy()));
    Box::new(std::iter::from_fn(move || {
        let next = found.next().or_else(|| barren.take().map(Found::Bad))?;
        barren.take_if(|_| !matches!(next, Found::Skipped(_)));
        Some(next)
    }))
}

fn not_a_puzzle(source: &str) -> Found {
    Found::Skipped(format!("{source}: not a puzzle file, passed over"))
}

pub fn file(path: &Path, wrap: bool, in_folder: bool) -> Stream {
    let mut items = match open_text(path) {
        Ok(text) => Reader::new(text).assume_wrap(wrap).peekable(),
        Err(failure) => return Box::new(once(Found::Bad(failure))),
    };
    let piped = path == Path::new("-");
    let source = if piped { "stdin".to_owned() } else { path.to_string_lossy().into_owned() };
    let (mut count, mut last_line) = (0_u64, 0);
    Box::new(std::iter::from_fn(move || {
        let item = items.next()?;
        count += 1;
        let alone = count == 1 && !piped && items.peek().is_none();
        let mut place = |line: usize| match std::mem::replace(&mut last_line, line) {
            _ if alone => source.clone(),
            previous if previous == line => format!("{source}:{line}#{count}"),
            _ => format!("{source}:{line}"),
        };
        Some(match item {
            Ok(Item::Puzzle { line, entry, .. }) => {
                Found::Puzzle(Named { name: entry.name.clone().unwrap_or_else(|| place(line)), entry })
            }
            Ok(Item::Cover { line, text, .. }) => Found::Cover(place(line), "\n".repeat(line - 1) + &text),
            Ok(Item::EmptySlot { line, name, .. }) => {
                Found::Skipped(format!("{}: an empty slot, skipped", name.unwrap_or_else(|| place(line))))
            }
            Err(ReadError { problem: Problem::NoPuzzle, .. }) if in_folder && alone => not_a_puzzle(&source),
            Ok(_) => not_a_puzzle(&source),
            Err(error) => Found::Bad(Failure::Usage(error.to_string()).of(&source)),
        })
    }))
}
