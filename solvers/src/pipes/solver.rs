//! Solves a whole board piece by piece: finds a first solution, and then the ambiguous cells or the number of
//! solutions.

use num_bigint::BigUint;
use pipsmith_puzzles::pipes::{Board, Tile};

use super::code_width::{CodeWidth, DomainOf};
use super::domain::Domain;
use super::obstacle;
use super::planes::Planes;
use super::propagator::{Halt, Mark, Propagator};
use super::reduce::Reduced;
use super::search::{Search, guided};
use super::{Checked, start_meter};
use crate::Obstacle;
use crate::{Count, Effort, Meter, Options, OutOfBudget, Rules, Verdict};

pub(super) struct Solver<C: CodeWidth> {
    board: Propagator<C>,
    meter: Meter,
    reduced: Reduced,
    /// Whether to deduce with the bit planes first. If so, the propagator has no board loaded until they are
    /// done.
    uses_planes: bool,
}

/// Why the solver has no solution to return.
pub(super) enum NoSolution {
    Unsolvable(Option<Obstacle>),
    OutOfBudget,
}

impl From<OutOfBudget> for NoSolution {
    fn from(_: OutOfBudget) -> Self {
        Self::OutOfBudget
    }
}

impl<C: CodeWidth> Solver<C> {
    /// A solver that uses only the propagator. Its board is loaded at once, so cells can be fixed before
    /// solving.
    pub fn new(board: &Board, options: &Options) -> Self {
        let meter = start_meter(board.layout(), &options.budget);
        Self {
            board: Propagator::of(board, options.rules),
            meter,
            reduced: Reduced::default(),
            uses_planes: false,
        }
    }

    /// A solver that starts with the bit planes, which is quicker on squares and hexagons under the full rules. It does
    /// not support [`Self::solve_from_position`].
    pub fn with_planes(board: &Board, options: &Options) -> Self {
        let meter = start_meter(board.layout(), &options.budget);
        let board = Propagator::new(board.layout(), options.rules);
        Self { board, meter, reduced: Reduced::default(), uses_planes: true }
    }

    /// Deduces with the bit planes, and reduces what they leave. Returns `None` if the planes do not apply.
    /// It also returns `None` if there is no solution, because their rules cannot say why in a player's
    /// terms.
    fn reduce_from_planes(&mut self, board: &Board) -> Result<Option<Reduced>, OutOfBudget> {
        let Some(mut planes) = Planes::new(board.layout()).filter(|_| self.board.rules == Rules::FULL) else {
            return Ok(None);
        };
        let undecided = self.board.load_through_planes(&mut planes, board.tiles(), Some(board), 1);
        drop(planes);
        match undecided
            .map_err(Halt::from)
            .and_then(|undecided| self.board.reduce(undecided, &mut self.meter))
        {
            Err(Halt::OutOfBudget) => Err(OutOfBudget),
            reduced => Ok(reduced.ok()),
        }
    }

    fn reduce(&mut self, board: &Board) -> Result<Reduced, NoSolution> {
        let unsolvable = |obstacle| NoSolution::Unsolvable(Some(obstacle));
        obstacle::count_ends(board).map_err(unsolvable)?;
        if self.uses_planes {
            if let Some(reduced) = self.reduce_from_planes(board)? {
                return Ok(reduced);
            }
            self.board.load(board.tiles(), |cell| board.walls_at(cell));
        }
        self.board
            .apply_easy_rules(board.tiles())
            .map_err(|conflict| unsolvable(Obstacle::of_pipes(board, conflict)))?;
        self.board.reduce(self.board.undecided_cells(), &mut self.meter).map_err(|halt| match halt {
            Halt::Conflict(conflict) => unsolvable(Obstacle::of_pipes(board, conflict)),
            Halt::OutOfBudget => NoSolution::OutOfBudget,
        })
    }

    pub fn effort(&self) -> Effort {
        Effort { nodes: self.meter.spent(), backtracks: self.reduced.backtracks }
    }

    /// Finds a solution in which each `settled` cell has the given tile.
    pub fn solve_from_position(
        &mut self,
        board: &Board,
        mut settled: impl Iterator<Item = (usize, Tile)>,
    ) -> Result<Vec<Tile>, NoSolution> {
        let fits = settled.all(|(cell, tile)| self.board.restrict(cell, Domain::only(tile), 0).is_ok());
        if fits { self.first_solution(board) } else { Err(NoSolution::Unsolvable(None)) }
    }

    /// Reduces the board and solves each piece. The pieces are left undecided in the propagator, for later
    /// searches.
    pub fn first_solution(&mut self, board: &Board) -> Result<Vec<Tile>, NoSolution> {
        self.reduced = self.reduce(board)?;
        let mut solution = self.board.tiles();
        for piece in self.reduced.pieces.clone() {
            let tiles = self.solve_piece(&piece, &mut solution)?.ok_or(NoSolution::Unsolvable(None))?;
            piece.iter().zip(tiles).for_each(|(&cell, tile)| solution[cell as usize] = tile);
        }
        Ok(solution)
    }

    /// The tiles of one solution of a piece.
    fn solve_piece(&mut self, piece: &[u32], guide: &mut [Tile]) -> Result<Option<Vec<Tile>>, OutOfBudget> {
        let mut search = Search::new(piece);
        let found = search.next(&mut self.board, &mut self.meter, guided(guide));
        let tiles = || piece.iter().map(|&cell| self.board.domain(cell as usize).first()).collect();
        let tiles = found.map(|found| found.then(tiles));
        self.reduced.backtracks += search.abandon(&mut self.board);
        tiles
    }

    /// Records each cell of a piece that can have another rotation than it has in `solution`.
    fn find_ambiguous(
        &mut self,
        piece: &[u32],
        solution: &[Tile],
        guide: &mut [Tile],
    ) -> Result<(), OutOfBudget> {
        let mut varies = vec![false; piece.len()];
        for (nth, cell) in piece.iter().map(|&cell| cell as usize).enumerate() {
            if varies[nth] || !self.board.is_undecided(cell) {
                continue;
            }
            let mark = self.board.mark();
            let known = Domain::only(solution[cell]);
            let fits = self.board.narrow(cell, known.complement()).is_ok();
            let other = if fits { self.solve_piece(piece, guide) } else { Ok(None) };
            self.board.undo(mark);
            let Some(other) = other? else {
                // Every solution has this tile here, so placing it cannot fail and loses no solution.
                let placed = self.board.narrow(cell, known);
                debug_assert!(placed.is_ok());
                continue;
            };
            for ((&cell, &tile), varies) in piece.iter().zip(&other).zip(&mut varies) {
                if tile != solution[cell as usize] && !std::mem::replace(varies, true) {
                    self.reduced.ambiguous.push(cell);
                }
            }
            if self.reduced.alternative.is_empty() {
                self.reduced.alternative.extend(piece.iter().copied().zip(other));
            }
        }
        Ok(())
    }

    pub fn check(mut self, board: &Board) -> Checked {
        let (solutions, complete, reason) = match self.first_solution(board) {
            Err(NoSolution::Unsolvable(reason)) => (Vec::new(), true, reason),
            Err(NoSolution::OutOfBudget) => (Vec::new(), false, None),
            Ok(first) => {
                let pieces = std::mem::take(&mut self.reduced.pieces);
                let mut guide = first.clone();
                let complete =
                    pieces.iter().all(|piece| self.find_ambiguous(piece, &first, &mut guide).is_ok());
                let mut second = first.clone();
                self.reduced.alternative.iter().for_each(|&(cell, tile)| second[cell as usize] = tile);
                (if second == first { vec![first] } else { vec![first, second] }, complete, None)
            }
        };
        // A cluster with several completions is ambiguous only if the rest of the board has a solution.
        let mut ambiguous =
            if solutions.is_empty() { Vec::new() } else { std::mem::take(&mut self.reduced.ambiguous) };
        ambiguous.sort_unstable();
        Checked {
            verdict: Verdict::of(solutions.len(), complete),
            solutions,
            ambiguous: ambiguous.iter().map(|&cell| board.layout().cell(cell as usize)).collect(),
            ambiguous_exact: complete,
            reason,
            effort: self.effort(),
        }
    }

    pub fn count(mut self, board: &Board) -> Count {
        let (solutions, exact) = match self.first_solution(board) {
            Err(failure) => (BigUint::ZERO, matches!(failure, NoSolution::Unsolvable(_))),
            Ok(_) => {
                let mut pieces = std::mem::take(&mut self.reduced.pieces);
                // Small pieces go first, so that the lower bound is as high as it can be if the budget runs
                // out.
                pieces.sort_by_key(Vec::len);
                let mut total = self.reduced.factor();
                let mut exact = true;
                for piece in pieces {
                    let mut stack = vec![CountFrame::new(&self.board, piece)];
                    exact = exact && self.count_piece(&mut stack).is_ok();
                    // Each piece is known to have a solution.
                    total *= stack.swap_remove(0).sum.max(1_u32.into());
                }
                (total, exact)
            }
        };
        Count { solutions, exact, effort: self.effort() }
    }

    /// Counts the solutions of a piece. It tries each tile of one cell, reduces the rest of the piece to
    /// smaller pieces, multiplies their counts, and sums those products.
    ///
    /// The depth grows with the board, so the recursion is kept in `stack`. The count ends up in the `sum` of
    /// the first frame, which is a lower bound if the budget runs out.
    fn count_piece(&mut self, stack: &mut Vec<CountFrame<C>>) -> Result<(), OutOfBudget> {
        while let Some(frame) = stack.last_mut() {
            if let Some(piece) = frame.pieces_left.pop().filter(|_| frame.product != BigUint::ZERO) {
                stack.push(CountFrame::new(&self.board, piece));
                continue;
            }
            if let Some(mark) = frame.mark.take() {
                self.board.undo(mark);
                frame.sum += std::mem::take(&mut frame.product);
            }
            if frame.untried.is_empty() {
                let [.., parent, finished] = &mut stack[..] else { break };
                parent.product *= &finished.sum;
                stack.pop();
                continue;
            }
            let tile = Domain::only(frame.untried.first());
            frame.untried = frame.untried.minus(tile);
            frame.mark = Some(self.board.mark());
            self.meter.charge(1 + frame.cells.len() as u64 / 8)?;
            let placed = self.board.narrow(frame.cell, tile).map_err(Halt::from);
            (frame.product, frame.pieces_left) =
                match placed.and_then(|()| self.board.reduce(frame.cells.clone(), &mut self.meter)) {
                    Ok(reduced) => (reduced.factor(), reduced.pieces),
                    Err(Halt::OutOfBudget) => return Err(OutOfBudget),
                    Err(Halt::Conflict(_)) => {
                        self.reduced.backtracks += 1;
                        (BigUint::ZERO, Vec::new())
                    }
                };
        }
        Ok(())
    }
}

/// A piece that is being counted by trying each tile of one of its cells.
struct CountFrame<C: CodeWidth> {
    cells: Vec<u32>,
    cell: usize,
    untried: DomainOf<C>,
    /// The sum of the counts for the tiles that have been tried in full.
    sum: BigUint,
    /// The state to return to. `Some` while one of the cell's tiles is placed.
    mark: Option<Mark>,
    /// For the tile that is placed, the product of the counts of the smaller pieces so far.
    product: BigUint,
    /// For the tile that is placed, the smaller pieces that are not counted yet.
    pieces_left: Vec<Vec<u32>>,
}

impl<C: CodeWidth> CountFrame<C> {
    fn new(board: &Propagator<C>, cells: Vec<u32>) -> Self {
        // The middle of the depth-first order is a fair guess at a cell that splits the piece.
        let cell = cells[cells.len() / 2] as usize;
        let sum = BigUint::ZERO;
        let product = BigUint::ZERO;
        Self { cells, cell, untried: board.domain(cell), sum, mark: None, product, pieces_left: Vec::new() }
    }
}
