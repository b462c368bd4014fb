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

/// What comes of a supposition with no further one.
enum Sequel<const N: usize> {
    Fails { rounds: u32 },
    Stalls(State<N>),
}

/// A trial, with what is known after it; `None` if that is a contradiction.
struct Lead<const N: usize> {
    trial: Trial,
    after: Option<State<N>>,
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
        self.argue(start, Goal::Move, approach, most)
    }

    /// It recurses once for each supposition, each of which settles a face or a pair.
    fn argue(
        &mut self,
        start: &State<N>,
        goal: Goal,
        approach: Approach,
        most: u32,
    ) -> Result<Option<Vec<Trial>>, OutOfBudget> {
        let mut plan = Vec::new();
        let mut known = Some(start.clone());
        while let Some(state) = known.filter(|state| !self.has_reached(goal, Some(state))) {
            let lead = self.best_lead(&state, goal, approach)?;
            let Some(Lead { trial, after }) = lead.filter(|_| words(&plan) <= most) else { return Ok(None) };
            plan.push(trial);
            known = after;
        }
        self.trim(start, goal, plan).map(Some)
    }

    fn has_reached(&self, goal: Goal, state: Option<&State<N>>) -> bool {
        let has_move = |state: &State<N>| self.moves.iter().any(|&laying| state.has_laid(self.model, laying));
        state.is_none_or(|state| goal == Goal::Move && has_move(state))
    }

    /// The trial that does most for its words. Whole dominoes are supposed only if no face or pair fails.
    fn best_lead(
        &mut self,
        state: &State<N>,
        goal: Goal,
        approach: Approach,
    ) -> Result<Option<Lead<N>>, OutOfBudget> {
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
        match best {
            None => self.split(state, &simple, goal),
            Some((worth, lead)) if approach.splits_freely && worth < POOR_PROGRESS => {
                let split = self.split(state, &simple, goal)?;
                Ok(split.filter(|split| self.worth(split, state, goal, approach.aim) > worth).or(Some(lead)))
            }
            Some((_, lead)) => Ok(Some(lead)),
        }
    }

    /// The progress that a lead makes for each of its words. One that reaches the goal has made all there is.
    fn worth(&self, lead: &Lead<N>, state: &State<N>, goal: Goal, aim: Option<Laying>) -> f64 {
        let after = lead.after.as_ref().filter(|&after| !self.has_reached(goal, Some(after)));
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
            if let Sequel::Fails { rounds } = self.suppose(state, question)? {
                let trial = Trial { question, cases: Vec::new(), rounds };
                leads.push(Lead { trial, after: self.deny(state, question, goal) });
            }
        }
        Ok(leads)
    }

    /// A supposition that fails only by cases. Both it and its denial should leave little open.
    fn split(
        &mut self,
        state: &State<N>,
        questions: &[Supposition],
        goal: Goal,
    ) -> Result<Option<Lead<N>>, OutOfBudget> {
        let mut forks = Vec::new();
        for &question in questions {
            if let Sequel::Stalls(within) = self.suppose(state, question)? {
                let after = self.deny(state, question, goal);
                let open = after.as_ref().filter(|&after| !self.has_reached(goal, Some(after)));
                let left = within.laying_count().pow(2) + open.map_or(0, State::laying_count).pow(2);
                forks.push((left, question, within, after));
            }
        }
        forks.sort_by_key(|&(left, ..)| left);
        for (_, question, within, after) in forks {
            // It may hold of another solution, and then no case fails.
            if let Some(cases) = self.argue(&within, Goal::Clash, Approach::default(), u32::MAX)? {
                return Ok(Some(Lead { trial: Trial { question, cases, rounds: 0 }, after }));
            }
            if goal == Goal::Clash {
                break;
            }
        }
        Ok(None)
    }

    /// The logarithm of the ways left, above all of those that stand in the way of the `aim`.
    fn openness(&self, state: &State<N>, aim: Option<Laying>) -> f64 {
        let log = |ways: usize| (1.0 + ways as f64).ln();
        let near = aim.map_or(0, |aim| state.laying_count_around(self.model, aim.edge));
        log(near) + SHARE_OF_THE_WHOLE * log(state.laying_count())
    }

    fn suppose(&mut self, state: &State<N>, question: Supposition) -> Result<Sequel<N>, OutOfBudget> {
        let mut state = state.clone();
        Ok(match question.follow(self.model, &mut state, u32::MAX, self.meter)? {
            Some(rounds) => Sequel::Fails { rounds },
            None => Sequel::Stalls(state),
        })
    }

    /// What is known once a supposition has failed. Parity is not used within another.
    fn deny(&self, state: &State<N>, question: Supposition, goal: Goal) -> Option<State<N>> {
        let mut state = state.clone();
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
        let mut known = Some(start.clone());
        for old in trials {
            let Some(state) = known.as_ref().filter(|&state| !self.has_reached(goal, Some(state))) else {
                break;
            };
            if let Some(trial) = self.retry(state, old)? {
                known = self.deny(state, trial.question, goal);
                replayed.push(trial);
            }
        }
        Ok(self.has_reached(goal, known.as_ref()).then_some(replayed))
    }

    /// A trial from another start, if it is still open there, and fails by no harder rule than is allowed.
    fn retry(&mut self, state: &State<N>, old: &Trial) -> Result<Option<Trial>, OutOfBudget> {
        let question = old.question;
        if !question.is_open(self.model, state) {
            return Ok(None);
        }
        let trial = match self.suppose(state, question)? {
            Sequel::Fails { rounds } => Some(Trial { question, cases: Vec::new(), rounds }),
            Sequel::Stalls(within) => {
                let cases = self.replay(&within, Goal::Clash, &old.cases)?;
                cases.map(|cases| Trial { question, cases, rounds: 0 })
            }
        };
        Ok(trial.filter(|trial| self.rules.has(trial.rule()) || trial.rule() == old.rule()))
    }
}
