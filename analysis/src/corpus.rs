//! Statistics of a collection of puzzles, by label.

use std::collections::BTreeMap;
use std::iter::repeat_n;
use std::sync::Arc;

use num_bigint::BigUint;
use pipsmith_puzzles::pips::Clue;
use pipsmith_puzzles::{Cell, Entry, Level, Puzzle};
use pipsmith_solvers::{Count, Options, check, count, grade};
use schemars::JsonSchema;
use serde::Serialize;

use crate::effort::{decode_effort, encode_effort};
use crate::statistics::{Quantile, rounded};
use crate::tally::Histogram;

/// How many of the hardest puzzles are kept, and of the most ambiguous.
const MAX_KEPT: usize = 5;

/// What one puzzle adds to a [`Corpus`]. Observing is the costly part, so it is separate and can run in parallel.
#[derive(Clone, Debug)]
pub struct Observation {
    name: String,
    label: Option<Level>,
    size: u32,
    count: Count,
    /// The level and the effort.
    grade: Option<(Level, f64)>,
    clues: [u64; 6],
    puzzle: Arc<Puzzle>,
}

impl Observation {
    /// Counts and grades a puzzle. Its label is the level that its file claims: the end of a name such
    /// as `2025-10-14/hard`, or the `level` of its record.
    pub fn of(name: &str, entry: &Entry, options: &Options) -> Self {
        let mut pool = options.budget.pool();
        let count = count(&entry.puzzle, &options.with_budget(pool.rest()));
        pool.spend(count.effort);
        let level = is_unique(&count).then(|| grade(&entry.puzzle, pool.rest()).ok()).flatten();
        let mut clues = [0; 6];
        let claimed = entry.name.as_ref().and_then(|name| Level::from_name(name.rsplit('/').next()?));
        let size = match &entry.puzzle {
            Puzzle::Pipes(board, _) => board.tiles().iter().filter(|tile| tile.degree() > 0).count(),
            Puzzle::Pips(board, _) => {
                board.regions().iter().for_each(|region| clues[region.clue.type_index()] += 1);
                board.dominoes().len()
            }
        };
        let label = claimed.or(entry.level);
        Self {
            name: name.to_owned(),
            label,
            size: size as u32,
            count,
            grade: level.map(|grade| (grade.level, grade.effort)),
            clues,
            puzzle: Arc::new(entry.puzzle.clone()),
        }
    }

    /// Whether the count of solutions finished within the budget.
    pub fn is_counted(&self) -> bool {
        self.count.exact
    }

    /// Whether the puzzle is unique, and the budget ran out while it was graded.
    pub fn is_ungraded(&self) -> bool {
        is_unique(&self.count) && self.grade.is_none()
    }
}

fn is_unique(count: &Count) -> bool {
    count.exact && count.solutions == 1_u32.into()
}

/// A puzzle with many solutions.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Ambiguous {
    /// The puzzle's name.
    pub name: String,
    /// The number of solutions, in decimal.
    pub solutions: String,
    /// False if `solutions` is only a lower bound.
    pub exact: bool,
    /// The puzzle.
    #[serde(skip)]
    pub puzzle: Arc<Puzzle>,
    /// Its ambiguous cells, once [`Ambiguous::find_cells`] has been called.
    #[serde(skip)]
    pub cells: Vec<Cell>,
}

impl Ambiguous {
    /// Finds the puzzle's ambiguous cells, for a picture.
    pub fn find_cells(&mut self, options: &Options) {
        self.cells = check(&self.puzzle, options).ambiguous;
    }
}

/// A unique puzzle with a high effort.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Hardest {
    pub name: String,
    pub level: Level,
    pub effort: f64,
    #[serde(skip)]
    pub puzzle: Arc<Puzzle>,
}

/// The number of puzzles with a number of solutions in some range. A count that is only a lower bound is taken as exact.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct SolutionRange {
    pub least: u32,
    /// `None` for the last range, which has no end.
    pub most: Option<u32>,
    pub puzzles: u64,
}

/// Statistics of the puzzles with one label, or of `all` puzzles.
///
/// Sizes count tiles or dominoes. The six fields `sum` to `unequal` are the shares of regions with each type of
/// clue. `easy` to `expert` count the unique puzzles that were graded at each level, whatever their label.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct CorpusRow {
    pub label: String,
    pub puzzles: u64,
    pub unique: u64,
    pub multiple: u64,
    pub none: u64,
    pub unknown: u64,
    pub median_solutions: String,
    pub max_solutions: String,
    pub min_size: Option<u32>,
    pub median_size: Option<u32>,
    pub max_size: Option<u32>,
    pub easy: u64,
    pub medium: u64,
    pub hard: u64,
    pub expert: u64,
    pub sum: Option<f64>,
    pub equals: Option<f64>,
    pub empty: Option<f64>,
    pub less: Option<f64>,
    pub greater: Option<f64>,
    pub unequal: Option<f64>,
    pub most_ambiguous: Vec<Ambiguous>,
    /// False if `median_solutions` is only a lower bound.
    pub median_exact: bool,
    /// False if `max_solutions` is only a lower bound.
    pub max_exact: bool,
    /// Unique puzzles that have no level, because the budget ran out while they were graded.
    pub ungraded: u64,
    /// The 10th percentile, the median and the 90th percentile of the effort of the unique puzzles.
    pub effort_p10: Option<f64>,
    pub effort_p50: Option<f64>,
    pub effort_p90: Option<f64>,
    /// The unique puzzles with the highest effort.
    pub hardest: Vec<Hardest>,
    /// The puzzles that have a solution, by how many they have.
    pub solution_ranges: Vec<SolutionRange>,
}

/// Running totals for the puzzles with one label.
#[derive(Clone, Debug, Default)]
struct Summary {
    sizes: Histogram,
    levels: Histogram,
    /// How many puzzles have each number of solutions. The flag is false where that number is a lower bound.
    counts: BTreeMap<(BigUint, bool), u64>,
    clues: [u64; Clue::TYPE_NAMES.len()],
    efforts: Histogram,
    most_ambiguous: Vec<Observation>,
    hardest: Vec<Hardest>,
}

impl Summary {
    fn add(&mut self, observation: &Observation) {
        self.sizes.add(observation.size, 1);
        if let Some((level, effort)) = observation.grade {
            self.levels.add(level as u32, 1);
            self.efforts.add(encode_effort(effort), 1);
            let own =
                Hardest { name: observation.name.clone(), level, effort, puzzle: observation.puzzle.clone() };
            self.hardest.insert(self.hardest.partition_point(|other| other.effort >= effort), own);
            self.hardest.truncate(MAX_KEPT);
        }
        *self.counts.entry((observation.count.solutions.clone(), observation.count.exact)).or_default() += 1;
        self.clues.iter_mut().zip(observation.clues).for_each(|(total, more)| *total += more);
        if observation.count.solutions > 1_u32.into() {
            let rank = self
                .most_ambiguous
                .partition_point(|other| other.count.solutions >= observation.count.solutions);
            self.most_ambiguous.insert(rank, observation.clone());
            self.most_ambiguous.truncate(MAX_KEPT);
        }
    }

    /// The number of solutions at a rank, counted from 1 in rising order, and whether that number is exact.
    ///
    /// It is exact if it stays the same whether the lower bounds are tight or are arbitrarily far too low.
    fn solutions_at_rank(&self, rank: u64) -> (String, bool) {
        let among = |only_exact: bool| {
            let counts = self.counts.iter().filter(|((_, exact), _)| *exact || !only_exact);
            let mut each = counts.flat_map(|((solutions, _), &times)| repeat_n(solutions, times as usize));
            each.nth(rank.saturating_sub(1) as usize)
        };
        (among(false).map(BigUint::to_string).unwrap_or_default(), among(false) == among(true))
    }

    fn solution_ranges(&self) -> Vec<SolutionRange> {
        let range = |(least, most): (u32, Option<u32>)| {
            let holds = |solutions: &BigUint| {
                *solutions >= least.into() && most.is_none_or(|most| *solutions <= most.into())
            };
            // One solution and an unfinished count is no verdict at all.
            let own = self
                .counts
                .iter()
                .filter(|((solutions, exact), _)| holds(solutions) && (*exact || least > 1));
            SolutionRange { least, most, puzzles: own.map(|(_, times)| times).sum() }
        };
        [(1, Some(1)), (2, Some(2)), (3, Some(10)), (11, Some(100)), (101, Some(1000)), (1001, None)]
            .map(range)
            .into()
    }

    fn row(&self, label: &str) -> CorpusRow {
        let puzzles = self.sizes.total();
        let with = |solutions: u32, exact| self.counts.get(&(solutions.into(), exact)).copied().unwrap_or(0);
        let unique = with(1, true);
        let none = with(0, true);
        let unknown = with(0, false) + with(1, false);
        let (median_solutions, median_exact) = self.solutions_at_rank(puzzles.div_ceil(2));
        let (max_solutions, max_exact) = self.solutions_at_rank(puzzles);
        let regions: u64 = self.clues.iter().sum();
        let [sum, equals, empty, less, greater, unequal] =
            self.clues.map(|n| (regions > 0).then(|| rounded(n as f64 / regions as f64)));
        let [easy, medium, hard, expert] = [0, 1, 2, 3].map(|level| self.levels.times(level));
        let [min_size, median_size, max_size] =
            [1, puzzles.div_ceil(2), puzzles].map(|rank| self.sizes.at_rank(rank));
        let ambiguous = |Observation { name, count, puzzle, .. }: &Observation| Ambiguous {
            name: name.clone(),
            solutions: count.solutions.to_string(),
            exact: count.exact,
            puzzle: puzzle.clone(),
            cells: Vec::new(),
        };
        let [effort_p10, effort_p50, effort_p90] =
            [0.1, 0.5, 0.9].map(|share| Quantile::of(&self.efforts, share).value.map(decode_effort));
        CorpusRow {
            label: label.to_owned(),
            puzzles,
            unique,
            multiple: puzzles - unique - none - unknown,
            none,
            unknown,
            median_solutions,
            max_solutions,
            min_size,
            median_size,
            max_size,
            easy,
            medium,
            hard,
            expert,
            sum,
            equals,
            empty,
            less,
            greater,
            unequal,
            most_ambiguous: self.most_ambiguous.iter().map(ambiguous).collect(),
            median_exact,
            max_exact,
            ungraded: unique - self.levels.total(),
            effort_p10,
            effort_p50,
            effort_p90,
            hardest: self.hardest.clone(),
            solution_ranges: self.solution_ranges(),
        }
    }
}

/// A running summary of a collection. It does not keep the puzzles.
#[derive(Clone, Debug, Default)]
pub struct Corpus {
    labelled: BTreeMap<Option<Level>, Summary>,
    all: Summary,
}

impl Corpus {
    /// Adds one puzzle.
    pub fn add(&mut self, observation: &Observation) {
        self.labelled.entry(observation.label).or_default().add(observation);
        self.all.add(observation);
    }

    /// Whether no puzzle has been added.
    pub fn is_empty(&self) -> bool {
        self.labelled.is_empty()
    }

    /// A row for each label, followed by a row labelled `all`.
    pub fn rows(&self) -> Vec<CorpusRow> {
        let any_label = self.labelled.keys().any(Option::is_some);
        let labelled = self
            .labelled
            .iter()
            .filter(|_| any_label)
            .map(|(label, summary)| summary.row(label.map_or("unlabelled", Level::name)));
        labelled.chain([self.all.row("all")]).collect()
    }
}
