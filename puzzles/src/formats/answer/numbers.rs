//! An answer to Pips as a grid with the number on each cell.

use super::{Line, Unreadable, last_grid, without_label, wrong_height};
use crate::formats::pattern;
use crate::formats::pipes_art::is_box_drawing;
use crate::pips::Board;
use crate::{Cell, counted};

/// What stands for a cell with no number yet, or for a place off the board.
const BLANKS: &str = ".?_-–*·xX#";
/// What a list or a table puts around its numbers.
const PUNCTUATION: &str = "|,\"'`[]()";

/// The places of one written row, each with its number if it has one.
type Row = Vec<Option<u8>>;

/// The face on each of the board's cells.
pub(super) fn read(text: &str, board: &Board) -> Result<Vec<Option<u8>>, Unreadable> {
    let board_rows: Vec<&[Cell]> = board.cells().chunk_by(|a, b| a.row == b.row).collect();
    let mut rows = last_grid(text.lines().map(classify), board_rows.len());
    if rows.is_empty() {
        return Err(Unreadable("the answer holds no grid of numbers, and no list of placements".into()));
    }
    if rows.len() != board_rows.len() {
        let height = board.extent().0 as usize;
        rows = without_gaps(rows, &board_rows).map_err(|rows| wrong_height(rows, height))?;
    }
    let left = board.cells().iter().map(|cell| cell.column).min().unwrap_or(0);
    let mut faces = Vec::new();
    for (row, cells) in rows.iter().zip(board_rows) {
        let placed = in_columns(row, cells, 0).or_else(|| in_columns(row, cells, left));
        faces.extend(placed.or_else(|| in_order(row, cells)).ok_or_else(|| {
            Unreadable(format!(
                "row {} of the answer does not fit the board, which has {} there",
                cells[0].row,
                counted(cells.len(), "cell")
            ))
        })?);
    }
    Ok(faces)
}

fn classify(line: &str) -> Line<Row> {
    let bare = without_label(line);
    let is_border = |symbol: char| is_box_drawing(symbol) || "-+=|: ".contains(symbol);
    if line.trim().is_empty() {
        return Line::Blank;
    }
    if line.chars().all(is_border) && (line.contains(is_box_drawing) || pattern!("[-=]{3}").is_match(line)) {
        return Line::Border;
    }
    // `[6|3]` is a domino from the tray.
    if pattern!(r"\[[0-9]\|[0-9]\]").is_match(bare) {
        return Line::Words;
    }
    let bare = pattern!(r"null|None|-1\b").replace_all(&join_halves(bare), ".").into_owned();
    let is_spacing =
        |symbol: char| symbol.is_whitespace() || is_box_drawing(symbol) || PUNCTUATION.contains(symbol);
    let place = |symbol: char| match symbol.to_digit(10) {
        Some(face) => Some(Some(face as u8)),
        None => BLANKS.contains(symbol).then_some(None),
    };
    match bare.chars().filter(|&symbol| !is_spacing(symbol)).map(place).collect::<Option<Row>>() {
        Some(row) if !row.is_empty() => Line::Row(row),
        _ => Line::Words,
    }
}

/// Takes out the dash that shows two numbers to be one domino, as in `6-3 4`.
fn join_halves(line: &str) -> String {
    pattern!(r"\b([0-9])-([0-9])\b").replace_all(line, "$1 $2").into_owned()
}

/// Drops the written rows in which the board has no cell. Fails with the number of rows.
fn without_gaps(rows: Vec<Row>, board_rows: &[&[Cell]]) -> Result<Vec<Row>, usize> {
    let count = rows.len();
    let numbers: Vec<usize> = board_rows.iter().map(|cells| cells[0].row as usize).collect();
    let top = numbers.last().and_then(|last| (last + 1).checked_sub(count)).ok_or(count)?;
    let (kept, gaps): (Vec<_>, Vec<_>) = (top..).zip(rows).partition(|(number, _)| numbers.contains(number));
    if kept.len() == numbers.len() && gaps.iter().all(|(_, row)| row.iter().all(Option::is_none)) {
        Ok(kept.into_iter().map(|(_, row)| row).collect())
    } else {
        Err(count)
    }
}

/// The faces of a row that has a place for each column from `left`, and no number off the board.
fn in_columns(row: &Row, cells: &[Cell], left: u32) -> Option<Row> {
    let at = |cell: &Cell| row.get((cell.column - left) as usize).copied();
    let faces: Row = cells.iter().map(at).collect::<Option<_>>()?;
    (faces.iter().flatten().count() == row.iter().flatten().count()).then_some(faces)
}

/// The faces of a row that has a place for each cell, or a number for each.
fn in_order(row: &Row, cells: &[Cell]) -> Option<Row> {
    let numbers: Row = row.iter().copied().filter(Option::is_some).collect();
    [row.clone(), numbers].into_iter().find(|faces| faces.len() == cells.len())
}
