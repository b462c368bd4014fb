//! Finds the Pipes move that is easiest to see from a position, and explains why it is right.
//!
//! Most moves are direct: what a player can see on the sides of one tile (`view`) leaves that tile one
//! rotation. Only when there is no direct move does the tutor look for an indirect one (`indirect`). It then
//! records each deduction as a note with its premises (`note`, `knowledge`), and the `narrator` turns the
//! notes into sentences.

mod indirect;
mod knowledge;
mod loops_and_islands;
mod mistake;
mod names;
mod narrator;
mod note;
mod view;
mod what_ifs;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pipsmith_puzzles::pipes::{Board, Tile};

use self::indirect::IndirectState;
use self::knowledge::Knowledge;
use self::loops_and_islands::MAX_TILES_TRACED;
use self::narrator::Narrator;
use self::note::{Claim, Constraints, Note};
use self::view::BoardView;
use crate::{Hint, Meter, Rules, Ungraded};

pub(crate) struct Tutor<'a> {
    view: BoardView<'a>,
    /// A solution that agrees with every settled tile. Only moves need one, and mistakes do not.
    solution: Vec<Tile>,
    rules: Rules,
    meter: Meter,
    /// The tiles that look the same in every rotation. The first move settles them all.
    symmetric: Vec<usize>,
    /// The cost and the cell of each direct move, cheapest first. An entry may be stale: its cost may have
    /// changed, or its tile may have been settled.
    direct_moves: BinaryHeap<Reverse<(u32, u32)>>,
    unsettled_count: usize,
    /// Created for the first indirect move, and dropped after each move unless [`Self::keeps_notes`].
    state: Option<IndirectState>,
}

impl<'a> Tutor<'a> {
    /// The tutor uses loops and islands only if `rules` has them, or if nothing else gives a move.
    pub fn new(
        board: &'a Board,
        settled: Vec<Option<Tile>>,
        solution: Vec<Tile>,
        rules: Rules,
        meter: Meter,
    ) -> Self {
        let view = BoardView::new(board, settled);
        let symmetric = view.unsettled().filter(|&cell| view.rotations(cell).all() == 1).collect();
        let direct_moves = view.unsettled().filter_map(|cell| direct_move_entry(&view, cell)).collect();
        let unsettled_count = view.unsettled().count();
        Self { view, solution, rules, meter, symmetric, direct_moves, unsettled_count, state: None }
    }

    /// Whether notes are kept from move to move. Up to the size that a person might solve they are not, so
    /// each move depends on the position alone, as a hint does. On larger boards they are, so that a whole
    /// walkthrough takes time in proportion to the area.
    fn keeps_notes(&self) -> bool {
        self.view.settled.len() > MAX_TILES_TRACED
    }

    /// Finds a move and makes it; `None` once every tile is settled.
    pub fn next_move(&mut self) -> Result<Option<Hint>, Ungraded> {
        if self.unsettled_count == 0 {
            return Ok(None);
        }
        self.meter.charge(1)?;
        let symmetric = std::mem::take(&mut self.symmetric);
        let (cells, hint) = if symmetric.is_empty() {
            let (cell, hint) = self.direct_move().map_or_else(|| self.indirect_move(), Ok)?;
            (vec![cell], hint)
        } else {
            let hint = narrator::symmetric_move(&self.view, &symmetric);
            (symmetric, hint)
        };
        cells.into_iter().for_each(|cell| self.settle(cell));
        Ok(Some(hint))
    }

    fn settle(&mut self, cell: usize) {
        let tile = self.solution[cell];
        if !self.keeps_notes() {
            self.state = None;
        }
        let neighbours: Vec<usize> =
            self.view.sides(cell).map(|side| self.view.adjacency.step(cell, side)).collect();
        if let Some(state) = &mut self.state {
            state.knowledge.join_settled_tile(&self.view, cell, tile);
            state.changed.extend(&neighbours);
        }
        self.view.settled[cell] = Some(tile);
        self.unsettled_count -= 1;
        let unsettled = neighbours.into_iter().filter(|&other| self.view.settled[other].is_none());
        self.direct_moves.extend(unsettled.filter_map(|other| direct_move_entry(&self.view, other)));
    }

    fn direct_move(&mut self) -> Option<(usize, Hint)> {
        let ranked =
            std::iter::from_fn(|| self.direct_moves.pop()).map(|Reverse((cost, cell))| (cost, cell as usize));
        let note = ranked
            .filter(|&(_, cell)| self.view.settled[cell].is_none())
            .find_map(|(cost, cell)| direct_note(&self.view, cell).filter(|note| note.cost == cost))?;
        Some((note.cell, Narrator::new(&self.view, &Knowledge::default()).narrate_move(&note)))
    }

    fn indirect_move(&mut self) -> Result<(usize, Hint), Ungraded> {
        let mut state = self.state.take().unwrap_or_else(|| {
            let unsettled: Vec<usize> = self.view.unsettled().collect();
            IndirectState { knowledge: Knowledge::new(&self.view), changed: unsettled.clone(), unsettled }
        });
        let found = self.find_indirect_move(&mut state);
        self.state = Some(state);
        found
    }
}

/// The note that settles a tile from what can be seen on its sides alone, if that leaves one rotation.
fn direct_note(view: &BoardView, cell: usize) -> Option<Note> {
    let constraints = Constraints::observed(view, cell);
    constraints.rotations.single(constraints.allowed()).map(|tile| constraints.prove(Claim::Rotation(tile)))
}

fn direct_move_entry(view: &BoardView, cell: usize) -> Option<Reverse<(u32, u32)>> {
    direct_note(view, cell).map(|note| Reverse((note.cost, cell as u32)))
}
