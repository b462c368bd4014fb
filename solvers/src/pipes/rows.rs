//! Draws a tree cell by cell in row order, such that each tile that can lead to a whole tree is equally
//! likely.
//!
//! The result is the first tree of a depth-first search that keeps to the order and tries tiles at random:
//! the first of a cell's tiles to succeed is equally likely to be any of the tiles that can. Pruning a branch
//! that has no tree changes none of these chances, whereas restarting or branching out of order would.

use pipsmith_puzzles::pipes::{Layout, Tile};

use super::code_width::{CodeWidth, DomainOf, with_code_width};
use super::domain::Domain;
use super::propagator::{Mark, Propagator};
use super::search::{Search, lowest};
use super::trees::blank_board;
use crate::{Meter, OutOfBudget};

/// How many recently failed cells are remembered: enough to hold the cause of nearly every dead end, and few
/// enough to search at each step.
const RECENT_FAILURES_KEPT: usize = 64;
/// The lookahead gives up after this many nodes, and then prunes nothing. This bounds the cost of one step.
const NODES_TO_LOOK_AHEAD: u64 = 20_000;

struct Branch<C: CodeWidth> {
    cell: usize,
    untried: DomainOf<C>,
    /// The state to return to. `Some` while one of the cell's tiles is placed.
    mark: Option<Mark>,
}

struct RowSearch<'a, C: CodeWidth> {
    board: Propagator<C>,
    branches: Vec<Branch<C>>,
    /// Cells that recently ran out of tiles, the latest first. The cause of a dead end is usually a whole row
    /// back. Without a lookahead on these cells, backtracking to the cause would try every way to fill that
    /// row.
    recent_failures: Vec<u32>,
    meter: &'a mut Meter,
}

impl<C: CodeWidth> RowSearch<'_, C> {
    /// Whether a search of the recently failed cells alone shows that the board cannot be completed.
    fn lookahead_fails(&mut self) -> Result<bool, OutOfBudget> {
        if !self.recent_failures.iter().any(|&cell| self.board.is_undecided(cell as usize)) {
            return Ok(false);
        }
        let allowance = &mut self.meter.share(NODES_TO_LOOK_AHEAD).start(0);
        let mut search = Search::new(&self.recent_failures);
        let found = search.next(&mut self.board, allowance, lowest);
        search.abandon(&mut self.board);
        self.meter.charge(allowance.spent())?;
        Ok(found == Ok(false))
    }

    fn record_failure(&mut self, cell: usize) {
        self.recent_failures.retain(|&other| other as usize != cell);
        self.recent_failures.insert(0, cell as u32);
        self.recent_failures.truncate(RECENT_FAILURES_KEPT);
    }

    /// Places a tile at the last branch that has a tile left. Returns the cell, or `None` if no branch has a
    /// tile left.
    fn advance(&mut self, choose: &mut impl FnMut(u32) -> u32) -> Result<Option<usize>, OutOfBudget> {
        while let Some(mut branch) = self.branches.pop() {
            if let Some(mark) = branch.mark.take() {
                self.board.undo(mark);
                if self.lookahead_fails()? {
                    continue;
                }
            }
            let cell = branch.cell;
            let nth = (!branch.untried.is_empty()).then(|| choose(branch.untried.count()));
            let Some(tile) = nth.and_then(|nth| branch.untried.tiles().nth(nth as usize)) else {
                self.record_failure(cell);
                continue;
            };
            let mark = self.board.mark();
            let fits = self.board.narrow(cell, Domain::only(tile)).is_ok();
            self.meter.charge(self.board.cost_since(mark))?;
            let untried = branch.untried.minus(Domain::only(tile));
            self.branches.push(Branch { cell, untried, mark: Some(mark) });
            if fits && !self.lookahead_fails()? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    fn run(
        mut self,
        area: usize,
        mut choose: impl FnMut(u32) -> u32,
    ) -> Result<Option<Vec<Tile>>, OutOfBudget> {
        let mut last = 0;
        while let Some(cell) = (last..area).find(|&cell| self.board.is_undecided(cell)) {
            self.branches.push(Branch { cell, untried: self.board.domain(cell), mark: None });
            let Some(placed) = self.advance(&mut choose)? else { return Ok(None) };
            last = placed;
        }
        Ok(Some(self.board.tiles()))
    }
}

/// Draws a tree around some holes, cell by cell in row order, or returns `None` if there is no tree.
/// `choose(n)` picks one of `n` untried tiles. If it picks uniformly, each tile that can lead to a whole tree
/// is equally likely.
pub fn tree_by_rows(
    layout: Layout,
    is_hole: impl Fn(usize) -> bool,
    choose: impl FnMut(u32) -> u32,
    meter: &mut Meter,
) -> Result<Option<Vec<Tile>>, OutOfBudget> {
    with_code_width!(layout, C => {
        let Some(board) = blank_board::<C>(layout, is_hole) else { return Ok(None) };
        RowSearch { board, branches: Vec::new(), recent_failures: Vec::new(), meter }.run(layout.area(), choose)
    })
}
