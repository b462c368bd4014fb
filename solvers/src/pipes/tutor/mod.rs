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
use crate::hint::TrivialMoves;
use crate::{Hint, Meter, Rule, Rules, Ungraded};

/// A move that has not been made or put into sentences yet.
enum Found {
    /// These tiles look the same in every rotation. The first move settles them all.
    Symmetric(Vec<usize>),
    /// This note settles a tile.
    Proved(Note),
    /// This tile is settled under this rule, with no chain of reasons.
    Unexplained(usize, Rule),
}

pub(crate) struct Tutor<'a> {
    view: BoardView<'a>,
    /// A solution that agrees with every settled tile. Only moves need one, and mistakes do not.
    solution: Vec<Tile>,
    rules: Rules,
    meter: Meter,
    /// The next move, if it has been found already.
    next: Option<Found>,
    /// The cost and the cell of each direct move, cheapest first. An entry may be stale: its cost may have
    /// changed, or its tile may have been settled.
    direct_moves: BinaryHeap<Reverse<(u32, u32)>>,
    unsettled_count: usize,
    /// Created for the first indirect move, and dropped after each move unless [`Self::keeps_notes`].
    state: Option<IndirectState>,
    /// What the narrator reads while there is no `state`.
    no_notes: Knowledge,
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
        let symmetric: Vec<usize> =
            view.unsettled().filter(|&cell| view.rotations(cell).all() == 1).collect();
        let next = (!symmetric.is_empty()).then_some(Found::Symmetric(symmetric));
        let direct_moves = view.unsettled().filter_map(|cell| direct_move_entry(&view, cell)).collect();
        let unsettled_count = view.unsettled().count();
        Self {
            view,
            solution,
            rules,
            meter,
            next,
            direct_moves,
            unsettled_count,
            state: None,
            no_notes: Knowledge::default(),
        }
    }

    /// Whether notes are kept from move to move. Up to the size that a person might solve they are not, so
    /// each move depends on the position alone, as a hint does. On larger boards they are, so that a whole
    /// walkthrough takes time in proportion to the area.
    fn keeps_notes(&self) -> bool {
        self.view.settled.len() > MAX_TILES_TRACED
    }

    /// Finds a move and makes it; `None` once every tile is settled.
    pub fn next_move(&mut self) -> Result<Option<Hint>, Ungraded> {
        let Some(found) = self.find_move()? else { return Ok(None) };
        let (cells, hint) = match found {
            Found::Symmetric(cells) => {
                let hint = narrator::symmetric_move(&self.view, &cells);
                (cells, hint)
            }
            Found::Proved(note) => (vec![note.cell], self.narrator().narrate_move(&note)),
            Found::Unexplained(cell, rule) => {
                (vec![cell], narrator::unexplained_move(&self.view, cell, self.solution[cell], rule))
            }
        };
        cells.into_iter().for_each(|cell| self.settle(cell));
        Ok(Some(hint))
    }

    /// Makes moves for as long as they are trivial. They get no sentences, which saves most of their cost.
    pub fn trivial_moves(&mut self) -> Result<TrivialMoves, Ungraded> {
        let mut run = TrivialMoves::default();
        loop {
            match self.find_move()? {
                Some(Found::Proved(note)) if self.narrator().add_if_trivial(&note, &mut run) => {
                    self.settle(note.cell)
                }
                other => {
                    self.next = other;
                    return Ok(run);
                }
            }
        }
    }

    fn narrator(&self) -> Narrator<'_> {
        Narrator::new(&self.view, self.state.as_ref().map_or(&self.no_notes, |state| &state.knowledge))
    }

    fn find_move(&mut self) -> Result<Option<Found>, Ungraded> {
        if self.next.is_some() || self.unsettled_count == 0 {
            return Ok(self.next.take());
        }
        self.meter.charge(1)?;
        self.direct_move().map_or_else(|| self.indirect_move(), |note| Ok(Found::Proved(note))).map(Some)
    }

    fn settle(&mut self, cell: usize) {
        let tile = self.solution[cell];
        if !self.keeps_notes() {
            self.state = None;
        }
        let step = self.view.adjacency.steps(cell);
        let neighbours = |view: &BoardView| view.sides(cell).map(&step);
        if let Some(state) = &mut self.state {
            state.knowledge.join_settled_tile(&self.view, cell, tile);
            state.changed.extend(neighbours(&self.view).filter(|&other| self.view.settled[other].is_none()));
        }
        self.view.settled[cell] = Some(tile);
        self.unsettled_count -= 1;
        let unsettled = neighbours(&self.view).filter(|&other| self.view.settled[other].is_none());
        self.direct_moves.extend(unsettled.filter_map(|other| direct_move_entry(&self.view, other)));
    }

    fn direct_move(&mut self) -> Option<Note> {
        let ranked =
            std::iter::from_fn(|| self.direct_moves.pop()).map(|Reverse((cost, cell))| (cost, cell as usize));
        ranked
            .filter(|&(_, cell)| self.view.settled[cell].is_none())
            .find_map(|(cost, cell)| direct_note(&self.view, cell).filter(|note| note.cost == cost))
    }

    fn indirect_move(&mut self) -> Result<Found, Ungraded> {
        let mut state = self.state.take().unwrap_or_else(|| {
            let unsettled: Vec<usize> = self.view.unsettled().collect();
            IndirectState {
                knowledge: Knowledge::new(&self.view),
                changed: unsettled.clone(),
                unsettled,
                finder: None,
            }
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
