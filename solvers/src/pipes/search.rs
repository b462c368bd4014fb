//! Depth-first search over some of a board's cells. It keeps its own stack, because its depth grows with the
//! board.

use pipsmith_puzzles::pipes::Tile;

use super::code_width::{CodeWidth, DomainOf};
use super::domain::{Domain, Mask};
use super::propagator::{Mark, Propagator};
use crate::{Meter, OutOfBudget, Rules};

/// How many recently failed cells are remembered. Every new branch scans the list, so it is kept short.
const RECENT_FAILURES_KEPT: usize = 48;

struct Branch<C: CodeWidth> {
    cell: usize,
    untried: DomainOf<C>,
    /// Every cell before this position in the order was decided when the branch was opened.
    position: usize,
    /// The state to return to. `Some` while one of the cell's tiles is placed.
    mark: Option<Mark>,
}

/// Finds, one at a time, every way to decide the cells of `order` without a conflict.
pub(super) struct Search<'a, C: CodeWidth> {
    order: &'a [u32],
    stack: Vec<Branch<C>>,
    /// Cells where a branch failed recently, the latest last. The search branches on these cells first. A
    /// failure with a distant cause is then retested as soon as each unrelated choice is undone, and not
    /// after every combination of those choices.
    recent_failures: Vec<u32>,
    started: bool,
    pub backtracks: u64,
}

impl<'a, C: CodeWidth> Search<'a, C> {
    pub fn new(order: &'a [u32]) -> Self {
        Self { order, stack: Vec::new(), recent_failures: Vec::new(), started: false, backtracks: 0 }
    }

    /// Moves the propagator to the next solution; false when none is left. `pick` chooses which of a
    /// cell's untried tiles comes next.
    pub fn next(
        &mut self,
        board: &mut Propagator<C>,
        meter: &mut Meter,
        mut pick: impl FnMut(usize, DomainOf<C>) -> Tile,
    ) -> Result<bool, OutOfBudget> {
        if !std::mem::replace(&mut self.started, true) && !self.push_branch(board) {
            return Ok(true);
        }
        while let Some(branch) = self.stack.last_mut() {
            if let Some(mark) = branch.mark.take() {
                board.undo(mark);
            }
            if branch.untried.is_empty() {
                self.stack.pop();
                continue;
            }
            let cell = branch.cell;
            let mark = board.mark();
            let tile = Domain::only(pick(cell, branch.untried));
            branch.untried = branch.untried.minus(tile);
            branch.mark = Some(mark);
            let fits = board.narrow(cell, tile).is_ok();
            meter.charge(board.cost_since(mark))?;
            if !fits {
                self.backtracks += 1;
                if board.rules != Rules::BASIC {
                    self.record_failure(cell as u32);
                }
            } else if !self.push_branch(board) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Pushes a branch on the next undecided cell. Returns `false` if every cell is decided.
    fn push_branch(&mut self, board: &Propagator<C>) -> bool {
        let is_undecided = |cell: &u32| board.is_undecided(*cell as usize);
        let from = self.stack.last().map_or(0, |branch| branch.position);
        let Some(position) = self.order[from..].iter().position(is_undecided).map(|ahead| from + ahead)
        else {
            return false;
        };
        let cell =
            self.recent_failures.iter().copied().rfind(is_undecided).unwrap_or(self.order[position]) as usize;
        self.stack.push(Branch { cell, untried: board.domain(cell), position, mark: None });
        true
    }

    fn record_failure(&mut self, cell: u32) {
        self.recent_failures.retain(|&other| other != cell);
        if self.recent_failures.len() == RECENT_FAILURES_KEPT {
            self.recent_failures.remove(0);
        }
        self.recent_failures.push(cell);
    }

    /// Undoes every choice that is still in place, and returns the number of backtracks.
    pub fn abandon(self, board: &mut Propagator<C>) -> u64 {
        if let Some(mark) = self.stack.first().and_then(|branch| branch.mark) {
            board.undo(mark);
        }
        self.backtracks
    }
}

/// A `pick` that tries the lowest tile code first.
pub(super) fn lowest<M: Mask>(_: usize, untried: Domain<M>) -> Tile {
    untried.first()
}

/// A `pick` that tries the tile in `guide` first, and records any other choice there. Choices that are undone
/// only to reach an unrelated failure are then made the same way again.
pub(super) fn guided<M: Mask>(guide: &mut [Tile]) -> impl FnMut(usize, Domain<M>) -> Tile {
    |cell, untried| {
        if !untried.contains(guide[cell]) {
            guide[cell] = untried.first();
        }
        guide[cell]
    }
}
