//! Boards, rules and exchange formats for Pipes and Pips. Nothing here searches.
//!
//! ```
//! use pipsmith_puzzles::pipes::{Board, Tile};
//!
//! let board: Board = "3x2:6ah1ca8".parse()?;
//! let solution = [9, 5, 4, 3, 5, 4].map(Tile::new);
//! assert!(board.verify(&solution).is_ok());
//! assert!(board.verify(board.tiles()).is_err());
//! # Ok::<(), pipsmith_puzzles::formats::ReadProblem>(())
//! ```

mod answer;
mod cell;
mod clusters;
mod date;
mod entry;
mod fields;
pub mod formats;
pub mod game;
mod level;
pub mod named;
mod origin;
pub mod pipes;
pub mod pips;
pub mod walk;
mod words;

pub use answer::{Answer, Position};
pub use cell::Cell;
pub use date::{Date, DateError, date_in_name, parse_date, slot_in_name};
pub use entry::{Entry, Fingerprint, Puzzle, TimesFields};
pub use fields::Fields;
pub use level::Level;
pub use origin::Origin;
pub use words::{counted, escape_hidden_json, is_hidden, printable, system_reason};
