//! Sampled experiments, run whole or in shards with the same result.

use pipsmith_generators::pipes::Sampler;
use pipsmith_generators::{Stream, VERSION};
use pipsmith_puzzles::pipes::{Lattice, Layout};
use pipsmith_solvers::{Budget, OutOfBudget, RuleSet};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::bias::Bias;
use crate::crosses::Crosses;
use crate::difficulty::Difficulty;
use crate::effort::Effort;
use crate::experiment::{Experiment, Sampling};
use crate::tally::Tally;
use crate::uniqueness::Uniqueness;
use crate::{
    AnalysisError, BiasRow, BoardSize, Conditions, CrossRow, DifficultyRow, EffortRow, FactorValues, FitRow,
    MergeError, Progress, PuzzleKind, SampleRow, Shard, UniquenessRow, fit_growth,
};

/// The most sizes times combinations of factors in one study.
const MAX_CONDITIONS: usize = 1000;
/// The most boards that get rows of their own. The rows are all held in memory.
const MAX_BOARDS_LISTED: u64 = 1_000_000;

/// Which analysis a study runs, with its parameters. This is part of the shard file format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "analysis", rename_all = "lowercase")]
enum Question {
    Kl {
        width: u32,
        height: u32,
        wrap: bool,
        unique: bool,
        /// Whether `dfs-rows` is among the samplers. A shard file that lacks this field has no samples of it.
        #[serde(default)]
        with_rows: bool,
    },
    Uniqueness {
        subject: PuzzleKind,
        sizes: Vec<BoardSize>,
    },
    Difficulty {
        subject: PuzzleKind,
        sizes: Vec<BoardSize>,
        rules: Vec<RuleSet>,
    },
    Effort {
        subject: PuzzleKind,
        sizes: Vec<BoardSize>,
    },
    Crosses {
        sizes: Vec<BoardSize>,
    },
}

/// A sampled experiment: everything that its result depends on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Study {
    question: Question,
    /// The lattice, unless `factors` has some.
    grid: Lattice,
    #[serde(default, skip_serializing_if = "FactorValues::is_empty")]
    factors: FactorValues,
    sampler: Option<Sampler>,
    samples: u64,
    /// The seed, in decimal, because JSON numbers are not safe past 2^53.
    seed: String,
    generator: String,
    nodes: Option<u64>,
    /// The limits other than `nodes`. They are not written to a shard, and may differ between shards.
    #[serde(skip)]
    limits: Budget,
}

/// The result of a [`Study`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Table {
    /// The rows of [`Study::sampler_bias`] or [`Study::repair_bias`].
    Bias(Vec<BiasRow>),
    /// The rows of [`Study::uniqueness`].
    Uniqueness(Vec<UniquenessRow>),
    /// The rows of [`Study::difficulty`].
    Difficulty(Vec<DifficultyRow>),
    /// The rows of [`Study::effort`].
    Effort(Vec<EffortRow>),
    /// The rows of [`Study::crosses`].
    Crosses(Vec<CrossRow>),
}

impl Table {
    /// Each law of growth, fitted to each curve of the table. Only uniqueness, difficulty and effort have any.
    pub fn fits(&self) -> Vec<FitRow> {
        match self {
            Self::Uniqueness(rows) => fit_growth(rows),
            Self::Difficulty(rows) => fit_growth(rows),
            Self::Effort(rows) => fit_growth(rows),
            Self::Bias(_) | Self::Crosses(_) => Vec::new(),
        }
    }
}

fn sides(sizes: &[u32]) -> Vec<BoardSize> {
    sizes.iter().copied().map(BoardSize::Side).collect()
}

/// The samples of one shard of a study. It serialises to one JSON object.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Partial {
    schema: u32,
    shard: Shard,
    study: Study,
    tallies: Vec<Tally>,
}

/// The experiment that answers a study's question.
enum Plan<'a> {
    Bias(Bias),
    Uniqueness(Uniqueness),
    Difficulty(Difficulty<'a>),
    Effort(Effort),
    Crosses(Crosses),
}

impl Plan<'_> {
    fn experiment(&self) -> &dyn Experiment {
        match self {
            Self::Bias(experiment) => experiment,
            Self::Uniqueness(experiment) => experiment,
            Self::Difficulty(experiment) => experiment,
            Self::Effort(experiment) => experiment,
            Self::Crosses(experiment) => experiment,
        }
    }

    fn table(&self, tallies: &[Tally]) -> Table {
        match self {
            Self::Bias(experiment) => Table::Bias(experiment.rows(tallies)),
            Self::Uniqueness(experiment) => Table::Uniqueness(experiment.rows(tallies)),
            Self::Difficulty(experiment) => Table::Difficulty(experiment.rows(tallies)),
            Self::Effort(experiment) => Table::Effort(experiment.rows(tallies)),
            Self::Crosses(experiment) => Table::Crosses(experiment.rows(tallies)),
        }
    }
}

impl Study {
    fn new(question: Question, grid: Lattice, samples: u64, seed: u64) -> Self {
        Self {
            question,
            grid,
            factors: FactorValues::default(),
            sampler: None,
            samples,
            seed: seed.to_string(),
            generator: VERSION.to_owned(),
            nodes: None,
            limits: Budget::default(),
        }
    }

    fn bias(layout: Layout, unique: bool, samples: u64, seed: u64) -> Self {
        let question = Question::Kl {
            width: layout.width(),
            height: layout.height(),
            wrap: layout.wraps(),
            unique,
            with_rows: true,
        };
        Self::new(question, layout.lattice(), samples, seed)
    }

    /// How far each sampler is from uniform over the trees of a layout.
    pub fn sampler_bias(layout: Layout, samples: u64, seed: u64) -> Self {
        Self::bias(layout, false, samples, seed)
    }

    /// How far repair and rejection are from uniform over the unique puzzles of a layout.
    pub fn repair_bias(layout: Layout, samples: u64, seed: u64) -> Self {
        Self::bias(layout, true, samples, seed)
    }

    /// The share of raw boards that are unique, at each size.
    pub fn uniqueness(subject: PuzzleKind, sizes: &[u32], samples: u64, seed: u64) -> Self {
        Self::new(Question::Uniqueness { subject, sizes: sides(sizes) }, Lattice::Square, samples, seed)
    }

    /// Backtracks to the first solution of raw boards, and the levels of unique ones, at each size.
    pub fn difficulty(
        subject: PuzzleKind,
        sizes: &[u32],
        rules: &[RuleSet],
        samples: u64,
        seed: u64,
    ) -> Self {
        Self::new(
            Question::Difficulty { subject, sizes: sides(sizes), rules: rules.to_vec() },
            Lattice::Square,
            samples,
            seed,
        )
    }

    /// The effort of puzzles made at each level, at each size.
    pub fn effort(subject: PuzzleKind, sizes: &[u32], samples: u64, seed: u64) -> Self {
        Self::new(Question::Effort { subject, sizes: sides(sizes) }, Lattice::Square, samples, seed)
    }

    /// The share of spanning trees that have no cross, at each size.
    pub fn crosses(sizes: &[u32], samples: u64, seed: u64) -> Self {
        Self::new(Question::Crosses { sizes: sides(sizes) }, Lattice::Square, samples, seed)
    }

    /// Sets the lattice of Pipes boards.
    #[must_use]
    pub fn lattice(self, lattice: Lattice) -> Self {
        Self { grid: lattice, ..self }
    }

    /// Studies every combination of these factors of Pipes boards.
    #[must_use]
    pub fn factors(self, factors: FactorValues) -> Self {
        Self { factors, ..self }
    }

    /// Replaces the sizes of a study of uniqueness, difficulty or effort, which may then be rectangles.
    #[must_use]
    pub fn sizes(mut self, new: &[BoardSize]) -> Self {
        if let Question::Uniqueness { sizes, .. }
        | Question::Difficulty { sizes, .. }
        | Question::Effort { sizes, .. } = &mut self.question
        {
            *sizes = new.to_vec();
        }
        self
    }

    /// Draws Pipes boards with this sampler alone.
    #[must_use]
    pub fn sampler(self, sampler: Sampler) -> Self {
        Self { sampler: Some(sampler), ..self }
    }

    /// Limits the work for each sample.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { nodes: budget.node_limit(), limits: budget, ..self }
    }

    /// What its rows depend on.
    pub fn conditions(&self) -> Conditions {
        let (is_pipes, has_sampler) = match self.question {
            // Each row of this table names its own sampler, and crosses are counted among all trees alike.
            Question::Kl { .. } | Question::Crosses { .. } => (true, false),
            Question::Uniqueness { subject, .. }
            | Question::Difficulty { subject, .. }
            | Question::Effort { subject, .. } => (subject == PuzzleKind::Pipes, true),
        };
        let sampler = (is_pipes && has_sampler).then(|| self.sampler.unwrap_or_default());
        Conditions {
            grid: is_pipes.then_some(self.grid),
            generator: self.generator.clone(),
            ..Conditions::new(sampler, self.seed.clone(), &self.limits.clone().with_node_limit(self.nodes))
        }
    }

    /// Whether the two studies agree in all that a shard records.
    fn is_same_run(&self, other: &Self) -> bool {
        serde_json::to_value(self).ok() == serde_json::to_value(other).ok()
    }

    fn plan(&self) -> Result<Plan<'_>, AnalysisError> {
        if self.samples == 0 {
            return Err(AnalysisError::Refused("an experiment needs at least 1 sample".into()));
        }
        let budget = self.limits.clone().with_node_limit(self.nodes);
        let sampling = Sampling { sampler: self.sampler, samples: self.samples, budget };
        let groups = |subject: PuzzleKind, sizes: &[BoardSize]| {
            if self.factors.combination_count().saturating_mul(sizes.len()) > MAX_CONDITIONS {
                let why = format!("the limit is {MAX_CONDITIONS} combinations of sizes and factors");
                return Err(AnalysisError::Refused(why));
            }
            sampling.groups(subject, sizes, &self.factors.combinations(self.grid))
        };
        Ok(match &self.question {
            &Question::Kl { width, height, wrap, unique, with_rows } => Plan::Bias(Bias::new(
                sampling,
                Layout::new(self.grid, width, height, wrap)?,
                unique,
                with_rows,
            )?),
            Question::Uniqueness { subject, sizes } => {
                Plan::Uniqueness(Uniqueness { groups: groups(*subject, sizes)?, sampling })
            }
            Question::Difficulty { subject, sizes, rules } => {
                Plan::Difficulty(Difficulty { groups: groups(*subject, sizes)?, sampling, rules })
            }
            Question::Effort { subject, sizes } => {
                Plan::Effort(Effort::new(sampling.clone(), &groups(*subject, sizes)?))
            }
            Question::Crosses { sizes } => {
                Plan::Crosses(Crosses::new(sampling.clone(), groups(PuzzleKind::Pipes, sizes)?)?)
            }
        })
    }

    /// Runs the whole study on rayon's threads. `progress` counts up to [`Study::PROGRESS_UNITS`].
    pub fn run(&self, progress: Progress) -> Result<Table, AnalysisError> {
        Ok(self.run_with_tallies(progress)?.0)
    }

    pub(crate) fn run_with_tallies(&self, progress: Progress) -> Result<(Table, Vec<Tally>), AnalysisError> {
        let plan = self.plan()?;
        let tallies = self.sample(plan.experiment(), Shard::WHOLE, progress)?;
        Ok((plan.table(&tallies), tallies))
    }

    /// Runs the study on the same boards as [`Study::run`], and gives the rows of each board in place of a table.
    pub fn run_per_sample(&self, progress: Progress) -> Result<Vec<SampleRow>, AnalysisError> {
        let plan = self.plan()?;
        let salts = plan.experiment().salts();
        let boards = self.samples.saturating_mul(salts.len() as u64);
        if boards > MAX_BOARDS_LISTED {
            return Err(AnalysisError::Refused(format!(
                "the limit is {MAX_BOARDS_LISTED} boards with rows of their own"
            )));
        }
        let rows_of = |nth: u64| {
            if self.limits.is_cancelled() {
                return Err(OutOfBudget.into());
            }
            let (group, index) = ((nth / self.samples) as usize, nth % self.samples);
            let seed = self.group_seed(salts[group]);
            let mut rows = plan.experiment().sample_rows(group, &Stream::new(seed, index))?;
            for row in &mut rows {
                row.index = index;
                row.board_seed = row.level.is_none().then(|| seed.to_string());
            }
            report_step(progress, nth, boards);
            Ok(rows)
        };
        Ok((0..boards).into_par_iter().map(rows_of).collect::<Result<Vec<_>, AnalysisError>>()?.concat())
    }

    fn group_seed(&self, salt: u64) -> u64 {
        // Multiplying by 2^64 over the golden ratio spreads small salts across the range of seeds.
        self.seed.parse::<u64>().unwrap_or_default().wrapping_add(salt.wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    /// Runs one shard.
    pub fn run_shard(&self, shard: Shard, progress: Progress) -> Result<Partial, AnalysisError> {
        Ok(Partial {
            schema: 1,
            shard,
            study: self.clone(),
            tallies: self.sample(self.plan()?.experiment(), shard, progress)?,
        })
    }

    /// The approximate total of the units of progress that one run reports.
    pub const PROGRESS_UNITS: u64 = 10_000;

    fn sample(
        &self,
        experiment: &dyn Experiment,
        shard: Shard,
        progress: Progress,
    ) -> Result<Vec<Tally>, AnalysisError> {
        let salts = experiment.salts();
        let count = shard.len(self.samples);
        let boards = count.saturating_mul(salts.len() as u64);
        let sample_group = |(group, &salt): (usize, &u64)| {
            let seed = self.group_seed(salt);
            let tallies = (0..count).into_par_iter().try_fold(Tally::default, |mut tally, nth| {
                if self.limits.is_cancelled() {
                    return Err(OutOfBudget.into());
                }
                experiment.observe(
                    group,
                    shard.index(nth),
                    &Stream::new(seed, shard.index(nth)),
                    &mut tally,
                )?;
                report_step(progress, count.saturating_mul(group as u64).saturating_add(nth), boards);
                Ok(tally)
            });
            tallies.try_reduce(Tally::default, |a, b| Ok(a.merged(&b)))
        };
        salts.iter().enumerate().map(sample_group).collect()
    }
}

/// Reports that the `nth` of `count` equal steps of a run is done.
pub(crate) fn report_step(progress: Progress, nth: u64, count: u64) {
    let done = |steps: u128| (steps * u128::from(Study::PROGRESS_UNITS) / u128::from(count)) as u64;
    let units = done(u128::from(nth) + 1) - done(nth.into());
    if units > 0 {
        progress(units);
    }
}

impl Partial {
    /// What the rows of its study depend on.
    pub fn conditions(&self) -> Conditions {
        self.study.conditions()
    }

    /// Merges shards into the table that a single run would have given. Every shard must be there exactly once.
    pub fn merge(parts: &[Self]) -> Result<Table, MergeError> {
        let first = parts.first().ok_or(MergeError::Empty)?;
        if parts.iter().any(|part| !part.study.is_same_run(&first.study) || part.schema != 1) {
            return Err(MergeError::DifferentRuns);
        }
        Shard::require_all(parts.iter().map(|part| part.shard).collect())?;
        let plan = first.study.plan().map_err(|_| MergeError::Damaged(first.shard))?;
        let mut tallies = vec![Tally::default(); plan.experiment().salts().len()];
        for part in parts {
            let is_complete = |tally: &Tally| tally.get(0).total() == part.shard.len(part.study.samples);
            if part.tallies.len() != tallies.len() || !part.tallies.iter().all(is_complete) {
                return Err(MergeError::Damaged(part.shard));
            }
            tallies = tallies.into_iter().zip(&part.tallies).map(|(sum, tally)| sum.merged(tally)).collect();
        }
        Ok(plan.table(&tallies))
    }
}
