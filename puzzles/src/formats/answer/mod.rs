//! Reads an answer against its board: a list in the form of a solution, or text as people write it.

mod drawn;
mod numbers;

use serde_json::Value;

use super::json::Whole;
use super::pattern;
use crate::answer::Form;
use crate::pipes::{self, Tile};
use crate::pips::{self, Placement};
use crate::{Answer, Cell, Position, Puzzle, counted};

/// Why an answer cannot be laid on its board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unreadable(String);

type Reading = Result<Position, Unreadable>;

/// The position that an answer states. Of several in one text, the last counts.
pub fn read_answer(answer: &Answer, puzzle: &Puzzle) -> Result<Position, Unreadable> {
    match (&answer.0, puzzle) {
        (Form::Tiles(tiles), _) if tiles.is_empty() => Err(empty()),
        (Form::Tiles(tiles), Puzzle::Pipes(board, _)) => tiles_of(board, tiles.clone()),
        (Form::Dominoes(places), Puzzle::Pips(board, _)) => dominoes_of(board, places.clone()),
        (Form::Text(text), _) => from_text(text, puzzle),
        (form, _) => from_json(&serde_json::to_value(form).unwrap_or_default(), puzzle),
    }
}

fn empty() -> Unreadable {
    Unreadable("the answer is empty".into())
}

fn tiles_of(board: &pipes::Board, tiles: Vec<Option<Tile>>) -> Reading {
    let layout = board.layout();
    if tiles.len() != layout.area() {
        let given = counted(tiles.len(), "tile");
        return Err(Unreadable(format!("the answer has {given}, but the board has {}", layout.area())));
    }
    match tiles.iter().position(|&tile| tile > Some(Tile::full(layout.grid()))) {
        Some(index) => Err(Unreadable(format!("cell {} holds no tile of this grid", layout.cell(index)))),
        None => Ok(Position::Tiles(tiles)),
    }
}

fn dominoes_of(board: &pips::Board, places: Vec<Option<Placement>>) -> Reading {
    if places.len() == board.dominoes().len() {
        return Ok(Position::Dominoes(places));
    }
    Err(Unreadable(format!(
        "the answer lists {}, but the tray has {}; write null for one that is not laid",
        counted(places.len(), "domino"),
        board.dominoes().len()
    )))
}

/// A list in the form of a solution, if the value is one. Data frames write `6.0` for 6.
fn as_solution(value: &Value, puzzle: &Puzzle) -> Option<Reading> {
    Some(match puzzle {
        Puzzle::Pipes(board, _) => {
            let flat = serde_json::from_value::<Vec<Option<Whole<u8>>>>(value.clone()).ok();
            let by_rows = || {
                let rows: Vec<Vec<_>> = serde_json::from_value(value.clone()).ok()?;
                rows.iter().all(|row| row.len() == board.layout().width() as usize).then(|| rows.concat())
            };
            let codes = flat.or_else(by_rows)?;
            tiles_of(board, codes.into_iter().map(|code| code.map(|Whole(code)| Tile::new(code))).collect())
        }
        Puzzle::Pips(board, _) => {
            let pairs: Vec<Option<[[Whole<u32>; 2]; 2]>> = serde_json::from_value(value.clone()).ok()?;
            let cell = |[Whole(row), Whole(column)]: [Whole<u32>; 2]| Cell::new(row, column);
            let place = |[first, second]: [_; 2]| Placement(cell(first), cell(second));
            dominoes_of(board, pairs.into_iter().map(|pair| pair.map(place)).collect())
        }
    })
}

fn from_json(value: &Value, puzzle: &Puzzle) -> Reading {
    if let Some(reading) = as_solution(value, puzzle) {
        return reading;
    }
    let row = |row: &Value| match row {
        Value::String(text) => Some(text.clone()),
        Value::Array(_) => Some(row.to_string()),
        _ => None,
    };
    let rows: Option<Vec<String>> = value.as_array().and_then(|rows| rows.iter().map(row).collect());
    match (rows, puzzle) {
        (Some(rows), _) => from_grid(&rows.join("\n"), puzzle),
        (None, Puzzle::Pipes(..)) => Err(Unreadable(
            "an answer is a list of tile numbers such as [6, null, 1], or a drawn board".into(),
        )),
        (None, Puzzle::Pips(..)) => Err(Unreadable(
            "an answer is a list with two cells or null for each domino, or a grid of numbers".into(),
        )),
    }
}

/// The list that a text ends in, but for a code fence or a full stop.
fn closing_list(text: &str) -> Option<Value> {
    let text = text.trim_end_matches(|symbol: char| symbol.is_whitespace() || "`.*}".contains(symbol));
    let mut depth = 0_i64;
    let start = text.bytes().rposition(|byte| {
        depth += i64::from(byte == b']') - i64::from(byte == b'[');
        depth <= 0
    })?;
    serde_json::from_str(text.get(start..).filter(|list| list.starts_with('['))?).ok()
}

fn from_text(text: &str, puzzle: &Puzzle) -> Reading {
    // A model is often asked to put its answer between tags.
    let text = &pattern!(r"</?[A-Za-z_]+ ?/?>").replace_all(text, "\n");
    if text.trim().is_empty() {
        return Err(empty());
    }
    match closing_list(text).and_then(|list| as_solution(&list, puzzle)) {
        // The last row of a grid may pass for a list that is too short.
        Some(Err(unreadable)) => from_grid(text, puzzle).map_err(|_| unreadable),
        Some(position) => position,
        None => from_grid(text, puzzle),
    }
}

fn from_grid(text: &str, puzzle: &Puzzle) -> Reading {
    let text = pattern!(r#"\r\n?|\\n|[/;]|\]\s*,\s*\["#).replace_all(text, "\n");
    match puzzle {
        Puzzle::Pipes(board, _) => tiles_of(board, drawn::read(&text, board)?),
        Puzzle::Pips(board, _) => numbers::read(&text, board).map(Position::Faces),
    }
}

/// What a line of an answer is.
enum Line<T> {
    Row(T),
    /// A border, which neither is a row nor ends a grid.
    Border,
    Blank,
    Words,
}

/// A line without a label such as `Row 1:`.
fn without_label(line: &str) -> &str {
    line.rsplit_once(':').map_or(line, |(_, rest)| rest.trim_start_matches('*'))
}

/// The rows of the last grid in a text. Paragraphs are joined until they have `height` rows, and a
/// lone row among words, such as a sum, is passed over.
fn last_grid<T>(lines: impl DoubleEndedIterator<Item = Line<T>>, height: usize) -> Vec<T> {
    let mut rows = Vec::new();
    let mut lone_row = None;
    for line in lines.rev() {
        match line {
            Line::Row(row) => rows.push(row),
            Line::Blank | Line::Words if rows.len() >= height => break,
            Line::Words if rows.len() > 1 => break,
            Line::Words => lone_row = lone_row.or(rows.pop()),
            Line::Blank | Line::Border => {}
        }
    }
    if rows.is_empty() {
        rows.extend(lone_row);
    }
    rows.reverse();
    rows
}

fn wrong_height(rows: usize, height: usize) -> Unreadable {
    Unreadable(format!("the answer has {}, but the board has {height}", counted(rows, "row")))
}
