//! Makes a Pips puzzle unique by changing as few of its clues as it can, and nothing else.
//!
//! The work is done in stages. Each may use half of the budget that is left, so that none can starve the next.
//!
//! 1. Check the puzzle and, if it has no solution, find the clues that conflict.
//! 2. Choose **goals**, and search for the fewest changes that make one goal the only solution. A goal is an
//!    **arrangement**: a placement for every domino, which may break clues.
//! 3. If that finds no fix, add clues greedily.
//! 4. Look for a milder fix, and steer to the level that was asked for.

mod change;
mod conflict;
mod cost;
mod fallback;
mod fewest;
mod first_check;
mod fixer;
mod goals;
mod greedy;
mod kept;
mod steer;

use pipsmith_puzzles::pips::{Board, Clue, Placement, Region};
use pipsmith_puzzles::{Cell, Level};
use pipsmith_solvers::pips::Checked;
use pipsmith_solvers::{Budget, OutOfBudget, Verdict};

use self::conflict::Conflict;
use self::cost::Distance;
use self::fewest::Scope;
use self::first_check::first_check;
use self::fixer::{Fixer, UniqueBoard};
use crate::GenerateError;

/// The most different fixes that one puzzle is asked for.
pub const MAX_FIXES: usize = 20;

/// A unique puzzle with the shape and dominoes of a given one.
#[derive(Clone, Debug)]
pub struct Fixed {
    /// The puzzle.
    pub board: Board,
    /// The puzzle's only solution. It also solves the original, unless that would take more changes.
    pub solution: Vec<Placement>,
    /// The regions of the original that were removed.
    pub removed: Vec<Region>,
    /// The regions that replace the removed ones.
    pub added: Vec<Region>,
    /// If the original has no solution: regions whose clues cannot all hold, as few as were found.
    pub conflict: Vec<Region>,
}

/// What a fix must respect.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FixRequest {
    /// The setter's own solution, which is kept if any clues can single it out.
    pub preferred: Option<Vec<Placement>>,
    /// The level that the puzzle must have.
    pub level: Option<Level>,
    /// Cells whose regions must stay as they are.
    pub keep: Vec<Cell>,
    /// How many different fixes to seek beyond the first, up to [`MAX_FIXES`] in all.
    pub others: usize,
    /// The limit for all the work together.
    pub budget: Budget,
}

/// At least one fix, the smallest first. A puzzle that is already unique, and at the requested level, is returned
/// unchanged as the only fix.
pub fn fixes(board: &Board, request: &FixRequest) -> Result<Vec<Fixed>, GenerateError> {
    let mut pool = request.budget.pool();
    let preferred = request.preferred.as_deref();
    let checked = first_check(board, preferred, &mut pool);
    let mut fixer = Fixer::new(board, &request.keep, pool);
    let wanted = request.others.min(MAX_FIXES - 1) + 1;
    let (mut found, conflict) = match (checked.verdict, checked.solutions.first()) {
        (Verdict::Unique, Some(solution)) => {
            (vec![UniqueBoard { board: board.clone(), solution: solution.clone() }], Vec::new())
        }
        (Verdict::Multiple, _) => (fixer.fix_ambiguous(&checked, request, wanted)?, Vec::new()),
        (Verdict::Unknown, _) => return Err(OutOfBudget.into()),
        _ => {
            fixer.begin_stage();
            let conflict = fixer.conflict(checked.reason)?;
            (fixer.fix_unsolvable(&conflict, preferred, wanted)?, conflict.regions)
        }
    };
    if let Some(level) = request.level {
        found = fixer.steer(found, level, wanted)?;
    }
    let mut offered: Vec<Fixed> = Vec::new();
    for fixed in found.into_iter().map(|unique| Fixed::new(board, unique, conflict.clone())) {
        if !offered.iter().any(|better| fixed.includes(better)) {
            offered.push(fixed);
        }
        if offered.len() == wanted {
            break;
        }
    }
    Ok(offered)
}

impl Fixed {
    fn new(original: &Board, UniqueBoard { board, solution }: UniqueBoard, conflict: Vec<Region>) -> Self {
        let only_in = |first: &Board, second: &Board| {
            first.regions().iter().filter(|region| !second.regions().contains(region)).cloned().collect()
        };
        Self {
            removed: only_in(original, &board),
            added: only_in(&board, original),
            board,
            solution,
            conflict,
        }
    }

    /// Whether this fix makes every change of clue that `other` makes, in which case its further changes are
    /// needless.
    fn includes(&self, other: &Self) -> bool {
        let has_all = |own: &[Region], theirs: &[Region]| {
            theirs.iter().all(|region| region.clue == Clue::Empty || own.contains(region))
        };
        has_all(&self.removed, &other.removed) && has_all(&self.added, &other.added)
    }
}

impl Fixer<'_> {
    /// Fixes for a puzzle that has several solutions.
    fn fix_ambiguous(
        &mut self,
        checked: &Checked,
        request: &FixRequest,
        wanted: usize,
    ) -> Result<Vec<UniqueBoard>, GenerateError> {
        if self.sites(self.original).is_empty() {
            return Err(self.impossible());
        }
        let preferred = request.preferred.as_deref();
        let ambiguous = if checked.ambiguous_exact { &checked.ambiguous[..] } else { self.original.cells() };
        self.begin_stage();
        let goals = self.validate_kept().and_then(|()| self.goals_for_ambiguous(preferred, ambiguous));
        // A stored solution that can be kept must be kept. Steering needs the rest of the budget, and changes further
        // clues anyway.
        let may_try_other_goals = request.level.is_none()
            && goals.as_ref().is_ok_and(|goals| request.preferred.as_ref() != goals.first());
        let start = preferred.or(checked.solutions.first().map(Vec::as_slice));
        let found = self.single_out_any(goals, start, wanted)?;
        Ok(if may_try_other_goals { self.add_smaller_fixes(found, wanted) } else { found })
    }

    /// Fixes for a puzzle that has no solution.
    fn fix_unsolvable(
        &mut self,
        conflict: &Conflict,
        preferred: Option<&[Placement]>,
        wanted: usize,
    ) -> Result<Vec<UniqueBoard>, GenerateError> {
        self.begin_stage();
        let goals = self.validate_kept().and_then(|()| self.goals_for_unsolvable(preferred, conflict));
        let goals = goals.map_err(|error| self.explain_kept_conflict(error, conflict));
        let near_miss = conflict.near_misses.first().map(Vec::as_slice);
        self.single_out_any(goals, preferred.or(near_miss), wanted)
    }

    /// If the budget ran out and a kept clue is part of the conflict, names that clue, since it is the likely
    /// cause.
    fn explain_kept_conflict(&self, error: GenerateError, conflict: &Conflict) -> GenerateError {
        let Some(kept) = conflict.regions.iter().find(|region| !self.may_change(region)) else {
            return error;
        };
        error.or_advise(|| {
            format!(
                "no fix was found that keeps the {} at {}, which is one of the clues that conflict; try without keeping it",
                kept.clue, kept.cells[0]
            )
        })
    }

    /// Adds any fixes that change fewer clues than those `found`, by aiming for an arrangement that is not a
    /// solution of the original.
    fn add_smaller_fixes(&mut self, mut found: Vec<UniqueBoard>, wanted: usize) -> Vec<UniqueBoard> {
        /// Fixes of one change have already been sought among all arrangements, so a fix of two changes is not
        /// worth the time to beat.
        const FEWEST_WORTH_BEATING: usize = 3;
        let clues = |unique: &UniqueBoard| Distance::between(self.original, &unique.board).clues;
        let Some(least) = found.first().map(clues).filter(|&least| least >= FEWEST_WORTH_BEATING) else {
            return found;
        };
        let others =
            self.goals_breaking_one_clue().and_then(|goals| self.fewest_changes(&goals, wanted, Scope::Any));
        let is_fewer = |unique: &UniqueBoard| Distance::between(self.original, &unique.board).clues < least;
        found.extend(others.unwrap_or_default().into_iter().filter(is_fewer));
        self.rank(&mut found);
        found
    }

    /// Unique puzzles that have one of the goals as their solution, the least change first. If the search for
    /// `goals` ran out of budget, a goal is built from `start`. The last stage has begun when this returns.
    fn single_out_any(
        &mut self,
        goals: Result<Vec<Vec<Placement>>, GenerateError>,
        start: Option<&[Placement]>,
        wanted: usize,
    ) -> Result<Vec<UniqueBoard>, GenerateError> {
        let goals = match goals {
            Err(out_of_budget @ GenerateError::NotFound(_)) => {
                self.begin_stage();
                vec![self.build_goal(start).map_err(|_| out_of_budget)?]
            }
            goals => goals?,
        };
        let mut found = self.fewest_changes(&goals, wanted, Scope::Any).unwrap_or_default();
        if found.is_empty() {
            self.begin_stage();
            found = self.greedy_fixes(&goals, wanted)?;
        }
        self.begin_last_stage();
        // Among many fixes of one size, the search above may never meet one that keeps the regions' cells. This
        // search only refines the result, so running out of budget here is not an error.
        found.extend(self.fewest_changes(&goals, wanted, Scope::InPlace).unwrap_or_default());
        self.rank(&mut found);
        if found.is_empty() { Err(self.impossible()) } else { Ok(found) }
    }

    /// A greedy fix for each of the first few goals, as far as the budget allows.
    fn greedy_fixes(
        &mut self,
        goals: &[Vec<Placement>],
        wanted: usize,
    ) -> Result<Vec<UniqueBoard>, GenerateError> {
        /// The greedy search needs more changes for some goals than for others, so several are compared.
        const GREEDY_GOALS: usize = 6;
        let mut found = Vec::new();
        for goal in goals.iter().take(GREEDY_GOALS.max(wanted)) {
            match self.greedy_fix(goal) {
                Ok(unique) => found.push(unique),
                Err(error) if found.is_empty() => return Err(error),
                Err(_) => break,
            }
        }
        Ok(found)
    }
}
