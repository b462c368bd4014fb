//! The SAT solver `batsat`, with a budget, and with a record of what it learns.

use std::cell::RefCell;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};

use super::cnf::{Clauses, Literal};
use crate::{Effort, Meter, OutOfBudget};

/// A conflict, with the propagation that led to it, costs about as much as this many nodes.
const NODES_PER_CONFLICT: u64 = 20;
/// Loading this many clauses costs about as much as one node.
const CLAUSES_PER_NODE: u64 = 10;
/// So does reading this many variables of a model.
const VARIABLES_PER_NODE: u64 = 50;

struct Observer {
    /// The solver asks whether to stop before each decision, through a shared reference.
    meter: RefCell<Meter>,
    /// The learnt clauses, in order, if they are wanted for a proof.
    lemmas: Option<Clauses>,
}

fn literal_of(lit: Lit) -> Literal {
    (lit.var().idx() as Literal + 1) * if lit.sign() { 1 } else { -1 }
}

impl Callbacks for Observer {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind != ClauseKind::Learnt {
            return;
        }
        // The error can be ignored: if this charge fails, so does the next call of `stop`.
        let _ = self.meter.get_mut().charge(NODES_PER_CONFLICT);
        self.lemmas.iter_mut().for_each(|lemmas| lemmas.add(clause.iter().copied().map(literal_of)));
    }

    fn stop(&self) -> bool {
        self.meter.borrow_mut().charge(1).is_err()
    }
}

pub(super) struct Solver {
    solver: batsat::Solver<Observer>,
    variables: Vec<Var>,
    conflicts_in_parts: u64,
    clause_buffer: Vec<Lit>,
}

impl Solver {
    pub fn new(meter: Meter, keeps_lemmas: bool) -> Self {
        let observer = Observer { meter: RefCell::new(meter), lemmas: keeps_lemmas.then(Clauses::default) };
        Self {
            solver: batsat::Solver::new(SolverOpts::default(), observer),
            variables: Vec::new(),
            conflicts_in_parts: 0,
            clause_buffer: Vec::new(),
        }
    }

    fn charge(&self, nodes: u64) -> Result<(), OutOfBudget> {
        self.solver.cb().meter.borrow_mut().charge(nodes)
    }

    /// Adds variables, each with the value to try first if it has one, and clauses.
    pub fn load(
        &mut self,
        variables: usize,
        clauses: &Clauses,
        preferred: impl Iterator<Item = Option<bool>>,
    ) -> Result<(), OutOfBudget> {
        let variable =
            |value: Option<bool>| self.solver.new_var(value.map_or(lbool::UNDEF, lbool::new), true);
        self.variables = preferred.take(variables).map(variable).collect();
        for (nth, clause) in (0_u64..).zip(clauses.iter()) {
            self.charge(nth.is_multiple_of(CLAUSES_PER_NODE).into())?;
            self.add(clause);
        }
        Ok(())
    }

    fn lit(&self, literal: Literal) -> Lit {
        Lit::new(self.variables[literal.unsigned_abs() as usize - 1], literal > 0)
    }

    pub fn add(&mut self, clause: &[Literal]) {
        let mut lits = std::mem::take(&mut self.clause_buffer);
        lits.clear();
        lits.extend(clause.iter().map(|&literal| self.lit(literal)));
        self.solver.add_clause_reuse(&mut lits);
        self.clause_buffer = lits;
    }

    /// Adds a clause that follows from the formula by unit propagation, as a learnt clause does.
    pub fn add_lemma(&mut self, clause: &[Literal]) {
        self.solver.cb_mut().lemmas.iter_mut().for_each(|lemmas| lemmas.add(clause.iter().copied()));
        self.add(clause);
    }

    /// Charges for reading every variable of a model.
    pub fn charge_for_model(&self) -> Result<(), OutOfBudget> {
        self.charge(1 + self.variables.len() as u64 / VARIABLES_PER_NODE)
    }

    /// Runs unit propagation. Returns `false` if that shows that there is no model.
    pub fn propagate(&mut self) -> bool {
        self.solver.simplify()
    }

    /// The value that a literal has in every model, if the solver has found that out.
    #[inline]
    pub fn proved(&self, literal: Literal) -> Option<bool> {
        let value = self.solver.value_lvl_0(self.lit(literal));
        (value != lbool::UNDEF).then_some(value == lbool::TRUE)
    }

    /// Finds a model of some clauses that follow from this solver's, with a solver of their own, and takes over the
    /// variables that it proves. The clauses number their `variables` by position, from 1.
    pub fn solve_part(
        &mut self,
        variables: &[Literal],
        clauses: &Clauses,
        preferred: impl Iterator<Item = bool>,
    ) -> Result<Option<Vec<bool>>, OutOfBudget> {
        let observer = self.solver.cb_mut();
        let mut part = Self::new(observer.meter.get_mut().clone(), observer.lemmas.is_some());
        let has_model = part.load(variables.len(), clauses, preferred.map(Some)).and_then(|()| part.solve());
        let in_whole = |literal: Literal| variables[literal.unsigned_abs() as usize - 1] * literal.signum();
        *observer.meter.get_mut() = part.solver.cb().meter.borrow().clone();
        if let Some(lemmas) = &mut observer.lemmas {
            part.lemmas().iter().for_each(|lemma| lemmas.add(lemma.iter().copied().map(in_whole)));
        }
        self.conflicts_in_parts += part.solver.num_conflicts();
        if !has_model? {
            self.add(&[]);
            return Ok(None);
        }
        part.solver.proved_at_lvl_0().iter().for_each(|&lit| self.add(&[in_whole(literal_of(lit))]));
        Ok(Some((1..=variables.len() as Literal).map(|variable| part.holds(variable)).collect()))
    }

    /// Looks for a model of the clauses so far, and returns whether there is one.
    pub fn solve(&mut self) -> Result<bool, OutOfBudget> {
        self.charge_for_model()?;
        let outcome = self.solver.solve_limited(&[]);
        if outcome == lbool::UNDEF { Err(OutOfBudget) } else { Ok(outcome == lbool::TRUE) }
    }

    /// Whether a literal is true in the model that was just found.
    pub fn holds(&self, literal: Literal) -> bool {
        self.solver.value_lit(self.lit(literal)) == lbool::TRUE
    }

    pub fn effort(&self) -> Effort {
        Effort {
            nodes: self.solver.cb().meter.borrow().spent(),
            backtracks: self.solver.num_conflicts() + self.conflicts_in_parts,
        }
    }

    pub fn keeps_lemmas(&self) -> bool {
        self.solver.cb().lemmas.is_some()
    }

    pub fn lemmas(&self) -> Clauses {
        self.solver.cb().lemmas.clone().unwrap_or_default()
    }
}
