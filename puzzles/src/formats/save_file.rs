//! Net's save files. Each line is a key, a length and a value, with colons between.

use std::io::BufRead;

use super::error::quote;
use super::lines::{Line, Lines};
use super::link::other_game;
use super::{Problem, ReadError, pattern};
use crate::pipes::Board;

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

/// The board as it was dealt. The player's moves only turn tiles, so they change nothing.
pub(super) fn read(lines: &mut Lines<impl BufRead>) -> Result<Board, ReadError> {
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
    let missing = |key: &str| Problem::Syntax(format!("the save file has no {key} line")).at(start);

    let (line, game) = find("GAME")?.ok_or_else(|| missing("GAME"))?;
    if game != "Net" {
        return Err(other_game(&quote(game)).at(line));
    }
    // PARAMS is for the next game, and differs if the player has chosen another size since.
    let (_, size) = find("CPARAMS")?.or(find("PARAMS")?).ok_or_else(|| missing("PARAMS"))?;
    let (line, tiles) = find("DESC")?.ok_or_else(|| missing("DESC"))?;
    super::net::parse_id(size, tiles).map_err(|problem| problem.at(line))
}
