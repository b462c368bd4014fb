//! Replaces `font.rs` in builds that must be small. Text is not converted to outlines, and the viewer draws it.

use tiny_skia_path::Path;

use super::drawing::Weight;

/// The approximate width of a letter of DejaVu Sans. Other sans-serif fonts are narrower, so they fit too.
fn advance(symbol: char) -> f32 {
    match symbol {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | ';' | '|' | '·' | '\'' => 0.31,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '-' | '/' => 0.39,
        'm' | 'w' | 'M' | 'W' | '<' | '>' | '=' | '≠' | '+' => 0.87,
        'A'..='Z' => 0.69,
        // The scripts of East Asia, and emoji.
        '\u{2e80}'.. => 1.0,
        _ => 0.63,
    }
}

/// A stand-in for fonts, which only estimates the width of text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Fonts {}

/// A line of text, at size 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    pub text: String,
    pub width: f32,
}

impl Fonts {
    /// Breaks one paragraph at spaces into lines that are no wider than `max_width` at size 1.
    pub(crate) fn lines(&self, text: &str, weight: Weight, max_width: Option<f32>) -> Vec<Line> {
        let stretch = match weight {
            Weight::Regular => 1.0,
            Weight::Bold => 1.1,
        };
        let max_width = max_width.unwrap_or(f32::INFINITY);
        let width_of = |text: &str| stretch * text.chars().map(advance).sum::<f32>();
        let mut lines: Vec<Line> = Vec::new();
        for word in text.split_inclusive(' ') {
            // A word that fills more than a line is broken anywhere.
            let is_long = width_of(word) > max_width;
            for piece in word.split_inclusive(|_| is_long) {
                match lines.last_mut().filter(|line| line.width + width_of(piece.trim_end()) <= max_width) {
                    Some(line) => {
                        line.text += piece;
                        line.width += width_of(piece);
                    }
                    None => lines.push(Line { text: piece.to_owned(), width: width_of(piece) }),
                }
            }
        }
        lines
    }
}

impl Line {
    pub fn missing(&self) -> impl Iterator<Item = char> {
        std::iter::empty()
    }

    pub fn outline(&self, _: f32, _: (f32, f32)) -> Option<Path> {
        None
    }
}
