//! Solving, counting, grading and explaining Pipes and Pips. Nothing here is random or reads files, and reasons are data,
//! not sentences.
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
mod collect;
pub mod cover;
mod deduction;
mod either;
mod hint;
mod obstacle;
mod outcome;
pub mod pipes;
pub mod pips;
pub mod reason;
mod rules;
pub mod sat;
mod threads;
mod verify;

pub use budget::{Budget, Meter, OutOfBudget, Pool};
pub use cancel::Cancel;
pub use collect::distinct;
pub use deduction::{Deduction, Fact};
pub use either::{check, count, grade, solve, walk_through};
pub use hint::{Hint, HintKind, Moves, TrivialMoves, hint, moves};
pub use num_bigint::BigUint;
pub use obstacle::Obstacle;
pub use outcome::{Check, Count, Effort, Grade, Solutions, Ungraded, Verdict, Visitor};
pub use rules::{Options, Rule, RuleSet, Rules};
pub use verify::{Judgement, Standing, Why, verify};
