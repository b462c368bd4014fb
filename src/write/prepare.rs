//! The solving that writing a puzzle may need: its solution, its true level, its hints.

use std::borrow::Cow;

use pipsmith_puzzles::Entry;
use pipsmith_solvers::{Options, Pool, Step, Ungraded};

use super::piece::Content;
use super::{Caveat, Format, Piece, Writer};
use crate::of::Marker;
use crate::{Error, Limits, Puzzle};

struct Preparation<'a> {
    entry: Cow<'a, Entry>,
    pool: Pool,
    caveats: Vec<Caveat>,
}

impl Writer {
    /// One puzzle, encoded.
    pub fn piece<K: Marker>(&self, puzzle: &Puzzle<K>, limits: &Limits) -> Result<Piece, Error> {
        self.admit(puzzle)?;
        let pool = limits.to_budget().pool();
        let mut work = Preparation { entry: Cow::Borrowed(&puzzle.entry), pool, caveats: Vec::new() };
        let needs_solution =
            !self.as_given && !work.has_valid_solution() && (self.solutions || self.format == Format::NytDay);
        let solvable = !needs_solution || work.attach_solution();
        let content = if self.format.is_collection() {
            let wants_hints = self.format == Format::Html;
            let steps =
                if self.as_given { work.explain(wants_hints) } else { work.regrade(solvable, wants_hints) };
            Content::Kept(Box::new(work.entry.into_owned()), steps)
        } else if self.format == Format::NytDay {
            if !self.as_given && work.entry.times_slot().is_none() {
                work.regrade(solvable, false);
            }
            Content::Slot(Box::new(work.entry.into_owned()))
        } else {
            self.encode(&work.entry, &mut work.caveats)?
        };
        limits.require_wanted()?;
        Ok(Piece { format: self.format, content, caveats: work.caveats })
    }
}

impl Preparation<'_> {
    fn has_valid_solution(&mut self) -> bool {
        let Some(verified) = self.entry.puzzle.verify() else { return false };
        self.caveats.extend(verified.as_ref().err().map(|flaw| Caveat::WrongSolution(flaw.to_string())));
        verified.is_ok()
    }

    /// Returns whether one was found.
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

    fn explain(&mut self, wants_hints: bool) -> Vec<Step> {
        if !wants_hints {
            return Vec::new();
        }
        let steps = pipsmith_solvers::explain(&self.entry.puzzle, self.pool.rest());
        self.caveats.extend((steps == Err(Ungraded::OutOfBudget)).then_some(Caveat::NoHints));
        steps.unwrap_or_default()
    }

    /// What goes before players is graded afresh, whatever level its file claims.
    fn regrade(&mut self, solvable: bool, wants_hints: bool) -> Vec<Step> {
        let entry = self.entry.to_mut();
        entry.forget_grade();
        // Where no solution was found, grading would only fail for the same reason.
        if !solvable {
            return Vec::new();
        }
        let graded = if wants_hints {
            pipsmith_solvers::walk_through(&entry.puzzle, self.pool.rest())
        } else {
            pipsmith_solvers::grade(&entry.puzzle, self.pool.rest()).map(|grade| (grade, Vec::new()))
        };
        match graded {
            Ok((grade, steps)) => {
                grade.label(entry);
                return steps;
            }
            Err(Ungraded::Ambiguous) => self.caveats.push(Caveat::Ambiguous),
            Err(Ungraded::Unsolvable) => self.caveats.push(Caveat::Unsolvable),
            Err(_) => self.caveats.push(Caveat::NotGraded),
        }
        Vec::new()
    }
}
