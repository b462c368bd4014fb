//! Encodes one puzzle, for the formats that take puzzles one at a time.

use pipsmith_puzzles::formats::{self, Lossy, MAX_INPUT_BYTES};
use pipsmith_puzzles::{Entry, Puzzle as Board, pipes};
use pipsmith_solvers::cover::{Pass, Reduction};

use super::piece::Content;
use super::{Caveat, Format, Writer};
use crate::Error;
use crate::error::IntoError;

impl Writer {
    pub(super) fn encode(&self, entry: &Entry, caveats: &mut Vec<Caveat>) -> Result<Content, Error> {
        let content = match self.format {
            #[cfg(feature = "text")]
            Format::Text => Content::Block(self.renderer().puzzle(entry, self.solutions)),
            #[cfg(feature = "svg")]
            Format::Svg | Format::Png => self.picture(entry, caveats)?,
            _ => self.encode_exchange_format(entry).map_err(IntoError::into_error)?,
        };
        caveats.extend(self.why_unportable(entry, &content).map(|why| Caveat::Unportable(why.into())));
        Ok(content)
    }

    fn encode_exchange_format(&self, entry: &Entry) -> Result<Content, Lossy> {
        let file = |text: String| Content::File((text + "\n").into_bytes());
        Ok(match (self.format, &entry.puzzle) {
            (Format::Json | Format::Jsonl, _) => Content::Record(formats::to_record(entry)),
            (Format::Csv, _) => Content::PuzzleRow(formats::CsvRow::new(entry)),
            (Format::Net, _) => Content::Line(formats::to_net(entry)?),
            (Format::Task, _) => Content::Line(formats::to_task(entry)?),
            (Format::Hexapipes, _) => Content::Line(formats::to_hexapipes(entry)?),
            (Format::Nyt, _) => Content::Line(formats::to_nyt(entry)?),
            (Format::PipsText, _) => {
                let mut shown = entry.clone();
                // A puzzle typed as Pips text keeps its solution even if solutions were not requested.
                if !self.solutions && entry.labels.is_empty() {
                    shown.puzzle.forget_solution();
                }
                Content::Block(formats::to_pips_text(&shown)? + "\n")
            }
            (Format::Smt2, _) => file(formats::to_smt2(entry)?),
            (Format::Mzn, _) => file(formats::to_minizinc(entry)?),
            (Format::Cover, Board::Pips(board, _)) => {
                file(Reduction::new(board, Pass::ALL).problem().to_string())
            }
            (format, _) => return Err(Lossy::new(format.name(), "this puzzle")),
        })
    }

    /// Why the target program will reject the output although it is valid, or `None` if no problem is known.
    fn why_unportable(&self, entry: &Entry, content: &Content) -> Option<&'static str> {
        let Board::Pipes(board, _) = &entry.puzzle else { return None };
        let (Content::Line(text) | Content::Block(text)) = content else { return None };
        let layout = board.layout();
        Some(match self.format {
            Format::Hexapipes if has_cells_that_touch_twice(board) => {
                "hexapipes often fails to see a win on a board where two cells touch on more than one side; \
                 use a larger size"
            }
            Format::Net if layout.area() == 1 => "Net refuses to load a 1x1 board",
            Format::Task if layout.area() <= 9 && crate::read(text).is_err() => {
                "a task string this short cannot be told from a word, so pipsmith will not read it back; net can hold it"
            }
            _ if text.len() as u64 > MAX_INPUT_BYTES => {
                "in this format the puzzle is too long to be read back; jsonl is shorter"
            }
            _ => return None,
        })
    }

    #[cfg(feature = "text")]
    pub(super) fn renderer(&self) -> pipsmith_output::text::TextRenderer {
        pipsmith_output::text::TextRenderer::new(self.colour)
    }

    #[cfg(feature = "svg")]
    fn picture(&self, entry: &Entry, caveats: &mut Vec<Caveat>) -> Result<Content, Error> {
        let mut view = self.view.clone();
        view.show_solution = self.solutions;
        view.position =
            self.answer.as_ref().map(|answer| drawable_position(answer, &entry.puzzle)).transpose()?;
        let picture = pipsmith_output::picture::Picture::new(entry, &view).map_err(IntoError::into_error)?;
        caveats.extend(Caveat::from_missing_characters(picture.missing_characters()));
        Ok(Content::File(match self.format {
            #[cfg(feature = "pictures")]
            Format::Png => picture.to_png().map_err(IntoError::into_error)?,
            _ => (picture.to_svg() + "\n").into_bytes(),
        }))
    }
}

/// Whether two tiles share more than one side, or a tile meets itself. Only a small wrapped board has such tiles.
fn has_cells_that_touch_twice(board: &pipes::Board) -> bool {
    let layout = board.layout();
    let touches_twice = |index: usize| {
        let mut touched: Vec<usize> =
            layout.polygon(index).directions().filter_map(|side| board.reach(index, side)).collect();
        touched.sort_unstable();
        touched.windows(2).any(|pair| pair[0] == pair[1])
    };
    layout.wraps()
        && (0..layout.area()).filter(|&index| board.has_tile(layout.cell(index))).any(touches_twice)
}

/// Reads an answer, and fails if a picture cannot show all of it. The answer need not be correct.
#[cfg(feature = "svg")]
fn drawable_position(answer: &crate::Answer, puzzle: &Board) -> Result<pipsmith_puzzles::Position, Error> {
    use pipsmith_puzzles::Position;
    let refusal = |reason: String| Error::refused(reason).with_option("answer");
    let position = formats::read_answer(&answer.0, puzzle).map_err(|reason| refusal(reason.to_string()))?;
    match (&position, puzzle) {
        (Position::Dominoes(places), Board::Pips(board, _)) => {
            match places.iter().flatten().find(|&&place| !board.has_room_for(place)) {
                Some(place) => Err(refusal(format!("no domino can lie on {} and {}", place.0, place.1))),
                None => Ok(position),
            }
        }
        _ => Ok(position),
    }
}
