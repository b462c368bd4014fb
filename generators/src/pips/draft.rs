//! A puzzle in the making: a solution, and clues that are always true of it.

use pipsmith_puzzles::pips::{Board, Clue, Domino, Placement, Region};
use pipsmith_puzzles::walk::{ones, only};

use super::areas::{Areas, Risks};
use super::brief::{Brief, ClueType};
use super::cells::Cells;
use super::deal::Deal;
use super::frame::Frame;
use crate::{GenerateError, Stream};

/// The most cells of a region.
pub(super) const LARGEST_REGION: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Patch {
    pub cells: Cells,
    /// The number of its cells, which is often asked for and slow to count.
    size: u8,
    pub kind: ClueType,
    /// How far an inequality's number is from the true total; at least 1.
    pub slack: u32,
    /// The total that a sum is meant to have, where that is part of the puzzle's idea.
    pub aim: Option<u32>,
}

impl Patch {
    pub fn new(cells: Cells, kind: ClueType) -> Self {
        Self { cells, size: cells.count_ones() as u8, kind, slack: 1, aim: None }
    }

    /// The same clue on other cells.
    pub fn on(self, cells: Cells) -> Self {
        Self { cells, size: cells.count_ones() as u8, ..self }
    }

    pub fn size(self) -> usize {
        self.size.into()
    }

    /// Whether one can stand for the other with no change to a draft's [`Areas`].
    fn is_same_area(self, other: Self) -> bool {
        self.cells == other.cells && (self.kind == ClueType::Empty) == (other.kind == ClueType::Empty)
    }
}

#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub frame: &'a Frame,
    pub brief: &'a Brief,
    /// How many doubles it should have at most.
    pub most_doubles: usize,
    pub faces: Deal,
    pub patches: Vec<Patch>,
    /// Those of the areas as they were last surveyed.
    pub risks: Risks,
    /// Whether the areas have changed since. Most changes leave them as they are.
    is_recut: bool,
    /// Room for a survey.
    areas: Areas,
}

impl<'a> Draft<'a> {
    /// Its clues are yet to be made true.
    pub fn new(
        frame: &'a Frame,
        brief: &'a Brief,
        most_doubles: usize,
        faces: Deal,
        patches: Vec<Patch>,
    ) -> Self {
        Self {
            frame,
            brief,
            most_doubles,
            faces,
            patches,
            risks: Risks::default(),
            is_recut: true,
            areas: Areas::default(),
        }
    }

    /// Becomes a copy of another draft of the same frame, in the room that it has.
    pub fn copy_from(&mut self, other: &Self) {
        self.faces = other.faces;
        self.patches.clone_from(&other.patches);
        self.risks.within = other.risks.within;
        self.risks.diagonals = other.risks.diagonals;
        self.risks.twins.clone_from(&other.risks.twins);
        self.is_recut = other.is_recut;
    }

    /// Brings the risks up to date.
    pub fn survey(&mut self) {
        if std::mem::take(&mut self.is_recut) {
            self.areas.clear();
            self.patches.iter().for_each(|&patch| self.areas.add(self.frame, patch));
            self.areas.survey(self.frame, &mut self.risks);
        }
    }

    /// Whether the clue of a patch is true of the faces, and says something.
    pub fn holds(&self, patch: Patch) -> bool {
        let is_lone = patch.size == 1;
        // A bound must rule out something that the tray could do, and leave more than one total.
        let extremes = || self.faces.extremes(patch.size.into());
        match patch.kind {
            ClueType::Sum => true,
            ClueType::Empty => is_lone,
            ClueType::Equals => !is_lone && self.faces.shown(patch.cells).is_power_of_two(),
            ClueType::Unequal => {
                !is_lone && self.faces.shown(patch.cells).count_ones() == u32::from(patch.size)
            }
            ClueType::Less => {
                let (least, most) = extremes();
                (least + 2..=most).contains(&(self.faces.total(patch.cells) + patch.slack))
            }
            ClueType::Greater => {
                let (least, most) = extremes();
                (least + patch.slack..most + patch.slack - 1).contains(&self.faces.total(patch.cells))
            }
        }
    }

    /// The clue of a patch that [holds](Self::holds).
    pub fn clue(&self, patch: Patch) -> Clue {
        match patch.kind {
            ClueType::Sum => Clue::Sum(self.faces.total(patch.cells)),
            ClueType::Empty => Clue::Empty,
            ClueType::Equals => Clue::Equals,
            ClueType::Unequal => Clue::Unequal,
            ClueType::Less => Clue::Less(self.faces.total(patch.cells) + patch.slack),
            ClueType::Greater => Clue::Greater(self.faces.total(patch.cells).saturating_sub(patch.slack)),
        }
    }

    /// The ends of each of the frame's diagonals that show one face.
    pub fn matching_diagonals(&self) -> Cells {
        let matching = self.frame.diagonals.iter().filter(|&&[a, b]| self.faces[a] == self.faces[b]);
        matching.fold(0, |cells, &[a, b]| cells | only(a) | only(b))
    }

    /// Cells of each domino that could be turned round, or exchanged with another, with no clue
    /// noticing. Either gives a second solution.
    pub fn loose(&self) -> Cells {
        debug_assert!(!self.is_recut);
        let differ = |cells: Cells| !self.faces.shown(cells).is_power_of_two();
        // Two dominoes that are alike, and lie alike, are the same solution when exchanged.
        let twins = self
            .risks
            .twins
            .iter()
            .copied()
            .filter(|&ends| differ(ends) || differ(self.frame.partners(ends)));
        let turning =
            self.risks.within & !self.faces.doubles | self.risks.diagonals | self.matching_diagonals();
        twins.fold(turning, |loose, ends| loose | ends | self.frame.partners(ends))
    }

    pub fn patch_at(&self, cell: usize) -> Patch {
        let holder = self.patches.iter().find(|patch| patch.cells & only(cell) != 0);
        holder.copied().unwrap_or_else(|| Patch::new(only(cell), ClueType::Empty))
    }

    /// Adds a patch if its clue holds. If not, its cells get a type that does, together or else one by one.
    fn add_or_retype(&mut self, patch: Patch) {
        use ClueType::{Empty, Equals, Greater, Less, Sum, Unequal};
        let kinds = [patch.kind, Sum, Equals, Less, Greater, Unequal, Empty];
        let mut options = kinds.into_iter().map(|kind| Patch { kind, ..patch });
        match options.find(|&option| self.brief.allows(option.kind) && self.holds(option)) {
            Some(fitting) => {
                let is_met = |&aim: &u32| fitting.kind == Sum && aim == self.faces.total(fitting.cells);
                self.patches.push(Patch { aim: fitting.aim.filter(is_met), ..fitting });
            }
            // A lone cell can always go without a clue, so this goes only one call deep.
            None => ones(patch.cells).for_each(|cell| self.add_or_retype(patch.on(only(cell)))),
        }
    }

    /// Gives a region a clue that holds, of its own type if it can.
    pub fn make_true(&mut self, nth: usize) {
        let patch = self.patches.swap_remove(nth);
        self.add_or_retype(patch);
        self.is_recut |= !self.patches.last().is_some_and(|added| added.is_same_area(patch));
    }

    /// Makes `patch` a region. Each region that it cuts into keeps its type in every part that can.
    pub fn paint(&mut self, patch: Patch) {
        // What is left of a region is added at the end, and no longer meets the patch.
        while let Some(nth) = self.patches.iter().position(|other| other.cells & patch.cells != 0) {
            let old = self.patches.swap_remove(nth);
            self.is_recut |= !old.is_same_area(patch);
            for cells in self.frame.parts(old.cells & !patch.cells) {
                self.add_or_retype(old.on(cells));
            }
        }
        self.patches.push(patch);
    }

    pub fn domino(&self, [a, b]: [usize; 2]) -> Domino {
        Domino(self.faces[a], self.faces[b])
    }

    /// Lays a domino of the stock with its first half on a cell. If it lay elsewhere, the two places trade.
    /// Returns the cells that it dealt to.
    fn deal(&mut self, cell: usize, domino: Domino, random: &mut Stream) -> Cells {
        let here = [cell, self.frame.partner[cell]];
        let old = self.domino(here);
        // The search starts anywhere, so that each copy of a repeated domino gets its turn.
        let (before, after) = self.frame.tiling.split_at(random.below(self.frame.tiling.len()));
        let shown = 1 << domino.0 | 1 << domino.1;
        let holder =
            after.iter().chain(before).find(|&&[a, b]| 1_u32 << self.faces[a] | 1 << self.faces[b] == shown);
        let mut dealt = 0;
        if let Some(&[a, b]) = holder {
            // A face that both dominoes have stays on its cell.
            let is_turned = self.faces[a] == old.1 || self.faces[b] == old.0;
            dealt = self.faces.lay(if is_turned { [b, a] } else { [a, b] }, old);
        }
        dealt | self.faces.lay(here, domino)
    }

    /// Puts a face on a cell, if the stock has it. Most often the other half of the domino stays as it is.
    /// Returns the cells that it dealt to.
    pub fn show(&mut self, cell: usize, face: u8, random: &mut Stream) -> Cells {
        let stock = &self.brief.stock;
        let gentle = Some(Domino(face, self.faces[self.frame.partner[cell]]));
        let gentle = gentle.filter(|&domino| stock.has(domino) && random.percent(80));
        gentle.or_else(|| stock.any_with(face, random)).map_or(0, |domino| self.deal(cell, domino, random))
    }

    pub fn regions(&self) -> Vec<Region> {
        let region = |&patch: &Patch| {
            let cells = ones(patch.cells).map(|cell| self.frame.cells[cell]).collect();
            Region::new(cells, self.clue(patch))
        };
        self.patches.iter().map(region).collect()
    }

    /// The board, with the tray in the order of the tiling.
    pub fn board(&self) -> Result<Board, GenerateError> {
        Ok(Board::new(self.regions(), self.frame.tiling.iter().map(|&pair| self.domino(pair)).collect())?)
    }

    /// The board and its solution, with a tray whose order and turns give nothing away.
    pub fn publish(&self, random: &mut Stream) -> Result<(Board, Vec<Placement>), GenerateError> {
        let mut places = self.frame.tiling.clone();
        let mut regions = self.regions();
        random.shuffle(&mut places);
        places.iter_mut().for_each(|pair| pair.swap(0, random.below(2)));
        regions.sort();
        let solution =
            places.iter().map(|&[a, b]| Placement(self.frame.cells[a], self.frame.cells[b])).collect();
        Ok((Board::new(regions, places.iter().map(|&pair| self.domino(pair)).collect())?, solution))
    }
}
