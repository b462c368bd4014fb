//! How hard a unique puzzle is.

use crate::of::Marker;
use crate::{Error, Grade, Limits, Puzzle};

impl<K: Marker> Puzzle<K> {
    /// Computes the puzzle's level, score and effort. Fails unless the puzzle is unique.
    pub fn grade(&self, limits: &Limits) -> Result<Grade, Error> {
        limits.run(|budget| pipsmith_solvers::grade(&self.entry.puzzle, budget))
    }
}
