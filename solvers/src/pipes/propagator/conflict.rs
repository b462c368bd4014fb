//! The reasons for deduction to stop early.

use crate::OutOfBudget;

/// A contradiction that a rule has found, and the cell where it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    NoFit(u32),
    Loop(u32),
    Island(u32),
}

/// Why deduction ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Conflict(Conflict),
    OutOfBudget,
}

impl From<Conflict> for Halt {
    fn from(conflict: Conflict) -> Self {
        Self::Conflict(conflict)
    }
}

impl From<OutOfBudget> for Halt {
    fn from(_: OutOfBudget) -> Self {
        Self::OutOfBudget
    }
}
