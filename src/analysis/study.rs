//! The experiments that draw samples, and so can be split into shards.

use pipsmith_analysis::{BoardSize, FactorValues, PuzzleKind};

use super::{
    BiasRow, Conditions, CrossRow, DifficultyRow, EffortRow, FactorOptions, Partial, SampleRow, Shard,
    StudySize, Table, UniquenessRow, run,
};
use crate::{Error, Grid, Kind, Limits, PipesRecipe, RuleSet, Sampler};

/// By default a bias study draws about this many tiles for each sampler, in at least `MIN_SAMPLES` boards.
const TILES_SAMPLED: u64 = 1_000_000;
const MIN_SAMPLES: u64 = 10;

#[derive(Clone, Debug)]
enum Experiment {
    Bias(Box<PipesRecipe>),
    Uniqueness(Kind, Vec<u32>),
    Difficulty(Kind, Vec<u32>, Vec<RuleSet>),
    Effort(Kind, Vec<u32>),
    Crosses(Vec<u32>),
}

/// A sampled experiment whose result is rows of type `R`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Study<R> {
    experiment: Experiment,
    samples: u64,
    grid: Grid,
    /// Sizes in place of the experiment's own, if there are any.
    sizes: Vec<BoardSize>,
    factors: FactorValues,
    sampler: Option<Sampler>,
    rows: fn(Table) -> Vec<R>,
}

/// Measures how far each sampler is from uniform, on boards with the size, grid and wrapping of a recipe. If the
/// recipe is `unique`, the study measures repair and rejection. If the recipe names a sampler, only that sampler
/// is measured.
pub fn bias(boards: &PipesRecipe) -> Study<BiasRow> {
    let area = boards.pipes.layout().map_or(1, |layout| layout.area() as u64);
    let rows = |table| if let Table::Bias(rows) = table { rows } else { Vec::new() };
    let samples = (TILES_SAMPLED / area.max(1)).max(MIN_SAMPLES);
    Study {
        grid: boards.pipes.grid,
        sampler: boards.pipes.sampler,
        ..Study::new(Experiment::Bias(Box::new(boards.clone())), samples, rows)
    }
}

/// The share of all spanning trees that have no cross, at each size.
pub fn crosses(sizes: &[u32]) -> Study<CrossRow> {
    let rows = |table| if let Table::Crosses(rows) = table { rows } else { Vec::new() };
    Study::new(Experiment::Crosses(sizes.to_vec()), 20_000, rows)
}

/// The share of raw boards that are unique, at each size: tiles a side, or dominoes.
pub fn uniqueness(kind: Kind, sizes: &[u32]) -> Study<UniquenessRow> {
    let rows = |table| if let Table::Uniqueness(rows) = table { rows } else { Vec::new() };
    Study::new(Experiment::Uniqueness(kind, sizes.to_vec()), 1000, rows)
}

/// The backtracks of raw boards under each rule set, and the levels of the unique boards, at each size.
pub fn difficulty(kind: Kind, sizes: &[u32], rules: &[RuleSet]) -> Study<DifficultyRow> {
    let rows = |table| if let Table::Difficulty(rows) = table { rows } else { Vec::new() };
    Study::new(Experiment::Difficulty(kind, sizes.to_vec(), rules.to_vec()), 200, rows)
}

/// The effort of puzzles made at each level, at each size.
pub fn effort(kind: Kind, sizes: &[u32]) -> Study<EffortRow> {
    let rows = |table| if let Table::Effort(rows) = table { rows } else { Vec::new() };
    Study::new(Experiment::Effort(kind, sizes.to_vec()), 20, rows)
}

/// Merges shards into the table that a single run would have given. Each shard must be present exactly once.
pub fn merge(shards: &[Partial]) -> Result<Table, Error> {
    Partial::merge(shards).map_err(Error::refused)
}

impl<R> Study<R> {
    fn new(experiment: Experiment, samples: u64, rows: fn(Table) -> Vec<R>) -> Self {
        Self {
            experiment,
            samples,
            grid: Grid::Square,
            sizes: Vec::new(),
            factors: FactorValues::default(),
            sampler: None,
            rows,
        }
    }

    /// Sets the number of boards to draw for each row.
    pub fn samples(self, samples: u64) -> Self {
        Self { samples, ..self }
    }

    /// Sets the lattice of Pipes boards.
    pub fn grid(self, grid: Grid) -> Self {
        Self { grid, ..self }
    }

    /// Replaces the sizes of a study of uniqueness, difficulty or effort. These may be rectangles.
    pub fn sizes(self, sizes: impl IntoIterator<Item = StudySize>) -> Self {
        Self { sizes: sizes.into_iter().map(BoardSize::from).collect(), ..self }
    }

    /// Sets the lattices, walls, holes and mixes of tiles that a study of uniqueness, difficulty or effort compares.
    pub fn factors(self, factors: &FactorOptions) -> Self {
        Self { grid: factors.first_grid(), factors: factors.values(), ..self }
    }

    /// Sets the sampler of Pipes boards.
    pub fn sampler(self, sampler: Sampler) -> Self {
        Self { sampler: Some(sampler), ..self }
    }

    /// Runs the study. The same seed gives the same rows. The limits apply to each sample.
    pub fn run(&self, seed: u64, limits: &Limits) -> Result<Vec<R>, Error> {
        let study = self.to_inner_study(seed, limits)?;
        run(limits, |progress| study.run(progress)).map(self.rows)
    }

    /// Runs a study of uniqueness, difficulty or effort on the same boards, and gives a row for each, up to a million.
    pub fn run_per_sample(&self, seed: u64, limits: &Limits) -> Result<Vec<SampleRow>, Error> {
        let study = self.to_inner_study(seed, limits)?;
        run(limits, |progress| study.run_per_sample(progress))
    }

    /// The settings that the rows of a run depend on, to be written beside each row.
    pub fn conditions(&self, seed: u64, limits: &Limits) -> Result<Conditions, Error> {
        Ok(self.to_inner_study(seed, limits)?.conditions())
    }

    /// Runs the samples of one shard. Combine the shards with [`merge`].
    pub fn run_shard(&self, seed: u64, shard: Shard, limits: &Limits) -> Result<Partial, Error> {
        let study = self.to_inner_study(seed, limits)?;
        run(limits, |progress| study.run_shard(shard, progress))
    }

    fn to_inner_study(&self, seed: u64, limits: &Limits) -> Result<pipsmith_analysis::Study, Error> {
        use pipsmith_analysis::Study;
        let puzzle_kind = |kind: &Kind| match kind {
            Kind::Pipes => PuzzleKind::Pipes,
            Kind::Pips => PuzzleKind::Pips,
        };
        let study = match &self.experiment {
            Experiment::Bias(boards) if boards.pipes.asks_for_unique() => {
                Study::repair_bias(boards.pipes.experiment_layout()?, self.samples, seed)
            }
            Experiment::Bias(boards) => {
                Study::sampler_bias(boards.pipes.experiment_layout()?, self.samples, seed)
            }
            Experiment::Uniqueness(kind, sizes) => {
                Study::uniqueness(puzzle_kind(kind), sizes, self.samples, seed)
            }
            Experiment::Difficulty(kind, sizes, rules) => {
                Study::difficulty(puzzle_kind(kind), sizes, rules, self.samples, seed)
            }
            Experiment::Effort(kind, sizes) => Study::effort(puzzle_kind(kind), sizes, self.samples, seed),
            Experiment::Crosses(sizes) => Study::crosses(sizes, self.samples, seed),
        };
        let study = if self.sizes.is_empty() { study } else { study.sizes(&self.sizes) };
        let study = study.lattice(self.grid).factors(self.factors.clone()).budget(limits.to_budget());
        Ok(self.sampler.into_iter().fold(study, Study::sampler))
    }
}
