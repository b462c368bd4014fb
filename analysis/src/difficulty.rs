//! Backtracks and levels, against size.

use pipsmith_generators::{GenerateError, Stream};
use pipsmith_puzzles::{Level, Puzzle};
use pipsmith_solvers::{Options, RuleSet, Solutions, grade, solve};
use schemars::JsonSchema;
use serde::Serialize;

use crate::censoring::{CENSORED, CensoredCounts};
use crate::experiment::{Experiment, Group, Sampling};
use crate::regression::LogValue;
use crate::statistics::{
    MIN_SAMPLES_TO_TEST, binomial_interval, log_median, mann_whitney_test, probability_of_superiority,
    rounded,
};
use crate::tally::Tally;
use crate::{AnalysisError, BoardDetails, Boards, GrowthRow, Measure, PuzzleKind, SampleRow, Subject};

/// The default node budget of one search. Search costs are heavy-tailed, so some runs exceed any budget.
const NODES_PER_RUN: u64 = 500_000;
/// The value recorded in place of a level when the budget ran out.
const UNGRADED: u32 = u32::MAX;
/// Generating a unique Pips puzzle costs far more than solving a raw board, so only this many are graded.
const MAX_PIPS_GRADED: u64 = 100;

/// The search cost of boards of one size under one rule set.
///
/// `p50`, `p90` and `p99` are quantiles of the backtracks to the first solution of a raw board, each with
/// its 95% interval. A value is `None` if it depends on how the censored runs would have ended, or beyond either end of the sample.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct DifficultyRow {
    pub kind: PuzzleKind,
    /// The number of tiles along each side, or of dominoes.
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
    /// The probability that a wrapped board takes more backtracks than an unwrapped board. Only wrapped rows with
    /// ten samples or more have it, and only if the censored runs cannot change it by much.
    pub wrapped_harder: Option<f64>,
    /// The Mann-Whitney p-value for the hypothesis that `wrapped_harder` is one half.
    pub p_value: Option<f64>,
    /// Unique puzzles of this size, generated with no level requested. `easy` to `expert` split them by level.
    pub graded: u64,
    pub easy: u64,
    pub medium: u64,
    pub hard: u64,
    pub expert: u64,
    /// Puzzles left out of `graded`, because the budget ran out while they were generated or graded.
    pub ungraded: u64,
    /// The 95% interval of `wrapped_harder`; `None` if its estimated variance is 0.
    pub wrapped_harder_low: Option<f64>,
    pub wrapped_harder_high: Option<f64>,
    #[serde(flatten)]
    pub details: BoardDetails,
    #[serde(skip)]
    log_median: Option<LogValue>,
}

impl GrowthRow for DifficultyRow {
    fn subject(&self) -> Subject {
        Subject { measure: Measure::Backtracks, rules: Some(self.rules), level: None }
    }

    fn log_value(&self) -> Option<LogValue> {
        self.log_median
    }
}

/// The share of one level among the unique puzzles of a [`DifficultyRow`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct LevelRow {
    pub kind: PuzzleKind,
    pub size: u32,
    pub wrap: Option<bool>,
    pub level: Level,
    pub graded: u64,
    /// How many of the `graded` puzzles are at this level.
    pub puzzles: u64,
    /// `puzzles` over `graded`, with its 95% interval.
    pub share: f64,
    pub low: f64,
    pub high: f64,
    #[serde(flatten)]
    pub details: BoardDetails,
}

impl DifficultyRow {
    /// A row for each level, or none if no puzzle was graded.
    pub fn levels(&self) -> Vec<LevelRow> {
        let row = |(&level, puzzles): (&Level, u64)| {
            let (low, high) = binomial_interval(puzzles, self.graded);
            let share = rounded(puzzles as f64 / self.graded as f64);
            let Self { kind, size, wrap, graded, details, .. } = *self;
            LevelRow { kind, size, wrap, level, graded, puzzles, share, low, high, details }
        };
        let counts = [self.easy, self.medium, self.hard, self.expert];
        Level::ALL.iter().zip(counts).filter(|_| self.graded > 0).map(row).collect()
    }
}

pub(crate) struct Difficulty<'a> {
    pub sampling: Sampling,
    pub groups: Vec<Group>,
    pub rules: &'a [RuleSet],
}

impl Difficulty<'_> {
    fn reached_measure(&self, measure: usize) -> usize {
        self.rules.len() + 1 + measure
    }

    fn backtracks<'a>(&self, tally: &'a Tally, measure: usize) -> CensoredCounts<'a> {
        CensoredCounts::new(tally.get(measure), tally.get(self.reached_measure(measure)))
    }

    fn first_solution(&self, puzzle: &Puzzle, rules: RuleSet) -> Solutions<Puzzle> {
        let budget = &self.sampling.budget;
        let budget = budget.clone().with_node_limit(budget.node_limit().or(Some(NODES_PER_RUN)));
        solve(puzzle, 1, &Options::default().with_rules(rules).with_budget(budget))
    }

    /// The level of a unique puzzle generated with no level requested, or `None` if the size has no unique
    /// puzzle. The study's node limit is meant for censoring searches, so only its timeout applies here.
    fn unsteered_level(&self, group: Group, random: &Stream) -> Result<Option<Level>, GenerateError> {
        let pool = self.sampling.budget.clone().with_node_limit(None).pool();
        let random = &mut random.clone();
        let entry = match self.sampling.pipes(group) {
            Some(request) => request.unique().budget(pool.rest()).generate(random),
            None => group.pips().budget(pool.rest()).generate(random),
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
        let puzzle = self.sampling.raw(group, random)?;
        // A tally has a measure of backtracks for each rule set, then one of levels, and then for each rule set one of the
        // backtracks that censored runs had reached.
        for (measure, &rules) in self.rules.iter().enumerate() {
            let first = self.first_solution(&puzzle, rules);
            let backtracks = first.effort.backtracks.min(u64::from(CENSORED - 1)) as u32;
            tally.record(measure, if first.finished { backtracks } else { CENSORED });
            if !first.finished {
                tally.record(self.reached_measure(measure), backtracks);
            }
        }
        if group.layout.is_some() || index < MAX_PIPS_GRADED {
            match self.unsteered_level(group, random) {
                Ok(level) => level.into_iter().for_each(|level| tally.record(self.rules.len(), level as u32)),
                Err(GenerateError::NotFound(_)) => tally.record(self.rules.len(), UNGRADED),
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    fn sample_rows(&self, group: usize, random: &Stream) -> Result<Vec<SampleRow>, AnalysisError> {
        let puzzle = self.sampling.raw(self.groups[group], random)?;
        let row = |&rules: &RuleSet| {
            let first = self.first_solution(&puzzle, rules);
            SampleRow {
                rules: Some(rules),
                backtracks: Some(first.effort.backtracks),
                censored: !first.finished,
                ..SampleRow::new(self.groups[group].boards, Some(&puzzle))
            }
        };
        Ok(self.rules.iter().map(row).collect())
    }
}

impl Difficulty<'_> {
    pub fn rows(&self, tallies: &[Tally]) -> Vec<DifficultyRow> {
        let mut rows = Vec::new();
        for (nth, (&group, tally)) in self.groups.iter().zip(tallies).enumerate() {
            for measure in 0..self.rules.len() {
                // Each wrapped group directly follows the unwrapped group of the same size.
                let unwrapped =
                    (group.boards.wrap == Some(true)).then(|| self.backtracks(&tallies[nth - 1], measure));
                rows.push(self.row(group, tally, measure, unwrapped));
            }
        }
        rows
    }

    fn row(
        &self,
        group: Group,
        tally: &Tally,
        measure: usize,
        unwrapped: Option<CensoredCounts>,
    ) -> DifficultyRow {
        let counts = self.backtracks(tally, measure);
        let backtracks = counts.at_most;
        let [p50, p90, p99] = [0.5, 0.9, 0.99].map(|share| counts.quantile(share));
        let unwrapped = unwrapped
            .filter(|other| self.sampling.samples >= MIN_SAMPLES_TO_TEST && counts.is_comparable_with(other));
        let unwrapped = unwrapped.map(|other| other.at_most);
        let test = unwrapped.map(|unwrapped| mann_whitney_test(backtracks, unwrapped));
        let chance = unwrapped.and_then(|unwrapped| probability_of_superiority(backtracks, unwrapped));
        let levels = tally.get(self.rules.len());
        let [easy, medium, hard, expert] = [0, 1, 2, 3].map(|level| levels.times(level));
        let Boards { kind, size, wrap, details } = group.boards;
        DifficultyRow {
            kind,
            size,
            wrap,
            rules: self.rules[measure],
            samples: self.sampling.samples,
            p50: p50.value,
            p90: p90.value,
            p99: p99.value,
            censored: backtracks.times(CENSORED),
            p50_low: p50.low,
            p50_high: p50.high,
            p90_low: p90.low,
            p90_high: p90.high,
            p99_low: p99.low,
            p99_high: p99.high,
            wrapped_harder: test.map(|test| test.0),
            p_value: test.map(|test| test.1),
            graded: levels.total() - levels.times(UNGRADED),
            easy,
            medium,
            hard,
            expert,
            ungraded: levels.times(UNGRADED),
            wrapped_harder_low: chance.map(|chance| chance.low),
            wrapped_harder_high: chance.map(|chance| chance.high),
            details,
            log_median: p50.value.and_then(|_| log_median(backtracks, |count| count)),
        }
    }
}
