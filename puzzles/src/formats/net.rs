//! Net game IDs, and puzzle-pipes.com task strings: one hex digit a tile.

use std::str::FromStr;

use super::error::{quote, symbol};
use super::{Lossy, ReadProblem, link, pattern};
use crate::pipes::{Board, BoardError, Direction, Lattice, Layout, Tile};
use crate::{Entry, Puzzle};

/// Whether a line is meant as an ID or a link, as opposed to a title such as `5x5: my best`.
pub(super) fn is_id(text: &str) -> bool {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return link::is_link(text);
    }
    let Some(end) = text.find([':', '#', '%']) else { return false };
    let parameters = text[..end].trim_end();
    let rest = &text[end + 1..];
    if text[end..].starts_with('%') && !pattern!("(?i)^(3A|23)").is_match(rest) {
        return false;
    }
    let sized = parameters.chars().all(|c| c.is_ascii_alphanumeric() || ".×".contains(c));
    let tiles_only =
        || rest.chars().all(|c| c.is_ascii_hexdigit() || c.is_whitespace() || "vhVH".contains(c));
    sized && (!rest.contains(char::is_whitespace) || tiles_only())
}

/// Whether a line is meant as a task string, perhaps with a typo.
pub(super) fn is_task(text: &str) -> bool {
    let hex = text.bytes().filter(u8::is_ascii_hexdigit).count();
    let word = text.bytes().all(|b| b.is_ascii_alphanumeric()) && text.bytes().any(|b| b.is_ascii_digit());
    word && if text.len() == 4 {
        hex == 4 && !text.contains('0')
    } else {
        text.len() >= 9 && 8 * hex >= 7 * text.len()
    }
}

pub(super) fn parse_task(text: &str, wrap: bool) -> Result<Board, ReadProblem> {
    let tiles = text.chars().count();
    let side = tiles.isqrt();
    if side * side != tiles {
        return Err(ReadProblem::Syntax(format!(
            "a task string has a square number of tiles, not {tiles}; for another shape put WIDTHxHEIGHT: in front"
        )));
    }
    parse_tiles(Layout::new(Lattice::Square, side as u32, side as u32, wrap)?, text)
}

/// Reads a descriptive Net ID such as `3x2:6ah1ca8`, or a link that ends in one.
impl FromStr for Board {
    type Err = ReadProblem;

    fn from_str(text: &str) -> Result<Self, ReadProblem> {
        let text = text.trim();
        let is_link = !text.starts_with(|c: char| c.is_ascii_digit()) && link::is_link(text);
        let encoded = if is_link { link::id_in(text)? } else { text };
        let id = percent_encoding::percent_decode_str(encoded).decode_utf8_lossy();
        let Some((parameters, tiles)) = id.split_once(':').filter(|(before, _)| !before.contains('#')) else {
            let what =
                if id.contains('#') { "a Net seed ID, which only Net can expand" } else { "only a size" };
            return Err(ReadProblem::Unsupported(format!(
                "{} is {what}; give the descriptive ID, with a colon (in Net: Game, Specific)",
                quote(&id)
            )));
        };
        parse_id(parameters, tiles)
    }
}

/// The board of an ID, from the parts before and after its colon.
pub(super) fn parse_id(parameters: &str, tiles: &str) -> Result<Board, ReadProblem> {
    parse_tiles(parse_parameters(parameters.trim())?, tiles)
}

fn parse_parameters(text: &str) -> Result<Layout, ReadProblem> {
    let Some(parts) = pattern!(r"^([0-9]+)(?:[xX×]([0-9]+))?((?:[wWaA]|[bB][0-9.]*)*)$").captures(text)
    else {
        return Err(ReadProblem::Syntax(format!("{} is not a Net size such as 7x5 or 7x5w", quote(text))));
    };
    let side = |digits: &str| digits.parse().map_err(|_| BoardError::Size(quote(text)));
    let height = parts.get(2).map_or(&parts[1], |height| height.as_str());
    Ok(Layout::new(Lattice::Square, side(&parts[1])?, side(height)?, parts[3].contains(['w', 'W']))?)
}

fn parse_tiles(layout: Layout, text: &str) -> Result<Board, ReadProblem> {
    let mut tiles = Vec::new();
    let mut walls = Vec::new();
    for digit in text.chars().filter(|c| !c.is_whitespace()) {
        match (digit.to_digit(16), digit.to_ascii_lowercase(), tiles.len().checked_sub(1)) {
            (Some(bits), ..) => tiles.push(Tile::new(bits as u8)),
            (None, 'v', Some(last)) => walls.push((last as u32, Direction::EAST)),
            (None, 'h', Some(last)) => walls.push((last as u32, Direction::SOUTH)),
            _ => {
                let cell = layout.cell(tiles.len());
                return Err(ReadProblem::Syntax(format!(
                    "cell {cell}: {} is not a hex digit",
                    symbol(digit)
                )));
            }
        }
    }
    let mut board = Board::new(layout, tiles)?;
    for (index, side) in walls {
        board.add_wall(layout.cell(index as usize), side)?;
    }
    Ok(board)
}

fn pipes_board<'a>(entry: &'a Entry, format: &'static str) -> Result<&'a Board, Lossy> {
    match &entry.puzzle {
        Puzzle::Pipes(board, _) => Ok(board),
        Puzzle::Pips(..) => Err(Lossy::new(format, "a Pips puzzle")),
    }
}

fn unless_square(layout: Layout) -> Option<&'static str> {
    match layout.lattice() {
        Lattice::Square => None,
        Lattice::Hex => Some("a hexagonal board"),
        _ => Some("a board whose cells are not all squares"),
    }
}

/// Fails if no board of this layout can be a Net ID.
pub fn validate_net_layout(layout: Layout) -> Result<(), Lossy> {
    unless_square(layout).map_or(Ok(()), |lost| Err(Lossy::new("net", lost)))
}

/// Fails if a task string cannot state this layout.
pub fn validate_task_layout(layout: Layout) -> Result<(), Lossy> {
    let lost = match unless_square(layout) {
        Some(lost) => lost,
        _ if layout.width() != layout.height() => "a board that is not square",
        _ if layout.wraps() => "the fact that a board wraps",
        _ => return Ok(()),
    };
    Err(Lossy::new("task", lost))
}

fn push_tiles(board: &Board, text: &mut String) {
    text.reserve(board.tiles().len());
    for (index, tile) in board.tiles().iter().enumerate() {
        text.push(char::from(b"0123456789abcdef"[usize::from(tile.code() & 15)]));
        for (side, letter) in [(Direction::EAST, 'v'), (Direction::SOUTH, 'h')] {
            if board.walls_at(index).has(side) {
                text.push(letter);
            }
        }
    }
}

/// The descriptive ID that Simon Tatham's Net loads.
pub fn to_net(entry: &Entry) -> Result<String, Lossy> {
    let board = pipes_board(entry, "net")?;
    let layout = board.layout();
    validate_net_layout(layout)?;
    let mut id = format!("{}x{}{}:", layout.width(), layout.height(), if layout.wraps() { "w" } else { "" });
    push_tiles(board, &mut id);
    Ok(id)
}

/// A puzzle-pipes.com task string. It cannot say that a board wraps, so a wrapped board is accepted
/// only if its source did not say so either.
pub fn to_task(entry: &Entry) -> Result<String, Lossy> {
    let board = pipes_board(entry, "task")?;
    if board.has_walls() {
        return Err(Lossy::new("task", "walls"));
    }
    validate_task_layout(board.layout().with_wrap(board.layout().wraps() && !entry.wrap_assumed))?;
    let mut task = String::new();
    push_tiles(board, &mut task);
    Ok(task)
}
