//! The faces of a candidate. They are copied for each mutation that is tried, so they are stored inline, with no
//! allocation.

use std::hint::select_unpredictable;
use std::ops::Deref;

use pipsmith_puzzles::pips::{Domino, MAX_FACE};
use pipsmith_puzzles::walk::{ones, only};

use super::cells::Cells;

pub(super) const FACES: usize = MAX_FACE as usize + 1;

/// The face on each cell, with the counts that checking a clue needs. Cells beyond the end of the board hold 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PipGrid {
    faces: [u8; Cells::BITS as usize],
    /// How many halves show each face.
    supply: [u8; FACES],
    double_count: u8,
    /// Both cells of each double.
    pub doubles: Cells,
}

impl Deref for PipGrid {
    type Target = [u8; Cells::BITS as usize];

    fn deref(&self) -> &Self::Target {
        &self.faces
    }
}

impl PipGrid {
    /// Places each domino on its pair of cells.
    pub fn new(placed: impl Iterator<Item = ([usize; 2], Domino)>) -> Self {
        let mut deal = Self { faces: [0; _], supply: [0; FACES], double_count: 0, doubles: 0 };
        for (pair, domino) in placed {
            deal.supply[0] += 2;
            deal.place(pair, domino);
        }
        deal
    }

    /// Replaces the domino on a pair of cells, and returns those cells as a set.
    pub fn place(&mut self, [first, second]: [usize; 2], domino: Domino) -> Cells {
        for (cell, face) in [(first, domino.0), (second, domino.1)] {
            self.supply[usize::from(self.faces[cell])] -= 1;
            self.supply[usize::from(face)] += 1;
            self.faces[cell] = face;
        }
        let cells = only(first) | only(second);
        let is_double = domino.0 == domino.1;
        self.double_count = self.double_count + u8::from(is_double) - u8::from(self.doubles & cells != 0);
        self.doubles = select_unpredictable(is_double, self.doubles | cells, self.doubles & !cells);
        cells
    }

    pub fn double_count(&self) -> usize {
        self.double_count.into()
    }

    pub fn total(&self, cells: Cells) -> u32 {
        ones(cells).map(|cell| u32::from(self.faces[cell])).sum()
    }

    /// The set of faces on some cells, with a bit for each face.
    pub fn face_set(&self, cells: Cells) -> u32 {
        ones(cells).fold(0, |seen, cell| seen | 1 << self.faces[cell])
    }

    /// The least and the greatest total that this many halves of the tray can have.
    pub fn extremes(&self, halves: u32) -> (u32, u32) {
        let all: u32 = self.supply.iter().copied().map(u32::from).sum();
        let mut below = 0;
        let mut least = 0;
        let mut most = 0;
        // A half with face f adds 1 to a total for each of the f faces below it, so the totals can be added up face
        // by face.
        for &supply in &self.supply[..FACES - 1] {
            below += u32::from(supply);
            least += halves.saturating_sub(below);
            most += halves.min(all - below);
        }
        (least, most)
    }
}
