//! Finds the fewest changes that leave one solution, by trying one clue, then two, and so on.
//!
//! Each other solution that turns up is kept as a rival. Some change must refute a rival that is still alive,
//! so only those that do are tried next, and the solver is asked only when no known rival is left.

use pipsmith_puzzles::pips::Placement;

use super::bench::{Bench, Mended, NODES_PER_TRY};
use super::change::Change;
use crate::GenerateError;
use crate::pips::cells::Cells;

/// The work that the search may do before the greedy one takes over: about half a second.
const STEPS: usize = 40_000_000;
/// What a question to the solver counts for, for each of its nodes.
const STEPS_PER_NODE: usize = 300;
/// The solutions that are asked for at once. More cost little, and spare later questions.
const RIVALS_PER_QUESTION: usize = 6;
/// Once there is a fix, those of the same size are compared up to this many.
const FIXES_COMPARED: usize = 40;

/// The changes that a search may choose from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Those that leave every region's cells as they are. There are few, so the search goes deep.
    InPlace,
    Any,
}

/// A grid of faces that some board on the way has as a solution.
struct Rival {
    /// The cells of the original regions that it breaks. It is alive only once they have all been changed.
    broken: Cells,
    /// The changes that it breaks, in order.
    refuters: Vec<usize>,
}

/// The search for one target.
struct Quest<'a> {
    target: &'a [Placement],
    faces: Vec<u8>,
    changes: Vec<Change>,
    /// The cells of the original regions that the target breaks, all of which must change.
    owed: Cells,
    rivals: Vec<Rival>,
    chosen: Vec<usize>,
    /// Changes that an earlier branch has tried with those that are chosen.
    spent: Vec<bool>,
}

/// One level of the depth-first search.
struct Branch {
    /// The changes that may be chosen at this level.
    options: Vec<usize>,
    /// How many of the options have been tried.
    tried: usize,
    /// How many more clues are to be changed, at this level and below.
    clues: usize,
}

#[derive(Default)]
struct Tally {
    steps: usize,
    found: Vec<Mended>,
}

impl Tally {
    fn is_done(&self) -> bool {
        self.steps > STEPS || self.found.len() >= FIXES_COMPARED
    }
}

impl Bench<'_> {
    /// Fixes with the fewest changed clues, and with more if that makes up the number `wanted`. It is empty if
    /// its work runs out first.
    pub fn fewest_changes(
        &mut self,
        targets: &[Vec<Placement>],
        wanted: usize,
        scope: Scope,
    ) -> Result<Vec<Mended>, GenerateError> {
        let mut quests: Vec<Quest> = targets.iter().map(|target| self.quest(target, scope)).collect();
        let mut tally = Tally::default();
        for clues in 1..=self.original.cells().len() {
            for quest in &mut quests {
                match self.descend(quest, clues, &mut tally) {
                    Err(error) if tally.found.is_empty() => return Err(error),
                    Err(_) => return Ok(tally.found),
                    Ok(()) => {}
                }
            }
            self.rank(&mut tally.found);
            if tally.found.len() >= wanted || tally.is_done() {
                break;
            }
        }
        Ok(tally.found)
    }

    fn broken_by(&self, faces: &[u8]) -> Cells {
        let broken = self.original.regions().iter().filter(|region| !self.holds(region, faces));
        self.set_of(broken.flat_map(|region| &region.cells))
    }

    fn quest<'t>(&self, target: &'t [Placement], scope: Scope) -> Quest<'t> {
        let faces = self.original.faces(target);
        let mut changes = self.changes(self.original, &faces, false);
        changes.retain(|change| scope == Scope::Any || change.distance.is_in_place());
        let spent = vec![false; changes.len()];
        Quest {
            target,
            owed: self.broken_by(&faces),
            faces,
            changes,
            rivals: Vec::new(),
            chosen: Vec::new(),
            spent,
        }
    }

    /// Adds changes of exactly so many more `clues` to those that are chosen, in every way that could help.
    fn descend(&mut self, quest: &mut Quest, clues: usize, tally: &mut Tally) -> Result<(), GenerateError> {
        // The search can be 128 changes deep and calls the solver from there, so it keeps its own stack.
        let mut branches = vec![self.branch(quest, clues, tally)?];
        while let Some(branch) = branches.last_mut() {
            if let Some(&nth) = branch.options.get(branch.tried).filter(|_| !tally.is_done()) {
                branch.tried += 1;
                let clues_left = branch.clues - quest.changes[nth].distance.clues;
                quest.spent[nth] = true;
                quest.chosen.push(nth);
                branches.push(self.branch(quest, clues_left, tally)?);
            } else {
                branch.options.iter().for_each(|&nth| quest.spent[nth] = false);
                branches.pop();
                quest.chosen.pop();
            }
        }
        Ok(())
    }

    /// The next level of the search. Clues that the intended solution breaks are changed first. After that, the
    /// options are the changes that rule out an unwanted solution.
    fn branch(
        &mut self,
        quest: &mut Quest,
        clues: usize,
        tally: &mut Tally,
    ) -> Result<Branch, GenerateError> {
        tally.steps += quest.changes.len() + quest.rivals.len() * (1 + quest.chosen.len());
        let touched = quest.chosen.iter().fold(0, |cells, &nth| cells | quest.changes[nth].cells);
        let owed = quest.owed & !touched;
        let options = match owed {
            0 => self.refuters(quest, touched, clues, tally)?.unwrap_or_default(),
            _ => (0..quest.changes.len())
                .filter(|&nth| quest.changes[nth].cells >> owed.trailing_zeros() & 1 != 0)
                .collect(),
        };
        let fits = |&nth: &usize| {
            let change = &quest.changes[nth];
            !quest.spent[nth] && change.cells & touched == 0 && change.distance.clues <= clues
        };
        Ok(Branch { options: options.into_iter().filter(fits).collect(), tried: 0, clues })
    }

    /// The changes that refute the rival with the fewest. `None` if no rival is alive, and then the chosen
    /// changes are a fix, which is noted if no `clues` are left over.
    fn refuters(
        &mut self,
        quest: &mut Quest,
        touched: Cells,
        clues: usize,
        tally: &mut Tally,
    ) -> Result<Option<Vec<usize>>, GenerateError> {
        let is_alive = |rival: &&Rival| {
            rival.broken & !touched == 0
                && quest.chosen.iter().all(|nth| rival.refuters.binary_search(nth).is_err())
        };
        if let Some(rival) = quest.rivals.iter().filter(is_alive).min_by_key(|rival| rival.refuters.len()) {
            return Ok(Some(rival.refuters.clone()));
        }
        let board = self.changed(self.original, quest.chosen.iter().map(|&nth| &quest.changes[nth]))?;
        let solved = self.solve(&board, RIVALS_PER_QUESTION, NODES_PER_TRY)?;
        tally.steps += STEPS_PER_NODE * (solved.effort.nodes as usize + quest.faces.len());
        if solved.finished && solved.found.len() == 1 && clues == 0 {
            tally.found.push(Mended { board, solution: quest.target.to_vec() });
        }
        let known = quest.rivals.len();
        for faces in solved
            .found
            .iter()
            .map(|solution| self.original.faces(solution))
            .filter(|faces| *faces != quest.faces)
        {
            let refutes =
                |&nth: &usize| !quest.changes[nth].parts.iter().all(|part| self.holds(part, &faces));
            let refuters = (0..quest.changes.len()).filter(refutes).collect();
            quest.rivals.push(Rival { broken: self.broken_by(&faces), refuters });
        }
        Ok(quest.rivals[known..]
            .iter()
            .min_by_key(|rival| rival.refuters.len())
            .map(|rival| rival.refuters.clone()))
    }
}
