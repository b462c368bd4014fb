//! Experiments on one page of charts, as `gen report` writes it: the standard ones, a study of your own, or a
//! collection of puzzles.

mod runner;
mod standard;
mod study;

pub use pipsmith_output::report::{Experiment, Results};
use pipsmith_solvers::Options;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::runner::Runner;
use crate::analysis::{BoardsOptions, Corpus};
use crate::error::IntoError;
use crate::options::non_default;
use crate::{Error, GENERATOR_VERSION, Kind, Limits};

/// The options of a report.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct ReportOptions {
    /// Report on this puzzle alone, with the sizes and factors that are given.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub kind: Option<Kind>,
    /// Give the standard report larger sizes and ten times the samples.
    #[cfg_attr(feature = "cli", arg(long))]
    pub full: bool,
    /// The boards of a report on one puzzle, and the seed of any report.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub boards: BoardsOptions,
}

impl ReportOptions {
    /// The first option, apart from the seed, that says which boards to draw.
    pub fn first_board_option(&self) -> Option<String> {
        non_default(&self.boards).into_iter().map(|(name, _)| name).find(|name| name != "seed")
    }
}

/// Sampled experiments, as one page of charts. The default is the standard report, which has them all.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Report {
    options: ReportOptions,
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

impl From<ReportOptions> for Report {
    fn from(options: ReportOptions) -> Self {
        Self { options }
    }
}

impl Report {
    /// Uses larger sizes and ten times the samples, which takes some minutes.
    pub fn full(mut self, full: bool) -> Self {
        self.options.full = full;
        self
    }

    /// Runs the experiments, and returns the page followed by its charts and tables. The same seed gives the same
    /// bytes.
    pub fn run(&self, seed: u64, limits: &Limits) -> Result<Vec<File>, Error> {
        let ReportOptions { kind, full, boards } = &self.options;
        let results = match (*kind, self.options.first_board_option()) {
            (None, None) => standard::run(*full, seed, limits)?,
            (None, Some(option)) => {
                let message = format!(
                    "the standard report has its own boards; to choose the {option}, say pipes or pips too"
                );
                return Err(Error::refused(message).with_option(&option));
            }
            (Some(_), _) if *full => {
                return Err(Error::refused(
                    "a full run is only for the standard report; give sizes and samples instead",
                )
                .with_option("full"));
            }
            (Some(kind), _) => study::run(kind, boards, seed, limits)?,
        };
        files(&results)
    }
}

/// Results with no experiment yet, which name this version of the program and the command that makes them.
pub fn empty_results(title: &str, command: String) -> Results {
    let mut results = Results::default();
    results.title = title.to_owned();
    results.version = format!("pipsmith {} (generator {GENERATOR_VERSION})", env!("CARGO_PKG_VERSION"));
    results.command = command;
    results
}

/// The results of a collection, with the ambiguous cells of the puzzles that they draw. `chart_command` is the command that
/// draws their charts alone.
pub fn collection_results(
    corpus: &Corpus,
    command: String,
    chart_command: String,
    limits: &Limits,
) -> Results {
    let mut rows = corpus.rows();
    rows.retain(|row| row.puzzles > 0);
    for ambiguous in rows.last_mut().into_iter().flat_map(|all| &mut all.most_ambiguous) {
        ambiguous.find_cells(&Options::default().with_budget(limits.to_budget()));
    }
    let mut results = empty_results("A collection of puzzles, measured", command);
    results.corpus = Some(Experiment::new("collection", chart_command, rows));
    results
}

/// The page of some results, followed by its charts and tables.
pub fn files(results: &Results) -> Result<Vec<File>, Error> {
    let files = results.files().map_err(IntoError::into_error)?;
    Ok(files.into_iter().map(|(name, content)| File { name, content }).collect())
}
