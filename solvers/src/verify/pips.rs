//! A Pips position as claims, one for each placed domino or for each face written on a cell.

use pipsmith_puzzles::pips::{Board, Clue, Flaw, Placement};
use pipsmith_puzzles::{Cell, Position};

use super::attempt::{Attempt, KnownSolutions};
use crate::pips::{self, Given};
use crate::{Budget, Options, Solutions, Verdict, Why};

/// A wrong answer is compared with up to this many solutions. If the puzzle has fewer, the faults that are
/// reported are the fewest possible.
const SOLUTIONS_COMPARED: usize = 64;

pub(crate) struct PipsAttempt<'a> {
    board: &'a Board,
    claims: Vec<Given>,
    has_dominoes: bool,
    flaw: Option<Flaw>,
}

impl<'a> PipsAttempt<'a> {
    /// A Pipes position is treated as having no domino placed.
    pub fn of(board: &'a Board, position: &Position) -> Self {
        match position {
            Position::Dominoes(places) => Self::of_dominoes(board, places),
            Position::Faces(faces) => Self::of_faces(board, faces),
            _ => Self::of_dominoes(board, &[]),
        }
    }

    pub fn of_dominoes(board: &'a Board, places: &[Option<Placement>]) -> Self {
        let placed = board.dominoes().iter().zip(places);
        let claims = placed.filter_map(|(&domino, &place)| Some(Given::Domino(domino, place?))).collect();
        Self { board, claims, has_dominoes: true, flaw: board.verify_placed(places.iter().copied()).err() }
    }

    pub fn of_faces(board: &'a Board, faces: &[Option<u8>]) -> Self {
        let written = board.cells().iter().zip(faces);
        let claims = written.filter_map(|(&cell, &face)| Some(Given::Face(cell, face?))).collect();
        Self { board, claims, has_dominoes: false, flaw: board.verify_faces(faces).err() }
    }

    /// The cells whose clue states their face.
    fn shown_cells(&self) -> impl Iterator<Item = Cell> {
        self.board.regions().iter().filter_map(|region| match (region.clue, &region.cells[..]) {
            (Clue::Sum(_) | Clue::Less(1), &[cell]) => Some(cell),
            _ => None,
        })
    }
}

impl Attempt for PipsAttempt<'_> {
    type Claim = Given;
    type Solution = Vec<Placement>;

    fn claims(&self) -> &[Given] {
        &self.claims
    }

    fn size(&self) -> usize {
        if self.has_dominoes { self.board.dominoes().len() } else { self.board.cells().len() }
    }

    fn is_shown(&self, claim: Given) -> bool {
        matches!(claim, Given::Face(cell, _) if self.shown_cells().any(|shown| shown == cell))
    }

    fn shown_count(&self) -> usize {
        if self.has_dominoes { 0 } else { self.shown_cells().count() }
    }

    fn cells(&self, claim: Given) -> Vec<Cell> {
        claim.cells()
    }

    fn flaw(&self) -> Option<Why> {
        self.flaw.clone().map(Why::PipsFlaw)
    }

    fn whole_is_solution(&self) -> bool {
        self.has_dominoes
    }

    fn solve_from_position(&self, claims: &[Given], budget: Budget) -> Solutions<Vec<Placement>> {
        pips::solve_from_position(self.board, claims.iter().copied(), budget)
    }

    fn agreement(&self, solution: &Vec<Placement>) -> Vec<bool> {
        let faces = self.board.faces(solution);
        let shows = |cell, face| self.board.index(cell).is_some_and(|index| faces[index] == face);
        // If two equal dominoes are on the same cells, only the first is right.
        let mut unclaimed = solution.clone();
        let mut holds = |claim: &Given| match *claim {
            Given::Face(cell, face) => shows(cell, face),
            Given::Domino(domino, Placement(first, second)) => {
                let is_here = |place: &mut Placement| {
                    [Placement(first, second), Placement(second, first)].contains(place)
                };
                shows(first, domino.0)
                    && shows(second, domino.1)
                    && unclaimed.extract_if(.., is_here).count() > 0
            }
        };
        self.claims.iter().map(&mut holds).collect()
    }

    fn known_solutions(&self, budget: Budget) -> KnownSolutions<Vec<Placement>> {
        let some = pips::solve(self.board, SOLUTIONS_COMPARED, &Options::default().with_budget(budget));
        let are_all = some.finished && some.found.len() < SOLUTIONS_COMPARED;
        KnownSolutions {
            unsolvable: some.verdict() == Verdict::None,
            ambiguous: are_all.then(Vec::new),
            effort: some.effort,
            solutions: some.found,
        }
    }

    /// The shared tray makes every part of the board depend on every other.
    fn dependent_cells(&self, _: Given, _: &[Cell]) -> Option<Vec<Cell>> {
        None
    }

    fn setup_cost(&self) -> u64 {
        self.board.dominoes().len() as u64
    }
}
