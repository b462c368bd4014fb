//! An answer that is a whole file of JSON or CSV, as `solve` and `hint` write them.

use serde_json::Value;

use super::{Reading, Unreadable, dominoes_position, read_value, tiles_position, turned_board_position};
use crate::formats::cell_text::from_cell;
use crate::formats::pips_text::in_tray_order;
use crate::formats::{ReadItem, Reader, pattern};
use crate::{Entry, Puzzle};

/// The `answer` of the file's last row or record, or else the solution of its last puzzle. `None` if the text is
/// not JSON or CSV.
pub(super) fn read(text: &str, puzzle: &Puzzle) -> Option<Reading> {
    let answer = if pattern!(r"^\s*(\[\s*)?\{").is_match(text) {
        last_json_object(text)?.get("answer").cloned()
    } else if pattern!(r"^(\w+,)+\w+\r?\n").is_match(text) {
        last_csv_answer(text)?
    } else {
        return None;
    };
    answer.map(|answer| read_value(&answer, puzzle)).or_else(|| last_solution(text, puzzle))
}

/// `None` unless the whole text is JSON.
fn last_json_object(text: &str) -> Option<Value> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    match values.try_fold(Value::Null, |_, value| value).ok()? {
        Value::Array(mut objects) => objects.pop(),
        object => Some(object),
    }
}

/// `None` unless the whole text is CSV, and `Some(None)` if its last row has no answer.
fn last_csv_answer(text: &str) -> Option<Option<Value>> {
    let mut table = csv::Reader::from_reader(text.as_bytes());
    let column = table.headers().ok()?.iter().position(|name| name == "answer");
    let last = table.records().try_fold(None, |_, row| row.map(Some)).ok()??;
    let cell = column.and_then(|column| last.get(column)).filter(|cell| !cell.is_empty());
    Some(cell.map(|cell| from_cell(cell).into()))
}

fn last_solution(text: &str, puzzle: &Puzzle) -> Option<Reading> {
    let entries = Reader::new(text.as_bytes()).filter_map(|item| match item {
        Ok(ReadItem::Puzzle { entry, .. }) => Some(entry),
        _ => None,
    });
    // A day holds three puzzles, so prefer the last puzzle with this board.
    let id = puzzle.id();
    let Entry { puzzle: given, .. } = *entries.max_by_key(|entry| entry.puzzle.id() == id)?;
    Some(match (&given, puzzle) {
        (Puzzle::Pipes(turned, None), Puzzle::Pipes(board, _)) => turned_board_position(board, turned),
        _ if given.id() != id => Err(Unreadable::OtherBoard),
        (Puzzle::Pipes(_, Some(tiles)), Puzzle::Pipes(board, _)) => {
            tiles_position(board, tiles.iter().copied().map(Some).collect())
        }
        (Puzzle::Pips(own, Some(places)), Puzzle::Pips(board, _)) => {
            let placed = own.dominoes().iter().copied().zip(places.iter().copied()).collect();
            dominoes_position(board, in_tray_order(board, placed))
        }
        _ => Err(Unreadable::NoDominoes),
    })
}
