//! Why a puzzle has no solution, as data.

use std::fmt;

use pipsmith_puzzles::pips::{Domino, Region};
use pipsmith_puzzles::{Cell, counted};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::words::list;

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

fn describe_shortage(cells: &[Cell], neighbours: &[Cell]) -> String {
    match neighbours {
        [] => format!("{} has no neighbour", list(cells, "and")),
        _ => format!(
            "the {} cells {} can pair only with the {} at {}",
            cells.len(),
            list(cells, "and"),
            if neighbours.len() == 1 { "one".to_owned() } else { neighbours.len().to_string() },
            list(neighbours, "and")
        ),
    }
}

impl Obstacle {
    /// The reason in words. A region is named by its letter in `letters`, which has a cell for each letter, and
    /// otherwise by its clue and its first cell.
    pub fn describe(&self, letters: &[(String, Cell)]) -> String {
        let name = |region: &Region| region.name(letters);
        let forced = |conflict: String| format!("after the forced steps, {conflict}");
        match self {
            Self::Ends { ends, tiles } => format!(
                "the pipe ends do not add up: the board has {ends}, and one network of {} needs {}",
                counted(*tiles, "tile"),
                2 * tiles.saturating_sub(1)
            ),
            Self::Cramped { cell } => format!(
                "the tile at {cell} cannot fit: however it is turned, it points at a border, wall or hole"
            ),
            Self::NoFit { cell } => {
                format!("the tile at {cell} cannot fit with what its neighbours are forced to do")
            }
            Self::Loop { cell } => format!("the pipes are forced into a loop at {cell}"),
            Self::Island { cell } => format!("the pipes around {cell} are forced into an island"),
            Self::Untileable { cells, neighbours } => {
                format!("no dominoes can tile this shape: {}", describe_shortage(cells, neighbours))
            }
            Self::OutOfReach { region, least, most } => format!(
                "the total of {} is out of reach: the tray gives it from {least} to {most}",
                name(region)
            ),
            Self::Totals { asked, held } => format!(
                "the totals are out of reach: the exact sums ask for {asked} pips, and the tray has {held}"
            ),
            Self::UncoveredCell { cell } => forced(format!("no domino can cover {cell} without a clash")),
            Self::UnplacedDomino { domino } => {
                forced(format!("the {domino} is either needed twice or has nowhere to go"))
            }
            Self::BrokenClue { region } => forced(format!("{} cannot hold", name(region))),
            Self::FaceCount { face } => {
                forced(format!("the {face}s in the tray do not match the cells that can take them"))
            }
            Self::Leftover { total } => {
                forced(format!("the cells outside the exact sums cannot total {total}"))
            }
            Self::NoTiling => forced("the remaining cells cannot be tiled".to_owned()),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&[]))
    }
}
