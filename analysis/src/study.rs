//! Sampled experiments, run whole or in shards with the same result.

use pipsmith_generators::pipes::Sampler;
use pipsmith_generators::{Stream, VERSION};
use pipsmith_puzzles::named_enum;
use pipsmith_puzzles::pipes::{Grid, Layout};
use pipsmith_solvers::{Budget, RuleSet};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::bias::Bias;
use crate::difficulty::Difficulty;
use crate::tally::Tally;
use crate::uniqueness::Uniqueness;
use crate::{AnalysisError, BiasRow, DifficultyRow, MergeError, Progress, Shard, UniquenessRow};

named_enum! {
    /// Which puzzle an experiment is about.
    pub enum Subject {
        /// Sizes are tiles a side.
        Pipes = "pipes",
        /// Sizes are dominoes.
        Pips = "pips",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "analysis", rename_all = "lowercase")]
enum Question {
    Kl { width: u32, height: u32, wrap: bool, unique: bool },
    Uniqueness { subject: Subject, sizes: Vec<u32> },
    Difficulty { subject: Subject, sizes: Vec<u32>, rules: Vec<RuleSet> },
}

/// A sampled experiment: everything that its result depends on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Study {
    question: Question,
    pub(crate) grid: Grid,
    pub(crate) sampler: Option<Sampler>,
    pub(crate) samples: u64,
    /// In decimal, as JSON numbers are not safe past 2^53.
    seed: String,
    generator: String,
    nodes: Option<u64>,
    #[serde(skip)]
    timeout: Option<std::time::Duration>,
}

/// The result of a [`Study`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Table {
    /// Of [`Study::sampler_bias`] and [`Study::repair_bias`].
    Bias(Vec<BiasRow>),
    /// Of [`Study::uniqueness`].
    Uniqueness(Vec<UniquenessRow>),
    /// Of [`Study::difficulty`].
    Difficulty(Vec<DifficultyRow>),
}

/// The samples of one shard of a study. It serialises to one JSON object.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Partial {
    schema: u32,
    shard: Shard,
    study: Study,
    tallies: Vec<Tally>,
}

/// An experiment as groups of samples. Measure 0 of a tally gets exactly one value for each sample.
pub(crate) trait Experiment: Sync {
    /// A number for each group that tells its random streams from those of other groups.
    fn salts(&self) -> Vec<u64>;
    fn observe(
        &self,
        group: usize,
        index: u64,
        random: &Stream,
        tally: &mut Tally,
    ) -> Result<(), AnalysisError>;
    fn table(&self, tallies: &[Tally]) -> Table;
}

/// The boards of one group: a size and, for Pipes, a layout.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub size: u32,
    pub layout: Option<Layout>,
}

impl Group {
    pub fn wrap(self) -> Option<bool> {
        self.layout.map(Layout::wraps)
    }

    pub fn salt(self) -> u64 {
        2 * u64::from(self.size) + u64::from(self.wrap() == Some(true))
    }

    pub fn kind(self) -> Subject {
        if self.layout.is_some() { Subject::Pipes } else { Subject::Pips }
    }
}

impl Study {
    fn new(question: Question, grid: Grid, samples: u64, seed: u64) -> Self {
        let (seed, generator) = (seed.to_string(), VERSION.to_owned());
        Self { question, grid, sampler: None, samples, seed, generator, nodes: None, timeout: None }
    }

    fn bias(layout: Layout, unique: bool, samples: u64, seed: u64) -> Self {
        let question =
            Question::Kl { width: layout.width(), height: layout.height(), wrap: layout.wraps(), unique };
        Self::new(question, layout.grid(), samples, seed)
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
    pub fn uniqueness(subject: Subject, sizes: &[u32], samples: u64, seed: u64) -> Self {
        Self::new(Question::Uniqueness { subject, sizes: sizes.to_vec() }, Grid::Square, samples, seed)
    }

    /// Backtracks to the first solution of raw boards, and the levels of unique ones, at each size.
    pub fn difficulty(subject: Subject, sizes: &[u32], rules: &[RuleSet], samples: u64, seed: u64) -> Self {
        Self::new(
            Question::Difficulty { subject, sizes: sizes.to_vec(), rules: rules.to_vec() },
            Grid::Square,
            samples,
            seed,
        )
    }

    /// Sets the lattice of Pipes boards.
    #[must_use]
    pub fn grid(self, grid: Grid) -> Self {
        Self { grid, ..self }
    }

    /// Draws Pipes boards with this sampler alone.
    #[must_use]
    pub fn sampler(self, sampler: Sampler) -> Self {
        Self { sampler: Some(sampler), ..self }
    }

    /// Limits the work for each sample.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { nodes: budget.node_limit(), timeout: budget.timeout(), ..self }
    }

    pub(crate) fn budget_or(&self, default_nodes: Option<u64>) -> Budget {
        let budget = self.nodes.or(default_nodes).map_or_else(Budget::default, Budget::nodes);
        self.timeout.map_or(budget, |timeout| budget.with_timeout(timeout))
    }

    fn groups(&self, subject: Subject, sizes: &[u32]) -> Result<Vec<Group>, AnalysisError> {
        let mut groups = Vec::new();
        for &size in sizes {
            if subject == Subject::Pips {
                pipsmith_generators::pips::Request::default().dominoes(size as usize).admit()?;
                groups.push(Group { size, layout: None });
                continue;
            }
            for wrap in [false, true] {
                let layout = Layout::new(self.grid, size, size, wrap)?;
                self.raw_pipes(layout).admit()?;
                groups.push(Group { size, layout: Some(layout) });
            }
        }
        Ok(groups)
    }

    pub(crate) fn raw_pipes(&self, layout: Layout) -> pipsmith_generators::pipes::Request {
        pipsmith_generators::pipes::Request::new(layout).sampler(self.sampler.unwrap_or_default())
    }

    /// A raw board of a group.
    pub(crate) fn raw(
        &self,
        group: Group,
        random: &Stream,
    ) -> Result<pipsmith_puzzles::Puzzle, AnalysisError> {
        let entry = match group.layout {
            Some(layout) => self.raw_pipes(layout).generate(&mut random.clone()),
            None => pipsmith_generators::pips::Request::default()
                .dominoes(group.size as usize)
                .raw()
                .generate(&mut random.clone()),
        };
        Ok(entry?.puzzle)
    }

    fn experiment(&self) -> Result<Box<dyn Experiment + '_>, AnalysisError> {
        if self.samples == 0 {
            return Err(AnalysisError::Refused("an experiment needs at least 1 sample".into()));
        }
        Ok(match &self.question {
            &Question::Kl { width, height, wrap, unique } => {
                Box::new(Bias::new(self, Layout::new(self.grid, width, height, wrap)?, unique)?)
            }
            Question::Uniqueness { subject, sizes } => {
                Box::new(Uniqueness { study: self, groups: self.groups(*subject, sizes)? })
            }
            Question::Difficulty { subject, sizes, rules } => {
                Box::new(Difficulty { study: self, groups: self.groups(*subject, sizes)?, rules })
            }
        })
    }

    /// Runs the whole study on rayon's threads. `progress` counts up to [`Study::WORK`].
    pub fn run(&self, progress: Progress) -> Result<Table, AnalysisError> {
        let experiment = self.experiment()?;
        Ok(experiment.table(&self.sample(&*experiment, Shard::WHOLE, progress)?))
    }

    /// Runs one shard.
    pub fn run_shard(&self, shard: Shard, progress: Progress) -> Result<Partial, AnalysisError> {
        Ok(Partial {
            schema: 1,
            shard,
            study: self.clone(),
            tallies: self.sample(&*self.experiment()?, shard, progress)?,
        })
    }

    /// About how many units of progress a run reports in all.
    pub const WORK: u64 = 10_000;

    fn sample(
        &self,
        experiment: &dyn Experiment,
        shard: Shard,
        progress: Progress,
    ) -> Result<Vec<Tally>, AnalysisError> {
        let (salts, count) = (experiment.salts(), shard.len(self.samples));
        let seed: u64 = self.seed.parse().unwrap_or_default();
        let done = |nth: u64| {
            (u128::from(nth) * u128::from(Self::WORK) / u128::from(count) / salts.len() as u128) as u64
        };
        let sample_group = |(group, salt): (usize, &u64)| {
            let seed = seed.wrapping_add(salt.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            let tallies = (0..count).into_par_iter().try_fold(Tally::default, |mut tally, nth| {
                experiment.observe(
                    group,
                    shard.index(nth),
                    &Stream::new(seed, shard.index(nth)),
                    &mut tally,
                )?;
                if done(nth + 1) > done(nth) {
                    progress(done(nth + 1) - done(nth));
                }
                Ok(tally)
            });
            tallies.try_reduce(Tally::default, |a, b| Ok(a.merged(&b)))
        };
        salts.iter().enumerate().map(sample_group).collect()
    }
}

impl Partial {
    /// The table that a single run would have given. Every shard must be there, once.
    pub fn merge(parts: &[Self]) -> Result<Table, MergeError> {
        let first = parts.first().ok_or(MergeError::Empty)?;
        if parts.iter().any(|part| part.study != first.study || part.schema != 1) {
            return Err(MergeError::DifferentRuns);
        }
        Shard::require_all(parts.iter().map(|part| part.shard).collect())?;
        let experiment = first.study.experiment().map_err(|_| MergeError::Damaged(first.shard))?;
        let mut tallies = vec![Tally::default(); experiment.salts().len()];
        for part in parts {
            let whole = |tally: &Tally| tally.get(0).total() == part.shard.len(part.study.samples);
            if part.tallies.len() != tallies.len() || !part.tallies.iter().all(whole) {
                return Err(MergeError::Damaged(part.shard));
            }
            tallies = tallies.into_iter().zip(&part.tallies).map(|(sum, tally)| sum.merged(tally)).collect();
        }
        Ok(experiment.table(&tallies))
    }
}
