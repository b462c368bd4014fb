//! Both puzzles as Boolean formulas: a second engine on the SAT solver `batsat`, proofs of uniqueness, and the export
//! in DIMACS. None of it shares any deduction or search with the main engines, so each is a check on the other.
//!
//! ```
//! use pipsmith_puzzles::Puzzle;
//! use pipsmith_solvers::{Budget, Verdict, sat};
//!
//! let puzzle = Puzzle::Pipes("4x3:89c83eb61634".parse()?, None);
//! assert_eq!(sat::Encoding::new(&puzzle)?.solve(2, Budget::default()).verdict(), Verdict::Multiple);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cnf;
mod connectivity;
mod depths;
mod formula;
mod pipes;
mod pips;
mod presolve;
mod running_total;
mod solver;

use pipsmith_puzzles::Puzzle;

use self::cnf::Cnf;
use self::formula::{Formula, Variables};
use self::solver::Solver;
use crate::{Budget, Check, Count, Effort, Options, OutOfBudget, Solutions, Ungraded, Visitor};

/// The most tiles on a board for this engine, which needs about two kilobytes for each.
pub const MAX_TILES: usize = 1_000_000;

/// The default budget is a few seconds' worth of nodes, plus enough for adding each tile's clauses.
const DEFAULT_NODES: u64 = 3_000_000;
const DEFAULT_NODES_PER_TILE: u64 = 5;

const PIPES_LEGEND: &str = "\
tile_R_C_T: the tile in row R and column C lies as the code T, which has a bit for each side with a pipe.
pipe_R_C_B: a pipe crosses the side with the bit B. A solution is its true tile_ variables.";
const PIPS_LEGEND: &str = "\
domino_R_C_S_D_A_B: a domino has A on the cell in row R and column C, and B on the cell in row S and column D.
face_R_C_A: that cell shows A. pair_R_C_S_D: one domino covers both. A solution is its true domino_ variables.";

/// A board has more than [`MAX_TILES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board is too large for the SAT engine: the limit is {MAX_TILES} tiles")]
pub struct TooLarge;

/// A proof that a puzzle has no solution but one.
#[derive(Clone, Debug)]
pub struct Refutation {
    /// In DIMACS, the formula which says that there is another solution.
    pub formula: String,
    /// In DRUP, the lemmas which show that the formula has no model.
    pub lemmas: String,
    /// The size of the formula.
    pub variable_count: usize,
    /// The size of the formula.
    pub clause_count: usize,
    /// The number of lemmas, with the empty clause that ends them.
    pub lemma_count: usize,
}

/// A puzzle, to be solved as clauses.
#[derive(Clone, Copy, Debug)]
pub struct Encoding<'a> {
    puzzle: &'a Puzzle,
    tiles: usize,
}

impl<'a> Encoding<'a> {
    /// Takes any Pips puzzle, or a Pipes board of up to [`MAX_TILES`].
    pub fn new(puzzle: &'a Puzzle) -> Result<Self, TooLarge> {
        let tiles = if let Puzzle::Pipes(board, _) = puzzle { board.tiles().len() } else { 0 };
        if tiles <= MAX_TILES { Ok(Self { puzzle, tiles }) } else { Err(TooLarge) }
    }

    fn solver(&self, budget: &Budget, keeps_lemmas: bool) -> Solver {
        Solver::new(budget.start(DEFAULT_NODES + DEFAULT_NODES_PER_TILE * self.tiles as u64), keeps_lemmas)
    }

    /// Calls `visit` with the puzzle and one solution after another, until `visit` breaks. Returns `false` if the
    /// budget ran out, and the work done.
    pub fn for_each_solution(&self, budget: Budget, visit: Visitor<Puzzle>) -> (bool, Effort) {
        let mut solver = self.solver(&budget, false);
        let mut list = || -> Result<(), OutOfBudget> {
            let mut formula = Formula::new(self.puzzle, Cnf::default());
            formula.load_into(&mut solver)?;
            while let Some(solved) = formula.next_solution(&mut solver)? {
                solver.add(&formula.blocking_clause(&solved).ok_or(OutOfBudget)?);
                if visit(solved).is_break() {
                    break;
                }
            }
            Ok(())
        };
        (list().is_ok(), solver.effort())
    }

    /// Up to `limit` solutions, and at least one if there is any.
    pub fn solve(&self, limit: usize, budget: Budget) -> Solutions<Puzzle> {
        Solutions::collect(limit, |visit| self.for_each_solution(budget, visit))
    }

    /// The number of solutions, by listing them.
    pub fn count(&self, budget: Budget) -> Count {
        Count::by_listing(|visit| self.for_each_solution(budget, visit))
    }

    /// This engine's verdict and solutions. Ambiguous cells and reasons come from the main engine.
    pub fn check(&self, budget: Budget) -> Check<Puzzle> {
        let details = |rest| crate::check(self.puzzle, &Options::default().with_budget(rest));
        Check::from_search_and_details(budget, |all| self.solve(2, all), details)
    }

    /// Proves that the solution which is attached to the puzzle is its only one.
    pub fn refute_other_solutions(&self, budget: Budget) -> Result<Refutation, Ungraded> {
        let mut formula = Formula::new(self.puzzle, Cnf::named());
        let is_solved = self.puzzle.verify().is_some_and(|verified| verified.is_ok());
        let blocking =
            formula.blocking_clause(self.puzzle).filter(|_| is_solved).ok_or(Ungraded::Unsolvable)?;
        formula.cnf.require_any(blocking);
        let mut solver = self.solver(&budget, true);
        formula.load_into(&mut solver)?;
        if formula.next_solution(&mut solver)?.is_some() {
            return Err(Ungraded::Ambiguous);
        }
        let mut lemmas = solver.lemmas();
        lemmas.add([]);
        Ok(Refutation {
            formula: formula
                .cnf
                .to_dimacs(&self.heading("Any solution other than the one in puzzle.json is a model.")),
            lemmas: lemmas.to_string(),
            variable_count: formula.cnf.variables as usize,
            clause_count: formula.cnf.clauses.iter().count(),
            lemma_count: lemmas.iter().count(),
        })
    }

    /// The puzzle in DIMACS, with exactly one model for each solution.
    pub fn to_dimacs(&self) -> String {
        let Formula { mut cnf, variables } = Formula::new(self.puzzle, Cnf::named());
        if let Variables::Pipes(variables) = &variables {
            depths::require_connected(variables, &mut cnf);
        }
        cnf.to_dimacs(&self.heading("Each solution is exactly one model."))
    }

    fn heading(&self, claim: &str) -> String {
        let legend = if matches!(self.puzzle, Puzzle::Pipes(..)) { PIPES_LEGEND } else { PIPS_LEGEND };
        let (kind, id) = (self.puzzle.kind(), self.puzzle.id());
        format!(
            "pipsmith {kind} puzzle, id {id}. {claim}\nEach \"var\" line names a variable. Rows and columns count from 0.\n{legend}"
        )
    }
}
