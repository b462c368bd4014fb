//! Pictures, as SVG or PNG.

use pipsmith_output::DrawError;
use pipsmith_output::picture::{Picture, View};
use pipsmith_puzzles::formats::read_answer;
use pipsmith_puzzles::pipes::Layout;
use pipsmith_puzzles::{Entry, Position, Puzzle};

use super::Encoder;
use crate::error::IntoError;
use crate::write::Caveat;
use crate::write::piece::Content;
use crate::write::prepare::{Analysis, Needs, Prepared};
use crate::{Answer, Error, Writer};

pub(super) struct PictureEncoder {
    to_bytes: fn(&Picture) -> Result<Vec<u8>, DrawError>,
}

pub(super) const SVG: PictureEncoder =
    PictureEncoder { to_bytes: |picture| Ok((picture.to_svg() + "\n").into_bytes()) };

#[cfg(feature = "pictures")]
pub(super) mod png {
    use super::{Error, Picture, PictureEncoder, Writer};

    pub const PNG: PictureEncoder = PictureEncoder { to_bytes: Picture::to_png };

    impl Writer {
        /// Sets whether booklets and pictures are black line art, for solving with a pencil.
        pub fn mono(mut self, mono: bool) -> Self {
            self.base_view.mono = mono;
            self
        }

        /// Adds a font, as the bytes of a TrueType or OpenType file. Text is set in the first that has Latin letters,
        /// and headings in the first bold one. The others supply the characters that those lack.
        pub fn font(mut self, file: Vec<u8>) -> Result<Self, Error> {
            self.base_view.fonts =
                self.base_view.fonts.with(file).map_err(|error| Error::refused(error).with_option("font"))?;
            Ok(self)
        }
    }
}

impl Encoder for PictureEncoder {
    fn encode(&self, writer: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        let mut view = writer.view();
        let answer = writer.options.answer.as_ref().filter(|answer| !answer.0.is_blank());
        view.position = answer.map(|answer| drawable_position(answer, &puzzle.entry.puzzle)).transpose()?;
        let picture = Picture::new(&puzzle.entry, &view).map_err(IntoError::into_error)?;
        puzzle.caveats.extend(Caveat::from_missing_characters(picture.missing_characters()));
        (self.to_bytes)(&picture).map(Content::File).map_err(IntoError::into_error)
    }

    fn needs(&self, writer: &Writer, _: &Entry) -> Needs {
        let analysis = if writer.warns_if_ambiguous { Analysis::Uniqueness } else { Analysis::None };
        Needs { solution: writer.options.shows_solutions(), analysis }
    }

    fn validate_layout(&self, layout: Layout) -> Result<(), Error> {
        pipsmith_output::validate_picture_size(layout).map_err(IntoError::into_error)
    }
}

impl Writer {
    /// How a picture is drawn under this writer's options.
    pub(in crate::write) fn view(&self) -> View {
        let mut view = self.base_view.clone();
        view.title.clone_from(&self.options.title);
        view.language = self.language.clone();
        view.labels = self.options.labels;
        view.no_caption = self.options.no_caption;
        view.no_background = self.options.no_background;
        view.hide_puzzle = self.options.solved;
        view.show_solution = self.options.shows_solutions();
        view.marked.clone_from(&self.options.marked);
        view.marked.sort_unstable();
        view
    }
}

/// Reads an answer, and fails if a picture cannot show all of it. The answer need not be correct.
fn drawable_position(answer: &Answer, puzzle: &Puzzle) -> Result<Position, Error> {
    let refusal = |reason: String| Error::refused(reason).with_option("answer");
    let position = read_answer(&answer.0, puzzle).map_err(|reason| refusal(reason.to_string()))?;
    if let (Position::Dominoes(places), Puzzle::Pips(board, _)) = (&position, puzzle)
        && let Some(place) = places.iter().flatten().find(|&&place| !board.has_room_for(place))
    {
        return Err(refusal(format!("no domino can lie on {} and {}", place.0, place.1)));
    }
    Ok(position)
}
