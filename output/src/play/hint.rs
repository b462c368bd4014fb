//! Encodes the hints of a playable page. `RecordedMove` in `web/player/types.d.ts` describes the fields.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::Tile;
use pipsmith_puzzles::pips::Domino;
use pipsmith_wording::{Nudge, Passage};
use serde_json::{Value, json};

use crate::DrawError;

/// The move that a hint leads to.
#[derive(Clone, Copy, Debug)]
pub enum Move {
    /// Turn the tile at this cell to this rotation.
    Turn(Cell, Tile),
    /// Place this domino on these cells, with its first face on the first cell.
    Place(Domino, [Cell; 2]),
}

/// A move, and the reasoning that leads to it from the earlier hints.
#[derive(Clone, Debug)]
pub struct Hint {
    /// Where to look.
    pub nudge: Nudge,
    /// The move in one sentence.
    pub headline: String,
    /// The move.
    pub then: Move,
    /// The cells that the reasoning rests on.
    pub premises: Vec<Cell>,
    /// The reasons, which are shown one at a time.
    pub passages: Vec<Passage>,
    /// Whether the page may tell a player who contradicts this move that they made a mistake. It must be false if
    /// the puzzle has a solution that contradicts the move, and the page has no route to that solution.
    pub is_forced: bool,
}

/// Encodes the hints of each solution as JSON, zlib-compressed and in Base64; `None` if there are no hints.
/// Hint text is repetitive, and uncompressed it would make up nearly all of a page.
pub(super) fn compress(
    routes: &[Vec<Hint>],
    index: impl Fn(Cell) -> Option<usize>,
) -> Result<Option<String>, DrawError> {
    if routes.iter().all(|hints| hints.is_empty()) {
        return Ok(None);
    }
    let moves = routes.iter().map(|hints| hints.iter().filter_map(|hint| move_data(hint, &index)).collect());
    let json = serde_json::to_vec(&moves.collect::<Vec<Vec<_>>>()).map_err(DrawError::failed)?;
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let deflated = encoder.write_all(&json).and_then(|()| encoder.finish()).map_err(DrawError::failed)?;
    Ok(Some(BASE64_STANDARD.encode(deflated)))
}

/// `None` for a move that is off the board.
fn move_data(hint: &Hint, index: impl Fn(Cell) -> Option<usize>) -> Option<Value> {
    let indices = |cells: &[Cell]| cells.iter().filter_map(|&cell| index(cell)).collect::<Vec<_>>();
    let (cells, shows) = match hint.then {
        Move::Turn(cell, tile) => (indices(&[cell]), vec![tile.code()]),
        Move::Place(Domino(first, second), cells) => (indices(&cells), vec![first, second]),
    };
    let passage = |text: &str, cells: &[Cell]| json!({"text": text, "cells": indices(cells)});
    let explanation = json!({
        "nudge": passage(&hint.nudge.text, &hint.nudge.cells),
        "passages": Value::from_iter(hint.passages.iter().map(|own| passage(&own.text, &own.cells))),
        "headline": hint.headline,
    });
    (cells.len() == shows.len()).then(|| {
        let premises = indices(&hint.premises);
        json!({"cells": cells, "shows": shows, "forced": hint.is_forced, "premises": premises, "explanation": explanation})
    })
}
