//! Plans the what-ifs that lead to a move. The propagator finds the failing suppositions far faster than the
//! tutor's notes could, so it draws up several plans, and the tutor works through only the shortest few.

use crate::pips::grader::SHORT_WHAT_IF;
use crate::pips::model::{EdgePlacement, Model};
use crate::pips::propagator::Propagator;
use crate::pips::state::State;
use crate::pips::supposition::Supposition;
use crate::{Meter, OutOfBudget, Rule, Rules};

/// Roughly the number of words that open and close a what-if.
const WORDS_OF_A_WHAT_IF: u32 = 40;
/// Roughly the number of words that each round of a what-if adds.
const WORDS_OF_A_ROUND: u32 = 30;
/// The weight of progress on the whole board, where progress around the target move has weight 1.
const WHOLE_BOARD_WEIGHT: f64 = 0.3;
/// A what-if that makes less progress than this for each word is compared with a split into cases.
const MIN_PROGRESS_PER_WORD: f64 = 0.001;

/// The strategy of a plan.
#[derive(Clone, Copy, Default)]
pub(super) struct Approach {
    /// The move that the plan works towards. The plan still ends at whichever move comes first.
    pub target_move: Option<EdgePlacement>,
    /// Whether the plan may split into cases even where plain what-ifs exist. That can shorten a long plan.
    pub splits_freely: bool,
}

/// A supposition that fails.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct PlannedWhatIf {
    pub supposition: Supposition,
    /// The suppositions that must be ruled out inside this one, in order, before this one fails.
    pub cases: Vec<PlannedWhatIf>,
    /// The rounds that the supposition takes to fail, or 0 if it fails by its cases.
    rounds: u32,
}

impl PlannedWhatIf {
    pub fn rule(&self) -> Rule {
        match self.supposition {
            _ if !self.cases.is_empty() => Rule::NestedWhatIf,
            Supposition::Face(..) | Supposition::Pair(_) if self.rounds <= SHORT_WHAT_IF => Rule::WhatIf,
            _ => Rule::LongWhatIf,
        }
    }

    fn estimated_words(&self) -> u32 {
        WORDS_OF_A_WHAT_IF + WORDS_OF_A_ROUND * self.rounds + estimated_words(&self.cases)
    }
}

/// An estimate of the length of a plan once it is narrated.
pub(super) fn estimated_words(plan: &[PlannedWhatIf]) -> u32 {
    plan.iter().map(PlannedWhatIf::estimated_words).sum()
}

/// Where a plan has to end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Move,
    /// The plan is the cases of a supposition, and has to refute that supposition.
    Conflict,
}

/// A what-if that a plan could take next, with what is known after it; `None` if that is a conflict.
struct Candidate<const N: usize> {
    what_if: PlannedWhatIf,
    after: Option<Box<State<N>>>,
}

/// A supposition that does not fail by itself, and so could fail only by cases.
struct CaseSplit<const N: usize> {
    supposition: Supposition,
    /// What is known while the supposition is assumed.
    within: Box<State<N>>,
    /// What is known once the supposition is ruled out; `None` if that is a conflict.
    after: Option<Box<State<N>>>,
}

/// A plan that is being drawn up: for the move, or for the cases of a [`CaseSplit`].
struct PartialPlan<const N: usize> {
    start: Box<State<N>>,
    goal: Goal,
    approach: Approach,
    /// The plan is abandoned once it is longer than this.
    max_words: u32,
    what_ifs: Vec<PlannedWhatIf>,
    /// What is known after the what-ifs so far; `None` if that is a conflict.
    known: Option<Box<State<N>>>,
}

impl<const N: usize> PartialPlan<N> {
    fn new(start: Box<State<N>>, goal: Goal, approach: Approach, max_words: u32) -> Self {
        Self { known: Some(start.boxed_copy()), start, goal, approach, max_words, what_ifs: Vec::new() }
    }
}

/// The ways for a partial plan to go on.
struct Continuations<const N: usize> {
    /// The best what-if that has no cases.
    plain: Option<Candidate<N>>,
    /// The case splits that have yet to be tried, the most promising last.
    case_splits: Vec<CaseSplit<N>>,
}

/// A partial plan that waits to learn whether the cases of one of its splits all fail.
struct Suspended<const N: usize> {
    partial: PartialPlan<N>,
    others: Continuations<N>,
    /// The `supposition` and `after` of that [`CaseSplit`].
    supposition: Supposition,
    after: Option<Box<State<N>>>,
}

/// What [`Planner::plan`] does next.
enum Task<const N: usize> {
    /// Finish the plan if it has reached its goal, and otherwise find its continuations.
    Extend(PartialPlan<N>),
    /// Start on the cases of the next split, or take the plain what-if if no split is left.
    Choose(PartialPlan<N>, Continuations<N>),
    /// Add a what-if to the plan. With no what-if to add, the plan has failed.
    Append(PartialPlan<N>, Option<Candidate<N>>),
    /// Hand a finished plan, or a failure, to the plan that waits for it.
    Return(Option<Vec<PlannedWhatIf>>),
}

pub(super) struct Planner<'a, const N: usize> {
    pub model: &'a Model<'a, N>,
    /// A solution. Outside all what-ifs, a supposition that holds of it cannot fail.
    pub solution: &'a State<N>,
    /// The placements that would count as a move.
    pub moves: &'a [EdgePlacement],
    /// A long what-if is taken only if these rules include it, or if no other supposition fails.
    pub rules: Rules,
    pub meter: &'a mut Meter,
    /// The state in which the last supposition was followed. It is reused, so that following allocates nothing.
    pub scratch: Box<State<N>>,
}

impl<const N: usize> Planner<'_, N> {
    /// A sequence of what-ifs, none of them redundant, that reaches the goal. `None` if it would
    /// take more than `max_words`.
    pub fn plan(
        &mut self,
        start: &State<N>,
        goal: Goal,
        approach: Approach,
        max_words: u32,
    ) -> Result<Option<Vec<PlannedWhatIf>>, OutOfBudget> {
        // On a board with many solutions, cases can nest until the board is full, so the outer plans wait on the
        // heap.
        let mut waiting: Vec<Suspended<N>> = Vec::new();
        let mut task = Task::Extend(PartialPlan::new(start.boxed_copy(), goal, approach, max_words));
        loop {
            task = match task {
                Task::Extend(partial) => self.extend(partial)?,
                Task::Choose(partial, mut others) => match others.case_splits.pop() {
                    Some(CaseSplit { supposition, within, after }) => {
                        waiting.push(Suspended { partial, others, supposition, after });
                        Task::Extend(PartialPlan::new(within, Goal::Conflict, Approach::default(), u32::MAX))
                    }
                    None => Task::Append(partial, others.plain),
                },
                Task::Append(mut partial, Some(candidate))
                    if estimated_words(&partial.what_ifs) <= partial.max_words =>
                {
                    partial.what_ifs.push(candidate.what_if);
                    partial.known = candidate.after;
                    Task::Extend(partial)
                }
                Task::Append(..) => Task::Return(None),
                Task::Return(plan) => match waiting.pop() {
                    Some(suspended) => self.resume(suspended, plan),
                    None => return Ok(plan),
                },
            };
        }
    }

    fn extend(&mut self, partial: PartialPlan<N>) -> Result<Task<N>, OutOfBudget> {
        match partial.known.as_deref().filter(|&state| !self.has_reached(partial.goal, Some(state))) {
            Some(state) => {
                let candidates = self.continuations(state, partial.goal, partial.approach)?;
                Ok(Task::Choose(partial, candidates))
            }
            None => Ok(Task::Return(Some(self.trim(&partial.start, partial.goal, partial.what_ifs)?))),
        }
    }

    /// Continues a plan, given the `cases` by which its split fails, if the split does fail.
    fn resume(&self, suspended: Suspended<N>, cases: Option<Vec<PlannedWhatIf>>) -> Task<N> {
        let Suspended { partial, others, supposition, after } = suspended;
        let Some(cases) = cases else {
            // The supposition may hold of another solution, and then no case fails.
            return Task::Choose(partial, others);
        };
        let split = Candidate { what_if: PlannedWhatIf { supposition, cases, rounds: 0 }, after };
        let is_as_good = |plain: &Candidate<N>| {
            partial.known.as_deref().is_some_and(|state| {
                let progress_per_word = |candidate| {
                    self.progress_per_word(candidate, state, partial.goal, partial.approach.target_move)
                };
                progress_per_word(plain) >= progress_per_word(&split)
            })
        };
        let best = others.plain.filter(is_as_good).unwrap_or(split);
        Task::Append(partial, Some(best))
    }

    fn has_reached(&self, goal: Goal, state: Option<&State<N>>) -> bool {
        let has_move =
            |state: &State<N>| self.moves.iter().any(|&placement| state.has_placed(self.model, placement));
        state.is_none_or(|state| goal == Goal::Move && has_move(state))
    }

    /// The what-if that makes the most progress for its words, and also the case splits if there is no such
    /// what-if or it makes little progress. Whole placements are supposed only if no face or pair fails.
    fn continuations(
        &mut self,
        state: &State<N>,
        goal: Goal,
        approach: Approach,
    ) -> Result<Continuations<N>, OutOfBudget> {
        let simple = self.that_may_fail(Supposition::all(self.model, state).collect(), goal);
        let mut candidates = self.failing_candidates(state, &simple, goal)?;
        let is_allowed = |candidate: &Candidate<N>| self.rules.has(candidate.what_if.rule());
        if candidates.iter().any(is_allowed) {
            candidates.retain(is_allowed);
        }
        if candidates.is_empty() {
            let whole = state.placements(u64::MAX, state.live_edges).map(Supposition::Placement).collect();
            candidates = self.failing_candidates(state, &self.that_may_fail(whole, goal), goal)?;
        }
        let progress_per_word =
            |candidate: &Candidate<N>| self.progress_per_word(candidate, state, goal, approach.target_move);
        let best = candidates
            .into_iter()
            .map(|candidate| (progress_per_word(&candidate), candidate))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let splits = best.as_ref().is_none_or(|&(progress_per_word, _)| {
            approach.splits_freely && progress_per_word < MIN_PROGRESS_PER_WORD
        });
        let case_splits = if splits { self.case_splits(state, &simple, goal)? } else { Vec::new() };
        Ok(Continuations { plain: best.map(|(_, candidate)| candidate), case_splits })
    }

    /// The progress that a candidate makes for each of its words. Reaching the goal counts as removing every
    /// placement.
    fn progress_per_word(
        &self,
        candidate: &Candidate<N>,
        state: &State<N>,
        goal: Goal,
        target_move: Option<EdgePlacement>,
    ) -> f64 {
        let after = candidate.after.as_deref().filter(|&after| !self.has_reached(goal, Some(after)));
        let left = after.map_or(0.0, |after| self.log_placements(after, target_move));
        (self.log_placements(state, target_move) - left) / f64::from(candidate.what_if.estimated_words())
    }

    fn that_may_fail(&self, mut suppositions: Vec<Supposition>, goal: Goal) -> Vec<Supposition> {
        suppositions
            .retain(|supposition| goal == Goal::Conflict || !supposition.holds_in(self.model, self.solution));
        suppositions
    }

    fn failing_candidates(
        &mut self,
        state: &State<N>,
        suppositions: &[Supposition],
        goal: Goal,
    ) -> Result<Vec<Candidate<N>>, OutOfBudget> {
        let mut candidates = Vec::new();
        for &supposition in suppositions {
            if let Some(rounds) = self.suppose(state, supposition)? {
                let what_if = PlannedWhatIf { supposition, cases: Vec::new(), rounds };
                candidates.push(Candidate { what_if, after: self.deny(state, supposition, goal) });
            }
        }
        Ok(candidates)
    }

    /// The suppositions that could fail only by cases, the best last. A split is good if both the supposition and
    /// its denial leave few placements.
    fn case_splits(
        &mut self,
        state: &State<N>,
        suppositions: &[Supposition],
        goal: Goal,
    ) -> Result<Vec<CaseSplit<N>>, OutOfBudget> {
        let mut case_splits = Vec::new();
        for &supposition in suppositions {
            if self.suppose(state, supposition)?.is_none() {
                let within = self.scratch.boxed_copy();
                let after = self.deny(state, supposition, goal);
                let undecided = after.as_deref().filter(|&after| !self.has_reached(goal, Some(after)));
                let left =
                    within.placement_count().pow(2) + undecided.map_or(0, State::placement_count).pow(2);
                case_splits.push((left, CaseSplit { supposition, within, after }));
            }
        }
        case_splits.sort_by_key(|&(left, _)| left);
        // If the best split holds of a solution, then so does the supposition around it, and no other split can
        // refute that supposition.
        if goal == Goal::Conflict {
            case_splits.truncate(1);
        }
        Ok(case_splits.into_iter().rev().map(|(_, case_split)| case_split).collect())
    }

    /// How much is left to do: the logarithm of the number of placements, counting above all the placements that
    /// overlap `target_move`.
    fn log_placements(&self, state: &State<N>, target_move: Option<EdgePlacement>) -> f64 {
        let log = |count: usize| (1.0 + count as f64).ln();
        let near =
            target_move.map_or(0, |target_move| state.placement_count_around(self.model, target_move.edge));
        log(near) + WHOLE_BOARD_WEIGHT * log(state.placement_count())
    }

    /// The rounds after which a supposition fails. If it does not fail, `scratch` holds all that follows from it.
    fn suppose(&mut self, state: &State<N>, supposition: Supposition) -> Result<Option<u32>, OutOfBudget> {
        State::clone_from(&mut self.scratch, state);
        supposition.follow(self.model, &mut self.scratch, u32::MAX, self.meter)
    }

    /// What is known once a supposition is ruled out; `None` if that is a conflict. Parity is not used inside a
    /// what-if.
    fn deny(&self, state: &State<N>, supposition: Supposition, goal: Goal) -> Option<Box<State<N>>> {
        let mut state = state.boxed_copy();
        let mut propagator = Propagator::new(self.model, Rules::FULL);
        supposition.deny(self.model, &mut state).ok()?;
        match goal {
            Goal::Move => propagator.propagate_by_level(&mut state).ok()?,
            Goal::Conflict => propagator.propagate(&mut state).ok()?,
        }
        Some(state)
    }

    /// Drops, last first, each what-if without which the rest still reach the goal, and in fewer words.
    fn trim(
        &mut self,
        start: &State<N>,
        goal: Goal,
        mut plan: Vec<PlannedWhatIf>,
    ) -> Result<Vec<PlannedWhatIf>, OutOfBudget> {
        for nth in (0..plan.len()).rev() {
            let rest = plan.iter().enumerate().filter(|&(other, _)| other != nth).map(|(_, what_if)| what_if);
            if let Some(shorter) = self.replay(start, goal, rest)?
                && estimated_words(&shorter) < estimated_words(&plan)
            {
                plan = shorter;
            }
        }
        Ok(plan)
    }

    /// Runs what-ifs again from another start, and returns the what-ifs that still fail; `None` if they do not
    /// reach the goal.
    fn replay<'t>(
        &mut self,
        start: &State<N>,
        goal: Goal,
        what_ifs: impl IntoIterator<Item = &'t PlannedWhatIf>,
    ) -> Result<Option<Vec<PlannedWhatIf>>, OutOfBudget> {
        let mut replayed = Vec::new();
        let mut known = Some(start.boxed_copy());
        for old in what_ifs {
            let Some(state) = known.as_deref().filter(|&state| !self.has_reached(goal, Some(state))) else {
                break;
            };
            if let Some(what_if) = self.retry(state, old)? {
                known = self.deny(state, what_if.supposition, goal);
                replayed.push(what_if);
            }
        }
        Ok(self.has_reached(goal, known.as_deref()).then_some(replayed))
    }

    /// Runs one what-if again from another start. Returns it if its supposition is still undecided there, and
    /// fails by no harder rule than is allowed.
    fn retry(&mut self, state: &State<N>, old: &PlannedWhatIf) -> Result<Option<PlannedWhatIf>, OutOfBudget> {
        let supposition = old.supposition;
        if !supposition.is_undecided(self.model, state) {
            return Ok(None);
        }
        let what_if = match self.suppose(state, supposition)? {
            Some(rounds) => Some(PlannedWhatIf { supposition, cases: Vec::new(), rounds }),
            None => {
                let within = self.scratch.boxed_copy();
                let cases = self.replay(&within, Goal::Conflict, &old.cases)?;
                cases.map(|cases| PlannedWhatIf { supposition, cases, rounds: 0 })
            }
        };
        Ok(what_if.filter(|what_if| self.rules.has(what_if.rule()) || what_if.rule() == old.rule()))
    }
}
