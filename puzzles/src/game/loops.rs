//! Traces some networks of joined tiles and their loops, in time that depends only on the size of those networks.

use std::collections::BTreeSet;
use std::collections::hash_map::{Entry, HashMap};

use crate::pipes::{Direction, Lattice};

struct Node {
    cell: usize,
    /// The position of the node from which this node was reached, which is lower than its own. A root has its own.
    parent: usize,
    /// The side by which the tile was reached. Two tiles of a narrow wrapped board can meet on two sides.
    entry: Option<Direction>,
}

/// A breadth-first spanning tree of each network.
pub(super) struct SpanningForest {
    nodes: Vec<Node>,
    /// The pairs of nodes that are joined outside the trees. Each such joint closes a loop.
    extra_joints: Vec<[usize; 2]>,
}

impl SpanningForest {
    /// Traces the networks of the `roots`. `joints` gives a tile's joined sides, each with its neighbour.
    pub fn grow<I: Iterator<Item = (Direction, usize)>>(
        roots: impl IntoIterator<Item = usize>,
        lattice: Lattice,
        joints: impl Fn(usize) -> I,
    ) -> Self {
        let mut forest = Self { nodes: Vec::new(), extra_joints: Vec::new() };
        let mut positions = HashMap::new();
        for root in roots {
            let Entry::Vacant(position) = positions.entry(root) else { continue };
            let mut next = *position.insert(forest.nodes.len());
            forest.nodes.push(Node { cell: root, parent: next, entry: None });
            while let Some(&Node { cell, entry, .. }) = forest.nodes.get(next) {
                for (side, other) in joints(cell).filter(|&(side, _)| Some(side) != entry) {
                    match positions.entry(other) {
                        Entry::Occupied(known) => forest.extra_joints.push([next, *known.get()]),
                        Entry::Vacant(new) => {
                            new.insert(forest.nodes.len());
                            let entry = Some(lattice.opposite(side));
                            forest.nodes.push(Node { cell: other, parent: next, entry });
                        }
                    }
                }
                next += 1;
            }
        }
        forest
    }

    /// The cells in the order in which they were reached.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.nodes.iter().map(|node| node.cell)
    }

    /// For each extra joint, climbs from both its ends to where they meet. The nodes on the way are merged into their
    /// parents, as in union-find, so no part of a tree is climbed twice.
    pub fn cells_on_loops(&self) -> BTreeSet<usize> {
        fn top(merged_into: &mut [usize], mut node: usize) -> usize {
            while merged_into[node] != node {
                merged_into[node] = merged_into[merged_into[node]];
                node = merged_into[node];
            }
            node
        }
        let mut merged_into = Vec::from_iter(0..self.nodes.len());
        let mut cells = BTreeSet::new();
        for &(mut ends) in &self.extra_joints {
            cells.insert(self.nodes[ends[0]].cell);
            loop {
                ends = ends.map(|end| top(&mut merged_into, end));
                ends.sort_unstable();
                let [earlier, later] = ends;
                if earlier == later {
                    break;
                }
                merged_into[later] = self.nodes[later].parent;
                cells.extend([later, self.nodes[later].parent].map(|node| self.nodes[node].cell));
            }
        }
        cells
    }
}
