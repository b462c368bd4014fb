//! Why a puzzle has no solution, as data.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Domino, Region};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A simple reason why a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Obstacle {
    /// Pipes: one network of n tiles with no loop has 2(n - 1) pipe ends, and the board has another number.
    Ends { ends: usize, tiles: usize },
    /// Pipes: however it is turned, the tile points at a border, a wall or a hole.
    Cramped { cell: Cell },
    /// Pipes: once its neighbours have their forced rotations, the tile cannot agree with them all.
    NoFit { cell: Cell },
    /// Pipes: forced pipes close a loop.
    Loop { cell: Cell },
    /// Pipes: forced pipes seal off a part of the board.
    Island { cell: Cell },
    /// Pips: these cells, no two of which touch, have too few neighbours to pair with.
    Untileable { cells: Vec<Cell>, neighbours: Vec<Cell> },
    /// Pips: the tray gives the region a total from `least` to `most`, and none of those meets its clue.
    OutOfReach { region: Region, least: u32, most: u32 },
    /// Pips: the exact sums ask for more pips than the tray holds or, if they cover the board, for fewer.
    Totals { asked: u32, held: u32 },
    /// Pips: after the forced steps, no domino can cover the cell.
    UncoveredCell { cell: Cell },
    /// Pips: after the forced steps, the domino is needed twice or has no place.
    UnplacedDomino { domino: Domino },
    /// Pips: after the forced steps, the region's clue cannot hold.
    BrokenClue { region: Region },
    /// Pips: after the forced steps, the tray has too few or too many of this face.
    FaceCount { face: u8 },
    /// Pips: after the forced steps, the cells outside the exact sums cannot hold the pips left for them.
    Leftover { total: i64 },
    /// Pips: after the forced steps, the remaining cells cannot be tiled.
    NoTiling,
}
