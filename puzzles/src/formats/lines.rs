//! Numbered lines with look-ahead, so that a stream is read one puzzle at a time.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{BufRead, Read};

use super::{MAX_INPUT_BYTES, Problem, ReadError, pattern};

/// A line that is not blank, without trailing white space.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
    pub after_blank: bool,
}

impl Line {
    pub fn trimmed(&self) -> &str {
        self.text.trim_start()
    }

    pub fn indent(&self) -> usize {
        self.text.chars().take_while(|c| c.is_whitespace()).count()
    }

    /// The characters after the first `indent`, with every kind of space as a plain one.
    pub fn symbols(&self, indent: usize) -> impl Iterator<Item = char> {
        self.text.chars().skip(indent).map(|c| if c.is_whitespace() { ' ' } else { c })
    }

    pub fn syntax(&self, message: String) -> ReadError {
        Problem::Syntax(message).at(self.number)
    }
}

pub(super) struct Lines<R> {
    source: R,
    ahead: VecDeque<Line>,
    number: usize,
    after_blank: bool,
    /// Bytes read since the last puzzle ended.
    spent: u64,
    ended: bool,
    /// Why the input ended early.
    pub failure: Option<ReadError>,
}

impl<R: BufRead> Lines<R> {
    pub fn new(source: R) -> Self {
        let ahead = VecDeque::new();
        Self { source, ahead, number: 0, after_blank: false, spent: 0, ended: false, failure: None }
    }

    /// Starts the size limit anew.
    pub fn end_puzzle(&mut self) {
        self.spent = 0;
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

    pub fn next(&mut self) -> Option<Line> {
        self.next_if(|_| true)
    }

    pub fn next_if(&mut self, wanted: impl FnOnce(&Line) -> bool) -> Option<Line> {
        if wanted(self.peek(0)?) { self.ahead.pop_front() } else { None }
    }

    /// The next lines, while they are `wanted`, and at most `limit` of them.
    pub fn take_while(&mut self, limit: usize, wanted: impl Fn(&Line) -> bool) -> Vec<Line> {
        std::iter::from_fn(|| self.next_if(&wanted)).take(limit).collect()
    }

    fn read_line(&mut self) -> Result<(), Problem> {
        let mut bytes = Vec::new();
        let room = MAX_INPUT_BYTES + 1 - self.spent;
        self.spent += self.source.by_ref().take(room).read_until(b'\n', &mut bytes)? as u64;
        if self.spent > MAX_INPUT_BYTES {
            return Err(Problem::TooLarge);
        }
        if bytes.contains(&0) && self.number == 0 {
            return Err(Problem::NoPuzzle);
        }
        self.ended = bytes.is_empty();
        for text in String::from_utf8_lossy(&bytes).trim_end().split('\r') {
            // Files joined end to end carry their byte-order marks along.
            let text = unpaste(text.trim_start_matches('\u{feff}'));
            let text = text.trim_end();
            self.number += 1;
            let after_blank = std::mem::replace(&mut self.after_blank, text.is_empty());
            if !text.is_empty() {
                self.ahead.push_back(Line { number: self.number, text: text.to_owned(), after_blank });
            }
        }
        Ok(())
    }
}

/// Takes off what a line picks up in a terminal, a web page or a chat: colour codes, no-break spaces
/// and code fences. A line with quotes is a record, whose text is left as it is.
fn unpaste(text: &str) -> Cow<'_, str> {
    if text.trim_start().starts_with("```") {
        Cow::Borrowed("")
    } else if (text.contains('\u{1b}') || text.contains('\u{a0}')) && !text.contains('"') {
        Cow::Owned(pattern!("\u{1b}\\[[0-9;]*m").replace_all(text, "").replace('\u{a0}', " "))
    } else {
        Cow::Borrowed(text)
    }
}
