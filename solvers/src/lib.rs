//! Solving, counting, grading and explaining Pipes and Pips. Nothing here is random or reads files.
//!
//! ```
//! use pipsmith_solvers::{Options, Verdict, pipes};
//!
//! let board = "4x3:89c83eb61634".parse()?;
//! let checked = pipes::check(&board, &Options::default());
//! assert_eq!(checked.verdict, Verdict::Multiple);
//! assert_eq!(pipes::count(&board, &Options::default()).solutions, 2_u32.into());
//! # Ok::<(), pipsmith_puzzles::formats::ReadProblem>(())
//! ```

mod budget;
mod cancel;
pub mod cover;
mod either;
mod hint;
mod obstacle;
mod outcome;
pub mod pipes;
pub mod pips;
mod rules;
pub mod sat;
mod step;
mod verify;
mod words;

pub use budget::{Budget, Meter, OutOfBudget, Pool};
pub use cancel::Cancel;
pub use either::{check, count, grade, solve, walk_through};
pub use hint::{Hint, HintKind, Moves, hint, moves, paragraphs};
pub use num_bigint::BigUint;
pub use obstacle::Obstacle;
pub use outcome::{Check, Count, Effort, Grade, Solutions, Ungraded, Verdict};
pub use rules::{Options, Rule, RuleSet, Rules};
pub use step::{Fact, Step, fold_trivial};
pub use verify::{Standing, Verification, verify};
