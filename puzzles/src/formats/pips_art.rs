//! Reads our text output for Pips: a frame with cells five columns wide and two lines high.

use std::collections::BTreeMap;

use super::error::quote;
use super::lines::{Line, Lines};
use super::pipes_art::{is_box_drawing, take_solution_heading};
use super::pips_lines::{is_tray, parse_clue, parse_tray};
use super::pips_text::in_tray_order;
use super::{ReadError, ReadProblem, pattern};
use crate::pips::{Board, BoardError, Clue, Domino, MAX_DOMINOES, MAX_EXTENT, Placement, Region, pieces};
use crate::{Cell, Entry, Puzzle};

/// The width of one cell of a frame, in characters.
const CELL_WIDTH: usize = 5;

/// Whether a line is a heading such as `Pips 12 dominoes, hard`.
pub(super) fn is_heading(text: &str) -> bool {
    text.starts_with("Pips ") && pattern!(r"^Pips [0-9]+ domino(es)?(,|$)").is_match(text)
}

pub(super) fn is_frame(line: &Line) -> bool {
    line.text.contains(['│', '─'])
}

/// Whether these are the first two lines of a frame: a border, then labels between vertical bars.
pub(super) fn starts_frame(first: &str, second: &str) -> bool {
    let label = |c: char| c.is_ascii_digit() || "=≠*".contains(c);
    first.starts_with("┌──") && second.starts_with('│') && second.contains(label)
}

/// The groups of cells that the lines of a frame enclose, each cell with its label.
fn read_frame(lines: &mut Lines) -> Result<Vec<Vec<(Cell, String)>>, ReadError> {
    let rows = lines.take_while(2 * MAX_EXTENT as usize + 1, is_frame);
    let indent = rows.iter().map(Line::indent).min().unwrap_or(0);
    let mut canvas: Vec<Vec<char>> = Vec::new();
    for row in &rows {
        let is_vertical = |symbol: char| is_box_drawing(symbol) && symbol != '─';
        if row
            .symbols(indent)
            .enumerate()
            .any(|(column, symbol)| is_vertical(symbol) && column % CELL_WIDTH != 0)
        {
            return Err(row.syntax(format!(
                "the width of cells is wrong: each must be {CELL_WIDTH} columns from one upright to the next, as in ┌────┬────┐"
            )));
        }
        // Borders are on even lines. Two in a row have an empty row of the board between them.
        if canvas.len() % 2 == 1 && row.trimmed().starts_with(['┌', '└']) {
            canvas.push(Vec::new());
        }
        canvas.push(row.symbols(indent).take(CELL_WIDTH * MAX_EXTENT as usize + 1).collect());
    }
    let mut labels = BTreeMap::new();
    for (row, symbols) in canvas.iter().skip(1).step_by(2).enumerate() {
        for (column, chunk) in symbols.chunks(CELL_WIDTH).enumerate() {
            let label: String = chunk[1..].iter().filter(|&&symbol| symbol != ' ').collect();
            if !label.is_empty() {
                labels.insert(Cell::new(row as u32, column as u32), label);
            }
        }
    }
    if labels.len() > 2 * MAX_DOMINOES {
        return Err(ReadProblem::from(BoardError::Dominoes(labels.len().div_ceil(2))).at(rows[0].number));
    }
    let open = |a: Cell, b: Cell| {
        let line = (a.row + b.row + 1) as usize;
        let column = (a.column + b.column + 1) as usize * CELL_WIDTH / 2;
        a.touches(b) && canvas.get(line).and_then(|line| line.get(column)).is_none_or(|&symbol| symbol == ' ')
    };
    let groups = pieces(&Vec::from_iter(labels.keys().copied()), open);
    Ok(groups.iter().map(|group| group.iter().map(|cell| (*cell, labels[cell].clone())).collect()).collect())
}

/// Reads a frame, its tray, and the solution that may follow.
pub(super) fn read(lines: &mut Lines) -> Result<Entry, ReadError> {
    let start = lines.peek(0).map_or(0, |line| line.number);
    let frame = read_frame(lines);
    let tray = parse_tray(&lines.take_while(MAX_DOMINOES + 1, |line| is_tray(line.trimmed())));
    let solved = take_solution_heading(lines).then(|| read_frame(lines)).transpose();

    let regions: Result<_, _> = frame?.iter().map(|group| region(group).map_err(|p| p.at(start))).collect();
    let tray = tray?;
    if tray.is_empty() {
        return Err(ReadProblem::Syntax("the puzzle has no dominoes under its frame".into()).at(start));
    }
    let board = Board::new(regions?, tray).map_err(|error| ReadProblem::from(error).at(start))?;
    let unreadable =
        || ReadProblem::Syntax("the solution does not show the dominoes of the tray".into()).at(start);
    let solution = solved?.map(|groups| placements(&board, groups).ok_or_else(unreadable)).transpose()?;
    Ok(Puzzle::Pips(board, solution).into())
}

fn region(group: &[(Cell, String)]) -> Result<Region, ReadProblem> {
    let mut labels = group.iter().filter(|(_, label)| label != "·" && label != "*");
    let clue = match (labels.next(), labels.next()) {
        (None, _) => Clue::Empty,
        (Some((cell, label)), None) => parse_clue(label)
            .ok_or_else(|| ReadProblem::Syntax(format!("cell {cell}: {} is not a clue", quote(label))))?,
        (_, Some((cell, _))) => {
            return Err(ReadProblem::Syntax(format!("cell {cell}: its region has two clues")));
        }
    };
    Ok(Region::new(group.iter().map(|&(cell, _)| cell).collect(), clue))
}

fn placements(board: &Board, groups: Vec<Vec<(Cell, String)>>) -> Option<Vec<Placement>> {
    let placed = groups.iter().map(|group| match &group[..] {
        [(a, first), (b, second)] => {
            Some((Domino(first.parse().ok()?, second.parse().ok()?), Placement(*a, *b)))
        }
        _ => None,
    });
    in_tray_order(board, placed.collect::<Option<_>>()?).into_iter().collect()
}
