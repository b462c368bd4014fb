//! Searches for a solution from the position that a player has reached.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Domino, Placement};

use super::model::{Model, with_width};
use super::search::Search;
use super::sets::{BitSet, Faces};
use super::state::State;
use crate::{Budget, Effort, Options, Solutions};

/// A number or a domino that a player has put on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Given {
    Face(Cell, u8),
    Domino(Domino, Placement),
}

impl Given {
    pub fn cells(self) -> Vec<Cell> {
        match self {
            Self::Face(cell, _) => vec![cell],
            Self::Domino(_, Placement(first, second)) => vec![first, second],
        }
    }

    /// The state that has everything `given` and nothing deduced; `None` if some of `given` does not fit.
    pub(super) fn state<const N: usize>(
        model: &Model<N>,
        mut given: impl Iterator<Item = Self>,
    ) -> Option<Box<State<N>>> {
        let mut state = State::boxed(model);
        given.all(|given| given.apply_to(model, &mut state).is_some()).then_some(state)
    }

    /// Puts this number or domino on a state; `None` if it does not fit there.
    fn apply_to<const N: usize>(self, model: &Model<N>, state: &mut State<N>) -> Option<()> {
        let show = |state: &mut State<N>, cell: Cell, face: u8| {
            let cell = model.board.index(cell)?;
            state
                .keep_faces(model, cell, Faces::between(i32::from(face), i32::from(face)))
                .ok()
                .map(|()| cell)
        };
        match self {
            Self::Face(cell, face) => show(state, cell, face).map(drop),
            Self::Domino(domino, Placement(first, second)) => {
                let cells = [show(state, first, domino.0)?, show(state, second, domino.1)?];
                let edge: BitSet<N> = model.cells[cells[0]].edges & model.cells[cells[1]].edges;
                let kind = model.kinds.iter().position(|&(kind, _)| kind == domino.sorted())?;
                let placement = state.placements(1 << kind, edge).find(|placement| {
                    let shown =
                        model.edges[placement.edge].cells.map(|cell| state.faces(cell).lowest() as u8);
                    first != second && shown == model.faces(kind, placement.orientation)
                })?;
                state.place(model, placement).ok()
            }
        }
    }
}

/// One solution that agrees with everything `given`, if there is any.
pub(crate) fn solve_from_position(
    board: &Board,
    given: impl Iterator<Item = Given>,
    budget: Budget,
) -> Solutions<Vec<Placement>> {
    Solutions::collect(1, |visit| {
        with_width!(board, N => {
            let model = Model::<N>::new(board);
            let Some(start) = Given::state(&model, given) else { return (true, Effort::default()) };
            let mut search = Search::new(&model, &Options::default().with_budget(budget));
            search.start = Some(start);
            search.run(|state| visit(state.solution(&model)))
        })
    })
}
