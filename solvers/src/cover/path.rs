//! The options in force during a search, and what the search has cost.

use std::ops::ControlFlow;

use super::problem::OptionId;
use super::search_tree::Choice;
use crate::{Effort, Meter};

/// Work is measured in steps, each a look at one item or option. A node takes about this many.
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
    /// Every choice so far, if they are wanted.
    pub choices: Option<Vec<Choice>>,
}

impl<'a> SearchPath<'a> {
    pub fn new(meter: Meter, visitor: Visitor<'a>) -> Self {
        Self { chosen: Vec::new(), visitor, meter, steps: 0, effort: Effort::default(), choices: None }
    }

    /// Records a choice, which costs a node and these further steps.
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

    /// Counts a backtrack, if there is a choice to go back on.
    #[inline]
    pub fn count_dead_end(&mut self) {
        self.effort.backtracks += u64::from(!self.chosen.is_empty());
    }

    /// Shows the options in force as a solution.
    #[inline]
    pub fn visit(&mut self) -> Result<(), Stop> {
        if let Some([.., last]) = self.choices.as_deref_mut() {
            last.solves = true;
        }
        if (self.visitor)(&self.chosen).is_break() { Err(Stop::Enough) } else { Ok(()) }
    }
}
