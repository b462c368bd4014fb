//! Splits the undecided cells into groups that can be solved apart.
//!
//! A board whose pipe ends number 2(n - 1) is one network as soon as it has no loop. So the only
//! constraints are that neighbours agree, which stays inside a cluster, and that no loop forms.

use pipsmith_puzzles::walk::flood;
use rustc_hash::{FxHashMap, FxHashSet};

use super::code_width::CodeWidth;
use super::propagator::Propagator;

impl<C: CodeWidth> Propagator<C> {
    /// The undecided cells among `cells`, grouped by the undecided edges between them.
    pub fn clusters(&self, cells: &[u32]) -> Vec<Vec<u32>> {
        let mut seen = FxHashSet::with_capacity_and_hasher(cells.len(), Default::default());
        let mut clusters = Vec::new();
        for &first in cells {
            if !self.is_undecided(first as usize) || !seen.insert(first) {
                continue;
            }
            clusters.push(flood(first, |cell, cluster| {
                let sides = self.undecided_sides(cell as usize).sides();
                let across = sides.map(|side| self.adjacency.step(cell as usize, side) as u32);
                cluster.extend(across.filter(|&other| seen.insert(other)));
            }));
        }
        clusters
    }

    /// The networks that have loose ends both inside a cluster and outside it.
    pub fn networks_leaving(&self, cluster: &[u32]) -> Vec<usize> {
        let mut ends: Vec<(usize, u32)> = cluster
            .iter()
            .map(|&cell| (self.networks.root(cell as usize), self.loose_ends_at(cell as usize)))
            .collect();
        ends.sort();
        let inside =
            ends.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.iter().map(|end| end.1).sum::<u32>()));
        inside.filter(|&(root, inside)| inside < self.networks.loose(root)).map(|(root, _)| root).collect()
    }

    /// Joins clusters into pieces such that no loop can pass through two pieces.
    ///
    /// Take the graph that links each cluster to the networks leaving it. A loop through several
    /// clusters traces cycles of that graph, and a cycle stays within one biconnected block. So a
    /// piece is a set of blocks that share clusters.
    pub fn pieces(&self, clusters: Vec<Vec<u32>>) -> Vec<Vec<u32>> {
        let mut links: Vec<Vec<usize>> = vec![Vec::new(); clusters.len()];
        let mut network_nodes = FxHashMap::default();
        for (node, cluster) in clusters.iter().enumerate() {
            for root in self.networks_leaving(cluster) {
                let network = *network_nodes.entry(root).or_insert_with(|| {
                    links.push(Vec::new());
                    links.len() - 1
                });
                links[node].push(network);
                links[network].push(node);
            }
        }
        let tree = DepthFirstTree::new(&links);
        let mut piece_of = vec![0; links.len()];
        let mut pieces: Vec<Vec<u32>> = Vec::new();
        for &(node, parent) in &tree.order {
            // Blocks that meet at a cluster share its cells, so only a network can separate two pieces.
            let is_cluster = |node: usize| node < clusters.len();
            let tied = parent.filter(|&parent| is_cluster(parent) || tree.links_above(node, parent));
            piece_of[node] = tied.map_or(pieces.len(), |parent| piece_of[parent]);
            pieces.resize_with(pieces.len().max(piece_of[node] + 1), Vec::new);
            pieces[piece_of[node]].extend(clusters.get(node).into_iter().flatten());
        }
        pieces
    }
}

/// Tarjan's numbering: when each node was reached, and the earliest node that its subtree links to.
struct DepthFirstTree {
    /// Each node with its parent, parents first.
    order: Vec<(usize, Option<usize>)>,
    time: Vec<usize>,
    low: Vec<usize>,
}

impl DepthFirstTree {
    fn new(links: &[Vec<usize>]) -> Self {
        const UNSEEN: usize = usize::MAX;
        let mut order = Vec::new();
        let mut time = vec![UNSEEN; links.len()];
        let mut pending: Vec<(usize, Option<usize>)> =
            (0..links.len()).rev().map(|node| (node, None)).collect();
        while let Some((node, parent)) = pending.pop() {
            if time[node] == UNSEEN {
                time[node] = order.len();
                order.push((node, parent));
                pending.extend(links[node].iter().map(|&next| (next, Some(node))));
            }
        }
        let mut low: Vec<usize> =
            links.iter().map(|next| next.iter().map(|&n| time[n]).min().unwrap_or(UNSEEN)).collect();
        for &(node, parent) in order.iter().rev() {
            if let Some(parent) = parent {
                low[parent] = low[parent].min(low[node]);
            }
        }
        Self { order, time, low }
    }

    /// Whether the subtree of `node` links to a node above `parent`. If it does not, every path out of the
    /// subtree passes through `parent`, so no cycle has nodes on both sides, and the counts of the two sides
    /// multiply.
    fn links_above(&self, node: usize, parent: usize) -> bool {
        self.low[node] < self.time[parent]
    }
}
