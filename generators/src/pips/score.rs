//! How far a candidate is from being a finished puzzle. The local search minimises this score.

use std::cmp::Reverse;

use super::cells::Cells;

/// From the nearest to the furthest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CandidateScore {
    Finished,
    /// On the level, with this many flaws: a what-if before the first domino, or a sum of the whole tray.
    Flawed(usize),
    /// One solution, and harder than asked. The rules of the level leave this many layings.
    TooHard(usize),
    /// One solution, and easier than asked. The more layings that the medium rules leave, the nearer it is.
    TooEasy(Reverse<usize>),
    /// This many solutions.
    Ambiguous(usize),
    /// The rules leave this many layings.
    Undecided(usize),
    /// This many cells lie under dominoes that could be turned round or exchanged.
    Reversible(u32),
}

impl CandidateScore {
    pub const FAR_TOO_EASY: Self = Self::TooEasy(Reverse(0));

    pub fn is_on_level(self) -> bool {
        matches!(self, Self::Finished | Self::Flawed(_))
    }

    pub fn of_flaws(flaws: usize) -> Self {
        if flaws == 0 { Self::Finished } else { Self::Flawed(flaws) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    pub score: CandidateScore,
    /// Where a change is likeliest to help. It is empty if any place will do.
    pub focus: Cells,
}

impl From<CandidateScore> for Evaluation {
    fn from(score: CandidateScore) -> Self {
        Self { score, focus: 0 }
    }
}
