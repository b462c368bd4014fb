//! Counts pip grids: the different pictures of numbers, however they are cut into dominoes.
//!
//! Faces are chosen cell by cell. Alongside runs the set of all ways to have tiled the cells so far,
//! so each grid is one path, and paths that leave the same possibilities share their count.

use num_bigint::BigUint;
use pipsmith_puzzles::pips::Domino;
use rustc_hash::FxHashMap;

use super::memo::{Key, MEMO_BYTES};
use super::search::Search;
use super::sets::{Faces, Set};
use super::state::State;
use crate::OutOfBudget;

/// One way to have tiled the cells so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Partial<const N: usize> {
    /// Cells that wait for a later neighbour to complete their domino.
    waiting: Set<N>,
    /// The dominoes used, by position in the tray. Of equal ones, the first free is taken.
    used: u64,
}

type GridKey<const N: usize> = (Key<N>, Vec<Partial<N>>, Vec<Faces>);

/// This recursion is a level deep for every cell, so its states are kept off the stack.
#[inline(never)]
fn boxed_copy<const N: usize>(state: &State<N>) -> Box<State<N>> {
    Box::new(state.clone())
}

pub(super) struct GridCounter<'a, 'b, const N: usize> {
    search: &'b mut Search<'a, N>,
    memo: FxHashMap<GridKey<N>, BigUint>,
    memo_bytes: usize,
}

impl<'a, 'b, const N: usize> GridCounter<'a, 'b, N> {
    /// Adds the grids below the root state to `total`, as many as the budget allows.
    pub fn run(
        search: &'b mut Search<'a, N>,
        root: &State<N>,
        total: &mut BigUint,
    ) -> Result<(), OutOfBudget> {
        let start = vec![Partial { waiting: Set::EMPTY, used: 0 }];
        Self { search, memo: FxHashMap::default(), memo_bytes: 0 }.count(root, 0, start, total)
    }

    fn count(
        &mut self,
        state: &State<N>,
        cell: usize,
        partials: Vec<Partial<N>>,
        total: &mut BigUint,
    ) -> Result<(), OutOfBudget> {
        let model = self.search.propagator.model;
        if cell == model.sites.len() {
            let faces =
                |cells: Set<N>| cells.iter().map(|cell| state.faces(cell).lowest() as u8).collect::<Vec<_>>();
            *total += u32::from(model.areas.iter().all(|area| area.clue.holds(&faces(area.cells))));
            return Ok(());
        }
        let waiting = partials.iter().fold(Set::EMPTY, |all, partial| all | partial.waiting);
        let faces = waiting.iter().map(|cell| state.faces(cell)).collect();
        let key = (Key::new(model, state, (0..cell).collect(), false), partials, faces);
        if let Some(known) = self.memo.get(&key) {
            *total += known;
            return Ok(());
        }
        let mut below = BigUint::ZERO;
        let outcome = state.faces(cell).iter().try_for_each(|face| {
            self.search.meter.charge(1 + key.1.len() as u64 / 8)?;
            let mut child = boxed_copy(state);
            let chosen = child.keep_faces(model, cell, Faces::only(face));
            if chosen.and_then(|()| self.search.propagator.propagate(&mut child)).is_err() {
                return Ok(());
            }
            let next = self.extend(&child, cell, &key.1);
            if next.is_empty() { Ok(()) } else { self.count(&child, cell + 1, next, &mut below) }
        });
        *total += &below;
        if outcome.is_ok() && self.memo_bytes < MEMO_BYTES {
            self.memo_bytes += 2 * size_of::<(GridKey<N>, BigUint)>() + size_of_val(&key.1[..]);
            self.memo.insert(key, below);
        }
        outcome
    }

    /// The partial tilings once `cell` has its face. Edges that the state has ruled out are in no
    /// solution from here, so leaving them out loses no grid.
    fn extend(&self, state: &State<N>, cell: usize, partials: &[Partial<N>]) -> Vec<Partial<N>> {
        let model = self.search.propagator.model;
        let partners = |cell: usize| {
            let edges = (model.sites[cell].edges & (state.live | state.laid)).iter();
            edges.map(move |edge| model.edges[edge].cells[1 - model.sites[cell].colour])
        };
        let face = |cell: usize| state.faces(cell).lowest() as u8;
        let mut next = Vec::new();
        for &Partial { waiting, used } in partials {
            next.push(Partial { waiting: waiting | Set::only(cell), used });
            for other in partners(cell).filter(|&other| waiting.contains(other)) {
                let shown = Domino(face(cell), face(other)).sorted();
                let mut tray = model.board.dominoes().iter().enumerate();
                let free = tray.find(|(nth, domino)| used >> nth & 1 == 0 && domino.sorted() == shown);
                next.extend(
                    free.map(|(nth, _)| Partial {
                        waiting: waiting & !Set::only(other),
                        used: used | 1 << nth,
                    }),
                );
            }
        }
        next.retain(|partial| {
            partial.waiting.iter().all(|waiter| partners(waiter).any(|other| other > cell))
        });
        next.sort_unstable();
        next.dedup();
        next
    }
}
