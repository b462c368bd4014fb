//! Grades a unique Pips board by solving it as a player would: always with the easiest rule that finds something.

use std::cmp::Reverse;

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::Symmetry;

use super::model::Model;
use super::propagator::Propagator;
use super::search::Search;
use super::state::{Conflict, State};
use super::supposition::{OpenWhatIf, Supposition};
use super::traces::{MediumFindings, RuleCounts};
use crate::outcome::GradeTotals;
use crate::{Grade, Meter, Rule, Rules, Ungraded};

/// A what-if is short if it fails within this many rounds, each of which applies every rule but parity.
pub(super) const SHORT_WHAT_IF: u32 = 2;

/// The tiers of what-if, easiest first. A tier is tried only when no what-if of an earlier tier fails.
const WHAT_IF_TIERS: [WhatIfTier; 6] = [
    WhatIfTier::Rounds(1),
    WhatIfTier::Rounds(SHORT_WHAT_IF),
    WhatIfTier::Rounds(3),
    WhatIfTier::Rounds(6),
    WhatIfTier::Rounds(u32::MAX),
    WhatIfTier::WholeDominoes,
];

/// The strain sets the score within a level. It rises by 1 for this many placements per domino that remain when a
/// tier is first reached.
const PLACEMENTS_PER_STRAIN: f64 = 40.0;
/// The strain also rises by 1 for this many rounds of the easy rules.
const ROUNDS_PER_STRAIN: f64 = 10.0;

/// The effort of placing a domino. The other efforts are multiplied by [`survey_effort`].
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

/// The effort of looking over the board once. It is the square root of the number of placements, since a player
/// surveys placements by cell and by domino, and not one by one.
fn survey_effort<const N: usize>(state: &State<N>) -> f64 {
    (state.placement_count() as f64).sqrt()
}

#[derive(Clone, Copy)]
enum WhatIfTier {
    /// Suppose a face or a pair, and propagate for at most this many rounds.
    Rounds(u32),
    /// Suppose a whole placement, and propagate until nothing changes.
    WholeDominoes,
}

impl WhatIfTier {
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

/// Applies short what-ifs to a fully propagated state, in any order, until none fails. The final state is the
/// same as the [`Grader`] reaches, and the medium rules that find anything on the way are mostly the same too. A
/// supposition that holds of `solution` cannot fail, and is skipped.
pub(super) fn exhaust_short_what_ifs<const N: usize>(
    model: &Model<N>,
    state: &mut State<N>,
    solution: &State<N>,
    meter: &mut Meter,
) -> Result<MediumFindings, Ungraded> {
    let mut propagator =
        Propagator { model, rules: Rules::FULL.without(Rule::Parity), trace: MediumFindings::default() };
    let mut progress = true;
    while std::mem::take(&mut progress) {
        let before = state.clone();
        for supposition in Supposition::all(model, &before) {
            let may_fail = supposition.is_undecided(model, state) && !supposition.holds_in(model, solution);
            if may_fail && supposition.fails(model, state, SHORT_WHAT_IF, meter)? {
                supposition.deny(model, state)?;
                propagator.propagate_by_level(state)?;
                progress = true;
            }
        }
        // Parity can find something only after a what-if has succeeded, and in that case another pass follows.
        if progress && !state.is_solved() {
            Propagator::new(model, Rules::FULL).propagate_by_level(state)?;
        }
    }
    Ok(propagator.trace)
}

pub(super) struct Grader<'a, 'b, const N: usize> {
    model: &'a Model<'a, N>,
    search: &'b mut Search<'a, N>,
    solution: &'b State<N>,
    propagator: Propagator<'a, N, RuleCounts>,
    state: Box<State<N>>,
    /// The coordinates of each cell in the board's canonical orientation. Knowing more can delay a conflict by a
    /// round, so what a tier achieves depends on the order of its what-ifs. Breaking ties by these coordinates
    /// makes that order, and so the whole grade, the same however the board is turned.
    canonical_cells: Vec<Cell>,
    totals: GradeTotals,
}

impl<'a, 'b, const N: usize> Grader<'a, 'b, N> {
    /// Grades a board whose only solution is `solution`.
    pub fn grade(search: &'b mut Search<'a, N>, solution: &'b State<N>) -> Result<Grade, Ungraded> {
        let model = search.propagator.model;
        let state = State::boxed(model);
        let propagator = Propagator { model, rules: Rules::FULL, trace: RuleCounts::new(&state) };
        let cells = model.board.cells();
        let canonical_cells = cells.iter().copied().map(Symmetry::canonical(model.board).on(cells)).collect();
        let mut grader = Self {
            model,
            search,
            solution,
            propagator,
            state,
            canonical_cells,
            totals: GradeTotals::default(),
        };
        grader.solve()?;
        Ok(Grade::new(grader.propagator.trace.uses, grader.totals))
    }

    /// Solves the board, and adds up the effort and the strain. The strain counts the first rounds of easy rules,
    /// and the placements that remain at each tier.
    fn solve(&mut self) -> Result<(), Ungraded> {
        let mut effort = EFFORT_OF_A_DOMINO * self.model.board.dominoes().len() as f64;
        let mut easy_rounds = 0;
        self.propagator.propagate_easy_watching(&mut self.state, |state| {
            easy_rounds += 1;
            effort += EFFORT_OF_AN_EASY_ROUND * survey_effort(state);
        })?;
        self.totals.strain = f64::from(easy_rounds) / ROUNDS_PER_STRAIN + self.strain_left();
        self.totals.effort =
            effort + if self.state.is_solved() { 0.0 } else { EFFORT_PAST_EASY * survey_effort(&self.state) };
        // Each tier adds to the strain only when it is first reached.
        let mut tiers_reached = 0;
        'solving: loop {
            self.propagator.propagate_by_level(&mut self.state)?;
            if self.state.is_solved() {
                return Ok(());
            }
            let mut open = Vec::new();
            for (nth, tier) in WHAT_IF_TIERS.into_iter().enumerate() {
                // A tier of rounds goes on with the what-ifs of the tier before.
                if nth == 0 || matches!(tier, WhatIfTier::WholeDominoes) {
                    open = self.false_suppositions(tier).into_iter().map(OpenWhatIf::new).collect();
                }
                if nth == tiers_reached {
                    tiers_reached += 1;
                    self.totals.strain += self.strain_left();
                }
                if self.apply_what_if(tier, &mut open)? {
                    continue 'solving;
                }
            }
            self.apply_nested_what_if()?;
        }
    }

    fn strain_left(&self) -> f64 {
        self.state.placement_count() as f64
            / (PLACEMENTS_PER_STRAIN * self.model.board.dominoes().len() as f64)
    }

    /// The undecided suppositions of a tier that are false of the solution. No other supposition can fail.
    fn false_suppositions(&self, tier: WhatIfTier) -> Vec<Supposition> {
        let mut suppositions: Vec<_> = match tier {
            WhatIfTier::Rounds(_) => Supposition::all(self.model, &self.state).collect(),
            WhatIfTier::WholeDominoes => {
                self.state.placements(u64::MAX, self.state.live_edges).map(Supposition::Placement).collect()
            }
        };
        suppositions.retain(|supposition| !supposition.holds_in(self.model, self.solution));
        suppositions
    }

    /// Orders suppositions by how many placements are removed when they are ruled out, with ties broken
    /// canonically.
    fn merit(&self, supposition: Supposition) -> impl Ord + use<N> {
        let mut after = self.state.clone();
        let outcome = supposition
            .deny(self.model, &mut after)
            .and_then(|()| Propagator::new(self.model, Rules::FULL).propagate(&mut after));
        let gain = outcome.map_or(0, |()| self.state.placement_count() - after.placement_count());
        (gain, Reverse(supposition.rank(self.model, &self.canonical_cells)))
    }

    /// Rules out the best of the `open` what-ifs that fail within a tier. Returns false if none fails. Those that
    /// could still fail in a later tier stay open.
    fn apply_what_if(&mut self, tier: WhatIfTier, open: &mut Vec<OpenWhatIf<N>>) -> Result<bool, Ungraded> {
        let mut failing = Vec::new();
        for mut what_if in std::mem::take(open) {
            self.search.meter.charge(1)?;
            match what_if.follow(self.model, &self.state, tier.rounds()) {
                Err(_) => failing.push(what_if.supposition),
                // Once one what-if has failed, there will be no later tier.
                Ok(()) if failing.is_empty() && what_if.is_changing() => open.push(what_if),
                Ok(()) => {}
            }
        }
        let Some(supposition) = failing.into_iter().max_by_key(|&supposition| self.merit(supposition)) else {
            return Ok(false);
        };
        self.rule_out(tier.rule(), supposition)?;
        Ok(true)
    }

    /// Rules out the best false supposition without following it: the search that proved the board unique has
    /// already refuted every one.
    fn apply_nested_what_if(&mut self) -> Result<(), Ungraded> {
        let suppositions = [WhatIfTier::Rounds(u32::MAX), WhatIfTier::WholeDominoes]
            .map(|tier| self.false_suppositions(tier));
        let best = suppositions.concat().into_iter().max_by_key(|&supposition| self.merit(supposition));
        Ok(self.rule_out(Rule::NestedWhatIf, best.ok_or(Ungraded::Ambiguous)?)?)
    }

    fn rule_out(&mut self, rule: Rule, supposition: Supposition) -> Result<(), Conflict> {
        self.totals.effort += effort_of_what_if(rule) * survey_effort(&self.state);
        supposition.deny(self.model, &mut self.state)?;
        self.propagator.trace.record(rule, &self.state);
        Ok(())
    }
}
