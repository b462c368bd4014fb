//! Holes at random, which never cut the board in two.

use pipsmith_puzzles::pipes::Board;
use pipsmith_solvers::{Grade, Ungraded};

use super::repair::Repairer;
use super::steer::LevelGoal;
use super::tree::{Edge, Tree};
use crate::Stream;

/// Takes random ends off a tree, `count` times. What is left is a tree, and has no cross that the first had
/// not. At least two tiles must remain. The tiles on the `protected` cells, given in rising order, change last.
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
    /// Among holes there is seldom room to make a hard place. So this steers the whole board first, and makes
    /// the holes around its hard places. Returns `None` if that has lost the level.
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

        // Winning the level back may cost as much as all the work so far, which grows with each fresh start.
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
