//! How far a candidate is from being a finished puzzle. The local search minimises this score.

use std::cmp::Reverse;

use super::cells::Cells;

/// The variants are ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CandidateScore {
    /// Unique, at the requested level, and with no flaw.
    Finished,
    /// Unique and at the requested level, but with this many flaws. A flaw is needing a what-if before the first
    /// domino can be placed, or needing to add up the whole tray.
    Flawed(usize),
    /// Unique and at the requested level, but this far from the other targets of the request.
    OffTarget(usize),
    /// Unique, but harder than requested. The rules of the requested level leave this many placements.
    TooHard(usize),
    /// Unique, but easier than requested. The more placements the medium rules leave, the better the score.
    TooEasy(Reverse<usize>),
    /// Has this many solutions.
    Ambiguous(usize),
    /// The solutions were not counted, and the rules leave this many placements.
    Undecided(usize),
    /// This many cells lie under dominoes that could be turned round or exchanged.
    Reversible(u32),
    /// The style needs this many more one-cell sums.
    TooFewGivens(usize),
}

impl CandidateScore {
    pub const FAR_TOO_EASY: Self = Self::TooEasy(Reverse(0));

    pub fn is_unique(self) -> bool {
        self <= Self::FAR_TOO_EASY
    }

    pub fn is_on_level(self) -> bool {
        matches!(self, Self::Finished | Self::Flawed(_))
    }

    pub fn of_flaws(flaws: usize) -> Self {
        if flaws == 0 { Self::Finished } else { Self::Flawed(flaws) }
    }
}

/// A candidate's score, and where to mutate it next.
#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    pub score: CandidateScore,
    /// The cells where a mutation is most likely to help. The set is empty if no place is better than another.
    pub focus: Cells,
}

impl From<CandidateScore> for Evaluation {
    fn from(score: CandidateScore) -> Self {
        Self { score, focus: 0 }
    }
}
