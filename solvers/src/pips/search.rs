//! Search and memoised counting over the Pips propagator. Recursion is at most one level a domino.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use pipsmith_puzzles::pips::Clue;
use rustc_hash::FxHashMap;

use super::model::{Laying, Model};
use super::propagator::Propagator;
use super::sets::{Faces, Set};
use super::state::State;
use crate::bits::ones;
use crate::{Effort, Meter, Options, OutOfBudget, Rules};

/// The most memory that one memo table may use.
pub(super) const MEMO_BYTES: usize = 64 << 20;

type Memo<const N: usize> = FxHashMap<Key<N>, BigUint>;

pub(super) struct Search<'a, const N: usize> {
    pub propagator: Propagator<'a, N>,
    pub meter: Meter,
    pub backtracks: u64,
}

/// Everything that the rest of a puzzle depends on, packed without loss.
///
/// The tray takes at most a bit a domino and a region at most five bits a cell, so with the uncovered
/// cells it fits in 6.5 bits a cell.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Key<const N: usize>([[u64; N]; 7]);

impl<const N: usize> Key<N> {
    /// `decided` are the cells whose faces count toward their regions.
    #[inline]
    pub fn new(model: &Model<N>, state: &State<N>, decided: Set<N>, with_tray: bool) -> Self {
        let mut key = [[0; N]; 7];
        key[0] = decided.0;
        let (words, mut position) = (key.as_flattened_mut(), 64 * N);
        let mut push = |value: u64, bits: u32| {
            let shifted = u128::from(value) << (position % 64);
            words[position / 64] |= shifted as u64;
            if let Some(next) = words.get_mut(position / 64 + 1) {
                *next |= (shifted >> 64) as u64;
            }
            position += bits as usize;
        };
        for (kind, &(_, copies)) in model.kinds.iter().enumerate().filter(|_| with_tray) {
            push(state.copies(kind) as u64, copies.ilog2() + 1);
        }
        // Which regions are partly decided follows from `decided`, so their fields need no labels.
        for area in model.areas.iter().filter(|area| area.cells.meets(decided) && area.cells.meets(!decided))
        {
            let faces = (area.cells & decided).iter().map(|cell| state.faces(cell));
            match area.clue {
                Clue::Empty => {}
                Clue::Equals | Clue::Unequal => push(faces.fold(Faces::default(), |a, b| a | b).0.into(), 10),
                // A total that has passed a lower bound is as good as any other that has.
                _ => {
                    let total = faces.map(Faces::lowest).sum::<i32>();
                    let total =
                        if matches!(area.clue, Clue::Greater(_)) { total.min(area.low) } else { total };
                    push(total as u64, if area.cells.exceeds(2) { 11 } else { 4 });
                }
            }
        }
        Self(key)
    }
}

impl<'a, const N: usize> Search<'a, N> {
    pub fn new(model: &'a Model<'a, N>, options: &Options) -> Self {
        let meter = options.budget.start(8_000_000 / (N * N) as u64);
        Self { propagator: Propagator::new(model, options.rules), meter, backtracks: 0 }
    }

    pub fn effort(&self) -> Effort {
        Effort { nodes: self.meter.spent(), backtracks: self.backtracks }
    }

    /// The state after deduction, unless that fails.
    pub fn root(&mut self) -> Option<State<N>> {
        let mut state = State::new(self.propagator.model);
        self.propagator.propagate(&mut state).ok()?;
        self.propagator.settle(&mut state).ok().map(|()| state)
    }

    /// Layings of which every solution has exactly one: those at one cell, or of one lone domino.
    /// A count keeps to cells and likes to finish a region, so that more states share a memo key.
    #[inline]
    fn choice(&self, state: &State<N>, counting: bool) -> (u64, Set<N>) {
        let sites = &self.propagator.model.sites;
        if self.propagator.rules == Rules::BASIC {
            return (u64::MAX, state.uncovered.iter().next().map_or(Set::EMPTY, |cell| sites[cell].edges));
        }
        let mut per_edge = [[0_u16; 64]; N];
        let mut rarest = (u16::MAX, 0);
        for kind in ones(state.kinds) {
            let mut count = 0;
            for edge in state.places(kind).into_iter().flat_map(|edges| (edges & state.live).iter()) {
                per_edge.as_flattened_mut()[edge] += 1;
                count += 1;
            }
            if !counting && state.copies(kind) == 1 {
                rarest = rarest.min((count, kind));
            }
        }
        let at = |cell: usize| {
            (sites[cell].edges & state.live).iter().map(|e| per_edge.as_flattened()[e]).sum::<u16>()
        };
        let begun =
            |cell: usize| self.propagator.model.areas[sites[cell].region].cells.meets(!state.uncovered);
        match state.uncovered.iter().map(|cell| (at(cell) << u8::from(counting && !begun(cell)), cell)).min()
        {
            Some((count, cell)) if count <= rarest.0 => (u64::MAX, sites[cell].edges),
            _ => (1 << rarest.1, state.live),
        }
    }

    /// Lays a domino on a copy of `state` and propagates. `child` holds the result if that fits.
    #[inline]
    fn try_laying(
        &mut self,
        state: &State<N>,
        laying: Laying,
        child: &mut State<N>,
    ) -> Result<bool, OutOfBudget> {
        self.meter.charge(1)?;
        child.clone_from(state);
        let fits =
            child.lay(self.propagator.model, laying).and_then(|()| self.propagator.propagate(child)).is_ok();
        self.backtracks += u64::from(!fits);
        Ok(fits)
    }

    /// Visits each solution below a propagated state, until `visit` breaks.
    pub fn explore(
        &mut self,
        state: &State<N>,
        visit: &mut impl FnMut(&State<N>) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, OutOfBudget> {
        if state.is_solved() {
            return Ok(visit(state));
        }
        let ((kinds, edges), mut child, mut any) = (self.choice(state, false), state.clone(), false);
        for laying in state.layings(kinds, edges) {
            any = true;
            if self.try_laying(state, laying, &mut child)? && self.explore(&child, visit)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        self.backtracks += u64::from(!any);
        Ok(ControlFlow::Continue(()))
    }

    /// Propagates a state and finds one solution below it.
    pub fn any_solution(&mut self, mut state: State<N>) -> Result<Option<State<N>>, OutOfBudget> {
        let mut found = None;
        if self.propagator.propagate(&mut state).is_ok() {
            let _ = self.explore(&state, &mut |solution| {
                found = Some(solution.clone());
                ControlFlow::Break(())
            })?;
        }
        Ok(found)
    }

    /// Adds the solutions below a propagated state to `total`, as many as the budget allows.
    ///
    /// Branches only ever lay dominoes, and the rules remove only what no solution has. So once the
    /// finished regions hold, a count depends on nothing but the key.
    pub fn count(
        &mut self,
        state: &State<N>,
        memo: &mut Memo<N>,
        total: &mut BigUint,
    ) -> Result<(), OutOfBudget> {
        if state.is_solved() {
            *total += 1_u32;
            return Ok(());
        }
        let ((kinds, edges), mut child) = (self.choice(state, true), state.clone());
        for laying in state.layings(kinds, edges) {
            self.meter.charge(1)?;
            child.clone_from(state);
            let model = self.propagator.model;
            let holds = |child: &State<N>| {
                child.stale.iter().all(|region| child.check_covered(&model.areas[region]).is_ok())
            };
            if child.lay(model, laying).is_ok() && holds(&child) {
                self.count_unpropagated(&mut child, memo, total)?;
            }
        }
        Ok(())
    }

    /// Most states have been seen before, so the memo is asked before any time goes on deduction.
    fn count_unpropagated(
        &mut self,
        state: &mut State<N>,
        memo: &mut Memo<N>,
        total: &mut BigUint,
    ) -> Result<(), OutOfBudget> {
        let key = Key::new(self.propagator.model, state, !state.uncovered, true);
        if let Some(known) = memo.get(&key) {
            *total += known;
            return Ok(());
        }
        let mut below = BigUint::ZERO;
        // Here the counting rules repay one round, and no more.
        let fits = self.propagator.round(state).and_then(|()| self.propagator.exhaust_easy(state)).is_ok();
        self.backtracks += u64::from(!fits);
        let outcome = if fits { self.count(state, memo, &mut below) } else { Ok(()) };
        *total += &below;
        if outcome.is_ok() && memo.len() < MEMO_BYTES / size_of::<(Key<N>, BigUint)>() {
            memo.insert(key, below);
        }
        outcome
    }
}
