//! Encodes the hints of a playable page. `web/game.js` describes the data that the script receives.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::Tile;
use pipsmith_puzzles::pips::Domino;
use serde::Serialize;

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
    /// The move in one sentence.
    pub headline: String,
    /// The move.
    pub then: Move,
    /// The cells that the reasoning rests on.
    pub premises: Vec<Cell>,
    /// The reasons, which are shown one at a time, each with the cells to mark.
    pub passages: Vec<(String, Vec<Cell>)>,
    /// Whether the page may tell a player who contradicts this move that they made a mistake. It must be false if
    /// the puzzle has a solution that contradicts the move, and the page has no route to that solution.
    pub is_forced: bool,
}

#[derive(Serialize)]
struct MoveData<'a> {
    cells: Vec<usize>,
    shows: Vec<u8>,
    forced: bool,
    passages: Vec<PassageData<'a>>,
}

#[derive(Serialize)]
struct PassageData<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    headline: Option<&'a str>,
    text: &'a str,
    cells: Vec<usize>,
}

/// Encodes the hints of each solution as JSON, zlib-compressed and in Base64; `None` if there are no hints.
/// Hint text is repetitive, and uncompressed it would make up nearly all of a page.
pub(super) fn compress(
    routes: &[&[Hint]],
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
fn move_data(hint: &Hint, index: impl Fn(Cell) -> Option<usize>) -> Option<MoveData<'_>> {
    let indices = |cells: &[Cell]| cells.iter().filter_map(|&cell| index(cell)).collect::<Vec<_>>();
    let (cells, shows) = match hint.then {
        Move::Turn(cell, tile) => (indices(&[cell]), vec![tile.code()]),
        Move::Place(Domino(first, second), cells) => (indices(&cells), vec![first, second]),
    };
    // A reason of one passage is shown together with its move, so that it needs no paging.
    let (text, further) = match &hint.passages[..] {
        [(only, _)] => (only.as_str(), &[][..]),
        several => ("", several),
    };
    let mut passages =
        vec![PassageData { headline: Some(&hint.headline), text, cells: indices(&hint.premises) }];
    passages.extend(further.iter().map(|(text, cells)| PassageData {
        headline: None,
        text,
        cells: indices(cells),
    }));
    (cells.len() == shows.len()).then_some(MoveData { cells, shows, forced: hint.is_forced, passages })
}
