//! The solving that writing a puzzle may need: its solution, its true level, its hints.

use std::borrow::Cow;

use pipsmith_puzzles::{Entry, Puzzle};
use pipsmith_solvers::{Budget, Hint, Options, Pool, Ungraded};

use super::Caveat;

/// A page stores a route to every solution only if there are at most this many solutions.
const MAX_ROUTES: usize = 32;
/// On a larger Pipes board, a page stores only one route.
const MAX_CELLS_FOR_ROUTES: usize = 900;

/// What an encoder needs to know about a puzzle.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    pub solution: bool,
    pub analysis: Analysis,
}

/// How far a puzzle is examined, beyond finding a solution.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(all(feature = "pdf", feature = "page")), allow(dead_code))]
pub(super) enum Analysis {
    None,
    /// Only to warn if the puzzle has several solutions.
    Uniqueness,
    /// The puzzle's true level.
    Grade,
    /// The true level, and the routes that a page gives its hints from.
    Hints,
}

/// The moves that lead to one solution.
#[cfg_attr(not(feature = "page"), expect(dead_code))]
pub(super) struct Route {
    pub moves: Vec<Hint>,
    /// Whether every other solution has a route too, so that a move that fits no route is a mistake.
    pub is_one_of_all: bool,
}

/// A puzzle with all that its encoder needs.
pub(super) struct Prepared<'a> {
    pub entry: Cow<'a, Entry>,
    pub routes: Vec<Route>,
    pub caveats: Vec<Caveat>,
    pool: Pool,
}

impl<'a> Prepared<'a> {
    /// With `is_trusted`, the stored solution and level are taken as they are.
    pub fn new(entry: &'a Entry, needs: Needs, is_trusted: bool, budget: Budget) -> Self {
        let mut prepared = Self {
            entry: Cow::Borrowed(entry),
            routes: Vec::new(),
            caveats: Vec::new(),
            pool: budget.pool(),
        };
        if is_trusted {
            prepared.examine_trusted(needs.analysis);
        } else {
            prepared.examine_untrusted(needs);
        }
        if needs.analysis == Analysis::Hints {
            prepared.routes = prepared.find_routes();
        }
        prepared
    }

    /// A trusted puzzle that has a level is known to be unique, so only one without a level is examined.
    fn examine_trusted(&mut self, analysis: Analysis) {
        let caveat = match analysis {
            _ if self.entry.level.is_some() => None,
            Analysis::None => None,
            Analysis::Uniqueness => self.is_ambiguous().then_some(Caveat::OneAnswerOfSeveral),
            Analysis::Grade | Analysis::Hints => match self.grade() {
                Err(Ungraded::Ambiguous) => Some(Caveat::OneAnswerOfSeveral),
                Err(Ungraded::OutOfBudget) if analysis == Analysis::Hints => Some(Caveat::NoHints),
                _ => None,
            },
        };
        self.caveats.extend(caveat);
    }

    fn examine_untrusted(&mut self, needs: Needs) {
        let may_be_solvable = self.has_valid_solution() || !needs.solution || self.attach_solution();
        if matches!(needs.analysis, Analysis::Grade | Analysis::Hints) {
            self.entry.to_mut().forget_grade();
        }
        let caveat = match needs.analysis {
            // Where no solution was found, any further search would fail for the same reason.
            _ if !may_be_solvable => None,
            Analysis::None => None,
            Analysis::Uniqueness => self.is_ambiguous().then_some(Caveat::Ambiguous),
            Analysis::Grade | Analysis::Hints => self.grade().err().map(|cause| match cause {
                Ungraded::Ambiguous => Caveat::Ambiguous,
                Ungraded::Unsolvable => Caveat::Unsolvable,
                _ => Caveat::NotGraded,
            }),
        };
        self.caveats.extend(caveat);
    }

    fn has_valid_solution(&mut self) -> bool {
        let Some(verified) = self.entry.puzzle.verify() else { return false };
        self.caveats.extend(verified.as_ref().err().map(|flaw| Caveat::WrongSolution(flaw.to_string())));
        verified.is_ok()
    }

    /// Solves the puzzle and stores the solution. Returns whether a solution was found.
    fn attach_solution(&mut self) -> bool {
        let options = Options::default().with_budget(self.pool.rest());
        let mut first = pipsmith_solvers::solve(&self.entry.puzzle, 1, &options);
        self.pool.spend(first.effort);
        if let Some(solved) = first.found.pop() {
            self.entry.to_mut().puzzle = solved;
            return true;
        }
        self.entry.to_mut().puzzle.forget_solution();
        self.caveats.push(if first.finished { Caveat::Unsolvable } else { Caveat::NotSolved });
        false
    }

    fn is_ambiguous(&mut self) -> bool {
        let two =
            pipsmith_solvers::solve(&self.entry.puzzle, 2, &Options::default().with_budget(self.pool.rest()));
        self.pool.spend(two.effort);
        two.found.len() > 1
    }

    fn grade(&mut self) -> Result<(), Ungraded> {
        pipsmith_solvers::grade(&self.entry.puzzle, self.pool.rest())?.copy_to(self.entry.to_mut());
        Ok(())
    }

    fn find_routes(&mut self) -> Vec<Route> {
        let prevents_hints = |caveat: &Caveat| {
            matches!(caveat, Caveat::Unsolvable | Caveat::NotSolved | Caveat::NotGraded | Caveat::NoHints)
        };
        if self.caveats.iter().any(prevents_hints) {
            return Vec::new();
        }
        let puzzle = &self.entry.puzzle;
        if self.entry.level.is_none() {
            return self.route_to_every_solution().unwrap_or_else(|| {
                // The moves that the budget allows are still of use.
                let moves = pipsmith_solvers::moves(puzzle, self.pool.rest());
                let moves = moves.into_iter().flatten().map_while(Result::ok).collect();
                vec![Route { moves, is_one_of_all: false }]
            });
        }
        // A limit on nodes that is enough to grade a puzzle is enough to explain it.
        let route = whole_route(puzzle, self.pool.rest().with_node_limit(None));
        self.caveats.extend(route.is_none().then_some(Caveat::NoHints));
        Vec::from_iter(route)
    }

    /// With a route to each solution, a page can follow the player and detect every mistake.
    fn route_to_every_solution(&self) -> Option<Vec<Route>> {
        let puzzle = &self.entry.puzzle;
        if matches!(puzzle, Puzzle::Pipes(board, _) if board.tiles().len() > MAX_CELLS_FOR_ROUTES) {
            return None;
        }
        let options = Options::default().with_budget(self.pool.rest());
        let all = pipsmith_solvers::solve(puzzle, MAX_ROUTES + 1, &options);
        let routes = || all.found.iter().map(|solved| whole_route(solved, self.pool.rest())).collect();
        (all.finished && all.found.len() <= MAX_ROUTES).then(routes)?
    }
}

/// Every move to a solution, or `None` if the budget runs out first.
fn whole_route(puzzle: &Puzzle, budget: Budget) -> Option<Route> {
    let moves = pipsmith_solvers::moves(puzzle, budget).ok()?.collect::<Result<_, _>>().ok()?;
    Some(Route { moves, is_one_of_all: true })
}
