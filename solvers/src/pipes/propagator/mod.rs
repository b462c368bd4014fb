//! The one Pipes propagator: each cell's domain, and the edge rule that narrows it.

mod conflict;
mod handover;
mod loading;
mod survivors;
mod trail;

use pipsmith_puzzles::pipes::{Adjacency, Layout, Tile};

pub(super) use self::conflict::{Conflict, Halt};
pub(super) use self::trail::Mark;
use super::codes::{Codes, Ways};
use super::domain::Domain;
use super::networks::{Joined, Networks};
use crate::{Rule, Rules};

#[derive(Clone, Copy, Default)]
struct Node<P> {
    domain: P,
    /// The sides on which it is not yet decided whether a pipe crosses.
    open: u8,
}

pub(super) struct Propagator<C: Codes> {
    pub layout: Layout,
    pub adjacency: Adjacency,
    pub networks: Networks,
    pub rules: Rules,
    nodes: Vec<Node<C::Packed>>,
    /// Cells whose domain shrank, and whose neighbours have not heard yet.
    pending: Vec<u32>,
    round: Vec<(u32, Ways<C>)>,
    undo_log: Vec<(u32, Node<C::Packed>)>,
    logging: bool,
    /// For each cell, the tiles known to survive a what-if. Empty until what-ifs are first tried.
    survivors: Vec<C::Packed>,
    /// Whether cells may take any shape. An undecided one then counts as having the most ends it could.
    shapes_unknown: bool,
}

impl<C: Codes> Propagator<C> {
    #[inline]
    pub fn domain(&self, cell: usize) -> Ways<C> {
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
    fn store<const PLAIN: bool>(&mut self, cell: usize, domain: Ways<C>, open: u8) {
        let old = std::mem::replace(&mut self.nodes[cell], Node { domain: C::pack(domain), open });
        if !PLAIN && self.logging {
            self.undo_log.push((cell as u32, old));
        }
    }

    /// Keeps only `allowed` for a cell, and closes the sides in `shut`. Neighbours hear of it later.
    #[inline]
    pub fn restrict(&mut self, cell: usize, allowed: Ways<C>, shut: u8) -> Result<(), Conflict> {
        self.restrict_as::<false>(cell, allowed, shut)
    }

    /// Here and below, `PLAIN` promises that shapes are known and nothing is being logged, which holds
    /// for nearly all work on a large board. It only leaves out the tests for those cases.
    #[inline(always)]
    fn restrict_as<const PLAIN: bool>(
        &mut self,
        cell: usize,
        allowed: Ways<C>,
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
            let unused = self.most_ends(cell) - after.first().degree();
            let joined = self.networks.drop_ends(cell, unused, self.logging);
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
    fn spread<const PLAIN: bool>(&mut self, cell: usize, domain: Ways<C>) -> Result<(), Conflict> {
        let sides = C::sides(domain);
        let open = self.nodes[cell].open;
        let decided = sides.agreed(open);
        if decided == 0 {
            return Ok(());
        }
        self.store::<PLAIN>(cell, self.domain(cell), open ^ decided);
        let step = self.adjacency.steps(cell);
        for side in Tile::new(decided).sides() {
            let other = step(side);
            let back = self.adjacency.opposite(side);
            let piped = Tile::new(sides.may_have).has(side);
            self.restrict_as::<PLAIN>(other, C::facing(back, piped), 1 << back.index())?;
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
            let mut speakers = [0; STRETCH];
            let mut count = 0;
            for (cell, node) in (first..).zip(self.nodes[first..].iter().take(STRETCH)) {
                let domain: Ways<C> = Domain(node.domain.into());
                if domain.is_empty() {
                    return Err(Conflict::NoFit(cell as u32));
                }
                speakers[count % STRETCH] = cell as u32;
                count += usize::from(C::sides(domain).agreed(node.open) != 0);
            }
            self.pending.clear();
            self.pending.extend(speakers[..count].iter().rev());
            self.propagate()?;
        }
        Ok(())
    }

    /// Keeps only `allowed` for a cell, and propagates.
    pub fn narrow(&mut self, cell: usize, allowed: Ways<C>) -> Result<(), Conflict> {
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
}
