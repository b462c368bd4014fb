//! What-ifs for Pips, and solving as a player would: always with the easiest rule that finds something.

use std::collections::BTreeMap;

use super::model::{Laying, Model};
use super::narrate::Narrator;
use super::propagator::Propagator;
use super::search::Search;
use super::sets::{Faces, Set};
use super::state::{Conflict, Outcome, State};
use crate::{Grade, Meter, OutOfBudget, Rule, Rules, Step, Ungraded};

/// A what-if is short if it fails within this many rounds, each of which applies every rule but parity.
pub(super) const SHORT_WHAT_IF: u32 = 2;

/// The lengths of what-if that are tried in turn, each only when all shorter ones are spent.
const RUNGS: [u32; 5] = [1, SHORT_WHAT_IF, 3, 6, u32::MAX];

#[derive(Clone, Copy, Debug)]
pub(super) enum Supposition {
    /// This cell shows this face.
    Face(usize, u8),
    /// One domino covers this edge.
    Pair(usize),
    Laying(Laying),
}

impl Supposition {
    /// The open questions about faces and pairs.
    pub fn all<const N: usize>(model: &Model<N>, state: &State<N>) -> Vec<Self> {
        let open = state.uncovered.iter().filter(|&cell| state.faces(cell).is_open());
        let faces = open.flat_map(|cell| state.faces(cell).iter().map(move |face| Self::Face(cell, face)));
        faces
            .chain(state.live.iter().map(Self::Pair))
            .filter(|question| question.is_open(model, state))
            .collect()
    }

    fn is_open<const N: usize>(self, model: &Model<N>, state: &State<N>) -> bool {
        match self {
            Self::Face(cell, face) => state.faces(cell).is_open() && state.faces(cell).contains(face),
            Self::Pair(edge) => state.live.contains(edge) && state.live.meets(model.edges[edge].rivals),
            Self::Laying(_) => true,
        }
    }

    fn holds_in<const N: usize>(self, model: &Model<N>, solution: &State<N>) -> bool {
        match self {
            Self::Face(cell, face) => solution.faces(cell).contains(face),
            Self::Pair(edge) => solution.laid.contains(edge),
            Self::Laying(Laying { kind, turn, edge }) => {
                let shown = model.edges[edge].cells.map(|cell| solution.faces(cell).lowest() as u8);
                solution.laid.contains(edge) && shown == model.faces(kind, turn)
            }
        }
    }

    pub fn assume<const N: usize>(self, model: &Model<N>, state: &mut State<N>) -> Outcome {
        match self {
            Self::Face(cell, face) => return state.keep_faces(model, cell, Faces::only(face)),
            Self::Laying(laying) => return state.lay(model, laying),
            Self::Pair(edge) => state.drop_edges(model.edges[edge].rivals),
        }
        Ok(())
    }

    fn deny<const N: usize>(self, model: &Model<N>, state: &mut State<N>) -> Outcome {
        match self {
            Self::Face(cell, face) => return state.keep_faces(model, cell, !Faces::only(face)),
            Self::Laying(Laying { kind, turn, edge }) => state.places_mut(kind)[turn] &= !Set::only(edge),
            Self::Pair(edge) => state.drop_edges(Set::only(edge)),
        }
        Ok(())
    }

    /// Follows this for at most `limit` rounds. If it fails, gives the conflict and the state just then.
    fn refute<const N: usize>(
        self,
        model: &Model<N>,
        state: &State<N>,
        limit: u32,
        meter: &mut Meter,
    ) -> Result<Option<(Conflict, State<N>)>, OutOfBudget> {
        meter.charge(1)?;
        let (mut propagator, mut state) = (Propagator::new(model, Rules::FULL), state.clone());
        let mut outcome = self.assume(model, &mut state);
        for _ in 0..limit {
            outcome = outcome.and_then(|()| propagator.round(&mut state));
            if outcome.is_err() || !state.changed {
                break;
            }
        }
        Ok(outcome.err().map(|conflict| (conflict, state)))
    }
}

impl From<Conflict> for Ungraded {
    fn from(_: Conflict) -> Self {
        Self::Unsolvable
    }
}

/// Applies short what-ifs to a settled state, in any order, until none fails. The end is the ladder's.
pub(super) fn exhaust_short_what_ifs<const N: usize>(
    model: &Model<N>,
    state: &mut State<N>,
    meter: &mut Meter,
) -> Result<(), Ungraded> {
    let mut progress = true;
    while std::mem::take(&mut progress) {
        for question in Supposition::all(model, state) {
            if question.is_open(model, state)
                && question.refute(model, state, SHORT_WHAT_IF, meter)?.is_some()
            {
                question.deny(model, state)?;
                Propagator::new(model, Rules::FULL).propagate(state)?;
                progress = true;
            }
        }
        // Parity can find something only after a what-if has, and then there is another pass.
        if progress {
            Propagator::new(model, Rules::FULL).settle(state)?;
        }
    }
    Ok(())
}

/// Grades a board whose only solution is `solution`, and lists the steps.
pub(super) fn climb<const N: usize>(
    search: &mut Search<N>,
    solution: &State<N>,
) -> Result<(Grade, Vec<Step>), Ungraded> {
    let model = search.propagator.model;
    let mut state = State::new(model);
    let mut player = Propagator { model, rules: Rules::FULL, trace: Narrator::new(model, &state) };
    // The strain adds up the layings left at each rung, and the length of the easy chains. These are
    // fixed points and synchronous rounds, so no symmetry or reordering changes them.
    let dominoes = model.board.dominoes().len() as f64;
    let left = |state: &State<N>| state.laying_count() as f64 / (40.0 * dominoes);
    let mut strain = f64::from(player.exhaust_easy(&mut state)?) / 10.0 + left(&state);
    let mut passed = 0;
    loop {
        player.settle(&mut state)?;
        if state.is_solved() {
            break;
        }
        let mut questions = Supposition::all(model, &state);
        let mut found = None;
        for (rung, limit) in RUNGS.into_iter().chain([u32::MAX]).enumerate() {
            if rung == passed {
                passed += 1;
                strain += left(&state);
            }
            if rung == RUNGS.len() {
                questions = state.layings(u64::MAX, state.live).map(Supposition::Laying).collect();
            }
            questions.retain(|question| !question.holds_in(model, solution));
            found = best_refutation(model, &state, &questions, limit, &mut search.meter)?
                .map(|found| (found, limit));
            if found.is_some() {
                break;
            }
        }
        if let Some(((question, (conflict, reached)), limit)) = found {
            let rule = if limit <= SHORT_WHAT_IF { Rule::WhatIf } else { Rule::LongWhatIf };
            question.deny(model, &mut state)?;
            player.trace.what_if(rule, question, conflict, &reached, &state);
        } else {
            // The search that proved the board unique has refuted every question left.
            let coarse = Supposition::all(model, &state).into_iter().filter(|q| !q.holds_in(model, solution));
            let question =
                coarse.chain(questions).max_by_key(|&q| gain(model, &state, q)).ok_or(Ungraded::Ambiguous)?;
            let (mut supposed, before) = (state.clone(), search.backtracks);
            question.assume(model, &mut supposed)?;
            search.any_solution(supposed)?;
            question.deny(model, &mut state)?;
            player.trace.nested_what_if(question, search.backtracks - before, &state);
        }
    }
    let steps = player.trace.steps;
    let mut uses = BTreeMap::new();
    steps.iter().for_each(|step| *uses.entry(step.rule).or_default() += 1);
    Ok((Grade::new(uses, strain), steps))
}

/// How many layings go when a supposition is ruled out.
fn gain<const N: usize>(model: &Model<N>, state: &State<N>, question: Supposition) -> usize {
    let mut after = state.clone();
    let outcome = question
        .deny(model, &mut after)
        .and_then(|()| Propagator::new(model, Rules::FULL).propagate(&mut after));
    outcome.map_or(0, |()| state.laying_count() - after.laying_count())
}

type Refuted<const N: usize> = (Supposition, (Conflict, State<N>));

/// Of the questions that fail within `limit` rounds, the one that helps most, which keeps explanations short.
fn best_refutation<const N: usize>(
    model: &Model<N>,
    state: &State<N>,
    questions: &[Supposition],
    limit: u32,
    meter: &mut Meter,
) -> Result<Option<Refuted<N>>, OutOfBudget> {
    let mut best: Option<(usize, Refuted<N>)> = None;
    for &question in questions {
        if let Some(failure) = question.refute(model, state, limit, meter)? {
            let gain = gain(model, state, question);
            if best.as_ref().is_none_or(|(most, _)| gain > *most) {
                best = Some((gain, (question, failure)));
            }
        }
    }
    Ok(best.map(|(_, refuted)| refuted))
}
