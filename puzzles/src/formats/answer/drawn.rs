//! An answer to Pipes in box-drawing characters, or as the ID or task string of the turned board.

use super::{Line, Unreadable, last_grid, without_label, wrong_height};
use crate::counted;
use crate::formats::lines::Lines;
use crate::formats::pipes_art::{hex_rows, is_box_drawing};
use crate::formats::{net, pattern};
use crate::pipes::{Board, Direction, Grid, Tile};

/// What stands for a tile that is not settled.
const UNSETTLED: &str = "?_*";
/// What a list or a table puts around its tiles.
const PUNCTUATION: &str = "|,\"'`[]";

type Tiles = Vec<Option<Tile>>;

pub(super) fn read(text: &str, board: &Board) -> Result<Tiles, Unreadable> {
    let layout = board.layout();
    if layout.grid() == Grid::Hex {
        return read_hexagons(text, board);
    }
    let height = layout.height() as usize;
    let rows = last_grid(text.lines().map(classify), height);
    if rows.is_empty() {
        return last_id(text, board).ok_or_else(no_board);
    }
    if rows.len() != height {
        return Err(wrong_height(rows.len(), height));
    }
    let mut tiles = Vec::new();
    for (number, (row, shown)) in rows.iter().zip(board.tiles().chunks(layout.width() as usize)).enumerate() {
        tiles.extend(row_of_tiles(row, shown).ok_or_else(|| {
            Unreadable(format!("row {number} of the answer does not have {}", counted(shown.len(), "tile")))
        })?);
    }
    Ok(tiles)
}

fn no_board() -> Unreadable {
    Unreadable("the answer holds no drawn board, and no list of tile numbers".into())
}

fn is_tile(symbol: char) -> bool {
    symbol != ' ' && (Tile::from_glyph(symbol).is_some() || UNSETTLED.contains(symbol))
}

fn classify(line: &str) -> Line<Vec<char>> {
    let bare = without_label(line).replace(|symbol| PUNCTUATION.contains(symbol), "");
    let row = bare.trim().trim_start_matches(|symbol: char| symbol.is_ascii_digit()).trim_start();
    if row.is_empty() && !line.contains(char::is_alphabetic) {
        Line::Blank
    } else if row.contains("---") && row.chars().all(|symbol| "-+ ".contains(symbol)) {
        Line::Border
    } else if row.chars().all(|symbol| is_tile(symbol) || symbol.is_whitespace())
        && row.contains(|symbol| is_box_drawing(symbol) || "?_·".contains(symbol))
    {
        Line::Row(row.chars().collect())
    } else {
        Line::Words
    }
}

/// The tiles of one row, which the board shows as `shown`.
fn row_of_tiles(row: &[char], shown: &[Tile]) -> Option<Tiles> {
    let mut marks = row.iter().copied().filter(|&symbol| is_tile(symbol));
    let count = marks.clone().count();
    if count == shown.len() {
        return Some(marks.map(Tile::from_glyph).collect());
    }
    // We draw the stretch of pipe that joins two tiles, and so do some people.
    let is_joined =
        row.len().div_ceil(2) == shown.len() && row.chunks_exact(2).all(|pair| joins(pair[0], pair[1]));
    if is_joined {
        return Some(row.iter().step_by(2).map(|&symbol| Tile::from_glyph(symbol)).collect());
    }
    let leaves_holes_blank = count == shown.iter().filter(|&&tile| tile != Tile::HOLE).count();
    let mut tile_at =
        |shown: &Tile| if *shown == Tile::HOLE { None } else { Tile::from_glyph(marks.next()?) };
    leaves_holes_blank.then(|| shown.iter().map(&mut tile_at).collect())
}

/// Whether `gap` is blank, or carries on the pipe that leaves `tile` eastward.
fn joins(tile: char, gap: char) -> bool {
    let leads_east = Tile::from_glyph(tile).is_some_and(|tile| tile.has(Direction::EAST));
    gap == ' ' || (leads_east && "─━═".contains(gap))
}

/// The tiles of the last Net ID or task string that has the board's size.
fn last_id(text: &str, board: &Board) -> Option<Tiles> {
    let layout = board.layout();
    let size = format!("{}x{}", layout.width(), layout.height());
    let words = pattern!(r"\b[0-9a-fA-Fvh]{2,}\b").find_iter(text);
    let long_enough = words.map(|word| word.as_str()).filter(|word| word.len() >= layout.area());
    let turned = net::parse_id(&size, long_enough.last()?).ok()?;
    Some(turned.tiles().iter().copied().map(Some).collect())
}

/// Hexagons are read only as we draw them.
fn read_hexagons(text: &str, board: &Board) -> Result<Tiles, Unreadable> {
    let is_drawn = |line: &str| line.chars().all(|symbol| "●·─╱╲ ".contains(symbol));
    let mut source = Lines::new(text.as_bytes());
    let mut lines = source.take_while(usize::MAX, |_| true);
    let end = lines.iter().rposition(|line| is_drawn(&line.text)).ok_or_else(no_board)?;
    lines.truncate(end + 1);
    let start = lines.iter().rposition(|line| !is_drawn(&line.text)).map_or(0, |words| words + 1);
    let rows = hex_rows(&lines[start..]).map_err(|error| Unreadable(error.problem.to_string()))?;
    if rows.len() != board.layout().height() as usize {
        return Err(wrong_height(rows.len(), board.layout().height() as usize));
    }
    Ok(rows.into_iter().flat_map(|(_, row)| row).map(Some).collect())
}
