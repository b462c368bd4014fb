//! Counts the moves of a solve that need the rules of one level. The generator steers by this count.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::Tile;

use super::code_width::{CodeWidth, DomainOf};
use super::deduce::short_what_if_rounds;
use super::domain::Domain;
use super::propagator::{Halt, Propagator};
use crate::{Meter, OutOfBudget, Rules};

impl<C: CodeWidth> Propagator<C> {
    /// Solves on from where the rules below `level` stall, using the level's own rules only when they stall again.
    /// Returns a cell for each stall, and leaves in `cells` those that even the level's rules cannot decide. As in a
    /// walkthrough, a stall ends only when a tile is decided.
    pub fn solve_by_stalls(
        &mut self,
        level: Level,
        cells: &mut Vec<u32>,
        solution: &[Tile],
        meter: &mut Meter,
    ) -> Result<Vec<u32>, Halt> {
        let mut stalls = Vec::new();
        let mut next = 0;
        let mut fruitless = 0;
        while fruitless < cells.len() {
            next %= cells.len();
            let cell = cells[next] as usize;
            self.rules = Rules::up_to(level);
            let Some(wrong) = self.refuted_at(level, cell, solution[cell], meter)? else {
                (next, fruitless) = (next + 1, fruitless + 1);
                continue;
            };
            let before = cells.len();
            self.narrow(cell, wrong.complement())?;
            if let Some(below) = level.below().filter(|&below| below > Level::Easy) {
                self.rules = Rules::up_to(below);
                self.apply_all_rules(cells, Some(solution), meter)?;
            }
            cells.retain(|&cell| self.is_undecided(cell as usize));
            stalls.extend((cells.len() < before).then_some(cell as u32));
            (next, fruitless) = (cells.partition_point(|&other| (other as usize) < cell), 0);
        }
        Ok(stalls)
    }

    /// Some rotations of a cell that the own rules of a level rule out.
    fn refuted_at(
        &mut self,
        level: Level,
        cell: usize,
        right: Tile,
        meter: &mut Meter,
    ) -> Result<Option<DomainOf<C>>, OutOfBudget> {
        let rounds = match level {
            Level::Hard => short_what_if_rounds(self.layout.lattice()),
            // With a limit, a what-if does not record which tiles survive it, which only `apply_all_rules` needs.
            Level::Expert => u32::MAX - 1,
            _ => return Ok(self.rotations_breaking_network_rules(cell).map(|(_, wrong)| wrong)),
        };
        for tile in self.domain(cell).minus(Domain::only(right)).tiles() {
            if self.what_if(cell, tile, rounds, meter)?.is_some() {
                return Ok(Some(Domain::only(tile)));
            }
        }
        Ok(None)
    }
}
