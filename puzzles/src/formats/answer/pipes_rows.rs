//! The rows of an answer to Pipes: box-drawing characters, tile numbers, or hex digits.

use super::grid::RowFormat;
use super::{Reading, Unreadable, tiles_position};
use crate::formats::pattern;
use crate::formats::pipes_art::is_box_drawing;
use crate::pipes::{Board, Direction, Lattice, Tile};

/// What stands for a tile that is not settled.
const UNSETTLED: &str = "?_";
/// What a list or a table puts around its tiles.
const PUNCTUATION: &str = "|,\"'`[]*&";

type Tiles = Vec<Option<Tile>>;

pub(super) struct PipesRows<'a> {
    board: &'a Board,
    has_cells: Vec<bool>,
    tile_count: usize,
}

fn board_rows(board: &Board) -> impl Iterator<Item = &[Tile]> {
    board.tiles().chunks(board.layout().columns() as usize)
}

fn count_tiles(cells: &[Tile]) -> usize {
    cells.iter().filter(|&&tile| tile != Tile::HOLE).count()
}

/// Reads rows that have a tile or a hole for every cell.
pub(super) fn from_whole_rows(board: &Board, rows: Vec<Vec<Tile>>) -> Reading {
    match board_rows(board).zip(&rows).position(|(shown, row)| shown.len() != row.len()) {
        Some(row) => Err(Unreadable::RowLength { row, cells: board.layout().columns() as usize }),
        None => tiles_position(board, rows.into_iter().flatten().map(Some).collect()),
    }
}

impl<'a> PipesRows<'a> {
    pub fn new(board: &'a Board) -> Self {
        let has_cells = board_rows(board).map(|row| count_tiles(row) > 0).collect();
        Self { board, has_cells, tile_count: count_tiles(board.tiles()) }
    }

    fn is_square(&self) -> bool {
        self.board.layout().lattice() == Lattice::Square
    }

    /// One tile as a number. On squares that may also be a hex digit.
    fn parse_number(&self, word: &str) -> Option<Option<Tile>> {
        match word {
            "?" | "_" | "null" | "None" => Some(None),
            "." | "·" => Some(Some(Tile::HOLE)),
            _ if word.len() == 1 && self.is_square() => {
                Some(Some(Tile::new(u8::from_str_radix(word, 16).ok()?)))
            }
            _ => Some(Some(Tile::new(word.strip_suffix('.').unwrap_or(word).parse().ok()?))),
        }
    }

    /// A row of tile numbers, or of hex digits with no spaces.
    fn parse_numbers(&self, row: &str) -> Option<Tiles> {
        let row = row.replace(|symbol| PUNCTUATION.contains(symbol), " ");
        let row = row.trim();
        let is_packed = self.is_square()
            && row.len() == self.board.layout().columns() as usize
            && row.contains(char::is_numeric)
            && !row.contains(' ');
        let words: Vec<&str> = if is_packed {
            row.split_inclusive(|_| true).collect()
        } else {
            row.split_whitespace().collect()
        };
        words
            .into_iter()
            .map(|word| self.parse_number(word))
            .collect::<Option<Tiles>>()
            .filter(|tiles| !tiles.is_empty())
    }

    /// The characters of a drawn row, with its spaces. Only square boards are drawn in this way.
    fn parse_drawing(&self, row: &str) -> Option<Vec<char>> {
        let row = row.replace(|symbol| PUNCTUATION.contains(symbol), " ");
        let mut symbols: Vec<char> = row.trim().chars().collect();
        // A full stop would pass for a hole.
        if self.tile_count == self.board.tiles().len() {
            symbols.pop_if(|symbol| *symbol == '.');
        }
        let is_drawn = symbols.iter().all(|&symbol| is_tile(symbol) || symbol.is_whitespace());
        (is_drawn && !symbols.is_empty() && self.is_square()).then_some(symbols)
    }

    /// The tiles of a row that the board shows as `shown`.
    fn read_row(&self, row: &str, shown: &[Tile]) -> Option<Tiles> {
        let numbers = self.parse_numbers(row).and_then(|tiles| with_holes(tiles, shown));
        numbers.or_else(|| read_drawing(&self.parse_drawing(row)?, shown))
    }
}

impl RowFormat for PipesRows<'_> {
    fn has_cells(&self) -> &[bool] {
        &self.has_cells
    }

    fn cell_count(&self) -> usize {
        self.tile_count
    }

    /// A line of box drawing is a row of tiles, unless it is a horizontal line too long to be a row.
    fn is_border(&self, line: &str) -> bool {
        let rule = line.trim();
        rule.chars().all(|symbol| "─━═".contains(symbol))
            && rule.chars().count() > 2 * self.board.layout().columns() as usize
    }

    fn is_row(&self, line: &str) -> bool {
        self.parse_numbers(line).is_some() || self.parse_drawing(line).is_some()
    }

    fn is_empty(&self, row: &str) -> bool {
        pattern!(r"^[\s|,\[\].·0]*$").is_match(row)
    }

    fn marks_in(&self, word: &str) -> Option<usize> {
        let word = word.trim_end_matches(',');
        if word.contains(is_box_drawing) {
            return self.parse_drawing(word).map(|symbols| symbols.len());
        }
        // A single letter in a sentence is a word, not a hex digit.
        self.parse_number(word).filter(|_| !word.contains(char::is_alphabetic)).map(|_| 1)
    }

    fn read(&self, rows: &[&str], _exactly: bool) -> Reading {
        let mut rows = rows.iter();
        let mut tiles = Vec::new();
        for (number, (shown, &has_cells)) in board_rows(self.board).zip(&self.has_cells).enumerate() {
            let row = match has_cells {
                true => rows.next().and_then(|row| self.read_row(row, shown)),
                false => Some(vec![Some(Tile::HOLE); shown.len()]),
            };
            tiles.extend(row.ok_or(Unreadable::RowLength { row: number, cells: shown.len() })?);
        }
        tiles_position(self.board, tiles)
    }

    fn read_flat(&self, row: &str) -> Option<Reading> {
        Some(tiles_position(self.board, self.read_row(row, self.board.tiles())?))
    }
}

fn is_tile(symbol: char) -> bool {
    symbol != ' ' && (Tile::from_glyph(symbol).is_some() || UNSETTLED.contains(symbol))
}

/// A tile for each cell of `shown`, from a row that either lists every cell or leaves out all the holes.
fn with_holes(tiles: Tiles, shown: &[Tile]) -> Option<Tiles> {
    if tiles.len() == shown.len() {
        return Some(tiles);
    }
    let leaves_out_holes = tiles.len() == count_tiles(shown) && !tiles.contains(&Some(Tile::HOLE));
    let mut tiles = tiles.into_iter();
    let tile_at = |&shown: &Tile| if shown == Tile::HOLE { Some(shown) } else { tiles.next().flatten() };
    leaves_out_holes.then(|| shown.iter().map(tile_at).collect())
}

fn read_drawing(row: &[char], shown: &[Tile]) -> Option<Tiles> {
    let tiles: Tiles = row.iter().copied().filter(|&symbol| is_tile(symbol)).map(Tile::from_glyph).collect();
    // We draw the stretch of pipe that joins two tiles, and so do some people.
    let is_joined =
        row.len().div_ceil(2) == shown.len() && row.chunks_exact(2).all(|pair| joins(pair[0], pair[1]));
    if is_joined && tiles.len() != shown.len() {
        return Some(row.iter().step_by(2).map(|&symbol| Tile::from_glyph(symbol)).collect());
    }
    with_holes(tiles, shown)
}

/// Whether `gap` is blank, or carries on the pipe that leaves `tile` eastward.
fn joins(tile: char, gap: char) -> bool {
    let leads_east = Tile::from_glyph(tile).is_some_and(|tile| tile.has(Direction::EAST));
    gap == ' ' || (leads_east && "─━═".contains(gap))
}
