//! Box drawing, for a terminal.

use pipsmith_output::text::TextRenderer;

use super::Encoder;
use super::lines::length_caveat;
use crate::write::piece::Content;
use crate::write::prepare::Prepared;
use crate::{Error, Writer};

pub(super) struct Text;

impl Encoder for Text {
    fn encode(&self, writer: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        let text = TextRenderer::new(writer.colour).puzzle(&puzzle.entry, writer.options.shows_solutions());
        puzzle.caveats.extend(length_caveat(&text));
        Ok(Content::Block(text))
    }
}
