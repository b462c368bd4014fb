//! Finds out before any work that a format cannot hold what it would be given.

use pipsmith_puzzles::Puzzle as Board;
use pipsmith_puzzles::formats::{self, Lossy};
use pipsmith_puzzles::pipes::Layout;

use super::{Format, Writer};
use crate::error::Cause;
use crate::of::Marker;
use crate::{Error, Kind, Puzzle, Recipe};

/// The most puzzles in a booklet, which is built in memory, or on a page, which a browser holds there.
const LARGEST_COLLECTION: u64 = 10_000;

impl Writer {
    /// Fails if the format can hold no puzzle of this recipe.
    pub fn admit_recipe<K: Marker>(&self, recipe: &Recipe<K>) -> Result<(), Error> {
        self.admit_kind(recipe.kind)?;
        if recipe.kind == Kind::Pipes { self.admit_layout(recipe.pipes.layout()?) } else { Ok(()) }
    }

    /// Fails if the format cannot hold this puzzle.
    pub fn admit<K: Marker>(&self, puzzle: &Puzzle<K>) -> Result<(), Error> {
        self.admit_kind(puzzle.kind())?;
        let Board::Pipes(board, _) = &puzzle.entry.puzzle else { return Ok(()) };
        if board.has_walls() && matches!(self.format, Format::Task | Format::Hexapipes) {
            return Err(self.cannot_hold("walls"));
        }
        self.admit_layout(board.layout().with_wrap(board.layout().wraps() && !puzzle.entry.wrap_assumed))
    }

    /// Fails if a booklet or a page cannot take this many puzzles.
    #[doc(hidden)]
    pub fn admit_count(&self, count: u64) -> Result<(), Error> {
        if self.format.is_collection() && count > LARGEST_COLLECTION {
            let message = format!("the limit for one {} file is {LARGEST_COLLECTION} puzzles", self.format);
            return Err(Error::refused(message).of_option("count"));
        }
        #[cfg(feature = "pdf")]
        self.admit_booklet()?;
        Ok(())
    }

    /// Fails if a page cannot take this many puzzles of this recipe.
    #[doc(hidden)]
    pub fn admit_batch<K: Marker>(&self, recipe: &Recipe<K>, count: u64) -> Result<(), Error> {
        let cells = if recipe.kind == Kind::Pipes { recipe.pipes.layout()?.area() } else { 0 };
        self.admit_cells(count.saturating_mul(cells as u64))
    }

    pub(super) fn admit_together<K: Marker>(&self, puzzles: &[Puzzle<K>]) -> Result<(), Error> {
        let cells = |puzzle: &Puzzle<K>| match &puzzle.entry.puzzle {
            Board::Pipes(board, _) => board.layout().area() as u64,
            Board::Pips(..) => 0,
        };
        self.admit_cells(puzzles.iter().map(cells).sum())
    }

    #[cfg_attr(not(feature = "page"), expect(unused_variables))]
    fn admit_cells(&self, pipes_cells: u64) -> Result<(), Error> {
        match self.format {
            #[cfg(feature = "page")]
            Format::Html => pipsmith_output::play::admit_cells(pipes_cells).map_err(Cause::into_error),
            _ => Ok(()),
        }
    }

    fn cannot_hold(&self, lost: &'static str) -> Error {
        Lossy::new(self.format.name(), lost).into_error()
    }

    pub(super) fn require_feature(&self) -> Result<(), Error> {
        self.format.missing_feature().map_or(Ok(()), |feature| {
            let message = format!("the {} format needs the feature \"{feature}\" of pipsmith", self.format);
            Err(Error::refused(message).of_option("format"))
        })
    }

    fn admit_kind(&self, kind: Kind) -> Result<(), Error> {
        self.require_feature()?;
        match kind {
            _ if self.format.holds(kind) => Ok(()),
            Kind::Pipes => Err(self.cannot_hold("a Pipes puzzle")),
            Kind::Pips => Err(self.cannot_hold("a Pips puzzle")),
        }
    }

    fn admit_layout(&self, layout: Layout) -> Result<(), Error> {
        match self.format {
            Format::Net => formats::net_holds(layout).map_err(Cause::into_error),
            Format::Task => formats::task_holds(layout).map_err(Cause::into_error),
            Format::Hexapipes => formats::hexapipes_holds(layout).map_err(Cause::into_error),
            #[cfg(feature = "svg")]
            Format::Svg | Format::Png => pipsmith_output::fits_picture(layout).map_err(Cause::into_error),
            #[cfg(feature = "pdf")]
            Format::Pdf => pipsmith_output::fits_booklet(layout).map_err(Cause::into_error),
            #[cfg(feature = "page")]
            Format::Html => pipsmith_output::fits_page(layout).map_err(Cause::into_error),
            _ => Ok(()),
        }
    }
}
