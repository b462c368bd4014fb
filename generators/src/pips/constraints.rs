//! What a request demands of the level, the clues and the dominoes.

use pipsmith_puzzles::{Level, named_enum};

use super::stock::Stock;
use super::tuning::SearchTuning;
use crate::GradeTargets;

named_enum! {
    /// A type of clue, without its number.
    #[non_exhaustive]
    pub enum ClueType {
        /// The faces add up to a number.
        Sum = "sum",
        /// The faces are all the same.
        Equals = "equals",
        /// A cell with no clue.
        Empty = "empty",
        /// The faces add up to less than a number.
        Less = "less",
        /// The faces add up to more than a number.
        Greater = "greater",
        /// The faces all differ.
        Unequal = "unequal",
    }
}

named_enum! {
    /// The kind of board that a Pips puzzle resembles.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum PipsStyle {
        /// The Times' usual boards: a figure, with regions of many sizes and types.
        #[default]
        Times = "times",
        /// A compact board that is mostly one-cell sums, with a tray of few different faces.
        Dominosa = "dominosa",
    }
}

/// A set of clue types. It always has `Empty`, because a cell falls back to having no clue when no other type fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClueTypes(u8);

impl ClueTypes {
    pub fn of(types: impl IntoIterator<Item = ClueType>) -> Self {
        Self(types.into_iter().fold(1 << ClueType::Empty as u8, |set, clue_type| set | 1 << clue_type as u8))
    }

    pub fn has(self, clue_type: ClueType) -> bool {
        self.0 >> clue_type as u8 & 1 != 0
    }
}

/// The parts of a request that stay the same for every candidate.
pub(super) struct Constraints {
    /// `None` asks only for one solution.
    pub level: Option<Level>,
    pub stock: Stock,
    /// The only types of clue that may be used, if the request names any.
    pub clue_types: Option<ClueTypes>,
    /// The target that as many sums as possible should have.
    pub theme: Option<u32>,
    pub style: PipsStyle,
    /// The requested targets, and the default range of effort if there is one.
    pub targets: GradeTargets,
    /// The most steps in a move, if the request leaves that to the generator. Unlike a target, it gives way.
    pub usual_max_steps: Option<usize>,
    pub tuning: SearchTuning,
}

impl Constraints {
    pub fn allows(&self, clue_type: ClueType) -> bool {
        self.clue_types.is_none_or(|clue_types| clue_types.has(clue_type))
    }
}
