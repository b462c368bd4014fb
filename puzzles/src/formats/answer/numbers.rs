//! An answer to Pips as a grid with the number on each cell.

use super::Unreadable;
use super::reply::{Line, last_grid, wrong_height};
use crate::formats::pattern;
use crate::formats::pipes_art::is_box_drawing;
use crate::pips::Board;
use crate::{Cell, counted};

/// What a list or a table puts around its numbers.
const PUNCTUATION: &str = "|,\"'`[]()&";

/// One place in a written row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Face(u8),
    /// A cell with no number yet.
    Unsettled,
    /// That, or a place off the board.
    Blank,
}

impl Mark {
    fn of(symbol: char) -> Option<Self> {
        match symbol {
            '0'..='9' => Some(Self::Face(symbol as u8 - b'0')),
            '?' => Some(Self::Unsettled),
            _ => "._-–*·xX#".contains(symbol).then_some(Self::Blank),
        }
    }

    fn face(self) -> Option<u8> {
        if let Self::Face(face) = self { Some(face) } else { None }
    }
}

type Row = Vec<Mark>;
type Faces = Vec<Option<u8>>;

/// The face on each of the board's cells; `None` if the text has nothing like a grid.
pub(super) fn read(text: &str, board: &Board) -> Option<Result<Faces, Unreadable>> {
    // `1. 4` may be three places, so it is an item of a numbered list only if that fails.
    let as_list = || read_grid(&pattern!(r"(?m)^[ \t]*[0-9]+[.)] +").replace_all(text, ""), board)?.ok();
    Some(read_grid(text, board)?.or_else(|misfit| as_list().ok_or(misfit)))
}

fn read_grid(text: &str, board: &Board) -> Option<Result<Faces, Unreadable>> {
    let board_rows: Vec<&[Cell]> = board.cells().chunk_by(|a, b| a.row == b.row).collect();
    let height = board.extent().0 as usize;
    // A row of the board with no cell may be written or left out.
    let is_whole = |rows: &[Row]| {
        let filled = rows.iter().filter(|row| row.iter().any(|&mark| mark != Mark::Blank));
        rows.len() >= height || filled.count() >= board_rows.len()
    };
    let rows = last_grid(text.lines().map(classify), is_whole);
    if rows.iter().flatten().all(|&mark| mark == Mark::Blank) {
        return None;
    }
    let as_written = fit(&rows, &board_rows);
    Some(as_written.or_else(|misfit| {
        without_numbering(&rows).and_then(|rows| fit(&rows, &board_rows).ok()).ok_or(misfit)
    }))
}

fn classify(line: &str) -> Line<Row> {
    if line.contains(is_box_drawing) && line.chars().all(|symbol| is_box_drawing(symbol) || symbol == ' ') {
        return Line::Border;
    }
    // `[6|3]` is a domino from the tray, and `(0,1)-(0,2)` a pair of cells.
    if pattern!(r"\[[0-9]\|[0-9]\]|\([0-9]+, ?[0-9]+\).*\([0-9]+, ?[0-9]+\)").is_match(line) {
        return Line::Words;
    }
    Line::of(line, parse_row)
}

fn parse_row(line: &str) -> Option<Row> {
    // A dash between two numbers shows them to be one domino, and stars around one make it bold.
    let line = pattern!(r"\b([0-9])-([0-9])\b|\*\*([0-9])\*\*").replace_all(line, "$1 $2 $3");
    let line = pattern!(r"null|None|-1\b").replace_all(&line, ".");
    let mut row = Vec::new();
    let in_table = line.trim().strip_prefix('|').map(|cells| cells.strip_suffix('|').unwrap_or(cells));
    for part in in_table.unwrap_or(&line).split('|') {
        let is_spacing =
            |symbol: char| symbol.is_whitespace() || is_box_drawing(symbol) || PUNCTUATION.contains(symbol);
        let marks =
            part.chars().filter(|&symbol| !is_spacing(symbol)).map(Mark::of).collect::<Option<Row>>()?;
        row.extend(if marks.is_empty() && in_table.is_some() { vec![Mark::Blank] } else { marks });
    }
    (!row.is_empty()).then_some(row)
}

/// The rows without the numbers of the columns above them, and of the rows before them.
fn without_numbering(rows: &[Row]) -> Option<Vec<Row>> {
    let counts_up = |marks: &[Mark]| {
        (0..=1).any(|first| {
            marks.len() > 1 && marks.iter().zip(first..=9).all(|(&mark, n)| mark == Mark::Face(n))
        })
    };
    let (header, body) = rows.split_first()?;
    let body = if counts_up(header.strip_prefix(&[Mark::Blank]).unwrap_or(header)) { body } else { rows };
    let labels: Row = body.iter().map(|row| row[0]).collect();
    Some(body.iter().map(|row| row[usize::from(counts_up(&labels))..].to_vec()).collect())
}

fn fit(rows: &[Row], board_rows: &[&[Cell]]) -> Result<Faces, Unreadable> {
    let height = board_rows.last().map_or(0, |cells| cells[0].row as usize + 1);
    let kept = without_gaps(rows, board_rows, height).ok_or_else(|| wrong_height(rows.len(), height))?;
    let left = board_rows.iter().map(|cells| cells[0].column).min().unwrap_or(0);
    let mut faces = Vec::new();
    for (row, cells) in kept.into_iter().zip(board_rows) {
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

/// One written row for each row that has cells. The others may be left out, or be blank.
fn without_gaps<'a>(rows: &'a [Row], board_rows: &[&[Cell]], height: usize) -> Option<Vec<&'a Row>> {
    if rows.len() == board_rows.len() {
        return Some(rows.iter().collect());
    }
    let mut kept = Vec::new();
    for (number, row) in (height.checked_sub(rows.len())?..).zip(rows) {
        if board_rows.iter().any(|cells| cells[0].row as usize == number) {
            kept.push(row);
        } else if row.iter().any(|&mark| mark != Mark::Blank) {
            return None;
        }
    }
    (kept.len() == board_rows.len()).then_some(kept)
}

/// The faces of a row that has a place for each column from `left`, and no number off the board.
fn in_columns(row: &Row, cells: &[Cell], left: u32) -> Option<Faces> {
    let at = |cell: &Cell| row.get((cell.column - left) as usize).map(|mark| mark.face());
    let faces: Faces = cells.iter().map(at).collect::<Option<_>>()?;
    (faces.iter().flatten().count() == row.iter().filter_map(|mark| mark.face()).count()).then_some(faces)
}

/// The faces of a row that leaves out the places off the board.
fn in_order(row: &Row, cells: &[Cell]) -> Option<Faces> {
    let fits = row.len() == cells.len() && !row.contains(&Mark::Blank);
    fits.then(|| row.iter().map(|mark| mark.face()).collect())
}
