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

impl Networks {
    /// Makes each cell a network of its own, with the given number of loose ends. Cells with no ends are
    /// holes.
    pub fn reset(&mut self, loose_ends: impl Iterator<Item = u32>) {
        self.members.clear();
        self.members.extend(loose_ends.map(|loose| Member { link: -1, loose }));
        self.count = self.members.iter().filter(|member| member.loose > 0).count();
        self.undo_log.clear();
    }

    /// Removes all networks. Only the cells that are then inserted may be asked about.
    pub fn start_empty(&mut self, cells: usize) {
        self.members.resize(cells, Member { link: -1, loose: 0 });
        self.count = 0;
        self.undo_log.clear();
    }

    /// Makes a cell a network with this many loose ends.
    #[inline]
    pub fn insert(&mut self, cell: usize, loose: u32) {
        self.members[cell] = Member { link: -1, loose };
        self.count += usize::from(loose > 0);
    }

    /// Links a cell straight to its root. That cannot be rolled back, so no mark may be held.
    #[inline]
    pub fn compress_path(&mut self, cell: usize) {
        let root = self.root(cell);
        if root != cell {
            self.members[cell].link = root as i32;
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn root(&self, mut cell: usize) -> usize {
        // Most cells are within two links of their root. The exact number is unpredictable, so those two
        // steps are branch-free.
        for _ in 0..2 {
            let link = self.members[cell].link;
            cell = select_unpredictable(link < 0, cell, link as usize);
        }
        while let Ok(parent) = usize::try_from(self.members[cell].link) {
            cell = parent;
        }
        cell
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
