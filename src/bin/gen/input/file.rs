//! Reads the puzzles of one file, names each puzzle, and collects the warnings about them.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::path::Path;

use pipsmith::{Error, ErrorKind, Item, Reader, Warning};
use pipsmith_puzzles::counted;

use super::text::{TextReader, open_unrecorded};
use super::{InputItem, NamedPuzzle, ReaderSettings};
use crate::status::Failure;

pub struct PuzzleFile {
    source: String,
    is_stdin: bool,
    items: Peekable<Reader<TextReader>>,
    /// Items that have been read but not yet returned. One puzzle may add several, since its warnings come first.
    queue: VecDeque<InputItem>,
    count: u64,
    last_line: usize,
    /// For each field that has had a warning, how many more it has had since. A spreadsheet can earn the same warning
    /// on every row, so only the first is printed.
    repeats: Vec<(String, u64)>,
}

impl PuzzleFile {
    pub fn open(path: &Path, options: ReaderSettings) -> Result<Self, Failure> {
        let is_stdin = path == Path::new("-");
        Ok(Self {
            source: if is_stdin { "stdin".to_owned() } else { path.to_string_lossy().into_owned() },
            is_stdin,
            items: options.reader(open_unrecorded(path)?).peekable(),
            queue: VecDeque::new(),
            count: 0,
            last_line: 0,
            repeats: Vec::new(),
        })
    }

    /// Reads up to the first item that is meant as a puzzle, and returns whether there is one. The errors before that
    /// item stay queued, so they are still reported.
    pub fn holds_puzzles(&mut self) -> bool {
        /// Bounds the memory that errors take in a long file that holds no puzzles.
        const MAX_ERRORS_KEPT: usize = 100;
        let is_not_a_puzzle =
            |item: &Result<_, Error>| item.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotAPuzzle);
        let mut dropped = 0;
        while let Some(item) = self.items.next_if(is_not_a_puzzle) {
            if self.queue.len() < MAX_ERRORS_KEPT { self.enqueue(item) } else { dropped += 1 }
        }
        if dropped > 0 {
            let message = format!("no puzzle found in {} either", counted(dropped, "further place"));
            self.queue.push_back(InputItem::Failed(Failure::Usage(message).context(&self.source)));
        }
        self.items.peek().is_some()
    }

    /// The name for an item that has none: the file's name, with the line and the item's number where needed.
    fn default_name(&mut self, line: usize) -> String {
        let previous = std::mem::replace(&mut self.last_line, line);
        if self.count == 1 && !self.is_stdin && self.items.peek().is_none() {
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
        self.queue.push_back(InputItem::Warning(format!("{}: line {line}: {warning}", self.source)));
    }

    fn enqueue(&mut self, item: Result<Item, Error>) {
        self.count += 1;
        let input_item = match item {
            Ok(Item::Puzzle { line, puzzle, .. }) => {
                puzzle.warnings().iter().for_each(|warning| self.warn(line, warning));
                InputItem::Puzzle(NamedPuzzle {
                    name: puzzle.name().map_or_else(|| self.default_name(line), str::to_owned),
                    puzzle,
                })
            }
            Ok(Item::Cover { line, problem, .. }) => InputItem::Cover(self.default_name(line), problem),
            Ok(Item::EmptySlot { line, name, .. }) => {
                InputItem::EmptySlot(name.unwrap_or_else(|| self.default_name(line)))
            }
            Ok(_) => InputItem::Failed(
                Failure::Usage("it holds something that gen cannot use".into()).context(&self.source),
            ),
            Err(error) => InputItem::Unreadable(self.source.clone(), error),
        };
        self.queue.push_back(input_item);
    }

    fn summarize_repeated_warnings(&mut self) {
        for (what, repeats) in self.repeats.drain(..).filter(|&(_, repeats)| repeats > 0) {
            let more = counted(repeats, "more puzzle");
            self.queue
                .push_back(InputItem::Warning(format!("{}: likewise the {what} of {more}", self.source)));
        }
    }
}

impl Iterator for PuzzleFile {
    type Item = InputItem;

    fn next(&mut self) -> Option<InputItem> {
        if self.queue.is_empty() {
            match self.items.next() {
                Some(item) => self.enqueue(item),
                None => self.summarize_repeated_warnings(),
            }
        }
        self.queue.pop_front()
    }
}
