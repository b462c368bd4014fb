//! The report: every experiment on one self-contained page, with its charts as SVG and tables as CSV.

mod chart;
mod samplers;
mod scaling;

use askama::Template;
use pipsmith_analysis::{BiasRow, DifficultyRow, Enumeration, PassRow, UniquenessRow};
use serde::Serialize;

use self::chart::Chart;
use crate::DrawError;
use crate::table::{self, Row};

/// The columns worth reading in each kind of table; records have more.
#[allow(missing_docs)]
pub mod columns {
    pub const ENUMERATION: &[&str] = &["size", "wrap", "solutions", "puzzles", "unique", "classes"];
    pub const DIVERGENCE: &[&str] = &[
        "sampler",
        "trees",
        "kl",
        "noise_floor",
        "kl_corrected",
        "low",
        "high",
        "p_value",
        "kl_puzzles",
        "kl_reweighted",
        "changed",
    ];
    pub const TILE_SHARES: &[&str] =
        &["sampler", "ends", "straights", "corners", "tees", "share_gap", "share_p_value", "changed"];
    pub const UNIQUENESS: &[&str] =
        &["size", "wrap", "samples", "unique", "unknown", "share", "low", "high", "decay_per_cell"];
    pub const DIFFICULTY: &[&str] = &[
        "size",
        "wrap",
        "rules",
        "samples",
        "p50",
        "p90",
        "p99",
        "censored",
        "wrapped_harder",
        "p_value",
        "easy",
        "medium",
        "hard",
        "expert",
    ];
    pub const PASSES: &[&str] =
        &["pass", "puzzles", "options", "nodes", "milliseconds", "censored", "solutions"];
}

/// The tables that a report is made from, and how to make them again.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The seed of every sample.
    pub seed: u64,
    /// The version of the program and its generator.
    pub version: String,
    /// The command that makes this report again.
    pub command: String,
    /// Exact counts of square boards.
    pub enumeration: Vec<Enumeration>,
    /// Samplers on a board small enough to list.
    pub divergence: Vec<BiasRow>,
    /// The same on a small wrapped board, where many puzzles are ambiguous.
    pub wrapped_divergence: Vec<BiasRow>,
    /// Samplers on a large board.
    pub tile_shares: Vec<BiasRow>,
    /// Repair and rejection on a small board.
    pub repair: Vec<BiasRow>,
    /// Repair on a large board.
    pub repair_shares: Vec<BiasRow>,
    /// Uniqueness of Pipes and Pips against size.
    pub uniqueness: Vec<UniquenessRow>,
    /// Difficulty of Pipes and Pips against size.
    pub difficulty: Vec<DifficultyRow>,
    /// The pruning passes of the exact cover engine.
    pub passes: Vec<PassRow>,
}

/// A chart with the sentence that it supports.
struct Figure {
    name: &'static str,
    title: String,
    finding: String,
    svg: String,
}

impl Figure {
    fn new(
        name: &'static str,
        title: impl Into<String>,
        finding: String,
        chart: &Chart,
    ) -> Result<Self, DrawError> {
        Ok(Self { name, title: title.into(), finding, svg: chart.to_svg()? })
    }
}

struct Data {
    name: &'static str,
    csv: String,
    cells: Vec<Vec<String>>,
}

impl Data {
    fn new<T: Serialize>(name: &'static str, rows: impl IntoIterator<Item = T>, columns: &[&str]) -> Self {
        let rows: Vec<Row> = rows.into_iter().map(|row| Row::of(&row)).collect();
        Self { name, csv: table::rows_to_csv(&rows), cells: table::readable(&rows, columns) }
    }
}

struct Section {
    title: &'static str,
    method: &'static str,
    figures: Vec<Figure>,
    tables: Vec<Data>,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    report: &'a Report,
    sections: &'a [Section],
}

impl Report {
    /// The name and content of each file: `index.html`, then the charts and tables.
    pub fn files(&self) -> Result<Vec<(String, String)>, DrawError> {
        let sections = [
            samplers::enumeration(self)?,
            samplers::bias(self)?,
            samplers::repair(self)?,
            scaling::uniqueness(self)?,
            scaling::difficulty(self)?,
            scaling::passes(self)?,
        ];
        let mut files =
            vec![("index.html".to_owned(), Page { report: self, sections: &sections }.to_string())];
        for section in sections {
            files.extend(
                section.figures.into_iter().map(|figure| (format!("{}.svg", figure.name), figure.svg)),
            );
            files.extend(section.tables.into_iter().map(|data| (format!("{}.csv", data.name), data.csv)));
        }
        Ok(files)
    }
}

fn percent(share: f64) -> String {
    table::short(100.0 * share) + "%"
}

fn wrapping(wrap: bool) -> &'static str {
    if wrap { "wrapped" } else { "unwrapped" }
}
