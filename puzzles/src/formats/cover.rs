//! Recognises a weighted exact cover problem. Its text is parsed by the engine that solves it.

use std::collections::BTreeSet;

use super::lines::Lines;
use super::{ReadError, ReadItem, pattern};

/// When a header has no `|`, this many following lines are checked to confirm that they are its options.
const OPTIONS_TO_CHECK: usize = 8;

fn names(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().filter_map(|word| word.split(['[', '=', ':']).next())
}

/// Whether the next line lists items with a `|` among them, and is followed by an option that uses those items.
pub(super) fn starts_with_bar(lines: &mut Lines) -> bool {
    let [header, option] = lines.peek_two();
    !header.starts_with('|')
        && names(header).any(|name| name == "|")
        && names(option).next().is_none_or(|first| names(header).any(|name| name == first))
}

/// Whether the next line lists items, with or without a `|`, and the lines after it are their options.
/// Item names may start with `#`.
pub(super) fn starts(lines: &mut Lines) -> bool {
    let [header, option] = lines.peek_two();
    let item = pattern!(r"^(\||#?[\w.,+-]+(\[[0-9]+:[0-9]+\])?)$");
    if option.is_empty() || !header.split_whitespace().all(|word| item.is_match(word)) {
        return false;
    }
    let items: BTreeSet<String> = names(header).map(str::to_owned).collect();
    let is_list = items.len() == names(header).count() && (items.len() > 1 || header.ends_with(']'));
    if !is_list || !names(option).all(|name| items.contains(name)) {
        return false;
    }
    // Only secondary items take a colour.
    if option.contains(':') && !items.contains("|") {
        return false;
    }
    let header = header.to_owned();
    let is_repeat = lines.count_while(OPTIONS_TO_CHECK, |line| line.trimmed() == header) > 2;
    let is_option =
        |text: &str| names(text).take(1).all(|name| items.contains(name) || name.starts_with('#'));
    !is_repeat
        && (2..=OPTIONS_TO_CHECK).all(|ahead| lines.peek(ahead).is_none_or(|line| is_option(&line.text)))
}

/// Takes the rest of the input, keeping blank lines so that line numbers stay correct.
pub(super) fn read(lines: &mut Lines, line: usize) -> Result<ReadItem, ReadError> {
    let mut text = String::new();
    let mut number = line;
    while let Some(row) = lines.next() {
        text.extend(std::iter::repeat_n('\n', row.number - number));
        text += &row.text;
        number = row.number;
    }
    text.push('\n');
    // Fail if the input ended early, since part of a problem would be mistaken for a whole problem.
    lines.failure.take().map_or(Ok(ReadItem::Cover { line, text }), Err)
}
