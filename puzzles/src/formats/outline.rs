use super::{Problem, pattern};
use crate::Cell;
use crate::pips::{BoardError, MAX_EXTENT, Symmetry};

/// Reads a typed shape: a space, `.`, `·` or `_` is off the board, and any other character is a cell.
///
/// The first line is passed over if it reads as a title: it has letters, and none of the marks
/// that the rest is drawn with. A shape typed with a space after every character, or with a blank line
/// after every row, is closed up.
pub fn parse_outline(text: &str) -> Result<Vec<Cell>, Problem> {
    let is_cell = |symbol: char| !symbol.is_whitespace() && !".·_".contains(symbol);
    let is_blank = |row: &&str| row.trim().is_empty();
    let mut rows: Vec<&str> = pattern!(r"\r*\n|\r").split(text).skip_while(is_blank).collect();
    if let [first, rest @ ..] = &rows[..] {
        let mut letters: Vec<char> = first.chars().filter(|c| c.is_alphabetic()).take(200).collect();
        letters.dedup();
        let foreign = letters.iter().filter(|&&letter| !rest.iter().any(|row| row.contains(letter))).count();
        if !rest.is_empty() && foreign >= 3 {
            rows.remove(0);
        }
    }
    if rows.windows(2).all(|pair| pair.iter().any(is_blank)) {
        rows.retain(|row| !is_blank(row));
    }
    let mut cells = Vec::new();
    for (row, line) in rows.iter().enumerate() {
        for (column, _) in line.chars().enumerate().filter(|&(_, symbol)| is_cell(symbol)) {
            let cell = Cell::new(row as u32, column as u32);
            if cell.row.max(cell.column) >= MAX_EXTENT {
                return Err(BoardError::Extent(cell).into());
            }
            cells.push(cell);
        }
    }
    let first =
        cells.first().ok_or_else(|| Problem::Syntax("the shape has no cells; draw them with #".into()))?;
    let gaps =
        |row: &&str| row.chars().skip(1 - first.column as usize % 2).step_by(2).all(char::is_whitespace);
    let spaced = rows.iter().all(gaps);
    cells.iter_mut().for_each(|cell| cell.column >>= u32::from(spaced));
    Ok(cells.iter().copied().map(Symmetry::IDENTITY.on(&cells)).collect())
}
