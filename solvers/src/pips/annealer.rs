//! Finds solutions of a loose board by laying every domino anyhow, and moving them until the clues hold.
//!
//! It can show that a solution exists, never that none does, and the plain checker judges each one
//! that it finds. Its choices come from a fixed sequence, so a board always gets the same answer.

use pipsmith_puzzles::pips::{Clue, Domino};

use super::matching::Matching;
use super::model::{Laying, Model};
use super::sets::{FACES, Faces, Set};
use super::state::State;
use crate::{Meter, OutOfBudget};

/// A cell that breaks `=` or `≠` counts as this many pips, which is about how far two faces differ.
const PIPS_PER_CLASH: i32 = 3;
/// A move that adds d to the misfit is kept once in 2^(d x chill) tries. A cycle passes through these.
const CHILLS: [i32; 8] = [2, 3, 4, 5, 6, 7, 8, 12];
/// The moves at each chill, for each cell.
const MOVES_PER_CHILL: u64 = 400;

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
    misfit: i32,
    moves: u64,
    /// The solution that `roam` started from.
    home: Vec<Half>,
}

/// The `nth` number of the SplitMix64 sequence.
fn scrambled(nth: u64) -> u64 {
    let mixed = nth.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

impl<'a, const N: usize> Annealer<'a, N> {
    /// About as costly as one node of search.
    const MOVES_PER_NODE: u64 = 8 * (N * N) as u64;

    /// Lays the tray, in order, on any tiling.
    pub fn new(model: &'a Model<'a, N>) -> Self {
        let cells = model.sites.len();
        let tiling = Matching::new(cells, model.edges.iter().map(|edge| edge.cells));
        let pairs = (0..cells).filter_map(|a| tiling.mate(a).filter(|&b| a < b).map(|b| [a, b]));
        let mut halves: Vec<Half> = (0..cells).map(|partner| Half { face: 0, partner }).collect();
        for ([a, b], domino) in pairs.zip(model.board.dominoes()) {
            halves[a] = Half { face: domino.0, partner: b };
            halves[b] = Half { face: domino.1, partner: a };
        }
        let mut annealer = Self { model, halves, misfit: 0, moves: 0, home: Vec::new() };
        annealer.misfit = annealer.misfit_of((0..model.areas.len()).collect());
        annealer
    }

    /// Goes on for so many nodes, or to the first solution.
    pub fn find_solution(
        &mut self,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Option<Box<State<N>>>, OutOfBudget> {
        for _ in 0..nodes {
            meter.charge(1)?;
            if (0..Self::MOVES_PER_NODE).any(|_| self.try_move() && self.misfit == 0) {
                return Ok(self.solution());
            }
        }
        Ok(None)
    }

    /// Wanders from the solution `first` for so many nodes, and adds to `varying` each cell that
    /// differs in a solution on the way.
    pub fn roam(
        &mut self,
        first: &State<N>,
        varying: &mut Set<N>,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<(), OutOfBudget> {
        if self.home.is_empty() {
            self.move_to(first);
        }
        for _ in 0..nodes {
            meter.charge(1)?;
            for _ in 0..Self::MOVES_PER_NODE {
                let is_news = |this: &Self, cell| this.halves[cell] != this.home[cell];
                if self.try_move()
                    && self.misfit == 0
                    && (0..self.halves.len()).any(|cell| is_news(self, cell) && !varying.contains(cell))
                    && let Some(other) = self.solution()
                {
                    *varying |= first.differences(self.model, &other);
                }
            }
        }
        Ok(())
    }

    fn move_to(&mut self, solution: &State<N>) {
        for [a, b] in solution.laid.iter().map(|edge| self.model.edges[edge].cells) {
            self.halves[a] = Half { face: solution.faces(a).lowest() as u8, partner: b };
            self.halves[b] = Half { face: solution.faces(b).lowest() as u8, partner: a };
        }
        self.home.clone_from(&self.halves);
        self.misfit = 0;
        // The cold end of the cycle keeps close to the solution, where others are easiest to find.
        self.moves = self.moves_per_chill() * (CHILLS.len() as u64 - 2);
    }

    fn moves_per_chill(&self) -> u64 {
        MOVES_PER_CHILL * self.halves.len() as u64
    }

    /// The dominoes as they lie, if the plain checker accepts them.
    fn solution(&self) -> Option<Box<State<N>>> {
        let model = self.model;
        let mut state = State::boxed(model);
        for (edge, [a, b]) in model.edges.iter().map(|edge| edge.cells).enumerate() {
            if self.halves[a].partner == b {
                let shown = Domino(self.halves[a].face, self.halves[b].face);
                let kind = model.kinds.iter().position(|&(domino, _)| domino == shown.sorted())?;
                state.lay(model, Laying { kind, turn: usize::from(shown.0 > shown.1), edge }).ok()?;
            }
        }
        model.board.verify(&state.solution(model)).is_ok().then_some(state)
    }

    fn misfit_of(&self, regions: Set<N>) -> i32 {
        let of_one = |region: usize| {
            let area = &self.model.areas[region];
            let faces = area.cells.iter().map(|cell| self.halves[cell].face);
            let clashes = |in_order: u32| PIPS_PER_CLASH * (area.cells.len() as i32 - in_order as i32);
            match area.clue {
                Clue::Empty => 0,
                Clue::Equals => {
                    let mut times = [0; FACES];
                    faces.for_each(|face| times[usize::from(face)] += 1);
                    clashes(times.into_iter().max().unwrap_or(0))
                }
                Clue::Unequal => clashes(faces.map(Faces::only).fold(Faces::default(), |a, b| a | b).len()),
                Clue::Sum(_) | Clue::Less(_) | Clue::Greater(_) => {
                    let total: i32 = faces.map(i32::from).sum();
                    (area.low - total).max(total - area.high).max(0)
                }
            }
        };
        regions.iter().map(of_one).sum()
    }

    /// Picks up two dominoes and lays them again some way, then keeps or undoes that. True if kept.
    fn try_move(&mut self) -> bool {
        self.moves += 1;
        let [low, high, kind, turns, luck @ ..] = scrambled(self.moves).to_le_bytes();
        let pick = usize::from(u16::from_le_bytes([low, high]));
        let cells = self.halves.len();
        // A third of the moves take two cells that touch, and pair them if their partners touch too.
        let (a, b, repair) = if kind % 3 == 0 && !self.model.edges.is_empty() {
            let [a, b] = self.model.edges[pick % self.model.edges.len()].cells;
            let [c, d] = [a, b].map(|cell| self.model.sites[self.halves[cell].partner].edges);
            (a, b, c.meets(d))
        } else {
            (pick % cells, pick / cells % cells, false)
        };
        let lifted = [a, self.halves[a].partner, b, self.halves[b].partner];
        let before = lifted.map(|cell| self.halves[cell]);
        let regions: Set<N> = lifted.iter().map(|&cell| self.model.sites[cell].region).collect();
        let misfit_before = self.misfit_of(regions);

        let mut dominoes = [[before[0].face, before[1].face], [before[2].face, before[3].face]];
        let places = if repair { [[a, b], [lifted[1], lifted[3]]] } else { [[a, lifted[1]], [b, lifted[3]]] };
        dominoes[0].rotate_left(usize::from(turns & 1));
        dominoes[1].rotate_left(usize::from(turns >> 1 & 1));
        dominoes.rotate_left(usize::from(turns >> 2 & 3 != 0));
        for ([x, y], [first, second]) in places.into_iter().zip(dominoes) {
            self.halves[x] = Half { face: first, partner: y };
            self.halves[y] = Half { face: second, partner: x };
        }

        let worsening = self.misfit_of(regions) - misfit_before;
        let chill = CHILLS[(self.moves / self.moves_per_chill()) as usize % CHILLS.len()];
        let kept = u32::from_le_bytes(luck).trailing_zeros() as i32 >= worsening * chill;
        if kept {
            self.misfit += worsening;
        } else {
            lifted.into_iter().zip(before).for_each(|(cell, half)| self.halves[cell] = half);
        }
        kept
    }
}
