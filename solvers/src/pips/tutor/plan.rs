//! Plans the what-ifs that lead to a move. The propagator says which fail far faster than notes could, so
//! several plans are drawn up, and only the shortest few are worked through.

use crate::pips::ladder::SHORT_WHAT_IF;
use crate::pips::model::{Laying, Model};
use crate::pips::propagator::Propagator;
use crate::pips::state::State;
use crate::pips::supposition::Supposition;
use crate::{Meter, OutOfBudget, Rule, Rules};

/// About the words that open and close a what-if, and those that each of its rounds adds.
const WORDS_OF_A_WHAT_IF: u32 = 40;
const WORDS_OF_A_ROUND: u32 = 30;
/// How much progress on the whole board counts, beside progress on the domino that a plan aims at.
const SHARE_OF_THE_WHOLE: f64 = 0.3;
/// A what-if that gains less than this for each word is weighed against a split into cases.
const POOR_PROGRESS: f64 = 0.001;

/// How a plan goes about its work.
#[derive(Clone, Copy, Default)]
pub(super) struct Approach {
    /// The move that it works towards, though it ends at whichever comes first.
    pub aim: Option<Laying>,
    /// Whether it may split into cases where plain what-ifs would do. That is shorter for a long plan.
    pub splits_freely: bool,
}

/// A supposition that fails.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Trial {
    pub question: Supposition,
    /// The suppositions that fail within it, in order, before it does.
    pub cases: Vec<Trial>,
    /// Those that it takes to fail, or 0 if it fails by its cases.
    rounds: u32,
}

impl Trial {
    pub fn rule(&self) -> Rule {
        match self.question {
            _ if !self.cases.is_empty() => Rule::NestedWhatIf,
            Supposition::Face(..) | Supposition::Pair(_) if self.rounds <= SHORT_WHAT_IF => Rule::WhatIf,
            _ => Rule::LongWhatIf,
        }
    }

    fn words(&self) -> u32 {
        WORDS_OF_A_WHAT_IF + WORDS_OF_A_ROUND * self.rounds + words(&self.cases)
    }
}

/// A guess at the length of a plan, once it is told.
pub(super) fn words(plan: &[Trial]) -> u32 {
    plan.iter().map(Trial::words).sum()
}

/// Where a run of trials has to end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Move,
    /// It lies within a supposition.
    Clash,
}

/// A trial, with what is known after it; `None` if that is a contradiction.
struct Lead<const N: usize> {
    trial: Trial,
    after: Option<Box<State<N>>>,
}

/// A supposition that does not fail by itself, and so could fail only by cases.
struct Fork<const N: usize> {
    question: Supposition,
    /// What is known while it is supposed.
    within: Box<State<N>>,
    /// What is known once it has failed; `None` if that is a contradiction.
    after: Option<Box<State<N>>>,
}

/// A plan that is being drawn up: for the move, or for the cases of a [`Fork`].
struct Draft<const N: usize> {
    start: Box<State<N>>,
    goal: Goal,
    approach: Approach,
    /// The most words that it may take.
    most: u32,
    trials: Vec<Trial>,
    /// What is known after the trials so far; `None` if that is a contradiction.
    known: Option<Box<State<N>>>,
}

impl<const N: usize> Draft<N> {
    fn new(start: Box<State<N>>, goal: Goal, approach: Approach, most: u32) -> Self {
        Self { known: Some(start.boxed_copy()), start, goal, approach, most, trials: Vec::new() }
    }
}

/// The ways for a draft to go on.
struct Candidates<const N: usize> {
    /// The best trial with no cases.
    plain: Option<Lead<N>>,
    /// The forks that are still to be weighed against that trial, the most promising last.
    forks: Vec<Fork<N>>,
}

/// A draft that waits to learn whether the cases of one of its forks all fail.
struct Suspended<const N: usize> {
    draft: Draft<N>,
    others: Candidates<N>,
    /// The `question` and `after` of that fork.
    question: Supposition,
    after: Option<Box<State<N>>>,
}

/// What [`Planner::plan`] does next.
enum Task<const N: usize> {
    /// Finish the draft if it has reached its goal, and otherwise find its candidates.
    Extend(Draft<N>),
    /// Start on the cases of the next fork, or take the plain trial if no fork is left.
    Choose(Draft<N>, Candidates<N>),
    /// Add a trial to the draft. With no trial the draft has failed.
    Append(Draft<N>, Option<Lead<N>>),
    /// Hand a finished plan, or a failure, to the draft that waits for it.
    Return(Option<Vec<Trial>>),
}

pub(super) struct Planner<'a, const N: usize> {
    pub model: &'a Model<'a, N>,
    /// What holds of a solution cannot fail, outside a supposition.
    pub solution: &'a State<N>,
    /// The layings that would be moves.
    pub moves: &'a [Laying],
    /// Long what-ifs are taken only where these have them, or nothing else fails.
    pub rules: Rules,
    pub meter: &'a mut Meter,
    /// Where the last supposition was followed. It is reused, so that a what-if allocates nothing.
    pub scratch: Box<State<N>>,
}

impl<const N: usize> Planner<'_, N> {
    /// Trials after which a domino can be laid, with none to spare. `None` if they would take more than
    /// `most` words.
    pub fn plan(
        &mut self,
        start: &State<N>,
        approach: Approach,
        most: u32,
    ) -> Result<Option<Vec<Trial>>, OutOfBudget> {
        // On a board with many solutions, cases nest until the board is full, so the drafts wait on the heap.
        let mut waiting: Vec<Suspended<N>> = Vec::new();
        let mut task = Task::Extend(Draft::new(start.boxed_copy(), Goal::Move, approach, most));
        loop {
            task = match task {
                Task::Extend(draft) => self.extend(draft)?,
                Task::Choose(draft, mut others) => match others.forks.pop() {
                    Some(Fork { question, within, after }) => {
                        waiting.push(Suspended { draft, others, question, after });
                        Task::Extend(Draft::new(within, Goal::Clash, Approach::default(), u32::MAX))
                    }
                    None => Task::Append(draft, others.plain),
                },
                Task::Append(mut draft, Some(lead)) if words(&draft.trials) <= draft.most => {
                    draft.trials.push(lead.trial);
                    draft.known = lead.after;
                    Task::Extend(draft)
                }
                Task::Append(..) => Task::Return(None),
                Task::Return(plan) => match waiting.pop() {
                    Some(suspended) => self.resume(suspended, plan),
                    None => return Ok(plan),
                },
            };
        }
    }

    fn extend(&mut self, draft: Draft<N>) -> Result<Task<N>, OutOfBudget> {
        match draft.known.as_deref().filter(|&state| !self.has_reached(draft.goal, Some(state))) {
            Some(state) => {
                let candidates = self.candidates(state, draft.goal, draft.approach)?;
                Ok(Task::Choose(draft, candidates))
            }
            None => Ok(Task::Return(Some(self.trim(&draft.start, draft.goal, draft.trials)?))),
        }
    }

    /// Goes on with a draft, given the `cases` by which its fork fails, if it does fail.
    fn resume(&self, suspended: Suspended<N>, cases: Option<Vec<Trial>>) -> Task<N> {
        let Suspended { draft, others, question, after } = suspended;
        let Some(cases) = cases else {
            // The supposition may hold of another solution, and then no case fails.
            return Task::Choose(draft, others);
        };
        let split = Lead { trial: Trial { question, cases, rounds: 0 }, after };
        let is_as_good = |plain: &Lead<N>| {
            draft.known.as_deref().is_some_and(|state| {
                let worth = |lead| self.worth(lead, state, draft.goal, draft.approach.aim);
                worth(plain) >= worth(&split)
            })
        };
        let best = others.plain.filter(is_as_good).unwrap_or(split);
        Task::Append(draft, Some(best))
    }

    fn has_reached(&self, goal: Goal, state: Option<&State<N>>) -> bool {
        let has_move = |state: &State<N>| self.moves.iter().any(|&laying| state.has_laid(self.model, laying));
        state.is_none_or(|state| goal == Goal::Move && has_move(state))
    }

    /// The trial that does most for its words, and the forks if there is no such trial or it does little. Whole
    /// dominoes are supposed only if no face or pair fails.
    fn candidates(
        &mut self,
        state: &State<N>,
        goal: Goal,
        approach: Approach,
    ) -> Result<Candidates<N>, OutOfBudget> {
        let simple = self.doubtful(Supposition::all(self.model, state).collect(), goal);
        let mut leads = self.leads(state, &simple, goal)?;
        let is_allowed = |lead: &Lead<N>| self.rules.has(lead.trial.rule());
        if leads.iter().any(is_allowed) {
            leads.retain(is_allowed);
        }
        if leads.is_empty() {
            let whole = state.layings(u64::MAX, state.live).map(Supposition::Laying).collect();
            leads = self.leads(state, &self.doubtful(whole, goal), goal)?;
        }
        let worth = |lead: &Lead<N>| self.worth(lead, state, goal, approach.aim);
        let best = leads.into_iter().map(|lead| (worth(&lead), lead)).max_by(|a, b| a.0.total_cmp(&b.0));
        let splits = best.as_ref().is_none_or(|&(worth, _)| approach.splits_freely && worth < POOR_PROGRESS);
        let forks = if splits { self.forks(state, &simple, goal)? } else { Vec::new() };
        Ok(Candidates { plain: best.map(|(_, lead)| lead), forks })
    }

    /// The progress that a lead makes for each of its words. One that reaches the goal has made all there is.
    fn worth(&self, lead: &Lead<N>, state: &State<N>, goal: Goal, aim: Option<Laying>) -> f64 {
        let after = lead.after.as_deref().filter(|&after| !self.has_reached(goal, Some(after)));
        let left = after.map_or(0.0, |after| self.openness(after, aim));
        (self.openness(state, aim) - left) / f64::from(lead.trial.words())
    }

    fn doubtful(&self, mut questions: Vec<Supposition>, goal: Goal) -> Vec<Supposition> {
        questions.retain(|question| goal == Goal::Clash || !question.holds_in(self.model, self.solution));
        questions
    }

    fn leads(
        &mut self,
        state: &State<N>,
        questions: &[Supposition],
        goal: Goal,
    ) -> Result<Vec<Lead<N>>, OutOfBudget> {
        let mut leads = Vec::new();
        for &question in questions {
            if let Some(rounds) = self.suppose(state, question)? {
                let trial = Trial { question, cases: Vec::new(), rounds };
                leads.push(Lead { trial, after: self.deny(state, question, goal) });
            }
        }
        Ok(leads)
    }

    /// The suppositions that could fail only by cases, the best last. Both a supposition and its denial should
    /// leave little open.
    fn forks(
        &mut self,
        state: &State<N>,
        questions: &[Supposition],
        goal: Goal,
    ) -> Result<Vec<Fork<N>>, OutOfBudget> {
        let mut forks = Vec::new();
        for &question in questions {
            if self.suppose(state, question)?.is_none() {
                let within = self.scratch.boxed_copy();
                let after = self.deny(state, question, goal);
                let open = after.as_deref().filter(|&after| !self.has_reached(goal, Some(after)));
                let left = within.laying_count().pow(2) + open.map_or(0, State::laying_count).pow(2);
                forks.push((left, Fork { question, within, after }));
            }
        }
        forks.sort_by_key(|&(left, _)| left);
        // If the best fork holds of a solution, then so does the supposition around it, and no other fork can
        // refute that supposition.
        if goal == Goal::Clash {
            forks.truncate(1);
        }
        Ok(forks.into_iter().rev().map(|(_, fork)| fork).collect())
    }

    /// The logarithm of the ways left, above all of those that stand in the way of the `aim`.
    fn openness(&self, state: &State<N>, aim: Option<Laying>) -> f64 {
        let log = |ways: usize| (1.0 + ways as f64).ln();
        let near = aim.map_or(0, |aim| state.laying_count_around(self.model, aim.edge));
        log(near) + SHARE_OF_THE_WHOLE * log(state.laying_count())
    }

    /// The rounds after which a supposition fails. If it does not fail, `scratch` holds all that follows from it.
    fn suppose(&mut self, state: &State<N>, question: Supposition) -> Result<Option<u32>, OutOfBudget> {
        State::clone_from(&mut self.scratch, state);
        question.follow(self.model, &mut self.scratch, u32::MAX, self.meter)
    }

    /// What is known once a supposition has failed. Parity is not used within another.
    fn deny(&self, state: &State<N>, question: Supposition, goal: Goal) -> Option<Box<State<N>>> {
        let mut state = state.boxed_copy();
        let mut propagator = Propagator::new(self.model, Rules::FULL);
        question.deny(self.model, &mut state).ok()?;
        match goal {
            Goal::Move => propagator.settle(&mut state).ok()?,
            Goal::Clash => propagator.propagate(&mut state).ok()?,
        }
        Some(state)
    }

    /// Drops, last first, each trial without which the rest still reach the goal, and in fewer words.
    fn trim(
        &mut self,
        start: &State<N>,
        goal: Goal,
        mut plan: Vec<Trial>,
    ) -> Result<Vec<Trial>, OutOfBudget> {
        for nth in (0..plan.len()).rev() {
            let rest = plan.iter().enumerate().filter(|&(other, _)| other != nth).map(|(_, trial)| trial);
            if let Some(shorter) = self.replay(start, goal, rest)?
                && words(&shorter) < words(&plan)
            {
                plan = shorter;
            }
        }
        Ok(plan)
    }

    /// Those of the trials that fail, as they go from another start; `None` if they do not reach the goal.
    fn replay<'t>(
        &mut self,
        start: &State<N>,
        goal: Goal,
        trials: impl IntoIterator<Item = &'t Trial>,
    ) -> Result<Option<Vec<Trial>>, OutOfBudget> {
        let mut replayed = Vec::new();
        let mut known = Some(start.boxed_copy());
        for old in trials {
            let Some(state) = known.as_deref().filter(|&state| !self.has_reached(goal, Some(state))) else {
                break;
            };
            if let Some(trial) = self.retry(state, old)? {
                known = self.deny(state, trial.question, goal);
                replayed.push(trial);
            }
        }
        Ok(self.has_reached(goal, known.as_deref()).then_some(replayed))
    }

    /// A trial from another start, if it is still open there, and fails by no harder rule than is allowed.
    fn retry(&mut self, state: &State<N>, old: &Trial) -> Result<Option<Trial>, OutOfBudget> {
        let question = old.question;
        if !question.is_open(self.model, state) {
            return Ok(None);
        }
        let trial = match self.suppose(state, question)? {
            Some(rounds) => Some(Trial { question, cases: Vec::new(), rounds }),
            None => {
                let within = self.scratch.boxed_copy();
                let cases = self.replay(&within, Goal::Clash, &old.cases)?;
                cases.map(|cases| Trial { question, cases, rounds: 0 })
            }
        };
        Ok(trial.filter(|trial| self.rules.has(trial.rule()) || trial.rule() == old.rule()))
    }
}
