//! The formula of a puzzle of either kind, and the search for its solutions.

use pipsmith_puzzles::Puzzle;

use super::cnf::{Cnf, Literal};
use super::connectivity::Networks;
use super::pipes::PipesVariables;
use super::pips::PipsVariables;
use super::presolve::presolve;
use super::solver::Solver;
use crate::OutOfBudget;

pub(super) enum Variables<'a> {
    Pipes(PipesVariables<'a>),
    Pips(&'a pipsmith_puzzles::pips::Board, PipsVariables<'a>),
}

pub(super) struct Formula<'a> {
    pub cnf: Cnf,
    pub variables: Variables<'a>,
}

impl<'a> Formula<'a> {
    /// Adds a puzzle's clauses to an empty formula.
    pub fn new(puzzle: &'a Puzzle, mut cnf: Cnf) -> Self {
        let variables = match puzzle {
            Puzzle::Pipes(board, _) => Variables::Pipes(PipesVariables::encode(board, &mut cnf)),
            Puzzle::Pips(board, _) => Variables::Pips(board, PipsVariables::encode(board, &mut cnf)),
        };
        Self { cnf, variables }
    }

    /// Gives the clauses to a new solver. On a large Pipes board, this also adds most of the further clauses that are needed.
    pub fn load_into(&mut self, solver: &mut Solver) -> Result<(), OutOfBudget> {
        solver.load(self.cnf.variables as usize, &self.cnf.clauses, std::iter::repeat(None))?;
        match &self.variables {
            Variables::Pipes(variables) => presolve(variables, &mut self.cnf, solver),
            Variables::Pips(..) => Ok(()),
        }
    }

    /// The clause that rules out the solution that is attached to `solved`, and no other.
    pub fn blocking_clause(&self, solved: &Puzzle) -> Option<Vec<Literal>> {
        match (&self.variables, solved) {
            (Variables::Pipes(variables), Puzzle::Pipes(_, Some(tiles))) => {
                Some(variables.blocking_clause(tiles))
            }
            (Variables::Pips(_, variables), Puzzle::Pips(_, Some(places))) => {
                Some(variables.blocking_clause(places))
            }
            _ => None,
        }
    }

    /// The puzzle with a solution that the solver has not ruled out, if there is one. Any clause that is needed on the way
    /// is added to both the solver and the formula.
    pub fn next_solution(&mut self, solver: &mut Solver) -> Result<Option<Puzzle>, OutOfBudget> {
        while solver.solve()? {
            let holds = |literal| solver.holds(literal);
            let variables = match &self.variables {
                Variables::Pipes(variables) => variables,
                Variables::Pips(board, own) => {
                    return Ok(Some(Puzzle::Pips((*board).clone(), Some(own.read(holds)))));
                }
            };
            let tiles = variables.read(holds);
            let networks = Networks::of(variables, &tiles);
            if networks.is_connected() {
                return Ok(Some(Puzzle::Pipes(variables.board.clone(), Some(tiles))));
            }
            for clause in networks.clauses(solver.keeps_lemmas()) {
                solver.add(&clause);
                self.cnf.require_any(clause);
            }
        }
        Ok(None)
    }
}
