//! A solved board as a rooted tree, and the edge swap that turns one tree into another.

use pipsmith_puzzles::pipes::{Adjacency, Board, Direction, Layout, Tile};
use pipsmith_solvers::pipes::banned_tile;

use super::mix::MixBalance;
use crate::Stream;

/// An edge, given by one of its cells and a side of that cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    pub cell: usize,
    pub side: Direction,
}

/// An edge swap: the edge that is added, and the edge that is removed, which is at `index` on the cycle that the
/// added edge closes.
#[derive(Clone, Copy)]
pub(super) struct Swap {
    pub added: Edge,
    pub removed: Edge,
    pub index: usize,
}

/// The side of a cell that leads toward the root, in one byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Parent(u8);

impl Parent {
    pub const NONE: Self = Self(u8::MAX);

    #[inline]
    pub fn across(side: Direction) -> Self {
        Self(side.as_usize() as u8)
    }

    /// The side that leads to the parent. The cell must not be the root.
    #[inline]
    pub fn side(self) -> Direction {
        Direction::new(self.0)
    }
}

#[derive(Clone)]
pub(super) struct Tree {
    pub layout: Layout,
    pub adjacency: Adjacency,
    pub tiles: Vec<Tile>,
    pub parent: Vec<Parent>,
    /// If the tree has a mix of tiles to keep, how far it is from that mix.
    pub mix: Option<MixBalance>,
    /// Scratch for [`Tree::trace_cycle`]: all false between calls.
    visited: Vec<bool>,
    /// The last cycle that was traced: for each end of its new edge, the path up to but not including the common
    /// ancestor.
    paths: [Vec<u32>; 2],
}

/// Extends a path by one step toward the root. Returns the new cell if the other path has already visited it.
#[inline(always)]
fn step_toward_root(
    path: &mut Vec<u32>,
    tip: &mut usize,
    parents: &[Parent],
    adjacency: &Adjacency,
    visited: &mut [bool],
) -> Option<u32> {
    if parents[*tip] != Parent::NONE {
        *tip = adjacency.step(*tip, parents[*tip].side());
        if std::mem::replace(&mut visited[*tip], true) {
            return Some(*tip as u32);
        }
        path.push(*tip as u32);
    }
    None
}

impl Tree {
    /// A board with no pipes yet.
    pub fn empty(layout: Layout) -> Self {
        let area = layout.area();
        let tiles = vec![Tile::HOLE; area];
        let parent = vec![Parent::NONE; area];
        Self {
            layout,
            adjacency: Adjacency::new(layout),
            tiles,
            parent,
            mix: None,
            visited: vec![false; area],
            paths: Default::default(),
        }
    }

    /// The tree that these solved tiles form.
    pub fn of(layout: Layout, tiles: Vec<Tile>) -> Self {
        let mut tree = Self { tiles, ..Self::empty(layout) };
        let root = tree.tiles.iter().position(|&tile| tile != Tile::HOLE);
        tree.set_parents_below(root, |_| true);
        tree
    }

    /// Sets the parent of each cell below `top`, descending only through cells for which `within` is true.
    fn set_parents_below(&mut self, top: Option<usize>, within: impl Fn(usize) -> bool) {
        let mut pending = Vec::from_iter(top);
        while let Some(cell) = pending.pop() {
            let parent = self.parent[cell];
            for side in self.tiles[cell].sides().filter(|&side| Parent::across(side) != parent) {
                let child = self.across(Edge { cell, side });
                self.parent[child.cell] = Parent::across(child.side);
                pending.extend(within(child.cell).then_some(child.cell));
            }
        }
    }

    /// Updates the parents after the pipes among some connected cells, which must be sorted, were replaced.
    pub fn update_parents(&mut self, cells: &[usize]) {
        let within = |cell| cells.binary_search(&cell).is_ok();
        let is_top = |&cell: &usize| {
            self.parent[cell] == Parent::NONE || !within(self.adjacency.step(cell, self.parent[cell].side()))
        };
        self.set_parents_below(cells.iter().copied().find(is_top), within);
    }

    /// The cells that are not holes.
    pub fn tile_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.tiles.len()).filter(|&cell| self.tiles[cell] != Tile::HOLE)
    }

    /// The same edge, given by its other cell.
    #[inline]
    pub fn across(&self, Edge { cell, side }: Edge) -> Edge {
        Edge { cell: self.adjacency.step(cell, side), side: self.adjacency.opposite(side) }
    }

    /// Whether this tile on this cell would be fully connected, other than on a triangle.
    #[inline]
    pub fn is_cross(&self, cell: usize, tile: Tile) -> bool {
        banned_tile(self.adjacency.polygon(cell)) == Some(tile)
    }

    pub fn random_side(&self, cell: usize, random: &mut Stream) -> Direction {
        let polygon = self.adjacency.polygon(cell);
        let index = random.below(polygon.side_count().into());
        // If the sides are numbered without gaps, this avoids a loop whose exit would be mispredicted.
        if polygon.full().code().wrapping_add(1) & polygon.full().code() == 0 {
            return Direction::new(index as u8);
        }
        polygon.directions().nth(index).unwrap_or(Direction::EAST)
    }

    /// Draws an unused edge `steps` random steps from a cell, and traces its cycle. Returns the edge and the
    /// cycle's length.
    pub fn cycle_near(
        &mut self,
        cell: usize,
        steps: usize,
        walls: Option<&Board>,
        random: &mut Stream,
    ) -> Option<(Edge, usize)> {
        let unused = self.unused_edge_near(cell, steps, walls, random)?;
        Some((unused, self.trace_cycle(unused, usize::MAX)?))
    }

    /// Draws an edge `steps` random steps from a cell. `None` if that edge is not [unused](Self::is_unused).
    pub fn unused_edge_near(
        &self,
        mut cell: usize,
        steps: usize,
        walls: Option<&Board>,
        random: &mut Stream,
    ) -> Option<Edge> {
        for _ in 0..steps {
            cell = self.adjacency.step(cell, self.random_side(cell, random));
        }
        let unused = Edge { cell, side: self.random_side(cell, random) };
        self.is_unused(unused, walls).then_some(unused)
    }

    /// Every unused edge, each listed once.
    pub fn unused_edges(&self, walls: Option<&Board>) -> Vec<Edge> {
        let sides = |cell| self.adjacency.inner_sides(cell).sides().map(move |side| Edge { cell, side });
        let edges = (0..self.tiles.len()).flat_map(sides);
        edges.filter(|&edge| self.across(edge).cell > edge.cell && self.is_unused(edge, walls)).collect()
    }

    #[inline]
    pub fn toggle(&mut self, edge: Edge) {
        for Edge { cell, side } in [edge, self.across(edge)] {
            let old = self.tiles[cell];
            self.tiles[cell] = Tile::new(old.code() ^ 1 << side.as_usize());
            if let Some(mix) = &mut self.mix {
                mix.replace_tile(self.adjacency.polygon(cell), old, self.tiles[cell]);
            }
        }
    }

    #[inline]
    pub fn mix_distance(&self) -> usize {
        self.mix.map_or(0, MixBalance::distance)
    }

    /// Tries to move one pipe of a cell to another side.
    pub fn swap_at_random(&mut self, cell: usize, random: &mut Stream) {
        /// Longer cycles are skipped, so that a swap takes no longer on a large board.
        const LONGEST_CYCLE: usize = 256;
        if let Some(unused) = self.unused_edge_near(cell, 0, None, random)
            && let Some(length) = self.trace_cycle(unused, LONGEST_CYCLE)
        {
            let index = if random.percent(50) { 0 } else { random.below(length) };
            self.swap(unused, index);
        }
    }

    /// Whether a pipe could be added here: the edge joins two tiles, and has no pipe and no wall.
    #[inline]
    pub fn is_unused(&self, edge: Edge, walls: Option<&Board>) -> bool {
        let other = self.across(edge).cell;
        let walled = walls.is_some_and(|board| board.walls_at(edge.cell).has(edge.side));
        other != edge.cell
            && !self.tiles[edge.cell].has(edge.side)
            && !walled
            && [edge.cell, other].iter().all(|&c| self.tiles[c] != Tile::HOLE)
    }

    /// Finds the cycle that an unused edge would close, and returns how many tree edges it has, or `None` if that
    /// is more than `longest`. The two ends step toward the root in turn, so the cost is proportional to the
    /// cycle's length.
    pub fn trace_cycle(&mut self, unused: Edge, longest: usize) -> Option<usize> {
        let mut tips = [unused.cell, self.across(unused).cell];
        for (path, tip) in self.paths.iter_mut().zip(tips) {
            path.clear();
            path.push(tip as u32);
            self.visited[tip] = true;
        }
        let Self { paths: [first_path, second_path], parent, adjacency, visited, .. } = self;
        let [first_tip, second_tip] = &mut tips;
        let mut meeting = None;
        for _ in 0..longest {
            meeting = step_toward_root(first_path, first_tip, parent, adjacency, visited)
                .or_else(|| step_toward_root(second_path, second_tip, parent, adjacency, visited));
            if meeting.is_some() {
                break;
            }
        }
        for path in &mut self.paths {
            path.iter().for_each(|&cell| self.visited[cell as usize] = false);
            path.truncate(path.iter().position(|&cell| Some(cell) == meeting).unwrap_or(path.len()));
        }
        meeting.map(|_| self.paths[0].len() + self.paths[1].len()).filter(|&length| length <= longest)
    }

    /// Which of the two paths holds the cycle's edge at `index`, and the position on that path. The cycle is
    /// numbered from the unused edge's own cell.
    fn locate_on_cycle(&self, index: usize) -> (usize, usize) {
        let (first, second) = (self.paths[0].len(), self.paths[1].len());
        if index < first { (0, index) } else { (1, first + second - 1 - index) }
    }

    /// The tree edge at `index` on the cycle that was just traced.
    pub fn cycle_edge(&self, index: usize) -> Edge {
        let (path, position) = self.locate_on_cycle(index);
        let cell = self.paths[path][position] as usize;
        Edge { cell, side: self.parent[cell].side() }
    }

    /// Adds the unused edge whose cycle was just traced, and removes the cycle's edge at `index`, which leaves a
    /// tree. Does nothing, and returns false, if that would make a cross, or take the tree further from its mix.
    pub fn swap(&mut self, unused: Edge, index: usize) -> bool {
        let removed = self.cycle_edge(index);
        let ends = [unused, self.across(unused)];
        let mix_distance = self.mix_distance();
        self.toggle(unused);
        self.toggle(removed);
        if ends.iter().any(|end| self.is_cross(end.cell, self.tiles[end.cell]))
            || self.mix_distance() > mix_distance
        {
            self.toggle(unused);
            self.toggle(removed);
            return false;
        }
        self.reverse_parents(ends, index);
        true
    }

    /// Reverses the parents on the path between the removed edge and the added edge, because those cells now reach
    /// the root through the added edge.
    fn reverse_parents(&mut self, ends: [Edge; 2], index: usize) {
        let (path, position) = self.locate_on_cycle(index);
        let mut side = ends[path].side;
        for &cell in &self.paths[path][..=position] {
            let old = std::mem::replace(&mut self.parent[cell as usize], Parent::across(side));
            side = self.adjacency.opposite(old.side());
        }
    }

    /// Moves the only pipe of an end tile to an unused edge. No cycle needs to be traced for that.
    #[inline]
    pub fn move_end_pipe(&mut self, unused: Edge) {
        let old =
            Edge { side: Direction::new(self.tiles[unused.cell].code().trailing_zeros() as u8), ..unused };
        if self.parent[unused.cell] == Parent::NONE {
            let new_root = self.across(old).cell;
            self.parent[new_root] = Parent::NONE;
        }
        self.parent[unused.cell] = Parent::across(unused.side);
        self.toggle(old);
        self.toggle(unused);
    }

    /// Undoes any earlier swap, if all the swaps since have been undone.
    pub fn reverse_swap(&mut self, Swap { added, removed, .. }: Swap) {
        let is_added = |edge: Edge, tree: &Self| edge == added || tree.across(edge) == added;
        let length = self.trace_cycle(removed, usize::MAX).unwrap_or(0);
        if let Some(index) = (0..length).find(|&index| is_added(self.cycle_edge(index), self)) {
            self.swap(removed, index);
        }
    }

    /// Undoes the last swap. No other cycle may have been traced since.
    pub fn undo_swap(&mut self, Swap { added, removed, index }: Swap) {
        let (path, position) = self.locate_on_cycle(index);
        let mut side = removed.side;
        for &cell in self.paths[path][..=position].iter().rev() {
            let turned = std::mem::replace(&mut self.parent[cell as usize], Parent::across(side));
            side = self.adjacency.opposite(turned.side());
        }
        self.toggle(removed);
        self.toggle(added);
    }
}
