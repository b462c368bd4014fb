//! Encodes a Pips board for the page's script. `web/pips/rules.js` describes the fields.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, Domino, MAX_FACE, Symmetry, pieces};
use serde_json::{Value, json};

use crate::picture::{TINTS, pip_offsets};
use crate::tints::region_tints;

/// A key that distinguishes the tray orders of one board, which share an ID. Saved progress is stored under it.
pub(super) fn deal(board: &Board) -> String {
    board.dominoes().iter().map(|Domino(first, second)| format!("{first}{second}")).collect()
}

pub(super) fn data(board: &Board) -> Value {
    let indices = |cells: &[Cell]| cells.iter().filter_map(|&cell| board.index(cell)).collect::<Vec<_>>();
    let regions = board.regions().iter().zip(region_tints(board)).filter_map(|(region, tint)| {
        let (fill, outline) = TINTS[tint?];
        let last_cells: Vec<Cell> =
            pieces(&region.cells, Cell::touches).iter().filter_map(|piece| piece.last().copied()).collect();
        Some(json!({
            "cells": indices(&region.cells),
            "badges": indices(&last_cells),
            "type": Clue::TYPE_NAMES[region.clue.type_index()],
            "target": region.clue.target().unwrap_or(0),
            "label": region.clue.to_string(),
            "fill": fill.to_string(),
            "outline": outline.to_string(),
        }))
    });
    let top = board.cells().iter().map(|cell| cell.row).min();
    let left = board.cells().iter().map(|cell| cell.column).min();
    json!({
        "kind": "pips",
        "cells": Symmetry::IDENTITY.apply(board).cells(),
        "origin": [top, left],
        "dominoes": board.dominoes(),
        "regions": Value::from_iter(regions),
        "pipPlaces": (0..=MAX_FACE).map(pip_offsets).collect::<Vec<_>>(),
    })
}
