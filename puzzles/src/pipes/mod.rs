//! Pipes: turn every tile so that the pipes form one network with no loop and no open end.

mod adjacency;
mod board;
mod canonical;
mod figure;
mod lattice;
mod layout;
mod numbering;
mod symmetry;
mod tile;
mod verify;

pub use adjacency::Adjacency;
pub use board::{Board, BoardError};
pub use figure::Figure;
pub use lattice::{COMPASS, Lattice, Numbering, Point, Polygon};
pub use layout::{Layout, MAX_SIDE};
pub use symmetry::{OutlineSymmetry, Symmetry};
pub use tile::{Direction, Tile};
pub use verify::Flaw;
