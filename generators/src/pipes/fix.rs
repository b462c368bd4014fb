//! Turns an ambiguous board into a unique one that differs in a few tiles.

use std::collections::BTreeSet;

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::{Board, Tile};
use pipsmith_puzzles::walk::flood;
use pipsmith_solvers::pipes::{self, Deducer};
use pipsmith_solvers::{Budget, Options, OutOfBudget, Verdict};

use super::existence::validate_board;
use super::repair::Repairer;
use super::tree::Tree;
use super::work::default_nodes;
use crate::{GenerateError, Stream};

/// A unique board near a given one.
#[derive(Clone, Debug)]
pub struct Fixed {
    /// The board. Tiles that did not change keep their rotations.
    pub board: Board,
    /// The board's only solution.
    pub solution: Vec<Tile>,
    /// The cells whose tile has another shape.
    pub changed: Vec<Cell>,
}

/// Changes a few tiles near each ambiguity. A unique board is returned unchanged.
pub fn fix(board: &Board, budget: Budget) -> Result<Fixed, GenerateError> {
    let layout = board.layout();
    let mut pool = budget.pool();
    let checked = pipes::check(board, &Options::default().with_budget(pool.rest()));
    pool.spend(checked.effort);
    let solution = match (checked.verdict, checked.solutions.into_iter().next()) {
        (Verdict::Unique, Some(solution)) => {
            return Ok(Fixed { board: board.clone(), solution, changed: Vec::new() });
        }
        (Verdict::Multiple, Some(solution)) => solution,
        (Verdict::Unknown, _) => return Err(OutOfBudget.into()),
        _ => return Err(GenerateError::unfixable(checked.reason)),
    };
    validate_board(board)?;
    let mut meter = pool.rest().start(default_nodes(layout));
    let mut best: Option<Fixed> = None;
    // An attempt on a small board is cheap, so many are made, and the one that changes the fewest tiles is kept.
    for attempt in 0..(20_000 / layout.area() as u64).clamp(1, 40) {
        let tree = Tree::of(layout, solution.clone());
        let random = &mut Stream::new(0, attempt);
        let mut repairer = Repairer {
            tree,
            deducer: Deducer::new(layout),
            walls: Some(board.clone()),
            random,
            meter: &mut meter,
        };
        if let Err(error) = repairer.disambiguate() {
            let cramped = board.has_walls() || board.tiles().contains(&Tile::HOLE);
            let caveat = if cramped { "; its walls and holes may allow none" } else { "" };
            return best.ok_or(
                error.or_advise(|| format!("no unique board near it was found within the budget{caveat}")),
            );
        }
        let solution = repairer.tree.tiles;
        let mut tiles = board.tiles().to_vec();
        let mut changed = Vec::new();
        let shape = |cell: usize, tiles: &[Tile]| layout.polygon(cell).shape(tiles[cell]);
        for cell in (0..tiles.len()).filter(|&cell| shape(cell, board.tiles()) != shape(cell, &solution)) {
            tiles[cell] = shape(cell, &solution);
            changed.push(layout.cell(cell));
        }
        if best.as_ref().is_none_or(|best| changed.len() < best.changed.len()) {
            best = board.with_tiles(tiles).ok().map(|board| Fixed { board, solution, changed });
        }
    }
    best.ok_or(OutOfBudget.into())
}

impl Repairer<'_> {
    /// Makes one edge swap in each group of ambiguous cells, until a full check finds no ambiguous cell. Unlike
    /// [`Self::repair`], this does not change places that are unique but hard to deduce.
    pub(super) fn disambiguate(&mut self) -> Result<(), GenerateError> {
        let layout = self.tree.layout;
        loop {
            let board = self.board()?;
            let checked = pipes::check(&board, &Options::default().with_budget(self.meter.share(u64::MAX)));
            self.meter.charge(16 + checked.effort.nodes + layout.area() as u64 / 4)?;
            if checked.verdict == Verdict::Unique {
                return Ok(());
            }
            let mut ambiguous: BTreeSet<usize> =
                checked.ambiguous.iter().filter_map(|&c| layout.index(c)).collect();
            while let Some(first) = ambiguous.pop_first() {
                let group = flood(first, |cell, group| {
                    let around =
                        layout.polygon(cell).directions().map(|side| self.tree.adjacency.step(cell, side));
                    group.extend(around.filter(|other| ambiguous.remove(other)));
                });
                let cell = group[self.random.below(group.len())];
                self.swap_near(cell);
            }
        }
    }
}
