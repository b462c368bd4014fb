//! The interface through which a position on either kind of board is judged.

use pipsmith_puzzles::Cell;

use crate::{Budget, Effort, Solutions, Why};

/// A position on its board, seen as separate claims about the solution. Each claim is a tile, a domino or a
/// face.
pub(crate) trait Attempt {
    type Claim: Copy;
    type Solution;

    fn claims(&self) -> &[Self::Claim];
    /// The number of claims in a whole answer.
    fn size(&self) -> usize;
    /// Whether a claim only repeats what the puzzle shows: a tile with one rotation, or the face of a one-cell sum.
    fn is_shown(&self, claim: Self::Claim) -> bool;
    /// The number of such claims in a whole answer.
    fn shown_count(&self) -> usize;
    fn cells(&self, claim: Self::Claim) -> Vec<Cell>;
    /// The rule that the position visibly breaks, in words, if there is one.
    fn flaw(&self) -> Option<Why>;
    /// Whether a whole position with no flaw is certain to be a solution. A grid of faces is not, because the
    /// dominoes may be unable to show those faces.
    fn whole_is_solution(&self) -> bool;
    /// Finds one solution of which all these claims hold.
    fn solve_from_position(&self, claims: &[Self::Claim], budget: Budget) -> Solutions<Self::Solution>;
    /// For each claim, whether it holds of a solution.
    fn agreement(&self, solution: &Self::Solution) -> Vec<bool>;
    /// Solves the bare puzzle, ignoring the position.
    fn known_solutions(&self, budget: Budget) -> KnownSolutions<Self::Solution>;
    /// The cells that may have to change together with the cells of a claim, in row order. `None` means that
    /// any cell may.
    fn dependent_cells(&self, claim: Self::Claim, ambiguous: &[Cell]) -> Option<Vec<Cell>>;
    /// The nodes to charge for setting up one search.
    fn setup_cost(&self) -> u64;
}

/// What is known of the solutions of the bare puzzle.
pub(crate) struct KnownSolutions<S> {
    /// Some of the solutions.
    pub solutions: Vec<S>,
    /// Whether it is proved that there is no solution.
    pub unsolvable: bool,
    /// The only cells in which another solution may differ from those listed, in row order. `None` if that is
    /// not known.
    pub ambiguous: Option<Vec<Cell>>,
    pub effort: Effort,
}
