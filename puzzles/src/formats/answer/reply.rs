//! Finds the last list and the last grid among the words of a reply.

use std::borrow::Cow;
use std::ops::Range;

use super::Unreadable;
use crate::counted;
use crate::formats::pattern;

/// What a model says once it has done thinking aloud; `None` if it was cut short in that. One that ends on a closed
/// answer has only forgotten to close its thinking.
pub(super) fn after_thinking(text: &str) -> Option<&str> {
    let said = pattern!(r"(?i)</(think|thinking|reasoning)>|\[/think\]").split(text).last().unwrap_or(text);
    let is_thinking = pattern!(r"(?im)^[ \t]*(<(think|thinking|reasoning)>|\[think\])").is_match(said);
    (!is_thinking || pattern!(r"(?i)</answer>\s*$").is_match(said)).then_some(said)
}

/// The text without a model's special tokens, such as `<|im_end|>`, and with no bold on its answer tags.
pub(super) fn without_chat_marks(text: &str) -> String {
    let plain = pattern!(r"(?i)\*\*(</?answer>)\*\*").replace_all(text, "$1");
    pattern!(r"<[|｜][^\s<>|｜]+[|｜]>|</s>").replace_all(&plain, "\n").into_owned()
}

/// What the last `<answer>` tag holds. One that is never closed counts only at the start of a line, where it is
/// an answer that was cut short, and no mention of the tag. An empty pair within a line is a mention too.
pub(super) fn last_tagged(text: &str) -> Option<&str> {
    let openings: Vec<_> = pattern!("(?i)<answer>").find_iter(text).collect();
    let ends = openings.iter().skip(1).map(|next| next.start()).chain([text.len()]);
    let mut last = None;
    let mut is_open = false;
    for (opening, end) in openings.iter().zip(ends) {
        let rest = &text[opening.end()..end];
        let before = text[..opening.start()].trim_end_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with(['\n', '\r']);
        let closed = pattern!("(?i)</answer>").find(rest).map(|closing| &rest[..closing.start()]);
        let is_empty = closed.unwrap_or(rest).trim().is_empty();
        let is_mention = !starts_line && (closed.is_none() || (is_empty && last.is_some()));
        let lacks_its_slash = is_open && is_empty && closed.is_none();
        if !is_mention && !lacks_its_slash {
            last = Some(closed.unwrap_or(rest));
            is_open = closed.is_none();
        }
    }
    last
}

/// The text with the LaTeX around a grid taken off.
pub(super) fn without_latex(text: &str) -> String {
    let rows = pattern!(r"\\\\(\[[0-9.]+[a-z]+\])?").replace_all(text, "\n");
    let frame = pattern!(r"\\(begin|end)\{[A-Za-z]+\*?\}(\{[clr| ]*\})?|\\hline|\\\[|\\\]");
    let rows = frame.replace_all(&rows, "\n");
    let rows = pattern!(r"\\(text|texttt|mathtt|mathbf)\{([^{}]*)\}").replace_all(&rows, "$2");
    let rows = pattern!(r"\\boxed\{([^{}]*)\}").replace_all(&rows, "\n$1\n");
    pattern!(r"\\cdot\b").replace_all(&rows, ".").into_owned()
}

/// The text without its numbers or bullets, if every line is an item of a Markdown list. A dash may also be a place
/// off the board, but a first column with no cell can be left out.
pub(super) fn without_list_marks(text: &str) -> Cow<'_, str> {
    let mark = pattern!(r"(?m)^[ \t]*([0-9]+[.)]|[-*•]) +");
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let is_list = lines.clone().count() > 1 && lines.clone().all(|line| mark.is_match(line));
    if is_list { mark.replace_all(text, "") } else { text.into() }
}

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
        let labels = pattern!(
            r"(?i)^[-*>|#\s]*(row|r) *[0-9]+\**\s*[:.)]?\**|^\s*[0-9]+:|^\s*>|(<-|←|#) *row.*|\(row [0-9]+\)"
        );
        let plain = pattern!(r"^\s*\*\*([^*]+)\*\*\s*$").replace(line, "$1");
        let bare = labels.replace_all(&plain, "");
        let Some((words, rest)) = bare.rsplit_once(':') else {
            return parse(&bare).map_or(Self::Words, Self::Row);
        };
        let row = parse(rest.trim_start_matches('*'));
        let announces = pattern!("(?i)answer|final|solution|grid").is_match(words);
        row.map_or(Self::Words, if announces { Self::FirstRow } else { Self::Mention })
    }
}

/// The rows of the last grid. Paragraphs are joined until their rows, last first, are a whole grid.
pub(super) fn last_grid<T>(
    lines: impl DoubleEndedIterator<Item = Line<T>>,
    is_whole: impl Fn(&[T]) -> bool,
) -> Vec<T> {
    let mut rows = Vec::new();
    for line in lines.rev() {
        match line {
            Line::Row(row) => rows.push(row),
            Line::Border => {}
            _ if is_whole(&rows) => break,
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
