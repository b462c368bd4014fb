//! Writers of the JSON of the New York Times: one puzzle, or a day with a slot for each of three labels.

use serde::Serialize;

use super::Lossy;
use super::json_line::line;
use super::record::PipsFields;
use crate::pips::Placement;
use crate::{Entry, Puzzle};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Slot<'a, Board> {
    id: u64,
    /// Their older files lack it.
    #[serde(skip_serializing_if = "Option::is_none")]
    backend_id: Option<String>,
    constructors: &'a str,
    #[serde(flatten)]
    board: Board,
    solution: Option<&'a [Placement]>,
}

#[derive(Default, Serialize)]
struct NoBoard {
    dominoes: (),
    regions: (),
}

#[derive(Serialize)]
#[serde(untagged)]
enum AnySlot<'a> {
    Filled(Slot<'a, PipsFields<'a>>),
    Empty(Slot<'a, NoBoard>),
}

/// `index` counts from 0, and stands in for that of a generated puzzle.
fn slot<'a>(entry: &'a Entry, index: u64, format: &'static str) -> Result<Slot<'a, PipsFields<'a>>, Lossy> {
    let Puzzle::Pips(board, solution) = &entry.puzzle else {
        return Err(Lossy::new(format, "a Pipes puzzle"));
    };
    Ok(Slot {
        // 0 marks an empty slot.
        id: entry.origin.as_ref().map_or(index, |origin| origin.index).saturating_add(1),
        backend_id: Some(entry.puzzle.id().to_string()),
        constructors: entry.comment.as_deref().unwrap_or_default(),
        board: board.into(),
        solution: solution.as_deref(),
    })
}

/// One puzzle in the JSON of the New York Times, on one line.
pub fn to_nyt(entry: &Entry) -> Result<String, Lossy> {
    Ok(line(&slot(entry, 0, "nyt")?))
}

/// One day of the Times.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Day {
    /// As `2027-01-31`.
    pub date: String,
    /// Its editor, who may be nobody.
    pub editor: String,
    /// The easy, medium and hard puzzles, each with its position in the output, from 0.
    pub slots: [Option<(u64, Entry)>; 3],
}

/// A day in the JSON of the New York Times, on one line. A puzzle that came from such a day keeps its ids.
pub fn to_nyt_day(day: &Day) -> Result<String, Lossy> {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Fields<'a> {
        print_date: &'a str,
        editor: &'a str,
        easy: AnySlot<'a>,
        medium: AnySlot<'a>,
        hard: AnySlot<'a>,
    }
    let [easy, medium, hard] = day.slots.each_ref().map(|filled| {
        let Some((position, entry)) = filled else {
            let board = NoBoard::default();
            return Ok(AnySlot::Empty(Slot {
                id: 0,
                backend_id: Some(String::new()),
                constructors: "",
                board,
                solution: None,
            }));
        };
        let ours = slot(entry, *position, "nyt-day")?;
        Ok(AnySlot::Filled(match entry.times.as_deref() {
            Some(theirs) => {
                Slot { id: theirs.id.unwrap_or(ours.id), backend_id: theirs.backend_id.clone(), ..ours }
            }
            None => ours,
        }))
    });
    Ok(line(&Fields {
        print_date: &day.date,
        editor: &day.editor,
        easy: easy?,
        medium: medium?,
        hard: hard?,
    }))
}
