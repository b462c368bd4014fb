//! Puzzles as problems for outside solvers.

use pipsmith_puzzles::Puzzle;
use pipsmith_puzzles::formats::{self, Lossy};
use pipsmith_puzzles::pipes::Layout;
use pipsmith_solvers::cover::{Pass, Reduction};
use pipsmith_solvers::sat::Encoding;

use super::Encoder;
use crate::error::IntoError;
use crate::write::piece::Content;
use crate::write::prepare::Prepared;
use crate::{Error, Writer};

/// At this size a formula in DIMACS takes about 200 MB.
const MAX_CELLS: usize = 40_000;

pub(super) struct Cover;

impl Encoder for Cover {
    fn encode(&self, writer: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        let Puzzle::Pips(board, _) = &puzzle.entry.puzzle else {
            return Err(Lossy::new("cover", "a Pipes puzzle").into_error());
        };
        let passes = if writer.options.no_passes { &[] } else { Pass::ALL };
        Ok(Content::File(format!("{}\n", Reduction::new(board, passes).problem()).into_bytes()))
    }
}

/// A format that has exactly one model for each solution of a puzzle of either kind.
pub(super) struct Model(fn(&Puzzle) -> Result<String, Error>);

pub(super) const SMT2: Model = Model(|puzzle| Ok(formats::to_smt2(puzzle) + "\n"));
pub(super) const MINIZINC: Model = Model(|puzzle| Ok(formats::to_minizinc(puzzle) + "\n"));
pub(super) const CNF: Model = Model(|puzzle| Ok(Encoding::new(puzzle).map_err(Error::refused)?.to_dimacs()));

impl Encoder for Model {
    fn encode(&self, _: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        Ok(Content::File(self.0(&puzzle.entry.puzzle)?.into_bytes()))
    }

    fn validate_layout(&self, layout: Layout) -> Result<(), Error> {
        if layout.area() <= MAX_CELLS {
            return Ok(());
        }
        Err(Error::refused(format!("the board is too large for a model: the limit is {MAX_CELLS} cells")))
    }
}
