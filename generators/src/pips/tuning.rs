//! Where the search for a puzzle spends its work. None of this decides what counts as a puzzle.

use pipsmith_puzzles::Level;

/// Numbers of layings are those that the rules leave, for each domino.
#[derive(Clone, Copy)]
pub(super) struct SearchTuning {
    /// A cut strands some cells, which become small clues. A draft has the best of so many.
    pub cuts: usize,
    /// A walk starts from the nearest of at most so many drafts.
    pub starting_candidates: usize,
    /// No more are planted once one has as few layings as this.
    pub promising_placements: usize,
    /// How much further than usual a walk may stray.
    pub max_drift: usize,
    /// A walk that is stuck with more layings than this, and one for each step of its leeway, is given up.
    pub hopeless_placements: Option<usize>,
    /// The chances, in percent, that a change is made where it is likeliest to help, and at or beside that.
    pub focus: [usize; 2],
    /// Layings count so many percent more for each flaw. Once a draft has one solution, a flaw is hard to lose.
    pub penalty_per_flaw: usize,
    /// Whether parity and a search are spent on any draft that they could bring nearer, or only on likely ones.
    pub is_thorough: bool,
    /// A draft with more layings than this is never searched.
    pub most_placements: Option<usize>,
    /// Nodes for one search. A draft that needs more counts as ambiguous.
    pub nodes_per_search: u64,
    /// Beyond this many solutions, the layings are as good a guide and cheaper.
    pub most_counted: usize,
}

impl SearchTuning {
    const DEFAULT: Self = Self {
        cuts: 18,
        starting_candidates: 1,
        promising_placements: 0,
        max_drift: 0,
        hopeless_placements: None,
        focus: [65, 85],
        penalty_per_flaw: 0,
        is_thorough: true,
        most_placements: None,
        nodes_per_search: 600,
        most_counted: 12,
    };

    /// Hard is a narrow band, and most walks to it fail. These give such walks up early, and spend little on drafts
    /// that could only be expert, where each measure is slow.
    const HARD: Self = Self {
        cuts: 12,
        starting_candidates: 3,
        promising_placements: 28,
        max_drift: 2,
        hopeless_placements: Some(3),
        focus: [85, 97],
        penalty_per_flaw: 50,
        is_thorough: false,
        most_placements: Some(7),
        nodes_per_search: 100,
        most_counted: 4,
    };

    pub fn for_level(level: Option<Level>) -> Self {
        match level {
            Some(Level::Hard) => Self::HARD,
            Some(Level::Expert) => Self { max_drift: 4, ..Self::DEFAULT },
            _ => Self::DEFAULT,
        }
    }
}
