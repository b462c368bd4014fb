//! A game of Pips.

use super::{IllegalMove, Move, RegionState};
use crate::Cell;
use crate::pips::{Board, Domino, Placement, Region};

#[derive(Clone, Debug)]
pub(super) struct PipsGame {
    board: Board,
    placements: Vec<Option<Placement>>,
    /// The face on each of the board's cells.
    faces: Vec<Option<u8>>,
}

impl PipsGame {
    pub fn new(board: &Board) -> Self {
        let (placements, faces) = (vec![None; board.dominoes().len()], vec![None; board.cells().len()]);
        Self { board: board.clone(), placements, faces }
    }

    pub fn placements(&self) -> &[Option<Placement>] {
        &self.placements
    }

    fn face(&self, cell: Cell) -> Option<u8> {
        self.faces[self.board.index(cell)?]
    }

    pub fn moves(&self) -> Vec<Move> {
        let cells = self.board.cells();
        let free = self.board.edges().filter(|&(a, b)| self.faces[a].or(self.faces[b]).is_none());
        let free: Vec<[Cell; 2]> = free.map(|(a, b)| [cells[a], cells[b]]).collect();
        let mut moves = Vec::new();
        for (domino, &Domino(first, second)) in self.board.dominoes().iter().enumerate() {
            if self.placements[domino].is_some() {
                moves.push(Move::Place { domino, cells: None });
                continue;
            }
            let ways_round = if first == second { 1 } else { 2 };
            let placements = free
                .iter()
                .flat_map(|&[a, b]| [Placement(a, b), Placement(b, a)].into_iter().take(ways_round));
            moves.extend(placements.map(|placement| Move::Place { domino, cells: Some(placement) }));
        }
        moves
    }

    /// Lays a domino or takes it back. Returns where the domino was before.
    pub fn place(&mut self, domino: usize, to: Option<Placement>) -> Result<Option<Placement>, IllegalMove> {
        let from = *self.placements.get(domino).ok_or(IllegalMove::NoDomino(domino))?;
        let Placement(a, b) = match (from, to) {
            (Some(_), Some(_)) => return Err(IllegalMove::AlreadyLaid(domino)),
            (None, None) => return Err(IllegalMove::NotLaid(domino)),
            (Some(from), None) => from,
            (None, Some(to)) => self.require_free(to)?,
        };
        let Domino(first, second) = self.board.dominoes()[domino];
        for (cell, face) in [(a, first), (b, second)] {
            if let Some(index) = self.board.index(cell) {
                self.faces[index] = to.map(|_| face);
            }
        }
        self.placements[domino] = to;
        Ok(from)
    }

    fn require_free(&self, placement: Placement) -> Result<Placement, IllegalMove> {
        if !self.board.has_room_for(placement) {
            return Err(IllegalMove::NoRoom(placement));
        }
        let covered = [placement.0, placement.1].into_iter().find(|&cell| self.face(cell).is_some());
        covered.map_or(Ok(placement), |cell| Err(IllegalMove::Covered(cell)))
    }

    pub fn is_won(&self) -> bool {
        !self.placements.contains(&None) && self.board.verify_faces(&self.faces).is_ok()
    }

    pub fn regions(&self) -> Vec<RegionState> {
        let state = |region: &Region| {
            let faces: Vec<u8> = region.cells.iter().filter_map(|&cell| self.face(cell)).collect();
            let total = faces.iter().copied().map(u32::from).sum();
            RegionState { cells: region.cells.clone(), status: region.status(&faces), total }
        };
        self.board.regions().iter().map(state).collect()
    }
}
