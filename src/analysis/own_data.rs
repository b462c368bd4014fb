//! The analyses of data that the user brings: the boards of a sampler, and the times of players.

use pipsmith_analysis::OwnSample;
use pipsmith_puzzles::pipes::Board;

use super::{BiasRow, SolveTimes, run};
use crate::error::IntoError;
use crate::of::Marker;
use crate::{Error, Limits, Puzzle};

/// The solved board that a puzzle was made from, ready for [`SamplerScore::add`].
#[derive(Clone, Debug)]
pub struct DrawnTree(Board);

/// Measures how far your own sampler of Pipes boards is from uniform. It keeps a tally, and not the boards.
pub struct SamplerScore(OwnSample);

impl SamplerScore {
    /// With `unique`, uniform means over the unique puzzles.
    pub fn new(unique: bool) -> Self {
        Self(OwnSample::new(unique))
    }

    /// The tree of a puzzle: its stored solution, or its tiles if they are solved as they lie, or else its only solution.
    pub fn tree_of<K: Marker>(puzzle: &Puzzle<K>, unique: bool, limits: &Limits) -> Result<DrawnTree, Error> {
        limits.run(|budget| OwnSample::tree_of(&puzzle.entry.puzzle, unique, budget)).map(DrawnTree)
    }

    /// Adds a tree. Fails unless it has the layout of the first, and no wall, hole or cross.
    pub fn add(&mut self, tree: &DrawnTree) -> Result<(), Error> {
        self.0.add(&tree.0).map_err(IntoError::into_error)
    }

    /// A row for the boards, named `input`, and one for the uniform sampler that they are compared with, from this seed.
    pub fn rows(&self, seed: u64, limits: &Limits) -> Result<Vec<BiasRow>, Error> {
        run(limits, |progress| self.0.rows(seed, limits.to_budget(), progress))
    }
}

/// Reads the `results.csv` files of players, each given by its name and its text.
pub fn solve_times<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<SolveTimes, Error> {
    let mut times = SolveTimes::default();
    for (name, text) in files {
        times.add_file(text).map_err(|error| Error::refused(format!("{name}: {error}")))?;
    }
    Ok(times)
}
