//! Numbered lines with look-ahead, so that a stream is read one puzzle at a time.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{BufRead, Read};

use super::omission::Omissions;
use super::{MAX_INPUT_BYTES, Omission, ReadError, ReadProblem, pattern};

/// A line that is not blank, without trailing white space.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
    /// The blank lines before this line, as they were written.
    pub gap: String,
    /// The line as it was written, if that is not `text` and a line feed.
    written: Option<String>,
    is_utf8: bool,
}

impl Line {
    pub fn trimmed(&self) -> &str {
        self.text.trim_start()
    }

    pub fn after_blank(&self) -> bool {
        !self.gap.is_empty()
    }

    pub fn indent(&self) -> usize {
        self.text.chars().take_while(|c| c.is_whitespace()).count()
    }

    /// The characters after the first `indent`, with every kind of space as a plain one.
    pub fn symbols(&self, indent: usize) -> impl Iterator<Item = char> {
        self.text.chars().skip(indent).map(|c| if c.is_whitespace() { ' ' } else { c })
    }

    /// The line as it was written, always with a line end.
    pub fn verbatim(self) -> String {
        match self.written {
            Some(written) if written.ends_with(['\n', '\r']) => written,
            written => written.unwrap_or(self.text) + "\n",
        }
    }

    pub fn syntax(&self, message: String) -> ReadError {
        ReadProblem::Syntax(message).at(self.number)
    }
}

/// The lines of any source. The parsers take this type, so that they are compiled once and not for each source.
pub(super) type Lines<'a> = LinesOf<dyn BufRead + 'a>;

pub(super) struct LinesOf<R: ?Sized> {
    ahead: VecDeque<Line>,
    number: usize,
    gap: String,
    /// Bytes read since the last puzzle ended.
    bytes_read: u64,
    ended: bool,
    /// Whether a line taken since the last puzzle ended was not UTF-8.
    pub has_invalid_utf8: bool,
    /// Why the input ended early.
    pub failure: Option<ReadError>,
    /// The first line with a `#` that was taken since this was last cleared.
    pub first_comment_line: Option<usize>,
    /// What the parsers of these lines have skipped.
    pub omissions: Omissions,
    source: R,
}

impl<R> LinesOf<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            ahead: VecDeque::new(),
            number: 0,
            gap: String::new(),
            bytes_read: 0,
            ended: false,
            has_invalid_utf8: false,
            failure: None,
            first_comment_line: None,
            omissions: Omissions::default(),
        }
    }
}

impl Lines<'_> {
    /// Notes an omission if any line taken since `first_comment_line` was cleared had a comment.
    pub fn omit_comments(&mut self) {
        if let Some(line) = self.first_comment_line.take() {
            self.omissions.add(line, Omission::Comment);
        }
    }

    /// Resets the size limit and the encoding flag, which apply to each puzzle.
    pub fn end_puzzle(&mut self) {
        self.bytes_read = 0;
        self.has_invalid_utf8 = false;
    }

    pub fn peek(&mut self, ahead: usize) -> Option<&Line> {
        while self.ahead.len() <= ahead && !self.ended {
            if let Err(problem) = self.read_line() {
                self.failure = Some(problem.at(self.number + 1));
                self.ended = true;
            }
        }
        self.ahead.get(ahead)
    }

    /// The text of the next line, which is empty at the end of the input.
    pub fn peek_first(&mut self) -> &str {
        self.peek(0).map_or("", Line::trimmed)
    }

    /// The text of the next two lines, each empty if the input ends before it.
    pub fn peek_two(&mut self) -> [&str; 2] {
        self.peek(1);
        [0, 1].map(|ahead| self.ahead.get(ahead).map_or("", Line::trimmed))
    }

    /// How many of the next lines are `wanted`, up to `limit`.
    pub fn count_while(&mut self, limit: usize, wanted: impl Fn(&Line) -> bool) -> usize {
        (0..limit).take_while(|&ahead| self.peek(ahead).is_some_and(&wanted)).count()
    }

    pub fn next(&mut self) -> Option<Line> {
        self.next_if(|_| true)
    }

    pub fn next_if(&mut self, wanted: impl FnOnce(&Line) -> bool) -> Option<Line> {
        if !wanted(self.peek(0)?) {
            return None;
        }
        let line = self.ahead.pop_front()?;
        self.has_invalid_utf8 |= !line.is_utf8;
        self.first_comment_line = self.first_comment_line.or(line.text.contains('#').then_some(line.number));
        Some(line)
    }

    /// The next lines, while they are `wanted`, and at most `limit` of them.
    pub fn take_while(&mut self, limit: usize, wanted: impl Fn(&Line) -> bool) -> Vec<Line> {
        std::iter::from_fn(|| self.next_if(&wanted)).take(limit).collect()
    }

    /// Skips the next lines while they are `unwanted`.
    pub fn skip_while(&mut self, unwanted: impl Fn(&Line) -> bool) {
        while self.next_if(&unwanted).is_some() {}
    }

    fn read_line(&mut self) -> Result<(), ReadProblem> {
        let mut source = (&mut self.source).take(MAX_INPUT_BYTES + 1 - self.bytes_read);
        let mut bytes = Vec::new();
        let is_binary = self.number == 0
            && source.fill_buf()?.iter().take_while(|&&byte| byte != b'\n').any(|&byte| byte == 0);
        let length = if is_binary { source.skip_until(b'\n') } else { source.read_until(b'\n', &mut bytes) };
        self.bytes_read += length? as u64;
        if self.bytes_read > MAX_INPUT_BYTES {
            return Err(ReadProblem::TooLarge);
        }
        if is_binary {
            return Err(ReadProblem::NotAPuzzle("no puzzle found: this is not UTF-8 text".into()));
        }
        self.ended = bytes.is_empty();
        let chunk = String::from_utf8_lossy(&bytes);
        let is_utf8 = matches!(chunk, Cow::Borrowed(_));
        // A carriage return ends a line too, unless only white space follows it.
        let mut start = 0;
        for (place, _) in chunk.trim_end().match_indices('\r') {
            self.push(&chunk[start..=place], is_utf8);
            start = place + 1;
        }
        self.push(&chunk[start..], is_utf8);
        Ok(())
    }

    fn push(&mut self, written: &str, is_utf8: bool) {
        self.number += 1;
        // Files joined end to end carry their byte-order marks along.
        let text = strip_paste_artifacts(written.trim_start_matches('\u{feff}'));
        let text = text.trim_end();
        if text.is_empty() {
            return self.gap.push_str(written);
        }
        self.ahead.push_back(Line {
            number: self.number,
            text: text.to_owned(),
            gap: std::mem::take(&mut self.gap),
            written: (written.trim_end_matches('\n') != text).then(|| written.to_owned()),
            is_utf8,
        });
    }
}

/// Removes what pasting from a terminal, a web page or a chat adds to a line: colour codes, no-break spaces and
/// code fences. A line with quotes is a record, whose text is left as it is.
fn strip_paste_artifacts(text: &str) -> Cow<'_, str> {
    if let Some(fenced) = text.trim().strip_prefix("```") {
        let names_a_language = fenced.chars().all(|c| c.is_ascii_alphabetic() || "`-".contains(c));
        Cow::Borrowed(if names_a_language { "" } else { fenced.trim_matches('`') })
    } else if (text.contains('\u{1b}') || text.contains('\u{a0}')) && !text.contains('"') {
        Cow::Owned(pattern!("\u{1b}\\[[0-9;]*m").replace_all(text, "").replace('\u{a0}', " "))
    } else {
        Cow::Borrowed(text)
    }
}
