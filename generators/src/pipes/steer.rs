//! Makes a board need the reasoning of one level, in several places.
//!
//! A window is cut out as a small puzzle of its own, and changed swap by swap until it needs the level.
//! That puzzle takes all that is outside the window as solved, so back in the board, where less is
//! known, it is at least as hard.

use pipsmith_puzzles::pipes::{Board, Layout, Tile};
use pipsmith_puzzles::{Cell, Level};
use pipsmith_solvers::pipes::{self, Deducer};
use pipsmith_solvers::{Grade, Ungraded};

use super::repair::Workshop;
use super::tree::{Edge, Tree};

/// The side of a window with its rim. Narrower boards are changed whole.
const WINDOW: u32 = 9;
/// Swaps tried in one window before giving up on it.
const SWAPS_PER_CLIMB: u32 = 4000;

/// How many times a board should need the rules of its level.
fn uses_wanted(layout: Layout, level: Level) -> u64 {
    let side = layout.width().min(layout.height());
    (side / if level == Level::Expert { 10 } else { 7 }).max(1).into()
}

impl Workshop<'_> {
    /// Ends when the rules of `level` finish the board and are needed often enough.
    pub fn steer(&mut self, level: Level) -> Result<Grade, Ungraded> {
        let layout = self.tree.layout;
        let mut corners = Vec::new();
        let wanted = uses_wanted(layout, level);
        loop {
            self.repair(level)?;
            let board = Board::new(layout, self.tree.tiles.clone()).map_err(|_| Ungraded::Unsolvable)?;
            let grade = pipes::grade(&board, self.meter.share(u64::MAX))?;
            let uses: u64 =
                grade.rules.iter().filter(|(rule, _)| rule.level() == level).map(|(_, uses)| uses).sum();
            if grade.level == level && (uses >= wanted || level == Level::Easy) {
                return Ok(grade);
            }
            if layout.width().min(layout.height()) <= WINDOW {
                self.climb(level)?;
                continue;
            }
            for _ in uses.min(wanted - 1)..wanted {
                if corners.is_empty() {
                    corners = self.window_corners();
                }
                corners.pop().map_or(Ok(()), |corner| self.harden_window(corner, level))?;
            }
        }
    }

    /// Windows that do not overlap, in random order. They start on even rows, as hexagons need.
    fn window_corners(&mut self) -> Vec<Cell> {
        let mut starts = |size: u32| {
            let first = self.random.below((size % (WINDOW + 1) + 1) as usize) as u32 & !1;
            (first..=size - WINDOW).step_by(WINDOW as usize + 1)
        };
        let (rows, columns) = (starts(self.tree.layout.height()), starts(self.tree.layout.width()));
        let mut corners: Vec<Cell> =
            rows.flat_map(|row| columns.clone().map(move |column| Cell::new(row, column))).collect();
        self.random.shuffle(&mut corners);
        corners
    }

    fn harden_window(&mut self, corner: Cell, level: Level) -> Result<(), Ungraded> {
        let layout = self.tree.layout;
        let grid = self.tree.layout.grid();
        let window = Layout::new(grid, WINDOW, WINDOW, false).map_err(|_| Ungraded::Unsolvable)?;
        let place = |index| {
            layout.index(Cell::new(
                corner.row + window.cell(index).row,
                corner.column + window.cell(index).column,
            ))
        };
        let places: Vec<usize> = (0..window.area()).filter_map(place).collect();
        let is_inner = |index: &usize| grid.directions().all(|side| window.neighbour(*index, side).is_some());
        let (inner, rim): (Vec<usize>, Vec<usize>) = (0..window.area()).partition(is_inner);
        let cells: Vec<usize> = inner.iter().map(|&index| places[index]).collect();
        if !self.connect(&cells) {
            return self.meter.charge(1).map_err(Ungraded::from);
        }

        // Each pipe that leaves the inner cells now leads to a subtree of its own. An end stands for it,
        // walled in so that it has one way to lie.
        let mut tiles = vec![Tile::HOLE; window.area()];
        for &index in &inner {
            tiles[index] = self.tree.tiles[places[index]];
            for side in tiles[index].sides() {
                let end = window.neighbour(index, side).filter(|other| !is_inner(other));
                end.into_iter().for_each(|end| tiles[end] = Tile::HOLE.with(side.opposite(grid)));
            }
        }
        let mut walled = Board::new(window, tiles.clone()).map_err(|_| Ungraded::Unsolvable)?;
        for (&index, side) in rim.iter().flat_map(|index| grid.directions().map(move |side| (index, side))) {
            if !tiles[index].has(side) {
                walled.add_wall(window.cell(index), side).map_err(|_| Ungraded::Unsolvable)?;
            }
        }
        let tree = Tree::of(window, tiles);
        let deducer = Deducer::new(window);
        let mut small =
            Workshop { tree, deducer, walls: Some(&walled), random: self.random, meter: self.meter };
        if small.climb(level)? {
            inner.iter().for_each(|&index| self.tree.tiles[places[index]] = small.tree.tiles[index]);
            self.tree.rehang(&cells);
        }
        Ok(())
    }

    /// Swaps edges so that these cells, in rising order, are joined without leaving them. If crosses
    /// prevent that, returns false.
    fn connect(&mut self, cells: &[usize]) -> bool {
        let inside = |tree: &Tree, edge: Edge| {
            [edge, tree.across(edge)].iter().all(|end| cells.binary_search(&end.cell).is_ok())
        };
        let grid = self.tree.layout.grid();
        let mut edges: Vec<Edge> =
            cells.iter().flat_map(|&cell| grid.directions().map(move |side| Edge { cell, side })).collect();
        edges.retain(|&edge| inside(&self.tree, edge));
        self.random.shuffle(&mut edges);
        let joined = |tree: &Tree| {
            edges.iter().filter(|edge| tree.tiles[edge.cell].has(edge.side)).count() == 2 * (cells.len() - 1)
        };
        for &spare in &edges {
            if !joined(&self.tree)
                && self.tree.is_spare(spare, None)
                && let Some(length) = self.tree.trace_cycle(spare, usize::MAX)
                && let Some(nth) = (0..length).find(|&nth| !inside(&self.tree, self.tree.cycle_edge(nth)))
            {
                self.tree.swap(spare, nth);
            }
        }
        joined(&self.tree)
    }

    /// Keeps each swap that makes the board no easier. Returns whether it came to need exactly `level`.
    fn climb(&mut self, level: Level) -> Result<bool, Ungraded> {
        let mut bar = i64::MIN;
        let mut tangle = Vec::new();
        for _ in 0..SWAPS_PER_CLIMB {
            // Swaps where the easy rules stall are the likeliest to matter.
            let near = if self.random.percent(55) { self.random.pick(&tangle) } else { None };
            let cell =
                near.map_or_else(|| self.random.below(self.tree.tiles.len()), |cell: u32| cell as usize);
            let spare = Edge { cell, side: self.random_side() };
            self.meter.charge(1)?;
            let Some(length) = self
                .tree
                .is_spare(spare, self.walls)
                .then(|| self.tree.trace_cycle(spare, usize::MAX))
                .flatten()
            else {
                continue;
            };
            let nth = self.random.below(length);
            let removed = self.tree.cycle_edge(nth);
            if !self.tree.swap(spare, nth) {
                continue;
            }
            self.deduce(Level::Easy)?;
            let stalled = self.deducer.open_cells().to_vec();
            let mut open = [0; 4];
            for &stage in Level::ALL.iter().filter(|&&stage| stage <= level) {
                self.deducer.continue_to(stage, &self.tree.tiles, self.meter)?;
                open[stage as usize] = self.deducer.open_cells().len() as i64;
            }
            let top = level as usize;
            if open[top] == 0 && open[..top].iter().all(|&open| open > 0) {
                return Ok(true);
            }
            // A cell counts for more the more levels leave it open. Ambiguous ones count a little too:
            // an ambiguity whose other way comes to close a loop is just what a long what-if needs.
            let points = open[..top].iter().zip([1, 2, 8]).map(|(open, weight)| open * weight).sum::<i64>()
                - 6 * open[top];
            if points >= bar {
                bar = points;
                tangle = stalled;
            } else {
                self.tree.unswap(spare, removed);
                // The bar sinks with each refusal, so that the climb does not stay on a low peak.
                bar -= 1;
            }
        }
        Ok(false)
    }
}
