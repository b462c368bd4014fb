//! Net's save files. Each line is a key, a length and a value, with colons between.

use super::error::quote;
use super::lines::{Line, Lines, LinesOf};
use super::link::other_game;
use super::{ReadError, ReadProblem, pattern};
use crate::Cell;
use crate::pipes::{Board, Tile};

const NEEDED_KEYS: [&str; 4] = ["GAME", "PARAMS", "CPARAMS", "DESC"];

/// The key, the stated length and the value.
fn split(text: &str) -> Option<[&str; 3]> {
    let parts = pattern!(r"^([A-Z]{2,8}) *:([0-9]+):(.*)$").captures(text)?;
    Some(parts.extract().1)
}

pub(super) fn starts(text: &str) -> bool {
    text.starts_with("SAVEFILE:")
}

/// Whether a line could be from the middle of a save file.
pub(super) fn is_line(text: &str) -> bool {
    text.as_bytes().get(8) == Some(&b':') && split(text).is_some()
}

/// The board as its player left it: the initial board, with the moves up to the saved position applied.
pub(super) fn read_as_played(text: &str) -> Result<Board, ReadProblem> {
    let initial = read(&mut LinesOf::new(text.as_bytes())).map_err(|error| error.problem)?;
    let lines = || text.lines().filter_map(|line| split(line.trim()));
    // The position counts the start too, and later states are moves that were undone.
    let position =
        lines().find(|&[key, ..]| key == "STATEPOS").and_then(|[.., value]| value.parse::<usize>().ok());
    let states: Vec<_> = lines().filter(|[key, ..]| ["MOVE", "SOLVE", "RESTART"].contains(key)).collect();
    let played = states.get(..position.map_or(states.len(), |position| position.saturating_sub(1)));
    let mut tiles = initial.tiles().to_vec();
    for &[key, _, value] in played.ok_or_else(|| ReadProblem::Syntax("the save file is cut short".into()))? {
        if key == "RESTART" {
            tiles.copy_from_slice(initial.tiles());
            continue;
        }
        // A lone `S` or `J` only says that the turns after it solve or reshuffle the board.
        for action in value.split(';').filter(|action| !["S", "J"].contains(action)) {
            let unknown = || ReadProblem::Syntax(format!("{} is no move on the saved board", quote(action)));
            apply(action, &initial, &mut tiles).ok_or_else(unknown)?;
        }
    }
    Ok(initial.with_tiles(tiles)?)
}

/// Makes a move such as `A2,0`, which names the column first.
fn apply(action: &str, board: &Board, tiles: &mut [Tile]) -> Option<()> {
    let (_, [letter, column, row]) = pattern!("^([ACFL])([0-9]+),([0-9]+)$").captures(action)?.extract();
    let index = board.layout().index(Cell::new(row.parse().ok()?, column.parse().ok()?))?;
    // Lock, anticlockwise, flip and clockwise are 0, 1, 2 and 3 quarter turns anticlockwise.
    let turns = "LAFC".find(letter)?;
    let bits = tiles[index].code() << turns;
    tiles[index] = Tile::new((bits | bits >> 4) & 15);
    Some(())
}

/// The initial board, before any move.
pub(super) fn read(lines: &mut Lines) -> Result<Board, ReadError> {
    let start = lines.next().map_or(0, |line| line.number);
    let mut needed: Vec<Line> = Vec::new();
    while let Some(line) = lines.next_if(|line| !starts(line.trimmed()) && split(line.trimmed()).is_some()) {
        if split(line.trimmed()).is_some_and(|[key, ..]| NEEDED_KEYS.contains(&key)) {
            needed.push(line);
        }
    }
    let find = |wanted: &str| {
        let mut found = needed.iter().filter_map(|line| {
            split(line.trimmed())
                .filter(|&[key, ..]| key == wanted)
                .map(|[_, length, value]| (line, length, value))
        });
        let Some((line, length, value)) = found.next() else { return Ok(None) };
        if let Some((again, ..)) = found.next() {
            return Err(again.syntax(format!("the save file has a second {wanted} line")));
        }
        if length.parse() != Ok(value.len()) {
            let length = quote(length);
            let actual = value.len();
            return Err(line.syntax(format!("{wanted} gives its length as {length}, but it is {actual}")));
        }
        Ok(Some((line.number, value)))
    };
    let missing = |key: &str| ReadProblem::Syntax(format!("the save file has no {key} line")).at(start);

    let (line, game) = find("GAME")?.ok_or_else(|| missing("GAME"))?;
    if game != "Net" {
        return Err(other_game(&quote(game)).at(line));
    }
    // PARAMS is for the next game, and differs if the player has chosen another size since.
    let (_, size) = find("CPARAMS")?.or(find("PARAMS")?).ok_or_else(|| missing("PARAMS"))?;
    let (line, tiles) = find("DESC")?.ok_or_else(|| missing("DESC"))?;
    super::net::parse_id(size, tiles).map_err(|problem| problem.at(line))
}
