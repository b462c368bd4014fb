//! The one Pipes propagator: domains, the edge rule, and an undo log.

use pipsmith_puzzles::pipes::{Adjacency, Board, Layout, Tile};

use super::lattice::{Domain, Lattice};
use super::networks::{Joined, Networks, NetworksMark};
use crate::{OutOfBudget, Rule, Rules};

/// How a line of reasoning failed, and at which cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Conflict {
    NoFit(u32),
    Loop(u32),
    Island(u32),
}

/// Why deduction ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Conflict(Conflict),
    OutOfBudget,
}

impl From<Conflict> for Halt {
    fn from(conflict: Conflict) -> Self {
        Self::Conflict(conflict)
    }
}

impl From<OutOfBudget> for Halt {
    fn from(_: OutOfBudget) -> Self {
        Self::OutOfBudget
    }
}

#[derive(Clone, Copy, Default)]
struct Node<P> {
    domain: P,
    /// The sides on which it is not yet decided whether a pipe crosses.
    open: u8,
}

/// A moment that the propagator can return to. Changes are logged only while one is held.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    logged: usize,
    networks: NetworksMark,
    was_logging: bool,
}

/// A cell's domain shrank.
pub(super) struct Change {
    pub cell: usize,
    pub before: Domain,
    pub after: Domain,
    /// The sides that were undecided just afterwards.
    pub open: Tile,
}

pub(super) struct Propagator<L: Lattice> {
    pub layout: Layout,
    pub adjacency: Adjacency,
    pub networks: Networks,
    pub rules: Rules,
    nodes: Vec<Node<L::Packed>>,
    /// Cells whose domain shrank, and whose neighbours have not heard yet.
    pending: Vec<u32>,
    round: Vec<(u32, Domain)>,
    undo_log: Vec<(u32, Node<L::Packed>)>,
    logging: bool,
    /// For each cell, the tiles known to survive a what-if. Empty until what-ifs are first tried.
    survivors: Vec<L::Packed>,
    /// Whether cells may take any shape. An undecided one then counts as having the most ends it could.
    shapes_unknown: bool,
}

impl<L: Lattice> Propagator<L> {
    const MOST_ENDS: u32 = L::GRID.sides() as u32 - 1;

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
        (self.logging, self.shapes_unknown) = (false, false);
    }

    #[inline]
    pub fn domain(&self, cell: usize) -> Domain {
        Domain(self.nodes[cell].domain.into())
    }

    #[inline]
    pub fn is_open(&self, cell: usize) -> bool {
        self.domain(cell).is_open()
    }

    #[inline]
    pub fn open_sides(&self, cell: usize) -> Tile {
        Tile::new(self.nodes[cell].open)
    }

    /// The pipes of a cell that are not yet joined to a neighbour.
    #[inline]
    pub fn loose_at(&self, cell: usize) -> u32 {
        (self.domain(cell).first().bits() & self.nodes[cell].open).count_ones()
    }

    /// The undecided cells, in row order.
    pub fn open_cells(&self) -> Vec<u32> {
        let mut cells = vec![0; self.nodes.len() + 1];
        let mut found = 0;
        for cell in 0..self.nodes.len() {
            cells[found] = cell as u32;
            found += usize::from(self.is_open(cell));
        }
        cells.truncate(found);
        cells.shrink_to_fit();
        cells
    }

    /// Each cell's first remaining tile: the solution, once no cell is open.
    pub fn tiles(&self) -> Vec<Tile> {
        (0..self.nodes.len()).map(|cell| self.domain(cell).first()).collect()
    }

    #[inline]
    fn store<const PLAIN: bool>(&mut self, cell: usize, domain: Domain, open: u8) {
        let old = std::mem::replace(&mut self.nodes[cell], Node { domain: L::pack(domain), open });
        if !PLAIN && self.logging {
            self.undo_log.push((cell as u32, old));
        }
    }

    /// Keeps only `allowed` for a cell, and closes the sides in `shut`. Neighbours hear of it later.
    #[inline]
    pub fn restrict(&mut self, cell: usize, allowed: Domain, shut: u8) -> Result<(), Conflict> {
        self.restrict_as::<false>(cell, allowed, shut)
    }

    /// Here and below, `PLAIN` promises that shapes are known and nothing is being logged, which holds
    /// for nearly all work on a large board. It only leaves out the tests for those cases.
    #[inline(always)]
    fn restrict_as<const PLAIN: bool>(
        &mut self,
        cell: usize,
        allowed: Domain,
        shut: u8,
    ) -> Result<(), Conflict> {
        let before = self.domain(cell);
        let after = before.and(allowed);
        self.store::<PLAIN>(cell, after, self.nodes[cell].open & !shut);
        if after == before {
            return Ok(());
        }
        if after.is_empty() {
            return Err(Conflict::NoFit(cell as u32));
        }
        self.pending.push(cell as u32);
        if !PLAIN && self.shapes_unknown && !after.is_open() {
            let joined =
                self.networks.drop_ends(cell, Self::MOST_ENDS - after.first().degree(), self.logging);
            return self.judge(joined, cell);
        }
        Ok(())
    }

    #[inline]
    fn judge(&self, joined: Joined, cell: usize) -> Result<(), Conflict> {
        match joined {
            Joined::Loop => Err(Conflict::Loop(cell as u32)),
            Joined::Sealed if self.rules.has(Rule::Island) => Err(Conflict::Island(cell as u32)),
            Joined::Sealed | Joined::Open => Ok(()),
        }
    }

    /// The edge rule: a side on which all of `domain` agrees is decided, for the neighbour too.
    #[inline(always)]
    fn spread<const PLAIN: bool>(&mut self, cell: usize, domain: Domain) -> Result<(), Conflict> {
        let (may_have, may_lack) = L::may_have_and_lack(domain);
        let open = self.nodes[cell].open;
        let decided = open & !(may_have & may_lack);
        if decided == 0 {
            return Ok(());
        }
        self.store::<PLAIN>(cell, self.domain(cell), open ^ decided);
        let step = self.adjacency.steps(cell);
        for side in Tile::new(decided).sides() {
            let (other, back, piped) = (step(side), side.opposite(L::GRID), Tile::new(may_have).has(side));
            self.restrict_as::<PLAIN>(other, L::facing(back, piped), 1 << back.index())?;
            if piped {
                let joined = self.networks.join(cell, other, !PLAIN && self.logging);
                self.judge(joined, cell)?;
            }
        }
        Ok(())
    }

    /// Runs the edge rule until nothing changes.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        if self.logging || self.shapes_unknown { self.drain::<false>() } else { self.drain::<true>() }
    }

    fn drain<const PLAIN: bool>(&mut self) -> Result<(), Conflict> {
        while let Some(cell) = self.pending.pop() {
            self.spread::<PLAIN>(cell as usize, self.domain(cell as usize))?;
        }
        Ok(())
    }

    /// Runs the edge rule over a freshly loaded board, a stretch at a time so that it stays in cache.
    pub fn propagate_all(&mut self) -> Result<(), Conflict> {
        const STRETCH: usize = 256;
        for first in (0..self.nodes.len()).step_by(STRETCH) {
            let (mut speakers, mut count) = ([0; STRETCH], 0);
            for (cell, node) in (first..).zip(self.nodes[first..].iter().take(STRETCH)) {
                let domain = Domain(node.domain.into());
                if domain.is_empty() {
                    return Err(Conflict::NoFit(cell as u32));
                }
                let (may_have, may_lack) = L::may_have_and_lack(domain);
                speakers[count % STRETCH] = cell as u32;
                count += usize::from(node.open & !(may_have & may_lack) != 0);
            }
            self.pending.clear();
            self.pending.extend(speakers[..count].iter().rev());
            self.propagate()?;
        }
        Ok(())
    }

    /// Keeps only `allowed` for a cell, and propagates.
    pub fn narrow(&mut self, cell: usize, allowed: Domain) -> Result<(), Conflict> {
        self.restrict(cell, allowed, 0)?;
        self.propagate()
    }

    /// The number of changes that neighbours have not heard of yet.
    pub fn pending_count(&self) -> usize {
        self.pending.len()
    }

    /// Makes every cell speak in the next round.
    pub fn wake_all(&mut self) {
        self.pending = (0..self.nodes.len() as u32).collect();
    }

    /// One round of the edge rule; false if there was nothing to do. Every cell speaks from the domain
    /// it had when the round began, so what a round achieves does not depend on the order of cells.
    pub fn propagate_round(&mut self) -> Result<bool, Conflict> {
        let mut round = std::mem::take(&mut self.round);
        round.clear();
        round.extend(self.pending.iter().map(|&cell| (cell, self.domain(cell as usize))));
        self.pending.clear();
        let outcome =
            round.iter().try_for_each(|&(cell, domain)| self.spread::<false>(cell as usize, domain));
        self.round = round;
        outcome.map(|()| !self.round.is_empty())
    }

    pub fn mark(&mut self) -> Mark {
        let was_logging = std::mem::replace(&mut self.logging, true);
        Mark { logged: self.undo_log.len(), networks: self.networks.mark(), was_logging }
    }

    /// Returns to a mark, and releases it.
    pub fn undo(&mut self, mark: Mark) {
        for (cell, node) in self.undo_log.drain(mark.logged..).rev() {
            self.nodes[cell as usize] = node;
        }
        self.networks.undo(mark.networks);
        self.pending.clear();
        self.logging = mark.was_logging;
    }

    pub fn survivors(&self, cell: usize) -> Domain {
        self.survivors.get(cell).map_or(Domain::EMPTY, |&tiles| Domain(tiles.into()))
    }

    pub fn forget_survivors(&mut self, cells: &[u32]) {
        self.survivors.resize(self.nodes.len(), L::Packed::default());
        cells.iter().for_each(|&cell| self.survivors[cell as usize] = L::Packed::default());
    }

    /// Counts every tile that was forced since a mark as a survivor.
    pub fn note_survivors(&mut self, mark: Mark) {
        for &(cell, _) in &self.undo_log[mark.logged..] {
            let domain = Domain(self.nodes[cell as usize].domain.into());
            if let Some(tiles) = self.survivors.get_mut(cell as usize).filter(|_| !domain.is_open()) {
                *tiles = L::pack(Domain((*tiles).into() | domain.0));
            }
        }
    }

    /// The nodes to charge for one branch and the deduction since its mark.
    pub fn cost_since(&self, mark: Mark) -> u64 {
        1 + (self.undo_log.len() - mark.logged) as u64 / 12
    }

    /// Each shrinking of a domain since a mark, in order. The undo log doubles as the trace.
    pub fn changes_since(&mut self, mark: Mark) -> Vec<Change> {
        let (log, nodes) = (&mut self.undo_log[mark.logged..], &mut self.nodes);
        log.iter_mut().rev().for_each(|(cell, node)| std::mem::swap(&mut nodes[*cell as usize], node));
        let replayed = log.iter_mut().map(|(cell, node)| {
            let (cell, after) = (*cell as usize, *node);
            std::mem::swap(&mut nodes[cell], node);
            let (before, open) = (Domain(node.domain.into()), Tile::new(after.open));
            Change { cell, before, after: Domain(after.domain.into()), open }
        });
        replayed.filter(|change| change.before != change.after).collect()
    }
}
