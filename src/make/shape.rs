//! The outline of a board, and its form in an option string.

use std::str::FromStr;

use pipsmith_generators::shapes::{self, Figure};
use pipsmith_puzzles::formats::parse_outline;

use crate::error::IntoError;
use crate::{Cell, Error};

/// The outline of a board. A shape parses from rows with `#` for a cell and `.` or a space for no cell, or from
/// the one-line form in a record's `options`, such as `<##./.##>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape(pub(super) shapes::Shape);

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

    /// The name of the option that requests this shape.
    pub(super) fn option(&self) -> &'static str {
        if matches!(self.0, shapes::Shape::Text(_)) { "text" } else { "shape" }
    }

    pub(super) fn drawn_cells(&self) -> Option<&[Cell]> {
        if let shapes::Shape::Drawn(cells) = &self.0 { Some(cells) } else { None }
    }

    /// The shape as a flag and its value.
    pub(super) fn option_string(&self) -> String {
        let value = match &self.0 {
            shapes::Shape::Named(figure) => figure.to_string(),
            shapes::Shape::Text(text) => text.to_string(),
            _ => rows_as_text(self.drawn_cells().unwrap_or_default()),
        };
        format!("--{} {value}", self.option())
    }

    /// Parses the value of `--shape` in an option string.
    pub(super) fn from_option_string(text: &str) -> Option<Self> {
        let Some(rows) = text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) else {
            return Self::named(text).ok();
        };
        let mut cells = Vec::new();
        for (row, marks) in (0..).zip(rows.split('/')) {
            let columns = (0..).zip(marks.chars()).filter(|&(_, mark)| mark == '#');
            cells.extend(columns.map(|(column, _)| Cell::new(row, column)));
        }
        Some(Self(shapes::Shape::Drawn(cells)))
    }
}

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
