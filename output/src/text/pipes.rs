//! Draws Pipes in characters. A square takes two columns, and a hexagon takes six columns by three lines.
//! Other lattices are listed as numbers.

use std::ops::Range;

use anstyle::Style;
use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::{Board, Direction, Lattice, Layout, Tile};

use super::canvas::Canvas;
use super::{FAINT, MARKED, listing};

/// Draws a whole board. This avoids one large [`Canvas`], because a board may have millions of tiles.
pub(super) fn plain(layout: Layout, tiles: &[Tile], style: Option<Style>) -> String {
    let style = style.unwrap_or_default();
    let width = layout.width() as usize;
    let mut text = style.to_string();
    if layout.lattice() == Lattice::Square {
        let gap = |tile: Tile| if tile.has(Direction::EAST) { '─' } else { ' ' };
        let tile_texts: [String; 16] = std::array::from_fn(|code| Tile::new(code as u8))
            .map(|tile| [tile.glyph(), gap(tile)].into_iter().collect());
        text.reserve(6 * tiles.len());
        for row in tiles.chunks(width) {
            row.iter().for_each(|tile| text += &tile_texts[usize::from(tile.code() & 15)]);
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
    } else if layout.lattice() != Lattice::Hex {
        text += &listing::plain(layout, tiles);
    } else {
        for row in 0..layout.height() {
            text += &draw(layout, tiles, row..row + 1, 0..layout.width(), &[]).render(false);
        }
    }
    text + &format!("{style:#}")
}

fn draw(layout: Layout, tiles: &[Tile], rows: Range<u32>, columns: Range<u32>, marked: &[Cell]) -> Canvas {
    let mut canvas = Canvas::default();
    for cell in rows.clone().flat_map(|row| columns.clone().map(move |column| Cell::new(row, column))) {
        let tile = layout.index(cell).and_then(|index| tiles.get(index)).copied().unwrap_or_default();
        let (y, x) = ((cell.row - rows.start) as usize, (cell.column - columns.start) as usize);
        let is_marked = marked.binary_search(&cell).is_ok();
        let style = if is_marked { MARKED } else { Style::new() };
        match layout.lattice() {
            Lattice::Square => draw_square(&mut canvas, (y, 2 * x), tile, is_marked, style),
            Lattice::Hex => {
                // Odd rows are shifted by half a hexagon.
                let corner = (3 * y, 6 * x + 3 * (cell.row as usize % 2));
                draw_hexagon(&mut canvas, corner, tile, is_marked, style);
            }
            _ => canvas.write(y, listing::PITCH * x, &listing::entry(tile, is_marked), style),
        }
    }
    canvas
}

fn draw_square(canvas: &mut Canvas, (y, x): (usize, usize), tile: Tile, is_marked: bool, style: Style) {
    let (glyph, east_pipe) = if is_marked { (tile.heavy_glyph(), '━') } else { (tile.glyph(), '─') };
    canvas.put(y, x, glyph, style);
    canvas.put(y, x + 1, if tile.has(Direction::EAST) { east_pipe } else { ' ' }, style);
}

fn draw_hexagon(canvas: &mut Canvas, (y, x): (usize, usize), tile: Tile, is_marked: bool, style: Style) {
    /// The line, column and text of the pipe to each side.
    const ARMS: [(usize, usize, &str); 6] =
        [(1, 3, "───"), (0, 3, "╱"), (0, 1, "╲"), (1, 0, "──"), (2, 1, "╱"), (2, 3, "╲")];
    // A blank makes the canvas three lines tall even if no pipe points down.
    canvas.put(y + 2, x, ' ', Style::new());
    let hub = match tile {
        Tile::HOLE => '·',
        _ if is_marked => '◆',
        _ => '●',
    };
    canvas.put(y + 1, x + 2, hub, style);
    for (down, right, arm) in tile.sides().filter_map(|side| ARMS.get(side.as_usize())) {
        canvas.write(y + down, x + right, arm, style);
    }
}

/// The board, or as much of it as fits around the first marked cell, with rulers.
pub(super) fn numbered(layout: Layout, tiles: &[Tile], marked: &[Cell]) -> Canvas {
    let ((pitch_y, pitch_x), most) = match layout.lattice() {
        Lattice::Square => ((1, 2), 30),
        Lattice::Hex => ((3, 6), 10),
        _ => ((1, listing::PITCH), 24),
    };
    let centre = marked.first().copied().unwrap_or(Cell::new(0, 0));
    let window = |centre: u32, size: u32| {
        let start = centre.saturating_sub(most / 3).min(size.saturating_sub(most));
        start..size.min(start + most)
    };
    let rows = window(centre.row, layout.rows());
    let columns = window(centre.column, layout.columns());
    let mut canvas = Canvas::default();
    let margin = rows.end.to_string().len() + 1;
    for (nth, row) in rows.clone().enumerate() {
        canvas.write(1 + pitch_y * nth + pitch_y / 2, 0, &format!("{row:>0$}", margin - 1), FAINT);
    }
    let every = if columns.end.to_string().len() < pitch_x || columns.end <= 10 { 1 } else { 5 };
    for (nth, column) in columns.clone().enumerate().filter(|(_, column)| column % every == 0) {
        let label =
            if layout.lattice().has_one_cell_unit() { column.to_string() } else { format!("{column:>3}") };
        canvas.write(0, margin + pitch_x * nth + pitch_x / 3, &label, FAINT);
    }
    canvas.paste(1, margin, &draw(layout, tiles, rows, columns, marked));
    canvas
}

/// A line that lists the walls, if there are any.
pub(super) fn walls(board: &Board) -> String {
    let walls: Vec<String> = board.named_walls().map(|(cell, side)| format!("{cell} {side}")).collect();
    if walls.is_empty() { String::new() } else { format!("Walls: {}\n", walls.join("; ")) }
}
