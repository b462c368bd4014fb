//! A problem's matrix and its search tree, as data for drawing.

use std::ops::ControlFlow;

use super::path::SearchPath;
use super::problem::Problem;
use super::solver::search;
use crate::{Effort, Meter};

/// One choice of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The number of options chosen so far, including this one.
    pub depth: u16,
    /// Whether the options chosen so far are a solution.
    pub solves: bool,
}

/// The tree of a search for every solution.
#[derive(Clone, Debug)]
pub struct SearchTree {
    /// The choices in the order in which they were made, so each choice follows its parent.
    pub choices: Vec<Choice>,
    /// The nodes and backtracks of the search.
    pub effort: Effort,
    /// Whether the budget held.
    pub finished: bool,
}

impl Problem {
    /// Searches for every solution, as [`Problem::count`] does, and keeps four bytes for each choice.
    pub fn outline(&self, meter: Meter) -> SearchTree {
        let visitor = &mut |_: &[_]| ControlFlow::Continue(());
        let mut path = SearchPath::new(meter, visitor);
        path.choices = Some(Vec::new());
        let finished = search(self, &mut path);
        SearchTree { choices: path.choices.unwrap_or_default(), effort: path.effort, finished }
    }

    /// The numbers of primary and of secondary items.
    pub fn item_counts(&self) -> [usize; 2] {
        [self.primaries.len(), self.secondaries.len()]
    }

    /// The items of each option, numbered with the primary ones first.
    pub fn matrix(&self) -> impl Iterator<Item = Vec<usize>> {
        self.options.iter().map(|option| {
            let primaries = option.weights.iter().map(|(item, _)| item.0 as usize);
            let secondaries = option.colours.iter().map(|(item, _)| self.primaries.len() + item.0 as usize);
            primaries.chain(secondaries).collect()
        })
    }
}
