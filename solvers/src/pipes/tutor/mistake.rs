//! Names the tiles that a player has settled wrongly, and says why.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::Tile;

use super::Tutor;
use super::indirect::{IndirectState, MAX_INNER_WHAT_IFS};
use super::knowledge::Knowledge;
use super::narrator::Narrator;
use crate::deduction::size;
use crate::hint::{MAX_FAULTS_TRIED, unexplained};
use crate::reason::pipes::{PipesClause, SHORT_LIST, truncated};
use crate::reason::{Argument, Sentence};
use crate::{Deduction, Fact, Hint, Rule, Ungraded};

/// The first search for a conflict stops at this cost, which is about seventy words. Most faults fail sooner, and on a
/// large board a search with no limit is slow.
const MAX_QUICK_OBJECTION_COST: u32 = 140;

impl Tutor<'_> {
    /// The hint for a wrong position. The settled tiles can be completed to a solution, but not together with any
    /// one of the `faults`, of which there is at least one.
    pub fn mistake(mut self, faults: &[(usize, Tile)]) -> Result<Hint, Ungraded> {
        let objection = match self.shortest_objection(faults, MAX_QUICK_OBJECTION_COST)? {
            Some(objection) => objection,
            None => self.long_objection(faults)?,
        };
        let layout = self.view.layout;
        let places: Vec<Cell> = faults.iter().map(|&(cell, _)| layout.cell(cell)).collect();
        let headline = match (faults, truncated(&places, SHORT_LIST)) {
            (&[(cell, _)], _) => PipesClause::UnlockTile { tile: self.view.name(cell) },
            (_, (cells, more)) => PipesClause::UnlockTiles { cells, more },
        };
        let board_cells =
            (0..layout.area()).map(|cell| layout.cell(cell)).filter(|&cell| self.view.board.has_tile(cell));
        Ok(Hint::of_mistake(places, board_cells, headline.into(), objection, faults.len() - 1))
    }

    /// The shortest chain from one of the faults to a conflict, with no what-if inside it.
    fn shortest_objection(
        &mut self,
        faults: &[(usize, Tile)],
        max_cost: u32,
    ) -> Result<Option<Deduction>, Ungraded> {
        // On a large board, examining every other tile would take too long, so only the consequences of the wrong
        // tile are followed.
        let examined = if self.keeps_notes() { 0 } else { usize::MAX };
        let view = &self.view;
        let mut knowledge = Knowledge::new(view);
        let mut objections = Vec::new();
        for &(cell, tile) in faults.iter().take(MAX_FAULTS_TRIED) {
            if view.rotations(cell).matching(|rotation| rotation == tile) == 0 {
                let why = Sentence::stating(
                    Argument::Misplaced,
                    PipesClause::NoSuchRotation { tile: view.name(cell) },
                );
                objections.push(self.objection_in_one_sentence((cell, tile), Rule::Edges, why));
            } else if let Some(refutation) = knowledge.refute(
                view,
                (cell, tile),
                view.unsettled().take(examined),
                max_cost,
                &mut self.meter,
            )? {
                objections.push(Narrator::new(view, &knowledge).narrate_objection(refutation));
            }
        }
        Ok(objections.into_iter().min_by_key(|objection| size(std::slice::from_ref(objection))))
    }

    /// An objection of any length, with what-ifs inside it if need be.
    fn long_objection(&mut self, faults: &[(usize, Tile)]) -> Result<Deduction, Ungraded> {
        if let Some(objection) = self.shortest_objection(faults, u32::MAX)? {
            return Ok(objection);
        }
        let fault = faults[0];
        let unsettled: Vec<usize> = self.view.unsettled().collect();
        let others = unsettled.iter().copied().filter(|&other| other != fault.0).collect();
        let mut state =
            IndirectState { knowledge: Knowledge::new(&self.view), changed: others, unsettled, finder: None };
        let mut what_ifs_left = MAX_INNER_WHAT_IFS;
        Ok(match self.refute_by_cases(&mut state, &[], fault, &mut what_ifs_left)? {
            Some(refutation) => Narrator::new(&self.view, &state.knowledge).narrate_objection(refutation),
            None => {
                self.objection_in_one_sentence(fault, Rule::NestedWhatIf, unexplained(Rule::NestedWhatIf))
            }
        })
    }

    fn objection_in_one_sentence(&self, (cell, tile): (usize, Tile), rule: Rule, why: Sentence) -> Deduction {
        let cell = self.view.layout.cell(cell);
        Deduction::of_sentence(rule, vec![cell], why, vec![Fact::NotTile { cell, tile }])
    }
}
