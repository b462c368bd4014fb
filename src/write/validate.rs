//! Checks, before any work is done, that a format can hold the puzzles.

use pipsmith_puzzles::Puzzle as Board;
use pipsmith_puzzles::formats::{self, Lossy};
use pipsmith_puzzles::pipes::Layout;

use super::{Format, Writer};
use crate::error::IntoError;
use crate::of::Marker;
use crate::{Error, Kind, Puzzle, Recipe};

/// The most puzzles in a booklet or on a page. A booklet is built in memory, and a browser holds a whole page in
/// memory.
const MAX_COLLECTION_PUZZLES: u64 = 10_000;

impl Writer {
    /// Fails if the format can hold no puzzle of this recipe.
    pub fn validate_recipe<K: Marker>(&self, recipe: &Recipe<K>) -> Result<(), Error> {
        self.validate_kind(recipe.kind)?;
        if recipe.kind == Kind::Pipes { self.validate_layout(recipe.pipes.layout()?) } else { Ok(()) }
    }

    /// Fails if the format cannot hold this puzzle.
    pub fn validate<K: Marker>(&self, puzzle: &Puzzle<K>) -> Result<(), Error> {
        self.validate_kind(puzzle.kind())?;
        let Board::Pipes(board, _) = &puzzle.entry.puzzle else { return Ok(()) };
        if board.has_walls() && matches!(self.format, Format::Task | Format::Hexapipes) {
            return Err(self.cannot_hold("walls"));
        }
        self.validate_layout(board.layout().with_wrap(board.layout().wraps() && !puzzle.entry.wrap_assumed))
    }

    /// Fails if a booklet or a page cannot take this many puzzles.
    #[doc(hidden)]
    pub fn validate_count(&self, count: u64) -> Result<(), Error> {
        if self.format.is_collection() && count > MAX_COLLECTION_PUZZLES {
            let message =
                format!("the limit for one {} file is {MAX_COLLECTION_PUZZLES} puzzles", self.format);
            return Err(Error::refused(message).with_option("count"));
        }
        #[cfg(feature = "pdf")]
        self.validate_booklet()?;
        Ok(())
    }

    /// Fails if a page cannot take this many puzzles of this recipe.
    #[doc(hidden)]
    pub fn validate_batch<K: Marker>(&self, recipe: &Recipe<K>, count: u64) -> Result<(), Error> {
        let cells = if recipe.kind == Kind::Pipes { recipe.pipes.layout()?.area() } else { 0 };
        self.validate_cells(count.saturating_mul(cells as u64))
    }

    pub(super) fn validate_total_cells<K: Marker>(&self, puzzles: &[Puzzle<K>]) -> Result<(), Error> {
        let cells = |puzzle: &Puzzle<K>| match &puzzle.entry.puzzle {
            Board::Pipes(board, _) => board.layout().area() as u64,
            Board::Pips(..) => 0,
        };
        self.validate_cells(puzzles.iter().map(cells).sum())
    }

    #[cfg_attr(not(feature = "page"), expect(unused_variables))]
    fn validate_cells(&self, pipes_cells: u64) -> Result<(), Error> {
        match self.format {
            #[cfg(feature = "page")]
            Format::Html => pipsmith_output::play::validate_cells(pipes_cells).map_err(IntoError::into_error),
            _ => Ok(()),
        }
    }

    fn cannot_hold(&self, lost: &'static str) -> Error {
        Lossy::new(self.format.name(), lost).into_error()
    }

    pub(super) fn require_feature(&self) -> Result<(), Error> {
        self.format.missing_feature().map_or(Ok(()), |feature| {
            let message = format!("the {} format needs the feature \"{feature}\" of pipsmith", self.format);
            Err(Error::refused(message).with_option("format"))
        })
    }

    fn validate_kind(&self, kind: Kind) -> Result<(), Error> {
        self.require_feature()?;
        match kind {
            _ if self.format.holds(kind) => Ok(()),
            Kind::Pipes => Err(self.cannot_hold("a Pipes puzzle")),
            Kind::Pips => Err(self.cannot_hold("a Pips puzzle")),
        }
    }

    fn validate_layout(&self, layout: Layout) -> Result<(), Error> {
        match self.format {
            Format::Net => formats::validate_net_layout(layout).map_err(IntoError::into_error),
            Format::Task => formats::validate_task_layout(layout).map_err(IntoError::into_error),
            Format::Hexapipes => formats::validate_hexapipes_layout(layout).map_err(IntoError::into_error),
            #[cfg(feature = "svg")]
            Format::Svg | Format::Png => {
                pipsmith_output::validate_picture_size(layout).map_err(IntoError::into_error)
            }
            #[cfg(feature = "pdf")]
            Format::Pdf => pipsmith_output::validate_booklet_size(layout).map_err(IntoError::into_error),
            #[cfg(feature = "page")]
            Format::Html => pipsmith_output::validate_page_size(layout).map_err(IntoError::into_error),
            _ => Ok(()),
        }
    }
}
