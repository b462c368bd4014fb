//! Recognises the format of each puzzle in a stream, and hands it to the right parser.

use std::collections::VecDeque;
use std::io::BufRead;

use super::error::quote;
use super::lines::{Line, Lines};
use super::table::Table;
use super::{Problem, ReadError, json, net, pipes_art, pips_art, pips_text};
use crate::{Entry, Puzzle};

/// One thing found in the input. `line` counts from 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Item {
    /// A puzzle.
    #[non_exhaustive]
    Puzzle { line: usize, entry: Box<Entry> },
    /// A place in a Times file that holds no puzzle.
    #[non_exhaustive]
    EmptySlot { line: usize, name: Option<String> },
    /// The text of a weighted exact cover problem, which runs to the end of the input.
    #[non_exhaustive]
    Cover { line: usize, text: String },
}

impl Item {
    pub(super) fn puzzle(line: usize, entry: Entry) -> Self {
        Self::Puzzle { line, entry: Box::new(entry) }
    }
}

/// What the next lines hold.
enum Format {
    Json,
    NetId,
    Task,
    TableHeader(Table),
    TableRow,
    PipesArt,
    PipsArt,
    PipsText,
    Cover,
}

/// Reads puzzles in any mix of formats from UTF-8 text, holding one at a time in memory.
///
/// A bad puzzle yields an error, and reading goes on with the next. A line that is no puzzle is the
/// title of the puzzle below it, except inside a list of untitled puzzles, where it is an error.
pub struct Reader<R> {
    lines: Lines<R>,
    wrap: bool,
    table: Option<Table>,
    ready: VecDeque<Result<Item, ReadError>>,
    found_any: bool,
    in_untitled_list: bool,
}

impl<R: BufRead> Reader<R> {
    /// A reader for which boards do not wrap unless they say so.
    pub fn new(source: R) -> Self {
        let (lines, ready) = (Lines::new(source), VecDeque::new());
        Self { lines, wrap: false, table: None, ready, found_any: false, in_untitled_list: false }
    }

    /// Sets whether boards wrap when their format is silent on it.
    #[must_use]
    pub fn assume_wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    fn recognise(&mut self) -> Option<Format> {
        let text = self.lines.peek(0)?.trimmed();
        if json::is_json(text) {
            return Some(Format::Json);
        } else if self.table.as_ref().is_some_and(|table| table.continues(text)) {
            return Some(Format::TableRow);
        } else if comment(text).is_some() {
            return None;
        } else if net::is_id(text) {
            return Some(Format::NetId);
        } else if net::is_task(text) {
            return Some(Format::Task);
        } else if let Some(table) = Table::from_header(text) {
            return Some(Format::TableHeader(table));
        }
        let first = text.to_owned();
        let second = self.lines.peek(1).map_or("", Line::trimmed);
        let drawn = second.contains(['│', '─']) || pipes_art::is_row(second);
        let first_item = second.split_whitespace().next().and_then(|word| word.split(['=', ':']).next());
        let declared = |item| first.split_whitespace().any(|word| word.split('[').next() == Some(item));
        if (pips_art::is_heading(&first) && drawn) || pips_art::starts_frame(&first, second) {
            Some(Format::PipsArt)
        } else if (pipes_art::heading(&first).is_some() && drawn) || pipes_art::is_row(&first) {
            Some(Format::PipesArt)
        } else if first.split_whitespace().any(|word| word == "|")
            && !first.starts_with('|')
            && first_item.is_none_or(declared)
        {
            Some(Format::Cover)
        } else {
            pips_text::starts(&mut self.lines).then_some(Format::PipsText)
        }
    }

    /// Reads up to and including the next puzzle, or to the end.
    fn advance(&mut self) {
        let (mut prose, mut name): (Option<Line>, Option<String>) = (None, None);
        let format = loop {
            if let Some(format) = self.recognise() {
                break format;
            }
            let Some(line) = self.lines.next() else { return self.finish(prose) };
            if let Some(comment) = comment(line.trimmed()) {
                name = comment.trim().strip_prefix("name:").map(|name| name.trim().to_owned()).or(name);
            } else if self.in_untitled_list && !line.after_blank {
                return self.ready.push_back(Err(stray(&line)));
            } else {
                prose = prose.or(Some(line));
            }
        };
        let line = self.lines.peek(0).map_or(0, |line| line.number);
        let one_a_line = matches!(format, Format::Json | Format::NetId | Format::Task | Format::TableRow);
        self.in_untitled_list = one_a_line && prose.is_none();
        let mut items = self.read(format, line);
        if let Some(failure) = self.lines.failure.take_if(|_| items.iter().any(Result::is_err)) {
            items = vec![Err(failure)];
        }
        if let [Ok(Item::Puzzle { entry, .. })] = &mut items[..] {
            entry.name = entry.name.take().or(name).or(prose.map(|title| title.trimmed().to_owned()));
        }
        self.found_any |= !items.is_empty();
        self.ready.extend(items);
        self.lines.end_puzzle();
    }

    fn finish(&mut self, prose: Option<Line>) {
        let nothing = (!self.found_any).then(|| Problem::NoPuzzle.at(1));
        self.ready.extend(self.lines.failure.take().or(nothing).or(prose.as_ref().map(stray)).map(Err));
        self.found_any = true;
    }

    fn read(&mut self, format: Format, line: usize) -> Vec<Result<Item, ReadError>> {
        let (lines, wrap) = (&mut self.lines, self.wrap);
        let mut next_line = || lines.next().map(|line| line.text).unwrap_or_default();
        let pipes = |board: Result<_, Problem>, wrap_assumed| {
            board
                .map(|board| Entry { wrap_assumed, ..Puzzle::Pipes(board, None).into() })
                .map_err(|p| p.at(line))
        };
        let entry = match format {
            Format::Json => return json::parse(&json::take_value(lines), line, wrap),
            Format::TableHeader(table) => {
                lines.next();
                self.table = Some(table);
                return Vec::new();
            }
            Format::TableRow => match self.table.as_ref().and_then(|table| table.take_row(lines).transpose())
            {
                Some(Ok(record)) => return json::parse(&record, line, wrap),
                Some(Err(problem)) => Err(problem.at(line)),
                None => return Vec::new(),
            },
            Format::Cover => {
                let mut text = String::new();
                while let Some(row) = lines.next() {
                    text = text + &row.text + "\n";
                }
                // Part of a problem would pass for a whole one.
                return vec![lines.failure.take().map_or(Ok(Item::Cover { line, text }), Err)];
            }
            Format::NetId => pipes(next_line().parse(), false),
            Format::Task => pipes(net::parse_task(next_line().trim(), wrap), true),
            Format::PipesArt => {
                let heading = lines.next_if(|line| pipes_art::heading(line.trimmed()).is_some());
                match heading.and_then(|heading| pipes_art::heading(heading.trimmed())).transpose() {
                    Ok(layout) => pipes_art::read(lines, layout, wrap),
                    Err(error) => Err(Problem::from(error).at(line)),
                }
            }
            Format::PipsArt => {
                lines.next_if(|line| !pips_art::is_frame(line));
                pips_art::read(lines)
            }
            Format::PipsText => pips_text::read(lines),
        };
        vec![entry.map(|entry| Item::puzzle(line, entry))]
    }
}

fn comment(text: &str) -> Option<&str> {
    text.strip_prefix('#').or_else(|| text.strip_prefix("//"))
}

fn stray(line: &Line) -> ReadError {
    line.syntax(format!("{} is not a puzzle; start a comment with #", quote(line.trimmed())))
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Item, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let at_end = self.lines.peek(0).is_none();
            self.advance();
            if at_end {
                break;
            }
        }
        self.ready.pop_front()
    }
}
