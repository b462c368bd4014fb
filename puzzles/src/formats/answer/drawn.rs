//! An answer to Pipes in box-drawing characters, or as the ID or task string of the turned board.

use super::Unreadable;
use super::reply::{Line, last_grid, wrong_height};
use crate::counted;
use crate::formats::lines::Lines;
use crate::formats::pipes_art::{hex_rows, is_box_drawing};
use crate::formats::{net, pattern};
use crate::pipes::{Board, Direction, Lattice, Tile};

/// What stands for a tile that is not settled.
const UNSETTLED: &str = "?_";
/// What a list or a table puts around its tiles.
const PUNCTUATION: &str = "|,\"'`[]*&";

type Tiles = Vec<Option<Tile>>;

/// One written row.
enum Row {
    Drawn(Vec<char>),
    Numbers(Tiles),
}

/// `None` if the text has nothing like a board.
pub(super) fn read(text: &str, board: &Board) -> Option<Result<Tiles, Unreadable>> {
    let layout = board.layout();
    if layout.lattice() == Lattice::Hex && text.contains('●') {
        return read_hexagons(text, board);
    }
    // A row of the board with no tile may be written or left out.
    let height = rows_of(board).filter(|row| has_tiles(row)).count();
    let is_empty_row = |line: &str| {
        height < layout.rows() as usize
            && pattern!(r"(?i)^\s*(row *[0-9]+:?)?([\s|,\[\]]*[.·0])+[\s|,\[\]]*$").is_match(line)
    };
    let classify =
        |line| if is_empty_row(line) { Line::Border } else { Line::of(line, |row| parse_row(row, board)) };
    let mut rows = last_grid(text.lines().map(classify), |rows| rows.len() >= height);
    // Numbers above a drawing are its columns.
    if matches!(rows[..], [Row::Numbers(_), Row::Drawn(_), ..]) {
        rows.remove(0);
    }
    if rows.is_empty() { last_id(text, board).map(Ok) } else { Some(tiles_of_rows(rows, board)) }
}

fn rows_of(board: &Board) -> impl Iterator<Item = &[Tile]> {
    board.tiles().chunks(board.layout().columns() as usize)
}

fn has_tiles(row: &[Tile]) -> bool {
    row.iter().any(|&tile| tile != Tile::HOLE)
}

/// From a written row for each row of the board, or for each that has tiles.
fn tiles_of_rows(rows: Vec<Row>, board: &Board) -> Result<Tiles, Unreadable> {
    let height = rows_of(board).filter(|row| has_tiles(row)).count();
    let has_every_row = rows.len() == board.layout().rows() as usize;
    if !has_every_row && rows.len() != height {
        return Err(wrong_height(rows.len(), height));
    }
    let mut rows = rows.into_iter();
    let mut tiles = Vec::new();
    for (number, shown) in rows_of(board).enumerate() {
        let Some(row) = (has_every_row || has_tiles(shown)).then(|| rows.next()).flatten() else {
            tiles.extend(shown.iter().copied().map(Some));
            continue;
        };
        let row = match row {
            Row::Drawn(symbols) => row_of_tiles(&symbols, shown),
            Row::Numbers(row) => Some(row).filter(|row| row.len() == shown.len()),
        };
        tiles.extend(row.ok_or_else(|| {
            Unreadable(format!("row {number} of the answer does not have {}", counted(shown.len(), "tile")))
        })?);
    }
    Ok(tiles)
}

fn is_tile(symbol: char) -> bool {
    symbol != ' ' && (Tile::from_glyph(symbol).is_some() || UNSETTLED.contains(symbol))
}

fn parse_row(line: &str, board: &Board) -> Option<Row> {
    let bare = line.replace(|symbol| PUNCTUATION.contains(symbol), " ");
    let code = |word: &str| match word {
        "?" | "null" => Some(None),
        "." => Some(Some(Tile::HOLE)),
        _ => word.parse().ok().map(Tile::new).map(Some),
    };
    // On squares, a row with no digit is a drawn one.
    let may_be_numbers = board.layout().lattice() != Lattice::Square && bare.contains(['?', '.']);
    if (bare.contains(char::is_numeric) || may_be_numbers)
        && let Some(codes) = bare.split_whitespace().map(code).collect::<Option<Tiles>>()
    {
        return Some(Row::Numbers(codes));
    }
    let row = pattern!(r"^\s*([0-9]+(\. |\))?|- )\s*").replace(&bare, "");
    let mut symbols: Vec<char> = row.trim().chars().collect();
    // A full stop would pass for a hole.
    if !board.tiles().contains(&Tile::HOLE) {
        symbols.pop_if(|symbol| *symbol == '.');
    }
    let is_drawn = symbols.iter().all(|&symbol| is_tile(symbol) || symbol.is_whitespace())
        && symbols.iter().any(|&symbol| is_box_drawing(symbol) || "?·".contains(symbol));
    (is_drawn && board.layout().lattice() == Lattice::Square).then_some(Row::Drawn(symbols))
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
    let layout = Some(board.layout()).filter(|layout| layout.lattice() == Lattice::Square)?;
    let size = format!("{}x{}", layout.width(), layout.height());
    let words = pattern!(r"\b[0-9a-fA-Fvh]{2,}\b").find_iter(text);
    let long_enough = words
        .map(|word| word.as_str())
        .filter(|word| word.len() >= layout.area() && word.contains(char::is_numeric));
    let turned = net::parse_id(&size, long_enough.last()?).ok()?;
    Some(turned.tiles().iter().copied().map(Some).collect())
}

/// Hexagons are read only as we draw them.
fn read_hexagons(text: &str, board: &Board) -> Option<Result<Tiles, Unreadable>> {
    let is_drawn = |line: &str| line.chars().all(|symbol| "●·─╱╲ ".contains(symbol));
    let mut source = Lines::new(text.as_bytes());
    let mut lines = source.take_while(usize::MAX, |_| true);
    let end = lines.iter().rposition(|line| is_drawn(&line.text))?;
    lines.truncate(end + 1);
    let start = lines.iter().rposition(|line| !is_drawn(&line.text)).map_or(0, |words| words + 1);
    let rows = hex_rows(&lines[start..]).ok()?;
    let rows = rows.into_iter().map(|(_, row)| Row::Numbers(row.into_iter().map(Some).collect()));
    Some(tiles_of_rows(rows.collect(), board))
}
