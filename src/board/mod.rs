//! Accessors for each kind of board.

mod pipes;
mod pips;
