//! Every experiment on one page of charts, as `gen report` writes it.

use pipsmith_output::report::Report as Tables;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::analysis::{self, PassRow};
use crate::error::IntoError;
use crate::{
    Error, GENERATOR_VERSION, Grid, Kind, Level, Limits, Pipes, PipesRecipe, Pips, PipsRecipe, RuleSet,
};

/// The steps of a report that count equally toward progress, apart from the enumerations and the study of each
/// lattice: one for each sampled experiment, and one for all the remaining work.
const PROGRESS_STEPS: usize = 13;
/// The largest size at which repair is still compared with rejection.
const LARGEST_REJECTED: u32 = 20;
/// The smallest unwrapped board with two solutions.
const AMBIGUOUS_BOARD: &str = "4x3:89c83eb61634";
/// The pictures that show the rules are the same in every report.
const EXAMPLE_SEED: u64 = 1;

/// The options of a report.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct ReportOptions {
    /// Use larger sizes and ten times the samples, which takes about ten minutes on two cores.
    #[cfg_attr(feature = "cli", arg(long))]
    pub full: bool,
    /// The seed of every experiment.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub seed: crate::options::SeedOptions,
}

/// Every experiment, as one page of charts.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Report {
    full: bool,
}

/// One file of a report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct File {
    /// The file's name, such as `index.html`.
    pub name: String,
    /// The file's text.
    pub content: String,
}

impl Report {
    /// Uses larger sizes and ten times the samples, which takes some minutes.
    pub fn full(self, full: bool) -> Self {
        Self { full }
    }

    /// Runs the experiments, and returns the page followed by its charts and tables. The same seed gives the same
    /// bytes.
    pub fn run(self, seed: u64, limits: &Limits) -> Result<Vec<File>, Error> {
        let mut tables = Tables::default();
        tables.seed = seed;
        tables.version = format!("pipsmith {} (generator {GENERATOR_VERSION})", env!("CARGO_PKG_VERSION"));
        tables.command =
            format!("gen report --seed {seed}{} -o report", if self.full { " --full" } else { "" });

        let enumerated = self.enumerated_boards();
        let parts = (enumerated.len() + Grid::ALL.len() + PROGRESS_STEPS) as f64;
        let overall = limits.clone();
        let limits = &limits.clone().on_progress(move |share| overall.report_progress(share / parts));
        for boards in &enumerated {
            tables.enumeration.push(analysis::enumerate(boards, limits)?);
        }
        self.measure_bias(&mut tables, seed, limits)?;
        self.measure_uniqueness(&mut tables, seed, limits)?;
        self.measure_difficulty(&mut tables, seed, limits)?;
        self.measure_exact_cover(&mut tables, seed, limits)?;
        add_examples(&mut tables, limits)?;
        limits.report_progress(1.0);

        let files = tables.files().map_err(IntoError::into_error)?;
        Ok(files.into_iter().map(|(name, content)| File { name, content }).collect())
    }

    fn samples(self, usual: u64) -> u64 {
        if self.full { 10 * usual } else { usual }
    }

    /// The `usual` sizes, and in a full report the `further` ones too.
    fn sizes<T: Copy>(self, usual: &[T], further: &[T]) -> Vec<T> {
        [usual, if self.full { further } else { &[] }].concat()
    }

    fn enumerated_boards(self) -> Vec<PipesRecipe> {
        let unwrapped = [(2, 2), (3, 3), (4, 3), (4, 4), (5, 4), (5, 5), (6, 6), (7, 7), (8, 8)];
        let wrapped = [(3, 3), (4, 3), (5, 3), (5, 4)];
        let groups =
            [(self.sizes(&unwrapped, &[(9, 9)]), false), (self.sizes(&wrapped, &[(4, 4), (5, 5)]), true)];
        let mut boards = Vec::new();
        for (mut sizes, wrap) in groups {
            sizes.sort_by_key(|(width, height)| width * height);
            boards.extend(
                sizes.iter().map(|&(width, height)| Pipes::recipe().width(width).height(height).wrap(wrap)),
            );
        }
        boards
    }

    fn measure_bias(self, tables: &mut Tables, seed: u64, limits: &Limits) -> Result<(), Error> {
        let small = Pipes::recipe().size(3);
        let small_wrapped = small.clone().wrap(true);
        let large_wrapped = Pipes::recipe().size(30).wrap(true);
        let measure =
            |boards: &_, samples| analysis::bias(boards).samples(self.samples(samples)).run(seed, limits);
        tables.divergence = measure(&small, 200_000)?;
        tables.wrapped_divergence = measure(&small_wrapped, 200_000)?;
        tables.tile_shares = measure(&large_wrapped, 300)?;
        tables.repair = measure(&small_wrapped.unique(true), 40_000)?;
        tables.repair_shares = measure(&large_wrapped.size(LARGEST_REJECTED).unique(true), 400)?;
        let crosses = analysis::crosses(&self.sizes(&[3, 4, 6, 8, 10, 12, 14], &[16]));
        tables.crosses = crosses.samples(self.samples(40_000)).run(seed, limits)?;
        Ok(())
    }

    fn measure_uniqueness(self, tables: &mut Tables, seed: u64, limits: &Limits) -> Result<(), Error> {
        let plans = [
            (Kind::Pipes, self.sizes(&[5, 8, 10, 12, 15, 20, 25, 30], &[35, 40]), 4000),
            (Kind::Pips, self.sizes(&[3, 4, 5, 6, 8, 10, 12], &[14, 16]), 2000),
        ];
        for (kind, sizes, samples) in plans {
            let study = analysis::uniqueness(kind, &sizes).samples(self.samples(samples));
            tables.uniqueness.extend(study.run(seed, limits)?);
        }
        for &grid in Grid::ALL {
            let study = analysis::uniqueness(Kind::Pipes, &[size_to_compare(grid)])
                .grid(grid)
                .samples(self.samples(2000));
            tables.lattices.extend(study.run(seed, limits)?);
        }
        Ok(())
    }

    fn measure_difficulty(self, tables: &mut Tables, seed: u64, limits: &Limits) -> Result<(), Error> {
        let backtracks = [
            (Kind::Pipes, self.sizes(&[5, 10, 15, 20, 25, 30, 40, 50], &[60]), 200),
            (Kind::Pips, self.sizes(&[3, 4, 6, 8, 10, 12], &[14, 16]), 100),
        ];
        for (kind, sizes, samples) in backtracks {
            let study = analysis::difficulty(kind, &sizes, RuleSet::ALL).samples(self.samples(samples));
            tables.difficulty.extend(study.run(seed, limits)?);
        }
        let efforts = [
            (Kind::Pipes, self.sizes(&[7, 10, 15, 20, 30], &[40])),
            (Kind::Pips, self.sizes(&[7, 10, 14], &[18])),
        ];
        for (kind, sizes) in efforts {
            tables.effort.extend(analysis::effort(kind, &sizes).samples(self.samples(20)).run(seed, limits)?);
        }
        Ok(())
    }

    fn measure_exact_cover(self, tables: &mut Tables, seed: u64, limits: &Limits) -> Result<(), Error> {
        let hard = Pips::recipe().difficulty(Level::Hard).dominoes(10);
        let each = self.measure_each(&hard, 30, seed, limits, analysis::passes)?;
        // Draw the median puzzle, by its search nodes when no pass is used.
        let mut by_nodes: Vec<(u64, u64)> = each.iter().map(|rows| rows[0].nodes).zip(0..).collect();
        by_nodes.sort_unstable();
        let (_, index) = by_nodes[by_nodes.len() / 2];
        let name = format!("hard Pips of 10 dominoes, seed {seed}, index {index}");
        tables.trees = Some(analysis::tree(&name, &hard.make_nth(seed, index, limits)?, limits));

        tables.passes = each.into_iter().fold(Vec::new(), PassRow::combine);
        // Times would differ from run to run.
        for row in &mut tables.passes {
            row.milliseconds = None;
            row.typical_milliseconds = None;
        }

        let raw = Pips::recipe().raw(true).dominoes(10);
        let hardness = |puzzle: &Pips, limits: &Limits| {
            let index = puzzle.origin().map_or(0, |origin| origin.index);
            analysis::hardness(&format!("index {index}"), puzzle, limits)
        };
        tables.hardness = self.measure_each(&raw, 100, seed, limits, hardness)?;
        Ok(())
    }

    fn measure_each<T: Send>(
        self,
        recipe: &PipsRecipe,
        usual_count: u64,
        seed: u64,
        limits: &Limits,
        measure: impl Fn(&Pips, &Limits) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let mut results = Vec::new();
        let keep = |result| {
            results.push(result);
            limits.require_wanted()
        };
        let puzzles = recipe.batch(seed, 0..self.samples(usual_count));
        puzzles.for_each(limits, |puzzle, limits| measure(&puzzle, limits), keep)?;
        Ok(results)
    }
}

/// The size that gives a lattice about 150 tiles: enough to tell lattices apart, while each still has unique
/// boards.
fn size_to_compare(grid: Grid) -> u32 {
    match grid {
        Grid::Octagonal => 9,
        Grid::Etrat => 10,
        _ => 12,
    }
}

fn add_examples(tables: &mut Tables, limits: &Limits) -> Result<(), Error> {
    let pipes = Pipes::recipe().size(4).unique(true);
    tables.examples = vec![
        *pipes.make(EXAMPLE_SEED, limits)?.entry,
        *pipes.wrap(true).make(EXAMPLE_SEED, limits)?.entry,
        *Pips::recipe().difficulty(Level::Easy).dominoes(4).make(EXAMPLE_SEED, limits)?.entry,
    ];
    for &grid in Grid::ALL {
        let board = Pipes::recipe().grid(grid).size(size_to_compare(grid) / 3).make(EXAMPLE_SEED, limits)?;
        tables.lattice_examples.push(*board.entry);
    }
    let check = AMBIGUOUS_BOARD.parse::<Pipes>()?.check(limits);
    tables.ambiguous = check.solutions.into_iter().map(|solved| *solved.entry).collect();
    tables.ambiguous_cells = check.ambiguous_cells;
    Ok(())
}
