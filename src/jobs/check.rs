//! Checks whether a puzzle is unique, and if not, where it is ambiguous or why it has no solution.

use pipsmith_puzzles::Puzzle as Board;
use pipsmith_solvers::Solutions;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::engine::Solver;
use crate::of::{self, Marker};
use crate::{Cell, Error, Limits, Obstacle, Puzzle, RuleSet, Search, Verdict};

type SolverCheck = pipsmith_solvers::Check<Board>;

/// The options of a check.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Ask a second engine too, and compare the results. It is exact cover for Pips, and SAT for Pipes.
    #[cfg_attr(feature = "cli", arg(long))]
    pub cross_check: bool,
    /// In a picture of the result, number the rows and columns.
    #[cfg_attr(feature = "cli", arg(long))]
    pub labels: bool,
    /// Also draw the result, with its ambiguous cells marked.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub svg: bool,
    /// The engine and its rules.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: Search,
}

impl CheckOptions {
    /// The argument for [`Puzzle::check_with`].
    pub fn search(self) -> Search {
        self.search.cross_check(self.cross_check)
    }
}

/// The result of cross-checking with a second engine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "opinion", content = "reason", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SecondOpinion {
    /// Both engines give the same verdict, and their solutions obey the rules.
    Agrees,
    /// At least one engine ran out of budget.
    Unfinished,
    /// The second engine cannot handle this puzzle, for the given reason.
    Refused(String),
    /// The engines differ as described, which is a bug in pipsmith.
    Disagrees(String),
}

/// Whether a puzzle is unique, and if not, where or why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "", rename = "Check")]
#[non_exhaustive]
pub struct Check<K: Marker = of::Any> {
    /// `unique` is a proof, and `unknown` means that the budget ran out.
    pub verdict: Verdict,
    /// Up to two different solutions, each as a copy of the puzzle with that solution stored.
    pub solutions: Vec<Puzzle<K>>,
    /// The cells that are not the same in all solutions, in row order.
    pub ambiguous_cells: Vec<Cell>,
    /// The ambiguous cells in connected groups. Cells that share a side with no wall on it are in one group.
    #[serde(default)]
    #[schemars(!default)]
    pub clusters: Vec<Vec<Cell>>,
    /// False if the budget ran out, so that more cells may be ambiguous.
    pub ambiguous_exact: bool,
    /// Why there is no solution, where a simple reason exists.
    pub reason: Option<String>,
    /// The same reason as data.
    #[serde(default)]
    pub obstacle: Option<Obstacle>,
    /// The search branches that ended in a contradiction. The number depends on the engine and its rules.
    pub backtracks: u64,
    /// Whether the stored solution obeys the rules, if a solution is stored.
    pub stored_solution_valid: Option<bool>,
    /// What is wrong with the stored solution, if it breaks the rules.
    pub stored_solution_flaw: Option<String>,
    /// What the second engine says, if a cross-check was requested.
    pub second_opinion: Option<SecondOpinion>,
}

impl<K: Marker> Puzzle<K> {
    /// Checks whether the puzzle is unique. If it is not, the result has every ambiguous cell, or the reason why
    /// there is no solution.
    pub fn check(&self, limits: &Limits) -> Check<K> {
        self.to_check(Solver::Main(&self.entry.puzzle, RuleSet::Full).check(limits.to_budget()), None)
    }

    /// Like [`check`](Self::check), with another engine, other rules or a cross-check. Fails if the engine cannot
    /// handle this puzzle.
    pub fn check_with(&self, search: Search, limits: &Limits) -> Result<Check<K>, Error> {
        let solver = Solver::new(&self.entry.puzzle, search)?;
        let mut pool = limits.to_budget().pool();
        // The second engine goes first, since the search for ambiguous cells may use all the remaining budget.
        let second = search.cross_check.then(|| {
            let second = Solver::other_than(&self.entry.puzzle, search.engine)?.first_two(pool.part(2));
            pool.spend(second.effort);
            Ok::<_, Error>(second)
        });
        let checked = solver.check(pool.rest());
        let opinion = second.map(|second| match second {
            Ok(second) => compare(&checked, &second),
            Err(refusal) => SecondOpinion::Refused(refusal.to_string()),
        });
        Ok(self.to_check(checked, opinion))
    }

    fn to_check(&self, checked: SolverCheck, second_opinion: Option<SecondOpinion>) -> Check<K> {
        let stored = self.entry.puzzle.verify();
        Check {
            // If two engines differ, neither can be trusted.
            verdict: match second_opinion {
                Some(SecondOpinion::Disagrees(_)) => Verdict::Unknown,
                _ => checked.verdict,
            },
            solutions: checked.solutions.into_iter().map(|solved| self.with_board(solved)).collect(),
            clusters: self.entry.puzzle.clusters(&checked.ambiguous),
            ambiguous_cells: checked.ambiguous,
            ambiguous_exact: checked.ambiguous_exact,
            reason: checked
                .reason
                .as_ref()
                .map(|obstacle| pipsmith_wording::describe_obstacle(obstacle, &self.entry.labels)),
            obstacle: checked.reason,
            backtracks: checked.effort.backtracks,
            stored_solution_valid: stored.as_ref().map(Result::is_ok),
            stored_solution_flaw: stored.and_then(Result::err).map(|flaw| flaw.to_string()),
            second_opinion,
        }
    }
}

fn compare(first: &SolverCheck, second: &Solutions<Board>) -> SecondOpinion {
    let flaw = first.solutions.iter().chain(&second.found).find_map(|solved| solved.verify()?.err());
    if let Some(flaw) = flaw {
        return SecondOpinion::Disagrees(format!("one gives a wrong solution ({flaw})"));
    }
    match [first.verdict, second.verdict()] {
        [Verdict::Unknown, _] | [_, Verdict::Unknown] => SecondOpinion::Unfinished,
        [one, other] if one != other => {
            SecondOpinion::Disagrees(format!("one says {one}, the other {other}"))
        }
        [Verdict::Unique, _] if !is_same_solution(&first.solutions[0], &second.found[0]) => {
            SecondOpinion::Disagrees("each finds a different only solution".to_owned())
        }
        _ => SecondOpinion::Agrees,
    }
}

/// Equal dominoes may be listed in any order, so Pips solutions are compared by their faces.
fn is_same_solution(first: &Board, second: &Board) -> bool {
    match (first, second) {
        (Board::Pips(board, Some(first)), Board::Pips(_, Some(second))) => {
            board.faces(first) == board.faces(second)
        }
        _ => first == second,
    }
}

#[cfg(test)]
mod tests {
    use pipsmith_solvers::{Options, check, solve};

    use super::*;

    #[test]
    fn engines_that_differ_give_no_verdict() {
        let [unique, ambiguous] = ["3x2:6ah1ca8", "4x3:89c83eb61634"].map(|id| id.parse::<Puzzle>().unwrap());
        let first = check(&unique.entry.puzzle, &Options::default());
        let mut second = solve(&unique.entry.puzzle, 2, &Options::default());
        assert_eq!(compare(&first, &second), SecondOpinion::Agrees);

        second.found[0] = Board::Pipes("3x2:6ah1ca8".parse().unwrap(), Some(Vec::new()));
        assert!(
            matches!(compare(&first, &second), SecondOpinion::Disagrees(how) if how.contains("wrong solution"))
        );
        let opinion = compare(&first, &solve(&ambiguous.entry.puzzle, 2, &Options::default()));
        assert_eq!(unique.to_check(first, Some(opinion)).verdict, Verdict::Unknown);
    }
}
