//! A solved board as a rooted tree, and the edge swap that turns one tree into another.

use pipsmith_puzzles::pipes::{Adjacency, Board, Direction, Layout, Tile};
use pipsmith_solvers::pipes::banned_tile;

use crate::Stream;

/// An edge, named from one of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    pub cell: usize,
    pub side: Direction,
}

/// An edge that was added, and the one that was removed, which was the `nth` of its cycle.
#[derive(Clone, Copy)]
pub(super) struct Swap {
    pub added: Edge,
    pub removed: Edge,
    pub nth: usize,
}

/// The side of a cell that leads toward the root, in one byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Parent(u8);

impl Parent {
    pub const NONE: Self = Self(u8::MAX);

    #[inline]
    pub fn across(side: Direction) -> Self {
        Self(side.index() as u8)
    }

    /// Of a cell that is not the root.
    #[inline]
    pub fn side(self) -> Direction {
        Direction::new(self.0)
    }
}

pub(super) struct Tree {
    pub layout: Layout,
    pub adjacency: Adjacency,
    pub tiles: Vec<Tile>,
    pub parent: Vec<Parent>,
    /// Scratch for [`Tree::trace_cycle`]: all false between calls.
    climbed: Vec<bool>,
    /// The last cycle traced: from each end of its new edge, the cells below the common ancestor.
    arms: [Vec<u32>; 2],
}

/// Takes an arm one step toward the root, and returns the cell there if the other arm has already climbed it.
#[inline(always)]
fn climb(
    arm: &mut Vec<u32>,
    tip: &mut usize,
    parents: &[Parent],
    adjacency: &Adjacency,
    climbed: &mut [bool],
) -> Option<u32> {
    if parents[*tip] != Parent::NONE {
        *tip = adjacency.step(*tip, parents[*tip].side());
        if std::mem::replace(&mut climbed[*tip], true) {
            return Some(*tip as u32);
        }
        arm.push(*tip as u32);
    }
    None
}

impl Tree {
    /// A board with no pipes yet.
    pub fn bare(layout: Layout) -> Self {
        let area = layout.area();
        let tiles = vec![Tile::HOLE; area];
        let parent = vec![Parent::NONE; area];
        Self {
            layout,
            adjacency: Adjacency::new(layout),
            tiles,
            parent,
            climbed: vec![false; area],
            arms: Default::default(),
        }
    }

    /// The tree that these solved tiles form.
    pub fn of(layout: Layout, tiles: Vec<Tile>) -> Self {
        let mut tree = Self { tiles, ..Self::bare(layout) };
        let root = tree.tiles.iter().position(|&tile| tile != Tile::HOLE);
        tree.hang_from(root, |_| true);
        tree
    }

    /// Sets the parents below `top`, as far as the cells are `within` reach.
    fn hang_from(&mut self, top: Option<usize>, within: impl Fn(usize) -> bool) {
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

    /// Mends the parents after the pipes among some joined cells, given in rising order, were laid anew.
    pub fn rehang(&mut self, cells: &[usize]) {
        let within = |cell| cells.binary_search(&cell).is_ok();
        let is_top = |&cell: &usize| {
            self.parent[cell] == Parent::NONE || !within(self.adjacency.step(cell, self.parent[cell].side()))
        };
        self.hang_from(cells.iter().copied().find(is_top), within);
    }

    /// The same edge, named from its other cell.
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
        let nth = random.below(polygon.side_count().into());
        // Where the sides are numbered with no gap, this spares a loop whose end cannot be foreseen.
        if polygon.full().bits().wrapping_add(1) & polygon.full().bits() == 0 {
            return Direction::new(nth as u8);
        }
        polygon.directions().nth(nth).unwrap_or(Direction::EAST)
    }

    /// A spare edge some random steps from a cell, with its cycle traced, and the length of that.
    pub fn cycle_near(
        &mut self,
        cell: usize,
        steps: usize,
        walls: Option<&Board>,
        random: &mut Stream,
    ) -> Option<(Edge, usize)> {
        let spare = self.spare_near(cell, steps, walls, random)?;
        Some((spare, self.trace_cycle(spare, usize::MAX)?))
    }

    /// One draw for a spare edge some random steps from a cell.
    pub fn spare_near(
        &self,
        mut cell: usize,
        steps: usize,
        walls: Option<&Board>,
        random: &mut Stream,
    ) -> Option<Edge> {
        for _ in 0..steps {
            cell = self.adjacency.step(cell, self.random_side(cell, random));
        }
        let spare = Edge { cell, side: self.random_side(cell, random) };
        self.is_spare(spare, walls).then_some(spare)
    }

    /// Every spare edge once.
    pub fn spare_edges(&self, walls: Option<&Board>) -> Vec<Edge> {
        let sides = |cell| self.adjacency.inner_sides(cell).sides().map(move |side| Edge { cell, side });
        let edges = (0..self.tiles.len()).flat_map(sides);
        edges.filter(|&edge| self.across(edge).cell > edge.cell && self.is_spare(edge, walls)).collect()
    }

    #[inline]
    pub fn toggle(&mut self, edge: Edge) {
        for Edge { cell, side } in [edge, self.across(edge)] {
            self.tiles[cell] = Tile::new(self.tiles[cell].bits() ^ 1 << side.index());
        }
    }

    /// Whether a pipe could be added here: the edge exists, is unused, and joins two tiles.
    #[inline]
    pub fn is_spare(&self, edge: Edge, walls: Option<&Board>) -> bool {
        let other = self.across(edge).cell;
        let walled = walls.is_some_and(|board| board.walls_at(edge.cell).has(edge.side));
        other != edge.cell
            && !self.tiles[edge.cell].has(edge.side)
            && !walled
            && [edge.cell, other].iter().all(|&c| self.tiles[c] != Tile::HOLE)
    }

    /// Finds the cycle that a spare edge would close, and returns how many tree edges it has; `None`
    /// if that is more than `longest`. Both ends climb in turn, so the cost is the cycle's length.
    pub fn trace_cycle(&mut self, spare: Edge, longest: usize) -> Option<usize> {
        let mut tips = [spare.cell, self.across(spare).cell];
        for (arm, tip) in self.arms.iter_mut().zip(tips) {
            arm.clear();
            arm.push(tip as u32);
            self.climbed[tip] = true;
        }
        let Self { arms: [first_arm, second_arm], parent, adjacency, climbed, .. } = self;
        let [first_tip, second_tip] = &mut tips;
        let mut meeting = None;
        for _ in 0..longest {
            meeting = climb(first_arm, first_tip, parent, adjacency, climbed)
                .or_else(|| climb(second_arm, second_tip, parent, adjacency, climbed));
            if meeting.is_some() {
                break;
            }
        }
        for arm in &mut self.arms {
            arm.iter().for_each(|&cell| self.climbed[cell as usize] = false);
            arm.truncate(arm.iter().position(|&cell| Some(cell) == meeting).unwrap_or(arm.len()));
        }
        meeting.map(|_| self.arms[0].len() + self.arms[1].len()).filter(|&length| length <= longest)
    }

    /// Which arm holds the `nth` edge of the cycle, going round from the spare edge's own cell, and where.
    fn on_arm(&self, nth: usize) -> (usize, usize) {
        let (first, second) = (self.arms[0].len(), self.arms[1].len());
        if nth < first { (0, nth) } else { (1, first + second - 1 - nth) }
    }

    /// The `nth` tree edge of the cycle just traced.
    pub fn cycle_edge(&self, nth: usize) -> Edge {
        let (arm, position) = self.on_arm(nth);
        let cell = self.arms[arm][position] as usize;
        Edge { cell, side: self.parent[cell].side() }
    }

    /// Adds the spare edge whose cycle was just traced and removes the cycle's `nth` edge, which leaves
    /// a tree. Does nothing, and returns false, if that would make a cross.
    pub fn swap(&mut self, spare: Edge, nth: usize) -> bool {
        let removed = self.cycle_edge(nth);
        let ends = [spare, self.across(spare)];
        self.toggle(spare);
        self.toggle(removed);
        if ends.iter().any(|end| self.is_cross(end.cell, self.tiles[end.cell])) {
            self.toggle(spare);
            self.toggle(removed);
            return false;
        }
        self.turn_parents(ends, nth);
        true
    }

    /// The cells below a removed edge now hang from the new one, so their parents turn round.
    fn turn_parents(&mut self, ends: [Edge; 2], nth: usize) {
        let (arm, position) = self.on_arm(nth);
        let mut side = ends[arm].side;
        for &cell in &self.arms[arm][..=position] {
            let old = std::mem::replace(&mut self.parent[cell as usize], Parent::across(side));
            side = self.adjacency.opposite(old.side());
        }
    }

    /// Moves the one pipe of an end to a spare edge. Its cycle need not be traced.
    #[inline]
    pub fn swing_end(&mut self, spare: Edge) {
        let old =
            Edge { side: Direction::new(self.tiles[spare.cell].bits().trailing_zeros() as u8), ..spare };
        if self.parent[spare.cell] == Parent::NONE {
            let new_root = self.across(old).cell;
            self.parent[new_root] = Parent::NONE;
        }
        self.parent[spare.cell] = Parent::across(spare.side);
        self.toggle(old);
        self.toggle(spare);
    }

    /// Takes back the last swap. Its cycle must be the last that was traced.
    pub fn take_back(&mut self, Swap { added, removed, nth }: Swap) {
        let (arm, position) = self.on_arm(nth);
        let mut side = removed.side;
        for &cell in self.arms[arm][..=position].iter().rev() {
            let turned = std::mem::replace(&mut self.parent[cell as usize], Parent::across(side));
            side = self.adjacency.opposite(turned.side());
        }
        self.toggle(removed);
        self.toggle(added);
    }
}
