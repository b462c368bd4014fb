//! The region rule: what one clue forces, for each of the six types.

use pipsmith_puzzles::pips::{Clue, Domino};
use pipsmith_puzzles::walk::ones;

use super::model::Area;
use super::propagator::{Propagator, Trace};
use super::sets::{Faces, Set};
use super::state::{Conflict, Outcome, State};
use super::totals::{Span, faces_for_exact_total};
use crate::Rule;

impl<const N: usize> State<N> {
    /// Whether what is laid in a region breaks its clue. With the region rule off, this is all a clue does.
    pub fn check_covered(&self, area: &Area<N>) -> Bounded {
        let covered = area.cells & !self.uncovered;
        let total = self.span(covered).least;
        let shown = || covered.iter().fold(Faces::default(), |shown, cell| shown | self.faces(cell));
        require(match area.clue {
            Clue::Equals => !shown().is_open(),
            Clue::Unequal => shown().len() as usize == covered.len(),
            _ => total <= area.high && (total >= area.low || covered != area.cells),
        })
    }

    /// The least and the greatest total that these cells can show.
    #[inline]
    pub fn span(&self, cells: Set<N>) -> Span {
        cells.iter().map(|cell| Span::of_cell(self.faces(cell))).sum()
    }

    /// Those of `cells` with several faces left, and the total on the others.
    #[inline]
    pub fn split_open(&self, cells: Set<N>) -> (Set<N>, i32) {
        cells.iter().fold((Set::EMPTY, 0), |(open, known), cell| match self.faces(cell) {
            faces if faces.is_open() => (open | Set::only(cell), known),
            faces => (open, known + faces.lowest()),
        })
    }
}

impl<const N: usize, T: Trace<N>> Propagator<'_, N, T> {
    #[inline]
    pub fn apply_clues(&mut self, state: &mut State<N>) -> Outcome {
        for region in std::mem::replace(&mut state.stale, Set::EMPTY).iter() {
            let area = &self.model.areas[region];
            let outcome = match area.clue {
                Clue::Empty => continue,
                _ if !self.rules.has(Rule::Region) => state.check_covered(area),
                Clue::Equals => self.make_equal(state, area),
                Clue::Unequal => self.make_unequal(state, area),
                Clue::Sum(_) | Clue::Less(_) | Clue::Greater(_) => self.reach_total(state, area),
            };
            outcome.map_err(|_| Conflict::Area(region))?;
            self.trace.note(Rule::Region, state);
        }
        Ok(())
    }

    fn make_equal(&self, state: &mut State<N>, area: &Area<N>) -> Bounded {
        let common = area.cells.iter().fold(Faces::ALL, |common, cell| common & state.faces(cell));
        self.keep_all(state, area.cells, common)?;
        self.bar_inside(state, area.inner, |Domino(low, high)| low != high);
        Ok(())
    }

    fn make_unequal(&self, state: &mut State<N>, area: &Area<N>) -> Bounded {
        let (open, _) = state.split_open(area.cells);
        let union = |cells: Set<N>| cells.iter().fold(Faces::default(), |all, cell| all | state.faces(cell));
        let taken = union(area.cells & !open);
        require(
            taken.len() as usize == (area.cells & !open).len()
                && union(area.cells).len() as usize >= area.cells.len(),
        )?;
        self.keep_all(state, open, !taken)?;
        self.bar_inside(state, area.inner, |Domino(low, high)| low == high);
        Ok(())
    }

    fn reach_total(&self, state: &mut State<N>, area: &Area<N>) -> Bounded {
        // Most regions have one or two cells, for which the general steps come to far less.
        let mut cells = area.cells.iter();
        match [cells.next(), cells.next(), cells.next()] {
            [Some(cell), None, _] => {
                Ok(state.keep_faces(self.model, cell, Faces::between(area.low, area.high))?)
            }
            [Some(first), Some(second), None] if area.low == area.high => {
                self.pair_off(state, [first, second], area.low)?;
                if state.faces(first).is_open() {
                    self.bar_inside(state, area.inner, |Domino(low, high)| i32::from(low + high) != area.low);
                }
                Ok(())
            }
            _ => self.reach_any_total(state, area),
        }
    }

    fn reach_any_total(&self, state: &mut State<N>, area: &Area<N>) -> Bounded {
        self.bound_total(state, area.cells, area.low, area.high)?;
        let (open, known) = state.split_open(area.cells);
        if open.is_empty() {
            return require((area.low..=area.high).contains(&known));
        }
        if area.low == area.high && !open.exceeds(3) {
            self.hit_exactly(state, open, area.low - known)?;
        }
        // A domino that lies wholly inside adds both its faces.
        let whole = state.span(area.cells);
        for edge in (area.inner & state.live).iter() {
            let own = state.span(self.model.edges[edge].cells.into_iter().collect());
            let allowed = (whole - own).remainder(area.low, area.high);
            if !allowed.contains(own.least) || !allowed.contains(own.most) {
                self.bar_inside(state, Set::only(edge), |Domino(low, high)| {
                    !allowed.contains((low + high).into())
                });
            }
        }
        Ok(())
    }

    /// Keeps the faces with which `cells` can total from `low` to `high`, going by extremes alone.
    #[inline]
    pub fn bound_total(&self, state: &mut State<N>, cells: Set<N>, low: i32, high: i32) -> Bounded {
        let whole = state.span(cells);
        require(whole.least <= high && whole.most >= low)?;
        cells.iter().try_for_each(|cell| {
            let others = whole - Span::of_cell(state.faces(cell));
            Ok(state.keep_faces(self.model, cell, others.remainder(low, high).faces())?)
        })
    }

    /// Keeps the faces with which two cells can total exactly `target`.
    #[inline]
    fn pair_off(&self, state: &mut State<N>, [first, second]: [usize; 2], target: i32) -> Bounded {
        for (cell, other) in [(first, second), (second, first)] {
            state.keep_faces(self.model, cell, Faces::completing(state.faces(other).0.into(), target))?;
        }
        Ok(())
    }

    /// Keeps the faces with which up to three `cells` can total exactly `target`.
    fn hit_exactly(&self, state: &mut State<N>, cells: Set<N>, target: i32) -> Bounded {
        require((0..32).contains(&target))?;
        cells.iter().try_for_each(|cell| {
            let others = (cells & !Set::only(cell)).iter().map(|other| state.faces(other));
            let allowed = faces_for_exact_total(others, target);
            Ok(state.keep_faces(self.model, cell, allowed)?)
        })
    }

    #[inline]
    pub fn keep_all(&self, state: &mut State<N>, cells: Set<N>, allowed: Faces) -> Bounded {
        cells.iter().try_for_each(|cell| Ok(state.keep_faces(self.model, cell, allowed)?))
    }

    #[inline]
    fn bar_inside(&self, state: &mut State<N>, edges: Set<N>, barred: impl Fn(Domino) -> bool) {
        if edges.meets(state.live) {
            for kind in ones(state.kinds) {
                state.keep_places(kind, !(edges & state.live).only_if(barred(self.model.kinds[kind].0)));
            }
        }
    }
}

/// Some cells cannot meet a bound. Which rule or region that is said of is for the caller to tell.
pub(super) struct Unmet;

pub(super) type Bounded = Result<(), Unmet>;

impl From<Conflict> for Unmet {
    fn from(_: Conflict) -> Self {
        Self
    }
}

#[inline]
pub(super) fn require(condition: bool) -> Bounded {
    if condition { Ok(()) } else { Err(Unmet) }
}
