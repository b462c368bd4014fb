//! Names the tiles that a player has settled wrongly, and says why if the explanation is short.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::{Board, Tile};

use super::knowledge::Knowledge;
use super::loops_and_islands::MAX_TILES_TRACED;
use super::narrator::Narrator;
use super::view::BoardView;
use crate::hint::{MAX_FAULTS_TRIED, MAX_OBJECTION_WORDS};
use crate::words::{sentence, short_list, word_count};
use crate::{Hint, Meter, Ungraded};

/// The search for a conflict stops at this cost, because a costlier conflict could not be explained within
/// [`MAX_OBJECTION_WORDS`] words.
const MAX_OBJECTION_COST: u32 = 2 * MAX_OBJECTION_WORDS as u32;

/// The hint for a wrong position. The `kept` tiles can be completed to a solution, but not together with any
/// one of the `faults`.
pub(crate) fn mistake(
    board: &Board,
    kept: Vec<Option<Tile>>,
    faults: &[(usize, Tile)],
    meter: &mut Meter,
) -> Result<Hint, Ungraded> {
    let view = BoardView::new(board, kept);
    let mut knowledge = Knowledge::new(&view);
    let is_alone = faults.len() == 1;
    let mut objections = Vec::new();
    for &(cell, tile) in faults.iter().take(MAX_FAULTS_TRIED) {
        let rotations = view.rotations(cell);
        if rotations.matching(|rotation| rotation == tile) == 0 {
            let why = format!("no turn of {} gives the shape that you have there", view.name(cell));
            objections.push((sentence(&why), Vec::new()));
            continue;
        }
        // On a large board, examining every other tile would take too long, so only the consequences of the
        // wrong tile are followed.
        let others =
            view.unsettled().take(if view.settled.len() > MAX_TILES_TRACED { 0 } else { usize::MAX });
        if let Some(refutation) = knowledge.refute(&view, (cell, tile), others, MAX_OBJECTION_COST, meter)? {
            let step = Narrator::new(&view, &knowledge).narrate_objection(refutation, is_alone);
            objections.push((step.text.clone(), vec![step]));
        }
    }
    let shortest = objections.into_iter().min_by_key(|(text, _)| word_count(text));
    let (why, steps) =
        shortest.filter(|(text, _)| word_count(text) <= MAX_OBJECTION_WORDS).unwrap_or_else(|| {
            let them = if is_alone { "it as it lies" } else { "any of them as it lies" };
            (format!("The puzzle cannot be finished with {them}."), Vec::new())
        });
    let cells: Vec<Cell> = faults.iter().map(|&(cell, _)| view.layout.cell(cell)).collect();
    let wrong = match faults {
        &[(cell, _)] => format!("unlock {}, which is wrong", view.name(cell)),
        _ => format!("unlock the tiles at {}, which are wrong", short_list(&cells)),
    };
    Ok(Hint::of_mistake(cells, format!("{} {why}", sentence(&wrong)), steps))
}
