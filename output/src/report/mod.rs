//! The results of experiments as charts: on one self-contained page, or saved as SVG or PDF.

mod chart;
pub mod columns;
mod estimate;
mod figure;
mod page;
mod search_tree;
mod sections;
mod table;

use pipsmith_analysis::{
    BiasRow, Conditions, CorpusRow, CrossRow, DifficultyRow, EffortRow, Enumeration, HardnessRow, PassRow,
    PatternRow, SearchTrees, TimesRow, UniquenessRow, Win,
};
use pipsmith_puzzles::{Cell, Entry};

use self::figure::Figure;
pub use self::search_tree::tree_picture;
use crate::DrawError;

/// The rows of one experiment.
#[derive(Clone, Debug)]
pub struct Experiment<R> {
    /// The name of its table's file, and the start of the names of its charts.
    pub name: String,
    /// The command that gives its charts again.
    pub command: String,
    /// The rows.
    pub rows: Vec<R>,
    /// The conditions of a sampled run, which its CSV has in each row.
    pub conditions: Option<Conditions>,
    /// Whether laws of growth are drawn beside the rows.
    pub is_fitted: bool,
}

impl<R> Experiment<R> {
    /// An experiment with no fitted laws.
    pub fn new(name: &str, command: String, rows: Vec<R>) -> Self {
        Self { name: name.to_owned(), command, rows, conditions: None, is_fitted: false }
    }
}

/// The experiments that a report or a saved chart is made from. A section with no rows is left out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Results {
    /// The title of the page.
    pub title: String,
    /// The version of the program and its generator.
    pub version: String,
    /// The command that reproduces all of the results.
    pub command: String,
    pub difficulty: Vec<Experiment<DifficultyRow>>,
    pub effort: Vec<Experiment<EffortRow>>,
    pub uniqueness: Vec<Experiment<UniquenessRow>>,
    pub patterns: Vec<Experiment<PatternRow>>,
    pub enumeration: Vec<Experiment<Enumeration>>,
    pub crosses: Vec<Experiment<CrossRow>>,
    pub bias: Vec<Experiment<BiasRow>>,
    pub passes: Vec<Experiment<PassRow>>,
    pub hardness: Vec<Experiment<HardnessRow>>,
    pub trees: Vec<Experiment<SearchTrees>>,
    pub corpus: Option<Experiment<CorpusRow>>,
    /// The fit to players' times, and their wins at an average pace.
    pub times: Option<(Experiment<TimesRow>, Vec<Win>)>,
    /// Small solved puzzles that illustrate the rules: Pipes, wrapped Pipes and Pips.
    pub examples: Vec<Entry>,
    /// A small solved board on each lattice.
    pub lattice_examples: Vec<Entry>,
    /// One Pipes board with each of its solutions.
    pub ambiguous: Vec<Entry>,
    /// The cells in which the solutions of `ambiguous` differ.
    pub ambiguous_cells: Vec<Cell>,
}

impl Results {
    /// The name and content of each file of a report: `index.html`, then the charts and tables.
    pub fn files(&self) -> Result<Vec<(String, String)>, DrawError> {
        let sections = sections::all(self)?;
        let mut files =
            vec![("index.html".to_owned(), page::render(self, &sections::examples(self)?, &sections))];
        for section in sections {
            files.extend(
                section.figures.iter().map(|figure| (format!("{}.svg", figure.name), figure.to_svg())),
            );
            files.extend(section.tables.into_iter().map(|table| (format!("{}.csv", table.name), table.csv)));
        }
        Ok(files)
    }

    /// The page alone.
    pub fn to_html(&self) -> Result<String, DrawError> {
        Ok(page::render(self, &sections::examples(self)?, &sections::all(self)?))
    }

    fn figures(&self) -> Result<Vec<Figure>, DrawError> {
        let figures: Vec<Figure> =
            sections::all(self)?.into_iter().flat_map(|section| section.figures).collect();
        if figures.is_empty() { Err(DrawError::NothingToChart) } else { Ok(figures) }
    }

    /// Every chart in one picture, each with its caption, above the command.
    pub fn to_svg(&self) -> Result<String, DrawError> {
        Ok(figure::sheet_svg(&self.figures()?, &self.title, &self.command))
    }

    /// A page for each chart, of its own size, with its caption and its command.
    #[cfg(feature = "pdf")]
    pub fn to_pdf(&self) -> Result<Vec<u8>, DrawError> {
        use crate::picture::pdf;
        let info = pdf::DocumentInfo { title: self.title.clone(), ..pdf::DocumentInfo::default() };
        pdf::to_pdf(Some(info), self.figures()?.iter().map(Figure::to_drawing))
    }
}
