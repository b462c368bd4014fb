//! Weighted exact cover with colours: a second engine, and the reduction of Pips to it.
//!
//! [`Problem`] and its solver know nothing of Pips.
//!
//! ```
//! use pipsmith_solvers::Budget;
//! use pipsmith_solvers::cover::Problem;
//!
//! // Pay exactly 5 with some of three coins.
//! let mut problem = Problem::default();
//! let total = problem.add_primary("total", 5..=5);
//! for coin in [2, 3, 5] {
//!     problem.add_option(&[(total, coin)], &[])?;
//! }
//! assert_eq!(problem.count(Budget::default()).solutions, 2_u32.into());
//! # Ok::<(), pipsmith_solvers::cover::ProblemError>(())
//! ```

mod bit_search;
mod passes;
mod path;
mod problem;
mod reduction;
mod search_tree;
mod solver;
mod text;

pub use passes::Pass;
pub use problem::{Colour, OptionId, Primary, Problem, ProblemError, Secondary};
pub use reduction::Reduction;
pub use search_tree::{Choice, SearchTree};
pub use text::ParseError;
