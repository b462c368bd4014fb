//! The faces of a draft. It is copied for each change that is tried, so it lies in one block.

use std::ops::Deref;

use pipsmith_puzzles::pips::{Domino, MAX_FACE};
use pipsmith_puzzles::walk::ones;

use super::draft::Cells;

const FACES: usize = MAX_FACE as usize + 1;

/// The face on each cell, with the counts that every judgement of it needs. Cells past the board's are 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Deal {
    faces: [u8; Cells::BITS as usize],
    /// How many halves show each face.
    supply: [u8; FACES],
    /// Both cells of each double.
    pub doubles: Cells,
}

impl Deref for Deal {
    type Target = [u8; Cells::BITS as usize];

    fn deref(&self) -> &Self::Target {
        &self.faces
    }
}

impl Deal {
    /// Each domino on its pair of cells.
    pub fn new(laid: impl Iterator<Item = ([usize; 2], Domino)>) -> Self {
        let mut deal = Self { faces: [0; _], supply: [0; FACES], doubles: 0 };
        for (pair, domino) in laid {
            deal.supply[0] += 2;
            deal.lay(pair, domino);
        }
        deal
    }

    /// Puts a domino in place of the one on these cells.
    pub fn lay(&mut self, [first, second]: [usize; 2], domino: Domino) {
        for (cell, face) in [(first, domino.0), (second, domino.1)] {
            self.supply[usize::from(self.faces[cell])] -= 1;
            self.supply[usize::from(face)] += 1;
            self.faces[cell] = face;
        }
        let cells: Cells = 1 << first | 1 << second;
        self.doubles = if domino.0 == domino.1 { self.doubles | cells } else { self.doubles & !cells };
    }

    pub fn total(&self, cells: Cells) -> u32 {
        ones(cells).map(|cell| u32::from(self.faces[cell])).sum()
    }

    /// The different faces on some cells, as bits.
    pub fn shown(&self, cells: Cells) -> u32 {
        ones(cells).fold(0, |seen, cell| seen | 1 << self.faces[cell])
    }

    /// The least and the greatest total of this many halves.
    pub fn extremes(&self, halves: u32) -> (u32, u32) {
        (self.total_of_first(halves, 0..FACES), self.total_of_first(halves, (0..FACES).rev()))
    }

    fn total_of_first(&self, mut halves: u32, faces: impl Iterator<Item = usize>) -> u32 {
        let mut total = 0;
        for face in faces {
            let taken = halves.min(self.supply[face].into());
            total += taken * face as u32;
            halves -= taken;
            if halves == 0 {
                break;
            }
        }
        total
    }
}
