//! Finds where one JSON value ends in a stream of lines, so that a damaged value does not spoil the next.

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

/// Two records in one file usually start with the same characters. This many are compared.
const PREFIX_LEN: usize = 6;

/// How the first line of a value starts. Later lines are compared with it, to find the end of a damaged value.
struct FirstLine {
    indent: usize,
    /// The line's first `PREFIX_LEN` characters.
    prefix: String,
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
    /// Takes the lines of the next value. A value that is cut short ends where the next value clearly starts.
    pub fn take(lines: &mut Lines) -> Self {
        let Some(line) = lines.next() else { return Self::default() };
        let first = FirstLine { indent: line.indent(), prefix: line.text.chars().take(PREFIX_LEN).collect() };
        let mut last_number = line.number;
        let mut value = Self { text: line.text, ..Self::default() };
        value.count_brackets_from(0);

        // A typo can balance the brackets too early, so go on while the lines are indented under the first.
        let mut is_indented = false;
        while value.is_open() || is_indented {
            let Some(line) = lines.next_if(|line| value.continues_with(line, &first)) else { break };
            value.append(&line.text, line.number - last_number);
            last_number = line.number;
            is_indented = line.indent() > first.indent;
        }
        value
    }

    /// Whether a bracket is still open. A line that ends inside a string is damaged, so its brackets prove nothing.
    fn is_open(&self) -> bool {
        self.depth > 0 && !self.in_string
    }

    /// Whether `line` is the next line of this value.
    fn continues_with(&self, line: &Line, first: &FirstLine) -> bool {
        if self.is_interrupted_by(&line.text, first) {
            return false;
        }
        if self.is_open() {
            return true;
        }
        // In an indented value, the layout still shows the end when the brackets do not.
        line.indent() >= first.indent && pattern!(r#"^\s*(["{}\[\]]|[0-9]+,?$)"#).is_match(&line.text)
    }

    /// Whether `line` clearly starts something new: another object, or a word that is not JSON. An indented line
    /// never does.
    fn is_interrupted_by(&self, line: &str, first: &FirstLine) -> bool {
        match line.as_bytes()[0] {
            b'{' => !self.may_contain_object(line, first),
            b'A'..=b'Z' | b'a'..=b'z' => !pattern!(r"^(null|true|false)\s*[,\]}]").is_match(line),
            _ => false,
        }
    }

    /// Whether the object that starts `line` may be nested in this value, as opposed to being the next record.
    fn may_contain_object(&self, line: &str, first: &FirstLine) -> bool {
        let expects_value = self.text.ends_with(['[', ',', ':']);
        let starts_like_first = first.prefix.len() == PREFIX_LEN && line.starts_with(&first.prefix);
        let follows_slot_name = || pattern!(r#""(easy|medium|hard)"\s*:$"#).is_match(&self.text);
        let is_next_record = first.prefix.starts_with('{') && has_puzzle_fields(line) && !follows_slot_name();
        expects_value && !starts_like_first && !is_next_record
    }

    /// Adds a line, after as many line breaks as the source has before it.
    fn append(&mut self, line: &str, line_breaks: usize) {
        let start = self.text.len();
        self.text.extend(std::iter::repeat_n('\n', line_breaks));
        self.text += line;
        self.count_brackets_from(start);
    }

    /// Updates `depth` and `in_string` for the line at byte `start`. A JSON string cannot span lines, so each line
    /// starts outside a string.
    fn count_brackets_from(&mut self, start: usize) {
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
}
