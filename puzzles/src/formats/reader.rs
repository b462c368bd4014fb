//! Reads a stream one section at a time, and gives each puzzle the title and comments above it.

use std::collections::VecDeque;
use std::io::BufRead;

use super::error::quote;
use super::fragment::Fragment;
use super::lines::{Line, Lines, LinesOf};
use super::omission::Omissions;
use super::preamble::Preamble;
use super::recognise::{Recogniser, Section, Syntax, comment};
use super::{
    ReadError, ReadItem, ReadProblem, Warning, cover, json, net, pipes_art, pips_art, pips_text, save_file,
    web_page,
};
use crate::pipes::Board;
use crate::{Entry, Puzzle};

type Items = Vec<Result<ReadItem, ReadError>>;

/// Reads puzzles in any mix of formats from UTF-8 text, with one puzzle in memory at a time.
///
/// A bad puzzle yields an error, and reading continues with the next puzzle. A line that looks like part of a
/// puzzle also yields an error. Any other line is the title of the puzzle below it, except inside a list of
/// untitled puzzles, where it is an error.
pub struct Reader<R: ?Sized> {
    recogniser: Recogniser,
    wrap: bool,
    allows_titles: bool,
    json: json::Stream,
    ready: VecDeque<Result<ReadItem, ReadError>>,
    found_any: bool,
    lines: LinesOf<R>,
}

impl<R: BufRead> Reader<R> {
    /// A reader for which boards do not wrap unless they say so.
    pub fn new(source: R) -> Self {
        Self {
            lines: LinesOf::new(source),
            recogniser: Recogniser::default(),
            wrap: false,
            allows_titles: true,
            json: json::Stream::default(),
            ready: VecDeque::new(),
            found_any: false,
        }
    }

    /// Sets whether boards wrap when their format does not say.
    #[must_use]
    pub fn assume_wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    /// Sets whether puzzles may have titles. If not, every line that is neither a comment nor part of a
    /// puzzle gives an error of its own, so that a list of records yields one item for each line.
    #[must_use]
    pub fn allow_titles(self, allows_titles: bool) -> Self {
        Self { allows_titles, ..self }
    }

    /// Reads only this syntax. Every line must then be a comment or part of a puzzle, so there are no titles.
    #[must_use]
    pub fn only(mut self, syntax: Syntax) -> Self {
        self.recogniser.syntax = Some(syntax);
        self
    }

    /// What the reader has skipped so far.
    pub(super) fn omissions(&self) -> &Omissions {
        &self.lines.omissions
    }
}

impl Reader<dyn BufRead + '_> {
    fn next_item(&mut self) -> Option<Result<ReadItem, ReadError>> {
        while self.ready.is_empty() {
            let at_end = self.lines.peek(0).is_none();
            self.advance();
            if at_end {
                break;
            }
        }
        self.ready.pop_front()
    }

    fn has_titles(&self) -> bool {
        self.allows_titles && self.recogniser.syntax.is_none()
    }

    /// Reads up to and including the next puzzle, or to the end.
    fn advance(&mut self) {
        let mut preamble = Preamble::default();
        let items = match self.read_preamble(&mut preamble) {
            Ok(Some((section, line))) => self.read_under_preamble(section, line, preamble),
            Ok(None) => {
                preamble.omit(&mut self.lines.omissions);
                return self.finish(preamble.title);
            }
            Err(error) => vec![Err(error)],
        };
        self.found_any |= !items.is_empty();
        self.ready.extend(items);
        self.lines.end_puzzle();
    }

    /// Takes comments and titles, and returns the section after them with its line, or `None` at the end.
    fn read_preamble(&mut self, preamble: &mut Preamble) -> Result<Option<(Section, usize)>, ReadError> {
        self.recogniser.in_json_list = self.json.open_list.is_some();
        while let Some(number) = self.lines.peek(0).map(|line| line.number) {
            let at_start = self.has_titles() && !self.found_any && preamble.title.is_none();
            if let Some(section) = self.recogniser.next_section(&mut self.lines, at_start) {
                return Ok(Some((section, number)));
            }
            let Some(line) = self.lines.next() else { break };
            if let Some(comment) = comment(line.trimmed()) {
                preamble.add_comment(&line, comment, &mut self.lines.omissions);
            } else if !self.has_titles() || (self.recogniser.in_untitled_list && !line.after_blank()) {
                return Err(self.stray_line_error(&line));
            } else {
                preamble.add_text(line, &mut self.lines.omissions);
            }
        }
        Ok(None)
    }

    /// Reads a section. If that gives one puzzle, the preamble supplies its name and metadata.
    fn read_under_preamble(&mut self, section: Section, line: usize, preamble: Preamble) -> Items {
        let is_record = matches!(section, Section::Json | Section::TableRow);
        let is_one_per_line = is_record || matches!(section, Section::NetId | Section::Task);
        self.lines.first_comment_line = None;
        let mut items = self.read_section(section, line, preamble.commented_row);
        let any_puzzle =
            items.iter().any(|item| !item.as_ref().is_err_and(|error| error.problem.is_not_a_puzzle()));
        self.recogniser.in_untitled_list = is_one_per_line && any_puzzle && preamble.title.is_none();
        if let Some(failure) = self.lines.failure.take_if(|_| items.iter().any(Result::is_err)) {
            items = vec![Err(failure)];
        }
        if let [Ok(ReadItem::Puzzle { entry, warnings, .. })] = &mut items[..] {
            match preamble.apply(entry, is_record, &mut self.lines.omissions) {
                Ok(more) => warnings.extend(more),
                Err(error) => items = vec![Err(error)],
            }
        } else {
            preamble.omit(&mut self.lines.omissions);
        }
        for item in &mut items {
            if let Ok(ReadItem::Puzzle { entry, .. }) = item {
                entry.fill_date_and_slot_from_name();
            }
        }
        if self.lines.has_invalid_utf8 {
            items.iter_mut().take(1).for_each(mention_encoding);
        }
        items
    }

    fn finish(&mut self, title: Option<Line>) {
        let failure = self.lines.failure.take().or(self.json.finish());
        let nothing = (!self.found_any).then(|| ReadProblem::NoPuzzle.at(1));
        let stray_title = title.map(|title| self.stray_line_error(&title));
        self.ready.extend(failure.or(nothing).or(stray_title).map(Err));
        self.found_any = true;
    }

    /// Runs the section's parser. It takes at least one line, unless the section is `Refused`.
    fn read_section(&mut self, section: Section, line: usize, commented_row: Option<usize>) -> Items {
        let has_titles = self.has_titles();
        let lines = &mut self.lines;
        if let Some(omission) = section.omission(lines.peek_first()) {
            lines.omissions.add(line, omission);
        }
        let entry = match section {
            Section::Json => return self.json.read(lines, line, self.wrap),
            Section::TableHeader(table) => {
                lines.next();
                self.recogniser.table = Some(table);
                return Vec::new();
            }
            Section::TableRow => return self.read_table_row(line),
            Section::WebPage(closing_tag) => return self.read_web_page(closing_tag, line),
            Section::Cover => return vec![cover::read(lines, line)],
            Section::PipsText => {
                let read = pips_text::read(lines, commented_row, has_titles);
                return vec![read.and_then(|(entry, warnings)| item(entry, warnings, line))];
            }
            Section::NetId => {
                next_text(lines).parse().map(pipes_entry).map_err(|problem: ReadProblem| problem.at(line))
            }
            Section::SaveFile => save_file::read(lines).map(pipes_entry),
            Section::Task => task_entry(&next_text(lines), self.wrap, line),
            Section::PipesArt => read_pipes_art(lines, self.wrap, line),
            Section::PipsArt => {
                lines.next_if(|line| !pips_art::is_frame(line));
                pips_art::read(lines)
            }
            Section::OtherTable(table) => Err(table.refuse(lines).at(line)),
            Section::Fragment(fragment) => Err(self.skip_fragment(fragment).at(line)),
            Section::Refused(problem) => Err(problem.at(line)),
        };
        vec![entry.and_then(|entry| item(entry, Vec::new(), line))]
    }

    fn read_table_row(&mut self, line: usize) -> Items {
        let lines = &mut self.lines;
        match self.recogniser.table.as_ref().and_then(|table| table.take_row(lines, line).transpose()) {
            Some(Ok(record)) => json::parse(&record, line, self.wrap, &mut lines.omissions),
            Some(Err(problem)) => vec![Err(problem.at(line))],
            None => Vec::new(),
        }
    }

    fn read_web_page(&mut self, closing_tag: &'static str, line: usize) -> Items {
        let tasks = web_page::take_tasks(&mut self.lines, closing_tag);
        if tasks.is_empty() {
            let message = "no puzzle found: this web page has no var task = '…'";
            return vec![Err(ReadProblem::NotAPuzzle(message.into()).at(line))];
        }
        tasks
            .iter()
            .map(|(line, text)| item(task_entry(text, self.wrap, *line)?, Vec::new(), *line))
            .collect()
    }

    /// Takes the lines of one damaged puzzle, so that it gives one error.
    fn skip_fragment(&mut self, fragment: Fragment) -> ReadProblem {
        let first = next_text(&mut self.lines);
        while self.has_titles() && self.recogniser.continues_fragment(fragment, &mut self.lines) {
            self.lines.next();
        }
        fragment.problem(first.trim_start())
    }

    fn stray_line_error(&self, line: &Line) -> ReadError {
        let expected = self.recogniser.syntax.map_or("a puzzle", Syntax::expected);
        ReadProblem::NotAPuzzle(format!(
            "{} is not {expected}; start a comment with #",
            quote(line.trimmed())
        ))
        .at(line.number)
    }
}

fn next_text(lines: &mut Lines) -> String {
    lines.next().map(|line| line.text).unwrap_or_default()
}

fn pipes_entry(board: Board) -> Entry {
    Entry::from(Puzzle::Pipes(board, None))
}

fn task_entry(text: &str, wrap: bool, line: usize) -> Result<Entry, ReadError> {
    let board = net::parse_task(text.trim(), wrap).map_err(|problem| problem.at(line))?;
    Ok(Entry { wrap_assumed: true, ..pipes_entry(board) })
}

fn read_pipes_art(lines: &mut Lines, wrap: bool, line: usize) -> Result<Entry, ReadError> {
    let heading = lines.next_if(|line| pipes_art::heading(line.trimmed()).is_some());
    let layout = heading.and_then(|heading| pipes_art::heading(heading.trimmed())).transpose();
    let layout = layout.map_err(|error| ReadProblem::from(error).at(line))?;
    pipes_art::read(lines, layout, wrap).inspect(|_| lines.omit_comments())
}

fn item(entry: Entry, warnings: Vec<Warning>, line: usize) -> Result<ReadItem, ReadError> {
    ReadItem::puzzle(line, entry, warnings).map_err(|problem| problem.at(line))
}

fn mention_encoding(item: &mut Result<ReadItem, ReadError>) {
    match item {
        Ok(ReadItem::Puzzle { warnings, .. }) => warnings.push(Warning::NotUtf8),
        Err(ReadError { problem: ReadProblem::Syntax(message), .. }) => {
            *message += " (the text is not UTF-8)"
        }
        _ => {}
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<ReadItem, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Reader::<dyn BufRead>::next_item(self)
    }
}
