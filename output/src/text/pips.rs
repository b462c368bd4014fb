//! Pips in characters: a frame whose lines enclose the regions, or the dominoes of a solution.

use anstyle::{Ansi256Color, Style};
use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::Tile;
use pipsmith_puzzles::pips::{Board, Clue, Placement, Region, pieces};

use super::FAINT;
use super::canvas::Canvas;
use crate::tints::region_tints;

/// The text columns of one cell, including its left border.
const PITCH: usize = 5;
/// Pale backgrounds from the 256-colour cube, in the order of the pictures' tints.
const TINTS: [u8; 6] = [153, 223, 157, 218, 229, 183];

/// Draws a line wherever two cells are in different groups, and a label in each cell.
fn frame(board: &Board, group: impl Fn(Cell) -> Option<usize>, label: impl Fn(Cell) -> String) -> Canvas {
    let tints = region_tints(board);
    let style = |cell: Cell| match board.region_of(cell).and_then(|region| tints[region]) {
        Some(tint) => Ansi256Color(16).on(Ansi256Color(TINTS[tint % TINTS.len()])).bold(),
        None => Style::new(),
    };
    // The group of the cell above and to the left of a grid corner, or `None` if that is off the board.
    let group_at = |row: u32, column: u32| group(Cell::new(row.checked_sub(1)?, column.checked_sub(1)?));
    let (rows, columns) = board.extent();
    let mut canvas = Canvas::default();
    for cell in (0..=rows).flat_map(|row| (0..=columns).map(move |column| Cell::new(row, column))) {
        let [before, above, left, own] =
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(y, x)| group_at(cell.row + y, cell.column + x));
        let (y, x) = (2 * cell.row as usize, PITCH * cell.column as usize);
        let arms = [above != own, before != above, before != left, left != own];
        let corner = Tile::new(arms.into_iter().rev().fold(0, |bits, arm| bits << 1 | u8::from(arm)));
        let shared = |other: Cell| {
            if board.region_of(other) == board.region_of(cell) { style(cell) } else { Style::new() }
        };
        let up = Cell::new(cell.row.wrapping_sub(1), cell.column);
        let back = Cell::new(cell.row, cell.column.wrapping_sub(1));
        let line = |drawn: bool, symbol: char, other: Cell| {
            if drawn { (symbol, Style::new()) } else { (' ', shared(other)) }
        };
        let corner = line(corner != Tile::HOLE, corner.glyph(), cell);
        let top = line(arms[0], '─', up);
        let side = line(arms[3], '│', back);
        canvas.put(y, x, corner.0, corner.1);
        (1..PITCH).for_each(|step| canvas.put(y, x + step, top.0, top.1));
        if cell.row < rows {
            canvas.put(y + 1, x, side.0, side.1);
        }
        if own.is_some() {
            canvas.write(y + 1, x + 1, &format!("{:^4}", label(cell)), style(cell));
        }
    }
    canvas
}

/// Whether the board can be read back from its frame: each region is connected, each clue fits in a cell,
/// and no more than one empty row lies between cells.
pub(super) fn fits_frame(board: &Board) -> bool {
    let whole =
        |region: &Region| region.clue == Clue::Empty || pieces(&region.cells, Cell::touches).len() == 1;
    board.regions().iter().all(|region| region.clue.to_string().chars().count() < PITCH && whole(region))
        && board.cells().windows(2).all(|pair| pair[1].row - pair[0].row <= 2)
}

pub(super) fn regions(board: &Board) -> Canvas {
    let is_first_of_piece = |region: &Region, cell: Cell| {
        pieces(&region.cells, Cell::touches).iter().any(|piece| piece[0] == cell)
    };
    let label = |cell: Cell| match board.region_of(cell).map(|region| &board.regions()[region]) {
        Some(region) if region.clue != Clue::Empty && !is_first_of_piece(region, cell) => "·".to_owned(),
        region => region.map(|region| region.clue.to_string()).unwrap_or_default(),
    };
    frame(board, |cell| board.region_of(cell), label)
}

/// A solution, with brackets round the faces of `marked` cells.
pub(super) fn dominoes(board: &Board, solution: &[Placement], marked: &[Cell]) -> Canvas {
    let faces = board.faces(solution);
    let label = |cell: Cell| {
        let face = board.index(cell).map_or(0, |index| faces[index]);
        if marked.contains(&cell) { format!("[{face}]") } else { face.to_string() }
    };
    frame(board, |cell| solution.iter().position(|place| place.0 == cell || place.1 == cell), label)
}

/// Adds row and column numbers to a frame.
pub(super) fn numbered(board: &Board, frame: Canvas) -> Canvas {
    let (rows, columns) = board.extent();
    let mut canvas = Canvas::default();
    (0..rows as usize).for_each(|row| canvas.write(2 * row + 2, 0, &format!("{row:>2}"), FAINT));
    (0..columns as usize).for_each(|column| canvas.write(0, PITCH * column + 5, &column.to_string(), FAINT));
    canvas.paste(1, 3, &frame);
    canvas
}

pub(super) fn tray(board: &Board) -> String {
    let line = |dominoes: &[_]| dominoes.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ") + "\n";
    board.dominoes().chunks(8).map(line).collect()
}
