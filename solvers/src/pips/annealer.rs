//! Finds solutions of a loose board by simulated annealing: places every domino somewhere, and moves dominoes
//! until the clues hold.
//!
//! The annealer can show that a solution exists, never that none does, and the plain checker judges each solution
//! that it finds. Its random numbers are a fixed sequence, so a board always gets the same answer.

use pipsmith_puzzles::pips::{Clue, Domino};

use super::matching::Matching;
use super::model::{EdgePlacement, Model};
use super::sets::{BitSet, FACES, Faces};
use super::state::State;
use crate::{Meter, OutOfBudget};

/// A cell that breaks `=` or `≠` counts as this many pips, which is about how far two faces differ.
const PIPS_PER_WRONG_CELL: i32 = 3;
/// The cooling schedule, which repeats. At inverse temperature b, a move that adds d to the violation is accepted
/// with probability 2^-(d x b).
const INVERSE_TEMPERATURES: [i32; 8] = [2, 3, 4, 5, 6, 7, 8, 12];
/// The moves that are tried at each temperature, for each cell of the board.
const MOVES_PER_TEMPERATURE: u64 = 400;

/// One cell: its face, and the other half of its domino.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Half {
    face: u8,
    partner: usize,
}

pub(super) struct Annealer<'a, const N: usize> {
    model: &'a Model<'a, N>,
    halves: Vec<Half>,
    /// How far the clues are from holding, in pips.
    violation: i32,
    moves: u64,
    /// The solution that `find_varying_cells` started from.
    first_solution: Vec<Half>,
}

/// The `nth` number of the SplitMix64 sequence.
fn split_mix(nth: u64) -> u64 {
    let mixed = nth.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

impl<'a, const N: usize> Annealer<'a, N> {
    /// This many moves take about as long as one node of search.
    const MOVES_PER_NODE: u64 = 8 * (N * N) as u64;

    /// Starts with the dominoes, in tray order, on an arbitrary tiling.
    pub fn new(model: &'a Model<'a, N>) -> Self {
        let cells = model.cells.len();
        let tiling = Matching::new(cells, model.edges.iter().map(|edge| edge.cells));
        let pairs = (0..cells).filter_map(|a| tiling.mate(a).filter(|&b| a < b).map(|b| [a, b]));
        let mut halves: Vec<Half> = (0..cells).map(|partner| Half { face: 0, partner }).collect();
        for ([a, b], domino) in pairs.zip(model.board.dominoes()) {
            halves[a] = Half { face: domino.0, partner: b };
            halves[b] = Half { face: domino.1, partner: a };
        }
        let mut annealer = Self { model, halves, violation: 0, moves: 0, first_solution: Vec::new() };
        annealer.violation = annealer.violation_of((0..model.regions.len()).collect());
        annealer
    }

    /// Anneals until the first solution, or until `nodes` have been spent. A later call resumes the same walk.
    pub fn find_solution(
        &mut self,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Option<Box<State<N>>>, OutOfBudget> {
        for _ in 0..nodes {
            meter.charge(1)?;
            if (0..Self::MOVES_PER_NODE).any(|_| self.try_move() && self.violation == 0) {
                return Ok(self.solution());
            }
        }
        Ok(None)
    }

    /// Walks from the solution `first` until `nodes` have been spent, and adds to `varying` each cell that
    /// differs from `first` in a solution on the way.
    pub fn find_varying_cells(
        &mut self,
        first: &State<N>,
        varying: &mut BitSet<N>,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<(), OutOfBudget> {
        if self.first_solution.is_empty() {
            self.start_from(first);
        }
        for _ in 0..nodes {
            meter.charge(1)?;
            for _ in 0..Self::MOVES_PER_NODE {
                let differs = |this: &Self, cell| this.halves[cell] != this.first_solution[cell];
                if self.try_move()
                    && self.violation == 0
                    && (0..self.halves.len()).any(|cell| differs(self, cell) && !varying.contains(cell))
                    && let Some(other) = self.solution()
                {
                    *varying |= first.differences(self.model, &other);
                }
            }
        }
        Ok(())
    }

    fn start_from(&mut self, solution: &State<N>) {
        for [a, b] in solution.placed.iter().map(|edge| self.model.edges[edge].cells) {
            self.halves[a] = Half { face: solution.faces(a).lowest() as u8, partner: b };
            self.halves[b] = Half { face: solution.faces(b).lowest() as u8, partner: a };
        }
        self.first_solution.clone_from(&self.halves);
        self.violation = 0;
        // The cold end of the schedule keeps close to the solution, where other solutions are easiest to find.
        self.moves = self.moves_per_temperature() * (INVERSE_TEMPERATURES.len() as u64 - 2);
    }

    fn moves_per_temperature(&self) -> u64 {
        MOVES_PER_TEMPERATURE * self.halves.len() as u64
    }

    /// The current arrangement as a solved state, if the plain checker accepts it.
    fn solution(&self) -> Option<Box<State<N>>> {
        let model = self.model;
        let mut state = State::boxed(model);
        for (edge, [a, b]) in model.edges.iter().map(|edge| edge.cells).enumerate() {
            if self.halves[a].partner == b {
                let shown = Domino(self.halves[a].face, self.halves[b].face);
                let kind = model.kinds.iter().position(|&(domino, _)| domino == shown.sorted())?;
                state
                    .place(model, EdgePlacement { kind, orientation: usize::from(shown.0 > shown.1), edge })
                    .ok()?;
            }
        }
        model.board.verify(&state.solution(model)).is_ok().then_some(state)
    }

    fn violation_of(&self, regions: BitSet<N>) -> i32 {
        let of_region = |region_index: usize| {
            let region = &self.model.regions[region_index];
            let faces = region.cells.iter().map(|cell| self.halves[cell].face);
            let penalty =
                |right_cells: u32| PIPS_PER_WRONG_CELL * (region.cells.len() as i32 - right_cells as i32);
            match region.clue {
                Clue::Empty => 0,
                Clue::Equals => {
                    let mut times = [0; FACES];
                    faces.for_each(|face| times[usize::from(face)] += 1);
                    penalty(times.into_iter().max().unwrap_or(0))
                }
                Clue::Unequal => penalty(faces.map(Faces::only).fold(Faces::default(), |a, b| a | b).len()),
                Clue::Sum(_) | Clue::Less(_) | Clue::Greater(_) => {
                    let total: i32 = faces.map(i32::from).sum();
                    (region.low - total).max(total - region.high).max(0)
                }
            }
        };
        regions.iter().map(of_region).sum()
    }

    /// Picks up two dominoes and puts them back in a random way, then accepts or undoes that move. Returns
    /// whether the move was accepted.
    fn try_move(&mut self) -> bool {
        self.moves += 1;
        let [low, high, move_type, shuffle_bits, acceptance_bits @ ..] = split_mix(self.moves).to_le_bytes();
        let pick = usize::from(u16::from_le_bytes([low, high]));
        let cells = self.halves.len();
        // A third of the moves pick two touching cells, and make them partners if their old partners touch too.
        let (a, b, swaps_partners) = if move_type % 3 == 0 && !self.model.edges.is_empty() {
            let [a, b] = self.model.edges[pick % self.model.edges.len()].cells;
            let [c, d] = [a, b].map(|cell| self.model.cells[self.halves[cell].partner].edges);
            (a, b, c.intersects(d))
        } else {
            (pick % cells, pick / cells % cells, false)
        };
        let moved_cells = [a, self.halves[a].partner, b, self.halves[b].partner];
        let before = moved_cells.map(|cell| self.halves[cell]);
        let regions: BitSet<N> = moved_cells.iter().map(|&cell| self.model.cells[cell].region).collect();
        let violation_before = self.violation_of(regions);

        let mut dominoes = [[before[0].face, before[1].face], [before[2].face, before[3].face]];
        let places = if swaps_partners {
            [[a, b], [moved_cells[1], moved_cells[3]]]
        } else {
            [[a, moved_cells[1]], [b, moved_cells[3]]]
        };
        dominoes[0].rotate_left(usize::from(shuffle_bits & 1));
        dominoes[1].rotate_left(usize::from(shuffle_bits >> 1 & 1));
        dominoes.rotate_left(usize::from(shuffle_bits >> 2 & 3 != 0));
        for ([x, y], [first, second]) in places.into_iter().zip(dominoes) {
            self.halves[x] = Half { face: first, partner: y };
            self.halves[y] = Half { face: second, partner: x };
        }

        let worsening = self.violation_of(regions) - violation_before;
        let inverse_temperature = INVERSE_TEMPERATURES
            [(self.moves / self.moves_per_temperature()) as usize % INVERSE_TEMPERATURES.len()];
        let kept =
            u32::from_le_bytes(acceptance_bits).trailing_zeros() as i32 >= worsening * inverse_temperature;
        if kept {
            self.violation += worsening;
        } else {
            moved_cells.into_iter().zip(before).for_each(|(cell, half)| self.halves[cell] = half);
        }
        kept
    }
}
