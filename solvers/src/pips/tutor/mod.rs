//! Finds the Pips move that is easiest to see from a position, and tells why it is right.
//!
//! The propagator forgets why it removed a thing. Here each of its rules is a reason that leaves a note of
//! the earlier notes that it used, and only the cheapest proof of each thing is kept. So walking back from
//! the cheapest move gives just its premises.

mod bounds;
mod counting;
mod dominoes;
mod knowledge;
mod mistake;
mod names;
mod note;
mod objections;
mod scout;
mod sweep;
mod table;
mod tell;
mod tiling;

use std::ops::ControlFlow;

pub(crate) use mistake::mistake;
use pipsmith_puzzles::pips::{Board, Placement};

use self::knowledge::{Item, Knowledge};
use self::scout::Scout;
use self::table::Table;
use self::tell::Teller;
use super::Given;
use super::model::{Laying, Model, with_width};
use super::search::Search;
use super::sets::Set;
use super::state::State;
use crate::words::word_count;
use crate::{Budget, Hint, Meter, Options, Rule, Rules, Ungraded};

/// Starts a budget for hints on this board.
pub(crate) fn start_meter(board: &Board, budget: Budget) -> Meter {
    with_width!(board, N => budget.start(Search::<N>::DEFAULT_NODES))
}

/// The easiest move after what is `given`, all of which holds of `solution`. It uses no counting rule that
/// `rules` lacks while it can help it.
pub(crate) fn next_move(
    board: &Board,
    given: &[Given],
    solution: &[Placement],
    rules: Rules,
    meter: &mut Meter,
) -> Result<Hint, Ungraded> {
    with_width!(board, N => {
        let model = Model::<N>::new(board);
        let state = Given::state(&model, given.iter().copied()).ok_or(Ungraded::Unsolvable)?;
        let table = Table::new(&model, &state, given);
        let mut knowledge = Knowledge::new(&table);
        match knowledge.sweep(rules, meter)? {
            Some(_) => shortest_move(&knowledge),
            None => by_supposing(&model, state, solution, rules, meter, Knowledge::new(&table)),
        }
    })
}

/// Of the few cheapest moves, the one that is shortest as it is told. Its cost counts too, for what is hard
/// to spot though it is quick to say.
fn shortest_move(knowledge: &Knowledge) -> Result<Hint, Ungraded> {
    const MOVES_COMPARED: usize = 4;
    let mut moves: Vec<_> =
        knowledge.table.open_edges.iter().filter_map(|&edge| knowledge.get(Item::Move(edge))).collect();
    moves.sort_by_key(|&found| knowledge[found].cost);
    let told = moves
        .into_iter()
        .take(MOVES_COMPARED)
        .map(|found| (knowledge[found].cost, Teller::new(knowledge).tell_move(found)));
    let shortest = told.min_by_key(|(cost, hint)| *cost as usize + 2 * word_count(&hint.text));
    shortest.map(|(_, hint)| hint).ok_or(Ungraded::Unsolvable)
}

/// The move where no direct reason gives one.
fn by_supposing<const N: usize>(
    model: &Model<N>,
    state: State<N>,
    solution: &[Placement],
    rules: Rules,
    meter: &mut Meter,
    mut knowledge: Knowledge,
) -> Result<Hint, Ungraded> {
    let table = knowledge.table;
    let placed = model.board.dominoes().iter().zip(solution);
    let solved = Given::state(model, placed.clone().map(|(&domino, &place)| Given::Domino(domino, place)))
        .ok_or(Ungraded::Unsolvable)?;
    let mut layings: Vec<Laying> =
        placed.filter_map(|(&domino, &place)| table.laying(domino, place)).collect();
    layings.retain(|&laying| table.is_progress(laying));
    // Where few dominoes fit, a move that has to be taken on trust is the easiest to believe.
    let mut scout = Scout::new(model, state, &solved)?;
    layings.sort_by_key(|laying| scout.state.layings(u64::MAX, Set::only(laying.edge)).count());
    let Some(forced) = scout.forced(&layings, |start| solve_from(model, start, meter))? else {
        let chosen = *layings.first().ok_or(Ungraded::Unsolvable)?;
        return Ok(Teller::new(&knowledge).tell_unproved(chosen, Rule::Choice));
    };
    loop {
        if knowledge.sweep(Rules::FULL, meter)?.is_some() {
            return shortest_move(&knowledge);
        }
        if !scout.advance(&mut knowledge, rules, meter)? {
            return Ok(Teller::new(&knowledge).tell_unproved(forced, Rule::NestedWhatIf));
        }
    }
}

fn solve_from<const N: usize>(
    model: &Model<N>,
    start: State<N>,
    meter: &mut Meter,
) -> Result<Option<State<N>>, Ungraded> {
    let mut search = Search::new(model, &Options::default().with_budget(meter.share(u64::MAX)));
    search.start = Some(Box::new(start));
    let mut found = None;
    let (finished, effort) = search.run(|solution| {
        found = Some(solution.clone());
        ControlFlow::Break(())
    });
    meter.charge(effort.nodes)?;
    if finished { Ok(found) } else { Err(Ungraded::OutOfBudget) }
}
