//! How hard Pips puzzles are for the two engines, against their number of solutions.

use pipsmith_puzzles::pips::Board;
use pipsmith_solvers::cover::{Pass, Reduction};
use pipsmith_solvers::{Budget, Options, pips};
use schemars::JsonSchema;
use serde::Serialize;

use crate::statistics::rank_correlation;

/// One puzzle. Its hardness is the search nodes that it takes to count its solutions.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HardnessRow {
    /// The puzzle's name.
    pub name: String,
    /// The number of dominoes.
    pub dominoes: u32,
    /// The number of solutions, in decimal.
    pub solutions: String,
    /// False if `solutions` is only a lower bound.
    pub exact: bool,
    /// The search nodes of the exact cover engine, which visits every solution, after all pruning passes.
    pub nodes: u64,
    /// Whether the exact cover engine ran out of budget, so that `nodes` is a lower bound.
    pub censored: bool,
    /// The search nodes of the main engine, which need not visit every solution. A lower bound unless `exact`.
    pub main_nodes: u64,
}

/// Spearman's rank correlation of `nodes` with `solutions`, over the puzzles that both engines finished.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Correlation {
    /// The number of puzzles that both engines finished.
    pub puzzles: u64,
    /// The correlation, from -1 to 1. At 1, a puzzle with more solutions always takes more nodes.
    pub rho: f64,
    /// The low end of the 95% interval of `rho`.
    pub low: f64,
    /// The high end of the 95% interval of `rho`.
    pub high: f64,
}

impl HardnessRow {
    /// Counts with both engines, each on half of the budget.
    pub fn measure(name: &str, board: &Board, budget: Budget) -> Self {
        let budget = budget.pool().part(2);
        let main = pips::count(board, &Options::default().with_budget(budget.clone()));
        let cover = Reduction::new(board, Pass::ALL).problem().count(budget);
        Self {
            name: name.to_owned(),
            dominoes: board.dominoes().len() as u32,
            solutions: main.solutions.to_string(),
            exact: main.exact,
            nodes: cover.effort.nodes,
            censored: !cover.exact,
            main_nodes: main.effort.nodes,
        }
    }

    /// Correlates the rows. `None` if fewer than ten puzzles were counted, or either measure is constant.
    pub fn correlation(rows: &[Self]) -> Option<Correlation> {
        let counted = rows.iter().filter(|row| row.exact && !row.censored);
        let pairs: Vec<[u64; 2]> =
            counted.filter_map(|row| Some([row.solutions.parse().ok()?, row.nodes])).collect();
        let rho = rank_correlation(&pairs)?;
        Some(Correlation { puzzles: pairs.len() as u64, rho: rho.value, low: rho.low, high: rho.high })
    }
}
