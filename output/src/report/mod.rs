//! The report: every experiment on one self-contained page, with its charts as SVG and tables as CSV.

mod chart;
pub mod columns;
mod estimate;
mod page;
mod search_tree;
mod sections;

use pipsmith_analysis::{
    BiasRow, CrossRow, DifficultyRow, EffortRow, Enumeration, HardnessRow, PassRow, SearchTrees,
    UniquenessRow,
};
use pipsmith_puzzles::{Cell, Entry};

pub use self::search_tree::tree_picture;
use crate::DrawError;

/// The tables that a report is made from, and how to reproduce them. A section with no rows is left out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The seed of every sample.
    pub seed: u64,
    /// The version of the program and its generator.
    pub version: String,
    /// The command that reproduces this report.
    pub command: String,
    /// Exact counts of square boards.
    pub enumeration: Vec<Enumeration>,
    /// Samplers on a board small enough to list.
    pub divergence: Vec<BiasRow>,
    /// Samplers on a small wrapped board, where many puzzles are ambiguous.
    pub wrapped_divergence: Vec<BiasRow>,
    /// Samplers on a large board.
    pub tile_shares: Vec<BiasRow>,
    /// Repair and rejection on a small board.
    pub repair: Vec<BiasRow>,
    /// Repair and rejection on a large board.
    pub repair_shares: Vec<BiasRow>,
    /// Uniqueness of Pipes and Pips against size.
    pub uniqueness: Vec<UniquenessRow>,
    /// Difficulty of Pipes and Pips against size.
    pub difficulty: Vec<DifficultyRow>,
    /// The pruning passes of the exact cover engine.
    pub passes: Vec<PassRow>,
    /// Uniqueness of Pipes on each lattice, at one size.
    pub lattices: Vec<UniquenessRow>,
    /// Effort of Pipes and Pips against size and level.
    pub effort: Vec<EffortRow>,
    /// Trees with no cross, against size.
    pub crosses: Vec<CrossRow>,
    /// Raw Pips puzzles of one size, and the search that each takes.
    pub hardness: Vec<HardnessRow>,
    /// The search on one Pips puzzle.
    pub trees: Option<SearchTrees>,
    /// Small solved puzzles that illustrate the rules: Pipes, wrapped Pipes and Pips.
    pub examples: Vec<Entry>,
    /// A small solved board on each lattice.
    pub lattice_examples: Vec<Entry>,
    /// One Pipes board with each of its solutions.
    pub ambiguous: Vec<Entry>,
    /// The cells in which the solutions of `ambiguous` differ.
    pub ambiguous_cells: Vec<Cell>,
}

impl Report {
    /// The name and content of each file: `index.html`, then the charts and tables.
    pub fn files(&self) -> Result<Vec<(String, String)>, DrawError> {
        let sections = sections::all(self)?;
        let page = page::render(self, &sections::examples(self)?, &sections);
        let mut files = vec![("index.html".to_owned(), page)];
        for section in sections {
            files.extend(
                section.figures.into_iter().map(|figure| (format!("{}.svg", figure.name), figure.svg)),
            );
            files.extend(section.tables.into_iter().map(|table| (format!("{}.csv", table.name), table.csv)));
        }
        Ok(files)
    }
}
