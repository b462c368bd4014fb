//! Writes the JSON of hexapipes.

use serde::Serialize;

use super::Lossy;
use super::json_line::{Tiles, line};
use super::record::{PipesFields, exported_fields};
use crate::pipes::{self, Tile};
use crate::{Entry, Fields, Puzzle};

/// Fails if hexapipes imports no board of this layout.
pub fn validate_hexapipes_layout(layout: pipes::Layout) -> Result<(), Lossy> {
    match layout.width().min(layout.height()) {
        1 => Err(Lossy::new("hexapipes", "a board with a side of 1")),
        _ => Ok(()),
    }
}

fn hexapipes_would_drop_tiles(board: &pipes::Board) -> bool {
    board.tiles().iter().enumerate().any(|(index, &tile)| tile != Tile::HOLE && board.layout().is_void(index))
}

/// One line of JSON that hexapipes imports.
pub fn to_hexapipes(entry: &Entry) -> Result<String, Lossy> {
    #[derive(Serialize)]
    struct Hexapipes<'a> {
        #[serde(flatten)]
        board: PipesFields<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        comment: Option<&'a str>,
        #[serde(flatten)]
        unknown: Fields,
    }
    let lossy = |lost| Err(Lossy::new("hexapipes", lost));
    match &entry.puzzle {
        Puzzle::Pips(..) => lossy("a Pips puzzle"),
        Puzzle::Pipes(board, _) if board.has_walls() => lossy("walls"),
        Puzzle::Pipes(board, _) if hexapipes_would_drop_tiles(board) => {
            lossy("a tile in the outermost rows of an unwrapped etrat board")
        }
        Puzzle::Pipes(board, _) => {
            validate_hexapipes_layout(board.layout())?;
            Ok(line(&Hexapipes {
                board: PipesFields::new(board, Tiles::AsBytes),
                comment: entry.comment.as_deref(),
                unknown: exported_fields(entry),
            }))
        }
    }
}
