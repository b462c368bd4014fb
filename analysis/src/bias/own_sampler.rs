//! Measures the bias of a sampler from boards that it has drawn elsewhere.

use pipsmith_generators::pipes::Sampler;
use pipsmith_puzzles::Puzzle;
use pipsmith_puzzles::pipes::{Board, Layout, Tile};
use pipsmith_solvers::pipes::banned_tile;
use pipsmith_solvers::{Budget, Options, OutOfBudget, Verdict, solve};

use super::listing::TreeList;
use super::{BiasRow, TREE, measure, shares};
use crate::tally::Tally;
use crate::{AnalysisError, Progress, Study, Table};

/// The uniform sampler that the boards are compared with draws no more than about this many tiles.
const MAX_BASELINE_TILES: u64 = 2_000_000;

fn refusal(why: impl Into<String>) -> AnalysisError {
    AnalysisError::Refused(why.into())
}

/// A running tally of someone's own Pipes boards, all of one layout.
pub struct OwnSample {
    unique: bool,
    /// The layout of the first board, with its trees if they are few enough to list.
    space: Option<(Layout, Option<TreeList>)>,
    tally: Tally,
}

impl OwnSample {
    /// An empty sample. With `unique`, it is compared with a uniform choice among the unique puzzles.
    pub fn new(unique: bool) -> Self {
        Self { unique, space: None, tally: Tally::default() }
    }

    /// The tree that a puzzle was made from: its stored solution, or its tiles if they are solved as they lie, or else
    /// its only solution. This is the costly part of adding a board, so it is separate and can run in parallel.
    pub fn tree_of(puzzle: &Puzzle, unique: bool, budget: Budget) -> Result<Board, AnalysisError> {
        let Puzzle::Pipes(board, stored) = puzzle else { return Err(refusal("this analysis is for Pipes")) };
        let given =
            stored.as_deref().or_else(|| Some(board.tiles()).filter(|tiles| board.verify(tiles).is_ok()));
        if let Some(tiles) = given {
            board.verify(tiles).map_err(|flaw| refusal(format!("the stored solution is wrong: {flaw}")))?;
            if !unique {
                return Ok(board.with_tiles(tiles.to_vec())?);
            }
        }
        let solutions = solve(puzzle, 2, &Options::default().with_budget(budget));
        match (solutions.verdict(), solutions.found.first()) {
            (Verdict::Unique, Some(Puzzle::Pipes(_, Some(tiles)))) => Ok(board.with_tiles(tiles.clone())?),
            (Verdict::Unknown, _) => Err(OutOfBudget.into()),
            (Verdict::None, _) => Err(refusal("it has no solution")),
            _ if unique => Err(refusal("it is not unique")),
            _ => Err(refusal(
                "it has several solutions, so the tree that was drawn is unknown; give the solved board",
            )),
        }
    }

    /// Adds a tree from [`OwnSample::tree_of`].
    pub fn add(&mut self, tree: &Board) -> Result<(), AnalysisError> {
        let layout = tree.layout();
        let mut cells = tree.tiles().iter().enumerate();
        if tree.has_walls()
            || cells.clone().any(|(cell, &tile)| (tile == Tile::HOLE) != layout.is_default_hole(cell))
        {
            return Err(refusal("it has walls or holes, and bias is measured on plain boards"));
        }
        if cells.any(|(cell, &tile)| banned_tile(layout.polygon(cell)) == Some(tile)) {
            return Err(refusal(
                "it has a cross, and bias is measured among the trees with none; leave such boards out",
            ));
        }
        let (first, listing) = self.space.get_or_insert_with(|| (layout, TreeList::of(layout, self.unique)));
        if *first != layout {
            return Err(refusal(format!(
                "it is {layout}, and the first board is {first}; all must be alike"
            )));
        }
        if let Some(listing) = listing {
            let position =
                listing.position(tree.tiles()).ok_or_else(|| refusal("it is not among the listed trees"))?;
            self.tally.record(TREE, position as u32);
        }
        shares::record(tree, &mut self.tally);
        Ok(())
    }

    /// A row for the boards, named `input`, and a row for the uniform sampler that their tile shares are compared with.
    /// The seed is that sampler's.
    pub fn rows(&self, seed: u64, budget: Budget, progress: Progress) -> Result<Vec<BiasRow>, AnalysisError> {
        let (layout, listing) = self.space.as_ref().ok_or_else(|| refusal("there are no boards"))?;
        let samples = self.tally.get(0).total().min((MAX_BASELINE_TILES / layout.area() as u64).max(10));
        let baseline = if self.unique { Study::repair_bias } else { Study::sampler_bias };
        let (table, tallies) = baseline(*layout, samples, seed)
            .sampler(Sampler::Chain)
            .budget(budget)
            .run_with_tallies(progress)?;
        let uniform = if let Table::Bias(mut rows) = table { rows.pop() } else { None };
        let own = measure(*layout, listing.as_ref(), &self.tally, tallies.last());
        Ok([BiasRow { sampler: BiasRow::INPUT.to_owned(), unique: self.unique, ..own }]
            .into_iter()
            .chain(uniform)
            .collect())
    }
}
