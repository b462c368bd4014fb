//! Deduction on a whole board of squares or hexagons at once. Each property of a cell is one bit, in a plane for that
//! property.
//!
//! The planes decide nine tiles in ten in a small part of the time that the propagator would take, and leave
//! the rest to the propagator. `bands` describes the memory layout, and `rules` the deductions.

mod bands;
mod bits;
mod hexagons;
mod pruner;
mod rules;
mod runs;
mod squares;
mod sweeps;
#[cfg(test)]
mod tests;
pub(super) mod unrolled;
mod window;

use pipsmith_puzzles::pipes::{Lattice, Layout};

pub use self::bands::MIN_CELLS_FOR_THREADS;
pub(super) use self::bits::codes_of;
pub(super) use self::pruner::KeptRun;
pub(super) use self::rules::{PlaneRules, Regular};
pub(super) use self::runs::{Run, sides_at};
pub(super) use self::sweeps::BoardPlanes;
pub(super) use self::unrolled::for_sides;
pub use self::window::PlanesWindow;

/// The planes of a board, kept so that their memory can be reused.
pub(super) enum Planes {
    Squares(BoardPlanes<4>),
    Hexagons(BoardPlanes<6>),
}

impl Planes {
    /// `None` on other lattices, and on a wrapped board so thin that a cell is its own neighbour.
    pub fn new(layout: Layout) -> Option<Self> {
        match layout.lattice() {
            _ if layout.wraps() && layout.least_units() == 1 => None,
            Lattice::Square => Some(Self::Squares(BoardPlanes::new(layout))),
            Lattice::Hex => Some(Self::Hexagons(BoardPlanes::new(layout))),
            _ => None,
        }
    }
}
