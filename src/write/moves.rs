//! The moves that solve a puzzle, as pictures.

use pipsmith_output::picture::{ExplainedMove, Walkthrough};
use pipsmith_puzzles::Puzzle as Board;

use super::piece::Content;
use super::{Caveat, Format, Piece, Writer};
use crate::error::IntoError;
use crate::of::Marker;
use crate::{Cell, Error, Limits, Puzzle};

impl Writer {
    /// Draws each of a puzzle's [`moves`](Puzzle::moves) with its premises marked. A PDF has them on pages, for a
    /// board of up to 2,500 cells. A picture has them on one sheet, for up to 900 cells in SVG and 144 in PNG.
    pub fn moves_piece<K: Marker>(&self, puzzle: &Puzzle<K>, limits: &Limits) -> Result<Piece, Error> {
        self.encoder()?;
        let most = match self.format {
            Format::Pdf => 2500,
            Format::Svg => 900,
            Format::Png => 144,
            _ => return Err(Error::refused("moves are drawn as pdf, svg or png").with_option("format")),
        };
        let entry = &puzzle.entry;
        if let Board::Pipes(board, _) = &entry.puzzle {
            Walkthrough::validate(board.layout(), self.format.name(), most).map_err(IntoError::into_error)?;
        }
        let mut walkthrough = Walkthrough::new(entry, &self.view());
        let mut moves = limits.run(|budget| pipsmith_solvers::moves(&entry.puzzle, budget))?;
        while let Some(hint) = moves.next() {
            let hint = hint.map_err(|cause| limits.error(cause))?;
            let mut premises: Vec<Cell> =
                hint.steps.iter().flat_map(|step| step.cells.iter().copied()).collect();
            premises.sort_unstable();
            premises.dedup();
            let paragraphs = pipsmith_wording::HintText::new(&hint, &self.language).paragraphs();
            walkthrough.add(ExplainedMove::new(&paragraphs, &hint.cells, &premises), moves.position());
        }
        let caveats = Vec::from_iter(Caveat::from_missing_characters(walkthrough.missing_characters()));
        let content = match self.format {
            #[cfg(feature = "pictures")]
            Format::Png => Content::File(walkthrough.to_png().map_err(IntoError::into_error)?),
            #[cfg(feature = "pdf")]
            Format::Pdf => Content::Moves(Box::new(walkthrough)),
            _ => Content::File((walkthrough.to_svg() + "\n").into_bytes()),
        };
        Ok(Piece { format: self.format, content, caveats })
    }
}
