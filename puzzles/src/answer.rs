//! What a player has done so far.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::pipes::Tile;
use crate::pips::{Board, Placement};
use crate::{Cell, Puzzle};

/// A player's answer as it was given, which may be unfinished, wrong or unreadable.
///
/// An answer is made from tiles, placements or text, or deserialised from any JSON value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(
    description = "Text, such as a grid or a reply, or a list like a record's `solution` with null for what is not settled."
)]
pub struct Answer(pub(crate) Form);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub(crate) enum Form {
    Tiles(Vec<Option<Tile>>),
    Dominoes(Vec<Option<Placement>>),
    Text(String),
    #[schemars(skip)]
    Other(serde_json::Value),
    /// Text in which only an `<answer>` block counts. No JSON deserialises to this variant, since `Other` matches
    /// first.
    #[schemars(skip)]
    StrictText(String),
}

/// An answer that has been read against its board. `None` stands for what is not settled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Position {
    /// Each tile's rotation, row by row.
    Tiles(Vec<Option<Tile>>),
    /// Each domino's placement, in tray order.
    Dominoes(Vec<Option<Placement>>),
    /// The number on each cell, in row order.
    Faces(Vec<Option<u8>>),
}

impl Answer {
    /// The answer that reads back as `position`.
    pub fn from_position(position: &Position, puzzle: &Puzzle) -> Self {
        Self(match (position, puzzle) {
            (Position::Tiles(tiles), _) => Form::Tiles(tiles.clone()),
            (Position::Dominoes(places), _) => Form::Dominoes(places.clone()),
            (Position::Faces(faces), Puzzle::Pips(board, _)) => Form::Text(grid_of(faces, board)),
            (Position::Faces(_), Puzzle::Pipes(..)) => Form::Text(String::new()),
        })
    }

    /// Whether the answer is text, such as a reply to a prompt.
    pub fn is_text(&self) -> bool {
        matches!(self.0, Form::Text(_) | Form::StrictText(_))
    }

    /// Marks the answer to be read strictly: in text, only the last `<answer>` block counts.
    #[must_use]
    pub fn strict(self) -> Self {
        match self.0 {
            Form::Text(text) => Self(Form::StrictText(text)),
            _ => self,
        }
    }

    /// Whether the answer is an empty list, null, or only white space.
    pub fn is_blank(&self) -> bool {
        match &self.0 {
            Form::Tiles(tiles) => tiles.is_empty(),
            Form::Dominoes(places) => places.is_empty(),
            Form::Text(text) | Form::StrictText(text) => matches!(text.trim(), "" | "[]" | "null"),
            Form::Other(value) => value.is_null(),
        }
    }
}

/// Draws every row and column from 0, with `?` on a cell that has no number, and `.` off the board.
fn grid_of(faces: &[Option<u8>], board: &Board) -> String {
    let (rows, columns) = board.extent();
    let mark = |cell: Cell| match board.index(cell).map(|cell| faces.get(cell).copied().flatten()) {
        Some(Some(face)) => face.to_string(),
        Some(None) => "?".to_owned(),
        None => ".".to_owned(),
    };
    let row = |row| (0..columns).map(|column| mark(Cell::new(row, column))).collect::<Vec<_>>().join(" ");
    (0..rows).map(row).collect::<Vec<_>>().join("\n")
}

impl From<&str> for Answer {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for Answer {
    fn from(text: String) -> Self {
        Self(Form::Text(text))
    }
}

impl From<Vec<Option<Tile>>> for Answer {
    fn from(tiles: Vec<Option<Tile>>) -> Self {
        Self(Form::Tiles(tiles))
    }
}

impl From<Vec<Option<Placement>>> for Answer {
    fn from(places: Vec<Option<Placement>>) -> Self {
        Self(Form::Dominoes(places))
    }
}
