//! What a depth-first search needs to keep its path on the heap.
//!
//! A state of the largest board takes about 10 KB, and a search goes one level deeper for each domino or cell. On
//! the call stack that would overflow a small thread.

use pipsmith_puzzles::walk::Bits;

use super::model::EdgePlacement;
use super::sets::BitSet;
use super::state::State;

/// The state at each depth of a search. A slot is reused by every node at its depth, so a node allocates nothing.
pub(super) struct StateStack<const N: usize>(Vec<State<N>>);

impl<const N: usize> StateStack<N> {
    /// A stack with `root` at depth 0, and room for a search that goes `max_depth` levels below the root.
    pub fn new(root: &State<N>, max_depth: usize) -> Self {
        let mut states = Vec::with_capacity(max_depth + 1);
        states.extend_from_slice(std::slice::from_ref(root));
        Self(states)
    }

    #[inline]
    pub fn at(&self, depth: usize) -> &State<N> {
        &self.0[depth]
    }

    /// Copies the state at `depth` to the next depth, and returns the copy.
    #[inline]
    pub fn child_of(&mut self, depth: usize) -> &mut State<N> {
        match &mut self.0[depth..] {
            [parent, child, ..] => child.clone_from(parent),
            _ => self.0.extend_from_within(depth..),
        }
        &mut self.0[depth + 1]
    }
}

/// The branches of a search node that have yet to be tried, in the order of [`State::placements`]. Unlike that
/// iterator this does not borrow the state, so it can be stored while the [`StateStack`] changes.
pub(super) struct Branches<const N: usize> {
    edges: BitSet<N>,
    later_kinds: u64,
    kind: usize,
    orientation: usize,
    /// The edges that have yet to be tried with the current `kind` and `orientation`.
    untried: BitSet<N>,
}

impl<const N: usize> Branches<N> {
    /// The placements of one of `kinds` on one of `edges`.
    #[inline]
    pub fn new(state: &State<N>, kinds: u64, edges: BitSet<N>) -> Self {
        // Starting at the end of a kind's last orientation makes the first call of `next` take the first kind.
        Self {
            edges: edges & state.live_edges,
            later_kinds: kinds & state.kinds,
            kind: 0,
            orientation: 1,
            untried: BitSet::EMPTY,
        }
    }

    /// The next branch. `state` must be the state that was given to [`Self::new`].
    #[inline]
    pub fn next(&mut self, state: &State<N>) -> Option<EdgePlacement> {
        loop {
            if let Some(edge) = self.untried.0.take_lowest() {
                return Some(EdgePlacement { kind: self.kind, orientation: self.orientation, edge });
            }
            if self.orientation == 1 {
                self.kind = self.later_kinds.take_lowest()?;
            }
            self.orientation ^= 1;
            self.untried = state.allowed_edges(self.kind)[self.orientation] & self.edges;
        }
    }
}
