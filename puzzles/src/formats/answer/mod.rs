//! Reads an answer against its board: a list in the form of a solution, or text as people write it.

mod drawn;
mod numbers;
mod reply;

use serde_json::Value;

use self::reply::{
    after_thinking, last_list, last_tagged, without_chat_marks, without_latex, without_list_marks,
};
use super::json::Whole;
use super::pattern;
use super::pipes_art::is_box_drawing;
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
    match layout.misfit(&tiles.iter().map(|tile| tile.unwrap_or_default()).collect::<Vec<_>>()) {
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
                rows.iter().all(|row| row.len() == board.layout().columns() as usize).then(|| rows.concat())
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
        (Some(rows), _) => from_grid(&rows.join("\n"), puzzle).unwrap_or_else(|| Err(nothing_found(puzzle))),
        (None, Puzzle::Pipes(..)) => Err(Unreadable(
            "an answer is a list of tile numbers such as [6, null, 1], or a drawn board".into(),
        )),
        (None, Puzzle::Pips(..)) => Err(Unreadable(
            "an answer is a list with two cells or null for each domino, or a grid of numbers".into(),
        )),
    }
}

fn nothing_found(puzzle: &Puzzle) -> Unreadable {
    Unreadable(match puzzle {
        Puzzle::Pipes(..) => "the answer holds no drawn board, and no list of tile numbers".into(),
        Puzzle::Pips(..) => "the answer holds no grid of numbers, and no JSON list of placements".into(),
    })
}

/// Reads the last list or grid. If that is faulty, an earlier one does not stand in for it, since it
/// may be a draft that was withdrawn.
fn from_text(text: &str, puzzle: &Puzzle) -> Reading {
    if let Ok(Value::Object(mut record)) = serde_json::from_str(text)
        && let Some(Ok(answer)) = record.remove("answer").map(serde_json::from_value)
    {
        return read_answer(&answer, puzzle);
    }
    let cut_short = || Unreadable("the reply ends within its <think>, before any answer".into());
    let text = &*without_latex(after_thinking(&without_chat_marks(text)).ok_or_else(cut_short)?);
    let tagged = last_tagged(text).map(without_list_marks);
    let text = &*pattern!(r"</?[A-Za-z_]+ ?/?>").replace_all(tagged.as_deref().unwrap_or(text), "\n");
    if text.trim().is_empty() {
        return Err(empty());
    }
    let Some(list) = last_list(text, |list| is_meant_as_answer(list, puzzle)) else {
        return from_grid(text, puzzle).unwrap_or_else(|| Err(nothing_found(puzzle)));
    };
    from_grid(&text[list.end..], puzzle).unwrap_or_else(|| {
        let json = text[list].replace('(', "[").replace(')', "]").replace("None", "null").replace('\'', "\"");
        match serde_json::from_str(&json) {
            Ok(list) => from_json(&list, puzzle),
            Err(_) => Err(Unreadable("the last list in the answer is cut short, or is not JSON".into())),
        }
    })
}

/// Tells a whole answer in brackets from one row of a grid, a cell or a domino.
fn is_meant_as_answer(list: &str, puzzle: &Puzzle) -> bool {
    match puzzle {
        Puzzle::Pipes(board, _) => {
            let layout = board.layout();
            let items = pattern!("[0-9.]+|null|None").find_iter(list).count();
            let tiles = list.chars().filter(|&symbol| is_box_drawing(symbol)).count();
            let row = (layout.columns() as usize).max(2).min(layout.area() - 1);
            let is_cut_short = !list.ends_with(']');
            items > row || tiles > row || (is_cut_short && items > 0)
        }
        Puzzle::Pips(..) => {
            let is_nested = pattern!(r#"^\[\s*[\[("']"#).is_match(list);
            let is_tray = pattern!(r"^\[\s*\[[0-9]\|").is_match(list);
            let starts_unlaid = pattern!(r"^\[(\s*(null|None)\s*,?)+\s*[\[(]").is_match(list);
            let is_all_unlaid = pattern!(r"^\[(\s*(null|None)\s*,?)+\s*\]$").is_match(list);
            is_all_unlaid || (is_nested || starts_unlaid) && !is_tray && list.contains(char::is_numeric)
        }
    }
}

/// `None` if the text has nothing like a grid.
fn from_grid(text: &str, puzzle: &Puzzle) -> Option<Reading> {
    let text = pattern!(r"\r\n?|\\n|\\\\|[/;]").replace_all(text, "\n");
    Some(match puzzle {
        Puzzle::Pipes(board, _) => drawn::read(&text, board)?.and_then(|tiles| tiles_of(board, tiles)),
        Puzzle::Pips(board, _) => numbers::read(&text, board)?.map(Position::Faces),
    })
}
