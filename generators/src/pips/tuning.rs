//! Tuning for where the generator spends its work. These values do not decide what is accepted as a puzzle, but
//! changing one changes the puzzles of a seed.

use pipsmith_puzzles::Level;

/// Each number of placements here is per domino, and counts the placements that the rules leave possible.
#[derive(Clone, Copy)]
pub(super) struct SearchTuning {
    /// How many random cuts are compared for each candidate. A poor cut leaves isolated cells, which become
    /// single-cell clues.
    pub cuts: usize,
    /// The most candidates that are planted for a local search, which starts from the best.
    pub starting_candidates: usize,
    /// Planting stops as soon as a candidate has at most this many placements.
    pub promising_placements: usize,
    /// How much more drift than usual a local search is allowed.
    pub extra_drift: usize,
    /// A stalled search is abandoned if it has more placements than this, plus one for each unit of drift that it
    /// has left.
    pub hopeless_placements: Option<usize>,
    /// The chance in percent that a mutation is at a focus cell, and the chance that it is at or beside one.
    pub focus: [usize; 2],
    /// Each flaw adds this percentage to the number of placements, because a flaw is hard to remove once a
    /// candidate is unique.
    pub penalty_per_flaw: usize,
    /// Whether the parity rule and a count of solutions are tried on every candidate whose score they could
    /// improve, or only on the likely ones.
    pub is_thorough: bool,
    /// The solutions of a candidate with more placements than this are never counted.
    pub most_placements: Option<usize>,
    /// The nodes for one count of solutions. A candidate that needs more is scored by its placements.
    pub nodes_per_search: u64,
    /// The most solutions that are counted. Beyond that, the number of placements is as good a guide, and cheaper.
    pub most_counted: usize,
    /// In this many local searches, the first of a puzzle, a candidate with a flaw never replaces a unique one.
    pub searches_avoiding_flaws: usize,
}

impl SearchTuning {
    const DEFAULT: Self = Self {
        cuts: 18,
        starting_candidates: 1,
        promising_placements: 0,
        extra_drift: 0,
        hopeless_placements: None,
        focus: [65, 85],
        penalty_per_flaw: 0,
        is_thorough: true,
        most_placements: None,
        nodes_per_search: 600,
        most_counted: 12,
        searches_avoiding_flaws: 0,
    };

    /// Hard is a narrow band, and most local searches for it fail. These values abandon such searches early, and
    /// spend little on candidates that could only be expert, which are slow to score.
    const HARD: Self = Self {
        cuts: 12,
        starting_candidates: 3,
        promising_placements: 28,
        extra_drift: 2,
        hopeless_placements: Some(3),
        focus: [85, 97],
        penalty_per_flaw: 50,
        is_thorough: false,
        most_placements: Some(7),
        nodes_per_search: 100,
        most_counted: 4,
        searches_avoiding_flaws: 0,
    };

    /// Showing that a candidate is expert is slow, and a flaw can seldom be removed afterwards. So these values spend
    /// nothing on flawed candidates, unless the request seems to allow no others.
    const EXPERT: Self = Self {
        cuts: 12,
        extra_drift: 6,
        hopeless_placements: Some(6),
        most_placements: Some(24),
        nodes_per_search: 150,
        most_counted: 4,
        searches_avoiding_flaws: 12,
        ..Self::DEFAULT
    };

    pub fn new(level: Option<Level>, has_targets: bool) -> Self {
        match level {
            Some(Level::Hard) => Self::HARD,
            // A high effort needs the very candidates that are slowest to score.
            Some(Level::Expert) if has_targets => Self { extra_drift: 4, ..Self::DEFAULT },
            Some(Level::Expert) => Self::EXPERT,
            _ => Self::DEFAULT,
        }
    }
}
