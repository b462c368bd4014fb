//! Finds a smallest set of clues that cannot all hold.
//!
//! This is an implicit hitting set search. An arrangement that obeys all but a few clues shows that every conflict
//! includes one of those few. So take the smallest set that includes a broken clue of each such arrangement found
//! so far. Either that set is a conflict, and then it is a smallest, or it has a solution, which is a new
//! arrangement to add.

use pipsmith_solvers::Obstacle;

use pipsmith_puzzles::pips::{Clue, Placement, Region};
use pipsmith_puzzles::walk::ones;

use super::fixer::Fixer;
use crate::GenerateError;

/// How many hitting sets are tried. After that, the result is a conflict from which no clue could be dropped, which
/// may not be a smallest.
const MAX_GUESSES: usize = 200;
/// Bounds the search for one hitting set, which is exponential.
const STEPS_PER_GUESS: usize = 100_000;
/// Few clues prune little, so showing that they conflict can take a long search.
const NODES_PER_PROOF: u64 = 30_000;

/// A set of regions, with a bit for each index in the original board's list.
type ClueSet = u128;

#[derive(Default)]
pub(super) struct Conflict {
    pub regions: Vec<Region>,
    /// Arrangements that break few clues, and no kept clue. Those that break the fewest come first.
    pub near_misses: Vec<Vec<Placement>>,
}

enum Trial {
    Conflicts,
    /// An arrangement that obeys the clues that were tried, and the set of all the clues that it obeys.
    Holds(Vec<Placement>, ClueSet),
    Unknown,
}

impl Fixer<'_> {
    fn clues_that(&self, test: impl Fn(&Region) -> bool) -> ClueSet {
        let regions = self.original.regions().iter().enumerate();
        regions
            .filter(|(_, region)| region.clue != Clue::Empty && test(region))
            .fold(0, |clues, (index, _)| clues | 1 << index)
    }

    fn try_clues(&mut self, clues: ClueSet) -> Result<Trial, GenerateError> {
        let board = self.keeping_clues(|index, _| clues >> index & 1 != 0)?;
        // When the budget runs out, the smallest conflict that is known so far will do.
        let Ok(mut solved) = self.solve(&board, 1, NODES_PER_PROOF) else { return Ok(Trial::Unknown) };
        Ok(match solved.found.pop() {
            Some(arrangement) => {
                let faces = self.original.faces(&arrangement);
                Trial::Holds(arrangement, self.clues_that(|region| self.holds(region, &faces)))
            }
            None if solved.finished => Trial::Conflicts,
            None => Trial::Unknown,
        })
    }

    /// Finds the conflict of a puzzle that has no solution. It fails if no change of clues could give the puzzle a
    /// solution, and then quotes the solver's `reason`, if there is one.
    pub fn conflict(&mut self, reason: Option<Obstacle>) -> Result<Conflict, GenerateError> {
        let all = self.clues_that(|_| true);
        let kept = self.clues_that(|region| !self.may_change(region));
        self.validate_solvable(kept, reason)?;
        let mut least = self.drop_needless_clues(all)?;
        let mut misses: Vec<(ClueSet, Vec<Placement>)> = Vec::new();
        let mut guess = kept;
        for _ in 0..MAX_GUESSES {
            match self.try_clues(guess)? {
                Trial::Holds(arrangement, obeyed) => {
                    misses.push(self.nearest_miss(arrangement, obeyed, all)?)
                }
                Trial::Conflicts => least = guess,
                Trial::Unknown => break,
            }
            let broken: Vec<ClueSet> = misses.iter().map(|&(broken, _)| broken).collect();
            let mut steps = STEPS_PER_GUESS;
            let Some(next) =
                (1..least.count_ones()).find_map(|size| hitting_set(&broken, 0, size, &mut steps))
            else {
                break;
            };
            guess = next;
        }
        misses.retain(|&(broken, _)| broken & kept == 0);
        misses.sort_by_key(|(broken, _)| broken.count_ones());
        Ok(Conflict {
            regions: ones(least).map(|index| self.original.regions()[index].clone()).collect(),
            near_misses: misses.into_iter().map(|(_, arrangement)| arrangement).collect(),
        })
    }

    /// Fails if the puzzle has no solution even with no clues, or with only the `kept` clues.
    fn validate_solvable(&mut self, kept: ClueSet, reason: Option<Obstacle>) -> Result<(), GenerateError> {
        if matches!(self.try_clues(0)?, Trial::Conflicts) {
            let reason = reason
                .map(|reason| format!(": {}", pipsmith_wording::describe_obstacle(&reason, &[])))
                .unwrap_or_default();
            return Err(GenerateError::Impossible(format!(
                "no clues can give it a solution{reason}; change the shape"
            )));
        }
        if matches!(self.try_clues(kept)?, Trial::Conflicts) {
            let regions: Vec<&Region> = ones(kept).map(|index| &self.original.regions()[index]).collect();
            return Err(GenerateError::Impossible(match regions[..] {
                [only] => format!(
                    "no fix can keep the {} at {}: these dominoes cannot meet it",
                    only.clue, only.cells[0]
                ),
                _ => "the regions that are kept have no solution together; keep fewer".into(),
            }));
        }
        Ok(())
    }

    /// Drops each clue of a conflict without which the rest still conflict.
    fn drop_needless_clues(&mut self, conflict: ClueSet) -> Result<ClueSet, GenerateError> {
        let mut least = conflict;
        for clue in ones(conflict) {
            if matches!(self.try_clues(least & !(1 << clue))?, Trial::Conflicts) {
                least &= !(1 << clue);
            }
        }
        Ok(least)
    }

    /// Adds clues to the set `obeyed` for as long as some arrangement obeys the whole set. Returns the clues that
    /// are still broken, and that arrangement.
    fn nearest_miss(
        &mut self,
        mut arrangement: Vec<Placement>,
        mut obeyed: ClueSet,
        all: ClueSet,
    ) -> Result<(ClueSet, Vec<Placement>), GenerateError> {
        for clue in ones(all) {
            if obeyed >> clue & 1 == 0
                && let Trial::Holds(nearer, more) = self.try_clues(obeyed | 1 << clue)?
            {
                arrangement = nearer;
                obeyed = more;
            }
        }
        Ok((all & !obeyed, arrangement))
    }
}

/// `chosen` and at most `more` other clues, such that each of the `sets` contains one of them. `None` if there is
/// no such set, or `steps` runs out.
fn hitting_set(sets: &[ClueSet], chosen: ClueSet, more: u32, steps: &mut usize) -> Option<ClueSet> {
    // The recursion is at most one small frame deep for each clue, and never calls the solver.
    *steps = steps.checked_sub(1)?;
    let Some(&unmet) = sets.iter().filter(|&set| set & chosen == 0).min_by_key(|set| set.count_ones()) else {
        return Some(chosen);
    };
    let more = more.checked_sub(1)?;
    ones(unmet).find_map(|clue| hitting_set(sets, chosen | 1 << clue, more, steps))
}
