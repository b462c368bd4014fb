//! The clauses of a Pips board.
//!
//! A cell has a variable for each face, two cells that touch have one for being paired, and a pair has one for each
//! kind of domino each way round. No variable names a particular domino, so equal dominoes and turned doubles add no
//! models: one model is exactly one solution.

use std::collections::{BTreeMap, BTreeSet};

use pipsmith_puzzles::pips::{Board, Clue, Domino, Placement, Region};

use super::cnf::{Cnf, Literal};
use super::running_total::{Term, counting, require_sum};
use crate::pips::in_tray_order;

/// The clauses for the leftover pips grow with the square of their cells, and with more cells they rule out little.
const MAX_LEFTOVER_CELLS: usize = 20;

/// A kind of domino on two cells, with the earlier cell first.
struct Laid {
    cells: [usize; 2],
    faces: [u8; 2],
    variable: Literal,
}

impl Laid {
    fn kind(&self) -> Domino {
        Domino(self.faces[0], self.faces[1]).sorted()
    }
}

pub(super) struct PipsVariables<'a> {
    board: &'a Board,
    /// For each cell, the variable of each face that the tray has.
    faces: Vec<BTreeMap<u8, Literal>>,
    laid: Vec<Laid>,
}

impl<'a> PipsVariables<'a> {
    pub fn encode(board: &'a Board, cnf: &mut Cnf) -> Self {
        let mut variables = Self { board, faces: Vec::new(), laid: Vec::new() };
        variables.add_faces(cnf);
        variables.add_pairs(cnf);
        variables.require_whole_tray(cnf);
        for (nth, region) in board.regions().iter().enumerate() {
            variables.require_clue(nth, region, cnf);
        }
        variables.add_implied_totals(cnf);
        variables
    }

    fn halves(&self) -> impl Iterator<Item = u8> + use<'a> {
        self.board.dominoes().iter().flat_map(|domino| [domino.0, domino.1])
    }

    fn add_faces(&mut self, cnf: &mut Cnf) {
        let in_tray = BTreeSet::from_iter(self.halves());
        for cell in self.board.cells() {
            let variable = |&face| (face, cnf.variable(format_args!("face_{}_{face}", cell.in_name())));
            let faces: BTreeMap<u8, Literal> = in_tray.iter().map(variable).collect();
            cnf.require_exactly_one(&Vec::from_iter(faces.values().copied()));
            self.faces.push(faces);
        }
    }

    /// Each cell is in one pair, a pair holds a domino, and a domino gives the cells its faces.
    fn add_pairs(&mut self, cnf: &mut Cnf) {
        let ways =
            BTreeSet::from_iter(self.board.dominoes().iter().flat_map(|&Domino(a, b)| [[a, b], [b, a]]));
        let mut pairs_at = vec![Vec::new(); self.faces.len()];
        let mut givers: BTreeMap<Literal, Vec<Literal>> =
            self.faces.iter().flat_map(BTreeMap::values).map(|&face| (face, Vec::new())).collect();
        for (first, second) in self.board.edges() {
            let cells = [first, second];
            let [a, b] = cells.map(|cell| self.board.cells()[cell].in_name());
            let pair = cnf.variable(format_args!("pair_{a}_{b}"));
            let mut on_pair = vec![-pair];
            for &faces in &ways {
                let variable = cnf.variable(format_args!("domino_{a}_{b}_{}_{}", faces[0], faces[1]));
                cnf.require_any([-variable, pair]);
                for face in [0, 1].map(|half| self.faces[cells[half]][&faces[half]]) {
                    cnf.require_any([-variable, face]);
                    givers.entry(face).or_default().push(variable);
                }
                on_pair.push(variable);
                self.laid.push(Laid { cells, faces, variable });
            }
            cnf.require_any(on_pair);
            cells.into_iter().for_each(|cell| pairs_at[cell].push(pair));
        }
        pairs_at.iter().for_each(|pairs| cnf.require_exactly_one(pairs));
        givers.into_iter().for_each(|(face, dominoes)| cnf.require_any(dominoes.into_iter().chain([-face])));
    }

    /// Each kind of domino is laid as often as the tray has it.
    fn require_whole_tray(&self, cnf: &mut Cnf) {
        let kinds = || self.board.dominoes().iter().map(|domino| domino.sorted());
        for kind in BTreeSet::from_iter(kinds()) {
            let copies = kinds().filter(|&other| other == kind).count() as u32;
            let laid = || self.laid.iter().filter(|laid| laid.kind() == kind).map(|laid| laid.variable);
            cnf.require_any(laid());
            let name = format!("kind{}{}", kind.0, kind.1);
            require_sum(cnf, &name, &Vec::from_iter(laid().map(counting)), |count| count == copies);
        }
    }

    fn pips_on(&self, cell: usize) -> Term {
        self.faces[cell].iter().map(|(&face, &variable)| (variable, face.into())).collect()
    }

    fn require_clue(&self, nth: usize, region: &Region, cnf: &mut Cnf) {
        let cells: Vec<usize> = region.cells.iter().filter_map(|&cell| self.board.index(cell)).collect();
        let showing = |face| Vec::from_iter(cells.iter().map(|&cell| self.faces[cell][face]));
        let mut require_total = |is_allowed: &dyn Fn(u32) -> bool| {
            let terms = Vec::from_iter(cells.iter().map(|&cell| self.pips_on(cell)));
            require_sum(cnf, &format!("region{nth}"), &terms, is_allowed);
        };
        match region.clue {
            Clue::Empty => {}
            Clue::Sum(target) => require_total(&|total| total == target),
            Clue::Less(target) => require_total(&|total| total < target),
            Clue::Greater(target) => require_total(&|total| total > target),
            Clue::Unequal => self.faces[0].keys().for_each(|face| cnf.require_at_most_one(&showing(face))),
            Clue::Equals => {
                for showing in self.faces[0].keys().map(showing) {
                    for pair in showing.windows(2) {
                        cnf.require_any([-pair[0], pair[1]]);
                        cnf.require_any([pair[0], -pair[1]]);
                    }
                }
            }
        }
    }

    /// Two counts that follow from the rest, but that a SAT solver would take very long to learn: how many cells show
    /// each face, and how many pips are left for the cells outside the exact sums.
    fn add_implied_totals(&self, cnf: &mut Cnf) {
        for face in self.faces[0].keys() {
            let halves = self.halves().filter(|half| half == face).count() as u32;
            let terms = Vec::from_iter(self.faces.iter().map(|faces| counting(faces[face])));
            require_sum(cnf, &format!("face{face}"), &terms, |count| count == halves);
        }
        let mut in_sums = 0;
        let mut others = Vec::new();
        for region in self.board.regions() {
            match region.clue {
                Clue::Sum(target) => in_sums += target,
                _ => others.extend(
                    region.cells.iter().filter_map(|&cell| Some(self.pips_on(self.board.index(cell)?))),
                ),
            }
        }
        if in_sums > 0 && others.len() <= MAX_LEFTOVER_CELLS {
            let in_tray: u32 = self.halves().map(u32::from).sum();
            require_sum(cnf, "leftover", &others, |total| total + in_sums == in_tray);
        }
    }

    /// A kind with its lower face first, and where that lies.
    fn placement(&self, laid: &Laid) -> (Domino, Placement) {
        let [a, b] = laid.cells.map(|cell| self.board.cells()[cell]);
        (laid.kind(), if laid.faces[0] <= laid.faces[1] { Placement(a, b) } else { Placement(b, a) })
    }

    /// The solution of a model.
    pub fn read(&self, holds: impl Fn(Literal) -> bool) -> Vec<Placement> {
        let laid = self.laid.iter().filter(|laid| holds(laid.variable));
        in_tray_order(self.board, laid.map(|laid| self.placement(laid)).collect())
    }

    /// The clause that only this solution breaks: any other lacks one of its dominoes.
    pub fn blocking_clause(&self, solution: &[Placement]) -> Vec<Literal> {
        let faces = self.board.faces(solution);
        let is_in_solution = |laid: &&Laid| {
            let [a, b] = laid.cells.map(|cell| self.board.cells()[cell]);
            let is_paired = solution.contains(&Placement(a, b)) || solution.contains(&Placement(b, a));
            is_paired && laid.cells.map(|cell| faces[cell]) == laid.faces
        };
        self.laid.iter().filter(is_in_solution).map(|laid| -laid.variable).collect()
    }
}
