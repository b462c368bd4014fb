//! The clauses of a Pipes board, and the loop that adds a cut for each model that is not connected.
//!
//! Each edge has a variable for "a pipe crosses here", and each tile has a variable for each rotation. Every
//! model has the same number of pipes. If that is one less than the number of tiles, a connected model is a
//! tree; if it is not, no model is. So only connectivity is left to enforce.

use std::cell::RefCell;
use std::ops::ControlFlow;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use pipsmith_puzzles::pipes::{Board, Direction, Tile};
use pipsmith_puzzles::walk::flood;

use crate::{Effort, Meter, OutOfBudget};

/// A conflict, with the propagation that led to it, costs about as much as this many nodes.
const NODES_PER_CONFLICT: u64 = 20;

/// Charges the solver's work to a meter. The solver asks whether to stop before each decision.
struct MeterCallbacks(RefCell<Meter>);

impl Callbacks for MeterCallbacks {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            // The error can be ignored: if this charge fails, so does the next call of `stop`.
            let _ = self.0.get_mut().charge(NODES_PER_CONFLICT);
        }
    }

    fn stop(&self) -> bool {
        self.0.borrow_mut().charge(1).is_err()
    }
}

/// A side of a tile that faces another tile.
#[derive(Clone, Copy)]
struct Link {
    side: Direction,
    other: usize,
    piped: Lit,
}

pub(super) struct Formula<'a> {
    board: &'a Board,
    solver: Solver<MeterCallbacks>,
    links: Vec<Vec<Link>>,
}

impl<'a> Formula<'a> {
    pub fn new(board: &'a Board, meter: Meter) -> Self {
        let solver = Solver::new(SolverOpts::default(), MeterCallbacks(RefCell::new(meter)));
        Self { board, solver, links: vec![Vec::new(); board.tiles().len()] }
    }

    pub fn effort(&self) -> Effort {
        Effort { nodes: self.solver.cb().0.borrow().spent(), backtracks: self.solver.num_conflicts() }
    }

    fn charge(&self, nodes: usize) -> Result<(), OutOfBudget> {
        self.solver.cb().0.borrow_mut().charge(nodes as u64)
    }

    fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn require_one_of(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut literals.into_iter().collect());
    }

    /// The cells that are not holes.
    fn cells(&self) -> impl Iterator<Item = usize> + use<'a> {
        let tiles = self.board.tiles();
        (0..tiles.len()).filter(|&cell| tiles[cell] != Tile::HOLE)
    }

    /// Visits every solution until `visit` breaks.
    pub fn list_trees(
        &mut self,
        mut visit: impl FnMut(Vec<Tile>) -> ControlFlow<()>,
    ) -> Result<(), OutOfBudget> {
        let ends: usize = self.board.tiles().iter().map(|tile| tile.degree() as usize).sum();
        if ends != 2 * self.cells().count().saturating_sub(1) {
            return Ok(());
        }
        for cell in self.cells() {
            self.charge(4)?;
            self.add_edge_variables(cell);
            self.add_rotation_clauses(cell);
        }
        while let Some(model) = self.next_model()? {
            let networks = self.networks(&model);
            if networks.len() > 1 {
                networks.iter().for_each(|network| self.require_pipe_leaving(network));
                continue;
            }
            self.forbid(&model);
            if visit(model).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Adds a variable for each edge from a cell to a later cell. A pipe from a cell to itself, across a
    /// wrapped side of 1, would be a loop, and gets no variable.
    fn add_edge_variables(&mut self, cell: usize) {
        let layout = self.board.layout();
        for side in layout.polygon(cell).directions() {
            if let Some(other) = self.board.reach(cell, side).filter(|&other| other > cell) {
                let piped = self.variable();
                self.links[cell].push(Link { side, other, piped });
                self.links[other].push(Link { side: layout.lattice().opposite(side), other: cell, piped });
            }
        }
    }

    /// Adds the clauses of one tile: it has one of the rotations that point only at other tiles, and each
    /// rotation fixes all its edges.
    fn add_rotation_clauses(&mut self, cell: usize) {
        let links = self.links[cell].clone();
        let mut rotations: Vec<Tile> =
            self.board.layout().polygon(cell).rotations(self.board.tiles()[cell]).collect();
        rotations.sort();
        rotations.dedup();
        rotations.retain(|rotation| rotation.sides().all(|side| links.iter().any(|link| link.side == side)));
        let chosen: Vec<Lit> = rotations.iter().map(|_| self.variable()).collect();
        self.require_one_of(chosen.iter().copied());
        for link in links {
            for (holds, piped) in [(link.piped, true), (!link.piped, false)] {
                let agreeing =
                    || rotations.iter().zip(&chosen).filter(|(rotation, _)| rotation.has(link.side) == piped);
                for (_, &rotation) in agreeing() {
                    self.require_one_of([!rotation, holds]);
                }
                // This clause is implied by the others. Adding it saves the solver from having to learn it.
                self.require_one_of(agreeing().map(|(_, &rotation)| rotation).chain([!holds]));
            }
        }
    }

    /// The tiles of a model of the clauses so far, or `None` if there is no model.
    fn next_model(&mut self) -> Result<Option<Vec<Tile>>, OutOfBudget> {
        self.charge(1 + self.links.len() / 2)?;
        let outcome = self.solver.solve_limited(&[]);
        if outcome == lbool::FALSE {
            return Ok(None);
        }
        if outcome != lbool::TRUE {
            return Err(OutOfBudget);
        }
        let tile = |links: &Vec<Link>| {
            let piped = links.iter().filter(|link| self.solver.value_lit(link.piped) == lbool::TRUE);
            piped.fold(Tile::HOLE, |tile, link| tile.with(link.side))
        };
        Ok(Some(self.links.iter().map(tile).collect()))
    }

    /// The cells of each network in a model, sorted.
    fn networks(&self, model: &[Tile]) -> Vec<Vec<usize>> {
        let mut seen = vec![false; model.len()];
        let mut networks = Vec::new();
        for start in self.cells() {
            if std::mem::replace(&mut seen[start], true) {
                continue;
            }
            let mut network = flood(start, |cell, network| {
                let piped = self.links[cell].iter().filter(|link| model[cell].has(link.side));
                let joined = piped.map(|link| link.other);
                network.extend(joined.filter(|&other| !std::mem::replace(&mut seen[other], true)));
            });
            network.sort_unstable();
            networks.push(network);
        }
        networks
    }

    /// Adds a cut: in every solution, some pipe leaves any group of tiles that is not the whole board.
    fn require_pipe_leaving(&mut self, network: &[usize]) {
        let links = network.iter().flat_map(|&cell| &self.links[cell]);
        let leaving = links.filter(|link| network.binary_search(&link.other).is_err());
        self.require_one_of(leaving.map(|link| link.piped).collect::<Vec<_>>());
    }

    /// Adds a clause that blocks one model. Any other model has the same number of pipes, so it lacks one of
    /// this model's pipes.
    fn forbid(&mut self, model: &[Tile]) {
        let piped = |cell: usize| self.links[cell].iter().filter(move |link| model[cell].has(link.side));
        self.require_one_of(self.cells().flat_map(piped).map(|link| !link.piped).collect::<Vec<_>>());
    }
}
