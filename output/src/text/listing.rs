//! Pipes as rows of tile numbers, for the lattices that characters cannot draw.

use pipsmith_puzzles::Puzzle;
use pipsmith_puzzles::pipes::{Layout, Tile};

/// The text columns of one tile in a numbered listing: three digits, and brackets if the tile is marked.
pub(super) const PITCH: usize = 5;

/// The note that explains why a board is shown as numbers, or `None` if the board can be drawn.
pub(super) fn note(puzzle: &Puzzle) -> Option<&'static str> {
    let is_listed =
        matches!(puzzle, Puzzle::Pipes(board, _) if !board.layout().lattice().has_one_cell_unit());
    is_listed.then_some("Tile numbers, as text cannot draw this grid.")
}

fn number(tile: Tile) -> String {
    if tile == Tile::HOLE { ".".to_owned() } else { tile.code().to_string() }
}

pub(super) fn plain(layout: Layout, tiles: &[Tile]) -> String {
    let label_width = (layout.rows() - 1).to_string().len();
    let width = if layout.lattice().bits() > 6 { 4 } else { 3 };
    let tile_texts: Vec<String> =
        (0..=u8::MAX).map(|code| format!("{:>width$}", number(Tile::new(code)))).collect();
    let mut text = String::new();
    for (row, tiles) in tiles.chunks(layout.columns() as usize).enumerate() {
        text += &format!("row {row:>label_width$}:");
        text.extend(tiles.iter().map(|tile| &*tile_texts[usize::from(tile.code())]));
        text.push('\n');
    }
    text
}

pub(super) fn entry(tile: Tile, marked: bool) -> String {
    if marked {
        format!("{:>PITCH$}", format!("[{}]", number(tile)))
    } else {
        format!("{:>4} ", number(tile))
    }
}
