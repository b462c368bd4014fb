//! Raw, unique and graded Pips puzzles.
//!
//! ```
//! use pipsmith_generators::{Stream, pips};
//! use pipsmith_puzzles::Level;
//!
//! let entry = pips::Request::default().level(Level::Hard).generate(&mut Stream::new(7, 0))?;
//! assert_eq!(entry.level, Some(Level::Hard));
//! # Ok::<(), pipsmith_generators::GenerateError>(())
//! ```

mod candidate;
mod cells;
mod clue_plan;
mod constraints;
mod cut;
mod dominosa;
mod fix;
mod generator;
mod geometry;
mod local_search;
mod mutate;
mod outline;
mod pip_grid;
mod plant;
mod region;
mod request;
mod risks;
mod score;
mod score_cache;
mod scorer;
mod stock;
mod style;
mod targets;
mod tuning;
mod validate;

pub use self::constraints::{ClueType, PipsStyle};
pub use self::fix::{FixRequest, Fixed, MAX_FIXES, fixes};
pub use self::outline::Symmetry;
pub use self::request::Request;
pub use self::stock::DominoSet;
