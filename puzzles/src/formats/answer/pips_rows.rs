//! The rows of an answer to Pips: the number on each cell.

use super::grid::RowFormat;
use super::{Reading, Unreadable};
use crate::formats::pattern;
use crate::formats::pipes_art::is_box_drawing;
use crate::pips::Board;
use crate::{Cell, Position};

/// What a list or a table puts around its numbers.
const PUNCTUATION: &str = "|,\"'`[]()&";

/// One place in a written row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Face(u8),
    /// A cell with no number yet.
    Unsettled,
    /// A place off the board.
    Blank,
}

impl Mark {
    fn parse(symbol: char) -> Option<Self> {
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

type Faces = Vec<Option<u8>>;

pub(super) struct PipsRows<'a> {
    /// The cells of each row that has any.
    rows: Vec<&'a [Cell]>,
    has_cells: Vec<bool>,
}

impl<'a> PipsRows<'a> {
    pub fn new(board: &'a Board) -> Self {
        let rows: Vec<&[Cell]> = board.cells().chunk_by(|a, b| a.row == b.row).collect();
        let has_cells =
            (0..board.extent().0).map(|row| rows.iter().any(|cells| cells[0].row == row)).collect();
        Self { rows, has_cells }
    }

    /// Reads every row with its first mark in column `offset`.
    fn read_at(&self, rows: &[&str], offset: u32, exactly: bool) -> Result<Faces, Unreadable> {
        let mut faces = Vec::new();
        for (row, cells) in rows.iter().zip(&self.rows) {
            let marks = parse_row(row).unwrap_or_default();
            let in_columns = in_columns(&marks, cells, offset, exactly);
            let misfit = Unreadable::RowLength { row: cells[0].row as usize, cells: cells.len() };
            faces.extend(in_columns.or_else(|| in_order(&marks, cells)).ok_or(misfit)?);
        }
        Ok(faces)
    }
}

impl RowFormat for PipsRows<'_> {
    fn has_cells(&self) -> &[bool] {
        &self.has_cells
    }

    fn cell_count(&self) -> usize {
        self.rows.iter().map(|cells| cells.len()).sum()
    }

    fn is_border(&self, line: &str) -> bool {
        line.chars().all(|symbol| is_box_drawing(symbol) || symbol == ' ')
    }

    fn is_row(&self, line: &str) -> bool {
        // `[6|3]` is a domino from the tray, and `(0,1)-(0,2)` a pair of cells.
        let is_other = pattern!(r"\[[0-9]\|[0-9]\]|\([0-9]+, ?[0-9]+\).*\([0-9]+, ?[0-9]+\)").is_match(line);
        !is_other && parse_row(line).is_some()
    }

    fn is_empty(&self, row: &str) -> bool {
        parse_row(row).is_some_and(|marks| marks.iter().all(|&mark| mark == Mark::Blank))
    }

    fn marks_in(&self, word: &str) -> Option<usize> {
        pattern!("^[0-9?.]$").is_match(word).then_some(1)
    }

    /// A grid starts at column 0, or at the board's first column that has a cell. All its rows use the same
    /// start.
    fn read(&self, rows: &[&str], exactly: bool) -> Reading {
        let left = self.rows.iter().map(|cells| cells[0].column).min().unwrap_or(0);
        match (self.read_at(rows, 0, exactly), self.read_at(rows, left, exactly)) {
            (Ok(whole), Ok(cropped)) if whole != cropped => Err(Unreadable::UnclearOffset),
            (whole, cropped) => whole.or_else(|misfit| cropped.or(Err(misfit))).map(Position::Faces),
        }
    }

    /// Never reads a flat answer, since numbers on one line could just as well list the tray.
    fn read_flat(&self, _: &str) -> Option<Reading> {
        None
    }
}

fn parse_row(line: &str) -> Option<Vec<Mark>> {
    // A dash between two numbers shows them to be one domino.
    let line = pattern!(r"\b([0-9])-([0-9])\b").replace_all(line, "$1 $2");
    let line = pattern!(r"null|None|-1\b").replace_all(&line, ".");
    let mut row = Vec::new();
    let in_table = line.trim().strip_prefix('|').map(|cells| cells.strip_suffix('|').unwrap_or(cells));
    for part in in_table.unwrap_or(&line).split('|') {
        let is_spacing =
            |symbol: char| symbol.is_whitespace() || is_box_drawing(symbol) || PUNCTUATION.contains(symbol);
        let marks: Vec<Mark> =
            part.chars().filter(|&symbol| !is_spacing(symbol)).map(Mark::parse).collect::<Option<_>>()?;
        row.extend(if marks.is_empty() && in_table.is_some() { vec![Mark::Blank] } else { marks });
    }
    (!row.is_empty()).then_some(row)
}

/// The faces of a row that has a mark for each column from `offset`, and no number off the board.
fn in_columns(marks: &[Mark], cells: &[Cell], offset: u32, exactly: bool) -> Option<Faces> {
    let on_cells: Vec<Mark> = cells
        .iter()
        .map(|cell| marks.get((cell.column - offset) as usize).copied())
        .collect::<Option<_>>()?;
    let belongs_on_a_cell = |mark: &&Mark| mark.face().is_some() || (exactly && **mark == Mark::Unsettled);
    let [in_row, placed] = [marks, &on_cells].map(|marks| marks.iter().filter(belongs_on_a_cell).count());
    let fits = placed == in_row && (!exactly || placed == cells.len());
    fits.then(|| on_cells.into_iter().map(Mark::face).collect())
}

/// The faces of a row that leaves out all the places off the board.
fn in_order(marks: &[Mark], cells: &[Cell]) -> Option<Faces> {
    let fits = marks.len() == cells.len() && !marks.contains(&Mark::Blank);
    fits.then(|| marks.iter().map(|mark| mark.face()).collect())
}
