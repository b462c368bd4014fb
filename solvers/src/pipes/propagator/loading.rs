//! Loads a board into a propagator. Nothing is deduced yet, except that no pipe crosses a border or a wall.

use pipsmith_puzzles::pipes::{Adjacency, Board, Direction, Layout, Tile};

use super::{CellState, Propagator};
use crate::Rules;
use crate::pipes::banned_tile;
use crate::pipes::code_width::{CodeWidth, DomainOf, rotation_tables};
use crate::pipes::domain::{Domain, Mask};
use crate::pipes::networks::Networks;

impl<C: CodeWidth> Propagator<C> {
    /// The most pipe ends that a cell can have. A cell of unknown shape counts as having this many.
    pub(super) fn max_ends(&self, cell: usize) -> u32 {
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
            states: Vec::new(),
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

    /// Like [`Self::of`], but the sides that face a hole are closed from the start, as borders are. The
    /// rounds of deduction are then the same wherever an outline lies in its frame.
    pub fn of_outline(board: &Board, rules: Rules) -> Self {
        let mut this = Self::new(board.layout(), rules);
        let closed = |cell: usize| {
            let is_closed =
                |&side: &Direction| board.tiles()[cell] == Tile::HOLE || board.reach(cell, side).is_none();
            board.layout().polygon(cell).directions().filter(is_closed).fold(Tile::HOLE, Tile::with)
        };
        this.load(board.tiles(), closed);
        this
    }

    /// Replaces the board. Only the shapes of the tiles are read, never their rotations.
    pub fn load(&mut self, tiles: &[Tile], walls: impl Fn(usize) -> Tile) {
        let tables = rotation_tables(self.layout.lattice());
        let rotations = |adjacency: &Adjacency, cell: usize| {
            Domain(Mask::cut_from(&tables[adjacency.kind(cell)][usize::from(tiles[cell].code())]))
        };
        self.reset_states(rotations, walls);
        self.networks.reset(tiles.iter().map(|tile| tile.degree()));
    }

    /// Fixes the border cells of a freshly loaded board to the given tiles. Pipes that lead outside stay
    /// loose ends.
    pub fn fix_border(&mut self, tiles: &[Tile]) {
        for (cell, state) in self.states.iter_mut().enumerate() {
            if self.adjacency.inner_sides(cell) != self.adjacency.polygon(cell).full() {
                state.domain = C::pack(Domain::only(tiles[cell]));
            }
        }
    }

    /// Replaces the board with one on which each cell but the holes may be any tile that is not banned.
    pub fn load_any_tiles(&mut self, is_hole: impl Fn(usize) -> bool) {
        let hole = Domain::only(Tile::HOLE);
        let rotations = |adjacency: &Adjacency, cell: usize| {
            let banned =
                banned_tile(adjacency.polygon(cell)).map_or(hole, |tile| hole.or(Domain::only(tile)));
            if is_hole(cell) { hole } else { banned.complement() }
        };
        self.reset_states(rotations, |_| Tile::HOLE);
        self.shapes_unknown = true;
        let ends = |cell| {
            if self.is_undecided(cell) { self.max_ends(cell) } else { self.domain(cell).first().degree() }
        };
        let ends: Vec<u32> = (0..self.states.len()).map(ends).collect();
        self.networks.reset(ends.into_iter());
    }

    fn reset_states(
        &mut self,
        rotations: impl Fn(&Adjacency, usize) -> DomainOf<C>,
        walls: impl Fn(usize) -> Tile,
    ) {
        self.forget_board();
        self.states.clear();
        self.states.reserve_exact(self.layout.area());
        let adjacency = &self.adjacency;
        // On a wrapped side of 1 a cell may be its own neighbour, and a pipe there would be a loop.
        let thin = self.layout.wraps() && self.layout.least_units() == 1;
        self.states.extend((0..self.layout.area()).map(|cell| {
            let mut undecided = adjacency.inner_sides(cell).code() & !walls(cell).code();
            if thin {
                undecided = Tile::new(undecided)
                    .sides()
                    .filter(|&s| adjacency.step(cell, s) != cell)
                    .fold(Tile::HOLE, Tile::with)
                    .code();
            }
            CellState {
                domain: C::pack(rotations(adjacency, cell).and(C::avoiding(Tile::new(!undecided)))),
                undecided,
            }
        }));
    }

    pub(super) fn forget_board(&mut self) {
        self.pending.clear();
        self.undo_log.clear();
        self.logging = false;
        self.shapes_unknown = false;
    }
}
