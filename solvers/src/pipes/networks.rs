//! The networks that decided pipes form: a disjoint-set forest that can be rolled back.

use std::hint::select_unpredictable;

#[derive(Clone, Copy)]
struct Member {
    /// The parent; at a root, the negated size of the network.
    link: i32,
    /// At a root: the pipe ends of the network's tiles that are not yet joined.
    loose: u32,
}

/// Union by size keeps trees shallow without path compression, so undoing a join restores two entries.
#[derive(Default)]
pub(super) struct Networks {
    members: Vec<Member>,
    count: usize,
    undo_log: Vec<(u32, Member)>,
}

/// A state that [`Networks`] can return to.
#[derive(Clone, Copy)]
pub(super) struct NetworksMark {
    logged: usize,
    count: usize,
}

/// The outcome of joining two cells.
pub(super) enum Joined {
    /// Nothing is wrong: the network still has a loose end, or it is the only network.
    Unfinished,
    /// The cells were already in one network.
    Loop,
    /// A network has no loose end left, and is not the only one.
    Sealed,
}

/// The root of a cell's network. `members` starts at the cell `first`.
#[inline(always)]
fn find_root(members: &[Member], first: usize, mut cell: usize) -> usize {
    // Most cells are within two links of their root. The exact number is unpredictable, so those two
    // steps are branch-free.
    for _ in 0..2 {
        let link = members[cell - first].link;
        cell = select_unpredictable(link < 0, cell, link as usize);
    }
    while let Ok(parent) = usize::try_from(members[cell - first].link) {
        cell = parent;
    }
    cell
}

impl Networks {
    /// Makes each cell a network of its own, with the given number of loose ends. Cells with no ends are
    /// holes.
    pub fn reset(&mut self, loose_ends: impl Iterator<Item = u32>) {
        self.members.clear();
        self.members.extend(loose_ends.map(|loose| Member { link: -1, loose }));
        self.count = self.members.iter().filter(|member| member.loose > 0).count();
        self.undo_log.clear();
    }

    /// Removes all networks, and cuts the cells into strips of `length`, in each of which networks can be built
    /// separately. Only the cells that are then added may be asked about. [`Self::finish_building`] must follow.
    pub fn builders(
        &mut self,
        cells: usize,
        length: usize,
    ) -> impl ExactSizeIterator<Item = NetworkBuilder<'_>> {
        self.members.resize(cells, Member { link: -1, loose: 0 });
        self.undo_log.clear();
        let builder = move |(nth, members)| NetworkBuilder { first: nth * length, members, count: 0 };
        self.members.chunks_mut(length).enumerate().map(builder)
    }

    /// Takes the number of networks that were built in all the strips, and joins the two cells of each pipe
    /// that crosses between strips. Fails with a cell of a loop.
    pub fn finish_building(&mut self, count: usize, crossings: &[[usize; 2]]) -> Result<(), usize> {
        let mut whole = NetworkBuilder { first: 0, members: &mut self.members, count };
        crossings.iter().try_for_each(|&[a, b]| whole.join(a, b))?;
        self.count = whole.count;
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn root(&self, cell: usize) -> usize {
        find_root(&self.members, 0, cell)
    }

    #[inline]
    pub fn loose(&self, root: usize) -> u32 {
        self.members[root].loose
    }

    /// Joins the networks of two cells by a pipe, which uses a loose end of each. With `log`, the join can be
    /// undone.
    #[inline(always)]
    pub fn join(&mut self, a: usize, b: usize, log: bool) -> Joined {
        let (a, b) = (self.root(a), self.root(b));
        if a == b {
            return Joined::Loop;
        }
        let (first, second) = (self.members[a], self.members[b]);
        if log {
            self.undo_log.extend([(a as u32, first), (b as u32, second)]);
        }
        let (root, child) = select_unpredictable(first.link <= second.link, (a, b), (b, a));
        let loose = first.loose + second.loose - 2;
        self.members[child].link = root as i32;
        self.members[root] = Member { link: first.link + second.link, loose };
        self.count -= 1;
        self.state(loose)
    }

    /// Takes away ends that a cell of unknown shape turned out not to have.
    pub fn drop_ends(&mut self, cell: usize, ends: u32, log: bool) -> Joined {
        let root = self.root(cell);
        if log {
            self.undo_log.push((root as u32, self.members[root]));
        }
        self.members[root].loose -= ends;
        self.state(self.members[root].loose)
    }

    #[inline]
    fn state(&self, loose: u32) -> Joined {
        if loose == 0 && self.count > 1 { Joined::Sealed } else { Joined::Unfinished }
    }

    pub fn mark(&self) -> NetworksMark {
        NetworksMark { logged: self.undo_log.len(), count: self.count }
    }

    pub fn undo(&mut self, mark: NetworksMark) {
        for (cell, member) in self.undo_log.drain(mark.logged..).rev() {
            self.members[cell as usize] = member;
        }
        self.count = mark.count;
    }
}

/// Builds the networks of a strip of cells from pipes that are already decided. Those pipes are never counted as
/// loose ends, and nothing can be undone.
pub(super) struct NetworkBuilder<'a> {
    first: usize,
    members: &'a mut [Member],
    /// The number of networks so far.
    pub count: usize,
}

impl NetworkBuilder<'_> {
    pub fn contains(&self, cell: usize) -> bool {
        (self.first..self.first + self.members.len()).contains(&cell)
    }

    /// Adds a cell to the straight line of cells that begins at `start` and has been added up to the cell before.
    /// If the two are the same, the cell begins a new network. No line may have been joined to another yet.
    #[inline(always)]
    pub fn extend_line(&mut self, start: usize, cell: usize) {
        self.members[cell - self.first].link = start as i32;
        self.members[start - self.first] = Member { link: start as i32 - cell as i32 - 1, loose: 0 };
        self.count += usize::from(start == cell);
    }

    /// Joins the networks of two cells. Fails with the first cell if that closes a loop.
    #[inline(always)]
    pub fn join(&mut self, cell: usize, other: usize) -> Result<(), usize> {
        let (a, b) = (find_root(self.members, self.first, cell), find_root(self.members, self.first, other));
        if a == b {
            return Err(cell);
        }
        let (first, second) = (self.members[a - self.first], self.members[b - self.first]);
        let (root, child) = select_unpredictable(first.link <= second.link, (a, b), (b, a));
        self.members[child - self.first].link = root as i32;
        self.members[root - self.first] =
            Member { link: first.link + second.link, loose: first.loose + second.loose };
        self.count -= 1;
        Ok(())
    }

    /// Adds a cell's loose ends to its network. The rules will often ask for its root, so it is linked straight there.
    #[inline]
    pub fn add_loose_ends(&mut self, cell: usize, ends: u32) {
        let root = find_root(self.members, self.first, cell);
        let Member { link, loose } = self.members[root - self.first];
        self.members[cell - self.first].link = root as i32;
        self.members[root - self.first] = Member { link, loose: loose + ends };
    }
}
