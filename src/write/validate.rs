//! Checks, before any work is done, that a format can hold the puzzles.

use pipsmith_puzzles::Puzzle as Board;
use pipsmith_puzzles::formats::Lossy;

use super::{Format, Writer};
use crate::error::IntoError;
use crate::of::Marker;
use crate::{Error, Kind, Puzzle, Recipe, Run};

/// The most puzzles in a booklet or on a page. A booklet is built in memory, and a browser holds a whole page in
/// memory.
const MAX_COLLECTION_PUZZLES: u64 = 10_000;

impl Writer {
    /// Fails if the format can hold no puzzle of this recipe.
    pub fn validate_recipe<K: Marker>(&self, recipe: &Recipe<K>) -> Result<(), Error> {
        self.validate_kind(recipe.kind)?;
        if recipe.kind == Kind::Pipes {
            self.encoder()?.validate_layout(recipe.pipes.layout()?)
        } else {
            Ok(())
        }
    }

    /// Fails if one file of the format cannot hold the puzzles of this run.
    pub fn validate_run<K: Marker>(&self, run: &Run<K>) -> Result<(), Error> {
        run.recipes().iter().try_for_each(|recipe| self.validate_recipe(recipe))?;
        self.validate_count(run.count())?;
        // A ramp's first size is its smallest, so that size gives a lower bound on the total number of cells.
        let smallest = run.recipes().first().filter(|recipe| recipe.kind == Kind::Pipes);
        let cells =
            smallest.map(|recipe| recipe.pipes.layout()).transpose()?.map_or(0, |layout| layout.area());
        self.encoder()?.validate_cells(run.count().saturating_mul(cells as u64))
    }

    /// Fails if the format cannot hold this puzzle.
    pub fn validate<K: Marker>(&self, puzzle: &Puzzle<K>) -> Result<(), Error> {
        self.validate_kind(puzzle.kind())?;
        let Board::Pipes(board, _) = &puzzle.entry.puzzle else { return Ok(()) };
        if board.has_walls() && matches!(self.format, Format::Task | Format::Hexapipes) {
            return Err(self.cannot_hold("walls"));
        }
        let is_known_to_wrap = board.layout().wraps() && !puzzle.entry.wrap_assumed;
        self.encoder()?.validate_layout(board.layout().with_wrap(is_known_to_wrap))
    }

    /// Fails if one file cannot take this many puzzles, or if the writer's options cannot be met.
    pub fn validate_count(&self, count: u64) -> Result<(), Error> {
        if self.format.is_collection() && count > MAX_COLLECTION_PUZZLES {
            let message =
                format!("the limit for one {} file is {MAX_COLLECTION_PUZZLES} puzzles", self.format);
            return Err(Error::refused(message).with_option("count"));
        }
        self.encoder()?.validate_options(self)
    }

    pub(super) fn validate_puzzles<K: Marker>(&self, puzzles: &[Puzzle<K>]) -> Result<(), Error> {
        self.validate_count(puzzles.len() as u64)?;
        let cells = |puzzle: &Puzzle<K>| match &puzzle.entry.puzzle {
            Board::Pipes(board, _) => board.layout().area() as u64,
            Board::Pips(..) => 0,
        };
        self.encoder()?.validate_cells(puzzles.iter().map(cells).sum())
    }

    fn cannot_hold(&self, lost: &'static str) -> Error {
        Lossy::new(self.format.name(), lost).into_error()
    }

    fn validate_kind(&self, kind: Kind) -> Result<(), Error> {
        match kind {
            _ if self.format.holds(kind) => self.encoder().map(drop),
            Kind::Pipes => Err(self.cannot_hold("a Pipes puzzle")),
            Kind::Pips => Err(self.cannot_hold("a Pips puzzle")),
        }
    }
}
