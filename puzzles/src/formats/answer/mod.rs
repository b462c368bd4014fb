//! Reads an answer against its board.
//!
//! A list in the form of a solution is taken as it is. Text is read in two steps: [`reply`] finds the part that
//! may hold the answer, and [`scan`] finds the last candidate answer in that part. If that candidate does not fit
//! the board, the answer is unreadable. An earlier candidate is never used instead, since it may be a draft.

mod file;
mod grid;
mod list;
mod pipes_rows;
mod pips_rows;
mod reply;
mod scan;

use serde_json::Value;

use super::ReadProblem;
use crate::answer::Form;
use crate::pipes::{self, Tile};
use crate::pips::{self, Placement};
use crate::{Answer, Cell, Position, Puzzle, counted};

/// Why an answer cannot be read against its board.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Unreadable {
    #[error("the answer is empty")]
    Empty,
    #[error("the reply has no <answer> block")]
    NoAnswerBlock,
    #[error("the reply ends within its {0}, before any answer")]
    EndsWithin(String),
    #[error("the reply has no answer outside its {0}; only an <answer> tag marks one")]
    OnlyWithin(String),
    #[error("the answer holds no drawn board, and no list of tile numbers such as [6, null, 1]")]
    NoTiles,
    #[error("the answer holds no grid of numbers, and no JSON list with two cells or null for each domino")]
    NoDominoes,
    #[error("the reply announces an answer, but what follows is cut short or in no known form")]
    NotAsAnnounced,
    #[error("the last list in the answer is cut short, or is not JSON")]
    BrokenList,
    #[error("the answer has {}, but the board has {board}", counted(.given, "tile"))]
    TileCount { given: usize, board: usize },
    #[error("cell {0} holds no tile of this grid")]
    NoSuchTile(Cell),
    #[error("the answer lists {}, but the tray has {tray}; write null for one that is not laid", counted(.given, "domino"))]
    DominoCount { given: usize, tray: usize },
    #[error("the answer has {}, but the board has {board}", counted(.given, "row"))]
    RowCount { given: usize, board: usize },
    #[error("row {row} of the answer does not fit the board, which has {} there", counted(.cells, "cell"))]
    RowLength { row: usize, cells: usize },
    #[error(
        "it is unclear in which column the rows start; write ? for a cell with no number, and . for no cell"
    )]
    UnclearOffset,
    #[error("the answer is for another board")]
    OtherBoard,
    #[error("the last board in the answer cannot be read: {0}")]
    Broken(#[from] ReadProblem),
}

type Reading = Result<Position, Unreadable>;

/// The position that an answer states.
pub fn read_answer(answer: &Answer, puzzle: &Puzzle) -> Result<Position, Unreadable> {
    match (&answer.0, puzzle) {
        (Form::Tiles(tiles), _) if tiles.is_empty() => Err(Unreadable::Empty),
        (Form::Tiles(tiles), Puzzle::Pipes(board, _)) => tiles_position(board, tiles.clone()),
        (Form::Dominoes(places), Puzzle::Pips(board, _)) => dominoes_position(board, places.clone()),
        (Form::Text(text), _) => file::read(text, puzzle).unwrap_or_else(|| read_reply(text, puzzle)),
        (Form::StrictText(text), _) => {
            let block = reply::Reply::parse(text).block.ok_or(Unreadable::NoAnswerBlock)?;
            scan::last_answer(&block, puzzle).ok_or_else(|| nothing_found(&block, puzzle))?
        }
        (form, _) => read_value(&serde_json::to_value(form).unwrap_or_default(), puzzle),
    }
}

fn read_reply(text: &str, puzzle: &Puzzle) -> Reading {
    let reply = reply::Reply::parse(text);
    if let (None, Some(tag)) = (&reply.block, reply.unclosed) {
        return Err(Unreadable::EndsWithin(tag));
    }
    let skipped = reply.skipped.filter(|_| reply.block.is_none());
    let text = reply.block.unwrap_or(reply.outside);
    let missing = || skipped.map_or_else(|| nothing_found(&text, puzzle), Unreadable::OnlyWithin);
    scan::last_answer(&text, puzzle).ok_or_else(missing)?
}

fn read_value(value: &Value, puzzle: &Puzzle) -> Reading {
    match value {
        Value::Null => Err(Unreadable::Empty),
        Value::String(text) => read_reply(text, puzzle),
        Value::Array(_) => list::read(&value.to_string(), puzzle),
        other => Err(nothing_found(&other.to_string(), puzzle)),
    }
}

fn nothing_found(text: &str, puzzle: &Puzzle) -> Unreadable {
    match puzzle {
        _ if text.trim().is_empty() => Unreadable::Empty,
        Puzzle::Pipes(..) => Unreadable::NoTiles,
        Puzzle::Pips(..) => Unreadable::NoDominoes,
    }
}

fn tiles_position(board: &pipes::Board, tiles: Vec<Option<Tile>>) -> Reading {
    let layout = board.layout();
    if tiles.len() != layout.area() {
        return Err(Unreadable::TileCount { given: tiles.len(), board: layout.area() });
    }
    match layout.misfit(&tiles.iter().map(|tile| tile.unwrap_or_default()).collect::<Vec<_>>()) {
        Some(index) => Err(Unreadable::NoSuchTile(layout.cell(index))),
        None => Ok(Position::Tiles(tiles)),
    }
}

/// The tiles of a whole board that is given as the answer, such as a Net ID. Its wrapping and walls do not matter.
fn turned_board_position(board: &pipes::Board, turned: &pipes::Board) -> Reading {
    if board.layout().with_wrap(turned.layout().wraps()) != turned.layout() {
        return Err(Unreadable::OtherBoard);
    }
    tiles_position(board, turned.tiles().iter().copied().map(Some).collect())
}

fn dominoes_position(board: &pips::Board, places: Vec<Option<Placement>>) -> Reading {
    if places.len() != board.dominoes().len() {
        return Err(Unreadable::DominoCount { given: places.len(), tray: board.dominoes().len() });
    }
    Ok(Position::Dominoes(places))
}
