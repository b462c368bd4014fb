//! Domino tilings as perfect matchings between the two colours of a chessboard.

use pipsmith_puzzles::walk::{ones, only};

/// A set of cells.
type Cells = u128;

const MAX_CELLS: usize = Cells::BITS as usize;

/// A maximum matching: a largest set of edges that share no cell, among at most 128 cells.
pub(crate) struct Matching {
    cells: usize,
    neighbours: [Cells; MAX_CELLS],
    mates: [Option<u8>; MAX_CELLS],
}

impl Matching {
    pub fn new(cells: usize, edges: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut matching = Self { cells, neighbours: [0; _], mates: [None; _] };
        for [a, b] in edges {
            matching.neighbours[a] |= only(b);
            matching.neighbours[b] |= only(a);
        }
        for cell in 0..cells {
            if matching.mates[cell].is_none() {
                matching.augment(cell, &mut 0);
            }
        }
        matching
    }

    /// Matches `cell` along an augmenting path, if there is one. Adds each neighbour that it tries to `tried`.
    ///
    /// The recursion is at most one small frame deep for each matched pair, so at most 64 frames.
    fn augment(&mut self, cell: usize, tried: &mut Cells) -> bool {
        while let Some(other) = ones(self.neighbours[cell] & !*tried).next() {
            *tried |= only(other);
            if self.mate(other).is_none_or(|displaced| self.augment(displaced, tried)) {
                (self.mates[cell], self.mates[other]) = (Some(other as u8), Some(cell as u8));
                return true;
            }
        }
        false
    }

    pub fn mate(&self, cell: usize) -> Option<usize> {
        self.mates[cell].map(usize::from)
    }

    /// If the matching is not perfect, a proof by Hall's theorem that none is: a group of cells, and all their
    /// neighbours, which are one fewer.
    pub fn hall_violator(mut self) -> Option<(Vec<usize>, Vec<usize>)> {
        let unmatched: Vec<usize> = (0..self.cells).filter(|&cell| self.mates[cell].is_none()).collect();
        let groups = unmatched.into_iter().map(|cell| {
            // The matching is maximum, so augmenting fails, after trying every neighbour of the group.
            let mut tried = 0;
            self.augment(cell, &mut tried);
            let mut group: Vec<usize> =
                ones(tried).filter_map(|other| self.mate(other)).chain([cell]).collect();
            group.sort_unstable();
            (group, ones(tried).collect::<Vec<_>>())
        });
        groups.min_by_key(|(group, _)| group.len())
    }

    /// The cells that some maximum matching leaves unmatched: the cells that are unmatched now and, in turn, each
    /// cell whose mate such a cell could take.
    pub fn unmatchable(&self) -> Vec<usize> {
        let mut unmatchable: Vec<usize> =
            (0..self.cells).filter(|&cell| self.mates[cell].is_none()).collect();
        let mut taken: Cells = 0;
        let mut next = 0;
        while let Some(&cell) = unmatchable.get(next) {
            unmatchable.extend(ones(self.neighbours[cell] & !taken).filter_map(|other| self.mate(other)));
            taken |= self.neighbours[cell];
            next += 1;
        }
        unmatchable
    }

    /// For a perfect matching, a test of whether an edge is in some perfect matching.
    ///
    /// Giving `a` the cell `b` displaces `b`'s mate, which takes another cell, and so on. The edge is
    /// usable exactly when that chain can end by displacing `a` itself.
    pub fn usable(&self) -> impl Fn([usize; 2]) -> bool {
        let matched = (0..self.cells).filter(|&cell| self.mates[cell].is_some());
        let matched = matched.fold(0, |cells, cell| cells | only(cell));
        let mut reach: [Cells; MAX_CELLS] = [0; _];
        for cell in ones(matched) {
            let displaced = ones(self.neighbours[cell]).filter_map(|other| self.mate(other));
            reach[cell] = displaced.fold(0, |cells, mate| cells | only(mate));
        }
        for via in ones(matched) {
            let onward = reach[via];
            for cells in &mut reach[..self.cells] {
                *cells |= if *cells & only(via) != 0 { onward } else { 0 };
            }
        }
        move |[a, b]| self.mate(b).is_some_and(|mate| reach[mate] & only(a) != 0)
    }
}
