//! Solves a unique Pips board as a player would: always with the easiest rule that finds something.

use std::cmp::Reverse;

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::Symmetry;

use super::model::Model;
use super::propagator::Propagator;
use super::search::Search;
use super::state::{Conflict, State};
use super::supposition::Supposition;
use super::tally::{MediumFindings, Tally};
use crate::outcome::Toil;
use crate::{Grade, Meter, OutOfBudget, Rule, Rules, Ungraded};

/// A what-if is short if it fails within this many rounds, each of which applies every rule but parity.
pub(super) const SHORT_WHAT_IF: u32 = 2;

/// The kinds of what-if that are tried in turn, each only when all before it are spent.
const RUNGS: [Rung; 6] = [
    Rung::Rounds(1),
    Rung::Rounds(SHORT_WHAT_IF),
    Rung::Rounds(3),
    Rung::Rounds(6),
    Rung::Rounds(u32::MAX),
    Rung::WholeDominoes,
];

/// The layings for each domino that, left open at a rung, add 1 to the strain.
const LAYINGS_PER_STRAIN: f64 = 40.0;
/// The rounds of easy rules that add as much.
const ROUNDS_PER_STRAIN: f64 = 10.0;

/// The effort of laying a domino. All other effort is in units of the root of the layings that are left, since
/// a player surveys them by cell and by domino, and not one by one.
const EFFORT_OF_A_DOMINO: f64 = 3.0;
const EFFORT_OF_AN_EASY_ROUND: f64 = 0.25;
const EFFORT_PAST_EASY: f64 = 2.0;

fn effort_of_what_if(rule: Rule) -> f64 {
    match rule {
        Rule::WhatIf => 3.0,
        Rule::LongWhatIf => 6.0,
        _ => 12.0,
    }
}

fn breadth<const N: usize>(state: &State<N>) -> f64 {
    (state.laying_count() as f64).sqrt()
}

#[derive(Clone, Copy)]
enum Rung {
    /// Suppose a face or a pair, and follow it for so many rounds.
    Rounds(u32),
    /// Suppose a whole domino, and follow it to the end.
    WholeDominoes,
}

impl Rung {
    fn rounds(self) -> u32 {
        match self {
            Self::Rounds(rounds) => rounds,
            Self::WholeDominoes => u32::MAX,
        }
    }

    fn rule(self) -> Rule {
        if self.rounds() <= SHORT_WHAT_IF { Rule::WhatIf } else { Rule::LongWhatIf }
    }
}

impl From<Conflict> for Ungraded {
    fn from(_: Conflict) -> Self {
        Self::Unsolvable
    }
}

/// Applies short what-ifs to a settled state, in any order, until none fails. The end is the ladder's, and
/// the medium rules that find anything on the way mostly are. What holds of a `solution` need not be tried.
pub(super) fn exhaust_short_what_ifs<const N: usize>(
    model: &Model<N>,
    state: &mut State<N>,
    solution: &State<N>,
    meter: &mut Meter,
) -> Result<MediumFindings, Ungraded> {
    let mut player =
        Propagator { model, rules: Rules::FULL.without(Rule::Parity), trace: MediumFindings::default() };
    let mut progress = true;
    while std::mem::take(&mut progress) {
        let before = state.clone();
        for question in Supposition::all(model, &before) {
            let is_doubtful = question.is_open(model, state) && !question.holds_in(model, solution);
            if is_doubtful && question.fails(model, state, SHORT_WHAT_IF, meter)? {
                question.deny(model, state)?;
                player.settle(state)?;
                progress = true;
            }
        }
        // Parity can find something only after a what-if has, and then there is another pass.
        if progress && !state.is_solved() {
            Propagator::new(model, Rules::FULL).settle(state)?;
        }
    }
    Ok(player.trace)
}

pub(super) struct Ladder<'a, 'b, const N: usize> {
    model: &'a Model<'a, N>,
    search: &'b mut Search<'a, N>,
    solution: &'b State<N>,
    player: Propagator<'a, N, Tally>,
    state: Box<State<N>>,
    /// Each cell as it lies in the board's canonical view. Knowing more can put a contradiction off
    /// by a round, so what a rung achieves depends on the order of its what-ifs. Breaking ties in this
    /// view makes that order, and so the whole grade, the same however the board is turned.
    seen: Vec<Cell>,
    toil: Toil,
}

impl<'a, 'b, const N: usize> Ladder<'a, 'b, N> {
    /// Grades a board whose only solution is `solution`.
    pub fn climb(search: &'b mut Search<'a, N>, solution: &'b State<N>) -> Result<Grade, Ungraded> {
        let model = search.propagator.model;
        let state = State::boxed(model);
        let player = Propagator { model, rules: Rules::FULL, trace: Tally::new(&state) };
        let cells = model.board.cells();
        let seen = cells.iter().copied().map(Symmetry::canonical(model.board).on(cells)).collect();
        let mut ladder = Self { model, search, solution, player, state, seen, toil: Toil::default() };
        ladder.solve()?;
        Ok(Grade::new(ladder.player.trace.uses, ladder.toil))
    }

    /// The strain is the length of the easy chains, plus the layings left at each rung.
    fn solve(&mut self) -> Result<(), Ungraded> {
        let mut effort = EFFORT_OF_A_DOMINO * self.model.board.dominoes().len() as f64;
        let mut easy_rounds = 0;
        self.player.watch_easy(&mut self.state, |state| {
            easy_rounds += 1;
            effort += EFFORT_OF_AN_EASY_ROUND * breadth(state);
        })?;
        self.toil.strain = f64::from(easy_rounds) / ROUNDS_PER_STRAIN + self.strain_left();
        self.toil.effort =
            effort + if self.state.is_solved() { 0.0 } else { EFFORT_PAST_EASY * breadth(&self.state) };
        // The number of rungs that have been reached, and so added to the strain.
        let mut reached = 0;
        'solving: loop {
            self.player.settle(&mut self.state)?;
            if self.state.is_solved() {
                return Ok(());
            }
            for (nth, rung) in RUNGS.into_iter().enumerate() {
                if nth == reached {
                    reached += 1;
                    self.toil.strain += self.strain_left();
                }
                if self.what_if(rung)? {
                    continue 'solving;
                }
            }
            self.nested_what_if()?;
        }
    }

    fn strain_left(&self) -> f64 {
        self.state.laying_count() as f64 / (LAYINGS_PER_STRAIN * self.model.board.dominoes().len() as f64)
    }

    /// The open questions of a rung that are false of the solution. No other can fail.
    fn false_questions(&self, rung: Rung) -> Vec<Supposition> {
        let mut questions: Vec<_> = match rung {
            Rung::Rounds(_) => Supposition::all(self.model, &self.state).collect(),
            Rung::WholeDominoes => {
                self.state.layings(u64::MAX, self.state.live).map(Supposition::Laying).collect()
            }
        };
        questions.retain(|question| !question.holds_in(self.model, self.solution));
        questions
    }

    /// How many layings go when a supposition is ruled out.
    fn worth(&self, question: Supposition) -> impl Ord + use<N> {
        let mut after = self.state.clone();
        let outcome = question
            .deny(self.model, &mut after)
            .and_then(|()| Propagator::new(self.model, Rules::FULL).propagate(&mut after));
        let gain = outcome.map_or(0, |()| self.state.laying_count() - after.laying_count());
        (gain, Reverse(question.rank(self.model, &self.seen)))
    }

    fn best_failure(&mut self, rung: Rung) -> Result<Option<Supposition>, OutOfBudget> {
        let mut best = None;
        for question in self.false_questions(rung) {
            if question.fails(self.model, &self.state, rung.rounds(), &mut self.search.meter)? {
                let worth = self.worth(question);
                if best.as_ref().is_none_or(|(most, _)| worth > *most) {
                    best = Some((worth, question));
                }
            }
        }
        Ok(best.map(|(_, question)| question))
    }

    /// Uses the best what-if of a rung; false if there is none.
    fn what_if(&mut self, rung: Rung) -> Result<bool, Ungraded> {
        let Some(question) = self.best_failure(rung)? else { return Ok(false) };
        self.rule_out(rung.rule(), question)?;
        Ok(true)
    }

    /// The search that proved the board unique has refuted every question left.
    fn nested_what_if(&mut self) -> Result<(), Ungraded> {
        let questions = [Rung::Rounds(u32::MAX), Rung::WholeDominoes].map(|rung| self.false_questions(rung));
        let best = questions.concat().into_iter().max_by_key(|&question| self.worth(question));
        Ok(self.rule_out(Rule::NestedWhatIf, best.ok_or(Ungraded::Ambiguous)?)?)
    }

    fn rule_out(&mut self, rule: Rule, question: Supposition) -> Result<(), Conflict> {
        self.toil.effort += effort_of_what_if(rule) * breadth(&self.state);
        question.deny(self.model, &mut self.state)?;
        self.player.trace.record(rule, &self.state);
        Ok(())
    }
}
