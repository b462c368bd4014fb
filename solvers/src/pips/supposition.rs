//! The things that a Pips what-if can suppose, and following a supposition to a conflict.

use pipsmith_puzzles::Cell;

use super::model::{EdgePlacement, Model};
use super::propagator::Propagator;
use super::sets::{BitSet, Faces};
use super::state::{RuleResult, State};
use crate::{Meter, OutOfBudget, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Supposition {
    /// This cell shows this face.
    Face(usize, u8),
    /// One domino covers this edge.
    Pair(usize),
    Placement(EdgePlacement),
}

impl Supposition {
    /// The undecided suppositions about faces and pairs.
    pub fn all<const N: usize>(model: &Model<N>, state: &State<N>) -> impl Iterator<Item = Self> {
        let undecided = state.uncovered.iter().filter(|&cell| state.faces(cell).is_undecided());
        let faces =
            undecided.flat_map(|cell| state.faces(cell).iter().map(move |face| Self::Face(cell, face)));
        faces
            .chain(state.live_edges.iter().map(Self::Pair))
            .filter(|supposition| supposition.is_undecided(model, state))
    }

    /// Whether this is still possible in a state, and not yet certain. A placement counts as undecided until it
    /// has been made or removed.
    pub fn is_undecided<const N: usize>(self, model: &Model<N>, state: &State<N>) -> bool {
        match self {
            Self::Face(cell, face) => state.faces(cell).is_undecided() && state.faces(cell).contains(face),
            Self::Pair(edge) => {
                state.live_edges.contains(edge) && state.live_edges.intersects(model.edges[edge].overlapping)
            }
            Self::Placement(placement) => state
                .placements(1 << placement.kind, BitSet::only(placement.edge))
                .any(|undecided| undecided == placement),
        }
    }

    pub fn holds_in<const N: usize>(self, model: &Model<N>, solution: &State<N>) -> bool {
        match self {
            Self::Face(cell, face) => solution.faces(cell).contains(face),
            Self::Pair(edge) => solution.placed.contains(edge),
            Self::Placement(placement) => solution.has_placed(model, placement),
        }
    }

    pub fn assume<const N: usize>(self, model: &Model<N>, state: &mut State<N>) -> RuleResult {
        match self {
            Self::Face(cell, face) => return state.keep_faces(model, cell, Faces::only(face)),
            Self::Placement(placement) => return state.place(model, placement),
            Self::Pair(edge) => state.drop_edges(model.edges[edge].overlapping),
        }
        Ok(())
    }

    pub fn deny<const N: usize>(self, model: &Model<N>, state: &mut State<N>) -> RuleResult {
        match self {
            Self::Face(cell, face) => return state.keep_faces(model, cell, !Faces::only(face)),
            Self::Placement(EdgePlacement { kind, orientation, edge }) => {
                state.allowed_edges_mut(kind)[orientation] &= !BitSet::only(edge)
            }
            Self::Pair(edge) => state.drop_edges(BitSet::only(edge)),
        }
        Ok(())
    }

    /// Whether this supposition leads to a conflict within `limit` rounds.
    pub fn fails<const N: usize>(
        self,
        model: &Model<N>,
        state: &State<N>,
        limit: u32,
        meter: &mut Meter,
    ) -> Result<bool, OutOfBudget> {
        Ok(self.follow(model, &mut state.clone(), limit, meter)?.is_some())
    }

    /// Assumes this supposition in `state`, and propagates for at most `limit` rounds. If that ends in a
    /// conflict, returns the number of rounds that it took.
    pub fn follow<const N: usize>(
        self,
        model: &Model<N>,
        state: &mut State<N>,
        limit: u32,
        meter: &mut Meter,
    ) -> Result<Option<u32>, OutOfBudget> {
        meter.charge(1)?;
        let mut propagator = Propagator::new(model, Rules::FULL);
        let mut outcome = self.assume(model, state);
        let mut rounds = 0;
        // Each round but the last removes something, so the loop ends whatever the limit.
        while outcome.is_ok() && rounds < limit && (rounds == 0 || state.changed) {
            outcome = propagator.round(state);
            rounds += 1;
        }
        Ok(outcome.is_err().then_some(rounds))
    }

    /// Orders suppositions by their type, and then by their faces and the canonical coordinates of their cells.
    pub fn rank<const N: usize>(self, model: &Model<N>, canonical_cells: &[Cell]) -> impl Ord + use<N> {
        let (order, cells, faces) = match self {
            Self::Face(cell, face) => (0, [cell; 2], [face; 2]),
            Self::Pair(edge) => (1, model.edges[edge].cells, [0; 2]),
            Self::Placement(EdgePlacement { kind, orientation, edge }) => {
                (2, model.edges[edge].cells, model.faces(kind, orientation))
            }
        };
        let mut halves = [0, 1].map(|half| (canonical_cells[cells[half]], faces[half]));
        halves.sort_unstable();
        (order, halves)
    }
}

/// A what-if that can be followed further, without repeating its earlier rounds.
pub(super) struct OpenWhatIf<const N: usize> {
    pub supposition: Supposition,
    /// `None` before the first round.
    state: Option<Box<State<N>>>,
    rounds: u32,
}

impl<const N: usize> OpenWhatIf<N> {
    pub fn new(supposition: Supposition) -> Self {
        Self { supposition, state: None, rounds: 0 }
    }

    /// Whether another round could find anything.
    pub fn is_changing(&self) -> bool {
        self.state.as_ref().is_none_or(|state| state.changed)
    }

    /// Propagates until `limit` rounds have passed since the supposition was made in `start`.
    pub fn follow(&mut self, model: &Model<N>, start: &State<N>, limit: u32) -> RuleResult {
        let state = self.state.get_or_insert_with(|| start.boxed_copy());
        if self.rounds == 0 {
            self.supposition.assume(model, state)?;
        }
        while self.rounds < limit && (self.rounds == 0 || state.changed) {
            Propagator::new(model, Rules::FULL).round(state)?;
            self.rounds += 1;
        }
        Ok(())
    }
}
