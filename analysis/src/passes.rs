//! Measures how much search each pruning pass of the exact cover engine saves.

use std::time::Instant;

use pipsmith_puzzles::pips::Board;
use pipsmith_solvers::Budget;
use pipsmith_solvers::cover::{Pass, Reduction};
use schemars::JsonSchema;
use serde::Serialize;

use crate::statistics::{Estimate, Moments, rounded};

/// The default node budget for counting one puzzle. With few passes, large puzzles need far more.
pub(crate) const NODES_PER_COUNT: u64 = 3_000_000;

/// Totals over a set of puzzles, with every pass up to and including `pass` switched on.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PassRow {
    /// The pass last added, or `none`.
    pub pass: &'static str,
    /// Puzzles counted.
    pub puzzles: u64,
    /// The options (rows of the matrix) that the passes leave.
    pub options: u64,
    /// Search nodes to count all solutions.
    pub nodes: u64,
    /// The time to reduce and count. Unlike the other fields it varies from run to run, so a report
    /// leaves it out.
    pub milliseconds: Option<f64>,
    /// Puzzles on which the budget ran out, so that their nodes, time and solutions are lower bounds.
    pub censored: u64,
    /// Solutions found, in decimal.
    #[serde(serialize_with = "in_decimal")]
    pub solutions: u64,
    /// The puzzles that finished in every row. The fields below are geometric means over these puzzles.
    pub compared: u64,
    /// The geometric mean of the options left.
    pub typical_options: Option<f64>,
    /// The geometric mean of the search nodes.
    pub typical_nodes: Option<f64>,
    /// The geometric mean of the time. A report leaves it out.
    pub typical_milliseconds: Option<f64>,
    /// The factor by which this pass cuts the search nodes, compared with the previous row.
    pub gain: Option<f64>,
    /// The low end of the 95% interval of `gain`.
    pub gain_low: Option<f64>,
    /// The high end of the 95% interval of `gain`.
    pub gain_high: Option<f64>,
    #[serde(skip)]
    logarithms: Logarithms,
}

/// Sums of logarithms, from which the geometric means are computed.
#[derive(Clone, Copy, Debug, Default)]
struct Logarithms {
    options: Moments,
    nodes: Moments,
    milliseconds: Moments,
    gain: Moments,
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
                compared: 0,
                typical_options: None,
                typical_nodes: None,
                typical_milliseconds: None,
                gain: None,
                gain_low: None,
                gain_high: None,
                logarithms: Logarithms::default(),
            }
        };
        let mut rows: Vec<Self> = (0..=Pass::ALL.len()).map(row).collect();
        if rows.iter().all(|row| row.censored == 0) {
            let mut previous_nodes = None;
            for row in &mut rows {
                row.take_logarithms(previous_nodes);
                previous_nodes = Some(row.nodes);
            }
        }
        rows
    }

    /// Records the logarithms of a row that holds one puzzle. Counts are raised to at least 1, and times to 1 µs.
    fn take_logarithms(&mut self, previous_nodes: Option<u64>) {
        let log = |count: u64| (count.max(1) as f64).ln();
        self.logarithms.options.add(log(self.options), 1);
        self.logarithms.nodes.add(log(self.nodes), 1);
        self.logarithms.milliseconds.add(self.milliseconds.unwrap_or_default().max(1e-3).ln(), 1);
        if let Some(previous_nodes) = previous_nodes {
            self.logarithms.gain.add(log(previous_nodes) - log(self.nodes), 1);
        }
        self.update_means();
    }

    fn update_means(&mut self) {
        let Logarithms { options, nodes, milliseconds, gain } = self.logarithms;
        let typical = |logarithms: Moments| logarithms.mean().map(|mean| rounded(mean.exp()));
        let interval = gain
            .mean()
            .zip(gain.margin())
            .map(|(mean, margin)| Estimate::back_transformed(f64::exp, mean, margin));
        self.compared = nodes.count;
        self.typical_options = typical(options);
        self.typical_nodes = typical(nodes);
        self.typical_milliseconds = typical(milliseconds);
        self.gain = typical(gain);
        self.gain_low = interval.map(|interval| interval.low);
        self.gain_high = interval.map(|interval| interval.high);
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
            sum.logarithms.options.merge(row.logarithms.options);
            sum.logarithms.nodes.merge(row.logarithms.nodes);
            sum.logarithms.milliseconds.merge(row.logarithms.milliseconds);
            sum.logarithms.gain.merge(row.logarithms.gain);
            sum.update_means();
        }
        if more.is_empty() { table } else { more }
    }
}
