//! How the work of making a Pipes board is counted against its budget.

use pipsmith_puzzles::pipes::Layout;

/// How many steps of a random walk, or tiles visited, cost one node of budget.
pub(super) const STEPS_PER_NODE: u64 = 32;

/// The default budget. It allows thousands of passes over the board, which is a fraction of a second on a tiny board.
pub(super) fn default_nodes(layout: Layout) -> u64 {
    2_000_000 + 100_000 * layout.area().min(400) as u64 + 400 * layout.area() as u64
}
