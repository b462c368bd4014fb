//! Pruning passes. Each drops only placements that are in no solution, so no pass changes a count.

use pipsmith_puzzles::named_enum;
use pipsmith_puzzles::pips::{Board, Clue, Domino, pieces};

use crate::pips::Matching;

named_enum! {
    /// A pruning pass. The passes run in this order.
    pub enum Pass {
        /// A region that totals 0 takes only blanks.
        Zero = "zero",
        /// A double does not lie inside an `unequal` region.
        Unequal = "unequal",
        /// Only a double lies inside an `equals` region.
        Equal = "equal",
        /// A face goes into an `equals` region only if the tray has enough to fill it.
        EnoughEqual = "enough-equal",
        /// The other dominoes must be able to make up the rest of an exact sum.
        SumBounds = "sum-bounds",
        /// The other dominoes must be able to make up the total that the exact sums leave to all other cells.
        Leftover = "leftover",
        /// The other dominoes must be able to satisfy a `less` or `greater` region.
        Inequalities = "inequalities",
        /// A domino does not cut off an odd number of cells.
        OddAreas = "odd-areas",
        /// A domino lies only on an edge that is in some tiling.
        Matching = "matching",
    }
}

/// A placement that may become an option: a domino, lower face first, and the indices of the cells of those
/// faces.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub domino: Domino,
    pub cells: [usize; 2],
}

/// What the passes need to know of a board.
pub(super) struct BoardSummary<'a> {
    pub board: &'a Board,
    pub region_of: Vec<usize>,
    /// Every face in the tray, in rising order.
    pub halves: Vec<u8>,
    /// The pips that the exact sums leave over.
    pub leftover: i32,
}

impl<'a> BoardSummary<'a> {
    pub fn new(board: &'a Board) -> Self {
        let mut halves: Vec<u8> = board.dominoes().iter().flat_map(|domino| [domino.0, domino.1]).collect();
        halves.sort_unstable();
        let exact = board
            .regions()
            .iter()
            .map(|region| if let Clue::Sum(total) = region.clue { total as i32 } else { 0 });
        let leftover = halves.iter().copied().map(i32::from).sum::<i32>() - exact.sum::<i32>();
        Self {
            board,
            region_of: board.cells().iter().filter_map(|&cell| board.region_of(cell)).collect(),
            halves,
            leftover,
        }
    }

    pub fn region_size(&self, region: usize) -> usize {
        self.board.regions()[region].cells.len()
    }

    fn clue_at(&self, cell: usize) -> Clue {
        self.board.regions()[self.region_of[cell]].clue
    }

    pub fn in_exact_sum(&self, cell: usize) -> bool {
        matches!(self.clue_at(cell), Clue::Sum(_))
    }

    /// Every placement that survives `passes`.
    pub fn candidates(&self, passes: &[Pass]) -> Vec<Candidate> {
        let mut kinds: Vec<Domino> = self.board.dominoes().iter().map(|domino| domino.sorted()).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let mut candidates = Vec::new();
        for (a, b) in self.board.edges() {
            for &domino in &kinds {
                candidates.push(Candidate { domino, cells: [a, b] });
                candidates.extend((domino.0 != domino.1).then_some(Candidate { domino, cells: [b, a] }));
            }
        }
        Pass::ALL
            .iter()
            .filter(|pass| passes.contains(pass))
            .for_each(|&pass| self.run(pass, &mut candidates));
        candidates
    }

    fn run(&self, pass: Pass, candidates: &mut Vec<Candidate>) {
        let halves =
            |candidate: &Candidate| candidate.cells.into_iter().zip([candidate.domino.0, candidate.domino.1]);
        let inside = |candidate: &Candidate, clue| {
            self.region_of[candidate.cells[0]] == self.region_of[candidate.cells[1]]
                && self.clue_at(candidate.cells[0]) == clue
        };
        match pass {
            Pass::Zero => candidates.retain(|candidate| {
                halves(candidate).all(|(cell, face)| {
                    face == 0 || !matches!(self.clue_at(cell), Clue::Sum(0) | Clue::Less(1))
                })
            }),
            Pass::Unequal => candidates.retain(|candidate| {
                !inside(candidate, Clue::Unequal) || candidate.domino.0 != candidate.domino.1
            }),
            Pass::Equal => candidates.retain(|candidate| {
                !inside(candidate, Clue::Equals) || candidate.domino.0 == candidate.domino.1
            }),
            Pass::EnoughEqual => candidates.retain(|candidate| {
                let supply = |face| self.halves.iter().filter(|&&half| half == face).count();
                halves(candidate).all(|(cell, face)| {
                    self.clue_at(cell) != Clue::Equals
                        || supply(face) >= self.region_size(self.region_of[cell])
                })
            }),
            Pass::SumBounds | Pass::Inequalities => {
                candidates.retain(|candidate| {
                    candidate.cells.into_iter().all(|cell| self.can_meet_clue(pass, candidate, cell))
                });
            }
            Pass::Leftover => self.keep_reaching_leftover(candidates),
            Pass::OddAreas => self.keep_leaving_even_pieces(candidates),
            Pass::Matching => self.keep_in_some_tiling(candidates),
        }
    }

    /// Whether the region of one of a candidate's cells can still reach its total. True of any type of clue that
    /// the pass does not look at.
    fn can_meet_clue(&self, pass: Pass, candidate: &Candidate, cell: usize) -> bool {
        let (low, high) = match (pass, self.clue_at(cell)) {
            (Pass::SumBounds, Clue::Sum(target)) => (target as i32, target as i32),
            (Pass::Inequalities, Clue::Less(target)) => (0, target as i32 - 1),
            (Pass::Inequalities, Clue::Greater(target)) => (target as i32 + 1, i32::MAX),
            _ => return true,
        };
        let region = self.region_of[cell];
        self.can_total(
            candidate,
            |other| self.region_of[other] == region,
            self.region_size(region),
            low,
            high,
        )
    }

    fn keep_reaching_leftover(&self, candidates: &mut Vec<Candidate>) {
        let is_outside_sums = |cell: usize| !self.in_exact_sum(cell);
        let size = (0..self.region_of.len()).filter(|&cell| is_outside_sums(cell)).count();
        candidates.retain(|candidate| {
            self.can_total(candidate, is_outside_sums, size, self.leftover, self.leftover)
        });
    }

    fn keep_leaving_even_pieces(&self, candidates: &mut Vec<Candidate>) {
        let edges = self.board.edges().map(<[usize; 2]>::from);
        let cutting: Vec<[usize; 2]> = edges.filter(|&edge| self.cuts_off_odd(edge)).collect();
        candidates.retain(|&Candidate { cells: [a, b], .. }| !cutting.contains(&[a.min(b), a.max(b)]));
    }

    fn keep_in_some_tiling(&self, candidates: &mut Vec<Candidate>) {
        let matching =
            Matching::new(self.region_of.len(), candidates.iter().map(|candidate| candidate.cells));
        let is_perfect = (0..self.region_of.len()).all(|cell| matching.mate(cell).is_some());
        let usable = matching.usable();
        candidates.retain(|candidate| is_perfect && usable(candidate.cells));
    }

    /// Whether a group of `size` cells can total from `low` to `high`, once the candidate is placed and the
    /// group's other cells get the lowest, or the highest, of the other halves.
    fn can_total(
        &self,
        candidate: &Candidate,
        in_group: impl Fn(usize) -> bool,
        size: usize,
        low: i32,
        high: i32,
    ) -> bool {
        let Candidate { domino, cells } = *candidate;
        let own = cells.into_iter().zip([domino.0, domino.1]).filter(|&(cell, _)| in_group(cell));
        let (placed, total) =
            own.fold((0, 0), |(placed, total), (_, face)| (placed + 1, total + i32::from(face)));
        let with_rest = |halves: &mut dyn Iterator<Item = &u8>| {
            let mut used = [Some(domino.0), Some(domino.1)];
            let others = halves
                .filter(|&&half| used.iter_mut().find_map(|own| own.take_if(|own| *own == half)).is_none());
            total + others.take(size - placed).copied().map(i32::from).sum::<i32>()
        };
        with_rest(&mut self.halves.iter()) <= high && with_rest(&mut self.halves.iter().rev()) >= low
    }

    fn cuts_off_odd(&self, edge: [usize; 2]) -> bool {
        let cells = self.board.cells().iter().enumerate().filter(|(index, _)| !edge.contains(index));
        let rest: Vec<_> = cells.map(|(_, &cell)| cell).collect();
        pieces(&rest, |a, b| a.touches(b)).iter().any(|piece| piece.len() % 2 == 1)
    }
}
