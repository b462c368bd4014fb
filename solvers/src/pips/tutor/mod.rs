//! Finds the Pips move that is easiest to see from a position, and explains why the move is right.
//!
//! The propagator forgets why it removed something. In the tutor each of the same rules is a reason, which leaves
//! a note with the earlier notes that it used as premises. Only the cheapest proof of each conclusion is kept, so
//! walking back from the cheapest move gives just the premises of that move.

mod bounds;
mod counting;
mod deduction;
mod dominoes;
mod exclusions;
mod knowledge;
mod mistake;
mod names;
mod narrator;
mod note;
mod plan;
mod position;
mod reserving;
mod sharing;
mod supposing;
mod tiling;

pub(crate) use mistake::mistake;
use pipsmith_puzzles::pips::{Board, Placement};

use self::knowledge::{Conclusion, Knowledge};
use self::names::{NameStyle, suits_words};
use self::narrator::Narrator;
use self::position::PositionView;
use self::supposing::move_by_supposing;
use super::Given;
use super::model::{Model, with_width};
use super::search::Search;
use crate::{Budget, Hint, Meter, Rule, Rules, Ungraded};

/// Starts a budget for hints on this board.
pub(crate) fn start_meter(board: &Board, budget: &Budget) -> Meter {
    with_width!(board, N => budget.start(Search::<N>::DEFAULT_NODES))
}

/// The easiest move after what is `given`, all of which must agree with `solution`. A counting rule that `rules`
/// lacks is used only if there is no move without it.
pub(crate) fn next_move(
    board: &Board,
    letters: Option<&[String]>,
    given: &[Given],
    solution: &[Placement],
    rules: Rules,
    meter: &mut Meter,
) -> Result<Hint, Ungraded> {
    with_width!(board, N => {
        let model = Model::<N>::new(board);
        let state = Given::state(&model, given.iter().copied()).ok_or(Ungraded::Unsolvable)?;
        let position = PositionView { letters, ..PositionView::new(&model, &state, given) };
        let mut knowledge = Knowledge::new(&position);
        match knowledge.deduce(rules.without(Rule::WhatIf), meter)? {
            Some(_) => Ok(shortest_move(&knowledge)?.hint),
            None => move_by_supposing(&model, &position, state, solution, rules, meter),
        }
    })
}

/// A move with its reasons.
struct NarratedMove {
    hint: Hint,
    /// Combines the length of the text with the cost of the proof, since some moves are quick to say but hard to
    /// spot.
    difficulty: usize,
}

/// Narrates the few cheapest moves, and returns the one with the lowest [`NarratedMove::difficulty`].
fn shortest_move(knowledge: &Knowledge) -> Result<NarratedMove, Ungraded> {
    const MOVES_COMPARED: usize = 4;
    let edges = knowledge.position.uncovered_edges.iter();
    let mut moves: Vec<_> = edges.filter_map(|&edge| knowledge.get(Conclusion::Move(edge))).collect();
    moves.sort_by_key(|&found| knowledge[found].cost);
    let narrate = |found| {
        let hint = Narrator::new(knowledge, NameStyle::Coordinates).narrate_move(found);
        (found, NarratedMove { difficulty: knowledge[found].cost as usize + 2 * hint.size(), hint })
    };
    let narrated = moves.into_iter().take(MOVES_COMPARED).map(narrate);
    let (found, mut best) =
        narrated.min_by_key(|(_, narrated)| narrated.difficulty).ok_or(Ungraded::Unsolvable)?;
    if suits_words(&best.hint.steps) {
        best.hint = Narrator::new(knowledge, NameStyle::Words).narrate_move(found);
    }
    Ok(best)
}
