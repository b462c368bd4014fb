//! Finds the Pipes move that is easiest to see from a position, and tells why it is right.
//!
//! Most moves are direct: what is plain on the sides of one tile leaves it one way. Only when there is no
//! such move is a notebook opened, in which each deduction keeps its grounds.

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

pub(crate) use mistake::mistake;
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
    /// One of which all that is settled holds.
    solution: Vec<Tile>,
    rules: Rules,
    meter: Meter,
    /// The tiles that look the same every way, until they are settled.
    symmetric: Vec<usize>,
    /// Tiles with a direct move, cheapest first. One may be here at an old cost too, or be settled by now.
    direct_moves: BinaryHeap<Reverse<(u32, u32)>>,
    unsettled_count: usize,
    state: Option<IndirectState>,
}

impl<'a> Tutor<'a> {
    /// It uses loops and islands only if `rules` has them or nothing else helps.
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

    /// Up to the size that a person might solve, each move is found from the position alone, as a hint is.
    /// Past it, notes are kept from move to move, so that a whole walk takes time in step with the area.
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

fn direct_note(view: &BoardView, cell: usize) -> Option<Note> {
    let constraints = Constraints::observed(view, cell);
    constraints.rotations.single(constraints.allowed()).map(|tile| constraints.prove(Claim::Rotation(tile)))
}

fn direct_move_entry(view: &BoardView, cell: usize) -> Option<Reverse<(u32, u32)>> {
    direct_note(view, cell).map(|note| Reverse((note.cost, cell as u32)))
}
