//! What makes a Pips board like Dominosa: most faces are given, so the puzzle is to find the tiling.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pips::Domino;

use super::candidate::Candidate;
use super::constraints::{ClueType, PipsStyle};
use super::stock::{DominoSet, Stock};

/// The least share of the cells, in percent, that are one-cell sums.
const PERCENT_GIVEN: usize = 70;

/// The default number of dominoes. Each is the number of non-doubles up to some face, so that the tray is complete.
pub(super) fn default_dominoes(level: Option<Level>) -> usize {
    match level {
        Some(Level::Easy) => 6,
        Some(Level::Medium) | None => 10,
        Some(Level::Hard) => 15,
        Some(_) => 21,
    }
}

/// The non-doubles of as few faces as give enough dominoes, or else the whole set. With few faces, each domino fits in
/// many places.
pub(super) fn stock(set: DominoSet, dominoes: usize) -> Stock {
    let non_doubles =
        |top: u8| Vec::from_iter((0..=top).flat_map(|high| (0..high).map(move |low| Domino(low, high))));
    let enough = (2..=set.top_face()).map(non_doubles).find(|stock| stock.len() >= dominoes);
    enough.map_or_else(|| Stock::of_set(set), |stock| Stock::of_tray(&stock))
}

impl Candidate<'_> {
    /// How many more one-cell sums the style needs.
    pub fn missing_givens(&self) -> usize {
        if self.constraints.style != PipsStyle::Dominosa {
            return 0;
        }
        let givens =
            self.regions.iter().filter(|region| region.clue_type == ClueType::Sum && region.size() == 1);
        (PERCENT_GIVEN * self.geometry.cells.len()).div_ceil(100).saturating_sub(givens.count())
    }
}
