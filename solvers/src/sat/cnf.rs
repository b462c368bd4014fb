//! A formula in conjunctive normal form, and its text in DIMACS.

use std::fmt::{self, Write};

/// A variable's number, counted from 1, or its negative for the variable's negation. DIMACS writes it the same way.
pub(super) type Literal = i32;

/// A list of clauses, each of which ends in 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Clauses(Vec<Literal>);

impl Clauses {
    pub fn add(&mut self, clause: impl IntoIterator<Item = Literal>) {
        self.0.extend(clause.into_iter().chain([0]));
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Literal]> {
        self.0.split_inclusive(|&literal| literal == 0).map(|clause| &clause[..clause.len() - 1])
    }
}

impl fmt::Display for Clauses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&literal| match literal {
            0 => f.write_str("0\n"),
            _ => write!(f, "{literal} "),
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cnf {
    pub variables: Literal,
    pub clauses: Clauses,
    /// A comment line with the name of each variable. `None` if the formula is only to be solved.
    names: Option<String>,
}

impl Cnf {
    /// A formula that keeps the names of its variables, so that it can be written.
    pub fn named() -> Self {
        Self { names: Some(String::new()), ..Self::default() }
    }

    /// Adds a variable. Its name says what it means: `tools/check_proof.py` derives the same clauses by these names.
    pub fn variable(&mut self, name: fmt::Arguments) -> Literal {
        self.variables += 1;
        if let Some(names) = &mut self.names {
            // Writing to a string cannot fail.
            let _ = writeln!(names, "c var {} {name}", self.variables);
        }
        self.variables
    }

    pub fn require_any(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.clauses.add(literals);
    }

    pub fn require_at_most_one(&mut self, literals: &[Literal]) {
        for (nth, &first) in literals.iter().enumerate() {
            literals[..nth].iter().for_each(|&second| self.require_any([-first, -second]));
        }
    }

    pub fn require_exactly_one(&mut self, literals: &[Literal]) {
        self.require_any(literals.iter().copied());
        self.require_at_most_one(literals);
    }

    /// The formula in DIMACS, after a comment line for each line of `heading`.
    pub fn to_dimacs(&self, heading: &str) -> String {
        let comments: String = heading.lines().map(|line| format!("c {line}\n")).collect();
        let names = self.names.as_deref().unwrap_or_default();
        format!("{comments}{names}p cnf {} {}\n{}", self.variables, self.clauses.iter().count(), self.clauses)
    }
}
