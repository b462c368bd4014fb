//! Loads a propagator with a square board on which the bit planes have done most of the deduction.

use pipsmith_puzzles::pipes::{Direction, Tile};
use pipsmith_puzzles::walk::ones;

use super::{CellState, Conflict, Propagator};
use crate::pipes::code_width::CodeWidth;
use crate::pipes::domain::Domain;
use crate::pipes::planes::{KeptRun, Planes, Run, array_of, nibbles_of};

impl<C: CodeWidth> Propagator<C> {
    /// Replaces the board with the state of the bit planes, and applies the edge rule. Returns the cells that
    /// are still undecided, in row order.
    pub fn load_from_planes(&mut self, planes: &Planes) -> Result<Vec<u32>, Conflict> {
        self.forget_board();
        let mut pruner = planes.pruner();
        let mut no_fit = None;
        planes.for_each_run(|run| {
            self.push_states(run);
            pruner.add(run);
            no_fit = no_fit.or(ones(run.no_fit).next().map(|bit| run.first + bit));
        });
        if let Some(cell) = no_fit {
            return Err(Conflict::NoFit(cell as u32));
        }
        pruner.prune();
        self.join_kept_cells(&pruner.kept_runs())?;
        let mut undecided = self.pending.clone();
        undecided.iter().for_each(|&cell| self.networks.compress_path(cell as usize));
        self.propagate()?;
        undecided.retain(|&cell| self.is_undecided(cell as usize));
        Ok(undecided)
    }

    /// Builds the networks from the cells that pruning kept. No rule asks about the network of any other
    /// cell.
    ///
    /// An island may have been pruned away unnoticed. But if the board has as many pipe ends as one network
    /// needs, the other tiles then close a loop however they are turned, so the board is still found to have
    /// no solution.
    fn join_kept_cells(&mut self, kept_runs: &[KeptRun]) -> Result<(), Conflict> {
        self.networks.start_empty(self.states.len());
        for kept_run in kept_runs {
            for bit in ones(kept_run.kept) {
                let [east, north, west, south] = array_of!(side => kept_run.links[side] >> bit & 1);
                let links = east + north + west + south;
                self.networks.insert(kept_run.first + bit, links + self.loose_ends_at(kept_run.first + bit));
            }
        }
        for kept_run in kept_runs {
            for side in [Direction::EAST, Direction::SOUTH] {
                for cell in ones(kept_run.links[side.as_usize()]).map(|bit| kept_run.first + bit) {
                    let joined = self.networks.join(cell, self.adjacency.step(cell, side), false);
                    self.check_join(joined, cell)?;
                }
            }
        }
        Ok(())
    }

    /// Appends the states of a run's cells. Each cell with an undecided side is queued, because the planes
    /// may have stopped before passing its last change on to the neighbour.
    #[inline]
    fn push_states(&mut self, run: &Run) {
        let decided = |&tile: &u8| CellState { domain: C::pack(Domain::only(Tile::new(tile))), undecided: 0 };
        self.states.extend(nibbles_of(run.may_have)[..run.length].iter().map(decided));
        for bit in ones(run.undecided_cells()) {
            let rotations = run.rotations(bit);
            let [first, second, third, fourth] =
                array_of!(nth => Domain::only(rotations[nth].0).only_if(rotations[nth].1));
            let domain = first.or(second).or(third).or(fourth);
            let [east, north, west, south] = array_of!(side => (run.undecided[side] >> bit & 1) << side);
            let undecided = (east | north | west | south) as u8;
            self.states[run.first + bit] = CellState { domain: C::pack(domain), undecided };
            self.pending.push((run.first + bit) as u32);
        }
    }
}
