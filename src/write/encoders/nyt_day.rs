//! Days of the New York Times, one on each line.

use pipsmith_puzzles::Entry;
use pipsmith_puzzles::formats::{Day, to_nyt_day};

use super::{Encoder, Joiner};
use crate::error::IntoError;
use crate::write::piece::Content;
use crate::write::prepare::{Analysis, Needs, Prepared};
use crate::write::{DayBuilder, Piece, Written};
use crate::{Error, Format, Writer};

pub(super) struct NytDay;

impl Encoder for NytDay {
    fn encode(&self, _: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        Ok(Content::Entry(Box::new(puzzle.entry.as_ref().clone())))
    }

    /// A puzzle that was read with no slot takes the slot of its true level.
    fn needs(&self, writer: &Writer, entry: &Entry) -> Needs {
        let needs_level = !writer.as_given && entry.times.slot.is_none();
        Needs { solution: true, analysis: if needs_level { Analysis::Grade } else { Analysis::None } }
    }

    fn joiner(&self, writer: &Writer) -> Box<dyn Joiner> {
        Box::new(writer.day_builder())
    }
}

impl Joiner for DayBuilder {
    fn push(&mut self, content: Content) -> Result<Vec<u8>, Error> {
        day_lines(self.add(Piece::new(Format::NytDay, content))?)
    }

    fn close(mut self: Box<Self>, _: &Writer) -> Result<Written, Error> {
        day_lines(self.finish()).map(Written::new)
    }
}

fn day_lines(days: impl IntoIterator<Item = Day>) -> Result<Vec<u8>, Error> {
    let lines = days.into_iter().map(|day| Ok(to_nyt_day(&day).map_err(IntoError::into_error)? + "\n"));
    lines.collect::<Result<String, Error>>().map(String::into_bytes)
}
