//! A sentence as the narrator drafts it, and the editing that keeps a move from saying anything twice.

use crate::Deduction;
use crate::collect::distinct;
use crate::reason::pips::{Detail, PipsClause};
use crate::reason::{Argument, Clause, Link, Sentence};

/// Because of some premises, an outcome.
pub(super) struct Statement {
    because: Vec<PipsClause>,
    outcome: PipsClause,
    follows: bool,
    /// Whether the outcome refers back to the premises, so that they cannot be left out.
    needs_premises: bool,
}

/// The clauses of a move so far.
#[derive(Clone, Default)]
pub(super) struct Said {
    /// Those that still hold.
    holding: Vec<PipsClause>,
    /// Those that were part of a what-if that has ended.
    void: Vec<PipsClause>,
}

impl Said {
    pub fn has(&self, clause: &PipsClause) -> bool {
        self.holding.contains(clause) || self.void.contains(clause)
    }

    pub fn leave_what_if(&mut self, within: Self) {
        self.void = within.void;
        for clause in within.holding.into_iter().skip(self.holding.len()) {
            if clause.is_unconditional() { self.holding.push(clause) } else { self.void.push(clause) }
        }
    }
}

impl From<PipsClause> for Statement {
    fn from(outcome: PipsClause) -> Self {
        Self::because([], outcome)
    }
}

impl Statement {
    pub fn because(premises: impl IntoIterator<Item = PipsClause>, outcome: PipsClause) -> Self {
        Self { because: premises.into_iter().collect(), outcome, follows: false, needs_premises: false }
    }

    /// Starts with "so" if the statement `follows` from the sentence before and has no premises of its own.
    pub fn so_if(self, follows: bool) -> Self {
        Self { follows, ..self }
    }

    /// Keeps the premises even if they have been said before.
    pub fn spelled_out(self) -> Self {
        Self { needs_premises: true, ..self }
    }

    /// The sentence without the clauses that are among those `said`, to which it adds its own. `None` if it has
    /// nothing new to say.
    pub fn into_sentence(mut self, argument: Argument, said: &mut Said) -> Option<Sentence> {
        if self.outcome.is_unconditional() && said.has(&self.outcome) {
            return None;
        }
        let had_premises = !self.because.is_empty();
        let is_repeat = self.because.iter().chain([&self.outcome]).all(|clause| said.has(clause));
        self.because.retain(|premise| self.needs_premises || !(is_repeat || said.holding.contains(premise)));
        let link = match self.because.is_empty() {
            _ if is_repeat => Some(Link::Likewise),
            true if had_premises => Some(Link::Likewise),
            true if self.follows => Some(Link::So),
            _ => None,
        };
        said.holding.extend(self.because.iter().chain([&self.outcome]).cloned());
        let because = self.because.into_iter().map(Clause::from).collect();
        Some(Sentence { link, ..Sentence::new(argument, because, Some(self.outcome.into())) })
    }
}

/// Adds a step to the others. If it and the sentence before say the same of different cells, they become one
/// sentence.
pub(super) fn push_step(steps: &mut Vec<Deduction>, mut step: Deduction) {
    let before = steps.iter_mut().rev().find_map(|before| before.reason.sentences.last_mut());
    let is_merged = match (before, &step.reason.sentences[..]) {
        (Some(before), [next]) => {
            next.because.is_empty() && next.link != Some(Link::Likewise) && merge(before, next)
        }
        _ => false,
    };
    if !is_merged {
        return steps.push(step);
    }
    // The merged sentence now rests on every silent step since, so those join it too.
    step.reason.sentences.clear();
    while let Some(mut before) = steps.pop() {
        before.absorb(step);
        step = before;
        if !step.is_silent() {
            break;
        }
    }
    steps.push(step);
}

/// Adds the conclusion of `next` to that of `before`, and returns whether it could.
fn merge(before: &mut Sentence, next: &Sentence) -> bool {
    /// A longer list would be hard to follow on the board.
    const MAX_MERGED: usize = 4;
    let (Some(Clause::Pips(first)), Some(Clause::Pips(second))) = (&mut before.conclusion, &next.conclusion)
    else {
        return false;
    };
    let closes_what_if = before.argument == Argument::WhatIf;
    match (first, second) {
        // A what-if that parts two cells closes with the pair that one of them is left with.
        (
            first @ (PipsClause::NotPaired { .. } | PipsClause::NotFilled { .. }),
            PipsClause::Paired { .. },
        ) if closes_what_if && next.cells.first().is_some_and(|cell| before.cells.contains(cell)) => {
            *first = second.clone();
        }
        (PipsClause::Paired { pairs }, PipsClause::Paired { pairs: more }) if pairs.len() < MAX_MERGED => {
            pairs.extend(more.iter().cloned().map(|pair| match pair {
                Detail::Partners { cell, neighbour, .. } => {
                    Detail::Partners { cell, neighbour, is_first: false }
                }
                other => other,
            }));
        }
        (PipsClause::EachCell { regions, limit }, PipsClause::EachCell { regions: more, limit: same })
            if limit == same
                && before.because.is_empty()
                && before.link.is_none()
                && regions.len() < MAX_MERGED =>
        {
            regions.extend(more.iter().cloned());
        }
        _ => return false,
    }
    before.cells = distinct(before.cells.iter().chain(&next.cells).copied());
    true
}
