//! What each pruning pass of the exact cover engine is worth.

use std::time::Instant;

use pipsmith_puzzles::pips::Board;
use pipsmith_solvers::Budget;
use pipsmith_solvers::cover::{Pass, Reduction};
use serde::Serialize;

use crate::statistics::rounded;

/// The default budget for counting one puzzle. With few passes, large ones need far more.
const NODES_PER_COUNT: u64 = 3_000_000;

/// Totals over some puzzles, with the passes up to and including one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PassRow {
    /// The pass last added, or `none`.
    pub pass: &'static str,
    /// Puzzles counted.
    pub puzzles: u64,
    /// Options left.
    pub options: u64,
    /// Search nodes to count all solutions.
    pub nodes: u64,
    /// The time to reduce and count. Unlike the rest, this varies from run to run, so a report
    /// leaves it out.
    pub milliseconds: Option<f64>,
    /// Puzzles on which the budget ran out, so that their nodes, time and solutions are lower bounds.
    pub censored: u64,
    /// Solutions found, in decimal.
    #[serde(serialize_with = "in_decimal")]
    pub solutions: u64,
}

fn in_decimal<S: serde::Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

impl PassRow {
    /// One puzzle's rows: first with no pass, then adding one at a time. Each gets an equal part of the budget.
    pub fn measure(board: &Board, budget: Budget) -> Vec<Self> {
        let budget = budget.pool().part(Pass::ALL.len() as u32 + 1);
        let row = |used: usize| {
            let start = Instant::now();
            let reduction = Reduction::new(board, &Pass::ALL[..used]);
            let count = reduction.problem().count(budget.start(NODES_PER_COUNT).share(u64::MAX));
            Self {
                pass: Pass::ALL[..used].last().map_or("none", |pass| pass.name()),
                puzzles: 1,
                options: reduction.problem().option_count() as u64,
                nodes: count.effort.nodes,
                milliseconds: Some(rounded(1e3 * start.elapsed().as_secs_f64())),
                censored: (!count.exact).into(),
                solutions: count.solutions.try_into().unwrap_or(u64::MAX),
            }
        };
        (0..=Pass::ALL.len()).map(row).collect()
    }

    /// Adds the rows of more puzzles to a table, which may be empty.
    pub fn combine(table: Vec<Self>, mut more: Vec<Self>) -> Vec<Self> {
        for (sum, row) in more.iter_mut().zip(&table) {
            sum.puzzles += row.puzzles;
            sum.options += row.options;
            sum.nodes += row.nodes;
            sum.milliseconds = sum.milliseconds.zip(row.milliseconds).map(|(a, b)| rounded(a + b));
            sum.censored += row.censored;
            sum.solutions += row.solutions;
        }
        if more.is_empty() { table } else { more }
    }
}
