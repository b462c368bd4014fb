//! A solved board as a rooted tree, and the edge swap that turns one tree into another.

use pipsmith_puzzles::pipes::{Adjacency, Board, Direction, Layout, Tile};

/// An edge, named from one of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    pub cell: usize,
    pub side: Direction,
}

/// Stands in for the parent side of a root.
pub(super) const NO_PARENT: Direction = Direction::new(7);

pub(super) struct Tree {
    pub layout: Layout,
    pub adjacency: Adjacency,
    pub tiles: Vec<Tile>,
    /// The side of each cell that leads toward the root.
    pub parent: Vec<Direction>,
    /// Scratch for [`Tree::trace_cycle`]: all false between calls.
    climbed: Vec<bool>,
    /// The last cycle traced: from each end of its new edge, the cells below the common ancestor.
    arms: [Vec<u32>; 2],
}

impl Tree {
    /// A board with no pipes yet.
    pub fn bare(layout: Layout) -> Self {
        let area = layout.area();
        let tiles = vec![Tile::HOLE; area];
        let parent = vec![NO_PARENT; area];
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
            for side in self.tiles[cell].without(self.parent[cell]).sides() {
                let child = self.across(Edge { cell, side });
                self.parent[child.cell] = child.side;
                pending.extend(within(child.cell).then_some(child.cell));
            }
        }
    }

    /// Mends the parents after the pipes among some joined cells, given in rising order, were laid anew.
    pub fn rehang(&mut self, cells: &[usize]) {
        let within = |cell| cells.binary_search(&cell).is_ok();
        let is_top = |&cell: &usize| {
            self.parent[cell] == NO_PARENT || !within(self.adjacency.step(cell, self.parent[cell]))
        };
        self.hang_from(cells.iter().copied().find(is_top), within);
    }

    /// The same edge, named from its other cell.
    #[inline]
    pub fn across(&self, Edge { cell, side }: Edge) -> Edge {
        Edge { cell: self.adjacency.step(cell, side), side: side.opposite(self.layout.grid()) }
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
        let mut meeting = None;
        'climb: for _ in 0..longest {
            for (arm, tip) in self.arms.iter_mut().zip(&mut tips) {
                if self.parent[*tip] != NO_PARENT {
                    *tip = self.adjacency.step(*tip, self.parent[*tip]);
                    if std::mem::replace(&mut self.climbed[*tip], true) {
                        meeting = Some(*tip as u32);
                        break 'climb;
                    }
                    arm.push(*tip as u32);
                }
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
        Edge { cell, side: self.parent[cell] }
    }

    /// Adds the spare edge whose cycle was just traced and removes the cycle's `nth` edge, which leaves
    /// a tree. Does nothing, and returns false, if that would make a fully connected tile.
    pub fn swap(&mut self, spare: Edge, nth: usize) -> bool {
        let removed = self.cycle_edge(nth);
        let ends = [spare, self.across(spare)];
        self.toggle(spare);
        self.toggle(removed);
        if ends.iter().any(|end| self.tiles[end.cell] == Tile::full(self.layout.grid())) {
            self.toggle(spare);
            self.toggle(removed);
            return false;
        }
        // The cells below the removed edge now hang from the new one, so their parents turn round.
        let (arm, position) = self.on_arm(nth);
        let mut side = ends[arm].side;
        for &cell in &self.arms[arm][..=position] {
            side = std::mem::replace(&mut self.parent[cell as usize], side).opposite(self.layout.grid());
        }
        true
    }

    /// Moves the one pipe of an end to a spare edge. Its cycle need not be traced.
    #[inline]
    pub fn swing_end(&mut self, spare: Edge) {
        let old =
            Edge { side: Direction::new(self.tiles[spare.cell].bits().trailing_zeros() as u8), ..spare };
        if self.parent[spare.cell] == NO_PARENT {
            let new_root = self.across(old).cell;
            self.parent[new_root] = NO_PARENT;
        }
        self.parent[spare.cell] = spare.side;
        self.toggle(old);
        self.toggle(spare);
    }

    /// Takes back a swap whose cycle is as it was left.
    pub fn unswap(&mut self, added: Edge, removed: Edge) {
        let length = self.trace_cycle(removed, usize::MAX).unwrap_or(0);
        let names = [added, self.across(added)];
        if let Some(nth) = (0..length).find(|&nth| names.contains(&self.cycle_edge(nth))) {
            self.swap(removed, nth);
        }
    }
}
