//! The Pipes propagator: the domain of each cell, and the edge rule that narrows it. The other rules are in
//! `deduce`.

mod conflict;
mod from_planes;
mod loading;
mod survivors;
mod undo;

use pipsmith_puzzles::pipes::{Adjacency, Layout, Tile};

pub(super) use self::conflict::{Conflict, Halt};
pub(super) use self::undo::Mark;
use super::code_width::{CodeWidth, DomainOf};
use super::domain::Domain;
use super::networks::{Joined, Networks};
use crate::{Rule, Rules};

/// What is known about one cell. `P` is the packed form of a domain.
#[derive(Clone, Copy, Default)]
struct CellState<P> {
    domain: P,
    /// The sides on which it is not yet decided whether a pipe crosses.
    undecided: u8,
}

impl<P> CellState<P> {
    #[inline]
    fn loose_ends<C: CodeWidth<Packed = P>>(self) -> u32
    where
        P: Into<C::Mask>,
    {
        (Domain(self.domain.into()).first().code() & self.undecided).count_ones()
    }
}

pub(super) struct Propagator<C: CodeWidth> {
    pub layout: Layout,
    pub adjacency: Adjacency,
    pub networks: Networks,
    pub rules: Rules,
    states: Vec<CellState<C::Packed>>,
    /// The queue of cells whose domain shrank, and to which the edge rule has not been applied since.
    pending: Vec<u32>,
    /// A buffer for [`Self::propagate_round`], kept to save allocations.
    round: Vec<(u32, DomainOf<C>)>,
    undo_log: Vec<(u32, CellState<C::Packed>)>,
    /// Whether a mark is held, so that changes must go into the undo log.
    logging: bool,
    /// For each cell, the tiles known to survive a what-if. Empty until what-ifs are first tried.
    survivors: Vec<C::Packed>,
    /// Whether cells may take any shape. An undecided cell then counts as having the most ends that it could.
    shapes_unknown: bool,
}

impl<C: CodeWidth> Propagator<C> {
    #[inline]
    pub fn domain(&self, cell: usize) -> DomainOf<C> {
        Domain(self.states[cell].domain.into())
    }

    #[inline]
    pub fn is_undecided(&self, cell: usize) -> bool {
        self.domain(cell).is_undecided()
    }

    #[inline]
    pub fn undecided_sides(&self, cell: usize) -> Tile {
        Tile::new(self.states[cell].undecided)
    }

    /// The number of a cell's pipes that are not yet joined to a neighbour.
    #[inline]
    pub fn loose_ends_at(&self, cell: usize) -> u32 {
        self.states[cell].loose_ends::<C>()
    }

    /// The undecided cells, in row order.
    pub fn undecided_cells(&self) -> Vec<u32> {
        let mut cells = vec![0; self.states.len() + 1];
        let mut found = 0;
        for cell in 0..self.states.len() {
            cells[found] = cell as u32;
            found += usize::from(self.is_undecided(cell));
        }
        cells.truncate(found);
        cells.shrink_to_fit();
        cells
    }

    /// Each cell's first remaining tile. Once every cell is decided, this is the solution.
    pub fn tiles(&self) -> Vec<Tile> {
        (0..self.states.len()).map(|cell| self.domain(cell).first()).collect()
    }

    #[inline]
    fn store<const FAST: bool>(&mut self, cell: usize, domain: DomainOf<C>, undecided: u8) {
        let old = std::mem::replace(&mut self.states[cell], CellState { domain: C::pack(domain), undecided });
        if !FAST && self.logging {
            self.undo_log.push((cell as u32, old));
        }
    }

    /// Keeps only the `allowed` tiles for a cell, and marks the sides in `closed` as decided. The cell is
    /// queued, but nothing is propagated yet.
    #[inline]
    pub fn restrict(&mut self, cell: usize, allowed: DomainOf<C>, closed: u8) -> Result<(), Conflict> {
        self.restrict_as::<false>(cell, allowed, closed)
    }

    /// In this and the other functions with a `FAST` parameter, `FAST` promises that shapes are known and
    /// that nothing is being logged. That holds for nearly all work on a large board. Its only effect is to
    /// leave out the tests for those two cases.
    #[inline(always)]
    fn restrict_as<const FAST: bool>(
        &mut self,
        cell: usize,
        allowed: DomainOf<C>,
        closed: u8,
    ) -> Result<(), Conflict> {
        let before = self.domain(cell);
        let after = before.and(allowed);
        self.store::<FAST>(cell, after, self.states[cell].undecided & !closed);
        if after == before {
            return Ok(());
        }
        if after.is_empty() {
            return Err(Conflict::NoFit(cell as u32));
        }
        self.pending.push(cell as u32);
        if !FAST && self.shapes_unknown && !after.is_undecided() {
            let unused = self.max_ends(cell) - after.first().degree();
            let joined = self.networks.drop_ends(cell, unused, self.logging);
            return self.check_join(joined, cell);
        }
        Ok(())
    }

    /// Turns a join that closed a loop or sealed an island into a conflict at `cell`.
    #[inline]
    fn check_join(&self, joined: Joined, cell: usize) -> Result<(), Conflict> {
        match joined {
            Joined::Loop => Err(Conflict::Loop(cell as u32)),
            Joined::Sealed if self.rules.has(Rule::Island) => Err(Conflict::Island(cell as u32)),
            Joined::Sealed | Joined::Unfinished => Ok(()),
        }
    }

    /// The edge rule: a side on which all the tiles of `domain` agree is decided, for the neighbour too.
    #[inline(always)]
    fn apply_edge_rule<const FAST: bool>(
        &mut self,
        cell: usize,
        domain: DomainOf<C>,
    ) -> Result<(), Conflict> {
        let sides = C::sides(domain);
        let undecided = self.states[cell].undecided;
        let decided = sides.agreed(undecided);
        if decided == 0 {
            return Ok(());
        }
        self.store::<FAST>(cell, self.domain(cell), undecided ^ decided);
        let step = self.adjacency.steps(cell);
        for side in Tile::new(decided).sides() {
            let other = step(side);
            let back = self.adjacency.opposite(side);
            let piped = Tile::new(sides.may_have).has(side);
            self.restrict_as::<FAST>(other, C::facing(back, piped), 1 << back.as_usize())?;
            if piped {
                let joined = self.networks.join(cell, other, !FAST && self.logging);
                self.check_join(joined, cell)?;
            }
        }
        Ok(())
    }

    /// Runs the edge rule until nothing changes.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        if self.logging || self.shapes_unknown { self.drain::<false>() } else { self.drain::<true>() }
    }

    fn drain<const FAST: bool>(&mut self) -> Result<(), Conflict> {
        while let Some(cell) = self.pending.pop() {
            self.apply_edge_rule::<FAST>(cell as usize, self.domain(cell as usize))?;
        }
        Ok(())
    }

    /// Runs the edge rule over a freshly loaded board, a chunk of cells at a time so that the work stays in
    /// the cache.
    pub fn propagate_all(&mut self) -> Result<(), Conflict> {
        const CHUNK: usize = 256;
        for first in (0..self.states.len()).step_by(CHUNK) {
            let mut active = [0; CHUNK];
            let mut count = 0;
            for (cell, state) in (first..).zip(self.states[first..].iter().take(CHUNK)) {
                let domain: DomainOf<C> = Domain(state.domain.into());
                if domain.is_empty() {
                    return Err(Conflict::NoFit(cell as u32));
                }
                active[count % CHUNK] = cell as u32;
                count += usize::from(C::sides(domain).agreed(state.undecided) != 0);
            }
            self.pending.clear();
            self.pending.extend(active[..count].iter().rev());
            self.propagate()?;
        }
        Ok(())
    }

    /// Keeps only `allowed` for a cell, and propagates.
    pub fn narrow(&mut self, cell: usize, allowed: DomainOf<C>) -> Result<(), Conflict> {
        self.restrict(cell, allowed, 0)?;
        self.propagate()
    }

    /// The number of queued changes that have not been propagated.
    pub fn pending_count(&self) -> usize {
        self.pending.len()
    }

    /// Queues every cell for the next round.
    pub fn queue_all(&mut self) {
        self.pending = (0..self.states.len() as u32).collect();
    }

    /// Runs one round of the edge rule, and returns `false` if the queue was empty. Every cell propagates the
    /// domain that it had when the round began, so the result does not depend on the order of the cells.
    pub fn propagate_round(&mut self) -> Result<bool, Conflict> {
        let mut round = std::mem::take(&mut self.round);
        round.clear();
        round.extend(self.pending.iter().map(|&cell| (cell, self.domain(cell as usize))));
        self.pending.clear();
        let outcome =
            round.iter().try_for_each(|&(cell, domain)| self.apply_edge_rule::<false>(cell as usize, domain));
        self.round = round;
        outcome.map(|()| !self.round.is_empty())
    }
}
