//! The options that a search has chosen on its way to the current node, and what the search has cost.

use std::ops::ControlFlow;

use super::problem::OptionId;
use super::search_tree::Choice;
use crate::{Effort, Meter};

/// Work is measured in steps, each a look at one item or option. The meter is charged one more node for every
/// this many steps, so that a budget bounds the time on large problems too.
const STEPS_PER_NODE: u64 = 128;

/// Why a search stops before its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    OutOfBudget,
    /// The visitor wants no more solutions.
    Enough,
}

pub(super) type Visitor<'a> = &'a mut dyn FnMut(&[OptionId]) -> ControlFlow<()>;

pub(super) struct SearchPath<'a> {
    chosen: Vec<OptionId>,
    visitor: Visitor<'a>,
    meter: Meter,
    /// Steps that have yet to be charged.
    steps: u64,
    pub effort: Effort,
    /// A log of every choice so far, if the caller wants the search tree.
    pub choices: Option<Vec<Choice>>,
}

impl<'a> SearchPath<'a> {
    pub fn new(meter: Meter, visitor: Visitor<'a>) -> Self {
        Self { chosen: Vec::new(), visitor, meter, steps: 0, effort: Effort::default(), choices: None }
    }

    /// Chooses an option, and charges the meter one node and `steps` further steps.
    #[inline]
    pub fn push(&mut self, option: OptionId, steps: u64) -> Result<(), Stop> {
        self.chosen.push(option);
        self.effort.nodes += 1;
        if let Some(choices) = &mut self.choices {
            choices.push(Choice { depth: self.chosen.len().try_into().unwrap_or(u16::MAX), solves: false });
        }
        self.steps += steps;
        self.meter.charge(1 + self.steps / STEPS_PER_NODE).map_err(|_| Stop::OutOfBudget)?;
        self.steps %= STEPS_PER_NODE;
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) {
        self.chosen.pop();
    }

    /// Counts a backtrack, unless the search is still at its root.
    #[inline]
    pub fn count_dead_end(&mut self) {
        self.effort.backtracks += u64::from(!self.chosen.is_empty());
    }

    /// Passes the chosen options to the visitor as a solution.
    #[inline]
    pub fn visit(&mut self) -> Result<(), Stop> {
        if let Some([.., last]) = self.choices.as_deref_mut() {
            last.solves = true;
        }
        if (self.visitor)(&self.chosen).is_break() { Err(Stop::Enough) } else { Ok(()) }
    }
}
