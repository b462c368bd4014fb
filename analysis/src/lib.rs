//! Experiments on Pipes and Pips. Each returns a typed table, and draws nothing.
//!
//! ```
//! use pipsmith_analysis::Enumeration;
//! use pipsmith_puzzles::pipes::{Lattice, Layout};
//!
//! let counts = Enumeration::of(Layout::new(Lattice::Square, 3, 3, false)?, Default::default(), &|_| ())?;
//! assert_eq!(counts.solutions, "176");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bias;
mod boards;
mod censoring;
mod conditions;
mod corpus;
mod crosses;
mod difficulty;
mod effort;
mod enumerate;
mod experiment;
mod growth;
mod hardness;
mod passes;
mod patterns;
mod regression;
mod results_file;
mod sample;
mod shard;
mod statistics;
mod study;
mod tally;
mod times;
mod transfer;
mod tree;
mod uniqueness;

pub use bias::{BiasRow, OwnSample};
pub use boards::{BoardDetails, BoardSize, Boards, FactorValues, Factors, PuzzleKind, SizedRow, group_by};
pub use conditions::Conditions;
pub use corpus::{Ambiguous, Corpus, CorpusRow, Hardest, Observation, SolutionRange};
pub use crosses::CrossRow;
pub use difficulty::{DifficultyRow, LevelRow};
pub use effort::EffortRow;
pub use enumerate::{Enumeration, ambiguous_boards, trees};
pub use growth::{FitRow, GrowthRow, Law, Measure, Subject, fit_growth};
pub use hardness::{Correlation, HardnessRow};
pub use passes::PassRow;
pub use patterns::{PatternRow, PatternStudy, PatternTile};
use pipsmith_generators::GenerateError;
pub use regression::LogValue;
pub use results_file::Win;
pub use sample::SampleRow;
pub use shard::{MergeError, Shard};
pub use study::{Partial, Study, Table};
pub use times::{Predictor, SolveTimes, TimesRow};
pub use tree::{Choice, Column, CoverSearch, MAX_TREE_NODES, SearchTrees, TreeRow};
pub use uniqueness::UniquenessRow;

/// A progress callback. It is called from any thread with the units of work done since the last call.
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

/// Why an experiment gave no table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnalysisError {
    /// The request is invalid or exceeds a limit.
    #[error("{0}")]
    Refused(String),
    /// A sample could not be made, or the budget ran out.
    #[error(transparent)]
    Generate(#[from] GenerateError),
}

impl From<pipsmith_solvers::OutOfBudget> for AnalysisError {
    fn from(error: pipsmith_solvers::OutOfBudget) -> Self {
        Self::Generate(error.into())
    }
}

impl From<pipsmith_puzzles::pipes::BoardError> for AnalysisError {
    fn from(error: pipsmith_puzzles::pipes::BoardError) -> Self {
        Self::Refused(error.to_string())
    }
}
