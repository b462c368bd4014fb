//! The Pipes rules other than the edge rule: two ends, loops, islands and what-ifs.
//!
//! Each rule removes more, never less, when more is known. So whatever the order of work, a set of rules ends
//! in the same state, and a level is a property of the puzzle.

use pipsmith_puzzles::pipes::{Direction, Lattice, Tile};
use pipsmith_puzzles::walk::ones;

use super::code_width::{CodeWidth, DomainOf};
use super::domain::Domain;
use super::propagator::{Conflict, Halt, Propagator};
use crate::{Meter, OutOfBudget, Rule};

/// The number of sweeps over the undecided cells that cost no budget. Real boards need fewer. Further sweeps
/// are charged, so that the budget still stops a contrived board.
const FREE_SWEEPS: u32 = 64;
/// A sweep over this many cells takes far longer than reading the clock, so the timeout is checked after each
/// such sweep.
const CELLS_WORTH_A_CLOCK_READING: usize = 256;

/// The number of undecided cells that are worked on at a time, so that they and the data that their rules
/// read stay in the cache.
const CHUNK: usize = 512;

/// A what-if is short if it fails within this many rounds, of which placing the tile is the first. Most
/// what-ifs fail on their way round the cells at one corner, so a lattice gets more rounds if more cells meet
/// there.
pub(super) fn short_what_if_rounds(lattice: Lattice) -> u32 {
    lattice.cells_per_corner() - 1
}

impl<C: CodeWidth> Propagator<C> {
    /// The two-ends rule: two joined ends would be the whole network, so on a board with more tiles they
    /// never join.
    pub fn apply_two_ends_rule(&mut self, tiles: &[Tile]) -> Result<(), Conflict> {
        if !self.rules.has(Rule::TwoEnds) || self.networks.count() <= 2 {
            return Ok(());
        }
        let is_end = |cell: usize| tiles[cell].code().is_power_of_two();
        for (word, run) in tiles.chunks(64).enumerate() {
            // Gathering the ends into a bit mask first saves an unpredictable branch on every tile.
            let ends =
                run.iter().rev().fold(0, |ends, tile| ends << 1 | u64::from(tile.code().is_power_of_two()));
            for cell in ones(ends).map(|bit| 64 * word + bit) {
                let faces_end = |side| u8::from(is_end(self.adjacency.step(cell, side))) << side.as_usize();
                let closed =
                    (0..C::BITS).map(Direction::new).map(faces_end).fold(0, |sides, side| sides | side)
                        & self.undecided_sides(cell).code();
                // The other end closes its own side of the edge when the loop reaches it.
                self.restrict(cell, C::avoiding(Tile::new(closed)), closed)?;
            }
        }
        Ok(())
    }

    /// Applies the easy rules to a freshly loaded board.
    pub fn apply_easy_rules(&mut self, tiles: &[Tile]) -> Result<(), Conflict> {
        self.apply_two_ends_rule(tiles)?;
        self.propagate_all()
    }

    /// The rotations of an undecided cell that would close a loop, or if there are none, those that would
    /// seal an island.
    #[inline]
    pub fn rotations_breaking_network_rules(&self, cell: usize) -> Option<(Rule, DomainOf<C>)> {
        let domain = self.domain(cell);
        let own = self.networks.root(cell);
        let mut seen = [(0, Direction::EAST); 8];
        let mut looping = Domain::empty();
        let mut to_other_loose_ends = Tile::HOLE;
        for (nth, side) in self.undecided_sides(cell).sides().enumerate() {
            let root = self.networks.root(self.adjacency.step(cell, side));
            // The sides that lead to the same network as this one.
            let same =
                seen[..nth].iter().map(|&(earlier, side)| u8::from(root == earlier) << side.as_usize());
            let same_network = Tile::new(same.fold(0, |sides, side| sides | side));
            let harmless = C::avoiding(same_network).only_if(root != own);
            looping = looping.or(C::facing(side, true).minus(harmless));
            to_other_loose_ends = Tile::new(
                to_other_loose_ends.code() | u8::from(self.networks.loose(root) > 1) << side.as_usize(),
            );
            seen[nth] = (root, side);
        }
        let looping = domain.and(looping);
        if !looping.is_empty() && self.rules.has(Rule::Loop) {
            return Some((Rule::Loop, looping));
        }
        // Suppose that this cell has the last loose ends of its network, and that each meets the last loose
        // end of another network. Then nothing more can ever join. That is wrong unless these networks are
        // the whole board.
        let sealing = domain.and(C::avoiding(to_other_loose_ends));
        let ends = self.loose_ends_at(cell);
        let sealed = !sealing.is_empty()
            && self.networks.loose(own) == ends
            && self.networks.count() > ends as usize + 1;
        (sealed && self.rules.has(Rule::Island)).then_some((Rule::Island, sealing))
    }

    /// Applies the loop and island rules to `cells` until they remove nothing more, and drops the cells that
    /// get decided. `found` is called with the rule of each deduction.
    pub fn apply_network_rules(
        &mut self,
        cells: &mut Vec<u32>,
        meter: &mut Meter,
        mut found: impl FnMut(Rule),
    ) -> Result<(), Halt> {
        for sweeps in 0.. {
            let mut progress = false;
            for position in 0..cells.len() {
                // Alternate directions, so that a chain of deductions never runs against every sweep.
                let cell =
                    cells[if sweeps % 2 == 0 { position } else { cells.len() - 1 - position }] as usize;
                if self.is_undecided(cell)
                    && let Some((rule, wrong)) = self.rotations_breaking_network_rules(cell)
                {
                    found(rule);
                    self.narrow(cell, wrong.complement())?;
                    progress = true;
                }
            }
            cells.retain(|&cell| self.is_undecided(cell as usize));
            if !progress {
                break;
            }
            if cells.len() >= CELLS_WORTH_A_CLOCK_READING {
                meter.check_clock()?;
            }
            meter.charge(if sweeps < FREE_SWEEPS { 0 } else { cells.len() as u64 / 16 })?;
        }
        Ok(())
    }

    /// Supposes a tile, follows the edge rule for at most `limit` rounds, and then undoes all of it. Returns
    /// the number of rounds after which a conflict arose, or `None` if none did.
    pub fn what_if(
        &mut self,
        cell: usize,
        tile: Tile,
        limit: u32,
        meter: &mut Meter,
    ) -> Result<Option<u32>, OutOfBudget> {
        let mark = self.mark();
        let failed = self.suppose(cell, tile, limit);
        let cost = self.cost_since(mark);
        if failed.is_none() && limit == u32::MAX {
            // Supposing a tile that this what-if forced would force nothing more, so that tile need not be
            // tried.
            self.note_survivors(mark);
        }
        self.undo(mark);
        meter.charge(cost).map(|()| failed)
    }

    /// [`Self::what_if`], leaving the consequences in place.
    fn suppose(&mut self, cell: usize, tile: Tile, limit: u32) -> Option<u32> {
        let mut continuing = self.restrict(cell, Domain::only(tile), 0).map(|()| true);
        let mut rounds = 0;
        while continuing == Ok(true) && rounds < limit {
            continuing = self.propagate_round();
            rounds += 1;
        }
        continuing.is_err().then_some(rounds)
    }

    /// A faster, slightly weaker [`Self::apply_all_rules`] for large boards. That function goes over all the
    /// cells again after a deduction anywhere, whereas this one finishes each chunk of cells once. While many
    /// cells are undecided, it may therefore miss a deduction that a later chunk makes possible in an earlier
    /// one.
    pub fn apply_all_rules_in_chunks(
        &mut self,
        cells: &mut Vec<u32>,
        known: &[Tile],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if cells.len() <= 2 * CHUNK {
            return self.apply_all_rules(cells, Some(known), meter);
        }
        for chunk in cells.chunks(CHUNK) {
            self.apply_all_rules(&mut chunk.to_vec(), Some(known), meter)?;
        }
        self.apply_network_rules(cells, meter, drop)
    }

    /// Applies every enabled rule to `cells` until none removes anything more, and drops the cells that get
    /// decided. No what-if is tried on the tiles of a `known` solution, since those tiles cannot fail.
    pub fn apply_all_rules(
        &mut self,
        cells: &mut Vec<u32>,
        known: Option<&[Tile]>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let limit = if self.rules.has(Rule::LongWhatIf) {
            u32::MAX
        } else {
            short_what_if_rounds(self.layout.lattice())
        };
        loop {
            self.apply_network_rules(cells, meter, drop)?;
            if !self.rules.has(Rule::WhatIf) {
                return Ok(());
            }
            self.forget_survivors(cells);
            let mut progress = false;
            for cell in cells.iter().map(|&cell| cell as usize) {
                let safe = known.map_or(Domain::empty(), |known| Domain::only(known[cell]));
                for tile in self.domain(cell).minus(safe).tiles() {
                    let untested = self.is_undecided(cell)
                        && self.domain(cell).minus(self.survivors(cell)).contains(tile);
                    if untested && self.what_if(cell, tile, limit, meter)?.is_some() {
                        self.narrow(cell, Domain::only(tile).complement())?;
                        progress = true;
                    }
                }
            }
            if !progress {
                return Ok(());
            }
        }
    }
}
