//! How hard Pips puzzles are for the two engines, against their number of solutions.

use pipsmith_puzzles::pips::Board;
use pipsmith_solvers::cover::{Pass, Reduction};
use pipsmith_solvers::{Budget, Options, pips};
use serde::Serialize;

use crate::statistics::rank_correlation;

/// One puzzle. Its hardness is the search nodes that it takes to count its solutions.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HardnessRow {
    /// Its name.
    pub name: String,
    /// The dominoes in its tray.
    pub dominoes: u32,
    /// Its solutions, in decimal.
    pub solutions: String,
    /// False if that is only a lower bound.
    pub exact: bool,
    /// The nodes of the exact cover engine, after all passes. It visits every solution.
    pub nodes: u64,
    /// Whether its budget ran out, so that `nodes` is a lower bound.
    pub censored: bool,
    /// The nodes of the main engine, which counts without visiting them all. A lower bound unless `exact`.
    pub main_nodes: u64,
}

/// Spearman's rank correlation of `nodes` with `solutions`, over the puzzles on which the budget held.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Correlation {
    /// How many those are.
    pub puzzles: u64,
    /// From -1 to 1, which means that of two puzzles the one with more solutions is always the harder.
    pub rho: f64,
    /// The low end of its 95% interval.
    pub low: f64,
    /// The high end.
    pub high: f64,
}

impl HardnessRow {
    /// Counts with both engines, each on half of the budget.
    pub fn measure(name: &str, board: &Board, budget: Budget) -> Self {
        let budget = budget.pool().part(2);
        let main = pips::count(board, &Options::default().with_budget(budget));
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

    /// `None` if fewer than ten puzzles were counted, or they are all alike in either measure.
    pub fn correlation(rows: &[Self]) -> Option<Correlation> {
        let counted = rows.iter().filter(|row| row.exact && !row.censored);
        let pairs: Vec<[u64; 2]> =
            counted.filter_map(|row| Some([row.solutions.parse().ok()?, row.nodes])).collect();
        let rho = rank_correlation(&pairs)?;
        Some(Correlation { puzzles: pairs.len() as u64, rho: rho.value, low: rho.low, high: rho.high })
    }
}
