//! The clauses that rule out a Pipes model whose tiles all fit, but do not form one tree.

use pipsmith_puzzles::pipes::Tile;

use super::cnf::Literal;
use super::pipes::{Link, PipesVariables};

/// Where a tile lies in a breadth-first forest of a model's pipes.
#[derive(Clone, Copy)]
struct Node {
    network: u32,
    depth: u32,
    parent: u32,
    /// The variable of the pipe to the parent. It is 0 at a root.
    pipe: Literal,
}

/// The networks of a model.
pub(super) struct Networks<'a> {
    variables: &'a PipesVariables<'a>,
    nodes: Vec<Option<Node>>,
    /// The tiles, network by network, and where each network ends in that list.
    tiles: Vec<u32>,
    ends: Vec<usize>,
    /// Each pipe that closes a loop, as a cell and one of its links.
    closing: Vec<(usize, Link)>,
}

impl<'a> Networks<'a> {
    pub fn of(variables: &'a PipesVariables<'a>, model: &[Tile]) -> Self {
        let tiles = Vec::with_capacity(model.len());
        let mut networks =
            Self { variables, nodes: vec![None; model.len()], tiles, ends: Vec::new(), closing: Vec::new() };
        for root in variables.cells() {
            if networks.nodes[root].is_none() {
                networks.add_network(root, model);
            }
        }
        networks
    }

    fn add_network(&mut self, root: usize, model: &[Tile]) {
        let network = self.ends.len() as u32;
        let mut next = self.tiles.len();
        self.nodes[root] = Some(Node { network, depth: 0, parent: root as u32, pipe: 0 });
        self.tiles.push(root as u32);
        while let Some((cell, node)) =
            self.tiles.get(next).and_then(|&cell| Some((cell as usize, self.nodes[cell as usize]?)))
        {
            next += 1;
            for &link in self.variables.links[cell]
                .iter()
                .filter(|link| model[cell].has(link.side) && link.piped != node.pipe)
            {
                if self.nodes[link.other].is_none() {
                    self.nodes[link.other] =
                        Some(Node { network, depth: node.depth + 1, parent: cell as u32, pipe: link.piped });
                    self.tiles.push(link.other as u32);
                } else if cell < link.other {
                    self.closing.push((cell, link));
                }
            }
        }
        self.ends.push(next);
    }

    pub fn is_connected(&self) -> bool {
        self.ends.len() <= 1
    }

    /// A cut for each network but the largest: in every solution, some pipe leaves any group of tiles that is not the
    /// whole board. The cut of the largest would follow from the others.
    fn cuts(&self) -> impl Iterator<Item = Vec<Literal>> {
        let tiles = |network: usize| {
            &self.tiles[network.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[network]]
        };
        let largest = (0..self.ends.len()).max_by_key(|&network| tiles(network).len());
        (0..self.ends.len()).filter(move |&network| Some(network) != largest).map(move |network| {
            let leaves =
                |link: &&Link| self.nodes[link.other].is_some_and(|node| node.network as usize != network);
            let links = tiles(network).iter().flat_map(|&cell| &self.variables.links[cell as usize]);
            links.filter(leaves).map(|link| link.piped).collect()
        })
    }

    /// For each loop, the clause that one of its pipes is missing.
    fn loops(&self) -> impl Iterator<Item = Vec<Literal>> {
        self.closing.iter().map(|&(cell, link)| {
            let mut clause = vec![-link.piped];
            let (mut first, mut second) = (cell, link.other);
            while first != second
                && let (Some(one), Some(other)) = (self.nodes[first], self.nodes[second])
            {
                let (tip, node) =
                    if one.depth >= other.depth { (&mut first, one) } else { (&mut second, other) };
                clause.push(-node.pipe);
                *tip = node.parent as usize;
            }
            clause
        })
    }

    /// The clauses to add to a formula. A model has as many pipes as a tree, so it has a loop exactly if it has a cut,
    /// and either kind is enough. A proof gets only cuts, because its checker knows only those.
    ///
    /// A search gets both. On a board with many solutions, a solver can satisfy a cut by moving an end tile to another
    /// network, and a loop by rerouting it. With both kinds, a raw 300x300 needs a few models instead of hundreds.
    pub fn clauses(&self, is_proof: bool) -> Vec<Vec<Literal>> {
        if is_proof { self.cuts().collect() } else { self.loops().chain(self.cuts()).collect() }
    }
}
