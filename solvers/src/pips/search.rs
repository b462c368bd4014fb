//! Search and memoised counting over the Pips propagator. Recursion is at most one level a domino.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use pipsmith_puzzles::walk::ones;

use super::annealer::Annealer;
use super::memo::{Key, MEMO_BYTES, Memo};
use super::model::{Laying, Model};
use super::propagator::Propagator;
use super::sets::Set;
use super::state::State;
use crate::{Effort, Meter, Options, OutOfBudget, Rules, Solutions};

/// A search that has met no solution after this many nodes looks for one by other means. No published
/// puzzle needs so many, and the generator never allows them, so its puzzles do not depend on those means.
const NODES_BEFORE_SCOUTING: u64 = 2000;

/// Why a search stopped short.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    OutOfBudget,
    /// It used up the turn that it was given.
    TurnOver,
    /// A scout found a solution, which is now the guide.
    Scouted,
}

impl From<OutOfBudget> for Stop {
    fn from(_: OutOfBudget) -> Self {
        Self::OutOfBudget
    }
}

/// What happens when the meter reaches a reading.
#[derive(Clone, Copy)]
enum Alarm {
    Off,
    EndTurn(u64),
    Scout(u64),
}

pub(super) struct Search<'a, const N: usize> {
    pub propagator: Propagator<'a, N>,
    pub meter: Meter,
    pub backtracks: u64,
    /// A solution whose layings are tried first, so that the search starts among its neighbours.
    pub guide: Option<Box<State<N>>>,
    /// Where the search starts, if not from the empty board.
    pub start: Option<Box<State<N>>>,
    alarm: Alarm,
    memo: Memo<N>,
    annealer: Option<Box<Annealer<'a, N>>>,
}

impl<'a, const N: usize> Search<'a, N> {
    /// A few seconds' worth. A node costs about the square of the number of words in a set.
    pub const DEFAULT_NODES: u64 = 8_000_000 / (N * N) as u64;

    pub fn new(model: &'a Model<'a, N>, options: &Options) -> Self {
        Self {
            propagator: Propagator::new(model, options.rules),
            meter: options.budget.start(Self::DEFAULT_NODES),
            backtracks: 0,
            guide: None,
            start: None,
            alarm: Alarm::Off,
            memo: Memo::default(),
            annealer: None,
        }
    }

    pub fn effort(&self) -> Effort {
        Effort { nodes: self.meter.spent(), backtracks: self.backtracks }
    }

    /// Visits each solution until `visit` breaks. Returns whether the budget held.
    pub fn run(&mut self, mut visit: impl FnMut(&State<N>) -> ControlFlow<()>) -> (bool, Effort) {
        let Some(root) = self.root() else { return (true, self.effort()) };
        if self.propagator.rules != Rules::BASIC {
            self.alarm = Alarm::Scout(NODES_BEFORE_SCOUTING);
        }
        let mut outcome = self.explore(&root, &mut visit);
        self.alarm = Alarm::Off;
        // Scouts go out only before the first solution, so starting again repeats none.
        if matches!(outcome, Err(Stop::Scouted)) {
            outcome = self.explore(&root, &mut visit);
        }
        (outcome.is_ok(), self.effort())
    }

    pub fn first_two(&mut self) -> Solutions<State<N>> {
        Solutions::collect(2, |visit| self.run(|solution| visit(solution.clone())))
    }

    /// Gives a job a turn of so many nodes. `None` if that was not enough.
    pub fn turn<T>(
        &mut self,
        nodes: u64,
        job: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, OutOfBudget> {
        self.alarm = Alarm::EndTurn(self.meter.spent().saturating_add(nodes));
        let outcome = job(self);
        self.alarm = Alarm::Off;
        match outcome {
            Err(Stop::OutOfBudget) => Err(OutOfBudget),
            outcome => Ok(outcome.ok()),
        }
    }

    #[inline]
    fn charge_node(&mut self) -> Result<(), Stop> {
        self.meter.charge(1)?;
        match self.alarm {
            Alarm::EndTurn(reading) if self.meter.spent() > reading => Err(Stop::TurnOver),
            Alarm::Scout(reading) if self.meter.spent() > reading => self.scout(),
            _ => Ok(()),
        }
    }

    /// Looks for any solution, by annealing and in the order of a count.
    ///
    /// On a large loose board an early choice can leave a tray that the last regions cannot use, and
    /// the search never climbs back to it. Each scout gets a quarter of the nodes spent so far, and the
    /// search then gets as many as both, so a tight board loses at most half its speed.
    #[cold]
    fn scout(&mut self) -> Result<(), Stop> {
        let nodes = self.meter.spent() / 4;
        let backtracks = self.backtracks;
        let Some(root) = self.root() else { return Ok(()) };
        self.turn(nodes, |search| search.count_until(&root, true, &mut BigUint::default()))?;
        self.backtracks = backtracks;
        if self.guide.is_none() {
            let model = self.propagator.model;
            let annealer = self.annealer.get_or_insert_with(|| Box::new(Annealer::new(model)));
            self.guide = annealer.find_solution(nodes, &mut self.meter)?.map(Box::new);
        }
        self.alarm = Alarm::Scout(self.meter.spent() + 2 * nodes);
        if self.guide.is_some() { Err(Stop::Scouted) } else { Ok(()) }
    }

    /// The state after deduction, unless that fails.
    pub fn root(&mut self) -> Option<State<N>> {
        let mut state = self.start.as_deref().cloned().unwrap_or_else(|| State::new(self.propagator.model));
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
    fn try_laying(&mut self, state: &State<N>, laying: Laying, child: &mut State<N>) -> Result<bool, Stop> {
        self.charge_node()?;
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
    ) -> Result<ControlFlow<()>, Stop> {
        if state.is_solved() {
            self.alarm = Alarm::Off;
            return Ok(visit(state));
        }
        let model = self.propagator.model;
        let (kinds, edges) = self.choice(state, false);
        let guided = self.guide.as_ref().and_then(|guide| {
            state.layings(kinds, edges & guide.laid).find(|&laying| guide.has_laid(model, laying))
        });
        let others = state.layings(kinds, edges).filter(|&laying| Some(laying) != guided);
        let mut child = state.clone();
        let mut any = false;
        for laying in guided.into_iter().chain(others) {
            any = true;
            if self.try_laying(state, laying, &mut child)? && self.explore(&child, visit)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        self.backtracks += u64::from(!any);
        Ok(ControlFlow::Continue(()))
    }

    /// Propagates a state and finds one solution below it.
    pub fn any_solution(&mut self, mut state: State<N>) -> Result<Option<State<N>>, Stop> {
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
    pub fn count(&mut self, state: &State<N>, total: &mut BigUint) -> Result<(), Stop> {
        self.count_until(state, false, total)
    }

    /// Counts or, if `scouting`, stops at the first solution and keeps it as the guide.
    ///
    /// Branches only ever lay dominoes, and the rules remove only what no solution has. So once the
    /// finished regions hold, a count depends on nothing but the key.
    fn count_until(&mut self, state: &State<N>, scouting: bool, total: &mut BigUint) -> Result<(), Stop> {
        if state.is_solved() {
            if scouting {
                self.guide = Some(Box::new(state.clone()));
                return Err(Stop::Scouted);
            }
            *total += 1_u32;
            return Ok(());
        }
        let model = self.propagator.model;
        let holds = |child: &State<N>| {
            child.stale.iter().all(|region| child.check_covered(&model.areas[region]).is_ok())
        };
        let (kinds, edges) = self.choice(state, true);
        let mut child = state.clone();
        for laying in state.layings(kinds, edges) {
            self.charge_node()?;
            child.clone_from(state);
            if child.lay(model, laying).is_ok() && holds(&child) {
                self.count_unpropagated(&mut child, scouting, total)?;
            }
        }
        Ok(())
    }

    /// Most states have been seen before, so the memo is asked before any time goes on deduction.
    fn count_unpropagated(
        &mut self,
        state: &mut State<N>,
        scouting: bool,
        total: &mut BigUint,
    ) -> Result<(), Stop> {
        let key = Key::new(self.propagator.model, state, !state.uncovered, true);
        if let Some(known) = self.memo.get(&key) {
            *total += known;
            return Ok(());
        }
        let mut below = BigUint::ZERO;
        // Here the counting rules repay one round, and no more.
        let fits = self.propagator.round(state).and_then(|()| self.propagator.exhaust_easy(state)).is_ok();
        self.backtracks += u64::from(!fits);
        let outcome = if fits { self.count_until(state, scouting, &mut below) } else { Ok(()) };
        *total += &below;
        if outcome.is_ok() && self.memo.len() < MEMO_BYTES / size_of::<(Key<N>, BigUint)>() {
            self.memo.insert(key, below);
        }
        outcome
    }
}
