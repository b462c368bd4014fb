//! Finds where one JSON value ends in a stream of lines, so that a damaged value does not spoil the next.

use std::io::BufRead;

use crate::formats::lines::{Line, Lines};
use crate::formats::pattern;

pub fn is_json(text: &str) -> bool {
    let array = text.strip_prefix('[').map(str::trim_start);
    text.starts_with('{')
        || array.is_some_and(|rest| {
            rest.is_empty() || rest.starts_with(['{', '[', ']', '"']) || rest.starts_with("null")
        })
}

pub(super) fn has_puzzle_fields(text: &str) -> bool {
    pattern!(r#""(tiles|regions|dominoes)"\s*:\s*[\["]"#).is_match(text)
}

/// Some lines of JSON, laid out as in the source so that line numbers carry over.
#[derive(Default)]
pub(super) struct Scanned {
    pub text: String,
    /// The number of opening brackets in `text`, minus the number of closing brackets.
    pub depth: i64,
    /// Whether the last line ends inside a string.
    in_string: bool,
}

impl Scanned {
    fn scan(&mut self, start: usize) {
        let mut escaped = false;
        self.in_string = false;
        for &byte in &self.text.as_bytes()[start..] {
            match byte {
                _ if escaped => escaped = false,
                b'\\' => escaped = true,
                b'"' => self.in_string = !self.in_string,
                b'{' | b'[' if !self.in_string => self.depth += 1,
                b'}' | b']' if !self.in_string => self.depth -= 1,
                _ => {}
            }
        }
    }

    fn is_open(&self) -> bool {
        self.depth > 0 && !self.in_string
    }

    /// Whether an object at the start of a line may be a part of this value, which has this `opening`.
    fn may_go_on_with(&self, line: &str, opening: &str) -> bool {
        let is_like_this = opening.len() == 6 && line.starts_with(opening);
        let is_day = || pattern!(r#""(easy|medium|hard)"\s*:$"#).is_match(&self.text);
        let is_next_record = opening.starts_with('{') && has_puzzle_fields(line) && !is_day();
        self.text.ends_with(['[', ',', ':']) && !is_like_this && !is_next_record
    }

    /// Takes the next value. One that is cut short ends where the next plainly starts.
    pub fn take(lines: &mut Lines<impl BufRead>) -> Self {
        let Some(first) = lines.next() else { return Self::default() };
        let margin = first.indent();
        let opening: String = first.text.chars().take(6).collect();
        let mut number = first.number;
        let mut value = Self { text: first.text, ..Self::default() };
        value.scan(0);
        let mut in_body = false;
        while value.is_open() || in_body {
            let belongs = |line: &Line| {
                let starts_anew = match line.text.as_bytes()[0] {
                    b'{' => !value.may_go_on_with(&line.text, &opening),
                    b'A'..=b'Z' | b'a'..=b'z' => {
                        !pattern!(r"^(null|true|false)\s*[,\]}]").is_match(&line.text)
                    }
                    _ => false,
                };
                // In an indented value, the layout still shows the end when the brackets do not.
                let laid_out =
                    line.indent() >= margin && pattern!(r#"^\s*(["{}\[\]]|[0-9]+,?$)"#).is_match(&line.text);
                !starts_anew && (value.is_open() || laid_out)
            };
            let Some(line) = lines.next_if(belongs) else { break };
            in_body = line.indent() > margin;
            let start = value.text.len();
            value.text.extend(std::iter::repeat_n('\n', line.number - number));
            value.text += &line.text;
            number = line.number;
            value.scan(start);
        }
        value
    }
}
