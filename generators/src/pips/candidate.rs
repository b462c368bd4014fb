//! A puzzle that the generator is still changing: a solution, and clues that are true of that solution.

use pipsmith_puzzles::pips::{Board, Clue, Domino, Placement, Region};
use pipsmith_puzzles::walk::{ones, only};

use super::cells::Cells;
use super::constraints::{ClueType, Constraints};
use super::geometry::Geometry;
use super::pip_grid::PipGrid;
use super::region::CandidateRegion;
use super::risks::{AmbiguityRisks, RegionGroups};
use crate::{GenerateError, Stream};

#[derive(Clone)]
pub(super) struct Candidate<'a> {
    pub geometry: &'a Geometry,
    pub constraints: &'a Constraints,
    /// The most doubles that the clue plan allows.
    pub most_doubles: usize,
    pub faces: PipGrid,
    pub regions: Vec<CandidateRegion>,
    /// The risks of the regions, as of the last call to [`Self::update_risks`].
    pub risks: AmbiguityRisks,
    /// Whether the regions have changed in a way that affects `risks`. Most mutations do not, which saves the
    /// update.
    are_risks_stale: bool,
    /// A buffer for [`Self::update_risks`], kept to avoid allocating.
    groups: RegionGroups,
}

impl<'a> Candidate<'a> {
    /// A candidate whose clues may not be true yet. [`Self::redeal_to_fit`] makes them true.
    pub fn new(
        geometry: &'a Geometry,
        constraints: &'a Constraints,
        most_doubles: usize,
        faces: PipGrid,
        regions: Vec<CandidateRegion>,
    ) -> Self {
        Self {
            geometry,
            constraints,
            most_doubles,
            faces,
            regions,
            risks: AmbiguityRisks::default(),
            are_risks_stale: true,
            groups: RegionGroups::default(),
        }
    }

    /// Copies another candidate with the same geometry into this one, reusing this one's allocations.
    pub fn copy_from(&mut self, other: &Self) {
        self.faces = other.faces;
        self.regions.clone_from(&other.regions);
        self.risks.enclosed = other.risks.enclosed;
        self.risks.diagonals = other.risks.diagonals;
        self.risks.swappable.clone_from(&other.risks.swappable);
        self.are_risks_stale = other.are_risks_stale;
    }

    /// Brings the risks up to date.
    pub fn update_risks(&mut self) {
        if std::mem::take(&mut self.are_risks_stale) {
            self.groups.clear();
            self.regions.iter().for_each(|&region| self.groups.add(self.geometry, region));
            self.groups.find_risks(self.geometry, &mut self.risks);
        }
    }

    /// Whether a region's clue is true of the faces, and is informative.
    pub fn holds(&self, region: CandidateRegion) -> bool {
        let is_single_cell = region.size() == 1;
        // A bound is informative if it rules out some total that the tray could make, and allows more than one
        // total.
        let extremes = || self.faces.extremes(region.size() as u32);
        match region.clue_type {
            ClueType::Sum => true,
            ClueType::Empty => is_single_cell,
            ClueType::Equals => !is_single_cell && self.faces.face_set(region.cells).is_power_of_two(),
            ClueType::Unequal => {
                !is_single_cell && self.faces.face_set(region.cells).count_ones() == region.size() as u32
            }
            ClueType::Less => {
                let (least, most) = extremes();
                (least + 2..=most).contains(&(self.faces.total(region.cells) + region.slack))
            }
            ClueType::Greater => {
                let (least, most) = extremes();
                (least + region.slack..most + region.slack - 1).contains(&self.faces.total(region.cells))
            }
        }
    }

    /// The clue of a region, which must [hold](Self::holds).
    pub fn clue(&self, region: CandidateRegion) -> Clue {
        match region.clue_type {
            ClueType::Sum => Clue::Sum(self.faces.total(region.cells)),
            ClueType::Empty => Clue::Empty,
            ClueType::Equals => Clue::Equals,
            ClueType::Unequal => Clue::Unequal,
            ClueType::Less => Clue::Less(self.faces.total(region.cells) + region.slack),
            ClueType::Greater => Clue::Greater(self.faces.total(region.cells).saturating_sub(region.slack)),
        }
    }

    /// The two cells of each of [`Geometry::diagonals`] that has the same face at both ends.
    pub fn matching_diagonals(&self) -> Cells {
        let matching = self.geometry.diagonals.iter().filter(|&&[a, b]| self.faces[a] == self.faces[b]);
        matching.fold(0, |cells, &[a, b]| cells | only(a) | only(b))
    }

    /// The cells of each domino that could be turned round, or exchanged with another, without breaking a clue.
    /// Either move gives a second solution.
    pub fn reversible(&self) -> Cells {
        debug_assert!(!self.are_risks_stale);
        let differ = |cells: Cells| !self.faces.face_set(cells).is_power_of_two();
        // Exchanging two identical dominoes that lie the same way round gives the same solution.
        let swappable = self
            .risks
            .swappable
            .iter()
            .copied()
            .filter(|&ends| differ(ends) || differ(self.geometry.partners(ends)));
        let turning =
            self.risks.enclosed & !self.faces.doubles | self.risks.diagonals | self.matching_diagonals();
        swappable.fold(turning, |reversible, ends| reversible | ends | self.geometry.partners(ends))
    }

    pub fn region_at(&self, cell: usize) -> CandidateRegion {
        let found = self.regions.iter().find(|region| region.cells & only(cell) != 0);
        found.copied().unwrap_or_else(|| CandidateRegion::new(only(cell), ClueType::Empty))
    }

    /// Adds a region if its clue holds. Otherwise the region gets a type of clue that does hold, or failing that is
    /// split into single cells.
    fn add_or_retype(&mut self, region: CandidateRegion) {
        use ClueType::{Empty, Equals, Greater, Less, Sum, Unequal};
        let clue_types = [region.clue_type, Sum, Equals, Less, Greater, Unequal, Empty];
        let mut options = clue_types.into_iter().map(|clue_type| region.with_type(clue_type));
        match options.find(|&option| self.constraints.allows(option.clue_type) && self.holds(option)) {
            Some(fitting) => {
                let is_met = |&planned_sum: &u32| {
                    fitting.clue_type == Sum && planned_sum == self.faces.total(fitting.cells)
                };
                self.regions.push(fitting.with_planned_sum(fitting.planned_sum.filter(is_met)));
            }
            // A single cell can always go without a clue, so this recursion is only one call deep.
            None => ones(region.cells).for_each(|cell| self.add_or_retype(region.on(only(cell)))),
        }
    }

    /// Gives a region a clue that holds, keeping its type if possible.
    pub fn make_true(&mut self, index: usize) {
        let region = self.regions.swap_remove(index);
        self.add_or_retype(region);
        self.are_risks_stale |= !self.regions.last().is_some_and(|added| added.is_same_group(region));
    }

    /// Adds a region over whatever was on its cells. Each remaining part of an overlapped region keeps its type of
    /// clue if that still holds.
    pub fn overwrite(&mut self, region: CandidateRegion) {
        // The remaining parts are added at the end and do not overlap the new region, so the loop ends.
        while let Some(index) = self.regions.iter().position(|other| other.cells & region.cells != 0) {
            let old = self.regions.swap_remove(index);
            self.are_risks_stale |= !old.is_same_group(region);
            for cells in self.geometry.parts(old.cells & !region.cells) {
                self.add_or_retype(old.on(cells));
            }
        }
        self.regions.push(region);
    }

    pub fn domino(&self, [a, b]: [usize; 2]) -> Domino {
        Domino(self.faces[a], self.faces[b])
    }

    /// Places a domino of the stock with its first half on `cell`. If that domino is already on the board, it
    /// changes places with the domino on `cell`. Returns the cells that were written.
    fn place_domino(&mut self, cell: usize, domino: Domino, random: &mut Stream) -> Cells {
        let here = [cell, self.geometry.partner[cell]];
        let old = self.domino(here);
        // The search starts anywhere, so that each copy of a repeated domino gets its turn.
        let (before, after) = self.geometry.tiling.split_at(random.below(self.geometry.tiling.len()));
        let face_set = 1 << domino.0 | 1 << domino.1;
        let found = after
            .iter()
            .chain(before)
            .find(|&&[a, b]| 1_u32 << self.faces[a] | 1 << self.faces[b] == face_set);
        let mut dealt = 0;
        if let Some(&[a, b]) = found {
            // A face that both dominoes have stays on its cell.
            let is_turned = self.faces[a] == old.1 || self.faces[b] == old.0;
            dealt = self.faces.place(if is_turned { [b, a] } else { [a, b] }, old);
        }
        dealt | self.faces.place(here, domino)
    }

    /// Puts a face on a cell, if the stock has a domino with that face. Usually the other half of the domino keeps
    /// its face. Returns the cells that were written.
    pub fn set_face(&mut self, cell: usize, face: u8, random: &mut Stream) -> Cells {
        let stock = &self.constraints.stock;
        let same_partner = Some(Domino(face, self.faces[self.geometry.partner[cell]]));
        let same_partner = same_partner.filter(|&domino| stock.has(domino) && random.percent(80));
        same_partner
            .or_else(|| stock.any_with(face, random))
            .map_or(0, |domino| self.place_domino(cell, domino, random))
    }

    pub fn board_regions(&self) -> Vec<Region> {
        let region = |&region: &CandidateRegion| {
            let cells = ones(region.cells).map(|cell| self.geometry.cells[cell]).collect();
            Region::new(cells, self.clue(region))
        };
        self.regions.iter().map(region).collect()
    }

    /// The board, with the tray in the order of the tiling.
    pub fn board(&self) -> Result<Board, GenerateError> {
        Ok(Board::new(
            self.board_regions(),
            self.geometry.tiling.iter().map(|&pair| self.domino(pair)).collect(),
        )?)
    }

    /// The board and its solution. The tray is shuffled and each domino is turned at random, so that the tray does
    /// not reveal the solution.
    pub fn to_shuffled_board(&self, random: &mut Stream) -> Result<(Board, Vec<Placement>), GenerateError> {
        let mut pairs = self.geometry.tiling.clone();
        let mut regions = self.board_regions();
        random.shuffle(&mut pairs);
        pairs.iter_mut().for_each(|pair| pair.swap(0, random.below(2)));
        regions.sort();
        let solution =
            pairs.iter().map(|&[a, b]| Placement(self.geometry.cells[a], self.geometry.cells[b])).collect();
        Ok((Board::new(regions, pairs.iter().map(|&pair| self.domino(pair)).collect())?, solution))
    }
}
