//! Holes at random, which never cut the board in two.

use super::tree::{Edge, Tree};
use crate::Stream;

/// Takes random ends off a tree, `count` times. What is left is a tree, and has no cross that the first had
/// not. At least two tiles must remain.
pub(super) fn prune(mut tree: Tree, count: usize, random: &mut Stream) -> Tree {
    let mut ends: Vec<usize> = (0..tree.tiles.len()).filter(|&cell| tree.tiles[cell].degree() == 1).collect();
    for _ in 0..count {
        let cell = ends.swap_remove(random.below(ends.len()));
        for side in tree.tiles[cell].sides() {
            let other = tree.adjacency.step(cell, side);
            tree.toggle(Edge { cell, side });
            ends.extend((tree.tiles[other].degree() == 1).then_some(other));
        }
    }
    Tree::of(tree.layout, tree.tiles)
}
