//! Gives a propagator a board, with nothing deduced but that no pipe crosses a border or a wall.

use pipsmith_puzzles::pipes::{Adjacency, Board, Direction, Layout, Tile};

use super::{Node, Propagator};
use crate::Rules;
use crate::pipes::banned_tile;
use crate::pipes::codes::{Codes, Ways, rotations};
use crate::pipes::domain::{Domain, Mask};
use crate::pipes::networks::Networks;

impl<C: Codes> Propagator<C> {
    /// The ends that a cell of unknown shape counts as having.
    pub(super) fn most_ends(&self, cell: usize) -> u32 {
        let polygon = self.adjacency.polygon(cell);
        u32::from(polygon.side_count()) - u32::from(banned_tile(polygon).is_some())
    }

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

    /// The same, with the sides that face a hole shut from the start as borders are. The rounds of deduction
    /// are then the same wherever in its frame an outline lies.
    pub fn of_outline(board: &Board, rules: Rules) -> Self {
        let mut this = Self::new(board.layout(), rules);
        let shut = |cell: usize| {
            let is_shut =
                |&side: &Direction| board.tiles()[cell] == Tile::HOLE || board.reach(cell, side).is_none();
            board.layout().polygon(cell).directions().filter(is_shut).fold(Tile::HOLE, Tile::with)
        };
        this.load(board.tiles(), shut);
        this
    }

    /// Starts afresh. Only the shapes of the tiles are read, never how they lie.
    pub fn load(&mut self, tiles: &[Tile], walls: impl Fn(usize) -> Tile) {
        let tables = rotations(self.layout.lattice());
        let ways = |adjacency: &Adjacency, cell: usize| {
            Domain(Mask::cut_from(&tables[adjacency.kind(cell)][usize::from(tiles[cell].bits())]))
        };
        self.clear(ways, walls);
        self.networks.reset(tiles.iter().map(|tile| tile.degree()));
    }

    /// Lays the border cells of a freshly loaded board as given. Pipes that lead outside stay loose.
    pub fn fix_rim(&mut self, tiles: &[Tile]) {
        for (cell, node) in self.nodes.iter_mut().enumerate() {
            if self.adjacency.inner_sides(cell) != self.adjacency.polygon(cell).full() {
                node.domain = C::pack(Domain::only(tiles[cell]));
            }
        }
    }

    /// Starts afresh with every cell but the holes free to be any tile that is not banned.
    pub fn load_any_tiles(&mut self, is_hole: impl Fn(usize) -> bool) {
        let hole = Domain::only(Tile::HOLE);
        let ways = |adjacency: &Adjacency, cell: usize| {
            let banned =
                banned_tile(adjacency.polygon(cell)).map_or(hole, |tile| hole.or(Domain::only(tile)));
            if is_hole(cell) { hole } else { banned.others() }
        };
        self.clear(ways, |_| Tile::HOLE);
        self.shapes_unknown = true;
        let ends =
            |cell| if self.is_open(cell) { self.most_ends(cell) } else { self.domain(cell).first().degree() };
        let ends: Vec<u32> = (0..self.nodes.len()).map(ends).collect();
        self.networks.reset(ends.into_iter());
    }

    fn clear(&mut self, ways: impl Fn(&Adjacency, usize) -> Ways<C>, walls: impl Fn(usize) -> Tile) {
        self.forget_board();
        let adjacency = &self.adjacency;
        // On a wrapped side of 1 a cell may be its own neighbour, and a pipe there would be a loop.
        let thin = self.layout.wraps() && self.layout.least_units() == 1;
        self.nodes.extend((0..self.layout.area()).map(|cell| {
            let mut open = adjacency.inner_sides(cell).bits() & !walls(cell).bits();
            if thin {
                open = Tile::new(open)
                    .sides()
                    .filter(|&s| adjacency.step(cell, s) != cell)
                    .fold(Tile::HOLE, Tile::with)
                    .bits();
            }
            Node { domain: C::pack(ways(adjacency, cell).and(C::avoiding(Tile::new(!open)))), open }
        }));
    }

    pub(super) fn forget_board(&mut self) {
        self.nodes.clear();
        self.nodes.reserve_exact(self.layout.area());
        self.pending.clear();
        self.undo_log.clear();
        self.logging = false;
        self.shapes_unknown = false;
    }
}
