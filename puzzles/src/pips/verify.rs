use super::{Board, Clue, Domino, Placement};
use crate::{Cell, counted};

/// Why a claimed Pips solution is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The number of placements differs from the number of dominoes.
    #[error("it places {}, which is not the number in the tray", counted(.0, "domino"))]
    Length(usize),
    /// A domino's cells do not touch.
    #[error("the halves of {0} do not touch")]
    Split(Domino),
    /// A domino lies on a cell that the board lacks.
    #[error("cell {0} is off the board")]
    OffBoard(Cell),
    /// Two dominoes share a cell.
    #[error("cell {0} is covered twice")]
    Overlap(Cell),
    /// The clue of the region that starts at this cell does not hold.
    #[error("the {0} region at {1} does not hold")]
    Broken(Clue, Cell),
}

impl Board {
    /// Checks a claimed solution, one placement for each domino in tray order, against the rules.
    pub fn verify(&self, solution: &[Placement]) -> Result<(), Flaw> {
        if solution.len() != self.dominoes().len() {
            return Err(Flaw::Length(solution.len()));
        }
        self.verify_placed(solution.iter().copied().map(Some))
    }

    /// Checks the dominoes that are placed, given in tray order, and the regions that they cover completely.
    pub fn verify_placed(&self, places: impl IntoIterator<Item = Option<Placement>>) -> Result<(), Flaw> {
        let mut faces = vec![None; self.cells().len()];
        for (&domino, place) in self.dominoes().iter().zip(places) {
            let Some(Placement(first, second)) = place else { continue };
            if !first.touches(second) {
                return Err(Flaw::Split(domino));
            }
            for (cell, face) in [(first, domino.0), (second, domino.1)] {
                if faces[self.index(cell).ok_or(Flaw::OffBoard(cell))?].replace(face).is_some() {
                    return Err(Flaw::Overlap(cell));
                }
            }
        }
        self.verify_faces(&faces)
    }

    /// Checks the clue of each region whose faces are all known. `faces` is in the order of [`Board::cells`].
    pub fn verify_faces(&self, faces: &[Option<u8>]) -> Result<(), Flaw> {
        for region in self.regions() {
            let shown: Option<Vec<u8>> =
                region.cells.iter().map(|&cell| *faces.get(self.index(cell)?)?).collect();
            if shown.is_some_and(|shown| !region.clue.holds(&shown)) {
                return Err(Flaw::Broken(region.clue, region.cells[0]));
            }
        }
        Ok(())
    }
}
