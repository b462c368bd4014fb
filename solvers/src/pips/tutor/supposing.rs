//! The move where no direct reason gives one: by what-ifs, or as a choice among solutions.

use std::ops::ControlFlow;

use pipsmith_puzzles::pips::Placement;

use super::knowledge::{Item, Knowledge};
use super::plan::{Approach, Planner, Trial, words};
use super::table::Table;
use super::tell::Teller;
use super::{Told, shortest_move};
use crate::pips::Given;
use crate::pips::model::{Laying, Model};
use crate::pips::propagator::Propagator;
use crate::pips::search::Search;
use crate::pips::state::State;
use crate::pips::supposition::Supposition;
use crate::{Hint, Meter, Options, Rule, Rules, Ungraded};

/// A plan aims at one more domino for every so many words of the shortest so far, so that the search is in
/// step with what it could save.
const WORDS_PER_AIM: u32 = 60;
/// Trimming seldom makes a plan shorter by more than this factor, so a longer draft is given up.
const MOST_TRIMMED: u32 = 4;
/// Below this many words, cases within cases are more trouble to a reader than they save.
const LONG_PLAN: u32 = 500;
/// The plans that are worked through to find the shortest as it is told.
const PLANS_COMPARED: usize = 3;

pub(super) fn move_by_supposing<const N: usize>(
    model: &Model<N>,
    table: &Table,
    mut state: Box<State<N>>,
    solution: &[Placement],
    rules: Rules,
    meter: &mut Meter,
) -> Result<Hint, Ungraded> {
    let mut knowledge = Knowledge::new(table);
    if knowledge.sweep(Rules::FULL, meter)?.is_some() {
        return Ok(shortest_move(&knowledge)?.hint);
    }
    let placed = model.board.dominoes().iter().zip(solution);
    let solved = Given::state(model, placed.clone().map(|(&domino, &place)| Given::Domino(domino, place)))
        .ok_or(Ungraded::Unsolvable)?;
    let mut moves: Vec<Laying> = placed.filter_map(|(&domino, &place)| table.laying(domino, place)).collect();
    moves.retain(|&laying| table.is_progress(laying));
    Propagator::new(model, Rules::FULL).settle(&mut state)?;
    // The fewer dominoes fit its place, the nearer a move is likely to be.
    moves.sort_by_cached_key(|laying| state.laying_count_around(model, laying.edge));
    let Some(forced) = first_forced(model, &state, &moves, meter)? else {
        let chosen = *moves.first().ok_or(Ungraded::Unsolvable)?;
        return Ok(Teller::new(&knowledge).tell_unproved(chosen, Rule::Choice));
    };
    let planner = Planner { model, solution: &solved, moves: &moves, rules, meter, scratch: state.clone() };
    let plans = shortest_plans(planner, &state)?;
    let mut told = Vec::new();
    for plan in &plans {
        told.extend(work_through(knowledge.clone(), plan, meter)?);
    }
    Ok(match told.into_iter().min_by_key(|told| told.burden) {
        Some(told) => told.hint,
        None => Teller::new(&knowledge).tell_unproved(forced, Rule::NestedWhatIf),
    })
}

fn shortest_plans<const N: usize>(
    mut planner: Planner<N>,
    state: &State<N>,
) -> Result<Vec<Vec<Trial>>, Ungraded> {
    let mut plans: Vec<Vec<Trial>> = Vec::new();
    let aims = [None].into_iter().chain(planner.moves.iter().copied().map(Some));
    for (tried, aim) in (0..).zip(aims) {
        let least = plans.first().map_or(u32::MAX, |plan| words(plan));
        if least <= tried * WORDS_PER_AIM {
            break;
        }
        let splits_freely = tried > 0 && least > LONG_PLAN && planner.rules.has(Rule::NestedWhatIf);
        let plan =
            planner.plan(state, Approach { aim, splits_freely }, least.saturating_mul(MOST_TRIMMED))?;
        plans.extend(plan.filter(|plan| !plans.contains(plan)));
        plans.sort_by_cached_key(|plan| words(plan));
    }
    plans.truncate(PLANS_COMPARED);
    Ok(plans)
}

fn work_through(
    mut knowledge: Knowledge,
    plan: &[Trial],
    meter: &mut Meter,
) -> Result<Option<Told>, Ungraded> {
    knowledge.follow(plan, meter)?;
    knowledge.get(Item::Goal).map(|_| shortest_move(&knowledge)).transpose()
}

/// The first of the `moves` that every solution has.
fn first_forced<const N: usize>(
    model: &Model<N>,
    state: &State<N>,
    moves: &[Laying],
    meter: &mut Meter,
) -> Result<Option<Laying>, Ungraded> {
    let mut shared = moves.to_vec();
    while let Some(&laying) = shared.first() {
        if state.has_laid(model, laying) {
            return Ok(Some(laying));
        }
        let mut without = state.boxed_copy();
        Supposition::Laying(laying).deny(model, &mut without)?;
        let Some(other) = solve_from(model, without, meter)? else { return Ok(Some(laying)) };
        shared.retain(|&laying| other.has_laid(model, laying));
    }
    Ok(None)
}

fn solve_from<const N: usize>(
    model: &Model<N>,
    start: Box<State<N>>,
    meter: &mut Meter,
) -> Result<Option<Box<State<N>>>, Ungraded> {
    let mut search = Search::new(model, &Options::default().with_budget(meter.share(u64::MAX)));
    search.start = Some(start);
    let mut found = None;
    let (finished, effort) = search.run(|solution| {
        found = Some(solution.boxed_copy());
        ControlFlow::Break(())
    });
    meter.charge(effort.nodes)?;
    if finished { Ok(found) } else { Err(Ungraded::OutOfBudget) }
}
