//! What is on the board of each kind of puzzle.

mod pipes;
mod pips;

pub use pipes::{Grid, Side, Tile};
pub use pips::{Clue, Region};
