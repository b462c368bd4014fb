//! The region rule: what one clue forces, for each of the six types of clue.

use pipsmith_puzzles::pips::{Clue, Domino};
use pipsmith_puzzles::walk::ones;

use super::model::ModelRegion;
use super::propagator::{Propagator, Trace};
use super::sets::{BitSet, Faces};
use super::state::{Conflict, RuleResult, State};
use super::totals::{TotalRange, faces_for_exact_total};
use crate::Rule;

impl<const N: usize> State<N> {
    /// Fails if the faces already placed in a region break its clue. With the region rule off, this is all that a
    /// clue does.
    pub fn check_covered(&self, region: &ModelRegion<N>) -> BoundResult {
        let covered = region.cells & !self.uncovered;
        let total = self.total_range(covered).least;
        let shown = || covered.iter().fold(Faces::default(), |shown, cell| shown | self.faces(cell));
        require(match region.clue {
            Clue::Equals => !shown().is_undecided(),
            Clue::Unequal => shown().len() as usize == covered.len(),
            _ => total <= region.high && (total >= region.low || covered != region.cells),
        })
    }

    /// The least and the greatest total that these cells can show.
    #[inline]
    pub fn total_range(&self, cells: BitSet<N>) -> TotalRange {
        cells.iter().map(|cell| TotalRange::of_cell(self.faces(cell))).sum()
    }

    /// Returns the undecided `cells`, and the total of the faces on the decided `cells`.
    #[inline]
    pub fn split_undecided(&self, cells: BitSet<N>) -> (BitSet<N>, i32) {
        cells.iter().fold((BitSet::EMPTY, 0), |(undecided, known), cell| match self.faces(cell) {
            faces if faces.is_undecided() => (undecided | BitSet::only(cell), known),
            faces => (undecided, known + faces.lowest()),
        })
    }
}

impl<const N: usize, T: Trace<N>> Propagator<'_, N, T> {
    #[inline]
    pub fn apply_clues(&mut self, state: &mut State<N>) -> RuleResult {
        for region_index in std::mem::replace(&mut state.stale_regions, BitSet::EMPTY).iter() {
            let region = &self.model.regions[region_index];
            let outcome = match region.clue {
                Clue::Empty => continue,
                _ if !self.rules.has(Rule::Region) => state.check_covered(region),
                Clue::Equals => self.apply_equals(state, region),
                Clue::Unequal => self.apply_unequal(state, region),
                Clue::Sum(_) | Clue::Less(_) | Clue::Greater(_) => self.apply_total(state, region),
            };
            outcome.map_err(|_| Conflict::Region(region_index))?;
            self.trace.rule_applied(Rule::Region, state);
        }
        Ok(())
    }

    fn apply_equals(&self, state: &mut State<N>, region: &ModelRegion<N>) -> BoundResult {
        let common = region.cells.iter().fold(Faces::ALL, |common, cell| common & state.faces(cell));
        self.keep_all(state, region.cells, common)?;
        self.forbid_inside(state, region.inner_edges, |Domino(low, high)| low != high);
        Ok(())
    }

    fn apply_unequal(&self, state: &mut State<N>, region: &ModelRegion<N>) -> BoundResult {
        let (undecided, _) = state.split_undecided(region.cells);
        let union =
            |cells: BitSet<N>| cells.iter().fold(Faces::default(), |all, cell| all | state.faces(cell));
        let taken = union(region.cells & !undecided);
        require(
            taken.len() as usize == (region.cells & !undecided).len()
                && union(region.cells).len() as usize >= region.cells.len(),
        )?;
        self.keep_all(state, undecided, !taken)?;
        self.forbid_inside(state, region.inner_edges, |Domino(low, high)| low == high);
        Ok(())
    }

    fn apply_total(&self, state: &mut State<N>, region: &ModelRegion<N>) -> BoundResult {
        // Most regions have one or two cells, and these special cases do the same as the general one with less
        // work.
        let mut cells = region.cells.iter();
        match [cells.next(), cells.next(), cells.next()] {
            [Some(cell), None, _] => {
                Ok(state.keep_faces(self.model, cell, Faces::between(region.low, region.high))?)
            }
            [Some(first), Some(second), None] if region.low == region.high => {
                self.apply_sum_of_two(state, [first, second], region.low)?;
                if state.faces(first).is_undecided() {
                    self.forbid_inside(state, region.inner_edges, |Domino(low, high)| {
                        i32::from(low + high) != region.low
                    });
                }
                Ok(())
            }
            _ => self.apply_total_in_general(state, region),
        }
    }

    fn apply_total_in_general(&self, state: &mut State<N>, region: &ModelRegion<N>) -> BoundResult {
        self.bound_total(state, region.cells, region.low, region.high)?;
        let (undecided, known) = state.split_undecided(region.cells);
        if undecided.is_empty() {
            return require((region.low..=region.high).contains(&known));
        }
        if region.low == region.high && !undecided.has_more_than(3) {
            self.apply_sum_of_few(state, undecided, region.low - known)?;
        }
        // A domino that lies wholly inside the region adds both its faces to the total.
        let whole = state.total_range(region.cells);
        for edge in (region.inner_edges & state.live_edges).iter() {
            let own = state.total_range(self.model.edges[edge].cells.into_iter().collect());
            let allowed = (whole - own).remainder(region.low, region.high);
            if !allowed.contains(own.least) || !allowed.contains(own.most) {
                self.forbid_inside(state, BitSet::only(edge), |Domino(low, high)| {
                    !allowed.contains((low + high).into())
                });
            }
        }
        Ok(())
    }

    /// Keeps the faces with which `cells` can total from `low` to `high`, judging only by the lowest and the
    /// highest face of each cell.
    #[inline]
    pub fn bound_total(&self, state: &mut State<N>, cells: BitSet<N>, low: i32, high: i32) -> BoundResult {
        let whole = state.total_range(cells);
        require(whole.least <= high && whole.most >= low)?;
        cells.iter().try_for_each(|cell| {
            let others = whole - TotalRange::of_cell(state.faces(cell));
            Ok(state.keep_faces(self.model, cell, others.remainder(low, high).faces())?)
        })
    }

    /// Keeps the faces with which two cells can total exactly `target`.
    #[inline]
    fn apply_sum_of_two(
        &self,
        state: &mut State<N>,
        [first, second]: [usize; 2],
        target: i32,
    ) -> BoundResult {
        for (cell, other) in [(first, second), (second, first)] {
            state.keep_faces(self.model, cell, Faces::completing(state.faces(other).0.into(), target))?;
        }
        Ok(())
    }

    /// Keeps the faces with which up to three `cells` can total exactly `target`.
    fn apply_sum_of_few(&self, state: &mut State<N>, cells: BitSet<N>, target: i32) -> BoundResult {
        require((0..32).contains(&target))?;
        cells.iter().try_for_each(|cell| {
            let others = (cells & !BitSet::only(cell)).iter().map(|other| state.faces(other));
            let allowed = faces_for_exact_total(others, target);
            Ok(state.keep_faces(self.model, cell, allowed)?)
        })
    }

    #[inline]
    pub fn keep_all(&self, state: &mut State<N>, cells: BitSet<N>, allowed: Faces) -> BoundResult {
        cells.iter().try_for_each(|cell| Ok(state.keep_faces(self.model, cell, allowed)?))
    }

    /// Removes from `edges`, which lie inside one region, each kind of domino that is forbidden there.
    #[inline]
    fn forbid_inside(&self, state: &mut State<N>, edges: BitSet<N>, is_forbidden: impl Fn(Domino) -> bool) {
        if edges.intersects(state.live_edges) {
            for kind in ones(state.kinds) {
                state.keep_edges(
                    kind,
                    !(edges & state.live_edges).only_if(is_forbidden(self.model.kinds[kind].0)),
                );
            }
        }
    }
}

/// Some cells cannot meet a bound. The caller turns this into a [`Conflict`] that names the rule or the region.
pub(super) struct BoundUnmet;

pub(super) type BoundResult = Result<(), BoundUnmet>;

impl From<Conflict> for BoundUnmet {
    fn from(_: Conflict) -> Self {
        Self
    }
}

#[inline]
pub(super) fn require(condition: bool) -> BoundResult {
    if condition { Ok(()) } else { Err(BoundUnmet) }
}
