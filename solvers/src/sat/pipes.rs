//! The clauses of a Pipes board.
//!
//! Each edge has a variable for "a pipe crosses here", and each tile has a variable for each rotation. Every
//! model has the same number of pipes. If that is one less than the number of tiles, a connected model is a
//! tree; if it is not, no model is. So only connectivity is left to enforce. The engine does that by adding the clauses of
//! `connectivity.rs` for each model that is not connected, and an export by the clauses of `depths.rs`.

use pipsmith_puzzles::pipes::{Board, Direction, Tile};
use smallvec::SmallVec;

use super::cnf::{Cnf, Literal};

/// A side of a tile that faces another tile.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub side: Direction,
    pub other: usize,
    pub piped: Literal,
}

type Links = SmallVec<[Link; 4]>;

pub(super) struct PipesVariables<'a> {
    pub board: &'a Board,
    pub links: Vec<Links>,
}

impl<'a> PipesVariables<'a> {
    /// Adds the clauses of every tile.
    pub fn encode(board: &'a Board, cnf: &mut Cnf) -> Self {
        let mut variables = Self { board, links: vec![Links::new(); board.tiles().len()] };
        if !board.has_pipes_for_one_tree() {
            cnf.require_any([]);
        }
        for cell in variables.cells() {
            variables.add_edge_variables(cell, cnf);
            variables.add_rotation_clauses(cell, cnf);
        }
        variables
    }

    /// The cells that are not holes.
    pub fn cells(&self) -> impl Iterator<Item = usize> + use<'a> {
        let tiles = self.board.tiles();
        (0..tiles.len()).filter(|&cell| tiles[cell] != Tile::HOLE)
    }

    /// Adds a variable for each edge from a cell to a later cell. A pipe from a cell to itself, across a
    /// wrapped side of 1, would be a loop, and gets no variable.
    fn add_edge_variables(&mut self, cell: usize, cnf: &mut Cnf) {
        let layout = self.board.layout();
        for side in layout.polygon(cell).directions() {
            if let Some(other) = self.board.reach(cell, side).filter(|&other| other > cell) {
                let piped =
                    cnf.variable(format_args!("pipe_{}_{}", layout.cell(cell).in_name(), 1 << side.index()));
                self.links[cell].push(Link { side, other, piped });
                self.links[other].push(Link { side: layout.lattice().opposite(side), other: cell, piped });
            }
        }
    }

    /// Adds the clauses of one tile: it has one of the rotations that point only at other tiles, and each
    /// rotation fixes all its edges.
    fn add_rotation_clauses(&self, cell: usize, cnf: &mut Cnf) {
        let name = self.board.layout().cell(cell).in_name();
        let rotations = self.board.fitting_rotations(cell);
        let variable = |tile: &Tile| cnf.variable(format_args!("tile_{name}_{}", tile.code()));
        let chosen: Vec<Literal> = rotations.iter().map(variable).collect();
        cnf.require_any(chosen.iter().copied());
        for link in &self.links[cell] {
            for (holds, piped) in [(link.piped, true), (-link.piped, false)] {
                let agreeing =
                    || rotations.iter().zip(&chosen).filter(|(rotation, _)| rotation.has(link.side) == piped);
                for (_, &rotation) in agreeing() {
                    cnf.require_any([-rotation, holds]);
                }
                // This clause is implied by the others. Adding it saves the solver from having to learn it.
                cnf.require_any(agreeing().map(|(_, &rotation)| rotation).chain([-holds]));
            }
        }
    }

    /// The tiles of a model.
    pub fn read(&self, holds: impl Fn(Literal) -> bool) -> Vec<Tile> {
        let tile = |links: &Links| {
            links.iter().filter(|link| holds(link.piped)).fold(Tile::HOLE, |tile, link| tile.with(link.side))
        };
        self.links.iter().map(tile).collect()
    }

    /// For each edge between two ends, its variable, and the cut around the two tiles. A pipe on that edge would leave
    /// the cut with no pipe. The board must have more than two tiles.
    pub fn edges_between_ends(&self) -> impl Iterator<Item = (Literal, Vec<Literal>)> {
        let is_end = |cell: usize| self.board.tiles()[cell].degree() == 1;
        self.cells().filter(move |&cell| is_end(cell)).flat_map(move |cell| {
            let to_later_ends =
                self.links[cell].iter().filter(move |link| link.other > cell && is_end(link.other));
            to_later_ends.map(move |link| {
                let pair = [cell, link.other];
                let leaving =
                    pair.iter().flat_map(|&end| &self.links[end]).filter(|link| !pair.contains(&link.other));
                (link.piped, leaving.map(|link| link.piped).collect())
            })
        })
    }

    /// The clause that only this solution breaks. Any other has as many pipes, so it lacks one of these.
    pub fn blocking_clause(&self, solution: &[Tile]) -> Vec<Literal> {
        let piped = |cell: usize| {
            self.links[cell].iter().filter(move |link| link.other > cell && solution[cell].has(link.side))
        };
        self.cells().flat_map(piped).map(|link| -link.piped).collect()
    }
}
