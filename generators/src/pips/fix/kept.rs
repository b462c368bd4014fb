//! Handles kept regions that contain a whole domino in every tiling.
//!
//! Turning that domino round cannot break the region's clue, so in a unique puzzle the domino must be a double.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Clue, Region};
use pipsmith_solvers::pips::tile_shape;

use super::fixer::{Fixer, NODES_PER_TRY};
use crate::GenerateError;

/// How many pairings are tried for the cells of one region. After that, the region is assumed not to need a whole
/// domino.
const MAX_PAIRINGS: usize = 2000;

/// The clues for the rest of a region, once both cells of `pair` show `face`. `None` if the region's clue then
/// cannot hold.
fn rest_of(region: &Region, pair: [Cell; 2], face: u32) -> Option<Vec<Region>> {
    let cells: Vec<Cell> = region.cells.iter().copied().filter(|cell| !pair.contains(cell)).collect();
    let clue = match region.clue {
        _ if cells.is_empty() => return region.clue.holds(&[face as u8; 2]).then(Vec::new),
        Clue::Sum(target) => Clue::Sum(target.checked_sub(2 * face)?),
        Clue::Less(bound) => Clue::Less(bound.checked_sub(2 * face).filter(|&rest| rest > 0)?),
        Clue::Greater(bound) => bound.checked_sub(2 * face).map_or(Clue::Empty, Clue::Greater),
        Clue::Equals => {
            return Some(cells.into_iter().map(|cell| Region::new(vec![cell], Clue::Sum(face))).collect());
        }
        Clue::Empty => Clue::Empty,
        Clue::Unequal => return None,
    };
    Some(vec![Region::new(cells, clue)])
}

/// Whether each cell of `own` can share a domino with a cell of `others`, such that the remaining `others` can be
/// tiled.
fn can_pair_outward(own: &[Cell], others: &[Cell], tries: &mut usize) -> bool {
    // The recursion is at most one small frame deep for each domino, and never starts a search.
    let Some(rest) = tries.checked_sub(1) else { return true };
    *tries = rest;
    let Some((cell, own)) = own.split_first() else { return others.is_empty() || tile_shape(others).is_ok() };
    others.iter().filter(|other| other.touches(*cell)).any(|partner| {
        let others: Vec<Cell> = others.iter().copied().filter(|other| other != partner).collect();
        can_pair_outward(own, &others, tries)
    })
}

impl<'a> Fixer<'a> {
    /// The kept regions that hold a whole domino however the board is tiled.
    fn kept_with_whole_domino(&self) -> Vec<&'a Region> {
        let holds_a_domino = |region: &&Region| {
            let others = self.cells_of(self.set_of(self.original.cells()) & !self.set_of(&region.cells));
            !can_pair_outward(&region.cells, &others, &mut { MAX_PAIRINGS })
        };
        let kept = self.original.regions().iter().filter(|region| !self.may_change(region));
        kept.filter(|region| region.cells.len() > 1).filter(holds_a_domino).collect()
    }

    /// A copy of `regions` for each way to pin the faces of a double on two neighbouring cells of the `kept`
    /// region.
    fn with_a_double(&self, regions: &[Region], kept: &Region) -> Vec<Vec<Region>> {
        let doubles = self.original.dominoes().iter().filter(|domino| domino.0 == domino.1);
        let pairs =
            kept.cells.iter().flat_map(|&first| kept.cells.iter().map(move |&second| [first, second]));
        let pairs: Vec<[Cell; 2]> =
            pairs.filter(|[first, second]| first < second && first.touches(*second)).collect();
        let pinned = |pair: [Cell; 2], face: u32| {
            let pins = pair.map(|cell| Region::new(vec![cell], Clue::Sum(face)));
            let others = regions.iter().filter(|&region| region != kept).cloned();
            Some(others.chain(pins).chain(rest_of(kept, pair, face)?).collect())
        };
        doubles.flat_map(|double| pairs.iter().filter_map(|&pair| pinned(pair, double.0.into()))).collect()
    }

    /// [`Self::with_a_double`] for every kept region that needs a double. An unguided search seldom meets those
    /// solutions.
    pub fn with_doubles_pinned(&self, regions: &[Region]) -> Vec<Vec<Region>> {
        self.kept_with_whole_domino().into_iter().flat_map(|kept| self.with_a_double(regions, kept)).collect()
    }

    /// Fails if a kept region needs a double, and the kept clues allow it none.
    pub fn validate_kept(&mut self) -> Result<(), GenerateError> {
        'regions: for kept in self.kept_with_whole_domino() {
            let bare = self.keeping_clues(|_, region| !self.may_change(region))?;
            for regions in self.with_a_double(bare.regions(), kept) {
                let solved = self.solve(&self.board_with(regions)?, 1, NODES_PER_TRY)?;
                if !solved.found.is_empty() || !solved.finished {
                    continue 'regions;
                }
            }
            return Err(GenerateError::Impossible(format!(
                "no fix can keep the {} at {}: a whole domino lies inside it, no double fits there, and any other could be turned round",
                kept.clue, kept.cells[0]
            )));
        }
        Ok(())
    }
}
