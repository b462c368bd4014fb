//! What a player has done so far.

use serde::{Deserialize, Serialize};

use crate::pipes::Tile;
use crate::pips::Placement;

/// A player's answer as it was given, which may be unfinished, wrong or no answer at all.
///
/// It is made from tiles, from placements or from text, or deserialised from any JSON value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Answer(pub(crate) Form);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Form {
    Tiles(Vec<Option<Tile>>),
    Dominoes(Vec<Option<Placement>>),
    Text(String),
    Other(serde_json::Value),
}

/// An answer that has been read against its board. `None` stands for what is not settled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Position {
    /// How each tile lies, row by row.
    Tiles(Vec<Option<Tile>>),
    /// Where each domino lies, in tray order.
    Dominoes(Vec<Option<Placement>>),
    /// The number on each cell, in row order.
    Faces(Vec<Option<u8>>),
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
