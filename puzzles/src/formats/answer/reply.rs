//! Finds the last list and the last grid among the words of a reply.

use std::ops::Range;

use super::Unreadable;
use crate::counted;
use crate::formats::pattern;

/// The place of the last outermost list that is `wanted`. It may never close.
pub(super) fn last_list(text: &str, wanted: impl Fn(&str) -> bool) -> Option<Range<usize>> {
    let mut last = None;
    let mut consider = |list: Range<usize>| {
        if wanted(&text[list.clone()]) {
            last = Some(list);
        }
    };
    let mut start = 0;
    let mut depth = 0_usize;
    // A word ends a list that is still open, so a stray bracket in the prose spoils nothing.
    for mark in pattern!(r"[\[\]]|[A-Za-z]{2,}").find_iter(text) {
        match mark.as_str() {
            "[" if depth == 0 => {
                start = mark.start();
                depth = 1;
            }
            "[" => depth += 1,
            "]" if depth > 1 => depth -= 1,
            "null" | "None" => {}
            closing if depth > 0 => {
                consider(start..if closing == "]" { mark.end() } else { mark.start() });
                depth = 0;
            }
            _ => {}
        }
    }
    if depth > 0 {
        consider(start..text.len());
    }
    last
}

/// What a line of a reply is.
pub(super) enum Line<T> {
    Row(T),
    /// A row after `Answer:` or the like, so the first of its grid.
    FirstRow(T),
    /// What looks like a row, in a sentence. It counts only as the first of a grid.
    Mention(T),
    /// A border, which neither is a row nor ends a grid.
    Border,
    Blank,
    Words,
}

impl<T> Line<T> {
    /// Classifies a line whose text without labels is a row if `parse` says so.
    pub fn of(line: &str, parse: impl FnOnce(&str) -> Option<T>) -> Self {
        if line.trim_matches(|symbol: char| symbol.is_whitespace() || "`>".contains(symbol)).is_empty() {
            return Self::Blank;
        }
        if pattern!(r"^[-+=|: ]*[-=]{3}[-+=|: ]*$").is_match(line) {
            return Self::Border;
        }
        let labels =
            pattern!(r"(?i)^[-*>|#\s]*(row|r) *[0-9]+\**\s*[:.)]?\**|^\s*[0-9]+:|^\s*>|(<-|←|#) *row.*");
        let bare = labels.replace_all(line, "");
        let Some((words, rest)) = bare.rsplit_once(':') else {
            return parse(&bare).map_or(Self::Words, Self::Row);
        };
        let row = parse(rest.trim_start_matches('*'));
        let announces = pattern!("(?i)answer|final|solution|grid").is_match(words);
        row.map_or(Self::Words, if announces { Self::FirstRow } else { Self::Mention })
    }
}

/// The rows of the last grid. Paragraphs are joined until they have `height` rows.
pub(super) fn last_grid<T>(lines: impl DoubleEndedIterator<Item = Line<T>>, height: usize) -> Vec<T> {
    let mut rows = Vec::new();
    for line in lines.rev() {
        match line {
            Line::Row(row) => rows.push(row),
            Line::Border => {}
            _ if rows.len() >= height => break,
            Line::Mention(_) | Line::Words if rows.is_empty() => {}
            Line::FirstRow(row) | Line::Mention(row) => {
                rows.push(row);
                break;
            }
            Line::Words => break,
            Line::Blank => {}
        }
    }
    rows.reverse();
    rows
}

pub(super) fn wrong_height(rows: usize, height: usize) -> Unreadable {
    Unreadable(format!("the answer has {}, but the board has {height}", counted(rows, "row")))
}
