//! Where the outline of a puzzle comes from: the request, or a random choice.

use pipsmith_puzzles::Cell;

use super::choose::choose_outline;
use super::model::OutlineLimits;
use crate::Stream;

/// Where the cells of a puzzle come from.
pub(in crate::pips) enum OutlineSource {
    Given(Vec<Cell>),
    /// A new random outline for each attempt. If the outline depicts a number of several digits, it depicts
    /// `number`.
    Random {
        dominoes: usize,
        limits: OutlineLimits,
        number: Option<u32>,
    },
}

impl OutlineSource {
    pub fn dominoes(&self) -> usize {
        match self {
            Self::Given(cells) => cells.len() / 2,
            Self::Random { dominoes, .. } => *dominoes,
        }
    }

    /// A tileable outline. `None` if the random choice failed this time.
    pub fn cells(&self, random: &mut Stream) -> Option<Vec<Cell>> {
        match self {
            Self::Given(cells) => Some(cells.clone()),
            Self::Random { dominoes, limits, number } => {
                Some(choose_outline(*dominoes, *limits, *number, random)?.cells().to_vec())
            }
        }
    }
}
