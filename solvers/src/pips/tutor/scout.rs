//! Finds the what-ifs that lead to a move. The propagator says which fail, far faster than notes could,
//! and only the most useful few are then worked through.

use std::cmp::Reverse;

use super::knowledge::Knowledge;
use super::note::{Claim, Reason};
use super::sweep::Refutation;
use crate::pips::ladder::SHORT_WHAT_IF;
use crate::pips::model::{Laying, Model};
use crate::pips::propagator::Propagator;
use crate::pips::state::State;
use crate::pips::supposition::Supposition;
use crate::{Meter, Rule, Rules, Ungraded};

/// The what-ifs that are worked through to find the plainest. More seldom find a shorter one.
const WHAT_IFS_COMPARED: usize = 4;

pub(super) struct Scout<'a, const N: usize> {
    model: &'a Model<'a, N>,
    /// All that the propagator makes of the position and of the what-ifs so far.
    pub state: State<N>,
    /// The layings of a solution. What holds of it cannot fail.
    solution: &'a State<N>,
}

/// A supposition that fails, and what ruling it out achieves.
struct Lead {
    question: Supposition,
    is_short: bool,
    /// Whether a domino can then be laid.
    is_decisive: bool,
    layings_removed: usize,
}

fn supposing(question: Supposition) -> Claim {
    match question {
        Supposition::Face(cell, face) => Claim::Shows { cell, face },
        Supposition::Pair(edge) => Claim::Paired(edge),
        Supposition::Laying(laying) => Claim::Lies(laying),
    }
}

fn denying(question: Supposition) -> Claim {
    match question {
        Supposition::Face(cell, face) => Claim::NotFace { cell, face },
        Supposition::Pair(edge) => Claim::NotPair(edge),
        Supposition::Laying(laying) => Claim::NotLaying(laying),
    }
}

impl<'a, const N: usize> Scout<'a, N> {
    pub fn new(
        model: &'a Model<'a, N>,
        mut state: State<N>,
        solution: &'a State<N>,
    ) -> Result<Self, Ungraded> {
        Propagator::new(model, Rules::FULL).settle(&mut state)?;
        Ok(Self { model, state, solution })
    }

    /// Adds the most useful what-ifs to what is known; false if none fails.
    pub fn advance(
        &mut self,
        knowledge: &mut Knowledge,
        rules: Rules,
        meter: &mut Meter,
    ) -> Result<bool, Ungraded> {
        let simple = Supposition::all(self.model, &self.state);
        let layings = self.state.layings(u64::MAX, self.state.live);
        let whole: Vec<Supposition> = layings.map(Supposition::Laying).collect();
        let mut leads = self.leads(&simple, SHORT_WHAT_IF, meter)?;
        // One what-if that is a little longer, and places a domino, is less to read than several that do not.
        if rules.has(Rule::LongWhatIf) && !leads.iter().any(|lead| lead.is_decisive) {
            let longer = self.leads(&simple, 2 * SHORT_WHAT_IF, meter)?;
            leads.splice(..0, longer.into_iter().filter(|lead| lead.is_decisive));
        }
        if self.follow(&leads, knowledge, meter)? {
            return Ok(true);
        }
        for questions in [simple, whole] {
            if self.follow(&self.leads(&questions, u32::MAX, meter)?, knowledge, meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Works through the first few leads. All are kept, since the cheapest move may need any of them.
    fn follow(
        &mut self,
        leads: &[Lead],
        knowledge: &mut Knowledge,
        meter: &mut Meter,
    ) -> Result<bool, Ungraded> {
        let mut worked = Vec::new();
        for lead in leads {
            if worked.len() == WHAT_IFS_COMPARED {
                break;
            }
            if knowledge
                .items_of(denying(lead.question))
                .into_iter()
                .any(|item| knowledge.get(item).is_none())
            {
                worked.extend(
                    knowledge.refute(supposing(lead.question), meter)?.map(|refutation| (lead, refutation)),
                );
            }
        }
        for &(lead, refutation @ Refutation { supposition, clash }) in &worked {
            let reason = Reason::WhatIf { supposition, clash, is_short: lead.is_short };
            knowledge.offer(denying(lead.question), reason, knowledge.drawn_on(refutation));
            lead.question.deny(self.model, &mut self.state)?;
        }
        Propagator::new(self.model, Rules::FULL).settle(&mut self.state)?;
        Ok(!worked.is_empty())
    }

    /// The questions that fail within so many rounds, the most useful first.
    fn leads(
        &self,
        questions: &[Supposition],
        rounds: u32,
        meter: &mut Meter,
    ) -> Result<Vec<Lead>, Ungraded> {
        let mut leads = Vec::new();
        for &question in questions.iter().filter(|question| !question.holds_in(self.model, self.solution)) {
            if question.fails(self.model, &self.state, rounds, meter)? {
                let after = self.after_denying(question)?;
                let layings_removed = self.state.laying_count() - after.laying_count();
                leads.push(Lead {
                    question,
                    is_short: rounds <= SHORT_WHAT_IF,
                    is_decisive: after.laid != self.state.laid,
                    layings_removed,
                });
            }
        }
        leads.sort_by_key(|lead| Reverse((lead.is_decisive, lead.layings_removed)));
        Ok(leads)
    }

    fn after_denying(&self, question: Supposition) -> Result<State<N>, Ungraded> {
        let mut state = self.state.clone();
        question.deny(self.model, &mut state)?;
        Propagator::new(self.model, Rules::FULL).settle(&mut state)?;
        Ok(state)
    }

    /// A laying of the solution that all solutions share, though no single what-if shows it.
    pub fn forced(
        &self,
        layings: &[Laying],
        mut solve: impl FnMut(State<N>) -> Result<Option<State<N>>, Ungraded>,
    ) -> Result<Option<Laying>, Ungraded> {
        let mut shared = layings.to_vec();
        while let Some(&laying) = shared.first() {
            let mut without = self.state.clone();
            if self.state.has_laid(self.model, laying) {
                return Ok(Some(laying));
            }
            Supposition::Laying(laying).deny(self.model, &mut without)?;
            let Some(other) = solve(without)? else { return Ok(Some(laying)) };
            shared.retain(|&laying| other.has_laid(self.model, laying));
        }
        Ok(None)
    }
}
