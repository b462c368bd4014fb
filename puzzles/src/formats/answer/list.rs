//! An answer in brackets: a list in the form of a solution, or a list of rows.

use std::ops::Range;

use serde_json::Value;

use super::scan::Found;
use super::{Reading, Unreadable, dominoes_position, grid, tiles_position};
use crate::formats::json::WholeNumber;
use crate::formats::pattern;
use crate::formats::pipes_art::is_box_drawing;
use crate::pipes::Tile;
use crate::pips::Placement;
use crate::{Cell, Puzzle};

/// The last list in a text that is meant as a whole answer.
pub(super) fn last(text: &str, puzzle: &Puzzle) -> Option<Found> {
    outermost_lists(text).into_iter().rev().find_map(|span| {
        let list = &text[span.clone()];
        let reading = is_whole_answer(list, puzzle).then(|| read(list, puzzle))?;
        // A list of pairs names cells or dominoes, unless the pairs are the rows of a narrow board.
        let is_pairs = pattern!(r"^\[(\s*[\[(]\s*[0-9]+\s*,\s*[0-9]+\s*[\])]\s*,?)+\s*\]$").is_match(list);
        (!is_pairs || (reading.is_ok() && !list.contains('('))).then_some(Found { end: span.end, reading })
    })
}

/// The span of each outermost list. A list may be unclosed.
fn outermost_lists(text: &str) -> Vec<Range<usize>> {
    let mut lists = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    // A word ends a list that is still open, so a stray bracket in the prose spoils nothing.
    for mark in pattern!(r"[\[\]]|[A-Za-z]{2,}").find_iter(text) {
        match mark.as_str() {
            "[" if depth == 0 => {
                start = mark.start();
                depth = 1;
            }
            "[" => depth += 1,
            "]" if depth > 1 => depth -= 1,
            word if ["null", "None"].contains(&word) || word.chars().all(|letter| letter == 'x') => {}
            closing if depth > 0 => {
                lists.push(start..if closing == "]" { mark.end() } else { mark.start() });
                depth = 0;
            }
            _ => {}
        }
    }
    lists.extend((depth > 0).then_some(start..text.len()));
    lists
}

/// Tells a whole answer in brackets from one row of a grid, a cell or a domino.
fn is_whole_answer(list: &str, puzzle: &Puzzle) -> bool {
    match puzzle {
        Puzzle::Pipes(board, _) => {
            let layout = board.layout();
            let numbers = pattern!("[0-9.]+|null|None").find_iter(list).count();
            let drawn = list.chars().filter(|&symbol| is_box_drawing(symbol)).count();
            let row = (layout.columns() as usize).max(2).min(layout.area() - 1);
            let is_cut_short = !list.ends_with(']');
            numbers > row || drawn > row || (is_cut_short && numbers > 0)
        }
        Puzzle::Pips(board, _) => {
            let digits = list.chars().filter(char::is_ascii_digit).count();
            let is_nested = pattern!(r#"^\[(\s*(null|None)\s*,?)*\s*[\[(]|^\[\s*["']"#).is_match(list);
            let is_tray = pattern!(r"[0-9]\|[0-9]|[0-9]-[0-9]").is_match(list);
            let is_all_unplaced = pattern!(r"^\[(\s*(null|None)\s*,?)+\s*\]$").is_match(list);
            let is_flat = digits >= board.cells().len().max(3);
            is_all_unplaced || (!is_tray && digits > 0 && (is_nested || is_flat))
        }
    }
}

/// Reads a list as JSON or Python write it, or with bare marks such as `?` and `.` in it.
pub(super) fn read(list: &str, puzzle: &Puzzle) -> Reading {
    let json = list.replace('(', "[").replace(')', "]").replace("None", "null").replace('\'', "\"");
    if let Some(reading) = serde_json::from_str(&json).ok().and_then(|value| as_solution(&value, puzzle)) {
        return reading;
    }
    let is_closed = json.ends_with(']') && json.matches('[').count() == json.matches(']').count();
    if !is_closed || pattern!(r"\[\s*\[\s*\[").is_match(&json) {
        return Err(Unreadable::BrokenList);
    }
    let items = &json[1..json.len() - 1];
    let between_rows = if items.contains('[') { pattern!(r"\]\s*,?\s*\[") } else { pattern!(r#""\s*,\s*""#) };
    let rows: Vec<&str> = between_rows.split(items).collect();
    grid::read_rows(&rows, puzzle).or_else(|misfit| grid::read_rows(&[items], puzzle).or(Err(misfit)))
}

/// `None` if the value is not in the form of a solution. Data frames write `6.0` for 6.
fn as_solution(value: &Value, puzzle: &Puzzle) -> Option<Reading> {
    Some(match puzzle {
        Puzzle::Pipes(board, _) => {
            let flat = serde_json::from_value::<Vec<Option<WholeNumber<u8>>>>(value.clone()).ok();
            let by_rows = || {
                let rows: Vec<Vec<_>> = serde_json::from_value(value.clone()).ok()?;
                rows.iter().all(|row| row.len() == board.layout().columns() as usize).then(|| rows.concat())
            };
            let codes = flat.or_else(by_rows)?;
            tiles_position(
                board,
                codes.into_iter().map(|code| code.map(|WholeNumber(code)| Tile::new(code))).collect(),
            )
        }
        Puzzle::Pips(board, _) => {
            let pairs: Vec<Option<[[WholeNumber<u32>; 2]; 2]>> =
                serde_json::from_value(value.clone()).ok()?;
            let cell =
                |[WholeNumber(row), WholeNumber(column)]: [WholeNumber<u32>; 2]| Cell::new(row, column);
            let place = |[first, second]: [_; 2]| Placement(cell(first), cell(second));
            dominoes_position(board, pairs.into_iter().map(|pair| pair.map(place)).collect())
        }
    })
}
