//! The experiments of `gen analyze`, with their results as typed rows.
//!
//! ```
//! use pipsmith::{Limits, Pipes, analysis};
//!
//! let counts = analysis::enumerate(&Pipes::recipe().size(3), &Limits::default())?;
//! assert_eq!(counts.solutions, "176");
//! # Ok::<(), pipsmith::Error>(())
//! ```

mod factors;
mod options;
mod own_data;
mod patterns;
mod study;

pub use pipsmith_analysis::{
    Ambiguous, BiasRow, BoardDetails, Boards, Conditions, Corpus, CorpusRow, Correlation, CrossRow,
    DifficultyRow, EffortRow, Enumeration, Factors, FitRow, GrowthRow, Hardest, HardnessRow, Law, LevelRow,
    MAX_TREE_NODES, Measure, Observation, Partial, PassRow, PatternRow, Predictor, SampleRow, SearchTrees,
    Shard, SizedRow, SolutionRange, SolveTimes, Subject, Table, TimesRow, TreeRow, UniquenessRow, Win,
    fit_growth,
};
use pipsmith_analysis::{AnalysisError, Progress};
use pipsmith_puzzles::{Entry, Puzzle as Board};
use pipsmith_solvers::Options;

pub use self::factors::{FactorOptions, StudySize};
pub use self::options::{
    BoardsOptions, CrossesOptions, DifficultyOptions, EnumerateOptions, KlOptions, LayoutOptions,
    SamplingOptions, ScalingOptions,
};
pub use self::own_data::{DrawnTree, SamplerScore, solve_times};
pub use self::patterns::PatternOptions;
pub use self::study::{Study, bias, crosses, difficulty, effort, merge, uniqueness};
use crate::of::Marker;
use crate::{Error, Limits, Pipes, PipesRecipe, Pips, Puzzle};

/// Runs an experiment on as many threads as the limits allow, and reports its progress.
pub(crate) fn run<T: Send>(
    limits: &Limits,
    experiment: impl FnOnce(Progress) -> Result<T, AnalysisError> + Send,
) -> Result<T, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(limits.thread_count()).build();
    let pool =
        pool.map_err(|_| Error::refused("the system will not start so many threads").with_option("threads"))?;
    let progress =
        |work: u64| limits.report_progress(work as f64 / pipsmith_analysis::Study::PROGRESS_UNITS as f64);
    let result = pool.install(|| experiment(&progress)).map_err(|error| limits.error(error))?;
    // After a cancellation, the last samples would look as if they had run out of budget, so discard the result.
    limits.require_wanted().map(|()| result)
}

/// Counts every board with the size, grid and wrapping of a recipe.
pub fn enumerate(boards: &PipesRecipe, limits: &Limits) -> Result<Enumeration, Error> {
    let layout = boards.pipes.experiment_layout()?;
    run(limits, |progress| Enumeration::of(layout, limits.to_budget(), progress))
}

/// Lists every ambiguous puzzle with the size, grid and wrapping of a recipe.
pub fn ambiguous_boards(
    boards: &PipesRecipe,
    limits: &Limits,
) -> Result<impl Iterator<Item = Pipes> + use<>, Error> {
    let layout = boards.pipes.experiment_layout()?;
    let found =
        run(limits, |progress| pipsmith_analysis::ambiguous_boards(layout, limits.to_budget(), progress))?;
    Ok(found.map(|board| Pipes::new(Entry::from(Board::Pipes(board, None)), Vec::new())))
}

/// Lists every solved board with the size, grid and wrapping of a recipe. Each lies solved, and has its solution.
pub fn trees(
    boards: &PipesRecipe,
    limits: &Limits,
) -> Result<impl Iterator<Item = Result<Pipes, Error>> + use<>, Error> {
    let layout = boards.pipes.experiment_layout()?;
    let trees = limits.run(|budget| pipsmith_analysis::trees(layout, budget))?;
    let limits = limits.clone();
    Ok(trees.map(move |tree| {
        let board = tree.map_err(|error| limits.error(error))?;
        let solution = board.tiles().to_vec();
        Ok(Pipes::new(Entry::from(Board::Pipes(board, Some(solution))), Vec::new()))
    }))
}

/// Counts and grades a puzzle, to be added to a [`Corpus`] under this name.
pub fn observe<K: Marker>(name: &str, puzzle: &Puzzle<K>, limits: &Limits) -> Observation {
    Observation::of(name, &puzzle.entry, &Options::default().with_budget(limits.to_budget()))
}

/// Measures the work of the exact cover engine on a puzzle, as each pruning pass is added. [`PassRow::combine`]
/// adds up several puzzles.
pub fn passes(puzzle: &Pips, limits: &Limits) -> Vec<PassRow> {
    PassRow::measure(puzzle.parts().0, limits.to_budget())
}

/// Measures the search needed to count a puzzle's solutions. [`HardnessRow::correlation`] summarises several
/// puzzles.
pub fn hardness(name: &str, puzzle: &Pips, limits: &Limits) -> HardnessRow {
    HardnessRow::measure(name, puzzle.parts().0, limits.to_budget())
}

/// The exact cover matrix of a puzzle and the tree of its search, before and after the pruning passes.
/// With the feature `report`, `Writer::tree_piece` draws them.
pub fn tree(name: &str, puzzle: &Pips, limits: &Limits) -> SearchTrees {
    SearchTrees::of(name, puzzle.parts().0, limits.to_budget())
}
