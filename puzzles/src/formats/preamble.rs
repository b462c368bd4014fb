//! Titles and comments: the lines above a puzzle.

use super::ReadError;
use super::error::quote;
use super::fragment::speaks_of_wrapping;
use super::lines::Line;
use crate::{Entry, Puzzle};

/// The lines above a puzzle that are no part of it.
#[derive(Default)]
pub(super) struct Preamble {
    /// The first line of the nearest paragraph, comments apart.
    pub title: Option<Line>,
    /// From a comment such as `# name: Heart`.
    pub name: Option<String>,
    /// A line that was meant to say that the board wraps, and is no heading.
    wrap_claim: Option<Line>,
}

impl Preamble {
    pub fn add_words(&mut self, line: Line) {
        if speaks_of_wrapping(&line.text) {
            self.wrap_claim = Some(line.clone());
        }
        let is_rule = !line.text.contains(char::is_alphanumeric);
        if self.title.is_none() || (line.after_blank() && !is_rule) {
            self.title = Some(line);
        }
    }

    /// Gives a puzzle its name. It fails if the board was meant to wrap and was read as one that does
    /// not, since a verdict on that other board would mislead.
    pub fn introduce(self, entry: &mut Entry) -> Result<(), ReadError> {
        if let (Some(claim), Puzzle::Pipes(board, _)) = (&self.wrap_claim, &entry.puzzle)
            && entry.wrap_assumed
            && !board.layout().wraps()
        {
            return Err(claim.syntax(format!(
                "{} speaks of wrapping, but the board below it does not say that it wraps; \
                 put \"Pipes {}\" right above a drawn board, or \"# name:\" before a title",
                quote(claim.trimmed()),
                board.layout().with_wrap(true)
            )));
        }
        let title = self.title.map(|title| title.trimmed().to_owned());
        entry.name = entry.name.take().or(self.name).or(title);
        Ok(())
    }
}
