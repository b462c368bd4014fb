//! A game in progress. It goes by the rules alone, and never looks at a solution.

mod loops;
mod pipes;
mod pips;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::pipes::PipesGame;
use self::pips::PipsGame;
use crate::pipes::Tile;
use crate::pips::{Placement, RegionStatus};
use crate::{Cell, Entry, Position, Puzzle};

/// One move of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Move {
    /// Pipes: turns the tile on a cell until it has this rotation.
    #[allow(missing_docs)]
    Turn { cell: Cell, tile: Tile },
    /// Pips: lays the domino with this index in the tray, its first face on the first cell. With no cells, takes
    /// that domino back.
    #[allow(missing_docs)]
    Place {
        domino: usize,
        #[serde(deserialize_with = "Option::deserialize")]
        cells: Option<Placement>,
    },
}

/// How one region of a Pips game stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RegionState {
    /// The region's cells.
    pub cells: Vec<Cell>,
    /// Whether the region's clue holds.
    pub status: RegionStatus,
    /// The pips that are on the region so far.
    pub total: u32,
}

/// Why a move cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum IllegalMove {
    #[error("this move is for the other kind of puzzle")]
    OtherKind,
    #[error("there is no tile at {0}")]
    NoTile(Cell),
    #[error("{1} is not a rotation of the tile at {0}")]
    NotARotation(Cell, u8),
    #[error("there is no domino {0}; dominoes count from 0")]
    NoDomino(usize),
    #[error("domino {0} is laid already; take it back first")]
    AlreadyLaid(usize),
    #[error("domino {0} is in the tray")]
    NotLaid(usize),
    #[error("no domino can lie on {} and {}", .0.0, .0.1)]
    NoRoom(Placement),
    #[error("{0} is covered already")]
    Covered(Cell),
}

#[derive(Clone, Debug)]
enum State {
    Pipes(PipesGame),
    Pips(PipsGame),
}

/// A board with the moves that have been made on it.
#[derive(Clone, Debug)]
pub struct Game {
    state: State,
    /// Each move so far, with the move that undoes it.
    history: Vec<[Move; 2]>,
}

impl Game {
    /// Starts with the tiles as they are shown, or with every domino in the tray.
    pub fn new(entry: &Entry) -> Self {
        let state = match &entry.puzzle {
            Puzzle::Pipes(board, _) => State::Pipes(PipesGame::new(board, entry.flow_source())),
            Puzzle::Pips(board, _) => State::Pips(PipsGame::new(board)),
        };
        Self { state, history: Vec::new() }
    }

    /// Every move that changes the position, each once.
    pub fn moves(&self) -> Vec<Move> {
        match &self.state {
            State::Pipes(game) => game.moves(),
            State::Pips(game) => game.moves(),
        }
    }

    /// Makes a move, or else changes nothing.
    pub fn apply(&mut self, next: Move) -> Result<(), IllegalMove> {
        let inverse = self.change(next)?;
        self.history.push([next, inverse]);
        Ok(())
    }

    /// Takes back the latest move, and returns it. `None` at the start.
    pub fn undo(&mut self) -> Option<Move> {
        let [latest, inverse] = self.history.pop()?;
        self.change(inverse).ok().map(|_| latest)
    }

    /// Makes a move, and returns the move that undoes it.
    fn change(&mut self, next: Move) -> Result<Move, IllegalMove> {
        match (&mut self.state, next) {
            (State::Pipes(game), Move::Turn { cell, tile }) => {
                Ok(Move::Turn { cell, tile: game.turn(cell, tile)? })
            }
            (State::Pips(game), Move::Place { domino, cells }) => {
                Ok(Move::Place { domino, cells: game.place(domino, cells)? })
            }
            _ => Err(IllegalMove::OtherKind),
        }
    }

    /// Every tile as it lies, or the placement of each domino.
    pub fn position(&self) -> Position {
        match &self.state {
            State::Pipes(game) => Position::Tiles(game.tiles().iter().copied().map(Some).collect()),
            State::Pips(game) => Position::Dominoes(game.placements().to_vec()),
        }
    }

    /// Whether the position is a solution.
    pub fn is_won(&self) -> bool {
        match &self.state {
            State::Pipes(game) => game.is_won(),
            State::Pips(game) => game.is_won(),
        }
    }

    /// The tiles that are joined to the source, the nearest first.
    pub fn flow(&self) -> Vec<Cell> {
        if let State::Pipes(game) = &self.state { game.flow() } else { Vec::new() }
    }

    /// The tiles that lie on a loop, in row order.
    pub fn loops(&self) -> Vec<Cell> {
        if let State::Pipes(game) = &self.state { game.loops() } else { Vec::new() }
    }

    /// How each region stands, in the order of the board's regions.
    pub fn regions(&self) -> Vec<RegionState> {
        if let State::Pips(game) = &self.state { game.regions() } else { Vec::new() }
    }
}
