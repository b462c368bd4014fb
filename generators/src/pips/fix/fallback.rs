//! Builds a goal for the greedy search, when the search for goals has run out of budget.
//!
//! Clues see only faces, so a goal must be the only tiling of its pip grid. Few solutions of a large board are,
//! and the solutions that one search lists share most of their dominoes, and so share the fault. A local search
//! removes the fault directly, by turning or exchanging the dominoes that could be tiled another way.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::Placement;
use pipsmith_solvers::{Options, OutOfBudget, Verdict, pips};

use super::fixer::{Fixer, NODES_PER_TRY, NODES_TO_START};
use crate::GenerateError;

impl Fixer<'_> {
    /// An arrangement near `start` that clues could make the only solution. It may break clues that can change.
    /// With no `start`, any arrangement that obeys the kept clues is used.
    pub fn build_goal(&mut self, start: Option<&[Placement]>) -> Result<Vec<Placement>, GenerateError> {
        let kept_only = self.keeping_clues(|_, region| !self.may_change(region))?;
        let mut goal = match start.filter(|start| kept_only.verify(start).is_ok()) {
            Some(start) => start.to_vec(),
            None => self.solve(&kept_only, 1, u64::MAX)?.found.pop().ok_or(OutOfBudget)?,
        };
        let mut ambiguous = self.ambiguous_when_revealed(&goal)?.ok_or(OutOfBudget)?;
        // Each step leaves fewer ambiguous cells, so the loop ends.
        while !ambiguous.is_empty() {
            (goal, ambiguous) = self.less_ambiguous(&goal, &ambiguous)?.ok_or(OutOfBudget)?;
        }
        Ok(goal)
    }

    /// The cells that stay ambiguous when every cell that may change has its face in `goal` as a clue. `None`
    /// if the goal breaks a kept clue, or the search for those cells takes too long.
    fn ambiguous_when_revealed(&mut self, goal: &[Placement]) -> Result<Option<Vec<Cell>>, GenerateError> {
        let revealed = self.revealed(goal)?;
        if revealed.verify(goal).is_err() {
            return Ok(None);
        }
        let checked =
            pips::check(&revealed, &Options::default().with_budget(self.meter.share(NODES_PER_TRY)));
        self.meter.charge(checked.effort.nodes + NODES_TO_START)?;
        let is_known = checked.verdict != Verdict::Unknown && checked.ambiguous_exact;
        Ok(is_known.then_some(checked.ambiguous))
    }

    /// A goal one move away that has fewer ambiguous cells, and those cells. The moves that break the fewest
    /// original clues are tried first, because each broken clue is one more change.
    #[allow(clippy::type_complexity)]
    fn less_ambiguous(
        &mut self,
        goal: &[Placement],
        ambiguous: &[Cell],
    ) -> Result<Option<(Vec<Placement>, Vec<Cell>)>, GenerateError> {
        let is_ambiguous = |&domino: &usize| ambiguous.contains(&goal[domino].0);
        let mut neighbours: Vec<Vec<Placement>> =
            (0..goal.len()).filter(is_ambiguous).flat_map(|domino| moves_of(goal, domino)).collect();
        neighbours.sort_by_cached_key(|neighbour| {
            let faces = self.original.faces(neighbour);
            self.original.regions().iter().filter(|region| !self.holds(region, &faces)).count()
        });
        for neighbour in neighbours {
            if let Some(cells) = self.ambiguous_when_revealed(&neighbour)?
                && cells.len() < ambiguous.len()
            {
                return Ok(Some((neighbour, cells)));
            }
        }
        Ok(None)
    }
}

/// The arrangements in which one domino is turned round, or is exchanged with another, each either way round.
fn moves_of(arrangement: &[Placement], domino: usize) -> Vec<Vec<Placement>> {
    let both_ways = |Placement(first, second)| [Placement(first, second), Placement(second, first)];
    let mut moves = Vec::new();
    for other in 0..arrangement.len() {
        for vacated in both_ways(arrangement[domino]) {
            for taken in both_ways(arrangement[other]) {
                let mut moved = arrangement.to_vec();
                moved[other] = vacated;
                moved[domino] = taken;
                if moved != arrangement && !moves.contains(&moved) {
                    moves.push(moved);
                }
            }
        }
    }
    moves
}
