use super::{Board, Clue, Domino, Placement};
use crate::{Cell, counted};

/// Why a claimed Pips solution is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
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
        let mut covered = vec![false; self.cells().len()];
        for (&domino, place) in self.dominoes().iter().zip(solution) {
            if !place.0.touches(place.1) {
                return Err(Flaw::Split(domino));
            }
            for cell in [place.0, place.1] {
                if std::mem::replace(&mut covered[self.index(cell).ok_or(Flaw::OffBoard(cell))?], true) {
                    return Err(Flaw::Overlap(cell));
                }
            }
        }
        let faces = self.faces(solution);
        for region in self.regions() {
            let shown: Vec<u8> = region.cells.iter().filter_map(|&c| Some(faces[self.index(c)?])).collect();
            if !region.clue.holds(&shown) {
                return Err(Flaw::Broken(region.clue, region.cells[0]));
            }
        }
        Ok(())
    }
}
