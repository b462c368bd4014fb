//! What a program can ask of each kind of board.

mod pipes;
mod pips;
