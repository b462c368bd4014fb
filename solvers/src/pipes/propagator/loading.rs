//! Gives a propagator a board, with nothing deduced but that no pipe crosses a border or a wall.

use pipsmith_puzzles::pipes::{Adjacency, Board, Layout, Tile};

use super::{Node, Propagator};
use crate::Rules;
use crate::pipes::lattice::{Domain, Lattice};
use crate::pipes::networks::Networks;

impl<L: Lattice> Propagator<L> {
    /// The ends that a cell of unknown shape counts as having.
    pub(super) const MOST_ENDS: u32 = L::GRID.sides() as u32 - 1;

    /// A propagator with no board loaded.
    pub fn new(layout: Layout, rules: Rules) -> Self {
        Self {
            layout,
            adjacency: Adjacency::new(layout),
            networks: Networks::default(),
            rules,
            nodes: Vec::new(),
            pending: Vec::new(),
            round: Vec::new(),
            undo_log: Vec::new(),
            logging: false,
            survivors: Vec::new(),
            shapes_unknown: false,
        }
    }

    /// A propagator that knows a board's shapes, borders, walls and holes, and has deduced nothing more.
    pub fn of(board: &Board, rules: Rules) -> Self {
        let mut this = Self::new(board.layout(), rules);
        this.load(board.tiles(), |cell| board.walls_at(cell));
        this
    }

    /// Starts afresh. Only the shapes of the tiles are read, never how they lie.
    pub fn load(&mut self, tiles: &[Tile], walls: impl Fn(usize) -> Tile) {
        self.clear(tiles.iter().map(|&tile| L::rotations(tile)), walls);
        self.networks.reset(tiles.iter().map(|tile| tile.degree()));
    }

    /// Lays the border cells of a freshly loaded board as given. Pipes that lead outside stay loose.
    pub fn fix_rim(&mut self, tiles: &[Tile]) {
        for (cell, node) in self.nodes.iter_mut().enumerate() {
            if self.adjacency.inner_sides(cell) != Tile::full(L::GRID) {
                node.domain = L::pack(Domain::only(tiles[cell]));
            }
        }
    }

    /// Starts afresh with every cell free to be any tile but a hole or a full one.
    pub fn load_any_tiles(&mut self) {
        let any =
            L::avoiding(Tile::HOLE).minus(Domain::only(Tile::HOLE)).minus(Domain::only(Tile::full(L::GRID)));
        self.clear(std::iter::repeat_n(any, self.layout.area()), |_| Tile::HOLE);
        self.shapes_unknown = true;
        let domains = self.nodes.iter().map(|node| Domain(node.domain.into()));
        self.networks.reset(domains.map(|d| if d.is_open() { Self::MOST_ENDS } else { d.first().degree() }));
    }

    fn clear(&mut self, domains: impl Iterator<Item = Domain>, walls: impl Fn(usize) -> Tile) {
        let adjacency = &self.adjacency;
        // On a wrapped side of 1 a cell is its own neighbour, and a pipe there would be a loop.
        let thin = self.layout.wraps() && self.layout.width().min(self.layout.height()) == 1;
        self.nodes.clear();
        self.nodes.extend(domains.enumerate().map(|(cell, domain)| {
            let mut open = adjacency.inner_sides(cell).bits() & !walls(cell).bits();
            if thin {
                open = Tile::new(open)
                    .sides()
                    .filter(|&s| adjacency.step(cell, s) != cell)
                    .fold(Tile::HOLE, Tile::with)
                    .bits();
            }
            let shut = Tile::new(Tile::full(L::GRID).bits() ^ open);
            Node { domain: L::pack(domain.and(L::avoiding(shut))), open }
        }));
        self.pending.clear();
        self.undo_log.clear();
        self.logging = false;
        self.shapes_unknown = false;
    }
}
