//! A proof of uniqueness that another program can check.

use pipsmith_puzzles::Entry;
use pipsmith_puzzles::formats::to_record;
use pipsmith_solvers::sat::Encoding;
use pipsmith_solvers::{Options, Ungraded};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::of::Marker;
use crate::{Error, Limits, Puzzle};

/// A proof that a puzzle has exactly one solution, as the texts of three files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Proof {
    /// For `puzzle.json`: a record with only the board, its name and its solution.
    pub record: String,
    /// For `formula.cnf`: in DIMACS, the claim that there is another solution.
    pub formula: String,
    /// For `proof.drup`: in DRUP, the refutation of that claim.
    pub refutation: String,
    /// The number of variables in the formula.
    pub variables: usize,
    /// The number of clauses in the formula.
    pub clauses: usize,
    /// The number of lemmas in the refutation.
    pub lemmas: usize,
}

impl Proof {
    /// The name and the text of each file. `tools/check_proof.py` checks a folder that has these.
    pub fn files(&self) -> [(&'static str, &str); 3] {
        [("puzzle.json", &self.record), ("formula.cnf", &self.formula), ("proof.drup", &self.refutation)]
    }
}

impl<K: Marker> Puzzle<K> {
    /// Proves that the puzzle is unique, in a form that needs no trust in this library. Fails unless it is unique.
    ///
    /// ```
    /// use pipsmith::{Limits, Pipes};
    ///
    /// let proof = "3x2:6ah1ca8".parse::<Pipes>()?.prove(&Limits::default())?;
    /// assert!(proof.formula.contains("\np cnf "));
    /// # Ok::<(), pipsmith::Error>(())
    /// ```
    pub fn prove(&self, limits: &Limits) -> Result<Proof, Error> {
        Encoding::new(&self.entry.puzzle).map_err(Error::refused)?;
        let limits = limits.started();
        // The main engine finds the solution, and turns down a puzzle that is not unique far sooner.
        let solved = limits.run(|budget| {
            let two = pipsmith_solvers::solve(&self.entry.puzzle, 2, &Options::default().with_budget(budget));
            Ungraded::require_unique(two.verdict(), two.found)
        })?;
        let encoding = Encoding::new(&solved).map_err(Error::refused)?;
        let refutation = limits.run(|budget| encoding.refute_other_solutions(budget))?;
        // The checker refuses any field that it does not know, lest it be meant as part of the board.
        let entry = Entry { name: self.entry.name.clone(), ..Entry::from(solved) };
        Ok(Proof {
            record: to_record(&entry) + "\n",
            formula: refutation.formula,
            refutation: refutation.lemmas,
            variables: refutation.variable_count,
            clauses: refutation.clause_count,
            lemmas: refutation.lemma_count,
        })
    }
}
