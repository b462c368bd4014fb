//! Counts the kinds of ambiguous cluster on raw Pipes boards.

use std::collections::HashMap;

use pipsmith_generators::Stream;
use pipsmith_generators::pipes::Sampler;
use pipsmith_puzzles::pipes::{Board, Layout, Point, Polygon, Tile};
use pipsmith_puzzles::{Cell, Fingerprint, Puzzle};
use pipsmith_solvers::{Budget, Options, OutOfBudget, check, solve};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use crate::bias::tile_classes;
use crate::experiment::{Group, Sampling};
use crate::statistics::{Z_95, binomial_interval, normal_p_value, rounded};
use crate::study::report_step;
use crate::{AnalysisError, Boards, Conditions, FactorValues, Progress, UniquenessRow};

/// One tile of a pattern's picture.
#[derive(Clone, Debug)]
pub struct PatternTile {
    /// The centre of its cell.
    pub centre: Point,
    /// The outline of its cell.
    pub polygon: &'static Polygon,
    /// How the tile lies in each of two solutions.
    pub solutions: [Tile; 2],
}

/// How often one kind of ambiguous cluster occurs. Two clusters are of one kind if turning, mirroring or shifting
/// gives them the same shapes of tile in the same places.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct PatternRow {
    /// A code that is the same in every run on this lattice. The first row, `all`, adds up the others. Clusters that
    /// reach right round a wrapped board are counted together, as `around`.
    pub pattern: String,
    /// The number of tiles in the cluster.
    pub cells: Option<usize>,
    /// The number of such clusters on all the boards.
    pub count: u64,
    /// `count` over the number of tiles on all the boards, with its 95% interval.
    pub per_tile: f64,
    pub low: f64,
    pub high: f64,
    /// `count` over that of all clusters.
    pub share: Option<f64>,
    /// The cluster's tiles by shape. A tee is any tile with three pipes or more.
    pub end_count: Option<u32>,
    pub straight_count: Option<u32>,
    pub corner_count: Option<u32>,
    pub tee_count: Option<u32>,
    /// The index of the first board with such a cluster, in the run of `gen pipes` with the same seed and options.
    pub example_index: Option<u64>,
    /// The first cell of that cluster.
    pub example_cell: Option<Cell>,
    /// The boards that were counted.
    pub samples: u64,
    /// The boards that were left out, since the budget ran out before all their ambiguous cells were known.
    pub censored: u64,
    /// The boards that were drawn.
    #[serde(flatten)]
    pub boards: Boards,
    /// The tiles of the example, for the commonest patterns.
    #[serde(skip)]
    pub picture: Vec<PatternTile>,
}

impl PatternRow {
    /// The `pattern` of the row that adds up all the others.
    pub const TOTAL: &str = "all";

    /// The p-value of this rate being equal to a row's `decay_per_cell`, as it is if clusters fall independently.
    pub fn p_value_against_decay(&self, row: &UniquenessRow) -> Option<f64> {
        let error = (self.high - self.low).hypot(row.decay_high? - row.decay_low?) / (2.0 * Z_95);
        Some(normal_p_value((self.per_tile - row.decay_per_cell?) / error))
    }
}

/// The clusters of one kind.
struct Kind {
    count: u64,
    /// The index of the first board with one, and the cells of that cluster.
    example: (u64, Vec<usize>),
    classes: [u32; 4],
}

#[derive(Default)]
struct Census {
    /// Clusters that reach round the board have no fingerprint.
    kinds: HashMap<Option<Fingerprint>, Kind>,
    censored: u64,
}

impl Census {
    fn add(&mut self, id: Option<Fingerprint>, mut kind: Kind) {
        if let Some(known) = self.kinds.remove(&id) {
            kind.count += known.count;
            kind.example = kind.example.min(known.example);
        }
        self.kinds.insert(id, kind);
    }

    fn merged(mut self, other: Self) -> Self {
        other.kinds.into_iter().for_each(|(id, kind)| self.add(id, kind));
        Self { censored: self.censored + other.censored, ..self }
    }
}

/// A count of the ambiguous clusters on raw boards of one layout.
pub struct PatternStudy {
    group: Group,
    sampling: Sampling,
    seed: u64,
}

impl PatternStudy {
    /// A study of `samples` boards, with the first value of each of the `factors`. The budget is for each board.
    pub fn new(
        layout: Layout,
        factors: &FactorValues,
        sampler: Option<Sampler>,
        samples: u64,
        seed: u64,
        budget: Budget,
    ) -> Self {
        let group = Group::of_pipes(layout, factors.combinations(layout.lattice())[0]);
        Self { group, sampling: Sampling { sampler, samples, budget }, seed }
    }

    /// What its rows depend on.
    pub fn conditions(&self) -> Conditions {
        let sampler = Some(self.sampling.sampler.unwrap_or_default());
        Conditions {
            grid: self.group.boards.details.factors.grid,
            ..Conditions::new(sampler, self.seed.to_string(), &self.sampling.budget)
        }
    }

    /// The row `all`, and then a row for each kind, commonest first. The first `pictures` kinds get a picture.
    pub fn run(&self, pictures: usize, progress: Progress) -> Result<Vec<PatternRow>, AnalysisError> {
        self.sampling.validate(self.group)?;
        let count_board = |mut census: Census, index| {
            self.count_clusters(index, &mut census)?;
            report_step(progress, index, self.sampling.samples);
            Ok::<_, AnalysisError>(census)
        };
        let boards = (0..self.sampling.samples).into_par_iter();
        let census = boards
            .try_fold(Census::default, count_board)
            .try_reduce(Census::default, |a, b| Ok(a.merged(b)))?;
        if census.censored == self.sampling.samples {
            return Err(OutOfBudget.into());
        }
        let mut kinds = Vec::from_iter(&census.kinds);
        kinds.sort_by_key(|(_, kind)| (std::cmp::Reverse(kind.count), kind.example.1.len(), &kind.example));
        let total: u64 = kinds.iter().map(|(_, kind)| kind.count).sum();
        let mut rows = vec![self.row(PatternRow::TOTAL.to_owned(), total, total, census.censored)];
        for (nth, (id, kind)) in kinds.into_iter().enumerate() {
            let (index, cells) = &kind.example;
            let [end_count, straight_count, corner_count, tee_count] =
                kind.classes.map(|count| id.and(Some(count)));
            let name = id.map_or("around".to_owned(), |id| id.to_string());
            rows.push(PatternRow {
                cells: id.and(Some(cells.len())),
                end_count,
                straight_count,
                corner_count,
                tee_count,
                example_index: Some(*index),
                example_cell: self.group.layout.map(|layout| layout.cell(cells[0])),
                picture: if nth < pictures {
                    self.picture(*index, cells)?.unwrap_or_default()
                } else {
                    Vec::new()
                },
                ..self.row(name, kind.count, total, census.censored)
            });
        }
        Ok(rows)
    }

    fn row(&self, pattern: String, count: u64, total: u64, censored: u64) -> PatternRow {
        let boards = self.group.boards;
        let (samples, tiles) = (self.sampling.samples - censored, boards.area() as u64);
        let (low, high) = binomial_interval(count, samples.saturating_mul(tiles));
        PatternRow {
            pattern,
            cells: None,
            count,
            per_tile: rounded(count as f64 / samples as f64 / tiles as f64),
            low,
            high,
            share: (total > 0).then(|| rounded(count as f64 / total as f64)),
            end_count: None,
            straight_count: None,
            corner_count: None,
            tee_count: None,
            example_index: None,
            example_cell: None,
            samples,
            censored,
            boards,
            picture: Vec::new(),
        }
    }

    fn options(&self) -> Options {
        Options::default().with_budget(self.sampling.budget.clone())
    }

    fn count_clusters(&self, index: u64, census: &mut Census) -> Result<(), AnalysisError> {
        if self.sampling.budget.is_cancelled() {
            return Err(OutOfBudget.into());
        }
        let puzzle = self.sampling.raw(self.group, &Stream::new(self.seed, index))?;
        let checked = check(&puzzle, &self.options());
        let Puzzle::Pipes(board, _) = &puzzle else { return Ok(()) };
        if !checked.ambiguous_exact {
            census.censored += 1;
            return Ok(());
        }
        for cluster in puzzle.clusters(&checked.ambiguous) {
            let cells: Vec<usize> =
                cluster.into_iter().filter_map(|cell| board.layout().index(cell)).collect();
            let classes = tile_classes(board, cells.iter().copied());
            census.add(
                board.figure(&cells).map(|figure| figure.id),
                Kind { count: 1, example: (index, cells), classes },
            );
        }
        Ok(())
    }

    /// A cluster of one board, in the solution that the board was made from and in another.
    fn picture(&self, index: u64, cells: &[usize]) -> Result<Option<Vec<PatternTile>>, AnalysisError> {
        let puzzle = self.sampling.raw(self.group, &Stream::new(self.seed, index))?;
        let Puzzle::Pipes(board, Some(first)) = &puzzle else { return Ok(None) };
        Ok(board.figure(cells).zip(self.other_solution(board, first, cells)).map(|(figure, second)| {
            let tile = |(&cell, centre)| PatternTile {
                centre,
                polygon: board.layout().polygon(cell),
                solutions: [first[cell], second[cell]],
            };
            cells.iter().zip(figure.centres).map(tile).collect()
        }))
    }

    /// A solution that differs from `first` within a cluster. It lacks one of the pipes inside the cluster, so it is found
    /// by walling off each of those in turn.
    fn other_solution(&self, board: &Board, first: &[Tile], cells: &[usize]) -> Option<Vec<Tile>> {
        let pipes = cells.iter().flat_map(|&cell| first[cell].sides().map(move |side| (cell, side)));
        let mut inner = pipes.filter(|&(cell, side)| {
            board.reach(cell, side).is_some_and(|other| other > cell && cells.contains(&other))
        });
        inner.find_map(|(cell, side)| {
            let mut walled = board.clone();
            walled.add_wall(board.layout().cell(cell), side).ok()?;
            match solve(&Puzzle::Pipes(walled, None), 1, &self.options()).found.pop()? {
                Puzzle::Pipes(_, solution) => solution,
                Puzzle::Pips(..) => None,
            }
        })
    }
}
