//! Loads a propagator with a board on which the bit planes do most of the deduction.

use std::ops::Range;

use pipsmith_puzzles::pipes::{Adjacency, Board, Direction, Tile};
use pipsmith_puzzles::walk::ones;

use super::{CellState, Conflict, Propagator};
use crate::pipes::code_width::CodeWidth;
use crate::pipes::domain::Domain;
use crate::pipes::networks::NetworkBuilder;
use crate::pipes::planes::{
    BoardPlanes, KeptRun, PlaneRules, Planes, Regular, Run, codes_of, for_sides, sides_at,
};
use crate::threads::map_parts;

impl<C: CodeWidth> Propagator<C> {
    /// Replaces the board, deduces on the planes, and applies the edge rule. Returns the cells that are still
    /// undecided, in row order.
    ///
    /// # Panics
    /// If the planes are for another layout.
    pub fn load_through_planes(
        &mut self,
        planes: &mut Planes,
        tiles: &[Tile],
        walled: Option<&Board>,
        threads: usize,
    ) -> Result<Vec<u32>, Conflict> {
        // The guards are constants, so that only the matching code is compiled for each width.
        let mut undecided = match planes {
            Planes::Squares(planes) if const { C::BITS == 4 } => {
                self.load_strips(planes, tiles, walled, threads)
            }
            Planes::Hexagons(planes) if const { C::BITS == 6 } => {
                self.load_strips(planes, tiles, walled, threads)
            }
            _ => unreachable!("the planes are for this layout"),
        }?;
        // The planes may have stopped before passing a cell's last change on to its neighbour.
        self.pending.extend(&undecided);
        self.propagate()?;
        undecided.retain(|&cell| self.is_undecided(cell as usize));
        Ok(undecided)
    }

    /// Loads each strip of rows separately, and then joins the pipes between strips. Returns the cells with an
    /// undecided side.
    fn load_strips<const N: usize>(
        &mut self,
        planes: &mut BoardPlanes<N>,
        tiles: &[Tile],
        walled: Option<&Board>,
        threads: usize,
    ) -> Result<Vec<u32>, Conflict>
    where
        Regular<N>: PlaneRules<N>,
    {
        planes.deduce(tiles, walled, threads);
        self.forget_board();
        self.states.resize(tiles.len(), CellState::default());
        let width = self.layout.columns() as usize;
        let length = planes.strip_height() * width;
        let strips =
            self.states.chunks_mut(length).zip(self.networks.builders(tiles.len(), length)).enumerate();
        let adjacency = &self.adjacency;
        let loaded = map_parts(threads, strips, |(nth, (states, networks))| {
            let first = nth * length;
            let rows = first / width..(first + states.len()) / width;
            Strip::<C> { adjacency, first, states, networks, found: Found::default() }.load(planes, rows)
        });
        let all = loaded
            .into_iter()
            .reduce(|all, next| Ok(all?.followed_by(next?)))
            .transpose()?
            .unwrap_or_default();
        self.networks.finish_building(all.networks, &all.crossings).map_err(loop_at)?;
        Ok(all.undecided)
    }
}

fn loop_at(cell: usize) -> Conflict {
    Conflict::Loop(cell as u32)
}

/// The part of a propagator that holds some whole rows.
struct Strip<'a, C: CodeWidth> {
    adjacency: &'a Adjacency,
    /// The number of the strip's first cell.
    first: usize,
    states: &'a mut [CellState<C::Packed>],
    networks: NetworkBuilder<'a>,
    found: Found,
}

/// What was found while loading one or more strips.
#[derive(Default)]
struct Found {
    /// The cells with an undecided side, in row order.
    undecided: Vec<u32>,
    /// The two cells of each decided pipe that leads down into another strip.
    crossings: Vec<[usize; 2]>,
    networks: usize,
}

impl Found {
    fn followed_by(mut self, next: Self) -> Self {
        self.undecided.extend(next.undecided);
        self.crossings.extend(next.crossings);
        Self { networks: self.networks + next.networks, ..self }
    }
}

impl<C: CodeWidth> Strip<'_, C> {
    fn load<const N: usize>(mut self, planes: &BoardPlanes<N>, rows: Range<usize>) -> Result<Found, Conflict>
    where
        Regular<N>: PlaneRules<N>,
    {
        // The planes seldom leave more than one cell in eight.
        self.found.undecided.reserve(self.states.len() / 8);
        let mut pruner = planes.pruner(rows.clone());
        let mut no_fit = None;
        planes.for_each_run(rows, |run| {
            self.store_states(run);
            pruner.add(run);
            no_fit = no_fit.or(ones(run.no_fit).next().map(|bit| run.first + bit));
        });
        if let Some(cell) = no_fit {
            return Err(Conflict::NoFit(cell as u32));
        }
        self.join_kept_cells(&pruner.prune()).map_err(loop_at)?;
        for &cell in &self.found.undecided {
            self.networks
                .add_loose_ends(cell as usize, self.states[cell as usize - self.first].loose_ends::<C>());
        }
        Ok(Found { networks: self.networks.count, ..self.found })
    }

    #[inline]
    fn store_states<const N: usize>(&mut self, run: &Run<N>) {
        let states = &mut self.states[run.first - self.first..][..run.length];
        for (state, code) in states.iter_mut().zip(codes_of(run.may_have)) {
            *state = CellState { domain: C::pack(Domain::only(Tile::new(code))), undecided: 0 };
        }
        for bit in ones(run.undecided_cells()) {
            let rotations = run.rotations(bit);
            let mut domain = Domain::empty();
            for_sides!(nth in ..N => { domain = domain.or(Domain::only(rotations[nth].0).only_if(rotations[nth].1)) });
            states[bit] =
                CellState { domain: C::pack(domain), undecided: sides_at(run.undecided, bit) as u8 };
            self.found.undecided.push((run.first + bit) as u32);
        }
    }

    /// Builds the networks from the cells that pruning kept. No rule asks about the network of any other
    /// cell. Fails with a cell of a loop.
    ///
    /// An island goes unnoticed here. But if the board has as many pipe ends as one network needs, the other tiles
    /// then close a loop however they are turned, so the board is still found to have no solution.
    fn join_kept_cells<const N: usize>(&mut self, kept_runs: &[KeptRun<N>]) -> Result<(), usize> {
        // The pipes within a run form straight lines, which are joined without looking for any root.
        for KeptRun { first, kept, links, .. } in kept_runs {
            let starts = kept & !(links[0] << 1);
            let mut start = 0;
            for bit in ones(*kept) {
                start = std::hint::select_unpredictable(starts >> bit & 1 == 1, bit, start);
                self.networks.extend_line(first + start, first + bit);
            }
        }
        for kept_run in kept_runs {
            // The remaining pipes, 32 bits for each side: the one that leaves the run to the east, and those that lead down.
            let mut pipes = u128::from(kept_run.links[0] & 1 << kept_run.last_bit);
            let mut sides = [0; 4];
            for_sides!(side in ..N => {
                if side > N / 2 {
                    pipes |= u128::from(kept_run.links[side]) << (32 * (side - N / 2));
                    sides[side - N / 2] = side as u8;
                }
            });
            for pipe in ones(pipes) {
                let cell = kept_run.first + pipe % 32;
                let other = self.adjacency.step(cell, Direction::new(sides[pipe / 32]));
                if self.networks.contains(other) {
                    self.networks.join(cell, other)?;
                } else {
                    self.found.crossings.push([cell, other]);
                }
            }
        }
        Ok(())
    }
}
