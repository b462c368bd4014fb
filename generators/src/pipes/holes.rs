//! Makes random holes that never disconnect the board.

use pipsmith_puzzles::pipes::Board;
use pipsmith_solvers::{Grade, Ungraded};

use super::repair::Repairer;
use super::steer::LevelGoal;
use super::tree::{Edge, Tree};
use crate::Stream;

/// Removes `count` random leaves from a tree, one after another. The result is still a tree, and has no new cross.
/// At least two tiles must remain. The tiles on the `protected` cells, which must be sorted, change only when no
/// other leaf is left.
pub(super) fn prune(mut tree: Tree, count: usize, protected: &[u32], random: &mut Stream) -> Tree {
    let is_protected = |cell: usize| protected.binary_search(&(cell as u32)).is_ok();
    let mut ends: Vec<usize> = (0..tree.tiles.len()).filter(|&cell| tree.tiles[cell].degree() == 1).collect();
    let mut deferred = Vec::new();
    let mut left = count;
    while left > 0 {
        let has_choice = !ends.is_empty();
        let pool = if has_choice { &mut ends } else { &mut deferred };
        let cell = pool.swap_remove(random.below(pool.len()));
        for side in tree.tiles[cell].sides() {
            let other = tree.adjacency.step(cell, side);
            if has_choice && (is_protected(cell) || is_protected(other)) {
                deferred.push(cell);
                continue;
            }
            tree.toggle(Edge { cell, side });
            ends.extend((tree.tiles[other].degree() == 1).then_some(other));
            left -= 1;
        }
    }
    Tree::of(tree.layout, tree.tiles)
}

impl Repairer<'_> {
    /// Steers the board without holes first, and then makes the holes away from its hard places, because there is
    /// seldom room to create a hard place among holes. Returns `None` if the holes lost the level and it could not
    /// be restored.
    pub(super) fn steer_then_add_holes(
        mut self,
        goal: LevelGoal,
        holes: usize,
    ) -> Result<Option<(Board, Grade)>, Ungraded> {
        self.steer(goal.without_walls())?;
        self.deduce(goal.level.below().or(Some(goal.level)))?;
        let mut clusters = self.deducer.clusters();
        clusters.sort_by_key(Vec::len);
        let mut protected: Vec<u32> = clusters.into_iter().take(goal.uses).flatten().collect();
        protected.sort_unstable();
        let tree = prune(self.tree, holes, &protected, self.random);

        // Restoring the level may use as many nodes as all the work so far, so the allowance grows with each
        // restart.
        let mut allowance = self.meter.share(self.meter.spent() + tree.tiles.len() as u64).start(0);
        let mut holed = Repairer::new(tree, self.random, &mut allowance);
        let steered = holed.steer(goal);
        let board = holed.board().map_err(|_| Ungraded::Unsolvable)?;
        self.meter.charge(allowance.spent())?;
        match steered {
            Err(Ungraded::OutOfBudget) => Ok(None),
            steered => Ok(Some((board, steered?))),
        }
    }
}
