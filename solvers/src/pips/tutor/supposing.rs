//! Finds a move when no direct reason gives one: by what-ifs, or as a choice among several solutions.

use std::ops::ControlFlow;

use pipsmith_puzzles::pips::Placement;

use super::knowledge::{Conclusion, Knowledge};
use super::names::NameStyle;
use super::narrator::Narrator;
use super::plan::{Approach, Goal, PlannedWhatIf, Planner, estimated_words};
use super::position::PositionView;
use super::{NarratedMove, shortest_move};
use crate::pips::Given;
use crate::pips::model::{EdgePlacement, Model};
use crate::pips::propagator::Propagator;
use crate::pips::search::Search;
use crate::pips::state::State;
use crate::pips::supposition::Supposition;
use crate::{Hint, Meter, Options, Rule, Rules, Ungraded};

/// One more target move is tried for every this many words of the shortest plan so far. So the time spent on
/// planning is in proportion to the words that it could save.
const WORDS_PER_TARGET: u32 = 60;
/// Trimming seldom shortens a plan by more than this factor, so a partial plan that is this many times longer
/// than the best is abandoned.
const MAX_TRIM_FACTOR: u32 = 4;
/// Below this many words, nested cases are more trouble to a reader than they save.
const LONG_PLAN_WORDS: u32 = 500;
/// The number of plans that are narrated in full, to find the plan with the shortest text.
const PLANS_COMPARED: usize = 3;

pub(super) fn move_by_supposing<const N: usize>(
    model: &Model<N>,
    position: &PositionView,
    mut state: Box<State<N>>,
    solution: &[Placement],
    rules: Rules,
    meter: &mut Meter,
) -> Result<Hint, Ungraded> {
    let mut knowledge = Knowledge::new(position);
    if knowledge.deduce(Rules::FULL, meter)?.is_some() {
        return Ok(shortest_move(&knowledge)?.hint);
    }
    let placed = model.board.dominoes().iter().zip(solution);
    let solved = Given::state(model, placed.clone().map(|(&domino, &place)| Given::Domino(domino, place)))
        .ok_or(Ungraded::Unsolvable)?;
    let mut moves: Vec<EdgePlacement> =
        placed.filter_map(|(&domino, &place)| position.placement(domino, place)).collect();
    moves.retain(|&placement| position.is_progress(placement));
    Propagator::new(model, Rules::FULL).propagate_by_level(&mut state)?;
    // The fewer placements compete for a move's cells, the shorter its proof is likely to be.
    moves.sort_by_cached_key(|placement| state.placement_count_around(model, placement.edge));
    let Some(forced) = first_forced(model, &state, &moves, meter)? else {
        let chosen = *moves.first().ok_or(Ungraded::Unsolvable)?;
        return Ok(Narrator::new(&knowledge, NameStyle::Words).narrate_unproved(chosen, Rule::Choice));
    };
    let planner = Planner { model, solution: &solved, moves: &moves, rules, meter, scratch: state.clone() };
    let plans = shortest_plans(planner, &state)?;
    let mut narrated = Vec::new();
    for plan in &plans {
        narrated.extend(narrate_plan(knowledge.clone(), plan, meter)?);
    }
    Ok(match narrated.into_iter().min_by_key(|narrated| narrated.difficulty) {
        Some(narrated) => narrated.hint,
        None => Narrator::new(&knowledge, NameStyle::Words).narrate_unproved(forced, Rule::NestedWhatIf),
    })
}

fn shortest_plans<const N: usize>(
    mut planner: Planner<N>,
    state: &State<N>,
) -> Result<Vec<Vec<PlannedWhatIf>>, Ungraded> {
    let mut plans: Vec<Vec<PlannedWhatIf>> = Vec::new();
    let targets = [None].into_iter().chain(planner.moves.iter().copied().map(Some));
    for (tried, target_move) in (0..).zip(targets) {
        let fewest_words = plans.first().map_or(u32::MAX, |plan| estimated_words(plan));
        if fewest_words <= tried * WORDS_PER_TARGET {
            break;
        }
        let splits_freely =
            tried > 0 && fewest_words > LONG_PLAN_WORDS && planner.rules.has(Rule::NestedWhatIf);
        let plan = planner.plan(
            state,
            Goal::Move,
            Approach { target_move, splits_freely },
            fewest_words.saturating_mul(MAX_TRIM_FACTOR),
        )?;
        plans.extend(plan.filter(|plan| !plans.contains(plan)));
        plans.sort_by_cached_key(|plan| estimated_words(plan));
    }
    plans.truncate(PLANS_COMPARED);
    Ok(plans)
}

fn narrate_plan(
    mut knowledge: Knowledge,
    plan: &[PlannedWhatIf],
    meter: &mut Meter,
) -> Result<Option<NarratedMove>, Ungraded> {
    knowledge.follow_plan(plan, meter)?;
    knowledge.get(Conclusion::Goal).map(|_| shortest_move(&knowledge)).transpose()
}

/// The first of the `moves` that every solution has.
fn first_forced<const N: usize>(
    model: &Model<N>,
    state: &State<N>,
    moves: &[EdgePlacement],
    meter: &mut Meter,
) -> Result<Option<EdgePlacement>, Ungraded> {
    let mut shared = moves.to_vec();
    while let Some(&placement) = shared.first() {
        if state.has_placed(model, placement) {
            return Ok(Some(placement));
        }
        let mut without = state.boxed_copy();
        Supposition::Placement(placement).deny(model, &mut without)?;
        let Some(other) = solve_from(model, without, meter)? else { return Ok(Some(placement)) };
        shared.retain(|&placement| other.has_placed(model, placement));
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
