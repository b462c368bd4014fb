//! A Pipes position as claims, one for each settled tile.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::{Board, Tile};
use pipsmith_puzzles::walk::flood;
use rustc_hash::FxHashSet;

use super::attempt::{Attempt, KnownSolutions};
use crate::{Budget, Options, Solutions, Verdict, Why, pipes};

pub(crate) struct PipesAttempt<'a> {
    board: &'a Board,
    tiles: Vec<Option<Tile>>,
    claims: Vec<(usize, Tile)>,
}

impl<'a> PipesAttempt<'a> {
    /// A hole is settled from the start, and counts as a claim only if the position puts a tile there.
    pub fn new(board: &'a Board, tiles: &[Option<Tile>]) -> Self {
        let mut tiles = tiles.to_vec();
        let mut claims = Vec::new();
        for (cell, (tile, &shown)) in tiles.iter_mut().zip(board.tiles()).enumerate() {
            if shown == Tile::HOLE && *tile.get_or_insert(Tile::HOLE) == Tile::HOLE {
                continue;
            }
            claims.extend(tile.map(|tile| (cell, tile)));
        }
        Self { board, tiles, claims }
    }
}

impl Attempt for PipesAttempt<'_> {
    type Claim = (usize, Tile);
    type Solution = Vec<Tile>;

    fn claims(&self) -> &[Self::Claim] {
        &self.claims
    }

    fn size(&self) -> usize {
        self.claims.len() + self.tiles.iter().filter(|tile| tile.is_none()).count()
    }

    fn is_shown(&self, (cell, tile): Self::Claim) -> bool {
        tile == self.board.layout().polygon(cell).full()
    }

    fn shown_count(&self) -> usize {
        self.board.tiles().iter().copied().enumerate().filter(|&claim| self.is_shown(claim)).count()
    }

    fn cells(&self, (cell, _): Self::Claim) -> Vec<Cell> {
        vec![self.board.layout().cell(cell)]
    }

    fn flaw(&self) -> Option<Why> {
        let verified = match self.tiles.iter().copied().collect::<Option<Vec<Tile>>>() {
            Some(whole) => self.board.verify(&whole),
            None => self.board.verify_tiles(|cell| self.tiles[cell]),
        };
        verified.err().map(Why::PipesFlaw)
    }

    fn whole_is_solution(&self) -> bool {
        true
    }

    fn solve_from_position(&self, claims: &[Self::Claim], budget: Budget) -> Solutions<Vec<Tile>> {
        pipes::solve_from_position(self.board, claims.iter().copied(), budget)
    }

    fn agreement(&self, solution: &Vec<Tile>) -> Vec<bool> {
        self.claims.iter().map(|&(cell, tile)| solution[cell] == tile).collect()
    }

    fn known_solutions(&self, budget: Budget) -> KnownSolutions<Vec<Tile>> {
        let checked = pipes::check(self.board, &Options::default().with_budget(budget));
        KnownSolutions {
            unsolvable: checked.verdict == Verdict::None,
            solutions: checked.solutions,
            ambiguous: checked.ambiguous_exact.then_some(checked.ambiguous),
            effort: checked.effort,
        }
    }

    /// The claim's cell, and the ambiguous cells that are connected to it through other ambiguous cells.
    fn dependent_cells(&self, (first, _): Self::Claim, ambiguous: &[Cell]) -> Option<Vec<Cell>> {
        let layout = self.board.layout();
        let mut seen = FxHashSet::from_iter([first]);
        let group = flood(first, |cell, group| {
            let around = layout.polygon(cell).directions().filter_map(|side| self.board.reach(cell, side));
            group.extend(
                around.filter(|&other| {
                    ambiguous.binary_search(&layout.cell(other)).is_ok() && seen.insert(other)
                }),
            );
        });
        let mut cells: Vec<Cell> = group.into_iter().map(|cell| layout.cell(cell)).collect();
        cells.sort_unstable();
        Some(cells)
    }

    fn setup_cost(&self) -> u64 {
        1 + self.tiles.len() as u64 / 4
    }
}
