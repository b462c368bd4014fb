//! Recognises the format of each puzzle in a stream, and hands it to the right parser.

use std::collections::VecDeque;
use std::io::BufRead;

use super::error::quote;
use super::fragment::Fragment;
use super::lines::{Line, Lines};
use super::omission::Omissions;
use super::pips_text::MapFinder;
use super::preamble::Preamble;
use super::table::Table;
use super::{
    Omission, ReadError, ReadItem, ReadProblem, Warning, cover, json, link, net, pipes_art, pipes_listing,
    pips_art, pips_text, save_file, web_page,
};
use crate::pipes::{Board, Layout};
use crate::{Entry, Puzzle};

/// What the next lines hold.
enum Format {
    Json,
    NetId,
    SaveFile,
    Task,
    /// Script that sets a task, up to the line with this closing tag.
    WebPage(&'static str),
    TableHeader(Table),
    TableRow,
    OtherTable(Table),
    PipesArt,
    PipsArt,
    PipsText,
    Cover,
    /// The remains of a damaged puzzle.
    Fragment(Fragment),
    /// Lines that have already been skipped, for this reason.
    Refused(ReadProblem),
}

impl Format {
    /// What reading a puzzle in this format leaves out, given its first line.
    fn omission(&self, first_line: &str) -> Option<Omission> {
        match self {
            Self::SaveFile => Some(Omission::SavedGame),
            Self::WebPage(_) => Some(Omission::WebPage),
            Self::NetId if link::is_link(first_line) => Some(Omission::Link),
            Self::PipesArt | Self::PipsArt if first_line.contains(',') => Some(Omission::Heading),
            _ => None,
        }
    }
}

/// Reads puzzles in any mix of formats from UTF-8 text, with one puzzle in memory at a time.
///
/// A bad puzzle yields an error, and reading continues with the next puzzle. A line that looks like part of a
/// puzzle also yields an error. Any other line is the title of the puzzle below it, except inside a list of
/// untitled puzzles, where it is an error.
pub struct Reader<R> {
    lines: Lines<R>,
    wrap: bool,
    has_titles: bool,
    json: json::Stream,
    maps: MapFinder,
    table: Option<Table>,
    ready: VecDeque<Result<ReadItem, ReadError>>,
    found_any: bool,
    in_untitled_list: bool,
}

impl<R: BufRead> Reader<R> {
    /// A reader for which boards do not wrap unless they say so.
    pub fn new(source: R) -> Self {
        Self {
            lines: Lines::new(source),
            wrap: false,
            has_titles: true,
            json: json::Stream::default(),
            maps: MapFinder::default(),
            table: None,
            ready: VecDeque::new(),
            found_any: false,
            in_untitled_list: false,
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
    pub fn allow_titles(self, has_titles: bool) -> Self {
        Self { has_titles, ..self }
    }

    /// What the reader has skipped so far.
    pub(super) fn omissions(&self) -> &Omissions {
        &self.lines.omissions
    }

    /// The format of what comes next, or `None` for a comment or a title. `at_start` says that only
    /// comments have come before.
    fn recognise(&mut self, at_start: bool) -> Option<Format> {
        let text = self.lines.peek(0)?.trimmed();
        let is_comment = comment(text).is_some();
        if json::is_json(text) || (self.json.open_list.is_some() && !is_comment) {
            return Some(Format::Json);
        }
        if self.table.as_ref().is_some_and(|table| table.continues(text)) {
            return Some(Format::TableRow);
        }
        // A spreadsheet often numbers its rows in a first column headed `#`.
        let is_header =
            || matches!(text.get(..2), Some("#," | "#;" | "#\t")) && Table::from_header(text).is_some();
        if is_comment && !is_header() {
            return (at_start && cover::starts(&mut self.lines)).then_some(Format::Cover);
        }
        let may_be_numbered_map =
            !self.in_untitled_list && text.bytes().all(|b| b"0123456789.-".contains(&b));
        let format = Self::by_first_line(text);
        if may_be_numbered_map && let Some(problem) = pips_text::refuse_numbered(&mut self.lines) {
            return Some(Format::Refused(problem));
        }
        format.or_else(|| self.by_looking_ahead(at_start))
    }

    /// Recognises the formats that need no second line, so that a puzzle from a pipe is read as soon as it
    /// arrives.
    fn by_first_line(text: &str) -> Option<Format> {
        Some(match text {
            _ if net::is_id(text) => Format::NetId,
            _ if net::is_task(text) => Format::Task,
            _ if save_file::starts(text) => Format::SaveFile,
            _ => match web_page::closing_tag(text) {
                Some(tag) => Format::WebPage(tag),
                None if web_page::tasks_in(text).next().is_some() => Format::WebPage(""),
                None => Format::TableHeader(Table::from_header(text)?),
            },
        })
    }

    /// Whether a line starts a puzzle. Such a line is not an option of a cover problem, even if it shares a word
    /// with a title like `Pips | Monday`.
    fn opens_a_puzzle(text: &str) -> bool {
        Self::by_first_line(text).is_some()
            || pips_art::is_heading(text)
            || pipes_art::heading(text).is_some()
    }

    fn by_looking_ahead(&mut self, at_start: bool) -> Option<Format> {
        let [first, second] = self.lines.peek_two();
        let drawn = || second.contains(['│', '─']) || pipes_art::is_row(second);
        let is_listed = |layout: Layout| !layout.lattice().has_one_cell_unit() && second.starts_with('#');
        let heads_board = |layout: Result<Layout, _>| {
            drawn() || pipes_listing::is_row(second) || layout.is_ok_and(is_listed)
        };
        if (pips_art::is_heading(first) && drawn()) || pips_art::starts_frame(first, second) {
            Some(Format::PipsArt)
        } else if pipes_art::heading(first).is_some_and(heads_board) || pipes_art::is_row(first) {
            Some(Format::PipesArt)
        } else if let Some(table) = Table::other(first, second) {
            Some(Format::OtherTable(table))
        } else if first.contains('|')
            && !Self::opens_a_puzzle(second)
            && cover::starts_with_bar(&mut self.lines)
        {
            Some(Format::Cover)
        } else if self.maps.starts(&mut self.lines) {
            Some(Format::PipsText)
        } else if at_start && cover::starts(&mut self.lines) {
            Some(Format::Cover)
        } else {
            let [first, second] = self.lines.peek_two();
            Fragment::of(first, second).map(Format::Fragment)
        }
    }

    /// Reads up to and including the next puzzle, or to the end.
    fn advance(&mut self) {
        let mut preamble = Preamble::default();
        let (format, line) = loop {
            let Some(number) = self.lines.peek(0).map(|line| line.number) else {
                preamble.omit(&mut self.lines.omissions);
                return self.finish(preamble.title);
            };
            if let Some(format) =
                self.recognise(self.has_titles && !self.found_any && preamble.title.is_none())
            {
                break (format, number);
            }
            let Some(line) = self.lines.next() else { return };
            if let Some(comment) = comment(line.trimmed()) {
                preamble.add_comment(&line, comment, &mut self.lines.omissions);
            } else if !self.has_titles || (self.in_untitled_list && !line.after_blank()) {
                self.found_any = true;
                self.lines.end_puzzle();
                return self.ready.push_back(Err(stray_line_error(&line)));
            } else {
                preamble.add_text(line, &mut self.lines.omissions);
            }
        };
        let is_one_per_line =
            matches!(format, Format::Json | Format::NetId | Format::Task | Format::TableRow);
        let is_record = matches!(format, Format::Json | Format::TableRow);
        self.lines.first_comment_line = None;
        let mut items = self.read(format, line, preamble.commented_row);
        let any_puzzle =
            items.iter().any(|item| !item.as_ref().is_err_and(|error| error.problem.is_not_a_puzzle()));
        self.in_untitled_list = is_one_per_line && any_puzzle && preamble.title.is_none();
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
        self.found_any |= !items.is_empty();
        self.ready.extend(items);
        self.lines.end_puzzle();
    }

    fn finish(&mut self, title: Option<Line>) {
        let failure = self.lines.failure.take().or(self.json.finish());
        let nothing = (!self.found_any).then(|| ReadProblem::NoPuzzle.at(1));
        self.ready.extend(failure.or(nothing).or(title.as_ref().map(stray_line_error)).map(Err));
        self.found_any = true;
    }

    /// Takes at least one line, unless the format is `Refused`.
    fn read(
        &mut self,
        format: Format,
        line: usize,
        commented_row: Option<usize>,
    ) -> Vec<Result<ReadItem, ReadError>> {
        let lines = &mut self.lines;
        if let Some(omission) = format.omission(lines.peek_first()) {
            lines.omissions.add(line, omission);
        }
        let wrap = self.wrap;
        let mut next_line = || lines.next().map(|line| line.text).unwrap_or_default();
        let stated = |board: Board| Entry::from(Puzzle::Pipes(board, None));
        let task = |text: &str, line| match net::parse_task(text.trim(), wrap) {
            Ok(board) => Ok(Entry { wrap_assumed: true, ..stated(board) }),
            Err(problem) => Err(problem.at(line)),
        };
        let entry = match format {
            Format::Json => return self.json.read(lines, line, wrap),
            Format::TableHeader(table) => {
                lines.next();
                self.table = Some(table);
                return Vec::new();
            }
            Format::TableRow => {
                match self.table.as_ref().and_then(|table| table.take_row(lines, line).transpose()) {
                    Some(Ok(record)) => return json::parse(&record, line, wrap, &mut lines.omissions),
                    Some(Err(problem)) => Err(problem.at(line)),
                    None => return Vec::new(),
                }
            }
            Format::OtherTable(table) => Err(table.refuse(lines).at(line)),
            Format::Cover => return vec![cover::read(lines, line)],
            Format::NetId => next_line().parse().map(stated).map_err(|problem: ReadProblem| problem.at(line)),
            Format::SaveFile => save_file::read(lines).map(stated),
            Format::Task => task(&next_line(), line),
            Format::WebPage(closing_tag) => match &web_page::take_tasks(lines, closing_tag)[..] {
                [] => Err(ReadProblem::NotAPuzzle(
                    "no puzzle found: this web page has no var task = '…'".into(),
                )
                .at(line)),
                tasks => return tasks.iter().map(|(line, text)| item(task(text, *line), *line)).collect(),
            },
            Format::PipesArt => {
                let heading = lines.next_if(|line| pipes_art::heading(line.trimmed()).is_some());
                match heading.and_then(|heading| pipes_art::heading(heading.trimmed())).transpose() {
                    Ok(layout) => pipes_art::read(lines, layout, wrap).inspect(|_| lines.omit_comments()),
                    Err(error) => Err(ReadProblem::from(error).at(line)),
                }
            }
            Format::PipsArt => {
                lines.next_if(|line| !pips_art::is_frame(line));
                pips_art::read(lines)
            }
            Format::PipsText => {
                let puzzle = |(entry, warnings)| {
                    ReadItem::puzzle(line, entry, warnings).map_err(|problem| problem.at(line))
                };
                return vec![pips_text::read(lines, commented_row).and_then(puzzle)];
            }
            Format::Fragment(fragment) => Err(self.skip_fragment(fragment).at(line)),
            Format::Refused(problem) => Err(problem.at(line)),
        };
        vec![item(entry, line)]
    }

    /// Takes the lines of one damaged puzzle, so that it gives one error.
    fn skip_fragment(&mut self, fragment: Fragment) -> ReadProblem {
        let first = self.lines.next().map(|line| line.text).unwrap_or_default();
        while self.has_titles
            && self.lines.peek(0).is_some_and(|line| fragment.spans_lines(line.trimmed()))
            && matches!(self.peek_format(), Some(Format::Fragment(next)) if next == fragment)
        {
            self.lines.next();
        }
        fragment.problem(first.trim_start())
    }

    /// What comes next, found without taking any line.
    fn peek_format(&mut self) -> Option<Format> {
        let text = self.lines.peek(0)?.trimmed();
        if json::is_json(text) || comment(text).is_some() {
            return None;
        }
        Self::by_first_line(text).or_else(|| self.by_looking_ahead(false))
    }
}

fn item(entry: Result<Entry, ReadError>, line: usize) -> Result<ReadItem, ReadError> {
    ReadItem::puzzle(line, entry?, Vec::new()).map_err(|problem| problem.at(line))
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

fn comment(text: &str) -> Option<&str> {
    // A link may start with the slashes of its scheme.
    let is_link = || text.contains('#') && link::is_link(text);
    text.strip_prefix('#').or_else(|| text.strip_prefix("//").filter(|_| !is_link()))
}

fn stray_line_error(line: &Line) -> ReadError {
    ReadProblem::NotAPuzzle(format!("{} is not a puzzle; start a comment with #", quote(line.trimmed())))
        .at(line.number)
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<ReadItem, ReadError>;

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
