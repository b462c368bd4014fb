//! The solving that writing a puzzle may need: its solution, its true level, its hints.

use std::borrow::Cow;

use pipsmith_puzzles::Entry;
use pipsmith_solvers::{Options, Pool, Ungraded};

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
    /// Encodes one puzzle, solving or grading it first if the format and the options need that.
    pub fn piece<K: Marker>(&self, puzzle: &Puzzle<K>, limits: &Limits) -> Result<Piece, Error> {
        self.validate(puzzle)?;
        let pool = limits.to_budget().pool();
        let mut work = Preparation { entry: Cow::Borrowed(&puzzle.entry), pool, caveats: Vec::new() };
        let needs_solution =
            !self.as_given && !work.has_valid_solution() && (self.solutions || self.format == Format::NytDay);
        let solvable = !needs_solution || work.attach_solution();
        let content = match self.format {
            #[cfg(feature = "page")]
            Format::Html => Content::Playable(work.encode_for_page(solvable, self.as_given)?),
            #[cfg(feature = "pdf")]
            Format::Pdf => {
                if !self.as_given {
                    work.regrade(solvable);
                } else if work.grade_if_ungraded() == Err(Ungraded::Ambiguous) {
                    work.caveats.push(Caveat::OneAnswerOfSeveral);
                }
                Content::Printable(Box::new(work.entry.into_owned()))
            }
            Format::NytDay => {
                if !self.as_given && work.entry.times.slot.is_none() {
                    work.regrade(solvable);
                }
                Content::Slot(Box::new(work.entry.into_owned()))
            }
            Format::Svg | Format::Png if self.warns_if_ambiguous => {
                // A newly generated puzzle that has a level is already known to be unique.
                if solvable && !(self.as_given && work.entry.level.is_some()) && work.is_ambiguous() {
                    work.caveats.push(if self.as_given {
                        Caveat::OneAnswerOfSeveral
                    } else {
                        Caveat::Ambiguous
                    });
                }
                self.encode(&work.entry, &mut work.caveats)?
            }
            _ => self.encode(&work.entry, &mut work.caveats)?,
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

    /// Grades a puzzle that is meant for players again, whatever level its file claims.
    fn regrade(&mut self, solvable: bool) {
        self.entry.to_mut().forget_grade();
        // Where no solution was found, grading would only fail for the same reason.
        if !solvable {
            return;
        }
        match pipsmith_solvers::grade(&self.entry.puzzle, self.pool.rest()) {
            Ok(grade) => grade.copy_to(self.entry.to_mut()),
            Err(Ungraded::Ambiguous) => self.caveats.push(Caveat::Ambiguous),
            Err(Ungraded::Unsolvable) => self.caveats.push(Caveat::Unsolvable),
            Err(_) => self.caveats.push(Caveat::NotGraded),
        }
    }

    /// Grades a puzzle that was generated without a level, for its caption and for a player's results.
    #[cfg(any(feature = "pdf", feature = "page"))]
    fn grade_if_ungraded(&mut self) -> Result<(), Ungraded> {
        if self.entry.level.is_none() {
            pipsmith_solvers::grade(&self.entry.puzzle, self.pool.rest())?.copy_to(self.entry.to_mut());
        }
        Ok(())
    }

    /// Encodes the puzzle and its hints for a page.
    #[cfg(feature = "page")]
    fn encode_for_page(
        &mut self,
        solvable: bool,
        as_given: bool,
    ) -> Result<pipsmith_output::play::EncodedPuzzle, Error> {
        if !as_given {
            self.regrade(solvable);
        } else {
            match self.grade_if_ungraded() {
                Err(Ungraded::OutOfBudget) => self.caveats.push(Caveat::NoHints),
                Err(Ungraded::Ambiguous) => self.caveats.push(Caveat::OneAnswerOfSeveral),
                _ => {}
            }
        }
        let routes = self.routes();
        let routes: Vec<&[_]> = routes.iter().map(Vec::as_slice).collect();
        pipsmith_output::play::EncodedPuzzle::new(&self.entry, &routes)
            .map_err(crate::error::IntoError::into_error)
    }

    #[cfg(feature = "page")]
    fn routes(&mut self) -> Vec<Vec<pipsmith_output::play::Hint>> {
        let prevents_hints = |caveat: &Caveat| {
            matches!(caveat, Caveat::Unsolvable | Caveat::NotSolved | Caveat::NotGraded | Caveat::NoHints)
        };
        if self.caveats.iter().any(prevents_hints) {
            return Vec::new();
        }
        if self.entry.level.is_none() {
            return super::hints::routes_for_ambiguous(&self.entry.puzzle, self.pool.rest());
        }
        // A limit on nodes that is enough to grade a puzzle is enough to explain it.
        match super::hints::hints(&self.entry.puzzle, self.pool.rest().with_node_limit(None)) {
            (hints, Ok(())) => vec![hints],
            (_, Err(_)) => {
                self.caveats.push(Caveat::NoHints);
                Vec::new()
            }
        }
    }
}
