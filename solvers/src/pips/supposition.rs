//! The questions that a Pips what-if can ask, and following one to a contradiction.

use pipsmith_puzzles::Cell;

use super::model::{Laying, Model};
use super::propagator::Propagator;
use super::sets::{Faces, Set};
use super::state::{Outcome, State};
use crate::{Meter, OutOfBudget, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Supposition {
    /// This cell shows this face.
    Face(usize, u8),
    /// One domino covers this edge.
    Pair(usize),
    Laying(Laying),
}

impl Supposition {
    /// The open questions about faces and pairs.
    pub fn all<const N: usize>(model: &Model<N>, state: &State<N>) -> impl Iterator<Item = Self> {
        let open = state.uncovered.iter().filter(|&cell| state.faces(cell).is_open());
        let faces = open.flat_map(|cell| state.faces(cell).iter().map(move |face| Self::Face(cell, face)));
        faces.chain(state.live.iter().map(Self::Pair)).filter(|question| question.is_open(model, state))
    }

    pub fn is_open<const N: usize>(self, model: &Model<N>, state: &State<N>) -> bool {
        match self {
            Self::Face(cell, face) => state.faces(cell).is_open() && state.faces(cell).contains(face),
            Self::Pair(edge) => state.live.contains(edge) && state.live.meets(model.edges[edge].rivals),
            Self::Laying(laying) => {
                state.layings(1 << laying.kind, Set::only(laying.edge)).any(|open| open == laying)
            }
        }
    }

    pub fn holds_in<const N: usize>(self, model: &Model<N>, solution: &State<N>) -> bool {
        match self {
            Self::Face(cell, face) => solution.faces(cell).contains(face),
            Self::Pair(edge) => solution.laid.contains(edge),
            Self::Laying(laying) => solution.has_laid(model, laying),
        }
    }

    pub fn assume<const N: usize>(self, model: &Model<N>, state: &mut State<N>) -> Outcome {
        match self {
            Self::Face(cell, face) => return state.keep_faces(model, cell, Faces::only(face)),
            Self::Laying(laying) => return state.lay(model, laying),
            Self::Pair(edge) => state.drop_edges(model.edges[edge].rivals),
        }
        Ok(())
    }

    pub fn deny<const N: usize>(self, model: &Model<N>, state: &mut State<N>) -> Outcome {
        match self {
            Self::Face(cell, face) => return state.keep_faces(model, cell, !Faces::only(face)),
            Self::Laying(Laying { kind, turn, edge }) => state.places_mut(kind)[turn] &= !Set::only(edge),
            Self::Pair(edge) => state.drop_edges(Set::only(edge)),
        }
        Ok(())
    }

    /// Whether this leads to a contradiction within `limit` rounds.
    pub fn fails<const N: usize>(
        self,
        model: &Model<N>,
        state: &State<N>,
        limit: u32,
        meter: &mut Meter,
    ) -> Result<bool, OutOfBudget> {
        Ok(self.follow(model, &mut state.clone(), limit, meter)?.is_some())
    }

    /// Assumes this of a state, and goes on for at most `limit` rounds. Returns those after which it failed, if it did.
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
        // Each round but the last removes something, so this ends whatever the limit.
        while outcome.is_ok() && rounds < limit && (rounds == 0 || state.changed) {
            outcome = propagator.round(state);
            rounds += 1;
        }
        Ok(outcome.is_err().then_some(rounds))
    }

    /// Orders questions by their type, and then by their faces and their cells as `seen` in one view.
    pub fn rank<const N: usize>(self, model: &Model<N>, seen: &[Cell]) -> impl Ord + use<N> {
        let (order, cells, faces) = match self {
            Self::Face(cell, face) => (0, [cell; 2], [face; 2]),
            Self::Pair(edge) => (1, model.edges[edge].cells, [0; 2]),
            Self::Laying(Laying { kind, turn, edge }) => {
                (2, model.edges[edge].cells, model.faces(kind, turn))
            }
        };
        let mut halves = [0, 1].map(|half| (seen[cells[half]], faces[half]));
        halves.sort_unstable();
        (order, halves)
    }
}
