//! A puzzle in the making: a solution, and clues that are always true of it.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, Domino, Placement, Region};
use pipsmith_puzzles::walk::{Bits, flood, ones};

use crate::{GenerateError, Stream};

/// The highest face of a generated puzzle.
pub(super) const TOP_FACE: u8 = 6;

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
}

impl Frame {
    pub fn new(tiling: &[[Cell; 2]]) -> Self {
        let mut cells = tiling.concat();
        cells.sort_unstable();
        let touching = |&cell: &Cell| {
            cells.iter().enumerate().fold(0, |set, (n, &other)| set | Cells::from(cell.touches(other)) << n)
        };
        let tiling =
            tiling.iter().map(|pair| pair.map(|cell| cells.partition_point(|&other| other < cell))).collect();
        Self { neighbours: cells.iter().map(touching).collect(), tiling, cells }
    }

    pub fn all(&self) -> Cells {
        Cells::MAX >> (Cells::BITS as usize - self.cells.len())
    }

    pub fn set_of<'a>(&self, cells: impl IntoIterator<Item = &'a Cell>) -> Cells {
        cells
            .into_iter()
            .filter_map(|cell| self.cells.binary_search(cell).ok())
            .fold(0, |set, cell| set | 1 << cell)
    }

    /// The cells that share a domino with one of these.
    pub fn partners(&self, cells: Cells) -> Cells {
        self.tiling
            .iter()
            .fold(0, |partners, &[a, b]| partners | (cells >> a & 1) << b | (cells >> b & 1) << a)
    }

    /// The cells outside a set that touch it.
    pub fn rim(&self, cells: Cells) -> Cells {
        ones(cells).fold(0, |rim, cell| rim | self.neighbours[cell]) & !cells
    }

    /// A set in its connected parts.
    pub fn parts(&self, mut cells: Cells) -> impl Iterator<Item = Cells> {
        std::iter::from_fn(move || {
            let first = cells.take_lowest()?;
            let part = flood(first, |cell, part| {
                part.extend(ones(self.neighbours[cell] & cells));
                cells &= !self.neighbours[cell];
            });
            Some(part.into_iter().fold(0, |part, cell| part | 1 << cell))
        })
    }
}

/// A type of clue, without its number. The order is that of [`Clue::type_index`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Sum,
    Equals,
    Empty,
    Less,
    Greater,
    Unequal,
}

impl Kind {
    pub const ALL: [Self; 6] =
        [Self::Sum, Self::Equals, Self::Empty, Self::Less, Self::Greater, Self::Unequal];
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    pub cells: Cells,
    pub kind: Kind,
    /// How far an inequality's number is from the true total; at least 1.
    pub slack: u32,
}

impl Patch {
    pub fn new(cells: Cells, kind: Kind) -> Self {
        Self { cells, kind, slack: 1 }
    }

    pub fn size(self) -> usize {
        self.cells.count_ones() as usize
    }
}

#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub frame: &'a Frame,
    pub faces: Vec<u8>,
    pub patches: Vec<Patch>,
}

impl Draft<'_> {
    /// The clue of a patch; `None` if it would be false of the faces, or would say nothing.
    pub fn clue(&self, patch: Patch) -> Option<Clue> {
        let faces = || ones(patch.cells).map(|cell| u32::from(self.faces[cell]));
        let total = faces().sum::<u32>();
        let size = patch.cells.count_ones();
        let different = faces().fold(0_u32, |seen, face| seen | 1 << face).count_ones();
        match patch.kind {
            Kind::Sum => Some(Clue::Sum(total)),
            Kind::Empty => (size == 1).then_some(Clue::Empty),
            Kind::Equals => (size > 1 && different == 1).then_some(Clue::Equals),
            Kind::Unequal => (size > 1 && different == size).then_some(Clue::Unequal),
            // A bound must rule out something that the tray could do, and leave more than one total.
            Kind::Less => Some(total + patch.slack)
                .filter(|&bound| {
                    let (least, most) = self.extremes(size);
                    bound > least + 1 && bound <= most
                })
                .map(Clue::Less),
            Kind::Greater => total
                .checked_sub(patch.slack)
                .filter(|&bound| {
                    let (least, most) = self.extremes(size);
                    bound >= least && bound + 1 < most
                })
                .map(Clue::Greater),
        }
    }

    /// The least and the greatest total of this many halves of the tray.
    fn extremes(&self, size: u32) -> (u32, u32) {
        let mut supply = [0; TOP_FACE as usize + 1];
        self.faces.iter().for_each(|&face| supply[usize::from(face)] += 1);
        let take = |(total, wanted): (u32, u32), face: usize| {
            let taken = wanted.min(supply[face]);
            (total + taken * face as u32, wanted - taken)
        };
        ((0..supply.len()).fold((0, size), take).0, (0..supply.len()).rev().fold((0, size), take).0)
    }

    pub fn is_valid(&self) -> bool {
        self.patches.iter().all(|&patch| self.clue(patch).is_some())
    }

    /// The dominoes that could be turned round with no clue noticing. Each doubles the solutions.
    pub fn reversible(&self) -> u32 {
        let free = self
            .patches
            .iter()
            .filter(|patch| patch.kind == Kind::Empty)
            .fold(0, |free, patch| free | patch.cells);
        let unnoticed =
            |pair: Cells| free & pair == pair || self.patches.iter().any(|patch| patch.cells & pair == pair);
        self.frame
            .tiling
            .iter()
            .filter(|&&[a, b]| self.faces[a] != self.faces[b] && unnoticed(1 << a | 1 << b))
            .count() as u32
    }

    pub fn patch_at(&self, cell: usize) -> usize {
        self.patches.iter().position(|patch| patch.cells >> cell & 1 != 0).unwrap_or(0)
    }

    /// Makes `patch` a region. Each region that it cuts into keeps its type in every part that can.
    pub fn paint(&mut self, patch: Patch) {
        let cut: Vec<Patch> = self.patches.extract_if(.., |other| other.cells & patch.cells != 0).collect();
        for old in cut {
            for cells in self.frame.parts(old.cells & !patch.cells) {
                let part = Patch { cells, ..old };
                self.patches.push(if self.clue(part).is_some() {
                    part
                } else {
                    Patch::new(cells, Kind::Sum)
                });
            }
        }
        self.patches.push(patch);
    }

    pub fn domino(&self, [a, b]: [usize; 2]) -> Domino {
        Domino(self.faces[a], self.faces[b])
    }

    /// Puts a domino on one place of the tiling. If it lay elsewhere, the two places trade.
    pub fn deal(&mut self, place: usize, domino: Domino) {
        let here = self.frame.tiling[place];
        let old = self.domino(here);
        if let Some(&[a, b]) =
            self.frame.tiling.iter().find(|&&pair| self.domino(pair).sorted() == domino.sorted())
        {
            (self.faces[a], self.faces[b]) = (old.0, old.1);
        }
        self.faces[here[0]] = domino.0;
        self.faces[here[1]] = domino.1;
    }

    pub fn regions(&self) -> Vec<Region> {
        let region = |&patch: &Patch| {
            let cells = ones(patch.cells).map(|cell| self.frame.cells[cell]).collect();
            Region::new(cells, self.clue(patch).unwrap_or(Clue::Empty))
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
