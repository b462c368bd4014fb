//! Decides most variables of a large Pipes formula before the main search.
//!
//! A SAT solver that learns a fact goes back over all its decisions, and a large board has facts to learn in
//! proportion to its area. So one solver for the whole board takes quadratic time. But the clauses that unit
//! propagation leaves fall into small parts that share no variable. In each round, small solvers find a model of
//! every part, and pass on the variables that they have proved. The model then gives the loops or
//! cuts of the whole board. The time is linear in the area as long as the parts are small, which on hexagons they
//! are only after the first round.
//!
//! Every loop or cut gives a clause that all solutions satisfy, and every proved variable follows from clauses of the formula. So however
//! the rounds go, they change no solution.

use super::cnf::{Clauses, Cnf, Literal};
use super::connectivity::Networks;
use super::pipes::PipesVariables;
use super::solver::Solver;
use crate::OutOfBudget;

/// The main search alone is as quick on a formula with no more variables than this, which is about a 20x20.
const MIN_VARIABLES: usize = 3000;
/// The main search is quick enough once only this many variables are undecided.
const FEW_VARIABLES: usize = 300;
/// Parts are solved in batches of about this many variables, which spreads the cost of making a solver.
const BATCH_VARIABLES: usize = 200;
/// A clause with more undecided variables would join too many parts. The clauses of tiles are all shorter.
const LONGEST_CLAUSE: usize = 12;
/// The rounds end after this many that each decided less than a fiftieth of the undecided variables.
const SLOW_ROUNDS: usize = 3;

/// Adds clauses and proved variables to a solver that has just loaded `cnf`. The clauses are added to `cnf` too.
pub(super) fn presolve(
    variables: &PipesVariables,
    cnf: &mut Cnf,
    solver: &mut Solver,
) -> Result<(), OutOfBudget> {
    if cnf.variables as usize <= MIN_VARIABLES {
        return Ok(());
    }
    // Without these, unit propagation hardly starts on a wrapped board, and the whole formula is one part.
    for (piped, cut) in variables.edges_between_ends() {
        solver.add_lemma(&[-piped]);
        cnf.require_any(cut);
    }
    let mut clauses = cnf.clauses.clone();
    let mut model = vec![false; cnf.variables as usize + 1];
    let mut undecided_before = usize::MAX;
    let mut slow_rounds = 0;
    while slow_rounds < SLOW_ROUNDS && solver.propagate() {
        clauses = undecided_clauses(&clauses, solver);
        let (batches, undecided) = batches(&clauses, model.len());
        if undecided <= FEW_VARIABLES {
            break;
        }
        slow_rounds += usize::from(undecided > undecided_before - undecided_before / 50);
        undecided_before = undecided;
        for batch in batches {
            // Preferring the opposite of the last model brings each part's other models to light.
            let preferred = batch.variables.iter().map(|&variable| !model[variable as usize]);
            let Some(values) = solver.solve_part(&batch.variables, &batch.clauses, preferred)? else {
                return Ok(());
            };
            batch
                .variables
                .iter()
                .zip(values)
                .for_each(|(&variable, value)| model[variable as usize] = value);
        }
        solver.charge_for_model()?;
        let holds = |literal: Literal| solver.proved(literal).unwrap_or(model[literal as usize]);
        for clause in Networks::of(variables, &variables.read(holds)).clauses(solver.keeps_lemmas()) {
            if clause.iter().filter(|&&literal| solver.proved(literal).is_none()).count() <= LONGEST_CLAUSE {
                solver.add(&clause);
                clauses.add(clause.iter().copied());
                cnf.require_any(clause);
            }
        }
    }
    Ok(())
}

/// The clauses that no proved variable satisfies, without their false literals. Long clauses are left out.
fn undecided_clauses(clauses: &Clauses, solver: &Solver) -> Clauses {
    let mut left = Clauses::default();
    for clause in
        clauses.iter().filter(|clause| clause.iter().all(|&literal| solver.proved(literal) != Some(true)))
    {
        let undecided = || clause.iter().copied().filter(|&literal| solver.proved(literal).is_none());
        if undecided().count() <= LONGEST_CLAUSE {
            left.add(undecided());
        }
    }
    left
}

/// Some whole parts of a formula. Its clauses number the variables by their position here, from 1.
#[derive(Default)]
struct Batch {
    variables: Vec<Literal>,
    clauses: Clauses,
}

/// Splits clauses into batches that share no variable, and counts their variables.
fn batches(clauses: &Clauses, variable_limit: usize) -> (Vec<Batch>, usize) {
    let mut parts = Parts::new(variable_limit);
    clauses.iter().for_each(|clause| parts.join(clause));
    let mut batches: Vec<Batch> = Vec::new();
    let mut batch_of_part = vec![None; variable_limit];
    let mut local_numbers = vec![0; variable_limit];
    let mut assigned = 0;
    let mut last_batch_size = BATCH_VARIABLES;
    for clause in clauses.iter() {
        let Some(part) = clause.first().map(|&literal| parts.root(literal)) else { continue };
        let index = *batch_of_part[part].get_or_insert_with(|| {
            if last_batch_size >= BATCH_VARIABLES {
                batches.push(Batch::default());
                last_batch_size = 0;
            }
            last_batch_size += parts.sizes[part] as usize;
            assigned += parts.sizes[part] as usize;
            batches.len() as u32 - 1
        });
        let Batch { variables, clauses } = &mut batches[index as usize];
        clauses.add(clause.iter().map(|literal| {
            let number = &mut local_numbers[literal.unsigned_abs() as usize];
            if *number == 0 {
                variables.push(literal.abs());
                *number = variables.len() as Literal;
            }
            *number * literal.signum()
        }));
    }
    (batches, assigned)
}

/// A disjoint-set forest of variables, in which those of one clause are joined.
struct Parts {
    parents: Vec<u32>,
    /// At a root, the number of variables in its part.
    sizes: Vec<u32>,
}

impl Parts {
    fn new(variable_limit: usize) -> Self {
        Self { parents: (0..variable_limit as u32).collect(), sizes: vec![1; variable_limit] }
    }

    fn root(&self, literal: Literal) -> usize {
        let mut variable = literal.unsigned_abs() as usize;
        while self.parents[variable] as usize != variable {
            variable = self.parents[variable] as usize;
        }
        variable
    }

    fn join(&mut self, clause: &[Literal]) {
        for pair in clause.windows(2) {
            let (first, second) = (self.root(pair[0]), self.root(pair[1]));
            if first != second {
                let (root, child) =
                    if self.sizes[first] >= self.sizes[second] { (first, second) } else { (second, first) };
                self.parents[child] = root as u32;
                self.sizes[root] += self.sizes[child];
            }
        }
    }
}
