//! Reads a Pipes board listed as rows of tile numbers, as we write the lattices that characters cannot draw.

use super::error::quote;
use super::lines::{Line, Lines};
use super::{ReadError, ReadProblem, pattern};
use crate::counted;
use crate::pipes::{Board, Layout, Tile};

/// What follows the label of a line such as `row 2: 12 . 130`.
fn numbers(text: &str) -> Option<&str> {
    pattern!(r"(?i)^\s*row\s+[0-9]+\s*:").find(text).map(|label| &text[label.end()..])
}

/// Whether a line is a row of a listing. Words after the label make it a title.
pub(super) fn is_row(text: &str) -> bool {
    numbers(text).is_some_and(|rest| {
        let is_tile = |word: &str| word == "." || word.bytes().all(|byte| byte.is_ascii_digit());
        2 * rest.split_whitespace().filter(|word| is_tile(word)).count() > rest.split_whitespace().count()
    })
}

pub(super) fn is_next(lines: &mut Lines) -> bool {
    lines.peek(0).is_some_and(|line| is_row(&line.text))
}

/// Takes every row that comes next, so that no leftover row is read as another puzzle.
pub(super) fn read(lines: &mut Lines, layout: Layout) -> Result<Board, ReadError> {
    lines.skip_while(|line| line.trimmed().starts_with('#'));
    let start = lines.peek(0).map_or(0, |line| line.number);
    let rows = lines.take_while(usize::MAX, |line| numbers(&line.text).is_some());
    if rows.len() != layout.rows() as usize {
        let message = format!(
            "a {layout} board is listed in {} such as \"row 0: 12 . 3\", but here are {}",
            counted(layout.rows() as usize, "line"),
            rows.len()
        );
        return Err(ReadProblem::Syntax(message).at(start));
    }
    let tiles: Vec<Vec<Tile>> = rows.iter().map(|row| parse_row(row, layout)).collect::<Result<_, _>>()?;
    Board::new(layout, tiles.concat()).map_err(|error| ReadProblem::from(error).at(start))
}

fn parse_row(row: &Line, layout: Layout) -> Result<Vec<Tile>, ReadError> {
    let tile = |word: &str| match word {
        "." | "·" => Ok(Tile::HOLE),
        _ => word
            .parse()
            .map(Tile::new)
            .map_err(|_| row.syntax(format!("{} is not a tile number", quote(word)))),
    };
    let words = numbers(&row.text).unwrap_or_default().split_whitespace();
    let tiles: Vec<Tile> = words.map(tile).collect::<Result<_, _>>()?;
    if tiles.len() == layout.columns() as usize {
        return Ok(tiles);
    }
    Err(row.syntax(format!(
        "this row has {}, but those of a {layout} board have {}; write a hole as .",
        counted(tiles.len(), "tile"),
        layout.columns()
    )))
}
