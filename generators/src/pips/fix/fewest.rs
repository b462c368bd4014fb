//! Finds the fewest changes that leave one solution, by iterative deepening on the number of changed clues.
//!
//! Every unwanted solution that the solver finds is remembered. While one of them still solves the changed board,
//! some further change must rule it out, so only such changes are tried next. The solver is called only when no
//! remembered solution is left.

use pipsmith_puzzles::pips::Placement;

use super::cost::Change;
use super::fixer::{Fixer, NODES_PER_TRY, UniqueBoard};
use crate::GenerateError;
use crate::pips::cells::Cells;

/// The work that the search may do before the greedy one takes over: about half a second.
const STEPS: usize = 40_000_000;
/// How many steps one node of the solver counts for.
const STEPS_PER_NODE: usize = 300;
/// How many solutions one call of the solver asks for. Extra solutions cost little, and save later calls.
const SOLUTIONS_PER_QUESTION: usize = 6;
/// The most fixes that are collected and compared.
const FIXES_COMPARED: usize = 40;

/// The changes that a search may choose from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Only changes that leave every region's cells as they are. There are few, so the search can go deep.
    InPlace,
    Any,
}

/// An unwanted pip grid that solves some board that the search has tried.
struct OtherSolution {
    /// The cells of the original regions whose clues this grid breaks. The grid is a solution only once they have
    /// all been changed.
    broken: Cells,
    /// The indices of the changes that rule this grid out, in rising order.
    refuters: Vec<usize>,
}

/// The state of the search for one goal.
struct GoalSearch<'a> {
    goal: &'a [Placement],
    faces: Vec<u8>,
    changes: Vec<Change>,
    /// The cells of the original regions whose clues the goal breaks. They must all change.
    must_change: Cells,
    others: Vec<OtherSolution>,
    chosen: Vec<usize>,
    /// For each change, whether an earlier branch has already tried it together with the `chosen` changes.
    is_tried: Vec<bool>,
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
struct Progress {
    steps: usize,
    found: Vec<UniqueBoard>,
}

impl Progress {
    fn is_done(&self) -> bool {
        self.steps > STEPS || self.found.len() >= FIXES_COMPARED
    }
}

impl Fixer<'_> {
    /// The fixes that change the fewest clues, and larger fixes if they are needed to make up `wanted`. The list is
    /// empty if no fix is found within [`STEPS`].
    pub fn fewest_changes(
        &mut self,
        goals: &[Vec<Placement>],
        wanted: usize,
        scope: Scope,
    ) -> Result<Vec<UniqueBoard>, GenerateError> {
        let mut searches: Vec<GoalSearch> = goals.iter().map(|goal| self.search_for(goal, scope)).collect();
        let mut progress = Progress::default();
        for clues in 1..=self.original.cells().len() {
            for search in &mut searches {
                match self.extend_changes(search, clues, &mut progress) {
                    Err(error) if progress.found.is_empty() => return Err(error),
                    Err(_) => return Ok(progress.found),
                    Ok(()) => {}
                }
            }
            self.rank(&mut progress.found);
            if progress.found.len() >= wanted || progress.is_done() {
                break;
            }
        }
        Ok(progress.found)
    }

    fn broken_by(&self, faces: &[u8]) -> Cells {
        let broken = self.original.regions().iter().filter(|region| !self.holds(region, faces));
        self.set_of(broken.flat_map(|region| &region.cells))
    }

    fn search_for<'t>(&self, goal: &'t [Placement], scope: Scope) -> GoalSearch<'t> {
        let faces = self.original.faces(goal);
        let mut changes = self.changes(self.original, &faces, false);
        changes.retain(|change| scope == Scope::Any || change.distance.is_in_place());
        let is_tried = vec![false; changes.len()];
        GoalSearch {
            goal,
            must_change: self.broken_by(&faces),
            faces,
            changes,
            others: Vec::new(),
            chosen: Vec::new(),
            is_tried,
        }
    }

    /// Extends the chosen changes by changes to exactly `clues` more clues, in every way that could give a fix.
    fn extend_changes(
        &mut self,
        search: &mut GoalSearch,
        clues: usize,
        progress: &mut Progress,
    ) -> Result<(), GenerateError> {
        // The search can be 128 changes deep and calls the solver from there, so it keeps its own stack.
        let mut branches = vec![self.branch(search, clues, progress)?];
        while let Some(branch) = branches.last_mut() {
            if let Some(&index) = branch.options.get(branch.tried).filter(|_| !progress.is_done()) {
                branch.tried += 1;
                let clues_left = branch.clues - search.changes[index].distance.clues;
                search.is_tried[index] = true;
                search.chosen.push(index);
                branches.push(self.branch(search, clues_left, progress)?);
            } else {
                branch.options.iter().for_each(|&index| search.is_tried[index] = false);
                branches.pop();
                search.chosen.pop();
            }
        }
        Ok(())
    }

    /// The next level of the search. Clues that the goal breaks are changed first. After that, the
    /// options are the changes that rule out an unwanted solution.
    fn branch(
        &mut self,
        search: &mut GoalSearch,
        clues: usize,
        progress: &mut Progress,
    ) -> Result<Branch, GenerateError> {
        progress.steps += search.changes.len() + search.others.len() * (1 + search.chosen.len());
        let touched = search.chosen.iter().fold(0, |cells, &index| cells | search.changes[index].cells);
        let must_change = search.must_change & !touched;
        let options = match must_change {
            0 => self.refuting_changes(search, touched, clues, progress)?.unwrap_or_default(),
            _ => (0..search.changes.len())
                .filter(|&index| search.changes[index].cells >> must_change.trailing_zeros() & 1 != 0)
                .collect(),
        };
        let fits = |&index: &usize| {
            let change = &search.changes[index];
            !search.is_tried[index] && change.cells & touched == 0 && change.distance.clues <= clues
        };
        Ok(Branch { options: options.into_iter().filter(fits).collect(), tried: 0, clues })
    }

    /// Among the unwanted solutions that survive the chosen changes, takes the one that the fewest changes rule
    /// out, and returns those changes. `None` if none is found to survive. If the board is then proved unique and
    /// `clues` is 0, it is recorded as a fix.
    fn refuting_changes(
        &mut self,
        search: &mut GoalSearch,
        touched: Cells,
        clues: usize,
        progress: &mut Progress,
    ) -> Result<Option<Vec<usize>>, GenerateError> {
        let is_alive = |other: &&OtherSolution| {
            other.broken & !touched == 0
                && search.chosen.iter().all(|index| other.refuters.binary_search(index).is_err())
        };
        if let Some(other) = search.others.iter().filter(is_alive).min_by_key(|other| other.refuters.len()) {
            return Ok(Some(other.refuters.clone()));
        }
        let board = self.changed(self.original, search.chosen.iter().map(|&index| &search.changes[index]))?;
        let solved = self.solve(&board, SOLUTIONS_PER_QUESTION, NODES_PER_TRY)?;
        progress.steps += STEPS_PER_NODE * (solved.effort.nodes as usize + search.faces.len());
        if solved.finished && solved.found.len() == 1 && clues == 0 {
            progress.found.push(UniqueBoard { board, solution: search.goal.to_vec() });
        }
        let known = search.others.len();
        for faces in solved
            .found
            .iter()
            .map(|solution| self.original.faces(solution))
            .filter(|faces| *faces != search.faces)
        {
            let refutes =
                |&index: &usize| !search.changes[index].parts.iter().all(|part| self.holds(part, &faces));
            let refuters = (0..search.changes.len()).filter(refutes).collect();
            search.others.push(OtherSolution { broken: self.broken_by(&faces), refuters });
        }
        Ok(search.others[known..]
            .iter()
            .min_by_key(|other| other.refuters.len())
            .map(|other| other.refuters.clone()))
    }
}
