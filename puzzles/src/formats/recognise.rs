//! Chooses the parser for the next lines of a stream, from their form or because the caller named a syntax.

use super::fragment::Fragment;
use super::lines::Lines;
use super::pips_lines::is_map_row;
use super::pips_text::{self, MapFinder};
use super::table::Table;
use super::{
    Omission, ReadProblem, cover, json, link, net, pipes_art, pipes_listing, pips_art, save_file, web_page,
};
use crate::pipes::Layout;

/// A family of formats that share a parser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// Records, and the JSON of hexapipes and the Times.
    Json,
    /// Records under a header.
    Csv,
    /// IDs, links and save files of Net.
    Net,
    /// Task strings.
    Task,
    /// Boards in box drawing, or listed.
    Drawing,
    /// Pips text.
    PipsText,
    /// An exact cover problem.
    Cover,
}

impl Syntax {
    /// What a line must be, for an error message.
    pub(super) fn expected(self) -> &'static str {
        match self {
            Self::Json => "JSON",
            Self::Csv => "a header or a row of CSV",
            Self::Net => "a Net ID",
            Self::Task => "a task string",
            Self::Drawing => "the start of a drawn board",
            Self::PipsText => "the start of a Pips map",
            Self::Cover => "an exact cover problem",
        }
    }
}

/// What the next lines hold.
pub(super) enum Section {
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

impl Section {
    /// What reading this section leaves out, given its first line.
    pub fn omission(&self, first_line: &str) -> Option<Omission> {
        match self {
            Self::SaveFile => Some(Omission::SavedGame),
            Self::WebPage(_) => Some(Omission::WebPage),
            Self::NetId if link::is_link(first_line) => Some(Omission::Link),
            Self::PipesArt | Self::PipsArt if first_line.contains(',') => Some(Omission::Heading),
            _ => None,
        }
    }
}

/// What the earlier lines of a stream say about the next.
#[derive(Default)]
pub(super) struct Recogniser {
    /// The only syntax to accept, if the caller named one.
    pub syntax: Option<Syntax>,
    /// The CSV table whose header was read last.
    pub table: Option<Table>,
    /// Whether a JSON array has been opened and not closed.
    pub in_json_list: bool,
    /// Whether the last puzzle was one line with no title.
    pub in_untitled_list: bool,
    maps: MapFinder,
}

impl Recogniser {
    /// The section that comes next, or `None` for a comment or other text. `at_start` says that only comments have
    /// come before.
    pub fn next_section(&mut self, lines: &mut Lines, at_start: bool) -> Option<Section> {
        match self.syntax {
            Some(syntax) => self.in_syntax(syntax, lines),
            None => self.in_any_syntax(lines, at_start),
        }
    }

    fn in_syntax(&self, syntax: Syntax, lines: &mut Lines) -> Option<Section> {
        let text = lines.peek(0)?.trimmed();
        match syntax {
            // The name of an item may start with `#`.
            Syntax::Cover if comment(text).is_none() => Some(Section::Cover),
            Syntax::Cover => cover::starts(lines).then_some(Section::Cover),
            Syntax::Csv if self.continues_table(text) => Some(Section::TableRow),
            _ if is_comment(text) => None,
            Syntax::Csv => Table::from_header(text).map(Section::TableHeader),
            Syntax::Json => self.is_json(text).then_some(Section::Json),
            Syntax::Net => Some(if save_file::starts(text) { Section::SaveFile } else { Section::NetId }),
            Syntax::Task => Some(web_page_section(text).unwrap_or(Section::Task)),
            Syntax::Drawing => drawing(lines),
            Syntax::PipsText => is_map_row(text).then_some(Section::PipsText),
        }
    }

    fn in_any_syntax(&mut self, lines: &mut Lines, at_start: bool) -> Option<Section> {
        let text = lines.peek(0)?.trimmed();
        if self.is_json(text) {
            return Some(Section::Json);
        }
        if self.continues_table(text) {
            return Some(Section::TableRow);
        }
        if is_comment(text) {
            return (at_start && cover::starts(lines)).then_some(Section::Cover);
        }
        let may_be_numbered_map =
            !self.in_untitled_list && text.bytes().all(|b| b"0123456789.-".contains(&b));
        let section = by_first_line(text);
        if may_be_numbered_map && let Some(problem) = pips_text::refuse_numbered(lines) {
            return Some(Section::Refused(problem));
        }
        section.or_else(|| self.by_looking_ahead(lines, at_start))
    }

    fn is_json(&self, text: &str) -> bool {
        json::is_json(text) || (self.in_json_list && comment(text).is_none())
    }

    fn continues_table(&self, text: &str) -> bool {
        self.table.as_ref().is_some_and(|table| table.continues(text))
    }

    fn by_looking_ahead(&mut self, lines: &mut Lines, at_start: bool) -> Option<Section> {
        if let Some(drawing) = drawing(lines) {
            return Some(drawing);
        }
        let [first, second] = lines.peek_two();
        if let Some(table) = Table::other(first, second) {
            Some(Section::OtherTable(table))
        } else if first.contains('|') && !opens_a_puzzle(second) && cover::starts_with_bar(lines) {
            Some(Section::Cover)
        } else if self.maps.starts(lines) {
            Some(Section::PipsText)
        } else if at_start && cover::starts(lines) {
            Some(Section::Cover)
        } else {
            let [first, second] = lines.peek_two();
            Fragment::of(first, second).map(Section::Fragment)
        }
    }

    /// Whether the next line is more of the same damaged puzzle. No line is taken.
    pub fn continues_fragment(&mut self, fragment: Fragment, lines: &mut Lines) -> bool {
        let text = lines.peek_first();
        !text.is_empty()
            && fragment.spans_lines(text)
            && !json::is_json(text)
            && comment(text).is_none()
            && by_first_line(text).is_none()
            && matches!(self.by_looking_ahead(lines, false), Some(Section::Fragment(next)) if next == fragment)
    }
}

/// Recognises the formats that need no second line, so that a puzzle from a pipe is read as soon as it arrives.
fn by_first_line(text: &str) -> Option<Section> {
    match text {
        _ if net::is_id(text) => Some(Section::NetId),
        _ if net::is_task(text) => Some(Section::Task),
        _ if save_file::starts(text) => Some(Section::SaveFile),
        _ => web_page_section(text).or_else(|| Table::from_header(text).map(Section::TableHeader)),
    }
}

fn web_page_section(text: &str) -> Option<Section> {
    web_page::closing_tag(text).or_else(|| web_page::tasks_in(text).next().map(|_| "")).map(Section::WebPage)
}

fn drawing(lines: &mut Lines) -> Option<Section> {
    let [first, second] = lines.peek_two();
    let is_drawn = || second.contains(['│', '─']) || pipes_art::is_row(second);
    let is_listed = |layout: Layout| !layout.lattice().has_one_cell_unit() && second.starts_with('#');
    let heads_board = |layout: Result<Layout, _>| {
        is_drawn() || pipes_listing::is_row(second) || layout.is_ok_and(is_listed)
    };
    if (pips_art::is_heading(first) && is_drawn()) || pips_art::starts_frame(first, second) {
        return Some(Section::PipsArt);
    }
    (pipes_art::heading(first).is_some_and(heads_board) || pipes_art::is_row(first))
        .then_some(Section::PipesArt)
}

/// Whether a line starts a puzzle. Such a line is not an option of a cover problem, even if it shares a word with a
/// title like `Pips | Monday`.
fn opens_a_puzzle(text: &str) -> bool {
    by_first_line(text).is_some() || pips_art::is_heading(text) || pipes_art::heading(text).is_some()
}

/// The text of a comment, without its `#` or `//`.
pub(super) fn comment(text: &str) -> Option<&str> {
    // A link may start with the slashes of its scheme.
    let is_link = || text.contains('#') && link::is_link(text);
    text.strip_prefix('#').or_else(|| text.strip_prefix("//").filter(|_| !is_link()))
}

/// A spreadsheet often numbers its rows in a first column headed `#`, and that header is no comment.
fn is_comment(text: &str) -> bool {
    let is_header =
        || matches!(text.get(..2), Some("#," | "#;" | "#\t")) && Table::from_header(text).is_some();
    comment(text).is_some() && !is_header()
}
