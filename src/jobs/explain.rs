//! How to solve a unique puzzle, step by step.

use serde::{Deserialize, Serialize};

use crate::of::Marker;
use crate::{Cell, Domino, Error, Grade, Level, Limits, Puzzle, Rule, Tile};

/// Something that a step proves about the solution. A domino may be named either way round, whatever
/// way the tray has it; its first face is on the first of the `cells`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "fact", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Fact {
    /// Pipes: the cell's tile lies like this.
    #[non_exhaustive]
    Tile { cell: Cell, tile: Tile },
    /// Pipes: the cell's tile does not lie like this.
    #[non_exhaustive]
    NotTile { cell: Cell, tile: Tile },
    /// Pips: the cell does not show this face.
    #[non_exhaustive]
    NotFace { cell: Cell, face: u8 },
    /// Pips: no domino covers both cells.
    #[non_exhaustive]
    NotPair { cells: [Cell; 2] },
    /// Pips: this domino lies here.
    #[non_exhaustive]
    Domino { domino: Domino, cells: [Cell; 2] },
    /// Pips: this domino does not lie this way here.
    #[non_exhaustive]
    NotDomino { domino: Domino, cells: [Cell; 2] },
}

impl Fact {
    fn of(fact: pipsmith_solvers::Fact) -> Option<Self> {
        use pipsmith_solvers::Fact as Inner;
        Some(match fact {
            Inner::Tile { cell, tile } => Self::Tile { cell, tile: Tile::of(tile) },
            Inner::NotTile { cell, tile } => Self::NotTile { cell, tile: Tile::of(tile) },
            Inner::NotFace { cell, face } => Self::NotFace { cell, face },
            Inner::NotPair { cells } => Self::NotPair { cells },
            Inner::Domino { domino, cells } => Self::Domino { domino, cells },
            Inner::NotDomino { domino, cells } => Self::NotDomino { domino, cells },
            _ => return None,
        })
    }
}

/// One reason, a move with all its reasons, or a run of trivial moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The rule used.
    pub rule: Rule,
    /// The level of that rule.
    pub level: Level,
    /// The cells to look at.
    pub cells: Vec<Cell>,
    /// The reasoning, for a player.
    pub text: String,
    /// What is now known.
    pub facts: Vec<Fact>,
}

impl Step {
    pub(super) fn of(step: pipsmith_solvers::Step) -> Self {
        let facts = step.facts.into_iter().filter_map(Fact::of).collect();
        Self { rule: step.rule, level: step.level, cells: step.cells, text: step.text, facts }
    }
}

/// The result of [`Puzzle::explain`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// How hard it is.
    pub grade: Grade,
    /// The moves in order, by no harder rules than its level needs.
    pub steps: Vec<Step>,
}

impl Explanation {
    fn new(grade: Grade, steps: Vec<pipsmith_solvers::Step>) -> Self {
        Self { grade, steps: steps.into_iter().map(Step::of).collect() }
    }
}

impl<K: Marker> Puzzle<K> {
    /// The moves that solve it from the start, in words and as data: a step for each, and one for each run
    /// of trivial ones. Fails unless it is unique.
    pub fn explain(&self, limits: &Limits) -> Result<Explanation, Error> {
        let (grade, steps) =
            limits.run(|budget| pipsmith_solvers::walk_through(&self.entry.puzzle, budget))?;
        Ok(Explanation::new(grade, pipsmith_solvers::fold_trivial(&steps)))
    }

    /// [`explain`](Self::explain) with a step for every move and for each of its reasons.
    pub fn explain_unfolded(&self, limits: &Limits) -> Result<Explanation, Error> {
        let (grade, steps) =
            limits.run(|budget| pipsmith_solvers::walk_through(&self.entry.puzzle, budget))?;
        Ok(Explanation::new(grade, steps))
    }
}
