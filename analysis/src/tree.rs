//! The exact cover matrix of a Pips puzzle and the tree of its search, before and after the passes.

use std::collections::BTreeSet;

use pipsmith_puzzles::pips::Board;
use pipsmith_solvers::Budget;
pub use pipsmith_solvers::cover::Choice;
use pipsmith_solvers::cover::{Pass, Reduction};
use schemars::JsonSchema;
use serde::Serialize;

use crate::passes::NODES_PER_COUNT;

/// The most nodes that a search tree may have, whatever the budget. This keeps the tree within 200 MB.
pub const MAX_TREE_NODES: u64 = 50_000_000;

/// What a column of the matrix stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    /// A cell, to be covered once.
    Cell,
    /// A kind of domino, to be placed once for each copy.
    Domino,
    /// A total that pips must reach.
    Total,
    /// Part of an `equals` or `unequal` region.
    EqualsOrUnequal,
}

/// The size of a puzzle's matrix and search tree, with no pruning pass or with all of them.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TreeRow {
    /// The puzzle's name.
    pub name: String,
    /// `none` or `all`.
    pub passes: &'static str,
    /// The rows of the matrix.
    pub options: u64,
    /// The columns of the matrix.
    pub items: u64,
    /// The nodes of the tree: the options tried in the search for all solutions.
    pub nodes: u64,
    /// Nodes after which some item could not be covered.
    pub dead_ends: u64,
    /// Solutions found.
    pub solutions: u64,
    /// Whether the budget ran out, so that `nodes`, `dead_ends` and `solutions` are lower bounds.
    pub censored: bool,
}

/// An exact cover matrix, and the tree of the search for all its solutions.
#[derive(Clone, Debug)]
pub struct CoverSearch {
    /// The summary figures.
    pub row: TreeRow,
    /// The columns.
    pub columns: Vec<Column>,
    /// The columns of each option.
    pub options: Vec<Vec<usize>>,
    /// The nodes of the tree, each after its parent.
    pub choices: Vec<Choice>,
}

/// The search of one puzzle, before and after the pruning passes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchTrees {
    /// The search with no pass.
    pub before: CoverSearch,
    /// The search with all passes.
    pub after: CoverSearch,
}

impl SearchTrees {
    /// Searches twice, each time on half of the budget.
    pub fn of(name: &str, board: &Board, budget: Budget) -> Self {
        let budget = budget.pool().part(2);
        Self {
            before: CoverSearch::of(name, board, &[], budget.clone()),
            after: CoverSearch::of(name, board, Pass::ALL, budget),
        }
    }

    /// The figures with no pass, and with all.
    pub fn rows(&self) -> [&TreeRow; 2] {
        [&self.before.row, &self.after.row]
    }
}

impl CoverSearch {
    fn of(name: &str, board: &Board, passes: &[Pass], budget: Budget) -> Self {
        let reduction = Reduction::new(board, passes);
        let problem = reduction.problem();
        let outline = problem.outline(budget.start(NODES_PER_COUNT).share(MAX_TREE_NODES).start(0));

        // A reduction declares its items in this order.
        let [primaries, secondaries] = problem.item_counts();
        let kinds = BTreeSet::from_iter(board.dominoes().iter().map(|domino| domino.sorted()));
        let mut columns = vec![Column::Cell; board.cells().len()];
        columns.resize(columns.len() + kinds.len(), Column::Domino);
        columns.resize(primaries, Column::Total);
        columns.resize(primaries + secondaries, Column::EqualsOrUnequal);

        let row = TreeRow {
            name: name.to_owned(),
            passes: if passes.is_empty() { "none" } else { "all" },
            options: problem.option_count() as u64,
            items: columns.len() as u64,
            nodes: outline.effort.nodes,
            dead_ends: outline.effort.backtracks,
            solutions: outline.choices.iter().filter(|choice| choice.solves).count() as u64,
            censored: !outline.finished,
        };
        Self { row, columns, options: problem.matrix().collect(), choices: outline.choices }
    }
}
