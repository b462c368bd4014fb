//! Samplers, and generators of unique puzzles at an exact level.
//!
//! A puzzle depends only on its request, a seed and an index, within one [`VERSION`].
//!
//! ```
//! use pipsmith_generators::{Stream, pipes};
//! use pipsmith_puzzles::pipes::{Lattice, Layout};
//!
//! let request = pipes::Request::new(Layout::new(Lattice::Square, 30, 30, true)?).unique();
//! let entry = request.generate(&mut Stream::new(7, 0))?;
//! assert!(matches!(entry.puzzle.verify(), Some(Ok(()))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
pub mod pipes;
pub mod pips;
pub mod shapes;
mod stream;
mod targets;
mod tile_mask;

use error::refuse;
pub use error::{GenerateError, Refusal};
pub use stream::Stream;
pub use targets::GradeTargets;

/// Changes whenever a seed would give other puzzles than before.
pub const VERSION: &str = "7";
