//! What judging needs to know of a position, on either kind of board.

use pipsmith_puzzles::Cell;

use crate::{Budget, Effort, Solutions};

/// A position as the separate things that it claims of the solution: each a tile, a domino or a face.
pub(crate) trait Attempt {
    type Claim: Copy;
    type Solution;

    /// What a claim is about, such as `tile`.
    fn noun(&self) -> &'static str;
    fn claims(&self) -> &[Self::Claim];
    /// The number of claims in a whole answer.
    fn size(&self) -> usize;
    fn cells(&self, claim: Self::Claim) -> Vec<Cell>;
    /// The rule that the position breaks as it lies.
    fn flaw(&self) -> Option<String>;
    /// Whether a whole position with no flaw is a solution. Faces are not, as dominoes must bring them.
    fn whole_is_solution(&self) -> bool;
    /// One solution of which all these claims hold.
    fn finish_from(&self, claims: &[Self::Claim], budget: Budget) -> Solutions<Self::Solution>;
    /// For each claim, whether it holds of a solution.
    fn agreement(&self, solution: &Self::Solution) -> Vec<bool>;
    fn known_solutions(&self, budget: Budget) -> KnownSolutions<Self::Solution>;
    /// The cells, in row order, that may have to change with a claim's; `None` if any may.
    fn dependent_cells(&self, claim: Self::Claim, ambiguous: &[Cell]) -> Option<Vec<Cell>>;
    /// The nodes to charge for setting up one search.
    fn setup_cost(&self) -> u64;
}

/// What is known of the solutions of the bare puzzle.
pub(crate) struct KnownSolutions<S> {
    /// Some of them.
    pub solutions: Vec<S>,
    /// Whether it is proved that there is none.
    pub unsolvable: bool,
    /// The only cells in which any other may differ from those, in row order, if that is known.
    pub ambiguous: Option<Vec<Cell>>,
    pub effort: Effort,
}
