//! The outline and the tiling, which stay the same throughout one local search.

use pipsmith_puzzles::Cell;

use super::cells::{Cells, Relation};

/// The cells of a board, and where its dominoes lie.
pub(super) struct Geometry {
    pub cells: Vec<Cell>,
    pub tiling: Vec<[usize; 2]>,
    /// For each cell, the other cell of its domino.
    pub partner: Vec<usize>,
    /// Both diagonals of each 2x2 square that two dominoes fill side by side. Mirroring the square in one diagonal
    /// places the same dominoes in the other direction, and exchanges only the two faces on the other diagonal.
    pub diagonals: Vec<[usize; 2]>,
    neighbours: Relation,
    partners: Relation,
    /// Maps each cell to the other ends of its diagonals.
    opposites: Relation,
}

impl Geometry {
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
        for (index, &[a, b]) in tiling.iter().enumerate() {
            for [c, d] in tiling[..index].iter().flat_map(|&[c, d]| [[c, d], [d, c]]) {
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
        Self {
            neighbours: Relation::new(&cells.iter().map(touching).collect::<Vec<_>>()),
            partners: Relation::new(&partner.iter().map(|&cell| 1 << cell).collect::<Vec<_>>()),
            opposites: Relation::new(&opposite),
            cells,
            tiling,
            partner,
            diagonals,
        }
    }

    pub fn all(&self) -> Cells {
        Cells::MAX >> (Cells::BITS as usize - self.cells.len())
    }

    /// The cells that share a domino with one of these.
    pub fn partners(&self, cells: Cells) -> Cells {
        self.partners.image(cells)
    }

    /// The cells that share a diagonal with one of these.
    pub fn opposites(&self, cells: Cells) -> Cells {
        self.opposites.image(cells)
    }

    /// How many dominoes lie wholly within these cells.
    pub fn whole_dominoes(&self, cells: Cells) -> usize {
        (self.partners(cells) & cells).count_ones() as usize / 2
    }

    /// The cells outside a set that touch it.
    pub fn border(&self, cells: Cells) -> Cells {
        self.neighbours.image(cells) & !cells
    }

    /// The connected components of a set.
    pub fn parts(&self, mut cells: Cells) -> impl Iterator<Item = Cells> {
        std::iter::from_fn(move || {
            let mut part: Cells = 0;
            let mut front = cells & cells.wrapping_neg();
            while front != 0 {
                part |= front;
                cells &= !front;
                front = self.border(front) & cells;
            }
            (part != 0).then_some(part)
        })
    }
}
