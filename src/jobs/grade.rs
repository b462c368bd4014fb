//! How hard a unique puzzle is, and how to solve it.

use serde::{Deserialize, Serialize};

use crate::of::Marker;
use crate::{Error, Grade, Limits, Puzzle, Step};

/// The result of [`Puzzle::explain`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// How hard it is.
    pub grade: Grade,
    /// Every deduction in order, the easiest rule always first.
    pub steps: Vec<Step>,
}

impl Explanation {
    /// The steps with each run of trivial ones joined into one, for reading.
    pub fn folded(&self) -> Vec<Step> {
        pipsmith_solvers::fold_trivial(&self.steps)
    }
}

impl<K: Marker> Puzzle<K> {
    /// Its level and score. Fails unless it is unique.
    pub fn grade(&self, limits: &Limits) -> Result<Grade, Error> {
        pipsmith_solvers::grade(&self.entry.puzzle, limits.to_budget()).map_err(|reason| limits.error(reason))
    }

    /// The deductions that solve it, in words and as data. Fails unless it is unique.
    pub fn explain(&self, limits: &Limits) -> Result<Explanation, Error> {
        let walked = pipsmith_solvers::walk_through(&self.entry.puzzle, limits.to_budget());
        walked.map(|(grade, steps)| Explanation { grade, steps }).map_err(|reason| limits.error(reason))
    }
}
