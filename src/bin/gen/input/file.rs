//! The puzzles of one file, each with a name, and the warnings about them.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::path::Path;

use pipsmith::wording::counted;
use pipsmith::{Error, ErrorKind, Item, Reader, Warning};

use super::text::{Text, open_unrecorded};
use super::{Found, Named, Reading};
use crate::status::Failure;

pub struct PuzzleFile {
    source: String,
    piped: bool,
    items: Peekable<Reader<Text>>,
    ready: VecDeque<Found>,
    count: u64,
    last_line: usize,
    /// Warnings that a spreadsheet earns for every row are given once, and their repeats counted.
    repeats: Vec<(String, u64)>,
}

impl PuzzleFile {
    pub fn open(path: &Path, reading: Reading) -> Result<Self, Failure> {
        let piped = path == Path::new("-");
        Ok(Self {
            source: if piped { "stdin".to_owned() } else { path.to_string_lossy().into_owned() },
            piped,
            items: reading.reader(open_unrecorded(path)?).peekable(),
            ready: VecDeque::new(),
            count: 0,
            last_line: 0,
            repeats: Vec::new(),
        })
    }

    /// Reads on to the first thing that is meant as a puzzle, and says whether there is one.
    /// What came before it is then still reported.
    pub fn holds_puzzles(&mut self) -> bool {
        /// Past this many, a long file of something else would fill the memory with its errors.
        const ERRORS_KEPT: usize = 100;
        let is_foreign =
            |item: &Result<_, Error>| item.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotAPuzzle);
        let mut dropped = 0;
        while let Some(item) = self.items.next_if(is_foreign) {
            if self.ready.len() < ERRORS_KEPT { self.take(item) } else { dropped += 1 }
        }
        if dropped > 0 {
            let message = format!("no puzzle found in {} either", counted(dropped, "further place"));
            self.ready.push_back(Found::Bad(Failure::Usage(message).of(&self.source)));
        }
        self.items.peek().is_some()
    }

    /// What to call an item that has no name.
    fn place(&mut self, line: usize) -> String {
        let previous = std::mem::replace(&mut self.last_line, line);
        if self.count == 1 && !self.piped && self.items.peek().is_none() {
            self.source.clone()
        } else if previous == line {
            format!("{}:{line}#{}", self.source, self.count)
        } else {
            format!("{}:{line}", self.source)
        }
    }

    fn warn(&mut self, line: usize, warning: &Warning) {
        if let Some(field) = &warning.field {
            if let Some((_, repeats)) = self.repeats.iter_mut().find(|(known, _)| known == field) {
                return *repeats += 1;
            }
            self.repeats.push((field.clone(), 0));
        }
        self.ready.push_back(Found::Warning(format!("{}: line {line}: {warning}", self.source)));
    }

    fn take(&mut self, item: Result<Item, Error>) {
        self.count += 1;
        let found = match item {
            Ok(Item::Puzzle { line, puzzle, .. }) => {
                puzzle.warnings().iter().for_each(|warning| self.warn(line, warning));
                Found::Puzzle(Named {
                    name: puzzle.name().map_or_else(|| self.place(line), str::to_owned),
                    puzzle,
                })
            }
            Ok(Item::Cover { line, problem, .. }) => Found::Cover(self.place(line), problem),
            Ok(Item::EmptySlot { line, name, .. }) => {
                Found::EmptySlot(name.unwrap_or_else(|| self.place(line)))
            }
            Ok(_) => {
                Found::Bad(Failure::Usage("it holds something that gen cannot use".into()).of(&self.source))
            }
            Err(error) => Found::Unreadable(self.source.clone(), error),
        };
        self.ready.push_back(found);
    }

    fn sum_up_repeats(&mut self) {
        for (what, repeats) in self.repeats.drain(..).filter(|&(_, repeats)| repeats > 0) {
            let more = counted(repeats, "more puzzle");
            self.ready.push_back(Found::Warning(format!("{}: likewise the {what} of {more}", self.source)));
        }
    }
}

impl Iterator for PuzzleFile {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        if self.ready.is_empty() {
            match self.items.next() {
                Some(item) => self.take(item),
                None => self.sum_up_repeats(),
            }
        }
        self.ready.pop_front()
    }
}
