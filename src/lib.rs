//! Makes, checks, grades and draws Pipes and Pips puzzles. The program `gen` does all its work through this
//! library.
//!
//! ```
//! use pipsmith::{Format, Level, Limits, Pipes, Pips, Verdict};
//!
//! let limits = Limits::default();
//! let board = Pipes::recipe().size(30).wrap(true).unique(true).make(1, &limits)?;
//! assert_eq!(board.check(&limits).verdict, Verdict::Unique);
//! assert!(board.write(Format::Net)?.starts_with("30x30w:"));
//!
//! let puzzle = Pips::recipe().difficulty(Level::Hard).make(1, &limits)?;
//! assert_eq!(puzzle.grade(&limits)?.level, Level::Hard);
//! # Ok::<(), pipsmith::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Make one puzzle, or a batch | [`Recipe`] |
//! | Read | [`read`], `str::parse`, or a [`Reader`] |
//! | Check, solve, count, grade, explain, fix, give a hint, or verify an answer | [`Puzzle`] |
//! | Play a game, move by move | [`Puzzle::play`] |
//! | Prove uniqueness to a sceptic | [`Puzzle::prove`] |
//! | Write | [`Puzzle::write`], or a [`Writer`] |
//! | Limit or cancel any of that | [`Limits`] |
//! | Take a job's options from JSON | [`options`] |
//!
//! Cargo features add terminal art (`text`), SVG (`svg`), PNG (`pictures`), booklets (`pdf`), the playable page
//! (`page`), experiments (`analysis`), the report (`report`) and the command line (`cli`).

#[cfg(feature = "analysis")]
pub mod analysis;
mod answer;
mod board;
mod cover;
mod error;
mod game;
mod jobs;
mod limits;
mod make;
pub mod of;
pub mod options;
mod packed;
mod parallel;
mod puzzle;
mod read;
#[cfg(feature = "report")]
pub mod report;
pub mod write;

pub use answer::Answer;
pub use cover::{CoverOption, CoverProblem};
pub use error::{Error, ErrorKind};
pub use game::Game;
pub use jobs::{
    Check, ClueEdit, Count, EditAction, Engine, Explanation, Fix, FixOptions, Hint, Moves, Number, Proof,
    Search, SecondOpinion,
};
pub use limits::Limits;
pub use make::{Batch, PipesRecipe, PipsRecipe, Ramp, Recipe, Run, Shape};
pub use parallel::in_order;
pub use pipsmith_generators::pipes::{Method, Sampler};
pub use pipsmith_generators::pips::{ClueType, DominoSet, PipsStyle, Symmetry};
pub use pipsmith_puzzles::game::{Move, RegionState};
pub use pipsmith_puzzles::pipes::{Direction as Side, Lattice as Grid, Tile};
pub use pipsmith_puzzles::pips::{Clue, Domino, Placement, Region, RegionStatus};
pub use pipsmith_puzzles::{Cell, Level, Origin};
pub use pipsmith_solvers::{
    Cancel, Fact, Grade, HintKind, Obstacle, Rule, RuleSet, Standing, Verdict, reason,
};
pub use pipsmith_wording::{Language, LanguageError, Nudge, Passage, Step, Verification};
pub use puzzle::{Kind, Pipes, Pips, Puzzle};
pub use read::{InputFormat, Item, Reader, Warning, read};
pub use write::{Format, Writer};

/// The version of the generator. A seed gives the same puzzles for as long as this version stays the same.
pub const GENERATOR_VERSION: &str = pipsmith_generators::VERSION;

#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../docs/library.md")]
struct Manual;

/// The examples of a released manual must keep working.
#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../tests/released/8cc6423-manual/library.md")]
struct ReleasedManual;
