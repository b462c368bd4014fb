//! The outline of a board, as the options `shape` and `text` give it.

use std::fmt;
use std::str::FromStr;

use pipsmith_generators::GenerateError;
use pipsmith_generators::shapes::{self, Figure};
use pipsmith_puzzles::formats::parse_outline;
use pipsmith_puzzles::text_value;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::error::IntoError;
use crate::options::from_text_or_list;
use crate::{Cell, Error};

/// The words that a board is shaped as: the letters A to Z, digits, spaces, `-` and `+`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words(shapes::Text);

impl FromStr for Words {
    type Err = GenerateError;

    fn from_str(text: &str) -> Result<Self, GenerateError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

text_value!(Words, { "type": "string" });

/// The outline of a board. A shape parses from rows with `#` for a cell and `.` or a space for no cell, or from
/// the one-line form in a record's `options`, such as `<##./.##>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape(shapes::Shape);

impl Shape {
    /// The names of the figures that [`Shape::named`] knows.
    pub fn names() -> Vec<&'static str> {
        Figure::ALL.iter().map(|figure| figure.name()).collect()
    }

    /// A built-in figure such as `"heart"`, which scales to the size of the board.
    pub fn named(name: &str) -> Result<Self, Error> {
        let figure = name.parse().map_err(|why: String| Error::refused(why).with_option("shape"))?;
        Ok(Self(shapes::Shape::Named(figure)))
    }

    /// An outline in the shape of words, made of the letters A to Z, digits, `-` and `+`. For Pipes the letters
    /// are drawn as large as will fit, and joined.
    pub fn text(words: &str) -> Result<Self, Error> {
        let text = words.parse::<shapes::Text>().map_err(|error| error.into_error().with_option("text"))?;
        Ok(Self(shapes::Shape::Text(text)))
    }

    /// The values of the options `shape` and `text` that ask for this shape. Exactly one is set.
    pub(super) fn into_options(self) -> (Option<Self>, Option<Words>) {
        match self.0 {
            shapes::Shape::Text(text) => (None, Some(Words(text))),
            _ => (Some(self), None),
        }
    }

    /// Reads a figure's name, a drawing, or a list of the drawing's rows.
    fn deserialize_any_form<'de, D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let is_name = |text: &str| text.chars().all(|letter| letter.is_alphabetic() || letter == '-');
        match Value::deserialize(source)? {
            Value::String(name) if is_name(&name) => Self::named(&name).map_err(D::Error::custom),
            drawing => from_text_or_list(drawing, |rows: Vec<String>| rows.join("\n").parse())
                .map_err(D::Error::custom),
        }
    }
}

/// The outline that the options `shape` and `text` ask for, if any.
pub(super) fn outline(shape: Option<&Shape>, text: Option<&Words>) -> Result<Option<shapes::Shape>, Error> {
    match (shape, text) {
        (Some(_), Some(_)) => Err(Error::conflict("text", "shape", "give a shape or a text, not both")),
        (Some(shape), None) => Ok(Some(shape.0.clone())),
        (None, text) => Ok(text.map(|text| shapes::Shape::Text(text.0.clone()))),
    }
}

/// Displays a figure's name, the words, or a drawing on one line.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            shapes::Shape::Named(figure) => figure.fmt(f),
            shapes::Shape::Text(text) => text.fmt(f),
            shapes::Shape::Drawn(cells) => f.write_str(&rows_as_text(cells)),
        }
    }
}

text_value!(
    Shape,
    { "type": ["string", "array"], "items": { "type": "string" } },
    deserialize = Self::deserialize_any_form
);

/// Draws the cells on one line, with `/` between rows.
fn rows_as_text(cells: &[Cell]) -> String {
    let height = cells.iter().map(|cell| cell.row as usize + 1).max().unwrap_or(1);
    let mut rows = vec![vec!['.']; height];
    for cell in cells {
        let row = &mut rows[cell.row as usize];
        row.resize(row.len().max(cell.column as usize + 1), '.');
        row[cell.column as usize] = '#';
    }
    format!("<{}>", rows.iter().map(String::from_iter).collect::<Vec<_>>().join("/"))
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let one_line = text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
        let one_line = one_line.filter(|rows| rows.chars().all(|mark| "#./".contains(mark)));
        let cells = parse_outline(&one_line.map_or(text.to_owned(), |rows| rows.replace('/', "\n")));
        Ok(Self(shapes::Shape::Drawn(
            cells.map_err(|problem| Error::from_problem(&problem).with_option("shape"))?,
        )))
    }
}
