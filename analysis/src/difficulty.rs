//! Backtracks and levels, against size.

use pipsmith_generators::{GenerateError, Stream, pips};
use pipsmith_puzzles::Level;
use pipsmith_solvers::{Options, RuleSet, grade, solve};
use serde::Serialize;

use crate::AnalysisError;
use crate::experiment::{Experiment, Group, Sampling, Subject};
use crate::statistics::{quantile_ranks, rank_test};
use crate::tally::Tally;

/// The default budget of one run. The tail is heavy, so some runs reach any budget.
const NODES_PER_RUN: u64 = 500_000;
/// The value recorded for a run that reached its budget: more than any that finished.
const CENSORED: u32 = u32::MAX;
/// The value recorded in place of a level when the budget ran out.
const UNGRADED: u32 = u32::MAX;
/// Making a unique Pips puzzle costs far more than solving a raw one, so fewer are graded.
const PIPS_GRADED: u64 = 100;

/// Boards of one size under one rule set.
///
/// `p50`, `p90` and `p99` are quantiles of the backtracks to the first solution of a raw board, each with
/// its 95% interval. One that falls among the censored runs, or past the sample, is `None`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct DifficultyRow {
    pub kind: Subject,
    /// Tiles a side, or dominoes.
    pub size: u32,
    pub wrap: Option<bool>,
    pub rules: RuleSet,
    pub samples: u64,
    pub p50: Option<u32>,
    pub p90: Option<u32>,
    pub p99: Option<u32>,
    /// Runs that reached the budget.
    pub censored: u64,
    pub p50_low: Option<u32>,
    pub p50_high: Option<u32>,
    pub p90_low: Option<u32>,
    pub p90_high: Option<u32>,
    pub p99_low: Option<u32>,
    pub p99_high: Option<u32>,
    /// On wrapped rows: the chance that such a board takes more backtracks than an unwrapped one.
    pub wrapped_harder: Option<f64>,
    /// The Mann-Whitney p-value of that chance being one half.
    pub p_value: Option<f64>,
    /// Unique puzzles of this size, made with no level asked for, and how many are at each level.
    pub graded: u64,
    pub easy: u64,
    pub medium: u64,
    pub hard: u64,
    pub expert: u64,
    /// Further puzzles of this size that were to be graded, and on which the budget ran out.
    pub ungraded: u64,
}

pub(crate) struct Difficulty<'a> {
    pub sampling: Sampling,
    pub groups: Vec<Group>,
    pub rules: &'a [RuleSet],
}

impl Difficulty<'_> {
    /// `None` at a size that has no unique puzzle. The study's nodes are where runs are censored, so
    /// only its timeout applies here.
    fn natural_level(&self, group: Group, random: &Stream) -> Result<Option<Level>, GenerateError> {
        let pool = self.sampling.budget.with_node_limit(None).pool();
        let random = &mut random.clone();
        let entry = match group.layout {
            Some(layout) => self.sampling.raw_pipes(layout).unique().budget(pool.rest()).generate(random),
            None => {
                pips::Request::default().dominoes(group.size as usize).budget(pool.rest()).generate(random)
            }
        };
        match entry {
            Err(GenerateError::Impossible(_)) => Ok(None),
            Err(error) => Err(error),
            Ok(entry) if entry.level.is_some() => Ok(entry.level),
            Ok(entry) => Ok(Some(grade(&entry.puzzle, pool.rest())?.level)),
        }
    }
}

impl Experiment for Difficulty<'_> {
    fn salts(&self) -> Vec<u64> {
        self.groups.iter().map(|group| group.salt()).collect()
    }

    fn observe(
        &self,
        group: usize,
        index: u64,
        random: &Stream,
        tally: &mut Tally,
    ) -> Result<(), AnalysisError> {
        let group = self.groups[group];
        let budget = self.sampling.budget;
        let puzzle = self.sampling.raw(group, random)?;
        for (measure, &rules) in self.rules.iter().enumerate() {
            let first = solve(
                &puzzle,
                1,
                &Options::default()
                    .with_rules(rules)
                    .with_budget(budget.with_node_limit(budget.node_limit().or(Some(NODES_PER_RUN)))),
            );
            tally.record(
                measure,
                u32::try_from(first.effort.backtracks).ok().filter(|_| first.finished).unwrap_or(CENSORED),
            );
        }
        if group.layout.is_some() || index < PIPS_GRADED {
            match self.natural_level(group, random) {
                Ok(level) => level.into_iter().for_each(|level| tally.record(self.rules.len(), level as u32)),
                Err(GenerateError::NotFound(_)) => tally.record(self.rules.len(), UNGRADED),
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }
}

impl Difficulty<'_> {
    pub fn rows(&self, tallies: &[Tally]) -> Vec<DifficultyRow> {
        let mut rows = Vec::new();
        for (nth, (group, tally)) in self.groups.iter().zip(tallies).enumerate() {
            for (measure, &rules) in self.rules.iter().enumerate() {
                let backtracks = tally.get(measure);
                let levels = tally.get(self.rules.len());
                let [[p50, p50_low, p50_high], [p90, p90_low, p90_high], [p99, p99_low, p99_high]] =
                    [0.5, 0.9, 0.99].map(|share| {
                        quantile_ranks(share, self.sampling.samples)
                            .map(|rank| backtracks.at_rank(rank).filter(|&value| value != CENSORED))
                    });
                // Each wrapped group follows the unwrapped one of its size.
                let test = (group.wrap() == Some(true))
                    .then(|| rank_test(backtracks, tallies[nth - 1].get(measure)));
                let [easy, medium, hard, expert] = [0, 1, 2, 3].map(|level| levels.times(level));
                rows.push(DifficultyRow {
                    kind: group.kind(),
                    size: group.size,
                    wrap: group.wrap(),
                    rules,
                    samples: self.sampling.samples,
                    p50,
                    p90,
                    p99,
                    censored: backtracks.times(CENSORED),
                    p50_low,
                    p50_high,
                    p90_low,
                    p90_high,
                    p99_low,
                    p99_high,
                    wrapped_harder: test.map(|test| test.0),
                    p_value: test.map(|test| test.1),
                    graded: levels.total() - levels.times(UNGRADED),
                    easy,
                    medium,
                    hard,
                    expert,
                    ungraded: levels.times(UNGRADED),
                });
            }
        }
        rows
    }
}
