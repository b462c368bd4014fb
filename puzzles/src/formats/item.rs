//! The items and warnings that a reader yields.

use super::ReadProblem;
use crate::pipes::Tile;
use crate::pips::{Clue, pieces};
use crate::{Cell, Entry, Puzzle};

/// One thing found in the input. `line` counts from 1.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum ReadItem {
    /// A puzzle, with any warnings about it.
    Puzzle { line: usize, entry: Box<Entry>, warnings: Vec<Warning> },
    /// A place in a Times file that holds no puzzle.
    EmptySlot { line: usize, name: Option<String> },
    /// The text of a weighted exact cover problem, which runs to the end of the input.
    Cover { line: usize, text: String },
}

/// A problem in the input that did not stop the puzzle from being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    /// Some bytes were replaced.
    #[error("the text is not UTF-8, so some letters have become \u{fffd}; save the file as UTF-8")]
    NotUtf8,
    /// This field could not be read, and was left out. It is not part of the board.
    #[error("the {0} cannot be read, and is left out; a spreadsheet may have changed it")]
    Unreadable(&'static str),
    /// The board was edited after its record was written.
    #[error("the board no longer matches its id, so the stored level, score and seed are left out")]
    Stale,
    /// A region with this clue has these two cells in different pieces.
    #[error("the {0} region at {1} is in separate pieces, with another at {2}; it counts as one region")]
    SplitRegion(Clue, Cell, Cell),
    /// The `source` of a record is off the board, or a hole.
    #[error("the source is not the [row, column] of a tile, so the central tile is used")]
    NoSuchSource,
    /// The map or the tray of Pips text was edited, and the solution in its comments was not.
    #[error("the solution in the comments does not fit the map and the tray any more, and is left out")]
    OutdatedSolution,
    /// The date is kept as it was written.
    #[error("the date cannot be read, so the puzzle cannot go in a day; write it as 2027-01-31")]
    UnclearDate,
}

impl ReadItem {
    /// Applies the checks that hold for a puzzle in any format.
    pub(super) fn puzzle(line: usize, entry: Entry, mut warnings: Vec<Warning>) -> Result<Self, ReadProblem> {
        match &entry.puzzle {
            Puzzle::Pipes(board, _) if board.tiles().iter().all(|&tile| tile == Tile::HOLE) => {
                return Err(ReadProblem::Syntax("there is no tile on the board, only holes".into()));
            }
            Puzzle::Pipes(..) => {}
            Puzzle::Pips(board, _) => {
                for region in board.regions().iter().filter(|region| region.clue != Clue::Empty) {
                    if let [first, second, ..] = &pieces(&region.cells, Cell::touches)[..] {
                        warnings.push(Warning::SplitRegion(region.clue, first[0], second[0]));
                    }
                }
            }
        }
        Ok(Self::Puzzle { line, entry: Box::new(entry), warnings })
    }
}
