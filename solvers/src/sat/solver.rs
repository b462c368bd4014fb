//! The SAT solver `batsat`, with a budget, and with a record of what it learns.

use std::cell::RefCell;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};

use super::cnf::{Clauses, Cnf, Literal};
use crate::{Effort, Meter, OutOfBudget};

/// A conflict, with the propagation that led to it, costs about as much as this many nodes.
const NODES_PER_CONFLICT: u64 = 20;
/// Loading this many clauses, or reading this many variables of a model, costs about as much as one node.
const ITEMS_PER_NODE: u64 = 10;

struct Observer {
    /// The solver asks whether to stop before each decision, through a shared reference.
    meter: RefCell<Meter>,
    /// The learnt clauses, in order, if they are wanted for a proof.
    lemmas: Option<Clauses>,
}

impl Callbacks for Observer {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind != ClauseKind::Learnt {
            return;
        }
        // The error can be ignored: if this charge fails, so does the next call of `stop`.
        let _ = self.meter.get_mut().charge(NODES_PER_CONFLICT);
        let literal = |lit: &Lit| (lit.var().idx() as Literal + 1) * if lit.sign() { 1 } else { -1 };
        self.lemmas.iter_mut().for_each(|lemmas| lemmas.add(clause.iter().map(literal)));
    }

    fn stop(&self) -> bool {
        self.meter.borrow_mut().charge(1).is_err()
    }
}

pub(super) struct Solver {
    solver: batsat::Solver<Observer>,
    variables: Vec<Var>,
}

impl Solver {
    pub fn new(meter: Meter, keeps_lemmas: bool) -> Self {
        let observer = Observer { meter: RefCell::new(meter), lemmas: keeps_lemmas.then(Clauses::default) };
        Self { solver: batsat::Solver::new(SolverOpts::default(), observer), variables: Vec::new() }
    }

    fn charge(&self, nodes: u64) -> Result<(), OutOfBudget> {
        self.solver.cb().meter.borrow_mut().charge(nodes)
    }

    pub fn load(&mut self, cnf: &Cnf) -> Result<(), OutOfBudget> {
        self.variables = (0..cnf.variables).map(|_| self.solver.new_var_default()).collect();
        for (nth, clause) in (0_u64..).zip(cnf.clauses.iter()) {
            self.charge(nth.is_multiple_of(ITEMS_PER_NODE).into())?;
            self.add(clause);
        }
        Ok(())
    }

    fn lit(&self, literal: Literal) -> Lit {
        Lit::new(self.variables[literal.unsigned_abs() as usize - 1], literal > 0)
    }

    pub fn add(&mut self, clause: &[Literal]) {
        let mut lits = clause.iter().map(|&literal| self.lit(literal)).collect();
        self.solver.add_clause_reuse(&mut lits);
    }

    /// Looks for a model of the clauses so far, and returns whether there is one.
    pub fn solve(&mut self) -> Result<bool, OutOfBudget> {
        self.charge(1 + self.variables.len() as u64 / ITEMS_PER_NODE)?;
        let outcome = self.solver.solve_limited(&[]);
        if outcome == lbool::UNDEF { Err(OutOfBudget) } else { Ok(outcome == lbool::TRUE) }
    }

    /// Whether a literal is true in the model that was just found.
    pub fn holds(&self, literal: Literal) -> bool {
        self.solver.value_lit(self.lit(literal)) == lbool::TRUE
    }

    pub fn effort(&self) -> Effort {
        Effort { nodes: self.solver.cb().meter.borrow().spent(), backtracks: self.solver.num_conflicts() }
    }

    pub fn lemmas(&self) -> Clauses {
        self.solver.cb().lemmas.clone().unwrap_or_default()
    }
}
