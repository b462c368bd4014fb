//! Pips: cover a board with the given dominoes so that the rule of every region holds.

mod board;
mod region;
mod symmetry;
mod verify;

pub use board::{Board, BoardError, Domino, MAX_DOMINOES, MAX_EXTENT, MAX_FACE, Placement};
pub use region::{Clue, Region, RegionStatus, pieces};
pub use symmetry::Symmetry;
pub use verify::Flaw;
