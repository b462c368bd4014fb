//! Regular expressions. WebAssembly gets the small engine, since the fast one would add a third to its download.

use std::sync::OnceLock;

#[cfg(not(target_family = "wasm"))]
pub use regex::{Captures, Regex};
#[cfg(target_family = "wasm")]
pub use regex_lite::{Captures, Regex};

/// What `\s` is to the fast engine, as the inside of a class. The small one knows only ASCII.
const SPACES: &str = r"\t-\r \x85\xA0\x{1680}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}";

/// A pattern that is compiled when it is first used.
pub struct Pattern {
    text: &'static str,
    compiled: OnceLock<Regex>,
}

impl Pattern {
    pub const fn new(text: &'static str) -> Self {
        Self { text, compiled: OnceLock::new() }
    }

    pub fn compiled(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            Regex::new(&with_spaces_listed(self.text)).expect("the pattern is a valid literal")
        })
    }
}

/// Both engines get the same text, so that the tests of one speak for the other.
fn with_spaces_listed(pattern: &str) -> String {
    let mut listed = String::new();
    let mut is_in_class = false;
    let mut symbols = pattern.chars();
    while let Some(symbol) = symbols.next() {
        match (symbol, if symbol == '\\' { symbols.next() } else { None }) {
            (_, Some('s')) if is_in_class => listed += SPACES,
            (_, Some('s')) => listed.extend(["[", SPACES, "]"]),
            (_, Some(escaped)) => listed.extend([symbol, escaped]),
            (_, None) => {
                is_in_class = symbol == '[' || (is_in_class && symbol != ']');
                listed.push(symbol);
            }
        }
    }
    listed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_listed_spaces_are_those_of_unicode() {
        let [alone, in_class] = [Pattern::new(r"^\[\s$"), Pattern::new(r"^\[[,\]\s]$")];
        for symbol in '\0'..'\u{3100}' {
            let text = format!("[{symbol}");
            assert_eq!(alone.compiled().is_match(&text), symbol.is_whitespace());
            assert_eq!(in_class.compiled().is_match(&text), symbol.is_whitespace() || ",]".contains(symbol));
        }
    }
}
