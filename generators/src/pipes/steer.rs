//! Changes a board until it needs the rules of a given level in several places.
//!
//! A window is cut out as a small puzzle of its own, and is changed by edge swaps until it needs the level. The
//! small puzzle treats everything outside the window as solved. Less is known in the whole board, so the window is
//! at least as hard there.

use std::collections::BTreeSet;

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::{Board, BoardError, Layout, Tile};
use pipsmith_solvers::pipes::{self, Deducer};
use pipsmith_solvers::{Grade, Ungraded};

use super::repair::Repairer;
use super::share::Share;
use super::tree::{Edge, Tree};
use super::window_check::window_of;
use crate::tile_mask::TileMask;

/// The side, in cells, of a window including its border. A narrower board is changed as a whole.
const WINDOW: u32 = 9;
/// Hard places are larger on lattices where more than four cells meet at a corner, so the window grows by this much
/// for each extra cell. Without that, a hard board of triangles takes six times as long.
const WINDOW_GROWTH: u32 = 2;
/// A board only a little larger than a window has few positions for one, and crosses may block them all. After this
/// many blocked turns in a row, the board is changed as a whole.
const BLOCKED_TURNS: u32 = 100;
/// Where windows cannot be laid out in rows, each window is the best of this many random positions.
const WINDOWS_COMPARED: usize = 8;
/// A board with walls or holes is asked for at most one hard place per this many unused edges that have no wall.
const UNUSED_EDGES_PER_USE: usize = 16;

/// The row and column of a window's first unit.
type Corner = [i32; 2];

/// What a board is steered to.
#[derive(Clone, Copy)]
pub(super) struct LevelGoal {
    pub level: Level,
    /// How many times the board should need the rules of its level.
    pub uses: usize,
    walls: Share,
}

impl LevelGoal {
    /// The goal for a board with this mask that is to get `holes` more holes.
    pub fn new(mask: &TileMask, level: Level, holes: usize, walls: Share) -> Self {
        let layout = mask.layout();
        let tiles = mask.tile_count() - holes;
        let side = (layout.width().min(layout.height()) as usize).min(tiles.isqrt());
        let mut uses = side / if level == Level::Expert { 10 } else { 7 };
        if !(mask.is_plain() && holes == 0 && walls.is_zero()) {
            // An edge remains only if neither of its tiles becomes a hole.
            let kept = tiles as f64 / mask.tile_count() as f64;
            let unused = (mask.unused_edge_count() as f64 * kept * kept) as usize;
            uses = uses.min((unused - walls.of(unused)) / UNUSED_EDGES_PER_USE);
        }
        Self { level, uses: uses.max(1), walls }
    }

    pub fn without_walls(self) -> Self {
        Self { walls: Share::default(), ..self }
    }
}

impl Repairer<'_> {
    /// Changes the board until it has its walls, the rules of the level solve it, and those rules are needed often
    /// enough.
    pub fn steer(&mut self, LevelGoal { level, uses: wanted, walls }: LevelGoal) -> Result<Grade, Ungraded> {
        let layout = self.tree.layout;
        let mask = TileMask::new(layout, |cell| self.tree.tiles[cell] == Tile::HOLE);
        let growth = WINDOW_GROWTH * layout.lattice().cells_per_corner().saturating_sub(4);
        let window = window_of(layout.lattice(), WINDOW + growth);
        let mut wall_count = 0;
        if !walls.is_zero() {
            wall_count = walls.of(mask.unused_edge_count());
            self.walls = Some(self.board().map_err(|_| Ungraded::Unsolvable)?);
        }
        let mut corners = Vec::new();
        let mut blocked = 0;
        loop {
            self.repair(Some(level))?;
            self.add_walls_up_to(wall_count, level, wanted)?;
            let grade =
                pipes::grade(&self.board().map_err(|_| Ungraded::Unsolvable)?, self.meter.share(u64::MAX))?;
            let uses = grade.uses_at(level);
            if grade.level == level && (uses as usize >= wanted || level == Level::Easy) {
                return Ok(grade);
            }
            if layout.least_units() <= window.least_units() || blocked == BLOCKED_TURNS {
                blocked = 0;
                self.remove_walls(&mask.tiles().collect::<Vec<_>>());
                self.hill_climb(level)?;
                continue;
            }
            let missing = wanted.saturating_sub(uses as usize).max(1);
            if mask.is_plain() {
                let has_worked = self.harden_in_rows(window, &mut corners, missing, level)?;
                blocked = if has_worked { 0 } else { blocked + 1 };
            } else {
                self.harden_scattered(&mask, window, missing, level)?;
            }
        }
    }

    /// Hardens `count` windows. `corners` holds the positions that are left, so none is repeated until all have
    /// been used. Returns false if every window was blocked.
    fn harden_in_rows(
        &mut self,
        window: Layout,
        corners: &mut Vec<Corner>,
        count: usize,
        level: Level,
    ) -> Result<bool, Ungraded> {
        let mut has_worked = false;
        for _ in 0..count {
            if corners.is_empty() {
                *corners = self.window_corners();
            }
            has_worked |=
                corners.pop().map_or(Ok(false), |corner| self.harden_window(window, corner, level))?;
        }
        Ok(has_worked)
    }

    /// Hardens `count` windows at random positions, away from the places that already need the level.
    fn harden_scattered(
        &mut self,
        mask: &TileMask,
        window: Layout,
        count: usize,
        level: Level,
    ) -> Result<(), Ungraded> {
        self.deduce(level.below().or(Some(level)))?;
        let mut taken: BTreeSet<usize> =
            self.deducer.undecided_cells().iter().map(|&cell| cell as usize).collect();
        let tiles: Vec<usize> = mask.tiles().collect();
        let under = |[row, column]: Corner| mask.layout().cut_out(window, row, column).flatten();
        for _ in 0..count {
            let corners: [Corner; WINDOWS_COMPARED] = std::array::from_fn(|_| {
                let unit = mask.layout().unit(tiles[self.random.below(tiles.len())]);
                [unit.row, unit.column].map(|centre| centre as i32 - window.least_units() as i32 / 2)
            });
            // Changing a window destroys any hard place that was in it, and a window with few tiles has no room for
            // one.
            let preference = |&corner: &Corner| {
                let is_free = under(corner).all(|cell| !taken.contains(&cell));
                (is_free, under(corner).filter(|&cell| !mask.is_hole(cell)).count())
            };
            let corner = corners.into_iter().max_by_key(preference).unwrap_or_default();
            self.harden_window(window, corner, level)?;
            taken.extend(under(corner));
        }
        Ok(())
    }

    fn remove_walls(&mut self, cells: &[usize]) {
        self.walls.iter_mut().for_each(|board| board.remove_walls_among(cells));
    }

    /// The corners of windows that do not overlap, in random order. They start on even rows, so that staggered rows
    /// line up with the window's.
    fn window_corners(&mut self) -> Vec<Corner> {
        let mut starts = |size: u32| {
            let first = self.random.below((size % (WINDOW + 1) + 1) as usize) as i32 & !1;
            (first..=(size - WINDOW) as i32).step_by(WINDOW as usize + 1)
        };
        let rows = starts(self.tree.layout.height());
        let columns = starts(self.tree.layout.width());
        let mut corners: Vec<Corner> =
            rows.flat_map(|row| columns.clone().map(move |column| [row, column])).collect();
        self.random.shuffle(&mut corners);
        corners
    }

    /// Tries to make one window need `level`. Returns false if the window is blocked, which means that its tiles
    /// cannot be joined without leaving it.
    fn harden_window(
        &mut self,
        window: Layout,
        [row, column]: Corner,
        level: Level,
    ) -> Result<bool, Ungraded> {
        let places: Vec<Option<usize>> = self.tree.layout.cut_out(window, row, column).collect();
        let is_rim_or_hole = |index: usize| {
            window.polygon(index).directions().any(|side| window.neighbour(index, side).is_none())
                || places[index].is_none_or(|cell| self.tree.tiles[cell] == Tile::HOLE)
        };
        // The largest connected group of tiles inside the window's border. `inner` has each tile's index in the
        // window and on the board.
        let group = TileMask::new(window, is_rim_or_hole)
            .pieces()
            .into_iter()
            .max_by_key(Vec::len)
            .unwrap_or_default();
        let inner: Vec<(usize, usize)> =
            group.into_iter().filter_map(|index| Some((index, places[index]?))).collect();
        let mut cells: Vec<usize> = inner.iter().map(|&(_, cell)| cell).collect();
        cells.sort_unstable();
        self.remove_walls(&cells);
        if cells.len() < 2 || !self.connect(&cells) {
            self.meter.charge(1)?;
            return Ok(false);
        }
        let walled = self.small_puzzle(window, &inner).map_err(|_| Ungraded::Unsolvable)?;
        let mut tree = Tree::of(window, walled.tiles().to_vec());
        tree.mix = self.tree.mix;
        let deducer = Deducer::new(window);
        let mut small =
            Repairer { tree, deducer, walls: Some(walled), random: self.random, meter: self.meter };
        if small.hill_climb(level)? {
            inner.iter().for_each(|&(index, cell)| self.tree.tiles[cell] = small.tree.tiles[index]);
            self.tree.mix = small.tree.mix;
            self.tree.update_parents(&cells);
        }
        Ok(true)
    }

    /// The connected `inner` cells as a board of their own. Each pipe that leaves them leads to a separate subtree,
    /// which is replaced by an end tile, walled in so that it has only one rotation.
    fn small_puzzle(&self, window: Layout, inner: &[(usize, usize)]) -> Result<Board, BoardError> {
        let mut tiles = vec![Tile::HOLE; window.area()];
        inner.iter().for_each(|&(index, cell)| tiles[index] = self.tree.tiles[cell]);
        let outer: Vec<usize> = (0..window.area()).filter(|&index| tiles[index] == Tile::HOLE).collect();
        for &(index, _) in inner {
            for side in tiles[index].sides() {
                let end = window.neighbour(index, side).filter(|other| outer.binary_search(other).is_ok());
                end.into_iter().for_each(|end| tiles[end] = Tile::HOLE.with(window.lattice().opposite(side)));
            }
        }
        let mut board = Board::new(window, tiles.clone())?;
        for index in outer {
            let mut unused = window.polygon(index).directions().filter(|&side| !tiles[index].has(side));
            unused.try_for_each(|side| board.add_wall(window.cell(index), side))?;
        }
        Ok(board)
    }

    /// Swaps edges until these cells, which must be sorted, are connected by pipes among themselves. Returns false
    /// if crosses prevent that.
    fn connect(&mut self, cells: &[usize]) -> bool {
        let inside = |tree: &Tree, edge: Edge| {
            [edge, tree.across(edge)].iter().all(|end| cells.binary_search(&end.cell).is_ok())
        };
        let sides = |&cell: &usize| {
            self.tree.adjacency.inner_sides(cell).sides().map(move |side| Edge { cell, side })
        };
        let mut edges: Vec<Edge> = cells.iter().flat_map(sides).collect();
        edges.retain(|&edge| inside(&self.tree, edge));
        self.random.shuffle(&mut edges);
        let joined = |tree: &Tree| {
            edges.iter().filter(|edge| tree.tiles[edge.cell].has(edge.side)).count() == 2 * (cells.len() - 1)
        };
        for &unused in &edges {
            if !joined(&self.tree)
                && self.tree.is_unused(unused, None)
                && let Some(length) = self.tree.trace_cycle(unused, usize::MAX)
                && let Some(nth) = (0..length).find(|&nth| !inside(&self.tree, self.tree.cycle_edge(nth)))
            {
                self.tree.swap(unused, nth);
            }
        }
        joined(&self.tree)
    }
}
