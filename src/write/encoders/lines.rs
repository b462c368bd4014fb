//! Joins lines and blocks of text.

use pipsmith_puzzles::formats::MAX_INPUT_BYTES;

use super::{Joiner, wrong_content};
use crate::Error;
use crate::write::Caveat;
use crate::write::piece::Content;

/// Writes each piece after the last, with a blank line on each side of a block.
#[derive(Default)]
pub(super) struct Lines {
    /// Whether the last piece was a block, or `None` at the start.
    after_block: Option<bool>,
}

impl Joiner for Lines {
    fn push(&mut self, content: Content) -> Result<Vec<u8>, Error> {
        let is_block = matches!(content, Content::Block(_));
        let needs_gap = self.after_block.replace(is_block).is_some_and(|after_block| after_block || is_block);
        let gap = if needs_gap { "\n" } else { "" };
        match content {
            Content::Block(text) => Ok(surround(gap, text, "")),
            Content::Line(line) => Ok(surround(gap, line, "\n")),
            Content::File(bytes) => Ok(bytes),
            _ => Err(wrong_content()),
        }
    }
}

pub(super) fn surround(before: &str, mut text: String, after: &str) -> Vec<u8> {
    text.insert_str(0, before);
    (text + after).into_bytes()
}

/// The caveat for a puzzle whose text is longer than the reader takes.
pub(super) fn length_caveat(text: &str) -> Option<Caveat> {
    let why = "in this format the puzzle is too long to be read back; jsonl is shorter";
    (text.len() as u64 > MAX_INPUT_BYTES).then(|| Caveat::Unportable(why.to_owned()))
}
