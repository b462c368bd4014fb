//! A puzzle in the making: a solution, and clues that are always true of it.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, Domino, Placement, Region};
use pipsmith_puzzles::walk::ones;

use super::areas::Areas;
use super::brief::{Brief, ClueType};
use super::deal::Deal;
use crate::{GenerateError, Stream};

/// The most cells of a region.
pub(super) const LARGEST_REGION: usize = 7;

/// A set of cells, by their position in row order.
pub(super) type Cells = u128;

impl Stream {
    pub(super) fn member(&mut self, cells: Cells) -> Option<usize> {
        (cells != 0).then(|| ones(cells).nth(self.below(cells.count_ones() as usize)))?
    }
}

/// The cells of a board, and where its dominoes lie.
pub(super) struct Frame {
    pub cells: Vec<Cell>,
    neighbours: Vec<Cells>,
    pub tiling: Vec<[usize; 2]>,
    /// For each cell, the other cell of its domino.
    pub partner: Vec<usize>,
    /// Both diagonals of each square that two dominoes fill side by side. Mirroring the square in one of them
    /// lays the same dominoes the other way, and exchanges only the two faces on the other.
    pub diagonals: Vec<[usize; 2]>,
    /// For each cell, the other ends of its diagonals.
    opposite: Vec<Cells>,
}

impl Frame {
    pub fn new(tiling: &[[Cell; 2]]) -> Self {
        let mut cells = tiling.concat();
        cells.sort_unstable();
        let touching = |&cell: &Cell| {
            cells.iter().enumerate().fold(0, |set, (n, &other)| set | Cells::from(cell.touches(other)) << n)
        };
        let tiling: Vec<[usize; 2]> =
            tiling.iter().map(|pair| pair.map(|cell| cells.partition_point(|&other| other < cell))).collect();
        let mut partner = vec![0; cells.len()];
        for &[a, b] in &tiling {
            (partner[a], partner[b]) = (b, a);
        }
        let mut diagonals = Vec::new();
        for (nth, &[a, b]) in tiling.iter().enumerate() {
            for [c, d] in tiling[..nth].iter().flat_map(|&[c, d]| [[c, d], [d, c]]) {
                if cells[a].touches(cells[c]) && cells[b].touches(cells[d]) {
                    diagonals.extend([[a, d], [b, c]]);
                }
            }
        }
        let mut opposite = vec![0; cells.len()];
        for &[a, b] in &diagonals {
            opposite[a] |= 1 << b;
            opposite[b] |= 1 << a;
        }
        Self { neighbours: cells.iter().map(touching).collect(), tiling, partner, diagonals, opposite, cells }
    }

    pub fn all(&self) -> Cells {
        Cells::MAX >> (Cells::BITS as usize - self.cells.len())
    }

    /// The cells that share a domino with one of these.
    pub fn partners(&self, cells: Cells) -> Cells {
        ones(cells).fold(0, |partners, cell| partners | 1 << self.partner[cell])
    }

    /// The cells that share a diagonal with one of these.
    pub fn opposites(&self, cells: Cells) -> Cells {
        ones(cells).fold(0, |ends, cell| ends | self.opposite[cell])
    }

    /// How many dominoes lie wholly within these cells.
    pub fn whole_dominoes(&self, cells: Cells) -> usize {
        (self.partners(cells) & cells).count_ones() as usize / 2
    }

    /// The cells outside a set that touch it.
    pub fn rim(&self, cells: Cells) -> Cells {
        ones(cells).fold(0, |rim, cell| rim | self.neighbours[cell]) & !cells
    }

    /// A set in its connected parts.
    pub fn parts(&self, mut cells: Cells) -> impl Iterator<Item = Cells> {
        std::iter::from_fn(move || {
            let mut part: Cells = 0;
            let mut front = cells & cells.wrapping_neg();
            while front != 0 {
                part |= front;
                cells &= !front;
                front = self.rim(front) & cells;
            }
            (part != 0).then_some(part)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Patch {
    pub cells: Cells,
    pub kind: ClueType,
    /// How far an inequality's number is from the true total; at least 1.
    pub slack: u32,
    /// The total that a sum is meant to have, where that is part of the puzzle's idea.
    pub aim: Option<u32>,
}

impl Patch {
    pub fn new(cells: Cells, kind: ClueType) -> Self {
        Self { cells, kind, slack: 1, aim: None }
    }

    pub fn size(self) -> usize {
        self.cells.count_ones() as usize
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
}

impl Draft<'_> {
    /// Becomes a copy of another draft of the same frame, in the room that it has.
    pub fn copy_from(&mut self, other: &Self) {
        self.faces = other.faces;
        self.patches.clone_from(&other.patches);
    }

    /// Whether the clue of a patch is true of the faces, and says something.
    pub fn holds(&self, patch: Patch) -> bool {
        let is_lone = patch.cells.is_power_of_two();
        // A bound must rule out something that the tray could do, and leave more than one total.
        let extremes = || self.faces.extremes(patch.cells.count_ones());
        match patch.kind {
            ClueType::Sum => true,
            ClueType::Empty => is_lone,
            ClueType::Equals => !is_lone && self.faces.shown(patch.cells).is_power_of_two(),
            ClueType::Unequal => {
                !is_lone && self.faces.shown(patch.cells).count_ones() == patch.cells.count_ones()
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
        matching.fold(0, |cells, &[a, b]| cells | 1 << a | 1 << b)
    }

    /// Cells of each domino that could be turned round, or exchanged with another, with no clue
    /// noticing. Either gives a second solution.
    pub fn loose(&self) -> Cells {
        let areas = Areas::of(self.frame, &self.patches);
        let differ = |cells: Cells| !self.faces.shown(cells).is_power_of_two();
        // Two dominoes that are alike, and lie alike, are the same solution when exchanged.
        let twins = areas.twins().filter(|&ends| differ(ends) || differ(self.frame.partners(ends)));
        let turning = areas.within() & !self.faces.doubles | areas.diagonals() | self.matching_diagonals();
        twins.fold(turning, |loose, ends| loose | ends | self.frame.partners(ends))
    }

    pub fn patch_at(&self, cell: usize) -> Patch {
        let holder = self.patches.iter().find(|patch| patch.cells >> cell & 1 != 0);
        holder.copied().unwrap_or(Patch::new(1 << cell, ClueType::Empty))
    }

    /// Adds a patch if its clue holds. If not, its cells get a type that does, together or else one by one.
    pub fn add_or_retype(&mut self, patch: Patch) {
        use ClueType::{Empty, Equals, Greater, Less, Sum, Unequal};
        let kinds = [patch.kind, Sum, Equals, Less, Greater, Unequal, Empty];
        let mut options = kinds.into_iter().map(|kind| Patch { kind, ..patch });
        match options.find(|&option| self.brief.allows(option.kind) && self.holds(option)) {
            Some(fitting) => {
                let is_met = |&aim: &u32| fitting.kind == Sum && aim == self.faces.total(fitting.cells);
                self.patches.push(Patch { aim: fitting.aim.filter(is_met), ..fitting });
            }
            // A lone cell can always go without a clue, so this goes only one call deep.
            None => {
                ones(patch.cells).for_each(|cell| self.add_or_retype(Patch { cells: 1 << cell, ..patch }))
            }
        }
    }

    /// Makes `patch` a region. Each region that it cuts into keeps its type in every part that can.
    pub fn paint(&mut self, patch: Patch) {
        // What is left of a region is added at the end, and no longer meets the patch.
        while let Some(nth) = self.patches.iter().position(|other| other.cells & patch.cells != 0) {
            let old = self.patches.swap_remove(nth);
            for cells in self.frame.parts(old.cells & !patch.cells) {
                self.add_or_retype(Patch { cells, ..old });
            }
        }
        self.patches.push(patch);
    }

    pub fn domino(&self, [a, b]: [usize; 2]) -> Domino {
        Domino(self.faces[a], self.faces[b])
    }

    /// Lays a domino of the stock with its first half on a cell. If it lay elsewhere, the two places trade.
    fn deal(&mut self, cell: usize, domino: Domino, random: &mut Stream) {
        let here = [cell, self.frame.partner[cell]];
        let old = self.domino(here);
        // The search starts anywhere, so that each copy of a repeated domino gets its turn.
        let (before, after) = self.frame.tiling.split_at(random.below(self.frame.tiling.len()));
        let shown = 1 << domino.0 | 1 << domino.1;
        let holder =
            after.iter().chain(before).find(|&&[a, b]| 1_u32 << self.faces[a] | 1 << self.faces[b] == shown);
        if let Some(&[a, b]) = holder {
            // A face that both dominoes have stays on its cell.
            let is_turned = self.faces[a] == old.1 || self.faces[b] == old.0;
            self.faces.lay(if is_turned { [b, a] } else { [a, b] }, old);
        }
        self.faces.lay(here, domino);
    }

    /// Puts a face on a cell, if the stock has it. Most often the other half of the domino stays as it is.
    pub fn show(&mut self, cell: usize, face: u8, random: &mut Stream) {
        let stock = &self.brief.stock;
        let gentle = Some(Domino(face, self.faces[self.frame.partner[cell]]));
        let gentle = gentle.filter(|&domino| stock.has(domino) && random.percent(80));
        if let Some(domino) = gentle.or_else(|| stock.any_with(face, random)) {
            self.deal(cell, domino, random);
        }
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
