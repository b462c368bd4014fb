use std::path::PathBuf;

use clap::Args;
use pipsmith_analysis::{Enumeration, PassRow, Study, Subject, Table};
use pipsmith_generators::{Stream, VERSION, pips};
use pipsmith_puzzles::pipes::{Grid, Layout};
use pipsmith_puzzles::{Level, Puzzle};
use pipsmith_solvers::{Budget, RuleSet};
use rayon::prelude::*;

use crate::console::Console;
use crate::options::SeedArgs;
use crate::output::Destination;
use crate::status::{Failure, Status};

/// Run every experiment into one page of charts, with each chart as SVG and each table as CSV
#[derive(Args)]
#[command(after_help = "Examples:
  gen report -o report
  gen report --full --seed 1 -o report")]
pub struct Report {
    /// The folder to write into; the page is index.html
    #[arg(long, short, value_name = "DIR", default_value = "report")]
    output: PathBuf,
    /// Larger sizes and ten times the samples; takes some minutes
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    seed: SeedArgs,
}

fn square(width: u32, height: u32, wrap: bool) -> Result<Layout, Failure> {
    Ok(Layout::new(Grid::Square, width, height, wrap)?)
}

impl Report {
    /// The `usual` sizes, and with `--full` the `further` ones too.
    fn sizes<T: Copy>(&self, usual: &[T], further: &[T]) -> Vec<T> {
        [usual, if self.full { further } else { &[] }].concat()
    }

    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let target = self.output.display().to_string();
        std::fs::create_dir_all(&self.output).map_err(|error| Failure::Write { target, error })?;
        let (seed, scale) = (self.seed.seed(console, true), if self.full { 10 } else { 1 });
        let mut report = pipsmith_output::report::Report::default();
        report.seed = seed;
        report.version = format!("pipsmith {} (generator {VERSION})", env!("CARGO_PKG_VERSION"));
        report.command =
            format!("gen report --seed {seed}{} -o report", if self.full { " --full" } else { "" });

        let unwrapped =
            self.sizes(&[(2, 2), (3, 3), (4, 3), (4, 4), (5, 4), (5, 5), (6, 6), (7, 7), (8, 8)], &[(9, 9)]);
        let wrapped = self.sizes(&[(3, 3), (4, 3), (5, 3), (5, 4)], &[(4, 4), (5, 5)]);
        let mut layouts = Vec::new();
        for (sizes, wrap) in [(unwrapped, false), (wrapped, true)] {
            sizes.into_iter().try_for_each(|(width, height)| {
                square(width, height, wrap).map(|layout| layouts.push(layout))
            })?;
        }
        layouts.sort_by_key(|layout| (layout.wraps(), layout.area()));
        let bias = [
            (&mut report.divergence, Study::sampler_bias(square(3, 3, false)?, 200_000 * scale, seed)),
            (&mut report.wrapped_divergence, Study::sampler_bias(square(3, 3, true)?, 200_000 * scale, seed)),
            (&mut report.tile_shares, Study::sampler_bias(square(30, 30, true)?, 300 * scale, seed)),
            (&mut report.repair, Study::repair_bias(square(3, 3, true)?, 40_000 * scale, seed)),
            (&mut report.repair_shares, Study::repair_bias(square(30, 30, true)?, 300 * scale, seed)),
        ];
        let scaling = [
            Study::uniqueness(
                Subject::Pipes,
                &self.sizes(&[5, 8, 10, 12, 15, 20, 25, 30], &[35, 40]),
                4000 * scale,
                seed,
            ),
            Study::uniqueness(
                Subject::Pips,
                &self.sizes(&[3, 4, 5, 6, 8, 10, 12], &[14, 16]),
                2000 * scale,
                seed,
            ),
            Study::difficulty(
                Subject::Pipes,
                &self.sizes(&[5, 10, 15, 20, 25, 30, 40], &[50, 60]),
                RuleSet::ALL,
                200 * scale,
                seed,
            ),
            Study::difficulty(
                Subject::Pips,
                &self.sizes(&[3, 4, 6, 8, 10, 12], &[14, 16]),
                RuleSet::ALL,
                100 * scale,
                seed,
            ),
        ];
        console.expect(Some(Study::WORK * (layouts.len() + bias.len() + scaling.len() + 1) as u64));
        let progress = |work| console.advance(work);

        report.enumeration = layouts
            .iter()
            .map(|&layout| Enumeration::of(layout, Budget::default(), &progress))
            .collect::<Result<_, _>>()?;
        for (rows, study) in bias {
            if let Table::Bias(table) = study.run(&progress)? {
                *rows = table;
            }
        }
        for study in scaling {
            match study.run(&progress)? {
                Table::Uniqueness(rows) => report.uniqueness.extend(rows),
                Table::Difficulty(rows) => report.difficulty.extend(rows),
                _ => {}
            }
        }
        report.passes = passes(20 * scale, seed)?;

        for (name, content) in report.files()? {
            Destination::save(Some(&self.output.join(name)), content.as_bytes())?;
        }
        console.finish();
        Destination::save(None, format!("{}\n", self.output.join("index.html").display()).as_bytes())
            .map(|()| Status::Done)
    }
}

/// The pruning passes on generated hard puzzles, without the times, so that a seed fixes every byte.
fn passes(puzzles: u64, seed: u64) -> Result<Vec<PassRow>, Failure> {
    let measure = |index| -> Result<_, Failure> {
        let entry = pips::Request::default()
            .level(Level::Hard)
            .dominoes(10)
            .generate(&mut Stream::new(seed, index))?;
        Ok(if let Puzzle::Pips(board, _) = &entry.puzzle {
            PassRow::measure(board, Budget::default())
        } else {
            Vec::new()
        })
    };
    let mut rows =
        (0..puzzles).into_par_iter().map(measure).try_reduce(Vec::new, |a, b| Ok(PassRow::combine(a, b)))?;
    rows.iter_mut().for_each(|row| row.milliseconds = None);
    Ok(rows)
}
