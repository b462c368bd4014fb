//! Weighted exact cover problems, which a [`Reader`](crate::Reader) finds beside puzzles.

use std::ops::ControlFlow;

use pipsmith_solvers::Ungraded;
use pipsmith_solvers::cover::{OptionId, ParseError, Problem};

use crate::{Count, Error, ErrorKind, Limits};

/// The text of a weighted exact cover problem.
#[derive(Clone, Debug)]
pub struct CoverProblem(String);

/// One option of a [`CoverProblem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CoverOption<'a> {
    /// The option's line number in the input, counted from 1.
    pub line: usize,
    /// The text of that line, as it was typed.
    pub text: &'a str,
}

fn unreadable(error: ParseError) -> Error {
    Error::new(ErrorKind::Unreadable, error)
}

impl CoverProblem {
    /// Wraps `text`, which begins on line `line` of its input.
    pub(crate) fn new(line: usize, text: &str) -> Self {
        // Padding with blank lines makes the line numbers of errors and options match the input.
        Self("\n".repeat(line - 1) + text)
    }

    /// Counts the problem's solutions. Fails if the text cannot be parsed.
    pub fn count(&self, limits: &Limits) -> Result<Count, Error> {
        let problem: Problem = self.0.parse().map_err(unreadable)?;
        Ok(Count::new(problem.count(limits.to_budget()), None))
    }

    /// Calls `visit` with the options of each solution, in line order, until `visit` breaks. Fails if the text
    /// cannot be parsed, if there is no solution, or if the budget runs out first.
    pub fn for_each_solution(
        &self,
        limits: &Limits,
        mut visit: impl FnMut(&[CoverOption]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (problem, lines) = Problem::parse_with_lines(&self.0).map_err(unreadable)?;
        let option = |id: OptionId| CoverOption { line: lines[id.0].0, text: lines[id.0].1 };
        let mut is_solved = false;
        let (finished, _) = problem.for_each_solution(limits.to_budget(), |mut chosen| {
            is_solved = true;
            chosen.sort_unstable();
            visit(&Vec::from_iter(chosen.into_iter().map(option)))
        });
        match (finished, is_solved) {
            (false, _) => Err(limits.error(Ungraded::OutOfBudget)),
            (true, false) => Err(Error::new(ErrorKind::Unsolvable, "no solution")),
            (true, true) => Ok(()),
        }
    }
}
