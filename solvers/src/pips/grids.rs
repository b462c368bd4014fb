//! Counts pip grids: the different assignments of faces to cells, however each is cut into dominoes.
//!
//! The search chooses faces cell by cell, and carries along the set of all ways to have tiled the cells so far.
//! So each grid is one path, and paths that leave the same possibilities share their count through a memo table.

use num_bigint::BigUint;
use pipsmith_puzzles::pips::Domino;
use pipsmith_puzzles::walk::Bits;
use rustc_hash::FxHashMap;

use super::memo::{Key, MEMO_BYTES};
use super::search::Search;
use super::sets::{BitSet, Faces};
use super::stack::StateStack;
use super::state::State;
use crate::OutOfBudget;

/// One way to have tiled the cells so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct PartialTiling<const N: usize> {
    /// Cells that wait for a later neighbour to complete their domino.
    waiting: BitSet<N>,
    /// The dominoes used, as a bit for each position in the tray. Among equal dominoes the first unused one is
    /// taken.
    used: u64,
}

/// All that the rest of a count depends on: the regions in progress, the partial tilings, and the faces of the
/// cells that wait in any of those tilings.
type GridKey<const N: usize> = (Key<N>, Vec<PartialTiling<N>>, Vec<Faces>);

/// A node on the path of the count. Its depth is the number of the cell whose face it chooses.
struct Frame<const N: usize> {
    key: GridKey<N>,
    untried: Faces,
    /// The grids below the faces that have been searched to the end.
    grids: BigUint,
}

pub(super) struct GridCounter<'a, 'b, const N: usize> {
    search: &'b mut Search<'a, N>,
    memo: FxHashMap<GridKey<N>, BigUint>,
    memo_bytes: usize,
    frames: Vec<Frame<N>>,
    /// The grids below the root, once its frame has been popped.
    total: BigUint,
}

impl<'a, 'b, const N: usize> GridCounter<'a, 'b, N> {
    /// Adds the grids below the root state to `total`, as many as the budget allows.
    pub fn run(
        search: &'b mut Search<'a, N>,
        root: &State<N>,
        total: &mut BigUint,
    ) -> Result<(), OutOfBudget> {
        let mut counter = Self {
            search,
            memo: FxHashMap::default(),
            memo_bytes: 0,
            frames: Vec::new(),
            total: BigUint::ZERO,
        };
        let outcome = counter.count(root);
        *total += counter.total;
        // A count that ran out of budget leaves a part of its total at each depth.
        counter.frames.iter().for_each(|frame| *total += &frame.grids);
        outcome
    }

    fn count(&mut self, root: &State<N>) -> Result<(), OutOfBudget> {
        let model = self.search.propagator.model;
        let mut states = StateStack::new(root, model.cells.len());
        self.enter(root, vec![PartialTiling { waiting: BitSet::EMPTY, used: 0 }]);
        while let Some(cell) = self.frames.len().checked_sub(1) {
            let frame = &mut self.frames[cell];
            let Some(face) = frame.untried.0.take_lowest() else {
                self.leave();
                continue;
            };
            self.search.meter.charge(1 + frame.key.1.len() as u64 / 8)?;
            let child = states.child_of(cell);
            let chosen = child.keep_faces(model, cell, Faces::only(face as u8));
            if chosen.and_then(|()| self.search.propagator.propagate(child)).is_ok() {
                let tilings = self.extend(child, cell, &self.frames[cell].key.1);
                if !tilings.is_empty() {
                    self.enter(child, tilings);
                }
            }
        }
        Ok(())
    }

    /// Goes on to the next cell. Pushes a frame for that cell, unless the number of grids is known at once.
    fn enter(&mut self, state: &State<N>, tilings: Vec<PartialTiling<N>>) {
        let model = self.search.propagator.model;
        let cell = self.frames.len();
        let parent_grids = self.frames.last_mut().map_or(&mut self.total, |parent| &mut parent.grids);
        if cell == model.cells.len() {
            let faces = |cells: BitSet<N>| {
                cells.iter().map(|cell| state.faces(cell).lowest() as u8).collect::<Vec<_>>()
            };
            *parent_grids +=
                u32::from(model.regions.iter().all(|region| region.clue.holds(&faces(region.cells))));
            return;
        }
        let waiting = tilings.iter().fold(BitSet::EMPTY, |all, tiling| all | tiling.waiting);
        let faces = waiting.iter().map(|cell| state.faces(cell)).collect();
        let key = (Key::new(model, state, (0..cell).collect(), false), tilings, faces);
        match self.memo.get(&key) {
            Some(known) => *parent_grids += known,
            None => self.frames.push(Frame { key, untried: state.faces(cell), grids: BigUint::ZERO }),
        }
    }

    /// Pops a frame whose faces have all been tried, and passes its count to its parent and to the memo table.
    fn leave(&mut self) {
        let Some(Frame { key, grids, .. }) = self.frames.pop() else { return };
        *self.frames.last_mut().map_or(&mut self.total, |parent| &mut parent.grids) += &grids;
        if self.memo_bytes < MEMO_BYTES {
            self.memo_bytes += 2 * size_of::<(GridKey<N>, BigUint)>() + size_of_val(&key.1[..]);
            self.memo.insert(key, grids);
        }
    }

    /// The partial tilings once `cell` has its face. An edge that the state has ruled out is in no solution from
    /// here, so skipping such edges loses no grid.
    fn extend(&self, state: &State<N>, cell: usize, tilings: &[PartialTiling<N>]) -> Vec<PartialTiling<N>> {
        let model = self.search.propagator.model;
        let partners = |cell: usize| {
            let edges = (model.cells[cell].edges & (state.live_edges | state.placed)).iter();
            edges.map(move |edge| model.edges[edge].cells[1 - model.cells[cell].colour])
        };
        let face = |cell: usize| state.faces(cell).lowest() as u8;
        let mut next = Vec::new();
        for &PartialTiling { waiting, used } in tilings {
            next.push(PartialTiling { waiting: waiting | BitSet::only(cell), used });
            for other in partners(cell).filter(|&other| waiting.contains(other)) {
                let shown = Domino(face(cell), face(other)).sorted();
                let mut tray = model.board.dominoes().iter().enumerate();
                let unused = tray.find(|(nth, domino)| used >> nth & 1 == 0 && domino.sorted() == shown);
                next.extend(unused.map(|(nth, _)| PartialTiling {
                    waiting: waiting & !BitSet::only(other),
                    used: used | 1 << nth,
                }));
            }
        }
        next.retain(|tiling| {
            tiling.waiting.iter().all(|waiting_cell| partners(waiting_cell).any(|other| other > cell))
        });
        next.sort_unstable();
        next.dedup();
        next
    }
}
