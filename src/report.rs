//! Every experiment on one page of charts, as `gen report` writes it.

use pipsmith_output::report::Report as Tables;

use crate::analysis::{self, PassRow};
use crate::error::Cause;
use crate::{Error, GENERATOR_VERSION, Kind, Level, Limits, Pipes, PipesRecipe, Pips, RuleSet};

/// The sampled experiments, and the passes, which count as one each toward progress.
const STUDIES: usize = 10;

/// The plan of a report.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Report {
    full: bool,
}

/// One file of a report.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct File {
    /// Its name, such as `index.html`.
    pub name: String,
    /// Its text.
    pub content: String,
}

impl Report {
    /// Larger sizes and ten times the samples, which takes some minutes.
    pub fn full(self, full: bool) -> Self {
        Self { full }
    }

    /// Runs the experiments, and returns the page, then its charts and tables. The seed fixes every byte.
    pub fn run(self, seed: u64, limits: &Limits) -> Result<Vec<File>, Error> {
        let mut tables = Tables::default();
        tables.seed = seed;
        tables.version = format!("pipsmith {} (generator {GENERATOR_VERSION})", env!("CARGO_PKG_VERSION"));
        tables.command =
            format!("gen report --seed {seed}{} -o report", if self.full { " --full" } else { "" });

        let enumerated = self.enumerated_boards();
        let parts = (enumerated.len() + STUDIES) as f64;
        let whole = limits.clone();
        let limits = &limits.clone().on_progress(move |share| whole.report_progress(share / parts));
        for boards in &enumerated {
            tables.enumeration.push(analysis::enumerate(boards, limits)?);
        }
        self.measure_bias(&mut tables, seed, limits)?;
        self.measure_scaling(&mut tables, seed, limits)?;
        tables.passes = self.measure_passes(seed, limits)?;
        limits.report_progress(1.0);

        let files = tables.files().map_err(Cause::into_error)?;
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
        tables.repair_shares = measure(&large_wrapped.unique(true), 300)?;
        Ok(())
    }

    fn measure_scaling(self, tables: &mut Tables, seed: u64, limits: &Limits) -> Result<(), Error> {
        let uniqueness = [
            (Kind::Pipes, self.sizes(&[5, 8, 10, 12, 15, 20, 25, 30], &[35, 40]), 4000),
            (Kind::Pips, self.sizes(&[3, 4, 5, 6, 8, 10, 12], &[14, 16]), 2000),
        ];
        for (kind, sizes, samples) in uniqueness {
            let study = analysis::uniqueness(kind, &sizes).samples(self.samples(samples));
            tables.uniqueness.extend(study.run(seed, limits)?);
        }
        let difficulty = [
            (Kind::Pipes, self.sizes(&[5, 10, 15, 20, 25, 30, 40], &[50, 60]), 200),
            (Kind::Pips, self.sizes(&[3, 4, 6, 8, 10, 12], &[14, 16]), 100),
        ];
        for (kind, sizes, samples) in difficulty {
            let study = analysis::difficulty(kind, &sizes, RuleSet::ALL).samples(self.samples(samples));
            tables.difficulty.extend(study.run(seed, limits)?);
        }
        Ok(())
    }

    /// The pruning passes on generated hard puzzles, without the times, so that a seed fixes every byte.
    fn measure_passes(self, seed: u64, limits: &Limits) -> Result<Vec<PassRow>, Error> {
        let puzzles = Pips::recipe().difficulty(Level::Hard).dominoes(10).batch(seed, 0..self.samples(20));
        let mut table = Vec::new();
        let add = |rows| {
            table = PassRow::combine(std::mem::take(&mut table), rows);
            limits.require_wanted()
        };
        puzzles.for_each(limits, |puzzle, limits| analysis::passes(&puzzle, limits), add)?;
        table.iter_mut().for_each(|row| row.milliseconds = None);
        Ok(table)
    }
}
