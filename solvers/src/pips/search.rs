//! Search and memoised counting over the Pips propagator. Both keep their path on the heap.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use pipsmith_puzzles::walk::ones;

use super::annealer::Annealer;
use super::memo::{Key, MEMO_BYTES, Memo};
use super::model::{EdgePlacement, Model};
use super::propagator::Propagator;
use super::sets::BitSet;
use super::stack::{Branches, StateStack};
use super::state::State;
use crate::{Effort, Meter, Options, OutOfBudget, Rules, Solutions};

/// A search that has found no solution after this many nodes calls [`Search::find_guide`]. No published puzzle
/// needs so many nodes, and the generator never allows so many, so generated puzzles do not depend on that
/// fallback.
const NODES_BEFORE_FINDING_GUIDE: u64 = 2000;

/// Why a search stopped before its end.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    OutOfBudget,
    /// The search used up the nodes that [`Search::run_slice`] gave it.
    SliceUsedUp,
    /// [`Search::find_guide`] found a solution, which is now the guide.
    GuideFound,
}

impl From<OutOfBudget> for Stop {
    fn from(_: OutOfBudget) -> Self {
        Self::OutOfBudget
    }
}

/// What happens once the meter has passed a number of nodes.
#[derive(Clone, Copy)]
enum Trigger {
    Off,
    EndSlice(u64),
    FindGuide(u64),
}

/// A node on the path of [`Search::explore`].
struct SearchFrame<const N: usize> {
    branches: Branches<N>,
    /// The branch that the guide takes, which is tried before the others.
    guided: Option<EdgePlacement>,
    is_started: bool,
}

impl<const N: usize> SearchFrame<N> {
    #[inline]
    fn next_branch(&mut self, state: &State<N>) -> Option<EdgePlacement> {
        if !self.is_started && self.guided.is_some() {
            return self.guided;
        }
        let next = self.branches.next(state)?;
        if Some(next) == self.guided { self.branches.next(state) } else { Some(next) }
    }
}

/// A node on the path of [`Search::count_or_find_guide`].
struct CountFrame<const N: usize> {
    branches: Branches<N>,
    /// Where the node's count goes in the memo table. The root has no key.
    key: Option<Key<N>>,
    /// The solutions below the branches that have been searched to the end.
    solutions: BigUint,
}

pub(super) struct Search<'a, const N: usize> {
    pub propagator: Propagator<'a, N>,
    pub meter: Meter,
    pub backtracks: u64,
    /// A solution whose placements are tried first, so that the search starts among similar solutions.
    pub guide: Option<Box<State<N>>>,
    /// Where the search starts, if not from the empty board.
    pub start: Option<Box<State<N>>>,
    trigger: Trigger,
    memo: Memo<N>,
    annealer: Option<Box<Annealer<'a, N>>>,
}

impl<'a, const N: usize> Search<'a, N> {
    /// The default budget, which takes a few seconds. The time of a node grows about as the square of `N`.
    pub const DEFAULT_NODES: u64 = 8_000_000 / (N * N) as u64;

    pub fn new(model: &'a Model<'a, N>, options: &Options) -> Self {
        Self {
            propagator: Propagator::new(model, options.rules),
            meter: options.budget.start(Self::DEFAULT_NODES),
            backtracks: 0,
            guide: None,
            start: None,
            trigger: Trigger::Off,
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
            self.trigger = Trigger::FindGuide(NODES_BEFORE_FINDING_GUIDE);
        }
        let mut outcome = self.explore(&root, &mut visit);
        self.trigger = Trigger::Off;
        // A guide is sought only before the first solution, so restarting visits no solution twice.
        if matches!(outcome, Err(Stop::GuideFound)) {
            outcome = self.explore(&root, &mut visit);
        }
        (outcome.is_ok(), self.effort())
    }

    pub fn first_two(&mut self) -> Solutions<Box<State<N>>> {
        Solutions::collect(2, |visit| self.run(|solution| visit(solution.boxed_copy())))
    }

    /// Runs a job for at most `nodes` nodes. Returns `None` if the job did not finish.
    pub fn run_slice<T>(
        &mut self,
        nodes: u64,
        job: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, OutOfBudget> {
        self.trigger = Trigger::EndSlice(self.meter.spent().saturating_add(nodes));
        let outcome = job(self);
        self.trigger = Trigger::Off;
        match outcome {
            Err(Stop::OutOfBudget) => Err(OutOfBudget),
            outcome => Ok(outcome.ok()),
        }
    }

    #[inline]
    fn charge_node(&mut self) -> Result<(), Stop> {
        self.meter.charge(1)?;
        match self.trigger {
            Trigger::EndSlice(threshold) if self.meter.spent() > threshold => Err(Stop::SliceUsedUp),
            Trigger::FindGuide(threshold) if self.meter.spent() > threshold => self.find_guide(),
            _ => Ok(()),
        }
    }

    /// Looks for any solution by two other methods: a search in the order of a count, and annealing.
    ///
    /// On a large loose board an early choice can leave a tray that the last regions cannot use, and the search
    /// never backtracks far enough to undo that choice. Each method gets a quarter of the nodes spent so far, and
    /// the main search then gets as many as both together, so a tight board loses at most half its speed.
    #[cold]
    fn find_guide(&mut self) -> Result<(), Stop> {
        let nodes = self.meter.spent() / 4;
        let backtracks = self.backtracks;
        let Some(root) = self.root() else { return Ok(()) };
        self.run_slice(nodes, |search| search.count_or_find_guide(&root, true, &mut BigUint::default()))?;
        self.backtracks = backtracks;
        if self.guide.is_none() {
            let model = self.propagator.model;
            let annealer = self.annealer.get_or_insert_with(|| Box::new(Annealer::new(model)));
            self.guide = annealer.find_solution(nodes, &mut self.meter)?;
        }
        self.trigger = Trigger::FindGuide(self.meter.spent() + 2 * nodes);
        if self.guide.is_some() { Err(Stop::GuideFound) } else { Ok(()) }
    }

    /// The starting state after propagation, or `None` if propagation finds a conflict.
    pub fn root(&mut self) -> Option<Box<State<N>>> {
        let mut state = self.start.clone().unwrap_or_else(|| State::boxed(self.propagator.model));
        self.propagator.propagate(&mut state).ok()?;
        self.propagator.propagate_by_level(&mut state).ok().map(|()| state)
    }

    /// The kinds and the edges to branch on. Every solution has exactly one of their placements, which are either
    /// all the placements that cover one cell, or all the placements of a kind with one copy.
    ///
    /// A count always branches on a cell, and prefers a region that is partly covered, so that more states share
    /// a memo key.
    #[inline]
    fn branching_set(&self, state: &State<N>, counting: bool) -> (u64, BitSet<N>) {
        let cells = &self.propagator.model.cells;
        if self.propagator.rules == Rules::BASIC {
            return (u64::MAX, state.uncovered.iter().next().map_or(BitSet::EMPTY, |cell| cells[cell].edges));
        }
        let mut per_edge = [[0_u16; 64]; N];
        let mut rarest = (u16::MAX, 0);
        for kind in ones(state.kinds) {
            let mut count = 0;
            for edge in
                state.allowed_edges(kind).into_iter().flat_map(|edges| (edges & state.live_edges).iter())
            {
                per_edge.as_flattened_mut()[edge] += 1;
                count += 1;
            }
            if !counting && state.copies(kind) == 1 {
                rarest = rarest.min((count, kind));
            }
        }
        let placements_at = |cell: usize| {
            (cells[cell].edges & state.live_edges).iter().map(|e| per_edge.as_flattened()[e]).sum::<u16>()
        };
        let is_in_started_region = |cell: usize| {
            self.propagator.model.regions[cells[cell].region].cells.intersects(!state.uncovered)
        };
        match state
            .uncovered
            .iter()
            .map(|cell| (placements_at(cell) << u8::from(counting && !is_in_started_region(cell)), cell))
            .min()
        {
            Some((count, cell)) if count <= rarest.0 => (u64::MAX, cells[cell].edges),
            _ => (1 << rarest.1, state.live_edges),
        }
    }

    /// Visits each solution below a propagated state, until `visit` breaks.
    pub fn explore(
        &mut self,
        root: &State<N>,
        visit: &mut impl FnMut(&State<N>) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Stop> {
        if root.is_solved() {
            self.trigger = Trigger::Off;
            return Ok(visit(root));
        }
        let model = self.propagator.model;
        let max_depth = root.uncovered.len() / 2;
        let mut states = StateStack::new(root, max_depth);
        let mut frames = Vec::with_capacity(max_depth);
        frames.push(self.search_frame(root));
        while let Some(depth) = frames.len().checked_sub(1) {
            let frame = &mut frames[depth];
            let Some(placement) = frame.next_branch(states.at(depth)) else {
                // A node with no branch at all is a dead end too.
                self.backtracks += u64::from(!frame.is_started);
                frames.pop();
                continue;
            };
            frame.is_started = true;
            self.charge_node()?;
            let child = states.child_of(depth);
            if child.place(model, placement).and_then(|()| self.propagator.propagate(child)).is_err() {
                self.backtracks += 1;
            } else if child.is_solved() {
                self.trigger = Trigger::Off;
                if visit(child).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            } else {
                frames.push(self.search_frame(child));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    #[inline]
    fn search_frame(&self, state: &State<N>) -> SearchFrame<N> {
        let model = self.propagator.model;
        let (kinds, edges) = self.branching_set(state, false);
        let guided = self.guide.as_ref().and_then(|guide| {
            state
                .placements(kinds, edges & guide.placed)
                .find(|&placement| guide.has_placed(model, placement))
        });
        SearchFrame { branches: Branches::new(state, kinds, edges), guided, is_started: false }
    }

    /// Propagates a state and finds one solution below it.
    pub fn any_solution(&mut self, state: &mut State<N>) -> Result<Option<Box<State<N>>>, Stop> {
        let mut found = None;
        if self.propagator.propagate(state).is_ok() {
            let _ = self.explore(state, &mut |solution| {
                found = Some(solution.boxed_copy());
                ControlFlow::Break(())
            })?;
        }
        Ok(found)
    }

    /// Adds the solutions below a propagated state to `total`, as many as the budget allows.
    pub fn count(&mut self, state: &State<N>, total: &mut BigUint) -> Result<(), Stop> {
        self.count_or_find_guide(state, false, total)
    }

    /// Counts solutions or, if `for_guide`, stops at the first solution and keeps it as the guide.
    ///
    /// Memoising is sound because a branch only ever places a domino, and the rules remove only what no solution
    /// has. So once the clues of the covered regions hold, a count depends on nothing but the [`Key`].
    fn count_or_find_guide(
        &mut self,
        root: &State<N>,
        for_guide: bool,
        total: &mut BigUint,
    ) -> Result<(), Stop> {
        if root.is_solved() {
            *total += self.count_solution(root, for_guide)?;
            return Ok(());
        }
        let mut frames = vec![self.count_frame(root, None)];
        let outcome = self.count_below(root, for_guide, &mut frames);
        // A finished count leaves only the root's frame. A stopped count leaves a part of its total at each
        // depth.
        frames.iter().for_each(|frame| *total += &frame.solutions);
        outcome
    }

    /// Runs a count until the root, which is the first of the `frames`, has no branch left.
    fn count_below(
        &mut self,
        root: &State<N>,
        for_guide: bool,
        frames: &mut Vec<CountFrame<N>>,
    ) -> Result<(), Stop> {
        let model = self.propagator.model;
        let clues_hold = |child: &State<N>| {
            child
                .stale_regions
                .iter()
                .all(|region_index| child.check_covered(&model.regions[region_index]).is_ok())
        };
        let mut states = StateStack::new(root, root.uncovered.len() / 2);
        loop {
            let depth = frames.len() - 1;
            let frame = &mut frames[depth];
            let Some(placement) = frame.branches.next(states.at(depth)) else {
                let Some(key) = frame.key.take() else { return Ok(()) };
                let solutions = std::mem::take(&mut frame.solutions);
                frames.pop();
                frames[depth - 1].solutions += &solutions;
                self.memoise(key, solutions);
                continue;
            };
            self.charge_node()?;
            let child = states.child_of(depth);
            if child.place(model, placement).is_err() || !clues_hold(child) {
                continue;
            }
            // Most states have been seen before, so the memo table is consulted before any time goes on
            // propagation.
            let key = Key::new(model, child, !child.uncovered, true);
            if let Some(known) = self.memo.get(&key) {
                frame.solutions += known;
                continue;
            }
            // In a count, the tray and leftover rules are worth their time for one round only.
            if self.propagator.round(child).and_then(|()| self.propagator.propagate_easy(child)).is_err() {
                self.backtracks += 1;
                self.memoise(key, BigUint::ZERO);
            } else if child.is_solved() {
                let one = self.count_solution(child, for_guide)?;
                frame.solutions += one;
                self.memoise(key, one.into());
            } else {
                frames.push(self.count_frame(child, Some(key)));
            }
        }
    }

    #[inline]
    fn count_frame(&self, state: &State<N>, key: Option<Key<N>>) -> CountFrame<N> {
        let (kinds, edges) = self.branching_set(state, true);
        CountFrame { branches: Branches::new(state, kinds, edges), key, solutions: BigUint::ZERO }
    }

    /// A solution counts as 1. If `for_guide`, it becomes the guide and stops the count instead.
    fn count_solution(&mut self, solution: &State<N>, for_guide: bool) -> Result<u32, Stop> {
        if for_guide {
            self.guide = Some(solution.boxed_copy());
            return Err(Stop::GuideFound);
        }
        Ok(1)
    }

    #[inline]
    fn memoise(&mut self, key: Key<N>, solutions: BigUint) {
        if self.memo.len() < MEMO_BYTES / size_of::<(Key<N>, BigUint)>() {
            self.memo.insert(key, solutions);
        }
    }
}
